"""The Combat Results Table, its modifiers, mobile combat and surprise (8.4 to 8.7)."""

from random import Random

import pytest

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import GASSING, levels, nato_phase, terms, terrain
from tests.fifth_corps.kits import theatre
from tests.fifth_corps.positions import position

PRINTED = """
1/1 1/1 1/1 0/1 1/2 1/2 0/2 1/3 0/3 1/4 0/4 0/5 0/5 0/6 0/6
1/0 1/1 1/1 1/1 0/1 0/1 1/2 1/2 0/2 0/3 1/4 0/4 0/5 0/5 1/6
1/0 1/0 1/1 1/1 1/1 0/1 0/1 0/1 1/2 0/2 0/3 1/4 0/4 1/5 0/5
1/0 1/0 1/0 1/1 1/1 1/1 0/1 0/1 1/2 0/2 0/3 0/3 0/4 0/4 0/5
1/0 1/0 1/0 1/0 1/0 1/1 1/1 0/1 0/1 1/2 0/2 0/3 0/3 0/4 0/4
2/0 2/0 1/0 1/0 1/0 1/0 1/1 1/1 0/1 0/1 1/2 0/2 1/3 0/3 0/4
"""


@pytest.mark.rule("combat-results-table")
@pytest.mark.parametrize(("kind", "lower"), [("prepared", 0), ("hasty", 1), ("march", 2)])
def test_each_kind_of_attack_reads_the_printed_results(kind, lower):
    table = theatre("rhein-main-raid").table
    for die, line in enumerate(PRINTED.strip().splitlines()[lower:], 1):
        assert ["{}/{}".format(*table.result(column, kind, die)) for column in range(1, 16)] == line.split()


def test_more_strength_never_gives_a_lower_column_and_a_ratio_is_never_rounded_up():
    table, rng = theatre("rhein-main-raid").table, Random(8)
    for _ in range(300):
        row, attack, defense = rng.choice(list(table.ratios)), rng.randint(1, 60), rng.randint(1, 30)
        column = table.column(row, attack, defense)
        assert (table.column(row, attack + 1, defense) or 0) >= (column or 0)
        assert column is None or table.ratios[row][column] * defense <= attack


def test_example_01_fourteen_to_five_is_two_to_one():
    assert position("R29 2021, EN206 2021", "U232 2020").attack(PACT, "2020 hasty R29", die=1).ratio == "2-1"


def test_a_ratio_below_one_to_one_is_rounded_for_the_defender_too():
    assert position("TB20 2021", "G131 2020").attack(PACT, "2020 hasty TB20", die=1).ratio == "1-2"


@pytest.mark.rule("8.43", "combat-results-table")
@pytest.mark.parametrize(
    ("kinds", "column"),
    [
        ("airfield", 7),
        ("broken", 6),
        ("woods", 6),
        ("rough", 5),
        ("marsh", 5),
        ("broken woods", 5),
        ("marsh woods", 5),
        ("rough woods", 4),
        ("city", 3),
        ("city town", 3),
        ("town", 6),
    ],
)
def test_four_to_one_stands_in_the_column_of_the_defenders_terrain(kinds, column):
    field = position("R29 2021", "G134 2020", ground=terrain(**dict.fromkeys(kinds.split(), "2020")))
    fought = field.attack(PACT, "2020 prepared R29", die=6)
    assert (fought.ratio, fought.column, bool(fought.shifts)) == ("4-1", column, kinds == "town")


@pytest.mark.rule("8.43")
def test_an_engineer_attacks_a_city_as_if_it_were_rough():
    field = position("R29 2021, EN206 2021", "G134 2020", ground=terrain(city="2020"))
    assert field.attack(PACT, "2020 prepared R29", die=6).column == 5


