"""Transport (9.0), tank riders (23), and how helicopters move (18.1)."""

import pytest

from engine.mechwar77.events import Attacked
from tests.mechwar77.marches import FAR, first_side, hexes, log, plot_moves, reach, spent, underway
from tests.mechwar77.positions import SOVIET, US, position

SOVIET_COUNTERS = first_side(army="Soviet")
RIDERS = {"tank-riders": "on"}


def state_of(field, *ids):
    return [(unit.hex, unit.pinned, unit.disruption) for unit in (field.unit(US, id) for id in ids)]


@pytest.mark.rule("9.0", "9.13", "8.2", "9.6")
def test_a_carrier_mounts_by_moving_on_to_its_passenger_and_then_carries_it():
    field = underway("M113 1010, Inf 1011")
    field.give(US, "mount 601 101")
    assert (field.unit(US, "601").hex, field.unit(US, "101").carrier) == (1011, "601")
    field.end_movement()
    plot_moves(field, "601")
    field.give(US, f"move 601 {hexes(*range(1012, 1018))}")
    assert field.unit(US, "101").hex == 1017


@pytest.mark.rule("9.11", "9.13", "9.6")
def test_a_carrier_dismounts_by_moving_off_and_neither_unit_goes_further():
    field = underway("M113+Inf 1010")
    field.give(US, "dismount 601 1011")
    assert [(u.hex, u.carrier, u.passenger) for u in field.game.on_map(US)] == [
        (1010, "", ""),
        (1011, "", ""),
    ]
    assert field.refused(US, "move 601 1012") == field.refused(US, "move 101 1009") == "7.0"
    field.give(US, "done")


@pytest.mark.rule("9.11")
def test_mounting_and_dismounting_take_the_whole_move_of_both():
    field = underway("M113 1009, Inf 1011")
    field.give(US, "move 601 1010")
    assert field.refused(US, "mount 601 101") == "9.11"
    field = underway("M113 1010, Inf 1012")
    field.give(US, "move 101 1011")
    assert field.refused(US, "mount 601 101") == "9.11"
    field = underway("M113+Inf 1010")
    field.give(US, "move 601 1011")
    assert field.refused(US, "dismount 601 1012") == "9.11"
    field = underway("M113 1010, Inf 1011")
    field.give(US, "mount 601 101")
    assert field.refused(US, "move 601 1012") == "7.0"


@pytest.mark.rule("9.12")
def test_a_carrier_takes_one_unit():
    assert underway("M113+Inf 1010, Inf 1011").refused(US, "mount 601 102") == "9.12"


@pytest.mark.rule("9.13")
def test_a_carrier_mounts_from_an_adjacent_hex_and_dismounts_to_a_vacant_one():
    assert underway("M113 1010, Inf 1012").refused(US, "mount 601 101") == "9.13"
    field = underway("M113+Inf 1010, M60 1011", "T62 1009", hexsides={"river": "1010/1110"})
    assert field.refused(US, "dismount 601 1012") == field.refused(US, "dismount 601 1011") == "9.13"
    assert field.refused(US, "dismount 601 1009") == field.refused(US, "dismount 601 1110") == "7.21"


@pytest.mark.rule("9.0", "9.13")
def test_a_truck_hitches_a_gun_whatever_the_step_would_cost():
    ground = {"terrain": {"woods": "1011"}, "hexsides": {"stream": "1010/1011"}}
    field = underway("T 1010, 122f 1011", armies=SOVIET_COUNTERS, **ground)
    field.give(US, "mount 621 001")
    assert field.unit(US, "001").carrier == "621"


@pytest.mark.rule("9.14")
@pytest.mark.parametrize("garrison", ["Inf 1011", "Inf 1011 outside, 100a 1011"])
def test_a_unit_inside_or_stacked_in_a_position_cannot_be_mounted(garrison):
    field = underway(f"Bmp 1010, {garrison}, position 1011", armies=SOVIET_COUNTERS)
    assert field.refused(US, "mount 601 101") == "9.14"


