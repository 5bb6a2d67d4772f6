"""The map as Rich text."""

from collections.abc import Iterable

from rich.segment import Segment
from rich.text import Text

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.hexmap.canvas import Canvas
from tui.hexmap.scene import Look, Scene, Zoom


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
