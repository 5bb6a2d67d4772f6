"""The panes of forces and friction, of arrivals, of air and nuclear means, and of the turn and victory."""

from itertools import groupby

from msgspec.structs import replace
from rich.text import Text

from engine.core.eyes import SIDES, Side, privy
from engine.core.hexes import label
from engine.core.names import counted
from engine.core.standing import ASK
from engine.core.wording import area_text
from engine.fifth_corps import adm, arsenal, artillery, plot_sheet, sky, victory
from engine.fifth_corps.airpower import AirpowerSegment
from engine.fifth_corps.friction import recovery
from engine.fifth_corps.interrupts import INTERDICTION
from engine.fifth_corps.options import DOCTRINAL_VICTORY
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.state import Unit
from engine.fifth_corps.supply import in_supply
from engine.fifth_corps.theatre import Contingent
from engine.fifth_corps.view import SideView
from tui.fifth_corps.order_desk import figures
from tui.fifth_corps.tokens import COLOURS
from tui.keymap import cap
from tui.tables import FOOTNOTE, TableRow, cell, table
from tui.text import BAD, HEADING, LIT, QUIET, SIDE_STYLES, Page, button, line, track, wrapped


def _side_line(view: SideView, side: Side) -> Text:
    return line(view.sides[side], SIDE_STYLES[COLOURS[side]])


def friction(view: SideView, first: Side, width: int) -> Page:
    lines = [line(" id    FP   hex  next values", HEADING)]
    for side in (first, 1 - first):
        units, tally = [*view.of(side), *view.state.secrets[side].hidden], view.state.tallies[side]
        lines.append(_side_line(view, side))
        for formation in dict.fromkeys(view.member(unit).formation for unit in units):
            lines += wrapped([line(view.theatre.kit.counters.formations[formation].name, HEADING)], width)
            lines += [
                _unit_line(view, unit, width) for unit in units if view.member(unit).formation == formation
            ]
        gone = {
            "Destroyed": tally.lost,
            "Exited": [each.id for each in tally.exited],
            "Never entered": tally.missed,
        }
        lines += [
            *wrapped((line(f"{why}: {', '.join(ids)}") for why, ids in gone.items() if ids), width, 2),
            line(),
        ]
    notes = (
        "f: flipped. +: a point is due.",
        "next: its level as the next turn begins; ! is out of supply.",
        FOOTNOTE,
    )
    return Page([*lines, *wrapped((line(note, QUIET) for note in notes), width, 2)], pinned=1)


def _unit_line(view: SideView, unit: Unit, width: int) -> Text:
    kind, placed = view.type(unit), bool(unit.hex or unit.off_map)
    due = replace(unit, level=unit.level + unit.owes)
    rested = f"{due.level - recovery(view, due)}{'!' * (not in_supply(view, unit))}" if placed else ""
    printed = all(kind.counter.origin(name) != "reconstructed" for name in ("attack", "defense"))
    values = cell(kind.values, "printed" if printed else "reconstructed")
    text = f" {unit.id:<6}{figures(view, unit)}{rested:<5}{values:<9}{kind.name * (width > 50)}"
    return button(line(text, BAD * (not view.room(unit))), f"hex {unit.hex}" * bool(unit.hex))


def arrivals(view: SideView, width: int) -> Page:
    lines = [line("Entering now, in march order", HEADING)] * bool(view.state.columns)
    for column in view.state.columns:
        ids = (
            f"({id})" if id not in view.units or view.units[id].hex else id
            for id in (*column.units, *column.attached)
        )
        lines.append(
            line(f"{column.name} by {label(column.entry) if column.entry else '....'}: {' '.join(ids)}")
        )
    lines += [line("Those in brackets have entered.", QUIET), line()] * bool(lines)
    due = sorted((each for each in view.theatre.contingents if _to_come(view, each)), key=_when)
    for (turn, side), forces in groupby(due, key=_when):
        lines.append(Text.assemble(line(f"Turn {turn} ", HEADING), _side_line(view, side)))
        for each in forces:
            lines += _force_lines(view, each)
    return Page(wrapped(lines or [line("No more units are to come.")], width, 3))


def arrival_lines(view: SideView) -> list[str]:
    lines = []
    for (turn, side), forces in groupby(sorted(view.theatre.contingents, key=_when), key=_when):
        if count := sum(len(_to_come(view, each)) for each in forces):
            when = f"Turn {turn}" if turn > view.state.turn else "Now"
            lines.append(f"{when}: {view.sides[side]}, {counted(count, 'unit')}")
    return lines


