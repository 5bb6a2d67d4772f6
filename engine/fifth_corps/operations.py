"""Who may spend Operation Points, and with whom (5.1, 5.2)."""

from collections.abc import Sequence

from engine.core.errors import Refusal
from engine.core.hexes import Hex
from engine.fifth_corps.options import AVERAGING
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Kind, Unit


def restricted(at: Situation, unit: Unit) -> bool:
    """Whether it is not yet mobilized (36.6)."""
    return at.theatre.restricted(unit.id, at.state.turn)


def operating_refusal(at: Situation, unit: Unit) -> Refusal | None:
    """Why a unit of the phasing side may spend no Operation Points now."""
    if at.type(unit).static:
        return Refusal("25.2", f"{unit.id} is a static battalion.")
    if restricted(at, unit):
        return Refusal("36.61", f"{unit.id} is not yet mobilized.")
    if unit.off_map:
        return Refusal("36.22", f"{unit.id} stays off the map.")
    if at.state.sky.dropped and unit.id not in at.state.sky.dropped:
        return Refusal("15.11", "The units that have just been dropped operate first.")
    if unit.stage == "done":
        return Refusal("5.11", f"{unit.id} has finished for this phase.")
    if not at.room(unit):
        return Refusal("5.24", f"{unit.id} is at its maximum FP level.")
    if not at.initial and not unit.flipped:
        return Refusal("5.2", f"{unit.id} was not flipped in the initial phase.")
    if unit.stunned:
        return Refusal("24.32", f"{unit.id} has been under nuclear attack, and may only flip in this phase.")
    return None


def force_refusal(at: Situation, units: Sequence[Unit]) -> Refusal | None:
    """Why these units may not operate as one stack."""
    first = units[0]
    for unit in units:
        if refusal := operating_refusal(at, unit):
            return refusal
        if unit.hex != first.hex:
            return Refusal("7.2", f"{first.id} and {unit.id} are not in one hex.")
        if unit.stage != first.stage:
            return Refusal("5.11", "A stack that is under way may drop units, but not pick any up.")
        if unit.party != first.party:
            return Refusal("8.35", "Only one of the stacks that attacked may go on.")
    if not first.hex and len(units) > 1:
        return Refusal("17.11", "Reinforcements enter one at a time.")
    return None if first.stage else averaging_refusal(at, first.hex)


def averaging_refusal(at: Situation, hex: Hex) -> Refusal | None:
    if AVERAGING in at.options and any(unit.stage == "active" for unit in at.at(hex)):
        return Refusal("7.3", "Say halt first: the levels in this hex have yet to be averaged.")
    return None


def points_left(units: Sequence[Unit]) -> int:
    """In halves. A stack has the least that any of it has."""
    return min(unit.allowance - unit.spent for unit in units)


def attack_cost(at: Situation, units: Sequence[Unit], kind: Kind) -> int:
    """8.11, 5.12."""
    return at.ground.prices[kind] + at.ground.surcharge() * any(unit.flipped for unit in units)
