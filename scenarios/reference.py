"""Each game's rules in our own words: entries under the rulebook's numbers, in a contents tree."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgspec

from engine.core.board import Data
from engine.core.errors import DataError
from scenarios.catalogue import STOCK
from scenarios.files import read_toml

TOP = ""  # the parent of the top level
CROSS_REFERENCE = re.compile(r"\[([0-9A-Za-z][0-9A-Za-z.-]*)\]")
_LIST_ITEM = re.compile(r"(?:-|[0-9]{1,2}\.) ")


class Entry(Data, frozen=True):
    case: str
    title: str
    text: str
    parent: str = TOP
    also: tuple[str, ...] = ()  # other numbers and names that lead here
    ruling: str = ""  # our reading, where print is silent or unclear
    words: str = ""  # what a player might type, for search alone
    charts: tuple[str, ...] = ()

    @property
    def number(self) -> str:
        """Empty where the rulebook gives it none."""
        return self.case if self.case[:1].isdigit() else ""


class _File(Data, frozen=True):
    entry: list[Entry]


class Reference:
    """It never changes, so every screen of a process may share one."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self._named = {name.lower(): entry for entry in self.entries for name in entry.also}
        self._named |= {entry.case.lower(): entry for entry in self.entries}
        self._children: dict[str, list[Entry]] = {}
        for entry in self.entries:
            self._children.setdefault(entry.parent, []).append(entry)

    def find(self, case: str) -> Entry | None:
        """A section answers to "8" and "8.0" alike."""
        name = case.lower()
        spellings = (name, f"{name}.0", name.removesuffix(".0"))
        return next((self._named[each] for each in spellings if each in self._named), None)

    def children(self, case: str) -> list[Entry]:
        return self._children.get(case, [])

    def under(self, case: str = TOP, depth: int = 0) -> Iterator[tuple[int, Entry]]:
        """All that is below `case`, in reading order, with its depth."""
        for child in self.children(case):
            yield depth, child
            yield from self.under(child.case, depth + 1)


def paragraphs(text: str) -> list[list[tuple[str, str]]]:
    """Each is a run of (bullet, words). Plain prose has no bullet."""
    found = []
    for block in re.split(r"\n\s*\n", text.strip()):
        parts: list[tuple[str, str]] = []
        for row in map(str.strip, block.splitlines()):
            item = _LIST_ITEM.match(row)
            if item or not parts:
                parts.append((item[0], row[item.end() :]) if item else ("", row))
            else:
                parts[-1] = parts[-1][0], f"{parts[-1][1]} {row}"
        found.append(parts)
    return found


def flowed(text: str) -> str:
    """`text` with only the line breaks that mean something."""
    return "\n\n".join("\n".join(map("".join, parts)) for parts in paragraphs(text))


def read_reference(folder: Path) -> Reference:
    entries: list[Entry] = []
    for path in sorted(folder.glob("*.toml")):
        try:
            entries += msgspec.convert(read_toml(path), _File).entry
        except msgspec.ValidationError as error:
            raise DataError(f"{path}: {error}.") from None
    return Reference(entries)


@cache
def reference(game: str) -> Reference:
    return read_reference(STOCK / game.replace("-", "_") / "rules")
