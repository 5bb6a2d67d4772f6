"""Chemical warfare (27)."""

from random import Random

import pytest

from engine.air_and_armor import hazards, reinforcements
from engine.air_and_armor.movement import Going, Itinerary, route
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.marked_positions import (
    GAS,
    advanced,
    last_fire,
    mark,
    markers,
    mission,
    next_turn,
    spent,
    strikes,
    until,
)


def gassing(nato="1t1:3 3020", pact="112a 3010, 39mn 3009", formation="39g", support=(GAS, GAS), **more):
    return strikes(advanced(pact, nato, support=support, options={"gas": "on"}, **more), formation)


def test_there_is_no_gas_without_the_option():
    field = strikes(advanced("112a 3010", "1t1 3020", support=(GAS, GAS)), "39g")
    assert field.refused(PACT, "gas 5010 persistent") == "27"
    assert "gas" not in field.game.decision(PACT).choices([])


@pytest.mark.rule("27.11", "27.12", "27.13")
def test_each_strike_spends_a_point_of_its_own_kind_and_needs_no_gun():
    field = gassing(support=({"persistent_gas": 2, "non_persistent_gas": 1}, {}))
    field.give(PACT, "gas 5010 non-persistent")
    assert field.refused(PACT, "gas 5020 non-persistent") == "27.12"
    field.give(PACT, "gas 5020 persistent", "gas 6020 persistent")
    assert field.refused(PACT, "gas 6030 persistent") == "27.12"
    assert markers(field, NATO, 5010) == [("gas", "non-persistent")]
    assert markers(field, NATO, 5020) == [("gas", "persistent")]


@pytest.mark.rule("27.14")
def test_only_non_persistent_gas_clears():
    field = gassing()
    field.give(PACT, "gas 5010 non-persistent", "gas 5020 persistent")
    assert hazards.gas_zone(next_turn(field).game) == {5020, *field.game.board.neighbours(5020)}


@pytest.mark.rule("27.15")
def test_nato_uses_gas_only_with_an_american_formation():
    assert gassing("35t1 3020", formation="35").refused(NATO, "gas 5010 persistent") == "27.15"
    field = gassing(formation="1/3m")
    field.give(NATO, "gas 5010 persistent")
    assert field.game.state.persistent_gas == [5010]


@pytest.mark.rule("27.16")
def test_gas_is_kept_from_friends_and_by_nato_from_cities():
    city = {"terrain": {"city": "5010"}}
    field = gassing(formation="1/3m", ground=city)
    for hex in (3020, 3021, 5010, 5011):
        assert field.refused(NATO, f"gas {hex} persistent") == "27.16"
    field.give(NATO, "gas 3022 persistent", "gas 5012 persistent")
    gassing(ground=city).give(PACT, "gas 5010 persistent")


@pytest.mark.rule("27.21", "27.22", "27.41", "27.2")
def test_each_hex_of_the_zone_is_acquired_by_itself_and_each_unit_there_rolls():
    field = gassing("1t1:3 3019, 1m1:2 3021, 1m2:2 3021, 1t2 3022")
    field.give(PACT, "gas 3020 persistent", dice=[3, 4, 5, 2, 3, 8])
    found = {id: (field.steps(id), field.unit(id).contaminated) for id in ("1t1", "1m1", "1m2", "1t2")}
    assert found == {"1t1": (3, False), "1m1": (1, True), "1m2": (2, False), "1t2": (1, False)}
    assert "contaminated" in field.game.view(PACT).picture()[3021][0].marks


