"""The map and its legend as Rich text."""

from collections.abc import Iterable

from rich.segment import Segment
from rich.text import Text

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.canvas import Canvas, Styles
from tui.hexmap.palette import Cell, Ground, Ink, Palette, palette_for
from tui.hexmap.pieces import Pieces
from tui.hexmap.scene import Look, Scene, Token, Zoom
from tui.hexmap.signs import BRACKETS, HEXSIDES, MARKERS, TERRAIN, TINTS, signs_for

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
}


def render_map(
    board: Board, scene: Scene, look: Look, zoom: Zoom, hexes: Iterable[Hex] | None = None
) -> list[Text]:
    """The whole map, or just enough of it to hold `hexes`."""
    canvas = Canvas(board, look, zoom)
    canvas.update(scene, None)
    left, top, right, bottom = 0, 0, canvas.layout.width, canvas.layout.height
    if boxes := [canvas.layout.box(hex) for hex in hexes or () if hex in board.grid]:
        left, top = max(left, min(box.x for box in boxes)), min(box.y for box in boxes)
        right = min(right, max(box.x + box.width for box in boxes))
        bottom = min(bottom, max(box.y + box.height for box in boxes))
    return [_text(canvas.line(y, left, right)) for y in range(top, bottom)]


def _text(segments: list[Segment]) -> Text:
    return Text(no_wrap=True, overflow="crop").append_tokens((text, style) for text, style, _ in segments)


def legend(look: Look) -> list[Text]:
    """A heading for each group, then a swatch and a name to a line. No line is over 30 cells wide."""
    palette, signs, styles = palette_for(look), signs_for(look), Styles()
    pieces = Pieces(look, Zoom.NORMAL, palette)
    terrain = {kind: _terrain(Ground(kind), palette, signs) for kind in TERRAIN}
    terrain["closed"] = _terrain(Ground("clear", closed=True), palette, signs)
    lines = ("road", "bridge", *HEXSIDES, "wet embankment", "lit", "cursor")
    groups = {
        "Terrain": terrain,
        "Roads and hexsides": {name: _line(name, look, palette, signs) for name in lines},
        "Markers": {
            name: (f" {sign} ".center(5), ink) for name in MARKERS for sign, ink in [pieces.marker(name)]
        },
        "Overlays": {tint: _tint(tint, palette, signs) for tint in TINTS},
        "Counters": _counters(pieces, signs),
    }
    if not palette.coloured:
        groups["Roads and hexsides"]["railway, in the overview"] = "=====", Ink()
    texts = []
    for heading, swatches in groups.items():
        texts += [Text(), Text(heading, style="bold")]
        for name, (swatch, ink) in swatches.items():
            texts.append(Text.assemble((swatch, styles[ink]), " ", _WORDS.get(name, name)))
    return texts[1:]


def _terrain(ground: Ground, palette: Palette, signs: dict[str, str]) -> Cell:
    sign = signs["closed"] if ground.closed else " " if ground.kind == "clear" else signs[ground.kind]
    return f" {sign} {sign} ", Ink(palette[f"on {ground.kind}"], palette.fill(ground))


def _line(name: str, look: Look, palette: Palette, signs: dict[str, str]) -> Cell:
    if name == "road" and look != Look.ASCII:
        return "⠶" * 5, Ink(palette["road"], palette["clear"])
    if name == "bridge":
        return signs[name] * 5, Ink(palette["road"], palette["bridge"], "bold")
    if name == "wet embankment" and palette.coloured:
        return signs["embankment"] * 5, Ink(palette["black"], palette["stream"], "bold")
    solid = palette.coloured and name != "crest"
    return ("▄" if solid else signs[name]) * 5, Ink(palette[name], palette["clear"])


def _tint(tint: str, palette: Palette, signs: dict[str, str]) -> Cell:
    sign = signs[tint] if tint in ("target", "blocker") or not palette.coloured else " "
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
