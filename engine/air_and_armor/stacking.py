"""Stacking and masking (9)."""

from collections.abc import Sequence

from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label

LIMIT = 10


def division(at: Situation, unit: Unit) -> str:
    """The Pact division that a unit stacks as. Army and airmobile units have none (9.21, 30.33)."""
    kind = at.type(unit)
    return "" if unit.side == NATO or kind.army_level or kind.airmobile else kind.formation


def _regiment(at: Situation, unit: Unit) -> str:
    kind = at.type(unit)
    return kind.parent if division(at, unit) and not kind.dtb else ""


def others_in(at: Situation, hex: Hex, units: Sequence[Unit]) -> list[Unit]:
    ids = {unit.id for unit in units}
    return [unit for unit in at.at(hex) if unit.id not in ids and unit.side == units[0].side]


def stacking_refusal(at: Situation, units: Sequence[Unit], hex: Hex) -> Refusal | None:
    """Why these units may not choose to stop in a hex."""
    stack = [*others_in(at, hex, units), *units]
    steps = sum([unit.steps for unit in stack])
    if steps > LIMIT and any(unit.steps for unit in units):
        return Refusal("9.1", f"{label(hex)} would hold {steps} steps, and the limit is {LIMIT}.")
    if units[0].side == NATO:
        return None
    divisions = {division(at, unit) for unit in stack} - {""}
    if len(divisions) > 1 and any(division(at, unit) for unit in units):
        return Refusal("9.21", f"{' and '.join(sorted(divisions))} may not share {label(hex)}.")
    return None


def outsiders(at: Situation, stack: Sequence[Unit]) -> list[str]:
    """The units that are masked for their regiment, division or nationality (9.21, 9.22)."""
    if len(stack) < 2:
        return []
    order = sorted(stack, key=lambda unit: not unit.shot)  # those that have fired count as on top (9.24)
    if stack[0].side == NATO:
        return [unit.id for unit in stack if at.type(unit).nation != at.type(order[0]).nation]
    top = next(filter(None, (division(at, unit) for unit in order)), "")
    regiment = next(filter(None, (_regiment(at, unit) for unit in order if division(at, unit) == top)), "")
    return [
        unit.id
        for unit in stack
        if division(at, unit) not in ("", top) or _regiment(at, unit) not in ("", regiment)
    ]


def unmasked(at: Situation, stack: Sequence[Unit]) -> dict[str, int]:
    """The steps of each unit that may fire. Those past the tenth may not, even part of a unit (9.24)."""
    masked, room, free = outsiders(at, stack), LIMIT, {}
    for unit in stack:
        free[unit.id] = 0 if unit.id in masked else min(at.strength(unit), room)
        room = max(0, room - at.strength(unit))
    return free


def free_steps(at: Situation, unit: Unit) -> int:
    return unmasked(at, at.at(unit.hex))[unit.id]


def with_top(stack: Sequence[Unit], top: Unit) -> list[Unit]:
    return [top, *(unit for unit in stack if unit is not top)]


def best_order(at: Situation, stack: list[Unit]) -> list[Unit]:
    """The order that leaves the most fire unmasked, that of the mission group before any other."""

    def fire(order: list[Unit]) -> tuple[int, int]:
        free = unmasked(at, order)
        each = [(unit.active, free[unit.id] * at.type(unit).fire) for unit in order]
        return sum(value for active, value in each if active), sum(value for _, value in each)

    if any(unit.shot for unit in stack):
        return stack
    strongest = sorted(stack, key=lambda unit: -at.type(unit).fire)
    return max([stack, *(with_top(strongest, unit) for unit in stack)], key=fire)
