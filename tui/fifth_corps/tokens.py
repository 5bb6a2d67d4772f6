"""Counters and markers as the map draws them."""

from engine.core.bridges import ends
from engine.core.events import Picture, Piece
from engine.core.hexes import Hex
from engine.fifth_corps.counters import UnitType
from engine.fifth_corps.view import SideView
from tui.hexmap import Scene, Token

COLOURS = ("red", "blue")
LETTERS = {
    "armor": "T", "armored cavalry": "C", "mechanized infantry": "M", "motorized infantry": "I",
    "airborne mechanized": "P", "airborne infantry": "P", "airmobile infantry": "L", "static infantry": "S",
    "engineer": "E", "field artillery": "A", "self-propelled artillery": "A", "airborne artillery": "A",
    "rocket artillery": "R", "attack helicopter": "H",
}  # fmt: skip
# The sign beside a counter's level, the most urgent first.
FLAGS = {
    "active": ("*", "operating: it gains 1 FP when it finishes"),
    "flipped": ("f", "flipped to its FP side"),
    "stunned": ("!", "hit by a nuclear weapon"),
    "silenced": ("s", "silenced by counterbattery fire"),
    "hidden": ("h", "hidden from the Pact"),
}
# A piece's kind -> its sign on the map, and its words in the hex pane.
MARKERS = {
    "control": ("Pact control", "last entered by the Pact"),
    "gas": ("gas", "chemical strike: NATO pays {} OP more"),
    "interdiction": ("interdiction", "air interdiction: {} FP"),
    "equipment": ("wreck", "the heavy equipment of {}"),
    "airhead": ("airhead", "airhead"),
    "drop": ("airhead", "drop hex of {}"),
    "target": ("strike", "target of the airstrike"),
    "ground zero": ("fallout", "nuclear attack: double cost this turn"),
    "crater": ("demolition", "atomic demolition: double cost, no road"),
}
BLOWN = "blown bridge"


def colours(view: SideView) -> tuple[str, str]:
    return COLOURS


def scene(view: SideView, picture: Picture) -> Scene:
    types, tokens, markers = view.theatre.types, {}, {}
    bridges: dict[tuple[Hex, Hex], str] = {}
    for hex, pieces in picture.items():
        if counters := [piece for piece in pieces if piece.kind in types]:
            top = max(counters, key=lambda piece: _rank(types[piece.kind], piece))
            tokens[hex] = _token(types[top.kind], top, len(counters))
        if kinds := tuple(MARKERS[piece.kind][0] for piece in pieces if piece.kind in MARKERS):
            markers[hex] = kinds
        for a, b in (ends(piece.marks[0]) for piece in pieces if piece.kind == BLOWN):
            bridges[a, b] = "blown"
    return Scene(tokens, markers, bridges=bridges)


def _rank(kind: UnitType, piece: Piece) -> tuple[bool, bool, int]:
    """A stack shows the unit that is operating, or else its strongest line unit."""
    return "active" in piece.marks, kind.line and not kind.static, kind.attack + kind.defense


def _token(kind: UnitType, piece: Piece, count: int) -> Token:
    letter, wear = LETTERS[kind.kind], piece.marks[0]
    flag = next((sign for mark, (sign, _) in FLAGS.items() if mark in piece.marks), "")
    colour, spent = COLOURS[piece.side], "done" in piece.marks
    return Token(piece.side, colour, letter, letter + wear, piece.id, f"{letter} {wear}", flag, count, spent)
