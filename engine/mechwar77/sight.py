"""Lines of sight (11.0, 11.1), judged exactly.

A hexside is keyed by its two hexes, and a hex by itself twice, in such a way that moving a line across
the map adds one number to all its keys. So each shape of line is worked out once.
"""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from engine.core.board import Board
from engine.core.hexes import Hex
from engine.core.lines import Hexside, Line, line_shape, trace
from engine.mechwar77.kit import Terrain
from engine.mechwar77.shadows import SOLID, Shadows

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


def _candidates(line: Line) -> tuple[list[Hexside], list[tuple[Hexside, Hexside]]]:
    """The features that would block the line alone, and those that would in pairs. A hex stands twice."""
    ends = (line.hexes[0], line.hexes[-1])

    def open_(hexsides: Iterable[Hexside]) -> list[Hexside]:
        return [(a, b) for a, b in hexsides if a not in ends and b not in ends]  # 11.13

    pairs = [((a, a), (b, b)) for a, b in line.along]
    pairs += [(a, b) for left, right in line.vertices for a in open_(left) for b in open_(right)]
    return [(hex, hex) for hex in line.hexes[1:-1]] + open_(line.crossed + line.along), pairs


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
        self._fields: dict[Hex, dict[Hex, int]] = {}  # what a hex sees with no smoke, and on what bearing
        self._smoke: tuple[Hex, ...] = ()
        self._smoky_blocks = self._blocks
        self._visible: tuple[dict[Hex, frozenset[Hex]], dict[Hex, frozenset[Hex]]] = ({}, {})  # clear, smoky

    def clear(self, start: Hex, end: Hex, smoke: Collection[Hex] = ()) -> bool:
        if end in self._fields:
            start, end = end, start
        if (field := self._fields.get(start)) and end in self._spots and (end not in field or not smoke):
            return end in field
        return self._traced(start, end, self._with(smoke))

    def visible(self, start: Hex, smoke: Collection[Hex] = ()) -> frozenset[Hex]:
        """Every hex in play that `start` has a line to, itself included."""
        blocks = self._with(smoke)
        known = self._visible[blocks is not self._blocks]
        if start not in known:
            haze = self._shadows.covered_by(start, smoke)
            known[start] = self.board.hexes.intersection(
                end
                for end, bearing in self._field(start).items()
                if not bearing & haze or self._traced(start, end, blocks)
            )
        return known[start]

    def obstacle(self, start: Hex, end: Hex, smoke: Collection[Hex] = ()) -> Obstacle | None:
        """What blocks the line, nearest to `start`."""
        blocks = self._with(smoke)
        alone, pairs = _candidates(trace(self.grid, start, end))
        candidates: list[tuple[Hexside, ...]] = [*zip(alone), *pairs]
        found = [parts for parts in candidates if all(_key(*part) in blocks for part in parts)]
        if not found:
            return None
        nearest = min(found, key=lambda parts: sum(self.grid.distance(start, hex) for hex in parts[0]))
        return Obstacle(tuple(a for a, b in nearest if a == b), tuple((a, b) for a, b in nearest if a != b))

    def _with(self, smoke: Collection[Hex]) -> frozenset[int]:
        if not smoke or not self._smoke_blocks:
            return self._blocks
        if self._smoke != tuple(smoke):
            self._smoke, self._smoky_blocks = tuple(smoke), self._blocks | {_key(hex, hex) for hex in smoke}
            self._visible[True].clear()
        return self._smoky_blocks

    def _field(self, start: Hex) -> dict[Hex, int]:
        if start not in self._fields:
            self._fields[start] = {
                end: bearing
                for end, bearing, plainly in self._shadows.lit(start)
                if plainly or self._traced(start, end, self._blocks)
            }
        return self._fields[start]

    def _traced(self, start: Hex, end: Hex, blocks: frozenset[int]) -> bool:
        base = _key(start, start)
        any_of, both_of = self._tests(start, end)
        for key in any_of:
            if base + key in blocks:
                return False
        return not (both_of and any(base + a in blocks and base + b in blocks for a, b in both_of))

    @cached_property
    def _shadows(self) -> Shadows:
        def obstacles(hex: Hex) -> int:
            walls = (way for way, to in enumerate(self.grid.around(hex)) if _key(hex, to) in self._blocks)
            return sum(1 << way for way in walls) + SOLID * (_key(hex, hex) in self._blocks)

        return Shadows(self.grid, {hex: obstacles(hex) for hex in self.grid})

    def _tests(self, start: Hex, end: Hex) -> Tests:
        shifted, offset = self.grid.is_shifted(start), self._spots[end] - self._spots[start]
        tests = _tests[shifted].get(offset)
        if tests is None:
            (x0, y0), (x1, y1) = self.grid.centre(start), self.grid.centre(end)
            alone, pairs = _candidates(line_shape(shifted, x1 - x0, y1 - y0))
            keys = [a * _WIDE + b for a, b in alone]
            tests = _tests[shifted][offset] = Tests(
                tuple(map(_keys.setdefault, keys, keys)), tuple((_key(*a), _key(*b)) for a, b in pairs)
            )
        return tests
