"""Where the names of places go."""

from math import inf

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.flat import Layout, Point
from tui.hexmap.scene import Look, Zoom
from tui.hexmap.signs import printable

# What counts against a position for a name, in hexes of distance from the middle of the place.
_OUTSIDE, _OVER_ROAD, _OVER_HEXSIDE = 2, 1, 3


def letter_places(board: Board, layout: Layout, look: Look) -> dict[Hex, dict[Point, str]]:
    """The letters in each tile. A name lies near the middle of its place, where it hides least."""
    letters: dict[Hex, dict[Point, str]] = {}
    taken: set[Point] = set()
    for title, hexes in board.places.items():
        name = printable(title, look)
        if not hexes or len(name) > layout.width:
            continue
        least, best = inf, None
        for distance, left, y in _starts(board, layout, hexes, len(name)):
            if distance >= least:
                break
            cost = distance + _hidden(board, layout, y, left, left + len(name))
            if cost < least and taken.isdisjoint((x, y) for x in range(left - 1, left + len(name) + 1)):
                least, best = cost, (left, y)
        if best:
            left, y = best
            for x, letter in enumerate(name, left):
                letters.setdefault(next(layout.tiles(y, x, x + 1)), {})[x, y] = letter
                taken.add((x, y))
    return letters


def _starts(board: Board, layout: Layout, hexes: tuple[Hex, ...], size: int) -> list[tuple[float, int, int]]:
    """The cells at which a name could start, each after its distance, nearest first."""
    middle_x, middle_y = (sum(axis) / len(hexes) for axis in zip(*map(layout.centre, hexes), strict=True))
    starts = []
    for hex in {near for own in hexes for near in (own, *board.neighbours(own))}:
        x, y = layout.origin(hex)
        x, y = x + (layout.across + layout.slant) // 2, y + (layout.zoom == Zoom.CLOSE) * 2
        distance = abs(x - middle_x) / layout.across + abs(y + 0.5 - middle_y) / layout.down
        left = max(0, min(x - size // 2, layout.width - size))
        starts.append((distance + _OUTSIDE * (hex not in hexes), left, y))
    return sorted(starts)


def _hidden(board: Board, layout: Layout, y: int, left: int, right: int) -> int:
    cost = 0
    for tile in layout.tiles(y, left, right):
        start, top = layout.origin(tile)
        covered = layout.plan[y - top][max(0, left - start) : right - start]
        cost += _OVER_ROAD * (tile in board.roads)
        for side, pair in layout.sides(tile).items():
            if (side in covered or layout.zoom == Zoom.OVERVIEW) and board.hexside(*pair) - {"road"}:
                cost += _OVER_HEXSIDE
    return cost
