"""Artillery (13)."""

import pytest

from engine.air_and_armor.events import Fired
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import BEST, WORST, country, nato_mission, pact_mission, volleys
from tests.air_and_armor.marked_positions import advanced, mission

QUIET = ["defense hold"]
TANKS = "1t1:8 2013"


def pact_calls(pact, task="hasty", nato=TANKS, group="112a", theirs=QUIET, **more):
    """At the Pact's Artillery Declaration Step for 2013."""
    field = pact_mission(pact, nato, f"{task} {group} 2013", theirs=theirs, **more)
    field.give(PACT, "done")
    assert field.asked() == (PACT, "support")
    return field


def nato_calls(nato, order="hasty 1m1"):
    field = nato_mission("112a:9 2013", nato, f"{order} 2013", theirs=QUIET)
    field.give(NATO, "done")
    assert field.asked() == (NATO, "support")
    return field


def nato_defends(nato, **more):
    """At NATO's defensive fire against an assault from 2012."""
    orders = {"ours": ["attack hold"], "theirs": ["guns ask"]}
    field = pact_mission("112a:9 2012", nato, "assault 112a 2013", **orders, **more)
    field.give(PACT, "done")
    assert field.asked() == (NATO, "defend")
    return field


@pytest.mark.rule("13.11", "13.12", "13.13", "13.15")
def test_guns_outside_the_group_add_their_whole_strength_whatever_the_terrain():
    ground = country({"heavy woods": "2008", "town": "2013"}, {"river": "2012/2013"})
    field = pact_calls("112a:2 2012, 39art1:3 2008, 39mn 2009", ground=ground)
    field.give(PACT, "support 39art1", "done", dice=[WORST])

    assert volleys(field) == [("offensive", 2013, 3 + 12)]


@pytest.mark.rule("6.2", "13.31")
@pytest.mark.parametrize(
    ("orders", "guns"),
    [
        (["split 39art1 1", "support 39art2"], 4),
        (["support 39art1", "split 39art1 1"], 8),
        (["split 39art1 1", "support 39art1 39art2", "merge 39art1 39art2"], 12),
        (["support 39art1", "split 112a 1", "merge 112a 112b"], 12),
    ],
)
def test_units_may_be_reorganized_as_artillery_is_declared(orders, guns):
    field = pact_calls("112a:2 2012, 39art1:3 2008, 39mn 2009")
    field.give(PACT, *orders, "done", dice=[WORST])

    assert volleys(field) == [("offensive", 2013, 6 + guns)]


@pytest.mark.rule("13.11", "13.23")
def test_guns_in_the_group_fire_directly_if_adjacent_and_are_then_marked_as_fired():
    pact, ground = "112a 2012, 39art1:2 2012, 39art2 2010, 39bm 2008, 39mn 2009", country({"town": "2013"})
    field = pact_calls(pact, group="112a 39art1 39art2", ground=ground)
    assert field.refused(PACT, "support 39art2") == "13.23"

    field.give(PACT, "done", dice=[WORST])
    assert volleys(field) == [("offensive", 2013, 3 + 2)]
    assert [field.unit(id).fired for id in ("39art1", "39art2", "39bm")] == [True, True, False]


@pytest.mark.rule("13.14")
def test_no_indirect_fire_joins_infiltration_fire_or_retreat_fire():
    ground = country(rivers={"river": "2013/2014 1913/2013 2013/2113 1912/2013"})
    field = pact_mission(
        "112a:4 2112, 39art1:3 2008, 39mn 2009",
        "1t1 2013, 3art1:3 2018, 1hq 2018",
        "hasty 112a 2013",
        ours=["support none"],
        theirs=["retreat always", "guns ask"],
        ground=ground,
    )
    field.give(PACT, "move 112a 2012", "done", dice=[WORST])
    field.give(NATO, "hold all", "done", dice=[WORST, WORST])

    assert volleys(field) == [("infiltration", 2112, 6), ("offensive", 2013, 12), ("retreat", 2112, 12)]


