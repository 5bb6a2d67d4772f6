"""A question is put, and is not answered for the player, as long as the rules leave him a choice."""

import pytest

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
from tests.air_and_armor.positions import position

QUIET = ["reaction ask", "defense hold", "stacking ask"]
ONE_WAY_BACK = country(rivers={"river": "2013/1912 2013/2112 2013/1913 2013/2113"})


def forced(field):
    return field.game.decision(field.asked()[0]).forced()


def pile(field, hex):
    return [unit.id for unit in field.game.at(hex)]


def attacked(nato, **more):
    field = pact_mission("112a 2012", nato, "assault 112a 2013", theirs=QUIET, ours=["attack hold"], **more)
    field.give(PACT, "done")
    return field


@pytest.mark.rule("12.15")
def test_a_reserve_that_is_too_big_for_the_objective_gets_its_chance_to_split():
    field = attacked("1m1:8 2013, 1t1:3 2015")
    assert forced(field) is None

    field.give(NATO, "split 1t1 2", "react 1t2")
    assert hexes(field, "1t1", "1t2") == [2015, 2013]
    assert forced(field) == "done"  # the hex is full


def test_nobody_is_held_up_for_a_split_that_he_could_not_pay_to_send():
    assert forced(attacked("1m1:8 2013, 1t1:3 2015", command=(3, 0))) == "done"


@pytest.mark.rule("9.24")
def test_after_a_reaction_the_owner_says_who_is_on_top():
    field = attacked("1t1:2 2015, 35m1:2 2015", ground=country({"city": "2013"}))
    field.give(NATO, "react 1t1 with 35m1", "done")
    assert (field.asked(), pile(field, 2013)) == ((NATO, "restack"), ["1t1", "35m1"])

    field.give(NATO, "standing defense ask", "top 35m1", "done")
    assert field.asked() == (NATO, "defend")
    assert field.refused(NATO, "top 1t1") == "9.24"
    assert field.refused(NATO, "fire 1t1 2012") == "11.25"


@pytest.mark.rule("9.24")
def test_after_an_advance_the_owner_says_who_is_on_top():
    orders = {"plots": ["117 assault"], "ours": ["stacking ask"], "theirs": ["defense hold"]}
    field = pact_mission("112a:4 2012, 117a:3 2014", "1m1 2013", "assault 112a 117a 2013", **orders)
    field.give(PACT, "done", "advance 112a 117a", "done", dice=[LEVEL])
    assert field.asked() == (PACT, "restack")

    field.give(PACT, "top 117a", "done")
    assert pile(field, 2013) == ["117a", "112a"]


def fallen_back(friends):
    orders = {"theirs": ["defense hold", "retreat ask", "stacking ask"], "ground": ONE_WAY_BACK}
    field = pact_mission("112a:3 2012", f"1t1:4 2013, 1m1:{friends} 2014", "hasty 112a 2013", **orders)
    field.give(PACT, "done", dice=[LEVEL])
    field.give(NATO, "retreat 2014")
    return field


@pytest.mark.rule("9.13", "9.24")
def test_after_a_retreat_into_a_full_hex_the_owner_says_which_ten_steps_are_on_top():
    field = fallen_back(8)
    assert (field.asked(), forced(field)) == ((NATO, "restack"), None)

    field.give(NATO, "top 1m1", "done")
    assert pile(field, 2014) == ["1m1", "1t1"]


@pytest.mark.rule("6.32")
def test_that_question_does_not_tell_the_enemy_whether_the_hex_is_overstacked():
    field = fallen_back(2)
    assert (field.asked(), forced(field)) == ((NATO, "restack"), "done")


@pytest.mark.rule("11.72")
def test_part_of_a_second_unit_may_follow_the_first_to_advance():
    field = nato_mission("112a 2013", "1t1:8 2012, 1m1:8 2014", "hasty 1t1 1m1 2013", theirs=["defense hold"])
    field.give(NATO, "done", "advance 1t1", dice=[LEVEL])
    assert forced(field) is None

    field.give(NATO, "split 1m1 2", "advance 1m2")
    assert (hexes(field, "1m1", "1m2"), forced(field)) == ([2014, 2013], "done")


