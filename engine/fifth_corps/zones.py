"""Leaving an enemy zone of control (6.2), and being surrounded by one."""

from collections.abc import Sequence

from engine.core.hexes import Hex
from engine.fifth_corps.options import MODIFIED_EXIT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit


def escapes_on(at: Situation) -> int:
    """6.21: the highest roll that succeeds."""
    return at.theatre.charts.rolls["leave zone"].value


def must_roll(at: Situation, units: Sequence[Unit]) -> bool:
    hex, ids = units[0].hex, {unit.id for unit in units}
    holders = at.zone(1 - units[0].side).get(hex, [])
    if not holders or any(at.type(unit).zone for unit in at.at(hex) if unit.id not in ids):  # 6.23
        return False
    return len(holders) > 1 or not at.type(holders[0]).company_zone  # 6.24


def exit_modifier(at: Situation, units: Sequence[Unit]) -> int:
    if MODIFIED_EXIT not in at.options:
        return 0
    hex = units[0].hex
    holding = {unit.hex for unit in at.zone(1 - units[0].side)[hex]}
    screened = at.night or at.state.fog or all(at.ground.links[hex][each].river for each in holding)
    return len(holding) - 1 - screened


def exit_chances(at: Situation, units: Sequence[Unit]) -> int:
    """On how many faces of the die the force gets away."""
    return max(0, escapes_on(at) - exit_modifier(at, units)) if must_roll(at, units) else 6


def surrounded(at: Situation, hex: Hex, by: int, statics: bool = True) -> bool:
    """8.44. The map's edge breaks the ring, and the defender's friends do not."""
    zone = at.zone(by)
    rings = ([*zone.get(near, ()), *at.at(near)] for near in at.grid.around(hex))
    # 25.23: a static battalion earns no column shift.
    return all(any(u.side == by and (statics or not at.type(u).static) for u in ring) for ring in rings)
