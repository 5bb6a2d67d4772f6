"""The rebuilt map, held to everything that the rulebook says or implies about the printed one."""

from itertools import combinations, pairwise

import pytest
from msgspec import convert

from engine.core.areas import read_area
from engine.core.board import Board, MapData
from engine.core.hexes import read_hexes
from engine.core.lines import trace
from scenarios.catalogue import STOCK, load
from scenarios.files import read_toml

BOARD = Board(convert(read_toml(STOCK / "mechwar77" / "map.toml"), MapData))
GRID = BOARD.grid


def area(text):
    return read_area(BOARD, text)


def spread(starts, can_cross):
    found, frontier = set(starts), list(starts)
    while frontier:
        here = frontier.pop()
        for there in BOARD.neighbours(here):
            if there not in found and can_cross(here, there):
                found.add(there)
                frontier.append(there)
    return found


def by_road(starts, blocked=()):
    return spread(set(starts) - set(blocked), lambda a, b: "road" in BOARD.hexside(a, b) and b not in blocked)


def hexsides(feature, name):
    return [tuple(map(int, word.split("/"))) for word in BOARD.data.hexsides[feature][name].split()]


def bank(start, *walls):
    """The hexes that can be reached from `start` without crossing these lines of hexsides."""
    barred = {frozenset(hexside) for wall in walls for hexside in wall}
    return spread({start}, lambda a, b: frozenset((a, b)) not in barred)


def is_chain(hexes):
    return all(GRID.distance(a, b) == 1 for a, b in pairwise(hexes))


def test_the_map_is_58_hexes_by_34_and_credits_its_source():
    assert (GRID.columns, GRID.rows, len(BOARD.hexes)) == (58, 34, 1972)
    assert BOARD.data.origin == "reconstructed"
    assert "OpenStreetMap contributors" in BOARD.data.credit


def test_at_200_metres_a_hex_werneck_is_the_real_distance_from_essleben():
    assert 4300 <= 200 * GRID.distance(4009, 3130) <= 5300


@pytest.mark.rule("20.41")
def test_example_34_the_line_from_0119_to_3134_cuts_off_the_south_west_corner():
    line = trace(GRID, 119, 3134).hexes

    assert line[:5] == (119, 219, 320, 420, 521)
    assert line[-4:] == (2832, 2933, 3033, 3134)
    assert is_chain(line)
    assert area("south of the line 0119 to 3134") == {
        column * 100 + row for column in range(1, 32) for row in range(19 + (column - 1) // 2, 35)
    }


def test_0134_to_3334_are_on_the_south_edge():
    assert area("south edge and columns 1-33") == set(range(134, 3335, 100))


@pytest.mark.parametrize(
    ("road", "hexes"),
    [("Autobahn", [3101, 3001, 3002]), ("Rundelshausen road", [3901, 3801]), ("Route 19", [4601, 4502])],
)
def test_the_soviet_scouts_of_21_1_start_on_three_roads_from_the_north(road, hexes):
    assert list(BOARD.named(road)[: len(hexes)]) == hexes
    assert is_chain(hexes)
    assert hexes[0] in BOARD.road_exits & area("north edge")


@pytest.mark.parametrize("entry", [3101, 3901, 4601])
def test_each_northern_road_reaches_the_south_edge_west_of_column_47(entry):
    assert by_road([entry], blocked=area("columns 47-58")) & BOARD.road_exits & area("south edge")


@pytest.mark.parametrize("town", ["Werneck", "Essleben", "Muhlhausen", "Ganheim", "Zeuzleben", "Rieden"])
def test_the_rulebooks_towns_are_several_town_hexes_together(town):
    hexes = area(town)

    assert len(hexes) > 1
    assert spread({min(hexes)}, lambda a, b: "town" in BOARD.terrain[b]) == hexes


@pytest.mark.parametrize("town", ["Werneck", "Essleben"])
def test_either_town_of_21_2_holds_nine_counters(town):
    assert len(area(town)) >= 9


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("Glockenburg", "Glockenberg"),
        ("Esseleben", "Eßleben"),
        ("Ettelben", "Ettleben"),
        ("Schrodenbach", "Schraudenbach"),
        ("Wrigolshausen", "Waigolshausen"),
        ("Binsbahl", "Binsbach"),
        ("Muhlhausen", "Mühlhausen"),
    ],
)
def test_the_rulebooks_spellings_find_their_places(printed, name):
    assert BOARD.named(printed) == BOARD.places[name]


def test_the_autobahn_runs_on_north_of_2206():
    autobahn = BOARD.named("Autobahn")
    north = autobahn[: autobahn.index(2206)]

    assert set(north) == area("Autobahn and columns 23-31")
    assert all(GRID.centre(hex)[1] < GRID.centre(2206)[1] for hex in north)


def test_the_wern_runs_unbroken_from_5817_to_the_west_edge_at_0117():
    wern = hexsides("stream", "Wern")

    assert (wern[0][0], wern[-1][0]) == (5817, 117)
    assert bank(134, wern) == area("south of the Wern") != BOARD.hexes


