"""MechWar '77's rules, as a player reaches them by keys."""

from engine.mechwar77.battle import Battle
from engine.mechwar77.events import Attacked, Revealed
from engine.mechwar77.state import Prize
from saves.seats import HUMAN, Seats
from saves.table import Table
from tests.mechwar77.positions import SOVIET, US, position
from tests.tui.terminal import Terminal
from tests.tui.test_keys import write
from tui.text import LIT


def sit(first, second="T62 2828", size=(80, 24), **setting):
    return Terminal.at(position(first, second, **setting).game, size=size)


def moving(first, second="T62 2828", **setting):
    """All of the first side is plotted to move, and it is their turn to."""
    return sit(first, second, **setting).press("M").done().done()


def plots(terminal):
    return [line.removeprefix("plot ") for line in terminal.game.view(US).draft_lines()]


def hexes(terminal, side=US):
    return {id: unit.hex for id, unit in terminal.game.units[side].items()}


def test_the_soviet_first_turn_of_the_mechanized_assault_takes_few_keys():
    terminal = Terminal.of("mechwar77/21.3", players=("human", "idle"))
    terminal.press("a").done().press("a").done()
    start = hexes(terminal, 0)
    terminal.press("M").done().press("g").type("muhl").press("enter c").skip()
    terminal.done()
    assert terminal.game.state.turn == 2
    assert terminal.presses < 30
    grid, goal = terminal.game.grid, terminal.game.board.places["Mühlhausen"][0]
    nearer = [
        id
        for id, hex in hexes(terminal, 0).items()
        if hex and grid.distance(hex, goal) < grid.distance(start[id], goal)
    ]
    assert len(nearer) >= 0.9 * len(start)


def test_a_target_shows_its_exact_odds_and_lights_its_column():
    terminal = sit("M60 1010", "T62 1017", terrain={"hilltop": "1017"}, size=(160, 48))
    assert terminal.marked("target") == {1017}
    assert "16 - 2 (range 7) - 14 = 0, die - 3 (hilltop): Pin 4/6" in terminal.press("t").text
    lit = [
        line.plain[s.start : s.end].strip() for line in terminal.lines for s in line.spans if s.style == LIT
    ]
    assert lit == ["0", "-", "-~", "Pin~", "Pin~", "Pin~", "Pin~"]


def test_a_blocked_shot_is_refused_with_its_case_and_the_blocker_is_marked():
    terminal = sit("M60 1010", "T62 1015", terrain={"woods": "1012"}).press("1015")
    assert "blocked by woods in 1012. [11.11]" in terminal.text
    assert terminal.marked("blocker") == {1012}
    assert not plots(terminal.press("enter"))


def test_the_sight_overlay_shows_what_a_hex_sees_and_what_blocks_it():
    terminal = sit("M60 1010", terrain={"woods": "1012"}).press("v")
    assert {1012, 2010} <= terminal.marked("seen")
    assert 1014 not in terminal.marked("seen")
    assert "Range 4. The line to 1014 is blocked" in terminal.press("1014").text
    assert not terminal.press("v").marked("seen")


def test_everyone_who_can_fires_at_one_hex_and_one_undo_takes_it_all_back():
    terminal = sit("M60 1010, M60 1110, M60 2901, M125 0910", "T62 1015").press("1015 e")
    assert plots(terminal) == ["201 DF 1015 T", "301 DF 1015 M", "302 DF 1015 M"]
    assert not plots(terminal.press("u"))


def test_every_task_can_be_plotted_by_keys():
    terminal = sit("Inf 1014, M125 0910, M125 0810, M60 1010", "Bmp 1015", armies=({"artillery": [7]}, {}))
    terminal.press("c enter")
    terminal.press("s 1212 enter b o 1020 enter 1515 i w enter")
    assert plots(terminal) == ["101 CA 1015", "201 IF 1212 S", "202 CB T", "301 OF 1020 M", "A1 IF 1515 L"]
    assert set(range(1011, 1021)) <= terminal.marked("lane") | terminal.marked("target") | terminal.marked(
        "path"
    )


