"""What the painters of the three zooms share."""

from abc import ABC, abstractmethod

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.layout import Layout, Point
from tui.hexmap.lettering import Lettering
from tui.hexmap.palette import VOID, Cell, Ground, Ink, ground_of, palette_for
from tui.hexmap.pieces import Pieces, PointyPieces
from tui.hexmap.scene import Look, Scene, Theme
from tui.hexmap.signs import signs_for

Tile = list[list[Cell]]
_UNTOUCHED: Cell = ("", Ink())


class Painter(ABC):
    def __init__(self, board: Board, layout: Layout, look: Look, theme: Theme) -> None:
        self.board, self.layout, self.look = board, layout, look
        self.palette, self.signs = palette_for(look, theme), signs_for(look, board.listed)
        self.pieces = (PointyPieces if board.grid.pointy else Pieces)(look, layout.zoom, self.palette)
        self.lettering = Lettering(board, layout, look)
        plain = {kinds: ground_of(kinds) for kinds in set(board.terrain.values())}
        self._grounds = {hex: plain[kinds] for hex, kinds in board.terrain.items()}
        for hex in self._grounds.keys() - board.hexes:
            self._grounds[hex] = self._grounds[hex]._replace(closed=True)

    @abstractmethod
    def paint(self, hex: Hex, scene: Scene, cursor: Hex | None) -> Tile:
        """The cells of the tile of `hex`, which may be just off the map."""

    @abstractmethod
    def write_scene(self, tile: Tile, hex: Hex, scene: Scene) -> None:
        """All that lies on top of the map in the tile of `hex`, but for the cursor."""

    def covered(self, hex: Hex, scene: Scene) -> set[Point]:
        """The cells of the map that the scene writes over, in the tile of `hex`."""
        tile, (left, top) = [[_UNTOUCHED] * len(row) for row in self.layout.plan], self.layout.origin(hex)
        self.write_scene(tile, hex, scene)
        rows = enumerate(tile, top)
        return {(x, y) for y, row in rows for x, cell in enumerate(row, left) if cell is not _UNTOUCHED}

    def ground(self, hex: Hex, scene: Scene) -> Ground:
        ground, mark = self._grounds.get(hex, VOID), scene.marks.get(hex)
        if mark and ground is not VOID:
            return Ground(ground.kind, mark.tint, ground.closed, ground.signs)
        return ground

    def write(self, tile: Tile, x: int, y: int, text: str, ink: Ink) -> None:
        """Put down as much of `text` as falls in the tile."""
        if 0 <= y < len(tile):
            row = tile[y]
            for at, char in enumerate(text, x):
                if 0 <= at < len(row):
                    row[at] = char, ink if ink.back else Ink(ink.fore, backdrop(row[at]), ink.effects)

    def write_names(self, tile: Tile, hex: Hex) -> None:
        if letters := self.lettering.letters.get(hex):
            left, top = self.layout.origin(hex)
            for (x, y), letter in letters.items():
                if not self._is_cursor(tile[y - top][x - left]):
                    self.write(tile, x - left, y - top, letter, Ink(self.palette["name"], "", "bold italic"))

    def _is_cursor(self, cell: Cell) -> bool:
        return (
            cell[1].fore == self.palette["cursor"]
            if self.palette.coloured
            else cell[0] == self.signs["cursor"]
        )

    def write_pieces(self, tile: Tile, hex: Hex, owner: Hex, scene: Scene) -> None:
        if owner in scene.tokens or owner in scene.marks or owner in scene.markers:
            (left, top), (face_x, face_y) = self.layout.origin(hex), self.layout.face(owner)
            for x, y, text, ink in self.pieces.on(owner, scene):
                self.write(tile, face_x + x - left, face_y + y - top, text, ink)


def backdrop(cell: Cell) -> str:
    """The colour that fills most of a cell."""
    return cell[1].fore if cell[0] in "▅▆▇█" else cell[1].back