def test_the_soviets_of_21_3_start_north_of_the_wern_and_the_objectives_are_south():
    assert not area("Schrodenbach, Werneck, Ettelben") & area("south of the Wern")
    assert area("Muhlhausen, Rieden, Geiersburg, Glockenberg") <= area("south of the Wern")


def test_the_gun_towns_of_21_4_are_east_of_column_10():
    assert area("Muhlhausen, Rieden, Essleben") <= area("columns 11-58")


def test_1610_2615_and_4009_cut_every_road_south_and_no_two_of_them_do():
    cuts = (1610, 2615, 4009)
    north, south = area("north edge and roads"), area("south edge")

    assert set(cuts) <= BOARD.roads
    assert not by_road(north, blocked=cuts) & south
    assert all(by_road(north, blocked=pair) & south for pair in combinations(cuts, 2))


def test_a_railway_from_ganheim_to_wrigolshausen_has_the_defenders_of_21_5_south_of_it():
    lines = [hexsides("embankment", name) for name in BOARD.data.hexsides["embankment"]]
    beside = {hex for line in lines for hexside in line for hex in hexside}

    assert beside & area("Ganheim")
    assert beside & area("within 1 of Wrigolshausen")
    assert bank(101, *lines) == area("north of the railway")
    assert not area("Geiersburg, Glockenburg, Rieden, Esseleben, Binsbahl") & area("north of the railway")


def test_zeuzleben_is_in_the_us_area_of_21_6_and_the_soviets_have_room():
    assert area("Zeuzleben") <= area("columns 1-36 and rows 1-16")
    assert len(area("columns 45-58 and rows 1-16")) >= 28


def test_a_helicopter_can_land_at_the_headquarters_of_21_7():
    assert not BOARD.terrain[3514] & {"woods", "town"}


def test_the_autobahn_cuts_off_the_north_west():
    autobahn = area("Autobahn")

    assert spread({101}, lambda a, b: b not in autobahn) == area("north-west of the autobahn")


def test_the_essleben_railway_cuts_off_the_south_east():
    railway = hexsides("embankment", "Eßleben - Waigolshausen railway")

    assert bank(5834, railway) == area("south-east of the railway") != BOARD.hexes


def test_route_26_crosses_the_map_from_west_to_east():
    route = area("Route 26 west, Route 26 east")

    assert by_road([116], blocked=BOARD.hexes - route) & BOARD.road_exits == {116, 5804}


def test_the_desert_of_22_1_keeps_crests_slopes_and_hilltops_only():
    scenario = load("mechwar77/22.1")[1].scenario
    desert = Board(BOARD.data, scenario.ignore, area(scenario.out_of_play))
    sides = {kind for (a, _), kinds in desert.features.items() if a in desert.hexes for kind in kinds}

    assert {kind for hex in desert.hexes for kind in desert.terrain[hex]} == {"hilltop"}
    assert sides == {"crest", "slope"}
    assert len(read_area(desert, "rows 1-16")) >= 15
    assert len(read_area(desert, "rows 20-34")) >= 18


def test_the_road_of_22_2_runs_from_ganheim_by_muhlhausen_to_essleben():
    road = area(load("mechwar77/22.2")[1].scenario.victory.goals[0].area)

    assert by_road([216], blocked=BOARD.hexes - road) == road
    assert by_road([216], blocked=BOARD.hexes - road - area("Ganheim")) & area("Ganheim")
    assert road & area("Muhlhausen")
    assert road & area("Essleben")


def test_the_two_hills_hold_the_sixteen_chinese_units_and_four_dummies():
    assert len(area("Glockenburg, Geiersburg")) >= 16 + 4


@pytest.mark.parametrize(("hill", "post", "road"), [("Geiersburg", 2028, 2321), ("Glockenberg", 3221, 2928)])
def test_each_hill_overlooks_the_road_of_22_2(hill, post, road):
    line = trace(GRID, post, road)

    assert post in area(hill)
    assert road in area("Mühlhausen road")
    assert not any(BOARD.terrain[hex] for hex in line.hexes[1:-1])
    assert not any(BOARD.hexside(*side) & {"slope", "crest", "embankment"} for side in line.crossed[1:-1])


def test_the_map_has_everything_in_the_terrain_key_and_nothing_else():
    kinds = [set(), {"town"}, {"woods"}, {"hilltop"}, {"woods", "hilltop"}]

    assert set(BOARD.terrain.values()) == set(map(frozenset, kinds))
    assert set(BOARD.listed) == {"road", "bridge", "crest", "slope", "stream", "embankment"}


def test_every_hill_has_slopes_all_round_with_the_lower_hex_first():
    hills = area("hilltop")

    assert BOARD.listed["slope"] == {
        (low, top) for top in hills for low in set(BOARD.neighbours(top)) - hills
    }


def test_there_is_a_bridge_exactly_where_a_road_crosses_a_stream():
    for kinds in BOARD.features.values():
        assert ("bridge" in kinds) == ({"road", "stream"} <= kinds)


def test_the_last_digit_of_a_hex_number_is_that_of_its_row():
    assert {hex % 10 for hex in area("row 17")} == {7}
    assert [hex % 10 for hex in read_hexes("0109-0111")] == [9, 0, 1]