def test_the_sheet_is_edited_in_place_for_several_units_and_repeats_next_turn():
    terminal = sit("M60 1010, M60 1110, M60 1210", "T62 1020", terrain={"town": "1020"})
    terminal.press("tab down space space o 1117 enter")
    assert plots(terminal) == ["302 OF 1117 M", "303 OF 1117 M"]
    terminal.done().done()
    assert terminal.game.state.turn == 2
    assert plots(terminal.press("r")) == ["302 OF 1117 M", "303 OF 1117 M"]


def test_a_move_shows_its_reach_path_and_cost_before_it_is_made():
    terminal = moving("M60 1010", terrain={"woods": "1011"})
    assert 1004 in terminal.marked("reach")
    assert 1003 not in terminal.marked("reach")
    assert "3 of 6 MP by 1011" in terminal.press("1011").text
    assert "5 of 6 MP by 1011 1012 1013" in terminal.press("w 1013").text
    assert hexes(terminal) == {"301": 1010}
    assert terminal.press("enter").game.units[US]["301"].spent == 10


def test_a_destination_is_remembered_until_the_unit_arrives():
    terminal = sit("M60 1001").press("1015")
    assert "1007 this turn, 1015 in about 3" in terminal.text
    terminal.press("enter")
    for row in (7, 13, 15):
        terminal.done().done().press("a")
        assert hexes(terminal) == {"301": 1000 + row}
        terminal.done().press("r")
    assert not plots(terminal)


def test_a_column_keeps_to_the_road_and_a_formation_keeps_its_shape():
    road = {"north road": " ".join(str(hex) for hex in range(1001, 1030))}
    column = moving("M60 1001, M60 1002, M60 1003", roads=road).press("1029 c")
    assert hexes(column) == {"301": 1013, "302": 1014, "303": 1015}
    assert hexes(column.press("u")) == {"301": 1001, "302": 1002, "303": 1003}
    line = moving("M60 1010, M60 1110, M60 1410").press("1114 f")
    assert hexes(line) == {"301": 1114, "302": 1213, "303": 1514}


def test_a_group_stops_when_it_draws_fire():
    terminal = sit("M60 1010, M60 1009", "T62 1512").press("M").done().press("o 0812 enter").done()
    terminal.press("1020 e")
    assert any(isinstance(moment.event, Attacked) for moment in terminal.sitting.recent)
    assert hexes(terminal)["302"] == 1009


def test_mounting_and_dismounting_take_one_key():
    terminal = moving("Inf 1010, M113 1011").press("m")
    assert terminal.game.units[US]["101"].carrier == "601"
    terminal.done().press("m").done().done().press("1009 m")
    assert hexes(terminal) == {"101": 1010, "601": 1009}


def test_an_overrun_shows_both_sides_odds_and_offers_its_exits():
    terminal = moving("M60 1010", "Inf 1012").press("1011 enter 1012")
    assert "Overrun 1012: 16 -" in terminal.text
    assert "1 counterattack" in terminal.text
    terminal.press("enter enter")
    modes = [event.mode for _, event in terminal.table.events(SOVIET) if isinstance(event, Attacked)]
    assert modes == ["overrun", "counterattack"]


def test_exit_heads_for_the_edge_and_leaves():
    terminal = moving("M60 1022", armies=({"exits": [{"area": "south edge"}]}, {})).press("x")
    assert hexes(terminal) == {"301": 1028}
    terminal.done().press("r").done().done().press("a")
    assert terminal.game.units[US]["301"].status == "exited"


def test_ending_the_phase_offers_the_least_move_to_those_who_owe_one():
    terminal = moving("M60 1010, M60 1210").press("d")
    assert "must move [7.12]. Yet to do so: 301 302" in terminal.text
    terminal.press("d")
    assert hexes(terminal) == {"301": 1010, "302": 1210}
    assert terminal.game.state.turn == 2


def test_a_unit_climbs_out_of_its_position_and_goes_back_in():
    terminal = moving("Inf 1010, position 1010, M60 2020")
    assert terminal.game.units[US]["101"].inside
    terminal.press("i")
    assert not terminal.game.units[US]["101"].inside
    terminal.done().press("m").done().done().press("i")
    assert terminal.game.units[US]["101"].inside


