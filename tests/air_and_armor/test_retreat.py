"""Retreat (11.6), retreat fire (11.85) and advance after combat (11.7)."""

import pytest

from engine.air_and_armor.retreat import priorities
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import (
    BEST,
    LEVEL,
    WORST,
    country,
    hexes,
    nato_mission,
    pact_mission,
    volleys,
)

ASKED = ["defense hold", "retreat ask"]
BACK = {"river": "2013/2014 2013/1913 2013/2113"}  # the hexes of retreat that do not touch 2012


def hit(pact, nato, objective=2013, die=LEVEL, **more):
    field = pact_mission(pact, nato, f"hasty 112a {objective}", theirs=ASKED, **more)
    field.give(PACT, "done", dice=[die])
    return field


def ranks(field, hex=2013):
    assert field.asked() == (NATO, "retreat")
    return priorities(field.game.view(NATO), hex)


@pytest.mark.rule("11.61")
@pytest.mark.parametrize(("die", "retreats"), [(4, False), (5, True)])
def test_a_retreat_needs_at_least_one_hit(die, retreats):
    field = pact_mission(
        "112a 2012", "1t1 2013", "hasty 112a 2013", theirs=["defense hold", "retreat always"]
    )
    field.give(PACT, "done", dice=[die])

    assert (field.unit("1t1").hex != 2013) == retreats


@pytest.mark.rule("11.61", "11.81")
def test_nobody_retreats_from_defensive_fire():
    field = pact_mission(
        "112a:3 2012", "1t1:2 2013", "hasty 112a 2013", ours=["retreat always", "attack hold"]
    )
    field.give(PACT, "done", dice=[LEVEL])

    assert (field.unit("112a").hex, field.steps("112a")) == (2012, 1)


@pytest.mark.rule("11.62", "11.67")
def test_the_whole_stack_retreats_to_one_adjacent_hex_and_is_used():
    field, stack = hit("112a 2012", "1t1 2013, 1hq 2013, 3art1 2013"), ("1t1", "1hq", "3art1")
    assert field.refused(NATO, "retreat 2015") == "11.63"

    field.give(NATO, "retreat 2014")
    assert hexes(field, *stack) == [2014] * 3
    assert all(field.unit(id).used for id in stack)


@pytest.mark.rule("11.63")
def test_no_retreat_goes_into_the_enemy_or_over_a_river_but_by_a_bridge():
    field = hit("112a 2012, 117a 1912", "1t1 2013", ground=country(rivers=BACK, roads="2013 2014"))

    assert set(ranks(field)) == {2014, 2112}
    assert [field.refused(NATO, f"retreat {hex}") for hex in (1912, 2113)] == ["11.63", "11.63"]


@pytest.mark.rule("11.63")
def test_a_stack_with_only_the_map_edge_behind_it_has_to_stand():
    field = hit("112a:4 1002, 117a 1101", "1t1:2 1001", 1001)

    assert field.asked() == (PACT, "missions")
    assert (field.unit("1t1").hex, field.steps("1t1")) == (1001, 1)


@pytest.mark.rule("11.66")
def test_example_20_the_stack_goes_to_the_hex_of_the_highest_priority():
    field = hit("112a 1907, 117a 1906", "1t1 2007, 35m1 2006, 1m1 2106, 1hq 2307", 2007)
    assert ranks(field, 2007) == {2006: 3, 2008: 2, 2106: 7, 2107: 8}
    assert {field.refused(NATO, f"retreat {hex}") for hex in (2006, 2008, 2106)} == {"11.66"}

    field.give(NATO, "retreat 2107")
    assert field.unit("1t1").hex == 2107


@pytest.mark.rule("11.66")
def test_example_21_a_friendly_hex_next_to_a_firer_has_the_lower_number():
    assert ranks(hit("112a 2012", "1t1 2013, 1m1 2112"))[2112] == 2


