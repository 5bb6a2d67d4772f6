"""Cheapest paths, whatever a game charges for a step."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from engine.core.hexes import Hex

Steps = Callable[[Hex], Iterable[tuple[Hex, int]]]
_FAR = 1_000_000_000  # dearer than any path, and still a small int to Python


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


@lru_cache(maxsize=64)  # an army has many goals, and each answer is as large as the map
def costs_to_go(
    ways_in: Steps, goals: frozenset[Hex], shunned: frozenset[Hex], detour: int, budget: int | None = None
) -> Reach:
    """From each hex to the nearest goal; `path` gives the way, goal first. Shunned hexes add `detour`."""
    dear = {hex: [(start, price + detour) for start, price in ways_in(hex)] for hex in shunned - goals}
    return reach(dict.fromkeys(sorted(goals), 0), lambda hex: dear.get(hex) or ways_in(hex), budget)


def reach(starts: Mapping[Hex, int], steps: Steps, budget: int | None = None) -> Reach:
    """Every hex that `budget` pays for, from starts that each have a cost already spent."""
    costs, beyond = dict(starts), _FAR if budget is None else budget + 1
    previous: dict[Hex, Hex] = {}
    # Hexes of equal cost are taken together, since most share a few costs.
    due: dict[int, list[Hex]] = {}
    for hex, cost in starts.items():
        due.setdefault(cost, []).append(hex)
    levels, best = sorted(due), costs.get
    while levels:
        cost = heappop(levels)
        for hex in sorted(due.pop(cost)):
            if costs[hex] == cost:
                for to, price in steps(hex):
                    total = cost + price
                    if total < best(to, beyond):
                        costs[to], previous[to] = total, hex
                        if total in due:
                            due[total].append(to)
                        else:
                            due[total] = [to]
                            heappush(levels, total)
    return Reach(costs, previous)
