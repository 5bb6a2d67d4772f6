"""What the ground costs to cross (10.1) and what shelter it gives (10.2, 10.3)."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.core.board import Board
from engine.core.hexes import Hex
from engine.core.lines import Line, approach, trace
from engine.mechwar77.counters import Mobility
from engine.mechwar77.kit import Terrain

IMPASSABLE = 9999
ONE_POINT = 2  # costs are counted in half points
CONCEALING = frozenset({"town", "woods"})  # 11.14
WATER = frozenset({"stream", "river"})
ROADWAY = frozenset({"road", "bridge"})


class Price(NamedTuple):
    usual: int
    off_road: int  # past a wreck (10.4), or in a move that overruns (13.4)


def points(halves: int) -> str:
    return str(halves // 2) + (".5" if halves % 2 else "")


def best_cover(chart: dict[str, Terrain], kinds: Iterable[str]) -> tuple[str, int]:
    """10.25: only the greatest benefit counts."""
    best = min(kinds, key=lambda kind: chart[kind].die, default="clear")
    return (best, chart[best].die) if chart[best].die else ("", 0)


class Ground:
    """The Terrain Effects Chart laid over one map."""

    def __init__(self, board: Board, chart: dict[str, Terrain]) -> None:
        self.board, self.chart = board, chart
        self.concealing = frozenset(hex for hex, kinds in board.terrain.items() if kinds & CONCEALING)
        self._slopes = board.listed.get("slope", set())
        self._prices: dict[tuple[Mobility, Hex], dict[Hex, Price]] = {}
        self._usual: dict[tuple[Mobility, Hex], dict[Hex, int]] = {}
        self._hex_costs: dict[tuple[Mobility, frozenset[str]], int] = {}
        self._impassable: dict[Mobility, frozenset[Hex]] = {}

    def cost(self, mobility: Mobility, kind: str) -> int:
        if mobility == "air":
            return ONE_POINT  # 18.11
        cost = getattr(self.chart[kind], mobility)
        return IMPASSABLE if cost == "no" else int(2 * cost)

    def hex_cost(self, mobility: Mobility, hex: Hex) -> int:
        key = mobility, self.board.terrain[hex]
        if key not in self._hex_costs:
            self._hex_costs[key] = max(self.cost(mobility, kind) for kind in key[1] or ["clear"])
        return self._hex_costs[key]

    def impassable(self, mobility: Mobility) -> frozenset[Hex]:
        if mobility not in self._impassable:
            closed = (hex for hex in self.board.hexes if self.hex_cost(mobility, hex) >= IMPASSABLE)
            self._impassable[mobility] = frozenset(closed)
        return self._impassable[mobility]

    def prices(self, mobility: Mobility, hex: Hex) -> dict[Hex, Price]:
        """The neighbours that can be entered from `hex`."""
        prices = self._prices.get((mobility, hex))
        if prices is None:
            priced = ((to, self._price(mobility, hex, to)) for to in self.board.neighbours(hex))
            prices = self._prices[mobility, hex] = {to: p for to, p in priced if p.usual < IMPASSABLE}
        return prices

    def usual(self, mobility: Mobility, hex: Hex) -> dict[Hex, int]:
        """`prices`, for a unit that may use the roads."""
        costs = self._usual.get((mobility, hex))
        if costs is None:
            costs = self._usual[mobility, hex] = {to: p.usual for to, p in self.prices(mobility, hex).items()}
        return costs

    def _price(self, mobility: Mobility, start: Hex, to: Hex) -> Price:
        if mobility == "air":
            return Price(ONE_POINT, ONE_POINT)
        features = self.board.hexside(start, to)
        if not features and "town" not in self.board.terrain[start]:
            return Price(cost := self.hex_cost(mobility, to), cost)
        obstacles = features - ROADWAY - (WATER if "bridge" in features else frozenset())
        if (start, to) not in self._slopes:
            obstacles -= {"slope"}  # 10.31: only the climb costs
        off_road = self.hex_cost(mobility, to) + sum(self.cost(mobility, kind) for kind in obstacles)
        in_town = "town" in self.board.terrain[start] & self.board.terrain[to] and off_road < IMPASSABLE
        if features & ROADWAY or in_town:  # 10.14
            return Price(self.cost(mobility, "bridge" if "bridge" in features else "road"), off_road)
        return Price(off_road, off_road)

    def hexside_cover(self, firer: Hex, target: Hex) -> list[str]:
        """The features on the hexside, or the two at a corner, by which fire enters the target's hex."""
        return [
            feature
            for before in approach(self.board.grid, firer, target)
            for feature in sorted(self.board.hexside(before, target))
            if feature != "slope" or (target, before) in self._slopes  # 10.24
        ]

    def best_cover(self, kinds: Iterable[str]) -> tuple[str, int]:
        return best_cover(self.chart, kinds)

    def wet(self, firer: Hex, target: Hex) -> bool:
        """Whether a missile's wire would touch water (6.25)."""
        line = trace(self.board.grid, firer, target)
        swamp = any("swamp" in self.board.terrain.get(hex, ()) for hex in line.hexes)
        return swamp or self._meets(line, WATER, frozenset())

    def river_between(self, a: Hex, b: Hex) -> bool:
        return self._meets(trace(self.board.grid, a, b), frozenset({"river"}), frozenset({"bridge"}))

    def _meets(self, line: Line, kinds: frozenset[str], unless: frozenset[str]) -> bool:
        def on(hexsides: Iterable[tuple[Hex, Hex]]) -> bool:
            features = (self.board.hexside(*hexside) for hexside in hexsides)
            return any(each & kinds and not each & unless for each in features)

        return on(line.crossed + line.along) or any(on(left) and on(right) for left, right in line.vertices)
