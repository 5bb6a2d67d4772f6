"""Nothing but the game, and nobody held up: the stated limits, and input that no terminal would send."""

import asyncio
import gc
import sys
import weakref
from unittest.mock import Mock

import asyncssh
import pytest

from benchmarks.ssh_client import LOOPBACK, PATIENCE, connect
from engine.mechwar77.battle import Battle
from tests.host.conftest import COLOUR, Player
from tui.commands import hosting
from tui.host import lobby
from tui.host.limits import Limits
from tui.host.visit import Visit


def app_of(club, name):
    return club.line(name).app


async def test_there_is_no_command_no_sftp_no_forwarding_and_no_shell_without_a_terminal(club):
    await club.open()
    for ask in (
        lambda connection: connection.run("true"),
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.open_connection(LOOPBACK, club.port),
        lambda connection: connection.forward_remote_port(LOOPBACK, 0, LOOPBACK, club.port),
    ):
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await ask(await connect(club.port, club.keys["Ann"]))
    await (await Player.of(club.port, club.keys["Bob"], term_type=None)).is_dismissed("ssh -t")


async def test_no_screen_names_a_file_takes_a_picture_or_opens_a_link(club, monkeypatch):
    await club.open()
    await club.game()
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    ann = await club.player("Ann")
    assert "..." not in (await ann.sees("Choose a scenario", after="n\x1b[A")).text
    await ann.sees("Log out", after="\x1b[27u1\x10\x1aq")  # the keys of the command palette and of suspend
    assert "Save as" not in ann.text
    app = app_of(club, "Ann")
    app.open_url("https://example.com")
    assert (app.ENABLE_COMMAND_PALETTE, app._driver.can_suspend, len(app.screen_stack)) == (False, False, 1)


@pytest.mark.parametrize("fault", [ZeroDivisionError("the secret plot"), SystemExit()])
async def test_a_crash_ends_one_connection_and_shows_no_traceback(club, monkeypatch, caplog, fault):
    def crash(*_):
        raise fault

    await club.open()
    streams = sys.stdout, sys.stderr
    ann, bob = await club.player("Ann"), await club.player("Bob")
    monkeypatch.setattr(lobby, "scenario_list", crash)
    ann.send("n")
    await ann.is_dismissed("a fault of its own")
    assert b"secret" not in ann.received
    assert b"Traceback" not in ann.received
    assert "Traceback" in caplog.text
    await bob.sees("Open challenges >b Back", after="c")
    assert (sys.stdout, sys.stderr) == streams


async def test_a_damaged_save_ends_only_its_own_player_s_connection_and_stays_as_it_is(
    club, monkeypatch, caplog
):
    await club.open()
    id = await club.game(against="idle")
    save = club.host.club.save_path(id)
    save.write_text(save.read_text("utf-8").replace("[state]\n", "[state]\nturn = 2\n"), "utf-8")
    window = Battle.window
    monkeypatch.setattr(Battle, "window", lambda game, eye: [window][game.state.turn - 1](game, eye))
    before, ann, bob = save.read_bytes(), await club.player("Ann"), await club.player("Bob")
    ann.send("1")
    await ann.is_dismissed("a fault")
    await bob.sees("Open challenges >b Back", after="c")
    await club.settles(lambda: not club.host.rooms)
    assert save.read_bytes() == before
    assert f"in game {id}" in caplog.text


async def test_the_window_is_resized_within_limits_and_never_by_typed_codes(club):
    await club.open()
    ann = await club.player("Ann", term_size=(10_000, 10_000))
    app = app_of(club, "Ann")
    assert app.size == Limits().largest
    ann.channel.change_terminal_size(1, 1)
    await club.settles(lambda: app.size == Limits().smallest)
    ann.channel.change_terminal_size(100, 30)
    await club.settles(lambda: app.size == (100, 30))
    await ann.sees("Mouse: off", after="\x1b[48;9000;9000;1;1tu")
    assert app.size == (100, 30)


async def test_odd_input_is_dropped_and_a_lone_escape_arrives(club):
    await club.open(backlog=300)
    ann = await club.player("Ann")
    line = club.line("Ann")
    for odd in (b"\xff\xfe\xc3", b"\x1b[99999999u", b"\x1b[48;0;0;0;0t\x1b[<0;60;23M\x1b[<0;60;23m"):
        ann.channel.write(odd)
    await ann.sees("Back", after="c")
    await ann.sees("Lobby", after="\x1b")
    for part in ("\x1b[200~", "x" * 200, "x" * 200):  # a paste that never ends
        heard = line.door.heard
        ann.send(part)
        await club.settles(lambda: line.door.heard > heard and not line.keyboard._waiting)  # noqa: B023
    await ann.sees("Mouse: off", after="u")


