"""The arithmetic of combat on bare figures, with no map: a game and the calculator both go through it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.dice import D6
from engine.fifth_corps.combat_table import CombatTable
from engine.fifth_corps.counters import UnitType
from engine.fifth_corps.events import Term
from engine.fifth_corps.kit import Charts, Weapon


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


class Method(NamedTuple):
    kind: str  # prepared, hasty or march
    mobile: bool = False
    counterbattery: bool = False


def worked(
    table: CombatTable, method: Method, attack: list[Term], defense: list[Term], row: str, shifts: list[Term]
) -> Working:
    reached = table.column(row, total(attack), total(defense))
    start = reached or min(table.labels[row])
    column = table.shifted(row, start, total(shifts))
    results = [table.result(column, method.kind, die) for die in D6]
    ratio, counted = table.labels[row][start], losses(table, method, column)
    return Working(attack, defense, row, ratio, reached is not None, shifts, column, results, counted)


def losses(table: CombatTable, method: Method, column: int) -> list[tuple[int, int]]:
    """A column's results for each face of the die, after 8.73 and 11.5."""
    results = (table.result(column, method.kind, die) for die in D6)
    return [(0 if method.counterbattery else own, max(0, other - method.mobile)) for own, other in results]


def stormed(row: str, engineer: bool) -> str:
    """The row that an attack reads (8.43)."""
    return "rough" if row == "city" and engineer else row


def attack_term(
    name: str, kind: UnitType, pact: bool, mobile: bool, multiple: int, direct: bool, surprise: bool
) -> Term:
    """`surprise`: 8.44 doubles this unit."""
    strength, case = kind.mobile if mobile else kind.attack, ""
    if multiple > 1:
        strength, case = strength * multiple, "11.61"
    elif direct and pact and not kind.rocket:
        strength, case = strength * 2, "11.14"
    if surprise:
        strength, case = strength * 2, "8.44"
    return Term(name, strength, case)


def defense_term(
    name: str, kind: UnitType, mobile: bool, restricted: bool, attacked: bool, firing: bool
) -> Term:
    """`attacked`: it is in the hex, and not supporting from elsewhere."""
    if mobile or restricted:
        return Term(name, kind.mobile, "8.7" if mobile else "36.62")
    if kind.helicopter and attacked:
        return Term(name, kind.bare_defense, "12.12")
    if kind.line or firing:
        return Term(name, kind.defense)
    return Term(name, kind.bare_defense, "11.13")


def battery_term(name: str, kind: UnitType) -> Term:
    """The defense of a target of counterbattery fire."""
    return Term(name, 1 if kind.soft else 2, "11.5")


def air_terms(points: int) -> list[Term]:
    return [Term("air", points, "14.13")] if points else []


def chemical_terms(attacker: int | None, defender: int | None) -> list[Term]:
    """Each is the side's shift, if it uses chemicals."""
    sides = (("chemicals", 1, attacker), ("defender's chemicals", -1, defender))
    return [Term(whose, sign * shift, "11.43") for whose, sign, shift in sides if shift is not None]


def ground_shifts(
    charts: Charts,
    *,
    surrounded: bool,
    hexes: int,
    obscured: bool,
    restricted: bool,
    town: bool,
    across: Sequence[bool],
    engineer: bool,
) -> list[Term]:
    """To the right is positive. `across` says of each attacker whether a river is in its way."""
    river = "all across river" if all(across) else "some across river"
    times = (
        ("surrounded", surrounded, "8.6"),
        ("extra hex", hexes - 1, "8.34"),
        ("fog or smoke", obscured, "8.72"),
        ("restricted defender", restricted, "36.62"),
        ("town", town, "8.6"),
        ("river with engineer" if engineer else river, any(across), "8.6"),
    )
    return [Term(name, charts.shifts[name].value * count, case) for name, count, case in times if count > 0]


def blast(table: CombatTable, weapon: Weapon, soft: bool, halved: bool) -> tuple[int, list[int]]:
    """24.2: the column and its results. The weapon's figure is the ratio of a prepared attack on the flat."""
    strength = (weapon.soft if soft else weapon.hard) // (1 + halved)
    column = table.column("flat", strength, 1) or min(table.labels["flat"])
    return column, [table.result(column, "prepared", die)[1] for die in D6]
