"""Reinforcements (19.2)."""

import pytest

from engine.air_and_armor.reinforcements import entries
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import hexes
from tests.air_and_armor.kits import stock
from tests.air_and_armor.marked_positions import spent
from tests.air_and_armor.positions import position

ROADS = {f"row {row}": f"edge {row}01 {row}02 {row}03" for row in (36, 40, 44, 48)}
GROUND = {"roads": ROADS, "terrain": {"hill": "4001"}}


def force(formation, only, enter="4001", **more):
    return {"formation": formation, "only": only, "enter": enter, **more}


def expecting(pact=(), nato=(), on_map=("112a 2010", "1m1 6020"), ground=GROUND, **more):
    return position(*on_map, later=(pact, nato), ground=ground, **more)


@pytest.mark.rule("19.21")
def test_reinforcements_come_with_their_formation_and_a_new_one_is_activated_off_the_map():
    field = expecting([force("39G", {"117": 3}), force("57G", {"57T": 9}), force("79G", {"216": 9}, turn=2)])
    field.plan("117 march", "57t march")
    assert field.refused(PACT, "activate 79g") == "4.12"
    field.give(PACT, "activate 57g")
    assert field.refused(PACT, "march 117a") == "4.45"

    field.give(PACT, "march 57t1", "move 57t1 4003", "done", "done")
    field.give(NATO, "pass")
    field.give(PACT, "activate 39g", "march 117a", "move 117a 4002")
    assert hexes(field, "57t1", "117a") == [4003, 4002]


@pytest.mark.rule("19.22", "19.24")
def test_regiments_off_the_map_are_paid_for_by_hqs_that_come_with_them_or_by_off_map_points():
    arriving = [force("39G", {"117": 9, "120": 9, "39T": 9, "FWD": 1})]
    field = expecting(arriving, on_map=("112a 2010, 39mn 4002", "1m1 6020"), command=(1, 0))
    field.give(PACT, "plot 117 hasty", "plot 120 assault")

    assert field.game.refusal(PACT, "plot 39t hasty")  # the main HQ has two points, but is on the map
    assert sorted(plot.paid[0] for plot in field.game.state.secrets[PACT].plots.values()) == [
        "39fwd",
        "off-map",
    ]


@pytest.mark.rule("19.23")
@pytest.mark.parametrize(("infantry", "paid"), [(2, {"2hq": 1}), (3, {"2hq": 1, "off-map": 1})])
def test_each_ten_nato_steps_that_attack_from_off_the_map_cost_a_point(infantry, paid):
    field = expecting(nato=[force("2/3M", {"armor": 8, "infantry": infantry, "HQ": 1})])
    field.activate("2/3m")
    field.give(NATO, "hasty 2t1 2m1")

    assert field.game.state.command_spent == paid


@pytest.mark.rule("19.24")
def test_a_nato_hq_spends_nothing_across_the_map_edge():
    waiting = expecting(nato=[force("1/3M", {"armor": 2})], on_map=("112a 2010", "1hq 4002"), command=(0, 0))
    waiting.activate("1/3m")
    assert waiting.refused(NATO, "hasty 1t1") == "5.33"

    field = expecting(nato=[force("1/3M", {"HQ": 1})], on_map=("112a 2010", "1m1 4002"), command=(0, 0))
    field.activate("1/3m")
    assert field.refused(NATO, "hasty 1m1") == "5.33"
    field.give(NATO, "march 1hq", "move 1hq 4001", "done", "hasty 1m1")
    assert field.game.state.command_spent == {"1hq": 1}


@pytest.mark.rule("19.25")
def test_steps_wait_until_a_counter_is_free_for_them():
    field = expecting(nato=[force("3/3M", {"armor": 2})], on_map=("112a 2010", "3t1 6020, 3t2 6020"))
    field.activate("3/3m")
    assert [unit.hex for unit in field.game.of(NATO)] == [6020, 6020]

    field.give(NATO, "merge 3t2 3t1", "march 3t2", "move 3t2 4001")
    assert (field.steps("3t2"), field.unit("3t2").hex) == (2, 4001)


@pytest.mark.rule("19.25", "6.22")
def test_a_split_may_take_the_counter_of_reinforcements_who_then_wait_for_another():
    field = expecting(nato=[force("3/3M", {"armor": 2})], on_map=("112a 2010", "3t1:2 6020"))
    field.activate("3/3m")
    assert field.refused(NATO, "split 3t1 1") == "6.24"
    assert list(field.game.decision(NATO).choices(["split", "3t1", "1"])) == ["3t2"]
    field.give(NATO, "split 3t1 1 3t2")
    assert [(unit.hex, unit.steps) for unit in field.game.of(NATO)] == [(6020, 1), (6020, 1)]

    field.give(NATO, "merge 3t2 3t1", "march 3t1 3t2")
    assert field.refused(NATO, "split 3t1 1 3t2") == "6.24"
    field.give(NATO, "move 3t2 4001")
    assert (field.steps("3t1"), field.steps("3t2")) == (2, 2)


