"""Stacking (8.0) and Improved Positions (12.0)."""

from random import Random

import pytest

from engine.core.errors import IllegalOrder
from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import Attacked, PositionChanged
from tests.mechwar77.marches import FAR, first_side, log, plot_moves, reach, underway
from tests.mechwar77.positions import SOVIET, US, position, unplaced

SOVIET_COUNTERS = first_side(army="Soviet")


@pytest.mark.rule("8.0", "8.2")
@pytest.mark.parametrize(
    ("layout", "id"),
    [("Inf 1010, Inf 1011", "101"), ("M113 1010, Inf 1011", "601"), ("Inf 1010, M113 1011", "101")],
)
def test_two_units_may_not_share_a_hex_unless_one_carries_the_other(layout, id):
    assert underway(layout, movers=id).refused(US, f"move {id} 1011") == "8.0"


@pytest.mark.rule("8.1", "12.3")
def test_infantry_may_join_an_anti_tank_gun_only_in_a_position():
    def refusal(layout, id="101"):
        return underway(layout, movers=id, armies=SOVIET_COUNTERS).game.refusal(US, f"move {id} 1011")

    assert refusal("Inf 1010, 100a 1011, position 1011") is None
    assert refusal("Inf 1010, 100a 1011").case == "8.0"
    assert refusal("Inf 1010, Inf 1011, position 1011").case == "8.0"
    assert refusal("Inf 1010, 122f 1011, position 1011").case == "8.0"
    assert refusal("T62 1010, 100a 1011, position 1011", "311").case == "8.0"
    assert refusal("Inf 1010, Inf 1011, 100a 1011, position 1011").case == "8.0"


@pytest.mark.rule("12.0", "12.1", "12.3")
def test_of_two_units_in_a_position_only_the_one_inside_is_sheltered():
    field = position("M114 1013, M114 1007", "Inf 1010 outside, 100a 1010, position 1010")
    field.give(US, "standing target ask")
    field.plot(["511 DF 1010", "512 DF 1010"])
    field.give(US, "target 101", "target 011", dice=[1, 1])
    assert [event.working.modifier for event in field.events(Attacked)] == [0, -4]


@pytest.mark.rule("8.31")
def test_infantry_may_swap_places_since_stacking_counts_at_the_end():
    field = underway("Inf 1010, Inf 1011")
    field.give(US, "move 101 1011")
    assert field.refused(US, "done") == "7.12"
    field.give(US, "move 102 1010", "done")
    assert [field.unit(US, id).hex for id in ("101", "102")] == [1011, 1010]


def pinned_on_a_friend(others="", standing=None, **setting):
    """M60 301 comes from 1111 and is pinned in 1010, where the M113 stands."""
    layout = f"M60 1111, M113 1010, {others}"
    field = underway(layout, "T62 1007", movers="301", enemy=["311 OF 1010"], **setting)
    if standing:
        field.give(US, f"standing displace {standing}")
    field.give(US, "move 301 1010 1011", dice=[1])
    return field


@pytest.mark.rule("8.33")
def test_a_unit_pinned_on_a_friend_goes_back_the_way_it_came_by_standing_order():
    field = pinned_on_a_friend()
    assert field.unit(US, "301").hex == 1010
    field.give(US, "done")
    assert [field.unit(US, id).hex for id in ("301", "601")] == [1111, 1010]
    assert "M60 301 is overstacked, and displaced to 1111" in log(field, SOVIET)


@pytest.mark.rule("8.33")
def test_a_player_who_asks_chooses_among_the_adjacent_vacant_hexes():
    field = pinned_on_a_friend("Inf 0910", "ask", terrain={"swamp": "0911"})
    field.give(US, "done")
    offered = sorted(field.game.decision(US).orders())
    assert offered == [f"displace {hex}" for hex in (1009, 1011, 1110, 1111)]
    assert field.refused(US, "displace 0910") == "8.33"
    field.give(US, "displace 1011")
    assert (field.unit(US, "301").hex, field.game.waiting_for()) == (1011, [SOVIET])


