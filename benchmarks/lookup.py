"""How well and how fast the rules are searched: python -m benchmarks.lookup [--misses] [--held-out]."""

import sys
import time
from fnmatch import fnmatchcase
from pathlib import Path

from benchmarks.screen import spread
from scenarios.files import read_toml
from scenarios.search import index_of, search
from tui.lookup.book import Book
from tui.lookup.screen import Lookup


def questions(name: str) -> dict[str, dict[str, str]]:
    """For each game, each question of that set with the cases that answer it."""
    return read_toml(Path(__file__).with_name("questions") / f"{name}.toml")


def missed(game: str, name: str) -> list[str]:
    """The questions of that set with no right case among the first three."""
    return [
        question
        for question, answers in questions(name)[game].items()
        if not any(
            fnmatchcase(case, right)
            for entry in search(game, question)[:3]
            for case in (entry.case, *entry.also)
            for right in answers.split()
        )
    ]


def keystrokes(game: str) -> tuple[float, float, list[float]]:
    """CPU seconds to open an 80x24 screen, to index, and to search and draw at each key."""
    start = time.process_time()
    screen = Lookup(Book.named(game), print)
    screen.draw(78, 24)
    opened = time.process_time()
    index_of(screen.book.rules)  # in the app, a thread does this once the screen is open
    indexed, seconds = time.process_time(), []
    for question in questions("working")[game]:
        for key in f"/{question}":
            pressed = time.process_time()
            screen.press(key)
            screen.draw(78, 24)
            seconds.append(time.process_time() - pressed)
    return opened - start, indexed - opened, seconds


def main() -> None:
    for game in questions("working"):
        opening, indexing, seconds = keystrokes(game)
        print(f"{game}: opens in {opening * 1000:.0f} ms, and is indexed in {indexing * 1000:.0f} ms")
        spread("  a key", seconds)
        for name in ["working", "broad", "extra"] + ["held-out"] * ("--held-out" in sys.argv):
            if game not in questions(name):
                continue
            asked, misses = len(questions(name)[game]), missed(game, name)
            print(f"  {name}: {asked - len(misses)} of {asked} in the first three")
            for question in misses * ("--misses" in sys.argv and name != "held-out"):
                print(f"    {question}: {' '.join(entry.case for entry in search(game, question)[:5])}")


if __name__ == "__main__":
    main()
