"""Lines of supply (10)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import reach
from engine.fifth_corps import airheads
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
    craters: frozenset[Hex]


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
    closed, craters = blocked(at, side, victory), frozenset(at.state.craters)
    return _trace(_Lines(at.ground, side, motorized, origins, closed, engineers, blown, craters))


def _by_air(at: Situation, unit: Unit) -> bool:
    """13.33, 15.51, 15.54. Of the air-delivered units that need an airhead, the most worn draw on it."""
    fields = airheads.operative(at, unit.side) if _flown_in(at, unit) else []
    if not fields:
        return False
    served = supplied_hexes(at, unit.side, at.type(unit).motorized, fields)
    if unit.id not in at.state.sky.delivered:
        return unit.hex in served
    served -= supplied_hexes(at, unit.side)
    needy = [
        each for each in at.alive(at.state.sky.delivered) if each.hex in served and not _excused(at, each)
    ]
    return unit in sorted(needy, key=lambda each: -each.level)[: airheads.AIR_DELIVERED]


def _excused(at: Situation, unit: Unit) -> bool:
    """10.2. A helicopter unit off the map is at its source."""
    automatic = at.state.turn <= at.theatre.armies[unit.side].supplied_until and not at.type(unit).artillery
    return automatic or unit.off_map


def traces_supply(at: Situation, unit: Unit) -> bool:
    return unit.hex in supplied_hexes(at, unit.side, at.type(unit).motorized) or _by_air(at, unit)


def in_supply(at: Situation, unit: Unit) -> bool:
    return _excused(at, unit) or traces_supply(at, unit)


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
            wrecked = hex in lines.craters  # 24.73
            road = link.road and not wrecked
            if road or hex not in ground.trackless:  # 10.12
                cost = ground.cost(hex, "" if cut or wrecked else link.route, side, lines.motorized)
                yield start, road, cost * (1 + wrecked) + cut * ground.bridging

    roads = reach(
        dict.fromkeys(lines.sources, 0), lambda hex: [(start, 0) for start, road, _ in inward(hex) if road]
    )
    near = reach(roads.costs, lambda hex: [(start, cost) for start, _, cost in inward(hex)], TO_THE_ROAD)
    return frozenset(near.costs)