@pytest.mark.parametrize(("subject", "asked"), [("301", US), ("1010", US), ("601", SOVIET), ("2020", SOVIET)])
def test_the_standing_order_for_displacement_may_name_a_unit_or_a_hex(subject, asked):
    field = pinned_on_a_friend(standing=f"ask {subject}")
    field.give(US, "done")
    assert field.game.waiting_for() == [asked]


@pytest.mark.rule("8.33")
def test_with_its_way_back_taken_a_displaced_unit_goes_to_the_lowest_hex_and_draws_no_fire():
    enemy = ["311 OF 1010", "312 OF 0910"]
    field = underway("M60 1111, M113 1010, M60 1112", "T62 1007, T62 0907", movers="301 302", enemy=enemy)
    field.give(US, "move 301 1010 0911", "move 302 1111", "done", dice=[1])
    assert field.unit(US, "301").hex == 910


@pytest.mark.rule("8.33")
def test_with_no_adjacent_hex_vacant_the_nearest_one_serves():
    field = underway("M60 0102, M113 0101, M113 0201, M60 0103", "T62 0401", movers="301 302",
                     enemy=["311 OF 0101"])  # fmt: skip
    field.give(US, "standing displace ask", "move 301 0101 0102", "move 302 0102", "done", dice=[1])
    assert sorted(field.game.decision(US).orders()) == [f"displace 0{h}" for h in (103, 202, 301, 302)]


@pytest.mark.rule("8.33", "17.0")
def test_mines_attack_a_unit_that_is_displaced_into_them():
    field = pinned_on_a_friend("mine 1011", "ask")
    field.give(US, "done", "displace 1011", dice=[6])
    assert (field.unit(US, "301").hex, field.unit(US, "301").disruption) == (1011, 1)


def test_a_limit_on_a_place_counts_passengers_and_bars_even_passing_through():
    armies = first_side(limits=[{"area": "1011-1013", "most": 2}])
    field = underway("M113+Inf 1010, M60 1013", movers="601", armies=armies, case="21.6")
    assert field.refused(US, "move 601 1011") == "21.6"
    assert field.refused(US, "move 601 1011 1012 1013 1014") == "21.6"
    assert 1011 not in reach(field, "601")
    field = underway("M113+Inf 1010, M60 1013", armies=armies)
    field.give(US, "move 301 1012 1013 1014", "move 601 1011 1012 1013 1014 1015")


def test_a_panicked_unit_stops_short_of_a_place_that_is_full():
    armies = first_side(limits=[{"area": "1012-1013", "most": 1}], panic={"levels": [10], "from_start": True})
    field = underway("M60 1010, M113 1013", movers="301", armies=armies, dice=[0])
    field.give(US, "scatter 301", dice=[4, 6])
    assert field.unit(US, "301").hex == 1011


@pytest.mark.rule("12.4")
def test_climbing_out_of_a_position_takes_a_whole_move():
    field = underway("M60 1010, position 1010")
    assert field.refused(US, "move 301 1011") == "12.4"
    assert field.refused(US, "done") == "7.12"
    field.give(US, "outside 301")
    assert field.refused(US, "move 301 1011") == field.refused(US, "inside 301") == "7.0"
    field.end_movement()
    plot_moves(field)
    field.give(US, "move 301 1011")


@pytest.mark.rule("12.4")
def test_going_into_a_position_is_free_and_draws_no_fire():
    layout = "Inf 1010, 100a 1011 outside, position 1011"
    field = underway(layout, "T62 1014", enemy=["311 OF 1011"], armies=SOVIET_COUNTERS)
    field.give(US, "inside 011")
    assert field.unit(US, "011").inside
    field = underway(layout, armies=SOVIET_COUNTERS)
    field.give(US, "move 101 1011", "inside 101")
    assert field.unit(US, "101").inside


@pytest.mark.rule("12.4")
def test_a_change_of_place_in_a_position_needs_a_movement_plot():
    field = underway("Inf 1010, position 1010, Inf 2010 outside, position 2010", movers="")
    assert field.refused(US, "outside 101") == field.refused(US, "inside 102") == "5.3"


@pytest.mark.rule("8.31")
def test_a_unit_may_not_go_inside_instead_of_making_the_room_that_it_owes():
    field = underway("Inf 1010, Inf 1011 outside, position 1011")
    field.give(US, "move 101 1011")
    assert field.refused(US, "inside 102") == "8.0"


