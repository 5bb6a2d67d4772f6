"""Lines of communication (19.34)."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.terrain import ground_of
from engine.air_and_armor.theatre import Theatre
from engine.core import paths
from engine.core.bridges import Bridge
from engine.core.eyes import Side
from engine.core.hexes import Hex


class Line(NamedTuple):
    """The lines that a scenario asks of one side."""

    side: Side
    goal: str  # in words
    paths: dict[
        Hex, list[Hex] | None
    ]  # for each city hex that it holds, from the goal; None if it is cut off


def cut_hexes(at: Situation, side: Side) -> set[Hex]:
    """Those of enemy units and their zones, which friends do not reopen. Airmobile units cut nothing."""
    enemy = 1 - side
    cut = {unit.hex for unit in at.on_map(enemy) if not at.type(unit).airmobile}
    return cut | {hex for hex, by in at.zone(enemy).items() if not all(at.type(u).airmobile for u in by)}


def network(at: Situation, side: Side, sources: Collection[Hex]) -> paths.Reach:
    """Every hex with a line to a road hex of `sources`; `path` gives the line."""
    return _network(at.theatre, frozenset(sources), frozenset(cut_hexes(at, side)), frozenset(at.bridges()))


@lru_cache(maxsize=16)
def links(theatre: Theatre, bridges: frozenset[Bridge]) -> dict[Hex, list[Hex]]:
    """The hexes to which a line may run from each road or city hex, while these bridges stand."""
    ground, cities, roads = ground_of(theatre), theatre.cities, theatre.board.roads

    def onward(hex: Hex) -> Iterator[Hex]:
        for to, way in ground.ways(hex).items():
            joined = way.road is not None or (hex in cities and to in cities)
            carried = way.hexside in bridges if way.hexside else joined
            if carried and (to in roads or to in cities):
                yield to

    return {hex: list(onward(hex)) for hex in sorted(theatre.board.hexes & (roads | cities))}


@lru_cache(maxsize=16)
def _network(
    theatre: Theatre, sources: frozenset[Hex], cut: frozenset[Hex], bridges: frozenset[Bridge]
) -> paths.Reach:
    onward, roads = links(theatre, bridges), theatre.board.roads

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        return ((to, 1) for to in onward[hex] if to not in cut)

    return paths.reach({hex: 0 for hex in sorted(sources) if hex in roads and hex not in cut}, steps)


def lines(at: Situation) -> list[Line]:
    """Each one that counts for victory, as things stand."""
    theatre, found = at.theatre, []
    awards = {(each.of, each.area, each.line): each for each in theatre.scenario.victory.awards if each.line}
    for award in awards.values():
        side = theatre.side(award.of)
        reach = network(at, side, theatre.area(award.line))
        cities = sorted(theatre.cities & theatre.area(award.area or "anywhere"))
        held = (hex for hex in cities if at.nato_city(hex) == (side == NATO))
        traced = {hex: reach.path(hex) if hex in reach.costs else None for hex in held}
        found.append(Line(side, award.line_where or award.line, traced))
    return found