@pytest.mark.rule("13.21", "13.32")
def test_a_gun_fires_indirectly_once_a_turn():
    field = pact_calls("112a:5 2012, 117a:5 2014, 39art1 2008, 39bm 2008, 39mn 2009", plots=["117 hasty"])
    field.give(PACT, "support 39art1", "done", "hasty 117a 2013", "done", dice=[WORST])
    assert field.refused(PACT, "support 39art1") == "13.21"

    field.give(PACT, "done", dice=[WORST])
    field.skip_to("Planning")
    assert not field.unit("39art1").fired


@pytest.mark.rule("13.22")
def test_a_fired_gun_may_march_but_not_attack():
    field = pact_calls("112a 2012, 117a 2007, 39art1 2008, 39mn 2009", plots=["117 hasty"])
    field.give(PACT, "support 39art1", "done", dice=[WORST])
    assert field.refused(PACT, "hasty 117a 39art1") == "13.22"

    field.give(PACT, "march 39art1", "move 39art1 2108")
    assert field.unit("39art1").hex == 2108


@pytest.mark.rule("13.22", "13.23")
def test_direct_fire_in_defense_is_open_to_a_fired_gun_and_marks_no_other():
    nato = "1m1 2013, 1hq 2016, 3art1:2 3010, 3art2 3010, 3mn 3010"
    field = nato_mission("112a:9 2012, 117a:9 3012", nato, "march 1hq", plots=["112 hasty", "117 hasty"])
    field.give(NATO, "move 1hq 2514", "done", "done", "standing defense ask")
    field.give(PACT, "standing attack hold", "activate 39g", "hasty 112a 2013", "done")
    field.give(NATO, "fire 3art1 2012", "done", dice=[WORST])
    field.give(PACT, "hasty 117a", "move 117a 3011", "done")
    field.give(NATO, "done", dice=[WORST])

    assert volleys(field) == [("defensive", 2012, 9), ("defensive", 3011, 9)]
    assert [field.unit(id).fired for id in ("3art1", "3art2")] == [True, False]


@pytest.mark.rule("13.31")
def test_the_attacker_declares_his_guns_first_and_the_defender_before_any_die():
    nato = f"{TANKS}, 3art1 2018, 1hq 2018"
    field = pact_calls("112a 2012, 39art1 2008, 39mn 2009", nato=nato, theirs=["guns ask"])
    field.give(PACT, "support 39art1", "done")

    assert field.asked() == (NATO, "defend")
    assert field.game.view(NATO).units["39art1"].fired
    assert volleys(field) == []


@pytest.mark.rule("13.32", "13.4", "13.41")
def test_a_gun_must_be_in_range_and_out_of_enemy_zones():
    field = pact_calls(
        "112a 2012, 39art1 2002, 39art2 2001, 39art3 2208, 39mn 2009", nato=f"{TANKS}, 1m1 2308"
    )
    assert field.refused(PACT, "support 39art2") == "13.41"
    assert field.refused(PACT, "support 39art3") == "13.32"

    field.give(PACT, "support 39art1", "done", dice=[WORST])
    assert volleys(field) == [("offensive", 2013, 3 + 4)]


@pytest.mark.rule("13.4", "13.42")
def test_only_an_active_unit_next_to_the_objective_observes_for_an_attack():
    pact = "112a 2011, 117a 2012, 39art1 2008, 39mn 2009"
    field = pact_mission(pact, TANKS, "hasty 112a 2013", ours=["support all"])
    field.give(PACT, "done")

    assert (field.game.state.mission, field.unit("39art1").fired, volleys(field)) == (None, False, [])


@pytest.mark.rule("13.42")
def test_an_hq_alone_can_observe_in_defense():
    field = nato_defends("1hq 2013, 3art1:3 2018")
    field.give(NATO, "fire 3art1 2012", "done", dice=[WORST])

    assert volleys(field) == [("defensive", 2012, 9)]


