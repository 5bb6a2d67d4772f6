"""The special rules and victory conditions of the Standard Game's scenarios (20)."""

import pytest

from engine.air_and_armor import command
from engine.air_and_armor.events import Fired, InitiativeWon
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.kits import theatre
from tests.air_and_armor.stock_games import Stock

WURZBURG = sorted(theatre("20.4").area("Würzburg"))


def given_initiative(game, turn):
    """For each contest before a turn's missions, who had it without a roll."""
    game.start(turn)
    return [None if each.die else each.side for each in game.events(InitiativeWon)]


@pytest.mark.rule("20.1")
def test_the_race_starts_with_the_pact_and_the_canadians_bring_a_command_point():
    game = Stock("20.1")
    assert given_initiative(game, 2) == [PACT, None, None]
    assert (game.total("20g"), game.total("4cmbg"), command.allowances(game.game, NATO)["off-map"]) == (
        47,
        0,
        0,
    )
    game.act("4cmbg", 3).do(NATO, "march cat1", "move cat1 7018")
    assert (game.unit("cat1").hex, command.allowances(game.game, NATO)["off-map"]) == (7018, 1)
    assert game.until().state.turn == 5


@pytest.mark.rule("20.1")
def test_the_race_scores_losses_shattered_regiments_and_an_uncrossed_main():
    assert Stock("20.1").start().end() == (NATO, 0, 6, "marginal")
    assert Stock("20.1").start().lose("55", 6).lose("35", 2).end() == (NATO, 2, 6 + 1 + 6, "tactical")


@pytest.mark.rule("20.1")
def test_the_race_scores_steps_that_exit_between_4634_and_6434():
    game = Stock("20.1").act("20g").withdraw(NATO).put(4634, "55a").put(4434, "60a")
    game.do(PACT, "march 60a")
    assert game.game.decision(PACT).verbs["move"].plan(["60a", "exit"]).path[-2] == 4634
    game.do(PACT, "done", "march 55a", "move 55a exit")
    assert game.end() == (None, 9, 6, "draw")


@pytest.mark.rule("20.1")
@pytest.mark.parametrize(
    ("id", "bank", "far_bank", "points"),
    [("55a", 5030, 5130, 0), ("55b", 5030, 5130, 6), ("55a", 5811, 5810, 6)],
)
def test_only_a_real_unit_crossing_the_lower_main_costs_nato_its_bonus(id, bank, far_bank, points):
    game = Stock("20.1").act("20g").do(PACT, "dummy 55a").withdraw(NATO).put(bank, "55a", "55b")
    game.do(PACT, "march 55a", f"move {id} {far_bank}")
    assert any(line.endswith("not met, it seems.") for line in game.standing(NATO)) == (bank == 5030)
    assert game.end()[2] == points


@pytest.mark.rule("20.2")
def test_the_trap_starts_with_the_upper_main_unbridged_and_the_tanks_come_on_turns_four_and_five():
    game = Stock("20.2").until(NATO, "demolish")
    assert {"2902/3003", "3215/3314", "5412/5413"} <= set(game.state.blown)
    game.do(NATO, "blow 5722/5823")
    assert [game.start(turn).total("79g") for turn in (3, 4, 5)] == [0, 24, 42]


@pytest.mark.rule("20.2")
def test_the_trap_is_won_outright_by_a_hex_of_wurzburg_with_a_line_or_by_none():
    assert Stock("20.2").start().lose("36", 12).end() == (NATO, 12, 0, "decisive")
    assert Stock("20.2").start().lose("39g", 20).withdraw(NATO).seize(*WURZBURG).end()[::3] == (
        PACT,
        "decisive",
    )


@pytest.mark.rule("20.2")
def test_a_foothold_with_no_line_north_leaves_the_trap_to_points():
    game = Stock("20.2").start().seize(5722).lose("36", 7).lose("39g", 2)
    assert game.end() == (PACT, 8, 2, "marginal")


@pytest.mark.rule("20.3")
def test_the_counterattack_has_the_first_turns_initiative_and_few_bridges():
    game = Stock("20.3")
    assert given_initiative(game, 2) == [NATO, NATO, None]
    assert [game.game.spanned(each) for each in ("3215/3314", "5210/5211", "4711/4712")] == [
        True,
        True,
        False,
    ]
    assert set(game.game.theatre.area("Schweinfurt")) == set(game.state.pact_cities)


@pytest.mark.rule("20.3")
def test_the_army_guns_of_the_counterattack_support_a_hasty_attack_as_divisional_ones():
    game = Stock("20.3").until(PACT, "plan", 3).do(PACT, "plot 60 hasty").act("20g")
    game.withdraw(NATO).put(4010, "60a", "20mn").put(4008, "8gun1").put(4011, "1hq")
    game.do(PACT, "hasty 60a 4011", "done").until(PACT, "support").do(PACT, "support 8gun1", "done")
    assert game.unit("8gun1").fired
    assert game.events(Fired)[-1].shares[-1].strength == 6


@pytest.mark.rule("20.3")
def test_the_counterattack_scores_whole_regiments_and_broken_brigades_and_has_no_marginal_level():
    assert Stock("20.3").start().end() == (None, 4, 0, "draw")
    assert Stock("20.3").start().lose("1/3m", 2).end() == (PACT, 6, 0, "tactical")
    game = Stock("20.3").start().lose("1/3m", 10).lose("55", 6).lose("20dtb", 1)
    assert game.end() == (PACT, 10 + 5 + 3, 7, "decisive")


@pytest.mark.rule("20.3")
def test_nato_scores_for_exits_north_of_the_main_and_west_of_2516():
    game = Stock("20.3").act("36").withdraw(PACT).put(2520, "36art").put(2513, "36hq").put(4434, "36at")
    game.put(6434, "12art").do(NATO, "march 36art 36hq 36at 12art", "move 36art exit", "move 36at exit")
    assert game.refused(NATO, "move 12art exit") == "8.11"
    assert game.refused(NATO, "move 36hq exit") == "8.11"
    assert game.end()[2] == 3 + 1


@pytest.mark.rule("20.4", "18.1")
def test_the_battle_of_wurzburg_runs_from_nightfall_to_turn_fourteen():
    game = Stock("20.4")
    assert given_initiative(game, 7) == [PACT]
    assert (game.state.turn, game.game.night) == (7, True)
    assert given_initiative(game, 9) == [PACT, None, None, None, None]
    assert not game.game.night
    assert game.until().state.turn == 14


@pytest.mark.rule("20.4")
def test_wurzburg_scores_by_the_hex_for_whoever_has_a_line_and_steps_score_nothing():
    assert Stock("20.4").start().lose("2/3m", 5).end() == (NATO, 0, 9, "decisive")
    assert Stock("20.4").start().withdraw(NATO).seize(5622, 5721).end() == (NATO, 2, 7, "marginal")
    assert Stock("20.4").start().withdraw(NATO).seize(*WURZBURG).end() == (PACT, 9 + 6, 0, "decisive")


@pytest.mark.rule("20.4")
def test_the_pact_scores_six_for_cutting_wurzburg_off_without_entering_it():
    game = Stock("20.4").start().withdraw(NATO)
    roads = game.game.theatre.area("within 1 of Würzburg and roads and south of the Main and not city")
    for id, hex in zip(game.ids("39g") + game.ids("57g"), sorted(roads), strict=False):
        game.put(hex, id)
    game.state.blown += [
        each for each in game.game.bridges() if not {*map(int, each.split("/"))} <= {*WURZBURG}
    ]
    assert game.end() == (PACT, 6, 0, "tactical")
