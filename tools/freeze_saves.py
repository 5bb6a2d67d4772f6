"""Freezes a save at each kind of decision of each game, and one that waits for a typed die.

    python -m tools.freeze_saves [--replace] [GAME...]

Only missing saves are made. `--replace` is for a format that has not been released.
"""

import lzma
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress

from engine.core.dice import SeededDice
from engine.core.errors import IllegalOrder
from saves.format import FORMAT, Saved
from saves.history import Entry
from saves.seats import HUMAN, Seats
from saves.table import Table
from scenarios.catalogue import GAMES
from tests.contract.games import direct_tests, run_test, versions
from tests.contract.kinds import Stop, recording
from tests.contract.playthrough import Playthrough
from tests.saves.frozen import FROZEN, moment_of, moments

LAST_TURN = 3  # far enough in for losses, markers and old plots; a later save is only larger


def tables(game: str) -> Iterator[Table]:
    """Random games at each of their stops, then the direct tests of the decisions that those seldom reach."""
    for version in versions(game):
        run = Playthrough(version, seed=1)
        for _ in run.stops():
            if run.game.state.turn > LAST_TURN:
                break
            yield run.table
    for test, kinds in direct_tests(game).items():
        with recording(keep=kinds) as record:
            run_test(*test)
        for stop in record.kept.values():
            # A test that edits the state has no history that leads to its position.
            with suppress(IllegalOrder):
                if (table := replayed(stop)).game.snapshot() == stop.game.snapshot():
                    yield table


def replayed(stop: Stop) -> Table:
    game = type(stop.game)(stop.game.kit, stop.game.options)
    game.begin()
    history = [Entry(game.take_told())]
    for side, given in stop.script:
        if side is None:
            game.roll(given)
            history.append(Entry(game.take_told(), die=given, typed=True))
        else:
            game.give(side, given)
            history.append(Entry(game.take_told(), side, given))
    return Table(Saved(game, "test", game.revision, Seats((HUMAN, HUMAN)), SeededDice(1), history))


def freeze(game: str, replace: bool) -> None:
    folder = FROZEN / f"format-{FORMAT}" / game
    paths = {moment: folder / f"{moment}.toml.xz" for moment in moments(GAMES[game])}
    wanted = {moment for moment, path in paths.items() if replace or not path.exists()}
    latest: dict[str, tuple[int, bytes]] = {}
    for table in tables(game) if wanted else ():
        moment, turn = moment_of(table.game), table.game.state.turn
        if moment in wanted and turn > latest.get(moment, (0,))[0]:
            latest[moment] = turn, table.encoded()
    folder.mkdir(parents=True, exist_ok=True)
    for moment, (turn, data) in sorted(latest.items()):
        print(f"{game} {moment}: turn {turn}, {paths[moment].write_bytes(lzma.compress(data)):,} bytes")
    if missed := wanted - latest.keys():
        raise SystemExit(f"Not reached: {', '.join(sorted(missed))}. See tests/contract/games.")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true")
    parser.add_argument("games", nargs="*", metavar="GAME")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"no game {min(unknown)!r}")
    for name in arguments.games or GAMES:
        freeze(name, arguments.replace)
