"""Terrain, roads and rivers (5.2 to 5.5), and leaving the map (5.4)."""

import pytest

from engine.fifth_corps.movement import EXIT, Going
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.state import Exit
from tests.fifth_corps.moves import cost, line, natos_phase, second_phase
from tests.fifth_corps.positions import position

rule = pytest.mark.rule
ROUGH = {"rough": line(2020, 2030)}
ROAD = {"terrain": ROUGH, "roads": {"b1": line(2020, 2030)}}
AUTOBAHN = {"terrain": ROUGH, "autobahns": {"a1": line(2020, 2030)}}
ACCESS = {"terrain": ROUGH, "hexsides": {"access": "2030/2029"}}
RIVER = {"hexsides": {"river": "2030/2029"}}
WEST = {"roads": {"b1": "edge 2001 2002"}, "autobahns": {"a1": "edge 2201 2202"}}
LEAVING = ({"exit": "west edge"}, {})


def on_foot(nato, ground):
    """UA1 is airmobile infantry."""
    field = natos_phase("R29 0540", nato.replace("UA1", "U236"), ground=ground)
    field.give(NATO, "convert U236")
    return field


@rule("operation-point-costs", "5.35")
@pytest.mark.parametrize(
    ("kinds", "pact", "nato"),
    [
        ("", 1, 1),
        ("woods", 3, 3),
        ("broken", 2, 2),
        ("broken woods", 4, 4),
        ("rough", 6, 6),
        ("broken rough", 6, 6),
        ("rough woods", 8, 8),
        ("marsh", 7, 7),
        ("broken town", 2, 2),
        ("city", 2, 1),
        ("city woods", 2, 1),
    ],
)
def test_a_hex_costs_its_one_kind_of_ground_and_its_woods(kinds, pact, nato):
    field = position("R29 2030", "U236 1030", ground={"terrain": dict.fromkeys(kinds.split(), "2029 1029")})
    assert cost(field, PACT, "R29 2029") == pact
    field.give(PACT, "done")
    assert cost(field, NATO, "U236 1029") == nato


@rule("operation-point-costs")
def test_no_road_cheapens_a_west_german_city_for_the_pact():
    ground = {"terrain": {"city": "2029 2229 1029"}, "autobahns": {"a": "2030 2029", "b": "1030 1029"}}
    field = position("R29 2030, T1 2230", "U236 1030", ground=ground, pact_territory="2229")
    assert cost(field, PACT, "R29 2029") == 2
    assert cost(field, PACT, "T1 2229") == 1
    field.give(PACT, "done")
    assert cost(field, NATO, "U236 1029") == 0.5


@rule("5.12")
@pytest.mark.parametrize(
    ("ground", "points"),
    [({}, 2), (ROAD, 1.5), (AUTOBAHN, 1), (ACCESS, 2), (RIVER, 5), ({"terrain": ROUGH}, 7)],
)
def test_a_flipped_unit_pays_a_point_more_a_hex_but_half_on_an_autobahn(ground, points):
    assert cost(second_phase("R29 2030", ground=ground), PACT, "R29 2029") == points


@rule("5.21", "7.22")
def test_a_unit_passes_through_friends_but_never_enemies():
    field = position("R29 2030, T1 2029, TB20 2029, RG20 2029", "U23 2026")
    assert cost(field, PACT, "R29 2029 2028 2027") == 3
    assert field.refused(PACT, "move R29 2026") == "5.21"


@rule("5.26")
def test_nato_keeps_out_of_east_germany_and_the_two_easternmost_hexes():
    field = natos_phase("R29 0540", "U236 2045, U132 1030", pact_territory="1031")
    assert field.refused(NATO, "move U132 1031") == "5.26"
    assert field.refused(NATO, "move U236 2047") == "5.26"
    assert field.refused(NATO, "move U236 2048") == "5.26"
    assert cost(field, NATO, "U236 2046") == 1


@rule("5.26")
def test_nato_does_not_retreat_into_east_germany():
    field = position("R29 2021, RG20 2021", "G134 2020", pact_territory="2019")
    field.give(NATO, "standing retreat ask")
    field.attack(PACT, "2020 prepared R29", "fire RG20", die=1)
    assert field.refused(NATO, "retreat 2019")
    field.give(NATO, "retreat 2120")
    assert field.unit("G134").hex == 2120


@rule("5.31")
def test_an_autobahn_costs_a_half_whatever_the_terrain_and_the_traffic():
    field = position("R29 2030, RG20 2030, T1 2028", "U236 1010", ground=AUTOBAHN)
    assert cost(field, PACT, "R29 RG20 2029 2028 2027 2026") == 2


