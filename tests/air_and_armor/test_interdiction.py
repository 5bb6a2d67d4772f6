"""Interdiction (26)."""

import pytest

from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.marked_positions import (
    advanced,
    log,
    mark,
    markers,
    mission,
    next_turn,
    spent,
    strikes,
)


def gunners(guns="3art1:2 3009, 3art2:2 3009"):
    return strikes(advanced("112a 1510", f"1hq 3008, 1t1 3013, {guns}"), "1/3m")


@pytest.mark.rule("26.1")
def test_guns_that_could_make_a_fire_strike_interdict_and_have_then_fired():
    field = gunners("3art1:2 3009, 35art 3009, 3art2 3025")
    for gun in ("35art", "3art2", "1t1"):
        assert field.refused(NATO, f"interdict 3016 {gun}") == "25.14"
    assert field.refused(NATO, "interdict 3010 3art1") == "25.14"
    field.refused(NATO, "interdict 3016 air")
    field.give(NATO, "interdict 3016 3art1")
    assert field.refused(NATO, "interdict 3017 3art1") == "13.21"


@pytest.mark.rule("26.2")
@pytest.mark.parametrize(
    ("formation", "guns", "value"),
    [
        ("1/3m", "3art1:1", 1),
        ("1/3m", "3art1:3", 4),
        ("1/3m", "3art1:2 3art2:2", 5),
        ("35", "35art:5", 2),
        ("35", "35art:1", 0),
    ],
)
def test_the_value_is_a_quarter_of_the_strength_or_half_if_american_and_at_most_five(formation, guns, value):
    nato = ", ".join(["1hq 3008, 35hq 3007", *(f"{gun} 3009" for gun in guns.split())])
    field = strikes(advanced("112a 1510", nato), formation)
    field.give(NATO, f"interdict 3016 {' '.join(gun.split(':')[0] for gun in guns.split())}")
    assert markers(field, NATO, 3016) == [("interdiction", f"value {value}")] * bool(value)


def test_the_enemy_is_not_told_the_value():
    weak, strong = gunners("3art1:1 3009, 3art2:3 3009"), gunners("3art1:3 3009, 3art2:1 3009")
    before = [len(log(field, PACT)) for field in (weak, strong)]
    for field in (weak, strong):
        field.give(NATO, "interdict 3016 3art1")
    assert markers(weak, PACT, 3016) == [("interdiction",)]
    assert weak.game.view(PACT).dump() == strong.game.view(PACT).dump()
    assert log(weak, PACT)[before[0] :] == log(strong, PACT)[before[1] :]


def marching(interdicted, by=PACT):
    field = mark(advanced("112a 1510", "1t1 3010, 1t2 3010"), interdicted=interdicted, by=by)
    return mission(field, "1/3m", "march 1t1 1t2")


@pytest.mark.rule("26.3")
def test_each_stack_rolls_what_it_pays_to_leave():
    field = marching({3011: 2})
    field.give(NATO, "move 1t1 3011 3012", dice=[7])
    assert spent(field, "1t1") == 2 + 3
    assert markers(field, NATO, 3011) == [("interdiction", "value 2")]
    field.give(NATO, "move 1t2 3011 3012", dice=[1])
    assert spent(field, "1t2") == 2


@pytest.mark.rule("26.4")
def test_a_stack_that_cannot_pay_stays_and_may_not_try_again():
    field = marching({3011: 5})
    field.give(NATO, "move 1t1 3011 3012", dice=[5])
    assert field.unit("1t1").hex == 3011
    assert field.refused(NATO, "move 1t1 3012") == "8.15"


def delayed(nato="", **terrain):
    """The tanks are to march through 3011, which costs 3 MP more to leave on a roll of 5."""
    field = advanced("112a 1510", f"1t1:2 3010, {nato}", ground={"terrain": terrain})
    return mission(mark(field, interdicted={3011: 3}), "1/3m", "march 1t1")


@pytest.mark.rule("26.3", "26.4")
def test_a_stack_that_cannot_pay_for_its_next_hex_may_leave_by_a_cheaper_one_on_the_same_roll():
    field = delayed(**{"heavy woods": "3012"})
    field.give(NATO, "move 1t1 3011 3012", dice=[5])
    assert (field.unit("1t1").hex, spent(field, "1t1")) == (3011, 1 + 3)
    assert field.refused(NATO, "move 1t1 3012") == "8.11"
    field.give(NATO, "move 1t1 3010")
    assert (field.unit("1t1").hex, spent(field, "1t1")) == (3010, 1 + 3 + 1)


@pytest.mark.rule("26.3")
def test_a_delay_that_is_paid_serves_for_that_hex_and_that_mission_alone():
    onward, staying = (mark(delayed(**{"heavy woods": "3012"}), interdicted={3111: 1}) for _ in range(2))
    for field in (onward, staying):
        field.give(NATO, "move 1t1 3011 3012", dice=[5])
    onward.give(NATO, "move 1t1 3111 3211", dice=[5])
    assert onward.unit("1t1").hex == 3111
    staying.give(NATO, "done")
    mission(mark(next_turn(staying), interdicted={3011: 1}), "1/3m", "march 1t1")
    staying.give(NATO, "move 1t1 3010", dice=[5])
    assert spent(staying, "1t1") == 1 + 1


@pytest.mark.rule("26.3", "8.11")
def test_a_stack_that_a_delay_keeps_from_finishing_its_path_has_the_points_that_are_left():
    field = delayed(**{"heavy woods": "3013"})
    field.give(NATO, "move 1t1 3011 3012 3013", dice=[5])
    assert (field.unit("1t1").hex, spent(field, "1t1")) == (3012, 5)
    field.give(NATO, "move 1t1 3011")
    assert field.unit("1t1").hex == 3011


