"""Movement (7.0), what the ground costs (10.1, 10.3, 10.4), and leaving the map (20.5)."""

import pytest

from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import Attacked, Moved
from tests.mechwar77.marches import FAR, first_side, hexes, log, plot_moves, reach, spent, underway
from tests.mechwar77.positions import SOVIET, US, position

SOVIET_COUNTERS = first_side(army="Soviet")
MOVERS = {"hard": ("T62", "311"), "truck": ("T", "621"), "foot": ("Inf", "101")}
ROAD = {"Road": hexes(*range(1008, 1025))}


def step_cost(mobility, start=1010, to=1011, wrecks=(), **setting):
    """What one step is charged, or the case that refuses it."""
    kind, id = MOVERS[mobility]
    field = position(f"{kind} {start}", FAR, armies=SOVIET_COUNTERS, **setting)
    field.game.state.wrecks += wrecks
    plot_moves(field)
    if refusal := field.game.refusal(US, f"move {id} {to}"):
        return refusal.case
    field.give(US, f"move {id} {to}")
    return spent(field, id)


def step_costs(**setting):
    return [step_cost(mobility, **setting) for mobility in MOVERS]


@pytest.mark.rule("7.11", "7.13")
def test_a_unit_pays_for_each_hex_up_to_its_allowance():
    field = underway("M60 1010", terrain={"woods": "1012"})
    assert field.refused(US, "move 301 1011 1012 1013 1014 1015") == "7.13"
    field.give(US, "move 301 1011 1012 1013 1014")
    assert (field.unit(US, "301").hex, spent(field, "301")) == (1014, 6)
    assert "M60 301 moves from 1010 to 1011 1012 1013 1014 (6 MP)" in log(field, SOVIET)


@pytest.mark.rule("7.11")
def test_a_path_is_traced_hex_by_hex():
    field = underway("M60 1010")
    assert field.refused(US, "move 301 1012") == "7.0"
    assert field.refused(US, "move 301") == "7.12"


@pytest.mark.rule("7.13")
def test_a_move_may_be_continued_until_another_unit_starts():
    field = underway("M60 1010, M60 2010")
    field.give(US, "move 301 1011 1012", "move 301 1013")
    assert field.refused(US, "move 301 1014 1015 1016 1017") == "7.13"
    field.give(US, "move 302 2011")
    assert field.refused(US, "move 301 1014") == "7.0"


@pytest.mark.rule("7.12")
def test_a_unit_plotted_to_move_must_move_but_may_come_back():
    field = underway("M60 1010")
    assert field.refused(US, "done") == "7.12"
    field.give(US, "move 301 1011 1010", "done")
    assert (field.unit(US, "301").hex, field.game.waiting_for()) == (1010, [SOVIET])


@pytest.mark.rule("7.12")
def test_a_unit_hemmed_in_by_enemies_and_impassable_ground_is_excused():
    field = underway("M60 0101", "T62 0102", terrain={"swamp": "0201"})
    assert list(field.game.decision(US).orders()) == ["done"]
    field.give(US, "done")


def test_only_a_unit_that_was_plotted_to_move_may_move():
    field = underway("M60 1010, M60 2010", movers="301")
    assert field.refused(US, "move 302 2011") == "5.3"


@pytest.mark.rule("7.12")
def test_a_unit_pinned_by_direct_fire_neither_may_nor_must_move():
    field = underway("M60 1010", "T62 1013", enemy=["311 DF 1010"], dice=[1])
    assert field.refused(US, "move 301 1009") == "6.82"
    field.give(US, "done")


@pytest.mark.rule("7.14")
def test_points_are_neither_saved_nor_lent():
    field = underway("M60 1010, M60 2010")
    field.give(US, "move 301 1011")
    assert max(reach(field, "302").values()) == 6
    field.give(US, "move 302 2011")
    field.end_movement()
    plot_moves(field)
    assert field.refused(US, f"move 301 {hexes(*range(1012, 1019))}") == "7.13"
    field.give(US, f"move 301 {hexes(*range(1012, 1018))}")


@pytest.mark.rule("7.21", "8.32")
def test_a_hex_that_the_enemy_holds_cannot_be_entered():
    field = underway("M60 1010", "Inf 1011")
    assert field.refused(US, "move 301 1011") == field.refused(US, "move 301 1011 1012") == "7.21"
    assert 1011 not in reach(field, "301")


