"""Fire by helicopters (18.2) and at them (18.3)."""

import pytest

from tests.mechwar77.fire import (
    FACE_DOWN,
    MISS,
    ON_TARGET,
    attacks,
    heard,
    may_plot,
    soviet_moves,
    supported,
    victims,
    voided,
    working,
)
from tests.mechwar77.positions import SOVIET, US, position

SCREEN = {"woods": "1012"}


def gunship(target="T62 1013", **ground):
    return working("AH1g 1010", target, f"701 DF {target.split()[1][:4]}", dice=[1, MISS], **ground)


def stacked(second, **ground):
    """Turn 2, with an AH1g over the Soviet unit in 1015."""
    field = position("AH1g 1014", second, **ground)
    field.plot(["701 MV"])
    field.give(US, "move 701 1015")
    field.end_movement()
    return field


@pytest.mark.rule("18.21")
def test_a_helicopter_attacks_by_the_usual_procedure_for_its_class():
    assert [gunship(f"T62 {hex}").column for hex in (1011, 1013, 1017)] == [8, 3, 1]
    field = position("UH1d 1010", "Spat 1011")
    assert field.refused(US, "plot 711 DF 1011") == "6.62"
    assert may_plot(field, US, "711 CA 1011")


@pytest.mark.rule("18.22")
def test_a_firing_helicopter_sees_over_everything():
    ground = {
        "terrain": {"woods": "1011", "town": "1012", "hilltop": "1015"},
        "hexsides": {"crest": "1013/1014"},
    }
    assert gunship("T62 1016", **ground).column == 1


@pytest.mark.rule("18.22")
def test_a_helicopter_cannot_fire_into_woods_across_woods():
    field = position("AH1g 1010, AH1g 1016", "T62 1013", terrain={"woods": "1012-1013"})
    assert field.refused(US, "plot 701 DF 1013") == "18.22"
    assert may_plot(field, US, "702 DF 1013")


@pytest.mark.rule("18.22", "11.14")
def test_a_helicopter_neither_spots_distant_woods_nor_rises_to_observe():
    field = position("AH1g 1010", "T62 1016, T62 1014", terrain={"woods": "1012 1016"}, armies=supported(7))
    assert field.refused(US, "plot 701 DF 1016") == "11.14"
    assert field.refused(US, "plot A1 IF 1014") == "15.13"


@pytest.mark.rule("18.22")
def test_a_helicopters_lane_passes_over_woods():
    field = position("AH1g 1010", "T62 1115", terrain=SCREEN)
    field.plot(["701 OF 1016"], ["311 MV"])
    soviet_moves(field, "move 311 1015", dice=[1, MISS])
    assert victims(field) == ["311"]


def test_a_face_down_counter_that_a_helicopter_fires_on_keeps_its_type_to_itself():
    field = position("AH1g 1010", "T62 1015, Inf 2929", terrain={"woods": "1012 2929"}, armies=FACE_DOWN)
    field.plot(["701 DF 1015"], dice=[1, MISS])
    (told,) = attacks(field, US)
    assert told.working is None
    assert "T62" not in told.text()


@pytest.mark.rule("18.23")
def test_a_helicopter_fires_straight_down_as_at_one_hex_whatever_the_cover():
    field = stacked("T62 1015", terrain={"woods": "1014-1016"})
    field.plot(["701 DF 1015"], dice=[1, MISS])
    assert (attacks(field)[0].working.range, attacks(field)[0].working.strength) == (1, 34)


@pytest.mark.rule("18.23")
def test_a_helicopter_always_fires_at_a_neighbour():
    assert gunship("T62 1011", terrain={"woods": "1010-1011"}).range == 1


@pytest.mark.rule("18.24")
def test_against_a_helicopter_hexsides_give_no_cover_and_hexes_do():
    assert gunship(hexsides={"crest": "1012/1013"}).modifier == 0
    assert gunship(hexsides={"slope": "1013/1012"}).modifier == 0
    assert [gunship(terrain={kind: "1013"}).modifier for kind in ("woods", "town")] == [-2, -3]


@pytest.mark.rule("18.25")
@pytest.mark.parametrize(("die", "status"), [(2, "depleted"), (3, "on map")])
def test_an_attack_helicopter_runs_out_of_ammunition_like_a_missile_unit(die, status):
    field = position("AH1g 1010", "T62 1013")
    field.plot(["701 DF 1013"], dice=[1, die])
    assert field.unit(US, "701").status == status


