"""The overview: two cells to a hex, and hexsides only roughly."""

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.courses import THIN, WIDE, Dots, Paving, braille, brushes_for, pave, road_through, trace
from tui.hexmap.layout import Layout, Point
from tui.hexmap.painter import Painter, Tile
from tui.hexmap.palette import VOID, Cell, Ground, Ink
from tui.hexmap.scene import Look, Scene, Theme
from tui.hexmap.signs import WATER

_BARE = Scene()


class OverviewPainter(Painter):
    def __init__(self, board: Board, layout: Layout, look: Look, theme: Theme) -> None:
        super().__init__(board, layout, look, theme)
        # More classes than this would bury the terrain.
        classes = list(brushes_for(board))
        self._classes = classes[:2] if self.palette.coloured else classes[:-1] or classes
        self._lines = self._traced() if self.palette.coloured else self._signed()
        self._blanks: dict[tuple[Ground, bool], list[Cell]] = {}

    def paint(self, hex: Hex, scene: Scene, cursor: Hex | None) -> Tile:
        palette, lowered = self.palette, self.layout.is_lowered(hex)
        ground = self.ground(hex, scene)
        if (ground, lowered) not in self._blanks:
            self._blanks[ground, lowered] = self._blank(ground, lowered)
        tile = [self._blanks[ground, lowered].copy()]
        left, y = self.layout.origin(hex)
        for x in (0, 1):
            if line := self._lines.get((left + x, y)):
                self.write(tile, x, 0, *line)
        self.write_names(tile, hex)
        self.write_scene(tile, hex, scene)
        if cursor is not None:
            self._show_cursor(tile, hex, cursor, hex in scene.tokens)
        if lowered and palette.coloured and y and hex not in scene.marks:
            self._stagger(tile, ground, self.ground(self.layout.tile_at(left, y - 1), _BARE))
        return tile

    def write_scene(self, tile: Tile, hex: Hex, scene: Scene) -> None:
        if scene.bridges:
            self._show_bridges(tile, hex, scene)
        self.write_pieces(tile, hex, hex, scene)
        if scene.hexsides and any(hex == max(pair) for pair in scene.hexsides):
            self.write(tile, 1, 0, self.signs["lit"], Ink(self.palette["black"], self.palette["lit"], "bold"))

    def _stagger(self, tile: Tile, ground: Ground, above: Ground) -> None:
        """Half blocks put the terrain of a shifted column half a row lower, where nothing is written."""
        if above != ground:
            halves = "▄", Ink(self.palette.fill(ground), self.palette.fill(above))
            tile[0] = [halves if cell is self._blanks[ground, True][0] else cell for cell in tile[0]]

    def _show_bridges(self, tile: Tile, hex: Hex, scene: Scene) -> None:
        """A bridge shows in the higher-numbered of its two hexes."""
        for other in self.board.grid.around(hex):
            if other < hex and (state := scene.bridge(hex, other)):
                tile[0][0] = self.pieces.marker(state)

    def _show_cursor(self, tile: Tile, hex: Hex, cursor: Hex, held: bool) -> None:
        palette, layout = self.palette, self.layout
        (x, y), (cursor_x, cursor_y) = layout.origin(hex), layout.origin(cursor)
        offset = x - cursor_x
        if y != cursor_y or abs(offset) > 2:
            return
        ink = Ink(palette["white"], palette["cursor"], "bold" if palette.coloured else "bold reverse")
        if offset == 0 and not held:
            tile[0] = [(char, ink) for char, _ in tile[0]]
        # The eastern flank would hide a counter's letter, so it gives way if there is a western one.
        elif offset < 0 or (offset > 0 and not (held and cursor_x)):
            flank = ("()" if self.look == Look.ASCII else "▶◀")[offset > 0]
            self.write(tile, int(offset < 0), 0, flank, ink)

    def _blank(self, ground: Ground, lowered: bool) -> list[Cell]:
        palette = self.palette
        if palette.coloured or ground is VOID:
            return [(" ", Ink(back=palette.fill(ground)))] * 2
        kind = "closed" if ground.closed else (*ground.signs, "clear")[0]
        ink = Ink(effects="dim" if kind in ("closed", "clear", "broken") else "")
        dot = "." if lowered or self.board.grid.pointy else "`" if self.look == Look.ASCII else "˙"
        return [(dot if kind == "clear" else self.signs[kind], ink), (" ", ink)]

    def _hexsides(self, feature: str) -> list[tuple[Hex, Hex]]:
        return sorted(self.board.listed.get(feature, ()))

    def _traced(self) -> dict[Point, Cell]:
        lines = self._along("crest") | self._along("embankment")
        paving: Paving = {}
        brushes = {kind: WIDE if kind == "autobahn" else THIN for kind in self._classes}
        for hex in self.board.roads:
            for cell, paved in road_through(self.board, self.layout, hex, brushes).items():
                pave(paving, cell, *paved)
        for cell, (bits, kind) in paving.items():
            lines[cell] = braille(bits), Ink(self.palette[kind], "", "bold")
        for feature in (*WATER, "border"):
            lines |= self._along(feature)
        return lines

    def _along(self, feature: str) -> dict[Point, Cell]:
        dots: Dots = {}
        brush = (-1, 0, 1) if feature in ("main river", "border") else WIDE if feature in WATER else THIN
        for pair in self._hexsides(feature):
            start, end = self.layout.hexside(*pair)
            trace(dots, start, start, end, brush)
        ink = Ink(self.palette["river" if feature == "stream" else feature], "", "bold")
        return {cell: (braille(bits), ink) for cell, bits in dots.items()}

    def _signed(self) -> dict[Point, Cell]:
        """One line that runs through or beside each hex, in the cells that its terrain leaves free."""
        signs = {
            hex: self.signs[kind]
            for kind in reversed(self._classes)
            for pair in self._hexsides(kind)
            for hex in pair
        }
        # Letters would be taken for counters, and crests as well would be clutter.
        lined = {
            "embankment": "=",
            **dict.fromkeys(WATER, self.signs["stream"]),
            "border": self.signs["border"],
        }
        for feature, sign in lined.items():
            signs |= {min(pair): sign for pair in self._hexsides(feature)}
        lines = {}
        for hex, sign in signs.items():
            x, y = self.layout.origin(hex)
            lines[x + 1, y] = sign, Ink()
            if hex in self.board.hexes and not self.board.terrain[hex]:
                lines[x, y] = sign, Ink()
        return lines
