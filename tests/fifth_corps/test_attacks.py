"""Declaring an attack: its kinds and costs, who takes part, and multi-hex attacks (8.1 to 8.3)."""

from random import Random

import pytest

from engine.fifth_corps.events import Fought, Moved
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import declared, levels, nato_phase, terms, terrain
from tests.fifth_corps.positions import position


@pytest.mark.rule("8.11")
@pytest.mark.parametrize(
    ("kind", "halves", "result"), [("prepared", 12, (1, 1)), ("hasty", 6, (1, 0)), ("march", 4, (1, 0))]
)
def test_each_kind_of_attack_has_its_cost_and_reads_its_own_line(kind, halves, result):
    field = position("R29 2021", "U236 2020")
    fought = field.attack(PACT, f"2020 {kind} R29", die=4)
    assert (field.unit("R29").spent, fought.result) == (halves, result)


@pytest.mark.rule("8.11")
def test_a_flipped_stack_pays_a_point_more_and_cannot_afford_two_prepared_attacks():
    field = position("R29 2021", "U236 2020")
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "done")
    field.attack(PACT, "2020 prepared R29", die=1)
    assert field.unit("R29").spent == 14
    assert field.refused(PACT, "attack 2020 prepared") == "8.11"


def test_an_attack_needs_an_enemy_in_an_adjacent_hex():
    field = position("R29 2022", "U236 2020")
    assert field.refused(PACT, "attack 2020 hasty R29") == "8.1"
    assert field.refused(PACT, "attack 2021 hasty R29") == "8.1"


def test_a_reinforcement_does_not_attack_before_it_enters():
    field = nato_phase("TB20 0102", "U236 1010", later=((), [{"units": ["U232"], "enter": "west edge"}]))
    assert field.refused(NATO, "attack 0102 hasty U232") == "8.1"


@pytest.mark.parametrize(
    "order",
    [
        "attack",
        "attack 2020",
        "attack G134 hasty R29",
        "attack 2020 bold R29",
        "attack 2020 hasty U236",
        "battery",
        "battery X",
    ],
)
def test_a_misspelt_order_is_refused_as_notation(order):
    assert position("R29 2021", "U236 2020").refused(PACT, order) == ""


@pytest.mark.rule("8.13")
def test_a_unit_moves_before_between_and_after_its_attacks_for_one_friction_point():
    field = position("R29 2023", "D11:3 2020, H11:3 2017")
    field.give(PACT, "move R29 2021")
    field.attack(PACT, "2020 march", die=3)
    assert field.level("D11") is None
    field.give(PACT, "move R29 2020 2019 2018")
    field.attack(PACT, "2017 march", die=3)
    field.give(PACT, "move R29 2015", "done")
    assert (field.unit("R29").hex, levels(field, "R29 H11")) == (2015, [1, None])


@pytest.mark.rule("8.13", "8.14")
def test_one_enemy_may_be_attacked_again_and_again_but_not_by_a_unit_that_has_finished():
    field = position("R29 2021, T1 2121", "U236 2020")
    for words in ("prepared R29", "hasty R29", "prepared T1"):
        field.attack(PACT, f"2020 {words}", die=1)
    assert field.level("U236") == 3
    assert field.refused(PACT, "attack 2020 march R29") == "5.11"


@pytest.mark.rule("8.21")
@pytest.mark.parametrize("id", ["RG20", "AH20"])
def test_artillery_and_helicopters_never_attack_by_themselves(id):
    assert position(f"{id} 2021", "D11 2020").refused(PACT, f"attack 2020 prepared {id}") == "8.21"


@pytest.mark.rule("8.21")
def test_a_gun_with_no_line_unit_in_its_hex_is_not_named_among_the_attackers():
    field = position("R29 2021, RG20 2121", "D11 2020")
    assert field.refused(PACT, "attack 2020 prepared R29 RG20") == "8.21"


@pytest.mark.rule("8.22")
def test_example_02_one_to_three_is_the_least_against_broken_ground_whatever_the_shifts():
    field = position(
        "PA1 2021, EN206 2019, EN27 2120", "G131 2020, U236 2121", ground=terrain(broken="2020 2121")
    )
    assert field.refused(PACT, "attack 2121 prepared PA1") == "8.22"
    assert field.attack(PACT, "2020 prepared PA1", die=1).ratio == "1-3"
    two = position("EN206 2019, EN27 2120", "U236 2020", ground=terrain(broken="2020"))
    assert two.refused(PACT, "attack 2020 prepared EN206 EN27") == "8.22"


@pytest.mark.rule("8.22")
def test_an_attack_that_needs_its_artillery_cannot_go_in_without_it():
    field = declared("2020 prepared R29", "R29 2021, DG20 2023", "U236 2020", ground=terrain(city="2020"))
    assert field.refused(PACT, "done") == "8.22"
    field.give(PACT, "fire DG20", "done", dice=[1])
    assert field.events(Fought)[-1].ratio == "2-1"


