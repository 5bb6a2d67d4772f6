"""How far it is to a goal from anywhere on the map, and how far a stack can strike."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.journeys import steps_in
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.terrain import QUARTERS, Ground
from engine.core.bridges import Bridge
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import Reach, Steps, costs_to_go, reach

MOVE = 6 * QUARTERS  # a whole march or hasty attack
PACE = 5 * QUARTERS  # what a march gains in practice, with detours and crowded hexes
LOCAL = 170  # a goal of more hexes than this is a region, which many units share
DETOUR = 3 * QUARTERS  # what it is worth to go round a hex that is barred or under fire


class Roads(NamedTuple):
    """The map with some bridges down. A cache keeps this, and not its table of steps, which is large."""

    ground: Ground
    down: frozenset[Bridge]
    built: frozenset[Bridge]

    @property
    def ways_in(self) -> Steps:
        return steps_in(self.ground, True, self.down, self.built)


def roads(at: Sketch, down: Iterable[Bridge]) -> Roads:
    return Roads(at.ground, frozenset(down), frozenset(at.state.military))


def _ours(at: Sketch) -> Roads:
    return at.recall("roads", lambda: roads(at, at.down))


def to_go(at: Sketch, goals: frozenset[Hex], shunned: frozenset[Hex] = frozenset()) -> Reach:
    """By marching. Its `path` runs from the goal."""
    return costs_to_go(_ours(at).ways_in, goals, shunned, DETOUR)


def within(at: Sketch, goals: frozenset[Hex], shunned: frozenset[Hex], budget: int) -> dict[Hex, int]:
    """As `to_go`, but only for the hexes that are so near."""
    return _within(_ours(at), goals, shunned, budget)


@lru_cache(maxsize=128)
def _within(roads: Roads, goals: frozenset[Hex], shunned: frozenset[Hex], budget: int) -> dict[Hex, int]:
    ways_in = roads.ways_in

    def steps(hex: Hex) -> Iterable[tuple[Hex, int]]:
        dear = hex in shunned and hex not in goals
        return [(start, price + DETOUR) for start, price in ways_in(hex)] if dear else ways_in(hex)

    return reach(dict.fromkeys(sorted(goals), 0), steps, budget).costs


def gauge(
    at: Sketch, goals: frozenset[Hex], shunned: frozenset[Hex], start: Hex
) -> tuple[dict[Hex, int], int]:
    """Costs to go for a unit at `start`, searched little farther out than it is, and the cost from beyond."""
    if len(goals) <= LOCAL:
        away = 0 if start in goals else at.apart(start, goals)
        for budget in (each for each in (MOVE // 2, MOVE + QUARTERS) if each > 1.5 * away):
            if (costs := within(at, goals, shunned, budget)).get(start, budget) <= budget - QUARTERS:
                return costs, budget + QUARTERS
    return to_go(at, goals, shunned).costs, 0


def timetable(
    at: Sketch, goals: frozenset[Hex], exits: bool, shunned: frozenset[Hex] = frozenset()
) -> dict[Hex, float]:
    """As `to_go`, with what is wasted when a march ends short of a river or of the map's edge."""
    return _timetable(_ours(at), goals, exits, shunned)


@lru_cache(maxsize=16)
def _timetable(roads: Roads, goals: frozenset[Hex], exits: bool, shunned: frozenset[Hex]) -> dict[Hex, float]:
    ways_in, ends = roads.ways_in, ((roads.ground.edge_way(hex), hex) for hex in goals)
    frontier = sorted((min(MOVE, way.road or way.ground) * exits, hex) for way, hex in ends)
    costs = {hex: cost for cost, hex in frontier}
    while frontier:
        cost, hex = heappop(frontier)
        if cost == costs[hex]:
            left, extra = -cost % MOVE, DETOUR * (hex in shunned)
            for start, price in ways_in(hex):
                total = cost + (price + extra if price + extra <= left else left + min(MOVE, price + extra))
                if total < costs.get(start, total + 1):
                    costs[start] = total
                    heappush(frontier, (total, start))
    return {hex: cost + (-cost % MOVE) / 2 for hex, cost in costs.items()}


def by_the_bridges(at: Sketch, goals: frozenset[Hex]) -> Reach:
    """As `to_go`, were no more bridges to be blown and no unit in the way."""
    return costs_to_go(roads(at, at.state.blown).ways_in, goals, barriers(at, at.side), 2 * DETOUR)


def route(costs: Reach, start: Hex) -> list[Hex]:
    return costs.path(start)[::-1]


def barriers(at: Situation, side: Side) -> frozenset[Hex]:
    cities = (hex for hex in at.theatre.cities if at.barred_city(hex, side))
    return frozenset({*cities, *(field.hex for field in at.state.mines)})


def in_the_way(at: Situation, side: Side) -> frozenset[Hex]:
    """The hexes that a march of this side cannot pass through."""
    return barriers(at, side).union(at.near(1 - side), (unit.hex for unit in at.on_map(1 - side)))


def ring(at: Situation, hexes: Collection[Hex], radius: int) -> frozenset[Hex]:
    return frozenset[Hex]().union(*(_disc(at.ground, hex, radius) for hex in hexes))


@lru_cache(maxsize=1024)
def _disc(ground: Ground, hex: Hex, radius: int) -> frozenset[Hex]:
    return ground.board.hexes.intersection(ground.board.grid.within(hex, radius))


def nearness(at: Situation, hexes: Collection[Hex]) -> dict[Hex, int]:
    """How many hexes it is to the nearest of these, from everywhere. With none, it is empty."""
    return _nearness(at.ground, frozenset(hexes))


@lru_cache(maxsize=16)
def _nearness(ground: Ground, hexes: frozenset[Hex]) -> dict[Hex, int]:
    return reach(dict.fromkeys(hexes, 0), lambda hex: [(to, 1) for to in ground.board.neighbours(hex)]).costs


def reacting_range(at: Sketch, hex: Hex) -> Collection[Hex]:
    """From where a reaction could reach a hex, were nobody in its way (8.73, 12.21)."""
    return _reacting_range(_ours(at), hex)


@lru_cache(maxsize=256)
def _reacting_range(roads: Roads, hex: Hex) -> Collection[Hex]:
    starts = dict.fromkeys(roads.ground.ways(hex), roads.ground.cost(hex))
    return reach(starts, roads.ways_in, MOVE // 2).costs


def striking_range(at: Situation, hex: Hex) -> frozenset[Hex]:
    """The hexes that a hasty attack from here could fire at, were nobody in its way."""
    return _striking_range(at.ground, hex, frozenset(at.state.blown))


@lru_cache(maxsize=512)
def _striking_range(ground: Ground, hex: Hex, blown: frozenset[str]) -> frozenset[Hex]:
    def steps(start: Hex) -> list[tuple[Hex, int]]:
        return [
            (to, way.ground + (ground.bridge_cost if standing else way.river))
            for to, way in ground.ways(start).items()
            for standing in [way.hexside in ground.bridges and way.hexside not in blown]
        ]

    stops = {*reach({hex: 0}, steps, MOVE).costs, *ground.ways(hex)}  # 8.13
    return frozenset(near for stop in stops for near in ground.ways(stop))
