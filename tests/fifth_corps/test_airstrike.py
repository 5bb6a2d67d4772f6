"""The pre-emptive airstrike (14.B, 35.51)."""

from random import Random

import pytest

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.skies import new_turn, skies


def raid(nato, pact="R29 2040", ground=None, **strike):
    air = {"supremacy": 2, "fog": False, "strike": {"count": 2, **strike}}
    field = skies(pact, nato, air=air, ground=ground)
    assert field.asked() == (PACT, "strike")
    return field


@pytest.mark.rule("pre-emptive-airstrike")
def test_each_nato_unit_in_a_group_is_rolled_for_and_line_units_take_one_less():
    field = raid("U236 2020, U23 2021, U232 2022", pact="R29 2019")
    field.give(PACT, "strike 2020", "done", dice=[3, 3])
    assert [field.level(id) for id in ("U236", "U23", "U232", "R29")] == [2, 3, 0, 0]
    assert (field.unit("U236").flipped, field.game.state.sky.points) == (False, 8)


@pytest.mark.rule("pre-emptive-airstrike")
@pytest.mark.parametrize(("id", "level"), [("U23", None), ("AH11", None), ("U236", 4), ("A11", 3)])
def test_example_23_a_6_eliminates_artillery_and_helicopters_but_no_line_unit(id, level):
    field = raid(f"{id} 2020, G134 1010")
    field.give(PACT, "strike 2020", "done", dice=[6])
    assert field.level(id) == level


@pytest.mark.rule("pre-emptive-airstrike")
def test_groups_do_not_overlap_and_are_limited_in_number():
    field = raid("U236 1010")
    field.give(PACT, "strike 2020")
    assert field.refused(PACT, "strike 2022") == "14.B"
    field.give(PACT, "strike 2023")
    assert field.refused(PACT, "strike 1010") == "14.B"
    field.give(PACT, "spare 2023", "strike 1010", "done", dice=[2])
    assert field.level("U236") == 1


@pytest.mark.parametrize("word", ["3010", "U236"])
def test_a_group_is_named_by_a_hex_that_is_in_play(word):
    assert raid("U236 1010").refused(PACT, f"strike {word}") == "14.B"


@pytest.mark.rule("pre-emptive-airstrike")
def test_the_strike_comes_on_turn_1_only_and_its_points_are_removed_as_usual():
    field = raid("U236 0203")
    field.give(PACT, "strike 0203", "done", dice=[4])
    new_turn(field)
    assert (field.asked(), field.level("U236")) == ((PACT, "operate"), 2)


@pytest.mark.rule("35.51")
def test_a_strike_on_units_hits_those_named_alone_and_uses_up_the_air_points():
    field = raid("U236 2020, U23 2020", targets="units", spends_air=True)
    field.give(PACT, "strike U23")
    assert {field.refused(PACT, f"strike {word}") for word in ("U23", "2020", "R29")} == {"35.51"}
    field.give(PACT, "done", dice=[5])
    assert (field.level("U236"), field.level("U23"), field.game.state.sky.points) == (0, 5, 0)


@pytest.mark.rule("35.51")
def test_a_unit_that_has_yet_to_enter_is_no_target():
    air = {"supremacy": 1, "fog": False, "strike": {"count": 1, "targets": "units"}}
    later = ((), [{"units": ["G161"], "enter": "west edge", "call_up": True}])
    assert skies("R29 2040", "U236 1010", air=air, later=later).refused(PACT, "strike G161") == "35.51"


def test_the_air_points_are_kept_if_there_is_no_strike():
    field = raid("U236 2020", spends_air=True)
    field.give(PACT, "done")
    assert field.game.state.sky.points == 8


def test_a_hidden_static_battalion_is_struck_and_only_nato_knows():
    fields = []
    for hex in ("2020", "3020"):
        statics = [{"units": ["V1"], "area": "city"}]
        air = {"supremacy": 1, "fog": False, "strike": {"count": 1}}
        ground = {"terrain": {"city": "2020 3020"}}
        field = skies("R29 2040", "U236 1010", air=air, ground=ground, later=((), statics))
        field.give(NATO, f"place V1 {hex}", "done")
        field.give(PACT, "strike 2021", "done", dice=[4])
        fields.append(field)
    here, there = fields
    assert [field.game.view(NATO).secrets.hidden[0].level for field in fields] == [3, 0]
    assert here.game.view(PACT).dump() == there.game.view(PACT).dump()
    assert here.events(eye=PACT) == there.events(eye=PACT)


def test_the_suggestion_counts_a_gun_double_since_a_6_destroys_it():
    field = raid("U236 2020, U23 1010", targets="units")  # 2-8, and 3-3
    assert field.game.decision(PACT).suggestion(Random(1)) == ["strike U23", "strike U236"]


def test_a_target_is_marked_on_the_map_only_until_it_is_struck():
    field = raid("U236 1010")
    field.give(PACT, "strike 2020")
    assert [piece.kind for piece in field.game.view(PACT).picture()[2020]] == ["target"]
    field.give(PACT, "done")
    assert 2020 not in field.game.view(PACT).picture()
