"""What a report is made of, whatever it is written in. Every string here is plain text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.core.board import Board
from engine.core.hexes import Hex, label
from tui.hexmap import Scene, Token


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str
    kind: str = ""  # "verdict" stands out, and "aside" keeps back


class Bullets(NamedTuple):
    items: Sequence[str]
    folded: str = ""  # the title of a long list, which is shut until it is asked for
    under: Mapping[int, Sequence[str]] = {}  # the lesser points of an item, by its place


class Figures(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[float]


class Plot(NamedTuple):
    title: str
    turns: Sequence[int]
    series: Sequence[Series]


class Position(NamedTuple):
    title: str
    scene: Scene
    trails: Mapping[tuple[Hex, Hex], str]  # from where to where counters went, and their colour


Block = Heading | Paragraph | Bullets | Figures | Plot | Position


class Document(NamedTuple):
    title: str
    sides: tuple[str, str]
    board: Board
    area: Sequence[Hex]  # what every position shows
    blocks: Sequence[Block]


def stack_text(hex: Hex, token: Token) -> str:
    top = " ".join(filter(None, (label(hex), token.top, token.bottom)))
    return top + f" and {token.count - 1} more" * (token.count > 1)
