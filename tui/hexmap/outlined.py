"""Normal and close zoom, where every hex has an outline and every hexside shows."""

from engine.core.board import NO_FEATURES, Board
from engine.core.hexes import Hex, label
from tui.hexmap.courses import Dots, braille, road_through
from tui.hexmap.flat import FALLING, LEVEL, OWN, RISING, Layout, Point
from tui.hexmap.painter import Painter, Tile
from tui.hexmap.palette import VOID, Cell, Ground, Ink
from tui.hexmap.scene import Look, Scene, Zoom
from tui.hexmap.signs import HEXSIDES, QUARTERS

Sides = tuple[frozenset[str], ...]  # the features of a tile's sides, in the layout's order
_SOLID = ("slope", "embankment", "stream", "river", "lit", "cursor")
_OUTLINE = 0.5  # how strongly it is inked
_WATER = frozenset(("stream", "river"))
# The cells of a tile that carry the terrain's sign.
_SCATTER: dict[Zoom, tuple[Point, ...]] = {
    Zoom.NORMAL: ((2, 0), (3, 0)),
    Zoom.CLOSE: ((3, 1), (5, 1), (2, 2), (4, 2), (6, 2)),
}


class OutlinedPainter(Painter):
    def __init__(self, board: Board, layout: Layout, look: Look) -> None:
        super().__init__(board, layout, look)
        self._blanks: dict[tuple[tuple[Ground, ...], Sides], Tile] = {}
        self._roads: dict[Hex, Dots] = {}
        self._cells = {
            part: [(x, y) for y, row in enumerate(layout.plan) for x, at in enumerate(row) if at == part]
            for part in layout.bands
        }

    def paint(self, hex: Hex, scene: Scene, cursor: Hex | None) -> Tile:
        pairs = self.layout.sides(hex)
        owners = (pairs[RISING][0], pairs[FALLING][0], hex)
        grounds = tuple([self.ground(each, scene) for each in (*owners, pairs[LEVEL][1])])
        sides = tuple([self._features(pair, scene, cursor) for pair in pairs.values()])
        # Most tiles are alike until roads, names and counters go on.
        if (grounds, sides) not in self._blanks:
            self._blanks[grounds, sides] = self._blank(grounds, dict(zip(pairs, sides, strict=True)))
        tile = [row.copy() for row in self._blanks[grounds, sides]]
        if not self.board.roads.isdisjoint((*owners, hex - 1, hex + 1)) or hex in self.board.road_exits:
            self._lay_roads(tile, hex, owners, dict(zip(pairs, sides, strict=True)))
        if self.layout.zoom == Zoom.CLOSE and grounds[2] is not VOID and not self._named(hex):
            ink = self.palette.faint("number", self.palette.fill(grounds[2]), 0.55)
            self._number(tile, hex, ink)
        self.write_names(tile, hex)
        for owner in owners:
            self.write_pieces(tile, hex, owner, scene)
        return tile

    def _named(self, hex: Hex) -> bool:
        """Whether a place name runs into the hex's number."""
        left, top = self.layout.face(hex)
        return hex in self.letters and any(y == top and x >= left for x, y in self.letters[hex])

    def _number(self, tile: Tile, hex: Hex, ink: Ink) -> None:
        """The number parts in the middle to let a road from the north through."""
        if hex not in self.board.roads or tile[0][4][0] == " ":
            tile[0][2:6] = [(digit, ink) for digit in label(hex)]
        else:
            tile[0][2:4] = [(digit, ink) for digit in label(hex)[:2]]
            tile[0][5:7] = [(digit, ink) for digit in label(hex)[2:]]

    def _features(self, pair: tuple[Hex, Hex], scene: Scene, cursor: Hex | None) -> frozenset[str]:
        features = self.board.features.get(pair, NO_FEATURES)
        if scene.hexsides and (pair in scene.hexsides or pair[::-1] in scene.hexsides):
            return features | {"lit"}
        return features | {"cursor"} if cursor in pair else features

    def _blank(self, grounds: tuple[Ground, ...], sides: dict[str, frozenset[str]]) -> Tile:
        north_west, south_west, own, south = grounds
        palette = self.palette
        cells = {
            OWN: self._open(own),
            "n": self._open(north_west),
            "s": self._open(south_west),
            RISING: self._outline(RISING, north_west, own),
            FALLING: self._outline(FALLING, south_west, own),
            LEVEL: self._outline(LEVEL, own, south),
        }
        tile = [[cells[part] for part in row] for row in self.layout.plan]
        if own.closed or own.kind not in ("clear", "void"):
            sign = self.signs["closed" if own.closed and own.kind == "clear" else own.kind]
            ink = palette.faint("black" if own.closed else f"on {own.kind}", palette.fill(own), 0.8)
            for x, y in _SCATTER[self.layout.zoom]:
                tile[y][x] = sign, ink if own.closed else ink._replace(effects="")
        if palette.coloured:
            self._colour_sides(tile, grounds, sides)
        else:
            self._sign_sides(tile, sides)
        return tile

    def _open(self, ground: Ground) -> Cell:
        return " ", self.palette.faint("outline", self.palette.fill(ground), _OUTLINE)

    def _outline(self, side: str, a: Ground, b: Ground) -> Cell:
        if a is VOID and b is VOID:
            return self._open(VOID)
        back = self.palette.fill(a) if side == LEVEL else self.palette.between(a, b)
        return self.signs[side], self.palette.faint("outline", back, _OUTLINE)

    def _colour_sides(
        self, tile: Tile, grounds: tuple[Ground, ...], sides: dict[str, frozenset[str]]
    ) -> None:
        """Solid bands, a quarter of a cell at a time, so that they join up from side to side."""
        palette, layout = self.palette, self.layout
        north_west, south_west, own, _ = grounds
        quarters: dict[Point, dict[int, str]] = {}
        for feature in _SOLID:
            for side, features in sides.items():
                for x, y in layout.bands[side] if feature in features else ():
                    quarters.setdefault((x // 2, y // 2), {})[1 << x % 2 + y % 2 * 2] = feature
        for side, west, shape in ((RISING, north_west, "▟"), (FALLING, south_west, "▜")):
            if (west is VOID) != (own is VOID):
                for x, y in self._cells[side]:
                    tile[y][x] = shape, Ink(palette.fill(own), palette.fill(west))
        for (x, y), held in quarters.items():
            top = max(held.values(), key=_SOLID.index)
            under = [feature for feature in held.values() if feature != top]
            bits = sum(bit for bit, feature in held.items() if feature == top or len(held) < 4)
            back = palette[under[0]] if under and len(held) == 4 else tile[y][x][1].back
            dashed = top == "embankment" and layout.plan[y][x] == LEVEL and (x - layout.slant) % 2 == 1
            tile[y][x] = QUARTERS[bits], Ink(palette["sleeper" if dashed else top], back)
        for side, features in sides.items():
            if features.isdisjoint(("lit", "cursor")):
                for x, y in self._cells[side]:
                    if "embankment" in features and features & _WATER:
                        tile[y][x] = (
                            self.signs["embankment"],
                            Ink(palette["black"], palette["stream"], "bold"),
                        )
                    elif "crest" in features:
                        over = [feature for feature in _SOLID if feature in features]
                        back = palette[over[-1]] if over else tile[y][x][1].back
                        tile[y][x] = self.signs["crest"], Ink(palette["crest"], back)

    def _sign_sides(self, tile: Tile, sides: dict[str, frozenset[str]]) -> None:
        for side, features in sides.items():
            shown = [feature for feature in (*HEXSIDES, "cursor", "lit") if feature in features]
            if not shown:
                continue
            name = "wet embankment" if shown[-1] == "embankment" and features & _WATER else shown[-1]
            sign = "▄" if self.signs[name] == "█" and side == LEVEL else self.signs[name]
            effects = "bold" + " reverse" * (name in ("cursor", "lit") and sign not in "▄█")
            for x, y in self._cells[side]:
                tile[y][x] = sign, Ink(effects="" if name == "slope" else effects)

    def _lay_roads(
        self, tile: Tile, hex: Hex, owners: tuple[Hex, ...], sides: dict[str, frozenset[str]]
    ) -> None:
        layout, palette = self.layout, self.palette
        left, top = layout.origin(hex)
        dots: Dots = {}
        for owner in (*owners, hex - 1, hex + 1):
            if owner in self.board.roads or owner in self.board.road_exits:
                if owner not in self._roads:
                    self._roads[owner] = road_through(self.board, layout, owner, self.look != Look.ASCII)
                for (x, y), bits in self._roads[owner].items():
                    if 0 <= x - left < layout.across and 0 <= y - top < layout.down:
                        dots[x - left, y - top] = dots.get((x - left, y - top), 0) | bits
        for (x, y), bits in dots.items():
            features = sides.get(layout.plan[y][x], NO_FEATURES)
            sign = self.signs["road"] if self.look == Look.ASCII else braille(bits)
            if "cursor" in features or "lit" in features or (features and "road" not in features):
                continue
            if "bridge" in features or features & _WATER:
                back = palette["bridge" if "bridge" in features else max(features & _WATER)]
                tile[y][x] = self.signs["bridge"], Ink(palette["road"], back, "bold")
            elif tile[y][x][0] in QUARTERS[1:]:
                if not features.isdisjoint(HEXSIDES):
                    tile[y][x] = sign, Ink(palette["bridge"], tile[y][x][1].fore)
            else:
                tile[y][x] = sign, Ink(palette["road"], tile[y][x][1].back)
