"""Two players, by keys, on the real command."""

import asyncio
import re

from benchmarks.ssh_client import PATIENCE, listed_keys, start_host
from saves.table import Table
from tests.host.conftest import PLAIN, Player

PLANS = {"deploy": "a", "plot": "a", "move": ""}
KEYS = {"Israeli": "Ann", "Egyptian": "Bob"}


async def test_a_game_is_played_to_its_verdict_through_a_dropped_line_and_a_killed_host(tmp_path):
    keys = listed_keys(tmp_path, "Ann", "Bob")
    host, port = await start_host(tmp_path, NO_COLOR="1", TEXTUAL_COLOR_SYSTEM="standard")

    async def back_at_the_table(name):
        player = await (await Player.of(port, keys[name], term_type=PLAIN)).sees("Lobby")
        return await player.sees("? keys", after="1")

    try:
        ann, bob = [await (await Player.of(port, key)).sees("Lobby") for key in keys.values()]
        await ann.sees("waiting for an opponent", after="n" + "\x1b[B" * 8 + "\rs")
        await bob.sees("Open challenges (1)")
        await bob.sees("? keys", after="c1y")
        await ann.sees("Bob as Egyptian")
        await ann.sees("? keys", after="1")
        assert b"48;5;" in ann.received, "the host's own NO_COLOR is not the player's"
        players, save = {"Ann": ann, "Bob": bob}, next((tmp_path / "state" / "saves").glob("*.toml"))
        mishaps = {1: "dropped line", 2: "killed host"}
        table = Table.open(save)
        for _ in range(200):
            if table.game.state.verdict:
                break
            side = table.waiting_for()[0]
            name, mishap = KEYS[table.game.sides[side]], mishaps.pop(table.game.state.turn, "")
            if mishap == "dropped line":
                players[name].connection.abort()
                players[name] = await back_at_the_table(name)
            elif mishap:
                host.kill()
                await host.wait()
                host, port = await start_host(tmp_path)
                players = {name: await back_at_the_table(name) for name in players}
                assert Table.open(save).history == table.history
            table = await decide(players[name], table, side, save)
        assert not mishaps
        for player in players.values():
            player.send("\x1b[27u")
            await player.sees("The game is over")
        assert table.verify()
        assert any(entry.die for entry in table.history)
        assert b"\a" in players["Ann"].received + players["Bob"].received
    finally:
        host.terminate()
        await host.wait()


async def decide(player, table, side, save):
    """Skip any review, do the usual thing and end the phase."""
    kind, stamp = table.decision(side).kind, table.stamp(side)
    await player.until(lambda: re.search(f"{table.game.sides[side]} (to play|watching)", player.text))
    escape, written = "\x1b[27u", save.read_bytes()
    player.send(f"{escape}{PLANS[kind]}{escape}:done\r" if kind in PLANS else f"{escape}\r")
    async with asyncio.timeout(PATIENCE):
        while True:
            await asyncio.sleep(0.1)
            if written != (written := save.read_bytes()):
                now = Table.open(save)
                if now.stamp(side) != stamp and (kind not in PLANS or closed(now, side, table)):
                    return now


def closed(now, side, before):
    return any(e.side == side and e.order == "done" for e in now.history[len(before.history) :])
