"""Movement (8)."""

from random import Random

import pytest

from engine.air_and_armor.events import Moved
from engine.air_and_armor.movement import Going, Itinerary, route
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.terrain import ground_of
from tests.air_and_armor.fighting import LEVEL, WORST, country, hexes, nato_mission, pact_mission, volleys
from tests.air_and_armor.kits import theatre
from tests.air_and_armor.marked_positions import spent
from tests.air_and_armor.positions import position

FAR = "1m1 5020"
ROAD = "2010 2011 2012 2013"
RIVER, MAIN = {"river": "2010/2011"}, {"main river": "2010/2011"}


def first_step(task, ground):
    field = pact_mission("112a 2010", FAR, f"{task} 112a", ground=ground)
    field.give(PACT, "move 112a 2011")
    return spent(field, "112a")


@pytest.mark.rule("8.11", "8.4", "10.31")
@pytest.mark.parametrize(("task", "allowance"), [("march", 6), ("hasty", 6), ("assault", 3)])
def test_a_unit_moves_until_its_allowance_is_spent(task, allowance):
    field = pact_mission("112a 2010", FAR, f"{task} 112a")
    assert field.refused(PACT, f"move 112a {2011 + allowance}") == "8.11"

    field.give(PACT, "move 112a 2011", f"move 112a {2010 + allowance}")
    assert (field.unit("112a").hex, spent(field, "112a")) == (2010 + allowance, allowance)
    assert field.refused(PACT, f"move 112a {2011 + allowance}") == "8.11"


@pytest.mark.rule("8.12", "8.8")
@pytest.mark.parametrize(
    ("kinds", "rivers", "cost"),
    [
        ((), None, 1),
        (("light woods",), None, 1),
        (("heavy woods",), None, 3),
        (("town",), None, 1),
        (("town", "heavy woods"), None, 3),
        (("hill",), None, 2),
        (("hill", "heavy woods"), None, 4),
        ((), RIVER, 4),
        (("hill",), RIVER, 5),
        ((), MAIN, 6),
    ],
)
def test_a_hex_costs_its_dearest_terrain_and_hills_and_rivers_add_to_that(kinds, rivers, cost):
    assert first_step("march", country(dict.fromkeys(kinds, "2011"), rivers)) == cost


@pytest.mark.rule("8.13")
def test_only_a_unit_that_has_spent_nothing_may_enter_a_hex_that_it_cannot_afford():
    field = pact_mission("112a 2010, 112b 2009", FAR, "assault 112a", ground=country({"hill": "2011"}, MAIN))
    field.give(PACT, "move 112a 2011")
    assert (field.unit("112a").hex, spent(field, "112a")) == (2011, 3)
    assert field.refused(PACT, "move 112a 2012") == "8.11"

    field.give(PACT, "move 112b 2010")
    assert field.refused(PACT, "move 112b 2011") == "8.11"


@pytest.mark.rule("8.14")
def test_a_unit_that_is_dropped_off_goes_no_farther():
    field = pact_mission("112a 2010, 112b 2010", FAR, "march 112a")
    field.give(PACT, "move 112a 2012 with 112b", "move 112a 2014")

    assert hexes(field, "112a", "112b") == [2014, 2012]
    assert field.refused(PACT, "move 112b 2013") == "8.15"


@pytest.mark.rule("8.14", "9.12")
def test_a_stack_drops_a_unit_in_a_hex_that_could_not_hold_all_of_it():
    field = pact_mission("112a:6 2010, 112b:3 2010, 117a:5 2012, 120a:5 2014", FAR, "march 112a")
    order = "move 112a 2011 2012 2013 with 112b drop"
    assert field.refused(PACT, f"{order} 112a 2012") == "9.1"
    assert field.refused(PACT, "move 112a 2012 2014 with 112b drop 112b 2012") == "9.1"
    for drop in ("112b 2010", "112b 2013", "112b 2112", "117a 2012", "112a 2011 112b 2012"):
        assert field.refused(PACT, f"{order} {drop}") == "8.14"
    for drop in ("", "112b", "112b there", "112b 2011 112b 2012"):
        assert field.refused(PACT, f"{order} {drop}") == ""

    field.give(PACT, f"{order} 112b 2012")
    assert hexes(field, "112a", "112b") == [2013, 2012]
    assert field.refused(PACT, "move 112b 2011") == "8.15"


