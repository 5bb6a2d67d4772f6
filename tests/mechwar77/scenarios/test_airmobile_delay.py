import pytest

from engine.mechwar77.artillery import call_refusal
from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.2")
US, SOVIET = 0, 1


def begun(town="Werneck"):
    play = StockGame("21.2", set_up=False)
    play.give(SOVIET, f"town {town}")
    return play


def through(play, *towns):
    """A scout drives into each town and out again, one a turn."""
    for town in towns:
        outside, inside = {"Mühlhausen": (2019, "2020"), "Gänheim": (216, "0317")}[town]
        play.stand(SOVIET, {"501": outside})
        play.turn({SOVIET: [f"move 501 {inside} {outside:04d}"]})


@pytest.fixture
def play():
    play = begun()
    play.turn()
    return play


def test_the_town_is_secret_until_the_soviet_sets_up_in_it_after_the_first_us_move():
    play = begun("essleben")
    assert play.game.view(US).dump() == begun("werneck").game.view(US).dump()
    play.to(SOVIET, "deploy")

    assert len(play.seen(SOVIET, US)) == 5
    assert play.refused(SOVIET, "place 501 4009") == "20.41"
    play.turn()
    assert set(play.seen(US, SOVIET)) <= set(play.game.board.places["Eßleben"])


def test_unplaced_soviet_units_may_plot_only_a_move_and_then_make_it():
    play = begun()
    play.to(SOVIET, "plot")
    assert play.refused(SOVIET, "plot 501 OF 3610") == "21.2"
    play.to(SOVIET, "deploy", "501")
    play.give(SOVIET, "place 501 3809")
    play.turn({SOVIET: ["move 501 3710 3610"]})

    assert play.unit(SOVIET, "501").hex == 3610


@pytest.mark.rule("20.42")
def test_the_us_enters_by_the_west_edge_and_the_soviet_reinforcements_by_the_east_on_turn_3():
    play = begun()
    play.to(US, "move")
    assert {hex[:2] for hex in play.game.decision(US).choices(["move", "501"])} == {"01"}
    play.until(3)
    assert not play.unit(US, "701").hex
    assert not play.unit(SOVIET, "311").hex

    play.turn()
    assert (play.unit(US, "701").hex // 100, play.unit(SOVIET, "311").hex // 100) == (1, 58)


def test_neither_side_has_artillery_or_a_multiple_until_turn_2():
    play = begun()
    assert play.asked() == (SOVIET, "plot")
    assert call_refusal(play.game, US).case == play.refused(SOVIET, "plot A1 IF 3610") == "21.2"
    play.turn()

    assert play.asked() == (US, "multiple")
    play.to(SOVIET, "plot")
    assert "A1" in play.game.decision(SOVIET).choices(["plot"])


def test_the_us_withdraws_from_turn_10_one_counter_a_turn(play):
    play.until(9)
    play.stand(US, {"501": 120, "502": 2034, "711": 122})
    play.to(US, "move", "501")
    assert play.refused(US, "move 501 off") == "21.2"
    play.turn()

    play.to(US, "move", "502", "711")
    play.give(US, "move 711 off")
    assert len(list(play.game.real(US, "exited"))) == 2
    assert play.refused(US, "move 502 off") == "21.2"
    play.turn()
    play.turn({US: ["move 502 off"]})
    assert play.unit(US, "502").status == "exited"


def test_soviet_units_exit_west_and_score_only_through_turn_10(play):
    play.until(10)
    play.stand(SOVIET, {"501": 130, "502": 132})
    play.turn({SOVIET: ["move 501 off"]})
    play.to(SOVIET, "move", "502")

    assert play.refused(SOVIET, "move 502 off") == "21.2"
    assert any("19 for own units exited through turn 10" in line for line in play.standing(US))


def test_passing_through_muhlhausen_on_turn_12_will_do_but_ganheim_is_needed_too(play):
    play.until(12)
    through(play, "Mühlhausen")

    assert "Soviet must enter Mühlhausen by turn 12: done on turn 12." in play.standing(US)
    assert (play.finish(), play.state.turn) == ("U.S. victory: the Soviet side fails to enter Gänheim.", 20)


@pytest.mark.parametrize(("hex", "disruption"), [(3128, 0), (3129, 3)])
def test_the_soviet_loses_without_an_undisrupted_unit_in_essleben_at_the_end(play, hex, disruption):
    through(play, "Mühlhausen", "Gänheim")
    play.until(20)
    play.stand(SOVIET, {"501": hex})
    play.mark(SOVIET, "501", disruption=disruption)
    play.turn(dice=[6] * bool(disruption))

    assert (
        play.verdict
        == "U.S. victory: the Soviet side fails to end the game with an undisrupted unit in Eßleben."
    )


@pytest.mark.parametrize(
    ("withdrawn", "verdict"),
    [
        (True, "U.S. victory: the points are U.S. 502, Soviet 474."),
        (False, "Soviet victory: the points are U.S. 502, Soviet 521."),
    ],
)
def test_with_all_three_towns_points_decide_and_a_withdrawn_unit_scores_for_nobody(play, withdrawn, verdict):
    through(play, "Mühlhausen", "Gänheim")
    play.keep_only(SOVIET, "501")
    play.stand(SOVIET, {"501": 3129})
    play.until(10)
    play.stand(US, {"701": 120})
    play.turn({US: ["move 701 off"] * withdrawn})

    assert play.finish() == verdict


def test_a_soviet_reinforcement_takes_no_plot_on_turn_1():
    play = begun()
    play.to(SOVIET, "plot")

    assert play.refused(SOVIET, "plot 311 MV") == "20.64"


def test_the_soviet_sets_up_in_his_town_only_once(play):
    play.to(US, "move")
    play.give(US, "done")

    assert play.asked() == (SOVIET, "move")
