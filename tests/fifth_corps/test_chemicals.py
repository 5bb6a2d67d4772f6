"""Chemicals and smoke (11.4)."""

import pytest

from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import GASSING, declared, defending, levels, nato_phase, terms, terrain
from tests.fifth_corps.positions import position

BATTERY = "R29 2021, DG20 2023, RK20 2024", "U236 2020"


@pytest.mark.rule("11.32", "11.41", "8.72")
def test_example_19_firing_and_releasing_chemicals_and_smoke_is_two_points():
    field = position(*BATTERY, armies=GASSING)
    fought = field.attack(
        PACT, "2020 prepared mobile R29", "fire DG20", "chemicals DG20", "smoke DG20", die=6
    )
    assert (terms(fought.shifts), field.level("DG20")) == ({"chemicals": 2, "fog or smoke": 1}, 2)


@pytest.mark.rule("11.42", "11.32")
@pytest.mark.parametrize("released", [["chemicals"], ["smoke"], ["chemicals", "smoke"]])
def test_a_release_is_one_point_whatever_is_released_and_adds_no_strength(released):
    field = position(*BATTERY, armies=GASSING)
    fought = field.attack(PACT, "2020 hasty mobile R29", *(f"{what} DG20" for what in released), die=6)
    assert (len(fought.shifts), terms(fought.attack), field.level("DG20")) == (len(released), {"R29": 13}, 1)


@pytest.mark.rule("11.33")
def test_example_20_a_gun_at_four_fires_or_releases_and_one_at_five_does_neither():
    field = declared("2020 prepared R29", "R29 2021, DG20:4 2023, RK20:5 2024", "U236 2020", armies=GASSING)
    assert field.refused(PACT, "fire RK20") == field.refused(PACT, "chemicals RK20") == "11.33"
    field.give(PACT, "fire DG20")
    assert field.refused(PACT, "chemicals DG20") == "11.33"
    field.give(PACT, "hold DG20", "chemicals DG20")
    assert field.refused(PACT, "fire DG20") == "11.33"


@pytest.mark.rule("11.41")
def test_a_pact_gun_releases_stacked_and_in_any_attack_but_in_range_and_for_its_own_division():
    pact = "R29 2021, DG20 2023, T1 2023, DG39 2024, RG20 2025"
    field = declared("2020 march R29", pact, "U236 2020", armies=GASSING)
    assert field.refused(PACT, "chemicals DG39") == "11.23"
    assert field.refused(PACT, "chemicals RG20") == "11.21"
    assert not field.game.refusal(PACT, "chemicals DG20")


@pytest.mark.rule("11.43")
def test_the_scenario_sets_each_sides_shift_turn_by_turn():
    armies = {"chemicals": [3, 1]}, {"chemicals": [0, 2]}
    field = defending("2020 prepared R29", BATTERY[0], "U236 2020, U23 2017", armies=armies)
    assert field.refused(NATO, "chemicals U23") == "11.43"
    field.give(NATO, "done", dice=[6])
    field.next_turn()
    field.give(PACT, "attack 2020 prepared R29", "fire RK20 3", "chemicals DG20", "done")
    field.give(NATO, "chemicals U23", "done", dice=[6])
    fought = field.events(Fought)[-1]
    assert (fought.ratio, terms(fought.shifts)) == ("3-1", {"chemicals": 1, "defender's chemicals": -2})
    assert (fought.column, field.level("U23")) == (5, 1)


@pytest.mark.rule("11.44")
def test_smoke_is_only_for_a_mobile_attacker_when_there_is_no_fog():
    assert declared("2020 prepared R29", *BATTERY).refused(PACT, "smoke DG20") == "11.44"
    field = defending("2020 prepared mobile R29", BATTERY[0], "U236 2020, U23 2017")
    assert field.game.refusal(NATO, "smoke U23")
    field = position(*BATTERY)
    field.game.state.fog = True
    field.give(PACT, "attack 2020 prepared mobile R29")
    assert field.refused(PACT, "smoke DG20") == "11.44"


@pytest.mark.rule("11.45", "11.46")
def test_chemicals_and_smoke_count_once_and_for_one_combat():
    field = declared("2020 march mobile R29", *BATTERY, armies=GASSING)
    field.give(PACT, "chemicals DG20", "smoke DG20")
    assert field.refused(PACT, "chemicals RK20") == field.refused(PACT, "smoke RK20") == "11.46"
    field.give(PACT, "done", dice=[6])
    assert field.attack(PACT, "2020 march mobile", die=6).shifts == []


@pytest.mark.rule("11.48")
def test_nato_releases_no_chemicals_into_a_city_though_the_pact_does():
    keys = {"ground": terrain(city="2020"), "armies": GASSING}
    field = nato_phase("EN206 2020", "U232 2021, U23 2023", **keys)
    field.give(NATO, "attack 2020 prepared U232")
    assert field.refused(NATO, "chemicals U23") == "11.48"
    field = defending("2019 prepared R29", "R29 2020", "U236 2019, U23 2017", **keys)
    assert field.refused(NATO, "chemicals U23") == "11.48"
    field = position(BATTERY[0], "G134 2020", **keys)
    assert terms(field.attack(PACT, "2020 prepared R29", "chemicals DG20", die=6).shifts) == {"chemicals": 2}


@pytest.mark.parametrize(
    ("attacker", "orders", "after"),
    [
        ("R29", [], [1, 1]),
        ("R29", ["never U25"], [2, 0]),
        ("R29", ["never 2020"], [1, 0]),
        ("TB20", [], [1, 0]),
    ],
)
def test_by_default_the_freshest_gun_releases_chemicals_from_column_five_up(attacker, orders, after):
    field = position(f"{attacker} 2021", "U232 2020, U23:1 2017, U25 2016", armies=GASSING)
    field.give(NATO, *(f"standing chemicals {order}" for order in ("wise", *orders)))
    field.attack(PACT, f"2020 prepared {attacker}", die=6)
    assert levels(field, "U23 U25") == after


def test_a_defender_who_is_asked_stays_asked_when_his_own_order_rules_chemicals_out():
    field = position("R29 2021", "U232 2020, U23:4 2017", armies=GASSING)
    field.give(NATO, "standing chemicals ask")
    field.give(PACT, "attack 2020 prepared R29", "done")
    field.give(NATO, "fire U23")
    assert field.asked() == (NATO, "defend")


@pytest.mark.rule("7.0", "11.41")
@pytest.mark.parametrize(("lost", "shifts"), [("RG20", {}), ("RK20", {"chemicals": 2, "fog or smoke": 1})])
def test_a_gun_that_is_lost_to_overstacking_as_the_attack_begins_releases_nothing(lost, shifts):
    field = position("R29 2021, RG20 2021, RK20 2021, DG20 2021", "U236 2020", armies=GASSING)
    field.give(PACT, "attack 2020 prepared mobile R29", "chemicals RG20", "smoke RG20", "done")
    field.give(PACT, f"lose {lost}", dice=[6])
    assert terms(field.events(Fought)[-1].shifts) == shifts


@pytest.mark.parametrize(("level", "after"), [(2, 3), (3, 3)])
def test_by_default_a_gun_above_level_2_releases_no_chemicals(level, after):
    field = position("R29 2021", f"U232 2020, U23:{level} 2017", armies=GASSING)
    field.give(NATO, "standing chemicals wise")
    field.attack(PACT, "2020 prepared R29", die=6)
    assert field.level("U23") == after
