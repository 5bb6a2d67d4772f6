"""The hex under the cursor: its ground, its hexsides and its stack."""

from rich.text import Text

from engine.core.events import MARKER, Picture, Piece
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps.operations import restricted
from engine.fifth_corps.state import points
from engine.fifth_corps.supply import in_supply
from engine.fifth_corps.victory import vp
from engine.fifth_corps.view import SideView
from tui.fifth_corps.tokens import BLOWN, COLOURS, MARKERS
from tui.ground import hex_heading, hexside_lines
from tui.text import BAD, QUIET, SIDE_STYLES, line


def describe(view: SideView, picture: Picture, hex: Hex, side: Side, present: bool) -> list[Text]:
    """`present`: the picture is of this moment, so what the view says of its units belongs with it."""

    def features(other: Hex) -> list[str]:
        link = view.ground.links.get(hex, {}).get(other)
        if link is None:
            return []
        blown = Piece(MARKER, "", BLOWN, (link.bridge,)) in picture.get(min(hex, other), ())
        water = BLOWN if blown else "bridge" if link.bridge else "river"
        return [water] * link.river + [link.route] * bool(link.route)

    cost = f"{points(view.ground.entering[side][hex])} OP" if hex in view.board.hexes else ""
    pieces = picture.get(hex, ())
    lines = [hex_heading(view.board, hex, cost)]
    counters = [piece for piece in pieces if piece.kind in view.theatre.types]
    lines += [_counter(view, piece, present) for piece in counters]
    lines += [line(MARKERS[piece.kind][1].format(*piece.marks)) for piece in pieces if piece.kind in MARKERS]
    if worth := view.theatre.objectives.get(hex):
        lines.append(line(f"objective: {vp(worth)} VP"))
    return [*lines, *hexside_lines(view.board, hex, features), *(_details(view, each) for each in counters)]


def _counter(view: SideView, piece: Piece, present: bool) -> Text:
    kind, (wear, *marks) = view.theatre.types[piece.kind], piece.marks
    if unit := view.units.get(piece.id) if present else None:
        if unit.stage == "active":
            marks[marks.index("active")] = f"{points(unit.allowance - unit.spent)} OP left"
        marks += ["+1 FP due"] * unit.owes + ["not mobilized"] * restricted(view, unit)
        marks += ["out of supply"] * (not in_supply(view, unit))
    name = line(f"{piece.id} {kind.values}", SIDE_STYLES[COLOURS[piece.side]])
    level = line(f"{wear} FP", BAD * wear.startswith(str(kind.maximum)))
    return Text.assemble(name, " ", level, " ", line(", ".join(marks)))


def _details(view: SideView, piece: Piece) -> Text:
    member = view.theatre.members[piece.id]
    notes = [
        member.designation,
        member.type.name,
        f"mobile {member.type.mobile}",
        *["soft"] * member.type.soft,
    ]
    return line(f"{piece.id}: {', '.join(notes)}", QUIET)
