"""Stacking and masking (9)."""

import pytest

from engine.air_and_armor.events import Fired
from engine.air_and_armor.retreat import priorities
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.marked_positions import advanced, strikes, until
from tests.air_and_armor.positions import position


def masked(field, hex, side):
    return {piece.id for piece in field.game.view(side).picture()[hex] if "masked" in piece.marks}


def firers(field):
    return {share.unit: share.steps for share in field.events(Fired)[-1].shares}


def driven_onto(front, behind):
    """A Pact unit in 2010 has retreated onto those in 2009, the only hex open to it, with no loss."""
    walls = {"river": "2010/1909 2010/1910 2010/2109 2010/2110"}
    field = position(f"{front} 2010, {behind}", "1m1 2012, 1t1:8 2007", ground={"hexsides": walls})
    field.give(PACT, "standing retreat always", "standing defense hold", "standing stacking keep")
    field.activate("1/3m")
    field.give(NATO, "hasty 1m1 2010", "move 1m1 2011", "done", dice=[5])
    field.give(NATO, "done")
    return field


@pytest.mark.rule("9.1", "9.11", "9.12")
def test_ten_steps_on_any_number_of_counters_may_stop_in_a_hex_and_more_may_pass():
    stack = "1t1 4011, 1t2 4011, 1t3 4011, 1m1 4011, 1m2 4011, 1hq 4011, 2t1:2 4011"
    field = position("112a 2010", f"{stack}, 1m3:3 4010, 1m4:2 4010")
    field.activate("1/3m")
    field.give(NATO, "march 1m3 1m4")
    assert field.refused(NATO, "move 1m3 4011") == "9.1"
    field.give(NATO, "move 1m4 4011", "move 1m3 4011 4012")
    assert (len(field.game.at(4011)), field.unit("1m3").hex) == (8, 4012)


@pytest.mark.rule("9.13", "9.23", "9.24")
def test_a_retreat_may_overstack_and_the_steps_past_the_tenth_do_not_fire():
    field = driven_onto("112b:3", "112a:6 2009, 39dtb1:3 2009")
    assert masked(field, 2009, PACT) == {"112b"}
    field.give(PACT, "standing defense fire")
    field.give(NATO, "hasty 1t1", "move 1t1 2008", "done", dice=[1])
    assert firers(field) == {"112a": 6, "39dtb1": 3, "112b": 1}


@pytest.mark.rule("9.21", "9.24")
def test_example_09_the_dtb_is_not_masked_but_a_regiment_of_another_division_is():
    field = driven_onto("60a:2", "174a:2 2009, 57dtb1:2 2009")
    assert [unit.id for unit in field.game.at(2009)] == ["174a", "57dtb1", "60a"]
    assert masked(field, 2009, PACT) == masked(field, 2009, NATO) == {"60a"}


@pytest.mark.rule("9.21")
def test_divisions_pass_through_each_other_but_never_choose_to_share_a_hex():
    field = position("55a 2011, 112a 2010, 39dtb1 2010, 39art1 2010, 8how1 2010", "1t1 4010")
    field.activate("39g", "39g march")
    field.give(PACT, "march 39dtb1")
    assert field.refused(PACT, "move 39dtb1 2011") == "9.21"
    field.give(PACT, "done", "march 112a 39art1 8how1")
    assert field.refused(PACT, "move 112a 2011") == field.refused(PACT, "move 39art1 2011") == "9.21"
    field.give(PACT, "move 8how1 2011", "move 112a 2011 2012")
    assert not masked(field, 2011, PACT)


@pytest.mark.rule("9.2", "9.21")
def test_a_second_regiment_in_a_hex_neither_fires_nor_advances():
    field = position("112a:4 2010, 117a:2 2010, 39dtb1:2 2010, 39art1 2010", "1hq 2011")
    field.give(PACT, "standing support none")
    field.activate("39g", "39g assault")
    field.give(PACT, "assault 112a 117a 39dtb1 39art1 2011", "done", dice=[5])
    assert set(firers(field)) == {"112a", "39dtb1", "39art1"}
    field.refused(PACT, "advance 117a")
    field.give(PACT, "advance 112a 39dtb1")
    assert field.unit("112a").hex == 2011


