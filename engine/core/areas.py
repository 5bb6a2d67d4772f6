"""Areas of a map, as scenarios write them: "Werneck, columns 45-58 and rows 1-16 and not woods"."""

import re

from engine.core.board import Board
from engine.core.errors import DataError
from engine.core.hexes import EDGES, Hex, label, read_hex, read_hexes


def read_area(board: Board, text: str) -> frozenset[Hex]:
    """Commas join areas, "and" keeps what two share, and "not" turns one inside out."""
    if text not in board.areas:
        board.areas[text] = _read(board, text)
    return board.areas[text]


def _read(board: Board, text: str) -> frozenset[Hex]:
    area: set[Hex] = set()
    for part in " ".join(text.lower().split()).split(","):
        if part.strip():
            shared = set(board.hexes)
            for term in part.strip().split(" and "):
                if term.startswith("not "):
                    shared -= _term(board, term.removeprefix("not "))
                else:
                    shared &= _term(board, term)
            area |= shared
    return frozenset(area)


def _term(board: Board, term: str) -> set[Hex]:
    grid = board.grid
    if term == "anywhere":
        return set(board.hexes)
    if term == "roads":
        return set(board.roads)
    if term == "road exits":
        return set(board.exits)
    if term in board.data.terrain:
        return {hex for hex, kinds in board.terrain.items() if term in kinds}
    if term.removesuffix(" edge") in EDGES:
        return set(board.edge(term.removesuffix(" edge")))
    if found := re.fullmatch(r"(column|row)s? ([0-9]{1,2})(?: ?- ?([0-9]{1,2}))?", term):
        span = range(int(found[2]), int(found[3] or found[2]) + 1)
        by_line = (found[1] == "row") == grid.pointy
        return {hex for hex in board.terrain if (hex // 100 if by_line else hex % 100) in span}
    if found := re.fullmatch(r"within ([0-9]{1,2}) of (?!within)(.+)", term):
        return {near for hex in _term(board, found[2]) for near in grid.within(hex, int(found[1]))}
    if found := re.fullmatch(r"(north|south) of the line (\S+) to (\S+)", term):
        return _beyond_line(board, found[1] == "south", read_hex(found[2]), read_hex(found[3]))
    if re.fullmatch(r"[0-9 -]+", term):
        hexes = set(read_hexes(term))
        if outside := [hex for hex in hexes if hex not in grid]:
            raise DataError(f"{label(min(outside))} is not on the {board.data.name} map.")
        return hexes
    return set(board.named(term))


def _beyond_line(board: Board, south: bool, a: Hex, b: Hex) -> set[Hex]:
    """The hexes whose centres lie on the line between two others, or to one side of it."""
    (x0, y0), (x1, y1) = sorted(map(board.grid.position, (a, b)))
    area = set()
    for hex in board.grid:
        x, y = board.grid.position(hex)
        below = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
        if x0 <= x <= x1 and (below >= 0 if south else below <= 0):
            area.add(hex)
    return area
