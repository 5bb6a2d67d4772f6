"""Nuclear weapons: what is left, who can deliver it, where, and to what effect (24.1, 24.2, 24.4 to 24.6)."""

from typing import NamedTuple

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.fifth_corps.artillery import readiness_refusal
from engine.fifth_corps.kit import Weapon
from engine.fifth_corps.scenario import NATO, PACT, on_turn
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Shot, Unit
from engine.fifth_corps.sums import blast
from engine.fifth_corps.supply import traces_supply


def weapon_of(at: Situation, side: Side, key: str) -> Weapon:
    return at.theatre.weapons[side][key]


def stock(at: Situation, side: Side) -> dict[str, int]:
    """Net of the plots that this eye knows of. A cancelled attack has spent its weapon (24.42)."""
    spent = [shot.weapon for shot in (*at.state.tallies[side].shots, *at.state.secrets[side].plots)]
    return {key: count - spent.count(key) for key, count in at.theatre.arsenals[side].items()}


def resolved(at: Situation, side: Side) -> list[Shot]:
    return [shot for shot in at.state.tallies[side].shots if not shot.cancelled]


def allowed(at: Situation) -> int:
    """24.5: the weapons that the Pact may still expend in this segment."""
    turns, now = [shot.turn for shot in resolved(at, PACT)], at.state.turn
    limit = on_turn(at.theatre.charts.nuclear_schedule.values, now - min(turns, default=now) + 1)
    return limit - turns.count(now)


def stock_refusal(at: Situation, side: Side, key: str) -> Refusal | None:
    left = stock(at, side)
    if left.get(key, 0) > 0:
        return None
    others = ", ".join(each for each, count in left.items() if count > 0) or "none"
    return Refusal("24.6", f"You have no weapon {key!r} left. You have: {others}.")


def reach(at: Situation, weapon: Weapon, unit: Unit) -> int:
    return weapon.range or at.type(unit).range


def firers(at: Situation, side: Side, key: str, plotting: bool = False) -> list[str]:
    """The units on the map that are of a kind to fire it. A plot may also name one that enters this turn."""
    due = (c for c in at.theatre.contingents if plotting and c.entries and c.force.turn == at.state.turn)
    ids = [*(unit.id for unit in at.on_map(side)), *(id for c in due if c.side == side for id in c.units)]
    kinds = weapon_of(at, side, key).fired_by
    return [id for id in dict.fromkeys(ids) if at.theatre.members[id].type.key in kinds]


def firer_refusal(at: Situation, side: Side, shot: Shot) -> Refusal | None:
    """What can be told a turn ahead."""
    weapon = weapon_of(at, side, shot.weapon)
    if not weapon.fired_by:
        return Refusal("24.12", f"The {weapon.name} is delivered by air.") if shot.firer else None
    if shot.firer not in (able := firers(at, side, shot.weapon, shot.turn > at.state.turn)):
        return Refusal("24.11", f"The {weapon.name} is fired by {' or '.join(able) or 'no unit on the map'}.")
    others = (each for each in (*resolved(at, side), *at.state.secrets[side].plots) if each is not shot)
    if any((each.firer, each.turn) == (shot.firer, shot.turn) for each in others):
        return Refusal("24.11", f"{shot.firer} fires only one nuclear weapon in a turn.")
    return None


def readiness(at: Situation, side: Side, shot: Shot) -> Refusal | None:
    """Why it could not be delivered now, whatever its target."""
    if refusal := firer_refusal(at, side, shot):
        return refusal
    if not shot.firer:
        grounded = at.state.sky.superior == 1 - side
        return Refusal("24.12", "The other side has air superiority.") if grounded else None
    unit = at.units[shot.firer]
    if not traces_supply(at, unit):
        return Refusal("24.11", f"{unit.id} is out of supply.")
    return readiness_refusal(at, unit)


def aim(at: Situation, shot: Shot) -> Hex:
    """Where its target is now: nowhere, for a unit that is not on the map."""
    return next((unit.hex for unit in at.alive([shot.target]) if not shot.cancelled), shot.hex)


def range_refusal(at: Situation, side: Side, shot: Shot) -> Refusal | None:
    for unit in (each for each in at.alive([shot.firer]) if each.hex):
        distance = at.grid.distance(unit.hex, aim(at, shot))
        if distance > (most := reach(at, weapon_of(at, side, shot.weapon), unit)):
            return Refusal("24.11", f"{unit.id} is {distance} hexes off, and the weapon's range is {most}.")
    return None


def target_refusal(at: Situation, side: Side, shot: Shot) -> Refusal | None:
    """24.41, 24.5. A side knows its own hidden units, and the enemy's do not matter."""
    hex, case = aim(at, shot), "24.41" if side == NATO else "24.5"
    if hex not in at.board.hexes:
        return Refusal("24.4" if shot.target else case, f"{shot.target or label(hex)} is not on the map.")
    if side == NATO and hex in (at.ground.cities if shot.target else at.ground.western_cities):
        return Refusal(case, f"{label(hex)} is a city hex.")
    own = {unit.hex for unit in (*at.on_map(side), *at.state.secrets[side].hidden)}
    if not own.isdisjoint([hex, *at.ground.links[hex]]):
        return Refusal(case, f"{label(hex)} holds or is next to a unit of the side that fires.")
    return None


def cancellation(at: Situation, side: Side, shot: Shot) -> Refusal | None:
    """24.4: only a unit can escape a plot. One on a hex falls, whoever has since come near."""
    if shot.cancelled:
        return Refusal("24.4", f"The troops that {shot.target} stood for are gone.")
    return target_refusal(at, side, shot) if shot.target else None


def shot_refusal(at: Situation, side: Side, shot: Shot) -> Refusal | None:
    """Why a plot cannot be resolved now."""
    return cancellation(at, side, shot) or readiness(at, side, shot) or range_refusal(at, side, shot)


def sheltered(at: Situation, side: Side, hex: Hex) -> bool:
    """36.55. A hidden battalion is not counted, since the odds would give it away."""
    shelter = at.theatre.scenario.shelter
    if not shelter or side != PACT or at.state.turn not in shelter.turns:
        return False
    nations = {at.member(unit).nation for unit in at.at(hex)}
    return hex in at.theatre.area(shelter.area) and nations == {shelter.nation}


class Effect(NamedTuple):
    unit: str
    ratio: str
    column: int
    losses: list[int]  # the table's result for each face of the die


def effect(at: Situation, weapon: Weapon, unit: Unit, halved: bool) -> Effect:
    column, losses = blast(at.theatre.table, weapon, at.type(unit).soft, halved)
    return Effect(unit.id, at.theatre.table.labels["flat"][column], column, losses)


def effects(at: Situation, side: Side, key: str, hex: Hex) -> list[Effect]:
    return [effect(at, weapon_of(at, side, key), unit, sheltered(at, side, hex)) for unit in at.at(hex)]


def describe(at: Situation, side: Side, shot: Shot) -> str:
    means = f"from {shot.firer}" if shot.firer else "by air"
    return f"{weapon_of(at, side, shot.weapon).name} {means} on {shot.target or label(shot.hex)}"
