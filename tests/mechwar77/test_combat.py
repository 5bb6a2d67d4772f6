"""The procedure (6.0), its limits (6.1), the results (6.8) and range (6.9)."""

import pytest

from engine.mechwar77.combat import chances
from engine.mechwar77.events import Harmed, Panicked, RecoveryRolled
from tests.mechwar77.fire import MISS, attacks, may_plot, soviet_moves, victims, voided, working
from tests.mechwar77.positions import SOVIET, US, position

FAILS = 6  # a die that removes no disruption


@pytest.mark.rule("6.0", "10.21")
def test_an_attack_attenuates_subtracts_rolls_and_takes_off_the_cover():
    field = position("M60 1010", "T62 1017", terrain={"hilltop": "1017"})
    field.plot(["301 DF 1017"], dice=[5])
    assert [attack.line() for attack in attacks(field)] == [
        "U.S. M60 301 fires at Soviet T62 311 in 1017: "
        "16 - 2 (range 7) - 14 = 0, die 5 - 3 (hilltop) -> Pin [6.3]"
    ]
    assert field.unit(SOVIET, "311").pinned


@pytest.mark.rule("5.1")
def test_results_wait_until_all_the_fire_of_the_phase_is_rolled():
    field = position("M60 1010, M60 1012", "T62 1011")
    field.plot(["301 DF 1011", "302 DF 1011"], ["311 DF 1010"], dice=[1, 1, 1])
    assert victims(field) == ["311", "311", "301"]
    assert field.unit(SOVIET, "311").status == field.unit(US, "301").status == "destroyed"


@pytest.mark.rule("6.17")
def test_attacks_on_one_target_are_never_combined():
    field = position("M60 1010, M60 1016", "T62 1013")
    field.plot(["301 DF 1013", "302 DF 1013"], dice=[1, 1])
    assert [attack.working.column for attack in attacks(field)] == [2, 2]


@pytest.mark.rule("6.18")
def test_example_06_three_d1_results_make_a_d3():
    field = position("M60 1010, M60 1011, M60 1016", "T62 1013")
    field.plot(["301 DF 1013", "302 DF 1013", "303 DF 1013"], dice=[3, 3, 3])
    assert [attack.result for attack in attacks(field)] == ["D1"] * 3
    assert field.unit(SOVIET, "311").disruption == 3


@pytest.mark.rule("6.15", "6.32", "6.82")
def test_a_unit_disrupted_earlier_can_neither_fire_nor_move():
    field = position("M60 1010", "T62 1013")
    field.turn(["301 DF 1013"], dice=[3], later=[FAILS])
    assert {field.refused(SOVIET, f"plot 311 {task}") for task in ("DF 1010", "OF 1010", "MV")} == {"6.15"}


@pytest.mark.rule("6.15", "6.32", "6.82")
def test_a_delayed_panic_cancels_next_turns_fire_and_no_more():
    field = position("M60 1010", "T62 1013")
    field.turn(["301 DF 1013"], ["311 DF 1010"], dice=[2, 1])
    assert victims(field) == ["311", "301"]
    field.turn([], ["311 DF 1010"])
    assert voided(field, SOVIET) == ["14.31"]
    assert not voided(field, US)
    field.turn([], ["311 DF 1010"], dice=[1])
    assert victims(field) == ["311", "301", "301"]


@pytest.mark.rule("6.81")
@pytest.mark.parametrize(
    ("target", "results"),
    [
        ("1011", "D4 D4 D4 D4 D4 D4"),
        ("1013", "Pin (P) D1 D1 D2 D3"),
        ("1016", "Pin Pin Pin (P) D1 D1"),
        ("1020", "Pin Pin Pin Pin (P) D1"),
    ],
)
def test_each_die_reads_its_own_cell_and_the_odds_agree(target, results):
    rolled = []
    for die in range(1, 7):
        field = position("M60 1010", f"T62 {target}")
        field.plot([f"301 DF {target}"], dice=[die])
        rolled.append(attacks(field)[0].result)
    assert rolled == results.split()
    assert sorted(chances(field.game.theatre.charts, attacks(field)[0].working).elements()) == sorted(rolled)


