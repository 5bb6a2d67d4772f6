"""The host: its connections, its open games, and the rounds that keep both in order."""

import asyncio
import gc
import logging
import os
from collections import deque
from pathlib import Path
from time import monotonic

import asyncssh
from msgspec.structs import replace

from engine.core.errors import HexfrontError
from saves.club import Club, Fixture
from saves.errors import SaveError
from saves.table import Table
from tui.host.door import Door, Roll
from tui.host.limits import Limits
from tui.host.room import Room

_ROUND, _MINUTE = 1.0, 60
_CLOSED_BEFORE_COLLECTING = 25
log = logging.getLogger("hexfront")


class HostedTable(Table):
    personal = False


class Host:
    def __init__(self, club: Club, listed: Path | None, guests: bool, limits: Limits | None = None) -> None:
        self.club, self.roll, self.guests, self.limits = club, Roll(club, listed), guests, limits or Limits()
        self.doors: list[Door] = []
        self.rooms: dict[str, Room] = {}
        self._failures: deque[tuple[float, str]] = deque(maxlen=10_000)
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed, self._fixtures = 0, set[str]()

    async def listen(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        self.club.create()
        self.roll.enrol()
        self.key = host_key(self.club.path / "host_key")
        self.keep(asyncio.create_task(self._do_rounds()))
        return await asyncssh.create_server(
            lambda: Door(self),
            address,
            port,
            server_host_keys=[self.key],
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            login_timeout=self.limits.login_seconds,
            keepalive_interval=self.limits.keepalive_seconds,
            keepalive_count_max=3,
        )

    async def close(self) -> None:
        for door in list(self.doors):
            door.dismiss("The host is shutting down. Your games are saved.")
        for room in self.rooms.values():
            room.opponent.stop()
        await asyncio.sleep(0.2)  # for the farewells to leave
        for door in list(self.doors):
            door.connection.abort()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Connections

    def turns_away(self, address: str) -> str:
        limits, recent = self.limits, monotonic() - _MINUTE
        if len(self.doors) >= limits.connections:
            return "The host is full."
        if sum(door.address == address and not door.admitted for door in self.doors) >= limits.logging_in:
            return "Too many connections from your address are logging in at once."
        if sum(when > recent and who == address for when, who in self._failures) >= limits.failed_logins:
            return "Too many failed logins. Try again in a minute."
        return ""

    def note_failure(self, address: str) -> None:
        self._failures.append((monotonic(), address))

    def tidy_soon(self) -> None:
        self._closed += 1

    async def _do_rounds(self) -> None:
        while True:
            await asyncio.sleep(_ROUND)
            try:
                self.do_round()
            except Exception:
                log.exception("The host's round failed")

    def do_round(self) -> None:
        """Act on what the owner has removed, and on the time."""
        names = {key: self.roll.name_of(key) for key in {door.key for door in self.doors if door.name}}
        for door in list(self.doors):
            if door.name and names[door.key] != door.name:
                door.dismiss("The host has removed you.")
            elif door.admitted and monotonic() - door.heard > self.limits.idle_seconds:
                door.dismiss("You have been idle for too long. Your games are saved.")
        fixtures = {path.stem for path in (self.club.path / "fixtures").glob("*.toml")}
        for id in self.rooms.keys() - fixtures:
            self.rooms[id].shut()
        if self._fixtures - fixtures:
            self.announce()
        self._fixtures = fixtures
        # A closed app is all cycles, and with the thresholds that keep keys quick it would lie for long.
        if self._closed >= _CLOSED_BEFORE_COLLECTING or (self._closed and not self.doors):
            self._closed = 0
            gc.collect()

    def announce(self, fixture: Fixture | None = None) -> None:
        """To the lobbies of that game's players, or with none to all."""
        for door in self.doors:
            visit = door.line and door.line.visit
            if visit and visit.lobby and (fixture is None or fixture.side_of(visit.name) is not None):
                visit.disturb()

    # Games

    def room(self, id: str) -> Room:
        if id in self.rooms:
            return self.rooms[id]
        fixture = self._fixture(id)
        try:
            return Room(self, fixture, HostedTable.open(self.club.save_path(id)))
        except SaveError as error:
            log.error("%s", error)
            raise HexfrontError(f"The save of game {id} cannot be opened. Tell the host's owner.") from None

    def propose(self, fixture: Fixture, name: str) -> Room | None:
        """Post a challenge, or start a game against the computer."""
        self._check_room_for(name)
        if fixture.empty_seat is None:
            return self._start(fixture)
        self.club.store_fixture(fixture)
        self.announce()
        return None

    def accept(self, id: str, name: str) -> Room:
        fixture = self._challenge(id)
        self._check_room_for(name)
        names = (name, fixture.names[1]) if fixture.empty_seat == 0 else (fixture.names[0], name)
        return self._start(replace(fixture, names=names))

    def withdraw(self, id: str) -> None:
        self.club.remove_game(self._challenge(id).id)
        self.announce()

    def _start(self, fixture: Fixture) -> Room:
        """The save comes first: one that a crash leaves with no fixture is never listed."""
        path = self.club.save_path(fixture.id)
        table = HostedTable.new(
            fixture.scenario, players=fixture.players, options=fixture.options, path=path, force=True
        )
        self.club.store_fixture(fixture)
        self.announce()
        return Room(self, fixture, table)

    def _fixture(self, id: str) -> Fixture:
        if (fixture := self.club.fixture(id)) is None:
            raise HexfrontError("That game is gone.")
        return fixture

    def _challenge(self, id: str) -> Fixture:
        if (fixture := self._fixture(id)).empty_seat is None:
            raise HexfrontError("Somebody has just taken up that challenge.")
        return fixture

    def _check_room_for(self, name: str) -> None:
        theirs = (each for each in self.club.fixtures() if each.side_of(name) is not None)
        if (
            sum(not (progress and progress.over) for progress in map(self.club.progress, theirs))
            >= self.limits.games
        ):
            raise HexfrontError(
                f"You have {self.limits.games} unfinished games and challenges: end one first."
            )


def host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            draft = path.with_suffix(".new")
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            draft.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise SaveError(
            f"Cannot use the host key {path}: {getattr(error, 'strerror', None) or error}."
        ) from None
