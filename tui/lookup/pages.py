"""An entry as lines of a given width, with its cross-references as links."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rich.text import Text

from engine.core.errors import HexfrontError
from scenarios.reference import CROSS_REFERENCE, Entry, paragraphs
from tui.lookup.book import CHARTS, Book
from tui.text import BAD, CHOSEN, CLICK, HEADING, QUIET, button, line, wrapped

LINK = "link "  # a click on a link is this and its place among the page's links
RULING = "Hexfront's ruling, not in the printed rules"
_LINKED, _OURS = "underline cyan", "bold yellow"


class Link(NamedTuple):
    case: str
    row: int


def label(entry: Entry) -> str:
    return f"{entry.number} {entry.title}".strip()


class EntryPage:
    def __init__(
        self,
        book: Book,
        entry: Entry,
        width: int,
        chosen: int = -1,
        others: Sequence[Entry] = (),
        charts: bool = True,
    ) -> None:
        """The link in place `chosen` is lit. `others` are further entries to offer."""
        self.book, self.width, self.chosen = book, width, chosen
        self._cases: list[str] = []
        self.lines = wrapped([line(label(entry), HEADING)], width)
        self._prose(entry.text)
        if entry.ruling.strip():
            self.lines += [line(), *wrapped([line(RULING, _OURS)], width)]
            self._prose(entry.ruling, "│ ")
        if entry.charts and not charts:
            self.lines += [line(), line("Enter shows its chart.", QUIET)]
        try:
            for name in entry.charts * charts:
                self.lines += [line(), *map(self._linked, book.chart(name, width))]
            self._list(
                "In this section",
                list(book.charts.values()) if entry is CHARTS else book.children(entry.case),
            )
        except HexfrontError as error:
            # A fault in the player's own charts need not keep them from the rules.
            self.lines += [line(), *wrapped([line(str(error), BAD)], width)]
        if entry.parent == CHARTS.case:
            self._list(
                "Rules that use it", [each for each in book.rules.entries if entry.charts[0] in each.charts]
            )
        self._list("Also cited on the game screen", others)

    @cached_property
    def links(self) -> list[Link]:
        rows: dict[str, int] = {}
        for row, text in enumerate(self.lines):
            for span in text.spans:
                if not isinstance(span.style, str):
                    rows.setdefault(span.style.meta.get(CLICK, ""), row)
        return [Link(case, rows.get(f"{LINK}{at}", 0)) for at, case in enumerate(self._cases)]

    def _link(self, words: str, case: str) -> Text:
        at = len(self._cases)
        self._cases.append(case)
        return button(line(words, CHOSEN if at == self.chosen else _LINKED), f"{LINK}{at}")

    def _linked(self, text: Text, in_chart: bool = True) -> Text:
        parts: list[Text] = []
        start = 0
        for found in CROSS_REFERENCE.finditer(text.plain):
            if not (in_chart and found[1].isdigit()):  # there it is a hard target's defense
                parts += [text[start : found.start()], self._link(found[0], found[1])]
                start = found.end()
        return Text.assemble(*parts, text[start:]) if parts else text

    def _prose(self, text: str, margin: str = "") -> None:
        for at, parts in enumerate(paragraphs(text) if text.strip() else ()):
            self.lines += [line(margin, _OURS)] * bool(at or not margin)
            for bullet, words in parts:
                rows = wrapped([self._linked(line(words), False)], max(self.width - len(margin + bullet), 4))
                for number, row in enumerate(rows):
                    self.lines.append(
                        Text.assemble((margin, _OURS), " " * len(bullet) if number else bullet, row)
                    )

    def _list(self, title: str, entries: Sequence[Entry]) -> None:
        if entries:
            rows = [Text.assemble(self._link(label(entry), entry.case)) for entry in entries]
            self.lines += [line(), line(title, QUIET), *wrapped(rows, self.width, 2)]