@pytest.mark.rule("26.3", "9.12")
@pytest.mark.parametrize(("full", "end"), [("1m1:9 3013", 3012), ("1m1:9 3013, 1m2:9 3012", 3011)])
def test_a_delay_does_not_leave_a_stack_in_a_full_hex_that_it_meant_to_pass_through(full, end):
    field = delayed(full)
    field.give(NATO, "move 1t1 3011 3012 3013 3014", dice=[5])
    assert field.unit("1t1").hex == end


@pytest.mark.rule("26.3", "26.4")
def test_a_stack_that_starts_there_rolls_too_but_can_always_move_one_hex():
    field = marching({3010: 5})
    field.give(NATO, "move 1t1 3011 3012", dice=[10])
    assert (field.unit("1t1").hex, spent(field, "1t1")) == (3011, 6)


@pytest.mark.rule("26.5")
def test_friends_are_not_interdicted_and_their_arrival_lifts_the_marker():
    assert gunners().refused(NATO, "interdict 3013 3art1") == "26.5"
    field = marching({3011: 5}, by=NATO)
    field.give(NATO, "move 1t1 3011 3012")
    assert (spent(field, "1t1"), field.game.state.interdictions) == (2, [])


@pytest.mark.rule("26.6")
def test_the_markers_go_in_bookkeeping():
    field = gunners()
    field.give(NATO, "interdict 3016 3art1")
    field.skip_to("Reserve")
    assert markers(field, PACT, 3016)
    assert not markers(next_turn(field), PACT, 3016)


@pytest.mark.rule("12.16", "26.4")
def test_a_reaction_that_is_caught_short_stops_used_and_reinforces_nobody():
    field = mark(advanced("112a 3009", "1m1:8 3010, 1t1 3012"), interdicted={3011: 3})
    field.give(NATO, "standing reaction ask")
    mission(field, "39g", "assault 112a 3010", "112 assault").give(PACT, "done")
    field.give(NATO, "react 1t1 3011", dice=[5])
    assert (field.unit("1t1").hex, field.unit("1t1").used, field.unit("1m1").used) == (3011, True, False)


@pytest.mark.rule("19.11")
def test_no_hex_off_the_map_is_interdicted_though_it_is_in_range():
    field = strikes(advanced("112a 1510", "1hq 6810, 3art1:2 6810"), "1/3m")
    assert field.refused(NATO, "interdict 7110 3art1") == "19.11"


@pytest.mark.rule("26.3")
def test_a_stack_pays_the_value_of_the_hex_that_it_leaves():
    field = marching({3020: 4, 3011: 1})
    field.give(NATO, "move 1t1 3011 3012", dice=[5])
    assert spent(field, "1t1") == 2 + 1


def test_the_log_has_a_unit_arrive_before_it_has_the_marker_lifted():
    field = marching({3011: 5}, by=NATO)
    field.give(NATO, "move 1t1 3011 3012")
    assert [event.cites() for event in field.events(eye=NATO) if event.text()][-3:] == [
        "8.11",
        "26.5",
        "8.11",
    ]


def held_up():
    """1t1 has paid 1 MP to reach 3011 and 3 MP of delay there, and 1t2 is waiting in that hex."""
    field = advanced("112a 1510", "1t1:2 3010, 1t2:2 3011", ground={"terrain": {"heavy woods": "3012"}})
    mission(mark(field, interdicted={3011: 3}), "1/3m", "march 1t1 1t2")
    field.give(NATO, "move 1t1 3011 3012", dice=[5])
    return field


@pytest.mark.rule("26.3", "8.14")
def test_a_stack_does_not_pay_its_delay_again_for_picking_up_a_unit():
    field = held_up()
    field.give(NATO, "move 1t1 3010 with 1t2")
    assert (field.unit("1t2").hex, spent(field, "1t2")) == (3010, 1 + 3 + 1)


@pytest.mark.rule("26.4")
def test_the_log_does_not_end_the_move_of_a_stack_that_has_points_left():
    assert "1t1 is held up in 3011, with 2 MP left [26.4]" in log(held_up(), NATO)[-1]


@pytest.mark.rule("26.3")
def test_a_route_foretells_no_roll_for_a_delay_that_is_paid():
    move = held_up().game.decision(NATO).verbs["move"]
    assert move.plan(["1t1", "3010"]).interdicted == []
    assert move.plan(["1t2", "3010"]).interdicted == [3011]


@pytest.mark.rule("26.3", "6.25")
def test_a_unit_does_not_pay_its_delay_again_for_merging_into_another():
    field = held_up()
    field.give(NATO, "merge 1t1 1t2", "move 1t2 3010")
    assert spent(field, "1t2") == 1 + 3 + 1


@pytest.mark.rule("26.2")
def test_a_strength_of_eight_that_is_not_american_has_a_value_of_two():
    field = strikes(advanced("112a 1510", "35hq 3007, 35art:4 3009"), "35")
    field.give(NATO, "interdict 3016 35art")
    assert markers(field, NATO, 3016) == [("interdiction", "value 2")]


@pytest.mark.rule("26.2")
@pytest.mark.parametrize("guns", [("3art1", "3art2"), ("3art2", "3art1")])
def test_a_hex_that_is_interdicted_twice_keeps_one_marker_of_the_higher_value(guns):
    field = gunners("3art1:1 3009, 3art2:3 3009")
    field.give(NATO, *(f"interdict 3016 {gun}" for gun in guns))
    assert markers(field, NATO, 3016) == [("interdiction", "value 4")]
