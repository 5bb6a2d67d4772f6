"""Stacking (7), and averaged Friction Point levels."""

import pytest

from engine.core.news import Announced
from engine.fifth_corps.friction import average
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.moves import cost, natos_phase, second_phase
from tests.fifth_corps.positions import position

rule = pytest.mark.rule
AVERAGED = {"averaging": "on"}
# 7.4, as printed.
AVERAGES = ("011223", "112233", "122334", "223344", "233445", "334455")


def levels(field, ids):
    return [field.level(id) for id in ids.split()]


@rule("7.11")
def test_the_pact_keeps_three_units_in_a_hex_and_loses_a_fourth_of_its_choice():
    field = position("R29 2020, TB20 2020, RG20 2021, DG20 2021", "U236 1010")
    field.give(PACT, "move RG20 2020")
    assert not any("overstacked" in each for each in field.game.decision(PACT).forfeits())
    field.give(PACT, "move DG20 2020")
    assert any("2020 is overstacked" in each for each in field.game.decision(PACT).forfeits())
    field.give(PACT, "done")
    assert field.asked() == (PACT, "overstack")
    field.give(PACT, "lose TB20")
    assert field.game.state.tallies[PACT].lost == ["TB20"]
    assert field.asked() == (NATO, "operate")


@rule("7.11")
@pytest.mark.parametrize("others", ["TB20 2020", "TB20 2020, RG20:4 2020"])
def test_of_two_regiments_in_a_hex_one_is_lost(others):
    field = position(f"R29 2020, {others}, T1 2021", "U236 1010")
    field.give(PACT, "move T1 2020", "done")
    assert field.refused(PACT, "lose TB20") == "7.0"
    field.give(PACT, "lose T1")
    assert field.asked() == (NATO, "operate")


@pytest.mark.parametrize("order", ["lose", "lose T1 R29"])
def test_the_loss_for_overstacking_is_named_one_unit_at_a_time(order):
    field = position("R29 2020, T1 2021", "U236 1010")
    field.give(PACT, "move T1 2020", "done")
    assert field.refused(PACT, order) == "7.0"


@rule("7.12")
def test_nato_loses_a_third_unit_in_a_hex():
    field = natos_phase("R29 0540", "U236 2020, U132 2020, U23 2021")
    field.give(NATO, "move U23 2020", "done", "lose U236")
    assert [unit.id for unit in field.game.at(2020)] == ["U132", "U23"]


@rule("7.12")
def test_nato_nationalities_pass_through_each_other_but_do_not_stop_together():
    field = natos_phase("R29 0540", "U236 2021, G134 2020")
    assert field.refused(NATO, "move U236 2020") == "7.12"
    assert cost(field, NATO, "U236 2020 2019") == 2


@rule("7.12")
def test_nationalities_that_share_a_hex_neither_attack_from_it_nor_move_as_one():
    field = natos_phase("R29 2021", "U236 2020, G134 2020")
    assert field.refused(NATO, "attack 2021 hasty U236") == "7.12"
    assert field.refused(NATO, "move U236 G134 2019") == "7.12"
    assert cost(field, NATO, "U236 2019") == 7


@rule("7.22")
def test_a_hex_may_be_overstacked_for_a_while():
    field = position("R29 2021, T1 2020", "U236 1010")
    field.give(PACT, "move R29 2020", "move T1 2019", "done")
    assert (field.asked(), field.game.state.tallies[PACT].lost) == ((NATO, "operate"), [])


@rule("7.22")
def test_an_attack_anywhere_enforces_the_limits():
    field = position("R29 3021, T1 3020, R67 2021", "U236 2020")
    field.give(PACT, "move R29 3020", "attack 2020 hasty R67", "done")
    assert field.asked() == (PACT, "overstack")
    field.give(PACT, "lose T1", dice=[3])
    assert field.game.state.tallies[PACT].lost == ["T1"]


@rule("7.21")
def test_a_stack_pays_as_one_unit_and_each_of_it_gains_a_point():
    field = position("R29:1 2030, TB20 2030, RG20:3 2030", "U236 1010")
    assert cost(field, PACT, "R29 TB20 RG20 2018") == 12
    field.give(PACT, "halt")
    assert levels(field, "R29 TB20 RG20") == [2, 1, 4]
    assert all(unit.flipped for unit in field.game.at(2018))


@rule("7.31")
def test_example_16_the_average_table_is_the_mean_rounded_up():
    assert tuple("".join(str(average(a, b)) for b in range(6)) for a in range(6)) == AVERAGES


