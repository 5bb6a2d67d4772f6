"""Notes, the page for coming back, and replays, by keys."""

import pytest

from engine.core.eyes import REFEREE, SPECTATOR
from saves.table import Table
from tests.mail.pen_pals import first_to_plot, joined
from tests.replay.games import SHORTEST, face_down, finished, unfinished
from tests.tui.commands import attempt, deployed, hexfront
from tests.tui.terminal import Terminal
from tui.learn.menu import new_table
from tui.recap import Recap
from tui.review import Review

PAGE = "Where things stand"


def with_notes(terminal):
    return terminal.press("J m").type("[b]trap here").press("enter J n").type("feint").press("enter escape")


@pytest.mark.parametrize("scenario", SHORTEST)
def test_notes_and_marks_are_there_on_coming_back(tmp_path, scenario):
    terminal = with_notes(Terminal(unfinished(tmp_path, scenario, open=True)).skip())
    hex = terminal.sitting.cursor
    assert "Mark: [b]trap here" in terminal.text
    again = Terminal(Table.open(terminal.table.path), (160, 48))
    for wanted in (PAGE, "VP,", "Since you last moved", "Arrivals", "Objectives", "feint", "[b]trap here"):
        assert wanted in again.text
    assert again.press("escape J 2 g").sitting.cursor == hex
    assert again.frame.scene.marks[hex].text == "[b]t"
    assert "trap" not in again.press("J x").text
    assert "feint" not in again.press("J 1 x escape U").text
    assert PAGE in again.text


def test_each_player_gets_the_page_after_the_cover_and_only_their_own_notes(tmp_path):
    terminal = Terminal(unfinished(tmp_path), (160, 48))
    assert PAGE not in terminal.text
    assert PAGE in terminal.press("enter").text
    with_notes(terminal.skip()).press("d d")
    assert "Pass the keyboard to the Egyptian" in terminal.text
    assert PAGE in terminal.press("enter").text
    assert "feint" not in terminal.text + terminal.skip().press("J").text
    assert not terminal.press("escape").marked("note")
    for side in ("Israeli", "Egyptian"):
        assert "feint" not in hexfront("report", terminal.table.path, "--side", side)
    assert "feint" not in terminal.press("q r y").skip().press("U").text
    assert "private to a side" in terminal.press("J").text


def test_too_long_a_note_is_refused_and_stays_on_the_line(tmp_path):
    terminal = Terminal(unfinished(tmp_path)).skip().press("J n")
    terminal.shell.dialog.paste("x" * 301)
    assert "at most 300" in terminal.press("enter").text
    assert "x" * 300 in terminal.press("backspace enter").table.memos(0).values()


def test_a_new_game_opens_with_no_page(tmp_path):
    terminal = Terminal(Table.open(deployed(tmp_path / "new.toml"))).press("enter")
    assert terminal.shell.dialog is None


def test_enter_on_the_page_steps_through_what_happened_even_a_second_time(tmp_path):
    terminal = Terminal(unfinished(tmp_path)).press("enter")
    assert isinstance(terminal.shell.dialog, Recap)
    assert isinstance(terminal.press("enter").sitting.desk, Review)
    assert not isinstance(terminal.press("escape").sitting.desk, Review)
    assert "What happened, 1 of" in terminal.press("U enter").text


@pytest.mark.parametrize("scenario", SHORTEST)
def test_a_replay_steps_both_ways_by_event_phase_and_turn(tmp_path, scenario):
    terminal = Terminal(finished(tmp_path, scenario)).skip().press("p")
    desk, saved = terminal.sitting.desk, terminal.table.path.read_bytes()
    assert "Replay · Set-up" in terminal.text
    assert "Replay · Turn 2" in terminal.press("t t").text
    start, tokens, phase = desk.at, terminal.frame.scene.tokens, desk.episode.phases
    assert terminal.press("n n p").sitting.desk.at == start + 1
    assert terminal.press("T f").sitting.desk.episode.phases > phase
    assert terminal.press("F").sitting.desk.at == start
    assert terminal.table.game.state.verdict.summary in terminal.press("end n").text
    assert terminal.frame.scene.tokens != tokens
    assert terminal.press("home p t t").frame.scene.tokens == tokens
    terminal.press("C K S H escape ? escape u : d")
    assert "The game is over" in terminal.press("q").text
    assert terminal.table.path.read_bytes() == saved


