"""Sorts the map into hexes plainly in sight, plainly out of it, and the few that need an exact line (11.0).

The compass is cut into narrow bearings, one bit each. Going outward ring by ring, each obstacle darkens
the bearings that lie wholly behind it and dims those that graze it. Rounding only widens the doubt.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import atan2, tau

from engine.core.hexes import Grid, Hex
from engine.core.lines import CENTRES, CORNERS

SOLID = 1 << 6  # the hex itself blocks; the six lower bits are its hexsides, in the order of DIRECTIONS

_BEARINGS = 2048
_COMPASS = (1 << _BEARINGS) - 1
_WIDE = 1 << 12


class Shadows:
    def __init__(self, grid: Grid, obstacles: dict[Hex, int]) -> None:
        self.grid = grid
        self._places = {self._place(hex): (hex, obstacles.get(hex, 0)) for hex in grid}

    def lit(self, start: Hex) -> Iterator[tuple[Hex, int, bool]]:
        """Each hex that is not plainly out of sight, its bearing, and whether it is plainly in sight."""
        yield start, 0, True
        places, origin, dark, dim = self._places, self._place(start), 0, 0
        for radius in range(1, self.grid.columns + self.grid.rows):
            was_dark, was_dim, any_left = dark, dim, False
            for offset, x, y, bearing, width in _ring(radius):
                if was_dark & width != width and (place := places.get(origin + offset)):
                    any_left = True
                    if not was_dark & bearing:
                        yield place[0], bearing, not was_dim & bearing
                    if place[1]:
                        behind, near = _shadow(x, y, place[1])
                        dark, dim = dark | behind, dim | near
            if not any_left:
                return

    def covered_by(self, start: Hex, hexes: Iterable[Hex]) -> int:
        """The bearings from `start` on which a line could touch one of these hexes."""
        (x0, y0), bearings = self.grid.centre(start), 0
        for x, y in (self.grid.centre(hex) for hex in hexes if hex != start):
            bearings |= _shadow(x - x0, y - y0, SOLID)[1]
        return bearings

    def _place(self, hex: Hex) -> int:
        x, y = self.grid.centre(hex)
        return x * _WIDE + y


@cache
def _bearing(x: int, y: int) -> int:
    return round(atan2(y, x) / tau * _BEARINGS) % _BEARINGS


def _radius(x: int, y: int) -> int:
    across = abs(x) // 3
    return max(across, (across + abs(y)) // 2)


def _arc(x: int, y: int, corners: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """The bearings between the outermost of these corners of a hex: without theirs, and with."""
    behind = _bearing(x, y) - _BEARINGS // 2
    turns = [(_bearing(x + dx, y + dy) - behind) % _BEARINGS for dx, dy in corners]
    first, width = (behind + min(turns)) % _BEARINGS, max(turns) - min(turns)
    between, whole = (((1 << width) - 1) & ~1) << first, ((2 << width) - 1) << first
    return (between | between >> _BEARINGS) & _COMPASS, (whole | whole >> _BEARINGS) & _COMPASS


@cache
def _ring(radius: int) -> list[tuple[int, int, int, int, int]]:
    """For each hex this far away: its offset, its centre, its centre's bearing, and all its bearings."""
    ring = []
    for way, (x, y) in enumerate(CENTRES):
        dx, dy = CENTRES[(way + 2) % 6]
        ring += [(radius * x + step * dx, radius * y + step * dy) for step in range(radius)]
    return [(x * _WIDE + y, x, y, 1 << _bearing(x, y), _arc(x, y, CORNERS)[1]) for x, y in ring]


@lru_cache(maxsize=1 << 15)
def _shadow(x: int, y: int, obstacles: int) -> tuple[int, int]:
    """What a hex and its hexsides darken, and what they dim, in all the rings beyond its own."""
    if obstacles & SOLID:
        return _arc(x, y, CORNERS)
    dark = dim = 0
    for way, (dx, dy) in enumerate(CENTRES):
        # A hexside counts with the further of its two hexes, and the observer's own never does (11.13).
        if obstacles >> way & 1 and 0 < _radius(x + dx, y + dy) <= _radius(x, y):
            behind, near = _arc(x, y, (CORNERS[way], CORNERS[(way + 1) % 6]))
            dark, dim = dark | behind, dim | near
    return dark, dim
