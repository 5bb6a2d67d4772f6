"""Minefields (29)."""

import pytest

from engine.air_and_armor import retreat, support
from engine.air_and_armor.reaction import could_react
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.marked_positions import (
    advanced,
    last_fire,
    log,
    mark,
    markers,
    mission,
    strikes,
)

ADM = ({"adm": {"WP": 2}}, {"adm": {"US": 1, "WG": 1, "CA": 1}})


def marching(nato="1t1:3 3010", order="march 1t1", **markers):
    return mission(mark(advanced("112a 1510", nato), **markers), "1/3m", order)


@pytest.mark.rule("29.21", "29.24", "29.25")
@pytest.mark.parametrize("by", [PACT, NATO])
def test_a_stack_stops_in_anybodys_minefield_and_loses_a_step_for_each_one_or_two(by):
    field = marching(mines=[3011], by=by)
    assert field.refused(NATO, "move 1t1 3011 3012") == "29.21"
    field.give(NATO, "move 1t1 3011", dice=[1, 2, 3])
    assert field.steps("1t1") == 1
    assert field.refused(NATO, "move 1t1 3012") == "8.15"
    assert markers(field, NATO, 3011) == [("mines", "live")]


@pytest.mark.rule("29.21")
def test_a_unit_that_begins_in_a_minefield_moves_one_hex():
    field = marching(mines=[3010])
    assert field.refused(NATO, "move 1t1 3012") == "29.21"
    field.give(NATO, "move 1t1 3011")
    field.refused(NATO, "move 1t1 3012")


def test_a_path_to_a_farther_hex_goes_around_a_minefield():
    field = marching(mines=[3011])
    field.give(NATO, "move 1t1 3012")
    assert (field.unit("1t1").hex, field.steps("1t1")) == (3012, 3)


@pytest.mark.rule("29.24")
def test_with_an_engineer_only_a_one_kills():
    field = marching("1t1:2 3010, 3eng1 3010", "march 1t1 3eng1", mines=[3011])
    field.give(NATO, "move 1t1 3011 with 3eng1", dice=[1, 2, 2])
    assert (field.steps("1t1"), field.steps("3eng1")) == (1, 1)


@pytest.mark.rule("29.24")
def test_the_enemy_cannot_count_the_dice_or_tell_a_dummy_unit_by_them():
    logs = []
    for steps in (0, 2, 3):
        field = marching(f"1t1:{5 - steps} 4010, 1t2:{steps} 3010", "march 1t2", mines=[3011])
        before = len(log(field, PACT))
        field.give(NATO, "move 1t2 3011", dice=[9] * steps)
        logs.append(log(field, PACT)[before:])
    assert logs[0] == logs[1] == logs[2]
    assert "Mines: 1t2 rolls 9 9 9 [29.24]" in log(field, NATO)


@pytest.mark.rule("29.13")
def test_a_dummy_is_planned_around_like_a_real_one_and_is_removed_when_entered():
    field, real = marching(dummies=[3011]), marching(mines=[3011])
    assert field.game.decision(NATO).choices(["move", "1t1"]) == real.game.decision(NATO).choices(
        ["move", "1t1"]
    )
    assert not field.game.give(NATO, "move 1t1 3011"), "it cannot be taken back"
    assert field.game.state.mines == []
    field.give(NATO, "move 1t1 3013")
    assert (field.unit("1t1").hex, field.steps("1t1")) == (3013, 3)


def attacking(**markers):
    field = mark(advanced("112a:3 3011", "1t1:2 3010"), **markers)
    field.give(PACT, "standing retreat ask")
    return mission(field, "1/3m", "assault 1t1 3011")


@pytest.mark.rule("29.22")
def test_nobody_retreats_out_of_a_minefield():
    field = attacking(mines=[3011])
    field.give(NATO, "done", dice=[5])
    assert (field.unit("112a").hex, field.steps("112a")) == (3011, 1)
    assert field.asked() == (NATO, "missions")


@pytest.mark.rule("29.22", "11.92")
def test_a_minefield_is_the_last_choice_for_a_retreat_and_attacks_those_who_take_it():
    field = attacking(mines=[3012])
    field.give(NATO, "done", dice=[1])
    assert retreat.priorities(field.game.view(PACT), 3011)[3012] == 1
    assert field.refused(PACT, "retreat 3012") == "11.66"
    field = attacking(mines=[2910, 2911, 3012, 3110, 3111])
    field.give(NATO, "done", dice=[1])
    field.give(PACT, "retreat 3012", dice=[1, 5, 5])
    assert (field.unit("112a").hex, field.steps("112a")) == (3012, 2)


