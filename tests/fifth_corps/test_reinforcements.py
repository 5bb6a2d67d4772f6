"""Reinforcements, and the Warsaw Pact's march order (17)."""

import pytest

from engine.fifth_corps.events import Moved
from engine.fifth_corps.journeys import column_journey, column_stops
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.moves import cost, line, natos_phase
from tests.fifth_corps.positions import position

rule = pytest.mark.rule
WEST = {"roads": {"b1": "edge 2001 2002"}, "autobahns": {"a1": "edge 2401 2402"}}
EAST = {
    "autobahns": {"a1": f"edge {line(2048, 2020)}"},
    "roads": {"b1": f"edge {line(2248, 2220)}", "b2": "edge 2748 2747", "b3": "edge 2848 2847"},
}
A, B = ["R29", "RG20", "T1", "DG20"], ["R67", "TB20", "R242", "RK20"]  # the columns of 20 Guards


def nato_arriving(pact="R29 0540", units=("A11", "B11", "C11"), **force):
    later = [{"units": units, "enter": "west edge", **force}]
    return natos_phase(pact, "U236 1010", ground=WEST, later=((), later))


def mustering(*units, nato="U236 1010", ground=EAST):
    later = [{"units": [*A, *B, *units], "enter": "east edge"}]
    return position("R170 0540", nato, ground=ground, later=(later, ()))


def marching(a=2048, b=2248, **keys):
    field = mustering(**keys)
    field.give(PACT, f"assign 20g-a {a}", f"assign 20g-b {b}", "done")
    return field


def hexes(field, ids):
    return [field.unit(id).hex for id in ids]


def test_example_10_three_units_enter_by_an_autobahn():
    field = nato_arriving()
    assert [cost(field, NATO, f"{id} 2401") for id in ("A11", "B11", "C11")] == [0.5, 1, 1.5]


def test_example_11_three_units_enter_by_a_road():
    field = nato_arriving()
    assert [cost(field, NATO, f"{id} 2001") for id in ("A11", "B11", "C11")] == [0.5, 1.5, 2.5]


def test_example_14_a_worn_reinforcement_enters_unflipped():
    field = nato_arriving(level=1)
    assert cost(field, NATO, "A11 2001 2002 2003") == 2
    assert (field.level("A11"), field.unit("A11").flipped) == (1, False)
    field.give(NATO, "halt")
    assert (field.level("A11"), field.unit("A11").flipped) == (2, True)


@rule("17.11")
def test_reinforcements_enter_one_at_a_time():
    field = nato_arriving()
    assert field.refused(NATO, "move A11 B11 2001") == "17.11"
    field.give(NATO, "move A11 2001", "move B11 2001")
    assert field.refused(NATO, "move A11 B11 2002") == "5.11"


@rule("17.12", "5.42")
def test_reinforcements_share_out_the_road_hexes_of_their_edge_as_they_like():
    field = nato_arriving(units=("A11", "B11", "C11", "D11", "E11"))
    field.give(NATO, "move A11 2401 2402", "move B11 2401 2403", "move C11 2401", "move D11 2401")
    assert cost(field, NATO, "E11 2001") == 0.5
    field = nato_arriving()
    field.give(NATO, "move A11 1901")
    assert field.events(Moved)[-1].path == [2001, 1901]


@rule("17.13")
def test_reinforcements_enter_in_the_initial_phase_of_their_turn_or_never():
    field = nato_arriving(turn=2)
    assert "no unit" in field.game.refusal(NATO, "move A11 2001").reason
    field.next_turn()
    field.give(PACT, "done")
    field.give(NATO, "move A11 2001")
    assert "B11, C11 will never enter (17.13)" in field.game.decision(NATO).forfeits()
    field.give(NATO, "done")
    field.give(PACT, "done")
    assert "no unit" in field.game.refusal(NATO, "move B11 2001").reason
    tally = field.game.state.tallies[NATO]
    assert (tally.missed, tally.lost) == (["B11", "C11"], [])


@rule("17.14")
def test_an_entry_hex_may_be_in_an_enemy_zone_but_not_in_enemy_hands():
    field = nato_arriving("R29 2001, T1 2402")
    assert field.refused(NATO, "move A11 2001") == "17.14"
    field.give(NATO, "move A11 2401")
    assert field.refused(NATO, "move A11 2501") == "5.22"


@pytest.mark.parametrize("hex", ["0505", "0148"])
def test_a_far_hex_is_refused_as_out_of_reach_whether_or_not_it_is_an_entry_hex(hex):
    assert marching().refused(PACT, f"move R29 {hex}") == "5.1"


