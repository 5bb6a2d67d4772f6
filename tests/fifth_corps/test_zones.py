"""Zones of control (6), and the optional modifiers to the roll for leaving one."""

import pytest

from engine.fifth_corps.events import ExitTried
from engine.fifth_corps.forecasts import forecast
from engine.fifth_corps.movement import Going
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.moves import cost, natos_phase, second_phase, spent
from tests.fifth_corps.positions import position

rule = pytest.mark.rule
MODIFIED = {"modified-exit": "on"}


@rule("6.11", "5.22")
def test_entering_a_zone_is_free_but_ends_the_move():
    field = position("R29 2023", "U236 2020")
    assert field.refused(PACT, "move R29 2022 2021 2022") == "5.22"
    assert cost(field, PACT, "R29 2021") == 2
    assert field.refused(PACT, "move R29 2022") == "5.22"


@pytest.mark.parametrize(("start", "way", "case"), [(2021, "2035", "5.1"), (2023, "2021 2025", "5.22")])
def test_a_zone_is_the_reason_for_a_refusal_only_if_the_unit_has_moved_into_it(start, way, case):
    assert position(f"R29 {start}", "U236 2020").refused(PACT, f"move R29 {way}") == case


@rule("5.22")
def test_a_unit_that_has_stopped_in_a_zone_is_refused_a_far_hex_for_that_reason():
    field = position("R29 2023", "U236 2020")
    field.give(PACT, "move R29 2021")
    assert field.refused(PACT, "move R29 2025") == "5.22"


@rule("5.22")
def test_a_unit_moves_on_once_its_attack_has_lifted_the_zone():
    field = position("R29 2022", "A11:3 2020")
    field.give(PACT, "move R29 2021")
    field.attack(PACT, "2020 hasty", die=1)
    assert field.level("A11") is None
    field.give(PACT, "advance R29 2020", "done")
    assert cost(field, PACT, "R29 2018") == 1 + 3 + 2


@pytest.mark.parametrize("id", ["U23", "AH11"])
def test_artillery_and_helicopters_have_no_zone(id):
    assert cost(position("R29 2022", f"{id} 2020"), PACT, "R29 2021 2121 2120") == 3


def test_engineers_have_no_zone_and_rivers_and_rough_ground_stop_none():
    ground = {"terrain": {"rough": "2021"}, "hexsides": {"river": "2020/2019"}}
    field = position("R29 2020, EN27 3030", "U236 1010", ground=ground)
    assert set(field.game.view(NATO).zone(PACT)) == {2019, 2120, 2121, 2021, 1921, 1920}


@rule("6.12")
def test_friendly_zones_hinder_nobody():
    assert cost(position("R29 2021, T1 2020", "U236 1010"), PACT, "R29 2121 2120 2019") == 3


@rule("6.13")
def test_a_hex_that_both_sides_control_stops_both_and_two_zones_cost_no_more_than_one():
    field = position("R29 2022, TB20 2123", "U236 2020, U132 1921")
    field.give(PACT, "move TB20 2122 2021")
    assert spent(field, "TB20") == 2
    assert field.refused(PACT, "move TB20 2022") == "5.22"
    field = natos_phase("R29 2022", "U236 2020")
    field.give(NATO, "move U236 2021")
    assert field.refused(NATO, "move U236 2020") == "5.22"


@rule("6.14")
def test_a_friend_in_the_hex_does_not_lift_a_zone_for_movement():
    field = position("TB20 2022, R29 2021", "U236 2020")
    assert field.refused(PACT, "move TB20 2021 2122") == "5.22"


@rule("6.14")
def test_a_friend_in_the_hex_lifts_a_zone_for_retreat():
    def attacked(nato):
        field = position("R29 2021, RG20 2021, T1 2018, R67 2220, R242 1820", nato)
        field.give(NATO, "standing retreat always")
        field.attack(PACT, "2020 prepared R29", "fire RG20", die=1)
        return field.unit("G134").hex

    assert attacked("G134 2020") == 2020
    assert attacked("G134 2020, G136 2019") == 2019


@rule("6.15")
def test_zones_reach_out_of_a_city_but_not_into_one():
    field = position("R29 2022, T1 2122", "U236 2020", ground={"terrain": {"city": "2020 2021"}})
    assert cost(field, PACT, "R29 2021 2022") == 2 + 1
    assert field.refused(PACT, "move T1 2121 2122") == "5.22"


@rule("6.15")
def test_a_unit_in_a_city_steps_into_a_zone_with_no_toll_and_no_roll():
    field = position("R29 2021", "U236 2020", ground={"terrain": {"city": "2021"}})
    assert cost(field, PACT, "R29 2121") == 1
    assert field.refused(PACT, "move R29 2122") == "5.22"


@rule("6.21", "5.23")
@pytest.mark.parametrize("die", range(1, 7))
def test_a_whole_stack_leaves_a_zone_on_one_to_three_for_six_points(die):
    field = position("R29 2021, TB20 2021", "U236 2020")
    field.give(PACT, "move R29 TB20 2022", dice=[die])
    assert {field.unit(id).hex for id in ("R29", "TB20")} == {2022 if die <= 3 else 2021}
    assert die > 3 or spent(field, "R29") == 6 + 1