@pytest.mark.rule("7.21", "10.4")
def test_a_river_stops_everyone_and_a_swamp_stops_vehicles():
    assert step_costs(hexsides={"river": "1010/1011"}) == ["7.21"] * 3
    assert step_costs(terrain={"swamp": "1011"}) == ["7.21", "7.21", 1]


@pytest.mark.rule("7.22", "8.31")
def test_a_unit_passes_through_a_friend_but_may_not_stop_with_it():
    field = underway("M60 1010, M60 1011", movers="301")
    assert field.refused(US, "move 301 1011") == "8.0"
    field.give(US, "move 301 1011 1012")
    assert spent(field, "301") == 2


@pytest.mark.rule("7.3")
def test_an_enemy_does_not_slow_or_stop_a_unit_that_passes_it():
    field = underway("M60 1010", "T62 1012")
    field.give(US, "move 301 1011 1112 1113 1013 0913 0912")
    assert (field.unit(US, "301").hex, spent(field, "301")) == (912, 6)


@pytest.mark.rule("7.4")
@pytest.mark.parametrize(
    ("layout", "id", "moves", "modifier"),
    [
        ("Inf 1010", "101", False, -2),
        ("Inf 1010", "101", True, 0),
        ("Inf 1010, position 1010", "101", True, 0),
        ("M60 1010", "301", True, -2),
    ],
)
def test_a_soft_target_that_is_plotted_to_move_has_no_cover(layout, id, moves, modifier):
    field = position(layout, "Rcp 1012" if id == "101" else "T62 1012", terrain={"woods": "1010"})
    firer = field.game.on_map(SOVIET)[0].id
    field.plot([f"{id} MV"] * moves, [f"{firer} DF 1010"], dice=[1])
    assert [event.working.modifier for event in field.events(Attacked)] == [modifier]


@pytest.mark.rule("7.4")
def test_moving_infantry_has_no_cover_from_opportunity_or_indirect_fire_either():
    field = underway(
        "Inf 1010", "Rcp 1013, 120m 1213", enemy=["511 OF 1011", "211 IF 1011"], terrain={"woods": "1011"}
    )
    field.give(US, "move 101 1011", dice=[1])
    field.end_movement([1, 1])
    assert [(e.mode, e.working.modifier) for e in field.events(Attacked)] == [("OF", 0), ("IF", 0)]


@pytest.mark.rule("10.12", "10.13", "10.4")
@pytest.mark.parametrize(
    ("terrain", "costs"),
    [
        ({}, [1, 2, 1]),
        ({"town": "1011"}, [1, 1, 1]),
        ({"woods": "1011"}, [3, 5, 1]),
        ({"hilltop": "1011"}, [3, 5, 1]),
        ({"hilltop": "1011", "woods": "1011"}, [3, 5, 1]),
        ({"woods": "1010 1011"}, [3, 5, 1]),
        ({"woods": "1010"}, [1, 2, 1]),
    ],
)
def test_each_class_of_unit_pays_its_own_price_for_a_hex(terrain, costs):
    assert step_costs(terrain=terrain) == costs


@pytest.mark.rule("10.11", "10.32", "10.4")
@pytest.mark.parametrize(
    ("feature", "costs"), [("stream", [3, 6, 1]), ("crest", [2, 3, 1]), ("embankment", [2, 3, 1])]
)
def test_a_hexside_adds_to_the_cost_in_both_directions(feature, costs):
    hexsides = {feature: "1010/1011"}
    assert step_costs(hexsides=hexsides) == step_costs(start=1011, to=1010, hexsides=hexsides) == costs


@pytest.mark.rule("10.11")
def test_a_unit_that_cannot_pay_for_both_hexside_and_hex_gets_no_minimum_move():
    assert step_costs(hexsides={"stream": "1010/1011"}, terrain={"woods": "1011"}) == [5, "7.13", 1]


@pytest.mark.rule("10.31")
def test_example_18_a_slope_costs_only_on_the_way_up():
    slope = {"slope": "1010/1011"}  # the splashes are in 1010
    assert step_costs(hexsides=slope) == [2, 3, 1]
    assert step_costs(start=1011, to=1010, hexsides=slope) == [1, 2, 1]
    assert step_costs(to=1009, hexsides=slope) == [1, 2, 1]


