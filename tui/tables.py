"""Charts and rosters as aligned lines."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from engine.core.origins import Piece, Row
from tui.text import HEADING, LIT, QUIET, line, wrapped

RECONSTRUCTED = "~"
FOOTNOTE = f"{RECONSTRUCTED} marks a reconstructed value, not a printed one."


class TableRow(NamedTuple):
    cells: Sequence[object]
    lit: bool = False


def cell(value: object, origin: str) -> str:
    return f"{value}{RECONSTRUCTED * (origin == 'reconstructed')}"


def row_cell(row: Row | Piece, name: str, value: object = None) -> str:
    """A field of a chart's row, or `value` in its place."""
    return cell(getattr(row, name) if value is None else value, row.origin(name))


def value_table(
    title: str, rows: Mapping[str, Row], lit: Collection[str] = (), name: str = "value"
) -> list[Text]:
    return table(title, [], (TableRow([key, row_cell(row, name)], key in lit) for key, row in rows.items()))


def table(title: str, head: Sequence[str], rows: Iterable[TableRow], width: int = 0) -> list[Text]:
    """It ends in a blank line. A lit row has an arrow as well as a colour.

    Given a `width`, the last column is a remark, which goes below its row if there is no room beside it.
    """
    body = [TableRow([str(each) for each in row.cells], row.lit) for row in rows]
    columns = zip_longest(head, *(row.cells for row in body), fillvalue="")
    widths = [max(len(str(each)) for each in column) for column in columns]

    def aligned(cells: Sequence[object]) -> str:
        return " ".join(f"{each:<{width}}" for each, width in zip(cells, widths, strict=False)).rstrip()

    lines = [line(aligned(row.cells) + " <" * row.lit, LIT * row.lit) for row in body]
    if width and any(text.cell_len > width for text in lines):
        lines = [
            text
            for *cells, remark in (row.cells for row in body)
            for text in (line(aligned(cells)), *wrapped([line(f"  {remark}", QUIET)], width, 2))
        ]
    return [line(title, HEADING), *[line(aligned(head), HEADING)] * bool(head), *lines, line()]
