"""Sending, receiving, resuming, recovering, and what the two players can agree on."""

import shutil
from email import message_from_bytes, policy

import pytest

from engine.mechwar77.battle import Battle
from tests.mail.pen_pals import Pal, joined, play_until


def test_before_joining_a_player_sees_the_options_the_dice_the_key_and_every_changed_value(tmp_path):
    first, second = Pal(tmp_path / "a", "U.S."), Pal(tmp_path / "b", "Soviet")
    (first.home / "data").mkdir(parents=True)
    (first.home / "data" / "counters.toml").write_text('game = "mechwar77"\n[Soviet.Bmp]\ndefense = 30\n')
    option = "--option", "hold-fire"
    first.run("mail", "start", "mechwar77/21.6", first.save, "--side", "us", "--dice", "strict", *option)
    told = second.receive(first.send())
    assert first.run("mail", "identity").splitlines()[0].removeprefix("Your key: ") in told
    assert "Dice are strict" in told
    assert "hold-fire = on" in told
    assert "Soviet.Bmp.defense: 30, in place of" in told


def test_sending_again_gives_the_same_file_and_a_folder_gets_a_telling_name(pals, tmp_path):
    first, _ = pals
    first.play()
    assert first.send().read_bytes() == first.send().read_bytes()
    first.run("mail", "send", first.save, tmp_path)
    assert (
        next(tmp_path.glob("mechwar77-22.1-*-003-egyptian-to-play.toml")).read_bytes()
        == first.sent[-1].read_bytes()
    )
    assert "not your turn" in first.refused("order", first.save, "--side", first.side, "resign")


def test_a_file_survives_a_bom_crlf_and_a_new_name(pals, tmp_path):
    first, second = pals
    handled = tmp_path / "attachment (1).TXT"
    handled.write_bytes(
        b"\xef\xbb\xbf" + first.send("--note", "Grüße\nzwei").read_bytes().replace(b"\n", b"\r\n")
    )
    assert "note: Grüße\nzwei" in second.receive(handled)


def test_a_turn_goes_as_an_email_draft_whose_note_stays_text(pals, tmp_path):
    first, second = pals
    note = "[bold]Hi\x1b[2J\nBcc: nobody@example.com"
    for name in ("turn.eml", "again.EML"):
        first.run("mail", "send", first.save, tmp_path / name, "--note", note)
    data = (tmp_path / "turn.eml").read_bytes()
    message = message_from_bytes(data, policy=policy.default)
    assert data == (tmp_path / "again.EML").read_bytes()
    assert (message["X-Unsent"], message["Bcc"]) == ("1", None)
    assert "file 3" in message["Subject"]
    assert "[bold]Hi[2J" in second.receive(tmp_path / "turn.eml")
    assert "End its name with .eml" in second.refuses((tmp_path / "again.EML").rename(tmp_path / "turn.txt"))
    (tmp_path / "empty.eml").write_text("Subject: forgot\n\nthe attachment")
    assert "no file of a game by mail attached" in second.refuses(tmp_path / "empty.eml")


def test_no_command_shows_the_other_side_or_takes_typed_dice(pals):
    first, second = pals
    first.play()
    second.receive(first.send())
    assert "Egyptian side only" in second.refused("show", second.save, "--side", first.side)
    assert "you play the Egyptian" in second.refused("order", second.save, "--side", first.side, "resign")
    assert "no typed dice" in second.refused(
        "order", second.save, "--side", second.side, "done", "--dice", "6"
    )
    assert "does not open with the identity" in second.refused("show", first.save)
    for file in second.files():
        assert b"place 341" not in file.read_bytes()


def test_deleting_the_save_or_going_back_to_a_copy_takes_nothing_back(revealing, tmp_path):
    mover, other = revealing
    shutil.copy(mover.save, tmp_path / "copy.toml")
    mover.play()
    played = mover.table().history
    mover.save.unlink()
    mover.receive(other.sent[-1])
    assert mover.table().history == played
    shutil.copy(tmp_path / "copy.toml", mover.save)
    assert mover.table().history == played
    assert "recovered" not in other.receive(mover.send())


