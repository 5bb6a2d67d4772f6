"""What the map and the foot of the screen show while a task is being chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.mechwar77.combat import impact_zone
from engine.mechwar77.journeys import Journey
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.state import Task
from tui.desks import Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.mechwar77.aiming import ANY_FIRE, Aim, aim_text, best_aim, targets
from tui.mechwar77.charts import InUse
from tui.mechwar77.marching import far_preview, reach_marks
from tui.mechwar77.sightlines import line_marks
from tui.text import BAD, line


class Backdrop(NamedTuple):
    """All that one unit could aim at or reach, wherever the cursor is."""

    marks: Mapping[Hex, Mark]
    journey: Journey | None

    @property
    def targets(self) -> dict[Hex, Mark]:
        return {hex: mark for hex, mark in self.marks.items() if mark.tint == "target"}


def backdrop(sheet: PlotSheet, id: str, aiming: tuple[Task, ...], weapon: str) -> Backdrop:
    unit = sheet.view.own.get(id)
    tasks = aiming or (ANY_FIRE if unit else ("IF",))
    marks, journey = {}, None
    if tasks[0] in ("OF", "IF") and not sheet.task_refusal(id, tasks[0]):
        marks = dict.fromkeys(sheet.targets(id, tasks[0]), Mark("seen"))
    elif unit and unit.hex and not (aiming or unit.inside or sheet.task_refusal(id, "MV")):
        journey = Journey(sheet.view, unit)
        marks = reach_marks(journey, costs=False)
    return Backdrop(marks | dict.fromkeys(targets(sheet, id, tasks, weapon), Mark("target")), journey)


def move_preview(sheet: PlotSheet, id: str, back: Backdrop, destination: Hex) -> Preview:
    """`destination` is NOWHERE if the cursor is on no hex that could be one."""
    count, unit = len(back.targets), sheet.view.own[id]
    fire = (
        f"Hexes that it can fire at: {count}; {cap('t')} goes through them." if count else "It has no target."
    )
    if refusal := sheet.task_refusal(id, "MV"):
        return Preview([line(str(refusal), BAD), line(fire)], back.marks)
    if unit.delayed_panic:
        fate = "bolt at random" if sheet.view.type(unit).allowance and not unit.inside else "stay in its hex"
        return Preview([line(f"Enter: plot MV. It will panic this turn, and {fate}. [14.74]", BAD)])
    if not unit.hex:
        told = f"Enter: plot MV, its only task until it is placed after the enemy's move. {cap('M')}: all."
    elif not sheet.view.type(unit).allowance:
        told = "Enter: plot MV, to mount a carrier or to go in or out of a position."
    elif not destination:
        told = "Enter: plot MV. With the cursor on an empty hex, that is its destination."
    elif back.journey is None:
        told = f"Enter: plot MV, bound for {label(destination)}: this turn it only climbs out. [12.4]"
    else:
        way = far_preview(back.journey, destination)
        told = f"Enter: plot MV, bound for {label(destination)}: {way.lines[0].plain}."
        return Preview([line(told)], {**back.marks, **way.marks})
    return Preview([line(told), line(fire)] if unit.hex else [line(told)], back.marks)


def fire_preview(
    sheet: PlotSheet, id: str, back: Backdrop, tasks: tuple[Task, ...], hex: Hex, weapon: str
) -> Preview:
    view, unit = sheet.view, sheet.view.own.get(id)
    aim, drawn = best_aim(sheet, id, tasks, hex, weapon), Preview()
    if isinstance(aim, Aim) and aim.plot.task == "IF":
        drawn = Preview((), dict.fromkeys(impact_zone(view, hex, aim.plot.weapon), Mark("path")))
    elif unit and unit.hex and unit.hex != hex and tasks != ("IF",):
        drawn = line_marks(
            view, unit.hex, hex, "lane" if tasks == ("OF",) else "path", isinstance(aim, Refusal)
        )
    marks = {**back.marks, **drawn.marks, **back.targets}
    if isinstance(aim, Refusal):
        return Preview([line(str(aim), BAD)], marks, drawn.hexsides)
    if unit and unit.delayed_panic:
        told = (
            f"Enter: {aim.plot.task} at {label(hex)}, in vain: it will panic this turn, and not fire. [14.71]"
        )
        return Preview([line(told, BAD)], marks, drawn.hexsides)
    lit = InUse(aim.shots[0].working) if aim.shots else None
    return Preview([line(f"Enter: {aim_text(sheet, aim)}")], marks, drawn.hexsides, lit)