@pytest.mark.rule("9.21", "9.22")
def test_fire_strikes_the_carrier_and_the_passenger_shares_the_result_and_the_recovery():
    field = position("M113+Inf 1010", "Scp 1012")
    field.plot([], ["501 DF 1010"], dice=[6])
    assert [(event.target, event.working.defense) for event in field.events(Attacked)] == [
        ("U.S. M113 601", 8)
    ]
    assert state_of(field, "601", "101") == [(1010, False, 1)] * 2
    field.end_movement([1])
    assert state_of(field, "601", "101") == [(1010, False, 0)] * 2


@pytest.mark.rule("9.21")
def test_a_passenger_dies_with_its_carrier():
    field = position("M113+Inf 1010, M60 2020", "T62 1012")
    field.plot([], ["311 DF 1010"], dice=[1])
    assert [field.unit(US, id).status for id in ("601", "101")] == ["destroyed"] * 2


@pytest.mark.rule("9.22")
def test_a_delayed_panic_covers_a_pair_that_mounts_and_stays_with_both_that_part():
    field = underway("M113 1010, Inf 1011", "Rcp 1013", enemy=["511 DF 1011"], dice=[1])
    field.give(US, "mount 601 101")
    assert [field.unit(US, id).delayed_panic for id in ("601", "101")] == [True, True]
    field = underway("M113+Inf 1010", "Rcp 1013", enemy=["511 DF 1010"], dice=[3])
    field.give(US, "dismount 601 1009")
    assert [field.unit(US, id).delayed_panic for id in ("601", "101")] == [True, True]


@pytest.mark.rule("9.31")
def test_infantry_that_has_just_dismounted_counts_as_moving():
    field = underway("M113+Inf 1010", "120m 1013", enemy=["211 IF 1010"], terrain={"woods": "1010"})
    field.give(US, "dismount 601 1009")
    field.end_movement([1, 1])
    assert [(event.target, event.working.modifier) for event in field.events(Attacked)] == [
        ("U.S. Inf 101", 0)
    ]


@pytest.mark.rule("9.32", "9.6")
def test_a_carrier_pinned_as_it_mounts_goes_back_and_the_passenger_must_walk():
    field = underway("M113 1111, Inf 1011", "Scp 1014", enemy=["501 OF 1011"])
    field.give(US, "mount 601 101", dice=[3])
    assert state_of(field, "601", "101") == [(1111, True, 0), (1011, False, 0)]
    assert field.refused(US, "done") == "7.12"
    assert "M113 601 is stopped back in 1111" in log(field, SOVIET)


@pytest.mark.rule("9.32")
@pytest.mark.parametrize(
    ("die", "carrier", "after"), [(1, "", (1011, False, 0)), (6, "601", (1111, False, 1))]
)
def test_a_dismount_fails_only_if_opportunity_fire_stops_the_carrier(die, carrier, after):
    field = underway("M113+Inf 1111", "Scp 1014", enemy=["501 OF 1011"])
    field.give(US, "dismount 601 1011", dice=[die])
    assert state_of(field, "601", "101") == [after, (1111, *after[1:])]
    assert field.unit(US, "101").carrier == carrier


@pytest.mark.rule("9.33", "9.31")
def test_example_15_a_pair_that_mounts_is_two_targets_before_and_one_after():
    field = position("T 1010, Inf 1011", "Lrrp 1006, Scp 1014, 120m 1213", armies=SOVIET_COUNTERS)
    plot_moves(field, enemy=["501 DF 1011", "521 DF 1010", "211 IF 1011"], dice=[1, 4])
    field.give(US, "mount 621 101")
    field.end_movement([1, 1])
    assert [(event.mode, event.target) for event in field.events(Attacked)] == [
        ("DF", "U.S. Inf 101"),
        ("DF", "U.S. T 621"),
        ("IF", "U.S. T 621"),
    ]
    assert field.unit(US, "101").disruption == field.unit(US, "621").disruption == 1


