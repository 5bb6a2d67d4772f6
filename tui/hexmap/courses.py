"""Roads and other thin lines, traced in braille dots: two across a cell and four down."""

from math import floor, hypot

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.flat import Layout, Point, Spot

Dots = dict[Point, int]  # cell -> braille bits
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def braille(bits: int) -> str:
    return chr(0x2800 + bits)


def trace(dots: Dots, start: Spot, bend: Spot, end: Spot, wide: bool = False) -> None:
    """Add a curve that leaves `start` toward `bend` and comes from there to `end`."""
    (ax, ay), (bx, by), (cx, cy) = start, bend, end
    steps = round(2 * (abs(ax - bx) + abs(bx - cx)) + 4 * (abs(ay - by) + abs(by - cy))) + 1
    for step in range(steps):
        t = (step + 0.5) / steps
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t * t
        x, y = 2 * (a * ax + b * bx + c * cx) - 0.01, 4 * (a * ay + b * by + c * cy) - 0.01
        brush = [(x, y)]
        if wide:
            steep = abs((1 - t) * (by - ay) + t * (cy - by)) * 2 > abs((1 - t) * (bx - ax) + t * (cx - bx))
            brush = [(x - 0.5, y), (x + 0.5, y)] if steep else [(x, y - 0.5), (x, y + 0.5)]
        for x, y in brush:
            (column, across), (row, down) = divmod(floor(x), 2), divmod(floor(y), 4)
            dots[column, row] = dots.get((column, row), 0) | _BITS[across][down]


def road_through(board: Board, layout: Layout, hex: Hex, wide: bool) -> Dots:
    """The roads of one hex, from hexside to hexside: a curve for two ends, or else a junction."""
    around = board.grid.around(hex)
    centre = x, y = layout.centre(hex)
    ways = [layout.centre(other) for other in around if "road" in board.hexside(hex, other)]
    if hex in board.road_exits:
        outside = [layout.centre(other) for other in around if other not in board.grid]
        inward = ways[0] if ways else centre
        ways += sorted(outside, key=lambda to: hypot(to[0] - inward[0], 2 * (to[1] - inward[1])))[-1:]
    ends = [((x + to_x) / 2, (y + to_y) / 2) for to_x, to_y in ways]
    dots: Dots = {}
    if len(ends) == 2:
        trace(dots, ends[0], centre, ends[1], wide)
    else:
        for end in ends:
            trace(dots, end, centre, centre, wide)
    return dots