def test_an_attack_that_is_called_off_costs_nothing():
    field = position("R29 2021, DG20 2023", "U236 2020")
    before = field.game.snapshot()
    field.give(PACT, "attack 2020 prepared R29", "fire DG20", "cancel")
    assert field.game.snapshot() == before


@pytest.mark.rule("8.23")
def test_a_unit_at_its_maximum_sits_out_an_attack_unharmed_but_defends():
    field = position("R29 2021, TB20:4 2021", "U236:4 2020, U232 2020")
    assert field.refused(PACT, "attack 2020 prepared TB20") == "8.23"
    fought = field.attack(PACT, "2020 prepared R29", die=6)
    assert (terms(fought.attack), terms(fought.defense)) == ({"R29": 13}, {"U236": 8, "U232": 5})
    assert levels(field, "R29 TB20") == [1, 4]


@pytest.mark.rule("8.31", "8.51", "8.52", "8.54")
def test_one_whole_hex_is_attacked_and_every_unit_takes_its_result_at_once():
    field = position("R29 2021, TB20 2021", "U236 2020, U232 2020, A11 2121")
    assert field.refused(PACT, "attack 2020 2121 prepared R29") == ""
    fought = field.attack(PACT, "2020 prepared R29", die=2)
    assert (fought.result, list(terms(fought.defense))) == ((1, 1), ["U236", "U232"])
    assert levels(field, "R29 TB20 U236 U232 A11") == [1, 1, 1, 1, 0]


@pytest.mark.rule("8.32")
def test_the_whole_stack_attacks_but_its_artillery_need_not():
    field = position("R29 2021, TB20 2021, RG20 2021", "U236 2020")
    assert terms(field.attack(PACT, "2020 prepared TB20", die=1).attack) == {"R29": 13, "TB20": 5}
    field.give(PACT, "done")
    assert levels(field, "R29 TB20 RG20") == [2, 2, 0]


@pytest.mark.rule("8.32")
def test_a_unit_cannot_attack_from_a_hex_whose_other_units_cannot_join_it():
    field = position("R29 2022, TB20 2021", "U236 2020")
    field.give(PACT, "move R29 2021")
    assert field.refused(PACT, "attack 2020 hasty") == "8.32"


@pytest.mark.rule("8.33")
def test_a_multi_hex_attack_is_prepared_and_by_fresh_units_of_one_division_or_of_none():
    field = position("R29 2021, T1 2019, T15 2120, R67 1821, EN206 2121", "U236 2020")
    assert field.refused(PACT, "attack 2020 hasty R29 T1") == "8.33"
    assert field.refused(PACT, "attack 2020 prepared R29 T15") == "8.33"
    field.give(PACT, "move R67 1921")
    assert field.refused(PACT, "attack 2020 prepared R29 R67") == "8.33"
    field.attack(PACT, "2020 prepared R29 T1 EN206", die=6)
    assert [field.unit(id).spent for id in ("R29", "T1", "EN206")] == [12, 12, 12]


@pytest.mark.rule("8.33")
def test_a_frozen_unit_cannot_join_a_multi_hex_attack():
    field = position("R29 2021, T1 2019", "U236 2020")
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "done")
    assert field.refused(PACT, "attack 2020 prepared R29 T1") == "5.2"


@pytest.mark.rule("8.33")
def test_a_nato_multi_hex_attack_is_by_one_nationality():
    field = nato_phase("TB20 2020", "U232 2021, A11 2121, G134 1921")
    assert field.refused(NATO, "attack 2020 prepared U232 G134") == "8.33"
    assert terms(field.attack(NATO, "2020 prepared U232 A11", die=1).attack) == {"U232": 5, "A11": 2}


@pytest.mark.rule("8.33")
def test_two_nato_divisions_of_one_nationality_join_in_a_multi_hex_attack():
    field = nato_phase("TB20 2020", "U232 2021, U210 2121")
    assert terms(field.attack(NATO, "2020 prepared U232 U210", die=1).attack) == {"U232": 5, "U210": 2}


@pytest.mark.rule("8.33")
def test_the_direct_fire_of_a_multi_hex_attack_keeps_to_one_division():
    field = declared("2020 prepared R29 T1", "R29 2021, RG39 2021, T1 2121", "U236 2020")
    assert field.refused(PACT, "fire RG39") == "8.33"
    field = declared("2020 prepared EN206 EN27", "EN206 2021, RG39 2021, EN27 2121, RG20 2121", "D11 2020")
    assert field.refused(PACT, "fire RG39 RG20") == "8.33"


@pytest.mark.rule("8.33")
@pytest.mark.parametrize("guns", ["RG39 RG20", "RG20 RG39"])
def test_indirect_fire_keeps_to_that_division_whichever_gun_is_named_first(guns):
    field = declared("2020 prepared EN206 EN27", "EN206 2021, RG39 2021, EN27 2121, RG20 2023", "D11 2020")
    assert field.refused(PACT, f"fire {guns}") == "8.33"