@pytest.mark.rule("27.5")
@pytest.mark.parametrize(
    ("unit", "agent", "die", "result"),
    [
        ("1t1", "non-persistent", 4, "L"),
        ("1t1", "non-persistent", 5, ""),
        ("1t1", "persistent", 5, "LC"),
        ("1t1", "persistent", 7, "C"),
        ("1t1", "persistent", 8, ""),
        ("35t1", "persistent", 4, "LC"),
        ("35t1", "persistent", 5, "C"),
        ("112a", "persistent", 3, "LC"),
        ("112a", "persistent", 4, "C"),
    ],
)
def test_the_chemical_warfare_table(unit, agent, die, result):
    ours = unit == "112a"
    field = gassing("1hq 3009", "112a:3 3020", "1/3m") if ours else gassing(f"{unit}:3 3020")
    field.give(NATO if ours else PACT, f"gas 3020 {agent}", dice=[10, die, *[1, 2, 3] * ("L" in result)])
    assert (field.steps(unit), field.unit(unit).contaminated) == (1 if "L" in result else 3, "C" in result)


@pytest.mark.rule("27.23")
@pytest.mark.parametrize(
    ("before", "agent", "dice"),
    [
        ({"persistent_gas": [3021]}, "persistent", [10]),
        ({"contaminated": ["1t1"]}, "persistent", [10]),
        ({"gas": [3021]}, "non-persistent", [10]),
        ({"gas": [3021]}, "persistent", [10, 4, 1, 1, 9]),
    ],
)
def test_units_in_gas_already_are_harmed_only_by_a_worse_kind(before, agent, dice):
    field = mark(gassing(), **before)
    field.give(PACT, f"gas 3020 {agent}", dice=dice)
    assert field.steps("1t1") == (1 if dice[1:] else 3)


@pytest.mark.rule("27.21", "25.45")
def test_a_hex_is_acquired_and_looked_at_though_the_gas_cannot_harm_its_units():
    field = mark(gassing(), contaminated=["1t1"])
    assert not field.game.give(PACT, "gas 3020 persistent"), "it cannot be taken back"
    field.game.roll(10)
    assert field.game.view(PACT).units["1t1"].seen == 3


def fire(nato="1t1:3 3010", ground=None, **markers):
    field = mark(advanced("112a:9 3011", nato, ground=ground), **markers)
    mission(field, "1/3m", "assault 1t1 3011").give(NATO, "done", dice=[1])
    return last_fire(field).total


@pytest.mark.rule("27.31")
def test_example_28_gas_halves_fire_once_and_terrain_halves_it_again():
    river = {"hexsides": {"river": "3010/3011"}}
    assert (fire(), fire(gas=[3009]), fire(gas=[3012]), fire(gas=[3011])) == (18, 9, 9, 9)
    assert fire(ground=river, gas=[3011]) == 4
    assert fire(ground=river, gas=[3011], mines=[3010]) == 3


@pytest.mark.rule("27.32")
@pytest.mark.parametrize(("gas", "strength"), [(3012, 6), (3005, 3)])
def test_indirect_fire_is_halved_only_out_of_gas(gas, strength):
    field = mark(advanced("112a:9 3011", "1t1 3010, 1hq 3008, 3art1:2 3005"), gas=[gas])
    mission(field, "1/3m", "assault 1t1 3011").give(NATO, "done", "support 3art1", "done", dice=[1])
    assert last_fire(field).shares[-1].strength == strength


def marching(ground=None, **markers):
    return mission(mark(advanced("112a 1510", "1t1:2 3010", ground=ground), **markers), "1/3m", "march 1t1")


@pytest.mark.rule("27.33")
@pytest.mark.parametrize(
    ("ground", "cost"), [(None, 2), ({"terrain": {"hill": "3011"}}, 4), ({"roads": {"a": "3010 3011"}}, 1)]
)
def test_a_gas_zone_costs_double(ground, cost):
    field = marching(ground, gas=[3012])
    field.give(NATO, "move 1t1 3011")
    assert (spent(field, "1t1"), field.unit("1t1").contaminated) == (cost, False)


@pytest.mark.rule("27.34", "27.35", "27.42")
def test_persistent_gas_contaminates_without_loss_and_the_rest_of_the_move_costs_double():
    field = marching(persistent_gas=[3012])
    assert field.refused(NATO, "move 1t1 3011 3010 3009 3008") == "8.11"
    field.give(NATO, "move 1t1 3011 3010 3009")
    assert (spent(field, "1t1"), field.steps("1t1"), field.unit("1t1").contaminated) == (6, 2, True)


