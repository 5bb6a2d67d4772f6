"""Overruns (13.0)."""

import pytest

from engine.mechwar77.events import Attacked
from tests.mechwar77.marches import FAR, first_side, hexes, reach, spent, underway
from tests.mechwar77.positions import SOVIET, US, position

THROUGH = "overrun 301 1011 1012"


def rolls(field):
    return [(event.mode, event.working.column, event.working.modifier) for event in field.events(Attacked)]


@pytest.mark.rule("13.0", "13.7", "13.4")
def test_an_overrun_is_part_of_a_move_and_sets_printed_strengths_against_each_other():
    field = underway("M114 1009", "Eng 1011", terrain={"hilltop": "1011"})
    field.give(US, "move 511 1010", "overrun 511 1011 1012", dice=[1, 4])
    assert rolls(field) == [("overrun", 5 - 6, 0), ("counterattack", 8 - 8, 0)]
    assert (field.unit(US, "511").hex, spent(field, "511")) == (1012, 1 + 3 + 1 + 1)
    assert field.unit(SOVIET, "121").pinned


@pytest.mark.rule("13.7")
def test_an_overrun_needs_a_movement_plot():
    assert underway("M60 1010", "Inf 1011", movers="").refused(US, THROUGH) == "5.3"


@pytest.mark.rule("13.0")
@pytest.mark.parametrize(
    ("army", "kind"),
    [("U.S.", "M113"), ("U.S.", "M150"), ("U.S.", "M106"), ("U.S.", "AH1g"), ("Soviet", "Spat")],
)
def test_only_a_hard_m_class_vehicle_with_both_strengths_of_five_overruns(army, kind):
    field = underway(f"{kind} 1010", "Eng 1011", armies=first_side(army=army))
    assert field.refused(US, f"overrun {field.game.at(1010)[0].id} 1011 1012") == "13.0"


@pytest.mark.rule("13.0")
@pytest.mark.parametrize("target", ["T 1011", "Bmp+Inf 1011", "UH 1011", FAR])
def test_only_units_that_are_not_vehicles_are_overrun(target):
    assert underway("M60 1010", target).refused(US, THROUGH) == "13.0"


@pytest.mark.rule("13.0")
def test_dual_class_units_overrun_and_counterattack_with_their_conventional_strength():
    field = underway("Bmp 1010", "Inf 1011", armies=({"army": "Soviet"}, {"army": "U.S."}))
    field.give(US, "overrun 601 1011 1012", dice=[1, 1])
    assert rolls(field) == [("overrun", 9 - 6, 0), ("counterattack", 7 - 8, 0)]


@pytest.mark.rule("13.0", "13.11")
def test_a_gun_does_not_counterattack_and_its_hex_is_open_at_once():
    field = underway("M60 1010, M113 1009", "100a 1011")
    assert field.refused(US, "move 601 1010 1011") == "7.21"
    field.give(US, THROUGH, "move 601 1010 1011", dice=[1])
    assert field.unit(US, "601").hex == 1011


@pytest.mark.rule("13.12", "13.13")
def test_example_20_a_unit_destroyed_by_an_overrun_still_counterattacks():
    field = underway("M60 1010", "Inf 1011")
    field.give(US, THROUGH, dice=[1, 6])
    assert field.unit(SOVIET, "101").status == "destroyed"
    assert (field.unit(US, "301").hex, field.unit(US, "301").disruption) == (1012, 1)


@pytest.mark.rule("13.13")
def test_an_overrun_takes_effect_though_the_attacker_is_wrecked_in_its_exit_hex():
    field = underway("M114 1010, M60 2020", "Inf 1011")
    field.give(US, "overrun 511 1011 1012", dice=[6, 6])
    assert (field.unit(SOVIET, "101").disruption, field.game.state.wrecks) == (1, [1012])


