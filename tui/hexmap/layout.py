"""Where hexes lie among the terminal's cells: what flat-topped and pointy-topped maps share.

The map is tiled with one rectangle for each hex, and north is up whichever way the numbers run.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import ClassVar, NamedTuple

from engine.core.hexes import Grid, Hex
from engine.core.lines import Hexside
from tui.hexmap.scene import Zoom

Point = tuple[int, int]
Spot = tuple[float, float]
OWN = "."  # in a plan, a cell inside the tile's own hex


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def stepped(grid: Grid, hex: Hex, right: int, down: int) -> Hex:
    """Where the cursor goes. It keeps its column going up or down, so it zigzags and never drifts."""
    column, row = grid.column_row(hex)
    right *= 1 if grid.columns_from == "west" else -1
    down *= 1 if grid.rows_from == "north" else -1
    there = grid.nearest(column + right, row + down)
    if grid.short and not (right if grid.pointy else down) and there % 100 != hex % 100:
        # A short line has no hex here, so go on to the next line, or else stay on the last that had.
        onward = 100 if there > hex else -100
        return there + 1 + (onward if there + 1 + onward in grid else -onward)
    return there


class Layout(ABC):
    PLANS: ClassVar[Mapping[Zoom, tuple[str, ...]]]  # what each cell of a tile is part of
    COMPASS: ClassVar[tuple[str, ...]]  # the order of `around`
    width: int
    height: int

    def __init__(self, grid: Grid, zoom: Zoom) -> None:
        self.grid, self.zoom, self.plan = grid, zoom, self.PLANS[zoom]
        self.across, self.down = len(self.plan[0]), len(self.plan)
        self._in_order = itemgetter(*map(grid.directions.index, self.COMPASS))
        self._eastward = 1 if grid.columns_from == "west" else -1
        self._southward = 1 if grid.rows_from == "north" else -1
        self._ends = [line * 100 + places[end] for line, places in grid.lines.items() for end in (0, -1)]
        self._left, self._top = map(min, zip(*map(grid.position, self._ends), strict=True))
        self._origins: dict[Hex, Point] = {}

    def around(self, hex: Hex) -> tuple[Hex, ...]:
        neighbours: tuple[Hex, ...] = self._in_order(self.grid.around(hex))
        return neighbours

    def origin(self, hex: Hex) -> Point:
        """The top left cell of the hex's tile."""
        found = self._origins.get(hex)
        if found is None:
            found = self._origins[hex] = self._origin(*self.offset(hex))
        return found

    def offset(self, hex: Hex) -> Point:
        """The grid's `position`, counted from the north-west corner."""
        x, y = self.grid.position(hex)
        return x - self._left, y - self._top

    def tile_at(self, x: int, y: int) -> Hex:
        return next(iter(self.tiles(y, x, x + 1)))

    def cells(self, part: str) -> list[Point]:
        return [(x, y) for y, row in enumerate(self.plan) for x, at in enumerate(row) if at == part]

    def hex_at(self, x: int, y: int) -> Hex | None:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        tile = self.tile_at(x, y)
        left, top = self.origin(tile)
        hex = self._owner(tile, x - left, y - top)
        return hex if hex in self.grid else None

    def hexside(self, a: Hex, b: Hex) -> tuple[Spot, Spot]:
        """The two ends of the side between adjacent hexes."""
        around = self.grid.around(a)
        way = around.index(b)
        (ax, ay), (bx, by) = self.centre(a), self.centre(b)
        (px, py), (qx, qy) = self.centre(around[way - 1]), self.centre(around[(way + 1) % 6])
        return ((ax + bx + px) / 3, (ay + by + py) / 3), ((ax + bx + qx) / 3, (ay + by + qy) / 3)

    def is_lowered(self, hex: Hex) -> bool:
        """Whether the hex lies half a line lower than its tile."""
        return False

    def _extent(self) -> Point:
        """The cell just past the last tile, each way."""
        right, bottom = map(max, zip(*map(self.origin, self._ends), strict=True))
        return right + self.across, bottom + self.down

    @abstractmethod
    def _origin(self, east: int, south: int) -> Point: ...

    @abstractmethod
    def _owner(self, tile: Hex, x: int, y: int) -> Hex:
        """The hex that most of one cell of a tile lies in."""

    @abstractmethod
    def face(self, hex: Hex) -> Point:
        """The first cell of the hex's top line of text."""

    @abstractmethod
    def centre(self, hex: Hex) -> Spot: ...

    @abstractmethod
    def name_spots(self, hex: Hex) -> tuple[Point, ...]:
        """The cells on which a name may be centred."""

    @abstractmethod
    def box(self, hex: Hex) -> Box:
        """Every cell whose look can depend on the hex."""

    @abstractmethod
    def tiles(self, y: int, left: int, right: int) -> Iterable[Hex]:
        """The tiles that line `y` crosses. Those round the rim belong to hexes off the map."""

    @abstractmethod
    def tiles_showing(self, hex: Hex) -> tuple[Hex, ...]: ...

    @abstractmethod
    def shown_in(self, tile: Hex) -> tuple[Hex, ...]:
        """The hexes that show in a tile at normal and close zoom, its own last."""

    @abstractmethod
    def sides(self, hex: Hex) -> dict[str, Hexside]:
        """The two hexes of each side that shows in a tile, under the side's letter in the plan."""
