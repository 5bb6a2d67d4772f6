"""Lines of supply (10)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import reach
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Bridge, Unit
from engine.fifth_corps.terrain import Ground

TO_THE_ROAD = 12  # halves: the first segment (10.1)


class _Lines(NamedTuple):
    """All that a side's supply lines depend on, so that they are traced once for each position."""

    ground: Ground
    side: Side
    motorized: bool
    sources: frozenset[Hex]
    blocked: frozenset[Hex]
    engineers: frozenset[Hex]
    blown: frozenset[Bridge]


def sources(at: Situation, side: Side) -> frozenset[Hex]:
    return at.theatre.sources[side] - at.closed(side)


def blocked(at: Situation, side: Side, victory: bool = False) -> frozenset[Hex]:
    """10.11, 10.16, 10.17. For victory, enemies that came by air block nothing (10.15)."""
    enemies = {unit.id: unit.hex for unit in at.on_map(1 - side) if not (victory and _flown_in(at, unit))}
    zone = {hex for hex, units in at.zone(1 - side).items() if any(unit.id in enemies for unit in units)}
    screened = {unit.hex for unit in at.on_map(side) if at.type(unit).zone}
    hexes = {*enemies.values(), *(zone - screened)}
    if side == PACT:
        held = (unit.hex for unit in at.on_map(side))  # it may have been set up there
        return frozenset(hexes | at.ground.western_cities.difference(at.state.pact_cities, held))
    return frozenset(hexes | at.theatre.east)


def _flown_in(at: Situation, unit: Unit) -> bool:
    return at.type(unit).airborne or at.type(unit).airmobile or unit.id in at.state.sky.delivered


def supplied_hexes(
    at: Situation, side: Side, motorized: bool = True, extra: Iterable[Hex] = (), victory: bool = False
) -> frozenset[Hex]:
    """The hexes from which a unit could trace a line, to the side's sources or to `extra` ones."""
    engineers, blown = frozenset(at.engineers(side)), frozenset(at.state.blown)
    origins = sources(at, side).union(extra)
    return _trace(_Lines(at.ground, side, motorized, origins, blocked(at, side, victory), engineers, blown))


def traces_supply(at: Situation, unit: Unit) -> bool:
    return unit.hex in supplied_hexes(at, unit.side, at.type(unit).motorized)


def in_supply(at: Situation, unit: Unit) -> bool:
    """10.2."""
    excused = at.state.turn <= at.theatre.armies[unit.side].supplied_until and not at.type(unit).artillery
    return excused or traces_supply(at, unit)


@lru_cache(maxsize=16)
def _trace(lines: _Lines) -> frozenset[Hex]:
    """Outward from the sources. A blocked hex may be reached but not left: a unit's own never blocks it."""
    ground, side = lines.ground, lines.side

    def inward(hex: Hex) -> Iterator[tuple[Hex, bool, int]]:
        for start in () if hex in lines.blocked else ground.links[hex]:
            link = ground.links[start][hex]
            cut = link.cut(lines.blown)
            if cut and hex not in lines.engineers and start not in lines.engineers:
                continue
            if link.road or hex not in ground.trackless:  # 10.12
                cost = ground.cost(hex, "" if cut else link.route, side, lines.motorized)
                yield start, link.road, cost + cut * ground.bridging

    roads = reach(
        dict.fromkeys(lines.sources, 0), lambda hex: [(start, 0) for start, road, _ in inward(hex) if road]
    )
    near = reach(roads.costs, lambda hex: [(start, cost) for start, _, cost in inward(hex)], TO_THE_ROAD)
    return frozenset(near.costs)