@rule("7.31", "9.43")
@pytest.mark.parametrize(("mover", "resident", "both"), [(0, 4, 3), (3, 1, 3), (2, 3, 3), (0, 2, 2)])
def test_levels_are_averaged_after_the_movers_point_for_operating(mover, resident, both):
    field = position(f"R29:{mover} 2021, TB20:{resident} 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "move R29 2020", "halt")
    assert levels(field, "R29 TB20") == [both, both]


@rule("9.43")
def test_an_averaged_stack_gains_and_sheds_friction_as_one():
    field = position("R29:2 2021, TB20:1 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "move R29 2020", "done")
    field.give(NATO, "done")
    field.give(PACT, "move R29 TB20 2019", "done")
    assert levels(field, "R29 TB20") == [3, 3]
    field.next_turn()
    assert levels(field, "R29 TB20") == [2, 2]


@rule("7.32")
@pytest.mark.parametrize("id", ["RG20", "AH20"])
def test_artillery_and_helicopters_keep_their_own_levels(id):
    field = position(f"R29 2021, {id}:4 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "move R29 2020", "halt")
    assert (levels(field, f"R29 {id}"), field.unit(id).flipped) == ([1, 4], False)
    field = position(f"R29 2021, {id}:3 2021, TB20:3 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, f"move R29 {id} 2020", "halt")
    assert levels(field, f"R29 TB20 {id}") == [2, 2, 4]


@rule("7.33")
@pytest.mark.parametrize("resident", [0, 1])
def test_an_unflipped_unit_that_is_joined_is_flipped_and_so_may_move_later(resident):
    field = position(f"R29 2022, TB20:{resident} 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "done")
    assert field.refused(PACT, "move TB20 2019") == "5.2"
    field.give(PACT, "move R29 2020", "halt")
    assert (levels(field, "R29 TB20"), field.unit("TB20").flipped) == ([2, 2], True)
    assert cost(field, PACT, "TB20 2019") == 2


def test_levels_are_not_averaged_after_an_advance():
    field = position("R29 2022, TB20:3 2019", "U23:5 2020", options=AVERAGED)
    field.give(PACT, "move R29 2021")
    field.attack(PACT, "2020 prepared", die=1)
    field.give(PACT, "advance R29 2020 2019", "done", "halt")
    assert levels(field, "R29 TB20") == [1, 3]


def test_levels_are_not_averaged_after_an_attack_made_without_moving():
    field = position("R29 2021, TB20:4 2021", "U236 2020", options=AVERAGED)
    loss = field.attack(PACT, "2020 prepared R29", die=6).losses[0]
    field.give(PACT, "halt")
    assert levels(field, "R29 TB20") == [loss + 1, 4]


def test_a_unit_that_is_dropped_is_not_averaged_with_the_stack_that_goes_on():
    field = position("R29 2021, TB20:2 2021", "U236 1010", options=AVERAGED)
    field.give(PACT, "move R29 TB20 2020", "move R29 2019", "halt")
    assert levels(field, "R29 TB20") == [1, 3]


@rule("7.32")
def test_a_gun_that_joins_a_unit_leaves_it_as_it_was():
    field = position("RG20:2 2021, R29 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "move RG20 2020", "halt")
    assert (levels(field, "RG20 R29"), field.unit("R29").flipped) == ([3, 0], False)


@rule("7.34")
def test_by_default_each_unit_keeps_its_level_and_a_result_may_destroy_only_some():
    field = second_phase("R29 2021, TB20:2 2020")
    field.give(PACT, "move R29 2020", "halt")
    assert levels(field, "R29 TB20") == [2, 3]
    field = position("R29 2021, RG20 2021", "G134:4 2020, G136 2020")
    loss = field.attack(PACT, "2020 prepared R29", "fire RG20", die=1).losses[1]
    assert levels(field, "G134 G136") == [None, loss]


@rule("7.35")
def test_levels_stay_apart_if_the_average_would_destroy_a_unit():
    field = position("R29:4 2021, TB20:4 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "move R29 2020", "halt")
    assert levels(field, "R29 TB20") == [5, 4]


@rule("7.35")
def test_an_average_may_bring_a_unit_to_its_maximum():
    field = position("R29:4 2021, TB20:3 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "move R29 2020", "halt")
    assert levels(field, "R29 TB20") == [4, 4]


@pytest.mark.parametrize(
    ("pact", "movers", "sums"),
    [
        ("R29 2021, TB20:2 2021, TB23:1 2020", "R29 TB20", "3 and 1"),
        ("R29 2021, TB20:3 2020, TB23:1 2020", "R29", "1 and 3"),
    ],
)
def test_the_movers_and_those_present_each_bring_their_highest_level_to_the_average(pact, movers, sums):
    field = position(pact, "U236 1010", options=AVERAGED)
    field.give(PACT, f"move {movers} 2020", "halt")
    assert levels(field, "R29 TB20 TB23") == [2, 2, 2]
    assert field.events(Announced)[-1].text() == f"FP levels in 2020: {sums} average to 2"


def test_a_unit_does_not_slip_away_before_it_is_averaged_with_one_that_has_joined_it():
    field = position("R29:2 2021, TB20 2020", "U236 1010", options=AVERAGED)
    field.give(PACT, "move R29 2020")
    assert field.refused(PACT, "move TB20 2019") == "7.3"
    field.give(PACT, "halt", "move TB20 2019")


def test_levels_are_averaged_when_a_unit_moves_on_from_its_advance():
    field = position("R29 2021, TB20:3 2019", "U23:5 2020", options=AVERAGED)
    field.attack(PACT, "2020 prepared R29", die=1)
    field.give(PACT, "advance R29 2020", "done", "move R29 2019", "halt")
    assert levels(field, "R29 TB20") == [2, 2]