@rule("6.21", "5.12")
def test_a_flipped_unit_pays_seven_to_leave():
    field = second_phase("R29 2021", "U236 2020")
    field.give(PACT, "move R29 2022", dice=[1])
    assert spent(field, "R29") == 7 + 2


@rule("6.21")
def test_a_unit_that_has_attacked_or_cannot_pay_for_the_next_hex_may_not_try():
    field = position("R29 2021", "U236 2020", ground={"terrain": {"marsh": "2022 2122 1922"}})
    assert field.refused(PACT, "move R29 2022") == "5.1"
    field = position("R29 2021", "U236 2020")
    field.attack(PACT, "2020 march R29", die=3)
    assert field.refused(PACT, "move R29 2022") == "5.22"


@rule("6.22")
def test_a_failed_attempt_costs_a_friction_point_and_the_phase():
    field = position("R29 2021", "U236 2020")
    field.give(PACT, "move R29 2022", dice=[4])
    assert (field.level("R29"), field.unit("R29").flipped) == (1, True)
    assert field.refused(PACT, "move R29 2022") == "5.11"
    assert field.refused(PACT, "attack 2020 march R29") == "5.11"


@rule("6.23")
def test_a_unit_with_a_zone_covers_the_withdrawal_of_the_others():
    field = position("R29 2021, TB20 2021, RG20 2021", "U236 2020")
    assert cost(field, PACT, "R29 2022") == 7
    field.give(PACT, "move TB20 2122", dice=[6])  # the artillery covers nobody
    assert field.unit("TB20").hex == 2021


@rule("6.24")
@pytest.mark.parametrize(
    ("nato", "dice"),
    [
        ("A11 2020", []),
        ("A11 2020, HW11 2020", []),
        ("G161 2020", []),
        ("A11 2020, B11 2020", [1]),
        ("A11 2020, B11 2121", [1]),
    ],
)
def test_one_company_alone_holds_nobody(nato, dice):
    field = position("R29 2021", nato)
    field.give(PACT, "move R29 2022", dice=dice)
    assert (field.unit("R29").hex, spent(field, "R29")) == (2022, 7)


@rule("5.23")
def test_no_unit_moves_from_zone_to_zone():
    assert position("R29 2021", "A11 2020").refused(PACT, "move R29 2121") == "5.23"


@rule("6.25")
def test_a_unit_that_has_left_a_zone_enters_none_until_its_next_phase():
    field = position("R29 2021", "A11 2020, U236 2024")
    assert field.refused(PACT, "move R29 2022 2023") == "6.25"
    field.give(PACT, "move R29 2022")
    assert field.refused(PACT, "move R29 2021") == "6.25"
    field.give(PACT, "done")
    field.give(NATO, "done")
    assert cost(field, PACT, "R29 2023") == 2


@rule("zoc-exit-modifiers")
@pytest.mark.parametrize(
    ("nato", "rivers", "start", "fog", "modifier"),
    [
        ("U236 2020", "", "AM", False, 0),
        ("U236 2020", "", "PM", False, -1),
        ("U236 2020", "", "AM", True, -1),
        ("U236 2020", "2020/2021", "AM", False, -1),
        ("U236 2020", "2020/2021", "PM", False, -1),
        ("U236 2020, U132 2020", "", "AM", False, 0),
        ("U236 2020, U23 2121", "", "AM", False, 0),
        ("U236 2020, U132 2121", "2020/2021", "AM", False, 1),
        ("U236 2020, U132 2121", "2020/2021 2121/2021", "AM", False, 0),
        ("U236 2020, U132 2121, U232 1921", "", "AM", False, 2),
    ],
)
def test_night_fog_and_rivers_help_an_exit_and_each_further_enemy_hex_hinders(
    nato, rivers, start, fog, modifier
):
    for die, hex in ((3 - modifier, 2022), (4 - modifier, 2021)):
        field = position(
            "R29 2021", nato, ground={"hexsides": {"river": rivers}}, options=MODIFIED, start=start
        )
        field.game.state.fog = fog
        field.give(PACT, "move R29 2022", dice=[die])
        assert (field.unit("R29").hex, field.events(ExitTried)[0].modifier) == (hex, modifier)


@rule("zoc-exit-modifiers")
def test_without_the_option_the_roll_is_never_modified():
    field = position("R29 2021", "U236 2020", start="PM")
    field.give(PACT, "move R29 2022", dice=[4])
    assert field.unit("R29").hex == 2021


@pytest.mark.parametrize(("nato", "faces"), [("U236 2020", 3), ("A11 2020", 6), ("U236 1010", 6)])
def test_the_forecast_of_a_move_gives_the_faces_on_which_it_gets_away(nato, faces):
    view = position("R29 2021", nato).game.view(PACT)
    units = view.at(2021)
    assert forecast(view, units, Going(view, units).through([2022])).chances == faces
