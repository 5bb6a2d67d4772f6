"""Who may spend Operation Points, and with whom (5.1, 5.2)."""

from collections.abc import Iterator, Sequence

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps.options import AVERAGING
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Kind, Unit


def restricted(at: Situation, unit: Unit) -> bool:
    """Whether it is not yet mobilized (36.6)."""
    return at.theatre.restricted(unit.id, at.state.turn)


def hindrance(at: Situation, unit: Unit) -> tuple[str, str] | None:
    """Why a unit of the phasing side may spend no Operation Points now. The words have {} for its id."""
    kind, state = at.theatre.type_of[unit.id], at.state
    if kind.static:
        return "25.2", "{} is a static battalion."
    if at.theatre.restricted(unit.id, state.turn):
        return "36.61", "{} is not yet mobilized."
    if unit.off_map:
        return "36.22", "{} stays off the map."
    if state.sky.dropped and unit.id not in state.sky.dropped:
        return "15.11", "The units that have just been dropped operate first."
    if unit.stage == "done":
        return "5.11", "{} has finished for this phase."
    if unit.level == kind.maximum:
        return "5.24", "{} is at its maximum FP level."
    if not unit.flipped and not at.initial:
        return "5.2", "{} was not flipped in the initial phase."
    if unit.stunned:
        return "24.32", "{} has been under nuclear attack, and may only flip in this phase."
    return None


def operating_refusal(at: Situation, unit: Unit) -> Refusal | None:
    why = hindrance(at, unit)
    return Refusal(why[0], why[1].format(unit.id)) if why else None


def operable(at: Situation, side: Side) -> Iterator[Unit]:
    """The units that may spend Operation Points. Most of the others are told apart at a glance."""
    initial = at.initial
    for unit in at.camps[side].roster.units:
        if unit.stage != "done" and (initial or unit.flipped) and not hindrance(at, unit):
            yield unit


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
    return min([unit.allowance - unit.spent for unit in units])


def attack_cost(at: Situation, units: Sequence[Unit], kind: Kind) -> int:
    """8.11, 5.12."""
    return at.ground.prices[kind] + at.ground.surcharge() * any(unit.flipped for unit in units)
