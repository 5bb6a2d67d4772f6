"""The stock maps, and ways to trace across them."""

from functools import cache
from itertools import pairwise

from msgspec import convert

from engine.core.board import Board, MapData
from scenarios.catalogue import STOCK
from scenarios.files import read_toml


@cache
def stock_board(folder):
    return Board(convert(read_toml(STOCK / folder / "map.toml"), MapData))


def spread(board, starts, can_cross=lambda here, there: True):
    found, frontier = set(starts), list(starts)
    while frontier:
        here = frontier.pop()
        for there in board.neighbours(here):
            if there not in found and can_cross(here, there):
                found.add(there)
                frontier.append(there)
    return found


def by_road(board, starts, kind="road", inside=None):
    inside = board.hexes if inside is None else inside
    return spread(board, starts, lambda a, b: b in inside and kind in board.hexside(a, b))


def hexsides(board, *features):
    """Those that have all of `features`, each once."""
    return {(a, b) for (a, b), found in board.features.items() if a < b and found.issuperset(features)}


def is_unbroken(board, line):
    """Whether each hexside meets the next at a corner."""
    corners = ({*side, *onward} for side, onward in pairwise(line))
    return all(
        len(three) == 3 and all(board.grid.distance(a, b) < 2 for a in three for b in three)
        for three in corners
    )


def toward(grid, hex, direction):
    return grid.around(hex)[grid.directions.index(direction)]