@pytest.mark.parametrize("seed", range(6))
def test_every_destination_offered_among_markers_is_reached_at_the_cost_shown(seed):
    rng, near = Random(seed), [hex for hex in marching().game.grid.within(3010, 4) if hex != 3010]
    kinds = {"persistent_gas": 2, "gas": 1, "obstacles": 6, "mines": 4}
    view = marching(**{kind: rng.sample(near, count) for kind, count in kinds.items()}).game.view(NATO)
    stack = [view.units["1t1"]]
    for hex, cost in Going(view, stack, "march").destinations().items():
        plan = route(view, Itinerary(stack, [hex]), "march")
        assert plan.path[-1] == hex
        assert plan.spent == cost or len(plan.path) == 1


@pytest.mark.rule("27.42")
def test_contamination_halves_fire_and_spreads_with_steps():
    assert fire(contaminated=["1t1"]) == fire(contaminated=["1t1"], gas=[3011]) == 9
    field = until(mark(advanced("112a 1510", "1t1:2 3010, 1t2 3010"), contaminated=["1t1"]), NATO, "activate")
    field.give(NATO, "transfer 1t1 1t2 1")
    assert field.unit("1t1").contaminated
    assert field.unit("1t2").contaminated


@pytest.mark.rule("27.42")
def test_a_clean_unit_that_gives_steps_to_a_contaminated_one_stays_clean():
    field = until(mark(advanced("112a 1510", "1t1:2 3010, 1t2 3010"), contaminated=["1t2"]), NATO, "activate")
    field.give(NATO, "transfer 1t1 1t2 1")
    assert dirty(field) == {"1t2"}


def dirty(field):
    return {unit.id for unit in field.game.state.units if unit.contaminated}


@pytest.mark.rule("27.43")
def test_a_nato_main_hq_decontaminates_one_unused_stack_in_range_of_any_nationality():
    nato = "3mn 3008, 3tac 3008, 1hq 3008, 35t1 3010, 35m1 3010, 1t1 3012, 1t2 3014, 1t3 3016, 1t4 7030"
    everyone = {"35t1", "35m1", "1t1", "1t2", "1t3", "1t4"}
    field = mark(advanced("112a 1510", nato), contaminated=everyone, persistent_gas=[3017])
    field.give(NATO, "standing decontamination ask")
    until(mission(field, "1/3m", "march 1t2"), NATO, "decontaminate")
    for order in ("3tac 3010", "1hq 3012", "3mn 3014", "3mn 3016", "3mn 7030"):
        assert field.refused(NATO, f"decontaminate {order}") == "27.43"
    field.give(NATO, "decontaminate 3mn 3010")
    assert field.refused(NATO, "decontaminate 3mn 3012") == "27.43"
    assert dirty(field) == everyone - {"35t1", "35m1"}


@pytest.mark.rule("27.43")
def test_unasked_both_pact_hqs_decontaminate_their_own_largest_stacks():
    pact = "39mn 3008, 39fwd 3008, 112a:1 3010, 112b:2 3011, 112c:3 3012, 170a:5 3013"
    field = mark(advanced(pact, "1t1 6010"), contaminated=["112a", "112b", "112c", "170a"])
    assert dirty(next_turn(field)) == {"112a", "170a"}


@pytest.mark.rule("19.28")
def test_gas_blocks_an_entry_hex():
    roads = {"roads": {"a": "3001 3002", "b": "4001 4002"}}
    later = ((), [{"formation": "2/3M", "only": {"armor": 2}, "enter": "3001"}])
    view = mark(advanced("112a 1510", "1t1 6010", ground=roads, later=later), gas=[3002]).game.view(NATO)
    assert reinforcements.entries(view, view.units["2t1"]) == [4001]


