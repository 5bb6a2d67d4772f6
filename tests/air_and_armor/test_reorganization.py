"""Steps and counters (6.1), and how they are rearranged (6.2)."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine.air_and_armor.scenario import NATO, PACT, Force, Stage
from engine.core.decisions import END
from tests.air_and_armor.kits import stock
from tests.air_and_armor.positions import EVEN, Field, position


def setting_up(formation):
    """NATO is about to deploy a whole formation under the Standard rules."""
    kit = stock("20.1")
    pact, nato = kit.scenario.sides
    sides = (pact, replace(nato, forces=(Force(formation, area="anywhere"),)))
    setup = (Stage("NATO", "deploy"),)
    return Field(replace(kit, scenario=replace(kit.scenario, sides=sides, setup=setup)))


def strengths(field):
    return {unit.id: unit.steps for unit in field.game.of(NATO)}


def nato_to_act(nato, **more):
    field = position("112a:9 2010", nato, **more)
    field.activate("1/3m")
    return field


@pytest.mark.rule("6.13")
def test_example_03_a_formation_has_the_counters_and_steps_of_its_table():
    game = setting_up("3/3M").game
    kinds = {game.type(unit) for unit in game.of(NATO)}
    steps = {kind: sum(unit.steps for unit in game.of(NATO) if unit.id in kind.ids) for kind in kinds}
    table = {kind.values: (len(kind.ids), steps[kind]) for kind in kinds}
    assert table == {"6-5": (2, 4), "3-2": (4, 8), "1-10-1": (1, 1)}


@pytest.mark.rule("6.14", "6.15")
def test_example_04_the_steps_may_be_spread_over_every_counter():
    field = setting_up("3/3M")
    field.give(NATO, "split 3t1 2", "split 3m1 2", "split 3m1 2", "split 3m1 2")
    field.give(NATO, *(f"place {id} {4010 + n}" for n, id in enumerate(strengths(field))), "done")
    assert sorted(unit.steps for unit in field.game.on_map(NATO)) == [1, 2, 2, 2, 2, 2, 2]


@pytest.mark.rule("6.14", "6.15")
def test_example_05_or_kept_on_one_counter_of_each_type():
    field = setting_up("3/3M")
    field.give(NATO, "place 3hq 4010", "place 3t1 4011", "place 3m1 4012", "done")
    assert strengths(field) == {"3hq": 1, "3t1": 4, "3m1": 8}
    assert [len(field.game.spares(field.game.theatre.type_of[id])) for id in ("3t1", "3m1")] == [1, 3]


@pytest.mark.rule("6.15", "6.16")
def test_example_06_steps_go_only_on_counters_of_their_type_and_an_hq_is_one_step():
    field = setting_up("3/3M")
    assert field.refused(NATO, "transfer 3m1 3t2 2") == "6.21"
    assert field.refused(NATO, "transfer 3m1 3hq 2") == "6.16"
    assert nato_to_act("1hq 4010, 2hq 4010").refused(NATO, "merge 1hq 2hq") == "6.16"


@pytest.mark.rule("6.17")
def test_the_standard_game_has_no_engineers():
    field = setting_up("35")
    assert set(strengths(field)) == {"35hq", "35t1", "35m1", "35at", "35art"}
    field.refused(NATO, "place 35eng 4010")


@pytest.mark.rule("6.14")
def test_a_counter_holds_nine_steps_at_most():
    field = nato_to_act("1t1:8 4010, 2t1:2 4010")
    assert field.refused(NATO, "merge 2t1 1t1") == "6.14"
    field.give(NATO, "transfer 2t1 1t1 1")
    assert field.steps("1t1") == 9


@pytest.mark.rule("6.21")
def test_example_07_steps_pass_only_between_like_units_in_one_hex():
    pact = "112a:2 2010, 39t1 2010, 117a 2010, 112b 2011, 216a 2020, 20t1 2021"
    field = position(pact, "1t1 4010")
    for order in ("merge 112a 39t1", "merge 112a 117a", "transfer 112a 117b 1", "merge 112a 112b"):
        assert field.refused(PACT, order) == "6.21"
    assert "values" in field.game.refusal(PACT, "transfer 216a 20t2 1").reason
    assert nato_to_act("35t1 4010, 36t1 4010, 1t1 4012").refused(NATO, "merge 35t1 36t1") == "6.21"


@pytest.mark.rule("6.22", "6.24")
def test_a_split_needs_a_spare_counter_and_a_merger_frees_one():
    field = position("112a:4 2010, 112b:2 2012, 112c:3 2012", "1t1 4010")
    assert field.refused(PACT, "split 112a 1") == "6.24"
    field.give(PACT, "merge 112c 112b")
    assert (field.steps("112b"), field.steps("112c")) == (5, 0)
    assert field.refused(PACT, "split 112a 4") == "6.24"
    field.give(PACT, "split 112a 3")
    assert [(unit.id, unit.steps) for unit in field.game.at(2010)] == [("112a", 1), ("112c", 3)]


@pytest.mark.rule("6.24")
def test_an_eliminated_counter_can_be_used_for_a_split():
    field = position("112a:4 3010, 112b 3012, 112c 2010", "1t1:4 2012")
    field.give(PACT, "standing defense hold")
    field.activate("1/3m")
    field.give(NATO, "hasty 1t1 2010", "move 1t1 2011", "done", dice=[5])
    field.give(NATO, "done", "done")
    field.give(PACT, "split 112a 2")
    assert (field.unit("112c").hex, field.steps("112c")) == (3010, 2)


@pytest.mark.rule("6.23")
def test_a_transfer_keeps_the_total_and_costs_nothing_within_a_brigade():
    field = nato_to_act("1t1:5 4010, 1t2:2 4010")
    assert field.refused(NATO, "transfer 1t2 1t1 3") == "6.23"
    field.give(NATO, "transfer 1t1 1t2 4")
    assert (strengths(field), field.game.state.command_spent) == ({"1t1": 1, "1t2": 6}, {})


@pytest.mark.rule("6.25")
@pytest.mark.parametrize(
    "order", ["transfer 1t1 1t2 1", "transfer 1t2 1t1 1", "merge 1t1 1t2", "split 1t1 1"]
)
def test_a_used_unit_makes_all_in_a_reorganization_used(order):
    field = nato_to_act("1t1:3 4010, 1t2:3 4010")
    field.give(NATO, "march 1t1", "done", order)
    unused = [unit.id for unit in field.game.at(4010) if not unit.used]
    assert unused == ["1t2"] * order.startswith("split")


def test_reorganizing_during_a_mission_gains_no_movement_and_no_recruits():
    field = nato_to_act("1t1:3 4010, 1t2 4012, 1t3 4012")
    field.give(NATO, "assault 1t1 1t2", "move 1t1 4012")
    assert field.refused(NATO, "merge 1t3 1t1") == "6.2"
    field.give(NATO, "merge 1t1 1t2", "split 1t2 2")
    assert field.refused(NATO, "move 1t1 4014") == field.refused(NATO, "move 1t2 4014") == "8.11"


@pytest.mark.rule("6.26", "5.35")
def test_example_08_nato_changes_a_units_brigade_for_a_point_from_the_receivers_superior():
    assert (
        nato_to_act("1t1:2 4010, 1hq 4012, 2m1 4014", command=(0, 0)).refused(NATO, "transfer 1t1 2t1 2")
        == "6.26"
    )
    field = nato_to_act("1t1:2 4010, 2hq 4012", command=(0, 0))
    field.give(NATO, "transfer 1t1 2t1 2")
    assert [(unit.id, unit.steps) for unit in field.game.at(4010)] == [("2t1", 2)]
    assert field.game.state.command_spent == {"2hq": 1}
    assert "1t1" in field.game.spares(field.game.theatre.type_of["1t1"])


@pytest.mark.rule("6.26")
def test_steps_keep_their_nationality():
    assert nato_to_act("1t1:2 4010, 36t1 4010").refused(NATO, "transfer 1t1 36t1 1") == "6.21"


@pytest.mark.rule("6.26")
def test_a_unit_may_change_its_brigade_in_the_middle_of_a_mission():
    field = nato_to_act("1t1:2 4010, 2m1 4020")
    field.give(NATO, "march 1t1", "move 1t1 4015")
    assert "2t1" in field.game.decision(NATO).choices(["transfer", "1t1"])
    field.give(NATO, "transfer 1t1 2t1 2")
    assert field.refused(NATO, "move 2t1 4017") == "8.11"
    field.give(NATO, "move 2t1 4016", "done")
    assert (field.unit("2t1").used, field.game.state.command_spent) == (True, {"off-map": 1})


def test_no_points_are_spent_on_transfers_before_play_though_the_pact_has_planned():
    setup = [{"side": "Pact", "do": "plan"}, {"side": "NATO", "do": "deploy", "name": "last"}]
    later = ((), [{"formation": "2/3M", "area": "4020 4021 4022", "stage": "last"}])
    field = position("112a 2010", "1t1:4 4010", later=later, setup=setup)
    field.give(PACT, "done")
    assert field.refused(NATO, "transfer 1t1 2t4 1") == "6.26"


@pytest.mark.rule("6.22", "19.25")
def test_reinforcements_take_a_counter_as_soon_as_a_merger_frees_it():
    later = ((), [{"formation": "2/3M", "only": {"infantry": 2}, "enter": "7010"}])
    ground = {"roads": {"road": "6910 7010"}}
    field = position("112a 2010", "2m1 4010, 2m2 4010", later=later, ground=ground)
    field.activate("2/3m")
    field.give(NATO, "merge 2m2 2m1", "march 2m2", "move 2m2 7010")
    assert field.steps("2m2") == 2


@pytest.mark.rule("6.14", "6.22", "6.23", "6.24")
@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_reorganizations_keeps_every_step_in_its_hex(seed):
    rng, side = Random(seed), seed % 2
    pact = "112a:6 2010, 112b:3 2010, 117a:5 2012, 39t1:4 2012, 39art1:3 2014, 39mn 2014"
    nato = "1t1:6 4010, 2t1:4 4010, 1m1:5 4012, 2m1:3 4012, 35m1:2 4012, 3art1:5 4014, 3mn 4014, cavt 4014"
    field = position(pact, nato, command=(0, 9))
    field.plan(first=side)
    game, verbs = field.game, ("split", "merge", "transfer", "dummy", "lift")

    def census():
        totals = Counter()
        for unit in game.of(side):
            kind = game.type(unit)
            totals[unit.hex, kind.nation, kind.values, kind.key * (side == PACT)] += unit.steps
        return +totals

    start, given = census(), set()
    for _ in range(60):
        decision = game.decision(side)
        words = [rng.choice([word for word in decision.choices([]) if word in verbs])]
        while (word := rng.choice(decision.choices(words))) != END:
            words.append(word)
        field.give(side, " ".join(words))
        given.add(words[0])
        ours = game.of(side)
        assert census() == start
        assert all(unit.steps == 0 if unit.dummy else 1 <= unit.steps <= 9 for unit in ours)
        assert sum(unit.dummy for unit in ours) <= 2
        assert sorted(unit.id for unit in game.state.units) == sorted(game.units)
        assert Counter(game.state.command_spent) <= Counter({"3mn": 2, "off-map": 9})
        assert all(unit.veiled and not unit.steps for unit in game.view(1 - side).of(side))
    assert given >= {"split", "merge", "transfer", "dummy"}


@pytest.mark.parametrize("order", ["split 112a some", "dummy 112a twice"])
def test_a_reorganization_that_is_wrongly_worded_is_answered_with_its_usage(order):
    assert position("112a:4 2010", "1t1 4010").misread(PACT, order)


@pytest.mark.parametrize("taker", ["nobody", "112b", "1t1"])
def test_steps_go_only_to_another_counter_of_their_own_side(taker):
    refusal = nato_to_act("1t1:2 4010").game.refusal(NATO, f"transfer 1t1 {taker} 1")
    assert refusal.reason == f"You have no other counter {taker!r}."


@pytest.mark.rule("6.24")
def test_a_split_goes_only_to_a_counter_that_is_out_of_play():
    assert position("112a:4 2010, 112b 2010", "1t1 4010").refused(PACT, "split 112a 1 112b") == "6.24"


@pytest.mark.rule("6.41")
def test_a_dummy_needs_a_spare_counter_even_when_no_other_unit_is_left_in_play():
    field = position("112a:7 2010, 112b 3010, 112c 3012", "1hq 2011")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2011", "done", dice=[5])
    assert field.refused(PACT, "dummy 112a") == "6.41"


@pytest.mark.rule("6.26")
def test_a_dummy_has_no_steps_to_give_to_another_brigade():
    assert nato_to_act("1t1 4012, 1t2:0 4010, 2t1 4010").refused(NATO, "merge 1t2 2t1") == "6.23"


@pytest.mark.rule("6.26", "18.3")
@pytest.mark.parametrize("points", [1, 2])
def test_at_night_a_change_of_brigade_is_offered_only_while_two_points_are_left(points):
    field = nato_to_act("1t1:2 4010, 2m1 4020", command=(0, points), first_turn=7)
    assert ("2t1" in field.game.decision(NATO).choices(["transfer", "1t1"])) == (points == 2)
    assert ("transfer" in field.game.decision(NATO).choices([])) == (points == 2)


@pytest.mark.rule("8.15")
@pytest.mark.parametrize(("giver", "taker"), [("1t1", "1t2"), ("1t2", "1t1")])
def test_a_moving_unit_that_merges_still_ends_its_move_when_another_sets_out(giver, taker):
    field = nato_to_act("1t1 4010, 1t2 4011, 1t3 4020")
    field.give(NATO, "march 1t1 1t2 1t3", "move 1t1 4011", f"merge {giver} {taker}", "move 1t3 4021")
    assert field.refused(NATO, f"move {taker} 4012") == "8.15"


@pytest.mark.rule("6.16")
def test_an_hq_gives_its_step_to_no_other_counter():
    assert nato_to_act("1hq 4010, 1t1 4010").refused(NATO, "transfer 1hq 1t1 1") == "6.16"


@pytest.mark.rule("6.42")
def test_a_dummy_that_takes_in_another_is_still_a_dummy():
    field = nato_to_act("1t1 4010, 1t2:0 4012, 1t3:0 4012")
    field.give(NATO, "merge 1t3 1t2")
    assert [unit.id for unit in field.game.of(NATO) if unit.dummy] == ["1t2"]


@pytest.mark.rule("6.42")
def test_no_dummy_is_made_next_to_the_enemy():
    assert nato_to_act("1t1:2 2011").refused(NATO, "dummy 1t1") == "6.42"


def test_the_spare_counters_offered_for_a_transfer_are_those_of_other_designations():
    offered = set(nato_to_act("1t1:2 4010, 2t1 4020").game.decision(NATO).choices(["transfer", "1t1"]))
    assert offered == {"2t2", "2t3", "2t4"}


@pytest.mark.rule("6.14")
def test_ten_steps_are_no_number_to_split_off():
    assert nato_to_act("1t1:8 4010").misread(NATO, "split 1t1 10")


@pytest.mark.rule("6.24")
def test_no_steps_are_offered_to_split_off_while_there_is_no_spare_counter():
    field = nato_to_act("3t1:2 4010, 3t2:2 4012, 1t1:8 4014")
    assert field.game.decision(NATO).choices(["split", "3t1"]) == []


@pytest.mark.rule("6.26")
def test_with_no_regiment_to_plot_a_turn_is_under_way_at_once_and_steps_may_pass_between_brigades():
    field = position("112a 2010, 39mn 6020", "1t1:8 2011, 1m1:8 4010, 2m1 4010")
    field.give(PACT, "standing defense hold")
    field.activate("1/3m")
    field.give(NATO, "hasty 1t1 2010", "done", dice=[5])
    field.skip_to("Reserve", NATO)
    field.give(NATO, "done", dice=[EVEN])  # the next turn opens with its initiative
    field.give(NATO, "transfer 1m1 2m1 1")
    assert (field.game.state.turn, field.game.state.command_spent) == (2, {"off-map": 1})


@pytest.mark.rule("6.26")
def test_units_of_one_brigade_are_offered_a_merger_though_there_is_no_point_for_one_with_another():
    field = nato_to_act("1m1 4010, 1m2 4010, 2m1 4010", command=(3, 0))
    assert field.game.decision(NATO).choices(["merge"]) == ["1m1", "1m2"]