@pytest.mark.rule("29.22")
def test_an_advance_may_lead_into_mines_but_not_out_of_them():
    field = mark(advanced("112a 3011", "1t1:2 3010, 1t2:2 3012"), mines=[3010, 3011])
    mission(field, "1/3m", "assault 1t1 1t2 3011").give(NATO, "done", dice=[5])
    assert field.refused(NATO, "advance 1t1") == "29.22"
    field.give(NATO, "advance 1t2", dice=[2, 3])
    assert (field.unit("1t2").hex, field.steps("1t2")) == (3011, 1)


@pytest.mark.rule("29.23")
@pytest.mark.parametrize(
    ("markers", "total"), [({}, 12), ({"mines": [3010]}, 6), ({"mines": [3010], "gas": [3009]}, 3)]
)
def test_fire_out_of_a_minefield_is_halved(markers, total):
    field = attacking(**markers)
    field.give(NATO, "done", dice=[5])
    assert last_fire(field).total == total


def gunners(nato="1hq 3008, 3art1 3009, 3art2 3009", pact="112a:3 3015", formation="1/3m", **more):
    return strikes(advanced(pact, nato, support=ADM, **more), formation)


@pytest.mark.rule("29.31", "29.33", "29.11")
def test_one_gun_in_range_fires_a_minefield_for_a_point_of_its_nationality():
    field = gunners()
    assert field.refused(NATO, "adm 3021 3art1") == "13.41"
    assert field.refused(NATO, "adm 3020 3art1 3art2") == ""
    field.give(NATO, "adm 3020 3art1")
    assert markers(field, PACT, 3020) == [("mines",)]
    assert field.unit("3art1").fired
    assert field.refused(NATO, "adm 3019 3art2") == "29.31"
    assert support.points_left(field.game, NATO, "adm", "WG") == 1


@pytest.mark.rule("29.32", "29.36", "29.14")
def test_the_pact_fires_mines_with_rockets_that_could_make_a_fire_strike():
    pact = "112a 1510, 39mn 3008, 39art1 3009, 39bm 3009, 8bm1 3009, 57bm 3007"
    field = gunners("1t1 6010", pact, "39g")
    assert field.refused(PACT, "adm 3012 39art1") == "29.36"
    assert field.refused(PACT, "adm 3012 57bm") == "25.14"
    field.give(PACT, "adm 3012 39bm")
    assert field.refused(PACT, "adm 3012 8bm1") == "29.14"
    field.give(PACT, "adm 3013 8bm1 dummy")
    assert markers(field, NATO, 3012) == markers(field, NATO, 3013) == [("mines",)]


@pytest.mark.rule("29.33", "29.35", "29.25")
def test_mines_may_be_fired_onto_friendly_units_who_are_not_attacked_but_are_hindered():
    field = gunners("1hq 3008, 3art1 3009, 1t1:2 3012")
    field.give(NATO, "adm 3012 3art1", "done", "march 1t1")
    assert (field.steps("1t1"), field.refused(NATO, "move 1t1 3010")) == (2, "29.21")


@pytest.mark.rule("29.34")
def test_no_mines_are_fired_into_a_town_or_a_city():
    field = gunners(ground={"terrain": {"town": "3012", "city": "3013"}})
    assert field.refused(NATO, "adm 3012 3art1") == field.refused(NATO, "adm 3013 3art1") == "29.34"
    offered = field.game.decision(NATO).choices(["adm"])
    assert "3014" in offered
    assert not {"3012", "3013", "3010", "3021"} & set(offered)


@pytest.mark.rule("29.35")
@pytest.mark.parametrize(("dice", "left"), [([3], 3), ([4, 1, 2, 3], 1)])
def test_mines_fired_on_the_enemy_attack_him_if_the_hex_is_acquired(dice, left):
    field = gunners()
    field.give(NATO, "adm 3015 3art1", dice=dice)
    assert field.steps("112a") == left
    assert field.game.state.mines
    assert field.game.view(NATO).units["112a"].veiled


@pytest.mark.rule("29.13", "29.35")
def test_a_dummy_fired_on_the_enemy_passes_for_real_unless_the_hex_is_acquired():
    real, missed, acquired = gunners(), gunners(), gunners()
    real.give(NATO, "adm 3015 3art1", dice=[3])
    missed.give(NATO, "adm 3015 3art1 dummy", dice=[3])
    assert markers(missed, NATO, 3015) == [("mines", "dummy")]
    assert missed.game.view(PACT).dump() == real.game.view(PACT).dump()
    assert log(missed, PACT) == log(real, PACT)
    acquired.give(NATO, "adm 3015 3art1 dummy", dice=[4])
    assert (acquired.steps("112a"), acquired.game.state.mines) == (3, [])


@pytest.mark.rule("6.42", "29.33")
def test_a_dummy_gun_fires_no_mines():
    field = gunners("1hq 3008, 3art1 3009, 3art2:0 3009")
    assert field.refused(NATO, "adm 3015 3art2") == "6.42"
    assert field.game.decision(NATO).choices(["adm", "3015"]) == ["3art1"]