@pytest.mark.rule("12.21", "12.22")
def test_a_position_stays_behind_and_is_lost_if_empty_at_the_end_of_the_turn():
    field = underway("M60 1010 outside, position 1010")
    field.give(US, "move 301 1011")
    assert [each.hex for each in field.game.state.positions] == [1010]
    field.end_movement()
    assert field.game.state.positions == []
    assert field.events(PositionChanged, SOVIET) == [PositionChanged(1010, lost=True)]


@pytest.mark.rule("12.22")
@pytest.mark.parametrize(("relief", "id", "kept"), [("Inf", "101", True), ("OH58", "721", False)])
def test_another_ground_unit_keeps_a_position_that_its_garrison_leaves(relief, id, kept):
    field = underway(f"M60 1010 outside, position 1010, {relief} 1009")
    field.give(US, "move 301 1011", f"move {id} 1010")
    field.end_movement()
    assert bool(field.game.state.positions) == kept


@pytest.mark.rule("12.22")
def test_an_enemy_cannot_use_a_position_and_destroys_it_by_standing_there():
    field = underway("M60 1010", f"position 1011, {FAR}")
    field.give(US, "move 301 1011")
    assert field.refused(US, "inside 301") == "12.4"
    field.end_movement()
    assert field.game.state.positions == []


@pytest.mark.rule("12.21", "12.23")
def test_positions_are_placed_in_the_set_up_only_and_one_to_a_hex():
    with pytest.raises(IllegalOrder, match=r"\[12\.23\]"):
        position("Inf 1010, position 1010, position 1010", FAR)
    field = position("Inf 1010, position 1010", FAR, armies=first_side(positions={"count": 2}))
    assert field.refused(US, "position 1212")


@pytest.mark.parametrize("counters", ["face up", "face down"])
def test_climbing_out_of_a_secret_position_shows_the_enemy_nothing(counters):
    armies = first_side(positions={"count": 1, "secret": True}, counters=counters)
    field = underway("Inf 1010, position 1010", armies=armies, visibility=[2])
    before = [(field.game.view(eye).dump(), log(field, eye)) for eye in (SOVIET, SPECTATOR)]
    field.give(US, "outside 101")
    assert [(field.game.view(eye).dump(), log(field, eye)) for eye in (SOVIET, SPECTATOR)] == before
    assert "climbs out" in log(field, US)


@pytest.mark.rule("8.1", "12.3")
@pytest.mark.parametrize("other", ["100a", "T62"])
def test_an_anti_tank_gun_shares_a_position_with_infantry_only(other):
    assert len(position("M60 3030", "Inf 1010, 100a 1010, position 1010").game.at(1010)) == 2
    with pytest.raises(IllegalOrder, match=r"\[8\.0\]"):
        position("M60 3030", f"{other} 1010, 100a 1010, position 1010")


@pytest.mark.rule("7.21")
def test_a_side_with_a_limit_on_a_place_is_still_kept_out_of_enemy_hexes():
    field = underway("M60 1010", "T62 1011", armies=first_side(limits=[{"area": "2020", "most": 1}]))
    assert field.refused(US, "move 301 1011 1012") == "7.21"


@pytest.mark.rule("12.4")
def test_only_a_unit_that_is_inside_can_climb_out():
    assert underway("Inf 1010 outside, position 1010").refused(US, "outside 101") == "12.4"


def test_the_enemy_is_told_of_a_unit_that_climbs_out_of_a_position_in_plain_view():
    field = underway("Inf 1010, position 1010")
    field.give(US, "outside 101")
    assert "Inf 101 climbs out" in log(field, SOVIET)


@pytest.mark.rule("12.22", "22.2")
def test_a_secret_position_may_wait_empty_only_until_it_has_been_manned():
    armies = first_side(positions={"count": 2, "secret": True})
    field = position("Inf 1010 outside, position 1010, position 2010", FAR, armies=armies)
    field.turn()
    plot_moves(field)
    field.give(US, "move 101 1011")
    field.end_movement()
    assert [each.hex for each in field.game.state.positions] == [2010]