@pytest.mark.rule("8.14", "11.84")
def test_a_unit_dropped_in_a_zone_is_not_under_the_fire_at_those_who_leave():
    field = pact_mission("112a:2 2011, 112b:2 2011", "1t1:4 2113", "hasty 112a", theirs=["defense hold"])
    field.give(PACT, "move 112a 2012 2013 1913 with 112b drop 112b 2013", dice=[LEVEL])
    assert (field.steps("112a"), field.steps("112b"), field.unit("112b").hex) == (0, 2, 2013)


@pytest.mark.rule("8.14")
def test_a_unit_that_is_picked_up_has_only_the_points_that_the_stack_has_left():
    field = pact_mission("112a 2010, 112b 2013", FAR, "march 112a")
    assert field.refused(PACT, "move 112a 2013 2017 with 112b") == "8.11"
    assert field.refused(PACT, "move 112a 2011 with 112b") == "8.14"

    field.give(PACT, "move 112a 2013 2014 with 112b")
    assert (field.unit("112b").hex, spent(field, "112b")) == (2014, 4)
    assert field.refused(PACT, "move 112b 2017") == "8.11"


@pytest.mark.rule("8.14")
def test_only_a_unit_of_the_group_that_has_not_moved_is_picked_up():
    field = pact_mission("112a 2010, 112b 2011, 117a 2012", FAR, "march 112a")
    assert field.refused(PACT, "move 112a 2012 2013 with 117a") == "4.25"

    field.give(PACT, "move 112b 2111")
    assert field.refused(PACT, "move 112a 2011 2111 2112 with 112b") == "8.14"


@pytest.mark.rule("8.15")
def test_starting_one_unit_ends_the_move_of_the_last():
    field = pact_mission("112a 2010, 112b 2110", FAR, "march 112a")
    field.give(PACT, "move 112a 2011", "move 112b 2111")

    assert field.refused(PACT, "move 112a 2012") == "8.15"


@pytest.mark.rule("8.16")
def test_no_unit_enters_a_hex_that_the_enemy_holds_even_with_an_hq_alone():
    field = pact_mission("112a 2010", "1hq 2011", "hasty 112a")
    assert field.refused(PACT, "move 112a 2011") == "8.16"

    field.give(PACT, "move 112a 2012")
    assert spent(field, "112a") == 3  # it went round


@pytest.mark.rule("8.17", "8.72")
@pytest.mark.parametrize(("task", "cost"), [("hasty", 2), ("assault", 2), ("march", 0.5)])
def test_a_road_over_a_river_is_a_bridge_that_costs_an_attack_one_point_and_a_march_none(task, cost):
    assert first_step(task, country(rivers=MAIN, roads=ROAD)) == cost


@pytest.mark.rule("8.17")
def test_on_the_map_every_road_over_a_river_has_a_bridge_and_no_other_hexside_does():
    ground = ground_of(theatre("31.6"))
    ways = (way for hex in ground.board.hexes for way in ground.ways(hex).values())

    assert {way.hexside for way in ways if way.hexside and way.road is not None} == set(ground.bridges)


@pytest.mark.rule("8.17")
def test_with_the_bridge_gone_the_road_is_no_help():
    ground = country(rivers=RIVER, roads=ROAD)
    field = nato_mission("112a 5020", "1t1 2010, 1m1 3010", "march 1m1", ground=ground)
    field.give(NATO, "done", "blow 2010/2011", "march 1t1", "move 1t1 2011", dice=[LEVEL])

    assert spent(field, "1t1") == 4


@pytest.mark.rule("8.21", "8.71")
@pytest.mark.parametrize(("kind", "cost"), [("roads", 0.5), ("highways", 0.25), ("autobahns", 0.25)])
def test_a_march_pays_the_road_rate_whatever_the_terrain(kind, cost):
    assert first_step("march", country({"heavy woods": "2011", "hill": "2011"}, **{kind: ROAD})) == cost


