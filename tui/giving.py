"""The orders that a player gives at the keyboard, on their way to the table, and their taking back."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from engine.core.decisions import split
from engine.core.events import Event
from engine.core.names import counted, sentence
from tui.dialogs import Choice, Item

if TYPE_CHECKING:
    from tui.sitting import Sitting


class Orders:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.table = sitting, sitting.table
        self._gesture = (0, 0)  # the history entries of the last gesture that took several batches

    @contextmanager
    def acting(self) -> Iterator[None]:
        """The player needs no review of what they did themselves, unless it drew a die or an answer."""
        sitting, history = self.sitting, self.table.history
        before, asked, state, desk = len(history), self._asked(), self.table.game.state, sitting.desk
        try:
            yield
        finally:
            if len(history) != before:
                events = self.table.events(sitting.eye, before)
                told = [event for _, event in events if event.text() and not desk.shows(event)]
                plain = asked == self._asked() or len(told) < 2 or all(map(self._is_routine, told))
                if not told or (plain and all(entry.die is None for entry in history[before:])):
                    sitting.bookmarks.catch_up(sitting.eye)
            # Orders that were given and taken back again leave the desk with a view of a discarded state.
            if len(history) != before or self.table.game.state is not state:
                sitting.advance()

    def _is_routine(self, event: Event) -> bool:
        """A new phase is no news to two at one keyboard, but it opens a lone player's playback."""
        return len(self.sitting.people) > 1 if event.heading else self.sitting.presenter.is_routine(event)

    def _asked(self) -> object:
        decision, state = self.sitting.decision, self.table.game.state
        return decision and (decision.kind, state.turn, state.phase)

    def give(self, *orders: str) -> bool:
        """One undo step. False if there was no order to give."""
        with self.acting():
            self.table.give(self.sitting.side, *orders)
        return bool(orders)

    def give_each(self, orders: Iterable[str], through: Collection[str] = ()) -> bool:
        """Orders that each depend on the last one's outcome. False if fire or the enemy cut them short.

        They end with the decision, unless the next is of a kind in `through`.
        """
        sitting, history = self.sitting, self.table.history
        asked, start = self._asked(), len(history)
        with self.acting(), self.table.one_save():
            for order in orders:
                before = len(history)
                self.table.give(sitting.side, order)
                self._gesture = start, len(history)
                goes_on = asked == self._asked() or (sitting.decision and sitting.decision.kind in through)
                if not goes_on or any(entry.die is not None for entry in history[before:]):
                    return False
        return True

    def give_typed(self, orders: Sequence[str], warned: bool = False) -> None:
        """Orders that were typed or composed, and so have had no preview. `warned` is of the first.

        Each is weighed only when its turn comes, since those before it may be what makes it dangerous.
        """
        sitting, dangers, given = self.sitting, list[str](), 0

        def is_dangerous(index: int) -> bool:
            nonlocal dangers, given
            if (decision := sitting.decision) and (index or not warned):
                dangers, given = sitting.presenter.dangers(decision, split(orders[index])), index
            return bool(dangers)

        with self.acting():
            self.table.give(sitting.side, *orders, stop_at=is_dangerous)
        if dangers:
            stands = [f"What you typed before it stands: {counted(given, 'order')}"] * bool(given)
            self.risk([*dangers, *stands], partial(self.give_typed, orders[given:], warned=True))

    def risk(self, dangers: Sequence[str], act: Callable[[], object]) -> None:
        """Going back is the default, so that one Enter too many destroys nothing."""
        if dangers:
            items = [Item("Go back", lambda: None, "b"), Item("Give the order all the same", act, "y")]
            self.sitting.shell.open(Choice("This may destroy a unit", items, list(map(sentence, dangers))))
        else:
            act()

    def enter_die(self, value: int) -> None:
        self.table.enter_die(value)
        self.sitting.advance()

    def undo(self) -> None:
        table, side, (start, end) = self.table, self.sitting.side, self._gesture
        whole = len(table.history) == end
        with table.one_save():
            undone = table.undo(side)
            while whole and len(table.history) > start and table.can_undo(side):
                undone = table.undo(side) + undone
        self.taken_back()
        more = f" and {len(undone) - 1} more" * (len(undone) > 1)
        self.sitting.say(f"Taken back: {''.join(undone[:1])}{more}")

    def taken_back(self) -> None:
        self._gesture, self.sitting.recent = (0, 0), []
        self.sitting.bookmarks.trim()
        self.sitting.advance()