@pytest.mark.rule("11.72", "9.23")
def test_the_unmasked_steps_of_a_unit_may_split_off_and_advance():
    field = position("112a 2013", "1m1:6 2012, 1t1:6 2011")
    field.game.put([field.unit("1t1")], 2012)  # as a retreat would
    field.game.restore(field.game.snapshot())
    field.give(PACT, "standing defense hold")
    field.give(NATO, "standing stacking keep")
    field.activate("1/3m")
    field.give(NATO, "hasty 1t1 2013", "done", dice=[BEST])
    assert (field.asked(), forced(field)) == ((NATO, "advance"), None)

    field.give(NATO, "split 1t1 2", "advance 1t1")
    assert (field.unit("1t1").hex, field.steps("1t1")) == (2013, 4)


def in_reserve(pact, *regiments, nato="1t1 5010"):
    field = position(pact, nato)
    field.plan(*(f"{regiment} reserve" for regiment in regiments))
    field.skip_to("Reserve")
    return field


@pytest.mark.rule("8.14", "8.52")
def test_a_reserve_stack_picks_up_a_unit_of_another_reserve_regiment():
    field = in_reserve("112a 2010, 39dtb1 2011, 117a 2011", "112", "39dtb")
    assert field.refused(PACT, "reserve 112a 117a") == "8.52"

    field.give(PACT, "reserve 112a 39dtb1", "move 112a 2011 2012 with 39dtb1")
    assert hexes(field, "112a", "39dtb1") == [2012, 2012]


@pytest.mark.rule("8.14", "11.84")
def test_two_reserve_regiments_of_one_hex_draw_one_infiltration_fire_between_them():
    field = in_reserve("112a:3 2012, 39dtb1:3 2012, 39mn 2112", "112", "39dtb", nato="1m1 2013")
    field.give(PACT, "reserve 112a 39dtb1", "move 112a 2112 with 39dtb1", dice=[WORST])

    assert volleys(field) == [("infiltration", 2012, 3)]


@pytest.mark.rule("8.52")
def test_an_independent_goes_in_reserve_only_near_a_lead_unit_of_its_own_division():
    field = in_reserve("112a 2010, 170a 2020, 39mn 2021, 57mn 2019", "112", "170")

    assert field.refused(PACT, "reserve 112a 170a 39mn") == "4.55"
    assert field.refused(PACT, "reserve 170a 39mn") == "4.53"
    assert field.game.refusal(PACT, "reserve 112a 170a 57mn") is None


@pytest.mark.rule("11.82", "13.31")
@pytest.mark.parametrize(("points", "orders"), [(0, []), (3, ["react 1t1"])])
def test_the_one_careful_stop_waits_for_the_aiming_when_nobody_is_left_to_react(points, orders):
    theirs = ["reaction pays", "guns enough", "stops careful"]
    nato = "1m1 2013, 1t1:3 2015"
    field = pact_mission("112a:9 2012", nato, "hasty 112a 2013", theirs=theirs, command=(3, points))
    field.give(PACT, "done")
    field.give(NATO, *orders)
    assert (field.asked(), forced(field)) == ((NATO, "react"), None)


def all_used(nato, points=3, losses=True):
    field = position("112a:9 1010", nato, command=(3, points))
    field.plan()
    for unit in field.game.of(NATO):
        unit.used = True
    field.game.state.tallies[NATO].lost = {field.game.theatre.type_of["1t1"].key: 1} if losses else {}
    field.game.restore(field.game.snapshot())
    field.skip_to("Reserve")
    return field


@pytest.mark.rule("6.26", "14.14")
def test_nato_may_still_transfer_steps_to_save_a_brigade_when_it_has_no_reserve_to_move():
    field = all_used("1t1:6 4010, 2t1:8 4020")
    field.give(PACT, "done")
    assert (field.asked(), forced(field)) == ((NATO, "reserves"), None)

    field.give(NATO, "transfer 2t1 1t2 1")
    assert forced(field) == "done"
    field.give(NATO, "done")
    assert (field.game.state.turn, field.game.state.shattered) == (2, [])


@pytest.mark.parametrize(
    ("nato", "points"),
    [("1t1:7 4010, 2t1:8 4020", 3), ("1t1:6 4010, 2t1:8 4020", 0), ("1t1:2 4010, 2t1:2 4020", 3)],
)
def test_the_pause_does_not_tell_whether_a_transfer_could_save_a_brigade(nato, points):
    field = all_used(nato, points)
    field.give(PACT, "done")
    assert (field.asked(), forced(field)) == ((NATO, "reserves"), "done")


def test_nato_is_not_held_up_for_a_transfer_before_its_first_loss():
    field = all_used("1t1:6 4010, 2t1:8 4020", losses=False)
    field.give(PACT, "done")
    assert field.game.state.turn == 2