@rule("17.21")
def test_the_columns_of_a_division_enter_within_eight_hexes_counting_both():
    field = mustering()
    assert field.refused(PACT, "assign 20g-a 2148") == "17.14"
    field.give(PACT, "assign 20g-a 2048")
    assert field.refused(PACT, "assign 20g-b 2848") == "17.21"
    field.give(PACT, "assign 20g-b 2748", "assign 20g-b 2848")  # a change of mind unassigns the other
    assert field.refused(PACT, "done") == "17.22"


def test_only_a_column_that_enters_this_turn_is_assigned_a_hex():
    assert mustering().refused(PACT, "assign 39g-a 2048") == "17.21"


@rule("17.21")
def test_every_unit_of_a_column_comes_by_its_hex_and_in_its_order():
    field = marching()
    assert field.refused(PACT, "move RG20 2048") == "17.2"
    field.give(PACT, "move R29 2248")
    assert field.events(Moved)[-1].path[0] == 2048
    assert field.refused(PACT, "move T1 2048") == "17.2"


@rule("17.22")
def test_entry_hexes_are_assigned_before_anything_moves_and_for_good():
    field = mustering()
    assert field.asked() == (PACT, "columns")
    assert field.refused(PACT, "move R170 0539") == "17.22"
    field.give(PACT, "assign 20g-a 2048")
    assert field.refused(PACT, "done") == "17.22"
    field.give(PACT, "assign 20g-b 2048", "done", "move R170 0539")
    field.refused(PACT, "assign 20g-b 2248")


@rule("17.14")
def test_a_column_whose_every_entry_hex_is_held_needs_none_and_never_enters():
    later = [{"units": A, "enter": "0120"}]
    field = position("R170 0540", "U236 0120", ground={"roads": {"b1": "edge 0120 0121"}}, later=(later, ()))
    field.give(PACT, "done", "done")
    assert field.game.state.tallies[PACT].missed == A


@rule("17.23")
def test_a_column_keeps_to_one_route_which_any_of_it_may_extend():
    field = marching()
    field.give(PACT, "move R29 2046")
    assert field.refused(PACT, "move RG20 2048 1948") == "17.23"
    field.give(PACT, "move RG20 2047", "move T1 1945")
    assert field.events(Moved)[-1].path[:3] == [2048, 2047, 2046]
    assert field.refused(PACT, "move DG20 2048 2047 2147") == "17.23"


def test_a_follower_is_told_when_its_columns_route_puts_a_hex_out_of_reach():
    field = marching()
    field.give(PACT, "move R29 2030")
    assert field.refused(PACT, "move RG20 1542") == "17.23"


@rule("17.23")
def test_the_advance_that_doctrine_compels_becomes_part_of_the_route():
    field = marching(nato="U23:5 1946")
    field.give(PACT, "move R29 2046")
    field.attack(PACT, "1946 prepared", die=1)
    assert field.refused(PACT, "done") == "8.9A"
    field.give(PACT, "advance R29 1946", "done")
    field.give(PACT, "move RG20 2045")
    assert field.events(Moved)[-1].path == [2048, 2047, 2046, 1946, 2045]


@rule("17.23")
def test_a_follower_does_not_advance_off_its_columns_route():
    field = marching(nato="U23:5 1946")
    field.give(PACT, "move R29 2044", "move RG20 2044", "move T1 2046")
    field.attack(PACT, "1946 prepared", die=1)
    assert (field.level("U23"), field.asked(), field.unit("T1").hex) == (None, (PACT, "operate"), 2046)


@rule("17.23")
def test_on_a_route_that_bends_back_nobody_stops_farther_out_than_the_leader():
    field = marching()
    field.give(PACT, "move R29 2044 1945 1946")
    assert field.refused(PACT, "move RG20 2044") == "17.23"
    field.give(PACT, "move RG20 2046")
    assert field.unit("RG20").hex == 2046


@rule("17.23A")
def test_of_two_columns_at_one_hex_the_first_comes_on_whole_and_the_second_pays_for_the_queue():
    field = marching(b=2048)
    field.give(PACT, "move R67 2040")
    assert field.refused(PACT, "move R29 2047") == "17.23A"
    field.give(PACT, "column 20g-b 2040")
    assert cost(field, PACT, "R29 2048") == 2.5


