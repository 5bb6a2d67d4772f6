"""The past as events keep it: maps, scores, luck and branches."""

from importlib import import_module
from pathlib import Path

import pytest

from engine.core.eyes import EYES, REFEREE, SIDES
from engine.core.game import Game
from engine.core.records import Thrown
from engine.core.steps import Roll
from engine.mechwar77.events import Attacked
from saves.branch import branch
from saves.chronicle import Chronicle
from saves.errors import SaveError
from saves.luck import luck_of
from saves.table import Table
from scenarios.catalogue import GAMES
from tests.replay.games import SHORTEST, finished, unfinished

PEOPLE = ("human", "human")
NO_BETTER_FACE = {"DrawChit", "DrawTarget", "ScatterUnit", "RollLength", "RollInitiative", "RollAirpower"}


@pytest.mark.parametrize("scenario", SHORTEST)
def test_a_finished_game_still_shows_each_eye_what_it_had_then(tmp_path, scenario, monkeypatch):
    then, table = unfinished(tmp_path, scenario, ("random", "random")), finished(tmp_path, scenario)
    monkeypatch.delattr(Game, "_advance")  # no rule can run
    for eye in EYES:
        told, chronicle = then.events(eye), Chronicle(table, eye)
        assert chronicle.events[: len(told)] == [event for _, event in told]
        assert chronicle.picture(len(told)) == then.game.view(eye).picture()
        assert chronicle.picture(chronicle.episodes[-1].drawn) == table.game.view(REFEREE).picture()


@pytest.mark.parametrize("scenario", SHORTEST)
def test_every_turn_is_scored_and_the_last_score_is_that_of_the_verdict(tmp_path, scenario):
    table = finished(tmp_path, scenario)
    view, last = table.game.view(REFEREE), table.game.state.turn
    for eye in EYES:
        scores = Chronicle(table, eye).scores
        assert list(scores) == list(range(1, last + 1))
        assert (scores[last].points, scores[last].losses) == view.score()[:2]
    assert any(view.score().losses)
    assert tuple(view.casualties(side).total() for side in SIDES) == view.score().losses


def test_an_attack_die_serves_the_enemy_of_its_target(tmp_path):
    table, checked = finished(tmp_path), 0
    for at, entry in enumerate(table.history):
        events = [event for audience, event in entry.told if audience >> REFEREE]
        if entry.die and len(events) > 1 and isinstance(events[1], Attacked):
            counters = table.picture_at(REFEREE, at).get(events[1].where()[-1], ())
            assert events[0].die == entry.die
            assert events[0].high
            assert 1 - events[0].side in {piece.side for piece in counters}
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("game", list(GAMES))
def test_every_kind_of_die_has_a_stake_or_is_known_to_have_none(game):
    source = Path(import_module(f"engine.{game.replace('-', '_')}.stakes").__file__).read_text()
    for step in GAMES[game].step_types:
        if issubclass(step, Roll) and step.__name__ not in NO_BETTER_FACE:
            assert any(f".{kind.__name__}(" in source for kind in step.__mro__), step


def test_luck_is_the_same_for_high_and_low_and_grows_with_the_run():
    def dice(high, *faces, of=6):
        return luck_of([Thrown(0, "Attacks", high, face, of) for face in faces])

    assert dice(True, 1, 2, 3, 4, 5, 6) == pytest.approx((6, 0.5, 0.5))
    assert dice(True, 6, 5, 4, 6, 6) == dice(False, 1, 2, 3, 1, 1)
    # Ten dice that sum to 41 are 6 above their mean, with a standard deviation of 5.40.
    assert dice(True, 5, *[4] * 9).beats == pytest.approx(0.8667, abs=1e-3)
    assert dice(True, 5, *[4] * 9).words == "lucky"
    assert dice(False, *[10] * 5, of=10).words == "very unlucky"
    assert dice(True, 6, 6, 6, 6).words == "too few to say"


@pytest.mark.parametrize("scenario", SHORTEST)
def test_a_branch_is_the_old_game_at_that_point_and_plays_on(tmp_path, scenario):
    then, table = unfinished(tmp_path, scenario, ("random", "random")), finished(tmp_path, scenario)
    before = table.path.read_bytes()
    branched = Table.open(branch(table, len(then.history) - 1, PEOPLE, False).path)
    assert branched.game.snapshot() == then.game.snapshot()
    branched.play_computer(branched.waiting_for()[0], "random")
    assert Table.open(branched.path).verify()
    assert table.path.read_bytes() == before


def test_a_branch_is_refused_while_there_are_secrets_or_if_the_history_does_not_rerun(tmp_path):
    with pytest.raises(SaveError, match="finished or solitaire"):
        branch(unfinished(tmp_path), 5, PEOPLE, True)
    table = finished(tmp_path)
    table.history[9] = table.history[9]._replace(order="dance")
    assert branch(table, 8, PEOPLE, True).waiting_for()
    with pytest.raises(SaveError, match="no longer re-runs"):
        branch(table, 9, PEOPLE, True)