@pytest.mark.rule("10.34")
def test_example_19_entering_a_hill_mass_costs_the_slope_and_the_hilltop():
    assert step_costs(hexsides={"slope": "1010/1011"}, terrain={"hilltop": "1011"}) == [4, 6, 1]


@pytest.mark.rule("10.14")
def test_a_road_hexside_costs_half_a_point_whatever_else_is_there():
    rough = {"terrain": {"woods": "1011"}, "hexsides": {"slope": "1010/1011"}, "roads": ROAD}
    assert step_costs(**rough) == [0.5] * 3
    assert step_costs(start=1111, **rough) == [3, 5, 1]


@pytest.mark.rule("10.14")
def test_town_to_town_is_as_cheap_as_a_road():
    assert step_costs(terrain={"town": "1010 1011"}) == [0.5] * 3


@pytest.mark.rule("10.14")
def test_infantry_makes_two_hexes_and_a_tank_twelve_along_a_road():
    field = underway("Inf 1010, M60 1009", roads=ROAD)
    assert [hex for hex in range(1011, 1025) if hex in reach(field, "101")] == [1011, 1012]
    assert max(hex for hex in range(1011, 1025) if hex in reach(field, "301")) == 1021


@pytest.mark.rule("10.4")
@pytest.mark.parametrize("wreck", [1010, 1011])
def test_a_wreck_spoils_the_road_into_and_out_of_its_hex_but_not_a_bridge(wreck):
    bridge = {"river": "1010/1011", "bridge": "1010/1011"}
    assert step_costs(roads=ROAD, hexsides=bridge) == [0.5] * 3
    assert step_costs(roads=ROAD, wrecks=[wreck]) == [1, 2, 1]
    assert step_costs(roads=ROAD, wrecks=[wreck], hexsides=bridge) == [1, 2, 1]


@pytest.mark.rule("7.23")
def test_no_unit_leaves_the_map_unless_the_scenario_allows_it():
    field = underway("M60 1001", out_of_play="column 11")
    assert field.refused(US, "move 301 off") == "7.23"
    assert field.refused(US, "move 301 1000") == field.refused(US, "move 301 1101") == "7.23"


@pytest.mark.rule("7.23")
def test_a_unit_that_has_left_takes_its_passenger_and_never_returns():
    field = underway("M113+Inf 1002, M60 2020", movers="601", armies=exits())
    field.give(US, "move 601 1001 off")
    assert [field.unit(US, id).status for id in ("601", "101")] == ["exited"] * 2
    field.end_movement()
    plot_moves(field, "")
    assert field.refused(US, "move 601 1001") == "7.23"


def exits(**keys):
    return first_side(exits=[{"area": "north edge", **keys}])


@pytest.mark.rule("20.5")
@pytest.mark.parametrize(
    ("setting", "total"),
    [
        ({}, 2),
        ({"terrain": {"woods": "1001"}}, 6),
        ({"terrain": {"town": "1001"}}, 1.5),
        ({"terrain": {"woods": "1001"}, "roads": {"Road": "1002 1001 edge"}}, 1),
    ],
)
def test_leaving_the_map_costs_another_hex_like_the_last(setting, total):
    field = underway("M60 1002", armies=exits(), **setting)
    field.give(US, "move 301 1001 off")
    assert (field.unit(US, "301").status, spent(field, "301")) == ("exited", total)


@pytest.mark.rule("20.5")
def test_a_unit_that_cannot_pay_for_the_hex_beyond_the_edge_stays_on_the_map():
    field = underway("M60 1003", armies=exits(), terrain={"woods": "1001"})
    assert field.refused(US, "move 301 1002 1001 off") == "20.5"


@pytest.mark.rule("7.23")
def test_a_scenario_may_limit_exits_by_turn_type_and_number():
    def case(order, **keys):
        field = underway("M60 1001, M60 1201, M113 1401", armies=exits(**keys), case="21.2")
        field.game.refusal(US, "move 301 off") or field.give(US, "move 301 off")
        refusal = field.game.refusal(US, order)
        return refusal and refusal.case

    assert case("move 302 off") is case("move 302 off", types=["M60"]) is None
    assert case("move 302 off", from_turn=2) == case("move 302 off", per_turn=1) == "21.2"
    assert case("move 601 off", types=["M60"]) == "21.2"