@pytest.mark.rule("6.81")
def test_minus_three_is_the_worst_attack_allowed():
    field = position("M60 1010", "T62 1018, T62 1001")
    assert may_plot(field, SOVIET, "311 DF 1010")
    assert field.refused(SOVIET, "plot 312 DF 1010") == "6.81"


@pytest.mark.rule("6.81")
def test_the_column_is_capped_at_plus_eight_before_the_die_is_reduced():
    field = position("M60 1010", "Inf 1011, position 1011")
    field.plot(["301 DF 1011"], dice=[1])
    (attack,) = attacks(field)
    assert (attack.working.column, attack.working.modifier, attack.result) == (8, -4, "D1")


@pytest.mark.rule("6.82", "6.83")
def test_a_pin_costs_this_turns_move_and_is_then_removed():
    field = position("M60 1010", "T62 1013")
    field.plot(["301 DF 1013"], ["311 MV"], dice=[1])
    field.give(US, "done")
    assert field.refused(SOVIET, "move 311 1014") == "6.82"
    field.end_movement()
    assert may_plot(field, SOVIET, "311 MV")


@pytest.mark.rule("6.82")
def test_a_pin_from_indirect_fire_costs_the_next_move_but_not_fire():
    field = position("M106 1005, M60 1010", "T62 1013")
    field.turn(["211 IF 1013"], later=[1, 1])
    assert field.refused(SOVIET, "plot 311 MV") == "6.82"
    field.turn([], ["311 DF 1010"], dice=[1])
    assert victims(field) == ["311", "301"]
    assert may_plot(field, SOVIET, "311 MV")


@pytest.mark.rule("6.82")
@pytest.mark.parametrize(("kind", "wrecks"), [("T62", [1011]), ("T", [1011]), ("Inf", []), ("100a", [])])
def test_only_a_destroyed_vehicle_leaves_a_wreck(kind, wrecks):
    field = position("M60 1010", f"{kind} 1011")
    field.plot(["301 DF 1011"], dice=[1])
    assert not field.game.at(1011)
    assert field.game.state.wrecks == wrecks


@pytest.mark.rule("6.83")
@pytest.mark.parametrize(("hit", "level", "highest"), [(3, 1, 3), (5, 2, 2), (6, 3, 1)])
def test_a_low_enough_die_removes_all_of_a_disruption(hit, level, highest):
    for die, left in ((highest, 0), (highest + 1, level)):
        field = position("M60 1010", "T62 1013")
        field.turn(["301 DF 1013"], dice=[hit], later=[die])
        assert field.unit(SOVIET, "311").disruption == left


@pytest.mark.rule("6.83")
def test_recovery_is_tried_again_each_turn_with_one_die_for_a_loaded_carrier():
    field = position("M150 1010", "Btr60+Inf 1013", terrain={"hilltop": "1013"})
    field.turn(["401 DF 1013"], dice=[1, MISS], later=[FAILS])
    assert field.unit(SOVIET, "101").disruption == 1
    field.turn(later=[1])
    assert len(field.events(RecoveryRolled)) == 2
    assert field.unit(SOVIET, "611").disruption == field.unit(SOVIET, "101").disruption == 0


@pytest.mark.rule("6.84")
def test_example_11_a_second_d1_on_an_uncured_unit_makes_a_d2():
    field = position("M60 1010", "T62 1013")
    field.turn(["301 DF 1013"], dice=[3], later=[FAILS])
    field.plot(["301 DF 1013"], dice=[3])
    assert field.unit(SOVIET, "311").disruption == 2


@pytest.mark.rule("6.84", "6.82")
def test_disruption_that_adds_up_to_four_destroys():
    field = position("M60 1010", "T62 1013")
    field.turn(["301 DF 1013"], dice=[6], later=[FAILS])
    field.turn(["301 DF 1013"], dice=[3])
    assert field.unit(SOVIET, "311").status == "destroyed"
    assert [event.marks for event in field.events(Harmed)] == [("D3",), ("D4",)]


