"""Reaction (12)."""

import pytest

from engine.air_and_armor.reaction import could_react
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import LEVEL, WORST, country, hexes, nato_mission, pact_mission, volleys
from tests.air_and_armor.marked_positions import spent
from tests.air_and_armor.positions import position

ASKED = ["reaction ask", "defense hold"]
CITY = country({"city": "2013"})


def attacked(nato, task="assault", pact="112a 2012", theirs=ASKED, **more):
    """At NATO's Reaction Step for 2013."""
    field = pact_mission(pact, nato, f"{task} 112a 2013", theirs=theirs, **more)
    field.give(PACT, "done")
    assert field.asked() == (NATO, "react")
    return field


def counterattacked(pact, *plots):
    """At the Pact's Reaction Step for 2013."""
    field = nato_mission(pact, "1m1 2012", "assault 1m1 2013", plots=plots, theirs=ASKED, command=(4, 3))
    field.give(NATO, "done")
    assert field.asked() == (PACT, "react")
    return field


@pytest.mark.rule("12.11")
@pytest.mark.parametrize(("order", "hex"), [("hasty 112a", 2012), ("hasty 112a 2013", 2011)])
def test_there_is_no_reaction_without_an_objective_or_with_no_attacker_next_to_it(order, hex):
    field = pact_mission("112a 2010", "1m1 2013, 1m2 2015", order, theirs=["reaction always", "defense hold"])
    field.give(PACT, f"move 112a {hex}", "done")

    assert (field.game.state.mission, field.unit("1m2").hex) == (None, 2015)


@pytest.mark.rule("12.12", "13.7", "12.43")
def test_artillery_independents_and_units_in_an_enemy_zone_do_not_react():
    field = attacked("35m1 2013, 35m2 2015, 35art 2015, 35m3 2112, 12mn 2015, cav1 2015")

    assert {field.refused(NATO, f"react {id}") for id in ("35art", "35m3", "12mn")} == {"12.12"}
    assert field.refused(NATO, "react cav1") == "12.43"
    assert field.game.refusal(NATO, "react 35m2") is None


@pytest.mark.rule("12.12")
def test_a_used_unit_does_not_react():
    nato = "1m1 2013, 1m2 2015, 1m3 2015"
    field = nato_mission("112a 2012", nato, "march 1m2", plots=["112 assault"], ours=ASKED)
    field.give(NATO, "done", "done")
    field.give(PACT, "activate 39g", "assault 112a 2013", "done")

    assert field.refused(NATO, "react 1m2") == "12.12"


@pytest.mark.rule("13.7")
def test_artillery_does_not_move_in_the_reserve_phase():
    field = nato_mission("112a 2010", "1m1 3010, 35art 3020, 35m1 3020", "march 1m1")
    field.give(NATO, "done")
    field.skip_to("Reserve", NATO)

    assert field.refused(NATO, "reserve 35m1 35art") == "13.7"


@pytest.mark.rule("12.13", "10.34", "12.17")
def test_against_a_hasty_attack_any_of_the_units_of_one_hex_react():
    field = attacked("1m1 2013, 1m2 2015, 1m3 2015, 1t1 2015, 1t2 2014", "hasty")
    assert field.refused(NATO, "react 1m2 2014 with 1t2") == "12.13"
    field.give(NATO, "react 1m2")
    assert field.refused(NATO, "react 1t2") == "12.13"

    field.give(NATO, "react 1t1", "done", dice=[WORST])
    assert hexes(field, "1m2", "1t1", "1m3", "1t2") == [2013, 2013, 2015, 2014]
    assert not field.unit("1m3").used


@pytest.mark.rule("12.14", "10.34", "12.41", "8.14")
def test_against_an_assault_units_come_from_any_hexes_for_a_point_a_hex():
    field = attacked("1m1 2013, 1m2 2015, 1m3 2014, 1t1 2214, 1t2 2214, 1t3 1814")
    field.give(NATO, "react 1m2 2014 with 1m3", "react 1t1", "react 1t2")

    assert hexes(field, "1m2", "1m3", "1t1", "1t2") == [2013] * 4
    assert field.game.state.command_spent == {"off-map": 3}
    assert field.refused(NATO, "react 1t3") == "5.33"


@pytest.mark.rule("12.15")
def test_a_unit_may_split_and_send_one_part():
    field = attacked("1m1 2013, 1t1:4 2015")
    field.give(NATO, "split 1t1 3", "react 1t2")

    assert [(u.hex, u.steps, u.used) for u in map(field.unit, ("1t1", "1t2"))] == [
        (2015, 1, False),
        (2013, 3, True),
    ]


@pytest.mark.rule("12.16", "12.21", "12.22", "8.6")
def test_a_reacting_unit_has_three_points_may_use_roads_and_must_reach_the_objective():
    ground = country(roads="2013 2014 2015 2016 2017 2018 2019")
    field = attacked("1m1 2013, 1m2 2018, 1m3 2019, 1t1 2314, 1t2 2414", ground=ground)
    assert {field.refused(NATO, f"react {id}") for id in ("1m3", "1t2")} == {"12.16"}
    assert field.game.refusal(NATO, "react 1t1 2313")  # it may not stop short, nor go round by there

    field.give(NATO, "react 1m2", "react 1t1 2214")
    assert hexes(field, "1m2", "1t1") == [2013, 2013]
    assert [spent(field, id) for id in ("1m2", "1t1")] == [3, 3]  # no road rate into the enemy's zone


