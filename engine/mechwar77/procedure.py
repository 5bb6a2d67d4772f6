"""The attack procedure (6.85) on bare figures, with no map: a game and the calculator both go through it."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import Refusal
from engine.core.hexes import Grid, Hex
from engine.mechwar77.counters import UnitType
from engine.mechwar77.events import Working
from engine.mechwar77.kit import Charts, Result, Weapon
from engine.mechwar77.state import LOOSE, TIGHT
from engine.mechwar77.terrain import best_cover

DESTROYED = 4  # levels of disruption (6.84)


class Shelter(NamedTuple):
    """How the target stands. `hexsides` is asked only if they count, since tracing a line is slow."""

    moving: bool = False
    hex: Iterable[str] = ()  # its terrain, and an Improved Position that it is inside
    smoke: bool = False
    hexsides: Callable[[], Iterable[str]] = tuple


@lru_cache(maxsize=512)
def armament(kind: UnitType, depleted: bool, mounted: bool) -> Mapping[str, Weapon]:
    """By the word that a plot uses for each weapon (6.21, 6.28)."""
    found: dict[str, Weapon] = {}
    if kind.missile and not depleted:
        found["G"] = kind.missile
    if kind.weapon and not (found and found["G"].one_shot):  # 22.1
        words = (TIGHT, LOOSE) if kind.indirect else (kind.weapon.cls[0],)
        found |= dict.fromkeys(words, kind.weapon)
    if mounted:  # 9.4, 23
        return {word: replace(w, attack=w.attack // 2) for word, w in found.items() if kind.infantry}
    return found


def highest_column(charts: Charts) -> int:
    return charts.results.lowest_column + len(charts.results.rows["1"].results) - 1


def result_of(charts: Charts, working: Working, die: int) -> Result:
    row = charts.results.rows[str(max(-3, min(6, die + working.modifier)))]
    return row.results[working.column - charts.results.lowest_column]


def on_table(charts: Charts, working: Working) -> Working:
    lowest = charts.results.lowest_column
    return replace(working, column=max(lowest, min(working.column, highest_column(charts))))


def attenuated(charts: Charts, strength: int, distance: int) -> int:
    row = max((row for row in charts.attenuation if row.range <= distance), key=lambda row: row.range)
    return strength * row.times - row.less


def flak_strength(charts: Charts, kind: UnitType, weapon: Weapon, distance: int) -> int:
    table = charts.flak
    band = next((band for band, limit in enumerate(table.ranges) if distance <= limit), None)
    if band is None or kind.weapon is None:
        return 0
    if kind.counter.flak:
        strength = table.rows[kind.counter.flak].strengths[band]
    else:
        strength = min(kind.weapon.attack, table.other_at_most) - table.other.strengths[band]
    return strength if weapon.attack == kind.weapon.attack else strength // 2  # mounted fire


def procedure_for(weapon: Weapon, pattern: str, target: UnitType) -> str:
    """The row of the Attack Procedure Chart."""
    hardness = "Hard" if target.hard else "Soft"
    if weapon.cls == "G":
        return "G vs vehicle" if target.vehicle else "G vs other"
    if target.helicopter:
        return "H vs VH" if weapon.cls == "H" else "flak vs VH"
    if weapon.cls == "H":
        return f"H{pattern} vs {hardness}"
    return "M vs any" if weapon.cls == "M" else f"{weapon.cls} vs {hardness}"


NO_MISSILE_TARGET = Refusal("6.25", "Missiles attack only ground vehicles.")
_PROHIBITED = {
    "G vs other": NO_MISSILE_TARGET,
    "HL vs Hard": Refusal("6.85", "A loose pattern cannot harm a Hard target."),
    "R* vs Hard": Refusal("6.86", "Flak guns cannot attack a Hard target."),
}


def attack(
    charts: Charts,
    firer: UnitType | None,
    weapon: Weapon,
    pattern: str,
    target: UnitType,
    distance: int,
    shelter: Shelter,
) -> Working | Refusal:
    """Steps 1, 2 and 4 of the procedure. `firer` is None for H fire, whose source makes no difference."""
    row = procedure_for(weapon, pattern, target)
    procedure = charts.procedures[row]
    if not procedure.allowed:
        return _PROHIBITED.get(row, Refusal("6.85", f"The chart prohibits {row}."))
    strength, flak = weapon.attack, row == "flak vs VH"
    if firer and flak:
        strength = flak_strength(charts, firer, weapon, distance)
        if strength <= 0:
            return Refusal("18.31", f"The {firer.name} has no flak strength at {distance} hexes.")
    elif firer and procedure.range:
        strength = attenuated(charts, strength, distance)
    defense = {"printed": target.defense, "none": 0}.get(str(procedure.defense), procedure.defense)
    assert isinstance(defense, int)
    cover, modifier = _cover(charts, firer, weapon, target, shelter, procedure.terrain)
    if row == "R vs Hard":
        if shelter.smoke and not cover:  # 19.12: it is not terrain, which 6.65 leaves out
            cover, modifier = best_cover(charts.terrain, ["smoke"])
        if shelter.moving:  # 6.66
            cover, modifier = f"{cover} and target moving" if cover else "target moving", modifier - 1
    working = Working(
        strength - defense, weapon.attack, strength, distance, defense, cover, modifier, flak, row
    )
    if working.column < charts.results.lowest_column:
        return Refusal("6.81", f"{working.sum()} is below the table's {charts.results.lowest_column}.")
    return on_table(charts, working)


def _cover(
    charts: Charts, firer: UnitType | None, weapon: Weapon, target: UnitType, shelter: Shelter, extent: str
) -> tuple[str, int]:
    if extent == "no":
        return "", 0
    kinds: list[str] = []
    if target.hard or weapon.cls == "G" or not shelter.moving:  # 7.4; to a missile a truck is Hard (6.25)
        kinds += shelter.hex
        if extent == "yes" and firer and not firer.helicopter:  # 18.24
            kinds += shelter.hexsides()
    if shelter.smoke and weapon.cls != "H":  # 19.12
        kinds.append("smoke")
    return best_cover(charts.terrain, kinds)


def out_of_range(name: str, weapon: Weapon, distance: int) -> Refusal | None:
    if distance > weapon.range:
        return Refusal("6.92", f"The range is {distance}, and {name} reaches {weapon.range}.")
    if distance < weapon.minimum_range:
        return Refusal("6.26", f"{name} cannot fire at less than {weapon.minimum_range} hexes.")
    return None


def class_refusal(
    firer: UnitType, weapon: Weapon, task: str, target: UnitType, riding: bool = False
) -> Refusal | None:
    hard = target.hard and not target.helicopter
    if weapon.cls == "R" and hard and firer.vehicle:
        return Refusal("6.86", "A vehicle's R fire cannot attack a Hard target.")
    if weapon.cls == "R" and hard and task != "CA":
        return Refusal("6.62", "R fire can attack a Hard target only by close assault.")
    if task == "CA" and not hard and not riding:
        return Refusal("6.62", "Only a Hard target can be close assaulted.")
    return None


def checks_ammunition(weapon: Weapon, at_helicopter: bool) -> bool:
    return bool(weapon.depletion) and not (weapon.cls == "R*" and at_helicopter)  # 6.24, 6.86


def felt(target: UnitType, hits: Iterable[Result]) -> list[Result]:
    """18.34: a helicopter heeds only disruption."""
    return [hit for hit in hits if hit.startswith("D") or not target.helicopter]


def levels(hits: Iterable[Result]) -> int:
    return sum(int(hit[1]) for hit in hits if hit.startswith("D"))  # 6.18


def scatter_faces(air: bool, smart: bool) -> int:
    """How many faces of the scatter die leave a mission where it was aimed (6.48, 16.1, 23)."""
    return 2 if air else 6 if smart else 1


def zone(grid: Grid, impact: Hex, pattern: str) -> list[Hex]:
    return [impact, *grid.around(impact)] if pattern == LOOSE else [impact]  # 6.21


def melee(attacker: UnitType, defender: UnitType) -> Working:
    """An overrun or its counterattack: printed strength against printed defense, and nothing else."""
    strength = attacker.weapon.attack if attacker.weapon else 0
    return Working(strength - defender.defense, strength, strength, defense=defender.defense)


def counterattacks_by(defender: UnitType, inside: bool) -> int:
    """13.12, 13.21."""
    return 0 if not defender.weapon else 2 if inside else int(defender.weapon.cls == "R")


def minefield(charts: Charts, kind: str) -> Working:
    return on_table(charts, Working(charts.mines[kind]))  # 17.12
