"""Airmobile conversion and operations (13)."""

from random import Random

import pytest

from engine.fifth_corps import airmobile
from engine.fifth_corps.air_events import Flown
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.moves import line
from tests.fifth_corps.skies import NATO_SKY, PACT_SKY, new_turn, position, skies, strengths


def in_hex(field, hex):
    return {unit.id: unit.level for unit in field.game.at(hex)}


def converted(pact="PA1 2030, AH20 2035", nato="U236 1010", **extra):
    """PA1 has become AM1."""
    field = position(pact, nato, **extra)
    field.give(PACT, "convert PA1")
    return field


@pytest.mark.rule("airmobile-conversion")
def test_example_22_a_battalion_converts_to_one_substitute_and_a_regiment_to_three():
    field = position("R29:2 2030", "U236:1 1010")
    field.give(PACT, "convert R29", "done")
    field.give(NATO, "convert U236")
    assert in_hex(field, 2030) == {"AM1": 2, "AM2": 2, "AM3": 2}
    assert in_hex(field, 1010) == {"UA1": 1}


@pytest.mark.rule("airmobile-conversion")
def test_conversion_is_for_eligible_units_and_is_limited_by_the_counters():
    field = position("R29 2030, R67 2032, PA1 2034, T1 2036, R242:5 2038", "U236 1010")
    assert field.refused(PACT, "convert T1") == field.refused(PACT, "convert R242") == "13.1"
    field.give(PACT, "convert R29", "convert PA1")
    assert field.refused(PACT, "convert R67") == "13.1"
    field.give(PACT, "reconvert PA1", "convert R67")
    assert len(in_hex(field, 2032)) == 3


@pytest.mark.rule("airmobile-conversion")
def test_a_reinforcement_does_not_convert_before_it_enters():
    field = position("R29 2040", "U232 1010", later=((), [{"units": ["U236"], "enter": "west edge"}]))
    field.give(PACT, "done")
    assert field.refused(NATO, "convert U236") == "13.1"


@pytest.mark.parametrize("id", ["R29", "AM1"])
def test_only_a_unit_that_has_been_converted_reconverts(id):
    assert converted("PA1 2030, R29 2035").refused(PACT, f"reconvert {id}") == "13.1"


@pytest.mark.rule("airmobile-conversion")
def test_a_unit_that_has_operated_gets_no_second_move_by_converting():
    field = position("PA1 2030", "U236 1010")
    field.give(PACT, "move PA1 2029", "halt", "convert PA1")
    assert (field.level("AM1"), field.unit("AM1").flipped) == (1, True)
    assert field.refused(PACT, "move AM1 2028") == "5.11"


@pytest.mark.rule("airmobile-conversion", "13.32")
@pytest.mark.parametrize("options", [{}, {"averaging": "on"}])
def test_a_unit_converts_in_the_middle_of_its_move_and_flies_on_with_what_it_has_left(options):
    field = position("R29 2030, AH20 2035", "U236 1010", options=options)
    field.give(PACT, "move R29 2034", "convert R29")
    field.game.restore(field.game.snapshot())
    field.give(PACT, "lift AH20 AM1 2020")
    assert field.refused(PACT, "move AM1 2017") == "5.1"
    field.give(PACT, "move AM1 2018", "halt")
    assert (in_hex(field, 2018), in_hex(field, 2034)) == ({"AM1": 1}, {"AM2": 1, "AM3": 1})


@pytest.mark.rule("airmobile-conversion")
def test_a_conversion_does_not_end_the_move_of_another_unit():
    field = position("PA1 2030, T1 2035", "U236 1010")
    field.give(PACT, "move T1 2034", "convert PA1", "move T1 2033")
    assert field.unit("T1").hex == 2033


