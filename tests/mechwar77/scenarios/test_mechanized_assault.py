import pytest

from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.3")
SOVIET, US = 0, 1


def left_with(hexes):
    """A game in which the U.S. has only these units."""
    play = StockGame("21.3")
    play.keep_only(US, *hexes)
    play.stand(US, hexes)
    return play


def points(play, name):
    return int(next(line for line in play.standing() if line.startswith(f"{name} has")).split()[2])


def test_the_soviet_sets_up_in_three_towns_or_north_of_2206_and_the_us_south_of_the_wern():
    play = StockGame("21.3", set_up=False)
    play.to(SOVIET, "deploy")
    assert [play.refused(SOVIET, f"place 301 {hex}") for hex in (2206, 3012, 3710)] == ["20.41"] * 3
    play.give(SOVIET, "place 301 2306", "place 302 1902", "place 303 4009", "place 304 5108")
    play.to(US, "deploy")

    assert [play.refused(US, f"place 301 {hex}") for hex in (2019, 3215)] == ["20.41"] * 2
    play.give(US, "place 301 2020", "place 302 5817")


def test_both_sides_start_and_move_face_down():
    play = StockGame("21.3")
    play.stand(SOVIET, {"301": 5801})
    play.stand(US, {"301": 5833})
    play.turn({SOVIET: ["move 301 5802"], US: ["move 301 5832"]})

    assert (play.seen(US, SOVIET)[5802], play.seen(SOVIET, US)[5832]) == ("?5802", "?5832")


def test_only_soviet_artillery_is_preplanned_and_only_through_turn_3():
    play = StockGame("21.3", set_up=False)
    assert play.refused(SOVIET, "plan 4 A1 2020") == "15.13"
    assert play.refused(SOVIET, "plan 1 C1 2020") == "15.12"
    callable_ = []
    for turn in (3, 4):
        play.until(turn)
        play.to(SOVIET, "plot")
        callable_ += [{"A1", "C1"} & set(play.game.decision(side).choices(["plot"])) for side in (SOVIET, US)]

    assert callable_ == [{"C1"}, {"A1"}, {"A1", "C1"}, {"A1"}]


def test_muhlhausen_stays_cleared_though_the_us_comes_back_and_a_helicopter_does_not_hold_it():
    play = left_with({"301": 1822, "701": 1921, "302": 1932, "303": 1930})
    play.turn()
    assert "Soviet must clear Mühlhausen of enemy ground units: not yet, 1 there." in play.standing(US)
    play.turn({US: ["move 301 1823"]})
    play.turn({US: ["move 301 1822"]})

    assert "Soviet must clear Mühlhausen of enemy ground units: done on turn 2." in play.standing(SOVIET)


@pytest.mark.parametrize(
    ("hexes", "verdict"),
    [
        ({"301": 1822, "302": 1932, "303": 3120}, "U.S. victory: the Soviet side fails to clear"),
        (
            {"301": 1823, "302": 1932, "701": 3124},
            "Soviet victory: the U.S. side fails to end the game with 2",
        ),
        ({"301": 1822, "302": 1932, "303": 3124}, "Draw: both sides miss their goals."),
        ({"301": 1823, "302": 1932, "303": 1930}, "Soviet victory: the points are"),
        ({"301": 1823, "302": 1932, "701": 3120}, "Soviet victory: the points are"),  # any two units
    ],
)
def test_a_side_that_alone_meets_its_goal_wins_neither_is_a_draw_and_both_goes_to_points(hexes, verdict):
    play = left_with(hexes)

    assert play.finish().startswith(verdict)
    assert play.state.turn == 20


def test_the_two_holders_and_units_in_muhlhausen_score_nothing_for_the_soviet():
    play = left_with({"301": 1932, "302": 1930, "601": 3120, "303": 1822, "511": 3124})

    sheet = next(line for line in play.standing() if line.startswith("Soviet has"))
    assert f" {17 + 19} for enemy units left on the map outside Mühlhausen" in sheet


def test_exits_west_of_3434_score_for_the_soviet_through_turn_15_and_for_the_us_after():
    play = StockGame("21.3")
    play.until(15)
    play.stand(SOVIET, {"301": 3334, "302": 3234, "303": 3434})
    play.stand(US, {"301": 1034, "302": 1134})
    play.run(
        lambda: play.asked() == (SOVIET, "move"),
        {SOVIET: ["plot 301 MV", "plot 303 MV"], US: ["plot 301 MV"]},
    )
    assert play.refused(SOVIET, "move 303 off") == "7.23"
    play.turn({SOVIET: ["move 301 off"], US: ["move 301 off"]})
    play.turn({SOVIET: ["move 302 off"], US: ["move 302 off"]})

    assert "U.S. has 39 points for own units exited from turn 16." in play.standing()
    assert any("and 33 for own units exited through turn 15." in line for line in play.standing())


def test_the_us_can_win_on_points():
    play = StockGame("21.3")
    play.keep_only(SOVIET, "301")
    play.lose(
        US,
        *(unit.id for unit in play.game.on_map(US) if play.game.board.place_of.get(unit.hex) == "Mühlhausen"),
    )

    assert play.finish().startswith("U.S. victory: the points are")
    assert points(play, "U.S.") > points(play, "Soviet") > 0
