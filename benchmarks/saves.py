"""Orders with their autosaves, copies and openings, in the largest scenarios: python -m benchmarks.saves."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter
from timeit import repeat

import msgspec

from benchmarks import LARGEST
from benchmarks.screen import spread
from engine.core.players import RandomPlayer
from saves.garbage import collect_seldom
from saves.table import Table

_OPEN = """
import sys, time
from saves.garbage import collect_seldom
collect_seldom()
from saves.table import Table
from scenarios.catalogue import GAMES
GAMES[sys.argv[2]]
start = time.perf_counter()
Table.open(sys.argv[1])
print(time.perf_counter() - start)
"""


def opening(save: Path, game: str) -> float:
    """In a new process with the code imported, so that the map's tables are worked out afresh."""
    command = [sys.executable, "-c", _OPEN, str(save), game]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(5))


def copying(table: Table) -> float:
    """A copy that shares nothing with the state."""
    state = table.game.state
    decoder = msgspec.msgpack.Decoder(type(state))
    return min(repeat(lambda: decoder.decode(msgspec.msgpack.encode(state)), number=1, repeat=5))


def measure(scenario: str, save: Path) -> None:
    """A random game between two seats, each order given and saved as the app does it."""
    table = Table.new(scenario, seed=1, path=save, force=True)
    players = [RandomPlayer(Random(side), table.game.impulses) for side in range(2)]
    orders, copies = [], []
    while waiting := table.waiting_for():
        side = waiting[0]
        for order in players[side].orders(table.decision(side)):
            if side in table.waiting_for():
                start = perf_counter()
                table.give(side, order)
                orders.append(perf_counter() - start)
        if len(orders) > 50 * len(copies):
            copies.append(copying(table))
    spread(f"{scenario}: an order with its autosave", orders)
    print(f"  A copy of its largest state: {max(copies) * 1000:.2f} ms")
    size = f"{len(table.history):,} orders and dice, {save.stat().st_size / 1e6:.1f} MB"
    print(f"  Opening the finished game ({size}): {opening(save, table.game.name):.2f} s")


def main() -> None:
    collect_seldom()
    Table.personal = False
    with tempfile.TemporaryDirectory() as folder:
        for scenario in sys.argv[1:] or LARGEST:
            measure(scenario, Path(folder, "game.toml"))


if __name__ == "__main__":
    main()
