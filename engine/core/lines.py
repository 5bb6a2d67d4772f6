"""The straight line between two hex centres, traced in whole numbers so that grazes are exact."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.hexes import STEPS, Grid, Hex

Hexside = tuple[Hex, Hex]

# Corner n lies between the hexsides toward directions n - 1 and n.
CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
CENTRES = ((0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1))


class Vertex(NamedTuple):
    """A corner that the line passes through, and the hexsides that meet there from either hand."""

    left: tuple[Hexside, ...]
    right: tuple[Hexside, ...]


class Line(NamedTuple):
    hexes: tuple[Hex, ...]  # those whose interior it enters, in order, both ends included
    crossed: tuple[Hexside, ...]  # crossed between their corners, as (near hex, far hex)
    along: tuple[Hexside, ...]
    vertices: tuple[Vertex, ...]
    last: tuple[Hex, ...]  # the hex that it comes from into the far end, or the two beside a hexside


def trace(grid: Grid, start: Hex, end: Hex) -> Line:
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    shape = line_shape(grid.is_shifted(start), x1 - x0, y1 - y0)

    def placed(hexsides: tuple[Hexside, ...]) -> tuple[Hexside, ...]:
        return tuple((start + a, start + b) for a, b in hexsides)

    return Line(
        tuple(start + hex for hex in shape.hexes),
        placed(shape.crossed),
        placed(shape.along),
        tuple(Vertex(placed(left), placed(right)) for left, right in shape.vertices),
        tuple(start + hex for hex in shape.last),
    )


def approach(grid: Grid, start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The `last` of a line, with no need to trace it."""
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    dx, dy, steps = x0 - x1, y0 - y1, STEPS[grid.is_shifted(end)]
    corners = [dx * y - dy * x for x, y in CORNERS]
    for way in range(6):
        if corners[way] < 0 <= (corner := corners[(way + 1) % 6]):
            return (end + steps[way],) if corner else (end + steps[(way + 1) % 6], end + steps[way])
    return ()


def may_touch(x0: int, y0: int, x1: int, y1: int, x: int, y: int) -> bool:
    """False if the line between two centres plainly misses the hex at a third, and its corners."""
    if not (x0 - 3 <= x <= x1 + 3 or x1 - 3 <= x <= x0 + 3):
        return False
    dx, dy = x1 - x0, y1 - y0
    return abs(dx * (y - y0) - dy * (x - x0)) <= abs(dy) + max(abs(dx), abs(dy))


@lru_cache(maxsize=2048)
def line_shape(shifted: bool, dx: int, dy: int) -> Line:
    """The line to a centre (dx, dy) away, its hexes given as differences from the first one's number."""
    # How far to the right of the line each corner and each neighbour lies, measured from a centre.
    corners = [dx * y - dy * x for x, y in CORNERS]
    centres = [dx * y - dy * x for x, y in CENTRES]
    ahead = [(n, corners[n], corners[(n + 1) % 6]) for n in range(6) if corners[n] < corners[(n + 1) % 6]]
    columns = dx // 3
    goal = 100 * columns + (dy + shifted - (shifted ^ bool(columns % 2))) // 2
    here = offset = 0
    hexes = [here]
    crossed: list[Hexside] = []
    along: list[Hexside] = []
    vertices: list[Vertex] = []
    last: tuple[Hex, ...] = ()
    while here != goal:
        for way, before, corner in ahead:  # noqa: B007
            if before < -offset <= corner:
                break
        steps = STEPS[shifted]
        last = (here,)
        if offset + corner:
            crossed.append((here, here + steps[way]))
            ways = [way]
        else:
            turn = (way + 1) % 6
            left, right = here + steps[way], here + steps[turn]
            to_left, to_right, between = (here, left), (here, right), (left, right)
            # The third hexside at this corner leads away from the centre, in line with the corner.
            if corner == 0:
                far = left + STEPS[shifted ^ bool(way % 3)][turn]
                along.append(between)
                vertices += [Vertex((to_left,), (to_right,)), Vertex(((left, far),), ((right, far),))]
                ways, last = [way, turn], between
            elif corner > 0:
                vertices.append(Vertex((to_left,), (to_right, between)))
                ways = [way]
            else:
                vertices.append(Vertex((to_left, between), (to_right,)))
                ways = [turn]
        for way in ways:
            here += STEPS[shifted][way]
            offset += centres[way]
            shifted ^= bool(way % 3)
        hexes.append(here)
    return Line(tuple(hexes), tuple(crossed), tuple(along), tuple(vertices), last)
