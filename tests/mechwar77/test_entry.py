"""Entering the map (20.6)."""

import pytest

from engine.mechwar77.events import Attacked
from tests.mechwar77.marches import FAR, first_side, hexes, reach, spent
from tests.mechwar77.positions import SOVIET, US, position

ROAD = {"Road": f"edge {hexes(*range(1001, 1020))}"}


def arriving(units, second=FAR, *, force=None, enemy=(), army="U.S.", **setting):
    """The first side's Movement Phase of turn 1, with all its units about to enter."""
    forces = [{"units": units, "enter": "north edge", **(force or {})}]
    field = position("", second, armies=first_side(forces=forces, army=army), **setting)
    field.plot([], enemy)
    return field


def in_column(units, *ids, second=FAR, **setting):
    field = arriving(units, second, force={"enter": "1001 2001", "column": True}, **setting)
    field.give(US, *(f"place {id} 1001" for id in ids), "done")
    return field


@pytest.mark.rule("20.61", "20.62")
def test_example_36_each_unit_of_a_column_on_a_road_pays_half_a_point_more():
    field = in_column("3 M60", "301", "302", "303", roads=ROAD)
    for id, cost, end in (("301", 0.5, 1004), ("302", 1, 1003), ("303", 1.5, 1002)):
        field.give(US, f"move {id} 1001")
        assert spent(field, id) == cost
        field.give(US, f"move {id} {hexes(*range(1002, end + 1))}")


@pytest.mark.rule("20.61", "20.62")
def test_a_road_is_presumed_beyond_any_entry_hex_that_has_one():
    field = in_column("2 M60", "301", "302", roads={"Road": "1001 1002 1003"})
    field.give(US, "move 301 1001 1002", "move 302 1001")
    assert [spent(field, id) for id in ("301", "302")] == [1, 1]


@pytest.mark.rule("20.62", "20.66")
def test_off_the_road_each_unit_through_a_hex_pays_for_one_more_clear_hex():
    field = arriving("2 T62, 1 T", army="Soviet", terrain={"town": "1001"})
    field.give(US, "move 311 1001 1002")
    assert (reach(field, "312")[1001], reach(field, "621")[1001]) == (1 + 1, 1 + 2)
    assert reach(field, "312")[2001] == 1


@pytest.mark.rule("20.61", "20.63")
def test_a_column_keeps_its_order_and_its_entry_hex():
    field = in_column("2 M60", "302", "301")
    assert field.refused(US, "move 301 1001") == "20.63"
    assert field.refused(US, "move 302 2001") == "20.42"
    field.give(US, "move 302 1001 1002", "move 301 1001")


@pytest.mark.rule("20.64")
def test_units_that_cannot_enter_come_on_next_turn_in_order_counting_from_one():
    field = in_column("3 Inf", "101", "103", "102")
    assert field.refused(US, "done") == "7.12"
    field.give(US, "move 101 1001")
    assert field.refused(US, "move 103 1001") == "7.13"
    field.end_movement()
    assert field.refused(US, "plot 103 MV") == "20.64"
    field.plot(["101 MV"])
    assert field.refused(US, "move 102 1001") == "20.63"
    field.give(US, "move 101 1002", "move 103 1001")
    assert (spent(field, "103"), field.unit(US, "102").status) == (1, "waiting")


def test_a_gun_with_no_carrier_does_not_hold_up_its_column():
    field = in_column("1 100a, 1 T62", "011", "311", army="Soviet")
    field.give(US, "move 311 1001", "done")
    assert field.unit(US, "011").status == "waiting"


@pytest.mark.rule("20.65")
def test_once_on_the_map_a_column_may_break_up():
    field = in_column("2 M60", "301", "302", roads=ROAD)
    field.give(US, "move 301 1001 1002", "move 302 1001 1002 1003 1104 1204")
    assert [unit.hex for unit in field.game.on_map(US)] == [1002, 1204]


@pytest.mark.rule("20.66")
def test_a_force_in_free_formation_enters_in_any_order_by_any_of_its_hexes():
    field = arriving("2 M60")
    assert field.refused(US, "move 302 0102") == "20.42"
    field.give(US, "move 302 2501", "move 301 0301")
    assert [spent(field, id) for id in ("301", "302")] == [1, 1]