@pytest.mark.rule("8.22", "8.33")
def test_a_weak_multi_hex_attack_is_offered_the_guns_of_its_strongest_division():
    pact = "EN206 2021, RG39 2021, EN27 2121, RG20 2121, RK20 2023"
    field = declared("2020 prepared EN206 EN27", pact, "U236 2020")
    assert field.refused(PACT, "done") == "8.22"
    field.give(PACT, *field.game.decision(PACT).suggestion(Random(0)), "done", dice=[1])
    assert set(terms(field.events(Fought)[-1].attack)) == {"EN206", "EN27", "RG20", "RK20"}


@pytest.mark.rule("8.22")
def test_a_weak_nato_multi_hex_attack_may_count_on_the_guns_of_two_divisions():
    nato = "A11 2021, B11 2121, U23 2023, U220 2024"
    field = nato_phase("T1 2020", nato, ground=terrain(rough="2020", woods="2020"))
    assert field.attack(NATO, "2020 prepared A11 B11", "fire U23 U220", die=6).ratio == "1-1"


@pytest.mark.rule("8.22")
def test_a_weak_pact_attack_from_one_hex_may_count_on_the_guns_of_two_divisions():
    pact = "EN206 2021, RG20 2023, RG39 2024"
    field = position(pact, "U236 2020", ground=terrain(rough="2020", woods="2020"))
    assert field.attack(PACT, "2020 prepared EN206", "fire RG20 RG39", die=6).ratio == "1-1"


@pytest.mark.rule("8.34", "11.26")
def test_example_03_three_attacking_hexes_shift_two_columns_and_artillery_adds_none():
    field = position("R29 2021, T1 2121, R67 1921, DG20 2120", "U236 2020")
    fought = field.attack(PACT, "2020 prepared R29 T1 R67", "fire DG20", die=6)
    assert (fought.ratio, terms(fought.shifts)["extra hex"]) == ("4-1", 2)


@pytest.mark.rule("8.35")
def test_only_one_stack_goes_on_after_a_multi_hex_attack():
    field = position("R29 2021, T1 2121", "U236 2020")
    field.attack(PACT, "2020 prepared R29 T1", die=3)
    assert field.refused(PACT, "attack 2020 hasty") == "8.35"
    field.attack(PACT, "2020 hasty T1", die=1)
    assert field.refused(PACT, "attack 2020 hasty R29") == "5.11"
    assert field.unit("R29").flipped


@pytest.mark.rule("8.35", "5.14")
def test_a_gun_that_fired_from_a_stack_that_does_not_go_on_has_finished_too_but_may_flip():
    field = position("R29 2021, RG20 2021, T1 2121, DG20 2121", "U236 2020", ground=terrain(city="2021"))
    field.attack(PACT, "2020 prepared R29 T1", "fire RG20", die=6)
    field.attack(PACT, "2020 march T1", die=1)
    assert field.refused(PACT, "move RG20 2022") == "5.11"
    assert (field.level("RG20"), field.unit("RG20").flipped) == (2, False)
    field.give(PACT, "flip RG20", "move DG20 2122", "done")
    field.give(NATO, "done")
    field.give(PACT, "move RG20 2022")
    assert field.unit("RG20").hex == 2022


@pytest.mark.rule("8.35", "9.52")
def test_such_a_gun_may_go_on_with_its_stack_and_is_not_flipped_at_its_maximum():
    pact = "R29 2021, RG20 2021, T1 2121, DG20:4 2121"
    field = position(pact, "U236 2020", ground=terrain(city="2021"))
    field.attack(PACT, "2020 prepared R29 T1", "fire RG20 DG20", die=5)
    field.give(PACT, "move R29 RG20 2022")
    assert (field.unit("RG20").hex, field.level("DG20")) == (2022, 5)
    field.refused(PACT, "flip DG20")


@pytest.mark.rule("8.35")
def test_stacks_that_advance_into_one_hex_do_not_go_on_as_one():
    field = position("R29 2021, TB20 2121", "D11:3 2020")
    field.attack(PACT, "2020 prepared R29 TB20", die=6)
    field.give(PACT, "advance R29 2020", "advance TB20 2020", "done")
    assert field.refused(PACT, "move R29 TB20 2019") == "8.35"
    field.give(PACT, "move TB20 2019")
    assert field.unit("R29").stage == "done"


@pytest.mark.rule("8.32")
@pytest.mark.parametrize(("pact", "case"), [("TB20 2022, R29 2021", "8.32"), ("TB20 2022", "5.11")])
def test_a_unit_that_has_finished_keeps_the_fresh_units_in_its_hex_from_attacking(pact, case):
    field = position(pact, "U236 2020")
    field.give(PACT, "move TB20 2021", "halt")
    assert field.refused(PACT, "attack 2020 hasty TB20") == case


@pytest.mark.rule("8.13")
def test_a_gun_that_moves_on_with_the_attackers_does_not_give_them_back_what_they_spent():
    field = position("R29 2021, RG20 2021", "U23:5 2020")
    field.attack(PACT, "2020 prepared R29", die=1)
    field.give(PACT, "advance R29 RG20 2020", "done")
    assert field.refused(PACT, "move R29 RG20 2013") == "5.1"
    field.give(PACT, "move R29 RG20 2014")
    assert field.events(Moved)[-1].spent == 24
