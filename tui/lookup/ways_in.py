"""Opening the rules: alone, from the menu, and over a game at the rule behind what is on screen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.decisions import Decision
from scenarios import catalogue
from scenarios.search import prepare
from tui.calculator import calculator
from tui.desks import DecisionDesk
from tui.dialogs import Choice, Item, Reader
from tui.lookup.book import Book
from tui.lookup.links import RULE, WHY, cited
from tui.lookup.screen import Lookup
from tui.panes import log_lines
from tui.text import BAD, HEADING, LIT, Key, Scroll

if TYPE_CHECKING:
    from tui.shell import Shell
    from tui.sitting import Sitting

_LOG_LINES, _MOST_OFFERED = 5, 12


def open_rules(
    shell: Shell, book: Book, cases: Iterable[str] = (), leave: Callable[[], object] = lambda: None
) -> None:
    prepare(book.rules)
    entries = list(dict.fromkeys(filter(None, map(book.rules.find, cases))))
    odds = Key(
        "o", "odds", "The odds calculator", lambda: shell.open(calculator(shell, book.game, kit=book.kit()))
    )
    shell.open(Lookup(book, shell.open, entries[:_MOST_OFFERED], [odds], leave))


def game_items(shell: Shell) -> list[Item]:
    def choose(game: str) -> None:
        open_rules(shell, Book.named(game, shell.data))

    games = zip(catalogue.GAMES, catalogue.GAMES.titles(), strict=True)
    return [
        Item(title, partial(choose, game), str(at), stays=True) for at, (game, title) in enumerate(games, 1)
    ]


def game_list(shell: Shell) -> Choice:
    items = [*game_items(shell), Item("Back", lambda: None, "b")]
    return Choice("The rules of which game?", items, placing="whole")


def over_game(sitting: Sitting, key: str) -> None:
    """The charts are those of the game's own kit."""
    game = sitting.table.game
    cases = _cases_in_view(sitting) if key == WHY else [key.removeprefix(RULE)]
    open_rules(sitting.shell, Book(game.name, lambda: game.kit), cases)


def _cases_in_view(sitting: Sitting) -> Iterator[str]:
    """The likeliest to be asked about comes first."""
    dialog, desk = sitting.shell.dialog, sitting.desk
    if dialog:
        yield from cited(dialog.complaint)
    elif sitting.message:
        yield from cited(sitting.message.plain)
    if isinstance(dialog, Reader):
        yield from _on_page(dialog.scroll, dialog.key)
    elif isinstance(dialog, Choice):
        yield from cited(" ".join([dialog.title, *dialog.notes]))
    if sitting.tab in ("C", "L"):
        yield from _on_page(sitting.controls.scroll, sitting.tab)
    told = sitting.preview().lines
    if isinstance(desk, DecisionDesk):
        yield from _cited_in(text for text in told if text.style == BAD)
        yield from (*cited(desk.prompt()), *_cases_of(desk.decision))
    yield from _cited_in(told)
    # During a review the end of the log is yet to be told.
    if desk.past() is None:
        yield from _cited_in(reversed(log_lines(sitting, _LOG_LINES)))


def _cases_of(decision: Decision) -> list[str]:
    return decision.case.replace(",", " ").split()


def _cited_in(lines: Iterable[Text]) -> list[str]:
    return [case for text in lines for case in cited(text.plain)]


def _on_page(scroll: Scroll, pane: str) -> list[str]:
    """In the log, the latest line in view; in the charts, the chart that has a lit cell."""
    lines = scroll.page.lines[: scroll.top + scroll.room]
    if pane != "C":
        return _cited_in(lines[scroll.top :][:: -1 if pane == "L" else 1])
    shown = range(scroll.top, len(lines))
    lit = [at for at in shown if LIT in (lines[at].style, *(span.style for span in lines[at].spans))]
    return [case for at in (*lit, *shown) for case in _heading_above(lines[: at + 1])]


def _heading_above(lines: Sequence[Text]) -> list[str]:
    cases = (
        cited(text.plain)
        for text in reversed(lines)
        if HEADING in (text.style, *(span.style for span in text.spans))
    )
    return next(filter(None, cases), [])