@pytest.mark.rule("9.22", "9.24")
@pytest.mark.parametrize(
    ("stack", "expected"), [(("1m1", "35m1", "2m1"), {"1m1", "2m1"}), (("35m1", "1m1", "2m1"), {"35m1"})]
)
def test_only_the_nationality_of_the_top_unit_fires(stack, expected):
    field = position("112a:9 2010", "1m1 2012, 35m1 2012, 2m1 2012")
    field.activate("1/3m", "112 hasty")
    field.give(NATO, "standing stacking keep", "march 1m1")
    for id in reversed(stack):
        if field.game.at(2012)[0].id != id:
            field.give(NATO, f"top {id}")
    field.give(NATO, "done", "done")
    field.give(PACT, "activate 39g", "hasty 112a", "move 112a 2011", "done", dice=[1])
    assert set(firers(field)) == expected


@pytest.mark.rule("9.24")
def test_a_stack_is_reordered_only_as_a_unit_joins_it_or_is_given_a_mission():
    field = position("112a 2010", "35m1:2 4011, 36m1 4011, 1t1 4010, 1m1 4020")
    field.give(NATO, "standing stacking keep")
    field.activate("1/3m")
    assert field.refused(NATO, "top 36m1") == "9.24"
    field.give(NATO, "march 1t1", "move 1t1 4011")
    assert masked(field, 4011, NATO) == {"1t1"}
    field.give(NATO, "top 1t1", "done")
    assert masked(field, 4011, PACT) == {"35m1", "36m1"}
    assert field.refused(NATO, "top 35m1") == "9.24"


@pytest.mark.rule("9.24")
def test_units_that_have_fired_stay_on_top_for_the_rest_of_the_turn():
    field = position("112a:9 2010", "35m1:4 2012, 1t1:8 2014")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a", "move 112a 2011", "done", dice=[1])
    field.give(PACT, "done")
    field.give(NATO, "activate 1/3m", "split 1t1 2", "march 1t1", "move 1t1 2012")
    assert field.refused(NATO, "top 1t1") == "9.24"
    assert masked(field, 2012, NATO) == {"1t1"}

    field.skip_to("Planning")
    field.activate("1/3m")
    field.give(NATO, "march 1t1")
    assert masked(field, 2012, NATO) == {"35m1"}


@pytest.mark.rule("9.24")
def test_merging_the_top_unit_away_does_not_change_who_is_masked():
    field = position("112a 2010", "35m1 4011, 1t1 4011, 35m2 4011")
    field.plan(first=NATO)
    assert masked(field, 4011, NATO) == {"1t1"}
    field.give(NATO, "merge 35m1 35m2")
    assert masked(field, 4011, NATO) == {"1t1"}


@pytest.mark.rule("9.22", "9.24")
def test_a_unit_that_has_fired_is_not_masked_when_the_one_above_it_leaves():
    field = position("112a:9 2010", "1m1 2012, 35m1 2012, 2m1 2012")
    field.give(NATO, "standing stacking keep")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a", "move 112a 2011", "done", dice=[1])
    assert set(firers(field)) == {"1m1", "2m1"}
    field.give(PACT, "done")
    field.give(NATO, "activate 1/3m", "march 1m1", "move 1m1 2013", "done")
    assert masked(field, 2012, NATO) == {"35m1"}


@pytest.mark.rule("9.21", "9.24")
def test_a_dtb_on_top_masks_a_regiment_of_another_division():
    field = driven_onto("60a:2", "57dtb1:2 2009")
    assert [unit.id for unit in field.game.at(2009)] == ["57dtb1", "60a"]
    assert masked(field, 2009, PACT) == {"60a"}


@pytest.mark.rule("9.21", "9.24")
@pytest.mark.parametrize("id", ["20dtb1", "20art1"])
def test_a_dtb_or_an_independent_is_masked_under_another_division(id):
    assert masked(driven_onto(id, "174a:2 2009"), 2009, PACT) == {id}


@pytest.mark.rule("9.21")
def test_an_army_unit_may_join_two_divisions_that_were_forced_together():
    field = driven_onto("60a:2", "174a:2 2009, 8how1 2109")
    field.give(NATO, "done")
    field.give(PACT, "activate 57g", "march 8how1", "move 8how1 2009")
    assert field.unit("8how1").hex == 2009


@pytest.mark.rule("9.2", "9.23", "11.72")
def test_a_unit_with_steps_past_the_tenth_advances_only_without_them():
    field = driven_onto("112b:3", "112a:6 2009, 39dtb1:3 2009")
    field.give(NATO, "standing defense hold")
    field.skip_to("Planning")
    field.activate("1/3m", "112 hasty")
    field.give(NATO, "hasty 1m1", "move 1m1 2010", "done", "done")
    field.give(PACT, "activate 39g", "hasty 112a 2010", "done", dice=[5])
    assert field.refused(PACT, "advance 112b") == "9.2"
    field.give(PACT, "split 112b 2", "advance 112b")
    assert (field.unit("112b").hex, field.steps("112b")) == (2010, 1)


