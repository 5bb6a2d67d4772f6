"""Which units have changed, so that keeping views and pictures true costs by the change, not by the army."""

from collections.abc import Hashable
from typing import Any

from engine.mechwar77.state import Unit


class Journal:
    """Units write themselves in whenever a field is set. A copy of a unit is not followed."""

    def __init__(self, units: list[Unit]) -> None:
        self._units = {id(unit): unit for unit in units}
        self._entries: set[int] = set()
        self._unread: dict[Hashable, set[int]] = {}
        for unit in units:
            vars(unit)["journal"] = self._entries

    def __reduce__(self) -> tuple[Any, ...]:
        """A deep copy of a game must follow its own units."""
        return Journal, (list(self._units.values()),)

    def read(self, reader: Hashable) -> list[Unit] | None:
        """The units that have changed since `reader` last asked, in no order. None the first time."""
        if self._entries:
            for each in self._unread.values():
                each |= self._entries
            self._entries.clear()
        unread, self._unread[reader] = self._unread.get(reader), set()
        return None if unread is None else [self._units[key] for key in unread]
