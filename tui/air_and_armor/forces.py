"""The panes of the tables of organization, of command and combat support, and of the turn track."""

from collections import Counter

from rich.text import Text

from engine.air_and_armor import command, support
from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.reorganization import dummies_left
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.view import SideView, marks
from engine.air_and_armor.wording import clock
from engine.core.eyes import Side, privy
from engine.core.hexes import label
from tui.air_and_armor.tokens import COLOURS
from tui.tables import TableRow, table
from tui.text import HEADING, QUIET, SIDE_STYLES, Page, button, line, track, wrapped


def organization(view: SideView, first: Side, width: int) -> Page:
    lines: list[Text] = []
    for side in (first, 1 - first):
        lost = view.state.tallies[side].lost
        lines.append(line(f"{view.sides[side]}: {sum(lost.values())} steps lost", SIDE_STYLES[COLOURS[side]]))
        if privy(view.eye, side):
            lines.append(line(f"Dummy markers free: {dummies_left(view, side)}"))
        designation = ""
        for kind in (kind for kind in view.theatre.types.values() if kind.side == side):
            if rows := _type_lines(view, kind):
                if designation != kind.designation:
                    designation = kind.designation
                    lines.append(line(view.theatre.kit.counters.formations[designation].name, HEADING))
                lines += rows
        lines.append(line())
    return Page(wrapped(lines[:-1], width, 3))


def _type_lines(view: SideView, kind: UnitType) -> list[Text]:
    state = view.state
    units = [view.units[id] for id in kind.ids if id in view.units]
    counts = {
        "spare": len(view.spares(kind)) * bool(units),
        "lost": state.tallies[kind.side].lost.get(kind.key, 0),
        "to come": sum(batch.steps for batch in state.secrets[kind.side].pool if batch.type == kind.key),
        "exited": sum(each.steps for each in state.tallies[kind.side].exited if each.type == kind.key),
    }
    notes = [f"{count} {what}" for what, count in counts.items() if count] + ["shattered"] * (
        kind.parent in state.shattered
    )
    values = kind.values + "~" * (kind.counter.origin("values") == "reconstructed")
    rows = [
        button(
            line(f"  {u.id:<7}{label(u.hex) if u.hex else 'off':<5}{', '.join(marks(u))}"),
            f"hex {u.hex}" if u.hex else "",
        )
        for u in units
    ]
    return (
        [Text.assemble(f" {kind.name} {values} ", line(", ".join(notes), QUIET)), *rows]
        if units or notes
        else []
    )


def command_and_support(view: SideView, first: Side, width: int) -> Page:
    lines: list[Text] = []
    for side in (first, 1 - first):
        lines.append(line(view.sides[side], SIDE_STYLES[COLOURS[side]]))
        if side == NATO or privy(view.eye, side):
            left, allowed = command.points_left(view, side), command.allowances(view, side)
            rows = [
                TableRow([source, "[ ]" * left[source] + "[x]" * (n - left[source]), _hq_note(view, source)])
                for source, n in allowed.items()
                if n
            ]
            lines += table("Command points: x spent", [], rows)
        if view.theatre.advanced:
            lines += table("Combat support", [], map(TableRow, support.summary(view, side)))
            flights = support.helicopters(view, side)
            display = (
                TableRow([kind, each.ready, each.rearming + each.flying, each.lost])
                for kind, each in flights.items()
            )
            lines += table("Helicopter steps", ["", "ready", "rearm", "lost"], display) * bool(flights)
    return Page(wrapped(lines, width, 2))


def _hq_note(view: SideView, source: str) -> str:
    hq = view.units.get(source)
    notes = (
        [
            f"range {view.type(hq).range}",
            "EW" * bool(support.ew(view, source)),
            "shattered" * view.is_shattered(hq),
        ]
        if hq
        else []
    )
    return " ".join(filter(None, notes))


def arrival_lines(view: SideView) -> list[str]:
    theatre, state = view.theatre, view.state
    arrivals = Counter[tuple[int, str]]()
    for each in theatre.contingents:
        if not each.areas and each.force.turn > state.turn and not each.force.once_holding:
            arrivals[each.force.turn, f"{view.sides[each.side]} {each.force.formation}"] += sum(
                each.steps.values()
            )
    return [
        *(f"Turn {turn}: {force}, {steps} steps" for (turn, force), steps in sorted(arrivals.items())),
        *(f"{hq} may return on turn {turn}" for hq, turn in state.fallen.items()),
    ]


def turn_track(view: SideView, width: int) -> Page:
    theatre, state = view.theatre, view.state
    turns = range(theatre.scenario.first_turn, theatre.scenario.last_turn + 1)
    activated = [theatre.majors[id].name for id in state.activated if id in theatre.majors]
    lines = [
        track([f"{turn}{'n' * theatre.night(turn)}" for turn in turns], state.turn - turns[0]),
        line(
            f"{clock(theatre.box(state.turn))}{', night' * view.night}"
            + " (n: night)" * any(map(theatre.night, turns))
        ),
        *[line(f"Activated: {', '.join(activated)}")] * bool(activated),
        *map(line, arrival_lines(view)),
        line(),
        line("Victory", HEADING),
        *map(line, view.standing_lines()),
    ]
    return Page(wrapped(lines, width, 2))
