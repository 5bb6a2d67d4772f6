r"""Where flat-topped hexes lie among the terminal's cells.

A tile holds its hex's south, north-west and south-west sides, and at close zoom a corner of each western
neighbour (n, s):

    close     normal   overview
    n/0101.   /....    ..
    /......   \____
    \......
    s\_____
"""

from collections.abc import Iterator

from engine.core.hexes import DIRECTIONS, Grid, Hex
from engine.core.lines import Hexside
from tui.hexmap.layout import Box, Layout, Point, Spot
from tui.hexmap.scene import Zoom

# A tile's sides. WEST parts the two western neighbours: only its tip reaches into the tile.
RISING, FALLING, LEVEL, WEST = "/", "\\", "_", "w"
_PLANS = {
    Zoom.OVERVIEW: ("..",),
    Zoom.NORMAL: ("/....", "\\____"),
    Zoom.CLOSE: ("n/.....", "/......", "\\......", "s\\_____"),
}
# The quarter cells that a solid band along each side covers, as (x, y) in half cells.
BANDS: dict[Zoom, dict[str, tuple[Point, ...]]] = {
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


class FlatLayout(Layout):
    PLANS, COMPASS = _PLANS, DIRECTIONS

    def __init__(self, grid: Grid, zoom: Zoom) -> None:
        super().__init__(grid, zoom)
        self.slant = self.down // 2  # the columns, and the rows, that a slanting side takes
        right, self.height = self._extent()
        self.width = right + self.slant
        first = min(self._ends, key=self.offset)
        # A tile in each of the first two columns, and its top line.
        self._firsts = [(hex, self.origin(hex)[1]) for hex in (first, first + 100 * self._eastward)]

    def _origin(self, east: int, south: int) -> Point:
        # The first line is for the north sides of the first hexes.
        return east // 3 * self.across, south * self.down // 2 + min(self.slant, 1)

    def _owner(self, tile: Hex, x: int, y: int) -> Hex:
        *_, south_west, north_west = self.around(tile)
        return {"n": north_west, "s": south_west}.get(self.plan[y][x], tile)

    def is_lowered(self, hex: Hex) -> bool:
        return self.zoom == Zoom.OVERVIEW and self.offset(hex)[1] % 2 == 1

    def face(self, hex: Hex) -> Point:
        x, y = self.origin(hex)
        return x + self.slant, y

    def centre(self, hex: Hex) -> Spot:
        x, y = self.origin(hex)
        if self.zoom == Zoom.OVERVIEW:
            return x + 1, y + 0.5 + self.is_lowered(hex) / 2
        # At normal zoom the south side takes the lower row, so roads keep to the upper.
        return x + (self.across + self.slant) / 2, y + (0.6 if self.zoom == Zoom.NORMAL else self.slant)

    def name_spots(self, hex: Hex) -> tuple[Point, ...]:
        x, y = self.origin(hex)
        return ((x + (self.across + self.slant) // 2, y + (self.zoom == Zoom.CLOSE) * 2),)

    def box(self, hex: Hex) -> Box:
        x, y = self.origin(hex)
        if self.zoom == Zoom.OVERVIEW:
            return Box(x - 1, y, 4, 2)
        return Box(x, y - 1, self.across + self.slant, self.down + 1)

    def tiles(self, y: int, left: int, right: int) -> Iterator[Hex]:
        firsts = [hex + (y - top) // self.down * self._southward for hex, top in self._firsts]
        columns, pair = range(left // self.across, (right - 1) // self.across + 1), 200 * self._eastward
        return (firsts[column % 2] + column // 2 * pair for column in columns)

    def tiles_showing(self, hex: Hex) -> tuple[Hex, ...]:
        north, north_east, south_east, south, south_west, north_west = self.around(hex)
        if self.zoom != Zoom.OVERVIEW:
            return hex, north, north_east, south_east
        return hex, south, *((north_west, north_east) if self.is_lowered(hex) else (south_west, south_east))

    def shown_in(self, tile: Hex) -> tuple[Hex, ...]:
        *_, south, south_west, north_west = self.around(tile)
        return north_west, south_west, south, tile

    def sides(self, hex: Hex) -> dict[str, Hexside]:
        *_, south, south_west, north_west = self.around(hex)
        return {
            RISING: (north_west, hex),
            FALLING: (south_west, hex),
            LEVEL: (hex, south),
            WEST: (north_west, south_west),
        }
