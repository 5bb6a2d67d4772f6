"""H, G and dual-class fire (6.2), and the switches for mounted infantry (23)."""

import pytest

from engine.core.errors import IllegalOrder
from engine.mechwar77.events import AmmunitionChecked
from tests.mechwar77.fire import MISS, ON_TARGET, attacks, may_plot, victims, working
from tests.mechwar77.positions import SOVIET, US, position
from tests.odds.calculating import reckon


@pytest.mark.rule("6.21")
@pytest.mark.parametrize(("pattern", "hit"), [("", {"101"}), ("T", {"101"}), ("L", {"101", "102", "103"})])
def test_a_tight_pattern_takes_one_hex_and_a_loose_one_seven(pattern, hit):
    field = position("M106 1005", "Inf 1015, Inf 1014, Inf 1116, Inf 1017")
    field.turn([f"211 IF 1015 {pattern}"], later=[ON_TARGET, *[1] * len(hit)])
    assert set(victims(field)) == hit


@pytest.mark.rule("6.14", "6.22")
def test_example_05_h_fire_attacks_every_unit_in_its_zone_at_full_strength():
    field = position("M106 1005, Inf 1014", "Inf 1015, 100a 1015, position 1015, Eng 1016")
    field.turn(["211 IF 1015 L"], later=[ON_TARGET, 1, 1, 1, 1])
    assert [attack.working.strength for attack in attacks(field)] == [5] * 4
    assert sum("U.S. Inf" in attack.target for attack in attacks(field)) == 1


@pytest.mark.rule("6.22", "6.85")
def test_a_loose_pattern_passes_over_hard_targets_and_their_passengers():
    field = position("M106 1005", "Inf 1015, Btr60+Eng 1016")
    assert field.refused(US, "plot 211 DF 1016 S") == "19.21"
    field.turn(["211 IF 1015 L"], later=[ON_TARGET, 1])
    assert victims(field) == ["101"]
    assert position("M106 1005", "T62 1015").refused(US, "plot 211 DF 1015 L") == "6.85"


@pytest.mark.rule("6.24")
@pytest.mark.parametrize(("die", "status"), [(2, "depleted"), (3, "on map")])
def test_example_07_a_missile_section_that_rolls_its_rating_leaves_the_map(die, status):
    field = position("M150 1010", "T62 1015")
    field.plot(["401 DF 1015"], dice=[1, die])
    assert field.unit(US, "401").status == status
    assert field.unit(SOVIET, "311").delayed_panic
    assert not field.game.state.wrecks


@pytest.mark.rule("6.24", "6.27")
@pytest.mark.parametrize(("die", "depleted"), [(3, True), (4, False)])
def test_example_07_dual_infantry_that_rolls_its_rating_keeps_only_its_rifles(die, depleted):
    field = position("Inf 1010", "T62 1015, Inf 1008")
    field.turn(["101 DF 1015"], dice=[1, die])
    assert may_plot(field, US, "101 DF 1015 G") != depleted
    assert may_plot(field, US, "101 DF 1008 R")
    assert ("depleted" in field.game.view(SOVIET).picture()[1010][0].marks) == depleted


@pytest.mark.rule("6.24", "5.1")
def test_a_unit_that_runs_out_can_still_be_destroyed_in_that_phase():
    field = position("M150 1010", "T62 1012")
    field.plot(["401 DF 1012"], ["311 DF 1010"], dice=[1, 1, 1])
    assert field.unit(US, "401").status == "destroyed"


@pytest.mark.rule("6.25", "6.86")
def test_missiles_attack_only_ground_vehicles_and_a_trucks_passenger_shares_its_fate():
    field = position("M150 1010", "Inf 1013, 100a 1014, UH 1015, T+Eng 1016")
    assert {field.refused(US, f"plot 401 DF {hex}") for hex in (1013, 1014, 1015)} == {"6.25"}
    field.plot(["401 DF 1016"], dice=[1, MISS])
    assert field.unit(SOVIET, "621").status == field.unit(SOVIET, "121").status == "destroyed"


@pytest.mark.rule("6.25", "7.4")
def test_a_moving_truck_is_hard_to_a_missile_and_so_keeps_its_cover_against_that_alone():
    field = position("M150 1010, M60 1111", "T 1013", terrain={"woods": "1013"})
    field.plot(["301 DF 1013", "401 DF 1013"], ["621 MV"], dice=[1, 1, MISS])
    assert [attack.working.modifier for attack in attacks(field)] == [0, -2]


@pytest.mark.rule("6.25")
@pytest.mark.parametrize(
    "water",
    [
        {"hexsides": {"stream": "1010/1011"}},
        {"hexsides": {"stream": "1012/1013"}},
        {"hexsides": {"river": "1014/1015"}},
        {"hexsides": {"stream": "1012/1013", "bridge": "1012/1013"}},
        {"terrain": {"swamp": "1013"}},
    ],
)
def test_water_anywhere_on_the_line_stops_a_missile_but_not_a_gun(water):
    field = position("M150 1010, M60 1009", "T62 1015", **water)
    assert field.refused(US, "plot 401 DF 1015") == "6.25"
    assert may_plot(field, US, "301 DF 1015")