@pytest.mark.rule("9.24")
def test_merging_a_lower_unit_into_the_top_one_does_not_change_who_is_masked():
    field = position("112a 2010", "35m1 4011, 1t1 4011, 35m2 4011")
    field.plan(first=NATO)
    field.give(NATO, "merge 35m2 35m1")
    assert masked(field, 4011, NATO) == {"1t1"}


@pytest.mark.rule("11.92")
def test_an_empty_hex_is_no_worse_a_retreat_for_a_stack_that_is_over_the_limit():
    field = driven_onto("112a:6", "112b:6 2009")
    assert priorities(field.game.view(PACT), 2009)[1909] == 8


@pytest.mark.rule("9.1", "6.41")
def test_a_dummy_may_join_a_stack_that_is_over_the_limit():
    field = driven_onto("112a:6", "112b:6 2009, 39art1 1809, 39art2:0 1809")
    field.give(NATO, "done")
    field.give(PACT, "activate 39g", "march 39art1 39art2")
    assert field.refused(PACT, "move 39art1 2009") == "9.1"
    field.give(PACT, "move 39art2 2009")
    assert field.unit("39art2").hex == 2009


@pytest.mark.rule("9.24", "25.14", "26.1", "29.33")
@pytest.mark.parametrize(
    ("order", "dice"), [("strike 3014 3art1", [1, 1]), ("interdict 3012 3art1", []), ("adm 3012 3art1", [])]
)
def test_a_gun_that_has_fired_in_a_strike_segment_stays_on_top(order, dice):
    nato = "3art1:3 3008, 35art:3 3008, 1hq 3007, 35hq 3006"
    field = strikes(advanced("112a:3 3014", nato, support=({}, {"adm": {"US": 1}})), "1/3m")
    field.give(NATO, order, dice=dice)
    until(field, NATO, "activate").give(NATO, "activate 35")
    until(field, NATO, "missions").give(NATO, "march 35art")

    assert masked(field, 3008, NATO) == {"35art"}
    assert field.refused(NATO, "top 35art") == "9.24"


@pytest.mark.rule("9.24")
def test_the_enemy_sees_a_new_order_of_a_stack_at_once():
    field = position("112a 2010", "1t1 4011, 35m1 4011")
    field.activate("1/3m")
    field.give(NATO, "march 1t1")
    assert masked(field, 4011, PACT) == {"35m1"}
    field.give(NATO, "top 35m1")
    assert masked(field, 4011, PACT) == {"1t1"}


@pytest.mark.rule("9.1", "9.21")
@pytest.mark.parametrize(("there", "free", "case"), [("112b:9", "39art1:0", "9.1"), ("55a", "8how1", "9.21")])
def test_a_unit_that_could_stop_in_a_hex_does_not_bring_in_one_that_could_not(there, free, case):
    field = position(f"{there} 2011, 39art2:2 2010, {free} 2010, 117a 4020", "1t1 4010")
    other = free.partition(":")[0]
    field.activate("39g")
    field.give(PACT, f"march 39art2 {other}")
    assert field.refused(PACT, f"move {other} 2011 with 39art2") == case
    field.give(PACT, f"move {other} 2011")


@pytest.mark.rule("9.24")
def test_the_standing_order_does_not_reorder_those_who_join_a_hex_from_which_a_unit_has_fired():
    field = position("39dtb1 2010, 120a 2008, 112a:4 2007", "1t1:8 2011")
    field.give(NATO, "standing defense hold")
    field.activate("39g", "39dtb hasty", "120 march", "112 march")
    field.give(PACT, "hasty 39dtb1 2011", "done", dice=[1])
    field.give(PACT, "march 120a", "move 120a 2010", "done", "march 112a", "move 112a 2010")
    assert masked(field, 2010, PACT) == {"112a"}


@pytest.mark.rule("9.24")
def test_the_attackers_order_is_fixed_once_the_movement_step_is_over():
    field = position("112a:4 2010, 117a:2 2010, 39art1 2006, 39mn 2006", "1t1 2011")
    field.activate("39g", "39g assault")
    field.give(PACT, "assault 112a 117a 2011")
    assert field.game.refusal(PACT, "top 117a") is None
    field.give(PACT, "done")
    assert (field.asked(), field.refused(PACT, "top 117a")) == ((PACT, "support"), "9.24")
