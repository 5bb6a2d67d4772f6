import pytest

from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.6")
SOVIET, US = 0, 1


@pytest.fixture
def entered():
    play = StockGame("21.6")
    play.stand(SOVIET, {"311": 2811})
    play.turn({SOVIET: ["move 311 2912 2811"]})
    return play


def test_the_set_up_areas_exclude_their_limits_and_row_17_is_the_last_in_play():
    play = StockGame("21.6", set_up=False)
    assert [play.refused(SOVIET, f"place 311 {hex}") for hex in (4410, 4517)] == ["20.41"] * 2
    play.give(SOVIET, "place 311 4516")
    play.to(US, "deploy")
    assert [play.refused(US, f"place 301 {hex}") for hex in (3705, 3617)] == ["20.41"] * 2
    play.give(US, "place 301 3616")
    play.to(SOVIET, "move", "311")

    assert play.refused(SOVIET, "move 311 4517 4518") == "7.23"
    play.give(SOVIET, "move 311 4517")


def test_fog_limits_sight_to_five_hexes_then_ten_and_then_lifts():
    play, longest = StockGame("21.6"), []
    play.stand(US, {"301": 1007})
    for _ in range(3):
        play.to(US, "plot")
        lanes = play.game.decision(US).choices(["plot", "301", "OF"])
        longest.append(max(play.game.grid.distance(1007, int(hex)) for hex in lanes))
        play.turn()

    assert longest == [5, 10, 12]


def test_fog_blinds_the_spotter_but_does_not_shorten_a_mortars_range():
    play = StockGame("21.6")
    play.stand(US, {"511": 1007, "211": 2408})
    play.to(US, "plot")

    assert play.refused(US, "plot 211 IF 1013") == "6.43"
    play.give(US, "plot 211 IF 1012")


def test_no_more_than_four_us_units_set_up_or_stop_in_zeuzleben():
    play = StockGame("21.6", set_up=False)
    play.to(US, "deploy")
    play.give(US, "place 301 3112", "place 302 3113", "load 101 601", "place 601 3011", "place 303 2811")
    assert play.refused(US, "place 303 3114") == "21.6"
    play.to(US, "move", "303")

    assert play.refused(US, "move 303 2912") == "21.6"


def test_the_soviet_loses_if_he_never_enters_zeuzleben_whatever_the_points():
    play = StockGame("21.6")
    play.keep_only(US, "601")

    assert play.finish() == "U.S. victory: the Soviet side fails to enter Zeuzleben."


def test_example_40_a_score_of_nothing_each_is_a_soviet_victory(entered):
    assert (entered.finish(), entered.state.turn) == ("Soviet victory: the points are Soviet 0, U.S. 0.", 10)


def test_example_41_one_kill_without_loss_is_a_decisive_us_victory(entered):
    entered.lose(SOVIET, "312")

    assert entered.standing(US)[-1] == "If the game ended now: U.S. decisive victory."
    assert entered.finish() == "U.S. decisive victory: the points are Soviet 0, U.S. 36."


@pytest.mark.parametrize(
    ("us_lost", "soviet_lost", "verdict"),
    [
        ("301", "312", "Soviet victory: the points are Soviet 39, U.S. 36."),
        ("601 511", "312", "Soviet victory: the points are Soviet 36, U.S. 36."),
        ("601 602", "312", "Soviet marginal victory: the points are Soviet 34, U.S. 36."),
        ("101", "101", "U.S. marginal victory: the points are Soviet 14, U.S. 21."),
        ("511", "312", "U.S. marginal victory: the points are Soviet 19, U.S. 36."),
        ("601 511", "312 313", "U.S. decisive victory: the points are Soviet 36, U.S. 72."),
    ],
)
def test_the_ratio_of_points_gives_the_level_of_victory(entered, us_lost, soviet_lost, verdict):
    entered.lose(US, *us_lost.split())
    entered.lose(SOVIET, *soviet_lost.split())

    assert entered.finish() == verdict


def test_the_game_ends_when_zeuzleben_is_entered_and_no_us_unit_is_left(entered):
    entered.keep_only(US)

    assert (entered.finish().startswith("Soviet victory"), entered.state.turn) == (True, 2)
