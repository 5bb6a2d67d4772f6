"""The map as the Terrain Effects Chart (8.8) reads it."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from engine.air_and_armor.kit import HEX_TERRAIN, RIVERS, Terrain
from engine.air_and_armor.reach import Steps
from engine.air_and_armor.theatre import Theatre
from engine.core.bridges import Bridge, bridge_at
from engine.core.hexes import Hex

QUARTERS = 4  # movement is counted in quarter points, the cost of a highway


def quarters(cost: float) -> int:
    return round(cost * QUARTERS)


def points(cost: int) -> str:
    return f"{cost / QUARTERS:g}"


class Way(NamedTuple):
    """The step into a hex from one of its neighbours."""

    ground: int  # its terrain, with any hill
    road: int | None
    river: int
    hexside: Bridge  # empty unless there is a river


class Ground:
    def __init__(self, theatre: Theatre) -> None:
        self.board = board = theatre.board
        self.chart, self.cover = theatre.charts.terrain, theatre.terrain
        self.bridges = dict.fromkeys(bridge_at(a, b) for a, b in board.bridges)
        self.bridge_cost = quarters(self.chart["bridge"].cost)
        self.cost, self.ways, self.edge_way = cache(self._cost), cache(self._ways), cache(self._edge_way)
        # The steps that `Going` has priced with nothing in the way: by road or not, contaminated or not.
        self.open_steps = defaultdict[tuple[bool, bool], dict[Hex, Steps]](dict)

    def row(self, hex: Hex) -> Terrain:
        return self.chart[self.cover[hex]]

    def hill(self, hex: Hex) -> bool:
        return "hill" in self.board.terrain[hex]

    def river(self, a: Hex, b: Hex) -> str:
        features = self.board.hexside(a, b)
        for name in RIVERS:
            if name in features:
                return name
        return ""

    def _cost(self, hex: Hex) -> int:
        """8.12."""
        kinds = [name for name in HEX_TERRAIN if name in self.board.terrain[hex]] or HEX_TERRAIN[:1]
        highest = max(self.chart[name].cost for name in kinds)
        return quarters(highest + self.chart["hill"].cost * self.hill(hex))

    def _ways(self, hex: Hex) -> dict[Hex, Way]:
        return {to: self._way(hex, to) for to in self.board.neighbours(hex)}

    def _edge_way(self, hex: Hex) -> Way:
        """On to the map by an edge hex, or off it (19.29, 19.33)."""
        return Way(self.cost(hex), self._road_cost(self.board.exits.get(hex)), 0, "")

    def _way(self, a: Hex, b: Hex) -> Way:
        if not self.board.hexside(a, b):
            return Way(self.cost(b), None, 0, "")
        road, river = self._road_cost(self.board.road_class(a, b)), self.river(a, b)
        if river:
            return Way(self.cost(b), road, quarters(self.chart[river].cost), bridge_at(a, b))
        return Way(self.cost(b), road, 0, "")

    def _road_cost(self, kind: str | None) -> int | None:
        return quarters(self.chart[kind].cost) if kind else None


@lru_cache(maxsize=16)
def ground_of(theatre: Theatre) -> Ground:
    return Ground(theatre)
