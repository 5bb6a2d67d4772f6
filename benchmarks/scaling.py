"""Ten times the units, and ten times the history: python -m benchmarks.scaling.

The games are random ones of MechWar '77: a tank battle, and for the history a march of infantry, which
comes to blows too late to thin the ranks. The other two games have fixed counter mixes, so their smallest
and largest scenarios are compared.
"""

import tempfile
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import process_time
from timeit import repeat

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
    """Of CPU time, the best of three."""
    return min(repeat(job, "gc.enable()", process_time, number=1, repeat=3))


def figures(folder: Path, sides: Sides, units: int, turns: int) -> dict[str, float]:
    scenario, save = meeting(folder, sides, units, turns), folder / "game.toml"
    table = play(scenario)  # this also fills the caches of the map
    table.save_as(save, force=True)
    return {
        "orders and dice": len(table.history),
        "giving them, s": seconds(table.verify),
        "choosing them at random too, s": seconds(partial(play, scenario)),
        "one more autosave, ms": seconds(table.encoded) * 1000,
        "opening, s": seconds(partial(Table.open, save)),
        "memory once open, MB": megabytes(partial(Table.open, save)),
        "file, kB": save.stat().st_size / 1000,
    }


def main() -> None:
    collect_seldom()
    Table.personal = False
    with tempfile.TemporaryDirectory() as scratch:
        sizes = ((TANKS, 30, 5), (TANKS, 300, 5), (INFANTRY, 30, 5), (INFANTRY, 30, 50))
        few, many, short, long = (figures(Path(scratch), *size) for size in sizes)
    print("| Measure | 30 tanks | 300 tanks | 5 turns | 50 turns |\n|---|---|---|---|---|")
    for name in few:
        cells = (f"{a[name]:.3g} | {b[name] / a[name]:.1f}x" for a, b in ((few, many), (short, long)))
        print(f"| {name} | {' | '.join(cells)} |")
    print("\n| Scenario | Counters | An order or die, ms |\n|---|---|---|")
    for scenario in SCENARIOS:
        table = play(scenario)
        stacks = (stack for _, event in table.events(REFEREE) for stack in redraw({}, [event]).values())
        units = len({(piece.side, piece.id) for stack in stacks for piece in stack if piece.id})
        print(f"| `{scenario}` | {units} | {seconds(table.verify) / len(table.history) * 1000:.2f} |")


if __name__ == "__main__":
    main()
