"""Normal and close zoom, where every hexside shows: all but the shape of the hexes."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from engine.core.board import NO_FEATURES, Board
from engine.core.hexes import Hex, label
from engine.core.lines import Hexside
from tui.hexmap.courses import THIN, Paving, braille, brushes_for, pave, road_through
from tui.hexmap.layout import Layout, Point
from tui.hexmap.painter import Painter, Tile, backdrop
from tui.hexmap.palette import VOID, Ground, Ink
from tui.hexmap.scene import Look, Scene, Theme, Zoom
from tui.hexmap.signs import BESIDE_WATER, HEXSIDES, QUARTERS, WATER

Sides = dict[str, frozenset[str]]  # the features of a tile's sides
SOLID = ("slope", "embankment", *WATER, "border", "lit", "cursor")  # bands of colour, later over earlier
OUTLINE = 0.5  # how strongly it is inked
_DRAWN = frozenset((*HEXSIDES, "lit", "cursor"))
_WATER = frozenset(WATER)
_ACROSS = {"/": "╲", "\\": "╱", "_": "│", "|": "─"}


class OutlinedPainter(Painter):
    SCATTER: ClassVar[Mapping[Zoom, tuple[Point, ...]]]  # the cells of a tile that carry the terrain's signs
    NUMBER: ClassVar[Point]  # where the hex's number starts at close zoom

    def __init__(self, board: Board, layout: Layout, look: Look, theme: Theme) -> None:
        super().__init__(board, layout, look, theme)
        self._blanks: dict[tuple[object, ...], Tile] = {}
        self._roads: dict[Hex, Paving] = {}
        self._pavings: dict[Hex, Paving] = {}
        self._paved = board.roads | board.road_exits
        self._brushes = dict.fromkeys(brushes_for(board), THIN) if look == Look.ASCII else brushes_for(board)
        self._cells = {side: layout.cells(side) for side in layout.sides(board.grid.middle)}
        self._middles = {
            side: cells[(len(cells) - 1) // 2 : len(cells) // 2 + 1] for side, cells in self._cells.items()
        }

    def paint(self, hex: Hex, scene: Scene, cursor: Hex | None) -> Tile:
        pairs, shown, tone = self.layout.sides(hex), self.layout.shown_in(hex), self._tone(hex)
        grounds = tuple([self.ground(each, scene) for each in shown])
        sides = {side: self._features(pair, scene, cursor) for side, pair in pairs.items()}
        # Many tiles are alike until roads, names and counters go on.
        likeness = (grounds, tone, *[features and features & _DRAWN for features in sides.values()])
        if likeness not in self._blanks:
            self._blanks[likeness] = self._blank(grounds, sides, tone)
        tile = [row.copy() for row in self._blanks[likeness]]
        self._mark_access(tile, sides)
        if not self._paved.isdisjoint(near := (*shown, hex - 1, hex + 1)):
            self._lay_roads(tile, hex, near, sides)
            self._restore(tile, grounds[-1])
        if self.layout.zoom == Zoom.CLOSE and grounds[-1] is not VOID and not self._named(hex):
            self._number(tile, hex)
        self.write_names(tile, hex)
        self.write_scene(tile, hex, scene)
        return tile

    def write_scene(self, tile: Tile, hex: Hex, scene: Scene) -> None:
        for owner in self.layout.shown_in(hex):
            self.write_pieces(tile, hex, owner, scene)
        if scene.bridges:
            self._mark_bridges(tile, self.layout.sides(hex), scene)

    @abstractmethod
    def _blank(self, grounds: tuple[Ground, ...], sides: Sides, tone: int) -> Tile:
        """Terrain and hexsides. `grounds` are in the order of the layout's `shown_in`."""

    def _tone(self, hex: Hex) -> int:
        return 0

    def _restore(self, tile: Tile, ground: Ground) -> None:
        """Put back what a road must not hide."""

    def _side_sign(self, name: str, side: str) -> str:
        return self.signs[name]

    def _named(self, hex: Hex) -> bool:
        """Whether a place name runs into the hex's number."""
        left, top = self.layout.face(hex)
        return any(y == top and x >= left for x, y in self.lettering.letters.get(hex, ()))

    def _number(self, tile: Tile, hex: Hex) -> None:
        """The number parts in the middle to let a road from the north through."""
        x, y = self.NUMBER
        ink = self.palette.faint("number", tile[y][x + 1][1].back, 0.55)
        gap = not self.board.grid.pointy and hex in self.board.roads and tile[y][x + 2][0] != " "
        for at, digit in enumerate(label(hex)):
            tile[y][x + at + (gap and at > 1)] = digit, ink

    def _features(self, pair: Hexside, scene: Scene, cursor: Hex | None) -> frozenset[str]:
        features = self.board.features.get(pair, NO_FEATURES)
        if scene.hexsides and (pair in scene.hexsides or pair[::-1] in scene.hexsides):
            return features | {"lit"}
        return features | {"cursor"} if cursor in pair else features

    def _scatter(self, tile: Tile, ground: Ground, once: bool = False) -> None:
        """The signs of a hex's kinds of terrain take turns."""
        if names := ground.signs or ("closed",) * ground.closed:
            cells = self.SCATTER[self.layout.zoom]
            count = len(names) if once else max(len(names), 2) if self.layout.zoom == Zoom.NORMAL else None
            for at, (x, y) in enumerate(cells[:count]):
                ink = self.palette.sign_ink(ground, tile[y][x][1].back)
                tile[y][x] = self.signs[names[at % len(names)]], ink

    def _overprint(self, tile: Tile, sides: Sides) -> None:
        """In colour, the hexsides that have a sign instead of a band, or on top of one."""
        palette = self.palette
        for side, features in sides.items():
            if not features or not features.isdisjoint(("lit", "cursor")):
                continue
            cells, water = self._cells[side], max(features & _WATER, default="")
            if "embankment" in features and water:
                sign, ink = self.signs["embankment"], Ink(palette["black"], palette["stream"], "bold")
            elif "crest" in features:
                under = [palette[feature] for feature in SOLID if feature in features]
                sign, ink = self.signs["crest"], Ink(palette["crest"], under[-1] if under else "")
            elif "border" in features:
                cells = self._middles[side][:1]
                sign, ink = self.signs["border"], Ink(palette["border"], palette[water or "bridge"])
            elif water == "main river":
                cells, sign, ink = self._middles[side], "≈", Ink(palette["bridge"], palette[water])
            else:
                continue
            for x, y in cells:
                self.write(tile, x, y, sign, ink)

    def _sign_sides(self, tile: Tile, sides: Sides) -> None:
        for side, features in sides.items():
            shown = [feature for feature in (*HEXSIDES, "cursor", "lit") if feature in features]
            if not shown:
                continue
            name = "wet " * (shown[-1] in BESIDE_WATER and bool(features & _WATER)) + shown[-1]
            sign = self._side_sign(name, side)
            effects = "bold" + " reverse" * (name in ("cursor", "lit") and sign not in "▄█")
            for x, y in self._cells[side]:
                tile[y][x] = sign, Ink(effects="" if name == "slope" else effects)

    def _mark_access(self, tile: Tile, sides: Sides) -> None:
        for side, features in sides.items():
            if "access" in features and features.isdisjoint(("lit", "cursor")):
                for x, y in self._middles[side][:1]:
                    sign = _ACROSS[side] if self.palette.coloured else self.signs["access"]
                    self.write(tile, x, y, sign, Ink(self.palette["access"]))

    def _mark_bridges(self, tile: Tile, pairs: dict[str, Hexside], scene: Scene) -> None:
        for side, pair in pairs.items():
            if state := scene.bridge(*pair):
                for x, y in self._middles[side]:
                    tile[y][x] = self.pieces.marker(state)

    def _paving(self, hex: Hex, near: tuple[Hex, ...]) -> Paving:
        """The roads in a tile, by its own cells."""
        layout, paving = self.layout, Paving()
        left, top = layout.origin(hex)
        for owner in self._paved.intersection(near):
            if owner not in self._roads:
                self._roads[owner] = road_through(self.board, layout, owner, self._brushes)
            for (x, y), paved in self._roads[owner].items():
                if 0 <= x - left < layout.across and 0 <= y - top < layout.down:
                    pave(paving, (x - left, y - top), *paved)
        return paving

    def _lay_roads(self, tile: Tile, hex: Hex, near: tuple[Hex, ...], sides: Sides) -> None:
        palette = self.palette
        if hex not in self._pavings:
            self._pavings[hex] = self._paving(hex, near)
        for (x, y), (bits, kind) in self._pavings[hex].items():
            features, cell = sides.get(self.layout.plan[y][x], NO_FEATURES), tile[y][x]
            sign = self.signs[kind] if self.look == Look.ASCII else braille(bits)
            if "cursor" in features or "lit" in features or (features and "road" not in features):
                continue
            if "bridge" in features or features & _WATER:
                back = palette["bridge" if "bridge" in features else max(features & _WATER)]
                tile[y][x] = self.signs["bridge"], Ink(palette["road"], back, "bold")
            elif cell[0] not in QUARTERS[1:] or self._is_ground(x, y, sides):
                tile[y][x] = sign, Ink(palette[kind], backdrop(cell))
            elif not features.isdisjoint(HEXSIDES):
                tile[y][x] = sign, Ink(palette["bridge"], cell[1].fore)

    def _is_ground(self, x: int, y: int, sides: Sides) -> bool:
        """Whether a block in this cell only parts two hexes, so that a road may replace it."""
        return False