def test_the_fire_plan_is_a_grid_that_can_be_suggested_and_changed():
    terminal = Terminal.of("mechwar77/21.3", open=True).press("tab down right 2020 w enter a")
    plan = {(m.turn, m.battery): (m.hex, m.pattern) for m in terminal.game.state.secrets[0].plan}
    assert len(plan) == 18
    assert plan[2, "A2"] == (2020, "L")
    assert "2020 L" in terminal.text


def test_a_set_up_can_be_made_by_hand_and_a_wrong_hex_is_refused():
    terminal = Terminal.of("mechwar77/21.6", players=("idle", "human")).skip()
    assert "[20.41]" in terminal.press("5501 enter").text
    terminal.press("3011 enter c enter")
    units = terminal.game.units[1]
    assert (units["101"].hex, units["102"].carrier) == (3011, "601")
    terminal.press("3011 x * 2606 enter")
    assert all(unit.hex and terminal.game.grid.distance(unit.hex, 2606) <= 2 for unit in units.values())


def test_the_panes_show_losses_the_turn_and_the_score():
    terminal = sit("M60 1010", "Bmp 1011, T62 2828", size=(160, 48), terrain={"woods": "2020"})
    terminal.press("t enter").done().done()
    assert "Destroyed: 1 Bmp (value" in terminal.press("F").text
    assert "1 [2] 3" in terminal.press("V").text
    assert "301 fires at Soviet Bmp" in terminal.press("L").text
    assert "marks a reconstructed value" in terminal.press("C").text
    assert "woods" in terminal.press("K").text


def sheet(terminal):
    """The rows of the sheet, as far as they fit."""
    return [" ".join(line.plain[2:].strip(" >").split()) for line in terminal.frame.side]


def test_the_choice_of_a_town_shows_it_and_plotting_there_sets_no_destination():
    terminal = Terminal.of("mechwar77/21.2", players=("idle", "human")).skip()
    place_of = terminal.game.board.place_of
    assert place_of[terminal.sitting.cursor] == "Werneck"
    assert place_of[terminal.press("n").sitting.cursor] == "Eßleben"
    assert "until it is placed" in terminal.press("enter").skip().text
    terminal.press("M")
    assert len(terminal.game.state.secrets[1].plots) == 9
    assert not terminal.table.memos(1)


def helpless(**army):
    """The sheet of a side whose one counter is disrupted."""
    game = position("M60 1010", "T62 2828", armies=(army, {})).game
    game.units[US]["301"].disruption = 1
    game.restore(game.snapshot())
    game.begin = lambda: None
    return Terminal(Table.start(game, "test", 1, Seats((HUMAN, HUMAN), False, False))).skip()


def test_a_side_with_only_idle_batteries_is_told_that_it_has_nothing_to_plot():
    assert "nothing to plot for this turn" in helpless(artillery=[7], artillery_from=2).text


def test_raiders_are_not_sent_in_on_foot_without_a_warning():
    terminal = Terminal.of("mechwar77/21.7", players=("human", "idle")).skip()
    assert "6 could still mount" in terminal.text
    assert "6 units could ride in, but will not" in terminal.press("* enter d").text
    assert terminal.press("b X a d").skip().kind == "move"
    assert sum(bool(unit.passenger) for unit in terminal.game.units[US].values()) == 6


def test_each_kind_of_minefield_can_be_laid_by_keys():
    mines = [{"count": 1}, {"count": 1, "kind": "defensive"}]
    kit = position("M60 1010", "T62 2828", armies=({"mines": mines}, {})).game.kit
    terminal = Terminal(Table.start(Battle(kit, {}), "test", 1, Seats((HUMAN, HUMAN), True, False))).skip()
    terminal.press("1212 m enter 1313 m")
    assert [(each.hex, each.kind) for each in terminal.game.state.mines] == [
        (1212, "defensive"),
        (1313, "hasty"),
    ]


