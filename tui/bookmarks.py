"""How much of a game's history each eye has been shown on one screen."""

from engine.core.eyes import Eye, Side
from saves.table import Table
from tui.recap import since_last_move


class Bookmarks:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._shown: dict[Eye, int] = {}

    def unseen(self, eye: Eye, seat: Side | None) -> int:
        """The index of the first history entry that is news to `eye`, with `seat` at the keyboard."""
        table = self._table
        if eye in self._shown:
            return self._shown[eye]
        if seat is None:
            return len(table.history)
        if seat in self._shown:
            return self._shown[seat]
        return max(table.seen[seat], since_last_move(table, seat))

    def catch_up(self, eye: Eye) -> None:
        self._shown[eye] = len(self._table.history)

    def trim(self) -> None:
        """Orders may have been taken back."""
        self._shown = {eye: min(at, len(self._table.history)) for eye, at in self._shown.items()}
