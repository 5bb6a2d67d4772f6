"""A game by mail, by keys."""

import os

import pytest

from tests.mail.pen_pals import Pal
from tests.tui.terminal import Terminal


@pytest.fixture(autouse=True)
def _files_go_to_the_test_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(file):
    return Terminal().press("e f").type(str(file)).press("enter")


def newest(folder):
    return max(folder.glob("mechwar77-*"), key=lambda path: path.name.split("-")[3])


def test_one_player_invites_and_the_other_joins_after_reading_the_terms(tmp_path):
    first, second = Pal(tmp_path / "a", "U.S."), Pal(tmp_path / "b", "Soviet")
    with first.at_home():
        terminal = Terminal().press("e n enter d s")
        assert "file 1 is ready to send" in terminal.text
        assert "Attach" in terminal.press("enter n").type("[b]Your move").press("enter w").text
        assert "waiting for file 2" in Terminal().press("e").text
    with second.at_home():
        terminal = opened(newest(tmp_path))
        assert "Dice are strict" in terminal.text
        assert "Your opponent's key" in terminal.text
        assert not second.files()
        assert "note: [b]Your move" in terminal.press("j").text
        terminal.press("p q e e")
    with first.at_home():
        assert newest(tmp_path).suffix == ".eml"
        assert "has joined" in opened(newest(tmp_path)).skip().text


def test_a_turn_is_watched_played_and_sent_with_no_sight_of_the_other_side(revealing):
    mover, other = revealing
    mover.play()
    file = mover.send()
    with other.at_home():
        terminal = opened(file)
        assert "What happened, 1 of" in terminal.text
        assert terminal.skip().sitting.eye == terminal.table.owner
        for _ in range(5):
            if terminal.kind:
                terminal.done()
        assert "Your standing orders" in terminal.text
        terminal.press("enter w")
        assert "waiting for file" in opened(file).skip().text
    mover.receive(newest(mover.folder))


@pytest.mark.parametrize("keys", ["a", "escape q e a"])
def test_an_offer_is_made_and_accepted_from_menus(plotting, tmp_path, keys):
    mover, other = plotting
    with mover.at_home():
        Terminal(mover.table()).skip().press("escape q e d d w")
    with other.at_home():
        terminal = opened(newest(tmp_path)).skip()
        assert "offers a draw" in terminal.text
        assert "agree to a draw" in terminal.press(keys).text
        assert "ready to send" in terminal.text


def test_the_main_menu_continues_a_game_by_mail_that_was_played_last(pals, tmp_path):
    first, second = pals
    file = first.send()
    with second.at_home():
        (second.home / "settings" / "last-game").unlink(missing_ok=True)
        opened(file)
        assert Terminal().press("c").table.owner == second.table().owner
    with Pal(tmp_path / "inviter", "U.S.").at_home():
        Terminal().press("e n enter s")
        assert "file 1 is ready to send" in Terminal().press("c").text


def test_a_file_that_brings_nothing_new_says_why(pals):
    first, second = pals
    file = first.send()
    with first.at_home():
        assert "File 3 is one that you sent" in opened(file).text
        assert "You have answered file 2 already" in opened(second.sent[-1]).text
    with second.at_home():
        assert not opened(file).sitting.message


def test_a_path_is_completed_with_tab_or_dropped_in_with_backslashes(pals, tmp_path):
    first, second = pals
    (tmp_path / "My mail").mkdir()
    for name in ("turn (1).toml", "turn (2).toml"):
        (tmp_path / "My mail" / name).write_bytes(first.send().read_bytes())
    with second.at_home():
        terminal = Terminal().press("e f M tab tab")
        assert "> My mail/turn ( Tab: turn (1).toml turn (2).toml" in terminal.text
        assert terminal.press("2 tab enter").table.holding
        assert Terminal().press("e f").type("no/such").press("tab").shell.dialog.before == "no/such"
        if os.sep == "/":
            assert opened(r"My\ mail/turn\ \(1\).toml ").table.holding
