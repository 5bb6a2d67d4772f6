"""What only the pointy-topped maps have, and maps numbered from any corner."""

from itertools import product

import pytest

from engine.core.board import Board, MapData
from engine.core.hexes import label
from tests.maps import stock_board, toward
from tests.tui.test_hexmap_drawing import (
    BOTH_TOPS,
    EVERY_GRID,
    EVERY_VIEW,
    TANK,
    board,
    plain,
    styled,
    valley,
)
from tests.tui.test_hexmap_widget import cells
from tui.hexmap import Look, Mark, Scene, Zoom, legend, stepped
from tui.hexmap.canvas import Canvas, layout_for
from tui.hexmap.signs import BRIDGES, MARKERS, SIGNED

NEAR_VIEWS = pytest.mark.parametrize(("look", "zoom"), list(product(Look, [Zoom.NORMAL, Zoom.CLOSE])))
STOCK_MAPS = pytest.mark.parametrize("folder", ["air_and_armor", "fifth_corps"])


def all_differ(pictures):
    return len(set(pictures)) == len(pictures)


def test_a_small_map_in_ascii():
    small = board(
        columns=3, rows=2, top="pointy", terrain={"city": "0201"}, hexsides={"river": {"a": "0102/0103"}}
    )
    scene = Scene({101: TANK._replace(flag="p", count=2)}, {101: ("position",), 203: ("mines",)})

    assert plain(small, scene, Look.ASCII, Zoom.NORMAL).split("\n") == [
        " _/U\\_ _/ \\_~_/ \\_",
        "|M60p2|     ~     |",
        " \\_ _/ \\_ _/~\\_ _/ \\_",
        "   | 8 8 |     |  M  |",
        "    \\_ _/ \\_ _/ \\_ _/",
    ]


@pytest.mark.parametrize("grid", EVERY_GRID)
def test_every_hex_is_numbered_with_north_up_and_east_to_the_right(grid):
    lines = plain(Board(MapData("Test", "", "", grid)), Scene(), Look.ASCII, Zoom.CLOSE).split("\n")
    drawn = {
        hex: (line.index(label(hex)), y) for hex in grid for y, line in enumerate(lines) if label(hex) in line
    }

    assert drawn.keys() == set(grid)
    for hex, way in product(grid, grid.directions):
        if (other := toward(grid, hex, way)) in grid:
            (x0, y0), (x1, y1) = drawn[hex], drawn[other]
            assert [y1 < y0, y1 > y0, x1 > x0, x1 < x0] == [
                w in way for w in ("north", "south", "east", "west")
            ]


@pytest.mark.parametrize("zoom", Zoom)
@pytest.mark.parametrize("grid", EVERY_GRID)
def test_a_moved_cursor_leaves_no_trace(grid, zoom):
    canvas = Canvas(Board(MapData("Test", "", "", grid)), Look.TRUECOLOR, zoom)
    bare = cells(canvas)
    for hex in (min(grid), grid.middle, max(grid)):
        canvas.update(Scene(), hex)
        assert cells(canvas) != bare
    canvas.update(Scene(), None)

    assert cells(canvas) == bare


