"""Air power (14): who has it, Air Points in combat, interdiction and fog."""

import pytest

from engine.core.events import redraw
from engine.fifth_corps import air_preview, airmobile, sky
from engine.fifth_corps.attacks import draft
from engine.fifth_corps.events import Fought, Worn
from engine.fifth_corps.forecasts import forecast
from engine.fifth_corps.movement import Route
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.skies import NATO_SKY, PACT_SKY, new_turn, position, skies, strengths

GAS = ({"chemicals": [2]}, {"chemicals": [1]})


def weather(field):
    state = field.game.state
    return state.sky.superior, state.sky.points, state.fog


@pytest.mark.rule("airpower-table", "14.11", "ground-fog")
@pytest.mark.parametrize(
    ("die", "morning", "night"),
    [
        *((die, (PACT, 8, False), (PACT, 8, False)) for die in (1, 2, 3)),
        (4, (NATO, 12, False), (NATO, 12, False)),
        (5, (NATO, 4, True), (NATO, 12, False)),
        (6, (None, 0, True), (None, 0, False)),
    ],
)
def test_the_airpower_table_gives_superiority_points_and_morning_fog(die, morning, night):
    field = skies("R29 2030", "U236 1010", die)
    assert weather(field) == morning
    new_turn(field, die)
    assert weather(field) == night


@pytest.mark.rule("initial-air-supremacy")
def test_supremacy_lasts_as_many_turns_as_the_die_and_the_table_then_gives_only_fog():
    field = skies("R29 2030", "U236 1010", 3, 5, air={})
    assert weather(field) == (PACT, 8, True)
    new_turn(field)
    assert weather(field) == (PACT, 8, False)
    new_turn(field, 4)
    assert weather(field) == (PACT, 8, False)
    new_turn(field, 4)
    assert weather(field) == (NATO, 12, False)


@pytest.mark.rule("ground-fog")
@pytest.mark.parametrize(
    ("die", "words", "shifts"), [(6, "hasty mobile", [1]), (6, "hasty", []), (1, "hasty mobile", [])]
)
def test_fog_gives_a_column_to_a_mobile_attack_and_to_no_other(die, words, shifts):
    field = skies("R29 2021", "U232 2020", die)
    assert [term.value for term in field.attack(PACT, f"2020 {words} R29", die=6).shifts] == shifts


@pytest.mark.rule("14.11", "14.13")
def test_air_points_add_to_an_attack_and_are_then_gone():
    field = skies("R29 2021", "U236 2020", PACT_SKY)
    fought = field.attack(PACT, "2020 march R29", "air 3", die=1)
    assert (strengths(fought.attack), fought.ratio) == ({"R29": 13, "air": 3}, "2-1")
    field.give(PACT, "attack 2020 march")
    assert field.refused(PACT, "air 6") == "14.11"


@pytest.mark.rule("14.13")
def test_only_the_side_with_superiority_has_air_points_and_it_may_defend_with_them():
    field = skies("R29 2021", "G134 2020", NATO_SKY)
    field.give(NATO, "standing air ask")
    field.give(PACT, "attack 2020 prepared R29")
    assert field.refused(PACT, "air 1") == "14.1"
    field.give(PACT, "done")
    field.give(NATO, "air 10", "done", dice=[1])
    assert (field.events(Fought)[0].ratio, field.game.state.sky.points) == ("1-1", 2)


@pytest.mark.rule("14.12")
def test_air_points_are_not_saved_for_the_next_turn():
    field = skies("R29 2021", "U236 2020", PACT_SKY)
    new_turn(field, PACT_SKY)
    field.give(PACT, "attack 2020 prepared R29")
    assert field.refused(PACT, "air 9") == "14.11"
    field.give(PACT, "cancel")
    new_turn(field, NATO_SKY)
    assert sky.air_points(field.game.view(PACT), PACT) == 0


@pytest.mark.rule("14.14", "11.47")
def test_one_air_point_releases_chemicals_and_adds_no_strength_but_none_lays_smoke():
    field = skies("R29 2021", "U232 2020", PACT_SKY, armies=GAS)
    field.give(PACT, "attack 2020 prepared mobile R29", "chemicals air")
    assert field.refused(PACT, "chemicals air") == "14.14"
    assert field.refused(PACT, "air 8") == "14.11"
    assert field.game.refusal(PACT, "smoke air")
    field.give(PACT, "done", dice=[6])
    (fought,) = field.events(Fought)
    assert (strengths(fought.attack), strengths(fought.shifts)) == ({"R29": 13}, {"chemicals": 2})
    assert field.game.state.sky.points == 7


@pytest.mark.rule("14.14")
@pytest.mark.parametrize(
    ("die", "armies", "orders", "case"),
    [(PACT_SKY, ({}, {}), [], "11.43"), (NATO_SKY, GAS, [], "14.1"), (PACT_SKY, GAS, ["air 8"], "14.11")],
)
def test_chemicals_from_the_air_need_leave_to_use_them_and_an_air_point_to_spare(die, armies, orders, case):
    field = skies("R29 2021, AH20 2030", "U232 2020", die, armies=armies)
    field.give(PACT, "attack 2020 prepared R29", *orders)
    assert field.refused(PACT, "chemicals air") == case


