"""Menus, hand-overs, reviews, dice and typed orders: what every game shares."""

import pytest

from engine.core.events import PhaseBegun
from saves.table import Table
from tests.mechwar77.positions import SOVIET, US, position
from tests.tui.terminal import Terminal
from tui.dialogs import Cover
from tui.hexmap import Look, Zoom
from tui.panes import log_lines
from tui.review import Review


def duel(**table):
    return Terminal.at(position("M60 1010, M60 1110", "T62 1015").game, **table)


def test_the_menu_starts_a_game_with_the_chosen_players_options_and_seed():
    terminal = Terminal().press("n down down down down down")
    assert "21.6 Delaying Action" in terminal.text
    assert "Zeuzleben" in terminal.text
    terminal.press("enter 1 1 1 e 42 enter down enter s")
    table = terminal.table
    assert table.scenario_id == "mechwar77/21.6"
    assert table.players == ("random", "human")
    assert table.game.options == {"cumulative-counterbattery": "on"}
    assert "seed = 42" in table.path.read_text()


def test_continue_resumes_the_last_game_at_the_same_decision():
    first = Terminal().press("n down down down down down enter 1 1 1 s").skip().press("a")
    again = Terminal().press("c").skip()
    assert again.game.snapshot() == first.game.snapshot()
    assert "All is placed" in again.text


def test_a_save_that_cannot_be_opened_is_explained_in_the_menu(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cut.toml").write_text("format = 1\n")
    terminal = Terminal().press("l f").type("'cut.toml'").press("enter")
    assert terminal.sitting is None
    assert terminal.shell.dialog.complaint.startswith("cut.toml ")


def test_save_as_moves_the_autosave_and_never_overwrites(tmp_path):
    (tmp_path / "taken.toml").write_text("mine")
    terminal = (
        Terminal.of("mechwar77/21.6", open=True).press("q s").type(str(tmp_path / "taken")).press("enter")
    )
    assert (tmp_path / "taken.toml").read_text() == "mine"
    terminal.type("2").press("enter a")
    assert Table.open(tmp_path / "taken2.toml").game.snapshot() == terminal.game.snapshot()


def test_the_look_and_zoom_are_remembered():
    Terminal.of("mechwar77/21.6", open=True).press("+ q k k k")
    shell = Terminal().shell
    assert (shell.look, shell.settings.zoom) == (Look.ASCII, Zoom.CLOSE)


def test_a_cover_hides_the_table_until_enter_and_nothing_of_one_side_reaches_the_other():
    terminal = duel(open=False).press(":").type("plot 301 OF 1020").press("enter 2525 d d")
    assert isinstance(terminal.shell.dialog, Cover)
    assert "Pass the keyboard to the Soviet player" in terminal.text
    assert "M60" not in terminal.press("space x escape").text
    terminal.press("enter")
    assert terminal.sitting.cursor == 1015
    assert not terminal.marked("lane")
    assert "OF" not in terminal.press("1010").text
    assert "1020" not in terminal.press("L : up").text


def test_the_enemys_move_is_stepped_through_on_the_map_as_it_was():
    terminal = duel(open=False).press("M d").skip().done().press("1008 enter 1108 enter d enter")
    assert isinstance(terminal.sitting.desk, Review)
    assert "1 of 2" in terminal.text
    assert "301 moves from 1010 to 1009 1008" in terminal.text
    assert {1008, 1110} <= terminal.frame.scene.tokens.keys()
    assert {1008, 1108} <= terminal.press("space").frame.scene.tokens.keys()
    assert 1110 in terminal.press("p").frame.scene.tokens
    assert terminal.press("escape").kind == "move"
    assert "1 of 2" in terminal.press("R").text


def test_standing_orders_are_set_from_a_list_for_all_or_for_one_unit():
    terminal = duel(open=False).press("O 2 2 f 2 3")
    assert terminal.game.state.secrets[US].standing == {"lane": "left", "lane 301": "entered"}
    assert "These are for: unit 301" in terminal.text


def test_typed_dice_are_asked_for_by_purpose_and_a_wrong_face_is_refused():
    terminal = duel(typed_dice=True).press("t enter").done().done()
    assert "type the result: 1 2 3 4 5 6" in terminal.text
    assert "7 cannot be rolled" in terminal.press("7").text
    assert "die 6 -> D" in terminal.press("6").text
    assert terminal.game.units[SOVIET]["311"].disruption


def test_the_order_line_completes_words_and_shows_a_refusal_before_enter():
    terminal = duel().press(": p tab").type("301 d").press("tab tab")
    assert terminal.shell.dialog.before == "plot 301 DF 1015 "
    terminal.press("backspace backspace").type("6 ")
    assert "no enemy in 1016 to fire at. [6.31]" in terminal.text
    terminal.press("escape :").type("plot 301 mv; PLOT 302 df 1015").press("enter")
    assert terminal.game.view(US).draft_lines() == ["plot 301 MV", "plot 302 DF 1015 M"]
    assert "Taken back" in terminal.press("u").text
    assert not terminal.game.view(US).draft_lines()


def test_what_a_player_types_is_shown_as_text():
    terminal = duel().press("g")
    terminal.shell.dialog.paste("[bold]x\x1b[31m")
    text = terminal.press("enter").text
    assert "[bold]x" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(("typed", "place"), [("muhlh", "Mühlhausen"), ("WERNECK", "Werneck")])
def test_go_to_finds_a_place_however_it_is_spelt(typed, place):
    terminal = Terminal.of("mechwar77/21.3", open=True).press("g").type(typed).press("enter")
    assert terminal.game.board.place_of[terminal.sitting.cursor] == place


def test_ending_a_phase_first_lists_what_is_forfeited():
    terminal = duel().press("d")
    assert "2 units will do nothing: 301 302" in terminal.text
    assert terminal.press("b").game.waiting_for() == [US, SOVIET]


def test_resigning_needs_a_yes():
    terminal = duel().press("q r enter")
    assert not terminal.game.state.verdict
    assert "U.S. resigns" in terminal.press("q r y").text
    assert "The game is over" in terminal.press(":").text


def test_two_computer_players_can_be_watched():
    terminal = Terminal.of("mechwar77/22.1", players=("idle", "idle"))
    for _ in range(12):
        terminal.skip().press("enter")
    assert PhaseBegun(2, "Plot") in [event for _, event in terminal.table.events(US)]


def test_the_help_page_lists_every_key_and_none_needs_a_modifier():
    terminal = Terminal.at(position("M60 1010", "T62 1015").game, size=(160, 100))
    keys = terminal.sitting.controls.keys()
    text = terminal.press("?").text
    assert all(key.help in text for key in keys)
    assert not [
        key for key in keys if key.shown().startswith(("ctrl", "alt", "shift")) or key.shown()[1:].isdigit()
    ]


def test_a_full_disk_is_reported_and_the_order_is_not_made(tmp_path, monkeypatch):
    terminal = Terminal.of("mechwar77/21.6", open=True, path=tmp_path / "game.toml")
    before = terminal.game.snapshot()

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "game.toml" in terminal.press("a").sitting.message.plain
    assert terminal.game.snapshot() == before


def test_the_whole_log_opens_before_anything_has_happened():
    terminal = Terminal.of("mechwar77/22.1", open=True)
    assert log_lines(terminal.sitting, 0) == log_lines(terminal.sitting, 1) == []
    assert terminal.press("L L").shell.dialog
