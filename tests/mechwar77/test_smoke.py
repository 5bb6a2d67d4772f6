import pytest

from engine.mechwar77.events import Located
from tests.mechwar77.fire import MISS, ON_TARGET, attacks, may_plot, supported
from tests.mechwar77.positions import SOVIET, US, position


def smoked(hex, first="M60 1010", second="T62 1014", **setting):
    """Turn 2, with smoke in one hex."""
    field = position(f"{first}, M106 2010", second, **setting)
    field.turn([f"211 IF {hex} S"], later=[ON_TARGET])
    return field


@pytest.mark.rule("19.0", "19.22")
@pytest.mark.parametrize("id", ["201", "A1", "C1"])
def test_any_indirect_fire_may_lay_one_hex_of_smoke_which_scatters_and_harms_nobody(id):
    field = position("M125 1005", "Inf 1014", armies=supported(9, air=[8]))
    field.turn([f"{id} IF 1015 S"], later=[3, 1])
    assert field.game.view(SOVIET).state.smoke == [1014]
    assert not attacks(field)


@pytest.mark.rule("19.0")
def test_smoke_needs_a_spotter_and_can_draw_counterbattery():
    field = position("M125 1005, M60 1105", "120m 1020", terrain={"woods": "1020"})
    assert field.refused(US, "plot 201 IF 1020 S") == "6.43"
    assert field.refused(US, "plot 301 IF 1015 S") == "6.41"
    field.turn(["201 IF 1015 S"], ["211 CB"], later=[ON_TARGET, 1, 2, 1])
    assert [event.hex for event in field.events(Located)] == [1005]


@pytest.mark.rule("19.11")
def test_smoke_blocks_a_line_through_it_except_for_a_helicopter():
    field = smoked(1012, "M60 1010, AH1g 1009")
    assert field.refused(US, "plot 301 DF 1014") == field.refused(SOVIET, "plot 311 OF 1010") == "19.11"
    assert may_plot(field, US, "701 DF 1014")


@pytest.mark.rule("19.11")
def test_smoke_blinds_a_spotter_and_joins_with_woods_along_a_hexside():
    field = smoked(1110, second="T62 1410", terrain={"woods": "1111"})
    assert field.refused(US, "plot 301 DF 1410") == "19.11"
    assert smoked(1012, second="120m 1014").refused(SOVIET, "plot 211 IF 1010") == "6.43"


@pytest.mark.rule("19.12")
@pytest.mark.parametrize(
    ("first", "target", "plot", "dice", "modifier"),
    [
        ("M60 1010", "T62", "301 DF 1014", [1], -3),
        ("M150 1010", "T62", "401 DF 1014", [1, MISS], -3),
        ("Inf 1010", "Inf", "101 DF 1014 R", [1], -3),
        ("M125 1010", "Inf", "201 DF 1014", [1], 0),
    ],
)
def test_a_target_in_smoke_takes_three_off_all_but_h_fire(first, target, plot, dice, modifier):
    field = smoked(1014, first, f"{target} 1014")
    field.plot([plot], dice=dice)
    assert attacks(field)[0].working.modifier == modifier


@pytest.mark.rule("19.12", "6.66")
@pytest.mark.parametrize(("orders", "modifier"), [([], -3), (["501 MV"], -4)])
def test_smoke_is_not_terrain_and_so_hinders_a_close_assault(orders, modifier):
    field = smoked(1010, "Cmbt 1010", "Inf 1011")
    field.plot(orders, ["101 CA 1010"], dice=[1])
    assert attacks(field)[0].working.modifier == modifier


@pytest.mark.rule("19.11")
def test_a_unit_in_smoke_fires_out_unhindered():
    field = smoked(1010)
    field.plot(["301 DF 1014"], dice=[1])
    assert attacks(field)[0].working.modifier == 0


@pytest.mark.rule("19.21")
def test_smoke_lasts_until_the_next_indirect_fire_phase_unless_it_is_renewed():
    field = smoked(1012)
    field.turn(["211 IF 1012 S"], later=[ON_TARGET])
    field.plot()
    field.give(US, "done")
    assert field.game.state.smoke == [1012]
    field.end_movement()
    assert may_plot(field, US, "301 DF 1014")


@pytest.mark.rule("19.21")
def test_smoke_is_never_direct_fire_and_is_not_there_before_the_indirect_fire_phase():
    field = position("M106 1010", "T62 1014")
    assert field.refused(US, "plot 211 DF 1014 S") == field.refused(US, "plot 211 CB S") == "19.21"
    field.plot(["211 IF 1012 S"])
    assert not field.game.state.smoke


@pytest.mark.rule("19.22")
@pytest.mark.parametrize(("switch", "hexes"), [("off", 1), ("on", 7)])
def test_smoke_spreads_to_the_neighbours_only_with_the_switch(switch, hexes):
    assert len(smoked(1012, options={"wide-smoke": switch}).game.state.smoke) == hexes
