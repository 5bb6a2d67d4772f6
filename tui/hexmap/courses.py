"""Roads and other thin lines, traced in braille dots: two across a cell and four down."""

from functools import lru_cache
from math import floor, hypot

from engine.core.board import ROAD_CLASSES, Board
from engine.core.hexes import Hex
from tui.hexmap.layout import Layout, Point, Spot

Dots = dict[Point, int]  # cell -> braille bits
Paving = dict[Point, tuple[int, str]]  # cell -> braille bits, and the best class of road there
Brush = tuple[float, ...]  # how far to one side of the line each dot goes
THIN: Brush = (0,)
WIDE: Brush = (-0.5, 0.5)
DOUBLE: Brush = (-1, 1)
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def braille(bits: int) -> str:
    return chr(0x2800 + bits)


def trace(dots: Dots, start: Spot, bend: Spot, end: Spot, brush: Brush = THIN) -> None:
    """Add a curve that leaves `start` toward `bend` and comes from there to `end`."""
    (ax, ay), (bx, by), (cx, cy) = start, bend, end
    steps = round(2 * (abs(ax - bx) + abs(bx - cx)) + 4 * (abs(ay - by) + abs(by - cy))) + 1
    for step in range(steps):
        t = (step + 0.5) / steps
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t * t
        x, y = 2 * (a * ax + b * bx + c * cx) - 0.01, 4 * (a * ay + b * by + c * cy) - 0.01
        steep = abs((1 - t) * (by - ay) + t * (cy - by)) * 2 > abs((1 - t) * (bx - ax) + t * (cx - bx))
        for aside in brush:
            dot_x, dot_y = (x + aside, y) if steep else (x, y + aside)
            (column, across), (row, down) = divmod(floor(dot_x), 2), divmod(floor(dot_y), 4)
            dots[column, row] = dots.get((column, row), 0) | _BITS[across][down]


def brushes_for(board: Board) -> dict[str, Brush]:
    """The classes of road that the map has, best first. Each is drawn differently."""
    classes = [kind for kind in ROAD_CLASSES if kind in board.listed or kind in board.exits.values()]
    brushes = {"autobahn": DOUBLE, "highway": WIDE, "road": THIN if len(classes) > 1 else WIDE}
    return {kind: brushes[kind] for kind in classes}


def pave(paving: Paving, cell: Point, bits: int, kind: str) -> None:
    if cell in paving:
        under, other = paving[cell]
        bits, kind = bits | under, min(kind, other, key=ROAD_CLASSES.index)
    paving[cell] = bits, kind


def road_through(board: Board, layout: Layout, hex: Hex, brushes: dict[str, Brush]) -> Paving:
    """The roads of one hex that there is a brush for, from hexside to hexside."""
    around = board.grid.around(hex)
    centre = x, y = layout.centre(hex)
    ways = [(layout.centre(other), kind) for other in around if (kind := board.road_class(hex, other))]
    if hex in board.exits and (outside := [layout.centre(h) for h in around if h not in board.grid]):
        from_x, from_y = ways[0][0] if ways else centre
        furthest = sorted(outside, key=lambda to: hypot(to[0] - from_x, 2 * (to[1] - from_y)))[-1]
        ways.append((furthest, board.exits[hex]))
    left, top = layout.origin(hex)
    ends = tuple(
        ((round((x + to_x) / 2 - left, 3), round((y + to_y) / 2 - top, 3)), kind, brushes[kind])
        for (to_x, to_y), kind in ways
        if kind in brushes
    )
    shape = _road_shape((round(x - left, 3), round(y - top, 3)), ends)
    return {(left + x, top + y): paved for (x, y), paved in shape.items()}


@lru_cache(maxsize=2048)
def _road_shape(centre: Spot, ends: tuple[tuple[Spot, str, Brush], ...]) -> Paving:
    """A curve for two ends of one road, or else a junction."""
    through = len(ends) == 2 and ends[0][1] == ends[1][1]
    paving: Paving = {}
    for start, kind, brush in ends[:1] if through else ends:
        dots: Dots = {}
        trace(dots, start, centre, ends[1][0] if through else centre, brush)
        for cell, bits in dots.items():
            pave(paving, cell, bits, kind)
    return paving
