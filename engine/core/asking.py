"""Steps that put a question to one side, and the orders that answer them."""

from abc import abstractmethod
from functools import cache
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex
from engine.core.sharing import lazy
from engine.core.steps import Ask
from engine.core.verbs import Verb, VerbDecision
from engine.core.views import View

G = TypeVar("G")  # the true game
V = TypeVar("V", bound=View)
S = TypeVar("S")  # what the game and its views have in common
A = TypeVar("A")  # the game's own `Asking`


class Order(Verb, Generic[G, S, A]):
    """It is offered and refused on a view, and carried out on the truth, where `at` is the game itself."""

    closes: ClassVar[bool] = False  # it ends the decision, as `done` does
    aside: ClassVar[bool] = False  # housekeeping, which alone is no reason to put a question

    def __init__(self, at: S, side: Side, step: A) -> None:
        self.at, self.side, self.step = at, side, step

    @abstractmethod
    def carry_out(self, game: G, rest: Words) -> None: ...


AnyOrder = type[Order[Any, Any, Any]]
Orders = tuple[AnyOrder, ...]


class Asking(Ask[G], Generic[G, V]):
    """A decision of one side. Its tag is the decision's kind."""

    case: ClassVar[str]
    orders: ClassVar[Orders]
    takes_done: ClassVar[bool] = True
    cap: ClassVar[int] = 40

    def prompt(self, view: V) -> str:
        raise NotImplementedError

    def focus(self, view: V) -> Hex:
        """Where on the map the question lies."""
        return NOWHERE

    def usual(self, view: V) -> list[str]:
        """The next orders of a player who does as little as he sensibly can."""
        return [DONE]

    def stops(self, view: V) -> bool:
        """For an interrupt: whether the player wants to be asked. If not, `usual` answers."""
        return True

    def suggestion(self, view: V, rng: Random) -> list[str]:
        return []

    def forfeits(self, view: V) -> list[str]:
        return []

    def unfinished(self, view: V) -> Refusal | None:
        return None

    def lingers(self, view: V) -> bool:
        """Whether to wait for `done` even when nothing else is left to order."""
        return False

    def done(self, game: G, side: Side) -> None:
        """What `done` does, besides closing."""

    def decision(self, view: V) -> "Question[V]":
        return Question(self, view)

    def apply(self, game: G, side: Side, words: Words) -> None:
        if words[0] == DONE:
            self.close(side)
            self.done(game, side)
            return
        order = _repertoire(self.orders, self.takes_done)[0][words[0]]
        if order.closes:
            self.close(side)
        order(game, side, self).carry_out(game, words[1:])


@cache
def _repertoire(orders: Orders, takes_done: bool) -> tuple[dict[str, AnyOrder], tuple[str, ...]]:
    """The orders by their words, and their forms."""
    return {order.word: order for order in orders}, (*(order.usage for order in orders), *[DONE] * takes_done)


class Question(VerbDecision, Generic[V]):
    """Like its view, it is good until the game next changes. Its wording waits until somebody reads it."""

    def __init__(self, step: Asking[Any, V], view: V) -> None:
        side = view.eye
        self.step, self.view, self.side = step, view, side
        self.kind, self.case, self.cap = str(step.__struct_config__.tag), step.case, step.cap
        orders, self.usage = _repertoire(step.orders, step.takes_done)
        self.verbs = {word: order(view, side, step) for word, order in orders.items()}

    @lazy
    def prompt(self) -> str:
        return self.step.prompt(self.view)

    @lazy
    def hex(self) -> Hex:
        return self.step.focus(self.view)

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
