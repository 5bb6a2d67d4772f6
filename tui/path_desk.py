"""A desk at which units move, along a path that is drafted before it is given."""

from abc import ABC

from engine.core.hexes import Hex
from tui.desks import D
from tui.text import Key
from tui.unit_desk import UnitDesk


class PathDesk(UnitDesk[D], ABC):
    def take(self, decision: D, first: bool) -> None:
        self.via: list[Hex] = []  # the part of the path that is settled
        super().take(decision, first)

    def select(self, id: str) -> None:
        self.via = []
        super().select(id)

    def cancel(self) -> None:
        if self.via:
            self.via = []
        else:
            super().cancel()

    def back_key(self) -> Key:
        return Key("backspace", "", "", lambda: self.via.pop() if self.via else None)

    def leader(self) -> str:
        """The current unit, or the first that is marked if the marks leave it out."""
        chosen = self.chosen()
        return self.current if self.current in chosen else chosen[0]

    def goes_along(self, id: str) -> bool:
        """For a unit of the leader's stack: with none marked, all of them do."""
        return not self.marked or id in self.marked
