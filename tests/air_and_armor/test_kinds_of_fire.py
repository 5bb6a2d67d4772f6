"""Attacks (10), and who fires at whom in each kind of fire (11.2, 11.8)."""

import pytest

from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import BEST, LEVEL, WORST, country, nato_mission, pact_mission, volleys
from tests.air_and_armor.positions import position

QUIET = ["defense hold"]


@pytest.mark.rule("10.21", "11.21", "11.81")
def test_offensive_fire_falls_on_the_objective_alone():
    field = pact_mission("112a:3 2012", "1m1:3 2013, 1m2:3 2112", "hasty 112a 2013", theirs=QUIET)
    field.give(PACT, "done", dice=[LEVEL])

    assert volleys(field) == [("offensive", 2013, 9)]
    assert (field.steps("1m1"), field.steps("1m2")) == (1, 3)


@pytest.mark.rule("10.22", "11.81", "11.82")
def test_with_no_objective_nobody_fires_offensively_and_only_units_that_moved_are_fired_on():
    field = pact_mission("112a:3 2012, 112b:3 2015", "1m1:2 2013", "hasty 112a", theirs=["defense ask"])
    field.give(PACT, "move 112b 2014", "done")
    assert field.refused(NATO, "fire 1m1 2012") == "11.82"

    field.give(NATO, "done", dice=[LEVEL])
    assert volleys(field) == [("defensive", 2014, 6)]


@pytest.mark.rule("11.82")
def test_with_an_objective_any_active_unit_is_fired_on_and_others_in_its_hex_are_not_hurt():
    field = pact_mission("112a 2012, 39mn 2012", "1t1:4 2112, 1m1 2020", "hasty 112a 2020")
    field.give(PACT, "done", dice=[BEST])

    assert volleys(field) == [("defensive", 2012, 24)]
    assert (field.steps("112a"), field.steps("39mn")) == (0, 1)


@pytest.mark.rule("10.32")
def test_only_an_assault_joins_regiments_or_brigades():
    field = position("112a 2010, 117a 2110", "1t1 2015, 2t1 2115")
    field.activate("39g", "112 hasty", "117 hasty")
    assert field.refused(PACT, "hasty 112a 117a") == "4.45"
    field.give(PACT, "done")
    field.give(NATO, "activate 1/3m")
    assert field.refused(NATO, "hasty 1t1 2t1") == "4.31"
    field.give(NATO, "assault 1t1 2t1")
    assert {unit.id for unit in field.game.group()} == {"1t1", "2t1"}

    joint = pact_mission("112a 2010, 117a 2110", "1t1 2015", "assault 112a 117a", plots=["117 assault"])
    assert {unit.id for unit in joint.game.group()} == {"112a", "117a"}


@pytest.mark.rule("11.22", "11.81")
def test_the_active_units_next_to_the_objective_fire_together_from_any_hexes():
    pact = "112a 2012, 112b:2 2112, 112c:4 2011, 117a:9 2014"
    field = pact_mission(pact, "1t1:8 2013", "hasty 112a 2013", theirs=QUIET)
    field.give(PACT, "done", dice=[LEVEL])

    assert volleys(field) == [("offensive", 2013, 9)]


@pytest.mark.rule("11.24")
def test_either_side_may_hold_the_fire_of_any_unit_or_of_all():
    field = pact_mission(
        "112a 2012, 112b:2 2012", "1t1:8 2013", "hasty 112a 2013", ours=["attack ask"], theirs=["defense ask"]
    )
    field.give(PACT, "done")
    field.give(NATO, "hold all", "done")
    field.give(PACT, "hold 112b", "done", dice=[LEVEL])

    assert volleys(field) == [("offensive", 2013, 3)]


@pytest.mark.rule("11.25", "11.81")
def test_hqs_and_masked_units_do_not_fire_but_take_losses():
    field = pact_mission("112a:9 2012", "1m1 2013, 1hq 2013, 35m1 2013", "hasty 112a 2013")
    field.give(NATO, "standing defense ask")
    field.give(PACT, "done")
    assert [field.refused(NATO, f"fire {id} 2012") for id in ("1hq", "35m1")] == ["11.25", "11.25"]

    field.give(NATO, "done", dice=[WORST, LEVEL])
    assert volleys(field, "defensive") == [("defensive", 2012, 3)]
    assert not field.game.at(2013)