@rule("5.32")
@pytest.mark.parametrize(
    ("pact", "order", "points"),
    [
        ("R29 2030", "R29 2029", 0.5),
        ("TB20 2030, T1 2029", "TB20 2029", 1),
        ("TB20 2030, T1 2028", "TB20 2029", 0.5),
        ("R29 2030, T1 2028", "R29 2029", 1),
        ("R29 2030, RG20 2030", "R29 2029", 1),  # the friend is in the hex that it left
        ("R29 2030, RG20 2030", "R29 RG20 2029", 0.5),
        ("TB20 2030, RG20 2030, T1 2028", "TB20 RG20 2029", 1),
        ("R29 2030, T1 2129", "R29 2029", 0.5),  # beside the road
        ("R29 2030, RG20 2029, T1 2028", "R29 2029", 1),  # not cumulative
    ],
)
def test_a_road_costs_a_half_or_a_whole_point_in_traffic(pact, order, points):
    assert cost(position(pact, "U236 1010", ground=ROAD), PACT, order) == points


@rule("5.32")
def test_a_friend_on_an_autobahn_does_not_crowd_the_road_that_meets_it():
    junction = {"roads": {"road": "2030 2029"}, "autobahns": {"autobahn": "2129 2029 2028"}}
    assert cost(position("R29 2030, T1 2028", "U236 1010", ground=junction), PACT, "R29 2029") == 0.5


@rule("5.32")
def test_a_road_is_of_no_use_to_a_unit_that_does_not_come_along_it():
    assert cost(position("R29 2129", "U236 1010", ground=ROAD), PACT, "R29 2029") == 6


@rule("5.33")
@pytest.mark.parametrize(("friend", "points"), [(2028, 1), (2029, 6)])
def test_an_access_hexside_costs_one_unless_a_friend_is_in_the_hex(friend, points):
    assert cost(position(f"R29 2030, RG20 {friend}", "U236 1010", ground=ACCESS), PACT, "R29 2029") == points


@rule("5.33")
@pytest.mark.parametrize("ground", [ROAD, AUTOBAHN])
def test_to_a_unit_on_foot_every_road_is_an_access_hexside(ground):
    field = on_foot("UA1 2030, U132 2028", ground)
    assert cost(field, NATO, "UA1 2029") == 1
    assert cost(field, NATO, "UA1 2028") == 1 + 6
    field.give(NATO, "done")
    field.give(PACT, "done")
    assert cost(field, NATO, "UA1 2027") == 1 + 1


@rule("5.34", "5.35")
def test_a_river_adds_three_for_the_pact_and_five_for_nato():
    ground = {"terrain": {"woods": "2029 1029"}, "hexsides": {"river": "2030/2029 1030/1029"}}
    field = position("R29 2030", "U236 1030", ground=ground)
    assert cost(field, PACT, "R29 2029") == 3 + 3
    field.give(PACT, "done")
    assert cost(field, NATO, "U236 1029") == 3 + 5


@rule("5.34")
@pytest.mark.parametrize("id", ["RG20", "AH20"])
def test_artillery_and_helicopters_cross_only_by_a_standing_bridge(id):
    ring = " ".join(f"2020/{hex}" for hex in (2019, 2120, 2121, 2021, 1921, 1920))
    ground = {"roads": {"b1": "2020 2019"}, "hexsides": {"river": ring, "bridge": "2020/2019"}}
    assert cost(position(f"{id} 2020", "U236 1010", ground=ground), PACT, f"{id} 2019") == 0.5
    field = position(f"{id} 2020, R29 2020, EN27 2121", "U236 1010", ground=ground)
    field.give(PACT, "blow 2019/2020", dice=[1])
    assert field.refused(PACT, f"move {id} 2019") == "5.34"
    assert field.refused(PACT, f"move {id} 2121") == "5.34"
    assert field.refused(PACT, f"move R29 {id} 2019") == "5.34"
    assert cost(field, PACT, "R29 2019") == 1 + 3  # the road is cut too


@rule("5.41")
def test_no_unit_leaves_the_map_unless_the_scenario_lets_it():
    assert position("R29 2001", "U236 1010", ground=WEST).refused(PACT, "move R29 exit") == "5.41"
    field = natos_phase("R29 2030", "U236 2001", ground=WEST, armies=LEAVING)
    assert field.refused(NATO, "move U236 exit") == "5.41"


@rule("5.42")
def test_a_unit_leaves_by_a_road_and_pays_for_one_more_hex_of_it():
    field = position("R29 2013, T1 2113, R67 3001", "U236 1010", ground=WEST, armies=LEAVING)
    field.give(PACT, "move R29 2001 exit")  # 11 across country, and two halves
    assert "R29" not in field.game.units
    field.give(PACT, "move T1 2102 2001")
    assert field.refused(PACT, "move T1 exit") == "5.1"
    field.give(PACT, "move R67 exit")
    assert field.game.state.tallies[PACT].exited[-1].hex == 2201


