"""Flat-topped hexes at normal and close zoom: terrain as background, under a thin outline."""

from tui.hexmap.flat import BANDS, FALLING, LEVEL, RISING
from tui.hexmap.layout import OWN, Point
from tui.hexmap.outlined import OUTLINE, SOLID, OutlinedPainter, Sides
from tui.hexmap.painter import Tile
from tui.hexmap.palette import VOID, Cell, Ground, Ink
from tui.hexmap.scene import Zoom
from tui.hexmap.signs import QUARTERS

_SCATTER: dict[Zoom, tuple[Point, ...]] = {
    Zoom.NORMAL: ((2, 0), (3, 0)),
    Zoom.CLOSE: ((3, 1), (5, 1), (2, 2), (4, 2), (6, 2)),
}


class FlatPainter(OutlinedPainter):
    SCATTER = _SCATTER
    NUMBER = (2, 0)

    def _blank(self, grounds: tuple[Ground, ...], sides: Sides, tone: int) -> Tile:
        north_west, south_west, south, own = grounds
        cells = {
            OWN: self._open(own),
            "n": self._open(north_west),
            "s": self._open(south_west),
            RISING: self._outline(RISING, north_west, own),
            FALLING: self._outline(FALLING, south_west, own),
            LEVEL: self._outline(LEVEL, own, south),
        }
        tile = [[cells[part] for part in row] for row in self.layout.plan]
        self._scatter(tile, own)
        if self.palette.coloured:
            self._colour_sides(tile, grounds, sides)
        else:
            self._sign_sides(tile, sides)
        return tile

    def _side_sign(self, name: str, side: str) -> str:
        return "▄" if self.signs[name] == "█" and side == LEVEL else self.signs[name]

    def _open(self, ground: Ground) -> Cell:
        return " ", self.palette.faint("outline", self.palette.fill(ground), OUTLINE)

    def _outline(self, side: str, a: Ground, b: Ground) -> Cell:
        if a is VOID and b is VOID:
            return self._open(VOID)
        back = self.palette.fill(a) if side == LEVEL else self.palette.between(a, b)
        return self.signs[side], self.palette.faint("outline", back, OUTLINE)

    def _colour_sides(self, tile: Tile, grounds: tuple[Ground, ...], sides: Sides) -> None:
        """Solid bands, a quarter of a cell at a time, so that they join up from side to side."""
        palette, layout = self.palette, self.layout
        north_west, south_west, _, own = grounds
        quarters: dict[Point, dict[int, str]] = {}
        for feature in SOLID:
            for side, features in sides.items():
                for x, y in BANDS[layout.zoom][side] if feature in features else ():
                    quarters.setdefault((x // 2, y // 2), {})[1 << x % 2 + y % 2 * 2] = feature
        for side, west, shape in ((RISING, north_west, "▟"), (FALLING, south_west, "▜")):
            if (west is VOID) != (own is VOID):
                for x, y in self._cells[side]:
                    tile[y][x] = shape, Ink(palette.fill(own), palette.fill(west))
        for (x, y), held in quarters.items():
            top = max(held.values(), key=SOLID.index)
            under = [feature for feature in held.values() if feature != top]
            bits = sum(bit for bit, feature in held.items() if feature == top or len(held) < 4)
            back = palette[under[0]] if under and len(held) == 4 else tile[y][x][1].back
            dashed = top == "embankment" and layout.plan[y][x] == LEVEL and (x - layout.down // 2) % 2 == 1
            tile[y][x] = QUARTERS[bits], Ink(palette["sleeper" if dashed else top], back)
        self._overprint(tile, sides)