@pytest.mark.rule("11.66")
def test_a_stack_keeps_to_its_hq_before_all_else_and_then_shuns_crowds_and_foreigners():
    crowded = hit("112a 2012", "1t1:3 2013, 1m1:8 2014, 35m1 2113, 1hq 2414")

    assert ranks(crowded) == {1912: 2, 2112: 2, 1913: 4, 2014: 5, 2113: 6}


@pytest.mark.rule("11.65", "11.85")
def test_a_retreat_into_a_zone_draws_fire_there_from_all_who_control_it_and_after_the_losses():
    pact, nato = "112a:9 2012, 117a:2 2212, 120a 1812", "1t1:4 2013, 1hq 2112"
    field = hit(pact, nato, ground=country(rivers=BACK))  # 13 hits
    field.give(NATO, "retreat 2112", dice=[WORST])  # 5 by the retreat and 5 by a step; then 13 more

    assert volleys(field, "retreat") == [("retreat", 2112, 27 + 6)]
    assert (field.steps("1t1"), field.steps("1hq"), field.unit("1t1").hex) == (1, 1, 2112)
    assert field.asked() == (PACT, "advance")


@pytest.mark.rule("11.72", "11.85")
def test_a_unit_that_has_given_retreat_fire_may_still_advance():
    field = hit("112a:2 2012", "1t1:2 2013", ground=country(rivers=BACK))
    field.give(NATO, "retreat 2112", dice=[WORST])
    field.give(PACT, "advance 112a")

    assert field.unit("112a").hex == 2013


@pytest.mark.rule("11.71", "11.72")
def test_only_units_that_fired_advance_and_only_in_the_advance_step_free_of_cost_and_fire():
    pact, nato = "112a:4 2012, 112b:2 2012, 112c 2011, 39mn 2012", "1m1 2013, 1t1 2112"
    field = pact_mission(pact, nato, "hasty 112a 39mn 2013", theirs=ASKED, ours=["attack ask"])
    assert field.game.refusal(PACT, "advance 112a")
    field.give(PACT, "done", "hold 112b", "done", dice=[BEST])
    field.give(NATO, "stand")
    assert {field.refused(PACT, f"advance {id}") for id in ("112b", "112c", "39mn")} == {"11.72"}

    field.give(PACT, "advance 112a")
    assert (field.unit("112a").hex, volleys(field, "infiltration")) == (2013, [])


@pytest.mark.rule("11.71", "11.72")
def test_there_is_no_advance_while_the_enemy_holds_the_hex():
    field = hit("112a:4 2012", "1t1:4 2013")
    field.give(NATO, "stand")

    assert field.asked() == (PACT, "missions")


@pytest.mark.rule("11.72")
def test_ten_steps_at_most_advance_and_a_unit_may_split_to_make_them_up():
    field = nato_mission("112a 2013", "1t1:8 2012, 1m1:8 2014", "hasty 1t1 1m1 2013", theirs=["defense hold"])
    field.give(NATO, "done", dice=[LEVEL])
    assert field.refused(NATO, "advance 1t1 1m1") == "9.1"

    field.give(NATO, "split 1m1 2", "advance 1t1 1m2")
    assert hexes(field, "1t1", "1m2", "1m1") == [2013, 2013, 2014]


@pytest.mark.rule("11.73")
def test_an_advance_crosses_a_river_only_by_a_bridge():
    ground = country(rivers={"river": "2012/2013 2013/2112"}, roads="2012 2013")
    field = hit("112a:4 2012, 112b:4 2112", "1m1 2013", ground=ground)
    field.give(NATO, "stand")
    assert field.refused(PACT, "advance 112b") == "11.73"

    field.give(PACT, "advance 112a")
    assert field.unit("112a").hex == 2013


@pytest.mark.rule("11.66")
def test_an_hq_that_is_not_superior_to_the_stack_does_not_draw_its_retreat():
    found = ranks(hit("112a 2012", "1t1 2013, 2hq 2008"))

    assert [found[hex] for hex in (1913, 2014, 2113)] == [8, 8, 8]