def test_air_that_is_held_back_or_cancelled_costs_nothing():
    field = skies("R29 2021", "U236 2020", PACT_SKY, armies=GAS)
    field.give(PACT, "attack 2020 prepared R29", "air 4", "cancel")
    fought = field.attack(PACT, "2020 prepared R29", "air 4", "chemicals air", "hold air", die=1)
    assert (strengths(fought.attack), fought.shifts, field.game.state.sky.points) == ({"R29": 13}, [], 8)


def test_air_points_can_bring_a_weak_attack_up_to_the_lowest_ratio():
    field = skies("PA1 2021", "U236 2020", PACT_SKY)
    field.give(PACT, "attack 2020 prepared PA1")
    assert field.refused(PACT, "done") == "8.22"
    field.give(PACT, *field.game.decision(PACT).suggestion(None), "done", dice=[1])
    assert "air" in strengths(field.events(Fought)[0].attack)


def test_the_standing_orders_gas_by_air_and_then_spend_the_fewest_points_that_gain_a_column():
    field = skies("R29 2021", "G134 2020", NATO_SKY, armies=GAS)
    field.give(NATO, "standing air wise", "standing chemicals wise")
    fought = field.attack(PACT, "2020 prepared R29", die=6)
    assert (strengths(fought.defense), [term.value for term in fought.shifts]) == (
        {"G134": 3, "air": 1},
        [-1],
    )
    assert field.game.state.sky.points == 10


def test_each_offer_of_the_preview_is_the_column_that_is_then_fought():
    def start():
        return skies("R29 2021, AH20 2030", "U232 2020", PACT_SKY, armies=GAS)

    view = start().game.view(PACT)
    offers = air_preview.offers(view, draft(view, PACT, 2020, "hasty", False, [2021]), PACT)
    assert [(each.order, each.columns) for each in offers] == [
        ("fire AH20", 1),
        ("air 2", 1),
        ("air 7", 2),
        ("chemicals air", 2),
    ]
    for each in offers:
        assert start().attack(PACT, "2020 hasty R29", each.order, die=6).column == each.working.column


def interdicting(pact, nato, *orders, **extra):
    """The Pact has superiority in turn 2, and is placing its markers."""
    field = skies(pact, nato, PACT_SKY, **extra)
    field.give(PACT, "standing interdiction ask")
    new_turn(field, PACT_SKY)
    assert field.asked() == (PACT, "interdict")
    field.give(PACT, *orders)
    return field


@pytest.mark.rule("air-interdiction")
def test_markers_of_1_to_4_cost_as_many_air_points_and_go_on_no_enemy_unit():
    field = interdicting("R29 2030", "U236 1010", "interdict 1011 4", "interdict 1012 3")
    assert field.refused(PACT, "interdict 1010 1") == field.refused(PACT, "interdict 1013 5") == "14.21"
    assert field.refused(PACT, "interdict 1013 2") == "14.2"
    field.give(PACT, "interdict 1011 2", "spare 1012", "done")
    assert [piece.marks for piece in redraw({}, field.events(eye=NATO))[1011]] == [("2",)]
    state = field.game.view(NATO).state
    assert (state.sky.interdiction, state.sky.points) == ({"1011": 2}, 6)


@pytest.mark.rule("air-interdiction")
def test_every_air_point_may_go_on_markers_in_hexes_that_are_in_play():
    field = interdicting("R29 2030", "U236 1010", "interdict 1011 4")
    assert field.refused(PACT, "interdict 3010 1") == "14.21"
    field.give(PACT, "interdict 1012 4", "done")
    assert (field.game.state.sky.interdiction, field.game.state.sky.points) == ({"1011": 4, "1012": 4}, 0)


def test_a_marker_whose_size_is_no_number_is_refused_as_notation():
    assert interdicting("R29 2030", "U236 1010").refused(PACT, "interdict 1011 two") == ""


@pytest.mark.rule("air-interdiction")
def test_the_first_enemy_stack_to_enter_takes_the_marker_and_is_warned_of_it():
    field = interdicting("R29 2030", "U236 1010, U232 1010, U336 1009", "interdict 1011 2", "done", "done")
    view = field.game.view(NATO)
    assert forecast(view, view.at(1010), Route((1011, 1012), 4)).levels == {"U236": 3, "U232": 3}
    field.give(NATO, "move U236 U232 1011 1012", "move U336 1010 1011", "halt")
    assert [field.level(id) for id in ("U236", "U232", "U336")] == [3, 3, 1]


@pytest.mark.rule("air-interdiction")
def test_interdiction_strikes_a_retreat_and_can_destroy_it():
    ground = {"roads": {"back": "2020 2019"}}
    field = interdicting("R29 2021", "G134 2020", "interdict 2019 4", "done", ground=ground)
    field.give(NATO, "standing retreat ask")
    field.attack(PACT, "2020 prepared R29", die=1)
    field.give(NATO, "retreat 2019")
    assert field.game.state.tallies[NATO].lost == ["G134"]


