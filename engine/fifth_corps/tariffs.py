"""What each step costs one kind of force, whoever stands on the map (5.3, 5.5). All costs are in halves."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.bridges import Bridge
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps.terrain import Ground, dearness

EXIT: Hex = 9999  # the imaginary hex just off the map (5.42)
ALONE, CROWDED, OCCUPIED = range(3)  # the traffic in a hex that is entered by a route (5.32, 5.33)


class Mover(NamedTuple):
    ground: Ground
    side: Side
    gaits: frozenset[tuple[bool, bool]]  # whether each unit is motorized, and whether it is flipped
    wades: bool  # 5.34
    may_exit: bool


class Damage(NamedTuple):
    """What has been done to the map, as far as it hinders one side."""

    blown: tuple[Bridge, ...] = ()
    craters: tuple[Hex, ...] = ()
    blasted: tuple[Hex, ...] = ()
    gassed: tuple[tuple[Hex, int], ...] = ()


# The hex entered, the least that it can cost, and unless it always costs that, the cost by traffic. At a
# river there are two costs instead: without the help of an engineer, and with it.
Fare = tuple[Hex, int, tuple[int, ...]]


class Tariff(dict[Hex, tuple[Fare, ...]]):
    """The steps out of each hex, filled in as they are wanted."""

    def __init__(self, mover: Mover, damage: Damage) -> None:
        self.mover, self.damage = mover, damage
        self._blown, self._gassed = frozenset(damage.blown), dict(damage.gassed)
        self._marked = {*damage.craters, *damage.blasted, *self._gassed}
        self._plain, self._banks = _unmarked(mover)
        self.update(self._plain)
        for hex in self._marked:
            for near in mover.ground.links.get(hex, ()):
                self.pop(near, None)

    def __missing__(self, hex: Hex) -> tuple[Fare, ...]:
        ground = self.mover.ground
        if self._marked and not self._marked.isdisjoint(ground.links.get(hex, ())):
            fares = self._fares(hex)
        elif hex in ground.bridges_at:
            key = hex, self._blown & ground.bridges_at[hex]
            fares = self._banks.get(key) or self._banks.setdefault(key, self._fares(hex))
        else:
            fares = self._plain.get(hex) or self._plain.setdefault(hex, self._fares(hex))
        self[hex] = fares
        return fares

    def _fares(self, hex: Hex) -> tuple[Fare, ...]:
        ground, side, gaits, wades, may_exit = self.mover
        fares = []
        for to, link in ground.links.get(hex, {}).items():
            cut = link.cut(self._blown)
            if to in ground.barred[side] or (cut and not wades):
                continue
            crater = to in self.damage.craters
            route = "" if cut or crater else link.route  # 24.73
            times = dearness(to, self.damage.blasted, self.damage.craters)
            fares.append(_fare(self.mover, to, route, cut, times, self._gassed.get(to, 0)))
        if may_exit and (way := ground.exits[side].get(hex)):
            extra = ground.surcharge(way) * any(flipped for _, flipped in gaits)
            clear, crowded = ground.rates[way] + extra, ground.prices["crowded road"] + extra
            costs = (clear, crowded, crowded) if way == "road" else ()
            fares.append((EXIT, min((clear, *costs)), costs))
        return tuple(fares)


@lru_cache(maxsize=1 << 14)
def _fare(mover: Mover, to: Hex, route: str, cut: bool, times: int, gas: int) -> Fare:
    ground, side = mover.ground, mover.side

    def cost(traffic: int) -> int:
        """A stack pays what its dearest unit would."""
        return gas + max(  # 34.32
            ground.cost(to, route, side, motorized, traffic == OCCUPIED, traffic == CROWDED) * times
            + ground.surcharge(route * motorized) * flipped
            for motorized, flipped in mover.gaits
        )

    plain = cost(ALONE)
    costs: tuple[int, ...] = (plain,)
    if cut:
        costs = plain + ground.fording[side], plain + ground.bridging  # 16.21, 16.22
    elif route:
        costs = plain, cost(CROWDED), cost(OCCUPIED)
    return to, min(costs), costs if len(set(costs)) > 1 else ()


@lru_cache(maxsize=32)
def _unmarked(mover: Mover) -> tuple[dict[Hex, tuple[Fare, ...]], dict[object, tuple[Fare, ...]]]:
    """What its tariffs share: the hexes with no bridge, and the rest by which of their bridges are down."""
    return {}, {}


tariff = lru_cache(maxsize=32)(Tariff)
