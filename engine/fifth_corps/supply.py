"""Lines of supply (10)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.core.bridges import Bridge, ends
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import reach
from engine.fifth_corps import airheads
from engine.fifth_corps.camps import Camp, Roster
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.terrain import Ground
from engine.fifth_corps.theatre import Theatre

TO_THE_ROAD = 12  # halves: the first segment (10.1)


class _Lines(NamedTuple):
    """All that a side's supply lines depend on, so that they are traced once for each position."""

    ground: Ground
    side: Side
    sources: frozenset[Hex]
    blocked: frozenset[Hex]
    engineers: frozenset[Hex]
    blown: frozenset[Bridge]
    craters: frozenset[Hex]


def sources(at: Situation, side: Side) -> frozenset[Hex]:
    return at.theatre.sources[side] - at.closed(side)


def blocked(at: Situation, side: Side, victory: bool = False) -> frozenset[Hex]:
    """10.11, 10.16, 10.17. For victory, enemies that came by air block nothing (10.15)."""
    enemy = at.camps[1 - side]
    if victory:
        units = [unit for unit in enemy.on_map if not _flown_in(at, unit)]
        enemy = Camp(at.ground, Roster(units, at.theatre.type_of))
    return _blocked(at.theatre, side, at.camps[side], enemy, (*at.state.pact_cities,))


@lru_cache(maxsize=4)
def _blocked(theatre: Theatre, side: Side, own: Camp, enemy: Camp, taken: tuple[Hex, ...]) -> frozenset[Hex]:
    screened = {unit.hex for unit in own.roster.having("zone")}
    # The Pact holds a city in which it was set up, too.
    hostile = own.ground.western_cities.difference(taken, own.hexes) if side == PACT else theatre.east
    return hostile.union(enemy.hexes, enemy.zone.keys() - screened)


def _flown_in(at: Situation, unit: Unit) -> bool:
    return at.type(unit).airborne or at.type(unit).airmobile or unit.id in at.state.sky.delivered


def supplied_hexes(
    at: Situation, side: Side, motorized: bool = True, extra: Iterable[Hex] = (), victory: bool = False
) -> frozenset[Hex]:
    """The hexes from which a unit could trace a line, to the side's sources or to `extra` ones."""
    return _trace(_lines(at, side, extra, victory), motorized)


def _lines(at: Situation, side: Side, extra: Iterable[Hex] = (), victory: bool = False) -> _Lines:
    origins, closed = sources(at, side).union(extra), blocked(at, side, victory)
    return _Lines(
        at.ground,
        side,
        origins,
        closed,
        at.engineers(side),
        frozenset(at.state.blown),
        frozenset(at.state.craters),
    )


def _by_air(at: Situation, unit: Unit) -> bool:
    """13.33, 15.51, 15.54. Of the air-delivered units that need an airhead, the most worn draw on it."""
    fields = airheads.operative(at, unit.side) if _flown_in(at, unit) else []
    if not fields:
        return False
    if unit.id not in at.state.sky.delivered:
        return _reaches(_lines(at, unit.side, fields), at.type(unit).motorized, unit.hex)
    served = supplied_hexes(at, unit.side, at.type(unit).motorized, fields) - supplied_hexes(at, unit.side)
    needy = [
        each for each in at.alive(at.state.sky.delivered) if each.hex in served and not _excused(at, each)
    ]
    return unit in sorted(needy, key=lambda each: -each.level)[: airheads.AIR_DELIVERED]


def _excused(at: Situation, unit: Unit) -> bool:
    """10.2. A helicopter unit off the map is at its source."""
    automatic = at.state.turn <= at.theatre.armies[unit.side].supplied_until and not at.type(unit).artillery
    return automatic or unit.off_map


def traces_supply(at: Situation, unit: Unit) -> bool:
    return _reaches(_lines(at, unit.side), at.type(unit).motorized, unit.hex) or _by_air(at, unit)


def in_supply(at: Situation, unit: Unit) -> bool:
    return _excused(at, unit) or traces_supply(at, unit)


def _crossable(lines: _Lines, a: Hex, b: Hex) -> bool:
    return not lines.ground.links[a][b].cut(lines.blown) or a in lines.engineers or b in lines.engineers


@lru_cache(maxsize=16)
def _roads(lines: _Lines) -> frozenset[Hex]:
    """The second segment, which is free: outward from the sources.

    A blocked hex may be reached but not left, since a unit's own never blocks it.
    """
    found, banks = set(lines.sources), lines.ground.banks
    queue, road_ends = list(found), lines.ground.road_ends
    for hex in queue:
        if hex not in lines.blocked and hex not in lines.craters:  # 24.73
            for to in road_ends[hex]:
                if to not in found and (hex not in banks or _crossable(lines, hex, to)):
                    found.add(to)
                    queue.append(to)
    return frozenset(found)


def _cost(lines: _Lines, motorized: bool, start: Hex, to: Hex) -> int | None:
    """Of a step in the first segment, if it can be taken."""
    ground, wrecked = lines.ground, to in lines.craters  # 24.73
    link = ground.links[to][start]
    roadless = wrecked or not ground.road_ends[to]
    if not _crossable(lines, to, start) or (to in ground.trackless and roadless):  # 10.12
        return None
    cut = link.cut(lines.blown)
    cost = ground.cost(to, "" if cut or wrecked else link.route, lines.side, motorized)
    return cost * (1 + wrecked) + cut * ground.bridging


@lru_cache(maxsize=512)
def _reaches(lines: _Lines, motorized: bool, start: Hex) -> bool:
    """Whether `_trace` would hold a hex. It looks only as far as the nearest good road."""
    roads = _roads(lines)
    if start in roads:
        return True
    links = lines.ground.links

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        for to in () if hex in roads else links.get(hex, ()):
            if to not in lines.blocked and (cost := _cost(lines, motorized, hex, to)) is not None:
                yield to, cost

    if any(to in roads and cost <= TO_THE_ROAD for to, cost in steps(start)):
        return True
    return not roads.isdisjoint(reach({start: 0}, steps, TO_THE_ROAD).costs)


@lru_cache(maxsize=8)
def _untouched(ground: Ground, side: Side, motorized: bool) -> dict[Hex, list[tuple[Hex, int]]]:
    """Filled in by `_trace`, for the hexes where nothing has been built or wrecked."""
    return {}


@lru_cache(maxsize=16)
def _trace(lines: _Lines, motorized: bool) -> frozenset[Hex]:
    links, roads = lines.ground.links, _roads(lines)
    known = _untouched(lines.ground, lines.side, motorized)
    touched = {*lines.craters, *lines.engineers, *(hex for bridge in lines.blown for hex in ends(bridge))}
    touched.update(near for hex in lines.engineers for near in links[hex])

    def ways_in(hex: Hex) -> list[tuple[Hex, int]]:
        costs = ((start, _cost(lines, motorized, start, hex)) for start in links[hex])
        return [(start, cost) for start, cost in costs if cost is not None]

    def inward(hex: Hex) -> list[tuple[Hex, int]]:
        if hex in lines.blocked:
            return []
        return ways_in(hex) if hex in touched else known.get(hex) or known.setdefault(hex, ways_in(hex))

    return frozenset(reach(dict.fromkeys(roads, 0), inward, TO_THE_ROAD).costs)
