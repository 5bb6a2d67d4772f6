"""`rules` and `chart`."""

import sys
from pathlib import Path

from engine.core.errors import DataError, unknown
from engine.core.names import folded
from scenarios.reference import Entry, flowed
from tui.commands.output import say, say_json
from tui.commands.printed import WIDEST, print_lines, text_width
from tui.lookup.book import Book
from tui.lookup.links import cited
from tui.lookup.pages import EntryPage
from tui.text import line, wrapped

_OTHER_MATCHES = 7
_INITIALS = {"crt": "combatresults", "tec": "terrain"}


def look_up(
    game: str, question: str, as_json: bool, look: str | None, ascii: bool, data: Path | None
) -> None:
    book, question = Book.named(game, data), question.strip()
    if not question and not as_json:
        _browse(book, look, ascii, data)
        return
    found = book.search(question) if question else [entry for _, entry in book.rules.under()]
    if as_json:
        say_json([_as_json(entry) for entry in found])
    elif not found:
        raise DataError(f"No rule of {book.title} matches {question[:60]!r}.")
    else:
        print_lines(EntryPage(book, found[0], text_width()).lines)
        others = [each for each in found[1:] if found[0] not in book.path(each)][:_OTHER_MATCHES]
        if others and not book.rules.find(question):
            say("", "Other matches")
            print_lines(wrapped((line(f"{each.case} {each.title}") for each in others), text_width(), 2))


def _as_json(entry: Entry) -> dict[str, object]:
    told = {"case": entry.case, "title": entry.title, "text": flowed(entry.text)}
    return {
        **told,
        "ruling": flowed(entry.ruling) or None,
        "parent": entry.parent or None,
        "charts": entry.charts,
    }


def _browse(book: Book, look: str | None, ascii: bool, data: Path | None) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        say(*(f"{'  ' * depth}{entry.case} {entry.title}" for depth, entry in book.rules.under()))
        return
    from tui.app import run
    from tui.commands.drawing import chosen_look
    from tui.lookup.ways_in import open_rules

    run(lambda shell: open_rules(shell, book, leave=shell.quit), chosen_look(look, ascii), data)


def print_charts(game: str, name: str, as_json: bool, data: Path | None) -> None:
    book = Book.named(game, data)
    charts = {each: book.chart(each, text_width()) for each in _charts_named(book, name.strip())}
    if as_json:
        say_json(
            [
                {"name": each, "lines": [text.plain.rstrip() for text in lines]}
                for each, lines in charts.items()
            ]
        )
        return
    for at, (each, lines) in enumerate(charts.items()):
        if len(charts) > 1:
            say(*[""] * bool(at), f"== {each}")
        print_lines(lines)


def _charts_named(book: Book, name: str) -> list[str]:
    """By its name, its case or its title; or all that have `name` in theirs."""
    wanted = (
        _INITIALS.get(folded(name))
        or folded(name).removesuffix("chart").removesuffix("table")
        or folded(name)
    )
    titles = {each: book.chart(each, WIDEST)[0].plain for each in book.charts}
    found = [each for each, title in titles.items() if wanted == folded(each) or name in cited(title)]
    if not name or (not found and wanted.isalpha()):
        found = [each for each, title in titles.items() if wanted in folded(each) or wanted in folded(title)]
    if not found:
        raise DataError(f"{unknown('chart', name, titles)} With no name, every chart is printed.")
    return found
