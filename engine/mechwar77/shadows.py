"""All that a hex can see, in one sweep outward that agrees exactly with tracing each line (11.0).

Every bearing on which a centre or a corner can lie has its own number. The horizon holds, for each
bearing, the furthest ring that is still in sight, and each obstacle brings it in on those behind it.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import le

from engine.core.hexes import Grid, Hex
from engine.core.lines import CENTRES, CORNERS

SOLID = 1 << 6  # the hex itself blocks; the six lower bits are its hexsides, in the order of DIRECTIONS

Panorama = tuple[Sequence[int], "array[Hex]"]  # bearings in order, and the hex on each

_OPEN = 255  # further than any ring


class _Compass:
    """The ring and bearing of each point round an observer, whose own place is `middle`."""

    def __init__(self, lines: int, places: int) -> None:
        across, along = 3 * lines + 3, 2 * places + 3
        self.stride = 2 * along + 1
        self.middle = across * self.stride + along
        # Equal fractions divide to equal floats, so points on one bearing get one number.
        # Centres and corners all have an even x + y, so only every other point is filled in.
        slopes = [[y / (x + y or 1) for y in range(x % 2, along + 1, 2)] for x in range(across + 1)]
        ranks = {slope: rank for rank, slope in enumerate(sorted(set().union(*slopes)))}
        half = 2 * (len(ranks) - 1)
        self.turn, size = 2 * half, 2 * self.middle + 1
        self.bearings, self.rings = array("I", [0]) * size, bytearray(size)
        for x, column in enumerate(slopes):
            east = [ranks[slope] for slope in column]
            rings = bytes(max(x // 3, (x // 3 + y) // 2) for y in range(x % 2, along + 1, 2) if not x % 3)
            for sign, south in ((-1, [half - bearing for bearing in east]), (1, east)):
                level = self.middle + sign * x * self.stride
                above = slice(level - x % 2 - 2 * len(south) + 2, level + 1, 2)
                below = slice(level + x % 2, level + along + 1, 2)
                self.bearings[above] = array("I", [self.turn - bearing for bearing in reversed(south)])
                self.bearings[below] = array("I", south)
                if rings:
                    self.rings[above], self.rings[below] = rings[::-1], rings
        self.corners = [x * self.stride + y for x, y in CORNERS]
        self.neighbours = [x * self.stride + y for x, y in CENTRES]
        self.firsts, self.lasts = array("I", [0]) * size, array("I", [0]) * size

    def outline(self, at: int) -> tuple[int, int]:
        """The first and last bearings that touch a hex. The last may run on past a full turn."""
        if not self.lasts[at]:
            corners = sorted([self.bearings[at + corner] for corner in self.corners])
            if 2 * (corners[-1] - corners[0]) > self.turn:
                corners = sorted(bearing + self.turn * (2 * bearing < self.turn) for bearing in corners)
            self.firsts[at], self.lasts[at] = corners[0], corners[-1]
        return self.firsts[at], self.lasts[at]


_compass = lru_cache(maxsize=2)(_Compass)


class Obstacles:
    """What blocks, by place. A line can cross a hexside, run along it, or meet two of them at a corner."""

    def __init__(self) -> None:
        self.solids: list[int] = []
        self.walls: list[tuple[int, int, int, int]] = []  # the two corners, and the two hexes
        self.seams: list[tuple[int, int, int]] = []  # between two solid hexes: the corners, and one of those
        self.joints: list[tuple[int, int, int, tuple[int, int, int]]] = []  # a corner, far ends, hexes


class Shadows:
    def __init__(self, grid: Grid, in_play: Sequence[Hex]) -> None:
        self._compass = _compass(len(grid.lines), max(map(len, grid.lines.values())))
        self.grid = grid
        self._places = {hex: self._place(hex) for hex in in_play}
        self._runs: list[list[int]] = []  # of the hexes in play, down each line
        for place in self._places.values():
            if self._runs and self._runs[-1][1] == place:
                self._runs[-1][1] += 2
            else:
                self._runs.append([place, place + 2])

    def obstacles(self, parts: dict[Hex, int]) -> Obstacles:
        """`parts` gives each hexside under both its hexes, or under the one that is solid."""
        found, corners, neighbours = Obstacles(), self._compass.corners, self._compass.neighbours
        for hex, blocking in parts.items():
            place, solid = self._place(hex), blocking & SOLID
            found.solids += [place] * bool(solid)
            for way, to in enumerate(self.grid.around(hex)):
                if not blocking >> way & 1:
                    continue
                a, b, beyond = place + corners[way], place + corners[(way + 1) % 6], place + neighbours[way]
                if solid:  # its own shadow covers every line that crosses the hexside
                    if to not in parts or not parts[to] & SOLID or hex < to:
                        found.seams.append((a, b, place))
                    continue
                if to not in parts or (hex < to and not parts[to] & SOLID):
                    found.walls.append((a, b, place, beyond))
                if blocking >> (way - 1) % 6 & 1:
                    found.joints.append(
                        (a, place + corners[way - 1], b, (place, beyond, place + neighbours[way - 1]))
                    )
        return found

    def lit(self, start: Hex, obstacles: Obstacles) -> bytes:
        """For each hex in play, 1 if the line to it is clear and 0 if not."""
        compass, shift = self._compass, self._compass.middle - self._place(start)
        rings, bearings = bytearray(), array("I")
        for first, stop in self._runs:
            rings += compass.rings[first + shift : stop + shift : 2]
            bearings += compass.bearings[first + shift : stop + shift : 2]
        horizon = self._horizon(shift, obstacles)
        return bytes(map(le, rings, [horizon[bearing] for bearing in bearings]))

    def panorama(self, start: Hex, ends: Iterable[Hex]) -> Panorama:
        bearings, places, shift = (
            self._compass.bearings,
            self._places,
            self._compass.middle - self._place(start),
        )
        bearing = {end: bearings[places[end] + shift] for end in ends}
        return array("I", sorted(bearing.values())), array("H", sorted(bearing, key=bearing.__getitem__))

    def hidden(self, start: Hex, obstacles: Obstacles, ends: Panorama) -> list[Hex]:
        """Those of `ends` that a few solid hexes hide. Only the ones behind them are looked at."""
        compass, places, shift = self._compass, self._places, self._compass.middle - self._place(start)
        (bearings, hexes), rings = ends, compass.rings
        behind = []
        for place in obstacles.solids:
            if ring := rings[place + shift]:
                first, last = compass.outline(place + shift)
                near = hexes[bisect_left(bearings, first) : bisect_right(bearings, last)]
                if last >= compass.turn:
                    near += hexes[: bisect_right(bearings, last - compass.turn)]
                if near:
                    behind += [end for end in near if rings[places[end] + shift] > ring]
        if not behind:
            return []
        horizon = self._horizon(shift, obstacles)
        return [end for end in behind if rings[at := places[end] + shift] > horizon[compass.bearings[at]]]

    def _horizon(self, shift: int, obstacles: Obstacles) -> bytearray:
        """The observer's own hex and hexsides never block (11.13): they are those with a hex in ring 0."""
        compass = self._compass
        rings, bearings, turn = compass.rings, compass.bearings, compass.turn
        horizon, half, at_most = bytearray([_OPEN]) * turn, turn // 2, _at_most()

        def darken(first: int, stop: int, ring: int) -> None:
            horizon[first:stop] = horizon[first:stop].translate(at_most[ring])
            if stop > turn:
                darken(0, stop - turn, ring)

        for place in obstacles.solids:
            if ring := rings[place + shift]:
                first, last = compass.outline(place + shift)
                darken(first + 1, last, ring)
        for a, b, place in obstacles.seams:
            if (first := bearings[a + shift]) == bearings[b + shift]:
                darken(first, first + 1, rings[place + shift])
        for a, b, place, beyond in obstacles.walls:
            ring, other = rings[place + shift], rings[beyond + shift]
            if ring and other:
                first, last = bearings[a + shift], bearings[b + shift]
                if first > last:
                    first, last = last, first
                if last - first > half:
                    first, last = last, first + turn
                elif first == last:  # a line along it
                    first, last = first - 1, last + 1
                darken(first + 1, last, ring if ring > other else other)
        for corner, a, b, hexes in obstacles.joints:  # the line is blocked if there is one on either hand
            bearing = bearings[corner + shift]
            if horizon[bearing] > rings[hexes[0] + shift]:
                hands = (bearings[a + shift] - bearing) % turn, (bearings[b + shift] - bearing) % turn
                three = [rings[place + shift] for place in hexes]
                if (hands[0] < half) != (hands[1] < half) and all(hands) and all(three):
                    horizon[bearing] = min(horizon[bearing], max(three))
        return horizon

    def _place(self, hex: Hex) -> int:
        x, y = self.grid.centre(hex)
        return x * self._compass.stride + y


@cache
def _at_most() -> list[bytes]:
    """For each ring, the table that brings a horizon in to it."""
    return [bytes(range(ring)) + bytes([ring]) * (256 - ring) for ring in range(256)]