@pytest.mark.rule("18.31", "18.33")
@pytest.mark.parametrize(
    ("kind", "id", "strengths"),
    [
        ("Z23", "201", {1: 16, 2: 16, 3: 14, 5: 14, 6: 12, 10: 12, 11: 10, 20: 10, 21: 0}),
        ("T55", "301", {1: 8, 2: 8, 3: 6, 5: 6, 6: 0}),
        ("T62", "311", {2: 10, 3: 8, 6: 0}),
        ("Inf", "101", {2: 12, 5: 10, 6: 0}),
    ],
)
def test_the_flak_table_replaces_printed_strength_and_attenuation(kind, id, strengths):
    for distance, strength in strengths.items():
        layout, plot = (f"UH1d {1002 + distance}", f"{kind} 1002"), f"{id} DF {1002 + distance}"
        if strength:
            assert working(*layout, plot, by=SOVIET).column == strength - 8
        else:
            assert position(*layout).refused(SOVIET, f"plot {plot}") == "18.31"


@pytest.mark.rule("18.32")
def test_a_helicopter_has_no_cover_from_the_ground_and_no_concealment():
    worked = working("UH1d 1010", "Z23 1018", "201 DF 1010", by=SOVIET, terrain={"town": "1010"})
    assert worked.modifier == 0


@pytest.mark.rule("18.32")
@pytest.mark.parametrize("fires", [True, False])
def test_example_32_fire_at_a_screened_helicopter_is_made_only_if_it_fires_too(fires):
    field = position("AH1g 1010", "Z23 1016, T62 1018", terrain=SCREEN)
    field.plot(["701 DF 1018"] * fires, ["201 DF 1010"], dice=[1, MISS, 1] * fires)
    assert victims(field) == ["311", "701"] * fires
    assert voided(field, SOVIET) == ["18.32"] * (not fires)


@pytest.mark.rule("18.32")
def test_a_helicopter_whose_own_shot_is_void_does_not_rise():
    def after(*plots):
        field = position("AH1g 1010", "Z23 1016, UH 1013, Inf 1020", terrain=SCREEN)
        field.plot(plots, ["201 DF 1010"])
        return field

    assert heard(after("701 DF 1013"), SOVIET) == heard(after(), SOVIET)


@pytest.mark.rule("18.32")
@pytest.mark.parametrize(("terrain", "fires"), [({}, True), (SCREEN, False)])
def test_a_lane_catches_a_moving_helicopter_only_in_plain_sight(terrain, fires):
    field = position("AH1g 1010", "UH 1113", terrain=terrain)
    field.plot(["701 OF 1016"], ["711 MV"])
    soviet_moves(field, "move 711 1013", dice=[1, MISS] * fires)
    assert len(attacks(field)) == fires


@pytest.mark.rule("6.86")
def test_shells_attack_a_helicopter_at_its_printed_defense_with_no_cover():
    field = position("M114 1012", "UH 1015", terrain={"woods": "1015"}, armies=supported(7))
    field.turn(["A1 IF 1015"], later=[ON_TARGET, 1])
    assert (attacks(field)[0].working.column, attacks(field)[0].working.modifier) == (-1, 0)


@pytest.mark.rule("18.34")
@pytest.mark.parametrize(("die", "result"), [(1, "Pin"), (4, "(P)")])
def test_a_helicopter_and_its_passenger_ignore_pins_and_delayed_panic(die, result):
    field = position("UH1d+Inf 1010", "T62 1013")
    field.plot(["711 MV"], ["311 DF 1010"], dice=[die])
    assert f"{result}, which a helicopter ignores" in attacks(field)[0].text()
    field.give(US, "move 711 1009")
    assert not any(unit.pinned or unit.delayed_panic for unit in field.game.units[US].values())


@pytest.mark.rule("18.34", "6.82")
def test_disruption_halts_a_helicopter_and_its_loss_leaves_no_wreck():
    field = position("UH1d+Inf 1010", "T62 1013, Z23 1008")
    field.plot(["711 MV"], ["311 DF 1010"], dice=[5])
    assert field.refused(US, "move 711 1009")
    field.end_movement([6])
    field.plot([], ["201 DF 1010"], dice=[1])
    assert {unit.status for unit in field.game.units[US].values()} == {"destroyed"}
    assert not field.game.state.wrecks


@pytest.mark.rule("6.35")
def test_fire_may_be_plotted_at_a_hex_where_only_the_helicopter_can_be_attacked():
    field = position("Inf 1012", "T62 1014, UH 1014")
    field.plot(["101 DF 1014 R"], dice=[1])
    assert victims(field) == ["711"]