@pytest.mark.rule("13.6")
def test_example_21_a_counterattack_is_never_worse_than_minus_three():
    field = underway("M60 1010", "Eng 1011")
    field.give(US, THROUGH, dice=[1, 3])
    assert rolls(field)[1] == ("counterattack", -3, 0)
    assert "8 - 17 = -9, as -3" in field.events(Attacked)[1].text()


@pytest.mark.rule("13.14")
@pytest.mark.parametrize(("die", "case"), [(1, None), (3, "6.82")])
def test_a_unit_that_an_overrun_leaves_unharmed_carries_out_its_plot(die, case):
    field = underway("M114 1010", "Inf 1011", enemy=["101 MV"])
    field.give(US, "overrun 511 1011 1012", "done", dice=[die, 1])
    refusal = field.game.refusal(SOVIET, "move 101 1010")
    assert (refusal and refusal.case) == case


@pytest.mark.rule("13.21")
def test_units_inside_a_position_are_not_attacked_and_each_counterattacks_twice():
    field = underway("M60 1010", "Inf 1011, 100a 1011, position 1011")
    field.give(US, THROUGH, dice=[1, 1, 6, 6])
    assert rolls(field) == [("counterattack", -2, 0)] * 2 + [("counterattack", -3, 0)] * 2
    assert field.unit(US, "301").disruption == 2


@pytest.mark.rule("13.21")
def test_a_unit_outside_the_position_is_overrun_as_usual():
    field = underway("M60 1010", "Inf 1011 outside, 100a 1011, position 1011")
    assert field.refused(US, f"{THROUGH} 011") == "13.21"
    field.give(US, THROUGH, dice=[1] * 4)
    assert [field.unit(SOVIET, id).status for id in ("101", "011")] == ["destroyed", "on map"]


@pytest.mark.rule("13.0")
@pytest.mark.parametrize(("chosen", "spared"), [("101", "011"), ("011", "101")])
def test_of_two_units_outside_the_attacker_picks_one(chosen, spared):
    field = underway("M60 1010", "Inf 1011 outside, 100a 1011 outside, position 1011")
    field.give(US, f"{THROUGH} {chosen}", dice=[1, 1])
    assert [unit.id for unit in field.game.at(1011)] == [spared]


@pytest.mark.rule("13.22")
def test_an_unharmed_attacker_moves_on_but_overruns_only_once():
    field = underway("M60 1010", "Inf 1011, Inf 1013")
    field.give(US, THROUGH, dice=[1, 1])
    assert field.refused(US, "overrun 301 1013 1014") == "13.22"
    field.give(US, "move 301 1113")


@pytest.mark.rule("13.22")
@pytest.mark.parametrize(("die", "goes_on"), [(1, False), (4, True), (5, False)], ids=["Pin", "(P)", "D1"])
def test_a_pin_or_a_disruption_ends_the_attackers_move(die, goes_on):
    field = underway("M114 1010", "Eng 1011")
    field.give(US, "overrun 511 1011 1012", dice=[1, die])
    assert (field.game.refusal(US, "move 511 1013") is None) == goes_on


@pytest.mark.rule("13.23")
@pytest.mark.parametrize("cover", ["woods", "town"])
def test_nobody_is_overrun_in_woods_or_a_town(cover):
    assert underway("M60 1010", "Inf 1011", terrain={cover: "1011"}).refused(US, THROUGH) == "13.23"
    field = underway("M60 1010", "Inf 1011", terrain={cover: "1010 1012"})
    assert field.game.refusal(US, THROUGH) is None


@pytest.mark.rule("13.24")
def test_an_overrun_comes_from_a_vacant_hex_and_exits_into_one_which_may_be_the_same():
    field = underway("M60 1009, M113 1010, M113 1012", "Inf 1011, Inf 1112")
    assert field.refused(US, THROUGH) == "13.24"
    field.give(US, "move 301 1010")
    assert field.refused(US, "overrun 301 1011 1111") == "13.24"
    field.give(US, "move 301 1111")
    for exit in (1012, 1112, 1013):
        assert field.refused(US, f"overrun 301 1011 {exit}") == "13.24"
    field.give(US, "overrun 301 1011 1111", dice=[1, 1])
    assert field.unit(US, "301").hex == 1111


