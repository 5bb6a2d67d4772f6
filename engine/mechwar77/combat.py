"""Working out an attack (6.0, 6.2, 6.6, 6.85, 6.9, 18.3). Nothing here rolls or changes anything."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.dice import D6
from engine.core.errors import Refusal
from engine.core.hexes import NOWHERE, Hex
from engine.mechwar77.counters import UNKNOWN, UnitType
from engine.mechwar77.events import Working
from engine.mechwar77.kit import Charts, Result, Weapon
from engine.mechwar77.options import MOUNTED_FIRE
from engine.mechwar77.situation import Situation
from engine.mechwar77.spotting import aim_refusal
from engine.mechwar77.state import LOOSE, TIGHT, Unit

RESULTS: tuple[Result, ...] = ("-", "Pin", "(P)", "D1", "D2", "D3", "D4")


class Shot(NamedTuple):
    target: Unit
    working: Working | None  # None for a face-down target: its type is not known, or it cannot be harmed


def weapons(at: Situation, unit: Unit) -> dict[str, Weapon]:
    """What a unit can fire, by the word that a plot uses for it (6.21, 6.28)."""
    kind = at.type(unit)
    found: dict[str, Weapon] = {}
    if kind.missile and not unit.depleted:
        found["G"] = kind.missile
    if kind.weapon and not (found and found["G"].one_shot):  # 22.1
        words = (TIGHT, LOOSE) if kind.indirect else (kind.weapon.cls[0],)
        found |= dict.fromkeys(words, kind.weapon)
    if unit.carrier:  # 9.4, 23
        allowed = MOUNTED_FIRE in at.options and kind.infantry
        return {word: replace(w, attack=w.attack // 2) for word, w in found.items() if allowed}
    return found


def highest_column(charts: Charts) -> int:
    return charts.results.lowest_column + len(charts.results.rows["1"].results) - 1


def result_of(charts: Charts, working: Working, die: int) -> Result:
    row = charts.results.rows[str(max(-3, min(6, die + working.modifier)))]
    return row.results[working.column - charts.results.lowest_column]


def chances(charts: Charts, working: Working) -> Counter[Result]:
    """How many of the die's six faces give each result."""
    return Counter(result_of(charts, working, die) for die in D6)


def odds_text(charts: Charts, working: Working | None) -> str:
    """The sum, and how many faces of the die give each result."""
    if working is None:
        return "odds unknown"
    faces = chances(charts, working)
    spread = ", ".join(f"{result} {faces[result]}/6" for result in RESULTS[1:] if faces[result])
    return (
        f"{working.sum()}{', ' + working.die_text('') if working.modifier else ''}: {spread or 'no effect'}"
    )


def worth(charts: Charts, shot: Shot) -> tuple[int, int]:
    """For choosing between shots: the faces that disrupt, then those that pin."""
    faces = chances(charts, shot.working) if shot.working else Counter[Result]()
    return sum(count for result, count in faces.items() if result.startswith("D")), faces["Pin"]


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


_PROHIBITED = {
    "G vs other": Refusal("6.25", "Missiles attack only ground vehicles."),
    "HL vs Hard": Refusal("6.85", "A loose pattern cannot harm a Hard target."),
    "R* vs Hard": Refusal("6.86", "Flak guns cannot attack a Hard target."),
}


def work_out(
    at: Situation, firer: Unit | None, weapon: Weapon, pattern: str, target: Unit
) -> Working | Refusal:
    """Steps 1, 2 and 4 of the procedure. `firer` is None for H fire, whose source makes no difference."""
    charts, kind = at.theatre.charts, at.type(target)
    row = procedure_for(weapon, pattern, kind)
    procedure = charts.procedures[row]
    if not procedure.allowed:
        return _PROHIBITED.get(row, Refusal("6.85", f"The chart prohibits {row}."))
    distance = max(1, at.grid.distance(firer.hex, target.hex)) if firer else 0  # 18.23
    strength = weapon.attack
    if firer and row == "flak vs VH":
        strength = flak_strength(charts, at.type(firer), weapon, distance)
        if strength <= 0:
            return Refusal("18.31", f"{at.name_of(firer)} has no flak strength at {distance} hexes.")
    elif firer and procedure.range:
        strength = attenuated(charts, strength, distance)
    defense = {"printed": kind.defense, "none": 0}.get(str(procedure.defense), procedure.defense)
    assert isinstance(defense, int)
    cover, modifier = _cover(at, firer, weapon, target, procedure.terrain)
    if row == "R vs Hard" and at.is_moving(target):
        cover, modifier = "target moving", -1  # 6.66
    flak = row == "flak vs VH"
    working = Working(
        strength - defense, weapon.attack, strength, distance, defense, cover, modifier, flak, row
    )
    if working.column < charts.results.lowest_column:
        return Refusal("6.81", f"{working.sum()} is below the table's {charts.results.lowest_column}.")
    return on_table(charts, working)


