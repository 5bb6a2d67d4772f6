"""The sequence of play (4.0), and who may operate when (5.1, 5.2)."""

import pytest

from engine.core.events import PhaseBegun
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.moves import cost, second_phase, spent
from tests.fifth_corps.positions import position

rule = pytest.mark.rule


@rule("sequence-of-play")
def test_phases_alternate_until_both_sides_pass_in_a_row():
    field = position("R29 2030", "U236 1010")
    assert field.refused(NATO, "move U236 1011") == ""
    field.give(PACT, "move R29 2029", "done")
    field.give(NATO, "move U236 1011", "done")
    field.give(PACT, "done")
    field.give(NATO, "move U236 1012", "done")
    field.give(PACT, "move R29 2028", "done")  # having passed does not keep it out
    field.give(NATO, "done")
    assert field.game.state.turn == 1
    assert "a second pass in a row ends the turn" in field.game.decision(PACT).forfeits()
    field.give(PACT, "done")
    assert [(each.turn, each.phase) for each in field.events(PhaseBegun) if each.turn][-10:] == [
        (1, "Preparation"),
        (1, "Pact initial phase"),
        (1, "NATO initial phase"),
        (1, "Pact phase 2"),
        (1, "NATO phase 2"),
        (1, "Pact phase 3"),
        (1, "NATO phase 3"),
        (1, "Pact phase 4"),
        (2, "Preparation"),
        (2, "Pact initial phase"),
    ]


@rule("sequence-of-play")
def test_two_passes_in_the_initial_phases_end_the_turn_and_the_last_turn_ends_the_game():
    field = position("R29 2030", "U236 1010", turns=2)
    for turn in (1, 2):
        assert (field.game.state.turn, field.game.state.verdict) == (turn, None)
        field.give(PACT, "done")
        field.give(NATO, "done")
    assert field.game.state.verdict.winner == NATO


@rule("sequence-of-play")
def test_a_side_that_passes_its_initial_phase_is_out_for_the_turn():
    field = position("R29 2030", "U236 1010")
    field.give(PACT, "done")
    field.give(NATO, "flip U236", "done")
    assert field.refused(PACT, "move R29 2029") == "5.2"
    assert field.game.decision(PACT).forced() == "done"


@rule("sequence-of-play", "fp-removal")
def test_no_friction_is_removed_in_the_first_turn():
    field = position("R29:2 2030", "U236 1010")
    assert field.level("R29") == 2
    field.next_turn()
    assert field.level("R29") == 1


@rule("operation-point-costs")
def test_a_unit_has_twelve_points_a_phase_and_saves_none():
    field = position("R29 2030, T1 2230", "U236 1010")
    assert field.refused(PACT, "move R29 2017") == "5.1"
    assert cost(field, PACT, "R29 2018") == 12
    assert field.refused(PACT, "move R29 2017") == "5.1"
    field.give(PACT, "move T1 2229", "done")
    field.give(NATO, "done")
    assert field.refused(PACT, "move T1 2222") == "5.1"
    assert cost(field, PACT, "T1 2223") == 12


@rule("5.11")
def test_a_unit_may_go_on_until_another_starts():
    field = position("R29 2030, T1 2230", "U236 1010")
    field.give(PACT, "move R29 2029", "move R29 2028")
    assert (spent(field, "R29"), field.level("R29")) == (2, 0)
    field.give(PACT, "move T1 2229")
    assert field.level("R29") == 1
    assert field.refused(PACT, "move R29 2027") == "5.11"


@rule("5.11")
def test_a_stack_may_drop_units_but_not_pick_any_up():
    field = position("R29 2030, RG20 2030, TB20 2028", "U236 1010")
    assert field.refused(PACT, "move R29 TB20 2027") == "7.2"
    field.give(PACT, "move R29 RG20 2029", "move R29 2028")
    assert (field.unit("RG20").hex, field.level("RG20")) == (2029, 1)
    assert field.refused(PACT, "move RG20 2028") == "5.11"
    assert field.refused(PACT, "move R29 TB20 2027") == "5.11"