@pytest.mark.rule("13.3", "13.5")
def test_each_overrun_of_a_hex_is_counterattacked_at_full_strength_however_hurt_the_defender():
    field = underway("M114 1010, M114 1111, Cmbt 0911", "Inf 1011")
    field.give(US, "overrun 511 1011 1010", dice=[3, 1])
    field.give(US, "overrun 512 1011 1111", dice=[6, 1])
    defender = field.unit(SOVIET, "101")
    assert (defender.pinned, defender.disruption) == (True, 1)
    field.give(US, "overrun 501 1011 0911", dice=[1, 1])
    assert [column for mode, column, _ in rolls(field) if mode == "counterattack"] == [12 - 8] * 3


@pytest.mark.rule("13.5", "14.32")
def test_a_panicked_unit_defends_and_counterattacks_as_usual():
    armies = ({}, {"panic": {"levels": [10], "from_start": True}})
    field = underway("M114 1010", "Inf 1011", armies=armies, enemy=["101 MV"], dice=[1])
    assert field.unit(SOVIET, "101").panicked
    field.give(US, "overrun 511 1011 1012", dice=[1, 1])
    assert rolls(field) == [("overrun", 5 - 8, 0), ("counterattack", 12 - 8, 0)]


@pytest.mark.rule("13.4")
def test_an_overrun_forfeits_the_road_rate_before_and_after():
    road = {"Road": hexes(*range(1001, 1020))}
    field = underway("M60 1006", "Inf 1011", roads=road)
    field.give(US, "move 301 1007 1008 1009 1010")
    assert field.refused(US, THROUGH) == "13.4"
    field = underway("M60 1008", "Inf 1011", roads=road)
    field.give(US, "move 301 1009 1010", THROUGH, dice=[1, 1])
    assert (spent(field, "301"), reach(field, "301")[1013]) == (5, 6)
    assert field.refused(US, "move 301 1013 1014") == "7.13"


@pytest.mark.rule("13.4")
def test_an_overrun_cannot_exit_across_a_river():
    assert underway("M60 1010", "Inf 1011", hexsides={"river": "1011/1012"}).refused(US, THROUGH) == "13.4"


@pytest.mark.rule("13.8")
def test_opportunity_fire_in_the_overrun_hex_takes_effect_in_the_exit_hex():
    field = underway("M60 1111", "Inf 1011, T62 1014", enemy=["311 OF 1011"])
    field.give(US, "overrun 301 1011 0911", dice=[1, 1, 6])
    assert [mode for mode, *_ in rolls(field)] == ["overrun", "counterattack", "OF"]
    assert field.unit(SOVIET, "101").status == "destroyed"
    assert (field.unit(US, "301").hex, field.unit(US, "301").disruption) == (911, 1)


@pytest.mark.rule("13.8")
def test_the_exit_hex_draws_its_own_opportunity_fire():
    field = underway("M60 1111", "Inf 1011, T62 0914", enemy=["311 OF 0911"])
    field.give(US, "overrun 301 1011 0911", dice=[1, 1, 1])
    assert (field.unit(US, "301").hex, field.unit(US, "301").pinned) == (911, True)


def test_a_dummy_that_stays_face_down_is_driven_through_and_leaves_the_overrun_unused():
    armies = ({}, {"counters": "stay down"})
    real = position("M60 1010", "Inf 1011, dummy 1013", armies=armies)
    field = position("M60 1010", "dummy 1011, Inf 1013", armies=armies)
    for each in (real, field):
        each.plot(["301 MV"])
    assert list(real.game.decision(US).orders()) == list(field.game.decision(US).orders())
    field.give(US, THROUGH)
    assert (spent(field, "301"), field.unit(SOVIET, "D1").status) == (2, "removed")
    field.give(US, "overrun 301 1013 1014", dice=[1, 1])