@pytest.mark.parametrize(("id", "case"), [("R29", "5.1"), ("PA1", "5.41")])
def test_far_from_the_edge_a_unit_is_told_whether_it_lacks_the_points_or_may_never_leave(id, case):
    field = position(f"{id} 2030", "U236 1010", ground=WEST, armies=LEAVING)
    assert field.refused(PACT, f"move {id} exit") == case


@rule("5.42", "5.32")
@pytest.mark.parametrize(
    ("leaver", "gate", "friend", "halves"),
    [("R29", 2001, 2001, 2), ("R29", 2001, 2002, 1), ("TB20", 2001, 2001, 1), ("R29", 2201, 2201, 1)],
)
def test_a_friend_in_the_edge_hex_crowds_the_road_off_the_map(leaver, gate, friend, halves):
    field = position(f"{leaver} {gate}, RG20 {friend}", "U236 1010", ground=WEST, armies=LEAVING)
    assert Going(field.game, [field.unit(leaver)]).destinations()[EXIT].cost == halves


@rule("5.43")
def test_a_unit_that_has_left_is_out_of_play_but_not_destroyed():
    field = position("R29:2 2002, T1 2030", "U236 1010", ground=WEST, armies=LEAVING)
    field.give(PACT, "move R29 2001 exit")
    tally = field.game.state.tallies[PACT]
    assert (tally.exited, tally.lost) == ([Exit("R29", 2001, 1, 3)], [])
    field.next_turn()
    assert "no unit 'R29'" in field.game.refusal(PACT, "move R29 2001").reason


@rule("5.44")
def test_no_unit_leaves_the_map_by_advancing_or_retreating():
    both = ({"exit": "west edge"}, {"exit": "west edge"})
    field = position("R29 2002, RG20 2002", "G134 2001", ground=WEST, armies=both)
    field.give(NATO, "standing retreat ask")
    field.attack(PACT, "2001 prepared R29", "fire RG20", die=1)
    field.refused(NATO, "retreat exit")
    field = position("R29 2002, RG20 2002", "G134:4 2001", ground=WEST, armies=both)
    field.attack(PACT, "2001 prepared R29", "fire RG20", die=1)
    assert field.game.state.combat.pursuit > 1
    field.refused(PACT, "advance R29 2001 exit")
    field.give(PACT, "advance R29 2001", "done", "move R29 exit")
    assert field.game.state.tallies[PACT].exited[0].id == "R29"


@rule("5.45", "10.14", "17.15")
@pytest.mark.parametrize(("leaver", "closed"), [("R29", True), ("RG20", False)])
def test_an_exit_by_a_unit_with_a_zone_closes_the_hex_to_enemy_entry_and_supply(leaver, closed):
    arrivals = [{"units": ["G134"], "enter": "west edge"}]
    field = position(
        f"{leaver} 2002, T1 3030",
        "U236:2 2005",
        ground=WEST | {"autobahns": {}},
        armies=LEAVING,
        later=((), arrivals),
    )
    field.give(PACT, f"move {leaver} 2001 exit", "done")
    field.give(NATO, "move G134 0101" if closed else "move G134 2001")
    assert field.unit("G134").hex == (101 if closed else 2001)
    field.next_turn()
    assert field.level("U236") == (2 if closed else 1)


@rule("17.15")
def test_a_reinforcement_is_refused_a_hex_that_an_exit_has_closed():
    arrivals = [{"units": ["G134"], "enter": "west edge"}]
    field = position(
        "R29 2002, T1 3030",
        "U236 1010",
        ground=WEST | {"autobahns": {}},
        armies=LEAVING,
        later=((), arrivals),
    )
    assert 2001 in field.game.theatre.contingent_of["G134"].entries
    field.give(PACT, "move R29 2001 exit", "done")
    assert field.refused(NATO, "move G134 2001") == "17.15"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("move", "The order is"),
        ("move R29", "The order is"),
        ("move R29 2029 T1", "The order is"),
        ("move R29 R29 2029", "named twice"),
        ("move U236 1011", "no unit"),
        ("move R29 5050", "not in play"),
        ("move R29 2030", "already"),
    ],
)
def test_a_bad_order_to_move_is_refused_with_its_cause(order, reason):
    assert reason in position("R29 2030, T1 2230", "U236 1010").game.refusal(PACT, order).reason


@rule("5.12")
def test_a_stack_with_one_flipped_unit_pays_the_surcharge_to_move_and_to_leave_the_map():
    field = position(
        "R29 2202, RG20 2202, TB20 2203",
        "U236 1010",
        ground=WEST,
        armies=LEAVING,
        options={"averaging": "on"},
    )
    field.give(PACT, "move TB20 2202", "halt")  # which flips R29, but not the gun
    assert cost(field, PACT, "R29 RG20 2201") == 1
    assert Going(field.game, field.game.active()).step(2201, EXIT) == 2
