"""A game on one screen: who has the keyboard, what they have been shown, and the desk that they are at."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from rich.text import Text

from engine.core.decisions import Decision, Menu
from engine.core.errors import HexfrontError
from engine.core.events import Picture
from engine.core.eyes import REFEREE, SIDES, SPECTATOR, Eye, Side, hears
from engine.core.hexes import Hex
from engine.core.views import View
from saves.seats import HUMAN
from saves.table import Table
from tui.bookmarks import Bookmarks
from tui.controls import Controls
from tui.desks import DecisionDesk, Desk, DieDesk, EndDesk, Preview, WatchDesk
from tui.dialogs import Cover
from tui.giving import Orders
from tui.keymap import cap
from tui.list_desk import MenuDesk
from tui.notes import with_marks
from tui.opponent import Opponent
from tui.presenter import presenter_for
from tui.recap import Recap, is_resumed
from tui.review import Moment, Review, moments
from tui.text import BAD, GOOD, line

if TYPE_CHECKING:
    from tui.learn.guide import Guide
    from tui.shell import Shell


class Sitting:
    present = True  # the screen shows the game as it now stands

    def __init__(
        self, shell: Shell, table: Table, opponent: Opponent, sides: Collection[Side] = SIDES
    ) -> None:
        """`sides` are those that may be played from this keyboard."""
        self.shell, self.table, self.opponent, self._sides = shell, table, opponent, sides
        game = self._game = table.game
        self.sides, self.briefing = game.sides, game.briefing(game.kit)
        self.seat: Side | None = None  # whose player has the keyboard
        self.view: View = game.view(SPECTATOR)
        self.picture: Picture = {}
        self.version = 0  # counts every change but the cursor's, so that panes know when to draw again
        self.cursor: Hex = game.board.part.middle
        self.tab = "S"
        self.message: Text | None = None
        self.recent: list[Moment] = []  # the last review
        self.guide: Guide | None = None  # in a guided first battle
        self.orders, self.bookmarks = Orders(self), Bookmarks(table)
        self.desk = Desk(self)
        self.presenter = presenter_for(game.name, self)
        self.controls = Controls(self)
        self._desks: dict[tuple[Side, str], tuple[object, DecisionDesk[Any]]] = {}
        self._cursors: dict[Side, Hex] = {}
        self._skipping = self._due = False
        self._stamp: object = None
        self._returning = set(self.people) if is_resumed(table) else set()  # yet to be shown the recap
        self.playing = table.owner is None and len(self.people) < 2  # reviews step on by themselves

    # Who is playing

    @property
    def people(self) -> list[Side]:
        """The sides that are played at this keyboard."""
        table = self.table
        return [side for side in self._sides if table.players[side] == HUMAN and table.owner in (None, side)]

    @property
    def eye(self) -> Eye:
        if self.table.is_open or self._game.state.verdict:
            return REFEREE
        return SPECTATOR if self.seat is None else self.seat

    @property
    def side(self) -> Side:
        if self.seat is None:
            raise HexfrontError("You are only watching this game.")
        return self.seat

    @property
    def decision(self) -> Decision | None:
        return None if self.seat is None or self.opponent.plays(self.seat) else self.table.decision(self.seat)

    def own_view(self) -> View:
        if self._game.state.verdict:
            raise HexfrontError("The game is over.")
        view: View = self._game.view(self.side)
        return view

    def _wanted_seat(self) -> Side | None:
        request, people = self._game.request(), self.people
        if request:
            needed = [side for side in people if hears(side, request.audience)]
        else:
            needed = [side for side in people if side in self._game.waiting_for()]
        needed = needed or people
        # Whoever has the keyboard keeps it if they can, which halves the hand-overs.
        stays = self.seat in needed and (request or not self.table.is_open)
        return self.seat if stays else next(iter(needed), None)

    # The flow of play

    def advance(self) -> None:
        """Let the computer move, then bring up whatever comes next: a cover, a review or a desk."""
        try:
            if self.people:
                self.opponent.wake()
        finally:
            self._arrange()

    def _arrange(self) -> None:
        wanted = self._wanted_seat()
        if wanted is not None and wanted != self.seat and self.people == list(SIDES) and self.eye != REFEREE:
            self._cover(wanted)
        else:
            self._sit(wanted)

    def refresh(self) -> None:
        """Catch up with orders that were given elsewhere: by the computer, or at another terminal."""
        was_due = self._due
        self.bookmarks.trim()
        if isinstance(self.shell.dialog, Cover):
            return
        if isinstance(self.desk, Review) and self._wanted_seat() == self.seat:
            self.desk.moments += moments(self.table, self.eye, self.bookmarks.unseen(self.eye, self.seat))
            self.bookmarks.catch_up(self.eye)
            self._look()
        elif self.decision and self._stamp == self.table.stamp(self.side):
            self._look()  # the enemy has added to a draft, which must not disturb this player's own
        else:
            self._arrange()
        self.shell.bell |= self._due and not was_due
        if self.opponent.fault:
            self.complain(self.opponent.fault)

    def _cover(self, wanted: Side) -> None:
        if self.seat is not None:
            self._cursors[self.seat] = self.cursor
        # Nothing of the last player's may outlast them: even the cursor would tell where they had looked.
        self.seat, self.desk, self.message, self.recent, self.tab = None, Desk(self), None, [], "S"
        self.presenter, self.controls = presenter_for(self._game.name, self), Controls(self)
        self._look()
        self.cursor = self._cursors.get(wanted, self.view.board.part.middle)
        status = f"{self.briefing.title} · {self.presenter.turn_text()} · {self.view.progress.phase}"
        self.shell.dialogs = []
        self.shell.open(Cover(status, self.sides[wanted], lambda: self._sit(wanted), self.shell.show_menu))

    def _look(self) -> None:
        self.version += 1
        self.view = self._game.view(self.eye)
        self.picture = self.view.picture()
        self._due = self.seat in self.table.waiting_for()

    def _sit(self, seat: Side | None) -> None:
        self.seat = seat
        self._look()
        history, unseen = self.table.history, self.bookmarks.unseen(self.eye, seat)
        # Someone who types one die after another has just read each result in the log.
        rolling = self.table.wanted_die() and history[-1].typed and unseen == len(history) - 1
        skipping, self._skipping = self._skipping, self._skipping and self.decision is None
        found = [] if rolling or skipping else moments(self.table, self.eye, unseen)
        self.bookmarks.catch_up(self.eye)
        if found:
            self.recent = found
            self.desk = Review(self, found, self._reviewed)
        else:
            self._to_desk()
        if seat in self._returning and not self.guide:
            self._returning -= set(SIDES) if self.table.is_open else {seat}
            self.shell.open(Recap(self))

    def skip(self) -> None:
        """Show no more of the enemy's moves one by one until it is this player's turn."""
        self._skipping = self.waiting

    @property
    def waiting(self) -> bool:
        """Whether more of the other side's moves are on their way to this screen."""
        table = self.table
        theirs = not (self.decision or table.wanted_die() or self._game.state.verdict)
        return (
            theirs
            and (table.owner is None or self.opponent.busy)
            and bool(self.people or not self.shell.local)
        )

    def _reviewed(self) -> None:
        self._to_desk()
        if self.seat is not None:
            self.table.mark_seen(self.seat)

    def replay(self) -> None:
        if not self.recent:
            raise HexfrontError(f"There is nothing new to step through. {cap('L')} opens the whole log.")
        self.desk = Review(self, self.recent, self._to_desk)

    def _to_desk(self) -> None:
        self._stamp = self.seat is not None and self.table.stamp(self.seat)
        self._choose_desk()

    def _choose_desk(self) -> None:
        state, request, decision = self._game.state, self.table.wanted_die(), self.decision
        if state.verdict:
            self.desk, self.tab = EndDesk(self), "S"
        elif request:
            self.desk = DieDesk(self, request)
        elif decision is None:
            self.desk = WatchDesk(self)
        else:
            when, desk = self._desks.get((decision.side, decision.kind), (None, None))
            occasion = state.turn, state.phase, self.presenter.occasion(decision)
            first = desk is None or when != occasion
            if desk is None or first:
                common: DecisionDesk[Any] = (
                    MenuDesk(self) if isinstance(decision, Menu) else DecisionDesk(self)
                )
                desk = self.presenter.desk(decision) or common
            self._desks[decision.side, decision.kind] = occasion, desk
            self.desk = desk
            desk.take(decision, first)

    def play_on(self) -> None:
        """One side's move of a game that no person plays; in any other, a new try after a fault."""
        if not self.people and (side := self.table.computer_turn()) is not None:
            self.table.play_out(side)
        self.advance()

    # The screen

    def press(self, key: str) -> None:
        self.message = None
        self.controls.press(key)

    def look_at(self, hex: Hex) -> None:
        if hex in self.view.board.grid:
            self.cursor = hex

    def when(self) -> list[str]:
        if isinstance(self.desk, Review):
            return [self.desk.moment.heading]
        return [self.presenter.turn_text(), self.view.progress.phase]

    def preview(self) -> Preview:
        return with_marks(self, self.presenter.overlay(self.desk.preview()))

    def say(self, text: str) -> None:
        # After a hand-over it would be said to the wrong player.
        if not isinstance(self.shell.dialog, Cover):
            self.message = line(text, GOOD)

    def complain(self, text: str) -> None:
        self.message = line(text, BAD)
