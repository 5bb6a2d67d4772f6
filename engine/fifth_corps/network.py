"""The map as a graph, for ways that take several phases. Nobody stands on it."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.core.bridges import Bridge, ends
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import Steps
from engine.fifth_corps.state import ALLOWANCE
from engine.fifth_corps.terrain import Ground

Table = dict[Hex, list[tuple[Hex, int]]]


class Traveller(NamedTuple):
    """It pays the rates of a flipped unit, which a force is for most of a long way."""

    ground: Ground
    side: Side
    motorized: bool
    ford: int  # 0 bars rivers
    barred: frozenset[Hex]

    def steps(self, hex: Hex, blown: Collection[Bridge], inward: bool) -> Iterator[tuple[Hex, int]]:
        ground, side, motorized, ford, barred = self
        for other, link in sorted(ground.links[hex].items()):
            to, cut = hex if inward else other, link.cut(blown)
            route = "" if cut else link.route
            cost = ground.cost(to, route, side, motorized) + ford * cut
            if to not in barred and (ford or not cut) and cost <= ALLOWANCE:
                yield other, cost + ground.surcharge(route * motorized)


@lru_cache(maxsize=32)
def _intact(traveller: Traveller, inward: bool) -> Table:
    return {hex: list(traveller.steps(hex, (), inward)) for hex in traveller.ground.links}


@lru_cache(maxsize=32)
def ways(traveller: Traveller, blown: frozenset[Bridge], inward: bool) -> Steps:
    """The steps into each hex, or those out of it."""
    banks = {hex: list(traveller.steps(hex, blown, inward)) for bridge in blown for hex in ends(bridge)}
    return (_intact(traveller, inward) | banks).__getitem__
