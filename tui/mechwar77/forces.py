"""The panes of forces and losses, and of the turn track and victory."""

from collections import Counter

from rich.text import Text

from engine.core.eyes import SIDES, Side
from engine.core.hexes import label
from engine.core.names import counted
from engine.mechwar77.artillery import multiples_left
from engine.mechwar77.panic import draws_chits, panic_level
from engine.mechwar77.sequence import PHASES
from engine.mechwar77.spotting import UNLIMITED, visibility
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView, marks
from tui.mechwar77.hex_pane import told_marks
from tui.mechwar77.tokens import colour
from tui.text import HEADING, SIDE_STYLES, Page, button, line, track, wrapped

_GONE = {
    "waiting": "To come",
    "unlocated": "Not located",
    "destroyed": "Destroyed",
    "depleted": "Out of ammunition",
    "exited": "Exited",
}


def forces(view: SideView, first: Side, width: int) -> Page:
    lines: list[Text] = []
    for side in (first, 1 - first):
        lines += wrapped(_summary(view, side), width, 2)
        lines += [_unit_line(view, unit, width) for unit in view.units[side].values() if unit.hex]
        lines.append(line())
    return Page(lines[:-1])


def _summary(view: SideView, side: Side) -> list[Text]:
    army = view.theatre.armies[side]
    lines = [
        line(
            f"{army.name}: {counted(len(view.on_map(side)), 'counter')} on the map",
            SIDE_STYLES[colour(view.theatre, side)],
        )
    ]
    for status, words in _GONE.items():
        units = list(view.real(side, status))
        listed = ", ".join(f"{count} {kind}" for kind, count in Counter(unit.type for unit in units).items())
        worth = f" (value {sum(view.type(unit).value for unit in units)})" * (
            status in ("destroyed", "exited")
        )
        lines += [line(f"{words}: {listed}{worth}")] * bool(units)
    for name, strengths in (("Artillery", army.artillery), ("Air", army.air)):
        listed = ", ".join(f"{count}({strength}H)" for strength, count in Counter(strengths).items())
        lines += [line(f"{name}: {listed}")] * bool(strengths)
    return lines + [line(f"Multiples left: {multiples_left(view, side)}")] * bool(army.multiples)


def _unit_line(view: SideView, unit: Unit, width: int) -> Text:
    unknown = unit.id.startswith("?")
    figures = f"{'' if unknown else view.type(unit).figures(unit.depleted):<26}" * (width >= 52)
    shown = [mark for mark in told_marks(view, unit.side, marks(unit)) if mark != "face down" or unknown]
    text = f"{'?' if unknown else unit.id:<4}{unit.type:<6}{label(unit.hex)} {figures}{' '.join(shown)}"
    return button(line(text), f"hex {unit.hex}")


def _arrivals(view: SideView) -> dict[int, list[str]]:
    state = view.state
    arrivals: dict[int, list[str]] = {}
    for side, army in enumerate(view.theatre.armies):
        for force in army.forces:
            if (
                force.enter
                and force.turn >= state.turn
                and (not force.option or force.option in view.options)
            ):
                arrivals.setdefault(force.turn, []).append(f"{view.sides[side]} {force.units}")
    return arrivals


def arrival_lines(view: SideView) -> list[str]:
    return [f"Turn {turn}: {force}" for turn, due in sorted(_arrivals(view).items()) for force in due]


def turn_track(view: SideView, width: int) -> Page:
    state, arrivals = view.state, _arrivals(view)
    turns = range(1, state.last_turn + 1)
    lines = [
        track([f"{turn}{'+' * (turn in arrivals)}" for turn in turns], state.turn - 1),
        track(list(PHASES), PHASES.index(state.phase) if state.phase in PHASES else -1),
        *[line(f"Fog: sight ends at {visibility(view)} hexes")] * (visibility(view) != UNLIMITED),
        *(line(f"{view.sides[side]} panic: {_panic(view, side)}") for side in SIDES),
        *map(line, arrival_lines(view)),
        line(),
        line("Victory", HEADING),
        *map(line, view.standing_lines()),
    ]
    return Page(wrapped(lines, width, 2))


def _panic(view: SideView, side: Side) -> str:
    level, chits = panic_level(view, side), view.state.tallies[side].chits
    if chits:
        return f"{10 * len(chits)}%, hexes ending in {' '.join(map(str, sorted(chits)))}"
    waiting = level and not draws_chits(view, side)
    return f"{level}%" + " from the turn after the first shot" * bool(waiting)
