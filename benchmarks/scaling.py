"""Ten times the units, and ten times the history: python -m benchmarks.scaling.

The games are random ones of MechWar '77: a tank battle, and for the history a march of infantry, which
comes to blows too late to thin the ranks. The other two games have fixed counter mixes, so their smallest
and largest scenarios are compared.
"""

import statistics
import tempfile
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import process_time
from timeit import Timer

from benchmarks import SCENARIOS
from engine.core.events import redraw
from engine.core.eyes import REFEREE
from saves.garbage import collect_seldom
from saves.table import Table

_SIDE = """
[[sides]]
name = "{name}"
[[sides.forces]]
units = "{count} {kind}"
area = "columns {columns}"
"""
_VICTORY = """
[victory]
ratio_of = "U.S."
scores = [{ side = "Soviet", units = "destroyed" }, { side = "U.S.", units = "destroyed" }]
levels = [{ ratio = 0, winner = "Soviet" }, { ratio = 1, winner = "U.S." }]
"""
TANKS = (("Soviet", "T62", "38-50"), ("U.S.", "M60", "12-24"))
INFANTRY = (("Soviet", "Inf", "54-58"), ("U.S.", "Inf", "1-5"))
ROUNDS = 9
Sides = Sequence[tuple[str, str, str]]


def meeting(folder: Path, sides: Sides, units: int, turns: int) -> str:
    path = folder / f"meeting-{units}-{turns}.toml"
    path.write_text(
        f'format = 1\ngame = "mechwar77"\ntitle = "Meeting"\nturns = {turns}\n'
        + "".join(_SIDE.format(name=n, count=units // 2, kind=kind, columns=at) for n, kind, at in sides)
        + _VICTORY
    )
    return str(path)


def play(scenario: str) -> Table:
    table = Table.new(scenario, seed=1, players=("random", "random"))
    while (side := table.computer_turn()) is not None:
        table.play_out(side)
    return table


def megabytes(job: Callable[[], object]) -> float:
    """What its result holds."""
    tracemalloc.start()
    result = job()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del result
    return held / 1e6


def seconds(job: Callable[[], object]) -> float:
    """Of CPU time. A short job is repeated for a fifth of a second."""
    runs, spent = Timer(job, "gc.enable()", process_time).autorange()
    return spent / runs


def measures(folder: Path, sides: Sides, units: int, turns: int) -> dict[str, Callable[[], float]]:
    scenario, save = meeting(folder, sides, units, turns), folder / "game.toml"
    table = play(scenario)  # this also fills the caches of the map
    table.save_as(save)
    return {
        "orders and dice": partial(len, table.history),
        "giving them, s": partial(seconds, table.verify),
        "choosing them at random too, s": partial(seconds, partial(play, scenario)),
        "one more autosave, s": partial(seconds, table.encoded),
        "opening, s": partial(seconds, partial(Table.open, save)),
        "memory once open, MB": partial(megabytes, partial(Table.open, save)),
        "file, kB": lambda: save.stat().st_size / 1000,
    }


def growth(small: Callable[[], float], large: Callable[[], float]) -> str:
    """By turns, so that a busy machine slows both alike."""
    pairs = [(small(), large()) for _ in range(ROUNDS)]
    low, middle, high = statistics.quantiles(b / a for a, b in pairs)
    return f"{statistics.median(a for a, _ in pairs):.3g} | {middle:.1f}x ({low:.1f} to {high:.1f})"


def main() -> None:
    collect_seldom()
    Table.personal = False
    print("| Measure | 30 tanks | 300 tanks | 5 turns | 50 turns |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        sizes = ((TANKS, 30, 5), (TANKS, 300, 5), (INFANTRY, 30, 5), (INFANTRY, 30, 50))
        few, many, short, long = (measures(Path(tempfile.mkdtemp(dir=scratch)), *size) for size in sizes)
        for name in few:
            print(
                f"| {name} | {growth(few[name], many[name])} | {growth(short[name], long[name])} |",
                flush=True,
            )
    print("\n| Scenario | Counters | An order or die, ms |\n|---|---|---|")
    for scenario in SCENARIOS:
        table = play(scenario)
        stacks = (stack for _, event in table.events(REFEREE) for stack in redraw({}, [event]).values())
        units = len({(piece.side, piece.id) for stack in stacks for piece in stack if piece.id})
        print(f"| `{scenario}` | {units} | {seconds(table.verify) / len(table.history) * 1000:.2f} |")


if __name__ == "__main__":
    main()
