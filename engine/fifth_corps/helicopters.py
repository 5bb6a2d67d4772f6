"""Where attack helicopters can give support (12.1, 35.32)."""

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit

OFF_MAP_REACH = 20  # hexes, of which the edge hex is the first


def off_map_reach(at: Situation) -> frozenset[Hex]:
    return at.theatre.area(f"within {OFF_MAP_REACH - 1} of east edge")


def base_refusal(at: Situation, unit: Unit) -> Refusal | None:
    """Why it has no base on the map to fly from."""
    if not unit.hex:
        return Refusal("13.37" if unit.off_map else "12.0", f"{unit.id} is not on the map.")
    return None


def reach_refusal(at: Situation, combat: Combat, unit: Unit) -> Refusal | None:
    if unit.off_map:
        far = f"{label(combat.hex)} is more than {OFF_MAP_REACH} hexes from the east edge."
        return None if combat.hex in off_map_reach(at) else Refusal("35.32", far)
    if unit.hex == combat.hex:
        return Refusal("12.12", f"{unit.id} is under attack, and defends with a strength of 1.")
    if refusal := base_refusal(at, unit):
        return refusal
    if unit.hex in at.zone(1 - unit.side):
        return Refusal("12.13", f"{unit.id} is in an enemy zone of control.")
    distance, most = at.grid.distance(unit.hex, combat.hex), at.type(unit).range
    far = f"{unit.id} is {distance} hexes off; its range is {most}."
    return Refusal("12.11", far) if distance > most else None
