"""The computer opponent's finer points: shelter from strikes, counterattack, timing and the score."""

from random import Random

import pytest

from engine.air_and_armor.battle import Battle
from engine.air_and_armor.computer import odds
from engine.air_and_armor.computer.campaign import Campaign
from engine.air_and_armor.computer.commander import COMMANDER
from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.computer_games import (
    RIVER,
    ROAD,
    advanced,
    awards,
    both_levels,
    exits,
    played,
    starting,
)
from tests.air_and_armor.positions import position

HINDS = {"helicopters": {"Mi-24": 6}}
LINE = {"side": "Pact", "of": "NATO", "count": "hexes held", "line": "south edge"}


def campaign(field, side, veteran=False):
    return Campaign(Sketch(field.game.view(side), veteran), veteran)


def advice(field, side, veteran=True):
    game = field.game
    return COMMANDER(Battle, veteran, Random(1)).advise(game.view(side), game.decision(side)).orders


@both_levels
def test_an_hq_takes_cover_from_strikes(veteran):
    terms = advanced(pact=HINDS | {"intelligence": 2}) | {"ground": {"terrain": {"town": "5013"}}}
    field = position("112a:9 1010", "1hq 5110", **terms)
    played(field, NATO, veteran)
    assert field.unit("1hq").hex == 5013


@both_levels
def test_a_picket_under_strikes_stands_in_the_town_beside_the_road(veteran):
    terms = exits(terrain={"town": "5011"}) | advanced(pact=HINDS | {"intelligence": 2})
    terms["armies"][PACT]["exit"] = "south edge"
    field = position("112a:9 2010", "35at 5210", **terms)
    played(field, NATO, veteran)
    assert field.unit("35at").hex == 5011


def test_a_lost_hq_comes_back_in_cover_and_not_on_the_farthest_unit():
    terms = advanced(pact=HINDS | {"intelligence": 2}) | {"ground": {"terrain": {"city": "5010"}}}
    field = position("112a:9 1010", "1m1:1 5010, 1m2:1 5310, 1hq 5410", **terms)
    field.give(NATO, "standing headquarters ask")
    field.game.remove(field.unit("1hq"))
    field.game.state.fallen["1hq"] = 1
    field.skip_to("Bookkeeping")
    assert advice(field, NATO, veteran=False) == ["return 1hq 5010"]


@both_levels
def test_it_buys_an_air_point_only_for_a_target_that_repays_it(veteran):
    def strikes(target):
        field = position(f"112a:9 1030, {target}", "1m1 3010, 1hq 3110", **advanced())
        return starting(played(field, NATO, veteran), "strike", "2010")

    assert strikes("39art1:3 2010")
    assert not strikes("120a:1 2010")


def test_a_veteran_shares_its_guns_between_targets():
    field = position(
        "112a:9 1030, 39mn 2010, 39fwd 2014", "3art1:3 2810, 3art2:3 2811, 1hq 2812", **advanced()
    )
    shoots = [order.split()[1:] for order in starting(played(field, NATO, veteran=True), "strike")]
    assert sorted((hex, len(guns)) for hex, *guns in shoots[:2]) == [("2010", 1), ("2014", 1)]


def test_one_of_two_unseen_counters_of_a_regiment_may_be_a_dummy():
    at = Sketch(position("112a:9 2010, 112b:0 2012, 120a:9 2020", "1m1 5010").game.view(NATO))
    assert [at.genuine(at.at(hex)) for hex in (2010, 2012, 2020)] == [0.5, 0.5, 1]


def test_the_steps_that_would_shatter_a_regiment_count_most():
    terms = {"victory": {"awards": [{"side": "NATO", "of": "Pact", "count": "shattered"}]}}
    at = Sketch(position("112a:9 2010, 117a:4 2020, 170a:3 2030", "1m1 5010", **terms).game.view(NATO))
    whole, shaky, broken = (odds.worth(at, at.units[id]) for id in ("112a", "117a", "170a"))
    assert shaky > whole > broken


@pytest.mark.parametrize(("regiment", "order"), [("6010", "stand"), ("1010", "disrupt")])
def test_a_veteran_loses_a_step_to_keep_a_move_only_where_the_move_scores(regiment, order):
    terms = exits(highways={} if regiment == "1010" else ROAD) | advanced() | {"turns": 1}
    terms["armies"][PACT]["exit"] = "south edge"
    gun = int(regiment) + 6
    field = position(f"120a:9 {regiment}", f"3art1:3 {gun}, 1hq {gun + 1}", **terms)
    field.give(PACT, "standing disruption ask")
    field.activate("1/3m", "120 march")
    field.give(NATO, f"strike {regiment} 3art1", dice=[5, 5])
    assert advice(field, PACT) == [order]


@both_levels
def test_nato_keeps_its_tanks_off_the_picket_line_and_heads_off_the_column(veteran):
    field = position("112a:9 2010", "1m1:1 5012, 1t1:4 5013, 1hq 6030", **exits())
    tasks = campaign(field, NATO, veteran).tasks
    assert tasks["1m1"].purpose.startswith("block")
    assert tasks["1t1"].purpose == "head off the enemy at 4010"


