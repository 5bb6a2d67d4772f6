"""The overview: two cells to a hex, and hexsides only roughly."""

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.courses import Dots, braille, road_through, trace
from tui.hexmap.flat import Layout, Point
from tui.hexmap.painter import Painter, Tile
from tui.hexmap.palette import Cell, Ground, Ink
from tui.hexmap.scene import Look, Scene

_BARE = Scene()
_WATER = ("stream", "river")


class OverviewPainter(Painter):
    def __init__(self, board: Board, layout: Layout, look: Look) -> None:
        super().__init__(board, layout, look)
        self._lines = self._traced() if self.palette.coloured else self._signed()
        self._blanks: dict[tuple[Ground, bool], list[Cell]] = {}

    def paint(self, hex: Hex, scene: Scene, cursor: Hex | None) -> Tile:
        palette, shifted = self.palette, self.board.grid.is_shifted(hex)
        ground = self.ground(hex, scene)
        if (ground, shifted) not in self._blanks:
            self._blanks[ground, shifted] = self._blank(ground, shifted)
        tile = [self._blanks[ground, shifted].copy()]
        left, y = self.layout.origin(hex)
        for x in (0, 1):
            if line := self._lines.get((left + x, y)):
                self.write(tile, x, 0, *line)
        self.write_names(tile, hex)
        self.write_pieces(tile, hex, hex, scene)
        if scene.hexsides and any(hex == max(pair) for pair in scene.hexsides):
            self.write(tile, 1, 0, self.signs["lit"], Ink(palette["black"], palette["lit"], "bold"))
        if cursor is not None:
            self._show_cursor(tile, hex, cursor, hex in scene.tokens)
        if shifted and palette.coloured and hex % 100 > 1 and hex not in scene.marks:
            self._stagger(tile, ground, self.ground(hex - 1, _BARE))
        return tile

    def _stagger(self, tile: Tile, ground: Ground, above: Ground) -> None:
        """Half blocks put the terrain of a shifted column half a row lower, where nothing is written."""
        if above != ground:
            halves = "▄", Ink(self.palette.fill(ground), self.palette.fill(above))
            tile[0] = [halves if cell is self._blanks[ground, True][0] else cell for cell in tile[0]]

    def _show_cursor(self, tile: Tile, hex: Hex, cursor: Hex, held: bool) -> None:
        palette, offset = self.palette, hex - cursor
        ink = Ink(palette["white"], palette["cursor"], "bold" if palette.coloured else "bold reverse")
        if offset == 0 and not held:
            tile[0] = [(char, ink) for char, _ in tile[0]]
        # The eastern flank would hide a counter's letter, so it gives way if there is a western one.
        elif offset == -100 or (offset == 100 and not (held and cursor - 100 in self.board.grid)):
            flank = ("()" if self.look == Look.ASCII else "▶◀")[offset > 0]
            self.write(tile, int(offset < 0), 0, flank, ink)

    def _blank(self, ground: Ground, shifted: bool) -> list[Cell]:
        palette = self.palette
        if palette.coloured:
            return [(" ", Ink(back=palette.fill(ground)))] * 2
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
                    trace(dots, start, start, end, feature in _WATER)
            ink = Ink(self.palette["river" if feature == "stream" else feature], "", "bold")
            lines |= {cell: (braille(bits), ink) for cell, bits in dots.items()}
        return lines

    def _signed(self) -> dict[Point, Cell]:
        """One line that runs through or beside each hex, in the cells that its terrain leaves free."""
        signs = dict.fromkeys(self.board.roads, self.signs["road"])
        # Letters would be taken for counters, and crests as well would be clutter.
        for feature, sign in (("embankment", "="), *((water, self.signs["stream"]) for water in _WATER)):
            signs |= {min(pair): sign for pair in self._hexsides(feature)}
        lines = {}
        for hex, sign in signs.items():
            x, y = self.layout.origin(hex)
            lines[x + 1, y] = sign, Ink()
            if hex in self.board.hexes and not self.board.terrain[hex]:
                lines[x, y] = sign, Ink()
        return lines
