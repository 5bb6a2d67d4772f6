"""The short ways of correcting a chart: a whole one pasted as rows of text, or one cell or row of a list."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import inspect

from engine.core.errors import DataError, unknown
from engine.core.names import spelling

Table = dict[str, Any]

_MARKS = ("reconstructed", "sourced", "printed")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "•": "-", "·": "-"})
_FRACTIONS = {"½": "0.5", "1/2": "0.5", "¼": "0.25", "1/4": "0.25"}
_RESULTS = "results"  # the field of a row of a results table, whose cells are named by their column


def spelt_out(value: Any, kind: inspect.Type, stock: Any) -> Any:
    """`value` as the tables that it is short for. Anything else comes back as it is."""
    match kind, value:
        case inspect.StructType(), str() if isinstance(stock, dict) and "rows" in stock:
            return {"rows": value}
        case inspect.DictType(), str() if stock:
            return _named_rows(_grid(value), kind.value_type, stock)
        case inspect.VarTupleType(item_type=inspect.StructType() as row), str() if stock:
            head, *rows = _grid(value)
            fields = [_field(each, row) for each in head]
            return [_cells(fields, cells, row) for cells in rows]
        case inspect.VarTupleType(item_type=inspect.StructType()), dict() if stock:
            return _changed_rows(value, stock)
        case inspect.StructType(), dict() if isinstance(stock, dict) and _is_results(kind):
            return _changed_cells(value, stock)
    return value


def _grid(text: str) -> list[list[str]]:
    """Cells are parted by tabs, bars, semicolons or commas if the first line has any, and else by spaces."""
    lines = [line for line in text.translate(_SIGNS).splitlines() if any(map(str.isalnum, line))]
    if not lines:
        raise DataError("it has no rows.")
    parting = next((sign for sign in "\t|;," if sign in lines[0].strip()), None)
    if lines[0].lstrip().startswith("|"):  # a Markdown table
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    return [[cell.strip() for cell in line.split(parting)] for line in lines]


def _figures(kind: inspect.StructType) -> dict[str, inspect.Type]:
    return {field.encode_name: field.type for field in kind.fields if field.name not in _MARKS}


def _field(heading: str, kind: inspect.StructType) -> str:
    if found := spelling(heading, _figures(kind)):
        return found
    raise unknown("column", heading, _figures(kind))


def _is_results(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.StructType) and list(_figures(kind)) == [_RESULTS]


def _cells(fields: Sequence[str], cells: Sequence[str], kind: inspect.StructType) -> Table:
    """An empty cell is left as it was. A pair of figures is written 2/1."""
    if len(cells) != len(fields):
        raise DataError(
            f"the row {' '.join(cells)[:60]!r} has {len(cells)} cells under {len(fields)} headings."
        )
    pairs = [name for name, type in _figures(kind).items() if isinstance(type, inspect.TupleType)]
    given = ((name, cell) for name, cell in zip(fields, cells, strict=True) if cell)
    return {name: cell.split("/") if name in pairs else _FRACTIONS.get(cell, cell) for name, cell in given}


def _row_name(cells: list[str], stock: Table) -> tuple[str, list[str]]:
    """Where spaces part the cells, a name may take several."""
    for end in range(len(cells) - 1, 0, -1):
        if all(map(str.strip, cells[:end])) and (name := spelling(" ".join(cells[:end]), stock)):
            return name, cells[end:]
    raise unknown("row", cells[0], stock)


def _named_rows(grid: list[list[str]], kind: inspect.Type, stock: Table) -> Table:
    figures = _figures(kind) if isinstance(kind, inspect.StructType) else {}
    ends_in_a_number = bool(_NUMBER.fullmatch(_FRACTIONS.get(grid[0][-1], grid[0][-1]).replace(".", "")))
    # With a single figure to a row the headings may be left out. Those of a results table are numbers.
    headed = len(figures) > 1 or ends_in_a_number == _is_results(kind)
    if headed and _is_results(kind):
        _check_columns(grid[0], next(iter(stock.values())))
    found: Table = {}
    for line in grid[headed:]:
        name, cells = _row_name(line, stock)
        if name in found:
            raise DataError(f"the row {name!r} is given twice.")
        if not isinstance(kind, inspect.StructType):
            found[name] = " ".join(cells)
        elif len(figures) > 1:
            row = _cells([_field(each, kind) for each in grid[0][1:]], cells, kind)
            found[name] = row | _marks(stock[name], list(figures), list(row))
        else:
            found[name] = _whole_row(name, next(iter(figures)), cells, stock[name])
    return found


def _whole_row(name: str, field: str, cells: list[str], stock: Table) -> Table:
    old = _listed(stock[field])
    if len(cells) != len(old):
        raise DataError(f"the row {name!r} has {len(cells)} cells, and the chart has {len(old)} columns.")
    new = [_FRACTIONS.get(cell, cell) for cell in cells] if field != _RESULTS else cells
    return {field: new if isinstance(stock[field], list) else " ".join(new)} | _marks(stock, [], [])


def _listed(cells: Any) -> list[Any]:
    return list(cells) if isinstance(cells, list) else str(cells).split()


def _columns(row: Table) -> list[str]:
    """A row that is a list runs from -3, as MechWar's does, and one that is text from 1."""
    count = len(_listed(row[_RESULTS]))
    if isinstance(row[_RESULTS], list):
        return [f"{column:+d}" if column else "0" for column in range(-3, count - 3)]
    return [str(column) for column in range(1, count + 1)]


def _check_columns(head: list[str], row: Table) -> None:
    columns = _columns(row)
    if [cell.lstrip("+") for cell in head[-len(columns) :]] != [name.lstrip("+") for name in columns]:
        raise DataError(f"the headings must be the columns {columns[0]} to {columns[-1]}, or be left out.")


def _marks(stock: Table, cells: Sequence[str], given: Sequence[str]) -> Table:
    """What the owner of the box has copied out is no longer marked as ours."""
    marked = {mark: cells if "all" in stock[mark] else stock[mark] for mark in _MARKS[:2] if mark in stock}
    return {
        mark: [each for each in names if each in cells and each not in given]
        for mark, names in marked.items()
    }


def _changed_cells(table: Table, stock: Table) -> Table:
    """`"+2" = "D1"` in a row of a results table."""
    typed = {key: cell for key, cell in table.items() if _NUMBER.fullmatch(key.strip())}
    if not typed:
        return table
    columns, cells, given = _columns(stock), _listed(stock[_RESULTS]), []
    for key, cell in typed.items():
        given.append(next((name for name in columns if int(name) == int(key)), ""))
        if not given[-1]:
            raise DataError(f"no column {key!r}; they run from {columns[0]} to {columns[-1]}.")
        cells[columns.index(given[-1])] = str(cell).translate(_SIGNS)
    row = {_RESULTS: cells if isinstance(stock[_RESULTS], list) else " ".join(cells)}
    return row | _marks(stock, columns, given) | {key: table[key] for key in table if key not in typed}


def _changed_rows(table: Table, stock: list[Table]) -> list[Table]:
    """Rows of a list go by their `roll` or `range`, or else by their place from 1."""
    rows = {str(row.get("roll", row.get("range", at))): row for at, row in enumerate(stock, 1)}
    for key, change in table.items():
        if key.strip() not in rows or not isinstance(change, dict):
            raise DataError(f"no row {key[:60]!r} to change; there are {', '.join(rows)}.")
        old = rows[key.strip()]
        rows[key.strip()] = old | {spelling(name, old) or name: cell for name, cell in change.items()}
    return list(rows.values())