@pytest.mark.rule("airmobile-conversion", "17.23")
def test_a_reinforcement_that_converts_as_it_enters_goes_no_farther():
    field = position("R29 2040", "U232 1010", later=((), [{"units": ["U236"], "enter": "west edge"}]))
    field.give(PACT, "done")
    field.give(NATO, "move U236 0101", "convert U236")
    assert field.refused(NATO, "move UA1 0102") == "5.11"


@pytest.mark.rule("airmobile-conversion")
def test_a_battalion_reforms_only_from_its_own_substitute():
    field = position("PA1 2030, PA2 2031", "U236 1010")
    field.give(PACT, "convert PA1", "convert PA2", "move AM1 2029", "move AM2 2030")
    assert field.refused(PACT, "reconvert PA1") == "13.1"


def test_conversion_alone_is_still_a_pass():
    field = converted()
    field.give(PACT, "done")
    field.give(NATO, "done")
    assert field.game.state.turn == 2


@pytest.mark.rule("airmobile-conversion")
def test_a_regiment_reforms_only_with_three_substitutes_in_its_hex_at_the_highest_level():
    field = position("R29 2030", "U236 1010")
    field.give(PACT, "convert R29", "move AM1 2029")
    assert field.refused(PACT, "reconvert R29") == "13.1"
    field.give(PACT, "move AM1 2030", "reconvert R29")
    assert in_hex(field, 2030) == {"R29": 1}


@pytest.mark.rule("airmobile-conversion")
def test_a_substitute_whose_walk_home_takes_it_to_its_maximum_still_reconverts():
    field = converted("PA1:3 2030")
    field.give(PACT, "move AM1 2029 2030", "reconvert PA1")
    assert in_hex(field, 2030) == {"PA1": 4}


@pytest.mark.rule("airmobile-conversion")
@pytest.mark.parametrize(("other", "alike"), [("R242", True), ("R29", False)])
def test_a_substitute_may_stand_in_for_one_of_a_regiment_of_the_same_strength(other, alike):
    field = position(f"R67 2030, {other} 2031", "U236 1010")
    field.give(PACT, "convert R67", f"convert {other}", "move AM3 2031", "move AM4 2030")
    assert (field.game.refusal(PACT, "reconvert R67") is None) == alike
    if alike:
        field.give(PACT, "reconvert R67", f"reconvert {other}")
        assert set(field.game.units) == {"R67", other, "U236"}


@pytest.mark.rule("airmobile-conversion")
def test_an_enemy_that_enters_the_hex_destroys_the_equipment():
    field = converted(nato="U236 2026")
    field.give(PACT, "move AM1 2034", "done")
    field.give(NATO, "move U236 2030 2026", "done")
    field.give(PACT, "move AM1 2030")
    assert field.refused(PACT, "reconvert PA1") == "13.1"
    assert "has been destroyed" in field.game.refusal(PACT, "reconvert PA1").reason


@pytest.mark.rule("airmobile-conversion")
def test_the_equipment_outlasts_an_enemy_that_passes_beside_its_hex():
    field = converted(nato="U236 2026")
    field.give(PACT, "move AM1 2034", "done")
    field.give(NATO, "move U236 2029 2026", "done")
    field.give(PACT, "move AM1 2030", "reconvert PA1")
    assert field.unit("PA1").hex == 2030


@pytest.mark.rule("airmobile-conversion")
def test_a_regiment_counts_as_destroyed_once_when_its_last_substitute_is():
    field = position("R29:4 2021", "U232 2020, U332 2022")
    field.give(PACT, "convert R29", "done")
    field.attack(NATO, "2021 prepared U232", die=1)
    assert (in_hex(field, 2021), field.game.state.tallies[PACT].lost) == ({}, ["R29"])


@pytest.mark.rule("13.38", "13.32")
def test_a_flight_lands_in_any_hex_free_of_the_enemy_and_gives_each_of_the_two_a_point():
    field = converted(ground={"terrain": {"rough": "2020"}})
    assert field.refused(PACT, "lift AH20 AM1 1010") == "13.38"
    field.give(PACT, "lift AH20 AM1 2020", "halt")
    assert (in_hex(field, 2020), field.level("AH20")) == ({"AM1": 1}, 1)
    assert (field.unit("AM1").flipped, field.unit("AH20").flipped) == (True, False)


