"""What the map and the foot of the screen show while a move is being chosen."""

from collections.abc import Mapping

from engine.core.hexes import NOWHERE, Hex, label
from engine.mechwar77 import overrun, panic
from engine.mechwar77.journeys import Journey
from engine.mechwar77.movement import march_refusal
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.stacking import stack_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import points
from engine.mechwar77.view import SideView
from tui.desks import Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.mechwar77.charts import InUse
from tui.mechwar77.manoeuvres import (
    bars_the_way,
    mine_warning,
    no_overrun,
    overrun_odds,
    transfer_refusal,
    transfers,
)
from tui.mechwar77.marching import far_preview, path_marks
from tui.text import BAD, line


def is_reachable(journey: Journey, hex: Hex) -> bool:
    """Whether this turn's move can end in `hex`."""
    near = hex in journey.reach.costs or hex in journey.via[-1:]
    return near and not journey.routes.refusal(journey.path(hex))


def standstill_preview(moves: Moves, unit: Unit) -> Preview:
    """For a unit that has no path to choose."""
    view = moves.view
    if panic.must_scatter(view, unit):
        return Preview(
            [line(f"It has panicked. {cap('b')} lets it bolt now; otherwise it does when you end. [14.11]")]
        )
    if not moves.refusal(["outside", unit.id]):
        return Preview([line("Enter: climb out of the position, which takes its whole move. [12.4]")])
    if refusal := march_refusal(view, unit):
        return Preview([line(str(refusal), BAD)])
    ways = list(transfers(moves, unit.id).values())
    told = line(f"{cap('m')}: {ways[0]}.") if ways else line(str(transfer_refusal(moves, unit)), BAD)
    return Preview([line("It cannot move by itself."), told])


def path_preview(
    view: SideView, unit: Unit, journey: Journey, marks: Mapping[Hex, Mark], hex: Hex, alone: bool
) -> Preview:
    """`alone`: no group is marked, so that Enter would move just this unit."""
    at_enemy = alone and bars_the_way(view, unit, hex) and view.type(unit).overruns
    hindrance = no_overrun(view, unit, hex) if at_enemy else None
    if at_enemy and not hindrance:
        return _overrun_preview(view, unit, hex)._replace(marks=marks)
    if hex not in view.board.hexes:
        return Preview([line("That hex is out of play.", BAD)], marks)
    if alone and is_reachable(journey, hex):
        path = journey.path(hex)
        cost = journey.routes.cost(path)
        assert isinstance(cost, int)
        verb = "out and back, " if hex == unit.hex else ""
        spending = f"{points(cost)} of {points(journey.routes.allowance)} MP"
        warning = mine_warning(view, unit, hex)
        if stack_refusal(view, unit, hex):  # a friend is there, who has yet to move
            warning += " The unit that is there must then leave. [8.31]"
        told = line(f"Enter: {verb}{spending} by {' '.join(map(label, path))}.{warning}")
        return Preview([told], {**marks, **path_marks(journey, path)})
    way = far_preview(journey, hex)
    if journey.stops:
        lines = [line(f"Enter: {way.lines[0].plain}.{mine_warning(view, unit, NOWHERE)}")]
    else:
        lines = [line("It can go no further." if unit.stage else "It has no free hex to move to.")]
    if hindrance:
        lines.append(line(f"No overrun: {hindrance}", BAD))
    elif hex in journey.reach.costs and (why := journey.routes.stop_refusal(hex)):
        lines.append(line(str(why), BAD))
    return Preview(lines, {**marks, **way.marks})


def _overrun_preview(view: SideView, unit: Unit, hex: Hex) -> Preview:
    shot = overrun.overrun_shot(view, unit, hex)
    return Preview(
        [line(f"Enter: {overrun_odds(view, unit, hex)}")], lit=InUse(shot.working) if shot else None
    )
