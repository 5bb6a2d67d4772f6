"""Where a reader is in a book, and the ways of getting somewhere else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.core.errors import unknown
from scenarios.reference import TOP, Entry
from tui.lookup.book import CHARTS, Book
from tui.text import Scroll

_LONGEST_QUESTION = _MOST_PLACES = 200


@dataclass
class Place:
    """Somewhere that back and forward return to."""

    entry: Entry
    mode: Literal["typing", "listing", "reading"]
    question: str = ""
    found: Sequence[Entry] = ()
    others: Sequence[Entry] = ()  # further rules that the game screen cited
    link: int = -1  # the chosen one of the entry's links
    scroll: Scroll = field(default_factory=Scroll)


class Browser:
    def __init__(self, book: Book, entries: Sequence[Entry]) -> None:
        self.book = book
        self.behind: list[Place] = []
        self.ahead: list[Place] = []
        self.unfolded: set[str] = set()
        self.place = Place(book.children(TOP)[0], "typing")
        if entries:
            self._arrive(Place(entries[0], "reading", others=entries[1:]))

    def rows(self) -> list[tuple[int, Entry]]:
        """The list, with each row's depth: what was found, or else the contents."""
        return [(0, entry) for entry in self.place.found] if self.place.question else self._tree(TOP, 0)

    def _tree(self, case: str, depth: int) -> list[tuple[int, Entry]]:
        rows = []
        for entry in self.book.children(case):
            rows.append((depth, entry))
            if entry.case in self.unfolded:
                rows += self._tree(entry.case, depth + 1)
        return rows

    # Going somewhere new

    def _arrive(self, place: Place) -> None:
        self.place = place
        if not place.question and place.mode != "typing":
            path = self.book.path(place.entry)
            self.unfolded = {entry.case for entry in (path if place.mode == "reading" else path[:-1])}

    def _go(self, place: Place) -> None:
        self.behind, self.ahead = [*self.behind[-_MOST_PLACES:], self.place], []
        self._arrive(place)

    def visit(self, case: str) -> None:
        self._go(Place(self._entry(case), "reading"))

    def _entry(self, case: str) -> Entry:
        entry = self.book.find(case)
        if entry is None:
            raise unknown("rule", case, ())
        return entry

    def read(self, row: str = "") -> None:
        """That row, or else the chosen one. A lone match is shown in its place in the contents."""
        place = self.place
        entry = self._entry(row) if row else place.entry
        several = len(place.found) > 1
        self._go(Place(entry, "reading", place.question, place.found) if several else Place(entry, "reading"))

    def up(self) -> None:
        if self.place.entry.parent:
            self.visit(self.place.entry.parent)
        else:
            self.contents()

    def contents(self) -> None:
        self._go(Place(self.place.entry, "listing"))

    def ask(self) -> None:
        self._go(Place(self.place.entry, "typing"))

    def leaf(self, way: int) -> None:
        """To the next match, or the next entry of the book."""
        place, book = self.place, self.book
        if place.found:
            self._choose(place.found, way)
            return
        charts = CHARTS.case in (place.entry.parent, place.entry.case)
        order = [CHARTS, *book.children(CHARTS.case)] if charts else [each for _, each in book.rules.under()]
        if (entry := _beside(place.entry, order, way)) != place.entry:
            self._go(Place(entry, "reading"))

    def back(self) -> None:
        self._return(self.behind, self.ahead)

    def forward(self) -> None:
        self._return(self.ahead, self.behind)

    def _return(self, source: list[Place], to: list[Place]) -> None:
        if source:
            to.append(self.place)
            place = source.pop()
            if place.mode == "typing":  # or the next b would be a letter of the question
                place.mode = "listing"
            self._arrive(place)

    # In the list

    def type(self, question: str) -> None:
        place = self.place
        place.question = question.lstrip()[:_LONGEST_QUESTION]
        place.found = self.book.search(place.question, typing=True) if place.question else ()
        place.entry = place.found[0] if place.found else self.book.path(place.entry)[0]
        place.scroll = Scroll()

    def step(self, rows: int) -> None:
        if self.place.mode == "typing" and not self.place.question:
            self.place.mode = "listing"
        self._choose([entry for _, entry in self.rows()], rows)

    def _choose(self, entries: Sequence[Entry], way: int) -> None:
        place = self.place
        place.entry, place.link, place.scroll = _beside(place.entry, entries, way), -1, Scroll()

    def unfold(self) -> None:
        case = self.place.entry.case
        if self.book.children(case):
            self.unfolded ^= {case}

    def fold(self) -> None:
        """This section if it is open, or else the one that it is in."""
        entry = self.place.entry
        if not self.place.question:
            section = entry if entry.case in self.unfolded else self.book.path(entry)[-2:][0]
            self.unfolded.discard(section.case)
            self._choose([section], 0)


def _beside(entry: Entry, entries: Sequence[Entry], way: int) -> Entry:
    at = entries.index(entry) + way if entry in entries else 0
    return entries[max(0, min(at, len(entries) - 1))] if entries else entry
