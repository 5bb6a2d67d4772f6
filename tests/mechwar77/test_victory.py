"""Points and verdicts (20.5), and how a player is told of them."""

import pytest

from engine.core.events import GameEnded
from engine.core.eyes import SPECTATOR
from tests.mechwar77.positions import SOVIET, US, position
from tests.mechwar77.scenarios.stock_game import StockGame

KILLS = [{"side": side, "units": "destroyed"} for side in ("U.S.", "Soviet")]


def duel(us, soviet, **extra):
    """One turn, for kills. Each side has a tank far from the fight."""
    return position(f"{us}, M60 0101", f"{soviet}, T55 3030", turns=1, victory={"scores": KILLS}, **extra)


def test_a_place_emptied_during_the_first_sides_move_is_cleared_though_the_second_moves_back_in():
    goals = [{"side": "U.S.", "to": "clear", "area": "1010"}]
    field = position("M60 1114", "Brdm 1010, T62 1009", victory={"goals": goals})
    field.plot(["301 MV"], ["411 OF 1015", "311 MV"])
    field.give(US, "move 301 1014", dice=[1, 1])  # the missiles run out, and the Brdm leaves the map
    field.give(US, "done")
    field.give(SOVIET, "move 311 1010", "done")
    assert field.game.state.goals_met == [1]


@pytest.mark.rule("20.51")
def test_example_35_a_destroyed_t62_is_worth_36():
    field = duel("M60 1010", "T62 1011")
    field.turn(["301 DF 1011"], dice=[1])

    assert field.game.state.verdict.summary == "U.S. victory: the points are U.S. 36, Soviet 0."


@pytest.mark.rule("20.51")
@pytest.mark.parametrize(
    ("victim", "points"),
    [("Inf", 7 + 6 + 1), ("M150", 17 + 8 + 6), ("M113+Inf", 3 + 8 + 6 + 14)],
    ids=["a dual unit without its missile", "a missile unit with it", "a carrier and its passenger"],
)
def test_a_unit_is_worth_its_attack_defense_and_movement(victim, points):
    field = duel(f"{victim} 1010", "T62 1011")
    field.turn([], ["311 DF 1010"], dice=[6])

    assert field.game.state.verdict.summary == f"Soviet victory: the points are U.S. 0, Soviet {points}."


@pytest.mark.rule("20.51", "20.5")
def test_a_unit_removed_for_want_of_missiles_is_worth_nothing_and_equal_points_draw():
    field = duel("M150 1010", "T62 1015")
    field.turn(["401 DF 1015"], dice=[1, 1])

    assert field.unit(US, "401").status == "depleted"
    assert field.game.state.verdict.summary == "Draw: the points are U.S. 0, Soviet 0."


@pytest.mark.rule("20.5")
def test_the_verdict_waits_for_the_end_of_the_last_turn_and_goes_to_the_side_with_more_points():
    field = position("M60 1010, M60 0101", "T62 1011, T55 3030", turns=2, victory={"scores": KILLS})
    field.turn(["301 DF 1011"], ["311 DF 1010"], dice=[1, 1])
    assert field.game.view(US).standing_lines() == [
        "U.S. has 36 points for enemy units destroyed.",
        "Soviet has 39 points for enemy units destroyed.",
        "If the game ended now: Soviet victory.",
    ]
    assert not field.events(GameEnded)

    field.turn()
    assert [event.summary for event in field.events(GameEnded, SPECTATOR)] == [
        "Soviet victory: the points are U.S. 36, Soviet 39."
    ]
    assert field.game.state.verdict.winner == SOVIET


@pytest.mark.rule("20.5")
@pytest.mark.parametrize("hex", [2912, 3011, 3112, 3114])
def test_any_hex_of_a_town_counts_as_the_town(hex):
    play = StockGame("21.6")
    play.keep_only(1, "211")
    start = next(near for near in play.game.board.neighbours(hex) if near not in play.game.board.place_of)
    play.stand(0, {"311": start})
    play.turn({0: [f"move 311 {hex}"]})

    assert play.standing(1)[0] == "Soviet must enter Zeuzleben: done on turn 1."