@pytest.mark.rule("29.37")
def test_canadian_guns_and_the_lightest_german_ones_fire_no_mines():
    assert gunners("cahq 3008, caart 3009", formation="4cmbg").refused(NATO, "adm 3012 caart") == "29.37"
    field = gunners("35hq 3008, 35art 3009, hsart 3009", formation="35")
    assert field.refused(NATO, "adm 3012 hsart") == "29.37"
    field.give(NATO, "adm 3012 35art")


def test_no_retreat_fire_is_rolled_at_a_stack_that_mines_have_wiped_out():
    field = mark(advanced("112a:3 3011", "1t1:2 3010, 1t2 3013"), mines=[2910, 2911, 3012, 3110, 3111])
    field.give(PACT, "standing retreat ask")
    mission(field, "1/3m", "assault 1t1 3011").give(NATO, "done", dice=[1])
    field.give(PACT, "retreat 3012", dice=[1, 1, 2])
    assert (field.steps("112a"), last_fire(field).mode) == (0, "offensive")


def test_a_game_may_be_saved_between_the_dice_of_a_mine_attack():
    field = marching(mines=[3011])
    field.game.give(NATO, "move 1t1 3011")
    for die in (1, 5, 2):
        field.game.restore(field.game.snapshot())
        field.game.roll(die)
    assert field.steps("1t1") == 1


@pytest.mark.rule("29.13")
def test_a_dummy_minefield_goes_once_though_two_stacks_advance_into_it():
    field = mark(advanced("112a 3011", "1t1:3 3010, 1t2:3 3012"), dummies=[3011])
    mission(field, "1/3m", "assault 1t1 1t2 3011").give(NATO, "done", dice=[5])
    field.give(NATO, "advance 1t1 1t2")
    assert (field.game.state.mines, [unit.steps for unit in field.game.at(3011)]) == ([], [3, 3])


@pytest.mark.rule("6.42")
def test_a_dummy_that_enters_a_minefield_next_to_the_enemy_is_removed_with_no_mine_attack():
    field = mission(mark(advanced("112a 3012", "1t1 3005, 1t2:0 3010"), mines=[3011]), "1/3m", "hasty 1t2")
    field.give(NATO, "move 1t2 3011")
    assert "1t2" not in field.game.units
    assert not any("Mine attack" in line for line in log(field))


def reserve(post=3013, by=NATO, **markers):
    """At NATO's chance to react into 3010. From 3013 the only way is by 3012, and 3012 has a way round."""
    field = mark(advanced("112a 3009", f"1m1:8 3010, 1t1 {post}"), by=by, **markers)
    field.give(NATO, "standing reaction ask")
    mission(field, "39g", "assault 112a 3010", "112 assault").give(PACT, "done")
    return field


@pytest.mark.rule("29.13", "12.16")
def test_a_reaction_may_cross_a_dummy_minefield_of_its_own_side():
    field = reserve(dummies=[3012])
    field.give(NATO, "react 1t1")
    assert (field.unit("1t1").hex, field.game.state.mines) == (3010, [])
    assert reserve("3013, 1t2 3011", by=PACT, dummies=[3012]).refused(NATO, "react 1t1") == "12.16"


@pytest.mark.rule("29.13", "29.21")
def test_the_chance_to_react_does_not_tell_the_attacker_whether_a_minefield_is_real():
    real, dummy = reserve(mines=[3012]), reserve(dummies=[3012])
    assert real.asked() == dummy.asked() == (NATO, "react")
    assert real.game.view(PACT).dump() == dummy.game.view(PACT).dump()
    assert real.refused(NATO, "react 1t1") == "12.16"
    assert [len(could_react(real.game.view(eye), NATO, 3010)) for eye in (PACT, NATO)] == [1, 0]


@pytest.mark.rule("29.13")
@pytest.mark.parametrize(("order", "left"), [("react 1t1", 1), ("react 1t1 3011", 0)])
def test_a_reaction_goes_round_its_own_dummy_minefield_unless_it_is_sent_through(order, left):
    field = reserve(3012, dummies=[3011])
    field.give(NATO, order)
    assert (field.unit("1t1").hex, len(field.game.state.mines)) == (3010, left)


@pytest.mark.rule("29.22", "28.44")
def test_an_engineer_that_is_immune_to_its_minefield_does_not_lead_others_out_of_it_in_retreat():
    field = mark(advanced("112a 3009", "3eng1 3010, 1t1 3010"), mines=[3010], by=NATO)
    field.unit("3eng1").immune = True
    field.give(NATO, "standing retreat always")
    mission(field, "39g", "hasty 112a 3010", "112 hasty").give(PACT, "done", dice=[5])
    assert field.unit("1t1").hex == 3010
