"""Counters and markers as the map draws them."""

from engine.core.events import Picture, Piece
from engine.core.eyes import Side
from engine.core.names import folded
from engine.mechwar77.counters import UNKNOWN, UnitType
from engine.mechwar77.theatre import Theatre
from engine.mechwar77.view import SideView
from tui.hexmap import Scene, Token

_EASTERN = ("soviet", "egyptian")
# The sign beside a counter's name, the most urgent first.
FLAGS = {
    "D3": ("3", "disrupted, D3"),
    "D2": ("2", "disrupted, D2"),
    "D1": ("1", "disrupted, D1"),
    "panicked": ("!", "panicked"),
    "pinned": ("p", "pinned"),
    "(P)": ("*", "will panic next turn"),
    "dummy": ("d", "your dummy"),
    "mounted": ("+", "carries a passenger"),
    "face down": ("?", "face down to the enemy"),
    "depleted": ("-", "out of missiles"),
}


def colour(theatre: Theatre, side: Side) -> str:
    eastern = [folded(army.army or army.name) in _EASTERN for army in theatre.armies]
    return "red" if (eastern[side] if eastern[0] != eastern[1] else side == 0) else "blue"


def colours(view: SideView) -> tuple[str, str]:
    return colour(view.theatre, 0), colour(view.theatre, 1)


def short_name(kind: UnitType) -> str:
    """Three letters that tell types apart where M113, M114 and M150 would all be cut to "M11" or "M15"."""
    name = kind.name
    if kind.mobility == "truck" and kind.carrier:
        return "Trk"
    if len(name) <= 3 or name[:3].isalpha():
        return name[:3]
    gunship = kind.missile or (kind.weapon and kind.weapon.cls != "R")  # a scout has a machine gun too
    roles = (
        (kind.helicopter, "UH" if kind.carrier else "AH" if gunship else "OH"),
        (kind.indirect, "Mtr" if "mortar" in kind.counter.name.lower() else "How"),
        (kind.gun, "ATG"),
        (kind.carrier, "APC"),
        (kind.missile or (kind.weapon and kind.weapon.cls == "G"), "ATM"),
    )
    return next((short for fits, short in roles if fits), "Sct")


def scene(view: SideView, picture: Picture) -> Scene:
    tokens, markers = {}, {}
    for hex, pieces in picture.items():
        if counters := [piece for piece in pieces if piece.id]:
            tokens[hex] = _token(view.theatre, counters)
        if kinds := tuple(piece.kind for piece in pieces if not piece.id):
            markers[hex] = kinds
    return Scene(tokens, markers)


def _token(theatre: Theatre, counters: list[Piece]) -> Token:
    top, unknown = counters[0], counters[0].id.startswith("?")
    marks = {*top.marks, *(mark for piece in counters[1:2] for mark in piece.marks if mark == "mounted")}
    flag = next(
        (FLAGS[mark][0] for mark in FLAGS if mark in marks and not (unknown and mark == "face down")), ""
    )
    short = "?" if unknown else short_name(theatre.types[top.side].get(top.kind, UNKNOWN))
    count = sum("mounted" not in piece.marks for piece in counters)
    side_colour = colour(theatre, top.side)
    return Token(
        top.side,
        side_colour,
        short[0],
        short,
        "?" if unknown else top.kind,
        "" if unknown else top.id,
        flag,
        count,
    )
