"""Where the names of places go."""

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.flat import Layout, Point
from tui.hexmap.scene import Look, Zoom
from tui.hexmap.signs import printable


def letter_places(board: Board, layout: Layout, look: Look) -> dict[Hex, dict[Point, str]]:
    """The letters in each tile. A name lies near the middle of its place, where it hides least."""
    letters: dict[Hex, dict[Point, str]] = {}
    taken: set[Point] = set()
    for title, hexes in board.places.items():
        name = printable(title, look)
        if not hexes or len(name) > layout.width:
            continue
        starts = [
            (cost, x, y)
            for cost, x, y in _starts(board, layout, hexes, len(name))
            if taken.isdisjoint((x + i, y) for i in range(-1, len(name) + 1))
        ]
        if starts:
            _, left, y = min(starts)
            for x, letter in enumerate(name, left):
                letters.setdefault(next(layout.tiles(y, x, x + 1)), {})[x, y] = letter
                taken.add((x, y))
    return letters


def _starts(board: Board, layout: Layout, hexes: tuple[Hex, ...], size: int) -> list[tuple[float, int, int]]:
    middle_x, middle_y = (sum(axis) / len(hexes) for axis in zip(*map(layout.centre, hexes), strict=True))
    starts = []
    for hex in {*hexes, *(other for hex in hexes for other in (hex - 1, hex + 1) if other in board.grid)}:
        x, _ = layout.centre(hex)
        y = layout.origin(hex)[1] + (layout.zoom == Zoom.CLOSE) * 2
        left = max(0, min(round(x - size / 2), layout.width - size))
        cost = abs(x - middle_x) / layout.across + abs(y + 0.5 - middle_y) / layout.down + (hex not in hexes)
        for tile in layout.tiles(y, left, left + size):
            crossed = sum(bool(board.hexside(*pair) - {"road"}) for pair in layout.sides(tile).values())
            cost += crossed + (tile in board.roads) * 0.7
        starts.append((cost, left, y))
    return starts
