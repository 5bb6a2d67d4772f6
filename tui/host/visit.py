"""A remote player's shell: the lobby in place of the menu, and no way to name a file."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from engine.core.errors import HexfrontError
from engine.core.eyes import Side
from tui.dialogs import Dialog
from tui.hexmap import Look
from tui.host import lobby, table_talk
from tui.host.room import Room
from tui.settings import settings_from
from tui.shell import Shell
from tui.sitting import Sitting
from tui.text import Key

if TYPE_CHECKING:
    from tui.host.server import Host


class Visit(Shell):
    local = False

    def __init__(self, host: Host, name: str, look: Look) -> None:
        """A guest has no name."""
        member = host.club.member(name) if name else None
        super().__init__(None, look, None, settings_from(member.settings if member else {}))
        self.host, self.name = host, name
        self.room: Room | None = None
        self.lobby: lobby.Lobby | None = None
        self._heard = ""

    def save_settings(self) -> None:
        if member := self.name and self.host.club.member(self.name):
            self.host.club.store_member(replace(member, settings=msgspec.to_builtins(self.settings)))

    def show_menu(self) -> None:
        self.stand_up()
        self.lobby = lobby.Lobby(self) if self.name else None
        self.dialogs = [self.lobby or lobby.guest_menu(self)]

    def enter(self, room: Room, side: Side | None) -> None:
        """With no side, to watch."""
        self.stand_up()
        self.room, self.lobby = room, None
        room.visits.append(self)
        self.host.rooms[room.fixture.id] = room
        self.sitting = Sitting(self, room.table, room.opponent, [] if side is None else [side])
        self.attempt(self.sitting.advance)
        if side is not None and (chat := room.fixture.chat) and chat[-1][0] != self.name:
            self.sitting.say(": ".join(chat[-1]))

    def stand_up(self) -> None:
        room, self.room, self.sitting, self.dialogs = self.room, None, None, []
        self.unread = False
        if room:
            room.visits.remove(self)
            room.changed(self)
            room.close_if_empty()

    def turn_out(self, why: str) -> None:
        self.show_menu()
        self.dialogs[-1].complaint = why
        self.disturb()

    def hear(self, remark: str) -> None:
        self._heard, self.unread = remark, not isinstance(self.dialog, table_talk.Chat)
        self.disturb()

    def press(self, key: str) -> None:
        try:
            super().press(key)
        finally:
            if room := self.room:
                with suppress(HexfrontError):
                    room.changed(self)

    def refresh(self) -> None:
        super().refresh()
        if self.lobby:
            self.lobby.look_round()
        if self.sitting and self._heard:
            self.sitting.say(self._heard)
        self._heard = ""

    def game_menu(self, sitting: Sitting) -> Dialog:
        return table_talk.game_menu(self, sitting)

    def keys(self) -> list[Key]:
        return table_talk.keys(self)