@rule("17.23A")
def test_columns_of_different_divisions_may_take_turns_at_one_hex():
    field = mustering("R117", "RG39")
    field.give(PACT, "assign 20g-a 2048", "assign 20g-b 2248", "assign 39g-a 2048", "done")
    field.give(PACT, "move R29 2040", "move R117 2042", "move RG20 2041")
    assert hexes(field, ["R29", "R117", "RG20"]) == [2040, 2042, 2041]


@rule("17.24")
def test_columns_cross_but_do_not_stack_with_each_other():
    field = marching()
    field.give(PACT, "move R29 2046", "move RG20 2046")
    assert hexes(field, A[:2]) == [2046, 2046]
    field.give(PACT, "move R67 2248 2047 1947")
    assert field.refused(PACT, "move TB20 1947 2046") == "17.24"
    field.give(PACT, "move TB20 1947 2046 2045")
    assert field.unit("TB20").hex == 2045


@rule("17.24")
def test_a_unit_that_is_in_no_column_may_stack_with_one_that_is():
    field = position("TB23 2044", "U236 1010", ground=EAST, later=([{"units": A, "enter": "east edge"}], ()))
    field.give(PACT, "assign 20g-a 2048", "done", "move R29 2046", "move TB23 2046")
    assert hexes(field, ["R29", "TB23"]) == [2046, 2046]


@rule("17.25")
def test_army_units_follow_a_column_in_any_order():
    field = mustering("LG8", "EN27")
    field.give(PACT, "assign 20g-a 2048", "assign 20g-b 2248", "attach LG8 20g-b", "attach LG8 20g-a")
    assert field.refused(PACT, "done") == "17.25"
    assert field.refused(PACT, "attach T1 20g-b") == "17.25"
    field.give(PACT, "attach EN27 20g-a", "done", "move R29 2040", "move RG20 2040", "move T1 2041")
    assert field.refused(PACT, "move EN27 2042") == "17.2"
    field.give(PACT, "move DG20 2041", "move EN27 2042")
    assert field.refused(PACT, "move LG8 2048 1948") == "17.23"


@rule("17.25")
def test_an_army_unit_follows_only_a_divisional_column():
    field = mustering("LG8", "HW34")
    for name in (field.unit("HW34").column, "39g-a"):
        assert field.refused(PACT, f"attach LG8 {name}") == "17.25"


def test_an_army_unit_with_an_entry_hex_of_its_own_comes_on_by_itself():
    later = [{"units": A, "enter": "east edge"}, {"units": ["LG8"], "enter": "2848"}]
    field = position("R170 0540", "U236 1010", ground=EAST, later=(later, ()))
    assert field.refused(PACT, "attach LG8 20g-a") == "17.25"
    field.give(PACT, "assign 20g-a 2048", "assign LG8 2848", "done", "move LG8 2847")
    assert field.unit("LG8").hex == 2847


@rule("17.25A")
def test_an_artillery_division_comes_on_in_any_order_behind_a_division_at_its_hex():
    field = mustering("HW34", "LG34")
    name = field.unit("HW34").column
    field.give(PACT, "assign 20g-a 2048", "assign 20g-b 2248", f"assign {name} 2048", "done")
    assert field.refused(PACT, "move LG34 2048") == "17.25A"
    field.give(PACT, "column 20g-a 2040", "move LG34 2046", "move HW34 2047")
    assert hexes(field, ["LG34", "HW34"]) == [2046, 2047]


@rule("17.25A")
def test_the_units_of_an_artillery_division_may_enter_far_apart():
    field = mustering("HW34", "LG34")
    name = field.unit("HW34").column
    field.give(PACT, "assign 20g-a 2048", "assign 20g-b 2248", f"assign {name} 2848", "assign LG34 0148")
    field.give(PACT, "done", "move LG34 0147", "move HW34 2847")
    assert hexes(field, ["LG34", "HW34"]) == [147, 2847]


@rule("17.25A")
def test_the_units_of_an_artillery_division_do_not_wait_for_each_other_at_one_hex():
    field = mustering("HW34", "LG34")
    name = field.unit("HW34").column
    field.give(PACT, "assign 20g-a 2048", "assign 20g-b 2248", f"assign {name} 2848", "assign LG34 2848")
    field.give(PACT, "done", "move LG34 2847", "move HW34 2848")
    assert hexes(field, ["LG34", "HW34"]) == [2847, 2848]


@rule("17.26")
def test_columns_bind_nobody_after_the_initial_phase():
    field = marching()
    field.give(PACT, "column 20g-a 2044", "column 20g-b 2244", "done")
    field.give(NATO, "done")
    field.give(PACT, "move DG20 1945", "move RK20 1945")
    assert hexes(field, ["DG20", "RK20"]) == [1945, 1945]