def test_a_hunter_is_not_content_with_the_wrong_bank_of_a_river():
    field = position("112a:9 3810", "1t1:4 4210", ground={"hexsides": {"main river": RIVER}})
    assert field.unit("1t1").hex not in campaign(field, NATO).tasks["1t1"].goals


@both_levels
def test_it_guards_the_road_of_its_own_line_and_marks_whoever_comes_near_it(veteran):
    terms = {"victory": awards(LINE | {"when": "none", "decisive": True})}
    ground = {"terrain": {"city": "3010"}, "highways": ROAD}
    field = position("39t1:9 3418, 112a:9 1030", "1m1:2 3311, 1m2:1 3010", ground=ground, **terms)
    plan = campaign(field, NATO, veteran)
    assert plan.tasks["1m1"].purpose.startswith("hold the road")
    assert list(plan.bounties) == [3418]


@pytest.mark.parametrize(("turns", "cutters"), [(6, set()), (2, {"39t1"})])
def test_a_cordon_that_scores_by_the_hex_waits_for_the_last_turns(turns, cutters):
    terms = {"victory": awards(LINE | {"cut": True, "points": 5}), "turns": turns}
    field = position(
        "39t1:9 5016", "1m1:8 3010", ground={"terrain": {"city": "3010"}, "highways": ROAD}, **terms
    )
    assert campaign(field, PACT).cutters == cutters


def test_a_veteran_lets_the_enemy_move_first_until_he_passes_back():
    field = position("112a:9 2010", "1m1:1 5010")
    veteran, first_orders = COMMANDER(Battle, True, Random(1)), []
    for _ in range(2):
        field.plan("112 march", first=NATO)
        first_orders.append(veteran.advise(field.game.view(NATO), field.game.decision(NATO)).orders[-1])
        field.skip_to("Planning")
    assert first_orders == ["pass", "activate 1/3m"]


def test_a_veteran_does_not_wait_under_strikes():
    field = position("112a:9 2010", "1m1:1 5010", **advanced())
    field.plan("112 march", first=NATO)
    assert advice(field, NATO)[-1] == "activate 1/3m"


def test_a_veteran_posts_no_picket_against_a_runner_who_is_out_of_time():
    field = position("112a:9 6010", "1m1:1 6512", turns=1, **exits())
    assert campaign(field, NATO, veteran=True).runners
    field.activate("39g", "112 march")
    assert not campaign(field, NATO, veteran=True).runners


@pytest.mark.parametrize(("lost", "purpose"), [(0, "close on 2010"), (6, "stand fast")])
def test_a_veteran_with_a_winning_lead_seeks_no_fight_near_the_end(lost, purpose):
    field = position("112a:3 2010", "1t1:4 3010", turns=3)
    field.game.state.tallies[PACT].lost[field.game.type(field.unit("112a")).key] = lost
    assert campaign(field, NATO, veteran=True).tasks["1t1"].purpose == purpose


def test_a_veteran_spends_no_point_at_night_on_a_small_gain():
    def marches(first_turn):
        field = position("112a:9 2010", "1m1:1 5010, 1hq 5011", first_turn=first_turn, turns=4)
        field.activate("1/3m")
        return advice(field, NATO)[0].startswith("march")

    assert marches(1)
    assert not marches(7)


def test_tanks_leave_a_nearer_column_for_the_one_that_could_end_the_game():
    sudden = {"side": "Pact", "of": "Pact", "count": "steps exited", "when": "any", "points": 10}
    terms = exits() | {"victory": awards(sudden)}
    field = position("112a:9 4410, 117a:9 3810, 120a:9 1810", "1t1:4 2014", **terms)
    assert min(campaign(field, NATO).tasks["1t1"].goals) > 5000


def test_a_veteran_sends_an_hq_to_disarm_the_bridge_on_the_pacts_line():
    line = {"side": "Pact", "of": "Pact", "count": "hexes held", "line": "south edge"}
    river = {"main river": RIVER, "bridge": "4010/4110"}
    ground = {"terrain": {"city": "3010"}, "highways": ROAD, "hexsides": river}
    field = position("112a:9 2810, 39mn 3311", "1m1:8 3010", victory=awards(line), ground=ground)
    played(field, PACT, veteran=True)
    assert field.game.state.disarmed == ["4010/4110"]


def test_a_veterans_leading_regiment_crosses_the_river_before_it_makes_for_an_exit():
    crossing = {"side": "NATO", "of": "Pact", "count": "crossings", "when": "none", "points": 6}
    crossing["reach"] = {"river": "main river"}
    terms = exits(highways={}, hexsides={"main river": RIVER}) | {"turns": 2}
    terms["armies"][PACT]["exit"] = "east edge"
    terms["victory"]["awards"].append(crossing)
    field = position("112a:2 3805", "1m1:1 1030", **terms)
    played(field, PACT, veteran=True, turns=2)
    assert field.game.state.tallies[PACT].crossed


def test_a_shattered_regiment_does_not_lead_the_race_for_ground():
    ground = {"side": "Pact", "of": "Pact", "count": "regiments in", "when": "any", "area": "rows 41-70"}
    field = position("112a:2 3810, 117a:9 3010", "1m1:1 1030", victory=awards(ground))
    field.game.state.shattered.append("112")
    tasks = campaign(field, PACT, veteran=True).tasks
    assert [id for id in tasks if tasks[id].purpose.startswith("reach")] == ["117a"]