@pytest.mark.rule("air-interdiction")
def test_a_marker_lasts_one_turn():
    field = interdicting("R29 2030", "U236 1010", "interdict 1011 2", "done", "standing interdiction none")
    new_turn(field, PACT_SKY)
    field.give(PACT, "done")
    field.give(NATO, "move U236 1011", "halt")
    assert field.level("U236") == 1


@pytest.mark.rule("air-interdiction")
def test_reinforcements_may_come_on_by_another_hex_than_the_interdicted_one():
    later = ((), [{"units": ["U336", "U232"], "enter": "west edge", "turn": 2}])
    ground = {"roads": {"other": "edge 0501 0502"}}
    field = interdicting(
        "R29 2030", "U236 1010", "interdict 0101 2", "done", "done", later=later, ground=ground
    )
    field.give(NATO, "move U336 0501", "move U232 0101", "halt")
    assert (field.level("U336"), field.level("U232")) == (1, 3)


@pytest.mark.rule("14.22")
def test_friendly_units_enter_and_leave_an_interdicted_hex_unharmed():
    field = interdicting("R29 2030", "U236 1010", "interdict 2029 4", "done", "move R29 2029 2028", "halt")
    assert (field.level("R29"), field.game.state.sky.interdiction) == (1, {"2029": 4})


@pytest.mark.rule("14.22")
def test_a_marker_on_ones_own_unit_waits_for_the_enemys_advance():
    field = interdicting(
        "EN27:4 2021", "U232 2020, U503 2010", "interdict 2021 3", "done", "flip EN27", "done"
    )
    assert field.attack(NATO, "2021 prepared U232", "fire U503", die=1).result == (1, 3)
    field.give(NATO, "advance U232 2021")
    assert field.level("U232") == 3


def test_a_scenario_with_no_air_table_has_neither_superiority_nor_fog():
    field = position("R29 2021", "U236 2020")
    field.give(PACT, "attack 2020 prepared R29")
    assert (field.refused(PACT, "air 1"), weather(field)) == ("14.1", (None, 0, False))


def test_a_gun_releases_no_chemicals_by_standing_order_when_an_air_point_has():
    field = skies("R29 2021", "G134 2020, G135 2018", NATO_SKY, armies=GAS)
    field.give(NATO, "standing air wise", "standing chemicals wise")
    fought = field.attack(PACT, "2020 prepared R29", die=6)
    assert ([term.value for term in fought.shifts], field.level("G135")) == ([-1], 0)


@pytest.mark.parametrize(
    ("guns", "nato", "defense"),
    [
        (["DG20"], "U236 2020", {"U236": 8, "air": 4}),
        # 5 points would gain a column, and so would 4 with the helicopters, but neither does by itself.
        (["DG20", "RG20"], "U236 2020, A11 2020, AH11 2010", {"U236": 8, "A11": 3}),
    ],
)
def test_the_standing_order_spends_up_to_a_third_of_the_air_points_or_none(guns, nato, defense):
    field = skies(", ".join(f"{id} 2021" for id in ("R29", *guns)), nato, NATO_SKY)
    field.give(NATO, "standing air wise", "standing helicopters wise")
    fought = field.attack(PACT, "2020 prepared R29", *(f"fire {id}" for id in guns), die=6)
    assert strengths(fought.defense) == defense


@pytest.mark.rule("air-interdiction", "5.24")
def test_a_unit_that_interdiction_brings_to_its_maximum_is_lost_there_and_its_stack_goes_on():
    field = interdicting("R29 2030", "U236:2 1010, U232 1010", "interdict 1011 2", "done", "done")
    field.give(NATO, "move U236 U232 1011 1012 1013")
    last = field.events(Worn)[-1]
    assert (last.unit, last.hex, field.level("U236"), field.unit("U232").hex) == ("U236", 1011, None, 1013)


def test_the_state_of_the_sky_tells_of_supremacy_and_fog_while_they_last():
    field = skies("R29 2030", "U236 1010", 5, air={"supremacy": 1})
    assert sky.lines(field.game.view(NATO))[1:] == ["Pact air supremacy lasts through turn 1", "Ground fog"]
    new_turn(field, PACT_SKY)
    assert sky.lines(field.game.view(NATO))[1:] == []


def test_the_state_of_the_sky_lists_interdiction_for_the_enemy_too():
    field = interdicting("R29 2030", "U236 1010", "interdict 1011 2", "done")
    assert "Interdiction in 1011: 2 FP" in sky.lines(field.game.view(NATO))


def test_a_flight_is_warned_of_interdiction_where_it_lands():
    field = interdicting("R29 2030", "U236 1010, AH11 1009", "interdict 1015 2", "done", "done")
    field.give(NATO, "convert U236")
    view = field.game.view(NATO)
    crew = view.alive(["AH11", "UA1"])
    flight = airmobile.flights(view, *crew)[1015]
    assert airmobile.warnings(view, *crew, flight) == ["1015 is interdicted: 2 FP"]
