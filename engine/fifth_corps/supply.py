"""Lines of supply (10)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.core.bridges import Bridge, ends
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import reach
from engine.fifth_corps import airheads
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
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
    zone = set(at.zone(1 - side))
    if victory:
        zone = {hex for hex in zone if any(unit.id in enemies for unit in at.zone(1 - side)[hex])}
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


class _Ways(NamedTuple):
    """The steps by which a line can come into a hex."""

    by_road: list[tuple[Hex, int]]  # the second segment, which is free
    any: list[tuple[Hex, int]]


def _ways_in(lines: _Lines, hex: Hex) -> _Ways:
    ground, ways, wrecked = lines.ground, _Ways([], []), hex in lines.craters  # 24.73
    for start, link in ground.links[hex].items():
        cut, road = link.river and link.cut(lines.blown), link.road and not wrecked
        if cut and hex not in lines.engineers and start not in lines.engineers:
            continue
        if road:
            ways.by_road.append((start, 0))
        if road or hex not in ground.trackless:  # 10.12
            cost = ground.cost(hex, "" if cut or wrecked else link.route, lines.side, lines.motorized)
            ways.any.append((start, cost * (1 + wrecked) + cut * ground.bridging))
    return ways


@lru_cache(maxsize=16)
def _untouched(ground: Ground, side: Side, motorized: bool) -> dict[Hex, _Ways]:
    """Filled in by `_trace`, for the hexes where nothing has been built or wrecked."""
    return {}


@lru_cache(maxsize=16)
def _trace(lines: _Lines) -> frozenset[Hex]:
    """Outward from the sources. A blocked hex may be reached but not left: a unit's own never blocks it."""
    known = _untouched(lines.ground, lines.side, lines.motorized)
    touched = {*lines.craters, *lines.engineers, *(hex for bridge in lines.blown for hex in ends(bridge))}
    touched.update(near for hex in lines.engineers for near in lines.ground.links[hex])
    special = {hex: _ways_in(lines, hex) for hex in touched} | dict.fromkeys(lines.blocked, _Ways([], []))

    def inward(hex: Hex) -> _Ways:
        return special.get(hex) or known.get(hex) or known.setdefault(hex, _ways_in(lines, hex))

    roads = reach(dict.fromkeys(lines.sources, 0), lambda hex: inward(hex).by_road)
    return frozenset(reach(roads.costs, lambda hex: inward(hex).any, TO_THE_ROAD).costs)
