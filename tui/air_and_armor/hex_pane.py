"""The hex under the cursor: its ground, its hexsides and its stack."""

from rich.text import Text

from engine.air_and_armor import firepower
from engine.air_and_armor.command import in_command
from engine.air_and_armor.terrain import points
from engine.air_and_armor.view import SideView
from engine.core.bridges import bridge_at
from engine.core.events import Picture, Piece
from engine.core.hexes import Hex
from tui.air_and_armor.tokens import BRIDGES, COLOURS
from tui.ground import hex_heading, hexside_lines
from tui.text import SIDE_STYLES, line

_MARKER_NAMES = {"position": "improved position", "control": "under Pact control"}


def describe(view: SideView, picture: Picture, hex: Hex, present: bool) -> list[Text]:
    """`present`: the picture is of this moment, so what the view says of its units belongs with it."""

    def features(other: Hex) -> list[str]:
        board, bridge = view.board, bridge_at(hex, other)
        marked = {piece.kind for piece in picture.get(min(hex, other), ()) if piece.marks == (bridge,)}
        state = "blown bridge" if "blown bridge" in marked else "bridge" * (bridge in view.ground.bridges)
        built = "military bridge" * ("military bridge" in marked)
        return list(
            filter(None, (view.ground.river(hex, other), built or state, board.road_class(hex, other)))
        )

    cost = f"{points(view.ground.cost(hex))} MP" if hex in view.board.hexes else ""
    lines = [hex_heading(view.board, hex, cost)]
    for piece in picture.get(hex, ()):
        if piece.kind in view.theatre.types:
            lines.append(_counter(view, piece, present))
        elif piece.kind not in BRIDGES:
            lines.append(line(" ".join([_MARKER_NAMES.get(piece.kind, piece.kind), *piece.marks])))
    return [*lines, *hexside_lines(view.board, hex, features)]


def _counter(view: SideView, piece: Piece, present: bool) -> Text:
    kind, marks = view.theatre.types[piece.kind], list(piece.marks)
    if unit := view.units.get(piece.id) if present else None:
        if unit.veiled and unit.seen_on:
            marks[0] += f" on turn {unit.seen_on}"
        marks += ["shattered"] * view.is_shattered(unit)
        marks += ["out of command"] * (not kind.hq and not in_command(view, unit))
        defense = firepower.defense(view, unit, unit.hex, offensive=True)
        marks += [f"defends at {defense}"] * (defense != kind.defense)
    name = line(f"{piece.id} {kind.kind} {kind.values}", SIDE_STYLES[COLOURS[piece.side]])
    return Text.assemble(name, " ", line(", ".join(marks)))
