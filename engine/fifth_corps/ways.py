"""The search for moves. A path is put together only when it is asked for."""

from collections.abc import Callable, Container, Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.paths import Reach
from engine.fifth_corps.tariffs import Tariff


class Route(NamedTuple):
    path: tuple[Hex, ...] = ()  # without the hex that it starts in
    cost: int = 0  # halves


STILL = Route()


def search(
    origin: Hex,
    spent: int,
    opening: Iterable[tuple[Hex, object]] | None,
    budget: int,
    tariff: Tariff,
    shut: Container[Hex],
    dead_ends: Container[Hex],
    cost_of: Callable[[Hex, Hex, tuple[int, ...]], int],
) -> Reach:
    """`paths.reach`, written out for a tariff since most of a game's time is spent here.

    `opening` has the costs of the first steps, if they are unusual. `cost_of` picks among a fare's costs.
    """
    best = {origin: spent}
    previous: dict[Hex, Hex] = {}
    frontier = [spent << 14 | origin] if opening is None else []
    known, beyond = best.get, budget + 1
    for to, price in opening or ():
        if isinstance(price, int) and spent + price < beyond:
            best[to], previous[to] = spent + price, origin
            heappush(frontier, best[to] << 14 | to)
    while frontier:
        entry = heappop(frontier)  # the cost and the hex in one number, which sorts faster than a pair
        hex = entry & 0x3FFF
        cost = entry >> 14
        if cost > best[hex] or hex in dead_ends:
            continue
        for to, least, costs in tariff[hex]:
            total = cost + least
            if total < beyond and total < known(to, beyond) and to not in shut:
                if costs and (total := cost + cost_of(hex, to, costs)) >= known(to, beyond):
                    continue
                best[to] = total
                previous[to] = hex
                heappush(frontier, total << 14 | to)
    return Reach(best, previous)


def route_to(start: Route, search: Reach, to: Hex) -> Route:
    """`start`, and on from its end by the way that the search found."""
    return Route((*start.path, *search.path(to)[1:]), search.costs[to])


def routes(start: Route, origin: Hex, search: Reach) -> dict[Hex, Route]:
    """Every such route, the cheapest first."""
    costs, previous = search
    found = {origin: start}
    for hex in sorted(previous, key=costs.__getitem__):  # every step costs something
        found[hex] = Route((*found[previous[hex]].path, hex), costs[hex])
    del found[origin]
    return found
