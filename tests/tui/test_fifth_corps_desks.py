"""The ground game of Fifth Corps, as a player reaches it by keys."""

import pytest

from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from saves.table import Table
from tests.fifth_corps.positions import position
from tests.fifth_corps.skies import NATO_FOG, new_turn, skies
from tests.tui.fifth_corps import levels, orders, sit, where
from tests.tui.terminal import Terminal

RIVER = {"hexsides": dict.fromkeys(("river", "bridge"), "2020/2021 2021/2022 3020/3021")}


def raid(**table):
    """At the Pact's first move."""
    terminal = Terminal.of("fifth-corps/rhein-main-raid", **table)
    return terminal.press("a").done().press("a").done()


def test_the_rhein_main_raid_is_played_to_its_verdict_by_keys_at_80_by_24(tmp_path):
    terminal = raid(players=("human", "idle"), path=tmp_path / "game.toml")
    terminal.press("2621 enter 1409 enter 1114 e")
    for _ in range(40):
        if terminal.skip().game.state.verdict:
            break
        terminal.press("a").skip().done()
    assert terminal.game.state.verdict.winner == PACT
    assert "The game is over" in terminal.text
    assert terminal.presses < 120
    assert Table.open(tmp_path / "game.toml").game.state.verdict


def test_a_column_comes_on_in_one_gesture_and_goes_on_to_its_destination():
    terminal = raid(open=True).press("2621")
    assert "Bring on column 20g-a (R29 RG20 T1 DG20 AH20)" in terminal.text
    shown = terminal.sitting.desk.preview().lines[1].plain
    terminal.press("enter")
    column = ["R29", "RG20", "T1", "DG20", "AH20"]
    assert shown == ", ".join(f"{id} {where(terminal, id)}" for id in column)
    assert "Bring on column 20g-b" in terminal.text
    assert "Bring on column 20g-a" in terminal.press("u").text
    assert not any(where(terminal, id) for id in column)

    entered = where(terminal.press("2621 enter"), "R29")
    assert "will never enter" in terminal.press("d").text
    terminal.press("d").skip().done().press("a")
    assert where(terminal, "R29") % 100 < entered % 100
    assert terminal.game.units["R29"].flipped


def test_the_path_its_cost_and_the_friction_show_before_a_move():
    terminal = sit(position("R29:2 2020, RG20 2020", "U236 1010")).press("2023")
    assert "Enter: to 2023 for 3 OP, 9 left. FP then: R29 3/5, RG20 1/5" in terminal.text
    assert terminal.marked("path") == {2021, 2022, 2023}
    assert {2032} <= terminal.marked("reach") - {2033}
    terminal.press("2020 space 2220 w 2222 enter")
    assert (where(terminal, "R29"), where(terminal, "RG20")) == (2222, 2020)
    assert "2220" in orders(terminal)[-1]
    token = terminal.press("h").frame.scene.tokens[2222]
    assert (token.short, token.flag) == ("M3/5", "f")


def test_a_group_move_leaves_a_unit_that_it_would_wear_out_to_the_player():
    terminal = sit(position("R29:4 2020, R67 2120", "U236 1010")).press("2025 e")
    assert (where(terminal, "R29"), where(terminal, "R67")) == (2020, 2025)
    assert "Left to you" in terminal.text


def test_a_move_that_would_stop_a_friend_attacking_says_so():
    terminal = sit(position("TB20 2018, R29 2020", "U236 2021")).press("2020")
    assert "Then R29 cannot attack in this phase [8.32]" in terminal.text


def test_units_flip_in_bulk_and_ending_the_phase_warns_of_the_rest():
    terminal = sit(position("R29 2020, R67 2120, T1 2220, R117 2320", "U236 1010")).press("c f")
    assert levels(terminal, "R29 R67 T1 R117") == [1, 1, 1, 0]
    assert "1 unit unflipped, frozen this turn (9.52): R117" in terminal.press("d").text
    terminal.press("f").skip()
    assert terminal.game.units["R117"].flipped
    assert terminal.sitting.seat == NATO