@pytest.mark.rule("6.57", "13.8")
@pytest.mark.parametrize(("hex", "cover"), [(1011, -3), (1012, 0)])
def test_a_lane_along_the_exit_hexside_may_fire_into_either_hex(hex, cover):
    field = underway("M60 1010", "Inf 1011, T62 0912", enemy=["311 OF 1112"], terrain={"hilltop": "1011"})
    field.give(SOVIET, "standing lane ask")
    field.give(US, THROUGH, dice=[1, 1])
    assert set(field.game.decision(SOVIET).orders()) == {"fire 1011", "fire 1012"}
    field.give(SOVIET, f"fire {hex}", dice=[6])
    assert rolls(field)[-1] == ("OF", 8, cover)
    assert field.game.state.wrecks == [1012]


def test_a_lane_along_the_exit_hexside_is_kept_if_the_counterattack_destroys_the_mover():
    field = underway("M114 1010, M60 1013", "Inf 1011, T62 0912", enemy=["311 OF 1112"])
    field.give(US, "overrun 511 1011 1012", dice=[1, 6])
    assert field.unit(US, "511").status == "destroyed"
    field.give(US, "move 301 1014")
    assert [mode for mode, *_ in rolls(field)] == ["overrun", "counterattack"]


@pytest.mark.rule("11.5")
def test_a_dummy_tank_cannot_overrun():
    field = underway("dummy 1010, M60 2020", "Inf 1011", armies=first_side(counters="stay down"))
    assert field.refused(US, "overrun D1 1011 1012") == "13.0"


@pytest.mark.rule("13.24")
def test_an_overrun_starts_next_to_its_target():
    assert underway("M60 1009", "Inf 1011").refused(US, THROUGH) == "13.24"


@pytest.mark.rule("13.24", "18.12")
def test_helicopters_overhead_leave_the_hexes_of_an_overrun_vacant():
    field = underway("M60 1010, UH1d 1010", "Inf 1011, UH 1012", movers="301")
    field.give(US, THROUGH, dice=[1, 1])
    assert field.unit(US, "301").hex == 1012


@pytest.mark.rule("13.4", "20.5")
def test_a_unit_that_has_overrun_leaves_the_map_without_the_road_rate():
    armies = first_side(exits=[{"area": "north edge"}])
    field = underway("M60 1003", "Inf 1002", roads={"Road": "edge 1001 1002"}, armies=armies)
    field.give(US, "overrun 301 1002 1001", "move 301 off", dice=[1, 1])
    assert spent(field, "301") == 1 + 1 + 1 + 1


@pytest.mark.rule("13.0")
def test_a_face_down_counter_that_proves_to_be_a_vehicle_is_not_overrun():
    field = underway("M60 1010", "T62 1011, Inf 3030", armies=({}, {"counters": "stay down"}))
    field.give(US, THROUGH)
    assert (field.unit(US, "301").hex, rolls(field)) == (1010, [])


@pytest.mark.rule("7.12")
def test_a_unit_that_is_halted_before_its_first_hex_must_still_move():
    field = underway("M60 1010", "T62 1011, Inf 3030", armies=({}, {"counters": "stay down"}))
    field.give(US, THROUGH)
    assert field.refused(US, "done") == "7.12"
    field.give(US, "move 301 1009", "done")


@pytest.mark.rule("13.0")
def test_a_vehicle_is_not_overrun_for_having_a_face_down_counter_in_its_hex():
    armies = ({}, {"counters": "stay down"})
    field = underway(
        "M60 1010, M60 1014", "T62 1011, UH 1011", enemy=["311 DF 1014"], dice=[1], armies=armies
    )
    assert field.refused(US, THROUGH) == "13.0"