def test_a_face_down_counter_moves_without_its_name_or_cost_and_is_shown_when_it_leaves():
    armies = first_side(counters="face down", exits=[{"area": "north edge"}])
    field = underway("M60 1003, M113 0505", movers="301", armies=armies, visibility=[2])
    field.give(US, "move 301 1002")
    for eye in (SOVIET, SPECTATOR):
        assert field.events(Moved, eye) == [Moved("a face-down U.S. counter", (1003, 1002))]
    field.give(US, "move 301 1001 off")
    assert "M60 301 is revealed in 1001" in log(field, SOVIET)


@pytest.mark.rule("7.21")
def test_a_hidden_enemy_is_not_allowed_for_but_halts_a_unit_that_keeps_its_points():
    setting = {"terrain": {"woods": "1013"}, "armies": ({}, {"counters": "hidden"})}
    field = underway("M60 1010", "Inf 1013", **setting)
    assert reach(field, "301") == reach(underway("M60 1010", "Inf 2525", **setting), "301")
    field.give(US, "move 301 1011 1012 1013 1014")
    assert (field.unit(US, "301").hex, field.unit(SOVIET, "101").veil) == (1012, "")
    field.give(US, "move 301 1011 1010 1009 1008")


@pytest.mark.parametrize(
    "order",
    [
        "move",
        "move 999 1011",
        "move 301 north",
        "move 301 0000",
        "move 301 off 1011",
        "mount 301",
        "mount 301 999",
        "dismount 301 here",
        "overrun 301 1011",
        "overrun 301 0000 0000",
        "overrun 301 9999 9999 x",
        "inside 301 1010",
        "shift 301 9999",
        "fly 301",
    ],
)
def test_a_garbled_order_is_refused_and_changes_nothing(order):
    assert underway("M60 1010").refused(US, order)


@pytest.mark.rule("10.4")
def test_the_reach_shown_charges_for_entering_a_wrecks_hex():
    field = position("M60 1010", FAR, roads=ROAD)
    field.game.state.wrecks.append(1011)
    plot_moves(field)
    assert (reach(field, "301")[1009], reach(field, "301")[1011]) == (0.5, 1)


@pytest.mark.rule("10.4", "20.5")
@pytest.mark.parametrize(("wrecks", "cost"), [([], 0.5), ([1001], 1)])
def test_a_wreck_spoils_the_road_off_the_map(wrecks, cost):
    field = position("M60 1001", FAR, roads={"Road": "edge 1001 1002"}, armies=exits())
    field.game.state.wrecks += wrecks
    plot_moves(field)
    field.give(US, "move 301 off")
    assert spent(field, "301") == cost


@pytest.mark.rule("10.14", "7.21")
def test_a_river_through_a_town_is_still_impassable():
    assert step_costs(terrain={"town": "1010-1011"}, hexsides={"river": "1010/1011"}) == ["7.21"] * 3


def test_a_loaded_carrier_is_one_unit_against_a_limit_on_exits_in_a_turn():
    field = underway("M113+Inf 1001, M60 1201, M60 1401", armies=exits(per_turn=2))
    field.give(US, "move 601 off", "move 301 off")
    assert field.game.refusal(US, "move 302 off").reason == "Only 2 may exit in a turn."


@pytest.mark.parametrize(
    ("kinds", "costs"), [(("town", "hilltop"), [3, 5, 1]), (("woods", "swamp"), ["7.21", "7.21", 1])]
)
def test_a_hex_of_two_kinds_of_ground_costs_the_dearer(kinds, costs):
    assert step_costs(terrain=dict.fromkeys(kinds, "1011")) == costs


@pytest.mark.rule("7.13")
def test_a_step_that_is_too_dear_is_refused_with_its_cost_and_the_points_left_to_the_half():
    field = underway("M60 1010", terrain={"woods": "1113 1213"}, roads=ROAD)
    refusal = field.game.refusal(US, "move 301 1011 1012 1013 1113 1213")
    assert refusal.reason == "1213 costs 3, and M60 301 has 1.5 left."
