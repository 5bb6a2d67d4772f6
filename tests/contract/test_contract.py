"""The engine contract, proved on random games of every scenario in the catalogue.

HEXFRONT_DEPTH=N plays N times as many games, and checks N times as many of their decisions.
"""

import json
import os
from itertools import chain
from random import Random

import pytest
from filelock import FileLock

from engine.core.eyes import SIDES
from scenarios.catalogue import GAMES
from tests.contract import promises
from tests.contract.checking import check_decision, dumping, play_checking, reopened
from tests.contract.games import direct_tests, run_test, share_checked, versions
from tests.contract.kinds import declared, recording
from tests.contract.playthrough import Playthrough

DEPTH = int(os.environ.get("HEXFRONT_DEPTH", "1"))
VERSIONS = {game: versions(game) for game in GAMES}
PLAYS = {game: [(each, seed) for seed, each in enumerate(VERSIONS[game] * DEPTH)] for game in GAMES}


def play(version, seed, folder):
    run = Playthrough(version, seed)
    with dumping(run, folder / "failed.toml"):
        play_checking(run, folder, DEPTH * share_checked(run.game.name), DEPTH)
        with recording() as record:
            assert reopened(run.table, folder).verify()
    return {"offered": sorted(record.offered), "reached": sorted(record.reached)}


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
        check_decision(game, side, Random(0), DEPTH)
