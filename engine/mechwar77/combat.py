"""Working out an attack (6.0, 6.2, 6.6, 6.85, 6.9, 18.3). Nothing here rolls or changes anything."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from engine.core.dice import D6
from engine.core.errors import Refusal
from engine.core.hexes import NOWHERE, Hex
from engine.mechwar77 import procedure
from engine.mechwar77.counters import UNKNOWN
from engine.mechwar77.events import Working
from engine.mechwar77.kit import Charts, Result, Weapon
from engine.mechwar77.options import MOUNTED_FIRE
from engine.mechwar77.procedure import result_of
from engine.mechwar77.situation import Situation
from engine.mechwar77.spotting import aim_refusal
from engine.mechwar77.state import Unit

RESULTS: tuple[Result, ...] = ("-", "Pin", "(P)", "D1", "D2", "D3", "D4")


class Shot(NamedTuple):
    target: Unit
    working: Working | None  # None for a face-down target: its type is not known, or it cannot be harmed


def weapons(at: Situation, unit: Unit) -> Mapping[str, Weapon]:
    """What a unit can fire, by the word that a plot uses for it (6.21, 6.28)."""
    if unit.carrier and MOUNTED_FIRE not in at.options:  # 9.4, 23
        return {}
    return procedure.armament(at.type(unit), unit.depleted, bool(unit.carrier))


def chances(charts: Charts, working: Working) -> Counter[Result]:
    """How many of the die's six faces give each result."""
    return Counter(result_of(charts, working, die) for die in D6)


def odds_text(charts: Charts, working: Working | None) -> str:
    """The sum, and how many faces of the die give each result."""
    if working is None:
        return "odds unknown"
    faces = chances(charts, working)
    felt = RESULTS[3:] if working.procedure.endswith(" VH") else RESULTS[1:]  # 18.34
    spread = ", ".join(f"{result} {faces[result]}/6" for result in felt if faces[result])
    return (
        f"{working.sum()}{', ' + working.die_text('') if working.modifier else ''}: {spread or 'no effect'}"
    )


def worth(charts: Charts, shot: Shot) -> tuple[int, int]:
    """For choosing between shots: the faces that disrupt, then those that pin."""
    faces = chances(charts, shot.working) if shot.working else Counter[Result]()
    return sum(count for result, count in faces.items() if result.startswith("D")), faces["Pin"]


def work_out(
    at: Situation, firer: Unit | None, weapon: Weapon, pattern: str, target: Unit
) -> Working | Refusal:
    """`firer` is None for H fire, whose source makes no difference."""
    shelter = procedure.Shelter(
        at.is_moving(target),
        sorted(at.board.terrain[target.hex]) + ["improved position"] * target.inside,
        target.hex in at.state.smoke,
        lambda: at.theatre.ground.hexside_cover(firer.hex, target.hex) if firer else (),
    )
    distance = max(1, at.grid.distance(firer.hex, target.hex)) if firer else 0  # 18.23
    kind = at.type(firer) if firer else None
    return procedure.attack(at.theatre.charts, kind, weapon, pattern, at.type(target), distance, shelter)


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
    """9.21: fire ignores a passenger, unless it rides on a tank.

    A face-down tank's rider shares its one die, as any passenger does: a second would give the rider away.
    """
    if unit.veil == "face down":
        return [unit]
    return [each for each in at.with_passenger(unit) if each is unit or at.is_rider(each)]


def impact_zone(at: Situation, hex: Hex, pattern: str) -> list[Hex]:
    return [each for each in procedure.zone(at.grid, hex, pattern) if each in at.board.hexes]


def barrage(at: Situation, strength: int, pattern: str, hex: Hex, masked: bool = False) -> list[Shot]:
    """H fire attacks everyone in its zone, friend or enemy, at full strength (6.22).

    `masked` keeps a face-down counter that cannot be harmed, since passing it over would tell its type.
    """
    weapon, shots = Weapon(strength, "H", NOWHERE), []
    for unit in (unit for each in impact_zone(at, hex, pattern) for unit in at.at(each)):
        for victim in exposed_parts(at, unit):
            if at.type(victim) is UNKNOWN:
                shots.append(Shot(victim, None))
            elif isinstance(working := work_out(at, None, weapon, pattern, victim), Working):
                shots.append(Shot(victim, working))
            elif masked and unit.veil == "face down":
                shots.append(Shot(victim, None))
    return shots


def range_refusal(at: Situation, firer: Unit, weapon: Weapon, hex: Hex) -> Refusal | None:
    distance = max(1, at.grid.distance(firer.hex, hex))
    if weapon.minimum_range <= distance <= weapon.range:  # the name is not worth making for nothing
        return None
    return procedure.out_of_range(at.name_of(firer), weapon, distance)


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
    return procedure.class_refusal(at.type(firer), weapon, task, at.type(target), bool(target.carrier))
