"""Victory Points, which only the Pact scores, and the doctrinal measure. Points are counted in halves."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label
from engine.fifth_corps.options import DOCTRINAL_VICTORY
from engine.fifth_corps.scenario import NATO, PACT, SIDE_NAMES, halves
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit, points
from engine.fifth_corps.supply import supplied_hexes

OBJECTIVES, DESTROYED, LOST, EXITED = "Objectives", "Units destroyed", "Units lost", "Units exited"
OFF_THE_MAP = 0  # as a column: an exit beats any number


class Item(NamedTuple):
    """One line of the score sheet."""

    group: str
    what: str
    halves: int
    hex: Hex = NOWHERE
    earned: bool = True  # false for an objective that would not count now


class Rung(NamedTuple):
    """A level of victory."""

    title: str
    needs: str
    reached: bool  # it is the result as things stand
    winner: Side


def vp(score: int) -> str:
    return "-" * (score < 0) + points(abs(score))


# Points (34.5, 35.7, 36.7)


def score_sheet(at: Situation) -> list[Item]:
    theatre, tallies = at.theatre, at.state.tallies
    items = list(_objectives(at))
    for group, side in ((DESTROYED, NATO), (LOST, PACT)):
        scoring = (id for id in tallies[side].lost if theatre.loss_halves[id])
        items += [Item(group, id, theatre.loss_halves[id]) for id in scoring]
    for exit in tallies[PACT].exited:
        what = f"{exit.id} by {label(exit.hex)} on turn {exit.turn} with {exit.level} FP"
        items.append(Item(EXITED, what, theatre.exit_halves(exit.id, exit.level, exit.hex, exit.turn)))
    return items


def _objectives(at: Situation) -> Iterator[Item]:
    for hex, worth in at.theatre.objectives.items():
        what, held = f"{at.board.place_of.get(hex, 'Hex')} {label(hex)}", at.held_by(hex, PACT)
        if (
            held
            and at.theatre.scenario.victory.in_supply
            and hex not in supplied_hexes(at, PACT, victory=True)
        ):
            what, held = f"{what} (out of supply)", False
        yield Item(OBJECTIVES, what, worth, hex, held)


def _light(at: Situation, id: str) -> bool:
    kind = at.theatre.members[id].type
    return kind.airborne or kind.airmobile


def total(at: Situation) -> int:
    return sum(item.halves for item in score_sheet(at) if item.earned)


def exit_worth(at: Situation, unit: Unit, hex: Hex) -> int:
    """What it would score by leaving now, the Friction Point for the move included (35.72, 36.72)."""
    return at.theatre.exit_halves(unit.id, unit.level + 1, hex, at.state.turn)


def _point_ladder(at: Situation) -> Iterator[Rung]:
    theatre, above = at.theatre, None
    reached = theatre.victory_level(total(at))
    for level in theatre.scenario.victory.levels:
        least = None if level.least is None else halves(level.least)
        needs = f"less than {vp(above or 0)}" if least is None else f"{vp(least)} or more"
        title = f"{level.winner} {level.name} victory"
        yield Rung(title, needs, level is reached, theatre.side(level.winner))
        above = least


# Doctrinal Victory Conditions


def farthest(at: Situation) -> tuple[int, str] | None:
    """The lowest column that the Pact's ground advance holds, and a unit that is there."""
    spots = [(OFF_THE_MAP, exit.id) for exit in at.state.tallies[PACT].exited]
    spots += [(unit.hex % 100, unit.id) for unit in at.on_map(PACT)]
    ground = (spot for spot in spots if at.theatre.members[spot[1]].type.line and not _light(at, spot[1]))
    return min(ground, default=None)


def _doctrinal_ladder(at: Situation) -> Iterator[Rung]:
    row, spot = at.theatre.charts.doctrinal[str(at.theatre.scenario.turns)], farthest(at)
    goals = {"strategic": row.strategic, "substantive": row.substantive, "marginal": row.marginal}
    settled = False
    for name, goal in goals.items():
        if goal != "none":
            column = OFF_THE_MAP if goal == "exit" else goal
            met = spot is not None and spot[0] <= column
            needs = f"column {column:02d} or beyond" if column else "an exit"
            yield Rung(f"Pact {name} victory", needs, met and not settled, PACT)
            settled |= met
    yield Rung("NATO victory", "anything less", not settled, NATO)


def _advance(at: Situation) -> str:
    spot = farthest(at)
    if spot is None:
        return "the Pact has no ground advance on the map"
    column, id = spot
    return f"{id} leads the advance, in column {column:02d}" if column else f"{id} has left the map"


# The result


def ladder(at: Situation) -> list[Rung]:
    """The levels, the best for the Pact first."""
    return list((_doctrinal_ladder if DOCTRINAL_VICTORY in at.options else _point_ladder)(at))


def verdict(at: Situation) -> tuple[Side, str]:
    rung = next(each for each in ladder(at) if each.reached)
    if DOCTRINAL_VICTORY in at.options:
        return rung.winner, f"{rung.title}: {_advance(at)}."
    score = total(at)
    return rung.winner, f"{rung.title}: the Pact has {vp(score)} Victory Point{'s' * (score != 2)}."


def standing_lines(at: Situation) -> list[str]:
    sheet, lines = [] if DOCTRINAL_VICTORY in at.options else score_sheet(at), []
    for group in dict.fromkeys(item.group for item in sheet):
        earned = [item for item in sheet if item.group == group and item.earned]
        items = ", ".join(f"{item.what}: {vp(item.halves)}" for item in earned) or "none"
        lines.append(f"{group}, {vp(sum(item.halves for item in earned))} VP ({items}).")
    if wanted := [f"{item.what}: {vp(item.halves)}" for item in sheet if not item.earned]:
        lines.append(f"Not held by the {SIDE_NAMES[PACT]}: {', '.join(wanted)}.")
    lines.append(f"Levels: {'; '.join(f'{rung.title}, {rung.needs}' for rung in ladder(at))}.")
    return lines if at.state.verdict else [*lines, f"If the game ended now, a {verdict(at)[1]}"]
