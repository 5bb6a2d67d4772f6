"""Hex numbers and the grid that they lie on.

A hex is its printed number as an int. The first two digits name a straight line of hexes and the last two
a place along it; every other line is shifted half a hex toward the higher places. The words here (column,
row, north) are those of a flat-topped map, whose lines are columns.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.errors import DataError

Hex = int
NOWHERE: Hex = 0
DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
# What to add to a hex's number to go each way: from a level column, and from a shifted one.
STEPS = ((-1, 99, 100, 1, -100, -101), (-1, 100, 101, 1, -99, -100))

_HEX = re.compile(r"[0-9]{3,4}")


def label(hex: Hex) -> str:
    return f"{hex:04d}"


def parse_hex(word: str) -> Hex | None:
    return int(word) if _HEX.fullmatch(word) else None


def read_hex(word: str) -> Hex:
    hex = parse_hex(word.strip())
    if hex is None:
        raise DataError(f"{word[:20]!r} is not a hex number.")
    return hex


def read_hexes(text: str) -> list[Hex]:
    """Hexes parted by spaces. "1203-1207" is a run down one column."""
    hexes: list[Hex] = []
    for word in re.sub(r" ?- ?", "-", " ".join(text.split())).split():
        start, _, end = word.partition("-")
        first, last = read_hex(start), read_hex(end or start)
        if first // 100 != last // 100 or last < first:
            raise DataError(f"the run {word} does not go down one column.")
        hexes.extend(range(first, last + 1))
    return hexes


class Grid(Struct, frozen=True, forbid_unknown_fields=True):
    columns: Annotated[int, Meta(ge=1, le=98)]
    rows: Annotated[int, Meta(ge=1, le=98)]
    shifted: Literal["even", "odd"] = "even"

    def __iter__(self) -> Iterator[Hex]:
        return (c * 100 + r for c in range(1, self.columns + 1) for r in range(1, self.rows + 1))

    def __contains__(self, hex: Hex) -> bool:
        return 1 <= hex // 100 <= self.columns and 1 <= hex % 100 <= self.rows

    def is_shifted(self, hex: Hex) -> bool:
        return (hex // 100 % 2 == 0) == (self.shifted == "even")

    def around(self, hex: Hex) -> tuple[Hex, ...]:
        """The six neighbours in the order of DIRECTIONS, on the map or not."""
        return tuple(hex + step for step in STEPS[self.is_shifted(hex)])

    def centre(self, hex: Hex) -> tuple[int, int]:
        """Whole-number coordinates in which the corners lie at (±2, 0) and (±1, ±1) from the centre."""
        return 3 * (hex // 100), 2 * (hex % 100) + self.is_shifted(hex)

    def distance(self, a: Hex, b: Hex) -> int:
        column_a, column_b = a // 100, b // 100
        across = abs(column_a - column_b)
        odd_lower = column_a % 2 - column_b % 2
        down = abs(2 * (a % 100 - b % 100) + (-odd_lower if self.shifted == "even" else odd_lower))
        return across if down <= across else (across + down) // 2

    def within(self, hex: Hex, radius: int) -> list[Hex]:
        """The map's hexes no further than `radius` from `hex`, itself included, in number order."""
        column, (_, y) = hex // 100, self.centre(hex)
        hexes: list[Hex] = []
        for c in range(max(1, column - radius), min(self.columns, column + radius) + 1):
            reach, shift = 2 * radius - abs(c - column), self.is_shifted(c * 100)
            top, bottom = max(1, (y - reach - shift) // 2), min(self.rows, (y + reach - shift) // 2)
            hexes.extend(range(c * 100 + top, c * 100 + bottom + 1))
        return hexes
