"""Where a unit may go (7.21, 18.12) and where it may stay (8.0)."""

from collections.abc import Set

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Unit


def barred(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    """Why other units keep this one out of a hex altogether."""
    flying = at.type(unit).helicopter
    for other in at.at(hex):
        if other is not unit and at.type(other).helicopter == flying:
            if flying:
                return Refusal("18.12", f"{label(hex)} holds another helicopter.")
            if other.side != unit.side:
                return Refusal("7.21", f"{label(hex)} is held by the enemy.")
    return None


def way_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    """Why a unit may not even pass through a hex. A cap on a place holds at every moment (21.6)."""
    refusal = barred(at, unit, hex)
    if refusal or not at.theatre.armies[unit.side].limits:
        return refusal
    return limit_refusal(at, at.with_passenger(unit), hex)


def is_vacant(at: Situation, unit: Unit, hex: Hex) -> bool:
    """Helicopters and ground units ignore one another (18.12)."""
    flying = at.type(unit).helicopter
    return all(other is unit or at.type(other).helicopter != flying for other in at.at(hex))


def will_leave(at: Situation, unit: Unit) -> bool:
    """Whether a unit still has a move of its own to make this turn (8.31)."""
    hindered = unit.stage or unit.pinned or unit.disruption or unit.panicked or unit.inside
    return not hindered and at.plotted(unit, "MV") and at.type(unit).allowance > 0


def stack_refusal(at: Situation, unit: Unit, hex: Hex, for_now: bool = False) -> Refusal | None:
    """Why a unit may not stay in a hex. `for_now` overlooks friends that are about to move out."""
    if at.at(hex) and (refusal := barred(at, unit, hex) or _crowd_refusal(at, unit, hex, for_now)):
        return refusal
    if not at.theatre.armies[unit.side].limits:
        return None
    return limit_refusal(at, [unit] if unit.carrier else at.with_passenger(unit), hex)


def _crowd_refusal(at: Situation, unit: Unit, hex: Hex, for_now: bool) -> Refusal | None:
    kind = at.type(unit)
    others = [] if kind.helicopter else [other for other in at.on_ground(hex) if other is not unit]
    others = [
        other for other in others if other.id != unit.carrier and not (for_now and will_leave(at, other))
    ]
    if others:
        other = at.type(others[0])
        pair = len(others) == 1 and ((kind.infantry and other.gun) or (kind.gun and other.infantry))
        if not (pair and at.position(hex, unit.side)):  # 8.1
            return Refusal(
                "8.0", f"{at.name_of(unit)} cannot stack with {at.name_of(others[0])} in {label(hex)}."
            )
    return None


def contested(at: Situation, side: Side) -> Set[Hex]:
    """No unit of this side is barred from any other hex, or refused a stay in it."""
    return at.occupied() | capped(at, side) if at.theatre.armies[side].limits else at.occupied()


def capped(at: Situation, side: Side) -> set[Hex]:
    return {hex for limit in at.theatre.armies[side].limits for hex in at.theatre.area(limit.area)}


def limit_refusal(at: Situation, coming: list[Unit], hex: Hex) -> Refusal | None:
    """21.6: a cap on the units in one place, passengers counted."""
    side, ids = coming[0].side, {unit.id for unit in coming}
    for limit in at.theatre.armies[side].limits:
        area = at.theatre.area(limit.area)
        if hex in area:
            there = [unit for unit in at.units[side].values() if unit.hex in area and unit.id not in ids]
            if len(there) + len(coming) > limit.most:
                reason = f"No more than {limit.most} of your units may be in {limit.area}."
                return Refusal(at.theatre.scenario.case, reason)
    return None
