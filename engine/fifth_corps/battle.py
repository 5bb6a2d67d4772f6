"""Fifth Corps as the engine contract offers it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Self

from engine.core.briefing import Briefing
from engine.core.game import Game
from engine.core.records import Stake
from engine.core.sharing import shared
from engine.core.steps import Roll, Step, steps_in
from engine.fifth_corps import (
    advance,
    air_support,
    airborne,
    airpower,
    airstrike,
    bridges,
    combat,
    deployment,
    friction,
    gas_strike,
    marching,
    nuclear,
    overstacking,
    polish,
    reinforcements,
    retreat,
    sequence,
    stations,
    support,
    territorials,
    travel,
)
from engine.fifth_corps.air_events import AIR_EVENTS
from engine.fifth_corps.briefing import brief
from engine.fifth_corps.computer.impulses import impulses
from engine.fifth_corps.events import EVENTS
from engine.fifth_corps.guess import guessed_state
from engine.fifth_corps.kit import Kit
from engine.fifth_corps.play import Play
from engine.fifth_corps.scenario import SIDE_NAMES
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stakes import stake
from engine.fifth_corps.state import State
from engine.fifth_corps.theatre import theatre_of
from engine.fifth_corps.validation import validate
from engine.fifth_corps.view import SideView

_CHAPTERS = (
    bridges,
    nuclear,
    polish,
    territorials,
    advance,
    air_support,
    airborne,
    airpower,
    airstrike,
    combat,
    deployment,
    friction,
    gas_strike,
    marching,
    overstacking,
    reinforcements,
    retreat,
    sequence,
    stations,
    support,
    travel,
)
_briefing = shared(brief)  # every copy of a game reads its options from it


class Battle(Play):
    name = "fifth-corps"
    title = "Fifth Corps"
    revision = 1
    kit_type = Kit
    state_type = State
    step_types = steps_in(_CHAPTERS)
    event_types = (*EVENTS, *AIR_EVENTS)
    impulses = staticmethod(impulses)

    def __init__(self, kit: Kit, options: Mapping[str, str]) -> None:
        Game.__init__(self, kit, options)
        Situation.__init__(self, theatre_of(kit, self.options), self.options, State())
        self.sides = SIDE_NAMES

    @classmethod
    def briefing(cls, kit: Kit) -> Briefing:
        return _briefing(kit)

    def first_steps(self) -> list[Step[Any]]:
        return sequence.set_up()

    def stake(self, step: Roll[Any]) -> Stake | None:
        return stake(self, step)

    def validate(self) -> None:
        validate(self)

    @classmethod
    def guess(cls, view: SideView, rng: Random) -> Self:
        return cls(view.theatre.kit, view.options).supposing(guessed_state(view, rng), view.stack)
