"""Writes docs/reconstructed.md from the data files.

python -m tools.list_reconstructed
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins

from scenarios.catalogue import GAMES, stock_parts

PAGE = Path(__file__).parents[1] / "docs" / "reconstructed.md"
_NOT_FIGURES = (
    "name", "id", "kind", "nation", "equipment", "traits", "regiment", "roles", "flak", "spellings", "origin",
    "printed", "sourced", "reconstructed",
)  # fmt: skip
_HEAD = """\
# Reconstructed values

Every counter figure and chart cell that the rulebooks do not print, under the key that overrides it.
The pages on [MechWar '77](mechwar77-data.md), [Air & Armor](air-and-armor-data.md) and
[Fifth Corps](fifth-corps-data.md) say how each was arrived at.
All three maps are reconstructed throughout.

To correct one, put its table in brackets in the file that the heading names, and the cell under it.
[Overrides](scenario-files.md#overrides) has the rest.

```toml
# mechwar77/counters.toml
[Soviet.Bmp]
defense = 7
```

`python -m tools.list_reconstructed` writes this page from the data.
"""


def _key(name: object) -> str:
    return str(name) if re.fullmatch(r"[\w-]+", str(name), re.ASCII) else f'"{name}"'


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)


def _cells(row: Any) -> dict[str, Any]:
    """Those of one row or counter that are ours."""
    names = [name for name in row.__struct_fields__ if name not in _NOT_FIGURES]
    figures = {name: to_builtins(getattr(row, name)) for name in names if getattr(row, name) is not None}
    if not hasattr(row, "reconstructed"):
        if isinstance(row.origin, str):
            return figures if row.origin == "reconstructed" else {}
        return {name: value for name, value in figures.items() if row.origin(name) == "reconstructed"}
    if names == ["results"]:
        listed = not isinstance(row.results, str)
        cells = enumerate(row.results, -3) if listed else enumerate(row.results.split(), 1)
        figures = {f"{column:+d}" if listed and column else str(column): cell for column, cell in cells}
    marked = list(figures) if "all" in row.reconstructed else row.reconstructed
    return {name: figures.get(name, "") for name in marked}


def reconstructed(data: Any, path: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each table that has reconstructed cells, and those."""
    if isinstance(data, Struct):
        if (hasattr(data, "origin") or hasattr(data, "reconstructed")) and (cells := _cells(data)):
            yield path, cells
        data = {name: getattr(data, name) for name in data.__struct_fields__}
    elif isinstance(data, tuple):
        data = {getattr(row, "roll", getattr(row, "range", at)): row for at, row in enumerate(data, 1)}
    if isinstance(data, dict):
        for name, item in data.items():
            yield from reconstructed(item, f"{path}.{_key(name)}".lstrip("."))


def page() -> str:
    lines = [_HEAD]
    for name, game in GAMES.items():
        for part in ("counters", "charts"):
            lines += [f"## {name}/{part}.toml", "", "| Table | Cells |", "|---|---|"]
            names = []
            for path, cells in reconstructed(stock_parts(game, "")[part]):
                if list(cells) == ["designation"]:
                    names.append(path.partition(".units.")[2].strip('"'))
                else:
                    shown = ", ".join(f"{_key(cell)} = {_value(value)}" for cell, value in cells.items())
                    lines.append(f"| `{path}` | `{shown}` |")
            lines.append("")
            lines += [f"These designations are ours too: {', '.join(names)}.", ""] * bool(names)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