def test_all_move_leaves_out_a_gun_unless_a_carrier_is_beside_it():
    terminal = sit("M60 2828", "122f 1010, T 1011, 122f 1515").done().press("M")
    assert "001" in terminal.game.state.secrets[SOVIET].plots
    assert "002" not in terminal.game.state.secrets[SOVIET].plots
    terminal.done()
    assert "It cannot move by itself. m: T" in terminal.text
    assert terminal.press("m").game.units[SOVIET]["001"].carrier


def test_enter_climbs_out_of_a_position_and_keeps_the_destination():
    terminal = moving("Inf 1010, position 1010, M60 2020")
    assert "Enter: climb out" in terminal.text
    assert "i in/out" in terminal.text
    terminal.press("1012 enter").done().press("r").done().done().press("a")
    assert hexes(terminal)["101"] == 1011


def test_the_key_bar_offers_the_tasks_that_the_unit_can_take():
    terminal = sit("Inf 1010, M125 1110")
    assert ("c assault" in terminal.text, "b CB" in terminal.text) == (True, False)
    terminal.press("n")
    assert ("c assault" in terminal.text, "b CB" in terminal.text) == (False, True)
    assert "d done" in terminal.text


def test_a_narrow_sheet_shows_passenger_and_destination_and_cuts_no_number_short():
    terminal = sit("M113+Inf 1010").press("1025 enter").done().done()
    assert "601 M113 1010 +101 >1025" in sheet(terminal)
    assert "601 M113 1016 0 MP +101" in sheet(terminal.press("a"))


def test_the_own_hex_is_shown_as_a_move_out_and_back():
    assert "Enter: out and back, 2 of 6 MP" in moving("M60 1010").text


def test_helpless_infantry_is_shifted_off_the_headquarters_from_under_a_helicopter():
    field = position("UH1d 1010, Inf 1010", "T62 2828")
    field.game.state.prize, field.unit(US, "101").pinned = Prize(SOVIET, 1010), True
    terminal = Terminal.at(field.game).done().done()
    assert "h shift" in terminal.text
    assert hexes(terminal.press("1011 h")) == {"101": 1011, "711": 1010}


def test_counterbattery_is_allocated_by_keys_and_not_withheld_without_a_warning():
    field = position("M125 1010", "120m 1020, T62 1012")
    field.give(US, "standing counterbattery ask")
    field.turn(["201 CB"], ["211 IF 1111"], later=[1, 1])
    terminal = Terminal.at(field.game)
    assert "1 unit will withhold fire: 201" in terminal.press("enter").text
    terminal.press("b 2 enter d").skip()
    assert any(getattr(event, "aim", 0) == 1020 for _, event in terminal.table.events(US))


def test_another_shot_at_a_stack_is_let_go_first_by_keys():
    field = position("M60 1010, M60 1016", "Inf 1013, 100a 1013, position 1013")
    field.give(US, "standing target ask")
    field.plot(["301 DF 1013", "302 DF 1013"])
    terminal = Terminal.at(field.game)
    assert "Let M60 302 fire first" in terminal.press("3").text
    assert "does M60 302 attack?" in terminal.press("enter").skip().text


def test_opportunity_fire_is_held_by_one_key():
    terminal = sit("M60 1010", "T62 1512", options={"hold-fire": "on"})
    terminal.press("M").done().press("o 0812 enter").done().press("1014 enter").skip()
    assert "Fire or hold?" in terminal.text
    terminal.press("2 enter").skip()
    assert hexes(terminal) == {"301": 1014}
    assert not any(isinstance(event, Attacked) for _, event in terminal.table.events(SOVIET))


def test_a_review_shows_each_of_several_units_that_are_revealed_together():
    hidden = ({}, {"counters": "hidden"})
    field = position("M60 1010", "T62 2020, T62 2525", armies=hidden)
    terminal = Terminal.at(field.game, (HUMAN, "idle"), open=False).press("M").done().press("s").done()
    reveals = [moment for moment in terminal.sitting.recent if isinstance(moment.event, Revealed)]
    assert [bool(moment.picture.get(moment.event.hex)) for moment in reveals] == [True, True]


def test_the_three_kinds_of_helicopter_are_told_apart_on_the_map():
    tokens = sit("AH1g 1010, UH1d 1011, OH58 1012").frame.scene.tokens
    assert [tokens[hex].short for hex in (1010, 1011, 1012)] == ["AH", "UH", "OH"]