@rule("5.12")
@pytest.mark.parametrize(("kind", "points"), [("march", 3), ("hasty", 4), ("prepared", 7)])
def test_a_flipped_unit_pays_a_point_more_to_attack(kind, points):
    field = second_phase("R29 2021", "U236 2020")
    field.attack(PACT, f"2020 {kind} R29", die=3)
    assert spent(field, "R29") == points


@rule("5.13", "operation-point-costs")
@pytest.mark.parametrize(("kind", "points"), [("march", 2), ("hasty", 3), ("prepared", 6)])
def test_attacking_without_moving_costs_points_and_so_friction(kind, points):
    field = position("R29 2021", "U236 2020")
    loss = field.attack(PACT, f"2020 {kind} R29", die=3).losses[0]
    assert spent(field, "R29") == points
    field.give(PACT, "done")
    assert (field.level("R29"), field.unit("R29").flipped) == (loss + 1, True)


@rule("5.13")
@pytest.mark.parametrize(("start", "gained"), [(2021, 1), (2022, 2)])
def test_artillery_gains_a_point_for_firing_and_another_only_if_it_moved(start, gained):
    field = position(f"R29 {start}, RG20 {start}", "U236 2020")
    if start != 2021:
        field.give(PACT, "move R29 RG20 2021")
    loss = field.attack(PACT, "2020 hasty R29", "fire RG20", die=3).losses[0]
    field.give(PACT, "done")
    assert field.level("RG20") == loss + gained


@rule("5.14")
def test_after_a_multi_hex_attack_only_one_stack_goes_on():
    field = position("R29 2021, T1 2121", "U23:5 2020")
    field.attack(PACT, "2020 prepared R29 T1", die=1)
    field.give(PACT, "advance R29 2020", "done")
    assert spent(field, "R29") == spent(field, "T1") == 6
    field.give(PACT, "move T1 2122")
    assert field.refused(PACT, "move R29 2019") == "5.11"


@rule("5.15")
def test_retreating_and_advancing_cost_no_points():
    field = position("R29 2021, RG20 2021", "G134 2020")
    field.give(NATO, "standing retreat ask")
    field.attack(PACT, "2020 prepared R29", "fire RG20", die=1)
    field.give(NATO, "retreat 2019 2018")
    field.give(PACT, "advance R29 RG20 2020 2019", "done")
    assert (field.unit("R29").hex, spent(field, "R29")) == (2019, 6)
    assert (spent(field, "G134"), field.unit("G134").flipped) == (0, False)
    # Doctrine has brought it next to the enemy again, so the points that are left buy only attacks.
    assert field.refused(PACT, "move R29 2020") == "5.22"


@rule("5.24", "9.53")
def test_a_unit_at_its_maximum_spends_no_points():
    field = position("R29:5 2030, T1:5 2021", "U236 2020")
    assert field.refused(PACT, "move R29 2029") == "5.24"
    assert field.refused(PACT, "flip R29") == "5.24"
    assert field.refused(PACT, "attack 2020 march T1") == "8.23"


@rule("5.24", "9.21")
def test_a_unit_that_combat_brings_to_its_maximum_dies_of_the_point_for_operating():
    field = position("R29:4 2021", "U236 2020")
    assert field.attack(PACT, "2020 march R29", die=4).losses[0] == 1
    assert field.level("R29") is None


@rule("5.25", "9.51")
def test_unflipped_artillery_supports_in_a_later_phase_for_friction_alone():
    field = position("R29 2021, DG20 2023", "U236 2020")
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "done")
    assert field.refused(PACT, "move DG20 2024") == "5.2"
    fought = field.attack(PACT, "2020 prepared R29", "fire DG20", die=3)
    assert any("DG20" in term.what for term in fought.attack)
    assert (field.level("DG20"), spent(field, "DG20"), field.unit("DG20").flipped) == (1, 0, False)