def test_a_force_waits_for_its_turn():
    forces = [{"units": "M60", "enter": "north edge"}, {"units": "M114", "enter": "north edge", "turn": 2}]
    field = position("", FAR, armies=first_side(forces=forces))
    field.plot()
    assert field.refused(US, "move 511 1001") == "20.42"
    field.give(US, "move 301 0501")
    field.end_movement()
    field.plot()
    field.give(US, "move 511 1001")


def test_a_force_that_must_use_one_edge_follows_its_first_unit():
    field = arriving("2 AH1g", force={"enter": "north edge, west edge", "one_edge": True})
    field.give(US, "move 701 0110")
    assert field.refused(US, "move 702 1001") == "20.42"
    field.give(US, "move 702 0120")


@pytest.mark.rule("20.67")
@pytest.mark.parametrize(("orders", "hex"), [(["load 101 601"], 1003), ([], 0)])
def test_reinforcements_enter_mounted_if_their_owner_chooses(orders, hex):
    field = arriving("M113, Inf")
    field.give(US, *orders, "done", "move 601 1001 1002 1003")
    assert field.unit(US, "101").hex == hex
    assert (field.game.refusal(US, "done") is None) == bool(orders)


@pytest.mark.rule("20.68")
def test_an_entry_hex_that_the_enemy_holds_gives_way_to_the_nearest():
    field = in_column("M60", "301", second="T62 1001")
    assert list(field.game.decision(US).choices(["move", "301"])) == ["0901", "1101"]
    field = in_column("M60", "301", second="T62 1001, T62 0901")
    assert field.refused(US, "move 301 1001") == "7.21"
    assert field.refused(US, "move 301 0801") == "20.42"
    field.give(US, "move 301 1101")


@pytest.mark.rule("20.64")
def test_a_unit_is_out_of_play_until_it_enters_and_then_meets_lanes_and_mines():
    field = arriving("Inf", "Rcp 1004, mine 1001", enemy=["511 OF 1001"], terrain={"woods": "1001"})
    assert field.game.view(SOVIET).on_map(US) == []
    field.give(US, "move 101 1001", dice=[1, 1])
    assert [(event.mode, event.working.modifier) for event in field.events(Attacked)] == [
        ("OF", 0),
        ("mines", 0),
    ]


@pytest.mark.rule("9.11")
def test_a_carrier_cannot_dismount_before_it_has_entered():
    field = arriving("M113, Inf")
    field.give(US, "load 101 601", "done")
    assert field.refused(US, "dismount 601 1001") == "9.11"


@pytest.mark.rule("20.67")
def test_reinforcements_ride_only_with_their_own_force():
    forces = [{"units": "M113, Inf", "enter": f"{edge} edge"} for edge in ("north", "west")]
    field = position("", FAR, armies=first_side(forces=forces))
    field.plot()
    assert field.refused(US, "load 101 602") == "20.41"
    field.give(US, "load 101 601", "load 102 602")


@pytest.mark.rule("12.21")
def test_a_side_with_no_unit_on_the_map_still_places_its_positions():
    army = {"forces": [{"units": "Inf", "enter": "north edge"}], "positions": {"count": 1, "area": "1001"}}
    field = position("position 1001", FAR, armies=(army, {}))
    assert [each.hex for each in field.game.state.positions] == [1001]
    assert [each.hex for each in field.game.view(SOVIET).state.positions] == [1001]


def test_a_unit_that_enters_at_a_corner_does_not_open_a_second_edge_to_its_force():
    field = arriving("3 M60", force={"enter": "north edge, west edge", "one_edge": True})
    field.give(US, "move 301 1001", "move 302 0101")
    assert field.refused(US, "move 303 0110") == "20.42"
    field.give(US, "move 303 1201")


@pytest.mark.rule("13.24")
def test_a_unit_cannot_overrun_from_off_the_map():
    assert arriving("M60", "Inf 1001").refused(US, "overrun 301 1001 1002") == "13.24"


@pytest.mark.rule("20.68")
def test_an_entry_hex_that_the_enemy_holds_gives_way_even_with_a_friendly_helicopter_over_it():
    field = in_column("OH58, M60", "721", "301", second="T62 1001")
    field.give(US, "move 721 1001")
    assert list(field.game.decision(US).choices(["move", "301"])) == ["0901", "1101"]