@pytest.mark.rule("19.26")
def test_some_may_be_held_back_for_a_later_turn():
    field = expecting(nato=[force("2/3M", {"armor": 8})])
    field.activate("2/3m")
    field.give(NATO, "split 2t1 3", "march 2t1 2t2", "move 2t1 4003", "done")
    assert field.refused(NATO, "march 2t1") == "4.63"
    field.skip_to("Reserve", NATO)
    assert field.refused(NATO, "reserve 2t2") == "19.2"

    field.skip_to("Planning")
    field.activate("2/3m")
    field.give(NATO, "march 2t2", "move 2t2 4002")
    assert hexes(field, "2t1", "2t2") == [4003, 4002]


@pytest.mark.rule("19.26")
def test_no_reinforcement_enters_by_reaction():
    field = expecting(nato=[force("1/3M", {"armor": 2})], on_map=("112a 4004", "1m1 4003, 1m2 4002"))
    field.give(NATO, "standing reaction ask")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 4003", "done")

    assert field.refused(NATO, "react 1t1") == "19.26"


@pytest.mark.rule("19.27")
def test_example_22_between_4001_and_4801_there_are_three_hexes_to_enter_by_in_any_combination():
    wurzburg = stock("20.1").map
    ground = {name: getattr(wurzburg, name) for name in ("roads", "highways", "autobahns")}
    field = expecting([force("57G", {"57T": 9}, "east edge and rows 40-48")], ground=ground)
    field.activate("57g", "57t march")
    assert entries(field.game, field.unit("57t1")) == [4001, 4401, 4801]

    field.give(PACT, "split 57t1 3", "split 57t1 3", "march 57t1")
    field.give(PACT, "move 57t1 4001", "move 57t2 4401", "move 57t3 4801")
    assert hexes(field, "57t1", "57t2", "57t3") == [4001, 4401, 4801]


def coming_on(nato, enter="4001", task="march", *standing):
    field = expecting([force("57G", {"57T": 9}, enter)], on_map=("112a 2010", nato))
    field.give(NATO, *standing)
    field.activate("57g", f"57t {task}")
    field.give(PACT, f"{task} 57t1")
    return field


@pytest.mark.rule("19.28")
@pytest.mark.parametrize("nato", ["1m1 4801", "1m1 4802"])
def test_an_entry_that_is_held_or_controlled_moves_to_the_nearest_road_of_the_edge(nato):
    field = coming_on(nato, "4801")

    assert entries(field.game, field.unit("57t1")) == [4401]
    field.give(PACT, "move 57t1 4401")
    assert field.unit("57t1").hex == 4401


@pytest.mark.rule("19.28")
def test_between_equally_near_entries_the_opponent_chooses():
    field = coming_on("1m1 4002", "4001", "march", "standing entry ask")
    assert field.refused(NATO, "entry 4801") == "19.28"

    field.give(NATO, "entry 3601")
    assert field.refused(PACT, "move 57t1 4401") == "19.27"
    field.give(PACT, "move 57t1 3601")


@pytest.mark.rule("19.29")
@pytest.mark.parametrize(("task", "cost"), [("hasty", 2), ("march", 0.5)])
def test_the_first_hex_costs_what_it_always_does(task, cost):
    field = coming_on("1m1 6020", task=task)
    field.give(PACT, "move 57t1 4001")

    assert spent(field, "57t1") == cost


@pytest.mark.rule("19.24")
def test_an_hq_in_the_corner_of_the_map_spends_nothing_on_reinforcements():
    field = expecting(nato=[force("1/3M", {"armor": 2})], on_map=("112a 5010", "3mn 1001"), command=(0, 0))
    field.activate("1/3m")

    assert field.refused(NATO, "hasty 1t1") == "5.33"


@pytest.mark.rule("19.28")
def test_the_opponent_is_not_asked_when_one_entry_is_the_nearest():
    assert coming_on("1m1 4802", "4801", "march", "standing entry ask").asked() == (PACT, "move")


@pytest.mark.parametrize(("hex", "reversible"), [(4801, True), (4001, False)])
def test_a_mission_cannot_be_taken_back_once_the_opponent_has_chosen_its_entry(hex, reversible):
    field = expecting([force("57G", {"57T": 9}, str(hex))], on_map=("112a 2010", f"1m1 {hex}"))
    field.activate("57g", "57t march")

    assert field.game.give(PACT, "march 57t1") == reversible


