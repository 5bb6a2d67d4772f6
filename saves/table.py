"""A game in play: its seats, dice, history, undo and autosave."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from engine.core.commander import carry_out
from engine.core.decisions import Decision
from engine.core.dice import Request, SeededDice
from engine.core.errors import DataError, IllegalOrder, Refusal
from engine.core.events import Event, Picture, redraw
from engine.core.eyes import REFEREE, SPECTATOR, Eye, Side, hears
from engine.core.game import DRAW, AnyGame
from saves import folder, format
from saves.computer import Computer, chosen_seed
from saves.disk import SaveFile
from saves.errors import RefusedBatch, SaveError
from saves.format import Saved
from saves.history import Entry
from saves.ledger import Ledger
from saves.seats import HUMAN, Seats, seated
from saves.undo import Moment, begins_step, last_step, retrace, why_not
from scenarios import catalogue
from scenarios.files import plain

if TYPE_CHECKING:
    from saves.thinking import Problem


class Table(Ledger):
    """Every change is on disk before its method returns. If it cannot be, nothing has changed."""

    owner: Side | None = None  # in a game by mail, the one side that is played on this machine

    @classmethod
    def new(
        cls,
        scenario: str,
        *,
        seed: int | None = None,
        options: Mapping[str, str] = {},
        players: Sequence[str] = (HUMAN, HUMAN),
        open: bool = False,
        typed_dice: bool = False,
        path: Path | None = None,
        data: Path | None = None,
        force: bool = False,
    ) -> Self:
        """With no `path`, the game is kept in memory until `save_as`."""
        seats = Seats(seated(players), open, typed_dice)
        game_type, kit = catalogue.load(scenario, data)
        table = cls.start(game_type(kit, options), folder.scenario_name(scenario), chosen_seed(seed), seats)
        if path is not None:
            table.save_as(path, force=force)
        return table

    @classmethod
    def start(cls, game: AnyGame, scenario_id: str, seed: int, seats: Seats) -> Self:
        """A table, in memory, for a game that has not begun."""
        game.begin()
        opening = Entry(game.take_told())
        table = cls(Saved(game, scenario_id, game.revision, seats, SeededDice(seed), [opening]))
        table._set_standing_orders()
        table._settle()
        return table

    @classmethod
    def open(cls, path: Path) -> "Table":
        file = SaveFile(Path(path))
        tables = format.parse(file.read(), file.path)
        if format.is_by_mail(tables):
            # It builds on this class, and its cryptography is slow to import.
            from saves.mail.post import resume

            return resume(file, tables)
        return cls(format.saved_from(tables, file.path), file)

    def save_as(self, path: Path, *, force: bool = False) -> None:
        """Save here from now on. Another file that is there already is replaced only with `force`."""
        ours = self._file is not None and self._file.is_at(Path(path))
        file = self._file if self._file and ours and not force else SaveFile(Path(path), force=force)
        file.write(self.encoded())
        self._file, self._remembered = file, False
        self._remember(file)

    def close(self) -> None:
        """Nothing waits to be written and no lock is held, so this only bars further changes."""
        self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Seats

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def waiting_for(self) -> list[Side]:
        return self.game.waiting_for()

    def status(self) -> str:
        """Where a game by mail stands."""
        return ""

    def decision(self, side: Side) -> Decision | None:
        return self.game.decision(side) if side in self.waiting_for() else None

    def check_eye(self, eye: Eye) -> None:
        """Refuse an eye that whoever holds this save may not look through."""
        if self.owner is not None and eye not in (self.owner, SPECTATOR) and not self.game.state.verdict:
            side = self.game.sides[self.owner]
            raise SaveError(f"This is a game by mail: until it is over, it shows the {side} side only.")

    def reseat(self, players: Sequence[str], open: bool, typed_dice: bool | None = None) -> None:
        typed = self.typed_dice if typed_dice is None else typed_dice
        with self._change():
            self._seats = replace(self._seats, players=seated(players), open=open, typed_dice=typed)
            self._steps = []
            self._set_standing_orders()
            self._settle()

    def memos(self, side: Side) -> dict[str, str]:
        """What the app remembers for one side. The rules, the history and undo know nothing of it."""
        return dict(self._seats.memos[side])

    def set_memos(self, side: Side, memos: Mapping[str, str]) -> None:
        both = list(self._seats.memos)
        both[side] = {plain(key): plain(text) for key, text in memos.items()}
        if both[side] != self._seats.memos[side]:
            with self._change():
                self._seats = replace(self._seats, memos=tuple(both))

    # Orders and dice

    def give(self, side: Side, *orders: str, stop_at: Callable[[int], bool] | None = None) -> None:
        """Apply a batch of orders, as one undo step. A refusal takes back as many of them as undo may.

        `stop_at` is given each legal order's index as its turn comes, and may end the batch before it.
        """
        start, refused = len(self.history), None
        with self._change():
            self._roll()
            first = len(self.history)
            for count, order in enumerate(orders):
                # Only now: answering sooner would steal an answer that the batch itself gives.
                while count and self.game.refusal(side, order) and self._answer_forced():
                    pass
                if refusal := self.game.refusal(side, order):
                    self._take_back_since(first)
                    standing = sum(e.side == side and not e.auto for e in self.history[first:])
                    refused = RefusedBatch(refusal, order, standing)
                    break
                if stop_at and stop_at(count):
                    break
                self._order(side, order, first)
            if len(self.history) > start:
                self._settle()
        if refused:
            raise refused

    def agree_draw(self, side: Side) -> None:
        """`side` accepts the other's offer. It is for the caller to know that one was made."""
        with self._change():
            self._agree(side, DRAW)

    def rng(self, side: Side) -> Random:
        """Chance for a side's suggestions."""
        return Random(f"{self._dice.seed}/suggestion/{side}/{self._count(side)}")

    def suggest(self, side: Side) -> None:
        if decision := self.decision(side):
            self.give(side, *decision.suggestion(self.rng(side)))

    def wanted_die(self) -> Request | None:
        """The die that a player is to type in."""
        return self.game.request()

    def enter_die(self, value: int) -> None:
        with self._change():
            self._die(value, typed=True)
            self._settle()

    # Computer players

    def computer_turn(self) -> Side | None:
        return next((side for side in self.game.waiting_for() if self.players[side] != HUMAN), None)

    def play_computer(self, side: Side, player: str | None = None) -> None:
        """One batch of orders by `player`, or by the computer in that seat."""
        with self._change():
            self._play(side, self._computer(side, player), len(self.history))

    def play_out(self, side: Side, player: str | None = None) -> None:
        """Batches until the side has to wait."""
        computer, first = self._computer(side, player), len(self.history)
        with self._change():
            self._roll()
            while side in self.waiting_for():
                self._play(side, computer, first)

    def problem(self, side: Side, player: str, hint: bool = False) -> "Problem":
        """For `player` to think about elsewhere. `play_advice` takes the answer."""
        from saves.thinking import Problem, setting_of  # pickle is slow to import

        self._setting = self._setting or setting_of(self.game)
        seat = side, self._count(side), self.players[side] == HUMAN
        return Problem(self._setting, self.game.snapshot(), player, self._dice.seed, *seat, hint)

    def stamp(self, side: Side) -> object:
        """It changes with all that bears on the side's decision, but not as the enemy fills in a draft."""
        state, dice = self.game.state, sum(entry.die is not None for entry in self.history)
        return self._count(side), dice, state.turn, state.phase, side in self.waiting_for()

    def play_advice(self, side: Side, orders: Sequence[str]) -> int:
        """Give a computer's orders until one is overtaken by events. Returns how many were given."""
        first = len(self.history)
        with self._change():
            if side in self.waiting_for() and not self.game.refusal(side, orders[0]):
                carry_out(self.game, side, orders, lambda order: self._order(side, order, first))
                given = sum(entry.side == side for entry in self.history[first:])
                self._settle()
                return given
        return 0

    # Undo

    def can_undo(self, side: Side) -> bool:
        return self._last_step(side) is not None or self._can_retrace()

    def undo(self, side: Side) -> list[str]:
        """Take back the side's last batch, or with both sides open the last batch of either."""
        if self._last_step(side) is None and self._can_retrace():
            try:
                self._steps = retrace(self.game, self._dice, self.history)
            except DataError as error:
                raise IllegalOrder(
                    Refusal("", f"Undo cannot go further back in this save: {error}")
                ) from None
        step = self._last_step(side)
        if step is None:
            raise IllegalOrder(Refusal("", why_not(self.history, None if self.is_open else side)))
        undone = self.history[step.at :]
        giver = undone[0].side
        with self._change():
            self._take_back_since(step.at)
            if not self.is_open:
                self._give_again(entry for entry in undone if entry.side != side)
            self._set_standing_orders()
        return [entry.order for entry in undone if entry.side == giver and not entry.auto]

    # The past

    def events(self, eye: Eye, since: int = 0) -> list[tuple[int, Event]]:
        """What `eye` heard from the history entry `since` on, each event with its entry's index."""
        return list(self._heard(eye, range(max(since, 0), len(self.history))))

    def events_as_heard(self, eye: Eye) -> list[tuple[int, Event]]:
        """All that `eye` was told at the time, even if the game is now over."""
        return list(self._heard(eye, range(len(self.history)), hindsight=False))

    def picture_at(self, eye: Eye, index: int) -> Picture:
        """The map as `eye` had it just before the history entry `index`."""
        return redraw({}, (event for _, event in self._heard(eye, range(min(index, len(self.history))))))

    def last_acted(self, side: Side) -> int:
        """The index just after the last order that the side gave itself, or 0."""
        given = (at + 1 for at, entry in enumerate(self.history) if entry.side == side and not entry.auto)
        return max(given, default=0)

    def mark_seen(self, side: Side) -> None:
        self.set_seen(side, len(self.history))

    def set_seen(self, side: Side, index: int) -> None:
        seen = self.seen
        seen[side] = min(index, len(self.history))
        with self._change():
            self._seats = replace(self._seats, seen=tuple(seen))

    def verify(self) -> bool:
        """Re-run the history; a difference is a DataError. False if other rules played it."""
        if self.rules == self.game.revision:
            retrace(self.game, self._dice, self.history)
        return self.rules == self.game.revision

    def _count(self, side: Side) -> int:
        return [entry.side for entry in self.history].count(side)

    def _heard(self, eye: Eye, indexes: range, hindsight: bool = True) -> Iterator[tuple[int, Event]]:
        self.check_eye(eye)
        eye = REFEREE if hindsight and self.game.state.verdict else eye
        for at in indexes:
            yield from ((at, event) for audience, event in self.history[at].told if hears(eye, audience))

    def _computer(self, side: Side, player: str | None) -> Computer:
        name = player or self.players[side]
        if (side, name) not in self._computers:
            stand_in = self.players[side] == HUMAN
            self._computers[side, name] = Computer(name, self._dice.seed, side, type(self.game), stand_in)
        return self._computers[side, name]

    def _play(self, side: Side, computer: Computer, first: int) -> None:
        if decision := self.game.decision(side):
            orders = computer.advice(self.game, decision, self._count(side)).orders
            carry_out(self.game, side, orders, lambda order: self._order(side, order, first))
            self._settle()

    def _last_step(self, side: Side) -> Moment | None:
        return last_step(self._steps, self.history, None if self.is_open else side)

    def _can_retrace(self) -> bool:
        return self.is_open and self.rules == self.game.revision and any(map(begins_step, self.history))
