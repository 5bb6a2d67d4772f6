import pytest

from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.5")
SOVIET, US = 0, 1


def test_the_us_sets_up_in_five_places_face_down_and_the_soviet_north_of_the_railway():
    play = StockGame("21.5", set_up=False)
    assert play.refused(US, "place 301 1822") == "20.41"
    assert play.refused(US, "position 2523") == "12.21"
    play.give(US, "place 101 1930", "place 102 3120", "place 103 1932", "place 104 3130", "place 105 0326")
    play.give(US, "mine 2523")
    play.to(SOVIET, "deploy")

    view = play.game.view(SOVIET)
    assert [unit.id[0] for unit in view.on_map(US)] == ["?"] * 14
    assert (len(view.state.positions), len(view.state.mines), len(play.state.mines)) == (5, 0, 5)
    assert play.refused(SOVIET, "place 301 2321") == "20.41"
    play.give(SOVIET, "place 301 2220")


@pytest.mark.rule("17.0", "17.14")
def test_mines_may_lie_north_of_the_railway_and_attack_a_unit_that_sets_up_on_them_as_it_leaves():
    play = StockGame("21.5", set_up=False)
    play.give(US, "mine 1005")
    play.to(SOVIET, "deploy")
    play.give(SOVIET, "place 301 1005")
    play.to(SOVIET, "move", "301")
    assert not play.game.view(SOVIET).state.mines
    play.give(SOVIET, "move 301 1006", dice=[6])

    assert (play.unit(SOVIET, "301").hex, play.unit(SOVIET, "301").disruption) == (1006, 1)


@pytest.mark.parametrize(("side", "hex"), [(SOVIET, 1001), (US, 1034)])
def test_nobody_may_leave_the_map(side, hex):
    play = StockGame("21.5")
    play.stand(side, {"301": hex})
    play.to(side, "move", "301")

    assert play.refused(side, "move 301 off") == "7.23"


def test_artillery_is_called_from_turn_1_and_needs_a_spotter():
    play = StockGame("21.5")
    play.to(SOVIET, "plot")

    assert play.refused(SOVIET, "plot A1 IF 1932") == "15.13"
    play.give(SOVIET, "plot A1 IF 2321")


def test_one_surviving_us_unit_wins_whatever_the_points():
    play = StockGame("21.5")
    play.keep_only(US, "601")

    assert "Soviet must destroy every enemy unit: 1 left." in play.standing(SOVIET)
    assert (play.finish().startswith("U.S. victory"), play.state.turn) == (True, 30)


@pytest.mark.parametrize(
    ("infantry_lost", "verdict"),
    [
        (0, "Soviet victory: the points are Soviet 278, U.S. 66."),
        (11, "U.S. victory: the points are Soviet 278, U.S. 297."),
    ],
)
def test_the_game_ends_with_the_last_us_unit_and_points_decide(infantry_lost, verdict):
    play = StockGame("21.5")
    play.lose(SOVIET, "301", "302", *(str(101 + n) for n in range(infantry_lost)))
    play.keep_only(US, "601")
    play.stand(US, {"601": 1010})
    play.stand(SOVIET, {"311": 1011})
    play.turn()
    play.turn({SOVIET: ["plot 311 DF 1010"]}, dice=[1])

    assert (play.verdict, play.state.turn) == (verdict, 2)


def test_the_game_ends_when_the_soviet_has_nothing_left_to_attack_with():
    play = StockGame("21.5")
    play.keep_only(SOVIET)

    assert (play.finish().startswith("U.S. victory"), play.state.turn) == (True, 1)
