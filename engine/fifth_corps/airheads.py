"""Airfields that a side holds or last held (15.5)."""

from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.fifth_corps.situation import Situation

AIR_DELIVERED = 2  # 15.54: how many such units the airheads can supply


def held(at: Situation) -> dict[Hex, Side]:
    found = {}
    for hex in sorted(at.theatre.airfields):
        last = at.state.sky.airheads.get(label(hex))
        if stack := at.at(hex):
            found[hex] = stack[0].side
        elif last is not None and not at.controls(1 - last, hex):
            found[hex] = last
    return found


def survey(at: Situation) -> None:
    """Record who holds them. It is due whenever a unit enters a hex or is destroyed."""
    if not at.surveyed:
        at.state.sky.airheads = {label(hex): side for hex, side in held(at).items()}
        at.surveyed = True


def operative(at: Situation, side: Side) -> list[Hex]:
    if at.state.sky.superior == 1 - side:
        return []
    return [hex for hex, holder in held(at).items() if holder == side]
