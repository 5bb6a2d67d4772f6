"""The overview: two cells to a hex, and hexsides only roughly."""

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.courses import Dots, braille, road_through, trace
from tui.hexmap.flat import Layout, Point
from tui.hexmap.painter import Painter, Tile
from tui.hexmap.palette import Cell, Ground, Ink
from tui.hexmap.scene import Look, Scene

_LINES = ("crest", "embankment", "stream", "river")  # a later one is drawn over an earlier


class OverviewPainter(Painter):
    def __init__(self, board: Board, layout: Layout, look: Look) -> None:
        super().__init__(board, layout, look)
        self._lines = self._traced() if self.palette.coloured else self._signed()
        self._blanks: dict[tuple[Ground, Ground, bool], list[Cell]] = {}

    def paint(self, hex: Hex, scene: Scene, cursor: Hex | None) -> Tile:
        palette, shifted = self.palette, self.board.grid.is_shifted(hex)
        ground = self.ground(hex, scene)
        # Half blocks put a shifted column half a row lower, unless the row must be read as this hex alone.
        alone = not shifted or hex % 100 == 1 or hex in scene.tokens or hex in scene.marks
        key = ground, ground if alone else self.ground(hex - 1, scene), shifted
        if key not in self._blanks:
            self._blanks[key] = self._blank(*key)
        tile = [self._blanks[key].copy()]
        left, y = self.layout.origin(hex)
        for x in (0, 1):
            if line := self._lines.get((left + x, y)):
                self.write(tile, x, 0, *line)
        self.write_names(tile, hex)
        self.write_pieces(tile, hex, hex, scene)
        if scene.hexsides and any(hex == max(pair) for pair in scene.hexsides):
            self.write(tile, 1, 0, self.signs["lit"], Ink(palette["black"], palette["lit"], "bold"))
        if cursor is not None:
            self._show_cursor(tile, hex - cursor, hex in scene.tokens)
        return tile

    def _show_cursor(self, tile: Tile, offset: int, held: bool) -> None:
        coloured, colour = self.palette.coloured, self.palette["cursor"]
        if offset == 0 and not held:
            ink = Ink(self.palette["white"], colour, "bold" if coloured else "bold reverse")
            tile[0] = [(" " if char == "▀" else char, ink) for char, _ in tile[0]]
        elif abs(offset) == 100:
            flank = ("()" if self.look == Look.ASCII else "▐▌" if coloured else "▶◀")[offset > 0]
            ink = Ink(colour, "", "bold reverse" if self.look == Look.ASCII else "bold")
            self.write(tile, int(offset < 0), 0, flank, ink)

    def _blank(self, ground: Ground, above: Ground, shifted: bool) -> list[Cell]:
        palette = self.palette
        if palette.coloured:
            back = palette.fill(ground)
            return [(" ", Ink(back, back)) if above == ground else ("▀", Ink(palette.fill(above), back))] * 2
        sign = self.signs["closed" if ground.closed else ground.kind]
        if ground.kind == "clear" and not ground.closed:
            sign = "." if shifted else "`" if self.look == Look.ASCII else "˙"
        ink = Ink(effects="dim" if ground.closed or ground.kind == "clear" else "")
        return [(sign, ink), (" ", ink)]

    def _hexsides(self, feature: str) -> list[tuple[Hex, Hex]]:
        return sorted(self.board.listed.get(feature, ()))

    def _traced(self) -> dict[Point, Cell]:
        lines: dict[Point, Cell] = {}
        for feature in ("crest", "embankment", "road", "stream", "river"):
            dots: Dots = {}
            if feature == "road":
                for hex in self.board.roads:
                    for cell, bits in road_through(self.board, self.layout, hex, False).items():
                        dots[cell] = dots.get(cell, 0) | bits
            else:
                for pair in self._hexsides(feature):
                    start, end = self.layout.hexside(*pair)
                    trace(dots, start, start, end, feature in ("stream", "river"))
            ink = Ink(self.palette["river" if feature == "stream" else feature], "", "bold")
            lines |= {cell: (braille(bits), ink) for cell, bits in dots.items()}
        return lines

    def _signed(self) -> dict[Point, Cell]:
        """Each hex's second cell names one line that runs through or beside it."""
        named = dict.fromkeys(self.board.roads, "road")
        for feature in _LINES:
            named |= {min(pair): feature for pair in self._hexsides(feature)}
        cells = ((self.layout.origin(hex), name) for hex, name in named.items())
        return {(x + 1, y): (self.signs[name], Ink()) for (x, y), name in cells}