def test_an_overrun_shows_the_counterattacks_of_each_defender():
    text = moving("M60 1010", "Inf 1011, 100a 1011, position 1011").press("1011").text
    assert "2 counterattacks: 15 - 17 = -2: Pin 4/6, D1 1/6. 2 more: 12 - 17 = -5, as -3" in text


def test_an_overrun_that_cannot_be_afforded_is_not_promised():
    terminal = moving("M60 1010", "Inf 1015").press("1014 enter 1015")
    assert "Enter: Overrun" not in terminal.text
    assert "No overrun: Without roads the move takes 7 points; the allowance is 6. [13.4]" in terminal.text


def test_enter_on_a_distant_enemy_says_where_the_tank_will_go():
    terminal = moving("M60 1010", "Inf 1013").press("1013")
    assert "Enter: 1012 this turn" in terminal.text
    assert "No overrun: M60 301 must start" in terminal.text
    assert hexes(terminal.press("enter")) == {"301": 1012}


def test_a_unit_that_reaches_a_position_keeps_the_keys_so_that_it_can_go_inside():
    terminal = moving("M60 1010, M60 2020, position 1012").press("1012 enter")
    assert "M60 301: i takes it inside the position" in terminal.text
    assert terminal.press("i").game.units[US]["301"].inside
    assert terminal.sitting.desk.current == "302"


def test_a_unit_that_may_not_exit_is_told_why_and_not_sent_to_the_edge():
    exits = {"exits": [{"area": "north edge", "types": ["M113"]}]}
    terminal = moving("M60 1020, M113 1220", armies=(exits, {})).press("x")
    assert "Only these may exit: M113." in terminal.text
    assert hexes(terminal.press("* x")) == {"301": 1020, "601": 1214}


def test_an_exit_that_has_closed_says_so():
    terminal = sit("M60 1020", armies=({"exits": [{"area": "north edge", "to_turn": 1}]}, {}))
    terminal.done().done().press("M").done().done()
    assert "You could exit only through turn 1." in terminal.press("x").text


def test_a_refused_shot_gives_the_reason_of_the_weapon_that_suits_the_target():
    assert "The range is 7, and Inf 101 reaches 5." in sit("Inf 1010", "Inf 1017").press("1017").text
    soviet = sit("M60 1011", "Inf 1010").done()
    assert "12 - 17 = -5 is below the table's -3." in soviet.press("1011").text
    assert "only by close assault" in sit("M60 1015", "Inf 1010").done().press("1015").text


def test_a_close_assault_that_is_impossible_says_why():
    assert "7 - 14 = -7 is below the table's -3." in sit("Inf 1010", "T62 1011").press("1011 c").text


def test_a_lane_says_what_its_weapon_will_fire_at():
    terminal = sit("Inf 1010").press("o 1014")
    assert "OF R at 1014: the first Soft target or helicopter" in terminal.text
    assert "w changes the weapon" in terminal.text
    assert "OF G at 1014: the first ground vehicle" in terminal.press("w").text


def test_a_shot_shows_its_chance_of_using_up_the_ammunition():
    assert "Runs out and leaves play 2/6." in sit("M150 1010", "T62 1015").press("t").text
    assert "Missiles run out 3/6." in sit("Inf 1010", "T62 1015").press("t").text
    assert "/6. Runs out" not in sit("UH1d 1015", "Z23 1010").done().press("t").text


def test_the_reason_that_a_gun_cannot_be_picked_up_fits_a_narrow_screen():
    terminal = sit("M60 2020", "122f 1010, T 1515").done().press("* m").done()
    assert "both plotted MV. [9.13]" in terminal.text


def test_the_hints_of_a_move_name_the_player_s_own_keys():
    write('[keys]\na = "f2"\nm = "f3"')
    assert "f2: on toward 1025." in sit("M60 1010").press("1025 enter").done().done().text
    terminal = sit("M60 2020", "122f 1010, T 1011").done().press("M").done()
    assert "f3: T 621 picks up 122f 001." in terminal.text
