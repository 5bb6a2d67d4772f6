"""How well and how fast the rules are searched: python -m benchmarks.lookup [--misses]."""

import sys
import time
from fnmatch import fnmatchcase
from pathlib import Path

from benchmarks.screen import spread
from scenarios.files import read_toml
from scenarios.search import index_of, search
from tui.lookup.book import Book
from tui.lookup.screen import Lookup

QUESTIONS: dict[str, dict[str, str]] = read_toml(Path(__file__).with_name("questions.toml"))


def answered(game: str, question: str) -> bool:
    """Whether a right case is among the first three."""
    names = [name for entry in search(game, question)[:3] for name in (entry.case, *entry.also)]
    return any(fnmatchcase(name, right) for name in names for right in QUESTIONS[game][question].split())


def keystrokes(game: str) -> tuple[float, float, list[float]]:
    """CPU seconds to open an 80x24 screen, to index, and to search and draw at each key."""
    start = time.process_time()
    screen = Lookup(Book.named(game), print)
    screen.draw(78, 24)
    opened = time.process_time()
    index_of(screen.book.rules)  # in the app, a thread does this once the screen is open
    indexed, seconds = time.process_time(), []
    for question in QUESTIONS[game]:
        for key in f"/{question}":
            pressed = time.process_time()
            screen.press(key)
            screen.draw(78, 24)
            seconds.append(time.process_time() - pressed)
    return opened - start, indexed - opened, seconds


def main() -> None:
    for game, questions in QUESTIONS.items():
        opening, indexing, seconds = keystrokes(game)
        print(f"{game}: opens in {opening * 1000:.0f} ms, and is indexed in {indexing * 1000:.0f} ms")
        spread("  a key", seconds)
        for name, half in (("for tuning", list(questions)[::2]), ("held out", list(questions)[1::2])):
            missed = [question for question in half if not answered(game, question)]
            print(f"  {name}: {len(half) - len(missed)} of {len(half)} in the first three")
            for question in missed * ("--misses" in sys.argv and name == "for tuning"):
                print(f"    {question}: {' '.join(entry.case for entry in search(game, question)[:5])}")


if __name__ == "__main__":
    main()
