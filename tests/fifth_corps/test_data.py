"""The stock counters, charts and scenarios against the rulebook's printed figures."""

from collections import Counter
from itertools import combinations

import pytest

from engine.core.decisions import word
from engine.core.hexes import parse_hex, read_hexes
from engine.fifth_corps.options import ADM, DOCTRINAL_VICTORY, NUCLEAR, options_of
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.theatre import theatre_of
from tests.fifth_corps.kits import NAMES, stock, theatre, varied

RAID, FULDA, CORPS = NAMES


def ids(name, *names):
    return theatre(name).order_of_battle.ids(names)


def test_printed_strengths_are_kept_and_no_others_claim_to_be():
    types = theatre(CORPS).types
    printed = {key: t.values for key, t in types.items() if t.counter.origin("attack") == "printed"}
    assert printed == {
        "us-mech": "2-8",
        "us-155": "3(5)3",
        "us-203": "4(5)4",
        "wg-static": "0-1",
        "wg-div-arty": "5(6)5",
        "su-rocket": "5(5)5",
    }
    assert types["su-rocket"].counter.origin("range") == "reconstructed"
    assert all(each.mobile == 1 for each in types.values() if not each.line)


@pytest.mark.parametrize(
    ("key", "maximum", "zone", "regiment", "bare_defense", "substitutes"),
    [
        ("us-cav-trp", 3, True, False, 3, 0),
        ("us-mech", 4, True, False, 8, 1),
        ("su-btr", 5, True, True, 12, 3),
        ("su-tank", 5, True, True, 9, 0),
        ("su-eng", 4, False, False, 2, 0),
        ("su-rag", 5, False, False, 2, 0),
        ("su-dag", 5, False, False, 1, 0),
        ("us-heli-cav", 5, False, False, 1, 0),
    ],
)
def test_figures_that_follow_from_a_counter(key, maximum, zone, regiment, bare_defense, substitutes):
    t = theatre(CORPS).types[key]
    assert (t.maximum, t.zone, t.regiment) == (maximum, zone, regiment)
    assert (t.bare_defense, t.substitutes) == (bare_defense, substitutes)


def test_ids_are_order_words_and_never_hexes():
    members = theatre(CORPS).order_of_battle.members
    assert all(word(id) == id and parse_hex(id) is None and len(id) <= 5 for id in members)


def test_the_pacts_counterbattery_units_are_its_dags_rockets_and_army_guns():
    firers = {m.type.key for m in theatre(CORPS).members.values() if m.side == PACT and m.counterbattery}
    assert firers == {"su-dag", "su-rocket", "su-gun", "su-how"}


@pytest.mark.parametrize(
    ("name", "pact", "nato"),
    [
        (RAID, {1: 17}, {1: 14, 2: 3}),
        (FULDA, {1: 24, 2: 15, "drop": 3}, {"set up": 25, "static": 3, 2: 6, 3: 12}),
        (CORPS, {1: 24, 2: 15, 4: 16, 5: 15, "drop": 10}, {"set up": 67, "static": 6}),
    ],
)
def test_the_schedules_have_the_printed_numbers_of_units(name, pact, nato):
    counts = Counter(), Counter()
    for id, contingent in theatre(name).contingent_of.items():
        force = contingent.force
        when = "drop" if force.drop else force.turn if force.enter else "set up"
        counts[contingent.side]["static" if theatre(name).members[id].type.static else when] += 1
    assert counts == (pact, nato)


def test_each_division_marches_in_two_columns_led_by_regiments():
    corps = theatre(CORPS)
    divisions = {}
    for column in (each for each in corps.columns.values() if each.ordered):
        assert corps.members[column.units[0]].type.regiment
        divisions.setdefault(column.formation, []).append(column)
    assert len(divisions) == 8
    for key, (first, second) in divisions.items():
        assert len(first.units + second.units) == (7 if key.endswith("T") else 8)
        assert corps.board.grid.distance(first.via, second.via) <= 7
    assert not corps.columns["34-a"].ordered


@pytest.mark.parametrize("name", [FULDA, CORPS])
def test_the_suggested_set_up_puts_every_unit_in_a_hex_of_its_own(name):
    t = theatre(name)
    hexes = []
    for id, contingent in t.contingent_of.items():
        if contingent.area and not t.members[id].type.static:
            (hex,) = contingent.posts.get(id, contingent.area)
            hexes.append(hex)
    assert len(set(hexes)) == len(hexes) >= 25


