"""NATO's command points (5.1, 5.3), and the return of lost headquarters (5.4)."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from engine.air_and_armor import command
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position


def brigade_active(nato, off_map=0, **more):
    field = position("112a:9 1010", nato, command=(3, off_map), **more)
    field.activate("1/3m")
    return field


def spent(field):
    return field.game.view(PACT).state.command_spent


@pytest.mark.rule("5.33", "5.34")
def test_example_02_a_group_costs_a_point_for_each_hex_from_any_mix_of_sources():
    field = brigade_active("1t1 4010, 1m1 4010, 1m2 4011, 1m3 4012, 1m4 4013, 1hq 4015, 3mn 4016")
    assert field.refused(NATO, "hasty 1t1 1m2 1m3 1m4") == "5.33"
    field.give(NATO, "hasty 1t1 1m1 1m2 1m3")
    assert spent(field) == {"1hq": 1, "3mn": 2}


@pytest.mark.rule("5.11", "5.12")
def test_points_last_one_turn_and_those_not_spent_are_lost():
    field = brigade_active("1t1:8 4010, 1m1 4011, 1m2 4012, 1hq 4015", off_map=1)
    field.give(NATO, "hasty 1t1", "done")
    field.skip_to("Planning")
    field.activate("1/3m")
    assert field.refused(NATO, "hasty 1t1 1m1 1m2") == "5.33"
    field.give(NATO, "hasty 1t1 1m1")
    assert spent(field) == {"1hq": 1, "off-map": 1}


@pytest.mark.rule("5.13", "5.14")
def test_command_range_is_counted_in_hexes_through_enemies_and_terrain():
    ground = {"terrain": {"heavy woods": "4003 4004"}, "hexsides": {"river": "4007/4008"}}
    field = position("112a 4006", "1hq 4001, 1t1 4011, 1t2 4012", command=(0, 0), ground=ground)
    field.activate("1/3m")
    assert field.refused(NATO, "hasty 1t2") == "5.33"
    field.give(NATO, "hasty 1t1")
    assert spent(field) == {"1hq": 1}


@pytest.mark.rule("5.13", "5.31")
@pytest.mark.parametrize(
    ("hq", "unit", "pays"),
    [
        ("1hq", "1t1", True),
        ("2hq", "1t1", False),
        ("3mn", "1t1", True),
        ("12mn", "1t1", False),
        ("2hq", "cav1", True),
        ("35hq", "cav1", False),
    ],
)
def test_a_division_hq_serves_its_nationality_and_a_brigade_hq_its_own_and_independents(hq, unit, pays):
    field = brigade_active(f"{hq} 4010, {unit} 4012, 1m1 6030")
    assert (field.game.refusal(NATO, f"hasty {unit}") is None) == pays


@pytest.mark.rule("5.11", "5.34")
def test_a_mixed_hex_needs_a_point_from_each_superior_or_one_from_off_the_map():
    stack = "1t1 4010, 2t1 4010, 35t1 4010"
    order = "assault 1t1 2t1 35t1"
    assert brigade_active(f"{stack}, 3mn 4012").refused(NATO, order) == "5.33"
    for others, off_map, expected in (
        ("1hq 4012, 2hq 4013, 35hq 4014", 0, {"1hq": 1, "2hq": 1, "35hq": 1}),
        ("3mn 4012, 35hq 4014", 0, {"3mn": 1, "35hq": 1}),
        ("1hq 4012", 1, {"off-map": 1}),
    ):
        field = brigade_active(f"{stack}, {others}", off_map)
        field.give(NATO, order)
        assert spent(field) == expected


@pytest.mark.rule("5.34")
def test_one_nationality_in_a_hex_may_be_paid_by_brigades_and_another_by_its_division():
    field = brigade_active("1t1 4010, 2t1 4010, 35t1 4010, 36t1 4010, 1hq 4012, 2hq 4013, 12mn 4014")
    field.give(NATO, "assault 1t1 2t1 35t1 36t1")
    assert spent(field) == {"1hq": 1, "2hq": 1, "12mn": 1}


@pytest.mark.rule("5.34")
def test_the_player_may_say_which_source_pays():
    field = brigade_active("1t1 4010, 1m1 4011, 1hq 4015, 3mn 4016", off_map=1)
    assert field.refused(NATO, "pay 35hq") == "5.34"
    field.give(NATO, "pay off-map 3mn", "hasty 1t1 1m1")
    assert spent(field) == {"off-map": 1, "3mn": 1}


@pytest.mark.rule("5.34")
@pytest.mark.parametrize(
    ("sources", "paid"),
    [
        ("1hq 2hq", {"1hq": 1, "2hq": 1}),
        ("1hq 2hq off-map", {"1hq": 1, "2hq": 1}),
        ("1hq", {"off-map": 1}),
        ("auto", {"off-map": 1}),
    ],
)
def test_the_hqs_that_are_named_pay_for_a_mixed_stack_though_one_other_point_would_do(sources, paid):
    field = brigade_active("1t1 4010, 2t1 4010, 1hq 4015, 2hq 4016", off_map=1)
    field.give(NATO, f"pay {sources}", "assault 1t1 2t1")
    assert spent(field) == paid


@pytest.mark.rule("5.32", "5.33")
def test_a_march_is_free_and_attacks_reactions_and_reserve_moves_are_paid_as_they_happen():
    field = position("112a:2 2010", "1m1 2013, 1m2 2015, 1t1 4010, 1t2 4012, 1t3 4014, 1t4 4016")
    field.give(NATO, "standing reaction always", "standing defense hold")
    field.activate("1/3m", "112 hasty")
    field.give(NATO, "march 1t1", "done")
    assert spent(field) == {}
    field.give(NATO, "assault 1t2", "done", "done")
    assert spent(field) == {"off-map": 1}
    field.give(PACT, "activate 39g", "hasty 112a 2013", "move 112a 2012", "done", dice=[1])
    assert (field.unit("1m2").hex, spent(field)) == (2013, {"off-map": 2})
    field.skip_to("Reserve", first=NATO)
    assert field.refused(NATO, "reserve 1t3 1t4") == "5.33"
    field.give(NATO, "reserve 1t3")
    assert spent(field) == {"off-map": 3}


@pytest.mark.parametrize("seed", range(4))
def test_points_are_found_whenever_any_assignment_of_sources_exists(seed):
    rng = Random(seed)
    for _ in range(200):
        funds = {source: rng.randrange(3) for source in "abcd"}
        owed = [rng.sample("abcd", rng.randint(1, 3)) for _ in range(rng.randrange(6))]
        paid = command.settle(owed, funds)
        assert (paid is not None) == any(Counter(way) <= Counter(funds) for way in product(*owed))
        if paid:
            assert Counter(paid) <= Counter(funds)
            assert all(source in point for source, point in zip(paid, owed, strict=True))


def lose_hq(side, others):
    """A game in which an HQ in 2013 has just been overrun, and whose owner will be asked to return it."""
    if side == NATO:
        field, unit = position("112a:9 2011", f"1hq 2013, {others}"), "112a"
        field.activate("39g", "112 hasty")
    else:
        field, unit = position(f"39mn 2013, {others}", "1t1:8 2011"), "1t1"
        field.activate("1/3m")
    field.give(side, "standing headquarters ask")
    field.give(1 - side, f"hasty {unit} 2013", f"move {unit} 2012", "done", dice=[5])
    assert not field.game.at(2013)
    return field


def next_return(field):
    """Pass until somebody may return an HQ. The turn of that, or None if the game ends first."""
    while not field.game.state.verdict:
        if field.game.request():
            field.game.roll(1)
            continue
        side, kind = field.asked()
        if kind == "reconstitute":
            return field.game.state.turn
        field.game.give(side, "pass" if kind == "activate" else "done")
    return None


@pytest.mark.rule("5.41", "5.42")
def test_a_nato_hq_returns_in_the_same_turn_and_a_pact_hq_in_the_next():
    assert next_return(lose_hq(NATO, "1t1:8 4010")) == 1
    assert next_return(lose_hq(PACT, "112a:9 4010")) == 2


@pytest.mark.rule("5.42", "5.43")
def test_an_hq_may_wait_and_returns_on_top_of_a_subordinate_with_room_for_it():
    field = lose_hq(NATO, "1t1:8 4010, 1m1:2 4010, 1m2 4012, 1m3:0 4014, 2t1 4016, cav1 4018")
    next_return(field)
    field.give(NATO, "done")
    assert next_return(field) == 2
    for hex in (4010, 4011, 4016):
        assert field.refused(NATO, f"return 1hq {hex}") == "5.43"
    assert list(field.game.decision(NATO).choices(["return", "1hq"])) == ["4012", "4014", "4018"]
    field.give(NATO, "return 1hq 4012")
    assert (field.unit("1hq").hex, field.steps("1hq"), field.unit("1hq").used) == (4012, 1, False)
    assert command.points_left(field.game, NATO)["1hq"] == 1
    assert [unit.id for unit in field.game.at(4012)] == ["1hq", "1m2"]


@pytest.mark.rule("5.43")
def test_an_hq_with_no_subordinate_left_stays_out_and_nobody_is_asked():
    field = lose_hq(NATO, "2t1:8 4010")
    assert next_return(field) is None
    assert "1hq" not in field.game.units


def test_unless_told_otherwise_an_hq_returns_on_the_unit_farthest_from_the_enemy():
    field = lose_hq(NATO, "1t1:8 4010, 1m1 6010")
    field.give(NATO, "standing headquarters safest")
    field.skip_to("Planning")
    assert field.unit("1hq").hex == 6010


@pytest.mark.rule("5.34")
def test_the_off_map_point_goes_to_the_hex_where_it_saves_most():
    units = "1t1 4010, 35t1 4010, cam1 4010, 1t2 4008, 35t2 4008"
    field = brigade_active(f"{units}, 3mn 4012, 12mn 4013, cahq 4014", off_map=1)
    field.give(NATO, "assault 1t2 35t2 1t1 35t1 cam1")
    assert spent(field) == {"off-map": 1, "3mn": 1, "12mn": 1}


@pytest.mark.rule("5.34")
@pytest.mark.parametrize("order", ["pay", "pay 2hq"])
def test_an_order_to_pay_names_a_source_that_is_in_play(order):
    assert brigade_active("1t1 4010, 1hq 4012").refused(NATO, order) == "5.34"


@pytest.mark.rule("5.22")
def test_the_pact_names_no_source_for_its_points():
    field = position("112a:9 1010", "1t1 4010")
    field.activate("39g")
    assert field.refused(PACT, "pay auto") == "5.22"


@pytest.mark.rule("5.42")
def test_only_an_hq_that_was_lost_returns():
    field = lose_hq(NATO, "1t1:8 4010, 2hq 4012")
    next_return(field)
    assert field.refused(NATO, "return 2hq 4012") == "5.42"


@pytest.mark.rule("5.34")
def test_an_order_to_pay_is_refused_if_any_of_its_sources_is_not_in_play():
    assert brigade_active("1t1 4010, 1hq 4012").refused(NATO, "pay 1hq 2hq") == "5.34"


@pytest.mark.rule("5.34")
def test_a_division_hq_pays_for_both_its_brigades_in_a_hex_but_not_for_another_nationality():
    stack = "1t1 4010, 2t1 4010, 35t1 4010, 36t1 4010"
    field = brigade_active(f"{stack}, 1hq 4012, 3mn 4013, 35hq 4014, 12mn 4015")
    field.give(NATO, "assault 1t1 2t1 35t1 36t1")
    assert spent(field) == {"3mn": 1, "12mn": 1}


@pytest.mark.rule("5.31", "5.34")
def test_an_independent_in_a_hex_of_two_brigades_costs_no_point_of_its_own():
    field = brigade_active("1t1 4010, 2t1 4010, cav1 4010, 1hq 4012, 2hq 4013")
    field.give(NATO, "assault 1t1 2t1 cav1")
    assert spent(field) == {"1hq": 1, "2hq": 1}


@pytest.mark.rule("5.11")
def test_one_off_map_point_for_a_mixed_hex_leaves_the_other_to_be_offered_for_a_second_hex():
    field = brigade_active("1t1 4010, 35t1 4010, 1m1 4012", off_map=2)
    assert "1m1" in field.game.decision(NATO).choices(["assault", "1t1", "35t1"])


@pytest.mark.rule("5.34")
def test_the_refusal_names_the_hex_in_which_one_nationality_has_nobody_to_pay_for_it():
    field = brigade_active("1t1 4010, 35t1 4010, 3mn 4012")
    assert "spent on 4010" in field.game.refusal(NATO, "assault 1t1 35t1").reason


@pytest.mark.rule("8.53")
@pytest.mark.parametrize(("points", "kind"), [(1, (NATO, "reserves")), (0, (PACT, "reserves"))])
def test_nato_is_asked_for_reserve_moves_only_if_it_can_pay_for_one(points, kind):
    field = position("112a:9 1010", "1t1:8 4010", command=(3, points))
    field.skip_to("Reserve", NATO)
    assert field.asked() == kind
