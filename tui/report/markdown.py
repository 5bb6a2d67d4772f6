"""A report as Markdown, with its maps and plot in plain ASCII."""

import re
from collections.abc import Iterable

from engine.core.board import Board
from scenarios.files import plain
from tui.hexmap import Look, Scene, Zoom, render_map
from tui.report.document import (
    Block,
    Bullets,
    Document,
    Figures,
    Heading,
    Paragraph,
    Plot,
    Position,
    stack_text,
)

_WIDEST, _BAR = 160, 40  # characters
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|^[-+=]|:(?=/|\w+:)|(?<=www)\.")


def as_markdown(document: Document) -> str:
    document = document._replace(board=_bare(document.board))
    blocks = [Heading(1, document.title), *document.blocks]
    return "\n\n".join(filter(None, (_written(block, document) for block in blocks))) + "\n"


def _text(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(plain(text).split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _verbatim(lines: Iterable[str]) -> str:
    """Indented rather than fenced, since no text can end an indented block."""
    return "\n".join(f"    {' '.join(plain(line).splitlines())}".rstrip() for line in lines)


def _written(block: Block, document: Document) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_text(text)}"
        case Paragraph(text, kind):
            return f"**{_text(text)}**" if kind == "verdict" else _text(text)
        case Bullets(items, folded, under):
            groups = ("\n  - ".join(map(_text, [item, *under.get(at, ())])) for at, item in enumerate(items))
            return "" if folded else "\n".join(f"- {group}" for group in groups)
        case Figures(head, rows):
            cells = [map(_text, head), ["---"] * len(head), *(map(_text, row) for row in rows)]
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
        case Plot():
            return _verbatim(_bars(block))
        case Position(_, scene, _):
            lines = render_map(document.board, scene, Look.ASCII, Zoom.NORMAL, document.area)
            if len(lines[0]) > _WIDEST:
                lines = render_map(document.board, scene, Look.ASCII, Zoom.OVERVIEW, document.area)
            counters = _written(Bullets(list(_counters(scene, document.sides))), document)
            return f"{_verbatim(line.plain for line in lines)}\n\n{counters}".rstrip()


def _counters(scene: Scene, sides: tuple[str, str]) -> Iterable[str]:
    for side, name in enumerate(sides):
        if own := [
            stack_text(hex, token) for hex, token in sorted(scene.tokens.items()) if token.side == side
        ]:
            yield f"{name}, in {('capitals', 'small letters')[side]}. {'; '.join(own)}."


def _bare(board: Board) -> Board:
    """With no colour, counters would be lost among the signs for woods, hills and roads."""
    kinds = {*(kind for kinds in board.terrain.values() for kind in kinds), *board.listed}
    return Board(board.data, ignore=kinds - {"town", "city", "river", "main river"})


def _bars(plot: Plot) -> Iterable[str]:
    most = max(abs(value) for series in plot.series for value in series.values)
    width = max(len(series.name) for series in plot.series)
    for at, turn in enumerate(plot.turns):
        for count, (name, _, values) in enumerate(plot.series):
            bar = ("-" if values[at] < 0 else "#="[count]) * round(_BAR * abs(values[at]) / most)
            yield f"{'' if count else f'Turn {turn}':<9}{name:<{width}} |{bar} {values[at]:g}"