@pytest.mark.rule("6.22", "6.31")
def test_a_mortar_that_sees_only_the_helicopter_over_a_wood_shells_the_whole_hex():
    field = position("M106 1010", "Inf 1015, UH 1015", terrain={"woods": "1015"})
    field.plot(["211 DF 1015"], dice=[1, 1])
    assert victims(field) == ["101", "711"]


@pytest.mark.rule("6.25")
def test_a_missile_plotted_at_a_counter_that_rises_as_a_helicopter_is_void_for_that_reason():
    field = position("AH1g 1010, M60 2929", "Brdm 1015, T62 1215", armies=({"counters": "stay down"}, {}))
    field.plot(["701 DF 1215"], ["411 DF 1010"], dice=[1, MISS])
    assert voided(field, SOVIET) == ["6.25"]


@pytest.mark.rule("18.32")
def test_a_helicopter_that_only_lays_a_lane_does_not_rise_to_direct_fire():
    field = position("AH1g 1010", "Z23 1016, T62 1018", terrain=SCREEN)
    field.plot(["701 OF 1018"], ["201 DF 1010"])
    assert voided(field, SOVIET) == ["18.32"]


@pytest.mark.rule("18.32", "14.31")
def test_a_helicopter_that_panics_does_not_rise():
    armies = ({"panic": {"levels": [10], "from_start": True}}, {})
    field = position("AH1g 1010", "Z23 1016, T62 1018", terrain=SCREEN, armies=armies)
    field.plot(["701 DF 1018"], ["201 DF 1010"], dice=[0])
    assert voided(field, SOVIET) == ["18.32"]


@pytest.mark.rule("18.34")
@pytest.mark.parametrize(
    ("die", "hex", "ending"), [(1, 1014, "Pin, which a helicopter ignores"), (6, 1013, "D2")]
)
def test_only_disruption_ends_a_helicopters_flight_through_a_lane(die, hex, ending):
    field = position("M60 1010", "UH 1113")
    field.plot(["301 OF 1013"], ["711 MV"])
    soviet_moves(field, "move 711 1013 1014", dice=[die])
    assert field.unit(SOVIET, "711").hex == hex
    assert attacks(field)[0].text().endswith(ending)


@pytest.mark.rule("11.5")
def test_the_report_of_a_pin_does_not_tell_that_a_face_down_counter_is_a_helicopter():
    armies = ({"artillery": [7]}, {"counters": "stay down"})
    field = position("M114 1012", "UH 1015, T62 3030", armies=armies)
    field.turn(["A1 IF 1015"], later=[ON_TARGET, 1])
    assert [attacks(field, eye)[0].text().endswith("ignores") for eye in (US, SOVIET)] == [False, True]


@pytest.mark.rule("18.22")
@pytest.mark.parametrize(("fog", "fires"), [(4, False), (5, True)])
def test_a_helicopter_rises_above_woods_but_not_above_fog(fog, fires):
    field = position("AH1g 1010", "T62 1015", terrain=SCREEN, visibility=[fog])
    assert may_plot(field, US, "701 DF 1015") == fires


@pytest.mark.rule("18.32")
def test_a_helicopter_rises_to_fire_at_a_hex_where_it_can_attack_only_one_unit_of_two():
    field = position("AH1g 1010", "Z23 1016, T62 1018, UH 1018", terrain=SCREEN)
    field.plot(["701 DF 1018"], ["201 DF 1010"], dice=[1, MISS, 1])
    assert victims(field) == ["311", "701"]


@pytest.mark.rule("18.32")
def test_fire_at_a_screened_helicopter_over_a_tank_is_void_because_it_did_not_rise():
    field = position("AH1g 1010, M60 1010", "Z23 1016", terrain=SCREEN)
    field.plot([], ["201 DF 1010"])
    assert voided(field, SOVIET) == ["18.32"]


@pytest.mark.rule("18.22")
@pytest.mark.parametrize(("woods", "fires"), [("1110", True), ("1111", True), ("1110 1111", False)])
def test_along_a_hexside_it_takes_woods_on_both_sides_to_screen_a_target_from_a_helicopter(woods, fires):
    field = position("AH1g 1010", "T62 1210", terrain={"woods": f"1210 {woods}"})
    assert may_plot(field, US, "701 DF 1210") == fires


@pytest.mark.parametrize(
    ("firer", "id", "hex", "strength"),
    [("Cmbt", "501", 1012, 8), ("Cmbt", "501", 1013, 6), ("M114", "511", 1012, 5)],
)
def test_a_unit_with_no_row_in_the_flak_table_fires_its_own_strength_up_to_eight(firer, id, hex, strength):
    assert working(f"{firer} 1010", f"UH {hex}", f"{id} DF {hex}").column == strength - 8
