"""Cheapest paths, whatever a game charges for a step."""

from array import array
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from engine.core.hexes import Hex

Steps = Callable[[Hex], Iterable[tuple[Hex, int]]]
_FAR = 1_000_000_000  # dearer than any path, and still a small int to Python
_HEXES = 10_000  # a hex's number has four digits


class Reach(NamedTuple):
    costs: dict[Hex, int]
    previous: dict[Hex, Hex]

    def path(self, to: Hex) -> list[Hex]:
        """From the start that was cheapest to `to`, both included."""
        path, previous = [to], self.previous
        while to in previous:
            path.append(to := previous[to])
        return path[::-1]


def backwards(hexes: Iterable[Hex], steps: Steps) -> Steps:
    """The steps into each hex, so that one search from a goal serves every unit that is bound for it."""
    ways: dict[Hex, list[tuple[Hex, int]]] = {hex: [] for hex in sorted(hexes)}
    for start in ways:
        for to, price in steps(start):
            ways[to].append((start, price))
    return ways.__getitem__


@lru_cache(maxsize=32)
def costs_to_go(ways_in: Steps, goals: frozenset[Hex], shunned: frozenset[Hex], detour: int) -> Reach:
    """From each hex to the nearest goal; `path` gives the way, goal first. Shunned hexes add `detour`."""
    dear = {hex: [(start, price + detour) for start, price in ways_in(hex)] for hex in shunned - goals}
    return reach(dict.fromkeys(sorted(goals), 0), lambda hex: dear.get(hex) or ways_in(hex))


def distances(starts: Iterable[Hex], steps: Steps) -> dict[Hex, int]:
    """The costs that `reach` would give with no budget. A whole map is quicker without the paths."""
    best, costs, due = [_FAR] * _HEXES, {}, {0: list(set(starts))}
    for hex in due[0]:
        best[hex] = 0
    while due:
        for hex in due.pop(cost := min(due)):
            if best[hex] == cost:
                costs[hex] = cost
                for to, price in steps(hex):
                    total = cost + price
                    if total < best[to]:
                        best[to] = total
                        due.setdefault(total, []).append(to)
    return costs


def reach(starts: Mapping[Hex, int], steps: Steps, budget: int | None = None) -> Reach:
    """Every hex that `budget` pays for, from starts that each have a cost already spent."""
    costs, beyond = dict(starts), _FAR if budget is None else budget + 1
    previous: dict[Hex, Hex] = {}
    # A list is quicker to look in, but too slow to make for a short search.
    best = [beyond] * _HEXES if budget is None else array("i", [beyond]) * _HEXES
    # A cost and a hex are kept as one number, which sorts faster than a pair.
    frontier = [cost << 14 | hex for hex, cost in starts.items()]
    heapify(frontier)
    for hex, cost in starts.items():
        best[hex] = cost if cost < beyond else beyond
    while frontier:
        entry = heappop(frontier)
        hex, cost = entry & 0x3FFF, entry >> 14
        if cost == best[hex]:
            for to, price in steps(hex):
                total = cost + price
                if total < best[to]:
                    best[to] = costs[to] = total
                    previous[to] = hex
                    heappush(frontier, total << 14 | to)
    return Reach(costs, previous)