@pytest.mark.parametrize("name", NAMES)
def test_no_stock_hint_is_dropped(name):
    t = theatre(name)
    for contingent in t.contingents:
        assert list(contingent.via) == read_hexes(contingent.force.via)
        for named, hexes in contingent.force.posts.items():
            for id in set(ids(name, named)).intersection(contingent.units):
                assert list(contingent.posts[id]) == read_hexes(hexes)


def test_the_suggested_drops_are_legal():
    t = theatre(CORPS)
    posts = t.contingent_of["PA1"].posts
    assert all(t.ground[hex] not in ("city", "rough") for hexes in posts.values() for hex in hexes)
    for regiment in "ABC":
        hexes = [posts[f"P{regiment}{n}"][0] for n in (1, 2, 3)]
        assert all(0 < t.board.grid.distance(a, b) <= 3 for a, b in combinations(hexes, 2))


def test_set_up_areas_leave_out_what_nato_may_not_enter():
    t = theatre(FULDA)
    towns = t.contingent_of["G161"].area
    assert 2040 in towns
    assert towns.isdisjoint({2043, 3047, 2621})  # East Germany, next to the east edge, out of play
    assert t.contingent_of["V1"].area == {1737, 1738, 2641, 3941}


def test_entries_sources_and_exits_stop_short_of_the_named_hexes():
    assert max(theatre(RAID).contingent_of["A11"].entries) == 3921
    assert theatre(RAID).exits == (set(), set())
    assert {hex % 100 for hex in theatre(FULDA).exits[PACT] | theatre(FULDA).sources[NATO]} == {26}
    corps = theatre(CORPS)
    assert {109, 3001} <= corps.exits[PACT]
    assert corps.exits[PACT].isdisjoint({111, 3901})
    assert {120, 3921} <= corps.sources[NATO]
    assert corps.sources[NATO].isdisjoint({122, 3926})


@pytest.mark.parametrize(
    ("name", "side", "chemicals", "ew"),
    [
        (RAID, PACT, "222", "000"),
        (RAID, NATO, "000", "000"),
        (FULDA, PACT, "3322", "4588"),
        (FULDA, NATO, "0001", "4444"),
        (CORPS, PACT, "332222111", "458888888"),
        (CORPS, NATO, "000011111", "444444444"),
    ],
)
def test_chemicals_and_ew_turn_by_turn(name, side, chemicals, ew):
    t = theatre(name)
    turns = range(1, t.scenario.turns + 1)
    assert "".join(str(t.chemicals(side, turn)) for turn in turns) == chemicals
    assert "".join(str(t.ew(side, turn)) for turn in turns) == ew


def test_even_turns_are_night_unless_the_scenario_starts_in_one():
    assert [turn for turn in range(5) if theatre(FULDA).night(turn)] == [2, 4]
    assert [turn for turn in range(5) if varied(FULDA, start="PM").scenario.night(turn)] == [1, 3]


def test_only_americans_outside_the_cavalry_are_restricted_and_only_to_turn_3():
    t = theatre(CORPS)
    assert {id for id in t.members if t.restricted(id, 3)} == set(ids(CORPS, "3A", "4", "41"))
    assert not any(t.restricted(id, 4) for id in t.members)


def test_nuclear_stocks_need_their_options():
    assert (theatre(CORPS).arsenals, theatre(CORPS).adms) == (({}, {}), 0)
    for name, totals in ((FULDA, (20, 13, 2)), (CORPS, (95, 73, 6))):
        t = theatre(name, NUCLEAR, ADM)
        assert (*(sum(arsenal.values()) for arsenal in t.arsenals), t.adms) == totals
    raid, corps = ({option.key for option in options_of(stock(name).scenario)} for name in (RAID, CORPS))
    assert corps - raid == {NUCLEAR, ADM, DOCTRINAL_VICTORY}