@pytest.mark.rule("9.4")
def test_a_passenger_neither_fires_nor_moves_but_its_carrier_may_fire():
    field = position("M113+Inf 1010", "Eng 1012")
    assert field.refused(US, "plot 101 DF 1012") == "9.4"
    field.plot(["601 DF 1012"], dice=[1])
    assert field.refused(US, "move 101 1009") == "9.4"


@pytest.mark.rule("9.5")
@pytest.mark.parametrize(
    ("kind", "case"), [("Bmp", None), ("Btr60", None), ("T", None), ("T62", "9.5"), ("Brdm", "9.5")]
)
def test_only_trucks_and_personnel_carriers_transport(kind, case):
    field = underway(f"{kind} 1010, Inf 1011", armies=SOVIET_COUNTERS)
    refusal = field.game.refusal(US, f"mount {field.game.at(1010)[0].id} 101")
    assert (refusal and refusal.case) == case


@pytest.mark.rule("9.0")
def test_a_vehicle_is_never_a_passenger():
    assert underway("M113 1010, M114 1011").refused(US, "mount 601 511") == "9.0"


@pytest.mark.rule("9.6")
@pytest.mark.parametrize("plotted", ["601", "101"])
def test_both_units_need_a_movement_plot_to_mount(plotted):
    assert underway("M113 1010, Inf 1011", movers=plotted).refused(US, "mount 601 101") == "5.3"


def test_infantry_rides_a_tank_only_with_the_option():
    assert underway("M60 1010, Inf 1011").refused(US, "mount 301 101") == "9.5"
    field = underway("M60 1010, Inf 1011", options=RIDERS)
    field.give(US, "mount 301 101")
    assert field.unit(US, "101").carrier == "301"
    field = underway("T62 1010, 100a 1011", options=RIDERS, armies=SOVIET_COUNTERS)
    assert field.refused(US, "mount 311 011") == "23"


def test_a_shot_at_a_tank_attacks_its_rider_too():
    field = position("M60+Inf 1010", "T62 1018", options=RIDERS)
    field.plot([], ["311 DF 1010"], dice=[3, 1])
    assert [event.target for event in field.events(Attacked)] == ["U.S. M60 301", "U.S. Inf 101"]
    assert (field.unit(US, "301").pinned, field.unit(US, "101").status) == (True, "destroyed")
    assert field.unit(US, "301").passenger == ""


def test_a_rider_disrupted_by_rifle_fire_is_carried_on_but_cannot_dismount():
    field = underway("M60+Inf 1010", "Eng 1013", options=RIDERS, enemy=["121 DF 1010"], dice=[3])
    assert state_of(field, "301", "101") == [(1010, False, 0), (1010, False, 1)]
    assert field.refused(US, "dismount 301 1009") == "6.82"
    field.give(US, "move 301 1009")
    assert field.unit(US, "101").hex == 1009


def test_a_counterattack_on_an_overrunning_tank_strikes_its_rider_too():
    field = underway("M60+Inf 1010", "Inf 1011", options=RIDERS)
    field.give(US, "overrun 301 1011 1012", dice=[1, 1, 1])
    assert state_of(field, "301", "101") == [(1012, False, 0), (1012, False, 2)]


@pytest.mark.rule("6.83", "11.5")
@pytest.mark.parametrize(("die", "left"), [(1, 0), (6, 1)])
def test_a_face_down_tank_and_its_rider_recover_on_one_die(die, left):
    setting = {"terrain": {"woods": "1010 1011"}, "armies": first_side(counters="face down")}
    field = underway("M60+Inf 1010, mine 1011", options=RIDERS, **setting)
    field.give(US, "move 301 1011", dice=[6])
    field.end_movement([die])
    assert state_of(field, "301", "101") == [(1011, False, left)] * 2


@pytest.mark.rule("6.83")
def test_a_rider_in_plain_view_recovers_on_a_die_of_its_own():
    field = underway("M60+Inf 1010, mine 1011", options=RIDERS)
    field.give(US, "move 301 1011", dice=[6])
    field.end_movement([1, 6])
    assert sorted(field.unit(US, id).disruption for id in ("301", "101")) == [0, 1]


