"""A game and its history, kept in step with each other and with the save."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from engine.core.decisions import split
from engine.core.errors import DataError, HexfrontError
from engine.core.eyes import SIDES, Side
from saves import folder, format
from saves.computer import Computer
from saves.disk import SaveFile
from saves.errors import SaveError
from saves.format import MIXED_RULES, Saved
from saves.history import Entry
from saves.seats import HUMAN, standing_orders_due
from saves.undo import Moment, begins_step


class Ledger:
    """What a `Table` stands on: each order and die is applied and written down here, or taken back."""

    personal = True  # it is the user's own game, which the menu offers to continue

    def __init__(self, saved: Saved, file: SaveFile | None = None) -> None:
        self.game, self.scenario_id, self.history = saved.game, saved.scenario_id, saved.history
        self.rules = saved.rules  # the revision under which the history was played
        self.next_dice: list[int] = []  # used before the seed or the player is asked
        self._seats, self._dice, self._file = saved.seats, saved.dice, file
        self._writer = format.Writer()
        self._steps: list[Moment] = []  # where each batch that may still be taken back began
        self._computers: dict[tuple[Side, str], Computer] = {}
        self._setting = b""
        self._remembered = self._closed = self._gathering = False

    def encoded(self) -> bytes:
        saved = Saved(self.game, self.scenario_id, self.rules, self._seats, self._dice, self.history)
        return self._writer.encode(saved)

    @property
    def players(self) -> tuple[str, str]:
        return self._seats.players

    @property
    def is_open(self) -> bool:
        return self._seats.open

    @property
    def typed_dice(self) -> bool:
        return self._seats.typed_dice

    @property
    def seen(self) -> list[int]:
        """For each side, the index of the first history entry that its player has not been shown."""
        return list(self._seats.seen)

    @contextmanager
    def one_save(self) -> Iterator[None]:
        """The changes made within are written once, at the end, and nothing of them may be shown till then.

        A refusal leaves those before it standing. Any other fault takes them all back.
        """
        refused, gathering = None, self._gathering
        with self._change():
            self._gathering = True
            try:
                yield
            except HexfrontError as error:
                refused = error
            finally:
                self._gathering = gathering
        if refused:
            raise refused

    @contextmanager
    def _change(self) -> Iterator[None]:
        if self._closed:
            raise SaveError("This game has been closed.")
        moment = self._now()
        history, steps, seats, rules = list(self.history), list(self._steps), self._seats, self.rules
        try:
            yield
            played = self.history != history
            if played and self.rules != self.game.revision:
                self.rules = MIXED_RULES
            if (played or self._seats != seats) and not self._gathering:
                if played and self._file:
                    self._check_reopens()
                self._save()
        except BaseException:
            self.history[:], self._steps, self._seats, self.rules = history, steps, seats, rules
            self._computers.clear()
            moment.restore(self.game, self._dice)
            raise

    def _check_reopens(self) -> None:
        """Play from a damaged state can lead to one that the reader refuses, which would lose the game."""
        try:
            type(self.game)(self.game.kit, self.game.options).restore(self.game.snapshot())
        except DataError as error:  # its message could name a hidden unit
            raise SaveError(
                "Nothing was done, as the save would no longer open: hexfront check tells if it is damaged."
            ) from error

    def _save(self) -> None:
        if self._file:
            self._file.write(self.encoded())
            self._remember(self._file)

    def _remember(self, file: SaveFile) -> None:
        if self.personal and not self._remembered:
            folder.remember(file.path)
            self._remembered = True

    def _now(self) -> Moment:
        return Moment.of(self.game, self._dice, len(self.history))

    def _order(self, side: Side, order: str, first: int) -> None:
        """One order of a seat's batch, which began at the history index `first`."""
        human = self.players[side] == HUMAN
        if human and not (self._steps and self._steps[-1].at >= first):
            self._steps.append(self._now())
        self._apply(side, order, joined=len(self.history) > first or not human)
        self._roll()

    def _apply(self, side: Side, order: str, *, joined: bool = True, auto: bool = False) -> None:
        reversible = self.game.give(side, order)
        self.history.append(Entry(self.game.take_told(), side, " ".join(split(order)), joined, auto))
        if not reversible and not self.is_open:
            self._steps = []

    def _agree(self, side: Side, agreement: str) -> None:
        self.game.agree(agreement)
        self.history.append(Entry(self.game.take_told(), side, agreement, joined=True, auto=True))
        self._steps = []

    def _die(self, value: int, *, typed: bool) -> None:
        self.game.roll(value)
        self.history.append(Entry(self.game.take_told(), die=value, typed=typed))
        if not self.is_open:
            self._steps = []

    def _roll(self) -> None:
        """Supply dice until the game wants an order, or a die that a player must type."""
        while request := self.game.request():
            if self._seats.unwatched(request.audience) or not (self.next_dice or self.typed_dice):
                self._die(self._dice.roll(request), typed=False)
            elif not self.next_dice:
                return
            else:
                self._die(self.next_dice.pop(0), typed=True)

    def _answer_forced(self) -> bool:
        for side in self.game.waiting_for():
            decision = self.game.decision(side) if self._seats.alone(side) else None
            if decision and (order := decision.forced()):
                self._apply(side, order, auto=True)
                self._roll()
                return True
        return False

    def _settle(self) -> None:
        self._roll()
        while self._answer_forced():
            pass

    def _set_standing_orders(self) -> None:
        for side in SIDES:
            for order in standing_orders_due(self.game, self._seats, self.history, side):
                self._apply(side, order, auto=True)

    def _take_back_since(self, at: int) -> None:
        """Return to the earliest step that began at or after the history index `at`, if there is one."""
        later = [step for step in self._steps if step.at >= at]
        if later:
            later[0].restore(self.game, self._dice)
            del self.history[later[0].at :], self._steps[-len(later) :]
            self._seats = replace(self._seats, seen=tuple(min(n, len(self.history)) for n in self.seen))
            self._computers.clear()

    def _give_again(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            assert entry.side is not None, "a die ends every undo step before it"
            if begins_step(entry):
                self._steps.append(self._now())
            self._apply(entry.side, entry.order, joined=entry.joined, auto=entry.auto)