@pytest.mark.rule("19.28")
def test_the_entry_that_the_enemy_picks_for_a_blocked_force_is_kept_in_a_save():
    roads = {"roads": {"a": "2001 2002", "b": "3001 3002", "c": "4001 4002"}}
    later = ((), [{"formation": "2/3M", "only": {"armor": 2}, "enter": "3001"}])
    field = mark(advanced("112a 1510", "1t1 6010", ground=roads, later=later), gas=[3002])
    field.give(PACT, "standing entry ask")
    mission(field, "2/3m", "march 2t1").give(PACT, "entry 2001")
    field.game.restore(field.game.snapshot())
    assert field.game.refusal(NATO, "move 2t1 4001").case == "19.27"
    field.give(NATO, "move 2t1 2001")


@pytest.mark.rule("27.32")
def test_helicopters_fire_into_gas_at_full_strength():
    def strength(**markers):
        field = mark(
            advanced("112a:9 3011", "1t1 3010", support=({}, {"helicopters": {"AH-64": 2}})), **markers
        )
        until(mission(field, "1/3m", "assault 1t1 3011"), NATO, "helicopter")
        field.give(NATO, "helicopter ah-64 2 gunnery", dice=[1, 1])
        return [share.strength for share in last_fire(field).shares]

    (tanks, helicopters), gassed = strength(), strength(gas=[3011])
    assert gassed == [tanks / 2, helicopters]


@pytest.mark.rule("27.16", "19.11")
def test_no_gas_falls_off_the_map():
    assert gassing().refused(PACT, "gas 7110 persistent") == "19.11"


@pytest.mark.rule("27.31", "16.2")
@pytest.mark.parametrize(("gas", "strength"), [(3009, 6), (3012, 3)])
def test_fire_at_a_bridge_is_halved_only_by_gas_on_the_firer(gas, strength):
    ground = {"hexsides": {"river": "3010/3011", "bridge": "3010/3011"}, "roads": {"a": "3010 3011"}}
    field = mark(advanced("112a 1510", "1t1 3011", ground=ground), gas=[gas])
    mission(field, "1/3m", "assault 1t1 3010/3011").give(NATO, "done", dice=[1])
    assert last_fire(field).total == strength


@pytest.mark.rule("27.43")
def test_an_hq_that_cannot_decontaminate_is_told_which_ones_can():
    field = mark(advanced("112a 1510", "3mn 3008, 3tac 3008, 1t1 3010"), contaminated=["1t1"])
    field.give(NATO, "standing decontamination ask")
    assert (
        "Main HQ" in until(field, NATO, "decontaminate").game.refusal(NATO, "decontaminate 3tac 3010").reason
    )


@pytest.mark.rule("27.34", "27.42")
def test_a_path_that_is_named_by_waypoints_costs_double_once_it_has_been_in_persistent_gas():
    field = mark(
        advanced("112a 1510", "1t1 3010", support=(GAS, {}), options={"gas": "on"}), persistent_gas=[3013]
    )
    mission(field, "1/3m", "march 1t1")
    assert field.refused(NATO, "move 1t1 3012 3011 3010") == "8.11"
    field.give(NATO, "move 1t1 3012 3011")
    assert spent(field, "1t1") == 1 + 2 + 2


@pytest.mark.rule("27.42")
def test_one_contaminated_unit_doubles_the_cost_for_its_whole_stack():
    field = mark(advanced("112a 1510", "1t1 3010, 1m1 3010"), contaminated=["1m1"])
    mission(field, "1/3m", "march 1t1 1m1").give(NATO, "move 1t1 3011 with 1m1")
    assert spent(field, "1t1") == 2


def test_a_unit_beside_persistent_gas_is_not_offered_its_own_hex_as_a_place_to_go():
    field = mission(mark(advanced("112a 1510", "1t1 3010"), persistent_gas=[3012]), "1/3m", "march 1t1")
    assert "3010" not in field.game.decision(NATO).choices(["move", "1t1"])