@pytest.mark.rule("8.71")
def test_the_road_rate_needs_a_road_across_the_hexside_and_mixes_with_moves_across_country():
    field = pact_mission("112a 2110", FAR, "march 112a", ground=country(roads=ROAD))
    field.give(PACT, "move 112a 2011 2012 2013 2014")

    assert spent(field, "112a") == 1 + 0.5 + 0.5 + 1


@pytest.mark.rule("8.31", "8.4")
@pytest.mark.parametrize("task", ["hasty", "assault"])
def test_an_attack_has_no_road_movement(task):
    assert first_step(task, country({"hill": "2011"}, autobahns=ROAD)) == 2


@pytest.mark.rule("8.22", "8.73")
def test_a_march_enters_an_enemy_zone_only_to_join_a_friend_and_then_pays_in_full_and_stops():
    ground = country({"hill": "2012"}, roads=ROAD)
    alone = pact_mission("112a 2010", "1m1 2013", "march 112a", ground=ground)
    assert alone.refused(PACT, "move 112a 2011 2012") == "8.22"

    field = pact_mission("112a 2010, 117a 2012", "1m1 2013", "march 112a", ground=ground)
    assert field.refused(PACT, "move 112a 2011 2012 2111") == "8.22"
    field.give(PACT, "move 112a 2011 2012")
    assert (field.unit("112a").hex, spent(field, "112a")) == (2012, 0.5 + 2)
    assert field.refused(PACT, "move 112a 2111") == "8.15"


@pytest.mark.rule("8.22")
def test_by_the_errata_a_march_keeps_away_even_from_an_enemy_with_no_zone():
    field = pact_mission("112a 2011", "1hq 2013", "march 112a")

    assert field.refused(PACT, "move 112a 2012") == "8.22"


@pytest.mark.rule("8.32", "8.4")
@pytest.mark.parametrize("task", ["hasty", "assault"])
def test_an_attack_goes_from_zone_to_zone_under_fire(task):
    field = pact_mission("112a:3 2011", "1m1 2013", f"{task} 112a")
    field.give(PACT, "move 112a 2012 2112 2113", dice=[WORST, WORST])

    assert field.unit("112a").hex == 2113
    assert volleys(field) == [("infiltration", 2012, 3), ("infiltration", 2112, 3)]


@pytest.mark.rule("8.51")
@pytest.mark.parametrize("first", [PACT, NATO])
def test_in_the_reserve_phase_the_winner_of_the_initiative_moves_first(first):
    field = position("112a 2010", FAR)
    field.plan("112 reserve")
    field.skip_to("Reserve", first)
    assert field.asked() == (first, "reserves")

    field.give(first, "done")
    assert field.asked() == (1 - first, "reserves")


@pytest.mark.rule("8.52")
def test_a_pact_reserve_is_the_plotted_regiment_and_independents_within_three_of_its_lead():
    field = position(
        "112a 2010, 112b 2013, 112c 2014, 117a 2110, 39mn 2007, 39fwd 2006, 57mn 2210, 120a 3010", FAR
    )
    field.plan("112 reserve", "117 march", "120 reserve")
    field.skip_to("Reserve")
    assert field.refused(PACT, "reserve 117a") == "8.52"
    assert field.refused(PACT, "reserve 39mn") == "8.52"
    assert field.refused(PACT, "reserve 112a 39fwd") == "4.55"
    assert field.refused(PACT, "reserve 112a 57mn") == "4.53"

    field.give(PACT, "reserve 112a 39mn")
    assert field.refused(PACT, "move 112c 2015") == "4.25"
    field.give(PACT, "move 112b 2016", "move 39mn 2008", "done")
    assert [field.unit(id).used for id in ("112b", "39mn", "112a", "112c")] == [True, True, False, False]
    assert field.refused(PACT, "reserve 112c") == "4.48"


