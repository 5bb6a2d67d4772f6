"""Holding a playthrough to the promises, at a random share of its stops."""

from collections import Counter
from contextlib import contextmanager
from random import Random

from saves import format
from saves.disk import SaveFile
from saves.table import Table
from tests.contract import promises
from tests.contract.games import later_share


@contextmanager
def dumping(run, path):
    """A failure leaves a save that opens at the stop where it happened."""
    try:
        yield
    except Exception as error:
        path.write_bytes(run.table.encoded())
        error.add_note(f"The game is saved in {path}")
        raise


def play_checking(run, folder, rate, depth=1):
    """The game is saved and loaded on the way, so a re-run that matches proves that this changed nothing.

    `rate` is the chance that the first stop of a kind is checked.
    """
    rng, watch, met, new_secrets = Random(run.seed), promises.Watch(), Counter(), 0
    for side, order in run.stops():
        watch.follow(run.table)
        kind = run.game.decision(side).kind if order else "die"
        first = not met[kind] and (rate >= 1 or rng.random() < rate)
        met[kind] += 1
        # The first few of each kind are the likeliest to be checked, so rare kinds are not crowded out.
        chance = rate / met[kind] * (1 if met[kind] == 1 else later_share(run.game.name))
        if rng.random() < 2 * chance:
            run.table.game = promises.reloaded(run.game)
            watch.events_redraw_the_map(run.game)
            if order:
                promises.silence_leaks_nothing(run.game, side, order)
        if order and (rng.random() < chance or not new_secrets):
            new_secrets += check_decision(run.game, side, rng, depth)
        if first:
            run.table = reopened(run.table, folder)
    watch.follow(run.table)
    watch.events_redraw_the_map(run.game)
    assert new_secrets, "no guess ever changed a secret"


def check_decision(game, side, rng, depth):
    promises.listed_orders_are_accepted(game, side, rng, most=100 * depth)
    promises.a_refused_order_changes_nothing(game, side, rng)
    return sum(promises.a_guess_changes_nothing(game, eye, rng) for eye in promises.WATCHERS)


def reopened(table, folder):
    """The table as read from its save. It is not tied to the file, which spares a write for each order."""
    path = folder / "game.toml"
    path.write_bytes(table.encoded())
    opened = Table(format.read(SaveFile(path)))
    assert opened.encoded() == path.read_bytes()
    assert opened.history == table.history
    return opened