@pytest.mark.rule("6.26")
def test_a_brdm_cannot_fire_at_an_adjacent_unit_though_a_bmp_can():
    field = position("M113 1010", "Brdm 1011, Brdm 1012, Bmp 1009")
    assert field.refused(SOVIET, "plot 411 DF 1010") == "6.26"
    assert may_plot(field, SOVIET, "412 DF 1010")
    assert may_plot(field, SOVIET, "601 DF 1010 G")


@pytest.mark.rule("6.28")
def test_a_dual_unit_names_its_class_and_only_missiles_use_up_ammunition():
    field = position("M113 1010", "Bmp 1013, Bmp 1016")
    assert field.refused(SOVIET, "plot 601 DF 1010") == "6.28"
    assert field.refused(SOVIET, "plot 601 DF 1010 R") == "6.28"
    assert field.refused(SOVIET, "plot 602 DF 1010 M") == "6.92"
    field.plot([], ["601 DF 1010 M"], dice=[1])
    assert attacks(field)[0].working.printed == 9
    assert not field.events(AmmunitionChecked)


MOUNTED = {"mounted-fire": "on"}


@pytest.mark.rule("9.4")
def test_example_44_mounted_fire_is_halved_and_then_attenuated():
    layout = ("Inf 1010", "Btr60+Inf 1014")
    assert position(*layout).refused(SOVIET, "plot 101 DF 1010") == "9.4"
    worked = working(*layout, "101 DF 1010", by=SOVIET, options=MOUNTED)
    assert (worked.strength, worked.column) == (12 // 2 - 1, -1)


@pytest.mark.parametrize(("plot", "enemy", "strength"), [("R", "Inf", 3), ("G", "Bmp", 7)])
def test_mounted_fire_halves_either_weapon_and_drops_the_fraction(plot, enemy, strength):
    dice = [1, MISS] if plot == "G" else [1]
    worked = working("M113+Inf 1010", f"{enemy} 1011", f"101 DF 1011 {plot}", dice=dice, options=MOUNTED)
    assert worked.printed == strength


def test_mounted_fire_at_a_helicopter_is_half_the_flak_strength():
    worked = working("UH1d 1010", "Btr60+Inf 1014", "101 DF 1010", by=SOVIET, options=MOUNTED)
    assert worked.strength == 10 // 2


def test_only_infantry_fires_while_mounted():
    field = position("M60 1010", "T+100a 1012", options=MOUNTED)
    assert field.refused(SOVIET, "plot 011 DF 1010") == "9.4"


def test_mounted_fire_needs_a_halted_carrier():
    field = position("Inf 1010", "Btr60+Inf 1013", options=MOUNTED)
    field.give(SOVIET, "plot 611 MV")
    assert field.refused(SOVIET, "plot 101 DF 1010") == "23"
    field.give(SOVIET, "unplot 611", "plot 101 DF 1010")
    assert field.refused(SOVIET, "plot 611 MV") == "23"


RIDERS = {"tank-riders": "on"}


def test_a_shot_at_a_tank_also_attacks_its_rider_who_may_die_alone():
    field = position("M60 1010", "T62+Inf 1013", options=RIDERS)
    field.plot(["301 DF 1013"], dice=[1, 1])
    assert [attack.working.column for attack in attacks(field)] == [2, 8]
    assert field.unit(SOVIET, "101").status == "destroyed"
    assert (field.unit(SOVIET, "311").hex, field.unit(SOVIET, "311").passenger) == (1013, "")


def test_rifles_attack_a_tank_rider_and_leave_the_tank_alone():
    field = position("Inf 1010", "T62+Inf 1013", options=RIDERS)
    field.plot(["101 DF 1013 R"], dice=[6])
    assert victims(field) == ["101"]
    assert [field.unit(SOVIET, id).disruption for id in ("101", "311")] == [1, 0]


def calculated(**fields):
    """The calculator's chances for direct fire, by weapon."""
    return reckon("mechwar77", "direct", **fields).spreads[0].columns


@pytest.mark.rule("6.92")
def test_the_calculator_allows_a_shot_at_the_printed_range_and_no_further():
    assert calculated(firer="M150", target="T62", range=15)
    with pytest.raises(IllegalOrder, match=r"\[6\.92\]"):
        calculated(firer="M150", target="T62", range=16)


@pytest.mark.rule("10.22")
def test_the_calculator_gives_no_cover_from_a_crest_against_h_fire():
    shot = {"firer": "M106", "target": "Soviet Inf", "range": 5}
    assert calculated(**shot, hexside="crest") == calculated(**shot)


@pytest.mark.rule("6.86")
def test_the_calculator_lets_a_vehicles_r_fire_attack_soft_targets_only():
    assert calculated(firer="12 R 6 / [8] 6", target="Soviet Inf", range=2)
    with pytest.raises(IllegalOrder, match=r"\[6\.86\]"):
        calculated(firer="12 R 6 / [8] 6", target="T62", range=2)


def test_a_passenger_is_offered_fire_only_while_its_carrier_is_not_plotted_to_move():
    def offered():
        return "DF" in field.game.decision(SOVIET).choices(["plot", "101"])

    field = position("Inf 1010", "Btr60+Inf 1013", options=MOUNTED)
    assert offered()
    field.give(SOVIET, "plot 611 MV")
    assert not offered()
    field.give(SOVIET, "unplot 611")
    assert offered()
