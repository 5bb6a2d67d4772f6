"""The whole map as lines of styled text, painted a tile at a time when first looked at."""

from functools import partial
from itertools import compress, count, pairwise
from operator import ne

from rich.segment import Segment
from rich.style import Style

from engine.core.board import Board
from engine.core.hexes import Grid, Hex
from tui.hexmap.flat import FlatLayout
from tui.hexmap.flat_painter import FlatPainter
from tui.hexmap.layout import Box, Layout
from tui.hexmap.overview import OverviewPainter
from tui.hexmap.painter import Painter
from tui.hexmap.palette import Ink
from tui.hexmap.pointy import PointyLayout
from tui.hexmap.pointy_painter import PointyPainter
from tui.hexmap.scene import Look, Scene, Theme, Zoom

_segment = partial(tuple.__new__, Segment)  # as `Segment._make`, without its call into Python


def style_of(ink: Ink) -> Style:
    effects = dict.fromkeys(ink.effects.split(), True)
    return Style(color=ink.fore or None, bgcolor=ink.back or None, **effects)  # type: ignore[arg-type]


class Inks(dict[Ink, int]):
    """Numbers for inks, which are quick to compare, and the style of each number.

    Not shared between canvases, because a Style remembers its escape codes for one colour depth.
    """

    def __init__(self) -> None:
        self.styles: list[Style] = []

    def __missing__(self, ink: Ink) -> int:
        self.styles.append(style_of(ink))
        number = self[ink] = len(self)
        return number


def layout_for(grid: Grid, zoom: Zoom) -> Layout:
    return PointyLayout(grid, zoom) if grid.pointy else FlatLayout(grid, zoom)


def _painter_for(board: Board, layout: Layout, look: Look, theme: Theme) -> Painter:
    if layout.zoom == Zoom.OVERVIEW:
        return OverviewPainter(board, layout, look, theme)
    return (PointyPainter if board.grid.pointy else FlatPainter)(board, layout, look, theme)


class Canvas:
    def __init__(self, board: Board, look: Look, zoom: Zoom, theme: Theme = Theme.TERMINAL) -> None:
        self.layout = layout = layout_for(board.grid, zoom)
        self._painter = _painter_for(board, layout, look, theme)
        self._scene = Scene()
        self._cursor: Hex | None = None
        self._inks = Inks()
        self._void = self._inks[Ink(back=self._painter.palette["void"])]
        self._letters = [[" "] * (layout.width + layout.across) for _ in range(layout.height)]
        self._numbers = [[self._void] * len(row) for row in self._letters]
        self._painted: set[Hex] = set()

    def update(self, scene: Scene, cursor: Hex | None) -> list[Box]:
        """Take a scene that will not change again, and say which cells may now look different."""
        layout, painter = self.layout, self._painter
        changed = set() if scene is self._scene else scene.differences(self._scene)
        stale = {tile for hex in changed for tile in layout.tiles_showing(hex)}
        lettered = (
            painter.lettering.update(stale, lambda tile: painter.covered(tile, scene)) if stale else set()
        )
        if cursor != self._cursor:
            for hex in (hex for hex in (cursor, self._cursor) if hex is not None):
                changed.add(hex)
                stale.update(layout.tiles_showing(hex))
        self._scene, self._cursor = scene, cursor
        self._painted -= stale | lettered
        names = (Box(*layout.origin(tile), layout.across, layout.down) for tile in lettered)
        return [*map(layout.box, changed), *names]

    def line(self, y: int, left: int, right: int) -> list[Segment]:
        """Cells `left` up to `right` of a line, which may run past the map on any side."""
        start, end = max(left, 0), min(right, self.layout.width)
        if start >= end or not 0 <= y < self.layout.height:
            return self._merged(" " * (right - left), [self._void] * (right - left))
        for hex in set(self.layout.tiles(y, start, end)) - self._painted:
            self._paint(hex)
        before, after = start - left, right - end
        return self._merged(
            " " * before + "".join(self._letters[y][start:end]) + " " * after,
            [self._void] * before + self._numbers[y][start:end] + [self._void] * after,
        )

    def paint_ahead(self, box: Box, limit: int) -> bool:
        """Paint up to `limit` tiles of `box` before they are needed, and say whether any are left."""
        layout = self.layout
        left, right = max(box.x, 0), min(box.x + box.width, layout.width)
        lines = range(max(box.y, 0), min(box.y + box.height, layout.height), layout.down)
        waiting = list({hex for y in lines for hex in layout.tiles(y, left, right)} - self._painted)
        for hex in waiting[:limit]:
            self._paint(hex)
        return len(waiting) > limit

    def _merged(self, text: str, inks: list[int]) -> list[Segment]:
        """It runs for every line of every repaint, and so leaves the loop over cells to C."""
        styles, breaks = self._inks.styles, compress(count(), map(ne, [-1, *inks], [*inks, -1]))
        return [_segment((text[start:end], styles[inks[start]], None)) for start, end in pairwise(breaks)]

    def _paint(self, hex: Hex) -> None:
        left, top = self.layout.origin(hex)
        for y, cells in enumerate(self._painter.paint(hex, self._scene, self._cursor), top):
            if 0 <= y < self.layout.height:
                span = slice(max(left, 0), left + len(cells))
                self._letters[y][span], inks = zip(*cells[max(-left, 0) :], strict=True)
                self._numbers[y][span] = map(self._inks.__getitem__, inks)
        self._painted.add(hex)