@pytest.mark.rule("18.11")
def test_a_helicopter_pays_one_point_a_hex_over_anything():
    ground = {
        "terrain": {"woods": "1011", "swamp": "1012", "hilltop": "1013"},
        "hexsides": {"river": "1013/1014"},
        "roads": {"Road": "1014 1015 1016"},
    }
    field = underway("AH1g 1010", f"{FAR}, mine 1015", **ground)
    assert max(reach(field, "701").values()) == 20
    field.give(US, f"move 701 {hexes(*range(1011, 1017))}")
    assert spent(field, "701") == 6
    assert field.game.view(US).state.mines == []


@pytest.mark.rule("18.12")
def test_a_helicopter_shares_a_hex_with_any_ground_unit_but_never_enters_another_helicopters():
    field = underway("AH1g 1010, M60 1011, OH58 1009", "T62 1012, UH 1110", movers="701")
    assert field.refused(US, "move 701 1009 1008") == field.refused(US, "move 701 1110") == "18.12"
    field.give(US, "move 701 1011", "move 701 1012")
    field.end_movement()
    assert field.unit(US, "701").hex == field.unit(SOVIET, "311").hex


@pytest.mark.rule("18.12")
def test_a_ground_unit_ignores_helicopters():
    field = underway("M60 1010, OH58 1011", "UH 1012", movers="301")
    field.give(US, "move 301 1011", "move 301 1012", "done")
    assert field.unit(US, "301").hex == 1012


@pytest.mark.rule("18.13")
def test_only_a_utility_helicopter_carries_and_only_infantry_or_engineers():
    assert underway("AH1g 1010, Inf 1011").refused(US, "mount 701 101") == "18.13"
    field = underway("UH 1010, 100a 1011, Eng 1009", armies=SOVIET_COUNTERS)
    assert field.refused(US, "mount 711 011") == "18.13"
    field.give(US, "mount 711 121")
    assert field.unit(US, "121").carrier == "711"


@pytest.mark.rule("18.14")
@pytest.mark.parametrize("cover", ["woods", "town"])
def test_a_helicopter_cannot_land_in_woods_or_a_town(cover):
    terrain = {cover: "1011"}
    assert underway("UH1d 1010, Inf 1011", terrain=terrain).refused(US, "mount 711 101") == "18.14"
    assert underway("UH1d+Inf 1011", terrain=terrain).refused(US, "dismount 711 1010") == "18.14"
    field = underway("UH1d+Inf 1010", terrain=terrain)
    field.give(US, "dismount 711 1011")
    assert state_of(field, "711", "101") == [(1011, False, 0), (1010, False, 0)]


@pytest.mark.rule("18.14")
def test_a_helicopter_cannot_set_infantry_down_on_another_unit():
    assert underway("UH1d+Inf 1010", "T62 1010").refused(US, "dismount 711 1011") == "7.21"
    assert underway("UH1d+Inf 1010, M60 1010").refused(US, "dismount 711 1011") == "8.0"


@pytest.mark.rule("9.0")
def test_an_empty_carrier_has_nobody_to_dismount():
    assert underway("M113 1010").refused(US, "dismount 601 1011") == "9.0"


@pytest.mark.rule("11.5")
def test_a_dummy_cannot_ride():
    forces = [{"units": "M113", "area": "anywhere", "dummies": 1, "dummies_as": ["Inf"]}]
    field = underway("M113 1010, dummy 1011", armies=first_side(forces=forces), visibility=[2])
    assert field.refused(US, "mount 601 D1") == "11.5"


def test_a_rider_pinned_by_rifle_fire_cannot_dismount():
    field = underway("M60+Inf 1010", "Eng 1013", options=RIDERS, enemy=["121 DF 1010"], dice=[1])
    assert state_of(field, "301", "101") == [(1010, False, 0), (1010, True, 0)]
    assert field.refused(US, "dismount 301 1009") == "6.82"