@pytest.mark.rule("13.42")
def test_guns_whose_observers_are_all_destroyed_still_fire_at_half_strength():
    field = pact_calls("112a 2012, 39art1:3 2008, 39mn 2009", theirs=[])
    field.give(PACT, "support 39art1", "done", dice=[BEST, WORST])

    assert field.steps("112a") == 0
    assert volleys(field, "offensive") == [("offensive", 2013, 6)]


@pytest.mark.rule("13.4", "13.43", "13.15")
def test_one_hq_must_have_both_the_gun_and_the_observer_in_range():
    field = pact_calls("112a 2012, 39art1 2022, 39art2 2024, 39bm 2008, 39fwd 2011, 39mn 2028")
    assert field.refused(PACT, "support 39art1") == "13.43"
    assert field.refused(PACT, "support 39bm 39mn") == "13.43"

    assert field.game.refusal(PACT, "support 39bm 39fwd") is None


@pytest.mark.rule("13.51")
def test_a_nato_hq_must_be_superior_to_the_observer_and_of_the_guns_nationality():
    field = nato_defends("35m1 2013, 35hq 2016, 36hq 2016, 1hq 2016, 36art 2018, 3art1 2118")
    assert field.refused(NATO, "fire 3art1 2012") == "13.43"
    assert field.refused(NATO, "fire 36art 2012 36hq") == "13.43"

    field.give(NATO, "fire 36art 2012 35hq", "done", dice=[WORST])
    assert volleys(field) == [("defensive", 2012, 3 + 2)]


@pytest.mark.rule("13.52")
def test_one_nato_hq_of_each_nationality_coordinates_in_a_mission():
    units = "1m1 2013, 2m1 2013, 35m1 2112, 1hq 2016, 2hq 2016, 35hq 2016, 3art1 2018, 3art2 2018, 35art 2118"
    field = nato_defends(units)
    field.give(NATO, "fire 3art1 2012 1hq")
    assert field.refused(NATO, "fire 3art2 2012 2hq") == "13.52"

    field.give(NATO, "fire 3art2 2012 1hq", "fire 35art 2012 35hq", "done", dice=[WORST])
    assert volleys(field) == [("defensive", 2012, 9 + 3 + 3 + 2)]


@pytest.mark.rule("13.53", "10.33")
def test_a_division_hq_coordinates_only_in_its_own_sides_assault():
    units = "1hq 2008, 3mn 2008, 3art1 2008"
    assert nato_calls(f"1m1 2012, {units}").refused(NATO, "support 3art1 3mn") == "13.43"
    assert nato_defends(f"1m1 2013, {units}").refused(NATO, "fire 3art1 2012 3mn") == "13.43"

    field = nato_calls(f"1m1 2012, {units}", "assault 1m1")
    field.give(NATO, "support 3art1 3mn", "done", dice=[WORST])
    assert volleys(field) == [("offensive", 2013, 6)]


@pytest.mark.rule("13.61")
def test_one_pact_hq_coordinates_and_only_the_guns_of_its_division():
    field = pact_calls("112a 2012, 39art1 2008, 39art2 2008, 39mn 2009, 39fwd 2009, 57art1 2208, 57mn 2208")
    assert field.refused(PACT, "support 57art1") == "13.43"

    field.give(PACT, "support 39art1 39mn")
    assert field.refused(PACT, "support 39art2 39fwd") == "13.61"


@pytest.mark.rule("13.62", "10.33")
def test_army_guns_support_any_assault_and_no_hasty_attack():
    pact = "112a 2012, 117a 2014, 39art1 2008, 8how1 2008, 8how2 2008, 39mn 2009"
    assert pact_calls(pact).refused(PACT, "support 8how1") == "13.43"

    field = pact_calls(pact, "assault", plots=["117 assault"])
    field.give(PACT, "support 8how1 39art1", "done", dice=[WORST])
    field.give(PACT, "assault 117a 2013", "done", "support 8how2", "done", dice=[WORST])
    assert [total for *_, total in volleys(field)] == [3 + 6 + 4, 3 + 6]


