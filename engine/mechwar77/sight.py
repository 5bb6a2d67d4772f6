"""Lines of sight (11.0, 11.1), judged exactly.

A hexside is keyed by its two hexes, and a hex by itself twice, in such a way that moving a line across
the map adds one number to all its keys. So each shape of line is worked out once.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.core.board import Board
from engine.core.hexes import Hex
from engine.core.lines import Hexside, Line, line_shape, trace
from engine.mechwar77.kit import Terrain

_WIDE = 1 << 14


def _key(a: Hex, b: Hex) -> int:
    return a * _WIDE + b


class Tests(NamedTuple):
    any_of: tuple[int, ...]
    both_of: tuple[tuple[int, int], ...]


class Obstacle(NamedTuple):
    """The hexes and hexsides that together block a line."""

    hexes: tuple[Hex, ...]
    hexsides: tuple[Hexside, ...]


_tests: tuple[dict[int, Tests], dict[int, Tests]] = ({}, {})
_keys: dict[int, int] = {}  # shares equal numbers between the many thousand shapes


def _candidates(line: Line) -> list[tuple[Hexside, ...]]:
    """Each set of features that would block the line; a hex stands as a pair of itself."""
    ends = (line.hexes[0], line.hexes[-1])

    def open_(hexsides: Iterable[Hexside]) -> list[Hexside]:
        return [(a, b) for a, b in hexsides if a not in ends and b not in ends]  # 11.13

    candidates: list[tuple[Hexside, ...]] = [((hex, hex),) for hex in line.hexes[1:-1]]
    candidates += [(hexside,) for hexside in open_(line.crossed + line.along)]
    candidates += [((a, a), (b, b)) for a, b in line.along]
    candidates += [(a, b) for left, right in line.vertices for a in open_(left) for b in open_(right)]
    return candidates


class Sight:
    def __init__(self, board: Board, chart: dict[str, Terrain]) -> None:
        self.board, self.grid = board, board.grid
        blocking = {kind for kind, row in chart.items() if row.blocks}
        self._smoke_blocks = "smoke" in blocking
        self._blocks = frozenset(
            [_key(hex, hex) for hex, kinds in board.terrain.items() if kinds & blocking]
            + [_key(*hexside) for hexside, kinds in board.features.items() if kinds & blocking]
        )
        self._spots = {hex: hex // 100 * 256 + hex % 100 for hex in self.grid}
        self._visible: dict[Hex, tuple[Hex, ...]] = {}
        self._smoky: tuple[tuple[Hex, ...], frozenset[int]] = ((), self._blocks)

    def clear(self, start: Hex, end: Hex, smoke: Collection[Hex] = ()) -> bool:
        blocks, base = self._with(smoke), _key(start, start)
        any_of, both_of = self._tests(start, end)
        for key in any_of:
            if base + key in blocks:
                return False
        return not any(base + a in blocks and base + b in blocks for a, b in both_of)

    def visible(self, start: Hex, smoke: Collection[Hex] = ()) -> tuple[Hex, ...]:
        """Every hex in play that `start` has a line to, itself included, in number order."""
        if start not in self._visible:
            self._visible[start] = self._sift(start, sorted(self.board.hexes), self._blocks)
        return self._sift(start, self._visible[start], self._with(smoke)) if smoke else self._visible[start]

    def obstacle(self, start: Hex, end: Hex, smoke: Collection[Hex] = ()) -> Obstacle | None:
        """What blocks the line, nearest to `start`."""
        blocks = self._with(smoke)
        found = [
            parts
            for parts in _candidates(trace(self.grid, start, end))
            if all(_key(*part) in blocks for part in parts)
        ]
        if not found:
            return None
        nearest = min(found, key=lambda parts: sum(self.grid.distance(start, hex) for hex in parts[0]))
        return Obstacle(tuple(a for a, b in nearest if a == b), tuple((a, b) for a, b in nearest if a != b))

    def _with(self, smoke: Collection[Hex]) -> frozenset[int]:
        if not smoke or not self._smoke_blocks:
            return self._blocks
        if self._smoky[0] != tuple(smoke):
            self._smoky = (tuple(smoke), self._blocks | {_key(hex, hex) for hex in smoke})
        return self._smoky[1]

    def _sift(self, start: Hex, ends: Iterable[Hex], blocks: frozenset[int]) -> tuple[Hex, ...]:
        base = _key(start, start)
        near = {key - base for key in blocks}
        known, spots, origin = _tests[self.grid.is_shifted(start)], self._spots, self._spots[start]
        seen = []
        for end in ends:
            any_of, both_of = known.get(spots[end] - origin) or self._tests(start, end)
            if near.isdisjoint(any_of) and not (both_of and any(a in near and b in near for a, b in both_of)):
                seen.append(end)
        return tuple(seen)

    def _tests(self, start: Hex, end: Hex) -> Tests:
        shifted, offset = self.grid.is_shifted(start), self._spots[end] - self._spots[start]
        tests = _tests[shifted].get(offset)
        if tests is None:
            (x0, y0), (x1, y1) = self.grid.centre(start), self.grid.centre(end)
            keyed = [
                [_keys.setdefault(key, key) for key in (_key(*part) for part in parts)]
                for parts in _candidates(line_shape(shifted, x1 - x0, y1 - y0))
            ]
            tests = _tests[shifted][offset] = Tests(
                tuple(keys[0] for keys in keyed if len(keys) == 1),
                tuple((keys[0], keys[1]) for keys in keyed if len(keys) == 2),
            )
        return tests
