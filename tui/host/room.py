"""A game that somebody on the host has open: one table, however many screens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.core.errors import HexfrontError
from engine.core.eyes import Side
from saves.club import LONGEST_REMARK, REMARKS_KEPT, Fixture, same_name
from saves.table import Table
from scenarios.files import plain
from tui.opponent import Opponent

if TYPE_CHECKING:
    from tui.host.server import Host
    from tui.host.visit import Visit


class Room:
    def __init__(self, host: Host, fixture: Fixture, table: Table) -> None:
        self.host, self.fixture, self.table = host, fixture, table
        self.visits: list[Visit] = []
        self.opponent = Opponent(table, self._computer_moved, shared=True)
        self._last, self._awaited = table.history[-1], table.waiting_for()

    def changed(self, by: Visit | None = None) -> None:
        """Tell the other screens, if an order has been given or taken back."""
        table = self.table
        if table.history[-1] is self._last:
            return
        self._last = table.history[-1]
        for visit in self.visits:
            if visit is not by:
                visit.disturb()
        offerer = self.fixture.side_of(self.fixture.draw_offered_by)
        if offerer is not None and by and by.name != self.fixture.draw_offered_by:
            self._store(draw_offered_by="")  # playing on declines it
        if table.waiting_for() != self._awaited:
            self._awaited = table.waiting_for()
            self.host.announce(self.fixture)

    def _computer_moved(self) -> None:
        self.changed()
        for visit in self.visits:
            visit.disturb()
        self.close_if_empty()

    def close_if_empty(self) -> None:
        """The computer finishes its move for a player who has left."""
        if not self.visits and not self.opponent.busy and self.host.rooms.get(self.fixture.id) is self:
            del self.host.rooms[self.fixture.id]

    def shut(self) -> None:
        """The host's owner has removed the game."""
        self.opponent.stop()
        self.table.close()
        del self.host.rooms[self.fixture.id]
        for visit in list(self.visits):
            visit.turn_out("The host has removed that game.")

    def say(self, name: str, text: str, **changes: str) -> None:
        remark = name, " ".join(plain(text).split())[:LONGEST_REMARK]
        self._store(chat=[*self.fixture.chat, remark][-REMARKS_KEPT:], **changes)
        for visit in self.visits:
            if visit.name != name and self.fixture.side_of(visit.name) is not None:
                visit.hear(": ".join(remark))

    def draw_offered_to(self, name: str) -> bool:
        return bool(self.fixture.draw_offered_by) and not same_name(self.fixture.draw_offered_by, name)

    def offer_draw(self, name: str, side: Side) -> None:
        if self.draw_offered_to(name):
            self.table.agree_draw(side)
        else:
            self.say(name, "(offers a draw: the game menu accepts it)", draw_offered_by=name)

    def _store(self, **changes: object) -> None:
        if self.host.club.fixture(self.fixture.id) is None:
            raise HexfrontError("The host has removed this game.")
        fixture = replace(self.fixture, **changes)
        self.host.club.store_fixture(fixture)
        self.fixture = fixture
