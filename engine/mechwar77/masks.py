"""Sets of hexes as the bits of a number, which are quick to join and to cut, and small to keep."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import compress

from engine.core.board import Board
from engine.core.hexes import Hex, label

Mask = int

_FEW = 80  # bits that are quicker to pick out one by one
_FLAGS = bytes.maketrans(b"01", b"\0\1")
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def _flags(mask: Mask) -> bytes:
    return bin(mask)[:1:-1].encode().translate(_FLAGS)


class Masks:
    """One bit for each hex in play, in number order."""

    def __init__(self, board: Board) -> None:
        self.grid, self.in_play = board.grid, sorted(board.hexes)
        self.bits = {hex: 1 << place for place, hex in enumerate(self.in_play)}
        self.all: Mask = (1 << len(self.in_play)) - 1
        self.within = lru_cache(maxsize=4096)(self._within)
        self.of_area = lru_cache(maxsize=64)(self.of)  # for a frozenset that is asked about again and again

    def of(self, hexes: Iterable[Hex]) -> Mask:
        return sum(filter(None, map(self.bits.get, set(hexes))))

    def from_flags(self, flags: bytes) -> Mask:
        """From a 0 or a 1 for each hex in play."""
        return int(flags[::-1].translate(_DIGITS), 2)

    def hexes(self, mask: Mask) -> list[Hex]:
        if mask.bit_count() > _FEW:
            return list(compress(self.in_play, _flags(mask)))
        hexes = []
        while mask:
            hexes.append(hex := self.in_play[mask.bit_length() - 1])
            mask ^= self.bits[hex]
        return hexes[::-1]

    def labels(self, mask: Mask) -> list[str]:
        if mask.bit_count() > _FEW:
            return list(compress(self._labels, _flags(mask)))
        return list(map(label, self.hexes(mask)))

    def _within(self, hex: Hex, radius: int) -> Mask:
        in_play, mask = self.in_play, 0
        for first, stop in self.grid.runs_within(hex, radius):
            mask |= (1 << bisect_left(in_play, stop)) - (1 << bisect_left(in_play, first))
        return mask

    @cached_property
    def _labels(self) -> list[str]:
        return list(map(label, self.in_play))
