"""Friction Points (9)."""

import pytest

from engine.core.news import Announced
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.moves import natos_phase
from tests.fifth_corps.positions import position

rule = pytest.mark.rule


def state(field, id):
    return field.level(id), field.unit(id).flipped


def hit(id, level):
    """A NATO unit after a result of exactly 1."""
    for die in range(1, 7):
        field = position(
            "TB20 2021", f"{id}:{level} 2020", ground={"terrain": {"woods": "2020", "broken": "2020"}}
        )
        if field.attack(PACT, "2020 prepared TB20", die=die).losses[1] == 1:
            return field.level(id)
    raise AssertionError("no such result")


@rule("maximum-fp-levels")
@pytest.mark.parametrize(("id", "maximum"), [("A11", 3), ("U132", 4), ("G161", 4), ("U23", 5), ("AH11", 5)])
def test_a_unit_lives_at_its_maximum_and_is_destroyed_above_it(id, maximum):
    assert (hit(id, maximum - 1), hit(id, maximum)) == (maximum, None)


@rule("maximum-fp-levels")
def test_example_08_a_us_battalion_at_four_is_destroyed_by_one_more():
    assert hit("U132", 4) is None


@rule("9.44", "maximum-fp-levels")
def test_example_18_an_unflipped_regiment_at_four_is_flipped_by_its_fifth_point():
    field = natos_phase("R29:4 2021, T1:3 3021", "U132 2020, U232 3020")
    assert field.attack(NATO, "2021 prepared U132", die=1).losses[1] == 1
    assert field.attack(NATO, "3021 prepared U232", die=1).losses[1] == 1
    assert (state(field, "R29"), state(field, "T1")) == ((5, True), (4, False))


@rule("9.44")
def test_a_fifth_point_flips_no_gun():
    field = position("DG20:4 2024, R29 2030", "U23 2020")
    field.give(PACT, "battery DG20 U23", dice=[6])
    assert state(field, "DG20") == (5, False)


@rule("9.21")
def test_a_phase_of_moving_and_attacking_twice_costs_one_point():
    field = position("R29 2023", "U236 2020")
    field.give(PACT, "move R29 2021")
    losses = [field.attack(PACT, "2020 hasty", die=2).losses[0] for _ in range(2)]
    assert field.level("R29") == sum(losses)
    field.give(PACT, "done")
    assert field.level("R29") == sum(losses) + 1


@rule("9.22")
def test_artillery_on_both_sides_gains_a_point_for_a_combat_unless_it_is_attacked_alone():
    field = position("R29 2021, DG20 2023, T1 3021", "U236 2020, U23 2018, U26 3020")
    field.give(NATO, "standing guns all")
    field.attack(PACT, "2020 prepared R29", "fire DG20", die=6)
    assert (field.level("DG20"), field.level("U23")) == (1, 1)
    loss = field.attack(PACT, "3020 march T1", die=6).losses[1]
    assert field.level("U26") == loss


@rule("9.23", "9.22")
def test_a_result_falls_on_those_who_fight_and_on_helicopters_but_not_on_indirect_fire():
    field = position("R29 2021, DG20 2023, AH20 2024", "U236 2020", ground={"terrain": {"rough": "2020"}})
    assert field.attack(PACT, "2020 prepared R29", "fire DG20 AH20", die=3).losses == (1, 1)
    assert [field.level(id) for id in ("R29", "U236", "DG20", "AH20")] == [1, 1, 1, 2]


@rule("9.42")
def test_example_17_being_flipped_is_one_of_a_units_points():
    field = position("R29 2030, T1:2 2230, R67 2430, R242:2 2630", "U236 1010")
    field.give(PACT, "flip R67 R242")
    marks = {row.id: row.marks[:2] for row in field.game.view(NATO).unit_rows()}
    assert [marks[id] for id in ("R29", "T1", "R67", "R242")] == [
        ("0/5",),
        ("2/5",),
        ("1/5", "flipped"),
        ("3/5", "flipped"),
    ]


@rule("fp-removal")
@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize(
    ("id", "before", "after"),
    [("U236", 1, 0), ("U236", 4, 3), ("AH11", 3, 2), ("U23", 1, 0), ("U23", 3, 1), ("U23", 5, 3)],
)
def test_a_unit_in_supply_sheds_one_point_and_artillery_two(id, before, after, flip):
    field = natos_phase("R29 2030", f"{id}:{before - flip} 0103")
    field.give(NATO, *[f"flip {id}"] * flip)
    field.next_turn()
    assert state(field, id) == (after, False)


@rule("9.45", "fp-removal")
@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("level", [2, 4])
def test_a_unit_out_of_supply_keeps_its_level_and_is_turned_back(level, flip):
    field = natos_phase("R29 2030", f"U236:{level - flip} 3020")
    field.give(NATO, *["flip U236"] * flip)
    field.next_turn()
    assert state(field, "U236") == (level, False)


def test_the_units_reported_out_of_supply_are_neither_those_that_recover_nor_those_not_yet_mobilized():
    reserve = {"units": ["U232"], "area": "0203", "level": 2, "restricted_until": 3}
    field = position("R29 2030", "U236:2 3020, U336:2 0103", later=((), [reserve]))
    field.next_turn()
    reports = [event.text() for event in field.events(Announced) if event.case == "10.0"]
    assert reports == ["Out of supply, and no better: U236"]


@rule("9.52")
def test_flipping_costs_a_point_and_lets_a_unit_move_in_later_phases():
    field = position("R29 2030, T1 2230", "U236 1010")
    field.give(PACT, "flip R29")
    assert state(field, "R29") == (1, True)
    assert field.refused(PACT, "flip R29") == "9.52"
    assert field.refused(PACT, "move R29 2029") == "5.11"
    field.give(PACT, "done")
    field.give(NATO, "done")
    assert field.refused(PACT, "flip T1") == "9.52"
    field.give(PACT, "move R29 2029", "done")
    assert state(field, "R29") == (2, True)


def test_flipping_all_spares_the_unit_under_way_and_those_that_it_would_exhaust():
    field = position("R29 2030, T1 2230, R67:4 2430, R242:3 2630", "U236 1010")
    field.give(PACT, "move R29 2029", "flip all")
    assert [field.level(id) for id in ("R29", "T1", "R67", "R242")] == [1, 1, 4, 4]
    assert field.game.decision(PACT).forfeits() == []
    field.give(PACT, "flip R67")
    assert field.level("R67") == 5


@rule("9.52")
def test_a_reinforcement_is_not_flipped_before_it_enters():
    field = natos_phase("R29 2030", "", later=((), [{"units": ["U236"], "enter": "west edge"}]))
    assert field.refused(NATO, "flip U236") == field.refused(NATO, "flip all") == "9.52"


def test_a_halt_takes_no_more_words():
    field = position("R29 2030", "U236 1010")
    field.give(PACT, "move R29 2029")
    assert field.refused(PACT, "halt R29") == ""


@rule("9.53")
def test_at_its_maximum_a_unit_defends_in_full_but_gives_no_support():
    field = position("R29 2021, DG20:5 2023, AH20:5 2024", "U236:4 2020")
    field.give(PACT, "attack 2020 prepared R29")
    assert field.refused(PACT, "fire DG20")
    assert field.refused(PACT, "fire AH20")
    field.give(PACT, "cancel")
    assert [term.value for term in field.attack(PACT, "2020 prepared R29", die=6).defense] == [8]
