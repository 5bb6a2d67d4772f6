"""Air & Armor as the engine contract offers it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Self

from engine.air_and_armor import (
    acquisition,
    activation,
    airlift,
    airlift_flak,
    antiair,
    attacks,
    bombardment,
    bridges,
    combat,
    decontamination,
    defense,
    deployment,
    digging_in,
    disruption,
    engineering,
    gas,
    helicopters,
    jamming,
    mine_strikes,
    mines,
    occupation,
    planning,
    preparations,
    reaction,
    reconstitution,
    retreat,
    sequence,
    setting_up,
    sorties,
    strikes,
    travel,
)
from engine.air_and_armor.briefing import brief
from engine.air_and_armor.computer.impulses import impulses
from engine.air_and_armor.events import EVENTS
from engine.air_and_armor.guess import guessed_state
from engine.air_and_armor.kit import Kit
from engine.air_and_armor.play import Play
from engine.air_and_armor.reinforcements import whole_pool
from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stakes import stake
from engine.air_and_armor.state import State
from engine.air_and_armor.theatre import theatre_of
from engine.air_and_armor.validation import validate
from engine.air_and_armor.view import SideView
from engine.core.bridges import bridge_at
from engine.core.briefing import Briefing
from engine.core.eyes import SIDES
from engine.core.game import Game
from engine.core.records import Stake
from engine.core.sharing import shared
from engine.core.steps import Roll, Step, steps_in

_CHAPTERS = (
    acquisition, antiair, bombardment, disruption, helicopters, jamming, sorties, strikes,
    activation, attacks, bridges, combat, defense, occupation, planning, reaction, reconstitution, retreat,
    sequence, setting_up, travel,
    deployment, digging_in, preparations,
    airlift, airlift_flak, decontamination, engineering, gas, mine_strikes, mines,
)  # fmt: skip
_BASES = (antiair.AntiAircraftRoll, antiair.HitCheck, preparations.Preparing)  # no save may hold these
_briefing = shared(brief)  # every copy of a game reads its options from it


class Battle(Play):
    name = "air-and-armor"
    title = "Air & Armor"
    revision = 1
    kit_type = Kit
    state_type = State
    step_types = tuple(step for step in steps_in(_CHAPTERS) if step not in _BASES)
    event_types = EVENTS
    impulses = staticmethod(impulses)

    def __init__(self, kit: Kit, options: Mapping[str, str]) -> None:
        Game.__init__(self, kit, options)
        theatre = theatre_of(kit, self.options)
        blown = [bridge_at(*pair) for pair in sorted(theatre.blown)]
        state = State(turn=kit.scenario.first_turn, blown=blown, disarmed=list(blown))
        for side in SIDES:
            state.secrets[side].pool = whole_pool(theatre, side)
        Situation.__init__(self, theatre, self.options, state)
        self.sides = SIDE_NAMES

    @classmethod
    def briefing(cls, kit: Kit) -> Briefing:
        return _briefing(kit)

    def first_steps(self) -> list[Step[Any]]:
        return sequence.set_up(self)

    def stake(self, step: Roll[Any]) -> Stake | None:
        return stake(self, step)

    def validate(self) -> None:
        validate(self)

    @classmethod
    def guess(cls, view: SideView, rng: Random) -> Self:
        return cls(view.theatre.kit, view.options).supposing(guessed_state(view, rng), view.stack)
