"""The stock charts against the printed figures, and the soundness of the suggested set-ups."""

from collections import Counter

import pytest

from engine.core.areas import read_area
from engine.core.board import Board
from engine.mechwar77.kit import HEX_TERRAIN, HEXSIDE_TERRAIN, OTHER_COVER, PROCEDURES
from scenarios.catalogue import load
from tests.scenarios.test_catalogue import CASES


@pytest.fixture
def charts():
    return load("mechwar77/21.6")[1].charts


def counted(units):
    return Counter({kind: int(count) for count, kind in map(str.split, units.split(","))})


def test_the_charts_have_exactly_the_rows_that_the_rules_read(charts):
    assert set(charts.procedures) == set(PROCEDURES)
    assert set(charts.terrain) == {*HEX_TERRAIN, *HEXSIDE_TERRAIN, *OTHER_COVER}
    assert list(charts.results.rows) == [str(die) for die in range(-3, 7)]


def test_only_the_seventeen_printed_results_are_unmarked(charts):
    columns = [f"{column:+d}" if column else "0" for column in range(-3, 9)]
    printed = [
        result
        for row in charts.results.rows.values()
        for column, result in zip(columns, row.results, strict=True)
        if not {column, "all"} & set(row.reconstructed)
    ]

    assert printed == ["-"] * 6 + ["Pin"] * 4 + ["(P)", "D1"] + ["-"] * 5


def test_the_other_results_follow_from_die_plus_column(charts):
    ladder = ["Pin"] * 4 + ["(P)", "D1", "D1", "D2", "D3", "D4"]
    for die, row in charts.results.rows.items():
        for column, result in enumerate(row.results, charts.results.lowest_column):
            total = max(int(die) + column, 5) if die == "6" else int(die) + column
            assert result == ("-" if total < 0 else ladder[min(total, 9)])


def test_the_printed_terrain_and_flak_rows(charts):
    terrain = {name: (row.hard, row.truck, row.foot, row.die) for name, row in charts.terrain.items()}
    flak = {name: row.strengths for name, row in charts.flak.rows.items() if not row.reconstructed}

    assert [terrain[name] for name in ("clear", "town", "woods", "hilltop", "road")] == [
        (1, 2, 1, 0),
        (1, 1, 1, -3),
        (3, 5, 1, -2),
        (3, 5, 1, -3),
        (0.5, 0.5, 0.5, 0),
    ]
    assert flak == {
        "Z23": (16, 14, 12, 10),
        "T55": (8, 6, 0, 0),
        "T62": (10, 8, 0, 0),
        "M60": (12, 9, 0, 0),
        "Inf Co": (12, 10, 0, 0),
    }


@pytest.mark.parametrize("case", CASES)
def test_posts_lie_in_their_area_have_room_and_place_all_but_the_passengers(case):
    kit = load(f"mechwar77/{case}")[1]
    board = Board(kit.map)
    for army in kit.scenario.sides:
        for force in army.forces:
            left = counted(force.units) + Counter(dummy=force.dummies)
            for post in force.posts:
                pool = read_area(board, post.at)
                assert pool <= read_area(board, force.area or force.enter)
                assert force.enter or len(pool) >= counted(post.units).total()
                left.subtract(counted(post.units))
            if force.area or force.column:
                riders = {kind for kind, each in kit.counters[army.name].items() if each.move <= 1}
                assert {kind for kind in left if left[kind]} <= (riders if force.suggest_mounted else set())