@pytest.mark.rule("8.53")
def test_nato_moves_any_unused_units_in_reserve_for_a_point_a_hex():
    nato = "1m1 3010, 1m2 3110, 35t1 3020, cav1 3020, 2t1 3025"
    field = nato_mission("112a 2010", nato, "march 1m2", command=(0, 2))
    field.give(NATO, "done")
    field.skip_to("Reserve", NATO)
    assert field.refused(NATO, "reserve 1m2") == "4.63"
    assert field.refused(NATO, "reserve 1m1 35t1 2t1") == "5.33"

    field.give(NATO, "reserve 1m1 35t1 cav1", "move 35t1 3021 with cav1")
    assert field.game.state.command_spent == {"off-map": 2}
    assert hexes(field, "35t1", "cav1") == [3021, 3021]


@pytest.mark.rule("8.54")
def test_a_reserve_moves_like_a_march_of_three_points():
    field = position("112a 2010", "1m1 1810", ground=country(roads=ROAD))
    field.plan("112 reserve")
    field.skip_to("Reserve")
    field.give(PACT, "reserve 112a")
    assert field.refused(PACT, "move 112a 1910") == "8.22"
    assert field.refused(PACT, "move 112a 2015") == "8.11"

    field.give(PACT, "move 112a 2014")
    assert spent(field, "112a") == 2.5


@pytest.mark.rule("8.11")
@pytest.mark.parametrize("seed", range(6))
def test_every_destination_on_offer_can_be_ordered_at_the_cost_shown(seed):
    rng, around = Random(seed), [100 * row + column for row in range(17, 24) for column in range(7, 16)]
    terrain = {kind: " ".join(map(str, rng.sample(around, 12))) for kind in ("heavy woods", "hill", "town")}
    task, ground = ("march", "hasty", "assault")[seed % 3], country(terrain, RIVER, roads=ROAD)
    game = pact_mission("112a:5 2010, 117a:9 2110", "1m1 2013, 1t1 1808", f"{task} 112a", ground=ground).game
    stack = [game.units["112a"]]
    offered = Going(game, stack, task).destinations()

    assert len(offered) > 5
    assert 2110 not in offered
    for hex, cost in offered.items():
        assert game.refusal(PACT, f"move 112a {hex}") is None
        if game.grid.distance(2010, hex) > 1:  # a neighbour is entered directly, though a road be cheaper
            assert route(game, Itinerary(stack, [hex]), task).spent == cost


@pytest.mark.parametrize("words", ["there", "2011 with"])
def test_a_move_that_is_wrongly_worded_is_answered_with_its_usage(words):
    assert pact_mission("112a 2010", FAR, "march 112a").misread(PACT, f"move 112a {words}")


@pytest.mark.rule("19.33")
def test_nobody_leaves_the_map_where_the_scenario_has_no_exit():
    assert pact_mission("112a 2034", FAR, "march 112a").refused(PACT, "move 112a exit") == "19.33"


@pytest.mark.rule("8.11", "8.71")
def test_a_neighbour_is_entered_directly_if_that_can_be_paid_for_and_otherwise_by_a_cheaper_way_round():
    ground = country({"heavy woods": "2011"}, roads="2010 2110 2011")
    fresh = pact_mission("112a 2010", FAR, "march 112a", ground=ground)
    assert fresh.refused(PACT, "move 112a 2011 2015") == "8.11"

    tired = pact_mission("112a 2006", FAR, "march 112a", ground=ground)
    tired.give(PACT, "move 112a 2010 2011")
    assert (tired.unit("112a").hex, spent(tired, "112a")) == (2011, 4 + 0.5 + 0.5)


@pytest.mark.rule("8.11")
def test_a_neighbour_that_costs_too_much_is_refused_with_its_cost():
    field = pact_mission("112a 2010", FAR, "assault 112a", ground=country({"heavy woods": "2012"}))

    assert field.game.refusal(PACT, "move 112a 2011 2012").reason == "2012 costs 3 MP, and 2 would be left."


