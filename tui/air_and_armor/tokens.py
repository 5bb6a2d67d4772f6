"""Counters and markers as the map draws them."""

from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.view import SideView
from engine.core.bridges import ends
from engine.core.events import Picture, Piece
from engine.core.hexes import Hex
from tui.hexmap import Scene, Token

COLOURS = ("red", "blue")
LETTERS = {
    "armor": "T", "mech": "M", "infantry": "I", "cavalry": "C", "anti-tank": "J", "artillery": "A",
    "engineer": "E", "hq": "H",
}  # fmt: skip
# The sign beside a counter's name, the most urgent first.
FLAGS = {
    "disrupted": ("!", "disrupted"),
    "masked": ("m", "masked"),
    "jammed": ("j", "jammed"),
    "contaminated": ("c", "contaminated"),
    "active": ("*", "in the mission group"),
    "fired": ("f", "has fired"),
    "used": ("u", "used"),
}
MARKERS = {
    "position": "position",
    "control": "Pact control",
    "mines": "mines",
    "obstacle": "obstacle",
    "interdiction": "interdiction",
    "gas": "gas",
    "helicopter": "strike",
    "aircraft": "strike",
}
BRIDGES = {"blown bridge": "blown", "military bridge": "engineer"}


def steps_text(pieces: list[Piece]) -> str:
    """The steps of a stack; with a question mark, as they were last seen; or the mark alone."""
    told = [piece.marks[0] for piece in pieces]
    total = sum(int(word) for text in told for word in text.split() if word.isdigit())
    if "unknown" in told:
        return "?"
    return f"{total}{'?' * any(text.startswith('last seen') for text in told)}"


def colours(view: SideView) -> tuple[str, str]:
    return COLOURS


def scene(view: SideView, picture: Picture) -> Scene:
    tokens, markers = {}, {}
    bridges: dict[tuple[Hex, Hex], str] = {}
    for hex, pieces in picture.items():
        if counters := [piece for piece in pieces if piece.kind in view.theatre.types]:
            tokens[hex] = _token(view.theatre.types[counters[0].kind], counters)
        if kinds := tuple(MARKERS[piece.kind] for piece in pieces if piece.kind in MARKERS):
            markers[hex] = kinds
        for piece in pieces:
            if piece.kind in BRIDGES:
                a, b = ends(piece.marks[0])
                bridges[a, b] = BRIDGES[piece.kind]
    return Scene(tokens, markers, bridges=bridges)


def _token(kind: UnitType, counters: list[Piece]) -> Token:
    top, letter, steps = counters[0], LETTERS[kind.kind], steps_text(counters)
    marks = {mark.split()[0] for piece in counters for mark in piece.marks[1:]}
    if not all("used" in piece.marks for piece in counters):
        marks.discard("used")
    flag = next((sign for mark, (sign, _) in FLAGS.items() if mark in marks), "")
    short = "HQ" if kind.hq and len(counters) == 1 else letter + (steps if len(steps) < 3 else "+?")
    return Token(
        top.side,
        COLOURS[top.side],
        letter,
        short,
        top.id[:5],
        f"{letter} {steps}",
        flag,
        len(counters),
        "used" in marks,
    )
