"""Cheapest paths, whatever a game charges for a step."""

from collections.abc import Callable, Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from engine.core.hexes import Hex

Steps = Callable[[Hex], Iterable[tuple[Hex, int]]]


class Reach(NamedTuple):
    costs: dict[Hex, int]
    previous: dict[Hex, Hex]

    def path(self, to: Hex) -> list[Hex]:
        """From the start that was cheapest to `to`, both included."""
        path = [to]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return path[::-1]


def reach(starts: Mapping[Hex, int], steps: Steps, budget: int | None = None) -> Reach:
    """Every hex that `budget` pays for, from starts that each have a cost already spent."""
    costs = dict(starts)
    previous: dict[Hex, Hex] = {}
    frontier = [(cost, hex) for hex, cost in starts.items()]
    heapify(frontier)
    while frontier:
        cost, hex = heappop(frontier)
        if cost > costs[hex]:
            continue
        for to, price in steps(hex):
            total = cost + price
            if (budget is None or total <= budget) and total < costs.get(to, total + 1):
                costs[to], previous[to] = total, hex
                heappush(frontier, (total, to))
    return Reach(costs, previous)
