"""Air & Armor as the engine contract offers it."""

from collections.abc import Mapping
from copy import deepcopy
from random import Random
from typing import Any, Self

from engine.air_and_armor import (
    acquisition,
    activation,
    airlift,
    airlift_flak,
    antiair,
    attacks,
    aviation,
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
from engine.air_and_armor.events import EVENTS
from engine.air_and_armor.kit import Kit
from engine.air_and_armor.play import Play
from engine.air_and_armor.reinforcements import whole_pool
from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import State
from engine.air_and_armor.terrain import bridge_at
from engine.air_and_armor.theatre import theatre_of
from engine.air_and_armor.view import SideView
from engine.core import standing
from engine.core.decisions import Words
from engine.core.errors import DataError
from engine.core.eyes import SIDES, Side
from engine.core.game import Briefing, Game
from engine.core.steps import Step, steps_in

_CHAPTERS = (
    acquisition, antiair, bombardment, disruption, helicopters, jamming, sorties, strikes,
    activation, attacks, bridges, combat, defense, occupation, planning, reaction, reconstitution, retreat,
    sequence, setting_up, travel,
    deployment, digging_in, preparations,
    airlift, airlift_flak, decontamination, engineering, gas, mine_strikes, mines,
)  # fmt: skip


class Battle(Play):
    name = "air-and-armor"
    title = "Air & Armor"
    revision = 1
    kit_type = Kit
    state_type = State
    step_types = steps_in(_CHAPTERS)
    event_types = EVENTS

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
        return brief(kit)

    def first_steps(self) -> list[Step[Any]]:
        return sequence.set_up(self)

    def set_standing(self, side: Side, words: Words) -> None:
        standing.record(self.state.secrets[side].standing, words)

    def validate(self) -> None:
        for unit in self.state.units:
            if unit.id not in self.theatre.type_of or (unit.hex and unit.hex not in self.board.hexes):
                raise DataError(f"the unit {unit.id[:20]!r} does not fit the scenario.")
        self.index()
        if not aviation.fits(self):
            raise DataError("a strike, a sortie or a jamming attempt does not fit the scenario.")

    @classmethod
    def guess(cls, view: SideView, rng: Random) -> Self:
        game = cls(view.theatre.kit, view.options)
        game.drawing = False
        game.state, game.stack = deepcopy(view.state), deepcopy(view.stack)
        for unit in game.state.units:
            if unit.veiled:
                unit.steps, unit.veiled = rng.randint(1, view.strength(unit)), False
        game.index()
        return game
