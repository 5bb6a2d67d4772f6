"""A host under load, on the loopback address: python -m benchmarks.host. Memory is read from /proc."""

import asyncio
import statistics
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

import asyncssh

from benchmarks.pseudo_terminal import megabytes
from benchmarks.screen import DOWN, LEAP_LEFT, LEAP_RIGHT, LEFT, RIGHT, UP, spread
from benchmarks.ssh_client import Client, listed_keys, start_host
from saves.club import Club, Fixture
from saves.table import Table

ACTIVE, IDLE, SECONDS, CONNECTS = 20, 100, 20, 500
SCENARIOS = ("mechwar77/21.3", "air-and-armor/31.1", "fifth-corps/battle-for-fulda")
ESCAPE = "\x1b[27u"  # in a form that cannot be the start of another key
TRUECOLOR = {"term_size": (120, 40), "env": {"COLORTERM": "truecolor"}}


def seat(club: Club, number: int) -> None:
    """A game that is set up, and waits for that player."""
    id, scenario = f"{number:06}", SCENARIOS[number % len(SCENARIOS)]
    table = Table.new(scenario, seed=number, players=("idle", "idle"))
    while table.game.state.phase == "Set-up":
        table.play_computer(table.waiting_for()[0])
    table.reseat(("human", "human"), open=False)
    table.mark_seen(table.waiting_for()[0])
    table.save_as(club.save_path(id))
    names = (f"p{number}", "absent")[:: -1 if table.waiting_for()[0] else 1]
    club.store_fixture(Fixture(id, scenario, scenario, table.game.sides, table.players, names))


async def sit(port: int, key: asyncssh.SSHKey, **terminal: object) -> Client:
    client = await Client.of(port, key, **terminal)
    await client.reads("Lobby")
    client.send("1")
    await client.reads(" keys")
    client.send(ESCAPE)  # past the page of where things stand
    return client


async def press(client: Client, key: str, pause: float) -> tuple[float, int]:
    """The seconds to the last byte of the repaint, and its size before compression."""
    before, start = len(client.received), perf_counter()
    client.send(key)
    await asyncio.sleep(pause)
    return client.last_byte - start, len(client.received) - before


async def play(client: Client, rng: Random) -> list[float]:
    """Two keys a second, one in four a leap that may scroll, and one in twenty an order."""
    await asyncio.sleep(rng.random())
    seconds = []
    for count in range(2 * SECONDS):
        key = (RIGHT, DOWN, LEAP_LEFT, UP, LEFT, DOWN, LEAP_RIGHT, UP)[count % 8]
        order = rng.random() < 0.05
        took, size = await press(client, f"O11{ESCAPE}" if order else key, rng.uniform(0.4, 0.6))
        seconds += [took] * (size > 0 and not order)
    return seconds


async def main(folder: Path) -> None:
    club = Club(folder / "state")
    club.create()
    keys = listed_keys(folder, *(f"p{number}" for number in range(ACTIVE + IDLE)))
    for number in range(ACTIVE):
        seat(club, number)
    host, port = await start_host(folder)
    try:
        empty = megabytes(host.pid)
        idle = [await Client.of(port, key, **TRUECOLOR) for key in list(keys.values())[ACTIVE:]]
        await idle[-1].reads("Lobby")
        lobbies = megabytes(host.pid)
        active = [await sit(port, key, **TRUECOLOR) for key in list(keys.values())[:ACTIVE]]
        await asyncio.sleep(3)
        times = await asyncio.gather(*(play(client, Random(n)) for n, client in enumerate(active)))
        spread(f"Key to repaint, {ACTIVE} playing and {IDLE} idle", [each for some in times for each in some])
        print(f"A connection in the lobby: {(lobbies - empty) / IDLE:.1f} MB")
        print(f"A connection with a game of its own: {(megabytes(host.pid) - lobbies) / ACTIVE:.1f} MB")
        for client in (*idle, *active):
            client.connection.abort()
        for name, terminal in (
            ("true colour", TRUECOLOR),
            ("ASCII", {"term_type": "vt100", "term_size": (120, 40)}),
        ):
            for number, scenario in enumerate(SCENARIOS):
                client = await sit(port, keys[f"p{number}"], **terminal)
                await asyncio.sleep(1)
                wire = _count_bytes(client.connection)
                sizes = []
                for key in (RIGHT, DOWN, LEFT, UP) * 5:
                    wire.clear()
                    sizes.append(((await press(client, key, 0.15))[1], sum(wire)))
                plain, packed = (statistics.median(each) for each in zip(*sizes, strict=True))
                print(f"A cursor move in {scenario}, {name}: {packed:.0f} bytes ({plain:.0f} uncompressed)")
                client.connection.abort()
        for count in range(1, CONNECTS + 1):
            (await sit(port, keys[f"p{count % ACTIVE}"], **TRUECOLOR)).connection.abort()
            if count % 100 == 0:
                await asyncio.sleep(4)
                print(f"After {count} connects to a game, and disconnects: {megabytes(host.pid):.0f} MB")
    finally:
        host.terminate()
        await host.wait()


def _count_bytes(connection: asyncssh.SSHClientConnection) -> list[int]:
    sizes, receive = [], connection.data_received
    connection.data_received = lambda data, *more: (sizes.append(len(data)), receive(data, *more))
    return sizes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