@pytest.mark.parametrize("newest", ["theirs", "mine"])
def test_the_newest_file_and_the_identity_carry_a_game_to_another_machine(plotting, tmp_path, newest):
    other, mover = plotting
    other.play()
    mover.receive(other.send())
    mover.play()
    file = mover.send() if newest == "theirs" else other.sent[-1]
    moved = Pal(tmp_path / "new machine", other.side)
    (moved.home / "settings").mkdir(parents=True)
    shutil.copy(other.home / "settings" / "identity.toml", moved.home / "settings")
    moved.receive(file)
    if newest == "mine":
        moved.receive(mover.send())
    assert moved.table().own.revealed
    moved.play()
    assert "opponent recovered this game" in mover.receive(moved.send())
    moved.receive(mover.send())
    assert "recovered" not in mover.receive(moved.send())


def test_a_player_resigns(pals):
    first, second = pals
    first.order("resign")
    assert "Israeli resigns" in second.receive(first.send())
    assert second.shown()["winner"] == "Egyptian"
    assert "as seen by" in second.run("show", second.save, "--side", first.side)
    assert "Well played" in first.receive(second.send("--note", "Well played"))


def test_a_draw_needs_both_and_an_offer_lapses_with_the_next_order(plotting):
    mover, other = plotting
    assert "no offer" in mover.refused("mail", "accept", mover.save)
    mover.refused("order", mover.save, "--side", mover.side, "agreed draw")
    mover.run("mail", "offer", mover.save, "draw")
    assert "offers a draw" in other.receive(mover.send())
    other.play()
    assert "lapses" in other.refused("mail", "accept", other.save)
    other.run("mail", "offer", other.save, "draw")
    mover.receive(other.send())
    mover.run("mail", "accept", mover.save)
    other.receive(mover.send())
    assert (other.shown()["over"], other.shown()["winner"]) == (True, None)


@pytest.mark.parametrize("dice", ["quick", "strict"])
def test_an_agreed_rewind_is_logged_and_the_game_goes_on_from_there(request, tmp_path, dice):
    if dice == "quick":
        mover, other = request.getfixturevalue("revealing")
    else:
        pals = joined(tmp_path, "mechwar77/22.1", ("Israeli", "Egyptian"), "--dice", dice)
        mover, other = play_until(*pals, lambda table: table.own.revealed)
    mover.play()
    listed = mover.run("mail", "offer", mover.save, "rewind").splitlines()
    number = next(line.split()[0] for line in listed if "Turn 1: Plot" in line)
    mover.run("mail", "offer", mover.save, "rewind", "--to", number)
    assert "go back to their first order of Turn 1: Plot" in other.receive(mover.send())
    other.run("mail", "accept", other.save)
    other.play()
    assert "agreed to take the game back" in mover.receive(other.send())
    shown = mover.shown()
    assert (shown["turn"], shown["phase"], shown["waiting_for"]) == (1, "Plot", [mover.side])
    mover, _ = play_until(mover, other, lambda table: any(entry.die for entry in table.history))
    assert "re-runs to the same" in mover.run("check", mover.save)


def test_programs_with_different_rules_name_the_remedy_and_go_on_once_both_are_upgraded(pals, monkeypatch):
    first, second = pals
    first.play()
    old, revision = first.send(), Battle.revision
    monkeypatch.setattr(Battle, "revision", revision + 1)
    assert "Ask your opponent to upgrade" in second.refuses(old)
    assert "taken as signed" in second.receive(first.send())
    second.play()
    answer = second.send()
    monkeypatch.setattr(Battle, "revision", revision)
    assert "Upgrade Hexfront" in first.refuses(answer)
    monkeypatch.setattr(Battle, "revision", revision + 1)
    assert "taken as signed" not in first.receive(answer)
