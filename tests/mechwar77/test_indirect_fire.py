import pytest

from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import FireLanded
from tests.mechwar77.fire import (
    FACE_DOWN,
    ON_TARGET,
    attacks,
    heard,
    impacts,
    may_plot,
    soviet_moves,
    victims,
    voided,
)
from tests.mechwar77.positions import SOVIET, US, position

SCREEN = {"woods": "1004-1004 0904-0905 1104-1105"}  # hides the map's south from 1002
AROUND_1015 = [1014, 1115, 1116, 1016, 916, 915]


@pytest.mark.rule("6.41")
def test_only_mortars_and_field_guns_fire_indirectly():
    field = position("M60 1010, M125 1009, M106 1008", "120m 1015, 122f 1016, 100a 1017")
    assert field.refused(US, "plot 301 IF 1015") == field.refused(SOVIET, "plot 011 IF 1010") == "6.41"
    assert all(may_plot(field, US, f"{id} IF 1015") for id in ("201", "211"))
    assert all(may_plot(field, SOVIET, f"{id} IF 1010") for id in ("211", "001"))


@pytest.mark.rule("6.42", "6.43", "11.4", "11.22")
def test_a_mortar_with_no_line_of_sight_needs_a_spotter_and_gets_one_only_for_indirect_fire():
    assert position("M106 1002", "T62 1015", terrain=SCREEN).refused(US, "plot 211 IF 1015") == "6.43"
    field = position("M106 1002, M114 2828", "T62 1015", terrain=SCREEN)
    assert field.refused(US, "plot 211 DF 1015") == "11.11"
    field.turn(["211 IF 1015"], later=[ON_TARGET, 1])
    assert victims(field) == ["311"]


@pytest.mark.rule("6.43", "11.14")
@pytest.mark.parametrize(("post", "spotted"), [(1018, True), (1019, False)])
def test_a_wood_is_spotted_for_indirect_fire_only_from_three_hexes(post, spotted):
    field = position(f"M106 1002, M114 {post}", "T62 2929", terrain={"woods": "1015"})
    assert may_plot(field, US, "211 IF 1015") == spotted


@pytest.mark.rule("11.4")
def test_a_dummy_cannot_spot_for_indirect_fire():
    field = position("M106 1002, dummy 1012", "T62 1015", terrain={"woods": f"{SCREEN['woods']} 1014"})
    assert field.refused(US, "plot 211 IF 1011") == "6.43"


@pytest.mark.rule("6.44", "6.47", "6.49")
def test_indirect_fire_strikes_whoever_is_in_the_hex_after_movement():
    field = position("M106 1005, M125 1004", "T62 1015, T62 1017, T62 1013")
    field.plot(["211 IF 1015", "201 IF 1016"], ["311 MV", "312 MV", "313 MV"])
    soviet_moves(field, "move 311 1115", "move 313 1014 1015 1016 1116", "move 312 1016")
    assert not attacks(field)
    field.end_movement([ON_TARGET, 1, ON_TARGET])
    assert (impacts(field), victims(field)) == ([1016, 1015], ["312"])


@pytest.mark.rule("6.45")
@pytest.mark.parametrize("fate", ["moves", "dies"])
def test_the_spotter_is_needed_only_when_the_fire_is_plotted(fate):
    field = position("M106 1002, M114 1005", "T62 1008", terrain=SCREEN)
    if fate == "moves":
        field.plot(["211 IF 1008", "511 MV"])
        field.give(US, "move 511 1004 1003")
    else:
        field.plot(["211 IF 1008"], ["311 DF 1005"], dice=[6])
    field.end_movement([ON_TARGET, 1])
    assert victims(field)[-1] == "311"


@pytest.mark.rule("6.45")
def test_a_disrupted_unit_still_spots():
    field = position("M106 1002, M60 1005", "T62 1008", terrain=SCREEN)
    field.turn([], ["311 DF 1005"], dice=[6], later=[6])
    assert field.unit(US, "301").disruption
    assert may_plot(field, US, "211 IF 1008")


@pytest.mark.rule("6.46")
@pytest.mark.parametrize("recovery", [1, 6])
def test_disruption_cancels_indirect_fire_even_if_it_is_cured_in_time(recovery):
    field = position("M106 1010", "Rcp 1013")
    field.turn(["211 IF 1013"], ["511 DF 1010"], dice=[4], later=[recovery])
    assert not impacts(field)
    assert (voided(field, US), voided(field, SOVIET)) == (["6.46"], [])