@pytest.mark.rule("8.43", "combat-results-table")
@pytest.mark.parametrize(
    ("attackers", "shift"), [("R29", -4), ("R29 T1", -2), ("R29 EN206", -1), ("R29 EN27", -1), ("T1", 0)]
)
def test_a_river_shifts_the_column_bridged_or_not(attackers, shift):
    river = {"hexsides": {"river": "2020/2021 2020/1921", "bridge": "2020/2021"}}
    field = position("R29 2021, T1 2121, EN206 1921, EN27 2120", "G134 2020", ground=river)
    shifts = terms(field.attack(PACT, f"2020 prepared {attackers}", die=6).shifts)
    assert sum(value for what, value in shifts.items() if "river" in what) == shift


@pytest.mark.rule("combat-results-table")
@pytest.mark.parametrize(
    ("other", "friend", "city", "ringed"),
    [
        ("", "", "", True),
        ("", ", U232 2120", "", True),
        ("", "", "2020", False),
        ("", "", "2120", False),
        (", EN206 2120", "", "2120", True),
    ],
)
def test_a_defender_outside_a_city_is_surrounded_by_units_and_their_zones(other, friend, city, ringed):
    field = position(f"R29 2021, T1 2019{other}", f"G134 2020{friend}", ground=terrain(city=city or "3030"))
    assert terms(field.attack(PACT, "2020 prepared R29", die=6).shifts) == (
        {"surrounded": 1} if ringed else {}
    )


@pytest.mark.rule("8.41")
def test_shifts_to_the_left_and_right_are_netted():
    ground = {**terrain(town="2020"), "hexsides": {"river": "2020/2021"}}
    fought = position("R29 2021, T1 2019", "G131 2020", ground=ground).attack(
        PACT, "2020 prepared R29 T1", die=6
    )
    assert sorted(terms(fought.shifts).values()) == [-2, -1, 1, 1]
    assert (fought.ratio, fought.column) == ("3-1", 5)


@pytest.mark.rule("8.42")
def test_shifts_stop_at_each_end_of_the_terrains_row():
    river = {"hexsides": {"river": "2020/2021"}}
    assert position("R29 2021", "U236 2020", ground=river).attack(PACT, "2020 hasty R29", die=1).column == 2
    field = position("R29 2021, T1 2121, R67 1921", "D11 2020", ground=terrain(city="2020"))
    fought = field.attack(PACT, "2020 prepared R29 T1 R67", die=6)
    assert (fought.ratio, fought.column) == ("13-1", 12)


@pytest.mark.rule("8.41", "8.42")
def test_shifts_are_netted_before_the_end_of_the_row_stops_them():
    field = position("R29 2021, DG20 2023", "U23 2020", ground=terrain(town="2020"), armies=GASSING)
    fought = field.attack(PACT, "2020 prepared R29", "fire DG20", "chemicals DG20", die=6)
    assert (fought.ratio, fought.column) == ("9-1", 13)
    field = position("R29 2021, DG20 2023", "GA5 2020", ground=terrain(town="2020"), armies=GASSING)
    assert field.attack(PACT, "2020 prepared R29", "chemicals DG20", die=6).column == 15


@pytest.mark.rule("8.44")
def test_surprise_doubles_adjacent_nato_attackers_on_top_of_the_shifts_but_not_indirect_fire():
    field = nato_phase("R29 2020", "U232 2021, U23 2021, U312 2019, U25 2017")
    fought = field.attack(NATO, "2020 prepared U232 U312", "fire U23 U25", die=6)
    assert terms(fought.attack) == {"U232": 10, "U312": 10, "U23": 6, "U25": 4}
    assert terms(fought.shifts) == {"surrounded": 1, "extra hex": 1}


@pytest.mark.rule("8.44", "11.22")
def test_surprise_doubles_a_gun_that_fires_indirectly_from_beside_the_defender():
    field = nato_phase("R29 2020", "U232 2021, U312 2019, U23 2120, U25 2018")
    fought = field.attack(NATO, "2020 prepared U232 U312", "fire U23 U25", die=6)
    assert terms(fought.attack) == {"U232": 10, "U312": 10, "U23": 6, "U25": 4}


