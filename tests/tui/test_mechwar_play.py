"""What MechWar '77's screen says and does once the fighting has begun."""

from engine.core.events import Piece
from engine.mechwar77.events import Attacked, Moved
from saves.seats import HUMAN, Seats
from saves.table import Table
from tests.mechwar77.positions import SOVIET, US, position
from tests.tui.terminal import Terminal
from tests.tui.test_mechwar_desks import helpless, hexes, moving, plots, sit
from tui.commands.show import event_lines
from tui.panes import log_lines
from tui.review import moments

# The review


def driven_past(*plot, answer=()):
    """A drive past a tank whose player is asked before it fires, and the history index at which it began."""
    game = position("M60 1010", "T62 1512", options={"hold-fire": "on"}).game
    game.begin = lambda: None
    table = Table.start(game, "test", 1, Seats((HUMAN, HUMAN), True, False))
    table.give(US, "plot 301 MV", "done")
    table.give(SOVIET, *plot, "done")
    start = len(table.history)
    table.give(US, "move 301 1011 1012 1013 1014")
    if answer:
        table.give(SOVIET, answer)
    assert sum(isinstance(event, Moved) for _, event in table.events(US, start)) > 1
    return table, start


def drive_past(*plot, answer=()):
    """What the U.S. is shown of it."""
    table, start = driven_past(*plot, answer=answer)
    return moments(table, US, start)


def test_a_move_that_paused_in_every_hex_is_one_line_of_the_log():
    table, start = driven_past()
    whole = "U.S. M60 301 moves from 1010 to 1011 1012 1013 1014 (4 MP) [7.11]"
    assert event_lines(table, US, start) == [whole]
    assert [text.plain for text in log_lines(Terminal(table).skip().sitting, 1)] == [whole]


def test_a_move_that_paused_in_every_hex_is_one_step_of_a_review():
    (moment,) = drive_past()
    assert moment.event.text() == "U.S. M60 301 moves from 1010 to 1011 1012 1013 1014 (4 MP)"
    assert [hex for hex, pieces in moment.picture.items() if pieces and hex != 1512] == [1014]


def test_a_lane_that_holds_its_fire_leaves_no_seam_in_the_review():
    assert drive_past("plot 311 OF 0812", answer="hold 311") == drive_past()


def test_a_move_is_parted_where_it_was_fired_on():
    move, shot, *_ = drive_past("plot 311 OF 0812", answer="done")
    assert move.event.path == (1010, 1011, 1012)
    assert isinstance(shot.event, Attacked)


def test_the_moves_of_two_face_down_counters_are_not_joined():
    first, second = Moved("a counter", (1010, 1011)), Moved("a counter", (1011, 1012))
    back = Piece(SOVIET, "?1011", "?")
    assert first.joined(second, {1011: (back,)}).path == (1010, 1011, 1012)
    assert first.joined(second, {1011: (back, back)}) is None


# Set-up


def test_units_are_called_hidden_at_set_up_only_if_they_will_stay_so():
    terminal = Terminal.of("mechwar77/22.1").skip().press("4408 enter F")
    assert "Israeli M48 341" in terminal.text
    assert "hidden" not in terminal.text
    raid = Terminal.of("mechwar77/21.7", players=("idle", HUMAN)).skip().press("2020 enter")
    assert "hidden" in raid.press("2020").text


def test_dummies_that_may_be_left_out_are_counted_apart():
    assert "To place: 21 units, 21 optional dummy counters." in Terminal.of("mechwar77/21.8").skip().text


def test_an_empty_sheet_says_why_arrivals_are_not_on_it():
    forces = [{"units": "M60", "area": "anywhere"}, {"units": "M114", "enter": "west edge"}]
    assert "arrivals need no plot" in helpless(forces=forces).text


def test_the_keyboard_goes_from_the_soviet_plot_straight_to_the_first_us_move():
    assert Terminal.of("mechwar77/21.2").skip().press("enter").skip().done().skip().kind == "move"


