"""What a game asks the map to show."""

from collections.abc import Mapping
from enum import IntEnum, StrEnum
from types import MappingProxyType
from typing import NamedTuple

from engine.core.hexes import Hex


class Look(StrEnum):
    TRUECOLOR = "truecolor"
    COLOURS_256 = "256"
    NO_COLOUR = "mono"
    ASCII = "ascii"


class Theme(StrEnum):
    TERMINAL = "terminal"  # a paper map, and panes in the terminal's own colours
    LIGHT = "light"
    DARK = "dark"
    COLOUR_BLIND = "colour-blind"


class Zoom(IntEnum):
    OVERVIEW = 0
    NORMAL = 1
    CLOSE = 2


class Token(NamedTuple):
    """The top counter of a hex, as drawn."""

    side: int  # 0 or 1
    colour: str  # "blue" or "red"
    letter: str  # one character, for the overview
    short: str  # for normal zoom: up to three, or four in a pointy hex
    top: str  # up to five each, for close zoom
    bottom: str
    flag: str  # at most one character of state
    count: int  # type: ignore[assignment]  # counters in the hex; hides tuple.count
    spent: bool = False
    selected: bool = False


class Mark(NamedTuple):
    """An overlay on a hex: one of the tints in `signs`, and up to four characters."""

    tint: str = ""
    text: str = ""


class Scene(NamedTuple):
    tokens: Mapping[Hex, Token] = MappingProxyType({})
    markers: Mapping[Hex, tuple[str, ...]] = MappingProxyType({})
    marks: Mapping[Hex, Mark] = MappingProxyType({})
    hexsides: frozenset[tuple[Hex, Hex]] = frozenset()  # lit, as those in question
    bridges: Mapping[tuple[Hex, Hex], str] = MappingProxyType({})  # one of `signs.BRIDGES`

    def copy(self) -> "Scene":
        tokens, markers, marks, hexsides, bridges = self
        return Scene(dict(tokens), dict(markers), dict(marks), frozenset(hexsides), dict(bridges))

    def bridge(self, a: Hex, b: Hex) -> str | None:
        return self.bridges.get((a, b)) or self.bridges.get((b, a))

    def differences(self, other: "Scene") -> set[Hex]:
        """The hexes that the two scenes draw differently."""
        changed = {hex for hexside in self.hexsides ^ other.hexsides for hex in hexside}
        changed.update(hex for hex, _ in self.tokens.items() ^ other.tokens.items())
        changed.update(hex for hex, _ in self.markers.items() ^ other.markers.items())
        changed.update(hex for hex, _ in self.marks.items() ^ other.marks.items())
        changed.update(hex for pair, _ in self.bridges.items() ^ other.bridges.items() for hex in pair)
        return changed