def test_the_range_counts_the_way_to_the_passenger():
    field = converted()
    assert field.refused(PACT, "lift AH20 AM1 2014") == "13.0"
    field.give(PACT, "lift AH20 AM1 2015")
    assert field.unit("AM1").hex == 2015


def test_a_passenger_one_hex_inside_the_range_is_carried_that_hex():
    field = converted("PA1 2016, AH20 2035")
    assert field.refused(PACT, "lift AH20 AM1 2014") == "13.0"
    field.give(PACT, "lift AH20 AM1 2015")
    assert field.unit("AM1").hex == 2015


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("lift DG20 AM1 2016", "DG20 is not a helicopter unit"),
        ("lift AH20 AM1 2016", "would take all the range of AH20"),
        ("lift AH39 AM1 2515", "2515 is not in play"),
    ],
)
def test_a_flight_needs_a_helicopter_with_range_to_spare_and_a_hex_in_play(order, reason):
    field = converted("PA1 2015, DG20 2014, AH20 2035, AH39 2017")
    assert reason in field.game.refusal(PACT, order).reason


def test_a_helicopter_carries_one_converted_unit_in_each_phase():
    field = converted("PA1 2030, PA2 2031, AH20 2035")
    assert field.refused(PACT, "lift AH20 PA2 2025") == "13.1"
    field.give(PACT, "lift AH20 AM1 2020", "convert PA2")
    assert field.refused(PACT, "lift AH20 AM2 2025") == "13.0"
    field.give(PACT, "flip AM2", "done")
    field.give(NATO, "done")
    field.give(PACT, "lift AH20 AM2 2025")
    assert field.level("AH20") == 2


@pytest.mark.rule("helicopter-fps")
@pytest.mark.parametrize(
    ("level", "moves", "flies"), [(4, 0, True), (5, 0, False), (3, 1, True), (4, 1, False)]
)
def test_a_helicopter_carries_nobody_at_5_or_if_its_own_move_takes_it_there(level, moves, flies):
    field = converted(f"PA1 2030, AH20:{level} 2035")
    field.give(PACT, *["move AH20 2034"] * moves)
    if flies:
        field.give(PACT, "lift AH20 AM1 2025")
        assert (field.unit("AM1").hex, field.level("AH20")) == (2025, 5)
    else:
        assert field.refused(PACT, "lift AH20 AM1 2025") == "11.33"


@pytest.mark.rule("12.13")
def test_a_helicopter_in_an_enemy_zone_still_carries_a_passenger():
    field = converted(nato="U236 2036")
    field.give(PACT, "lift AH20 AM1 2025")
    assert (field.unit("AM1").hex, field.level("AH20")) == (2025, 1)


@pytest.mark.rule("5.26")
def test_nato_flies_nobody_into_east_germany():
    field = position("R29 2040", "U236 2015, AH11 2010", pact_territory="2020")
    field.give(PACT, "done")
    field.give(NATO, "convert U236")
    assert field.refused(NATO, "lift AH11 UA1 2020") == "5.26"
    field.give(NATO, "lift AH11 UA1 2019")
    assert field.unit("UA1").hex == 2019


@pytest.mark.parametrize(("die", "flies"), [(PACT_SKY, True), (NATO_SKY, False)])
def test_nobody_is_flown_under_enemy_air_superiority(die, flies):
    field = skies("PG103 2030, AH20 2035", "U236 1010", die)
    assert (field.game.refusal(PACT, "lift AH20 PG103 2025") is None) == flies