# Plotting


def about_to_panic():
    field = position("M60 1010, M60 1110", "T62 1015")
    field.unit(US, "302").delayed_panic = True
    return Terminal.at(field.game)


def test_a_unit_that_will_panic_is_promised_neither_a_shot_nor_a_destination():
    terminal = about_to_panic().press("1110 enter")
    assert "DF at 1015, in vain: it will panic this turn" in terminal.press("1015").text
    assert "It will panic this turn, and bolt at random. [14.74]" in terminal.press("1212").text
    assert plots(terminal.press("enter")) == ["302 MV"]


def test_group_orders_pass_over_a_unit_that_will_panic():
    terminal = about_to_panic().press("1212 M")
    assert plots(terminal) == ["301 MV"]
    assert "No more are needed" in terminal.text
    assert not terminal.press("d").shell.dialog


def test_odds_against_a_helicopter_leave_out_what_it_ignores():
    assert "flak 8 (range 4) - 10 = -2: D1 1/6." in sit("AH1g 1010", "T62 1014").done().press("t").text


def test_a_shot_at_a_helicopter_behind_cover_is_called_a_gamble_and_comes_last():
    terminal = sit("AH1g 1010, M60 1614", "Inf 1014, T62 1114", terrain={"woods": "1012 1112"}).done()
    assert "Only if it rises to fire. [18.32]" in terminal.press("1010").text
    assert terminal.press("n t").sitting.cursor == 1614


def test_shells_that_cannot_harm_their_target_say_so():
    text = sit("M125 1010", "T62 1015").press("i 1015 w").text
    assert "No effect on T62 311: A loose pattern cannot harm a Hard target. [6.85]" in text


def test_the_longest_barrage_keeps_its_warning_at_80_columns():
    terminal = sit("M60 1014", "Inf 1015, position 1015", armies=({"artillery": [6]}, {})).press("n 1015")
    assert "Your own units may be hit." in terminal.text
    assert "D3 1/6." in terminal.text


def test_a_shot_at_a_stack_is_at_one_unit_or_another_and_shells_at_both():
    terminal = sit("M106 1010, M60 1110", "Inf 1013, 100a 1013, position 1013").press("1013")
    assert "(and 1 more)" in terminal.text
    assert "(or 1 more)" in terminal.press("n 1013").text


def test_the_egyptian_missile_is_said_to_be_the_only_one():
    terminal = Terminal.of("mechwar77/22.1").skip().press("* 4516 enter").done().press("4520 enter a").done()
    assert "Its only missile." in terminal.press("t").text


def test_counterbattery_takes_the_pattern_that_was_chosen():
    terminal = sit("M125 1010").press("w")
    assert "It will fire loose." in terminal.text
    assert plots(terminal.press("b")) == ["201 CB L"]


def test_the_allocation_of_counterbattery_shows_the_gun_and_the_odds():
    field = position("M106 1010", "120m 1020, T62 1012")
    field.give(US, "standing counterbattery ask")
    field.turn(["211 CB"], ["211 IF 1111"], later=[1, 1])
    terminal = Terminal.at(field.game)
    assert terminal.sitting.cursor == 1020
    assert "at 120m 211 in 1020, tight: 5 - 4 = +1: Pin 2/6" in terminal.text


def test_points_for_units_that_are_face_down_are_not_given_as_certain():
    terminal = Terminal.of("mechwar77/21.3", players=(HUMAN, "idle")).press("a").done().press("a").done()
    soviet, us = (text for text in terminal.sitting.view.standing_lines() if " has " in text)
    assert ("as far as is known" in soviet, "as far as is known" in us) == (True, False)
    assert "VP as far as is known, 0 units lost; U.S.: 0 VP, 0 units lost" in terminal.press("U").text


def test_the_keys_go_on_to_the_next_unit_after_a_move_that_was_reviewed():
    terminal = moving("M60 1010, M60 2020, mine 1011").press("1011 enter").skip()
    assert "M60 302 (6 MP): choose where it goes. 1 still to move." in terminal.text