def test_an_attack_is_built_up_with_its_three_kinds_side_by_side():
    field = position(
        "R29 2018, DG20 2017, RK20 2016, AH20 2010", "U236 2021", armies=({"chemicals": [2], "ew": [1]}, {})
    )
    terminal = sit(field).press("t")
    assert "close in at 2020 for 2 OP" in terminal.text
    terminal.press("enter enter")
    assert "Column 4: 13 to 8 = 1-1, flat row" in terminal.text
    assert ">prep. 0/1 1/1 1/1 1/1 1/0 1/0 hasty 1/1 1/1 1/1 1/0 1/0 1/0" in terminal.text

    terminal.press("a n space n space c j")
    played, supported = len(terminal.table.history), terminal.sitting.desk.prospect.working
    assert "chemicals +2" in terminal.text
    assert "prepared< hasty march OP 6 3 2" in terminal.press("C").text
    hasty = terminal.press("k").sitting.desk.prospect.working
    assert {term.what for term in hasty.attack} == {"R29", "AH20"}  # 11.23
    assert len(terminal.table.history) == played

    terminal.press("left enter 6").skip().press("6")
    fought = [event for _, event in terminal.table.events(PACT) if isinstance(event, Fought)][-1]
    assert (fought.attack, fought.column) == (supported.attack, supported.column)
    assert {"fire DG20", "fire RK20 2", "fire AH20", "jam"} < set(orders(terminal))


def test_a_typed_attack_opens_the_sheet_for_its_support_and_can_be_called_off():
    terminal = sit(position("R29 2020, DG20 2017", "U236 2021")).press(":").type("attack 2021 prepared R29")
    assert "18 to 8" in terminal.press("enter space").text
    assert (terminal.press("escape").kind, terminal.game.units["R29"].spent) == ("operate", 0)


def test_other_stacks_join_an_attack_from_its_sheet():
    terminal = sit(position("R29 2020, R67 2022", "U236 2021")).press("t enter space")
    assert "extra hex +1" in terminal.text
    assert "hasty barred [8.33]" in terminal.text
    assert "attack 2021 prepared R29 R67" in orders(terminal.press("enter"))


def test_an_attack_that_could_destroy_the_attacker_is_questioned_and_enter_goes_back():
    terminal = sit(position("R29:4 2020", "U236 2021")).press("t enter")
    assert "R29 is destroyed on 5 in 6" in terminal.text
    assert "This may destroy a unit" in terminal.press("enter").text
    assert not terminal.press("enter").game.state.combat
    terminal.press("enter y 6")
    assert "R29" not in terminal.game.units


def test_a_typed_move_that_could_destroy_its_unit_is_questioned_too():
    terminal = sit(position("R29 2020, T1 2021", "U236 3030")).press(":").type("move R29 2021").press("enter")
    assert "This may destroy a unit" in terminal.text
    assert terminal.press("enter").game.units["R29"].hex == 2020


def test_the_defender_picks_support_and_a_retreat_and_the_attacker_an_advance():
    field = position("R29 2020, TB20 2020", "A11 2021, HW11 2025")
    terminal = sit(field, "standing guns ask", "standing retreat ask").press("t enter enter").skip()
    assert (terminal.kind, terminal.sitting.seat) == ("defend", NATO)
    assert "18 to 3" in terminal.press("x").text
    assert "18 to 6" in terminal.press("space").text
    terminal.press("x enter 1").skip()
    assert "Stand: take 3 FP, leaving A11 3/3" in terminal.text
    terminal.answer("Retreat 2022 2023: take 1 FP, leaving A11 1/3")
    terminal.answer("Advance R29 TB20 2021 2022")
    assert [where(terminal, id) for id in ("A11", "R29", "TB20")] == [2023, 2022, 2022]
    assert "Move or attack with R29 TB20: 6 OP left" in terminal.text


def test_artillery_fires_counterbattery_at_the_enemy_under_the_cursor():
    terminal = sit(position("DG20 2020", "HW11 2023")).press("t")
    assert "Enter: counterbattery fire" in terminal.text
    assert "battery DG20 HW11" in orders(terminal.press("enter enter"))


def test_a_unit_leaves_the_map_after_a_look_at_what_it_scores():
    victory = {
        "exits": [{"times": [1]}],
        "levels": [{"winner": "Pact", "name": "a", "least": 1}, {"winner": "NATO", "name": "b"}],
    }
    terminal = sit(position("R29 0103", "U236 3030", armies=({"exit": "west edge"}, {}), victory=victory))
    assert "That scores 12 VP" in terminal.press("x").text
    assert "Pact Victory Points: 12" in terminal.press("enter").skip().press("V").text


def test_bridges_are_tried_many_at_once_and_again_each_turn():
    terminal = sit(position("R29 2020", "U236 1010", ground=RIVER)).press("b")
    assert "Enter: try 2020/2021 (close and long range): 86%" in terminal.text
    assert len(terminal.press("*").frame.scene.hexsides) == 3
    terminal.press("r")
    for die in "166":
        terminal.skip().press(die)
    assert terminal.game.state.blown == ["2020/2021"]
    assert "Bridges tried each turn: 2021/2022, 3020/3021" in terminal.skip().press("P").text
    assert terminal.frame.scene.bridge(2020, 2021) == "blown"
    terminal.press("x escape").done().done()
    assert "Demolition of the bridge 3020/3021" in terminal.text