@pytest.mark.rule("12.23")
def test_a_reaction_goes_round_every_enemy_zone_but_the_objective():
    field = attacked("1m1 2013, 1m2 2212, 1m3 2112")
    assert field.refused(NATO, "react 1m2 2112") == "12.23"

    field.give(NATO, "react 1m2")
    assert (field.unit("1m2").hex, spent(field, "1m2")) == (2013, 3)


@pytest.mark.rule("12.24", "12.31", "12.32", "11.64")
def test_those_who_react_fight_and_leave_the_whole_hex_used_and_unable_to_retreat():
    orders = ["reaction ask", "retreat always"]
    field = attacked("1t1 2013, 1m1:3 2015", pact="112a:6 2012", theirs=orders)
    field.give(NATO, "react 1m1", "done", dice=[WORST, WORST])  # 4 hits, and then 4 back

    assert volleys(field) == [("defensive", 2012, 15), ("offensive", 2013, 15)]
    assert (field.steps("1m1"), hexes(field, "1t1", "1m1")) == (1, [2013, 2013])
    assert field.unit("1t1").used
    assert field.unit("1m1").used


@pytest.mark.rule("12.42")
@pytest.mark.parametrize(
    ("holder", "able"), [("1m1", {"1t1"}), ("3art1", {"1t1", "2t1"}), ("12art", {"35t1"})]
)
def test_nato_reacts_to_its_own_brigade_or_to_an_independent_of_its_nationality(holder, able):
    field = attacked(f"{holder} 2013, 1t1 2015, 2t1 2015, 35t1 2015")

    for id in ("1t1", "2t1", "35t1"):
        assert (field.game.refusal(NATO, f"react {id}") is None) == (id in able)


@pytest.mark.rule("12.42", "15.2")
def test_any_brigades_may_react_into_an_empty_city():
    field = attacked("1t1 2015, 35t1 2015", ground=CITY)
    field.give(NATO, "react 1t1", "react 35t1")

    assert hexes(field, "1t1", "35t1") == [2013, 2013]


def test_merging_the_first_to_react_with_the_garrison_does_not_shut_out_the_rest():
    field = attacked("1m1 2013, 1m2 2015, 1t1 2015")
    field.give(NATO, "react 1m2", "merge 1m2 1m1", "react 1t1")

    assert field.unit("1t1").hex == 2013


@pytest.mark.rule("12.42")
@pytest.mark.parametrize("order", ["merge 1m2 1m1", "merge 1m1 1m2", "transfer 1m2 1m1 1"])
def test_a_garrison_that_mixes_with_those_who_reacted_does_not_make_its_city_an_empty_one(order):
    field = attacked("1m1 2013, 1m2:2 2015, 35t1 2015", ground=CITY)
    field.give(NATO, "react 1m2", order)

    assert field.refused(NATO, "react 35t1") == "12.42"


@pytest.mark.rule("12.43")
def test_cavalry_reacts_to_cavalry():
    field = attacked("cav1 2013, cav2 2015, cavt 2015")
    assert field.refused(NATO, "react cavt") == "12.12"

    field.give(NATO, "react cav2")
    assert field.unit("cav2").hex == 2013


@pytest.mark.rule("12.51")
def test_only_a_regiment_plotted_for_reserve_reacts_and_the_rest_of_it_stays_in_reserve():
    field = counterattacked("39mn 2013, 112a 2015, 112b 2015, 117a 2214", "112 reserve", "117 march")
    assert field.refused(PACT, "react 117a") == "12.51"

    field.give(PACT, "react 112a", "done", dice=[WORST])
    field.skip_to("Reserve")
    assert field.refused(PACT, "reserve 112a") == "4.63"
    field.give(PACT, "reserve 112b", "move 112b 2016")
    assert hexes(field, "112a", "112b") == [2013, 2016]


@pytest.mark.rule("12.52")
def test_a_pact_reaction_has_no_lead_unit_and_takes_no_independents():
    field = counterattacked("112a 2013, 112b 1714, 112c 2314, 39fwd 2314", "112 reserve")
    assert field.refused(PACT, "react 112c with 39fwd") == "12.12"

    field.give(PACT, "react 112b", "react 112c")  # they are six hexes apart
    assert hexes(field, "112b", "112c") == [2013, 2013]


@pytest.mark.rule("12.53")
@pytest.mark.parametrize(
    ("holder", "able"),
    [("112a", {"112b", "39dtb1"}), ("39art1", {"112b", "117a", "39dtb1"}), ("57art1", {"57dtb1"})],
)
def test_a_regiment_reacts_to_its_own_units_or_its_divisions_independents_and_a_dtb_to_any_of_the_division(
    holder, able
):
    plots = [f"{regiment} reserve" for regiment in ("112", "117", "39dtb", "57dtb")]
    field = counterattacked(f"{holder} 2013, 112b 2015, 117a 2015, 39dtb1 2015, 57dtb1 2214", *plots)

    for id in ("112b", "117a", "39dtb1", "57dtb1"):
        assert (field.game.refusal(PACT, f"react {id}") is None) == (id in able)


