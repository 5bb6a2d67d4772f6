"""The true game as its steps see it, and the bases of those steps and of their orders."""

from abc import abstractmethod
from random import Random
from typing import ClassVar

import msgspec

from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import State
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import Eye, Side
from engine.core.game import Game
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import Ask, Roll, Step
from engine.core.verbs import Verb, VerbDecision

D10 = tuple(range(1, 11))


class Play(Game[State, SideView], Situation):
    def window(self, eye: Eye) -> SideView:
        return SideView(self, self.stack, eye)

    def scenery(self) -> bytes:
        state = self.state
        return msgspec.msgpack.encode(
            (state.units, state.positions, state.pact_cities, state.blown, state.military)
        )


Do = Step[Play]
RollFor = Roll[Play]


class Order(Verb):
    """It is offered and refused on a view, and carried out on the truth, where `at` is the game itself."""

    closes: ClassVar[bool] = False  # it ends the decision, as `done` does
    aside: ClassVar[bool] = False  # housekeeping, which alone is no reason to put a question

    def __init__(self, at: Situation, side: Side, step: "Asking") -> None:
        self.at, self.side, self.step = at, side, step

    @abstractmethod
    def carry_out(self, game: Play, rest: Words) -> None: ...


class Asking(Ask[Play]):
    """A decision of one side. Its tag is the decision's kind."""

    case: ClassVar[str]
    orders: ClassVar[tuple[type[Order], ...]]
    takes_done: ClassVar[bool] = True
    cap: ClassVar[int] = 40

    def prompt(self, view: SideView) -> str:
        raise NotImplementedError

    def focus(self, view: SideView) -> Hex:
        """Where on the map the question lies."""
        mission = view.state.mission
        return mission.objective[0] if mission and mission.objective else NOWHERE

    def usual(self, view: SideView) -> list[str]:
        """The next orders of a player who does as little as he sensibly can."""
        return [DONE]

    def stops(self, view: SideView) -> bool:
        """For an interrupt: whether the player wants to be asked. If not, `usual` answers."""
        return True

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return []

    def forfeits(self, view: SideView) -> list[str]:
        return []

    def unfinished(self, view: SideView) -> Refusal | None:
        return None

    def lingers(self, view: SideView) -> bool:
        """Whether to wait for `done` even when nothing else is left to order."""
        return False

    def done(self, game: Play, side: Side) -> None:
        """What `done` does, besides closing."""

    def decision(self, view: SideView) -> "Question":
        return Question(self, view)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        if words[0] == DONE:
            self.close(side)
            self.done(game, side)
            return
        order = next(order for order in self.orders if order.word == words[0])
        if order.closes:
            self.close(side)
        order(game, side, self).carry_out(game, words[1:])


class Question(VerbDecision):
    second_thoughts = frozenset({"split", "merge", "transfer", "dummy", "lift", "top", "pay", "hold"})

    def __init__(self, step: Asking, view: SideView) -> None:
        self.step, self.view, self.side = step, view, view.eye
        self.kind, self.case, self.cap = str(step.__struct_config__.tag), step.case, step.cap
        self.prompt, self.hex = step.prompt(view), step.focus(view)
        self.offer((order(view, view.eye, step) for order in step.orders), step.takes_done)

    def unfinished(self) -> Refusal | None:
        return self.step.unfinished(self.view)

    def passive(self, rng: Random) -> list[str]:
        if self.unfinished():
            return [*self.suggestion(rng), DONE]
        return self.step.usual(self.view)

    def suggestion(self, rng: Random) -> list[str]:
        return self.step.suggestion(self.view, rng)

    def standing(self) -> list[str] | None:
        return None if self.step.stops(self.view) else self.step.usual(self.view)

    def forfeits(self) -> list[str]:
        return self.step.forfeits(self.view)

    def forced(self) -> str | None:
        if not self.step.takes_done:
            return super().forced()
        main = (self.verbs[order.word] for order in self.step.orders if not order.aside)
        idle = not self.step.lingers(self.view) and not any(verb.leads([]) for verb in main)
        return DONE if idle and not self.unfinished() else None