@pytest.mark.rule("6.46")
def test_a_pin_or_a_fresh_delayed_panic_does_not_cancel_indirect_fire_but_the_panic_does():
    field = position("M106 1010", "Rcp 1013, Rcp 1007")
    field.turn(["211 IF 1020"], ["511 DF 1010", "512 DF 1010"], dice=[1, 3], later=[ON_TARGET])
    assert [attack.result for attack in attacks(field)] == ["Pin", "(P)"]
    field.turn(["211 IF 1020"])
    assert impacts(field) == [1020]


@pytest.mark.rule("6.47")
def test_the_target_is_secret_until_the_shells_land_and_the_firer_stays_so():
    def plotted(*plots):
        field = position("M125 1005, M125 1105", "T62 1015")
        field.plot(plots)
        field.give(US, "done")
        return field

    one, other = plotted("201 IF 1020"), plotted("202 IF 1020")
    assert heard(one, SOVIET) == heard(plotted(), SOVIET)
    for field in (one, other):
        field.end_movement([ON_TARGET])
    assert impacts(one, SOVIET) == [1020]
    assert all(heard(one, eye) == heard(other, eye) for eye in (SOVIET, SPECTATOR))
    assert "201" in one.events(FireLanded, US)[0].firer


@pytest.mark.rule("6.48")
def test_example_08_a_one_lands_on_target_and_anything_else_scatters_by_a_second_die():
    field = position("M106 1005", "T62 2929")
    for dice in ([1], [2, 1], [3, 2], [4, 3], [5, 4], [6, 5], [2, 6]):
        field.turn(["211 IF 1015"], later=dice)
    assert impacts(field) == [1015, *AROUND_1015]


@pytest.mark.rule("6.48")
@pytest.mark.parametrize("direction", range(1, 7))
def test_example_09_a_loose_pattern_covers_its_target_wherever_it_scatters(direction):
    field = position("M106 1005", "Inf 1015")
    field.turn(["211 IF 1015 L"], later=[6, direction, 1])
    assert victims(field) == ["101"]


@pytest.mark.rule("6.48")
def test_a_loose_pattern_that_scatters_off_the_map_still_covers_the_edge():
    field = position("M106 0105", "Inf 0101")
    field.turn(["211 IF 0101 L"], later=[2, 6, 1])
    assert "off the map" in field.events(FireLanded)[0].text()
    assert victims(field) == ["101"]


@pytest.mark.rule("5.1")
def test_both_sides_indirect_fire_is_simultaneous():
    field = position("M106 1005", "122f 1015")
    field.turn(["211 IF 1015"], ["001 IF 1005"], later=[ON_TARGET, 6, ON_TARGET, 1])
    assert field.unit(SOVIET, "001").status == "destroyed"
    assert field.unit(US, "211").pinned


@pytest.mark.parametrize(
    ("smart", "scatters"), [("off", True), ("Soviet", True), ("U.S.", False), ("both", False)]
)
def test_smart_shells_spare_their_side_the_scatter(smart, scatters):
    field = position("M106 1005", "T62 2929", options={"smart-shells": smart})
    field.turn(["211 IF 1015"], later=[2, 1] * scatters)
    assert impacts(field) == [1014 if scatters else 1015]


@pytest.mark.rule("11.5")
def test_shells_do_not_tell_what_a_face_down_counter_is():
    def shelled(hex_of_tank, hex_of_infantry):
        units = f"T62 {hex_of_tank}, Inf {hex_of_infantry}"
        field = position("M106 1005", units, terrain={"woods": "1015 2525"}, armies=FACE_DOWN)
        field.turn(["211 IF 1014 L"], later=[ON_TARGET, 1])
        return field

    tank, infantry = shelled(1015, 2525), shelled(2525, 1015)
    assert heard(tank, US) == heard(infantry, US)
    assert attacks(infantry, US)[0].working is None
    assert attacks(infantry, SOVIET)[0].working.column == -3


@pytest.mark.rule("11.4", "11.14")
def test_a_distant_wood_is_offered_as_a_target_once_an_enemy_in_it_is_spotted():
    field = position(
        "M106 1002, M60 1009", "T62 1015, T62 1415, UH 0615", terrain={"woods": "1015 1415 0615"}
    )

    def offered():
        return {"1015", "1415", "0615"}.intersection(field.game.decision(US).choices(["plot", "211", "IF"]))

    assert offered() == {"0615"}
    field.turn([], ["311 DF 1009"], dice=[1])
    assert offered() == {"0615", "1015"}
    assert may_plot(field, US, "211 IF 1015")


@pytest.mark.rule("6.82")
def test_a_mortar_destroyed_by_direct_fire_does_not_fire_later_in_the_turn():
    field = position("M106 1010, M60 2929", "T62 1011")
    field.turn(["211 IF 1011"], ["311 DF 1010"], dice=[1])
    assert field.unit(US, "211").status == "destroyed"
    assert not field.events(FireLanded)
