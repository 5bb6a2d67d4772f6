"""Lines of sight (11.0, 11.1), judged exactly.

`obstacle` traces one line, and names what blocks it. The rest reads whole fields of view, which are kept.
"""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.core.board import Board
from engine.core.hexes import Hex
from engine.core.lines import Hexside, Line, trace
from engine.mechwar77.kit import Terrain
from engine.mechwar77.masks import Mask, Masks
from engine.mechwar77.shadows import SOLID, Obstacles, Panorama, Shadows

_FEW = 4  # new fields that are worth working out for units that stand still, to spare a mover's


class Obstacle(NamedTuple):
    """The hexes and hexsides that together block a line."""

    hexes: tuple[Hex, ...]
    hexsides: tuple[Hexside, ...]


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
        self.board, self.grid, self.masks = board, board.grid, Masks(board)
        blocking = {kind for kind, row in chart.items() if row.blocks}
        self._smoke_blocks = "smoke" in blocking
        self._solid = frozenset(hex for hex, kinds in board.terrain.items() if kinds & blocking)
        self._walls = frozenset(hexside for hexside, kinds in board.features.items() if kinds & blocking)
        self._fields: dict[Hex, Mask] = {}  # with no smoke
        self._sought: set[Hex] = set()
        self._smoky_field = lru_cache(maxsize=2048)(self._through_smoke)
        self._panoramas = lru_cache(maxsize=512)(self._panorama)
        self._clouds = lru_cache(maxsize=16)(self._cloud)
        self._as_set = lru_cache(maxsize=256)(lambda mask: frozenset(self.masks.hexes(mask)))

    def clear(self, start: Hex, end: Hex, smoke: Collection[Hex] = ()) -> bool:
        bits = self.masks.bits
        if start not in bits or end not in bits:
            return self.obstacle(start, end, smoke) is None
        if start not in self._fields:
            if end in self._fields or end in self._sought:  # many hexes are being tried against this one
                start, end = end, start
            self._sought.add(end)
        return bool(self.field(start) & bits[end] and (not smoke or self.field(start, smoke) & bits[end]))

    def field(self, start: Hex, smoke: Collection[Hex] = ()) -> Mask:
        """Every hex in play that `start` has a line to, itself included."""
        if smoke and self._smoke_blocks:
            return self._smoky_field(start, tuple(smoke))
        if start not in self._fields:
            self._fields[start] = self.masks.from_flags(self._shadows.lit(start, self._terrain))
        return self._fields[start]

    def facing(self, start: Hex, ends: Collection[Hex]) -> set[Hex]:
        """Those of `ends` that `start` has a line to, smoke aside. Either end's field can tell."""
        bits, fields = self.masks.bits, self._fields
        if start in fields or len(set(ends).difference(fields)) > _FEW:
            seen = self.field(start)
            return {end for end in ends if seen & bits[end]}
        here = bits[start]
        return {end for end in ends if self.field(end) & here}

    def visible(self, start: Hex, smoke: Collection[Hex] = ()) -> frozenset[Hex]:
        """`field`, as a set."""
        return self._as_set(self.field(start, smoke))

    def obstacle(self, start: Hex, end: Hex, smoke: Collection[Hex] = ()) -> Obstacle | None:
        """What blocks the line, nearest to `start`."""

        def blocks(a: Hex, b: Hex) -> bool:
            if a != b:
                return (a, b) in self._walls
            return a in self._solid or (self._smoke_blocks and a in smoke)

        alone, pairs = _candidates(trace(self.grid, start, end))
        found: list[tuple[Hexside, ...]] = [(part,) for part in alone if blocks(*part)]
        found += [(a, b) for a, b in pairs if blocks(*a) and blocks(*b)]
        if not found:
            return None
        nearest = min(found, key=lambda parts: sum(self.grid.distance(start, hex) for hex in parts[0]))
        return Obstacle(tuple(a for a, b in nearest if a == b), tuple((a, b) for a, b in nearest if a != b))

    def _through_smoke(self, start: Hex, smoke: tuple[Hex, ...]) -> Mask:
        hidden = self._shadows.hidden(start, self._clouds(smoke), self._panoramas(start))
        return self.field(start) & ~self.masks.of(hidden) if hidden else self.field(start)

    def _panorama(self, start: Hex) -> Panorama:
        return self._shadows.panorama(start, self.masks.hexes(self.field(start)))

    def _cloud(self, smoke: tuple[Hex, ...]) -> Obstacles:
        solid = self._solid.union(smoke)
        return self._shadows.obstacles({hex: self._parts(hex, solid) for hex in smoke})

    @cached_property
    def _terrain(self) -> Obstacles:
        """No line between two hexes in play strays more than one line of hexes beyond them."""
        in_play = self.masks.in_play
        lines = range(in_play[0] // 100 - 1, in_play[-1] // 100 + 2)
        hexes = (hex for hex in self._solid.union(a for a, _ in self._walls) if hex // 100 in lines)
        return self._shadows.obstacles({hex: self._parts(hex, self._solid) for hex in hexes})

    def _parts(self, hex: Hex, solid: frozenset[Hex]) -> int:
        """What blocks in a hex and round it. So does the hexside between two hexes that both block."""
        parts = SOLID * (hex in solid)
        for way, to in enumerate(self.grid.around(hex)):
            if (hex, to) in self._walls or (hex in solid and to in solid):
                parts |= 1 << way
        return parts

    @cached_property
    def _shadows(self) -> Shadows:
        return Shadows(self.grid, self.masks.in_play)
