"""The rebuilt map, held to everything that the rulebook says or implies about the printed one."""

import pytest

from engine.core.areas import read_area
from engine.core.board import Board
from engine.core.errors import DataError
from tests.maps import by_road, hexsides, is_unbroken, spread, stock_board, toward

BOARD = stock_board("air_and_armor")
GRID = BOARD.grid
WOODS = "light woods, heavy woods"


def area(text, board=BOARD):
    return read_area(board, text)


def using(part):
    return Board(BOARD.data, part=area(part))


def bridged(line):
    return {tuple(sorted(pair)) for pair in line if "bridge" in BOARD.hexside(*pair)}


def wooded(text):
    return len(area(text) & area(WOODS)) / len(area(text))


def test_the_sheet_is_numbered_from_the_north_east_with_short_odd_rows():
    assert len(BOARD.hexes) == 2044
    assert BOARD.edges_of(1001) == ["north", "east"]
    assert BOARD.edges_of(7034) == ["south", "west"]
    assert {4034, 4434, 4634, 6034, 6434, 2333, 6733} <= area("west edge")
    assert not any(hex in GRID for hex in (2334, 6734, 934, 7101))


def test_the_hexes_of_the_retreat_example_surround_one_hex():
    assert set(GRID.around(2007)) == {1906, 1907, 2006, 2008, 2106, 2107}  # 11.66
    assert (toward(GRID, 2007, "north-east"), toward(GRID, 2007, "west")) == (1906, 2008)


@pytest.mark.parametrize(
    "hex", [1213, 4106, 3918, 4224, 4725, 5811, 5622, 5723, 3822, 3529, 5525, 2621, 5118, 5004]
)
def test_the_hexes_that_set_ups_and_examples_name_exist(hex):
    assert hex in BOARD.hexes


def test_the_map_has_the_terrain_of_the_chart_and_no_other():
    cover = {"light woods", "heavy woods", "town", "city"}

    assert set().union(*BOARD.terrain.values()) == {*cover, "hill"}
    assert all(len(kinds & cover) <= 1 for kinds in BOARD.terrain.values())
    assert set(BOARD.listed) == {"main river", "river", "bridge", "autobahn", "highway", "road"}
    assert not hexsides(BOARD, "main river", "river")


def test_bridges_are_exactly_where_roads_cross_rivers():
    assert set(BOARD.bridges) == hexsides(BOARD, "road", "river") | hexsides(BOARD, "road", "main river")


def test_the_best_road_across_a_hexside_counts():
    assert BOARD.road_class(4021, 4121) == "autobahn"
    assert BOARD.road_class(4904, 5004) == "highway"
    assert BOARD.road_class(4002, 4001) == "road"
    assert BOARD.road_class(1001, 1002) is None


def test_the_quarters_share_their_lines_and_cover_the_map():
    quarters = [area(f"{name} quarter") for name in ("northern", "second", "third", "southern")]

    assert [quarters[n] & quarters[n + 1] for n in range(3)] == [area(f"row {row}") for row in (25, 40, 55)]
    assert set().union(*quarters) == BOARD.hexes


def test_the_southern_three_quarters_have_their_own_north_edge():
    board = using("southern three-quarters")

    assert {2516, 2518} <= set(board.edge("north"))
    assert area("road exits and north edge and columns 1-17", board) == {2501, 2503, 2508, 2513}
    assert {2531, 4634} <= area("roads and north edge, roads and west edge", board)  # 20.24
    assert board.exits[2531] == "autobahn"
    assert 2418 not in board.hexes | set(board.neighbours(2518))


def test_the_south_edge_is_row_70_or_row_55():
    assert area("south edge") == area("row 70")
    assert area("south edge", using("northern three-quarters")) == area("row 55")


def test_three_roads_meet_the_edge_from_4001_to_4801():
    assert area("roads and east edge and rows 40-48") == {4001, 4401, 4801} <= BOARD.road_exits  # 19.27


@pytest.mark.parametrize(
    "stretch",
    [
        "7027",
        "1001-1021",
        "7018-7028",
        "7006-7008",
        "east edge and rows 10-28",
        "east edge and rows 32-58",
        "west edge and rows 60-67",
        "west edge and rows 40-64",
        "east edge and southern half",
        "west edge and southern half",
    ],
)
def test_roads_lead_off_the_map_wherever_reinforcements_enter(stretch):
    assert area(stretch) & BOARD.road_exits


@pytest.mark.parametrize(
    ("kind", "ends", "inside"),
    [
        ("autobahn", [3301, 2333], "anywhere"),
        ("autobahn", [3201, 3821, 2333], "autobahn 3201 to 2333"),
        ("autobahn", [5001, 6434], "A3"),
        ("autobahn", [7008, 6011], "south of the Main"),
        ("highway", [7018, 5921], "south of the Main"),
        ("road", [4434, 4120], "southern half"),
    ],
)
def test_the_roads_that_scenarios_name_run_unbroken(kind, ends, inside):
    assert set(ends) <= by_road(BOARD, ends[:1], kind, area(inside)) <= area(inside)


