import pytest

from engine.mechwar77.events import FireLanded, Revealed
from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.1")
US, SOVIET = 0, 1
CMBTS = [f"50{n}" for n in range(1, 9)]


def leave(play, side, ids, column):
    """Stand units on the south edge, and play the turn in which they drive off."""
    play.stand(side, {id: (column + n) * 100 + 34 for n, id in enumerate(ids)})
    play.turn({side: [f"move {id} off" for id in ids]})


@pytest.fixture
def scouts_away():
    play = StockGame("21.1")
    leave(play, SOVIET, ["501", "502", "503", "504"], 40)
    return play


def test_the_us_sets_up_from_row_17_and_the_soviet_on_his_seven_road_hexes():
    play = StockGame("21.1", set_up=False)
    play.to(US, "deploy")
    assert [play.refused(US, f"place 501 {hex}") for hex in (2016, 4720)] == ["20.41"] * 2
    play.give(US, "place 501 2017", "place 502 4634")
    play.to(SOVIET, "deploy")

    hexes = play.game.decision(SOVIET).choices(["place", "501"])
    assert list(hexes) == ["3001", "3002", "3101", "3801", "3901", "4502", "4601"]


def test_nobody_moves_east_of_column_46():
    play = StockGame("21.1")
    play.stand(US, {"501": 4622})
    play.to(US, "move", "501")

    assert play.refused(US, "move 501 4722") == "7.23"


def test_soviet_artillery_follows_its_secret_plan_for_seven_turns_and_is_then_called():
    play = StockGame("21.1", set_up=False)
    assert play.refused(SOVIET, "plan 8 A1 0505") == "15.13"
    play.give(SOVIET, "plan 7 A1 0505")
    assert play.game.view(US).dump() == StockGame("21.1", set_up=False).game.view(US).dump()
    play.until(7)
    play.to(SOVIET, "plot")
    assert play.refused(SOVIET, "plot A2 IF 3003") == play.refused(SOVIET, "unplot A1") == "21.1"

    play.turn(dice=[1])
    play.turn({SOVIET: ["plot A2 IF 3004"]}, dice=[1])
    assert [event.impact for event in play.events(FireLanded, US)] == [505, 3004]


def test_a_dummy_drives_like_a_cmbt_and_goes_when_spotted_while_a_cmbt_turns_up():
    play = StockGame("21.1")
    assert all(id.startswith("?") for id in play.seen(SOVIET, US).values())
    play.stand(US, {"D1": 107, "501": 108})
    play.turn({US: ["move D1 0207 0307 0407 0507 0607 0608"]})
    assert play.seen(SOVIET, US)[608] == "?0608"

    play.stand(SOVIET, {"501": 408})
    play.turn()
    assert [(event.hex, event.dummy) for event in play.events(Revealed, SOVIET)] == [
        (108, False),
        (608, True),
    ]
    assert play.unit(US, "D1").status == "removed"


def test_the_soviet_main_body_comes_in_column_on_turn_3_and_the_us_helicopter_loaded_on_turn_4():
    play = StockGame("21.1")
    play.to(SOVIET, "deploy")
    assert play.state.turn == 3
    assert list(play.game.decision(SOVIET).choices(["place", "301"])) == ["3101", "3901", "4601"]
    play.turn()
    assert not play.unit(US, "711").hex

    play.to(US, "move")
    assert play.refused(US, "move 711 0120") == "20.42"
    play.give(US, "move 711 2034")
    assert (play.unit(US, "101").carrier, play.unit(US, "101").hex) == ("711", 2034)


def test_the_us_may_not_exit_before_turn_12():
    play = StockGame("21.1")
    play.until(11)
    play.stand(US, {"501": 2034})
    play.to(US, "move", "501")
    assert play.refused(US, "move 501 off") == "21.1"
    play.turn()

    leave(play, US, ["501"], 20)
    assert play.unit(US, "501").status == "exited"


def test_three_soviet_exits_lose_even_though_the_us_misses_its_four():
    play = StockGame("21.1")
    leave(play, SOVIET, ["501", "502", "503"], 40)

    assert "Soviet must take 4 units off the map: 3 so far." in play.standing(US)
    assert play.finish() == "U.S. victory: the Soviet side fails to take 4 units off the map."


def test_dummies_and_helicopters_do_not_make_up_the_four_cmbts(scouts_away):
    scouts_away.until(12)
    leave(scouts_away, US, [*CMBTS[:3], "D1", "711"], 20)

    assert scouts_away.finish() == "Soviet victory: the U.S. side fails to take 4 Cmbts off the map."


def test_the_game_ends_once_the_soviet_is_through_and_too_few_cmbts_are_left(scouts_away):
    scouts_away.lose(US, *CMBTS[:5])
    scouts_away.turn()

    assert (scouts_away.state.verdict.winner, scouts_away.state.turn) == (SOVIET, 2)


def test_us_units_left_on_the_map_score_for_the_soviet(scouts_away):
    scouts_away.lose(SOVIET, "511")
    scouts_away.until(12)
    leave(scouts_away, US, CMBTS[:7], 20)

    assert scouts_away.finish() == f"Soviet victory: the points are U.S. 22, Soviet {29 + 14 + 30}."


@pytest.mark.parametrize("soviet_exits", [["501", "502", "503", "504"], []])
def test_example_37_the_us_wins_with_one_kill_no_loss_and_everything_off(soviet_exits):
    play = StockGame("21.1")
    leave(play, SOVIET, soviet_exits, 40)
    play.lose(SOVIET, "521")
    play.until(12)
    leave(play, US, [*CMBTS, "711"], 20)

    assert play.finish().startswith("U.S. victory")
    assert {"U.S. has 17 points for enemy units destroyed.", "Soviet has 0 points."} <= set(play.standing())