@pytest.mark.rule("8.14")
def test_units_of_different_formations_that_begin_in_one_hex_move_on_as_one_stack():
    field = nato_mission("112a 5020", "1t1 2010, 3art1 2010", "march 1t1 3art1")
    field.give(NATO, "move 1t1 2011 with 3art1", "move 1t1 2012 with 3art1")

    assert hexes(field, "1t1", "3art1") == [2012, 2012]


@pytest.mark.rule("8.14", "9.12")
def test_a_stack_may_make_for_a_hex_that_has_room_only_for_what_it_does_not_drop():
    field = pact_mission("112a:5 2010, 112b:4 2010, 117a:5 2013", FAR, "march 112a")
    field.give(PACT, "move 112a 2012 2013 with 112b drop 112b 2012")

    assert hexes(field, "112a", "112b") == [2013, 2012]


def test_a_move_far_from_the_enemy_is_one_line_of_the_log_and_can_be_taken_back():
    field = pact_mission("112a 2010", FAR, "hasty 112a")

    assert field.game.give(PACT, "move 112a 2011 2012 2013")
    assert [move.path for move in field.events(Moved)] == [[2010, 2011, 2012, 2013]]


@pytest.mark.rule("19.33")
def test_no_move_goes_on_after_leaving_the_map():
    field = pact_mission("112a 2034", FAR, "march 112a", armies=({"exit": "west edge"}, {}))

    assert field.refused(PACT, "move 112a exit 2034") == "19.33"


@pytest.mark.rule("8.14")
def test_a_unit_is_picked_up_or_dropped_in_any_hex_on_the_way_though_only_the_end_is_named():
    field = pact_mission("112a 2010, 112b 2011", FAR, "march 112a", ground=country(roads=ROAD))
    field.give(PACT, "move 112a 2012 with 112b")
    assert hexes(field, "112a", "112b") == [2012, 2012]

    field = pact_mission("112a 2010, 112b 2010", FAR, "march 112a", ground=country(roads=ROAD))
    field.give(PACT, "move 112a 2012 with 112b drop 112b 2011")
    assert hexes(field, "112a", "112b") == [2012, 2011]


@pytest.mark.rule("7.2")
def test_the_preview_of_a_move_of_several_hexes_has_the_fire_that_it_will_draw():
    field = pact_mission("112a:9 2010", "1t1 2111", "assault 112a")
    view = field.game.view(PACT)
    assert route(view, Itinerary([view.units["112a"]], [2013]), "assault").fire == [2011, 2012]


@pytest.mark.rule("8.11", "8.16")
def test_a_far_hex_is_refused_for_want_of_points_unless_it_could_never_be_entered():
    field = pact_mission("112a 2010", FAR, "march 112a")
    assert "no way to 2020 for 5 MP" in field.game.refusal(PACT, "move 112a 2011 2020").reason
    assert field.refused(PACT, "move 112a 5020") == "8.16"


@pytest.mark.rule("8.14")
def test_the_log_has_a_unit_move_only_from_where_it_is_picked_up():
    field = pact_mission("112a 2010, 112b 2011", FAR, "march 112a")
    field.give(PACT, "move 112a 2011 2012 with 112b")
    moves = [(sorted(move.units), move.path) for move in field.events(Moved)]
    assert moves == [(["112a"], [2010, 2011]), (["112a", "112b"], [2011, 2012])]


@pytest.mark.rule("8.14")
def test_a_unit_that_is_picked_up_where_the_stack_paused_has_only_the_points_that_are_left():
    field = pact_mission("112a 2010, 112b 2013", FAR, "march 112a")
    field.give(PACT, "move 112a 2013")
    assert field.refused(PACT, "move 112a 2017 with 112b") == "8.11"
    field.give(PACT, "move 112a 2015 with 112b")
    assert [spent(field, id) for id in ("112a", "112b")] == [5, 5]


def test_a_mission_whose_only_unit_is_lost_on_the_way_ends_by_itself():
    field = pact_mission("112a 2012", "1t1:8 2013", "hasty 112a")
    field.give(PACT, "move 112a 2112", dice=[LEVEL])
    assert (field.steps("112a"), field.game.decision(PACT).forced()) == (0, "done")