@pytest.mark.parametrize("ends", [(3002, 6017), (6019, 4634), (5413, 2902), (5624, 5211)])
def test_the_main_runs_with_bridges_between_the_hexes_that_scenarios_name(ends):
    line = BOARD.stretch("Main", *ends)

    assert is_unbroken(BOARD, line)
    assert all(hex in (*line[0], *line[-1]) for hex in ends)
    assert all("main river" in BOARD.hexside(*pair) for pair in line)
    assert len(bridged(line)) > 1


def test_a_stretch_of_river_must_end_on_the_river():
    with pytest.raises(DataError, match="4106 is not on the Main"):
        BOARD.stretch("Main", 4106, 2902)


def test_the_main_parts_the_map_into_its_two_banks():
    south = spread(BOARD, [7001], lambda a, b: "main river" not in BOARD.hexside(a, b))

    assert south == area("south of the Main") == area("not north of the Main")
    assert area("west edge and rows 46-64") <= south  # 20.16


def test_gerolzhofen_lies_south_of_the_main_and_north_east_of_kitzingen():
    (x0, y0), (x1, y1) = GRID.position(5811), GRID.position(4106)

    assert area("Gerolzhofen and south of the Main") == {4106}
    assert area("Kitzingen") == {5811}
    assert x1 > x0
    assert y1 < y0


def test_four_outer_hexes_of_wurzburg_screen_the_rest_from_the_north_bank():
    city, north = area("Wurzburg and city"), area("north of the Main")
    outer = {hex for hex in city & north if set(BOARD.neighbours(hex)) & north - city}

    assert outer == area("outer Wurzburg")
    assert len(outer) == 4
    assert city - outer
    assert city - north


def test_roads_lead_from_wurzburg_to_the_north_south_and_west():
    south = area("south of the Main")
    reached = by_road(BOARD, area("Wurzburg") & south, inside=south) & BOARD.road_exits

    assert by_road(BOARD, area("Wurzburg")) & area("road exits and north edge")
    assert reached & area("south edge")
    assert reached & area("west edge")


def test_schweinfurt_lies_on_both_banks_with_two_bridges_and_a_road_south():
    city = area("Schweinfurt and city")

    assert len(city & area("north of the Main")) > 1
    assert city & area("south of the Main")
    assert {pair for pair in bridged(BOARD.stretch("Main")) if city & set(pair)} == {
        (3215, 3314),
        (3315, 3415),
    }
    assert by_road(BOARD, city) & area("road exits and south edge")


def test_the_saale_passes_bad_kissingen_and_reaches_the_west_edge():
    saale = BOARD.stretch("Frankische Saale")

    assert len(area("Bad Kissingen and city")) > 1
    assert area("Bad Kissingen") & {hex for pair in saale for hex in pair}
    assert set(saale[-1]) <= area("west edge and northern three-quarters")
    assert saale[-1][0] in area("south-east of the Saale")
    assert saale[-1][1] in area("north-west of the Saale")


@pytest.mark.parametrize(
    ("region", "road", "inside", "corner"),
    [
        ("south of the autobahn", "autobahn 3201 to 2333", "anywhere", 7001),
        ("on or west of the autobahn and not A7", "A7", "south of the Main", 7034),
        ("west of highway 19", "B19 south", "south of the Main", 7034),
    ],
)
def test_a_region_beyond_a_road_is_all_that_the_road_cuts_off(region, road, inside, corner):
    open_ground = area(inside) - area(road)

    assert spread(BOARD, [corner], lambda _, there: there in open_ground) == area(region) != open_ground


def test_a_forest_with_an_avenue_on_each_side_lies_between_wurzburg_and_4725():
    assert wooded("within 1 of 4923") > 0.8  # 20.38
    assert wooded("rows 47-51 and columns 17-20") < 0.2
    assert wooded("rows 47-52 and columns 26-27") < 0.4


def test_two_autobahns_meet_in_the_forest_south_of_wurzburg():
    assert area("A3 and A81") == {6225} <= area(WOODS)
    assert wooded("within 2 of 6224") > 0.6


def test_there_are_light_woods_west_of_schweinfurt():
    assert len(area("light woods and rows 30-35 and columns 18-26")) > 10  # 31.59


def test_a_forest_belt_fills_the_northern_quarter_and_is_thinner_in_the_east():
    assert wooded("northern quarter") > 0.5 > wooded("southern three-quarters")
    assert wooded("northern quarter and columns 1-17") < wooded("northern quarter and columns 18-34")


def test_the_map_keeps_its_credit():
    assert "OpenStreetMap" in BOARD.data.credit
    assert BOARD.data.origin == "reconstructed"
