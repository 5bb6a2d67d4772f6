"""How many units a hex may hold (7.1)."""

from collections.abc import Sequence

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit


def counting(at: Situation, units: Sequence[Unit]) -> list[Unit]:
    """25.21: a static battalion takes no room."""
    return [unit for unit in units if not at.type(unit).static]


def joined(at: Situation, units: Sequence[Unit], hex: Hex) -> list[Unit]:
    """The stack that there would be with `units` in a hex."""
    ids = {unit.id for unit in units}
    return [*units, *(unit for unit in at.at(hex) if unit.id not in ids)]


def excess(at: Situation, stack: Sequence[Unit]) -> Refusal | None:
    units = counting(at, stack)
    if len(units) < 2:
        return None
    if units[0].side != PACT:
        return Refusal("7.12", "A hex holds no more than two NATO units.") if len(units) > 2 else None
    if sum(at.type(unit).regiment for unit in units) > 1:
        return Refusal("7.11", "Two regiments may not share a hex.")
    return Refusal("7.11", "A hex holds no more than three Warsaw Pact units.") if len(units) > 3 else None


def mixed(at: Situation, stack: Sequence[Unit]) -> bool:
    """Whether NATO units of different nationalities share it (7.12)."""
    members, nation = at.theatre.members, None
    for unit in stack:
        member = members[unit.id]
        if unit.side != PACT and not member.type.static:
            if nation not in (None, member.nation):
                return True
            nation = member.nation
    return False


def stacking_refusal(at: Situation, units: Sequence[Unit], hex: Hex) -> Refusal | None:
    stack = joined(at, units, hex)
    if mixed(at, stack):
        return Refusal("7.12", "NATO units of different nationalities may not stack.")
    return excess(at, stack)


def overstacked(at: Situation, side: Side) -> list[Hex]:
    stacks = at.stacks
    return sorted([hex for hex in at.camps[side].hexes if len(stacks[hex]) > 1 and excess(at, stacks[hex])])


def surplus(at: Situation, hex: Hex) -> list[Unit]:
    """The units whose loss would help an overstacked hex, the most worn first."""
    units = counting(at, at.at(hex))
    regiments = [unit for unit in units if at.type(unit).regiment and unit.side == PACT]
    if len(regiments) > 1:  # one of these must go in any case, and that may be enough
        units = regiments
    return sorted(units, key=lambda unit: (-unit.level, at.type(unit).defense, unit.id))