@pytest.mark.rule("6.84")
def test_example_12_a_delayed_panic_outlasts_a_cured_disruption():
    field = position("M60 1010, M60 1016", "T62 1013")
    field.turn(["301 DF 1013", "302 DF 1013"], dice=[2, 3], later=[1])
    assert field.unit(SOVIET, "311").disruption == 0
    field.plot()
    assert [event.delayed for event in field.events(Panicked)] == [True]


@pytest.mark.rule("6.85", "6.86")
@pytest.mark.parametrize(
    ("firer", "plot", "target", "dice", "sums"),
    [
        ("M60", "301 DF 1015", "T62", [1], (15, 14, -3)),
        ("M60", "301 DF 1015", "Inf", [1], (15, 8, -3)),
        ("Inf", "101 DF 1015 R", "Inf", [1], (6, 8, -3)),
        ("M150", "401 DF 1015", "T62", [1, MISS], (17, 14, -3)),
        ("M106", "211 DF 1015 T", "T62", [1], (5, 4, 0)),
        ("M106", "211 DF 1015 T", "120m", [1], (5, 4, 0)),
        ("M106", "211 DF 1015 T", "Inf", [1], (5, 0, -3)),
        ("M106", "211 DF 1015 L", "Inf", [1], (5, 8, -3)),
    ],
)
def test_each_pairing_takes_its_own_steps_of_the_procedure(firer, plot, target, dice, sums):
    worked = working(f"{firer} 1010", f"{target} 1015", plot, dice=dice, terrain={"hilltop": "1015"})
    assert (worked.strength, worked.defense, worked.modifier) == sums


@pytest.mark.rule("6.86")
def test_flak_guns_cannot_attack_a_hard_target():
    field = position("M113 1010", "Z23 1011")
    assert field.refused(SOVIET, "plot 201 DF 1010") == "6.86"
    assert field.refused(SOVIET, "plot 201 CA 1010") == "6.61"


@pytest.mark.rule("6.86", "18.33")
@pytest.mark.parametrize(("die", "status"), [(2, "depleted"), (3, "on map")])
def test_example_13_a_z23_depletes_against_the_ground_and_never_against_helicopters(die, status):
    field = position("Inf 1010, OH58 1016", "Z23 1013, Z23 1014")
    field.plot([], ["201 DF 1010", "202 DF 1016"], dice=[1, die, 1])
    assert victims(field) == ["101", "721"]
    assert [field.unit(SOVIET, id).status for id in ("201", "202")] == [status, "on map"]


@pytest.mark.rule("6.91", "6.93")
def test_example_14_strength_doubles_at_one_hex_and_falls_beyond_three():
    def strength(distance):
        hex = 1010 + distance
        return working("M60 1010", f"Spat {hex}", f"301 DF {hex}").strength

    assert [strength(distance) for distance in range(1, 13)] == [
        32,
        16,
        16,
        15,
        15,
        14,
        14,
        14,
        13,
        13,
        10,
        10,
    ]


@pytest.mark.rule("6.93")
@pytest.mark.parametrize("hex", [1003, 1027])
def test_h_fire_is_the_same_at_any_range(hex):
    assert working("M106 1002", f"T62 {hex}", f"211 DF {hex}").column == 1


@pytest.mark.rule("6.92")
def test_no_kind_of_fire_reaches_beyond_the_printed_range():
    field = position("M60 1001, M125 1101", "Spat 1014, Spat 1013")
    assert may_plot(field, US, "301 DF 1013")
    assert may_plot(field, US, "201 IF 1119")
    assert {field.refused(US, f"plot {p}") for p in ("301 DF 1014", "301 OF 1014", "201 IF 1120")} == {"6.92"}


@pytest.mark.rule("6.82")
def test_a_hex_has_one_wreck_marker_however_many_vehicles_die_there():
    field = position("M60 1010", "T62 1011, T62 1012")
    field.plot(["301 DF 1011"], ["312 MV"], dice=[1])
    soviet_moves(field, "move 312 1011")
    field.end_movement()
    field.plot(["301 DF 1011"], dice=[1])
    assert [piece.kind for piece in field.game.view(US).picture()[1011]] == ["wreck"]