def test_one_order_brings_a_column_on_as_the_preview_shows():
    field = marching()
    view = field.game.view(PACT)
    before, trip = view.dump(), column_journey(view, "20g-b")
    stop = trip.best_stop([2220])
    foreseen = column_stops(view, "20g-b", trip.reach[stop])
    assert view.dump() == before
    field.give(PACT, trip.order(stop))
    assert dict(zip(B, hexes(field, B), strict=True)) == foreseen
    assert (stop, field.asked()) == (2225, (PACT, "operate"))
    assert not any("overstacked" in each for each in field.game.decision(PACT).forfeits())


def test_a_column_takes_the_way_that_its_guns_can_follow():
    ground = EAST | {"terrain": {"rough": "2147 1947"}, "hexsides": {"river": "2047/2046"}}
    field = marching(ground=ground)
    field.give(PACT, "column 20g-a 2045")
    path = field.game.state.columns[0].path
    assert field.unit("RG20").hex in path[3:]
    assert path[:3] != [2048, 2047, 2046]


def test_a_column_waits_while_its_leader_deals_with_a_static_battalion():
    field = marching(nato="U236 1010, V1 2140", ground=EAST | {"terrain": {"city": "2140"}})
    field.give(PACT, "column 20g-a 2030")
    assert hexes(field, A) == [2040, 0, 0, 0]
    assert field.game.refusal(PACT, "attack 2140 hasty") is None


def test_the_muster_warns_of_a_queue_that_is_too_long_to_enter():
    army = ("LG8", "EN27", "EN206", "EN120", "AH20")
    for hex, warned in ((2248, True), (2048, False)):
        field = mustering(*army)
        field.give(PACT, f"assign 20g-a {hex}", f"assign 20g-b {hex}", *(f"attach {id} 20g-a" for id in army))
        warning = "only 12 of the 13 units at 2248 can pay to enter (17.1)"
        assert field.game.decision(PACT).forfeits() == [warning] * warned


def test_forgoing_a_unit_lets_those_behind_it_enter():
    field = marching()
    field.give(PACT, "forgo R29", "move RG20 2047")
    assert (field.unit("RG20").hex, field.game.state.tallies[PACT].missed) == (2047, ["R29"])


@rule("17.23")
def test_a_follower_does_not_leave_its_columns_route_by_advancing_with_a_unit_that_is_free_to():
    later = [{"units": A, "enter": "east edge"}]
    field = position("RG39 2046", "U23:5 1946", ground=EAST, later=(later, ()))
    field.give(PACT, "assign 20g-a 2048", "done", "move R29 2044", "move RG20 2044", "move T1 2046")
    field.attack(PACT, "1946 prepared", die=1)
    assert field.refused(PACT, "advance T1 RG39 1946") == "17.23"
    field.give(PACT, "advance RG39 1946")


@rule("17.23")
def test_of_two_units_that_are_farthest_out_either_may_be_the_one_that_passed_the_rest():
    field, loop = marching(), "2048 2047 2046 2045 2146 2147"
    field.give(PACT, "move R29 2045", f"move RG20 {loop} 2046 2045", f"move T1 {loop}")
    assert hexes(field, A[:3]) == [2045, 2045, 2147]


@rule("17.21")
def test_a_column_is_offered_and_given_only_a_hex_by_which_all_of_it_may_enter():
    later = [{"units": A, "enter": "2248"}, {"units": ["LG8"], "enter": "east edge"}]
    field = position("R170 0540", "U236 1010", ground=EAST, later=(later, ()))
    field.give(PACT, "attach LG8 20g-a")
    assert field.game.decision(PACT).choices(["assign", "20g-a"]) == ["2248"]
    assert field.refused(PACT, "assign 20g-a 2048") == "17.14"


@pytest.mark.parametrize(("hex", "case"), [(1010, "35.3"), (2848, None)])
def test_no_division_is_sent_round_by_a_stretch_of_the_edge_that_the_enemy_has_shut(hex, case):
    armies = {"approaches": [{"turn": 1, "area": "2848"}]}, {}
    later = [{"units": A, "enter": "east edge"}]
    field = position("R170 0540", "U236 1010", ground=EAST, armies=armies, later=(later, ()))
    field.game.put([field.unit("U236")], hex)  # no rule lets NATO go there
    field.game.restore(field.game.snapshot())
    field.give(PACT, "assign 20g-a 2048")
    assert getattr(field.game.refusal(PACT, "done"), "case", None) == case
