"""Supply (10). A unit is in supply if it sheds friction."""

import pytest

from engine.fifth_corps import victory
from engine.fifth_corps.journeys import supply_overlay
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.kits import NAMES, theatre
from tests.fifth_corps.moves import line
from tests.fifth_corps.positions import position

rule = pytest.mark.rule
WEST = {"roads": {"b1": f"edge {line(2001, 2020)}"}}
EAST = {"roads": {"b1": f"edge {line(2048, 2030)}"}}
AROUND_2023 = "2022 2123 2124 2024 1924 1923"


def recovers(field, id):
    before, side = field.level(id), field.unit(id).side
    foretold = field.unit(id) not in supply_overlay(field.game.view(side), side).cut_off
    field.next_turn()
    assert foretold == (field.level(id) < before)
    return foretold


def nato_recovers(hex, pact="R29 0540", others="", **ground):
    return recovers(position(pact, f"U236:2 {hex}, {others}", ground=WEST | ground), "U236")


def test_the_way_to_the_road_may_cost_six_points():
    assert nato_recovers(2026)
    assert not nato_recovers(2027)
    assert nato_recovers(2024, terrain={"woods": "2020 2120 2121 1920 1921"})
    assert not nato_recovers(2025, terrain={"woods": "2020 2120 2121 1920 1921"})


def test_a_road_that_leads_to_no_source_is_no_supply_line():
    assert not nato_recovers(3020, roads={"b2": line(3005, 3020)})


def test_being_out_of_supply_does_not_slow_a_unit():
    field = position("RG20:2 2020", "U236 1010")
    assert not recovers(field, "RG20")
    field.give(PACT, "move RG20 2008")
    assert field.unit("RG20").hex == 2008


@rule("10.11")
@pytest.mark.parametrize(
    ("pact", "others", "supplied"),
    [
        ("RG20 2010", "", False),
        ("RG20 2110", "", True),
        ("R29 2110", "", False),
        ("R29 2110", "U132 2009, U232 2010", True),
        ("R29 2110", "U132 2009, U23 2010", False),
    ],
)
def test_the_enemy_cuts_a_road_by_holding_it_or_by_a_zone_that_no_line_unit_lifts(pact, others, supplied):
    assert nato_recovers(2020, pact, others) == supplied


@rule("10.11")
def test_a_units_own_hex_never_blocks_its_line():
    field = position("R29 2021", "U23:2 2020", ground=WEST)
    assert recovers(field, "U23")


@rule("10.12")
@pytest.mark.parametrize("kind", ["rough", "marsh"])
def test_rough_ground_and_marsh_are_crossed_only_by_road(kind):
    terrain = {kind: AROUND_2023}
    assert not nato_recovers(2023, terrain=terrain, hexsides={"access": "2023/2022"})
    assert nato_recovers(2023, terrain=terrain, roads=WEST["roads"] | {"spur": "2023 2022"})


@rule("10.12")
@pytest.mark.parametrize(
    ("kind", "access", "supplied"),
    [("rough", "", True), ("marsh", "", False), ("marsh", "2110/2010 2110/2009", True)],
)
def test_rough_ground_or_marsh_with_a_road_in_it_is_entered_from_any_side_at_its_cost(kind, access, supplied):
    assert nato_recovers(2110, terrain={kind: line(2001, 2020)}, hexsides={"access": access}) == supplied


@rule("10.12")
@pytest.mark.parametrize(
    ("bridge", "engineer", "supplied"),
    [("", 3030, False), ("2028/2029", 3030, True), ("", 2028, True), ("", 2029, True), ("", 2030, False)],
)
def test_a_river_is_crossed_only_by_a_bridge_or_beside_an_engineer(bridge, engineer, supplied):
    moat = " ".join(f"2028/{hex}" for hex in (2027, 2128, 2129, 2029, 1929, 1928))
    ground = EAST | {"hexsides": {"river": moat, "bridge": bridge}}
    assert recovers(position(f"RG20:2 2028, EN27 {engineer}", "U236 1010", ground=ground), "RG20") == supplied


@rule("10.12")
def test_a_blown_bridge_cuts_the_road():
    field = position(
        "RG20:2 2030",
        "U236 1010",
        ground=EAST | {"hexsides": dict.fromkeys(("river", "bridge"), "2040/2041")},
    )
    field.give(PACT, "blow 2040/2041", dice=[1])
    assert not recovers(field, "RG20")