def test_a_finished_game_is_seen_through_each_eye_at_the_same_moment(tmp_path):
    def unknown():
        return any(token.short == "?" for token in terminal.frame.scene.tokens.values())

    terminal = Terminal(finished(tmp_path)).skip().press("p t")
    assert "all secrets open" in terminal.text
    assert not unknown()
    assert "as the Israeli side saw it" in terminal.press("e").text
    assert "Turn 1: Plot" in terminal.text
    assert unknown()


def test_a_game_with_secrets_is_replayed_for_its_player_or_a_spectator_and_never_branched(tmp_path):
    terminal = Terminal(unfinished(tmp_path)).skip()
    hidden, playing = [name.split() for name in face_down(terminal.table)], terminal.sitting
    desk = terminal.press("q p").sitting.desk
    assert desk.eyes == [0, SPECTATOR]
    for _ in range(desk.chronicle.episodes[-1].phases):
        seen = terminal.press("f").text + str(desk.past()).replace("', kind='", " ")
        assert not [(kind, id) for kind, id in hidden if f"{kind} {id}" in seen or f"{id} {kind}" in seen]
    assert terminal.press("b").shell.dialog is None
    assert terminal.press("q").sitting is playing
    assert terminal.kind


def test_a_branch_and_a_report_are_made_from_a_replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = finished(tmp_path)
    terminal = Terminal(table).skip().press("p t t e w enter")
    assert "as the Israeli side saw it" in (tmp_path / "finished-report.html").read_text()
    assert "Replace" in terminal.press("w enter").text
    terminal.press("n b s")
    assert "A new game, saved in" in terminal.text
    assert terminal.table.path != table.path
    assert (terminal.game.state.turn, terminal.kind, terminal.sitting.eye) == (2, "plot", REFEREE)


def test_a_game_by_mail_shows_its_owner_alone_and_is_branched_only_once_it_is_over(tmp_path):
    mover, other = first_to_plot(*joined(tmp_path))
    with mover.at_home():
        terminal = with_notes(Terminal(mover.table()).skip().press("escape"))
        table = terminal.table
        assert terminal.press("q p b").sitting.desk.eyes == [table.owner, SPECTATOR]
        assert terminal.shell.dialog is None
        for command in ("replay", "report"):
            assert "by mail" in attempt(command, table.path, "--side", other.side).complaint
        assert f"as the {mover.side} side saw it" in hexfront("report", table.path)
        terminal.press("q q r y").skip().press("q p end b t")
        assert terminal.table.owner is None
        assert not terminal.game.state.verdict
        assert Table.open(terminal.table.path).verify()
    other.receive(mover.send())
    with other.at_home():
        assert "feint" not in str([other.table().memos(side) for side in (0, 1)])


def test_a_branch_of_a_guided_battle_gets_a_computer_that_plays():
    table = new_table("mechwar77")
    table.give(1, "resign")
    text = Terminal(table).skip().press("p b").text
    assert "against the computer (veteran)" in text
    assert "idle" not in text


def test_a_message_does_not_hide_the_events_that_play_on_under_it(tmp_path):
    terminal = Terminal(finished(tmp_path)).skip().press("p t t . >")
    for _ in range(3):
        terminal.shell.tick()
    terminal._draw()
    foot = " ".join(line.plain for line in terminal.frame.foot)
    assert "Speed 4 of 5" in foot
    assert terminal.sitting.desk.episode.event.line()[:30] in foot
