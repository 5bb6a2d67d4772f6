import pytest

from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.4")
US, SOVIET = 0, 1
BLOCKS = {"301": 1610, "302": 2615, "303": 4009}


@pytest.fixture
def play():
    play = StockGame("21.4")
    play.turn()
    return play


def test_the_soviet_sets_up_east_of_column_10_with_his_guns_unmounted_in_three_towns():
    play = StockGame("21.4", set_up=False)
    assert play.refused(SOVIET, "place 311 1010") == play.refused(SOVIET, "place 001 3012") == "20.41"
    assert play.refused(SOVIET, "mine 1010") == "17.0"
    play.give(
        SOVIET, "place 311 1110", "place 001 1822", "place 002 1932", "place 621 3129", "place 003 3130"
    )

    assert play.refused(SOVIET, "load 003 621") == "21.4"
    assert play.game.decision(SOVIET).forfeits() == [
        "5 minefields not placed",
        "2 Improved Positions not placed",
    ]


def test_soviet_counters_all_turn_up_on_turn_2_but_the_mines_stay_secret():
    play = StockGame("21.4")
    assert all(id.startswith("?") for id in play.seen(US, SOVIET).values())
    play.turn()

    assert len([id for id in play.seen(US, SOVIET).values() if id.isdigit()]) == 20
    assert (len(play.state.mines), play.game.view(US).state.mines) == (5, [])


def test_example_38_units_at_1610_2615_and_4009_cut_the_roads_but_not_before_turn_8(play):
    play.stand(US, BLOCKS)
    assert play.standing(US)[0].endswith(": all are cut now, and the test is at the end of the turn.")

    assert play.finish().startswith("U.S. victory: the points are")
    assert play.state.turn == 8


@pytest.mark.parametrize(("turn", "bonus"), [(15, 0), (14, 15), (13, 30)])
def test_example_39_each_turn_to_spare_is_worth_15_points(play, turn, bonus):
    play.until(turn)
    play.stand(US, BLOCKS)

    assert f"the points are U.S. {3 * 8 + bonus}, Soviet" in play.finish()
    assert play.state.turn == turn


def test_other_hexes_that_break_every_route_will_do(play):
    play.until(8)
    play.stand(US, {"301": 134, "302": 1434, "303": 3134})
    play.turn()

    assert play.state.verdict.winner == US


@pytest.mark.parametrize(("west", "east"), [(828, 3129), (828, 3130), (1219, 3129), (1219, 3130)])
def test_two_junctions_of_the_reconstructed_map_are_enough(play, west, east):
    play.keep_only(SOVIET, "311")
    play.stand(US, {"301": west, "302": east})

    assert "all are cut now" in play.standing(US)[0]


def test_neither_a_disrupted_unit_nor_a_helicopter_with_its_passenger_cuts_a_road(play):
    play.until(8)
    play.stand(US, BLOCKS)
    play.mark(US, "303", disruption=1)
    play.turn(dice=[6])
    assert not play.verdict

    play.lose(US, "303")
    play.stand(US, {"711": 4009})
    play.turn()
    assert play.unit(US, "711").passenger
    assert play.standing(US)[0].endswith(": a road is still open.")
    assert not play.verdict


def test_only_a_towed_battery_may_leave_and_it_then_scores_nothing(play):
    play.stand(SOVIET, {"001": 4601, "621": 4502, "311": 3101})
    play.turn({SOVIET: ["mount 621 001"]})
    play.to(SOVIET, "move", "621", "311")
    assert play.refused(SOVIET, "move 311 off") == "21.4"
    play.give(SOVIET, "move 621 off")
    play.lose(SOVIET, "002")

    assert (
        "U.S. has 16 points: 8 for enemy units destroyed and 8 for enemy 122f units that have not exited."
        in play.standing()
    )


def test_soviet_units_in_muhlhausen_score_even_disrupted_and_can_outweigh_a_late_cut(play):
    play.until(15)
    play.stand(US, BLOCKS)
    play.lose(US, "101")
    play.mark(SOVIET, "311", disruption=3)
    play.turn(dice=[6])

    assert play.verdict == f"Soviet victory: the points are U.S. 24, Soviet {14 + 36 + 22 + 2 * 21}."