@pytest.mark.rule("airmobile-conversion")
def test_a_reinforcement_is_not_flown_in_the_phase_in_which_it_enters():
    field = position(
        "R29 2040", "AH11 0105", in_play="anywhere", later=((), [{"units": ["U236"], "enter": "west edge"}])
    )
    field.give(PACT, "done")
    field.give(NATO, "move U236 0101", "convert U236")
    assert field.refused(NATO, "lift AH11 UA1 0505") == "13.1"
    field.give(NATO, "done")
    field.give(PACT, "done")
    field.give(NATO, "lift AH11 UA1 0505")
    assert field.unit("UA1").hex == 505


@pytest.mark.rule("13.32")
def test_a_passenger_has_6_points_to_spend_before_and_after_its_flight():
    field = converted()
    field.give(PACT, "move AM1 2034", "lift AH20 AM1 2020")
    assert field.refused(PACT, "move AM1 2017") == "5.1"
    field.give(PACT, "move AM1 2018", "halt")
    assert in_hex(field, 2018) == {"AM1": 1}

    field = converted()
    field.give(PACT, "move AM1 2023")
    assert field.refused(PACT, "lift AH20 AM1 2022") == "13.32"


@pytest.mark.rule("13.32")
def test_a_passenger_that_has_spent_exactly_6_points_is_flown_and_goes_no_farther():
    field = converted()
    field.give(PACT, "move AM1 2024", "lift AH20 AM1 2020")
    assert field.unit("AM1").hex == 2020
    assert field.refused(PACT, "move AM1 2019") == "5.1"


@pytest.mark.rule("13.32")
def test_a_second_helicopter_does_not_take_a_passenger_on_in_the_same_phase():
    field = converted("PA1 2030, AH20 2035, AH39 2025")
    field.give(PACT, "lift AH20 AM1 2020")
    assert field.refused(PACT, "lift AH39 AM1 2015") == "13.32"


@pytest.mark.rule("air-defense-fire")
def test_each_held_or_controlled_hex_of_the_flight_gives_both_a_point():
    field = converted("PA1 2024, AH20 2038", "U236 2021")  # the range leaves no way round
    view = field.game.view(PACT)
    crew = view.alive(["AH20", "AM1"])
    assert airmobile.warnings(view, *crew, airmobile.flights(view, *crew)[2018]) == [
        "air defense fire: 3 FP each"
    ]
    field.give(PACT, "lift AH20 AM1 2018", "halt")
    assert field.events(Flown)[0].path == [2024, 2023, 2022, 2021, 2020, 2019, 2018]
    assert (field.level("AM1"), field.level("AH20")) == (4, 4)


@pytest.mark.rule("air-defense-fire")
def test_the_way_to_the_passenger_draws_no_fire_and_the_flight_goes_round_if_it_can():
    field = converted("PA1 2024, AH20 2030", "U236 2021, U336 2027")
    field.give(PACT, "lift AH20 AM1 2018", "halt")
    assert (field.level("AM1"), field.level("AH20")) == (1, 1)


@pytest.mark.rule("air-defense-fire")
def test_a_passenger_that_is_shot_down_never_lands():
    field = converted("PA1:3 2024, AH20 2038", "U236 2021")
    field.give(PACT, "lift AH20 AM1 2018")
    assert (field.game.state.tallies[PACT].lost, field.level("AH20")) == (["PA1"], 3)


@pytest.mark.rule("air-defense-fire")
@pytest.mark.parametrize(("level", "end", "found"), [(1, 2018, ["V2"]), (2, 2020, [])])
def test_a_passenger_lands_at_its_maximum_but_finds_nothing_where_it_is_shot_down(level, end, found):
    cities = {"terrain": {"city": "2120 2017"}}  # beside 2020, and beside 2018
    field = converted(f"PA1:{level} 2024, AH20 2038", "U236 2021, V1 2120, V2 2017", ground=cities)
    field.give(PACT, "lift AH20 AM1 2018")
    assert field.events(Flown)[0].path[-1] == end
    assert [id for id in ("V1", "V2") if id in field.game.view(PACT).units] == found


