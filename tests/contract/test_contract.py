"""The engine contract, proved on random games of every scenario in the catalogue.

HEXFRONT_DEPTH=N plays N times as many games, and checks N times as many of their decisions.
"""

import json
import os
from collections import Counter
from itertools import chain
from random import Random

import pytest
from filelock import FileLock

from engine.core.eyes import SIDES
from saves import format
from saves.disk import SaveFile
from saves.table import Table
from scenarios.catalogue import GAMES
from tests.contract import promises
from tests.contract.games import direct_tests, later_share, run_test, share_checked, versions
from tests.contract.kinds import declared, recording
from tests.contract.playthrough import Playthrough

DEPTH = int(os.environ.get("HEXFRONT_DEPTH", "1"))
VERSIONS = {game: versions(game) for game in GAMES}
PLAYS = {game: [(each, seed) for seed, each in enumerate(VERSIONS[game] * DEPTH)] for game in GAMES}


def play(version, seed, folder):
    """The game is saved and loaded on the way, so a re-run that matches proves that this changed nothing."""
    run, rng, watch = Playthrough(version, seed), Random(seed), promises.Watch()
    met, new_secrets, rate = Counter(), 0, DEPTH * share_checked(run.game.name)
    try:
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
                new_secrets += check_decision(run.game, side, rng)
            if first:
                run.table = reopened(run.table, folder)
        watch.follow(run.table)
        assert new_secrets, "no guess ever changed a secret"
        with recording() as record:
            assert reopened(run.table, folder).verify()
    except Exception as error:
        (folder / "failed.toml").write_bytes(run.table.encoded())
        error.add_note(f"The game is saved in {folder / 'failed.toml'}")
        raise
    return {"offered": sorted(record.offered), "reached": sorted(record.reached)}


def check_decision(game, side, rng):
    promises.listed_orders_are_accepted(game, side, rng, most=100 * DEPTH)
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


@pytest.fixture(scope="session")
def played(tmp_path_factory, worker_id):
    """Plays each game once, however many tests and processes ask what it reached."""
    base = tmp_path_factory.getbasetemp()
    shared = (base if worker_id == "master" else base.parent) / "contract"

    def played(version, seed):
        folder = shared / f"{version}-{seed}"
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not (kinds := folder / "kinds.json").exists():
                kinds.write_text(json.dumps(play(version, seed, folder)))
            return json.loads(kinds.read_text())

    return played


@pytest.mark.parametrize(("version", "seed"), list(chain(*PLAYS.values())), ids=str)
def test_a_random_game_keeps_every_promise_and_ends(played, version, seed):
    assert "event: ended" in played(version, seed)["reached"]


@pytest.mark.parametrize("version", list(chain(*VERSIONS.values())), ids=str)
def test_a_guess_plays_on_to_a_verdict(version):
    run = Playthrough(version, 1)
    first = run.game.state.turn
    next(order for _, order in run.stops() if order and run.game.state.turn > first)
    guess = type(run.game).guess(run.game.view(run.rng.choice(SIDES)), run.rng)
    promises.idle_to_the_end(guess, run.rng)


@pytest.mark.parametrize("game", GAMES)
def test_what_random_play_never_reached_has_a_direct_test(played, game):
    """Run with -rP to read the report."""
    games = [played(version, seed) for version, seed in PLAYS[game]]
    kinds = declared(GAMES[game]).union(*(each["offered"] for each in games))
    missed = kinds.difference(*(each["reached"] for each in games))
    direct = {kind: "::".join(test) for test, covered in direct_tests(game).items() for kind in covered}
    print(f"{len(games)} random games reached {len(kinds) - len(missed)} of {len(kinds)} kinds.")
    for kind in sorted(missed):
        print(f"{kind}: {direct.get(kind, 'NOT TESTED')}")
    assert not missed - direct.keys()
    if share_checked(game) < 1:
        assert not {kind for kind in kinds if kind.startswith("decision: ")} - direct.keys()


@pytest.mark.parametrize(
    ("test", "kinds"),
    [
        pytest.param(test, kinds, id=f"{game}/{test[1]}")
        for game in GAMES
        for test, kinds in direct_tests(game).items()
    ],
)
def test_a_direct_test_reaches_what_it_is_named_for_and_its_decision_keeps_every_promise(test, kinds):
    with recording(keep=kinds) as record:
        run_test(*test)
    assert set(kinds) <= record.reached
    for game, side, order, _ in record.kept.values():
        promises.silence_leaks_nothing(promises.reloaded(game), side, order)
        check_decision(game, side, Random(0))
