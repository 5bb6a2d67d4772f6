"""Counterbattery fire (11.5). DG20 fires at 2-1 on a hard gun, and at 5-1 on a soft one."""

import pytest

from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import GASSING, levels, nato_phase, terms, terrain
from tests.fifth_corps.positions import position


def fired(field, words, die, side=PACT):
    field.give(side, f"battery {words}", dice=[die])
    return field.events(Fought)[-1]


@pytest.mark.rule("11.51")
@pytest.mark.parametrize(("target", "ratio", "column"), [("U23", "2-1", 5), ("GA5", "5-1", 8)])
def test_it_is_a_prepared_attack_on_flat_ground_that_only_chemicals_shift(target, ratio, column):
    field = position(
        "DG20 2024", f"{target} 2020, U25 2018", ground=terrain(woods="2020", town="2020"), armies=GASSING
    )
    field.game.state.fog = True
    field.give(NATO, "standing guns all")
    fought = fired(field, f"DG20 {target}", 6)
    assert (fought.ratio, fought.column, fought.losses[0], field.level("DG20")) == (ratio, column, 0, 1)
    assert (fired(field, f"DG20 {target} chemicals", 6).column, field.level("DG20")) == (column + 2, 3)


@pytest.mark.rule("11.52", "11.53")
def test_one_gun_fires_at_one_gun_and_the_rest_of_its_stack_is_ignored():
    field = position("DG20 2024, RK20 2024", "U23 2020, U236 2020")
    assert field.refused(PACT, "battery DG20 RK20 U23") == ""
    assert field.refused(PACT, "battery DG20 U236") == "11.5"
    field.give(NATO, "standing battery always")
    fought = fired(field, "DG20 U23", 1)
    assert (terms(fought.attack), terms(fought.defense)) == ({"DG20": 5}, {"U23": 2})
    assert (levels(field, "U23 U236"), field.unit("U236").hex) == ([1, 0], 2020)
    assert (field.game.grid.distance(2020, field.unit("U23").hex), field.asked()) == (1, (PACT, "operate"))


def test_the_firer_has_not_moved_is_in_no_enemy_zone_and_is_in_range():
    field = position("DG20 2024, DG39 2025, RK20 2123, LG8 1923", "U23 2020, U236 2223")
    assert field.refused(PACT, "battery DG39 U23") == "11.21"
    assert field.refused(PACT, "battery RK20 U23") == "11.5"
    field.give(PACT, "move LG8 1922")
    assert field.refused(PACT, "battery LG8 U23") == "11.5"


@pytest.mark.parametrize(
    ("words", "case"),
    [
        ("U25 DG20", "11.56"),  # it has yet to enter
        ("U23 U26", "11.5"),
        ("U23 DG39", "11.5"),  # not in the game
        ("U23 DG20 2", "11.61"),
        ("U23 DG20 chemicals", "11.43"),
    ],
)
def test_a_gun_on_the_map_fires_at_an_enemy_and_with_no_multiple_or_chemicals_that_it_lacks(words, case):
    later = ((), [{"units": ["U25"], "enter": "west edge"}])
    field = nato_phase("DG20 2024", "U23 2020, U26 2018", later=later)
    assert field.refused(NATO, f"battery {words}") == case


def test_a_gun_that_has_yet_to_enter_is_no_target():
    field = position("DG20 0202", "U236 1010", later=((), [{"units": ["U25"], "enter": "west edge"}]))
    assert field.refused(PACT, "battery DG20 U25") == "11.5"


@pytest.mark.rule("11.54")
def test_the_firer_may_go_on_to_fire_again_support_an_attack_and_move():
    field = position("DG20 2024, R29 2121", "U23 2020, U236 2221")
    fired(field, "DG20 U23", 6)
    fired(field, "DG20 U23", 6)
    field.attack(PACT, "2221 prepared R29", "fire DG20", die=6)
    field.give(PACT, "move DG20 2036", "done")
    assert (field.unit("DG20").hex, field.level("DG20")) == (2036, 4)


@pytest.mark.rule("11.55")
@pytest.mark.parametrize(("die", "supports"), [(2, False), (6, True)])
def test_a_gun_that_is_hit_is_silent_for_the_rest_of_the_phase(die, supports):
    field = position("DG20 2024, R29 2222", "U23 2020, U236 2221")
    field.give(NATO, "standing guns all")
    fired(field, "DG20 U23", die)
    assert ("U23" in terms(field.attack(PACT, "2221 hasty R29", die=6).defense)) == supports
    field.give(PACT, "done")
    assert not field.game.refusal(NATO, "battery U23 DG20")


@pytest.mark.rule("11.55")
def test_a_soft_gun_takes_two_points_before_it_retreats():
    field = position("DG20 2024", "GA5 2020")
    field.give(NATO, "standing battery ask")
    assert fired(field, "DG20 GA5", 1).losses == (0, 3)
    assert field.refused(NATO, "retreat 2019 2018") == "8.87"
    field.give(NATO, "retreat 2019")
    assert field.level("GA5") == 2


@pytest.mark.rule("6.21", "6.22")
def test_a_gun_that_has_failed_to_break_contact_has_spent_operation_points():
    field = nato_phase("TB20:4 2021, DG20 2024", "U23 2020, U232 2022")
    field.give(NATO, "move U23 2019", dice=[6])
    field.attack(NATO, "2021 prepared U232", die=1)
    assert field.level("TB20") is None
    assert field.refused(NATO, "battery U23 DG20") == "11.5"


@pytest.mark.rule("11.56")
def test_regimental_and_airborne_artillery_are_the_only_guns_that_may_not_fire_counterbattery():
    layout = "RG20 2023, PG103 2123, AH20 1923, DG20 2024, LG8 2025", "U23 2020, G135 1920"
    field = position(*layout)
    assert {field.refused(PACT, f"battery {id} U23") for id in ("RG20", "PG103", "AH20")} == {"11.56"}
    assert field.game.decision(PACT).choices(["battery"]) == ["DG20", "LG8"]
    assert nato_phase(*layout).game.decision(NATO).choices(["battery"]) == ["U23", "G135"]


@pytest.mark.parametrize(
    ("id", "what"), [("RG20", "of a kind"), ("R29", "artillery on the map"), ("DG39", "artillery on the map")]
)
def test_the_refusal_tells_a_gun_of_the_wrong_kind_from_what_is_no_gun_on_the_map(id, what):
    later = ([{"units": ["DG39"], "enter": "east edge"}], ())
    field = position("RG20 2023, R29 2024", "U23 2020", later=later)
    field.give(PACT, "assign 39g-a 0148", "done")
    assert field.game.refusal(PACT, f"battery {id} U23").reason.startswith(f"{id} is not {what}")


@pytest.mark.rule("11.62", "11.61")
def test_rockets_multiply_in_counterbattery_fire():
    field = position("RK20 2024", "U23 2020")
    assert (fired(field, "RK20 U23 4", 6).ratio, field.level("RK20")) == ("10-1", 4)
    assert field.refused(PACT, "battery RK20 U23 2") == "11.33"


def test_a_second_multiple_is_refused_as_notation():
    assert position("RK20 2024", "U23 2020").refused(PACT, "battery RK20 U23 2 3") == ""


def test_a_standing_order_for_one_gun_does_not_move_the_gun_beside_it():
    field = position("DG20 2024", "U23 2020, U26 2020")
    field.give(NATO, "standing battery always U23")
    fired(field, "DG20 U26", 1)
    assert (field.unit("U26").hex, field.level("U26")) == (2020, 2)