def test_a_tank_with_points_left_after_an_overrun_keeps_the_keys():
    terminal = moving("M60 1010, M60 2020", "100a 1011").press("1011 enter enter").skip()
    assert "M60 301 (3 MP): choose where it goes." in terminal.text


def test_a_gun_that_is_excused_is_not_counted_among_those_still_to_move():
    terminal = sit("M60 2020", "122f 1010, T 1515").done().press("* m").done()
    assert "122f 001 need not move [7.12]. 1 still to move." in terminal.text


def test_those_behind_in_a_column_are_counted():
    terminal = Terminal.of("mechwar77/21.1", players=("idle", HUMAN)).skip().press("a").done()
    terminal.press("a").done().done().done().done().press("* c * 3101 enter").done()
    assert "1 still to move, 8 more in column." in terminal.text


def test_a_panicked_unit_is_not_asked_where_it_goes():
    terminal = about_to_panic().press("* m").done().done().press("1110 enter")
    assert "M60 302 has panicked. 1 still to move." in terminal.text


def test_known_mines_are_foretold_on_leaving_dismounting_and_overrunning():
    assert "Mines attack it as it leaves. [17.14]" in moving("M60 1010, mine 1010").press("1012").text
    assert "south to 1011, through mines" in moving("M113+Inf 1010, mine 1011").press("1011").text
    assert "south to 1011, through mines" in moving("UH1d+Inf 1010, mine 1010").press("m").text
    assert "through mines" not in moving("UH1d+Inf 1010, mine 1011").press("m").text
    assert "Overrun 1011 through mines" in moving("M60 1010, mine 1011", "Inf 1011").press("1011").text


def test_a_loaded_carrier_is_offered_dismounting():
    terminal = moving("M113+Inf 1010")
    assert "m dismount" in terminal.text
    assert "m: Inf 101 stays; the carrier moves off north to 1009." in terminal.press("1009").text


def test_infantry_is_not_told_that_its_own_hex_is_two_turns_away():
    assert "Enter: 0910, since it cannot end this move in 1010." in moving("Inf 1010").text


def test_a_unit_with_no_points_left_is_not_offered_a_move():
    assert "It can go no further." in moving("Inf 1010").press("1011 enter").text


def test_infantry_is_shown_how_to_change_places():
    terminal = moving("Inf 1010, Inf 1011").press("1011")
    assert "w, then Enter, moves 101 there instead." in terminal.text
    assert "The unit that is there must then leave. [8.31]" in terminal.press("w").text
    assert hexes(terminal.press("enter 1010 enter")) == {"101": 1011, "102": 1010}


def test_an_overrun_that_is_refused_names_the_enemy_and_not_the_tank_s_own_hex():
    assert "No enemy is next to M60 301" in moving("M60 1010").press("o").text
    woods = moving("M60 1010", "Inf 1011", terrain={"woods": "1011"})
    assert "Nobody can be overrun in a town or woods." in woods.press("o").text


def test_an_overrun_of_two_units_gives_the_column_for_each():
    terminal = moving("Cmbt 1010", "Inf 1011 outside, 100a 1011 outside, position 1011")
    text = terminal.press("1011 enter").text
    assert "Out north to 1010 (3 MP in all), attacking 100a 011 at +8" in text
    assert "attacking Inf 101 at +7" in text


def test_a_dummy_is_told_that_it_cannot_overrun():
    terminal = moving("M60 2020, dummy 1010", "Inf 1020", terrain={"woods": "1012"})
    assert "A dummy cannot overrun." in terminal.press("n 1020").text


def test_a_neighbour_that_is_no_transport_is_not_blamed_for_a_failure_to_mount():
    field = position("Inf 1010, M60 1011", "T62 2828")
    field.unit(US, "301").delayed_panic = True
    terminal = Terminal.at(field.game).press("* m").done().done().press("m")
    assert "Carrier and passenger must start side by side" in terminal.text
