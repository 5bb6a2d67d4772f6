"""The counters and orders of battle, against figures typed from the rulebook."""

from collections import Counter

import pytest
from msgspec import convert

from engine.mechwar77 import kit
from engine.mechwar77.counters import UnitType
from scenarios.catalogue import STOCK, load
from scenarios.files import read_toml

COUNTERS = convert(read_toml(STOCK / "mechwar77" / "counters.toml"), dict[str, dict[str, kit.Counter]])

# Army, type, numbers, then the face as 3.22 gives it. A dual-class unit has its G side first.
PRINTED = """
U.S.        | Inf  | 101-109 | 14 G 8 / 6, 3, 1 | 7 R 5 / 6, 1
U.S.        | M125 | 201-203 | 3 H 18 / [8], 6
U.S.        | M106 | 211     | 5 H 25 / [8], 6
U.S.        | M60  | 301-307 | 16 M 12 / [17], 6
U.S.        | M150 | 401-409 | 17 G 15 / [8], 2, 6
U.S.        | Cmbt | 501-508 | 15 M 12 / [8], 6
U.S.        | M114 | 511-512 | 5 M 4 / [8], 6
U.S.        | M113 | 601-609 | 3 M 8 / [8], 6
U.S.        | AH1g | 701-705 | 17 M 15 / 10, 2, 20
U.S.        | UH1d | 711-716 | 2 R 4 / 8, 20
U.S.        | OH58 | 721-724 | 1 R 4 / 15, 20
West German | Inf  | 111-113 | 14 G 8 / 6, 3, 1 | 9 R 5 / 6, 1
West German | 120m | 221     | 5 H 25 / [8], 6
West German | Lprd | 311-316 | 16 M 12 / [16], 6
West German | Jpz  | 411     | 13 M 10 / [13], 6
West German | Cbra | 421     | 12 G 8 / 5, 3, 8
West German | HOT  | 431     | 17 G 15 / [8], 2, 6
West German | Mrdr | 611-613 | 9 M 5 / [8], 6
Israeli     | Inf  | 141-146 | 15 R 6 / 6, 1
Israeli     | M125 | 231-232 | 5 H 25 / [8], 6
Israeli     | M48  | 341-347 | 16 M 12 / [15], 6
Israeli     | M113 | 631-636 | 6 M 8 / [8], 6
British     | Inf  | 121-126 | 8 R 5 / 6, 1
British     | Supt | 131     | 3 H 7 / 5, 1
British     | Chft | 321-326 | 16 M 12 / [16], 6
British     | Scim | 331     | 9 M 6 / [7], 7
British     | Swgf | 441     | 17 G 20 / [8], 2, 6
British     | F432 | 621-627 | 5 M 5 / [8], 6
Chinese     | 100a | 001-004 | 15 M 8 / 2, 0
Chinese     | 120m | 011     | 4 H 25 / 3, 0
Chinese     | Inf  | 101-104 | 13 R 6 / 8, 1
Chinese     | T55  | 301-304 | 14 M 6 / [13], 6
Chinese     | T    | 601-604 | 0 - 0 / 2, 6
Soviet      | 122f | 001-003 | 6 H 80 / 2, 0
Soviet      | 100a | 011-014 | 15 M 8 / 2, 0
Soviet      | Inf  | 101-111 | 12 R 8 / 8, 1
Soviet      | Eng  | 121     | 8 R 4 / 6, 1
Soviet      | Z23  | 201-203 | 16 R* 22 / [2], 2, 6
Soviet      | 120m | 211     | 4 H 25 / [3], 6
Soviet      | T55  | 301-309 | 14 M 8 / [13], 6
Soviet      | T62  | 311-330 | 16 M 10 / [14], 6
Soviet      | T70  | 331-333 | 17 M 12 / [15], 6
Soviet      | Spat | 401-403 | 13 M 8 / [3], 6
Soviet      | Brdm | 411-413 | 15 G 12 / [9], 2, 6
Egyptian    | Inf  | 101-109 | 18 G 12 / 8, 1 | 12 R 8 / 8, 1
"""
RECONSTRUCTED = """
Soviet | Bmp   | 601-609 | 15 G 12 / [8], 3, 6 | 9 M 5 / [8], 6
Soviet | Btr60 | 611-612 | 5 M 5 / [8], 6
Soviet | Scp   | 501-504 | 5 M 4 / [8], 6
Soviet | Rcp   | 511-512 | 9 M 6 / [7], 6
Soviet | Lrrp  | 521     | 3 M 4 / [8], 6
Soviet | T     | 621-623 | 0 - 0 / 2, 6
Soviet | UH    | 711     | 2 R 4 / 8, 20
Soviet | HQ    | 901     | 0 - 0 / 6, 0
"""
POINTS = {
    "U.S.": "Inf 14 M125 17 M106 19 M60 39 M150 31 Cmbt 29 M114 19 M113 17 AH1g 47 UH1d 30 OH58 36",
    "Soviet": "122f 8 100a 17 Inf 21 Eng 15 Z23 24 120m 13 T55 33 T62 36 Spat 22 Brdm 30 "
    "Bmp 23 Btr60 19 Scp 19 Rcp 22 Lrrp 17 T 8 UH 30 HQ 6",
    "Israeli": "M48 37 Inf 22 M125 19 M113 20",
    "Egyptian": "Inf 21",
    "Chinese": "100a 17 120m 7 Inf 22 T55 33 T 8",
}


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