@pytest.mark.rule("8.44")
def test_surprise_doubles_mobile_strength_and_works_against_a_city():
    field = nato_phase("TB20 2020", "G131 2021, G134 2019")
    assert terms(field.attack(NATO, "2020 hasty mobile G131", die=6).attack) == {"G131": 6}
    field = nato_phase("TB20 2020", "G131 2021, G134 2019", ground=terrain(city="2020"))
    fought = field.attack(NATO, "2020 hasty G134", die=1)
    assert (terms(fought.attack), fought.shifts) == ({"G134": 8}, [])


@pytest.mark.rule("8.44")
def test_there_is_no_surprise_with_a_gap_in_the_ring_or_for_the_pact():
    field = nato_phase("TB20 2020", "U232 2021, U312 2120")
    assert terms(field.attack(NATO, "2020 hasty U232", die=1).attack) == {"U232": 5}
    field = position("R29 2021, T1 2019", "U236 2020")
    assert terms(field.attack(PACT, "2020 hasty R29", die=1).attack) == {"R29": 13}


@pytest.mark.rule("8.44")
def test_the_defenders_friends_do_not_close_a_gap_in_the_ring():
    field = position("R29 2021", "G134 2020, G135 2019, G145 2120, G155 1920")
    assert field.attack(PACT, "2020 hasty R29", die=6).shifts == []


@pytest.mark.rule("8.56")
def test_a_result_destroys_only_the_units_that_it_takes_past_their_maximum():
    field = position("R29 2021", "A11:2 2020, D11:1 2020")
    assert field.attack(PACT, "2020 prepared R29", die=1).result == (1, 2)
    assert (levels(field, "A11 D11"), field.game.state.tallies[NATO].lost) == ([None, 3], ["A11"])


@pytest.mark.rule("8.12")
@pytest.mark.parametrize("kind", ["prepared", "hasty", "march"])
def test_any_kind_of_attack_may_be_mobile_and_both_sides_then_use_mobile_strengths(kind):
    field = position(
        "R29 2021", "U236 2020", ground={**terrain(broken="2020"), "roads": {"B1": "2019 2020 2021"}}
    )
    fought = field.attack(PACT, f"2020 {kind} mobile R29", die=6)
    assert (terms(fought.attack), terms(fought.defense)) == ({"R29": 13}, {"U236": 2})


@pytest.mark.rule("8.12")
@pytest.mark.parametrize("kind", ["woods", "rough", "marsh", "town", "city", "airfield"])
def test_a_mobile_attack_needs_open_ground(kind):
    field = position("R29 2021", "G134 2020", ground=terrain(**{kind: "2020"}))
    assert field.refused(PACT, "attack 2020 prepared mobile R29") == "8.7"


@pytest.mark.rule("8.71", "11.11", "11.14")
def test_example_21_artillery_is_worth_one_in_mobile_combat_and_pact_tubes_two_by_direct_fire():
    field = position("R29 2021, RG20 2021, RK20 2021, DG20 2023", "U236 2020, U23 2020, U25 2017")
    field.give(NATO, "standing guns all")
    fought = field.attack(PACT, "2020 prepared mobile R29", "fire RG20 RK20 DG20", die=6)
    assert terms(fought.attack) == {"R29": 13, "RG20": 2, "RK20": 1, "DG20": 1}
    assert terms(fought.defense) == {"U236": 2, "U23": 1, "U25": 1}


@pytest.mark.rule("8.72")
@pytest.mark.parametrize(("words", "shifts"), [("mobile R29", {"fog or smoke": 1}), ("R29", {})])
def test_fog_shifts_a_mobile_attack_only(words, shifts):
    field = position("R29 2021", "U236 2020")
    field.game.state.fog = True
    assert terms(field.attack(PACT, f"2020 march {words}", die=6).shifts) == shifts


@pytest.mark.rule("8.73")
@pytest.mark.parametrize(
    ("pact", "die", "result", "after"), [("R29", 3, (1, 2), [1, 1]), ("TB20", 5, (1, 0), [1, 0])]
)
def test_mobile_combat_takes_one_off_the_defenders_result_only(pact, die, result, after):
    field = position(f"{pact} 2021", "U236 2020")
    assert field.attack(PACT, f"2020 prepared mobile {pact}", die=die).result == result
    assert levels(field, f"{pact} U236") == after
