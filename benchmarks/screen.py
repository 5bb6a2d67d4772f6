"""How fast the real app starts and repaints: python -m benchmarks.screen [SCENARIO...]."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import LARGEST
from benchmarks.pseudo_terminal import PseudoTerminal
from saves.table import Table

HEXFRONT = str(Path(sys.executable).with_name("hexfront"))
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
LEAP_UP, LEAP_DOWN, LEAP_RIGHT, LEAP_LEFT = (f"\x1b[1;2{letter}" for letter in "ABCD")
SCROLLED = 30_000  # bytes: a repaint that is larger than this has moved the whole map
RUNS, TURN = 21, 3
MINIMAL = """
from textual.app import App
from textual.widgets import Static
class Minimal(App):
    def compose(self):
        yield Static("first frame")
Minimal().run()
"""


def spread(what: str, seconds: list[float]) -> None:
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    figures = {"median": cuts[9], "p95": cuts[18], "worst": max(seconds)}
    listed = ", ".join(f"{name} {value * 1000:.1f} ms" for name, value in figures.items())
    print(f"{what}: {listed} ({len(seconds)} samples)")


def play_to_the_middle(scenario: str, save: Path) -> None:
    table = Table.new(scenario, seed=1, players=("random", "random"))
    while table.game.state.turn < TURN and (side := table.computer_turn()) is not None:
        table.play_computer(side)
    table.reseat(("human", "human"), open=True)
    table.save_as(save, force=True)


def start_up(save: Path, home: str) -> None:
    def first_frame(command: list[str], text: str) -> float:
        with PseudoTerminal(command, 200, 50, home) as terminal:
            return terminal.wait_for(text)

    def show() -> float:
        start = time.perf_counter()
        subprocess.run([HEXFRONT, "show", str(save)], check=True, capture_output=True)
        return time.perf_counter() - start

    # By turns, so that a busy machine slows all of them alike.
    rounds = [
        {
            "a minimal Textual app": first_frame([sys.executable, "-c", MINIMAL], "first frame"),
            "the menu": first_frame([HEXFRONT], "New game"),
            "a game's first frame": first_frame([HEXFRONT, "play", str(save)], " keys"),
            "show": show(),
        }
        for _ in range(RUNS)
    ]
    for name in rounds[0]:
        low, middle, high = statistics.quantiles(
            each[name] / each["a minimal Textual app"] for each in rounds
        )
        seconds = statistics.median(each[name] for each in rounds)
        print(f"Start-up of {name}: {seconds * 1000:.0f} ms, {middle:.2f}x ({low:.2f} to {high:.2f})")


def repaints(save: Path, home: str) -> None:
    with PseudoTerminal([HEXFRONT, "play", str(save)], 200, 50, home) as terminal:
        terminal.wait_for(" keys")
        terminal.drain(1)
        terminal.press("\x1b")  # past any review
        terminal.drain(0.5)
        walk = [*[DOWN] * 5, *[LEFT] * 9, *[UP] * 5, *[RIGHT] * 8]
        leaps = [*[LEAP_DOWN] * 6, *[LEAP_RIGHT] * 8, *[LEAP_UP] * 6, *[LEAP_LEFT] * 8]
        steps, scrolls = ([terminal.press(key) for key in keys] for keys in (walk * 6, leaps * 4))
        spread("Cursor move", [seconds for seconds, size in steps if 0 < size < SCROLLED])
        spread("Scroll", [seconds for seconds, size in steps + scrolls if size >= SCROLLED])
        terminal.drain(0.5)
        print(f"Written in 3 idle seconds: {terminal.drain(3)} bytes")
        print(f"The app's peak memory: {terminal.peak_megabytes():.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXFRONT_HOME"] = home
        # Textual is installed compiled, and a player's first run compiles Hexfront.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        save = Path(home, "game.toml")
        for scenario in sys.argv[1:] or LARGEST:
            print(scenario)
            play_to_the_middle(scenario, save)
            start_up(save, home)
            repaints(save, home)


if __name__ == "__main__":
    main()