def test_the_list_of_bridges_stays_open_and_tells_each_outcome():
    terminal = Terminal.at(position("R29 2020", "U236 1010", ground=RIVER).game).press("2025 b enter")
    assert "The bridge 2020/2021 is down: die" in terminal.text
    terminal.press("enter enter")
    assert orders(terminal)[-3:] == ["blow 2020/2021", "blow 2021/2022", "blow 3020/3021"]
    assert "Move or attack with R29" in terminal.press("escape").text
    assert terminal.sitting.cursor == 2025
    assert "Destroy bridges" not in terminal.press("f").text


def test_the_overlays_show_zones_supply_and_range():
    terminal = sit(position("R29:5 2020, DG20 0145", "U236 1010, HW11 1005")).press("2020 s")
    assert terminal.marked("zone") == set(terminal.game.board.neighbours(1010))
    assert 2020 not in terminal.press("v s").marked("unsupplied")
    assert 2021 in terminal.marked("unsupplied")
    assert {144, 146} <= terminal.press("v a").marked("artillery")
    assert terminal.press("v e").marked("artillery") == set(terminal.game.board.grid.within(1005, 5)) - {1005}


def test_standing_orders_for_a_hex_are_set_on_the_map():
    terminal = sit(position("R29 2020", "U236 1010"), open=False).press("D down enter")
    assert "If 2020 is attacked" in terminal.text
    assert orders(terminal)[-1] == "standing guns all 2020"


def test_the_panes_show_friction_arrivals_and_the_reconstructed_cells():
    terminal = raid(open=True, size=(160, 48))
    assert "20g-a by 2648: R29 RG20 T1 DG20 AH20" in terminal.press("A").text
    assert "Turn 2 NATO G132 G134 G136" in terminal.text
    assert "R29 1/5f" in terminal.press("2621 enter F").text
    assert "- - 6 2/0~" in terminal.press("C").text
    assert "Rhein-Main Air Base 1114, not held" in terminal.press("V").text


@pytest.mark.parametrize(("answer", "hex"), [("enter", 2022), ("y", 2021)])
def test_a_typed_move_is_questioned_if_the_one_before_it_on_the_line_makes_it_dangerous(answer, hex):
    terminal = sit(position("R29 2020, T1 2022, R67 2025", "U236 3030")).press(":")
    terminal.type("move R29 2021; move T1 2021; move R67 2026").press("enter")
    assert "This may destroy a unit" in terminal.text
    assert "What you typed before it stands: 1 order" in terminal.text
    terminal.press(answer)
    assert [where(terminal, id) for id in ("R29", "T1")] == [2021, hex]
    assert where(terminal, "R67") == (2026 if answer == "y" else 2025)


def test_the_desk_plays_on_after_a_typed_line_is_refused_halfway():
    terminal = sit(position("R29 2020", "U236 3030")).press(":").type("move R29 2021; fly").press("enter")
    assert where(terminal, "R29") == 2020
    assert terminal.sitting.desk.decision is terminal.sitting.decision
    assert where(terminal.press("escape 2019 enter"), "R29") == 2019


def test_a_march_of_many_units_is_saved_once(monkeypatch):
    terminal, writes = sit(position("R29 2020, R67 2025, T1 2030", "U236 3030")), []
    monkeypatch.setattr(Table, "_save", lambda table: writes.append(len(table.history)))
    terminal.press("1020 e")
    assert len(orders(terminal)) == 3
    assert writes[-1] == len(terminal.table.history)
    assert len(writes) == 2  # the destinations, and the moves


def waiting_column():
    division = {"units": ["20G"], "enter": "east edge"}
    field = position("", "A11 0145", later=((division,), ()))
    field.give(PACT, "assign 20g-a 0148", "assign 20g-b 0148", "done")
    return sit(field)


def test_the_head_of_a_column_closes_in_alone_so_that_it_can_attack():
    terminal = waiting_column().press("t")
    assert "Prepared, with no support" in terminal.text
    terminal.press("enter")
    assert (where(terminal, "R29"), where(terminal, "RG20")) == (146, 0)
    assert "Prepared attack on 0145 by R29" in terminal.press("enter").text


def test_a_column_that_stops_beside_the_enemy_is_told_that_its_head_loses_the_attack():
    terminal = waiting_column().press("0146")
    assert "R29 cannot attack once the rest follow" in terminal.text
    assert where(terminal.press("enter"), "RG20")


def test_a_force_that_has_destroyed_its_enemy_stays_in_hand_while_it_can_move():
    terminal = sit(position("R29 2020, R67 1010", "A11:2 2021")).press("t enter enter 1").skip()
    terminal.answer("Stand")
    assert "A11" not in terminal.game.units
    assert "Move or attack with R29: 6 OP left" in terminal.text
    assert "Move or attack with R67" in terminal.press("2022 enter").text


