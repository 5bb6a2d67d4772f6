"""Grids numbered from any corner, against what their definitions say."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import ValidationError, convert

from engine.core.areas import read_area
from engine.core.board import Board, MapData
from engine.core.hexes import Grid
from tests.maps import stock_board, toward

sizes, firsts = st.integers(2, 8), st.integers(1, 90)
grids = st.builds(
    Grid,
    sizes,
    sizes,
    st.sampled_from(["even", "odd"]),
    st.sampled_from(["flat", "pointy"]),
    firsts,
    firsts,
    st.sampled_from(["west", "east"]),
    st.sampled_from(["north", "south"]),
    st.booleans(),
)


@given(grids, st.integers(0, 4))
def test_within_agrees_with_distance(grid, radius):
    for hex in grid:
        assert grid.within(hex, radius) == [other for other in grid if grid.distance(hex, other) <= radius]


@given(grids)
def test_a_hex_is_on_an_edge_just_when_a_neighbour_that_way_is_off_the_map(grid):
    for hex in grid:
        missing = " ".join(way for way in grid.directions if toward(grid, hex, way) not in grid)

        assert bool(missing) == bool(grid.edges_of(hex))
        assert all(edge in missing for edge in grid.edges_of(hex))


@given(grids, st.data())
def test_a_part_holds_its_hexes_and_none_off_the_map(grid, data):
    hexes = data.draw(st.sets(st.sampled_from(list(grid)), min_size=1, max_size=3))

    assert hexes <= set(grid.cut_to(hexes)) <= set(grid)


@pytest.mark.parametrize("table", [{"rows": 90, "first_row": 10}, {"rows": 1, "short": True}])
def test_a_grid_that_cannot_be_numbered_is_refused(table):
    with pytest.raises(ValidationError):
        convert({"columns": 5} | table, Grid)


def test_north_of_a_line_is_north_where_rows_count_from_the_south():
    north = read_area(stock_board("fifth_corps"), "north of the line 2001 to 2048")

    assert {2010, 3910} <= north
    assert 1910 not in north


def test_a_correction_may_name_kinds_of_two_words_and_better_roads():
    corrections = {"0101": "Light Woods hill", "0101/0102": "main river bridge autobahn"}
    tables = {"terrain": {"light woods": ""}, "hexsides": {"main river": {}}, "corrections": corrections}
    board = Board(MapData("Test", "", "", Grid(3, 3), **tables))

    assert board.terrain_names(101) == ["light woods", "hill", "autobahn"]
    assert board.hexside(102, 101) == {"main river", "bridge", "autobahn", "road"}
