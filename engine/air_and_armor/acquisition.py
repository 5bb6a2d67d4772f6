"""Acquisition of a target hex (25.4)."""

from collections.abc import Collection
from typing import NamedTuple

from engine.air_and_armor import sums, support
from engine.air_and_armor.command import headquarters, serving
from engine.air_and_armor.events import Acquisition
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.play import D10, Do, Play, RollFor
from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.core.dice import Request
from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.core.news import Announced
from engine.core.steps import SideField


class Attempt(NamedTuple):
    spotter: str
    needs: int
    modifiers: dict[str, int]
    automatic: bool

    def succeeds(self, die: int) -> bool:
        return self.automatic or die + sum(self.modifiers.values()) >= self.needs


def spotters(at: Situation, side: Side, barred: Collection[str] = ()) -> list[Unit]:
    """25.41. The cavalry squadron has no HQ, so any of its nationality serves."""
    major = at.theatre.majors.get(at.state.acting)
    if major is None:
        return []
    squadron = major.kind == "squadron"
    own = [
        hq
        for hq in headquarters(at, side)
        if at.type(hq).formation == major.id or (squadron and at.type(hq).nation == major.nation)
    ]
    over = serving(at, [hq.id for hq in own])
    return [unit for unit in at.on_map(side) if unit.id not in barred and over(at.type(unit), unit.hex)]


def attempt(at: Situation, side: Side, hex: Hex, barred: Collection[str] = ()) -> Attempt | None:
    """By the nearest spotter, since no other could do better. With no spotter there is no attempt."""
    spotter = min(spotters(at, side, barred), key=lambda unit: at.grid.distance(unit.hex, hex), default=None)
    if spotter is None:
        return None
    charts, distance = at.theatre.charts, at.grid.distance(spotter.hex, hex)
    intelligence, dug_in = support.level(at, side, "intelligence"), hex in at.state.positions
    modifiers = sums.acquisition_modifiers(charts, intelligence, dug_in, at.night, distance)
    return Attempt(spotter.id, charts.acquisition[at.ground.cover[hex]].value, modifiers, distance <= 1)


def chance(at: Situation, side: Side, hex: Hex, barred: Collection[str] = ()) -> float:
    found = attempt(at, side, hex, barred)
    return sum(map(found.succeeds, D10)) / len(D10) if found else 0.0


def lay_open(game: Play, hex: Hex) -> None:
    """25.45: the steps there may be looked at, until `Conceal`."""
    for hexes in (game.state.acquired, game.state.exposed):
        if hex not in hexes:
            hexes.append(hex)
    look(game)


class Acquire(Do, tag="acquire"):
    side: SideField
    hex: Hex
    barred: list[str] = []

    def run(self, game: Play) -> None:
        found, name = attempt(game, self.side, self.hex, self.barred), label(self.hex)
        if found is None:
            game.tell(Announced(f"No unit can spot {name}, and it is not acquired", "25.41", self.hex))
        elif found.automatic:
            game.tell(Announced(f"{name} is acquired, being next to {found.spotter}", "25.41", self.hex))
            lay_open(game, self.hex)
        else:
            game.push(RollAcquisition(self.side, self.hex, self.barred))


class RollAcquisition(RollFor, tag="acquisition roll"):
    side: SideField
    hex: Hex
    barred: list[str] = []

    def request(self, game: Play) -> Request:
        return Request(f"{SIDE_NAMES[self.side]} acquisition of {label(self.hex)}", "25.43", D10)

    def rolled(self, game: Play, die: int) -> None:
        found = attempt(game, self.side, self.hex, self.barred)
        assert found is not None
        game.tell(
            Acquisition(self.hex, found.spotter, die, found.modifiers, found.needs, found.succeeds(die))
        )
        if found.succeeds(die):
            lay_open(game, self.hex)


class Conceal(Do, tag="conceal"):
    def run(self, game: Play) -> None:
        state = game.state
        state.exposed, state.acquired = [hex for hex in state.exposed if hex not in state.acquired], []
        look(game)
