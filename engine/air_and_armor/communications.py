"""Lines of communication (19.34)."""

from collections.abc import Collection, Iterator

from engine.air_and_armor.situation import Situation
from engine.core import paths
from engine.core.eyes import Side
from engine.core.hexes import Hex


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


def has_line(at: Situation, side: Side, hex: Hex, sources: Collection[Hex]) -> bool:
    return hex in network(at, side, sources).costs
