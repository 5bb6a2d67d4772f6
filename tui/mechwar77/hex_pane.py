"""The hex under the cursor: its ground, its hexsides and its stack."""

from collections.abc import Iterable

from rich.text import Text

from engine.core.events import Picture, Piece
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.mechwar77.counters import UNKNOWN
from engine.mechwar77.state import Plot
from engine.mechwar77.view import SideView, plot_order
from tui.ground import hex_heading, hexside_lines
from tui.mechwar77.tokens import colour
from tui.text import SIDE_STYLES, line


def plot_text(plot: Plot | None) -> str:
    return plot_order("_", plot).removeprefix("plot _ ") if plot else ""


def told_marks(view: SideView, side: Side, marks: Iterable[str]) -> list[str]:
    """Every unit is hidden while its side sets up, which is worth saying only if it will stay so (21.7)."""
    stays = view.theatre.armies[side].counters == "hidden"
    return [mark for mark in marks if stays or mark != "hidden"]


def describe(view: SideView, picture: Picture, hex: Hex, present: bool) -> list[Text]:
    """`present`: the picture is of this moment, so the plots in the view belong with it."""
    board = view.board

    def features(other: Hex) -> list[str]:
        slope = "slope up" if (hex, other) in board.listed.get("slope", ()) else "slope down"
        return [slope if feature == "slope" else feature for feature in sorted(board.hexside(hex, other))]

    _, cover = view.theatre.ground.best_cover(sorted(board.terrain[hex]))
    lines = [hex_heading(board, hex, f"die {cover}" * bool(cover))]
    for piece in picture.get(hex, ()):
        lines += _counter(view, piece, present) if piece.id else [_marker(view, piece)]
    return [*lines, *hexside_lines(board, hex, features)]


def _counter(view: SideView, piece: Piece, present: bool) -> list[Text]:
    kind, side = view.theatre.types[piece.side].get(piece.kind, UNKNOWN), view.sides[piece.side]
    style = SIDE_STYLES[colour(view.theatre, piece.side)]
    if piece.id.startswith("?"):
        likeness = "" if kind is UNKNOWN else f" ({kind.name} or dummy)"
        return [Text.assemble(line(f"{side} counter{likeness}", style), " ", ", ".join(piece.marks))]
    plot = view.state.secrets[piece.side].plots.get(piece.id) if present else None
    name = f"+ {piece.kind} {piece.id}" if "mounted" in piece.marks else f"{side} {piece.kind} {piece.id}"
    marks = [mark for mark in told_marks(view, piece.side, piece.marks) if mark != "mounted"]
    if "mounted" in piece.marks:
        marks = [mark for mark in marks if mark not in ("face down", "hidden")]
    return [
        Text.assemble(line(name, style), " ", ", ".join(filter(None, [plot_text(plot), *marks]))),
        line(f"  {kind.figures('depleted' in piece.marks)}"),
    ]


def _marker(view: SideView, piece: Piece) -> Text:
    names = {"position": "Improved Position", "prize": "headquarters, destroyed", "mines": "minefield"}
    owner = [view.sides[piece.side]] if piece.side >= 0 else []
    marks = f" ({', '.join(piece.marks)})" * bool(piece.marks)
    return line(" ".join([*owner, names.get(piece.kind, piece.kind)]) + marks)
