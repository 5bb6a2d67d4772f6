r"""Where pointy-topped hexes lie among the terminal's cells.

A tile holds its hex's west, north-west and north-east sides, its tip (^), and the lower tip of the hex to
its north-west (v):

    close        normal   overview
    v////^\\\\   v//^\\   ..
    |.........   |.....
    |.........
    |.........
"""

from engine.core.hexes import Grid, Hex
from engine.core.lines import Hexside
from tui.hexmap.layout import Box, Layout, Point, Spot
from tui.hexmap.scene import Zoom

RISING, FALLING, UPRIGHT, TIP, FOOT = "/", "\\", "|", "^", "v"
# Only the ends of these two sides reach into the tile, at its tip and at the foot beside it.
ABOVE_TIP, BEFORE_FOOT = "a", "b"
_PLANS = {
    Zoom.OVERVIEW: ("..",),
    Zoom.NORMAL: ("v//^\\\\", "|....."),
    Zoom.CLOSE: ("v////^\\\\\\\\", *["|........."] * 3),
}


class PointyLayout(Layout):
    PLANS = _PLANS
    COMPASS = ("north-east", "east", "south-east", "south-west", "west", "north-west")

    def __init__(self, grid: Grid, zoom: Zoom) -> None:
        super().__init__(grid, zoom)
        self._rim = int(zoom != Zoom.OVERVIEW)  # the cells that a side takes
        self.width, self.height = (end + self._rim for end in self._extent())
        first = min(self._ends, key=lambda hex: self.offset(hex)[1])
        # A tile in each of the first two rows, and its left edge.
        self._firsts = [(hex, self.origin(hex)[0]) for hex in (first, first + 100 * self._southward)]

    def _origin(self, east: int, south: int) -> Point:
        return east * self.across // 2, south // 3 * self.down

    def _owner(self, tile: Hex, x: int, y: int) -> Hex:
        if y or not self._rim or abs(x - self.across // 2) <= self.across // 4:
            return tile
        north_east, *_, north_west = self.around(tile)
        return north_west if x < self.across // 2 else north_east

    def face(self, hex: Hex) -> Point:
        x, y = self.origin(hex)
        return x + self._rim, y + self._rim

    def centre(self, hex: Hex) -> Spot:
        x, y = self.origin(hex)
        return x + (self.across + self._rim) / 2, y + (self.down + self._rim) / 2

    def name_spots(self, hex: Hex) -> tuple[Point, ...]:
        x, y = self.origin(hex)
        # The hex's middle line is kept for counters and markers.
        lines = ((0,), (2, 0), (3,))[self.zoom]
        return tuple((x + self.across // 2, y + line) for line in lines)

    def box(self, hex: Hex) -> Box:
        x, y = self.origin(hex)
        return Box(x, y, self.across + 1, self.down + 1) if self._rim else Box(x - 1, y, 4, 1)

    def tiles(self, y: int, left: int, right: int) -> range:
        row, way = y // self.down, self._eastward
        first, start = self._firsts[row % 2]
        first += row // 2 * 200 * self._southward
        columns = (left - start) // self.across, (right - 1 - start) // self.across + 1
        return range(first + way * columns[0], first + way * columns[1], way)

    def tiles_showing(self, hex: Hex) -> tuple[Hex, ...]:
        _, east, south_east, south_west, west, _ = self.around(hex)
        return (hex, east, south_east, south_west) if self._rim else (hex, east, west)

    def shown_in(self, tile: Hex) -> tuple[Hex, ...]:
        north_east, *_, west, north_west = self.around(tile)
        return north_west, north_east, west, tile

    def sides(self, hex: Hex) -> dict[str, Hexside]:
        north_east, *_, west, north_west = self.around(hex)
        return {
            RISING: (north_west, hex),
            FALLING: (north_east, hex),
            UPRIGHT: (west, hex),
            ABOVE_TIP: (north_west, north_east),
            BEFORE_FOOT: (north_west, west),
        }
