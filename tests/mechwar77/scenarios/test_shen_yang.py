import pytest

from engine.mechwar77.events import PositionChanged
from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("22.2")
SOVIET, CHINESE = 0, 1


def dug_in(*hexes):
    play = StockGame("22.2", set_up=False)
    play.to(CHINESE, "deploy")
    play.give(CHINESE, *(f"position {hex}" for hex in hexes))
    play.to(SOVIET, "plot")
    return play


def positions_seen(play):
    return [position.hex for position in play.game.view(SOVIET).state.positions]


@pytest.fixture
def lookout():
    """One tank watches the road, one is behind the hill, and a dummy is on the road itself."""
    play = StockGame("22.2")
    play.keep_only(CHINESE, "301", "302", "D1")
    play.stand(CHINESE, {"301": 2028, "302": 1734, "D1": 2928})
    return play


def test_the_soviet_sets_up_round_ganheim_and_the_chinese_on_two_hills_with_no_mines_on_roads():
    play = StockGame("22.2", set_up=False)
    assert play.refused(SOVIET, "place 301 0917") == "20.41"
    play.give(SOVIET, "place 301 0817")
    play.to(CHINESE, "deploy")

    assert play.refused(CHINESE, "place 301 3022") == "20.41"
    assert play.refused(CHINESE, "mine 2523") == play.refused(CHINESE, "mine 0516") == "17.0"
    play.give(CHINESE, "place 301 1930", "place 302 3120", "mine 2522", "mine 0419", "position 5005")


def test_dummies_imitate_only_infantry_and_walk_like_it():
    play = StockGame("22.2")
    play.stand(CHINESE, {"D1": 5005})
    play.to(CHINESE, "move", "D1")

    assert play.refused(CHINESE, "move D1 5006 5106") == "7.13"
    play.give(CHINESE, "move D1 5006")


def test_a_secret_position_may_wait_empty_until_a_soviet_unit_drives_into_it():
    play = dug_in(1010, 5005)
    play.turn()
    assert {1010, 5005} <= {position.hex for position in play.state.positions}
    assert positions_seen(play) == []

    play.stand(SOVIET, {"301": 1009})
    play.turn({SOVIET: ["move 301 1010"]})
    assert [(event.hex, event.lost) for event in play.events(PositionChanged, SOVIET)] == [
        (1010, False),
        (1010, True),
    ]


def test_a_position_stays_secret_under_a_spotted_unit_until_it_is_fired_at():
    play = dug_in(1010)
    play.stand(CHINESE, {"101": 1010})
    play.mark(CHINESE, "101", inside=True)
    play.stand(SOVIET, {"301": 1013})
    play.turn()
    assert (play.seen(SOVIET, CHINESE)[1010], positions_seen(play)) == ("101", [])

    play.turn({SOVIET: ["plot 301 DF 1010"]}, dice=[1])
    assert positions_seen(play) == [1010]


def test_lost_carriers_do_not_raise_soviet_panic():
    play = StockGame("22.2")
    play.lose(SOVIET, "601", "611", "301")

    assert play.panic_levels() == (10, 10)


def test_the_road_is_clear_for_good_once_no_real_unit_sees_it_and_play_goes_on(lookout):
    lookout.until(4)
    assert lookout.standing(CHINESE)[0].endswith(": not yet, 1 in sight.")
    lookout.stand(CHINESE, {"301": 1934})
    lookout.turn()
    lookout.stand(CHINESE, {"301": 2028})
    lookout.turn()

    lines = lookout.standing(SOVIET)
    assert lines[0].endswith(": done on turn 4.")
    assert lines[1].endswith(" and 200 for the goal.")
    assert lines[2] == "Chinese has 45 points for turns of delay."
    assert not lookout.verdict


@pytest.mark.parametrize(("turn", "winner"), [(14, SOVIET), (15, CHINESE)])
def test_the_game_ends_when_the_chinese_have_left_and_delay_is_weighed_against_the_road(turn, winner):
    play = StockGame("22.2")
    play.until(turn)
    real = [unit.id for unit in play.game.real(CHINESE, "on map")]
    towed = dict(zip(("601", "602", "603", "604"), ("001", "002", "003", "004"), strict=True))
    play.lose(CHINESE, "011")
    for truck, gun in towed.items():
        play.game.load(play.unit(CHINESE, gun), play.unit(CHINESE, truck))
    mobile = [id for id in real if id[0] != "0"]
    play.stand(CHINESE, {id: (34 + n) * 100 + 34 for n, id in enumerate(mobile)})
    play.turn({CHINESE: [f"move {id} off" for id in mobile]})

    assert play.state.verdict.winner == winner
    assert play.verdict.endswith(f"the points are Soviet 207, Chinese {15 * (turn - 1)}.")
