"""The whole map as lines of styled text, painted a tile at a time when first looked at."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style

from engine.core.board import Board
from engine.core.hexes import Grid, Hex
from tui.hexmap.flat import FlatLayout
from tui.hexmap.flat_painter import FlatPainter
from tui.hexmap.layout import Box, Layout
from tui.hexmap.overview import OverviewPainter
from tui.hexmap.painter import Painter
from tui.hexmap.palette import Cell, Ink
from tui.hexmap.pointy import PointyLayout
from tui.hexmap.pointy_painter import PointyPainter
from tui.hexmap.scene import Look, Scene, Theme, Zoom

_CHAR, _INK = itemgetter(0), itemgetter(1)


class Styles(dict[Ink, Style]):
    """Not shared between canvases, because a Style remembers its escape codes for one colour depth."""

    def __missing__(self, ink: Ink) -> Style:
        effects = dict.fromkeys(ink.effects.split(), True)
        style = self[ink] = Style(color=ink.fore or None, bgcolor=ink.back or None, **effects)  # type: ignore[arg-type]
        return style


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
        self._styles = Styles()
        self._void: Cell = (" ", Ink(back=self._painter.palette["void"]))
        self._rows = [[self._void] * (layout.width + layout.across) for _ in range(layout.height)]
        self._painted: set[Hex] = set()

    def update(self, scene: Scene, cursor: Hex | None) -> list[Box]:
        """Take a scene that will not change again, and say which cells may now look different."""
        changed = set() if scene is self._scene else scene.differences(self._scene)
        if cursor != self._cursor:
            changed.update(hex for hex in (cursor, self._cursor) if hex is not None)
        self._scene, self._cursor = scene, cursor
        for hex in changed:
            self._painted.difference_update(self.layout.tiles_showing(hex))
        return [self.layout.box(hex) for hex in changed]

    def line(self, y: int, left: int, right: int) -> list[Segment]:
        """Cells `left` up to `right` of a line, which may run past the map on any side."""
        start, end = max(left, 0), min(right, self.layout.width)
        if start >= end or not 0 <= y < self.layout.height:
            return self._merged([self._void] * (right - left))
        for hex in set(self.layout.tiles(y, start, end)) - self._painted:
            self._paint(hex)
        return self._merged(
            [self._void] * (start - left) + self._rows[y][start:end] + [self._void] * (right - end)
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

    def _merged(self, cells: Iterable[Cell]) -> list[Segment]:
        styles = self._styles
        return [Segment("".join(map(_CHAR, run)), styles[ink]) for ink, run in groupby(cells, _INK)]

    def _paint(self, hex: Hex) -> None:
        left, top = self.layout.origin(hex)
        for y, cells in enumerate(self._painter.paint(hex, self._scene, self._cursor), top):
            if 0 <= y < self.layout.height:
                self._rows[y][max(left, 0) : left + len(cells)] = cells[-left:] if left < 0 else cells
        self._painted.add(hex)