def test_every_flight_is_a_connected_path_in_range_that_counts_its_own_fire():
    rng = Random(13)
    hexes = rng.sample([row * 100 + column for row in range(14, 27) for column in range(18, 27)], 6)
    nato = ", ".join(f"{id}11 {hex}" for id, hex in zip("ABCEFG", hexes, strict=True))
    view = converted("PA1 2030, AH20 2036", nato, in_play="anywhere").game.view(PACT)
    guns = airmobile.defended(view, PACT)
    flights = airmobile.flights(view, *view.alive(["AH20", "AM1"]))
    assert set(flights) == set(view.grid.within(2030, 14)) - {2030, *hexes}
    for hex, (path, fire) in flights.items():
        assert (path[-1], len(path) <= 14, fire) == (hex, True, sum(each in guns for each in path))
        assert all(b in view.grid.around(a) for a, b in zip((2030, *path), path, strict=False))


def test_a_landing_on_a_hidden_static_battalion_stops_a_hex_short():
    field = converted(nato="U236 1010, V1 2020", ground={"terrain": {"city": "2020"}})
    field.give(PACT, "lift AH20 AM1 2020")
    assert (field.unit("AM1").hex, field.unit("V1").hex) == (2021, 2020)


def test_a_landing_that_has_no_hex_to_stop_short_in_leaves_the_passenger_where_it_was():
    ground = {"terrain": {"city": "2020"}}
    field = converted("PA1 2022, AH20 2040", "U23 2021, V1 2020", ground=ground)  # no range to go round
    field.give(PACT, "lift AH20 AM1 2020", "halt")
    assert (in_hex(field, 2022), field.level("AH20"), field.unit("V1").hex) == ({"AM1": 1}, 1, 2020)


def test_nato_lands_on_its_own_static_battalion_and_it_stays_hidden():
    field = position("R29 2040", "U236 2015, AH11 2010, V1 2020", ground={"terrain": {"city": "2020"}})
    field.give(PACT, "done")
    field.give(NATO, "convert U236", "lift AH11 UA1 2020")
    assert [unit.id for unit in field.game.view(PACT).at(2020)] == ["UA1"]


@pytest.mark.rule("13.31", "13.39")
def test_substitutes_may_simply_walk_from_their_hex_and_pay_1_on_an_autobahn():
    field = converted("PA1 2030", ground={"autobahns": {"A": line(2030, 2020)}})
    field.give(PACT, "move AM1 2026")
    assert field.unit("AM1").spent == 8


@pytest.mark.rule("13.33")
@pytest.mark.parametrize(("hex", "level"), [("2029", 1), ("0246", 1), ("3020", 2)])
def test_an_airmobile_unit_draws_supply_from_an_airhead_or_by_road(hex, level):
    extra = {"ground": {"terrain": {"airfield": "2030"}}, "armies": ({"supplied_until": 0}, {})}
    field = converted(f"PA1:2 {hex}, T1 2030", **extra)
    new_turn(field)
    assert field.level("AM1") == level


@pytest.mark.rule("13.34")
@pytest.mark.parametrize(("others", "strength"), [("", 5), (", TB20 2020", 10)])
def test_nato_gets_no_surprise_against_airmobile_units_on_their_own(others, strength):
    field = converted(f"PA1 2020{others}", "U232 2021, U332 2019")
    field.give(PACT, "done")
    assert strengths(field.attack(NATO, "2020 prepared U232", die=6).attack) == {"U232": strength}


@pytest.mark.rule("13.34")
def test_airmobile_attackers_need_not_follow_a_retreat():
    field = skies("PA1 2021", "D11 2020", PACT_SKY)
    field.give(NATO, "standing retreat always")
    field.give(PACT, "convert PA1")
    field.attack(PACT, "2020 prepared AM1", "air 8", die=1)
    assert field.asked() == (PACT, "advance")
    field.give(PACT, "done")
    assert field.unit("AM1").hex == 2021