@pytest.mark.rule("13.62", "13.63")
def test_in_defense_the_pact_has_one_divisional_unit_of_any_size():
    pact = "112a 2013, 39art1:3 2018, 39bm 2018, 8how1 2018, 39mn 2018"
    field = nato_mission(pact, "1t1:8 2012", "assault 1t1 2013", ours=["attack hold"], theirs=["guns ask"])
    field.give(NATO, "done")
    assert field.refused(PACT, "fire 8how1 2012") == "13.43"
    field.give(PACT, "fire 39art1 2012")
    assert field.refused(PACT, "fire 39bm 2012") == "13.63"

    field.give(PACT, "done", dice=[WORST])
    assert volleys(field) == [("defensive", 2012, 3 + 12)]


@pytest.mark.rule("13.11")
def test_a_gun_next_to_the_objective_does_not_fire_indirectly_even_out_of_every_zone():
    field = pact_calls("112a 2012, 39art1 2014, 39art2 2008, 39mn 2009", nato="1hq 2013")

    assert field.refused(PACT, "support 39art1") == "13.11"


def test_a_gun_that_has_yet_to_enter_gives_no_support():
    later = ([{"formation": "39G", "only": {"rockets": 1}, "enter": "1010"}], ())
    field = pact_calls("112a 2012, 39art1 2008, 39mn 2009", later=later, ground=country(roads="1010 1110"))

    assert field.refused(PACT, "support 39bm") == "11.22"


@pytest.mark.rule("13.23")
def test_an_attack_leaves_a_fired_marker_on_artillery_alone():
    field = pact_mission("112a 2010, 39art1 2010, 39mn 2010", TANKS, "hasty 112a 39art1 39mn")
    field.give(PACT, "done")

    assert [unit.id for unit in field.game.of(PACT) if unit.fired] == ["39art1"]


@pytest.mark.rule("13.43", "13.61")
def test_with_no_hq_named_the_one_that_can_coordinate_most_guns_is_taken():
    """The forward HQ reaches more guns than the main one, but two of them are of another division."""
    ours = "112a 2012, 39art1 2011, 39art2 2023, 39fwd 2004, 39mn 2020"
    field = pact_calls(f"{ours}, 57art1 2002, 57art2 2002")
    field.give(PACT, "support 39art1", "support 39art2", "done", dice=[WORST])

    assert volleys(field) == [("offensive", 2013, 3 + 4 + 4)]


@pytest.mark.rule("6.42")
def test_a_dummy_gun_that_is_declared_with_a_real_one_looks_the_same_to_the_enemy_afterwards():
    def seen(first, second):
        field = nato_calls(f"1m1 2012, 1hq 2008, 3art1:{first} 2007, 3art2:{second} 2008")
        field.give(NATO, "support 3art1 3art2", "done", dice=[WORST])
        return field.game.view(PACT).dump()

    assert seen(2, 0) == seen(1, 1)


@pytest.mark.rule("6.42", "11.25")
@pytest.mark.parametrize("steps", [1, 0])
def test_a_masked_gun_causes_no_pause_whether_or_not_it_is_a_dummy(steps):
    nato = f"1m1 2012, 1hq 2008, 35m1 2007, 3art1 6010, 3art2:{steps} 2007"
    field = nato_mission("112a:9 2013", nato, "hasty 1m1 2013", ours=["attack ask"], theirs=QUIET)
    field.give(NATO, "done")
    assert field.asked() == (NATO, "fire")


@pytest.mark.rule("13.61")
def test_an_assault_has_no_call_on_the_guns_of_another_division():
    field = pact_calls("112a 2012, 39art1 2008, 57art1 2007, 39mn 2009", "assault")
    assert field.refused(PACT, "support 57art1") == "13.43"


