"""One game's rules and charts, as the lookup screen and the commands read them."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, partial
from importlib import import_module
from itertools import dropwhile
from pathlib import Path
from typing import Any

from rich.text import Text

from engine.core.errors import HexfrontError
from engine.core.names import match
from scenarios import catalogue
from scenarios.reference import TOP, Entry, Reference, reference
from scenarios.search import index_of
from tui.scenes import package_of
from tui.tables import FOOTNOTE, RECONSTRUCTED
from tui.text import QUIET, line, wrapped

CHARTS = Entry("all-charts", "Charts", "Every chart, drawn from the figures that the game is played with.")
_CHART = "chart-"


class Book:
    """The charts have a branch of their own in the contents. They are read only when one is wanted."""

    def __init__(self, game: str, kit: Callable[[], Any], rules: Reference | None = None) -> None:
        """`kit` gives whatever has the game's `charts` and `counters`."""
        self.game, self.title = game, catalogue.GAMES.titles()[list(catalogue.GAMES).index(game)]
        self.rules = rules or reference(game)
        self.kit = cache(kit)
        self._drawn: tuple[int, dict[str, list[Text]]] | None = None

    @classmethod
    def named(cls, name: str, data: Path | None = None) -> "Book":
        """With the player's overrides, as a new game would have them."""
        game = match("game", name, catalogue.GAMES)
        return cls(game, partial(catalogue.load_figures, game, data))

    def search(self, question: str, typing: bool = False) -> list[Entry]:
        return index_of(self.rules).search(question, typing)

    def find(self, case: str) -> Entry | None:
        if case == CHARTS.case:
            return CHARTS
        found = self.rules.find(case)
        if found or not case[:1].isalpha():
            return found
        return self.charts.get(case.removeprefix(_CHART))

    def children(self, case: str) -> list[Entry]:
        if case == CHARTS.case:
            with suppress(HexfrontError):  # the page of charts says what is wrong
                return list(self.charts.values())
        return self.rules.children(case) + [CHARTS] * (case == TOP)

    def path(self, entry: Entry) -> list[Entry]:
        """From the top level down to `entry`."""
        parent = self.find(entry.parent)
        return [*(self.path(parent) if parent else ()), entry]

    @cached_property
    def charts(self) -> dict[str, Entry]:
        """By name, each as an entry that shows it."""
        return {
            name: Entry(_CHART + name, name.replace("-", " ").capitalize(), "", CHARTS.case, charts=(name,))
            for name in self._all(80)
        }

    def chart(self, name: str, width: int) -> list[Text]:
        lines = list(dropwhile(_blank, self._all(width)[name]))
        while _blank(lines[-1]):
            lines.pop()
        if any(RECONSTRUCTED in text.plain for text in lines):
            lines.append(line(FOOTNOTE, QUIET))
        return wrapped(lines, width)

    def _all(self, width: int) -> dict[str, list[Text]]:
        if self._drawn is None or self._drawn[0] != width:
            module = import_module(f"{package_of(self.game)}.chart_book")
            self._drawn = width, module.chart_book(self.kit().charts, self.kit().counters, width)
        return self._drawn[1]


def _blank(text: Text) -> bool:
    return not text.plain
