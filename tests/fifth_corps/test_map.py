"""The rebuilt map, held to everything that the rulebook says or implies about the printed one."""

import pytest

from engine.core.areas import read_area
from engine.core.board import Board
from engine.core.hexes import read_hexes
from tests.maps import by_road, hexsides, is_unbroken, spread, stock_board, toward

BOARD = stock_board("fifth_corps")
GRID = BOARD.grid


def area(text):
    return read_area(BOARD, text)


def test_the_sheet_is_numbered_from_the_south_west():
    assert len(BOARD.hexes) == 1872
    assert BOARD.edges_of(3901) == ["north", "west"]
    assert (BOARD.edges_of(3922), BOARD.edges_of(111), BOARD.edges_of(122)) == (
        ["north"],
        ["south"],
        ["south"],
    )
    assert BOARD.edges_of(2348) == ["east"]


def test_the_three_fulda_set_up_hexes_touch():
    assert (toward(GRID, 1637, "north-west"), toward(GRID, 1637, "north-east")) == (1737, 1738)


def test_the_last_two_digits_fall_westward_and_100_km_is_half_the_map():
    assert toward(GRID, 2026, "west") == 2025
    assert GRID.distance(2048, 2023) * 4 == 100
    assert GRID.distance(2048, 2001) // 2 == 23


def test_the_map_has_the_terrain_of_the_chart_and_no_other():
    base = {"broken", "rough", "marsh", "city"}

    assert set().union(*BOARD.terrain.values()) == {*base, "woods", "town", "airfield"}
    assert all(len(kinds & base) <= 1 for kinds in BOARD.terrain.values())
    assert set(BOARD.listed) == {"river", "bridge", "access", "road", "autobahn", "border"}
    assert BOARD.terrain_names(103) == ["flat"]


def test_bridges_are_exactly_where_roads_cross_rivers():
    assert set(BOARD.bridges) == hexsides(BOARD, "road", "river")
    assert not hexsides(BOARD, "access", "river") | hexsides(BOARD, "access", "road")


def test_the_border_fences_east_germany_against_the_east_edge():
    east = spread(BOARD, [1848], lambda a, b: "border" not in BOARD.hexside(a, b))

    assert east == area("East Germany") == area("not West Germany")
    assert is_unbroken(BOARD, BOARD.stretch("Inner-German border"))
    assert not east & area("columns 1-41")


def test_roads_leave_the_map_only_at_its_edges():
    assert all(BOARD.edges_of(hex) for hex in BOARD.exits)
    assert BOARD.road_exits <= BOARD.roads


@pytest.mark.parametrize(
    "stretch",
    [
        "north edge and columns 1-21",  # 10.31
        "north edge and columns 1-24",  # 36, Supply Sources
        "west edge and not 3901",  # 36.71
        "south edge and columns 1-21",  # 10.31
        "south edge and columns 1-10",  # 36.71
        "3901",  # 36.71
        "east edge",
        "east edge and rows 24-39",  # 35, Pact Reinforcements
    ],
)
def test_roads_lead_off_the_map_wherever_the_rules_need_them_and_join_the_net(stretch):
    assert area(stretch) & BOARD.road_exits & by_road(BOARD, area("Frankfurt"))


def test_some_exits_are_autobahns_and_some_are_roads():
    assert {BOARD.exits[hex] for hex in area("road exits and west edge")} == {"autobahn", "road"}  # 36.72


@pytest.mark.parametrize("name", ["Koblenz", "Wiesbaden"])
def test_koblenz_and_wiesbaden_are_cities(name):
    assert area(name)
    assert area(name) <= area("city")


def test_the_objectives_of_the_raid_are_the_sites_in_its_briefing():
    assert area("Rhein-Main Airbase and airfield and columns 1-26") == {1114}  # 34.51, 36.55
    assert area("Giessen") == {2621}
    assert area("Wiesbaden Airfield and airfield") == {1409}


def test_every_objective_has_a_name():
    objectives = read_hexes("2220 1125 1819 1509 2718 2901 1114 1409 3513 1306 3737 2621")  # 36.73

    assert set(objectives) <= BOARD.place_of.keys()


def test_nato_sets_up_where_it_may_go():
    allowed = area("West Germany and not within 1 of east edge")  # 5.26, 10.16

    assert set(read_hexes("1738 0340 2641 1637 1737 3737 3340")) <= allowed & area("columns 26-48")
    assert set(read_hexes("1316 1020 0613 2220 1125 1819 1019 1317 1114 1509 2718 2901 2508")) <= allowed


def test_there_are_cities_and_towns_enough_for_the_territorials():
    east = area("West Germany and columns 26-46")

    assert len(area("city") & east) >= 3
    assert len(area("town") & east) >= 4
    assert len(area("city and West Germany")) >= 6


def test_column_26_is_the_west_edge_of_the_battle_for_fulda():
    board = Board(BOARD.data, part=area("columns 26-48"))
    exits = {hex for hex in board.edge("west") if any(BOARD.road_class(hex, to) for to in area("column 25"))}

    assert set(board.edge("west")) == area("column 26")
    assert exits == set(read_hexes("0326 1126 1726 1926 2426 2626 3326 3426 3526 3926"))
    assert exits == board.road_exits & area("column 26")
    assert min(exits) < 2026 < max(exits)  # 35.73


def test_the_map_keeps_its_credit():
    assert "OpenStreetMap" in BOARD.data.credit
    assert BOARD.data.origin == "reconstructed"
