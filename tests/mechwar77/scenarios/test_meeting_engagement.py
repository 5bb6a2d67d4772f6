import pytest

from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("21.8")
US, SOVIET = 0, 1


@pytest.fixture
def play():
    return StockGame("21.8")


def leave(play, turn, us=(), soviet=()):
    play.until(turn)
    play.stand(US, {id: 5806 + n for n, id in enumerate(us)})
    play.stand(SOVIET, {id: 110 + n for n, id in enumerate(soviet)})
    play.turn({US: [f"move {id} off" for id in us], SOVIET: [f"move {id} off" for id in soviet]})


def test_each_side_sets_up_in_its_corner_with_as_few_dummies_as_it_likes():
    play = StockGame("21.8", set_up=False)
    assert [play.refused(US, f"place 301 {hex}") for hex in (1610, 2020)] == ["20.41"] * 2
    assert play.refused(US, "imitate D1 T62") == "11.5"
    suggested = play.game.decision(US).suggestion(play.rng)
    play.give(US, *(order for order in suggested if " D" not in order or " D1 " in order), "done")

    assert len(play.seen(SOVIET, US)) == 15 + 1
    assert play.refused(SOVIET, "place 311 3130") == "20.41"
    play.give(SOVIET, "place 311 4819")


def test_dummies_go_at_the_start_of_turn_3_and_unspotted_units_stay_face_down(play):
    play.until(2)
    assert (len(play.seen(SOVIET, US)), len(play.seen(US, SOVIET))) == (15 + 21, 19 + 24)
    play.until(3)

    assert [id[0] for id in (*play.seen(SOVIET, US).values(), *play.seen(US, SOVIET).values())] == ["?"] * 34


def test_each_side_exits_only_by_the_far_edge(play):
    play.stand(US, {"301": 110})
    play.to(US, "move", "301")

    assert play.refused(US, "move 301 off") == "7.23"


@pytest.mark.parametrize(
    ("turn", "us", "soviet", "verdict"),
    [
        (5, ["301"], [], "U.S. victory: a unit exits by turn 5."),
        (6, ["301"], [], None),
        (8, [], ["311"], "Soviet victory: a unit exits by turn 8."),
        (9, [], ["311"], None),
        (7, ["301"], ["311"], "Draw: both sides exit on the same turn."),
        (9, ["301"], ["311"], None),
        (2, ["711"], [], None),
        (1, ["D1"], ["D1"], None),
    ],
)
def test_only_an_early_exit_by_a_real_ground_unit_settles_the_game(play, turn, us, soviet, verdict):
    leave(play, turn, us, soviet)

    assert play.verdict == verdict


def test_example_42_an_exit_by_both_sides_on_turn_4_is_a_draw(play):
    leave(play, 4, ["301"], ["311"])

    assert (play.state.verdict.winner, play.state.turn) == (None, 4)


def test_infantry_that_was_flown_to_the_edge_does_not_win_by_walking_off(play):
    flown = play.unit(US, "711").passenger
    play.stand(US, {"711": 5708})
    play.turn({US: ["move 711 5808"]})
    play.turn({US: ["dismount 711 5708"]})
    play.turn({US: [f"move {flown} off"]})

    assert (play.unit(US, flown).status, play.verdict) == ("exited", None)


@pytest.mark.parametrize(
    ("lost", "verdict"),
    [
        ((US, "401"), "Soviet victory: the points are U.S. 0, Soviet 31."),
        ((SOVIET, "312"), "U.S. victory: the points are U.S. 36, Soviet 0."),
    ],
)
def test_later_the_fourth_unit_off_ends_the_game_on_points(play, lost, verdict):
    play.lose(*lost)
    leave(play, 6, ["301", "601"])
    assert "The game ends at 4 units off the map: U.S. 3, Soviet 0." in play.standing(SOVIET)
    leave(play, 7, ["302"])

    assert play.verdict == verdict


def test_the_game_ends_when_a_side_has_no_unit_left(play):
    play.keep_only(US)

    assert (play.finish().startswith("Soviet victory: the points"), play.state.turn) == (True, 1)