@pytest.mark.rule("13.51")
def test_an_attack_has_no_call_on_the_guns_of_another_nationality():
    field = nato_calls("1m1 2012, 1hq 2009, 3art1 2008, 35art 2007")
    assert field.refused(NATO, "support 35art") == "13.43"


@pytest.mark.rule("13.23")
def test_a_gun_that_has_only_marched_may_still_fire():
    field = nato_mission("112a:9 2013", "1m1 2012, 1hq 2009, 3art1 2007", "march 3art1", theirs=QUIET)
    field.give(NATO, "move 3art1 2008", "done", "hasty 1m1 2013", "done")
    field.give(NATO, "support 3art1", "done", dice=[WORST])
    assert volleys(field) == [("offensive", 2013, 3 + 3)]


@pytest.mark.rule("13.62", "31.4")
@pytest.mark.parametrize(("shared", "directs"), [(["SEGF", "39G"], True), ([], False)])
def test_the_hq_of_a_formation_joined_to_the_active_one_may_direct_the_army_guns(shared, directs):
    pact = "112a 2012, 39art1 2008, 39mn 2009, 8how1 2007, sehq 2010"
    field = advanced(pact, TANKS, armies=({"shared_artillery": shared}, {}))
    mission(field, "39g", "assault 112a 2013", "112 assault").give(PACT, "done")
    assert field.asked() == (PACT, "support")
    assert (field.game.refusal(PACT, "support 8how1 sehq") is None) == directs


@pytest.mark.rule("13.62")
def test_another_divisions_hq_does_not_direct_the_army_guns_through_its_own_idle_units():
    pact = "112a 2012, 39art1 2008, 39mn 2009, 8how1 2007, 170a 2014, 57mn 2010"
    field = mission(advanced(pact, TANKS), "39g", "assault 112a 2013", "112 assault")
    field.give(PACT, "done")
    assert field.refused(PACT, "support 8how1 57mn") == "13.43"


@pytest.mark.rule("13.23", "24.22")
@pytest.mark.parametrize(("task", "fired"), [("hasty", True), ("march", False)])
def test_a_gun_that_flak_turns_back_from_an_attack_has_fired_all_the_same(task, fired):
    field = advanced("sem1 2012, sebm 2008, sehq 2009", TANKS, support=({"transport": 3}, {}))
    mission(field, "segf", f"{task} sem1 sebm {'2013' * fired}", f"segf {task}")
    field.give(PACT, "fly sebm 2011", dice=[8])

    assert (field.unit("sebm").hex, field.unit("sebm").used) == (2008, True)
    assert field.unit("sebm").fired == fired


def test_the_forecast_for_calling_a_gun_counts_all_its_steps():
    support = pact_calls("112a 2012, 39art1:3 2008, 39mn 2009").game.decision(PACT).verbs["support"]
    assert [aim.steps for aim in support.aims(["39art1"])] == [3]


@pytest.mark.rule("16.2")
def test_a_gun_next_to_one_end_of_a_bridge_fires_indirectly_at_the_other():
    ground = country(rivers={"river": "2012/2013"}, roads="2012 2013")
    field = pact_mission(
        "112a 2012, 39art1 2011, 39mn 2009", "1t1 5020", "hasty 112a 2012/2013", ground=ground
    )
    field.give(PACT, "done", "support 39art1", "done", dice=[WORST])
    assert volleys(field) == [("offensive", 2012, 3 + 4)]


@pytest.mark.parametrize(("policy", "guns"), [("none", 0), ("enough", 2), ("all", 3)])
def test_the_standing_order_for_an_attack_calls_no_guns_or_enough_for_an_average_roll_or_all(policy, guns):
    """Two tank steps absorb 10 hits, which takes a strength of 20. Half the direct fire is counted on."""
    pact = "112a:8 2012, 39art1 2008, 39art2 2008, 39art3 2008, 39mn 2009"
    field = pact_mission(pact, "1t1:2 2013", "hasty 112a 2013", ours=[f"support {policy}"], theirs=QUIET)
    field.give(PACT, "done", dice=[WORST])
    assert volleys(field) == [("offensive", 2013, 24 + 4 * guns)]


