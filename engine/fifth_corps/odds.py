"""The whole working of a combat: strengths, ratio, terrain row, shifts and results (8.0, 8.4, 8.6, 8.7)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.dice import D6
from engine.core.errors import Refusal
from engine.core.hexes import label
from engine.fifth_corps import artillery, sky, zones
from engine.fifth_corps.events import Term
from engine.fifth_corps.operations import restricted
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Support, Unit


class Working(NamedTuple):
    attack: list[Term]
    defense: list[Term]
    row: str
    ratio: str  # as that row has it, before shifts
    enough: bool  # it reaches the row's lowest ratio (8.22)
    shifts: list[Term]
    column: int  # from 1, after shifts
    results: list[tuple[int, int]]  # the table's for each face of the die: attacker's, defender's
    losses: list[tuple[int, int]]  # the same after 8.73 and 11.5


def total(terms: list[Term]) -> int:
    return sum(term.value for term in terms)


def working(at: Situation, combat: Combat) -> Working:
    table, attack, defense = at.theatre.table, attack_terms(at, combat), defense_terms(at, combat)
    row, shifts = terrain_row(at, combat), shift_terms(at, combat)
    reached = table.column(row, total(attack), total(defense))
    start = reached or min(table.labels[row])
    column = table.shifted(row, start, total(shifts))
    results = [table.result(column, combat.kind, die) for die in D6]
    ratio, counted = table.labels[row][start], losses(at, combat, column)
    return Working(attack, defense, row, ratio, reached is not None, shifts, column, results, counted)


def losses(at: Situation, combat: Combat, column: int) -> list[tuple[int, int]]:
    """A column's results for each face of the die, after 8.73 and 11.5."""
    results = (at.theatre.table.result(column, combat.kind, die) for die in D6)
    return [(0 if combat.target else own, max(0, other - combat.mobile)) for own, other in results]


def unfulfilled(at: Situation, stack: Sequence[Unit], loss: int) -> int:
    """8.92: what is left of a result once it has destroyed a whole stack. Below 0, somebody survives."""
    return min(loss - at.room(unit) // at.toll(unit, 1) - 1 for unit in stack)


def ratio_refusal(at: Situation, combat: Combat) -> Refusal | None:
    sums = working(at, combat)
    if sums.enough:
        return None
    odds = f"{total(sums.attack)} to {total(sums.defense)}"
    return Refusal("8.22", f"{odds} is below {sums.ratio}, the least allowed against {label(combat.hex)}.")


def fullest(at: Situation, combat: Combat) -> Combat:
    """The attack with all the strength that could be added to it."""
    bare = replace(combat, attack=Support())
    fires = {
        unit.id: at.room(unit) - artillery.due(combat, unit)
        if at.type(unit).rocket and not combat.mobile
        else 1
        for unit in artillery.available(at, bare, combat.side)
    }
    return replace(combat, attack=Support(fires, air=sky.air_points(at, combat.side)))


def terrain_row(at: Situation, combat: Combat) -> str:
    row = "flat" if combat.target else at.theatre.rows[combat.hex]
    return "rough" if row == "city" and _engineer(at, combat) else row


def surprise(at: Situation, combat: Combat) -> bool:
    """8.44, 13.34, 15.41."""
    if combat.side != NATO or combat.target or not zones.surrounded(at, combat.hex, NATO):
        return False
    return not all(at.type(unit).airborne or at.type(unit).airmobile for unit in at.at(combat.hex))


def attack_terms(at: Situation, combat: Combat) -> list[Term]:
    doubled, terms = surprise(at, combat), []
    for unit in at.alive([*combat.attackers, *combat.attack.fires]):
        kind, close = at.type(unit), artillery.direct(at, combat, unit)
        strength, case = kind.mobile if combat.mobile else kind.attack, ""
        if (multiple := combat.attack.fires.get(unit.id, 1)) > 1:
            strength, case = strength * multiple, "11.61"
        elif close and unit.side == PACT and not kind.rocket:
            strength, case = strength * 2, "11.14"
        if doubled and (close or not kind.artillery):
            strength, case = strength * 2, "8.44"
        terms.append(Term(unit.id, strength, case))
    return terms + _air(combat.attack)


def defense_terms(at: Situation, combat: Combat) -> list[Term]:
    stack = artillery.defenders(at, combat)
    if combat.target:
        return [Term(unit.id, 1 if at.type(unit).soft else 2, "11.5") for unit in stack]
    firing = {unit.id for unit in artillery.firing_in_place(at, combat)} | set(combat.defense.fires)

    def term(unit: Unit) -> Term:
        kind = at.type(unit)
        if combat.mobile or restricted(at, unit):
            return Term(unit.id, kind.mobile, "8.7" if combat.mobile else "36.62")
        if kind.helicopter and unit.hex == combat.hex:
            return Term(unit.id, kind.bare_defense, "12.12")
        if kind.line or unit.id in firing:
            return Term(unit.id, kind.defense)
        return Term(unit.id, kind.bare_defense, "11.13")

    return [*map(term, [*stack, *at.alive(combat.defense.fires)]), *_air(combat.defense)]


def shift_terms(at: Situation, combat: Combat) -> list[Term]:
    """To the right is positive."""
    terms = [] if combat.target else _ground_shifts(at, combat)
    for side, sign, whose in ((combat.side, 1, "chemicals"), (1 - combat.side, -1, "defender's chemicals")):
        if combat.support(side).chemicals:
            terms.append(Term(whose, sign * artillery.chemical_shift(at, side), "11.43"))
    return terms


def _ground_shifts(at: Situation, combat: Combat) -> list[Term]:
    hex, attackers = combat.hex, at.alive(combat.attackers)
    across = [at.ground.links[unit.hex][hex].river for unit in attackers]
    river = "all across river" if all(across) else "some across river"
    ringed = hex not in at.ground.cities and zones.surrounded(at, hex, combat.side, statics=False)
    times = (
        ("surrounded", ringed, "8.6"),
        ("extra hex", len({unit.hex for unit in attackers}) - 1, "8.34"),
        ("fog or smoke", combat.mobile and (at.state.fog or bool(combat.attack.smoke)), "8.72"),
        ("restricted defender", any(restricted(at, unit) for unit in at.at(hex)), "36.62"),
        ("town", hex in at.theatre.towns, "8.6"),
        ("river with engineer" if _engineer(at, combat) else river, any(across), "8.6"),
    )
    chart = at.theatre.charts.shifts
    return [Term(name, chart[name].value * count, case) for name, count, case in times if count > 0]


def _engineer(at: Situation, combat: Combat) -> bool:
    return any(at.type(unit).engineer for unit in at.alive(combat.attackers))


def _air(support: Support) -> list[Term]:
    return [Term("air", support.air, "14.13")] if support.air else []