async def test_a_flood_of_keys_is_paced_and_past_the_limit_ends_the_connection(club, monkeypatch):
    await club.open(burst=5, events_a_second=1)
    pressed = []
    monkeypatch.setattr(Visit, "press", lambda visit, key: pressed.append(visit.name))
    ann, bob = await club.player("Ann"), await club.player("Bob")
    ann.send("x" * 3000)
    await club.settles(lambda: pressed)
    bob.send("x")
    await club.settles(lambda: "Bob" in pressed)
    assert len(pressed) < 100
    ann.send("x" * 6000)
    await ann.is_dismissed("more input")


async def test_a_stalled_client_misses_frames_and_then_gets_a_whole_one(club):
    await club.open(unsent=2000)
    await club.game()
    ann = await club.player("Ann", COLOUR, window=4096, max_pktsize=1024)
    line = club.line("Ann")
    ann.channel.pause_reading()
    for key in "1zzzzzzq":
        ann.send(key)
        await asyncio.sleep(0.1)
    await club.settles(lambda: line.visit.dialog and line.visit.sitting and line._dropped)
    assert line._channel.get_write_buffer_size() < 60_000
    ann.channel.resume_reading()
    await ann.sees("Back to the game")


async def test_a_closed_connection_leaves_nothing_behind(club):
    await club.open()
    await club.game()
    ann = await (await club.player("Ann")).sees("? keys", after="1")
    gone = [weakref.ref(each) for each in (app_of(club, "Ann"), club.visit("Ann").room.table)]
    ann.connection.abort()
    await club.settles(lambda: not club.host.doors and not club.host.rooms)
    await club.settles(lambda: len(club.host._tasks) == 1)  # the host's rounds
    for _ in range(20):
        await asyncio.sleep(0.2)
        gc.collect()
        if not any(each() for each in gone):
            break
    assert [each() for each in gone] == [None, None]


async def test_connections_guests_and_failed_logins_are_limited(club):
    await club.open(connections=3, guests=1, failed_logins=2)
    ann, guest = await club.player("Ann"), await Player.of(club.port, None, "rules")
    with pytest.raises((asyncssh.Error, ConnectionError)):
        await Player.of(club.port, None, "rules")
    await club.settles(lambda: len(club.host.doors) == 2)
    bob = await club.player("Bob")
    with pytest.raises((asyncssh.Error, ConnectionError)):
        await club.player("Cy")
    for player in (ann, bob, guest):
        player.connection.abort()
    await club.settles(lambda: not club.host.doors)
    for _ in range(2):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(club.port, asyncssh.generate_private_key("ssh-ed25519"))
    await club.settles(lambda: not club.host.doors)
    assert "failed logins" in club.host.turns_away(LOOPBACK)


async def test_a_silent_login_is_dropped(club):
    await club.open(login_seconds=0.2)
    reader, writer = await asyncio.open_connection(LOOPBACK, club.port)
    await asyncio.wait_for(reader.read(), PATIENCE)
    assert reader.at_eof()
    writer.close()


async def test_an_idle_player_is_dropped(club):
    await club.open()
    ann = await club.player("Ann")
    club.line("Ann").door.heard -= Limits().idle_seconds
    await ann.is_dismissed("idle for too long")


async def test_a_frozen_client_is_dropped(club):
    await club.open(keepalive_seconds=0.3)
    connection = await connect(club.port, club.keys["Ann"])
    connection._transport.pause_reading()
    await club.settles(lambda: not club.host.doors)
    assert not club.host.doors
    connection.abort()


def test_a_host_puts_what_it_has_loaded_out_of_the_collectors_way(monkeypatch):
    monkeypatch.setattr(hosting, "gc", collector := Mock())
    hosting._load_games()
    assert [call[0] for call in collector.mock_calls] == ["collect", "freeze", "set_threshold"]


async def test_a_player_has_only_so_many_games(club):
    await club.open(games=1)
    await club.game()
    await (await club.player("Ann")).sees("end one first", after="n\rs")