@pytest.mark.rule("13.35")
def test_airmobile_units_join_any_divisions_attack_and_have_its_artillery():
    field = position("R29 2021, R117 2019, DG39 2017", "U236 2020")
    assert field.refused(PACT, "attack 2020 prepared R29 R117") == "8.33"
    field.give(PACT, "convert R29")
    fought = field.attack(PACT, "2020 prepared AM1 R117", "fire DG39", die=1)
    assert set(strengths(fought.attack)) == {"AM1", "AM2", "AM3", "R117", "DG39"}


@pytest.mark.rule("13.36")
def test_an_airmobile_unit_may_not_leave_the_map():
    field = position("R29 0101", "U236 2020", armies=({"exit": "west edge"}, {}))
    assert field.game.refusal(PACT, "move R29 exit") is None
    field.give(PACT, "convert R29")
    assert field.refused(PACT, "move AM1 exit") in ("5.41", "13.36")


@pytest.mark.rule("airmobile-conversion")
def test_a_battalion_converts_even_at_its_maximum_level():
    field = position("PA1:4 2030", "U236 1010")
    field.give(PACT, "convert PA1")
    assert in_hex(field, 2030) == {"AM1": 4}


@pytest.mark.rule("airmobile-conversion")
def test_a_regiment_reforms_flipped_and_finished_if_one_substitute_has_operated_and_is_no_loss():
    field = position("R29 2030", "U236 1010")
    field.give(PACT, "convert R29", "move AM1 2029 2030", "reconvert R29")
    assert (field.unit("R29").flipped, field.refused(PACT, "move R29 2029")) == (True, "5.11")
    assert field.game.state.tallies[PACT].lost == []


@pytest.mark.rule("airmobile-conversion")
def test_troops_that_have_just_entered_are_not_flown_by_joining_another_regiment():
    field = position("R67 0147, AH20 0145", "U236 1010", later=([{"units": ["R242"], "enter": "0148"}], ()))
    field.give(PACT, *field.game.decision(PACT).passive(Random(1)))
    field.give(PACT, "convert R67", "move AM3 0146", "move R242 0148 0147")
    field.give(PACT, "convert R242", "reconvert R67", "convert R67")
    assert field.refused(PACT, "lift AH20 AM4 0140") == "13.1"


@pytest.mark.rule("airmobile-conversion")
def test_a_regiment_whose_last_substitute_helps_to_reform_another_is_lost():
    field = position("R67 2030, R242 2030", "U236 1010")
    field.give(PACT, "convert R67", "convert R242", "done", "lose AM3", "lose AM5", "lose AM6")
    field.next_turn()
    field.give(PACT, "reconvert R67")
    assert (in_hex(field, 2030), field.game.state.tallies[PACT].lost) == ({"R67": 0}, ["R242"])
    assert [piece.id for piece in field.game.view(PACT).picture()[2030]] == ["R67"]


def test_the_equipment_leaves_the_map_with_the_last_substitute():
    field = converted("PA1:4 2021", "U232 2020")
    assert "equipment" in [piece.kind for piece in field.game.view(NATO).picture()[2021]]
    field.give(PACT, "done")
    field.attack(NATO, "2021 prepared U232", die=1)
    assert 2021 not in field.game.view(NATO).picture()


@pytest.mark.parametrize(("hex", "undoable"), [("2020", False), ("2021", False), ("2022", True)])
def test_a_landing_in_or_beside_a_city_that_could_hide_a_battalion_cannot_be_taken_back(hex, undoable):
    statics = [{"units": ["V1"], "area": "city"}]
    field = position(
        "PA1 2030, AH20 2035", "U236 1010", ground={"terrain": {"city": "2020 1020"}}, later=((), statics)
    )
    field.give(NATO, "place V1 1020", "done")
    field.give(PACT, "convert PA1")
    assert field.game.decision(PACT).reversible(["lift", "AH20", "AM1", hex]) == undoable
