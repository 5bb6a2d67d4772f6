"""The ground of a hex in words, for the top of the hex pane and its foot."""

from collections.abc import Callable, Iterable

from rich.text import Text

from engine.core.board import Board
from engine.core.hexes import Hex, label
from tui.text import HEADING, QUIET, line


def hex_heading(board: Board, hex: Hex, effect: str = "") -> Text:
    name = " ".join(filter(None, (label(hex), board.place_of.get(hex))))
    ground = ", ".join(board.terrain_names(hex)) + f" ({effect})" * bool(effect)
    return Text.assemble(line(name, HEADING), " ", ground if hex in board.hexes else "out of play")


def hexside_lines(board: Board, hex: Hex, features: Callable[[Hex], Iterable[str]]) -> list[Text]:
    """Each feature with the ways in which it lies. `features` is given the hex on the far side."""
    ways: dict[str, list[str]] = {}
    for direction, other in zip(board.grid.directions, board.grid.around(hex), strict=True):
        for feature in features(other):
            ways.setdefault(feature, []).append("".join(part[0] for part in direction.split("-")).upper())
    return [line("; ".join(f"{feature} {' '.join(each)}" for feature, each in ways.items()), QUIET)] * bool(
        ways
    )
