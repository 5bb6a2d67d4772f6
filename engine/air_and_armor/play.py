"""The true game as its steps see it, and the bases of those steps and of their orders."""

from typing import Self, cast

import msgspec

from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import State
from engine.air_and_armor.view import SideView
from engine.core import asking
from engine.core.drawing import Scenery
from engine.core.eyes import Eye
from engine.core.game import Game
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import Roll, Step

D10 = tuple(range(1, 11))


class Play(Situation, Game[State, SideView]):
    def window(self, eye: Eye) -> SideView:
        return SideView(self, self.stack, eye)

    def scenery(self) -> Scenery:
        state = self.state
        hazards = state.mines, state.obstacles, state.interdictions, state.gas, state.persistent_gas
        works = state.positions, state.pact_cities, state.blown, state.military
        return Scenery(self.stacks, msgspec.msgpack.encode((state.sorties, state.ew, hazards, works)))


Do = Step[Play]
RollFor = Roll[Play]


class Order(asking.Order[Play, Situation, "Asking"]):
    """An order of this game."""

    def as_offered(self, game: Play) -> Self:
        """The same order on its side's view, which has worked out what it would do. The side's own units
        there are the game's."""
        question = game.decision(self.side)
        assert isinstance(question, Question)
        return cast(Self, question.verbs[self.word])


class Asking(asking.Asking[Play, SideView]):
    def focus(self, view: SideView) -> Hex:
        mission = view.state.mission
        return mission.objective[0] if mission and mission.objective else NOWHERE

    def decision(self, view: SideView) -> "Question":
        return Question(self, view)


class Question(asking.Question[SideView]):
    second_thoughts = frozenset({"split", "merge", "transfer", "dummy", "lift", "top", "pay", "hold"})

    def expire(self) -> None:
        self.view.forget()