def _cover(at: Situation, firer: Unit | None, weapon: Weapon, target: Unit, extent: str) -> tuple[str, int]:
    if extent == "no":
        return "", 0
    ground = at.theatre.ground
    kinds: list[str] = []
    if at.type(target).hard or not at.is_moving(target):  # 7.4
        kinds += sorted(at.board.terrain[target.hex])
        if target.inside:
            kinds.append("improved position")
        if extent == "yes" and firer and not at.type(firer).helicopter:  # 18.24
            kinds += ground.hexside_cover(firer.hex, target.hex)
    if target.hex in at.state.smoke and weapon.cls != "H":  # 19.12
        kinds.append("smoke")
    return ground.best_cover(kinds)


def shots_at(
    at: Situation, firer: Unit, word: str, task: str, target: Unit, risen: bool = False
) -> list[Shot] | Refusal:
    """The attacks that one aimed shot (DF, OF or CA) makes on a unit and its tank rider, or why none."""
    weapon = weapons(at, firer)[word]
    refusal = _reach_refusal(at, firer, weapon, task, target.hex) or aim_refusal(at, firer, target, risen)
    if refusal:
        return refusal
    if at.type(target) is UNKNOWN:
        return [Shot(target, None)]
    outcomes = [
        (each, _class_refusal(at, firer, weapon, task, each) or work_out(at, firer, weapon, word, each))
        for each in exposed_parts(at, target)
    ]
    first = outcomes[0][1]
    shots = [Shot(each, working) for each, working in outcomes if isinstance(working, Working)]
    return first if isinstance(first, Refusal) and (task == "CA" or not shots) else shots


def exposed_parts(at: Situation, unit: Unit) -> list[Unit]:
    """9.21: fire ignores a passenger, unless it rides on a tank."""
    return [each for each in at.with_passenger(unit) if each is unit or at.is_rider(each)]


def impact_zone(at: Situation, hex: Hex, pattern: str) -> list[Hex]:
    zone = [hex, *at.grid.around(hex)] if pattern == LOOSE else [hex]  # 6.21
    return [each for each in zone if each in at.board.hexes]


def barrage(at: Situation, strength: int, pattern: str, hex: Hex, masked: bool = False) -> list[Shot]:
    """H fire attacks everyone in its zone, friend or enemy, at full strength (6.22).

    `masked` keeps a face-down counter that cannot be harmed, since passing it over would tell its type.
    A face-down tank's rider shares its one die, as any passenger does: a second would give the rider away.
    """
    weapon, shots = Weapon(strength, "H", NOWHERE), []
    for unit in (unit for each in impact_zone(at, hex, pattern) for unit in at.at(each)):
        for victim in [unit] if unit.veil == "face down" else exposed_parts(at, unit):
            if at.type(victim) is UNKNOWN:
                shots.append(Shot(victim, None))
            elif isinstance(working := work_out(at, None, weapon, pattern, victim), Working):
                shots.append(Shot(victim, working))
            elif masked and unit.veil == "face down":
                shots.append(Shot(victim, None))
    return shots


def range_refusal(at: Situation, firer: Unit, weapon: Weapon, hex: Hex) -> Refusal | None:
    distance = max(1, at.grid.distance(firer.hex, hex))
    if distance > weapon.range:
        return Refusal("6.92", f"The range is {distance}, and {at.name_of(firer)} reaches {weapon.range}.")
    if distance < weapon.minimum_range:
        return Refusal("6.26", f"{at.name_of(firer)} cannot fire at less than {weapon.minimum_range} hexes.")
    return None


def _reach_refusal(at: Situation, firer: Unit, weapon: Weapon, task: str, hex: Hex) -> Refusal | None:
    if task == "CA":
        reach = at.type(firer).counter.assault_range
        if at.grid.distance(firer.hex, hex) > reach:
            return Refusal("6.61", f"{at.name_of(firer)} can close assault only within {reach}.")
        if at.theatre.ground.river_between(firer.hex, hex):
            return Refusal("6.65", "A river lies in the way of the close assault.")
        return None
    if refusal := range_refusal(at, firer, weapon, hex):
        return refusal
    if weapon.cls == "G" and at.theatre.ground.wet(firer.hex, hex):
        return Refusal("6.25", "A missile cannot be guided across water or swamp.")
    return None


def _class_refusal(at: Situation, firer: Unit, weapon: Weapon, task: str, target: Unit) -> Refusal | None:
    hard = at.type(target).hard and not at.type(target).helicopter
    if weapon.cls == "R" and hard and at.type(firer).vehicle:
        return Refusal("6.86", "A vehicle's R fire cannot attack a Hard target.")
    if weapon.cls == "R" and hard and task != "CA":
        return Refusal("6.62", "R fire can attack a Hard target only by close assault.")
    if task == "CA" and not hard and not target.carrier:
        return Refusal("6.62", "Only a Hard target can be close assaulted.")
    return None