def test_each_sides_positions_are_secret_or_not_by_its_own_instructions():
    armies = first_side(positions={"count": 1, "secret": True})
    field = position("Inf 1010, position 1010", "Inf 2020, position 2020", armies=armies)
    assert [each.hex for each in field.game.view(SOVIET).state.positions] == [2020]
    assert [each.hex for each in field.game.view(US).state.positions] == [1010, 2020]


@pytest.mark.rule("8.31")
@pytest.mark.parametrize(
    ("friend", "enemy", "dice"),
    [("Inf 1010, position 1010", [], []), ("100a 1010", [], []), ("T55 1010", ["311 DF 1010"], [3])],
    ids=["inside a position", "a gun", "disrupted"],
)
def test_a_unit_may_not_stop_with_a_friend_that_is_plotted_to_move_but_cannot_leave(friend, enemy, dice):
    field = underway(f"T62 1009, {friend}", "T62 1013", armies=SOVIET_COUNTERS, enemy=enemy, dice=dice)
    assert field.refused(US, "move 311 1010") == "8.0"


@pytest.mark.rule("12.4")
def test_a_unit_that_is_inside_cannot_go_in_again_to_meet_its_duty_to_move():
    assert underway("Inf 1010, position 1010").refused(US, "inside 101") == "12.4"


@pytest.mark.rule("7.12", "12.4")
def test_a_gun_that_is_plotted_to_move_must_climb_out_of_its_position():
    field = underway("100a 1010, position 1010", armies=SOVIET_COUNTERS)
    assert field.refused(US, "done") == "7.12"
    field.give(US, "outside 011", "done")


@pytest.mark.parametrize(
    ("start", "secret", "order"),
    [(1010, False, "outside 101"), (1009, True, "move 101 1010")],
    ids=["out of a known position", "on to a secret one"],
)
def test_a_face_down_counter_is_seen_to_have_moved(start, secret, order):
    armies = first_side(counters="stay down", positions={"count": 1, "secret": secret})
    field = underway(f"Inf {start}, position 1010", armies=armies)
    field.give(US, order)
    assert field.game.view(SOVIET).at(1010)[0].stage == "moved"


def test_a_secret_position_that_was_found_stays_known_when_its_side_sets_up_in_its_town():
    soviet = {
        "name": "Soviet",
        "forces": [{"units": "Inf", "area": "2020"}, {"units": "T62", "towns": ["Werneck"]}],
        "positions": {"count": 1, "secret": True, "area": "0202"},
    }
    field = unplaced({}, sides=[{"name": "U.S.", "forces": [{"units": "M60", "area": "0201"}]}, soviet])
    field.give(SOVIET, "town Werneck")
    field.give(US, "place 301 0201", "done")
    field.give(SOVIET, "position 0202", "place 101 2020", "done")
    field.plot(["301 MV"])
    field.give(US, "move 301 0202 0201", "done")
    field.give(SOVIET, *field.game.decision(SOVIET).suggestion(Random(1)), "done")
    assert [each.hex for each in field.game.view(US).state.positions] == [202]


@pytest.mark.rule("8.33", "9.32")
def test_a_carrier_sent_back_on_to_a_friend_is_displaced_to_the_hex_that_it_was_sent_back_from():
    field = underway("M113 1010, Inf 1011, M60 1009", "T62 1019", enemy=["311 OF 1011"])
    field.give(US, "move 301 1010", "mount 601 101", "move 101 1012", dice=[1])
    assert field.unit(US, "601").hex == 1010
    field.give(US, "done")
    assert [field.unit(US, id).hex for id in ("301", "601")] == [1010, 1011]


@pytest.mark.parametrize(
    ("secret", "shown"), [(False, [[()], [()]]), (True, [[("secret",)], []])], ids=["open", "secret"]
)
def test_a_position_is_drawn_on_the_map_of_each_side_that_knows_of_it(secret, shown):
    armies = first_side(positions={"count": 1, "secret": secret})
    field = position("Inf 1010, position 1010", FAR, armies=armies)
    piles = [field.game.view(eye).picture()[1010] for eye in (US, SOVIET)]
    assert [[piece.marks for piece in pile if piece.kind == "position"] for pile in piles] == shown