def test_a_reaction_may_not_overstack_the_objective():
    field = attacked("1m1:8 2013, 1t1:3 2015")

    assert field.refused(NATO, "react 1t1") == "9.1"
    field.give(NATO, "done", dice=[LEVEL])
    assert not field.unit("1m1").used


@pytest.mark.rule("12.51")
def test_a_regiment_with_no_plot_does_not_react():
    assert counterattacked("112a 2013, 112b 2015").refused(PACT, "react 112b") == "12.51"


@pytest.mark.rule("12.42")
def test_an_attack_on_one_empty_city_does_not_open_a_garrisoned_one_to_other_brigades():
    field = attacked("1t1 2015, 35m1 2017", ground=country({"city": "2013 2017"}))
    view = field.game.view(NATO)

    assert [[unit.id for unit in could_react(view, NATO, hex)] for hex in (2013, 2017)] == [["1t1"], []]


@pytest.mark.parametrize(("ground", "ends"), [(CITY, [2013, 2015]), (None, [2014, 2015])])
def test_the_standing_order_for_cities_sends_the_nearest_stack_alone_and_only_into_a_city(ground, ends):
    orders = {"ours": ["attack hold"], "theirs": ["reaction city", "defense hold"], "ground": ground}
    field = pact_mission("112a 2012", "1m1 2013, 1m2 2014, 1m3 2015", "assault 112a 2013", **orders)
    field.give(PACT, "done")

    assert hexes(field, "1m2", "1m3") == ends


@pytest.mark.rule("12.22")
@pytest.mark.parametrize("ground", [None, CITY])
def test_a_reaction_does_not_pass_through_the_objective(ground):
    assert attacked("1m1 2013, 1m2 2014", ground=ground).refused(NATO, "react 1m2 2013 2113") == "12.22"


@pytest.mark.rule("12.16")
def test_a_unit_that_is_in_the_objective_does_not_react():
    assert attacked("1m1 2013, 1m2 2014").refused(NATO, "react 1m1") == "12.16"


@pytest.mark.rule("12.42")
def test_nato_does_not_react_into_an_empty_hex_that_is_no_city():
    field = pact_mission("112a 2011", "1m1 2014, 1m2:0 2013", "assault 112a 2013", theirs=ASKED)
    field.give(PACT, "move 112a 2012")
    assert could_react(field.game.view(NATO), NATO, 2013) == []


@pytest.mark.rule("30.33")
def test_an_airmobile_reserve_reacts_only_where_there_is_a_friend_to_help():
    view = position("112a 2010, 207a 2011", "1t1 5010", rules="advanced").game.view(PACT)
    assert [[unit.id for unit in could_react(view, PACT, hex)] for hex in (2010, 2012)] == [["207a"], []]


def test_the_standing_order_weighs_a_reaction_by_its_fire_from_the_objective_and_not_from_where_it_waits():
    orders = {"ours": ["attack hold"], "theirs": ["reaction pays", "defense hold"]}
    field = pact_mission(
        "112a:9 2012", "1m1 2013, 1t1:4 2014", "assault 112a 2013", ground=country({"town": "2014"}), **orders
    )
    field.give(PACT, "done")

    assert hexes(field, "1t1") == [2013]


@pytest.mark.parametrize(
    ("pact", "nato", "ground", "reacts"),
    [
        ("112a:6 2012, 112b 2112", "1m1:2 2013, 1m2:2 2015", None, True),
        ("112a:8 2012, 112b 2112", "1m1 2013, 1m2:6 2015", None, True),
        ("112a:8 2012, 112b 2112, 39art1:3 2008, 39mn 2009", "1m1 2013, 1m2:6 2015", None, False),
        ("112a:4 2012, 112b 2112", "1t1 2013, 1m2:2 2015", None, False),
        ("112a:4 2012, 39art1:9 2008, 39mn 2009", "1m1 2013, 1t2 2015", CITY, False),
    ],
    ids=[
        "it saves the hex",
        "no guns to fear",
        "into the guns",
        "a retreat does better",
        "too few for the city",
    ],
)
def test_the_standing_order_sends_a_reserve_only_where_it_should_pay(pact, nato, ground, reacts):
    orders = {"ours": ["attack hold", "support none"], "theirs": ["reaction pays", "defense hold"]}
    field = pact_mission(pact, nato, "assault 112a 2013", ground=ground, **orders)
    field.give(PACT, "done")

    assert (not field.game.at(2015)) == reacts


@pytest.mark.rule("12.43")
def test_cavalry_reacts_to_cavalry_that_shares_its_hex_with_others():
    field = attacked("cav1 2013, 1m1 2013, cav2 2015")
    field.give(NATO, "react cav2")

    assert field.unit("cav2").hex == 2013
