"""The key to the map, as Rich text."""

from collections.abc import Collection, Mapping

from rich.text import Text

from engine.core.board import Board
from tui.hexmap.canvas import style_of
from tui.hexmap.courses import DOUBLE, THIN, WIDE, brushes_for
from tui.hexmap.palette import Cell, Ground, Ink, Palette, ground_of, palette_for
from tui.hexmap.pieces import Pieces
from tui.hexmap.scene import Look, Theme, Token, Zoom
from tui.hexmap.signs import (
    BASIC,
    BESIDE_WATER,
    BRACKETS,
    BRIDGES,
    HEXSIDES,
    MARKERS,
    TINTS,
    WATER,
    signs_for,
)

_WORDS = {
    "slope": "slope (a hill's rim)",
    "embankment": "railway embankment",
    "wet embankment": "embankment and stream",
    "bridge": "road over water",
    "closed": "out of play",
    "lit": "hexside in question",
    "position": "entrenchment",
    "reach": "within reach",
    "lane": "fire lane",
    "seen": "in sight",
    "unseen": "out of sight",
    "blocker": "blocks the view",
    "recent": "latest action",
    "note": "your own mark",
    "wet border": "border along a river",
    "access": "access hexside",
    "blown": "bridge blown",
    "charged": "bridge with charges set",
    "engineer": "engineers' bridge",
    "strike": "strike planned",
    "demolition": "atomic demolition",
    "zone": "enemy zone of control",
    "own zone": "own zone of control",
    "command": "in command range",
    "artillery": "in artillery range",
    "react": "can react",
    "supply": "in supply",
    "unsupplied": "out of supply",
}
_STROKES = {THIN: "⠒", WIDE: "⠶", DOUBLE: "⠭"}


def legend(
    look: Look,
    board: Board,
    shown: Collection[str] | Mapping[str, str] = BASIC,
    theme: Theme = Theme.TERMINAL,
) -> list[Text]:
    """A heading for each group, then a swatch and a name to a line. No line is over 30 cells wide.

    It lists what the board has, and the markers, bridge states and tints that the game names in `shown`.
    A mapping gives the game's own words for them.
    """
    palette, signs = palette_for(look, theme), signs_for(look, board.listed)
    pieces = Pieces(look, Zoom.NORMAL, palette)
    words = _WORDS | {"clear": board.data.ground}
    if isinstance(shown, Mapping):
        words |= {name: word for name, word in shown.items() if word}
    markers = {name: pieces.marker(name) for name in (*MARKERS, *BRIDGES) if name in shown}
    groups = {
        "Terrain": {name: _terrain(ground, palette, signs) for name, ground in _grounds(board).items()},
        "Roads and hexsides": _lines(board, look, palette, signs),
        "Markers": {name: (sign.center(5), ink) for name, (sign, ink) in markers.items()},
        "Overlays": {tint: _tint(tint, palette, signs) for tint in TINTS if tint in (*shown, "note")},
        "Counters": _counters(pieces, signs),
    }
    texts = []
    for heading, swatches in groups.items():
        texts += [Text(), Text(heading, style="bold")] if swatches else []
        for name, (swatch, ink) in swatches.items():
            texts.append(Text.assemble((swatch, style_of(ink)), " ", words.get(name, name)))
    return texts[1:]


def _grounds(board: Board) -> dict[str, Ground]:
    """Each kind of terrain by itself, then the pairs that have a colour of their own."""
    found = {ground_of(kinds) for kinds in set(board.terrain.values())}
    kinds = sorted({kind for ground in found for kind in ground.signs})
    grounds = {"clear": Ground("clear")} | {kind: Ground(kind, signs=(kind,)) for kind in kinds}
    for ground in sorted(found):
        if ground.kind not in grounds and len(ground.signs) == 2:
            grounds[" and ".join(ground.signs)] = ground
    if len(board.hexes) < len(board.terrain):
        grounds["closed"] = Ground("clear", closed=True)
    return grounds


def _terrain(ground: Ground, palette: Palette, signs: dict[str, str]) -> Cell:
    marks = [signs[name] for name in ground.signs or ("closed",) * ground.closed]
    back = palette.fill(ground)
    return (
        (f" {marks[0]} {marks[-1]} ", palette.sign_ink(ground, back)) if marks else (" " * 5, Ink(back=back))
    )


def _lines(board: Board, look: Look, palette: Palette, signs: dict[str, str]) -> dict[str, Cell]:
    lines = {
        kind: (
            (signs[kind] if look == Look.ASCII else _STROKES[brush]) * 5,
            Ink(palette[kind], palette["clear"]),
        )
        for kind, brush in brushes_for(board).items()
    }
    names = [name for name in ("access", "bridge", *HEXSIDES) if board.listed.get(name)]
    for name in BESIDE_WATER:
        if any(not board.hexside(*pair).isdisjoint(WATER) for pair in board.listed.get(name, ())):
            names.append(f"wet {name}")
    lines |= {name: _line(name, palette, signs) for name in (*names, "lit", "cursor")}
    if "embankment" in names and not palette.coloured:
        lines["railway, in the overview"] = "=====", Ink()
    return lines


def _line(name: str, palette: Palette, signs: dict[str, str]) -> Cell:
    if name == "bridge":
        return signs[name] * 5, Ink(palette["road"], palette["bridge"], "bold")
    if name == "wet embankment" and palette.coloured:
        return signs["embankment"] * 5, Ink(palette["black"], palette["stream"], "bold")
    if name == "main river" and palette.coloured:
        return " ≈ ≈ ", Ink(palette["bridge"], palette[name])
    if name.endswith("border") and palette.coloured:
        return signs["border"] * 5, Ink(palette["border"], palette["bridge" if name == "border" else "river"])
    ink = Ink(palette[name], palette["clear"])
    if name == "access":
        return ("╲ ─ ╱" if palette.coloured else signs[name].center(5)), ink
    return ("▄" if palette.coloured and name != "crest" else signs[name]) * 5, ink


def _tint(tint: str, palette: Palette, signs: dict[str, str]) -> Cell:
    sign = signs[tint] if palette.is_signed(tint) else " "
    return sign.center(5), Ink(palette["black"], palette.fill(Ground("clear", tint)), "bold")


def _counters(pieces: Pieces, signs: dict[str, str]) -> dict[str, Cell]:
    first, second = (
        Token(side, colour, "", "", "", "", "", 1) for side, colour in enumerate(("blue", "red"))
    )
    return {
        "first side: capitals": ("ABC".join(BRACKETS[0]), pieces.counter_ink(first)),
        "second side: lower case": ("abc".join(BRACKETS[1]), pieces.counter_ink(second)),
        "has its order or moved": ("[ABC]", pieces.counter_ink(first._replace(spent=True))),
        "selected": ("{ABC}", pieces.counter_ink(first._replace(selected=True))),
        "counters in the hex": (f"{signs['times']}3".center(5), pieces.counter_ink(first)),
    }
