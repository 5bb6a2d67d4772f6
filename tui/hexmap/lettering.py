"""Where the names of places go."""

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.flat import Layout, Point
from tui.hexmap.scene import Look, Zoom
from tui.hexmap.signs import printable


def letter_places(board: Board, layout: Layout, look: Look) -> dict[Hex, dict[Point, str]]:
    """The letters in each tile. A name lies near the middle of its place, where it hides least."""
    letters: dict[Hex, dict[Point, str]] = {}
    lined = {hex for hex, _ in board.features}
    taken: set[Point] = set()
    for title, hexes in board.places.items():
        name = printable(title, look)
        if not hexes or len(name) > layout.width:
            continue
        starts = [
            (cost, x, y)
            for cost, x, y in _starts(board, layout, lined, hexes, len(name))
            if taken.isdisjoint((x + i, y) for i in range(-1, len(name) + 1))
        ]
        if starts:
            _, left, y = min(starts)
            for x, letter in enumerate(name, left):
                letters.setdefault(next(layout.tiles(y, x, x + 1)), {})[x, y] = letter
                taken.add((x, y))
    return letters


def _starts(
    board: Board, layout: Layout, lined: set[Hex], hexes: tuple[Hex, ...], size: int
) -> list[tuple[float, int, int]]:
    middle_x, middle_y = (sum(axis) / len(hexes) for axis in zip(*map(layout.centre, hexes), strict=True))
    starts = []
    for hex in {near for own in hexes for near in board.grid.within(own, 1)}:
        x, _ = layout.centre(hex)
        y = layout.origin(hex)[1] + (layout.zoom == Zoom.CLOSE) * 2
        left = max(0, min(round(x - size / 2), layout.width - size))
        cost = (
            abs(x - middle_x) / layout.across + abs(y + 0.5 - middle_y) / layout.down + 2 * (hex not in hexes)
        )
        for tile in layout.tiles(y, left, left + size):
            cost += tile in board.roads
            if tile not in lined:
                continue
            start, top = layout.origin(tile)
            hidden = layout.plan[y - top][max(0, left - start) : left + size - start]
            for side, pair in layout.sides(tile).items():
                if (side in hidden or not layout.slant) and board.hexside(*pair) - {"road"}:
                    cost += 3
        starts.append((cost, left, y))
    return starts
