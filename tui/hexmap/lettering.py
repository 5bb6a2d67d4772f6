"""Where the names of places go. A name is whole or absent: it moves aside for whatever would cover it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from math import inf
from typing import NamedTuple

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.layout import Layout, Point
from tui.hexmap.scene import Look, Zoom
from tui.hexmap.signs import HEXSIDES, printable

# What counts against a position for a name, in hexes of distance from the middle of the place.
_OUTSIDE, _OVER_ROAD, _OVER_HEXSIDE = 2, 1, 3
_REFUGES = 12  # the most spots that a name tries when its own is covered


class Label(NamedTuple):
    """A name at one position."""

    letters: tuple[tuple[Point, str], ...]
    cells: frozenset[Point]  # with one more at each end, which no other name may take
    tiles: tuple[Hex, ...]


class Lettering:
    """What it shows depends on the scene alone, and never on an earlier one."""

    def __init__(self, board: Board, layout: Layout, look: Look) -> None:
        self._board, self._layout, self._look = board, layout, look
        self.letters: dict[Hex, dict[Point, str]] = {}  # by tile
        self._homes = dict(self._settle())
        self._reserved = {cell for home in self._homes.values() for cell, _ in home.letters}
        self._refuges: dict[str, list[Label]] = {}
        self._covered: dict[Hex, Collection[Point]] = {}
        self._shown: set[Label] = set()
        self._show(set(self._homes.values()))

    def update(self, stale: Iterable[Hex], covered_in: Callable[[Hex], Collection[Point]]) -> set[Hex]:
        """What lies in the `stale` tiles may have changed. Returns the tiles whose letters have."""
        known = self._covered
        moved = {tile: now for tile in known.keys() & stale if (now := covered_in(tile)) != known[tile]}
        if known and not moved:
            return set()
        known.update(moved)

        def is_clear(label: Label) -> bool:
            for tile in label.tiles:
                if tile not in known:
                    known[tile] = covered_in(tile)
                if known[tile] and any(cell in known[tile] for cell, _ in label.letters):
                    return False
            return True

        shown, taken = set(), set[Point]()
        for title, home in self._homes.items():
            if is_clear(home):
                shown.add(home)
                continue
            free = (each for each in self._refuges_of(title) if taken.isdisjoint(each.cells))
            if refuge := next(filter(is_clear, free), None):
                shown.add(refuge)
                taken.update(cell for cell, _ in refuge.letters)
        return self._show(shown)

    def _show(self, labels: set[Label]) -> set[Hex]:
        gone, come, self._shown = self._shown - labels, labels - self._shown, labels
        for cell, _ in (each for label in gone for each in label.letters):
            del self.letters[self._layout.tile_at(*cell)][cell]
        for cell, letter in (each for label in come for each in label.letters):
            self.letters.setdefault(self._layout.tile_at(*cell), {})[cell] = letter
        return {tile for label in gone | come for tile in label.tiles}

    def _name(self, title: str) -> str:
        return printable(title.partition(" (")[0], self._look)

    def _label(self, name: str, left: int, y: int) -> Label:
        return Label(
            tuple(((x, y), letter) for x, letter in enumerate(name, left)),
            frozenset((x, y) for x in range(left - 1, left + len(name) + 1)),
            tuple(self._layout.tiles(y, left, left + len(name))),
        )

    def _settle(self) -> Iterator[tuple[str, Label]]:
        """On a bare map a name lies near the middle of its place, where it hides least."""
        board, layout, taken = self._board, self._layout, set[Point]()
        cities = {
            title for title, hexes in board.places.items() if any("city" in board.terrain[h] for h in hexes)
        }
        for title, hexes in sorted(board.places.items(), key=lambda place: place[0] not in cities):
            name, minor = self._name(title), bool(cities) and title not in cities
            if not hexes or not 0 < len(name) <= layout.width or (minor and layout.zoom == Zoom.OVERVIEW):
                continue
            # Where there are cities there are many towns, and until close zoom they may hide next to nothing.
            least, best = _OVER_HEXSIDE if minor and layout.zoom == Zoom.NORMAL else inf, None
            starts = _starts(layout, hexes, {*hexes} if minor else _around(board, hexes), len(name))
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
                yield title, (home := self._label(name, *best))
                taken.update(cell for cell, _ in home.letters)

    def _refuges_of(self, title: str) -> list[Label]:
        """In the place or beside it, the best first: not in another place, nor on another name's spot."""
        if title not in self._refuges:
            board, layout, name = self._board, self._layout, self._name(title)
            hexes = board.places[title]
            near = {hex for hex in _around(board, hexes) if hex in hexes or hex not in board.place_of}
            ranked = sorted(
                (distance + _hidden(board, layout, y, left, left + len(name)), left, y)
                for distance, left, y in _starts(layout, hexes, near, len(name))[: 2 * _REFUGES]
                if _on_paper(layout, y, left, left + len(name))
            )
            labels = (self._label(name, left, y) for _, left, y in ranked[:_REFUGES])
            others = self._reserved.difference(cell for cell, _ in self._homes[title].letters)
            self._refuges[title] = [each for each in labels if others.isdisjoint(each.cells)]
        return self._refuges[title]


def _around(board: Board, hexes: Iterable[Hex]) -> set[Hex]:
    return {near for own in hexes for near in (own, *board.neighbours(own))}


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
