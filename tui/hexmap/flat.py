r"""Where flat-topped hexes lie among the terminal's cells.

The map is tiled with one rectangle for each hex. A tile holds its hex's south, north-west and south-west
sides, and at close zoom a corner of each western neighbour (n, s):

    close     normal   overview
    n/0101.   /....    ..
    /......   \____
    \......
    s\_____
"""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.hexes import Grid, Hex
from tui.hexmap.scene import Zoom

Point = tuple[int, int]
Spot = tuple[float, float]

# A tile's sides. WEST parts the two western neighbours: only its tip reaches into the tile.
RISING, FALLING, LEVEL, WEST = "/", "\\", "_", "w"
OWN = "."
_PLANS = {
    Zoom.OVERVIEW: ("..",),
    Zoom.NORMAL: ("/....", "\\____"),
    Zoom.CLOSE: ("n/.....", "/......", "\\......", "s\\_____"),
}
# The quarter cells that a solid band along each side covers, as (x, y) in half cells.
_BANDS: dict[Zoom, dict[str, tuple[Point, ...]]] = {
    Zoom.OVERVIEW: {},
    Zoom.NORMAL: {
        RISING: ((1, 0), (0, 1), (1, 1)),
        FALLING: ((0, 2), (0, 3), (1, 3)),
        LEVEL: tuple((x, 3) for x in range(1, 10)),
        WEST: ((0, 1),),
    },
    Zoom.CLOSE: {
        RISING: ((2, 0), (3, 0), (1, 1), (2, 1), (1, 2), (2, 2), (0, 3), (1, 3)),
        FALLING: ((0, 4), (1, 4), (1, 5), (2, 5), (1, 6), (2, 6), (2, 7), (3, 7)),
        LEVEL: tuple((x, 7) for x in range(3, 14)),
        WEST: ((0, 3),),
    },
}


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Layout:
    def __init__(self, grid: Grid, zoom: Zoom) -> None:
        self.grid, self.zoom = grid, zoom
        self.plan, self.bands = _PLANS[zoom], _BANDS[zoom]
        self.across, self.down = len(self.plan[0]), len(self.plan)
        self.slant = self.down // 2  # the columns, and the rows, that a slanting side takes
        self._top = min(self.slant, 1)  # a row for the north sides of the first hexes
        self._first_lines = self.origin(201)[1], self.origin(101)[1]  # of even columns, then odd
        self.width = grid.columns * self.across + self.slant
        self.height = grid.rows * self.down + self.slant + self._top

    def origin(self, hex: Hex) -> Point:
        """The top left cell of the hex's tile."""
        column, row = divmod(hex, 100)
        drop = self.slant * self.grid.is_shifted(hex)
        return (column - 1) * self.across, (row - 1) * self.down + drop + self._top

    def face(self, hex: Hex) -> Point:
        """The first cell of the hex's top line of text."""
        x, y = self.origin(hex)
        return x + self.slant, y

    def centre(self, hex: Hex) -> Spot:
        x, y = self.origin(hex)
        if self.zoom == Zoom.OVERVIEW:
            return x + 1, y + 0.5 + self.grid.is_shifted(hex) / 2
        # At normal zoom the south side takes the lower row, so roads keep to the upper.
        return x + (self.across + self.slant) / 2, y + (0.6 if self.zoom == Zoom.NORMAL else self.slant)

    def box(self, hex: Hex) -> Box:
        """Every cell whose look can depend on the hex."""
        x, y = self.origin(hex)
        if self.zoom == Zoom.OVERVIEW:
            return Box(x - 1, y, 4, 2)
        return Box(x, y - 1, self.across + self.slant, self.down + 1)

    def tiles(self, y: int, left: int, right: int) -> Iterator[Hex]:
        """The tiles that line `y` crosses. Those round the rim belong to hexes off the map."""
        rows = [(y - top) // self.down + 1 for top in self._first_lines]
        columns = range(left // self.across + 1, (right - 1) // self.across + 2)
        return (column * 100 + rows[column % 2] for column in columns)

    def tiles_showing(self, hex: Hex) -> tuple[Hex, ...]:
        north, north_east, south_east, south, _, _ = self.grid.around(hex)
        if self.zoom == Zoom.OVERVIEW:
            return hex, south, hex - 100, hex + 100
        return hex, north, north_east, south_east

    def sides(self, hex: Hex) -> dict[str, tuple[Hex, Hex]]:
        """The two hexes of each side of a tile, the western or northern one first."""
        *_, south, south_west, north_west = self.grid.around(hex)
        return {
            RISING: (north_west, hex),
            FALLING: (south_west, hex),
            LEVEL: (hex, south),
            WEST: (north_west, south_west),
        }

    def hex_at(self, x: int, y: int) -> Hex | None:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        hex = next(self.tiles(y, x, x + 1))
        left, top = self.origin(hex)
        *_, south_west, north_west = self.grid.around(hex)
        hex = {"n": north_west, "s": south_west}.get(self.plan[y - top][x - left], hex)
        return hex if hex in self.grid else None

    def hexside(self, a: Hex, b: Hex) -> tuple[Spot, Spot]:
        """The two ends of the side between adjacent hexes."""
        around = self.grid.around(a)
        way = around.index(b)
        (ax, ay), (bx, by) = self.centre(a), self.centre(b)
        (px, py), (qx, qy) = self.centre(around[way - 1]), self.centre(around[(way + 1) % 6])
        return ((ax + bx + px) / 3, (ay + by + py) / 3), ((ax + bx + qx) / 3, (ay + by + qy) / 3)
