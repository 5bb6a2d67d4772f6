"""The stock charts, roll by roll, against the rulebook's."""

from itertools import pairwise

import pytest

from engine.air_and_armor.kit import band
from tests.air_and_armor.kits import stock, theatre

CHARTS = stock("20.1").charts


def values(chart):
    return [row.value for row in chart.values()]


def test_the_track_has_two_hour_days_and_six_hour_nights():
    track = CHARTS.track
    assert [track[turn - 1].hour for turn in (1, 4, 7)] == [6, 12, 18]
    for box, after in pairwise(track):
        assert (after.hour - box.hour) % 24 == (6 if box.night else 2)
    assert [turn for turn in range(15) if theatre("31.6").night(turn)] == [7, 8]
    assert (track[6].origin("hour"), track[6].origin("night")) == ("printed", "reconstructed")


def test_activities():
    rows = {name: (a.day, a.night, a.allowance, a.roads, a.zones) for name, a in CHARTS.activities.items()}
    assert rows == {
        "hasty attack": (1, 2, 6, False, True),
        "assault": (1, 2, 3, False, True),
        "march": (0, 1, 6, True, False),
        "shattered march": (1, "no", 6, True, False),
        "reserve": (1, 2, 3, True, False),
        "reaction": (1, 2, 3, True, False),
    }


@pytest.mark.parametrize(
    ("name", "zone", "cost", "fire", "defense"),
    [
        ("clear", "all", 1, "----", (0, 0, 0, 0)),
        ("light woods", "all", 1, "----", (2, 1, 1, 1)),
        ("heavy woods", "I", 3, "-11H", (3, 1, 1, 1)),
        ("town", "I", 1, "-11H", (4, 1, 2, 1)),
        ("city", "none", 1, "-11H", (6, 1, 2, 1)),
        ("improved position", "all", 0, "----", (2, 1, 0, 0)),
        ("hill", "all", 1, "----", (1, 1, 0, 0)),
        ("main river", "all", 5, "HH--", (0, 0, 0, 0)),
        ("river", "all", 3, "HH--", (0, 0, 0, 0)),
        ("bridge", "all", 1, "HH--", (0, 0, 0, 0)),
        ("autobahn", "all", 0.25, "----", (0, 0, 0, 0)),
        ("highway", "all", 0.25, "----", (0, 0, 0, 0)),
        ("road", "all", 0.5, "----", (0, 0, 0, 0)),
    ],
)
def test_terrain(name, zone, cost, fire, defense):
    row = CHARTS.terrain[name]
    assert (row.zone, row.cost, row.offensive_defense + row.other_defense) == (zone, cost, defense)
    assert row.infantry_fire + row.other_fire + row.air_fire + row.helicopter_fire == fire


def test_combat_results():
    assert [band(CHARTS.results, roll).modifier for roll in range(1, 11)] == [
        -3,
        -2,
        -1,
        -1,
        0,
        0,
        1,
        1,
        2,
        3,
    ]


def test_jamming():
    maneuver = [band(CHARTS.maneuver_jamming, roll) for roll in range(4, 12)]
    assert ["used" if row.used else row.thirds for row in maneuver] == [0, 0, 1, 1, 2, 2, "used", "used"]
    combat = [band(CHARTS.combat_jamming, roll) for roll in (-2, 5, 6, 7, 8, 9, 11)]
    assert [row.helicopter for row in combat] == [True] * 2 + [False] * 5
    assert [row.artillery for row in combat] == [99, 99, 99, 1, 0, 0, 0]
    assert [row.reaction for row in combat] == [True] * 5 + [False] * 2
    assert values(CHARTS.jamming_modifiers) == [1, -1, -2, -1, -2]


def test_anti_aircraft():
    rows = [band(CHARTS.anti_aircraft, roll) for roll in range(8, 18)]
    assert " ".join(f"{row.aborted}{'*' * row.hit_check}" for row in rows) == "0 0 1 1* 2* 2* 2* 2* 3* 3*"
    assert CHARTS.flak["Pact step"].origin("steps") == "sourced"


@pytest.mark.parametrize(
    ("nation", "steps", "aircraft"),
    [
        ("WP", "4444466666", "Su-17 MiG-27 MiG-29 Su-24 Su-25 " * 2),
        ("US", "2233334444", "A-10 A-10 F-4 F-16 A-10 A-10 F-4 F-16 A-10 A-10"),
        ("WG", "2233334444", "Alpha Alpha " + "F-4 F-4 Tornado Tornado " * 2),
        ("CA", "2233334444", "F-18 " * 10),
    ],
)
def test_air_calls(nation, steps, aircraft):
    rows = [band(CHARTS.air_calls[nation], roll) for roll in range(1, 11)]
    assert "".join(str(row.steps) for row in rows) == steps
    assert [row.aircraft for row in rows] == aircraft.split()
    assert band(CHARTS.air_calls[nation], -3) == rows[0]


def test_acquisition():
    assert values(CHARTS.acquisition) == [4, 7, 9, 10, 11]
    assert values(CHARTS.acquisition_modifiers) == [-1, -1, -2]


def test_gas():
    rows = [band(CHARTS.chemical, roll) for roll in range(1, 10)]
    assert " ".join(row.persistent for row in rows) == "L/C L/C L/C L/C L/C C C - -"
    assert " ".join(row.non_persistent for row in rows) == "L L L L - - - - -"
    assert {name: row.value for name, row in CHARTS.chemical_modifiers.items() if row.value} == {
        "WG": 1,
        "WP": 2,
    }


def test_shatter_values_and_retreat_priorities():
    assert {name: row.value for name, row in CHARTS.shatter.items()} == {"US": 6, "WG": 3, "CA": 3, "WP": 3}
    assert values(CHARTS.retreat) == list(range(1, 9))
