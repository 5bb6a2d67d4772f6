"""What a player who is new to the screen needs in the first turn."""

import pytest

from engine.core.board import Board
from scenarios import catalogue
from tests.mechwar77.positions import position
from tests.tui.terminal import Terminal
from tests.tui.test_air_and_armor_desks import sit, where
from tui.desks import Preview
from tui.hexmap import Look, Zoom
from tui.hexmap.canvas import layout_for
from tui.hexmap.lettering import Lettering
from tui.text import line

RAID = "fifth-corps/rhein-main-raid"


def test_scenarios_are_listed_as_in_the_rulebook_and_end_goes_to_the_last():
    terminal = Terminal().press("n")
    labels = [item.label for item in terminal.shell.dialog.items() if item.group == "Fifth Corps"]
    assert labels == ["The Rhein-Main Raid", "The Battle for Fulda", "Fifth Corps"]
    assert ">f A scenario file" in terminal.press("end").text
    assert "above" in terminal.text
    assert "[ " not in terminal.text
    assert "> 21.1" in terminal.press("home").text


def test_optional_rules_are_named_in_words():
    assert "Cumulative counterbattery: off" in Terminal().press("n enter").text


def test_no_letter_of_a_name_falls_off_the_top_or_bottom_of_the_map():
    board = Board(catalogue.load_map("fifth-corps"))
    layout = layout_for(board.grid, Zoom.NORMAL)
    letters = {
        at: each
        for tile in Lettering(board, layout, Look.ASCII).letters.values()
        for at, each in tile.items()
    }
    assert all(layout.hex_at(x, y) for x, y in letters if y in (0, layout.height - 1))
    assert "Bad Laasphe" in "".join(letters[at] for at in sorted(letters, key=lambda at: at[::-1]))


@pytest.mark.parametrize(("size", "named"), [((80, 24), False), ((160, 48), True)])
def test_every_pane_is_named_where_there_is_room(size, named):
    terminal = Terminal.of(RAID, size, open=True).skip()
    assert ("V Victory" in terminal.text) == named
    assert "S Targets" in terminal.text
    assert len(terminal.frame.side) == terminal.size.body


def test_a_scenario_that_has_its_games_name_is_headed_by_it_once():
    terminal = Terminal.of("fifth-corps/fifth-corps", (160, 48)).skip()
    assert terminal.frame.head[0].plain.count("Fifth Corps") == 1


def test_a_playback_is_headed_by_its_own_phase_and_a_long_event_keeps_its_subject():
    terminal = Terminal.of(RAID, players=("human", "idle")).skip().press("a").done().press("a").done()
    terminal.press("2630 e").skip()
    log = terminal.frame.foot[0].plain
    assert log.split()[1] == "enters"
    assert " ... " in log
    assert log.endswith("OP spent) [17.1]")
    terminal.press("d")
    head = terminal.frame.head[0].plain
    assert terminal.sitting.desk.moment.heading in head
    assert "Pact watching" in head


def test_a_set_up_starts_in_the_middle_of_its_area():
    terminal = Terminal.of("mechwar77/21.6", open=True).skip()
    assert 5 < terminal.sitting.cursor % 100 < 12
    assert terminal.sitting.cursor in terminal.marked("area")


def test_the_key_bar_leads_to_a_hint_and_the_hint_to_a_hand_over():
    terminal = Terminal.at(position("M60 1010", "T62 1012").game, size=(160, 48))
    assert "I hint" in terminal.text
    assert "Let the computer play the rest" in terminal.press("I G").text


def test_a_number_that_chooses_an_answer_says_that_enter_gives_it():
    terminal = sit("112a 2010", "1t1 4030", "112 march")
    assert "Enter gives answer 2." in terminal.press("2").text


def test_a_stack_drops_a_unit_off_by_keys():
    terminal = sit("112a:2 2010, 112b:2 2010", "1t1 4030", "112 march")
    terminal.press("enter").skip().press("* m").skip()
    assert "two hexes away" in terminal.press("o").text
    assert "Leave 112b in which hex" in terminal.press("2013 o 2").text
    terminal.press("2")
    assert (where(terminal, "112a"), where(terminal, "112b")) == (2013, 2012)


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (["Enter: go", "a long tale " * 9 + "ends"], "tale ends"),
        (["Enter: go", "a long tale " * 15], " ..."),
        (["a long tale " * 15], " ..."),
    ],
)
def test_a_long_preview_uses_both_its_rows_and_says_if_it_was_cut(lines, ending):
    terminal = Terminal.of(RAID, open=True).skip()
    terminal.sitting.desk.preview = lambda: Preview(list(map(line, lines)))
    assert terminal.press("left").frame.foot[3].plain.rstrip().endswith(ending)


def test_a_playback_hurries_past_the_friction_point_that_every_move_costs():
    terminal = Terminal.of(RAID, players=("recruit", "human"))
    desk, pauses = terminal.sitting.desk, {}
    for _ in range(12):
        pauses["for operating" in desk.moment.event.text()] = desk.pause()
        desk.tick()
    assert pauses[True] < pauses[False] / 4


def test_all_fire_with_no_target_tells_how_to_find_one():
    terminal = Terminal.at(position("M60 1010", "T62 1012").game)
    assert "t finds one" in terminal.press("1010 e").text
    assert "Firing at 1012" in terminal.press("t e").text


def test_the_cursor_goes_with_a_stack_that_closes_in():
    terminal = sit("112a 2010", "1t1 2014", "112 assault")
    terminal.press("enter").skip().press("a 2014 enter").skip().press("a").skip()
    assert terminal.sitting.cursor == where(terminal, "112a") != 2010


def test_what_would_be_forfeited_is_told_in_sentences():
    terminal = sit("112a 2010", "1t1 4030", "112 march")
    assert "No mission for 112a" in terminal.press("enter").skip().press("d").text
