"""Coming in, playing, watching and talking."""

import asyncio

import asyncssh
import pytest

from benchmarks.ssh_client import connect
from engine.core.eyes import SPECTATOR
from saves.table import Table
from tests.host.conftest import COLOUR, Player
from tests.tui.commands import as_json, attempt, hexfront


async def both_seated(club, *terminal):
    await club.open()
    await club.game()
    return [await (await club.player(name, *terminal)).sees("? keys", after="1") for name in ("Ann", "Bob")]


async def set_up(club):
    ann, bob = await both_seated(club)
    table = club.visit("Ann").room.table
    while table.game.state.phase == "Set-up":
        side, before = table.waiting_for()[0], len(table.history)
        await (ann, bob)[side].sees("Set up your forces")
        (ann, bob)[side].send("a:done\r")
        await club.settles(lambda: table.history[-1].order == "done" and len(table.history) > before)  # noqa: B023
    return ann, bob, table


async def test_an_invitation_admits_one_key_once_and_an_unknown_key_is_refused(club):
    await club.open()
    new, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(club.port, new)
    code, *advice = hexfront("host", "invite", " Dee [b]\x1b ", "--state", club.state).splitlines()
    assert "ssh-keygen" in advice[-1]
    assert {"name": "Dee [b]", "status": "invited"} in as_json("host", "players", "--state", club.state)
    await (await Player.of(club.port, new, code.upper())).sees("Welcome to Hexfront, Dee [b].")
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(club.port, other, code)
    await (await Player.of(club.port, new)).sees("Dee [b]")


async def test_the_keys_file_is_read_as_people_save_it_and_without_a_restart(club):
    await club.open()
    key = asyncssh.generate_private_key("ssh-ed25519")
    line = key.export_public_key().strip() + b"   Eve  Smith \r\n"
    (club.folder / "keys").write_bytes(b"\xef\xbb\xbf# the club\r\n\r\n  " + line)
    await (await Player.of(club.port, key)).sees("Eve Smith")
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(club.port, club.keys["Ann"])


def test_a_key_with_options_stops_the_host_from_starting(club):
    keys = club.folder / "keys"
    keys.write_bytes(b'from="10.0.0.1" ' + keys.read_bytes())
    assert (
        "line 1" in attempt("serve", "--state", club.state, "--authorized-keys", keys, "--port", 0).complaint
    )


async def test_a_guest_gets_the_rules_alone_at_40_columns_with_no_special_key(club):
    await club.open()
    guest = await Player.of(club.port, None, "rules", term_size=(40, 20))
    await guest.sees("MechWar '77")
    await guest.sees("Log out")
    assert "Lobby" not in guest.text
    assert "Change the keys" not in guest.text
    await guest.sees("blocks a line", after="111.11\r")


async def test_guests_need_the_hosts_leave(club):
    await club.open(welcoming=False)
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(club.port, None, "rules")


async def test_both_sides_plot_at_once_and_a_plot_sends_the_enemy_nothing(club):
    ann, bob, table = await set_up(club)
    cy = await (await club.player("Cy")).sees("Waiting for the Israeli and Egyptian players.", after="w1")
    for player in (ann, bob):
        await player.sees("plot a task", after="\x1b[27u")
    await bob.sees("Egyptian orders", after=":")
    sent, others = [], ("Bob", "Cy")
    for name in others:
        await club.painted(name)
        club.line(name).write = sent.append
    ann.send("M")
    await club.settles(lambda: table.game.view(0).draft_lines())
    await ann.sees("Lobby", after="qm")
    for name in others:
        await club.painted(name)
        del club.line(name).write
    assert sent == []
    assert club.visit("Cy").sitting.eye == SPECTATOR
    await cy.sees("only watching", after=":")
    assert "Resign" not in (await cy.sees("Log out", after="q")).text


async def test_the_enemys_moves_appear_as_they_happen_and_wait_for_a_player_who_is_away(club):
    ann, bob, table = await set_up(club)
    bob.send("\x1b[27u:done\r")
    ann.send("\x1b[27uM:done\r")
    await club.settles(lambda: table.game.state.phase == "Movement")
    bob.send("\x1b[27u")
    move = next(order for order in table.decision(0).orders() if order.startswith("move"))
    ann.send(f"\x1b[27u:{move}\r")
    await club.settles(
        lambda: (
            club.visit("Bob").sitting.view.dump() == table.game.view(1).dump()
            and table.history[-1].order == move
        )
    )
    bob.connection.abort()
    move = next(order for order in table.decision(0).orders() if order.startswith("move"))
    ann.send(f"\x1b[27u:{move}\r")
    await club.settles(lambda: table.history[-1].order == move)
    await (await club.player("Bob")).sees("What happened", after="1")


