"""Electronic warfare (18)."""

import pytest

from engine.fifth_corps import air_preview
from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.skies import NATO_SKY, new_turn, position, skies, strengths

ASK_ALL = [f"standing {what} ask" for what in ("guns", "chemicals", "air", "helicopters")]


def jammers(pact="R29 2021", nato="U236 2020", points=(4, 4), **extra):
    return position(pact, nato, armies=tuple({"ew": [count]} for count in points), **extra)


def jam(field, side, words, die=6):
    """An attack whose combat die is a 1."""
    field.give(side, f"attack {words}", "jam", "done", dice=[die, 1])


def has_none_left(field, words):
    field.give(PACT, f"attack {words}")
    case = field.refused(PACT, "jam")
    field.give(PACT, "cancel")
    return case == "18.1"


@pytest.mark.rule("18.23")
@pytest.mark.parametrize(("die", "jammed"), [(3, True), (4, False)])
def test_the_pact_jams_on_1_to_3_and_the_defender_then_adds_nothing(die, jammed):
    armies = ({"ew": [1]}, {"chemicals": [1]})
    field = skies("R29 2021", "U236 2020, U23 2018, AH11 2010", NATO_SKY, armies=armies)
    field.give(NATO, *ASK_ALL)
    field.give(PACT, "attack 2020 prepared R29", "jam", "done", dice=[die, *[1] * jammed])
    assert field.asked() == ((PACT, "operate") if jammed else (NATO, "defend"))
    assert [strengths(each.defense) for each in field.events(Fought)] == [{"U236": 8}] * jammed


@pytest.mark.rule("18.23")
@pytest.mark.parametrize(("die", "defense"), [(4, {"T1": 9}), (5, {"T1": 9, "DG20": 5})])
def test_nato_jams_on_1_to_4(die, defense):
    field = jammers("T1 2021, DG20 2024", "U232 2020")
    field.give(PACT, "standing guns all", "done")
    jam(field, NATO, "2021 prepared U232", die)
    assert strengths(field.events(Fought)[0].defense) == defense


@pytest.mark.rule("18.23")
def test_artillery_in_the_jammed_hex_still_fires_directly():
    field = jammers(nato="U236 2020, U23 2020")
    jam(field, PACT, "2020 prepared R29", die=1)
    assert strengths(field.events(Fought)[0].defense) == {"U236": 8, "U23": 3}


@pytest.mark.rule("18.21")
def test_the_die_waits_until_the_attackers_support_is_fixed():
    field = jammers("R29 2021, AH20 2030, AH39 2031")
    field.give(PACT, "attack 2020 prepared R29", "jam", "fire AH20")
    field.game.give(PACT, "done")
    assert field.game.request().case == "18.2"
    field.game.roll(6)
    assert field.game.refusal(PACT, "fire AH39")
    field.game.roll(1)
    assert strengths(field.events(Fought)[0].attack) == {"R29": 13, "AH20": 3}


@pytest.mark.rule("18.22")
def test_an_attack_takes_one_point_at_most_and_the_defender_none():
    field = jammers(nato="U236 2020, U23 2018")
    field.give(NATO, "standing guns ask")
    field.give(PACT, "attack 2020 march R29", "jam")
    assert field.refused(PACT, "jam") == "18.22"
    field.give(PACT, "done", dice=[6])
    assert "jam" not in field.game.decision(NATO).choices([])


@pytest.mark.rule("18.24")
def test_jamming_does_not_last_into_the_next_attack_by_the_same_units():
    field = jammers(nato="U236 2020, U23 2018")
    field.give(NATO, "standing guns all")
    jam(field, PACT, "2020 march R29", die=1)
    field.attack(PACT, "2020 march", die=1)
    assert ["U23" in strengths(each.defense) for each in field.events(Fought)] == [False, True]


@pytest.mark.rule("18.25")
@pytest.mark.parametrize("die", [1, 6])
def test_the_point_is_spent_whether_or_not_it_works(die):
    field = jammers(points=(1, 1))
    field.give(PACT, "attack 2020 march R29", "jam", "cancel", "attack 2020 march R29", "jam", "hold jam")
    field.give(PACT, "jam", "done", dice=[die, 1])
    assert has_none_left(field, "2020 march")


@pytest.mark.rule("18.22")
def test_example_12_four_points_are_4_for_the_initial_phase_and_4_for_all_the_later_ones():
    field = jammers("R29 1021, R117 1521, R170 2021, R68 2521", "U236 1020, U336 1520, U148 2020, U248 2520")
    attacks = ["1020 prepared R29", "1520 prepared R117", "2020 prepared R170", "2520 prepared R68"]
    for words in attacks:
        jam(field, PACT, words)
    assert has_none_left(field, attacks[-1])
    for pair in (attacks[:2], attacks[2:]):
        field.give(PACT, "done")
        field.give(NATO, "done")
        for words in pair:
            jam(field, PACT, words)
    field.give(PACT, "done")
    field.give(NATO, "done")
    assert has_none_left(field, attacks[0])


@pytest.mark.rule("18.12")
def test_unused_points_pass_neither_to_the_later_phases_nor_to_the_next_turn():
    field = jammers(points=(1, 1))
    new_turn(field)
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "done")
    jam(field, PACT, "2020 march R29")
    assert has_none_left(field, "2020 march")


def test_the_preview_shows_the_chance_of_jamming_and_the_columns_at_stake():
    field = skies("R29 2021", "G134 2020, G3 2010", NATO_SKY, armies=({"ew": [2]}, {}))
    field.give(PACT, "attack 2020 prepared R29")
    view = field.game.view(PACT)
    ew = air_preview.jamming(view, view.combat)
    assert (ew.left, ew.chances, ew.jammed.ratio, ew.unjammed.ratio) == (2, 3, "4-1", "1-2")
    assert air_preview.lines(view, view.combat, PACT) == [
        "EW (2 left): works on 3 in 6, and saves up to 4 columns"
    ]


@pytest.mark.rule("18.12")
def test_points_that_were_spent_in_one_turn_are_not_counted_against_the_next():
    field = position("R29 2021", "U236 2020", armies=({"ew": [1, 1]}, {}))
    jam(field, PACT, "2020 march R29")
    assert has_none_left(field, "2020 march")
    new_turn(field)
    jam(field, PACT, "2020 march R29")
    assert len(field.events(Fought)) == 2