@pytest.mark.rule("11.25", "11.26", "11.82")
def test_a_used_unit_fires_and_is_fired_on_in_every_mission():
    plots = ["112 hasty", "117 hasty"]
    field = nato_mission("112a:9 2012, 117a:9 2014", "1t1:8 2013", "march 1t1", plots=plots)
    field.give(NATO, "done", "done")
    assert field.unit("1t1").used
    field.give(PACT, "activate 39g", "hasty 112a 2013", "done", dice=[WORST, WORST])
    field.give(PACT, "hasty 117a 2013", "done", dice=[WORST, WORST])

    assert [fire[:2] for fire in volleys(field)] == [
        ("defensive", 2012),
        ("offensive", 2013),
        ("defensive", 2014),
        ("offensive", 2013),
    ]


@pytest.mark.rule("11.21", "11.83")
def test_defenders_share_their_steps_between_hexes_and_each_hex_has_its_own_roll():
    field = pact_mission(
        "112a:4 2012, 112b:4 2014",
        "1t1:3 2013, 1m1 2013, 1m2 2013",
        "hasty 112a 2013",
        ours=["attack hold"],
        theirs=["defense ask"],
    )
    field.give(PACT, "done")
    assert field.refused(NATO, "fire 1m1 2012 1 2014") == "11.83"
    assert field.refused(NATO, "fire 1t1 2012 3 2014") == "11.83"

    field.give(NATO, "fire 1t1 2012 1 2014", "fire 1m1 2012", "fire 1m2 2014", "done", dice=[LEVEL, LEVEL])
    assert volleys(field) == [("defensive", 2012, 6 + 3), ("defensive", 2014, 12 + 3)]
    assert (field.steps("112a"), field.steps("112b")) == (3, 2)


@pytest.mark.rule("11.84")
def test_infiltration_fire_is_by_all_with_a_zone_there_and_hurts_only_the_movers():
    nato, ground = (
        "1m1:2 2013, 1m2 1912, 1t1:4 2112",
        country({"town": "2012"}),
    )  # armor has no zone in a town
    field = pact_mission("112a:3 2011, 39mn 2012", nato, "hasty 112a", ground=ground)
    field.give(PACT, "move 112a 2012")
    assert volleys(field) == []

    field.give(PACT, "move 112a 2011", dice=[BEST])  # 7 hits, at the town's defense of 5
    assert volleys(field) == [("infiltration", 2012, 9)]
    assert (field.steps("112a"), field.steps("39mn"), field.unit("112a").hex) == (2, 1, 2011)


@pytest.mark.rule("11.84")
def test_a_unit_that_starts_in_a_zone_leaves_freely_unless_for_another_controlled_hex():
    field = pact_mission("112a 2012, 112b 2012", "1t1:2 2013", "hasty 112a")
    field.give(PACT, "move 112a 2011")
    field.give(PACT, "move 112b 2112 2212", dice=[LEVEL])

    assert volleys(field) == [("infiltration", 2012, 12)]
    assert (field.steps("112a"), field.steps("112b")) == (1, 0)


@pytest.mark.rule("11.84", "8.14")
def test_a_stack_draws_one_fire_between_its_units():
    field = pact_mission("112a:2 2012, 112b:2 2012", "1m1:2 2013", "hasty 112a")
    field.give(PACT, "move 112a 2112 with 112b", dice=[LEVEL])

    assert field.steps("112a") + field.steps("112b") == 3


@pytest.mark.parametrize("words", ["there", "2012 1 2012"])
def test_defensive_fire_names_one_hex_or_two_different_ones(words):
    field = pact_mission("112a 2012", "1t1:3 2013", "hasty 112a 2013", theirs=["defense ask"])
    field.give(PACT, "done")
    assert field.misread(NATO, f"fire 1t1 {words}")


def test_unaimed_defensive_fire_goes_where_it_should_eliminate_most():
    """The first tanks are enough for the infantry, so the second turn on the armor."""
    pact, nato = "112a:2 2014, 39t1:9 2012", "1t1:3 2013, 1t2:3 2013"
    field = pact_mission(pact, nato, "assault 112a 39t1 2013", plots=["39t assault"], ours=["attack hold"])
    field.give(PACT, "done", dice=[WORST, WORST])

    assert volleys(field) == [("defensive", 2012, 18), ("defensive", 2014, 18)]


def test_a_lone_defender_left_to_itself_fires_at_the_softer_of_two_stacks():
    pact = "112a:9 2014, 39t1:9 2012"
    field = pact_mission(
        pact, "1t1:4 2013", "assault 112a 39t1 2013", plots=["39t assault"], ours=["attack hold"]
    )
    field.give(PACT, "done", dice=[WORST])

    assert volleys(field) == [("defensive", 2014, 24)]


def test_an_order_to_ask_about_one_unit_stops_a_fire_that_it_shares_with_others():
    field = pact_mission("112a:9 2012", "1t1 2013, 1m1 2013", "hasty 112a 2013", theirs=["defense ask 1m1"])
    field.give(PACT, "done")

    assert field.asked() == (NATO, "defend")
