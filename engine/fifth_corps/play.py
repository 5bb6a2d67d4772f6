"""The true game as its steps see it, and the bases of those steps and of their orders."""

from collections.abc import Iterable, Sequence

import msgspec

from engine.core import asking
from engine.core.decisions import Words
from engine.core.drawing import Scenery
from engine.core.errors import Refusal
from engine.core.eyes import Eye, privy
from engine.core.game import Game
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import Roll, Step
from engine.fifth_corps import airheads
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import State
from engine.fifth_corps.view import SideView


class Play(Situation, Game[State, SideView]):
    def window(self, eye: Eye) -> SideView:
        top = self.stack[-1] if self.stack else None
        if isinstance(top, Asking) and top.sides and not privy(eye, top.sides[0]):
            return SideView(self, top.undrafted(self), self.stack, eye)
        return SideView(self, self.state, self.stack, eye)

    def scenery(self) -> Scenery:
        state = self.state
        hidden = [secrets.hidden for secrets in state.secrets]
        top = self.stack[-1] if self.stack else None
        # The others' picture changes when a draft of markers is closed, though the state does not.
        shown = top.undrafted(self) if isinstance(top, Asking) and top.sides else state
        air = state.sky, shown.sky, airheads.held(self)
        ground = state.gassed, state.pact_cities, state.blown, state.blasted, state.craters
        return Scenery(self.stacks, msgspec.msgpack.encode((hidden, state.turn, air, ground)))


Do = Step[Play]
RollFor = Roll[Play]


class Order(asking.Order[Play, Situation, "Asking"]):
    """An order of this game."""


class Bare(Order):
    """An order of one word."""

    def candidates(self, rest: Words) -> Iterable[str]:
        return ()

    def refusal(self, rest: Words) -> Refusal | None:
        return self.misread() if rest else None


class Asking(asking.Asking[Play, SideView]):
    def focus(self, view: SideView) -> Hex:
        return view.state.combat.hex if view.state.combat else NOWHERE

    def undrafted(self, at: Situation) -> State:
        """The state as the others see it meanwhile: without the orders that are not yet final."""
        return at.state

    def decision(self, view: SideView) -> "Question":
        return Question(self, view)


class Question(asking.Question[SideView]):
    second_thoughts = frozenset(
        {
            "spare",
            "unplot",
            "disarm",
            "hold",
            "cancel",
            "forgo",
            "halt",
            "stand",
            "clear",
            "ungas",
            "recall",
            "reconvert",
        }
    )

    def __init__(self, step: Asking, view: SideView) -> None:
        super().__init__(step, view)
        self._choices: dict[tuple[str, ...], Sequence[str]] = {}

    def choices(self, words: Words) -> Sequence[str]:
        """Kept, since some take a look at every hex of the map."""
        if (key := tuple(words)) not in self._choices:
            self._choices[key] = super().choices(words)
        return self._choices[key]