@pytest.mark.rule("20.5")
def test_leaving_the_map_costs_as_much_as_the_exit_hex():
    exits = {"exits": [{"area": "south edge"}]}
    field = position("M60 1028, M60 1228", "T62 0101", terrain={"woods": "1030"}, armies=(exits, {}))
    field.plot(["301 MV", "302 MV"])

    assert field.refused(US, "move 301 1029 1030 off") == "20.5"
    field.give(US, "move 302 1229 1230 off")
    assert field.unit(US, "302").status == "exited"


def test_the_standing_counts_only_what_its_reader_knows_and_says_so():
    play = StockGame("21.3")
    hold, verdict = ([lines[index] for lines in map(play.standing, (0, 1))] for index in (1, -1))

    assert [line.split(": ")[1] for line in hold] == ["none known to be there now.", "3 there now."]
    assert verdict == [
        "If the game ended now, as far as is known: Draw.",
        "If the game ended now: U.S. victory.",
    ]


def test_a_finished_game_shows_which_goals_were_met_and_which_failed():
    play = StockGame("21.3")
    play.finish()

    assert [line.split(": ")[1] for line in play.standing(0)[:2]] == ["failed.", "done."]
    assert not any(line.startswith("If the game") for line in play.standing(0))


REMAINING = [{"side": "Soviet", "units": "enemy remaining"}]


@pytest.mark.parametrize(("to", "points"), [("hold", 0), ("enter", 39)])
def test_only_a_unit_that_holds_a_goal_is_left_out_of_the_units_remaining(to, points):
    victory = {"scores": REMAINING, "goals": [{"side": "U.S.", "to": to, "area": "1010"}]}
    field = position("M60 1010", "T62 3030", turns=1, victory=victory)
    field.turn()

    assert field.game.state.verdict.summary.endswith(f"U.S. 0, Soviet {points}.")


def test_a_unit_that_never_got_on_to_the_map_does_not_count_as_remaining():
    army = {"army": "Soviet", "forces": [{"units": "100a", "enter": "north edge"}]}
    field = position("", "T62 3030", armies=(army, {}), turns=1, victory={"scores": REMAINING})
    field.turn()

    assert field.game.state.verdict.summary == "Draw: the points are U.S. 0, Soviet 0."


@pytest.mark.parametrize("overland_only", [False, True])
def test_a_helicopter_wins_a_race_off_the_map_unless_it_must_be_run_overland(overland_only):
    victory = {"races": [{"side": "U.S.", "by": 5, "overland_only": overland_only}]}
    armies = ({"exits": [{"area": "north edge"}]}, {})
    field = position("UH1d 1001, M60 2020", "T62 3030", armies=armies, victory=victory)
    field.plot(["711 MV"])
    field.give(US, "move 711 off")
    field.end_movement()

    verdict = field.game.state.verdict
    assert (verdict and verdict.winner) == (None if overland_only else US)


def test_a_tank_wins_an_overland_race_though_a_helicopter_leaves_on_the_same_turn():
    victory = {"races": [{"side": "U.S.", "by": 5, "overland_only": True}]}
    armies = ({"exits": [{"area": "north edge"}]}, {})
    field = position("UH1d 1001, M60 1201, M60 2020", "T62 3030", armies=armies, victory=victory)
    field.plot(["711 MV", "301 MV"])
    field.give(US, "move 711 off", "move 301 off")
    field.end_movement()

    assert field.game.state.verdict.summary == "U.S. victory: a unit exits by turn 5."


def town(hex, **keys):
    return {"side": "U.S.", "to": "enter", "area": hex, "must": False, **keys}


@pytest.mark.parametrize(("deadline", "spare"), [({}, 9), ({"by": 4}, 3)])
def test_turns_to_spare_are_counted_to_the_goals_deadline_or_else_the_last_turn(deadline, spare):
    goal = town("1010", points_per_turn_early=10, ends_game=True, **deadline)
    field = position("M60 1010", "T62 3030", turns=10, victory={"goals": [goal]})
    field.turn()

    assert field.game.state.verdict.summary.endswith(f"U.S. {10 * spare}, Soviet 0.")


@pytest.mark.parametrize(("hexes", "over"), [([], True), (["1010"], True), (["1010", "2020"], False)])
def test_play_goes_on_after_a_side_is_wiped_out_only_while_a_goal_can_still_score(hexes, over):
    victory = {"scores": KILLS, "goals": [town(hex, points=10) for hex in hexes]}
    field = position("M60 1010", "T62 1011", victory=victory)
    field.turn(["301 DF 1011"], dice=[1])

    assert bool(field.game.state.verdict) == over