async def test_chat_stays_text_and_a_draw_takes_both(club):
    ann, bob = await both_seated(club, "xterm")
    remark = "[@click=app.screenshot()]hi[/x]"
    ann.send(f"T\x1b[200~{remark}\x9b2J\x1b[201~\r")
    await bob.sees(f"Ann: {remark}")
    assert "\x9b".encode() not in bob.received
    ann.send("qd")
    await bob.sees("offers a draw")
    await ann.sees("You have offered a draw")
    await bob.sees("agree to a draw", after="qd")
    await ann.sees("agree to a draw")
    await ann.sees("Replays of finished games (1)", after="qm")


async def test_a_remark_is_marked_unread_until_the_chat_is_opened(club):
    ann, bob = await both_seated(club, "xterm")
    ann.send("Tyour move\r")
    await bob.sees("Ann: your move")
    bob.send("z")
    await bob.until(lambda: "your move" not in bob.text)
    assert ("T: chat" in bob.text, "T: chat" in ann.text) == (True, False)
    await bob.sees("Ann: your move", after="T")
    await bob.until(lambda: "T: chat" not in bob.text)


async def test_a_second_login_resumes_at_the_pending_decision_and_both_screens_keep_up(club):
    await club.open(screens=2)
    await club.game("idle")
    first = await (await club.player("Ann")).sees("Set up your forces", after="1")
    second = await (await club.player("Ann")).sees("Set up your forces", after="1")
    second.send("a")
    await first.sees("All is placed")
    await club.player("Ann")
    await first.is_dismissed("logged in elsewhere")


async def test_the_computer_plays_in_another_process_and_finishes_its_move_for_a_player_who_has_left(club):
    await club.open()
    id = await club.game("random")
    ann = await (await club.player("Ann")).sees("Set up your forces", after="1")
    await ann.sees("Lobby", after="a:done\rqm")
    await club.settles(lambda: not club.host.rooms)
    assert Table.open(club.host.club.save_path(id)).waiting_for() == [0]
    await ann.sees("YOUR TURN")


async def test_the_look_and_the_mouse_are_each_players_own_and_remembered(club):
    await club.open()
    await club.game()
    ann = await (await club.player("Ann", COLOUR)).sees("? keys", after="1")
    bob = await (await club.player("Bob", COLOUR, env={"COLORTERM": "truecolor"})).sees("? keys", after="1")
    cy = await (await club.player("Cy", term_type="vt100")).sees("? keys", after="w1")
    assert (b"48;5;" in ann.received, b"48;2;" in ann.received, b"48;2;" in bob.received) == (
        True,
        False,
        True,
    )
    assert cy.received.isascii()
    assert b"?1002h" in ann.received
    assert b"?1003h" not in ann.received
    await ann.sees("Mouse: off", after="qku")
    again = await club.player("Ann")
    assert "Look: no colour" in again.text
    assert b"?1002h" not in again.received


async def test_a_click_works_and_no_setting_reaches_the_hosts_own_folder(club, home):
    await club.open()
    ann = await (await club.player("Ann")).sees("Log out")
    row = next(at for at, text in enumerate(ann.screen.display, 1) if "Theme" in text)
    ann.send(f"\x1b[<0;8;{row}M\x1b[<0;8;{row}m")
    await club.settles(lambda: "theme" in club.host.club.member("Ann").settings)
    await ann.sees("now on f2", after="yu\x1bOQ")
    assert not home.exists()


async def test_the_enemy_is_not_told_of_a_hint(club, monkeypatch):
    monkeypatch.setattr("tui.opponent._think", lambda _: asyncio.Event().wait())
    ann, _ = await both_seated(club)
    await ann.sees("looking at your position", after="I")
    assert club.visit("Bob").sitting.desk.prompt() == "Waiting for the Israeli player."


async def test_the_owner_lists_and_removes_players_and_games_while_the_host_runs(club):
    ann, bob = await both_seated(club)
    (game,) = as_json("host", "games", "--state", club.state)
    assert (game["names"], game["status"]) == (["Ann", "Bob"], "playing")
    assert "did you mean 'Bob'" in attempt("host", "remove-player", "Bobb", "--state", club.state).complaint
    hexfront("host", "remove-player", "bob", "--state", club.state)
    hexfront("host", "remove-game", game["id"], "--state", club.state)
    await bob.is_dismissed("removed you")
    await ann.sees("has removed that game")
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(club.port, club.keys["Bob"])
    assert not list((club.state / "saves").iterdir())


async def test_keys_and_themes_are_each_players_own_and_remembered(club):
    await club.open()
    await club.game()
    ann = await (await club.player("Ann")).sees("now on ;", after="hyu;")
    bob = await (await club.player("Bob")).sees("u undo", after="1")
    await ann.sees("; undo", after="\x1b[27u1")
    await bob.sees("Theme: terminal", after="q")
    assert "u undo" in bob.text
    again = await (await club.player("Ann")).sees("Theme: light")
    await again.sees("; undo", after="1")
