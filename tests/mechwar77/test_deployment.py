"""Setting up (20.4)."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.core.errors import IllegalOrder
from engine.core.eyes import SPECTATOR
from engine.mechwar77.scenario import Scenario
from tests.mechwar77.positions import US, Field, position, stock, unplaced
from tests.mechwar77.scenarios.stock_game import StockGame


def setting_up(case, side):
    play = StockGame(case, set_up=False)
    play.to(side, "deploy")
    return play


@pytest.mark.rule("20.41")
def test_a_unit_may_be_placed_moved_and_lifted_within_its_area_but_not_stacked():
    play = setting_up("21.6", 0)
    play.give(0, "place 311 4505", "place 311 4606")

    assert play.refused(0, "place 312 4606") == "8.0"
    assert play.game.refusal(0, "place 312 4405").reason == (
        "T62 312 must set up east of column 44 and north of row 17."
    )
    play.give(0, "place 312 4505", "lift 311", "place 313 4606")
    assert [play.unit(0, id).hex for id in ("311", "312", "313")] == [0, 4505, 4606]


@pytest.mark.rule("20.41")
def test_a_set_up_cannot_be_closed_while_a_unit_is_unplaced():
    play = setting_up("21.6", 0)
    play.give(0, *play.game.decision(0).suggestion(Random(1)), "lift 330", "unload 101")

    assert play.game.refusal(0, "done").reason == "These are still to be placed: 101 330."
    play.give(0, "place 330 5001", "load 101 601", "done")
    assert play.asked() == (1, "deploy")


@pytest.mark.rule("20.41")
def test_a_passenger_goes_where_its_carrier_is_placed():
    play = setting_up("21.6", 0)
    play.give(0, "place 101 4505", "load 101 601", "place 601 4606")

    assert (play.unit(0, "101").hex, play.game.at(4505)) == (4606, [])
    assert play.refused(0, "place 101 4505") == "9.4"
    assert play.refused(0, "load 102 601") == "9.12"
    assert play.refused(0, "load 102 311") == "9.5"


@pytest.mark.rule("20.41")
def test_an_area_spills_into_the_next_hexes_only_if_too_small_with_every_carrier_loaded():
    def hexes(units):
        soviet = {"forces": [{"units": units, "area": "1010-1011"}]}
        sides = [{"name": "Soviet", **soviet}, {"name": "U.S.", "forces": [{"units": "M60", "area": "0110"}]}]
        scenario = msgspec.convert({"title": "Tight", "turns": 1, "sides": sides, "victory": {}}, Scenario)
        field = Field(replace(stock(), scenario=scenario))
        return field.game.decision(0).choices(["place", "311"])

    assert list(hexes("T62, Inf, Bmp")) == ["1010", "1011"]
    assert len(hexes("2 T62, Inf, Bmp")) == 10


def test_clear_takes_back_units_mines_and_positions():
    play = setting_up("21.5", 1)
    before = play.game.snapshot()
    play.give(
        1, *play.game.decision(1).suggestion(Random(1)), "lift 601", "lift 101", "load 101 601", "clear"
    )

    assert play.game.snapshot() == before


@pytest.mark.parametrize(
    "order",
    ["place", "place 311", "place 311 north", "place 999 4505", "load 101", "mine 4505", "move 311 4505"],
)
def test_a_garbled_order_is_refused_and_changes_nothing(order):
    assert setting_up("21.6", 0).refused(0, order)


@pytest.mark.rule("20.42")
def test_a_force_that_starts_off_the_map_lines_up_and_then_enters_in_the_first_movement_phase():
    play = setting_up("21.4", 0)
    assert (play.state.turn, play.state.phase) == (1, "Movement")
    assert play.refused(0, "done") == "20.63"
    play.give(0, "load 101 602", "place 602 0110", "place 102 0111", "place 301 0110")
    play.to(0, "move")
    assert play.refused(0, "move 602 0112") == "20.42"
    assert play.refused(0, "move 301 0110") == "20.63"
    play.give(0, "move 602 0110", "move 102 0111")

    assert [play.unit(0, id).hex for id in ("602", "101", "102")] == [110, 110, 111]


@pytest.mark.rule("20.66")
def test_a_later_reinforcement_picks_its_entry_hex_as_it_moves():
    play = StockGame("21.2")
    play.until(3)
    play.to(0, "deploy")
    assert play.refused(0, "place 711 0110") == "20.66"
    play.give(0, "load 101 711", "done", "move 711 0110")

    assert play.unit(0, "101").hex == 110


def test_a_suggested_post_spreads_its_units_over_its_entry_hexes():
    play = setting_up("21.4", 0)
    play.to(0, "move")
    columns = dict(play.state.secrets[0].columns)

    assert [columns[id] for id in ("301", "302", "303", "304")] == [116, 115, 116, 117]


@pytest.mark.rule("20.42")
def test_a_column_must_be_formed_before_it_enters():
    play = StockGame("21.1")
    play.to(1, "deploy")

    assert play.refused(1, "done") == "20.63"
    assert play.refused(1, "place 301 3201") == "20.41"
    play.give(1, "place 302 3101", "place 301 3101")
    assert play.game.view(1).draft_lines() == ["place 302 3101", "place 301 3101"]


@pytest.mark.rule("20.43")
@pytest.mark.parametrize(("case", "side"), [("21.5", 1), ("21.6", 0)])
def test_nothing_of_a_set_up_shows_until_it_is_closed(case, side):
    play = setting_up(case, side)
    before = [play.game.view(eye).dump() for eye in (1 - side, SPECTATOR)]
    play.give(side, *play.game.decision(side).suggestion(Random(1)))

    assert [play.game.view(eye).dump() for eye in (1 - side, SPECTATOR)] == before


@pytest.mark.rule("20.43")
@pytest.mark.parametrize(("option", "face_down"), [("off", 0), ("on", 25)])
def test_with_limited_intelligence_every_counter_sets_up_face_down(option, face_down):
    play = StockGame("21.6", {"limited-intelligence": option}, set_up=False)
    play.to(1, "deploy")

    seen = play.seen(1, 0).values()
    assert (len(seen), sum(id.startswith("?") for id in seen)) == (25, face_down)


@pytest.mark.rule("20.41")
def test_a_dummy_needs_a_hex_of_its_own_in_a_small_area_since_it_cannot_ride():
    force = {"units": "M113, M60", "area": "1010-1011", "dummies": 1, "dummies_as": ["Inf"]}
    assert len(unplaced({"forces": [force]}).game.decision(US).choices(["place", "301"])) == 10


@pytest.mark.rule("20.41")
def test_a_chosen_town_that_is_too_small_spills_into_the_next_hexes():
    field = unplaced({"forces": [{"units": "30 M60", "towns": ["Werneck"]}]})
    field.give(US, "town Werneck")
    field.plot()
    assert (
        len(field.game.decision(US).choices(["place", "301"])) >= 30 > len(field.game.board.places["Werneck"])
    )


def test_a_force_too_large_for_the_whole_map_is_offered_all_of_it():
    field = unplaced({"forces": [{"units": "3 M60", "area": "0101"}]}, out_of_play="columns 2-58, rows 3-34")
    assert list(field.game.decision(US).choices(["place", "301"])) == ["0101", "0102"]


def test_only_a_counter_that_stands_on_the_map_can_be_lifted():
    play = setting_up("21.6", 0)
    play.give(0, "load 101 601", "place 601 4505")

    assert play.refused(0, "lift 311") == play.refused(0, "lift 101") == "20.41"
    assert "is mounted" in play.game.refusal(0, "lift 101").reason


@pytest.mark.rule("11.5")
def test_only_a_dummy_imitates_another_type():
    field = unplaced({"forces": [{"units": "M60, M113", "area": "anywhere", "dummies": 1}]})

    assert field.refused(US, "imitate 601 M60") == "11.5"
    field.give(US, "imitate D1 M113", "place D1 1010")
    assert [piece.kind for piece in field.game.view(US).picture()[1010]] == ["M113"]


def test_a_force_that_must_start_mounted_may_walk_only_once_its_carriers_are_full():
    field = unplaced({"forces": [{"units": "M113, 2 Inf", "area": "anywhere", "mounted": "must"}]})
    field.give(US, "place 601 1010", "place 101 1011", "place 102 1012")

    assert field.game.refusal(US, "done").reason == "Inf 101 must be mounted."
    field.give(US, "load 101 601", "done")


@pytest.mark.rule("20.41", "18.13")
@pytest.mark.parametrize(("load", "hexes"), [("Inf", 2), ("100a", 10)])
def test_a_small_area_counts_on_a_helicopter_to_carry_infantry_but_not_a_gun(load, hexes):
    field = unplaced({"army": "Soviet", "forces": [{"units": f"T62, UH, {load}", "area": "1010-1011"}]})

    assert len(field.game.decision(US).choices(["place", "311"])) == hexes
    field.give(US, *field.game.decision(US).suggestion(Random(1)), "done")


@pytest.mark.rule("8.1")
@pytest.mark.parametrize("mounted", ["may", "must"])
def test_a_set_up_cannot_be_closed_on_a_stack_whose_position_was_taken_back(mounted):
    force = {"units": "Inf, 100a", "area": "anywhere", "mounted": mounted}
    field = unplaced({"army": "Soviet", "forces": [force], "positions": {"count": 1}})
    field.give(US, "position 1010", "place 101 1010", "place 011 1010", "remove 1010")

    assert field.refused(US, "done") == "8.0"


@pytest.mark.rule("20.41")
@pytest.mark.parametrize(
    ("force", "hexes"),
    [
        ({"units": "M60, M113, Inf"}, 2),
        ({"units": "M60, M113, Inf", "mounted": "never"}, 10),
        ({"units": "2 M60", "dummies": 1, "dummies_optional": True}, 2),
    ],
    ids=["one may ride", "none may ride", "a dummy that may be left out"],
)
def test_a_small_area_spills_only_for_counters_that_must_have_a_hex(force, hexes):
    field = unplaced({"forces": [{"area": "1010-1011", **force}]})
    assert len(field.game.decision(US).choices(["place", "301"])) == hexes


@pytest.mark.rule("7.21")
def test_only_a_unit_on_foot_sets_up_in_a_swamp():
    assert position("Inf 1010", "T62 3030", terrain={"swamp": "1010"}).unit(US, "101").hex == 1010
    with pytest.raises(IllegalOrder, match=r"\[7\.21\]"):
        position("M60 1010", "T62 3030", terrain={"swamp": "1010"})


@pytest.mark.rule("20.41")
def test_a_unit_sets_up_on_another_forces_carrier_only_within_its_own_area():
    field = unplaced({"forces": [{"units": "M113", "area": "1010-1011"}, {"units": "Inf", "area": "1011"}]})
    field.give(US, "place 601 1010")

    assert field.refused(US, "load 101 601") == "20.41"
    field.give(US, "place 601 1011", "load 101 601", "done")


def test_a_hex_is_mined_only_once():
    field = unplaced({"forces": [{"units": "M60", "area": "anywhere"}], "mines": [{"count": 2}]})
    field.give(US, "mine 1010")

    assert field.game.refusal(US, "mine 1010").reason == "1010 is mined already."


def test_it_makes_no_difference_whether_a_carrier_is_loaded_before_it_is_placed_or_after():
    def pictured(*orders):
        field = unplaced({"forces": [{"units": "M113, Inf", "area": "anywhere"}]})
        field.give(US, *orders)
        return field.game.view(US).picture()

    assert pictured("place 601 1010", "load 101 601") == pictured("load 101 601", "place 601 1010")


def test_an_optional_dummy_that_is_left_out_is_not_in_play():
    field = unplaced(
        {"forces": [{"units": "M60", "area": "anywhere", "dummies": 1, "dummies_optional": True}]}
    )
    field.give(US, "place 301 1010", "done")

    assert [row.id for row in field.game.view(US).unit_rows()] == ["301"]
    assert field.refused(US, "plot D1 MV") == "5.0"


def test_closing_a_line_up_lists_the_infantry_that_a_free_carrier_could_take():
    army = {"forces": [{"units": "2 M113, 2 Inf", "enter": "north edge"}]}
    field = position("", "T62 3030", armies=(army, {}))
    field.plot()
    field.give(US, "load 101 601")

    assert field.game.decision(US).forfeits() == ["1 unit could ride in, but will not: 102"]
    field.give(US, "load 102 602")
    assert field.game.decision(US).forfeits() == []