@pytest.mark.rule("11.72", "6.42")
def test_outside_a_city_an_advance_into_an_empty_objective_needs_no_hit():
    field = pact_mission("112a 2011", "1t1 5010, 1t2:0 2013", "hasty 112a 2013")
    field.give(PACT, "move 112a 2012", "done", dice=[WORST])
    field.give(PACT, "advance 112a")

    assert field.unit("112a").hex == 2013


@pytest.mark.rule("11.72")
@pytest.mark.parametrize(("giver", "taker"), [("112a", "112b"), ("112b", "112a")])
def test_steps_that_held_their_fire_cannot_advance_by_merging_with_some_that_fired(giver, taker):
    pact = "112a:2 2012, 112b:2 2012, 112c:2 2014"
    field = pact_mission(pact, "1m1 2013", "hasty 112a 2013", theirs=["defense hold"], ours=["attack ask"])
    field.give(PACT, "done", "hold 112b", "done", f"merge {giver} {taker}", dice=[LEVEL])

    assert field.refused(PACT, f"advance {taker}") == "11.72"


@pytest.mark.rule("11.72")
def test_neither_retreat_fire_nor_indirect_fire_earns_an_advance():
    pact = "112a 2012, 117a 2015, 39art1 2008, 39mn 2009"
    field = pact_mission(
        pact,
        "1t1:8 2013",
        "hasty 112a 2013",
        theirs=ASKED,
        ground=country(rivers={"river": "2013/1912 2013/2112 2013/1913 2013/2113"}),
    )
    field.give(PACT, "done", "support 39art1", "done", dice=[LEVEL])
    field.give(NATO, "retreat 2014", dice=[WORST])
    assert volleys(field, "retreat")
    assert field.refused(PACT, "advance 117a") == field.refused(PACT, "advance 39art1") == "11.72"
    field.give(PACT, "advance 112a")


@pytest.mark.rule("11.92")
def test_an_hq_that_has_yet_to_enter_sets_no_direction_for_a_retreat():
    later = ((), [{"formation": "1/3M", "only": {"HQ": 1}, "enter": "1010"}])
    field = hit("112a 2012", "1t1:8 2013", later=later, ground=country(roads="1010 1110"))
    assert [ranks(field)[hex] for hex in (1913, 2014, 2113)] == [8, 8, 8]


@pytest.mark.rule("11.63")
def test_the_pact_does_not_retreat_into_a_city_that_nato_controls():
    field = nato_mission(
        "112a:9 2013", "1m1 2012", "hasty 1m1 2013", theirs=ASKED, ground=country({"city": "2014"})
    )
    field.give(NATO, "done", dice=[LEVEL])
    assert field.refused(PACT, "retreat 2014")
    assert set(field.game.decision(PACT).choices(["retreat"])) == {"1913", "2113"}


@pytest.mark.rule("11.92")
@pytest.mark.parametrize("nato", ["1t1 2013, 2t1 2013, 1hq 2008", "1t1 2013, 1hq 2008, 3mn 2030"])
def test_a_retreat_is_measured_from_the_nearest_hq_that_is_superior_to_any_of_the_stack(nato):
    assert ranks(hit("112a 2012", nato))[2014] == 4


def test_of_hexes_equally_far_from_the_nearest_enemy_the_standing_order_retreats_to_the_lowest_number():
    orders = ["defense hold", "retreat always"]
    field = pact_mission("112a 2012, 117a 1905", "1t1 2013", "hasty 112a 2013", theirs=orders)
    field.give(PACT, "done", dice=[LEVEL])

    assert field.unit("1t1").hex == 1913


@pytest.mark.rule("11.72")
def test_a_unit_advances_only_once():
    field = hit("112a:4 2012, 112b:4 2012", "1m1 2013")
    field.give(NATO, "stand")
    field.give(PACT, "advance 112a")

    assert field.refused(PACT, "advance 112a") == "11.72"
    assert field.game.decision(PACT).choices(["advance"]) == ["112b"]