@pytest.mark.parametrize(
    ("name", "points"),
    [
        (RAID, {"A11": 0.5, "D11": 0.5, "HW11": 1, "AH11": 1, "G134": 1, "R29": -1}),
        (FULDA, {"G3": 10, "G51": 4, "G161": 1, "V1": 0, "A11": 1, "HW11": 4, "AH11": 4, "PA1": -4}),
        (CORPS, {"G3": 2, "U236": 2, "G161": 1, "V41": 0, "A11": 1, "HW11": 2, "AH11": 2, "R29": 0}),
    ],
)
def test_points_for_losses(name, points):
    assert {id: theatre(name).loss_halves[id] / 2 for id in points} == points


def test_points_for_exits():
    fulda, corps = theatre(FULDA), theatre(CORPS)
    assert [fulda.exit_halves("T15", 3, 1926, turn) / 2 for turn in (1, 2, 3, 4)] == [28, 21, 14, 7]
    assert [fulda.exit_halves("T15", 3, 2426, turn) / 2 for turn in (1, 2, 3, 4)] == [21, 14, 7, 7]
    assert fulda.exit_halves("EN27", 1, 1926, 1) / 2 == 1
    assert [corps.exit_halves("T15", 3, hex, 9) / 2 for hex in (3001, 2801)] == [7, 4]


@pytest.mark.parametrize(
    ("name", "objectives", "thresholds"),
    [(RAID, 20, (21, 16, 10)), (FULDA, 0, (156, 116, 76, 46, 16)), (CORPS, 57, (130, 105, 85, 65, 40))],
)
def test_victory_levels_change_at_the_printed_scores(name, objectives, thresholds):
    t = theatre(name)
    levels = t.scenario.victory.levels
    assert sum(t.objectives.values()) / 2 == objectives
    assert [t.victory_level(2 * score) for score in thresholds] == list(levels[:-1])
    assert [t.victory_level(2 * score - 1) for score in thresholds] == list(levels[1:])
    assert [level.winner for level in levels] == sorted(["Pact", "NATO"] * (len(levels) // 2), reverse=True)


@pytest.mark.parametrize(
    ("row", "attack", "defense", "ratio"),
    [
        ("flat", 14, 5, "2-1"),
        ("broken", 2, 5, "1-3"),
        ("broken", 2, 7, None),
        ("city", 3, 2, None),
        ("flat", 99, 1, "12-1"),
        ("flat", 0, 1, None),
    ],
)
def test_ratios_round_for_the_defender(row, attack, defense, ratio):
    table = theatre(RAID).table
    assert table.labels[row].get(table.column(row, attack, defense)) == ratio


def test_the_combat_results_table():
    table = theatre(RAID).table
    assert table.column("city", 3, 1) == table.column("flat", 1, 3) == 2
    assert (table.shifted("flat", 3, -4), table.shifted("city", 11, 3)) == (2, 12)
    assert [table.result(8, "prepared", die) for die in (1, 2, 3, 6)] == [(1, 3), (1, 2), (0, 1), (1, 1)]
    assert table.result(15, "hasty", 1) == (1, 6)
    assert table.result(13, "march", 4) == (1, 3)


def test_the_missing_rows_are_the_row_above_moved_right_and_are_marked():
    rows = stock(RAID).charts.results
    for above, row in ("67", "78"):
        assert rows[row].results.split() == ["2/0", *rows[above].results.split()[:-1]]
    marked = {(key, n) for key in rows for n in range(1, 16) if rows[key].origin(str(n)) != "printed"}
    assert marked == {(key, n) for key in "78" for n in range(1, 16)} - {("7", 1)}


def test_a_hexs_terrain_gives_its_row_and_whether_combat_may_be_mobile():
    t = theatre(CORPS)
    hexes = (1738, 2839, 2340, 2644, 2642, 2635, 1638, 608)
    rows = ["city", "rough woods", "rough", "rough", "broken", "broken", "flat", "rough"]
    assert [t.rows[hex] for hex in hexes] == rows
    assert t.open.intersection((*hexes, 2040, 3737)) == {2642, 1638}


def test_games_share_a_theatre_only_if_kit_and_options_agree():
    options = {}
    first = theatre_of(stock(RAID), options)
    assert theatre_of(varied(RAID), {}) is first
    options[NUCLEAR] = "on"
    assert theatre_of(stock(RAID), options) is not first
    assert theatre_of(varied(RAID, turns=2), {}) is not first