def _when(contingent: Contingent) -> tuple[int, Side]:
    return contingent.force.turn, contingent.side


def _to_come(view: SideView, contingent: Contingent) -> list[str]:
    if contingent.force.drop:
        return [id for id in contingent.units if id not in view.state.sky.landed]
    if contingent.force.area and not contingent.force.call_up:
        return []
    started = view.state.phases or any(id in view.units for id in contingent.units)
    if contingent.force.turn > view.state.turn or (contingent.force.turn == view.state.turn and not started):
        return list(contingent.units)
    return [unit.id for unit in view.alive(contingent.units) if not unit.hex and not unit.off_map]


def _force_lines(view: SideView, contingent: Contingent) -> list[Text]:
    ids, force = _to_come(view, contingent), contingent.force
    files = {key: [id for id in each.units if id in ids] for key, each in view.theatre.columns.items()}
    loose = [id for id in ids if not any(id in units for units in files.values())]
    way = "by airdrop, then or later" if force.drop else force.where or area_text(force.enter)
    lines = [line(f" {name}: {' '.join(units)}") for name, units in files.items() if units]
    return [*lines, *[line(f" {' '.join(loose)}")] * bool(loose), line(f"  {way}", QUIET)]


def support(view: SideView, width: int) -> Page:
    shifts = [f"{view.sides[side]} {artillery.chemical_shift(view, side)}" for side in SIDES]
    settled = not view.theatre.scenario.air or AirpowerSegment() not in view.stack
    lines = [*sky.lines(view, settled), f"Column shifts for chemicals: {', '.join(shifts)}"]
    if view.theatre.scenario.air and view.eye in SIDES and view.policy(view.eye, INTERDICTION) != ASK:
        lines.append(f"Your standing orders ({cap('O')}) place no interdiction markers.")
    return Page(wrapped([line("Air, EW and chemicals", HEADING), *map(line, lines)], width, 2))


def plots(view: SideView, first: Side, width: int) -> Page:
    lines: list[Text] = []
    for side in (first, 1 - first):
        lines.append(_side_line(view, side))
        if privy(view.eye, side):
            lines += map(line, plot_sheet.lines(view, side) or ["No secret orders."])
        for shot in view.state.tallies[side].shots:
            told = f"Turn {shot.turn}: {arsenal.describe(view, side, shot)}{', cancelled' * shot.cancelled}"
            lines.append(line(told, QUIET))
        if side == NATO and view.theatre.adms:
            lines.append(line(f"Atomic demolitions left: {adm.left(view)}"))
        stock = [TableRow([key, count]) for key, count in arsenal.stock(view, side).items()]
        lines += table("Weapons left", [], stock) if stock else [line()]
    return Page(wrapped(lines, width, 2))


def turn_track(view: SideView, width: int) -> Page:
    theatre, state = view.theatre, view.state
    turns = range(1, theatre.scenario.turns + 1)
    ending = "game" if state.turn == turns[-1] else "turn"
    lines = [
        track([f"{turn}{'n' * theatre.night(turn)}" for turn in turns], state.turn - 1),
        line(f"{'P.M., night (n)' if view.night else 'A.M.'}{', ground fog' * state.fog}"),
        *[line(f"One more pass ends the {ending}.")] * (state.passes == 1 and not state.acted),
        line(),
    ]
    if DOCTRINAL_VICTORY in view.options:
        lines.append(line(victory.verdict(view)[1], HEADING))
    else:
        lines.append(line(f"Pact Victory Points: {victory.vp(victory.total(view))}", HEADING))
        for item in victory.score_sheet(view):
            score = victory.vp(item.halves)
            what = item.what + {victory.DESTROYED: " destroyed", victory.LOST: " lost"}.get(item.group, "")
            text = f"{score:>4} {what}" if item.earned else f"{f'({score})':>4} {item.what}, not held"
            lines.append(button(line(text, QUIET * (not item.earned)), f"hex {item.hex}" * bool(item.hex)))
    rungs = [
        line(f"{'>' if r.reached else ' '}{r.title}: {r.needs}", LIT * r.reached)
        for r in victory.ladder(view)
    ]
    return Page(wrapped([*lines, line(), *rungs], width, 3))
