"""Mounting and dismounting (9.0, 18.13, 18.14), and getting in and out of Improved Positions (12.4)."""

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.mechwar77.movement import march_refusal, mover_refusal, price_of
from engine.mechwar77.options import TANK_RIDERS
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import barred, is_vacant, limit_refusal, stack_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE


def can_carry(at: Situation, unit: Unit) -> bool:
    kind = at.type(unit)
    return kind.carrier or (kind.tank and TANK_RIDERS in at.options)


def pairing_refusal(at: Situation, carrier: Unit, passenger: Unit) -> Refusal | None:
    """Why one unit can never carry another."""
    vehicle, load = at.type(carrier), at.type(passenger)
    if carrier.dummy or passenger.dummy:
        return Refusal("11.5", "A dummy neither carries nor rides.")
    if not can_carry(at, carrier):
        return Refusal("18.13" if vehicle.helicopter else "9.5", f"{at.name_of(carrier)} is not a transport.")
    if not load.rides:
        return Refusal("9.0", f"{at.name_of(passenger)} cannot be carried.")
    if (vehicle.helicopter or not vehicle.carrier) and not load.infantry:
        return Refusal(
            "18.13" if vehicle.helicopter else "23", f"{at.name_of(carrier)} carries only infantry."
        )
    if carrier.passenger:
        return Refusal("9.12", f"{at.name_of(carrier)} already carries {carrier.passenger}.")
    return None


def _whole_turn_refusal(at: Situation, unit: Unit) -> Refusal | None:
    if unit.stage or not unit.hex:
        return Refusal("9.11", f"This takes the whole move of {at.name_of(unit)}, from a hex on the map.")
    return None


def _landing_refusal(at: Situation, carrier: Unit, hex: Hex) -> Refusal | None:
    if at.type(carrier).helicopter and hex in at.theatre.ground.concealing:
        return Refusal("18.14", f"A helicopter cannot land in the town or woods of {label(hex)}.")
    return None


def step_refusal(at: Situation, unit: Unit, to: Hex, case: str) -> Refusal | None:
    """For a single step whose cost is ignored."""
    if to not in at.board.neighbours(unit.hex):
        return Refusal(case, f"{at.name_of(unit)} must be next to {label(to)}.")
    if price_of(at, unit, unit.hex, to).usual >= IMPASSABLE:
        return Refusal("7.21", f"{at.name_of(unit)} cannot cross the terrain into {label(to)}.")
    return barred(at, unit, to)


def mount_refusal(at: Situation, carrier: Unit, passenger: Unit) -> Refusal | None:
    for unit, case in ((carrier, "14.21"), (passenger, "14.22")):
        if unit.panicked:
            return Refusal(case, f"{at.name_of(unit)} has panicked, and cannot take part in mounting.")
    refusal = (
        pairing_refusal(at, carrier, passenger)
        or march_refusal(at, carrier)
        or mover_refusal(at, passenger)
        or _whole_turn_refusal(at, carrier)
        or _whole_turn_refusal(at, passenger)
        or step_refusal(at, carrier, passenger.hex, "9.13")
        or _landing_refusal(at, carrier, passenger.hex)
    )
    if refusal:
        return refusal
    if passenger.inside or len(at.on_ground(passenger.hex)) > 1:
        return Refusal("9.14", f"{at.name_of(passenger)} must be alone in its hex, and outside any position.")
    return limit_refusal(at, [carrier, passenger], passenger.hex)


def dismount_refusal(at: Situation, carrier: Unit, to: Hex) -> Refusal | None:
    """The passenger stays where it is, and the carrier moves off to `to` (9.13)."""
    passenger, prize = at.passenger(carrier), at.state.prize
    if passenger is None:
        return Refusal("9.0", f"{at.name_of(carrier)} carries nobody.")
    refusal = (
        march_refusal(at, carrier)
        or _whole_turn_refusal(at, carrier)
        or _landing_refusal(at, carrier, carrier.hex)
        or step_refusal(at, carrier, to, "9.13")
        or stack_refusal(at, passenger, carrier.hex)
    )
    if refusal:
        return refusal
    if passenger.pinned or passenger.disruption or passenger.panicked:  # a tank rider, hit on its own (23)
        case = "14.11" if passenger.panicked else "6.82"
        return Refusal(case, f"{at.name_of(passenger)} is in no state to move, and so to dismount.")
    if not is_vacant(at, carrier, to):
        return Refusal("9.13", f"{at.name_of(carrier)} needs a vacant hex to move off to.")
    if prize and prize.hex == carrier.hex and prize.side != carrier.side and not prize.captured:
        return Refusal("21.7", "Infantry may not dismount on the headquarters until it is captured.")
    return limit_refusal(at, [carrier], to)


def entrench_refusal(at: Situation, unit: Unit) -> Refusal | None:
    if refusal := mover_refusal(at, unit):
        return refusal
    if unit.inside or at.type(unit).helicopter or not at.position(unit.hex, unit.side):
        return Refusal("12.4", f"{at.name_of(unit)} has no position of its own side to go into.")
    return stack_refusal(at, unit, unit.hex, for_now=True)  # going in ends its move


def climb_out_refusal(at: Situation, unit: Unit) -> Refusal | None:
    if not unit.inside:
        return Refusal("12.4", f"{at.name_of(unit)} is not inside a position.")
    return mover_refusal(at, unit)


def shift_refusal(at: Situation, unit: Unit, to: Hex) -> Refusal | None:
    """21.7: infantry that cannot move may be got off the headquarters, to make room."""
    prize = at.state.prize
    on_prize = prize and prize.side != unit.side and prize.hex == unit.hex and not prize.bearer
    helpless = unit.pinned or unit.disruption or (unit.panicked and at.plot(unit))  # 14.41
    if not (on_prize and helpless and at.type(unit).infantry and not unit.carrier):
        return Refusal("21.7", "Only pinned, panicked or disrupted infantry on the headquarters may shift.")
    return step_refusal(at, unit, to, "21.7") or stack_refusal(at, unit, to)