def face(counter, weapon):
    attack = f"{weapon.attack} {weapon.cls} {weapon.range}" if weapon else "0 - 0"
    depletion = f"{weapon.depletion}, " if weapon and weapon.depletion else ""
    defense = f"[{counter.defense}]" if counter.hard else counter.defense
    return f"{attack} / {defense}, {depletion}{counter.move}"


def listed(origin):
    return sorted(
        [
            army,
            kind,
            each.numbers,
            *([face(each, each.missile)] if each.missile else []),
            face(each, each.weapon),
        ]
        for army, kinds in COUNTERS.items()
        for kind, each in kinds.items()
        if each.origin == origin
    )


def having(test):
    return {
        f"{army} {kind}" for army, kinds in COUNTERS.items() for kind, each in kinds.items() if test(each)
    }


def numbers(counter):
    first, _, last = counter.numbers.partition("-")
    return range(int(first), int(last or first) + 1)


def order_of_battle(forces):
    units = Counter()
    for force in forces:
        for count, kind in map(str.split, force.units.split(",")):
            units[kind] += int(count)
    return units


@pytest.mark.rule("3.22")
def test_every_printed_counter_has_its_printed_values():
    assert listed("printed") == sorted(rows(PRINTED))


def test_the_counters_that_the_rulebook_leaves_out_are_marked_reconstructed():
    assert listed("reconstructed") == sorted(rows(RECONSTRUCTED))


def test_example_01_the_sample_vehicle_is_m60_301():
    m60 = COUNTERS["U.S."]["M60"]

    assert 301 in numbers(m60)
    assert face(m60, m60.weapon) == "16 M 12 / [17], 6"


def test_example_02_the_sample_infantry_is_the_chinese_101():
    sample = having(lambda each: 101 in numbers(each) and face(each, each.weapon) == "13 R 6 / 8, 1")

    assert sample == {"Chinese Inf"}


@pytest.mark.parametrize("army", POINTS)
def test_attack_defense_and_movement_add_up_to_the_expected_points(army):
    words = POINTS[army].split()
    for kind, points in zip(words[::2], words[1::2], strict=True):
        assert UnitType(kind, COUNTERS[army][kind]).value == int(points)


def test_only_three_missiles_have_a_minimum_range():
    slow = having(lambda each: any(w and w.minimum_range == 2 for w in (each.weapon, each.missile)))

    assert slow == {"Soviet Brdm", "British Swgf", "West German Cbra"}


def test_only_soviet_and_egyptian_foot_assault_from_two_hexes():
    assert having(lambda each: each.assault_range == 2) == {"Soviet Inf", "Soviet Eng", "Egyptian Inf"}


def test_the_carriers_are_the_apcs_the_trucks_and_the_transport_helicopters():
    assert having(lambda each: "carrier" in each.roles) == {
        *("U.S. M113", "Israeli M113", "British F432", "West German Mrdr", "Soviet Bmp", "Soviet Btr60"),
        *("Soviet T", "Chinese T", "U.S. UH1d", "Soviet UH"),
    }


@pytest.mark.parametrize("army", COUNTERS)
def test_an_armys_numbers_do_not_overlap_and_its_types_fit_a_counter(army):
    used = [number for each in COUNTERS[army].values() for number in numbers(each)]

    assert len(used) == len(set(used))
    assert all(len(kind) <= 5 and kind.isalnum() for kind in COUNTERS[army])


@pytest.mark.parametrize(
    ("case", "sides"),
    [
        # For each side: units at the start, later arrivals, dummies, mines, Improved Positions.
        ("21.1", [("U.S.", 8, 2, 4, 0, 0), ("Soviet", 7, 12, 0, 0, 0)]),
        ("21.2", [("U.S.", 5, 12, 0, 0, 0), ("Soviet", 9, 13, 0, 0, 0)]),
        ("21.3", [("Soviet", 40, 0, 0, 0, 0), ("U.S.", 38, 0, 0, 0, 0)]),
        ("21.4", [("U.S.", 35, 0, 0, 0, 0), ("Soviet", 20, 0, 0, 5, 2)]),
        ("21.5", [("Soviet", 28, 0, 0, 0, 0), ("U.S.", 14, 0, 0, 5, 5)]),
        ("21.6", [("Soviet", 28, 0, 0, 0, 0), ("U.S.", 13, 0, 0, 0, 0)]),
        ("21.7", [("U.S.", 21, 0, 0, 0, 0), ("Soviet", 8, 5, 0, 0, 0)]),
        ("21.8", [("U.S.", 21, 0, 21, 0, 0), ("Soviet", 24, 0, 24, 0, 0)]),
        ("22.1", [("Israeli", 15, 0, 0, 0, 0), ("Egyptian", 9, 0, 9, 0, 0)]),
        ("22.2", [("Soviet", 21, 0, 0, 0, 0), ("Chinese", 16, 0, 4, 5, 6)]),
    ],
)
def test_each_order_of_battle_has_its_totals_and_fits_the_counter_mix(case, sides):
    for army, expected in zip(load(f"mechwar77/{case}")[1].scenario.sides, sides, strict=True):
        assert expected == (
            army.name,
            order_of_battle(force for force in army.forces if force.turn == 1).total(),
            order_of_battle(force for force in army.forces if force.turn > 1).total(),
            sum(force.dummies for force in army.forces),
            sum(mines.count for mines in army.mines),
            army.positions.count if army.positions else 0,
        )
        for kind, count in order_of_battle(army.forces).items():
            assert count <= len(numbers(COUNTERS[army.name][kind]))