@rule("10.12")
@pytest.mark.parametrize(("blown", "engineer"), [(False, 3030), (True, 2040), (True, 2041)])
def test_the_road_carries_supply_over_a_bridge_that_stands_or_has_an_engineer_beside_it(blown, engineer):
    ground = EAST | {"hexsides": dict.fromkeys(("river", "bridge"), "2040/2041")}
    field = position(f"RG20:2 2028, EN27 {engineer}", "U236 1010", ground=ground)
    if blown:
        field.give(PACT, "blow 2040/2041", dice=[1])
    assert recovers(field, "RG20")


@rule("10.12")
@pytest.mark.parametrize(("broken", "supplied"), [("2029", True), ("2029 2030", False)])
def test_beside_an_engineer_a_blown_bridge_costs_the_far_banks_terrain_and_one_more(broken, supplied):
    moat = " ".join(f"2028/{hex}" for hex in (2027, 2128, 2129, 2029, 1929, 1928))
    hexsides = {"river": moat, "bridge": "2028/2029", "access": "2028/2029"}
    ground = EAST | {"terrain": {"woods": "2029", "broken": broken}, "hexsides": hexsides}
    field = position("RG20:2 2028, EN27 2029", "U236 1010", ground=ground)
    field.give(PACT, "blow 2028/2029", dice=[1])
    assert recovers(field, "RG20") == supplied


@rule("10.15")
@pytest.mark.parametrize(("airmobile", "earned"), [(False, False), (True, True)])
def test_for_victory_alone_airmobile_units_cut_no_line(airmobile, earned):
    levels = [{"winner": "Pact", "name": "Won", "least": 1}, {"winner": "NATO", "name": "Lost"}]
    terms = {"levels": levels, "objectives": {"2030": 1}, "in_supply": True}
    field = position("RG20:2 2030", "U236 2040", ground=EAST, victory=terms)
    field.give(PACT, "done")
    field.give(NATO, *["convert U236"] * airmobile)
    assert not recovers(field, "RG20")
    assert victory.verdict(field.game)[0] == (PACT if earned else NATO)


@rule("10.16")
def test_nato_traces_no_line_through_east_germany():
    assert not recovers(position("R29 0540", "U236:2 2020", ground=WEST, pact_territory="2010"), "U236")


@rule("10.17")
def test_a_city_carries_pact_supply_only_while_the_pact_was_the_last_through_it():
    field = position("RG20:5 2030, R29 2041", "U236 2540", ground=EAST | {"terrain": {"city": "2040"}})
    assert not recovers(field, "RG20")
    field.give(PACT, "move R29 2040 2039 1539")
    assert recovers(field, "RG20")
    field.give(PACT, "done")
    field.give(NATO, "move U236 2040 2540")
    assert not recovers(field, "RG20")


@rule("10.17")
def test_a_city_in_the_east_or_in_which_the_pact_sets_up_carries_its_supply():
    ground = EAST | {"terrain": {"city": "2040"}}
    assert recovers(position("RG20:2 2030", "U236 1010", ground=ground, pact_territory="2040"), "RG20")
    assert recovers(position("RG20:2 2030, R29 2040", "U236 1010", ground=ground), "RG20")


@rule("warsaw-pact-supply")
def test_all_of_the_pact_but_its_artillery_needs_no_line_for_the_opening_turns():
    field = position("R29:5 2020, AH20:5 2220, RG20:5 2420", "U236 1010", armies=({"supplied_until": 4}, {}))
    for _ in range(5):
        field.next_turn()
    assert [field.level(id) for id in ("R29", "AH20", "RG20")] == [2, 2, 5]


@rule("10.31", "10.32")
def test_each_side_draws_supply_from_its_own_edge_only():
    for ground, nato_supplied in ((WEST, True), ({"roads": {"b1": f"edge {line(2048, 2020)}"}}, False)):
        assert recovers(position("R29 0540", "U236:2 2020", ground=ground), "U236") == nato_supplied
        assert recovers(position("RG20:2 2020", "U236 1010", ground=ground), "RG20") != nato_supplied


@rule("10.31")
def test_natos_sources_in_the_full_scenario_are_the_west_edge_and_the_western_ends_of_the_others():
    known = theatre("fifth-corps")
    ends = {hex for hex in known.board.exits if hex % 100 < {39: 25, 1: 22}.get(hex // 100, 2)}
    assert known.sources[NATO] == ends


@rule("10.32")
@pytest.mark.parametrize("name", NAMES)
def test_the_pacts_sources_are_the_roads_off_the_east_edge(name):
    known = theatre(name)
    assert known.sources[PACT] == {hex for hex in known.board.exits if hex % 100 == 48} != set()