def breakthrough(open=True):
    """A11 is destroyed with 2 FP of the result to spare."""
    field = position("R29 2020, TB20 2020, R67 1010", "A11:3 2021")
    return sit(field, open=open).press("t enter enter 1").skip()


def test_an_advance_off_the_path_of_retreat_is_picked_on_the_map():
    terminal = breakthrough()
    assert 2122 in terminal.marked("reach")
    assert "where an advance can end" in terminal.press("2024 e").text
    assert "Advance R29 TB20 2021 2122" in terminal.press("2122 e").text
    assert where(terminal.press("enter"), "R29") == 2122
    assert "Move or attack with R29 TB20: 6 OP left" in terminal.skip().text


def test_between_two_people_the_last_advance_is_followed_by_no_offer_of_another():
    terminal = breakthrough(open=False).answer("Advance R29 TB20 2021")
    assert "No more units can advance" in terminal.text
    assert where(terminal.press("u"), "R29") == 2020


def test_the_answers_to_a_result_show_what_becomes_of_a_helicopter_in_support():
    field = position("R29 2020, TB20 2020, RG20 2020", "A11 2021, AH11:3 2030")
    field.give(NATO, "standing helicopters ask", "standing retreat ask")
    field.give(PACT, "attack 2021 prepared R29", "done")
    field.give(NATO, "fire AH11", "done", dice=[1])
    text = sit(field).text
    assert "Stand: take 2 FP, leaving A11 2/3, AH11 destroyed" in text
    assert "take 1 FP, leaving A11 1/3, AH11 5/5" in text


def test_a_move_onto_a_friend_shows_the_level_that_they_will_share():
    terminal = sit(position("R29:3 2020, TB20 2022", "U236 1010", options={"averaging": "on"})).press("2022")
    assert "If it stays, R29 and TB20 average to 3 FP [7.3]" in terminal.text
    assert levels(terminal.press("enter h"), "R29 TB20") == [3, 3]


def test_the_values_of_a_frozen_unit_line_up_with_the_rest():
    field = position("R29 2020, R67 2120", "U236 1010")
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "done")
    rows = sit(field).sitting.desk.rows
    assert "frozen" in rows["R67"].text
    assert rows["R67"].text.index("10-12") == rows["R29"].text.index("13-15")


def test_the_first_keys_of_the_manual_meet_no_review_of_the_players_own_choices():
    terminal = Terminal.of("fifth-corps/rhein-main-raid", players=("human", "idle")).skip()
    assert where(terminal.press("a d a d 2621 enter"), "R29")


def test_last_turns_sky_is_not_shown_as_this_turns_while_nato_decides_on_chemicals():
    armies = {"ew": [4]}, {"chemicals": [0, 1], "chemicals_once": True}
    field = skies("R29 2030", "U236 1010", NATO_FOG, armies=armies)
    field.give(NATO, "standing chemical-turn ask")
    field.game.state.sky.ew_spent = {"Pact initial": 3}
    new_turn(field)
    terminal = sit(field).press("N")
    assert terminal.kind == "chemical turn"
    assert "fog" not in terminal.text
    assert "Air superiority is yet to be decided Pact EW Points: 4" in terminal.text


def test_a_gun_that_finished_with_its_stack_is_marked_and_flipped_with_the_rest():
    field = position("R29 2021, T1 2121, DG20 2121, TB20 2025", "U236 2020")
    field.attack(PACT, "2020 prepared R29 T1", "fire DG20", die=6)
    field.give(PACT, "halt")
    terminal = sit(field)
    assert "DG20 cannot operate now" in terminal.press("2121 s s").text
    terminal.press("* f")
    assert [terminal.game.units[id].flipped for id in ("TB20", "DG20")] == [True, True]


def test_a_flight_says_which_of_a_moving_stack_it_leaves_finished():
    field = position("R29 2020, AH20 2015", "U236 2030")
    field.give(PACT, "move R29 2018", "convert R29")
    assert "It ends the move of AM2 and AM3 [5.11]" in sit(field).press("2018 s l 2024").text


@pytest.mark.parametrize(("order", "told"), [("move U236 0101", True), ("move U336 1011", False)])
def test_a_conversion_says_so_if_it_ends_the_units_move(order, told):
    field = position("R29 2040", "U336 1010", later=((), [{"units": ["U236"], "enter": "west edge"}]))
    field.give(PACT, "done")
    field.give(NATO, order)
    text = sit(field).press(f"{order[-4:]} s o").text
    assert f"Convert {order[5:9]}" in text
    assert ("its move ends" in text) == told
