"""A host of the test's own on the loopback address, and players with a terminal each."""

import asyncio

import pyte
import pytest

from benchmarks.ssh_client import LOOPBACK, PATIENCE, Client, listed_keys
from saves.club import Club, Fixture
from tui import workers
from tui.host.limits import Limits
from tui.host.server import Host

PLAIN, COLOUR = "vt100", "xterm-256color"  # a plain screen is far less work to draw and to read


class Player(Client):
    def __init__(self):
        super().__init__()
        self.screen = pyte.Screen(250, 80)
        self._stream, self._drawn = pyte.ByteStream(self.screen), 0

    @property
    def text(self):
        self._stream.feed(bytes(self.received[self._drawn :]))
        self._drawn = len(self.received)
        rows = ("".join(row[x].data for x in sorted(row)) for _, row in sorted(self.screen.buffer.items()))
        return " ".join(" ".join(rows).split())

    async def sees(self, text, after=""):
        if after:
            self.send(after)
        try:
            await self.until(lambda: text in self.text)
        except TimeoutError:
            raise AssertionError(f"{text!r} is not in {self.text!r}") from None
        return self

    async def is_dismissed(self, text):
        await self.until(lambda: self.closed)
        assert text.encode() in self.received


class Premises:
    def __init__(self, folder):
        self.folder, self.keys = folder, listed_keys(folder, "Ann", "Bob", "Cy")
        self.state, self.host = folder / "state", None

    async def open(self, welcoming=True, **limits):
        self.host = Host(Club(self.state), self.folder / "keys", welcoming, Limits(**limits))
        self.server = await self.host.listen(LOOPBACK, 0)
        self.port = self.server.get_port()
        return self

    async def player(self, name, term_type=PLAIN, **terminal):
        player = await Player.of(self.port, self.keys[name], term_type=term_type, **terminal)
        return await player.sees("Lobby")

    async def game(self, against="human"):
        """Ann has the Israelis in the shortest scenario."""
        names, sides = ("Ann", "Bob" * (against == "human")), ("Israeli", "Egyptian")
        fixture = Fixture(
            self.host.club.new_id(), "mechwar77/22.1", "Sinai", sides, ("human", against), names
        )
        self.host.propose(fixture, "Ann")
        return fixture.id

    def line(self, name):
        return [door.line for door in self.host.doors if door.name == name][-1]

    def visit(self, name):
        return self.line(name).visit

    async def painted(self, name):
        """Wait until that player's app has sent all that it has to show."""
        done = asyncio.Event()
        self.line(name).app.call_after_refresh(done.set)
        await self.settles(done.is_set)

    async def settles(self, reached):
        async with asyncio.timeout(PATIENCE):
            while not reached():
                await asyncio.sleep(0.02)


@pytest.fixture
async def club(tmp_path):
    premises = Premises(tmp_path)
    yield premises
    if premises.host:
        premises.server.close()
        await premises.host.close()
    workers.dismiss()