@pytest.mark.rule("6.21")
def test_forces_that_wait_at_different_entries_do_not_merge():
    field = expecting(nato=[force("1/3M", {"armor": 2}), force("1/3M", {"armor": 3}, "4801")])
    field.activate("1/3m")

    assert field.refused(NATO, "merge 1t1 1t2") == "6.21"


@pytest.mark.rule("6.22")
def test_a_counter_freed_in_the_reserve_phase_is_left_for_a_split_since_no_reinforcement_enters_then():
    field = expecting(nato=[force("3/3M", {"armor": 2})], on_map=("112a 2010", "3t1 6020, 3t2 6020"))
    field.skip_to("Reserve", NATO)
    field.give(NATO, "merge 3t2 3t1", "split 3t1 1")

    assert hexes(field, "3t1", "3t2") == [6020, 6020]


@pytest.mark.rule("6.24")
def test_a_counter_lost_to_the_enemy_is_left_for_a_split_until_its_side_next_activates():
    nato = "3m1:3 6020, 3m2 6020, 3m3 6020, 3m4 2011"
    field = expecting(nato=[force("3/3M", {"infantry": 2})], on_map=("112a:9 2010", nato))
    field.give(NATO, "standing defense hold")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2011", "done", "done", "done", dice=[5])
    field.give(NATO, "transfer 3m1 3m2 1", "split 3m1 1")

    assert field.unit("3m4").hex == 6020


@pytest.mark.rule("19.25", "6.42")
def test_reinforcements_take_the_counter_of_a_dummy_as_soon_as_it_is_lifted():
    field = expecting(nato=[force("3/3M", {"armor": 2})], on_map=("112a 2010", "3t1 6020, 3t2:0 6020"))
    field.activate("3/3m")
    field.give(NATO, "lift 3t2", "march 3t2", "move 3t2 4001")

    assert (field.steps("3t2"), field.unit("3t2").hex) == (2, 4001)


@pytest.mark.rule("19.24")
def test_an_hq_that_has_yet_to_enter_spends_nothing_on_a_unit_in_the_corner_of_the_map():
    field = expecting(nato=[force("3M", {"MN": 1})], on_map=("112a 5010", "1t1 1001"), command=(0, 0))
    field.activate("1/3m")

    assert field.refused(NATO, "hasty 1t1") == "5.33"


@pytest.mark.rule("19.27")
def test_a_force_does_not_come_on_by_the_entry_of_another_that_it_moves_with():
    field = expecting(nato=[force("1/3M", {"armor": 2}), force("1/3M", {"infantry": 3}, "4801")])
    field.activate("1/3m")
    field.give(NATO, "march 1t1 1m2")

    assert field.refused(NATO, "move 1t1 4001 with 1m2") == "8.14"


@pytest.mark.rule("19.28")
def test_a_city_that_nato_controls_blocks_a_pact_entry():
    field = expecting([force("57G", {"57T": 9}, "4801")], ground=GROUND | {"terrain": {"city": "4801"}})
    field.activate("57g", "57t march")
    field.give(PACT, "march 57t1", "move 57t1 4401")

    assert field.unit("57t1").hex == 4401


@pytest.mark.rule("19.22", "19.24")
def test_an_hq_off_the_map_pays_nothing_for_a_regiment_that_is_partly_on_it():
    field = expecting([force("39G", {"112": 1, "117": 1, "MN": 1})], command=(0, 0))
    assert field.refused(PACT, "plot 112 hasty") == "5.23"

    field.give(PACT, "plot 117 hasty")
    assert field.game.state.secrets[PACT].plots["117"].paid == ["39mn"]


@pytest.mark.rule("19.28")
def test_when_all_its_entries_are_blocked_a_force_takes_the_road_nearest_to_any_one_of_them():
    roads = {f"row {row}": f"edge {row}01 {row}02" for row in (33, 36, 42, 48)}
    arriving, on_map = [force("57G", {"57T": 9}, "3601 4801")], ("112a 2010", "1m1 3601, 1m2 4801")
    field = expecting(arriving, on_map=on_map, ground={"roads": roads})
    field.activate("57g", "57t march")

    assert entries(field.game, field.unit("57t1")) == [3301]


@pytest.mark.rule("4.48")
def test_a_unit_off_the_map_joins_its_regiment_if_one_of_its_entries_is_near_the_lead():
    field = expecting([force("39G", {"112": 3}, "4001 4801")], on_map=("112a 4003", "1m1 6020"))
    field.activate("39g", "112 march")
    field.give(PACT, "march 112a", "move 112b 4001")

    assert field.unit("112b").hex == 4001
