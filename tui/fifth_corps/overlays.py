"""What can be laid over the map: zones of control, supply, artillery range and interdiction."""

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps import artillery, gas
from engine.fifth_corps.journeys import supply_overlay
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.state import points
from engine.fifth_corps.victory import vp
from engine.fifth_corps.view import SideView
from tui.hexmap import Mark
from tui.overlays import Marks, Overlay, range_marks, zones


def objectives(view: SideView) -> Marks:
    return {hex: Mark("objective", f"{vp(worth)}VP") for hex, worth in view.theatre.objectives.items()}


def _supply(view: SideView, side: Side, cursor: Hex) -> Marks:
    sources, supplied, cut_off = supply_overlay(view, side)
    marks = dict.fromkeys(view.board.hexes - supplied, Mark("unsupplied"))
    marks |= {unit.hex: Mark("unsupplied" if unit in cut_off else "supply") for unit in view.on_map(side)}
    return marks | dict.fromkeys(sources, Mark("supply", "src"))


def _artillery(view: SideView, side: Side, cursor: Hex) -> Marks:
    if guns := [unit for unit in view.at(cursor) if view.type(unit).range]:
        return range_marks(view.grid, ((unit.hex, view.type(unit).range) for unit in guns), "artillery")
    return _covered(view, side)


def _covered(view: SideView, side: Side) -> Marks:
    return {hex: Mark("artillery", str(len(units))) for hex, units in artillery.coverage(view, side).items()}


def _interdiction(view: SideView, side: Side, cursor: Hex) -> Marks:
    marks = {hex: Mark("interdicted", f"{points(toll)}OP") for hex, toll in gas.tolls(view, NATO).items()}
    marks |= dict.fromkeys((*view.state.blasted, *view.state.craters), Mark("interdicted", "x2"))
    return marks | {int(hex): Mark("interdicted", f"{n}FP") for hex, n in view.state.sky.interdiction.items()}


OVERLAYS: dict[str, Overlay[SideView]] = {
    "z": Overlay("Zones of control", zones),
    "s": Overlay("Supply: your sources, and where no line can be traced", _supply),
    "a": Overlay(
        "Range: of the guns under the cursor, or how many of yours reach each hex", _artillery, True
    ),
    "e": Overlay(
        "How many of the enemy's guns reach each hex", lambda view, side, _: _covered(view, 1 - side)
    ),
    "i": Overlay("Interdiction, gas and nuclear damage", _interdiction),
}
