"""Pointy-topped hexes at normal and close zoom.

Blocks of rising height shape the slanting sides. An outline is drawn only between hexes of one colour, which
three tones keep from ever happening in truecolor.
"""

from functools import cache

from engine.core.hexes import Hex
from tui.hexmap.courses import Paving
from tui.hexmap.layout import Point
from tui.hexmap.outlined import OUTLINE, SOLID, OutlinedPainter, Sides
from tui.hexmap.painter import Tile
from tui.hexmap.palette import VOID, Cell, Ground, Ink
from tui.hexmap.pointy import ABOVE_TIP, BEFORE_FOOT, FALLING, FOOT, RISING, TIP, UPRIGHT
from tui.hexmap.scene import Look, Zoom

# A tile's top line: as an outline, as the hex's colour on its neighbours', and as a band along the sides.
_OUTLINES = {Zoom.NORMAL: " _/ \\_", Zoom.CLOSE: " _.-' '-._"}
_BLOCKS = {Zoom.NORMAL: " ▃▅█▅▃", Zoom.CLOSE: " ▂▃▅▆█▆▅▃▂"}
_BANDS = {Zoom.NORMAL: "▄▟▀▀▀▙", Zoom.CLOSE: "▄▄▟▛▀▀▀▜▙▄"}
_MEETING = {FOOT: (BEFORE_FOOT, RISING, UPRIGHT), TIP: (ABOVE_TIP, RISING, FALLING)}
_SCATTER: dict[Zoom, tuple[Point, ...]] = {
    Zoom.NORMAL: ((2, 1), (4, 1), (3, 1)),
    Zoom.CLOSE: ((2, 3), (8, 3), (5, 3), (3, 2), (7, 2)),
}


class PointyPainter(OutlinedPainter):
    SCATTER = _SCATTER
    NUMBER = (3, 1)

    def _tone(self, hex: Hex) -> int:
        return self.layout.offset(hex)[0] % 3

    def _blank(self, grounds: tuple[Ground, ...], sides: Sides, tone: int) -> Tile:
        zoom, half = self.layout.zoom, self.layout.across // 2
        # How many half hexes each of `grounds` lies to the east gives its tone.
        fills = [
            self.palette.shaded(ground, (tone + east) % 3)
            for ground, east in zip(grounds, (-1, 1, -2, 0), strict=True)
        ]
        own, top = fills[3], []
        for above, start, stop in ((0, 0, half + 1), (1, half + 1, None)):
            if fills[above] != own:
                ink = Ink(own, fills[above])
                top += [(block, ink) for block in _BLOCKS[zoom][start:stop]]
            else:
                top += self._outline(_OUTLINES[zoom][start:stop], own, grounds[above], grounds[3])
        side = ("▌", Ink(fills[2], own)) if fills[2] != own else self._outline("|", own, *grounds[2:])[0]
        inside = [side, *[(" ", side[1])] * (self.layout.across - 1)]
        tile = [top, *(inside.copy() for _ in self.layout.plan[1:])]
        self._scatter(tile, grounds[3])
        if not self.palette.coloured:
            self._sign_sides(tile, sides)
            self._join_signs(tile, sides)
        elif any(sides.values()):
            self._colour_sides(tile, fills, sides)
        return tile

    def _outline(self, strokes: str, back: str, a: Ground, b: Ground) -> list[Cell]:
        ink = self.palette.faint("outline", back, OUTLINE)
        return [(" " if a is b is VOID else self.signs.get(stroke, stroke), ink) for stroke in strokes]

    def _colour_sides(self, tile: Tile, fills: list[str], sides: Sides) -> None:
        palette, (north_west, north_east, _, own) = self.palette, fills
        for x, part in enumerate(self.layout.plan[0]):
            if band := _band(part, sides):
                block, above = _BANDS[self.layout.zoom][x], north_east if part == FALLING else north_west
                tile[0][x] = block, Ink(palette[band], above if block in "▄▟▙" else own)
        if band := _band(UPRIGHT, sides):
            for x, y in self._cells[UPRIGHT]:
                tile[y][x] = "█", Ink(palette[band], own)
        self._overprint(tile, sides)

    def _join_signs(self, tile: Tile, sides: Sides) -> None:
        """Carry the signs of the sides through the corners, and round off the cursor."""
        for x, part in enumerate(self.layout.plan[0]):
            band = _band(part, sides)
            if band == "cursor" and self.look != Look.ASCII:
                tile[0][x] = _BANDS[self.layout.zoom][x], Ink(effects="bold")
            elif band and part in _MEETING:
                tile[0][x] = self.signs[band], Ink(effects="bold" + " reverse" * (band in ("cursor", "lit")))

    def _paving(self, hex: Hex, near: tuple[Hex, ...]) -> Paving:
        paving = super()._paving(hex, near)
        if self.look != Look.ASCII:
            return paving
        # An unbroken row of signs would be heavier than the counters.
        level = [(x, y) for x, y in paving if x and x % 2 == 0 and {(x - 1, y), (x + 1, y)} <= paving.keys()]
        return {cell: paved for cell, paved in paving.items() if cell not in level}

    def _restore(self, tile: Tile, ground: Ground) -> None:
        self._scatter(tile, ground, once=True)

    def _is_ground(self, x: int, y: int, sides: Sides) -> bool:
        return not _band(self.layout.plan[y][x], sides)


def _band(part: str, sides: Sides) -> str | None:
    """The uppermost band on one side, or on the three that meet at a corner."""
    return _uppermost(*map(sides.get, _MEETING.get(part, (part,))))


@cache
def _uppermost(*sides: frozenset[str] | None) -> str | None:
    return next((band for band in reversed(SOLID) if any(band in side for side in sides if side)), None)
