"""What can be laid over the map: zones of control, ranges, who can react, lines of communication."""

from collections.abc import Iterable

from engine.air_and_armor import communications, hazards
from engine.air_and_armor.reaction import could_react
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.eyes import Side
from engine.core.hexes import Hex
from tui.hexmap import Mark
from tui.overlays import Marks, Overlay, range_marks, zones


def _ranges(view: SideView, units: Iterable[Unit], tint: str) -> Marks:
    return range_marks(view.grid, ((unit.hex, view.type(unit).range) for unit in units), tint)


def gas(view: SideView) -> Marks:
    return dict.fromkeys(hazards.gas_zone(view), Mark("interdicted"))


def _command(view: SideView, side: Side, cursor: Hex) -> Marks:
    hqs = [unit for unit in view.at(cursor) if view.type(unit).hq]
    return _ranges(view, hqs or (unit for unit in view.on_map(side) if view.type(unit).hq), "command")


def _artillery(view: SideView, side: Side, cursor: Hex) -> Marks:
    guns = [unit for unit in view.at(cursor) if view.type(unit).artillery]
    ready = (unit for unit in view.on_map(side) if view.type(unit).artillery and not unit.fired)
    return _ranges(view, guns or ready, "artillery")


def _reaction(view: SideView, side: Side, cursor: Hex) -> Marks:
    defender = view.at(cursor)[0].side if view.at(cursor) else 1
    able = could_react(view, defender, cursor) if cursor in view.board.hexes else []
    return {unit.hex: Mark("react") for unit in able}


def _communications(view: SideView, side: Side, cursor: Hex) -> Marks:
    lines = {
        award.line
        for award in view.theatre.scenario.victory.awards
        if award.line and view.theatre.side(award.of) == side
    }
    sources = frozenset[Hex]().union(
        *map(view.theatre.area, lines or {"south edge" if side else "north edge"})
    )
    joined = communications.network(view, side, sources).costs
    roads = (view.board.roads | view.theatre.cities) & view.board.hexes
    return {hex: Mark("supply" if hex in joined else "unsupplied") for hex in roads}


OVERLAYS: dict[str, Overlay[SideView]] = {
    "z": Overlay("Zones of control", zones),
    "c": Overlay("Command range: of the HQ under the cursor, or all of yours", _command, True),
    "a": Overlay(
        "Artillery range: of the guns under the cursor, or all of yours that are ready", _artillery, True
    ),
    "r": Overlay("Who could react into the hex under the cursor", _reaction, True),
    "l": Overlay("Your lines of communication", _communications),
}