@pytest.mark.parametrize(("steps", "fired"), [(1, False), (2, True)])
def test_the_standing_order_for_defense_spends_no_gun_on_a_lone_step(steps, fired):
    orders = {"ours": ["attack hold"], "theirs": ["guns enough"]}
    field = pact_mission(f"112a:{steps} 2012", "1m1 2013, 1hq 2016, 3art1 2018", "hasty 112a 2013", **orders)
    field.give(PACT, "done", dice=[WORST])
    assert field.unit("3art1").fired == fired


def test_the_standing_order_adds_no_gun_to_those_that_the_defender_has_named():
    nato = "1m1 2013, 1m2 2015, 1hq 2016, 3art1 2018, 3art2 2018"
    orders = {"ours": ["attack hold"], "theirs": ["guns all", "reaction ask"]}
    field = pact_mission("112a:9 2012", nato, "hasty 112a 2013", **orders)
    field.give(PACT, "done")
    field.give(NATO, "fire 3art1 2012", "done", dice=[WORST])
    assert [field.unit(id).fired for id in ("3art1", "3art2")] == [True, False]


@pytest.mark.rule("13.42")
def test_guns_fire_at_full_strength_while_one_of_their_observers_is_left():
    field = pact_calls("112a 2012, 112b 2014, 39art1:3 2008, 39mn 2009", nato="1t1:2 2013", theirs=[])
    field.give(PACT, "support 39art1", "done", dice=[BEST, WORST])

    assert field.steps("112a") + field.steps("112b") == 1
    assert volleys(field, "offensive") == [("offensive", 2013, 3 + 12)]


@pytest.mark.rule("13.42")
def test_only_the_guns_that_lose_their_own_observer_are_halved_and_the_log_says_why():
    nato = "1m1 2012, 35m1:2 2014, 1hq 2008, 35hq 2009, 3art1:2 2007, 35art:2 2006"
    field = nato_mission("112a:9 2013", nato, "assault 1m1 35m1 2013", theirs=["defense ask"])
    field.give(NATO, "done", "support 3art1 35art", "done")
    field.give(PACT, "fire 112a 2012", "done", dice=[WORST, WORST])

    assert volleys(field, "offensive") == [("offensive", 2013, 6 + 3 + 4)]
    assert field.events(Fired)[-1].shares[-1].reasons == ("halved with no observer left",)


@pytest.mark.rule("13.42", "11.55")
def test_the_attacker_sees_the_steps_that_he_picks_from_though_his_last_observer_is_gone():
    field = pact_calls("112a 2012, 39art1:3 2008, 39mn 2009", nato="1t1 2013, 1m1:5 2013", theirs=[])
    field.give(PACT, "standing losses ask", "support 39art1", "done", dice=[BEST, BEST])

    assert (field.steps("112a"), field.asked()) == (0, (PACT, "losses"))
    assert [unit.steps for unit in field.game.view(PACT).at(2013)] == [1, 5]


@pytest.mark.rule("11.83", "13.11")
def test_a_gun_in_a_city_may_split_between_direct_fire_and_fire_that_a_named_hq_coordinates():
    orders = {"ours": ["attack hold"], "theirs": ["guns ask"], "ground": country({"city": "2015"})}
    nato = "1m1 2013, 3art1:3 2015, 1hq 2018"
    field = pact_mission("112a:4 2012, 112b:4 2014", nato, "hasty 112a 2013", **orders)
    field.give(PACT, "done")
    field.give(NATO, "hold 1m1", "fire 3art1 2014 1 2012 1hq", "done", dice=[WORST, WORST])

    assert volleys(field) == [("defensive", 2012, 6), ("defensive", 2014, 1)]
