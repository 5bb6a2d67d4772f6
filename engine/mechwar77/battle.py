"""MechWar '77 as the engine contract offers it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Self

from engine.core.briefing import Briefing
from engine.core.eyes import SIDES
from engine.core.game import Game
from engine.core.records import Stake
from engine.core.steps import Roll, Step, steps_in
from engine.mechwar77 import (
    advance,
    artillery,
    counterbattery,
    direct_fire,
    displacement,
    indirect_fire,
    mines,
    movement_phase,
    opportunity,
    overrun,
    panic,
    plotting,
    results,
    sequence,
    setting_up,
)
from engine.mechwar77.briefing import brief
from engine.mechwar77.computer.impulses import impulses
from engine.mechwar77.counters import muster
from engine.mechwar77.events import EVENTS
from engine.mechwar77.guess import guessed_state
from engine.mechwar77.kit import Kit
from engine.mechwar77.play import Play
from engine.mechwar77.situation import Situation
from engine.mechwar77.stakes import stake
from engine.mechwar77.state import State
from engine.mechwar77.theatre import theatre_of
from engine.mechwar77.validation import validate
from engine.mechwar77.view import SideView

_CHAPTERS = (
    advance, artillery, counterbattery, direct_fire, displacement, indirect_fire, mines, movement_phase,
    opportunity, overrun, panic, plotting, results, sequence, setting_up,
)  # fmt: skip
STEPS = steps_in(_CHAPTERS)


class Battle(Play):
    name = "mechwar77"
    title = "MechWar '77"
    revision = 1
    kit_type = Kit
    state_type = State
    step_types = STEPS
    event_types = EVENTS
    impulses = staticmethod(impulses)

    def __init__(self, kit: Kit, options: Mapping[str, str]) -> None:
        theatre = theatre_of(kit)
        Game.__init__(self, kit, options)
        scenario = kit.scenario
        units = [
            u for side in SIDES for u in muster(side, scenario.sides[side], theatre.types[side], self.options)
        ]
        state = State(last_turn=scenario.turns, units=units, goals_met=[0] * len(scenario.victory.goals))
        Situation.__init__(self, theatre, self.options, state)
        self.sides = theatre.names
        setting_up.load_those_who_must_ride(self)

    @classmethod
    def briefing(cls, kit: Kit) -> Briefing:
        return brief(kit.scenario)

    def first_steps(self) -> list[Step[Any]]:
        return sequence.set_up(self)

    def stake(self, step: Roll[Any]) -> Stake | None:
        return stake(self, step)

    def validate(self) -> None:
        validate(self)

    @classmethod
    def guess(cls, view: SideView, rng: Random) -> Self:
        return cls(view.theatre.kit, view.options).supposing(guessed_state(view, rng), view.stack)
