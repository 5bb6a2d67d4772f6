"""A game in progress: the one interface through which orders and dice reach the rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import cache, reduce
from operator import or_
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec

from engine.core.board import Board
from engine.core.briefing import Briefing, Option, read_options
from engine.core.decisions import LONGEST_ORDER, Decision, Words, split
from engine.core.dice import Request
from engine.core.drawing import Drawings, Part, Scenery
from engine.core.errors import DataError, IllegalOrder, Refusal, abridged
from engine.core.events import CORE_EVENTS, Event, GameEnded, PhaseBegun, Picture, Rewound, Told
from engine.core.eyes import EVERYONE, EYES, REFEREE, Audience, Eye, Side
from engine.core.records import Scored, Stake, Thrown
from engine.core.sharing import shared
from engine.core.standing import STANDING
from engine.core.steps import Ask, Roll, Step, awaited
from engine.core.views import GameState, Verdict, View

S = TypeVar("S", bound=GameState)
V = TypeVar("V", bound=View)
RESIGN = "resign"
# What a history records when both players agree. One side alone cannot give these as orders.
DRAW, REWIND = AGREEMENTS = "agreed draw", "agreed rewind"


class Game(ABC, Generic[S, V]):
    """The kit (scenario, map, counters, charts) and options never change; `state` and `stack` do."""

    name: ClassVar[str]
    title: ClassVar[str]
    revision: ClassVar[int]  # raised when a rules change stops old histories from re-running
    kit_type: ClassVar[type[msgspec.Struct]]
    state_type: ClassVar[type[GameState]]
    step_types: ClassVar[tuple[type[Step[Any]], ...]]
    event_types: ClassVar[tuple[type[Event], ...]]

    kit: Any
    options: dict[str, str]
    sides: tuple[str, str]
    board: Board
    state: S

    def __init__(self, kit: Any, options: Mapping[str, str]) -> None:
        """A game that is not yet under way: `begin` or `restore` comes next."""
        self.kit, self.options = kit, read_options(_offered(type(self), kit), options)
        self.stack: list[Step[Any]] = []
        self.drawing = True  # off, no Redrawn events are made: for games that nobody will watch
        self._told: list[Told] = []
        self._drawings: Drawings | None = Drawings({eye: {} for eye in EYES})  # `restore` drops them
        self._decisions: dict[Side, Decision] = {}

    # What each game supplies

    @classmethod
    @abstractmethod
    def briefing(cls, kit: Any) -> Briefing: ...

    @abstractmethod
    def first_steps(self) -> list[Step[Any]]: ...

    @abstractmethod
    def window(self, eye: Eye) -> V: ...

    @abstractmethod
    def set_standing(self, side: Side, words: Words) -> None: ...

    @abstractmethod
    def validate(self) -> None:
        """Raise DataError if a state that was read from a file does not fit the kit."""

    @classmethod
    @abstractmethod
    def guess(cls, view: V, rng: Random) -> Self:
        """A whole game that gives this same view, its secrets drawn at random."""

    def index(self) -> None:
        """The state has been replaced: work out afresh whatever is kept about it."""

    def scenery(self) -> Scenery:
        return Scenery({}, msgspec.msgpack.encode(self.state))

    def picture(self, eye: Eye, part: Part) -> Picture:
        return self.view(eye).picture(part)

    @staticmethod
    def impulses(decision: Decision, rng: Random) -> Iterable[str]:
        """Orders that would make a fight of it, legal or not. The `random` player gives the first that is."""
        return ()

    def stake(self, step: Roll[Any]) -> Stake | None:
        """Whom the die of this step serves, if its faces run from bad to good for one side."""
        return None

    # For players

    def begin(self) -> None:
        self.push(*self.first_steps())
        self._advance()

    def view(self, eye: Eye) -> V:
        return self.window(REFEREE if self.state.verdict else eye)

    def waiting_for(self) -> list[Side]:
        return awaited(self.stack)

    def request(self) -> Request | None:
        """The die that the game is waiting for, if any."""
        top = self.stack[-1] if self.stack else None
        return top.request(self) if isinstance(top, Roll) else None

    def decision(self, side: Side) -> Decision | None:
        top = self.stack[-1] if self.stack else None
        if not isinstance(top, Ask) or side not in top.sides:
            return None
        if side not in self._decisions:
            self._decisions[side] = top.decision(self.window(side))
        return self._decisions[side]

    def refusal(self, side: Side, order: str) -> Refusal | None:
        words = _read(order)
        return words if isinstance(words, Refusal) else self._refusal(side, words)

    def _refusal(self, side: Side, words: list[str]) -> Refusal | None:
        if self.state.verdict:
            return Refusal("", "The game is over.")
        if words == [RESIGN]:
            return None
        if words[:1] == [STANDING]:
            return self.window(side).standing_orders().refusal(words)
        decision = self.decision(side)
        if decision is None:
            whom = " and ".join(self.sides[other] for other in self.waiting_for()) or "a die"
            return Refusal("", f"{self.sides[side]} has nothing to decide: the game waits for {whom}.")
        return decision.refusal(words)

    def give(self, side: Side, order: str) -> bool:
        """Apply an order and run on to the next decision or die. True if nothing was learnt by it."""
        words = _read(order)
        if isinstance(words, Refusal):
            raise IllegalOrder(words)
        if refusal := self._refusal(side, words):
            raise IllegalOrder(refusal)
        top, told = self.stack[-1], len(self._told)
        asked, opens = isinstance(top, Ask) and bool(top.sides), False
        self._recall_pictures()
        if words == [RESIGN]:
            self.finish(1 - side, f"{self.sides[side]} resigns.", "")
            reversible = False
        elif words[0] == STANDING:
            self.set_standing(side, words)
            reversible = True
        else:
            assert isinstance(top, Ask)
            reversible, opens = self._decisions[side].reversible(words), self._decisions[side].opens(words)
            top.apply(self, side, words)
        self._advance()
        same_step = asked and bool(self.stack) and self.stack[-1] is top
        if not reversible or not (same_step or (opens and self.waiting_for() == [side])):
            return False
        return not any(event.reveals for _, event in self._told[told:])

    def roll(self, die: int) -> None:
        """Supply the die that `request` asks for, and run on."""
        request = self.request()
        if request is None:
            raise IllegalOrder(Refusal("", "No die is wanted now."))
        if die not in request.faces:
            faces = ", ".join(map(str, request.faces))
            raise IllegalOrder(Refusal(request.case, f"{die} cannot be rolled here: it is one of {faces}."))
        self._recall_pictures()
        step = self.stack.pop()
        assert isinstance(step, Roll)
        if self.drawing and (stake := self.stake(step)):
            self.tell(Thrown(*stake, die, len(request.faces)), request.audience)
        step.rolled(self, die)
        self._advance()

    def agree(self, agreement: str) -> None:
        """End in a draw, or put on record that the game has been taken back to this moment."""
        if self.state.verdict:
            raise IllegalOrder(Refusal("", "The game is over."))
        self._recall_pictures()
        if agreement == DRAW:
            self.finish(None, "The players agree to a draw.", "")
        else:
            self.tell(Rewound(self.state.turn, self.state.phase))
        self._advance()

    def take_told(self) -> list[Told]:
        """The events since this was last called."""
        told, self._told = self._told, []
        return told

    # Saving and copying

    def snapshot(self) -> dict[str, Any]:
        """All that changes, as TOML can hold it. It shares nothing with the game."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.state))
        return plain | {"stack": msgspec.json.decode(msgspec.json.encode(self.stack))}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        state = {key: value for key, value in snapshot.items() if key != "stack"}
        steps: Any = list[_union(self.step_types)]  # type: ignore[misc]
        self.state = _converted(state, self.state_type, "state")
        self.stack = _converted(snapshot.get("stack", []), steps, "state.stack")
        if bool(self.state.verdict) == bool(self.stack):
            raise DataError("it has neither a verdict nor steps to play, or it has both.")
        self.index()
        self.validate()
        self._decisions.clear()
        self._told, self._drawings = [], None

    def supposing(self, state: S, stack: list[Step[Any]]) -> Self:
        """This game, put in a guessed position. Nobody will watch it."""
        self.state, self.stack, self.drawing = state, deepcopy(stack), False
        self.index()
        return self

    @classmethod
    def event_union(cls) -> Any:
        return _union((*CORE_EVENTS, Rewound, Scored, Thrown, *cls.event_types))

    # For steps

    def push(self, *steps: Step[Any]) -> None:
        """Do these next, in the order given."""
        self.stack.extend(reversed(steps))

    def tell(self, event: Event, audience: Audience = EVERYONE) -> None:
        self._told.append(Told(audience, event))

    def tell_each(self, build: Callable[[Eye], Event | None]) -> None:
        """Tell each eye its own version; those that agree share one entry."""
        versions: list[Told] = []
        for eye in EYES:
            event = build(eye)
            if event is None:
                continue
            for index, (audience, other) in enumerate(versions):
                if other == event:
                    versions[index] = Told(audience | 1 << eye, event)
                    break
            else:
                versions.append(Told(1 << eye, event))
        self._told += versions

    def begin_phase(self, phase: str) -> None:
        self.state.phase = phase
        self.tell(PhaseBegun(self.state.turn, phase))

    def record_score(self) -> None:
        """At the end of a turn."""
        if self.drawing:
            self.tell_each(lambda eye: Scored(self.state.turn, *self.view(eye).score()[:2]))

    def finish(self, winner: Side | None, summary: str, case: str) -> None:
        self.state.verdict = Verdict(summary, winner)
        self.state.phase = "Game over"
        self.stack.clear()
        self.record_score()
        self.tell(GameEnded(summary, case))

    def _drop_decisions(self) -> None:
        while self._decisions:
            self._decisions.popitem()[1].expire()

    def _advance(self) -> None:
        self._drop_decisions()
        drawn = len(self._told)
        while self.stack:
            step = self.stack[-1]
            if isinstance(step, Roll):
                break
            if isinstance(step, Ask) and step.sides:
                if not (step.interrupt and self._follow_standing_orders(step)):
                    break
            else:
                self.stack.pop().run(self)
            if self.drawing and any(not event.heading for _, event in self._told[drawn:]):
                self._redraw()
            drawn = len(self._told)
        self._redraw()

    def _follow_standing_orders(self, step: Ask[Any]) -> bool:
        for side in step.sides:
            decision = self._decisions[side] = step.decision(self.window(side))
            orders = decision.standing()
            if orders is not None:
                self._drop_decisions()
                for order in orders:
                    step.apply(self, side, split(order))
                return True
        return False

    def _redraw(self) -> None:
        if self.drawing and (drawings := self._drawings):
            stale = drawings.stale(self.scenery())
            part = None if self.state.verdict else stale  # a verdict shows everything to everybody
            if part is None or part:
                self.tell_each(lambda eye: drawings.changes(eye, self.picture(eye, part), part))

    def _recall_pictures(self) -> None:
        if self.drawing and not self._drawings:
            self._drawings = Drawings({eye: self.picture(eye, None) for eye in EYES})
            self._drawings.stale(self.scenery())


AnyGame = Game[Any, Any]


def _read(order: str) -> list[str] | Refusal:
    if len(order) > LONGEST_ORDER or not (order.isprintable() or "".join(order.split()).isprintable()):
        return Refusal("", f"An order is plain text of at most {LONGEST_ORDER} characters.")
    return split(order)


@cache
def _union(types: tuple[type, ...]) -> Any:
    return reduce(or_, types)


@shared
def _offered(game_type: type[AnyGame], kit: Any) -> list[Option]:
    """Every guess is a new game, and a briefing is slow to write."""
    return game_type.briefing(kit).options


def _converted(plain: Any, wanted: Any, key: str) -> Any:
    try:
        return msgspec.convert(plain, wanted)
    except msgspec.ValidationError as error:
        raise DataError(abridged(error).replace("`$", f"`{key}")) from None
