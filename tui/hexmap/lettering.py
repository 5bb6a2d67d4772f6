"""Where the names of places go."""

from math import inf

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.layout import Layout, Point
from tui.hexmap.scene import Look, Zoom
from tui.hexmap.signs import HEXSIDES, printable

# What counts against a position for a name, in hexes of distance from the middle of the place.
_OUTSIDE, _OVER_ROAD, _OVER_HEXSIDE = 2, 1, 3


def letter_places(board: Board, layout: Layout, look: Look) -> dict[Hex, dict[Point, str]]:
    """The letters in each tile. A name lies near the middle of its place, where it hides least."""
    letters: dict[Hex, dict[Point, str]] = {}
    taken: set[Point] = set()
    cities = {
        title for title, hexes in board.places.items() if any("city" in board.terrain[h] for h in hexes)
    }
    for title, hexes in sorted(board.places.items(), key=lambda place: place[0] not in cities):
        name, minor = printable(title.partition(" (")[0], look), bool(cities) and title not in cities
        if not hexes or len(name) > layout.width or (minor and layout.zoom == Zoom.OVERVIEW):
            continue
        # Where there are cities there are many towns, and until close zoom they may hide next to nothing.
        least, best = _OVER_HEXSIDE if minor and layout.zoom == Zoom.NORMAL else inf, None
        near = {*hexes} if minor else {near for own in hexes for near in (own, *board.neighbours(own))}
        starts = _starts(layout, hexes, near, len(name))
        sound = [start for start in starts if _on_paper(layout, start[2], start[1], start[1] + len(name))]
        if len(sound) < len(starts):
            least = inf  # a town on the edge has few spots to choose from
        for distance, left, y in sound:
            if distance >= least:
                break
            cost = distance + _hidden(board, layout, y, left, left + len(name))
            if cost < least and taken.isdisjoint((x, y) for x in range(left - 1, left + len(name) + 1)):
                least, best = cost, (left, y)
        if best:
            left, y = best
            for x, letter in enumerate(name, left):
                letters.setdefault(layout.tile_at(x, y), {})[x, y] = letter
                taken.add((x, y))
    return letters


def _starts(
    layout: Layout, hexes: tuple[Hex, ...], near: set[Hex], size: int
) -> list[tuple[float, int, int]]:
    """The cells at which a name could start, each after its distance, nearest first."""
    middle_x, middle_y = (sum(axis) / len(hexes) for axis in zip(*map(layout.centre, hexes), strict=True))
    starts, rim = [], layout.across // 2 * layout.grid.pointy  # a name would be lost off a ragged edge
    for hex in near:
        for x, y in layout.name_spots(hex):
            distance = abs(x - middle_x) / layout.across + abs(y + 0.5 - middle_y) / layout.down
            left = max(0, min(max(x - size // 2, rim), layout.width - rim - size))
            starts.append((distance + _OUTSIDE * (hex not in hexes), left, y))
    return sorted(starts)


def _on_paper(layout: Layout, y: int, left: int, right: int) -> bool:
    """The first and last lines are a saw's edge, and a letter between its teeth would be lost in the dark."""
    return 0 < y < layout.height - 1 or all(layout.hex_at(x, y) for x in range(left, right))


def _hidden(board: Board, layout: Layout, y: int, left: int, right: int) -> int:
    cost = 0
    for tile in layout.tiles(y, left, right):
        start, top = layout.origin(tile)
        covered = layout.plan[y - top][max(0, left - start) : right - start]
        cost += _OVER_ROAD * (tile in board.roads)
        for side, pair in layout.sides(tile).items():
            if (side in covered or layout.zoom == Zoom.OVERVIEW) and not board.hexside(*pair).isdisjoint(
                HEXSIDES
            ):
                cost += _OVER_HEXSIDE
    return cost
