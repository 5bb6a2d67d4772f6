"""Checks that every game makes of its data files."""

from collections.abc import Collection, Iterable

from engine.core.areas import read_area
from engine.core.board import Board
from engine.core.errors import DataError, unknown
from engine.core.hexes import Hex

MOST_COUNTERS = 5000


def need_few_counters(count: int) -> None:
    if count > MOST_COUNTERS:
        raise DataError(f"there are {count:,} counters: the limit is {MOST_COUNTERS:,}.")


def need_names(what: str, names: Iterable[str], known: Iterable[str]) -> None:
    allowed = list(known)
    for name in names:
        if name not in allowed:
            raise unknown(what, name, allowed)


def need_terrain(board: Board, in_hexes: Iterable[str], on_hexsides: Iterable[str]) -> None:
    """A map may have only the terrain that the rules know."""
    need_names("terrain", sorted(set[str]().union(*board.terrain.values())), in_hexes)
    need_names("hexside feature", board.listed, on_hexsides)


def need_rows(chart: str, rows: Collection[str], needed: Collection[str]) -> None:
    """A chart must have the rows that the rules look up by name, and no others."""
    need_names(f"row of {chart}", rows, needed)
    if missing := [key for key in needed if key not in rows]:
        raise DataError(f"the chart {chart} lacks the row {missing[0]!r}.")


def need_area(board: Board, text: str) -> frozenset[Hex]:
    area = read_area(board, text)
    if not area:
        raise DataError(f"the area {text[:60]!r} holds no hex that is in play.")
    return area


def need_edge(board: Board, text: str) -> frozenset[Hex]:
    area = need_area(board, text)
    if not all(map(board.edges_of, area)):
        raise DataError(f"the area {text[:60]!r} must lie on the edge of the map.")
    return area