def test_a_rider_that_panics_on_a_steady_tank_cannot_dismount():
    field = position("M60+Inf 1010", "Eng 1013", options=RIDERS)
    field.turn([], ["121 DF 1010"], dice=[2])
    plot_moves(field)
    assert field.refused(US, "dismount 301 1009") == "14.11"
    field.give(US, "move 301 1009")


@pytest.mark.rule("7.4")
@pytest.mark.parametrize(("movers", "modifier"), [("", -2), ("301", 0)])
def test_a_rider_loses_its_cover_when_its_tank_is_plotted_to_move(movers, modifier):
    setting = {"options": RIDERS, "terrain": {"woods": "1010"}}
    field = underway("M60+Inf 1010", "Eng 1013", movers=movers, enemy=["121 DF 1010"], dice=[1], **setting)
    assert [event.working.modifier for event in field.events(Attacked)] == [modifier]


@pytest.mark.rule("9.13", "17.0")
def test_mines_that_do_not_stop_the_carrier_do_not_spoil_its_mounting():
    field = underway("M113 1010, Inf 1011, mine 1011")
    field.give(US, "mount 601 101", dice=[5])
    assert field.unit(US, "101").carrier == "601"


@pytest.mark.rule("9.22")
def test_a_carriers_delayed_panic_covers_the_passenger_that_it_mounts():
    field = underway("M113 1010, Inf 1009", "Rcp 1013", enemy=["511 DF 1010"], dice=[3])
    field.give(US, "mount 601 101")
    assert [field.unit(US, id).delayed_panic for id in ("601", "101")] == [True, True]


@pytest.mark.rule("18.34")
def test_a_helicopter_takes_no_delayed_panic_from_the_passenger_that_it_mounts():
    field = underway("UH1d 1009, Inf 1010", "Scp 1013", enemy=["501 DF 1010"], dice=[5])
    assert field.unit(US, "101").delayed_panic
    field.give(US, "mount 711 101")
    assert [field.unit(US, id).delayed_panic for id in ("711", "101")] == [False, False]


@pytest.mark.rule("9.6")
def test_dismounting_needs_a_movement_plot():
    field = underway("M113+Inf 1010, M60 2020", movers="301")
    assert field.refused(US, "dismount 601 1011") == "5.3"


@pytest.mark.rule("9.6")
def test_a_passenger_that_may_fire_still_takes_no_movement_plot_of_its_own():
    field = position("M113+Inf 1010", FAR, options={"mounted-fire": "on"})
    assert field.refused(US, "plot 101 MV") == "9.6"


@pytest.mark.rule("11.5")
def test_a_dummy_cannot_carry():
    forces = [{"units": "Inf", "area": "anywhere", "dummies": 1, "dummies_as": ["M113"]}]
    field = underway("dummy 1010, Inf 1011", armies=first_side(forces=forces), visibility=[2])
    assert field.refused(US, "mount D1 101") == "11.5"


def test_a_close_assault_on_a_tank_strikes_its_rider_too():
    field = position("T55+Inf 1010", "Inf 1011", options=RIDERS, armies=SOVIET_COUNTERS)
    field.plot([], ["101 CA 1010"], dice=[1, 1])
    assert [event.working.procedure for event in field.events(Attacked)] == ["R vs Hard", "R vs Soft"]


@pytest.mark.rule("6.84")
def test_a_rider_is_lost_when_its_tanks_disruption_brings_its_own_to_d4():
    field = position("M60+Inf 1010", "Eng 1013, mine 1011", options=RIDERS)
    field.turn([], ["121 DF 1010"], dice=[6], later=[6])
    assert state_of(field, "301", "101") == [(1010, False, 0), (1010, False, 3)]
    plot_moves(field)
    field.give(US, "move 301 1011", dice=[6])
    assert (field.unit(US, "301").disruption, field.unit(US, "101").status) == (1, "destroyed")