@pytest.mark.parametrize("grid", EVERY_GRID)
@pytest.mark.parametrize(("right", "down"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_cursor_goes_the_way_of_its_key_and_the_opposite_key_brings_it_back(grid, right, down):
    layout = layout_for(grid, Zoom.NORMAL)
    for hex in grid:
        there = stepped(grid, hex, right, down)
        (x0, y0), (x1, y1) = layout.origin(hex), layout.origin(there)
        assert there in grid
        assert stepped(grid, hex, 5 * right, 5 * down) in grid
        if there == hex:
            assert grid.edges_of(hex)
        else:
            assert (x1 - x0) * right + (y1 - y0) * down > 0
            assert stepped(grid, there, -right, -down) == hex


@pytest.mark.parametrize(("start", "end"), [(1001, 7001), (1017, 7017), (1034, 7034)])
def test_going_down_the_whole_map_does_not_drift(start, end):
    hex, grid = start, stock_board("air_and_armor").grid
    for _ in range(70):
        hex = stepped(grid, hex, 0, 1)

    assert hex == end


@NEAR_VIEWS
@STOCK_MAPS
def test_every_mix_of_terrain_shows_by_characters_alone_even_under_a_road(look, zoom, folder):
    mixes = set(stock_board(folder).terrain.values())
    tables = [dict.fromkeys(kinds, "0303") for kinds in mixes]
    boards = [board(top="pointy", terrain=table, roads={"a": "0302 0303 0304"}) for table in tables]

    assert all_differ([plain(each, Scene(), look, zoom) for each in boards])


@NEAR_VIEWS
@pytest.mark.parametrize("course", ["0302 0303 0304", "0202 0303 0403"])
def test_the_classes_of_road_differ_by_characters_alone(look, zoom, course):
    others = {"roads": {"r": "0101 0102"}, "highways": {"h": "0105 0106"}, "autobahns": {"a": "0501 0502"}}
    tables = [others | {kind: others[kind] | {"tested": course}} for kind in others]

    assert all_differ([plain(board(top="pointy", **table), Scene(), look, zoom) for table in tables])


@NEAR_VIEWS
@pytest.mark.parametrize("side", ["0303/0304", "0303/0402", "0303/0403"])
def test_rivers_borders_and_access_differ_by_characters_alone(look, zoom, side):
    tables = [{}, *({kind: {"a": side}} for kind in ("river", "main river", "border", "access"))]

    assert all_differ([plain(board(top="pointy", hexsides=table), Scene(), look, zoom) for table in tables])


@EVERY_VIEW
@BOTH_TOPS
@pytest.mark.parametrize("pair", [(301, 302), (302, 201), (302, 402)])
def test_the_states_of_a_bridge_differ_by_characters_alone(look, zoom, top, pair):
    scenes = [Scene(), *(Scene(bridges={pair: state}) for state in BRIDGES)]

    assert all_differ([plain(valley(top=top), scene, look, zoom) for scene in scenes])


@EVERY_VIEW
def test_markers_and_ranges_differ_by_characters_alone(look, zoom):
    scenes = [Scene(), *(Scene(marks={303: Mark(tint)}) for tint in SIGNED)]
    scenes += [Scene(markers={303: (name,)}) for name in MARKERS]

    assert all_differ([plain(board(top="pointy"), scene, look, zoom) for scene in scenes])


@NEAR_VIEWS
def test_a_counter_leaves_room_for_four_markers(look, zoom):
    names = ("position", "mines", "gas", "interdiction")
    scenes = [Scene({303: TANK._replace(count=3, flag="u")}, {303: names[:n]}) for n in range(5)]

    assert all_differ([plain(board(top="pointy"), scene, look, zoom) for scene in scenes])


def test_neighbours_of_one_terrain_differ_in_tone():
    small, layout = board(top="pointy"), layout_for(board(top="pointy").grid, Zoom.NORMAL)
    picture = styled(small, Scene(), Look.TRUECOLOR, Zoom.NORMAL)
    tones = {hex: picture[y][x][1].bgcolor for hex in small.grid for x, y in [layout.face(hex)]}

    assert all(tones[hex] != tones[other] for hex in tones for other in small.neighbours(hex))


def test_fractions_are_spelt_out_in_ascii():
    assert "2.5" in plain(
        board(top="pointy"), Scene(marks={303: Mark("reach", "2½")}), Look.ASCII, Zoom.NORMAL
    )


@pytest.mark.parametrize("zoom", Zoom)
@pytest.mark.parametrize(("folder", "city"), [("air_and_armor", "Schweinfurt"), ("fifth_corps", "Koblenz")])
def test_a_stock_map_is_pure_ascii_and_names_its_cities(folder, city, zoom):
    picture = plain(stock_board(folder), Scene(), Look.ASCII, zoom)

    assert picture.isascii()
    assert city in picture


@pytest.mark.parametrize("look", Look)
@pytest.mark.parametrize(
    ("folder", "has", "lacks"),
    [
        ("mechwar77", {"clear", "crest", "stream", "road"}, {"city", "river", "autobahn", "swamp"}),
        ("air_and_armor", {"heavy woods", "hill", "main river", "highway"}, {"crest", "border", "rough"}),
        (
            "fifth_corps",
            {"flat", "rough", "border", "autobahn", "access hexside"},
            {"highway", "hill", "clear"},
        ),
    ],
)
def test_the_legend_lists_only_what_the_board_has(look, folder, has, lacks):
    lines = [line.plain for line in legend(look, stock_board(folder))]
    names = {line[6:] for line in lines}

    assert has <= names
    assert not names & {*lacks, "gas", "out of play"}
    assert max(map(len, lines)) <= 30


def test_a_game_chooses_the_legends_markers_and_may_rename_them():
    names = {
        line.plain[6:] for line in legend(Look.ASCII, board(), {"position": "improved position", "gas": ""})
    }

    assert {"improved position", "gas"} <= names
    assert not names & {"wreck", "fire lane"}
