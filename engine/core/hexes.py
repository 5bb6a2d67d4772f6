"""Hex numbers and the grid that they lie on.

A hex is its printed number as an int. The first two digits name a straight line of hexes and the last two
a place along it; every other line is shifted half a hex toward the higher places. The lines are columns
where hexes have flat tops and rows where they have pointy ones, so sums on numbers are the same for both.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache, cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.errors import DataError

Hex = int
NOWHERE: Hex = 0
EDGES = ("north", "east", "south", "west")
# Those of a flat-topped map numbered from the north-west. `Grid.directions` has any map's.
DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
# What to add to a hex's number to go each way: from a level line, and from a shifted one.
STEPS = ((-1, 99, 100, 1, -100, -101), (-1, 100, 101, 1, -99, -100))
Number = Annotated[int, Meta(ge=1, le=98)]

_HEX = re.compile(r"[0-9]{3,4}")


@cache
def label(hex: Hex) -> str:
    return f"{hex:04d}"


@lru_cache(maxsize=8192)
def parse_hex(word: str) -> Hex | None:
    return int(word) if _HEX.fullmatch(word) else None


def read_hex(word: str) -> Hex:
    hex = parse_hex(word.strip())
    if hex is None:
        raise DataError(f"{word[:20]!r} is not a hex number.")
    return hex


def read_hexes(text: str) -> list[Hex]:
    """Hexes parted by spaces. "1203-1207" is a run along one column or row."""
    hexes: list[Hex] = []
    for word in re.sub(r" ?- ?", "-", " ".join(text.split())).split():
        start, _, end = word.partition("-")
        first, last = read_hex(start), read_hex(end or start)
        if first // 100 != last // 100 or last < first:
            raise DataError(f"the run {word} does not go down one column or along one row.")
        hexes.extend(range(first, last + 1))
    return hexes


class Grid(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    columns: Number
    rows: Number
    shifted: Literal["even", "odd"] = "even"
    top: Literal["flat", "pointy"] = "flat"
    first_column: Number = 1
    first_row: Number = 1
    columns_from: Literal["west", "east"] = "west"
    rows_from: Literal["north", "south"] = "north"
    short: bool = False  # the shifted lines lack their last hex

    def __post_init__(self) -> None:
        if max(self.first_column + self.columns, self.first_row + self.rows) > 99:
            raise ValueError("columns and rows cannot be numbered past 98")
        if self.short and (self.columns if self.pointy else self.rows) < 2:
            raise ValueError("a short line would have no hexes")

    @property
    def pointy(self) -> bool:
        return self.top == "pointy"

    @cached_property
    def lines(self) -> dict[int, range]:
        """The last two digits that go with each first two."""
        columns = range(self.first_column, self.first_column + self.columns)
        rows = range(self.first_row, self.first_row + self.rows)
        lines, places = (rows, columns) if self.pointy else (columns, rows)
        return {line: places[:-1] if self.short and self.is_shifted(line * 100) else places for line in lines}

    @cached_property
    def directions(self) -> tuple[str, ...]:
        """The compass name of each way that `around` lists."""
        (x0, y0), names = self.position(5050), []
        for x, y in map(self.position, self.around(5050)):
            parts = ("north" * (y < y0), "south" * (y > y0), "east" * (x > x0), "west" * (x < x0))
            names.append("-".join(filter(None, parts)))
        return tuple(names)

    @property
    def middle(self) -> Hex:
        return self.nearest(
            self.first_column + (self.columns - 1) // 2, self.first_row + (self.rows - 1) // 2
        )

    def __iter__(self) -> Iterator[Hex]:
        return (line * 100 + place for line, places in self.lines.items() for place in places)

    def __contains__(self, hex: Hex) -> bool:
        return hex % 100 in self.lines.get(hex // 100, ())

    def column_row(self, hex: Hex) -> tuple[int, int]:
        line, place = divmod(hex, 100)
        return (place, line) if self.pointy else (line, place)

    def nearest(self, column: int, row: int) -> Hex:
        """The hex with these numbers, or the one on the map's edge that comes closest."""
        line, place = (row, column) if self.pointy else (column, row)
        line = max(min(self.lines), min(line, max(self.lines)))
        places = self.lines[line]
        return line * 100 + max(places[0], min(place, places[-1]))

    def is_shifted(self, hex: Hex) -> bool:
        return (hex // 100 % 2 == 0) == (self.shifted == "even")

    def around(self, hex: Hex) -> tuple[Hex, ...]:
        """The six neighbours, each next to the last, in the order of `directions`, on the map or not."""
        a, b, c, d, e, f = STEPS[self.is_shifted(hex)]
        return hex + a, hex + b, hex + c, hex + d, hex + e, hex + f

    def centre(self, hex: Hex) -> tuple[int, int]:
        """Whole-number coordinates in which the corners lie at (±2, 0) and (±1, ±1) from the centre."""
        line = hex // 100
        return 3 * line, 2 * (hex % 100) + (line % 2 != (self.shifted == "even"))

    def position(self, hex: Hex) -> tuple[int, int]:
        """`centre`, turned so that the first number grows eastward and the second southward."""
        x, y = self.centre(hex)[:: -1 if self.pointy else 1]
        return (x if self.columns_from == "west" else -x), (y if self.rows_from == "north" else -y)

    def distance(self, a: Hex, b: Hex) -> int:
        line_a, line_b = a // 100, b // 100
        across = abs(line_a - line_b)
        odd_lower = line_a % 2 - line_b % 2
        along = abs(2 * (a % 100 - b % 100) + (-odd_lower if self.shifted == "even" else odd_lower))
        return across if along <= across else (across + along) // 2

    def within(self, hex: Hex, radius: int) -> list[Hex]:
        """The map's hexes no further than `radius` from `hex`, itself included, in number order."""
        hexes: list[Hex] = []
        for first, stop in self.runs_within(hex, radius):
            hexes += range(first, stop)
        return hexes

    def runs_within(self, hex: Hex, radius: int) -> list[tuple[Hex, Hex]]:
        """`within`, as the first hex of each line and the number after its last."""
        own, (_, y), even = hex // 100, self.centre(hex), self.shifted == "even"
        runs = []
        for line in range(max(1, own - radius), min(98, own + radius) + 1):
            if places := self.lines.get(line):
                reach, level = 2 * radius - abs(line - own), y - (line % 2 != even)
                first, stop = (level - reach) // 2, (level + reach) // 2 + 1
                first = first if first > places.start else places.start
                stop = stop if stop < places.stop else places.stop
                if first < stop:
                    runs.append((line * 100 + first, line * 100 + stop))
        return runs

    def edges_of(self, hex: Hex) -> list[str]:
        """A hex at the end of a short line is on the edge too."""
        line, place = divmod(hex, 100)
        lines, places = self.lines, self.lines.get(line)
        if not places or place not in places:
            return []
        ends = (line - 1 not in lines, line + 1 not in lines), (place == places[0], place == places[-1])
        across, down = ends[::-1] if self.pointy else ends
        west, east = across if self.columns_from == "west" else across[::-1]
        north, south = down if self.rows_from == "north" else down[::-1]
        return [edge for edge, on_it in zip(EDGES, (north, east, south, west), strict=True) if on_it]

    def cut_to(self, hexes: Collection[Hex]) -> "Grid":
        """The smallest part of this grid, in whole columns and rows, that holds `hexes`."""
        columns, rows = zip(*map(self.column_row, hexes), strict=True)
        last = max(places[-1] for places in self.lines.values())
        return replace(
            self,
            columns=max(columns) - min(columns) + 1,
            rows=max(rows) - min(rows) + 1,
            first_column=min(columns),
            first_row=min(rows),
            short=self.short and min(places := columns if self.pointy else rows) < max(places) == last,
        )
