"""How many files a game by mail takes: python -m benchmarks.mail [--player NAME] [SCENARIO...]."""

import os
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from math import inf
from pathlib import Path

from engine.core.standing import ASK, STANDING
from saves.mail import post
from saves.mail.table import MailTable
from scenarios import catalogue


def careful_orders(table: MailTable) -> list[str]:
    """The game's own careful preset, or where it has none, a question at every interrupt."""
    interrupts = table.game.view(table.owner).standing_orders().interrupts.values()
    preset = [f"{STANDING} {each.name} careful" for each in interrupts if "careful" in each.policies]
    return preset or [f"{STANDING} {each.name} {ASK}" for each in interrupts if ASK in each.policies]


def files(
    scenario: str, folder: Path, dice: str, player: str, careful: bool, dice_wanted: float = inf
) -> Iterator[MailTable]:
    """Play a whole game between two user folders. Gives the sender's table after each file is written.

    Once `dice_wanted` dice have been rolled, both sides pass until the end.
    """
    os.environ["HEXFRONT_HOME"] = str(folder / "0")
    side = next(listing.sides[0] for listing in catalogue.listings() if listing.id == scenario)
    table = post.start(scenario, side, dice=dice)
    while True:
        sent = post.send(table, folder)
        yield table
        os.environ["HEXFRONT_HOME"] = str(folder / str(1 - table.owner))
        table = post.receive(post.read_letter(sent))
        if not table.must_send and table.game.state.verdict:
            return
        if careful and table.letter.head.number <= 2:
            table.give(table.owner, *careful_orders(table))
        rolled = sum(entry.die is not None for entry in table.history)
        table.play_out(table.owner, player if rolled < dice_wanted else "idle")


def measure(scenario: str, player: str, careful: bool) -> tuple[float, int]:
    """Files a game-turn from the end of the set-up on, and the size of the last one."""
    with tempfile.TemporaryDirectory() as folder:
        turns = [
            (table.game.state.turn, len(table.letter.encoded()))
            for table in files(scenario, Path(folder), "quick", player, careful)
            if table.game.state.phase != "Set-up"
        ]
    return len(turns) / (turns[-1][0] - turns[0][0] + 1), turns[-1][1]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--player", default="random")
    parser.add_argument("scenarios", nargs="*", default=[each.id for each in catalogue.listings()])
    arguments = parser.parse_args()
    print("| Scenario | Files a game-turn | With the careful preset | Last file |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        jobs = {
            scenario: [pool.submit(measure, scenario, arguments.player, careful) for careful in (False, True)]
            for scenario in arguments.scenarios
        }
        for scenario, (usual, careful) in jobs.items():
            count, size = usual.result()
            print(
                f"| `{scenario}` | {count:.1f} | {careful.result()[0]:.1f} | {size / 1000:.0f} kB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
