"""Lines of communication (19.34)."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.core import paths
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
    cut |= {hex for hex, units in at.zone(enemy).items() if not all(at.type(u).airmobile for u in units)}
    return cut | {hex for hex in at.theatre.cities if at.barred_city(hex, side)}


def network(at: Situation, side: Side, sources: Collection[Hex]) -> paths.Reach:
    """Every hex with a line to a road hex of `sources`; `path` gives the line."""
    cut, cities = cut_hexes(at, side), at.theatre.cities

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        for to, way in at.ground.ways(hex).items():
            joined = way.road is not None or (hex in cities and to in cities)
            carried = at.spanned(way.hexside) if way.hexside else joined
            if carried and to not in cut and (to in at.board.roads or to in cities):
                yield to, 1

    return paths.reach({hex: 0 for hex in sorted(sources) if hex in at.board.roads and hex not in cut}, steps)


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
