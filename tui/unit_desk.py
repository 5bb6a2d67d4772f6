"""A desk at which many units each get an order: the sheet of them, the current one, and those marked."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from engine.core.errors import HexfrontError
from engine.core.hexes import NOWHERE, Hex
from engine.core.names import counted
from tui.desks import D, DecisionDesk
from tui.keymap import cap
from tui.text import CHOSEN, HEADING, QUIET, Key, Page, button, fitted, line

_STUMP = 4  # the fewest letters of a word that are worth showing


class Row(NamedTuple):
    id: str
    kind: str
    hex: Hex  # where to look for it, or NOWHERE
    text: str  # the cells after its id
    pending: bool  # it still wants an order
    able: bool = True  # it can take one


def _cut(cells: str, width: int) -> str:
    """A name may lose its end, but half a number or an id would read as another."""
    if len(cells) <= width:
        return cells
    whole = cells[: width + 1].rpartition(" ")[0]
    last = cells[len(whole) :].lstrip(" ").partition(" ")[0]
    legible = width - len(whole) > _STUMP and not any(map(str.isdigit, last))
    return cells[:width] if legible else whole


class UnitDesk(DecisionDesk[D], ABC):
    heading = ""  # of the sheet's columns
    id_width = 4
    current = ""
    on_sheet = False  # the arrows go through the rows, not over the map

    @abstractmethod
    def list_rows(self) -> list[Row]: ...

    def take(self, decision: D, first: bool) -> None:
        super().take(decision, first)
        self.rows = {row.id: row for row in self.list_rows()}
        self.marked: set[str] = set() if first else {id for id in self.marked if id in self.rows}
        if first or self.current not in self.rows:
            self.current = ""
            self.next_unit()

    # Choosing units

    def select(self, id: str) -> None:
        self.current = id
        if id and self.rows[id].hex:
            self.sitting.look_at(self.rows[id].hex)

    def pick(self, row: str) -> None:
        if row in self.rows:
            self.select(row)

    def next_unit(self, way: int = 1, pending: bool = True) -> None:
        ids = list(self.rows)[::way]
        at = ids.index(self.current) + 1 if self.current in ids else 0
        ring = [self.rows[id] for id in ids[at:] + ids[:at]]
        wanted = [row for row in ring if row.pending] or [row for row in ring if row.able]
        self.select(next((row.id for row in (wanted if pending else []) + ring), ""))

    def ordered(self) -> None:
        """After an order: on to a unit that still wants one."""
        self.marked = set()
        if self.sitting.desk is self and any(row.pending for row in self.rows.values()):
            self.next_unit()

    def chosen(self) -> list[str]:
        """The marked units, or else the current one."""
        if not self.current:
            raise HexfrontError(f"You have no unit to give an order to. Press {cap('d')} to go on.")
        return [id for id in self.rows if id in self.marked] or [self.current]

    def marked_or_pending(self) -> list[str]:
        return self.chosen() if self.marked else [id for id, row in self.rows.items() if row.pending]

    def other_here(self) -> str:
        """A unit under the cursor that Enter could make the current one."""
        here = [row.id for row in self.rows.values() if row.hex == self.cursor and row.able]
        at = here.index(self.current) + 1 if self.current in here else 0
        return next((id for id in here[at:] + here[:at] if id != self.current), "")

    def _mark(self) -> None:
        if not self.on_sheet and self.current and self.rows[self.current].hex != self.cursor:
            self.current = self.other_here() or self.current
        if self.current:
            self.marked ^= {self.current}
            if self.on_sheet:
                self.next_unit(pending=False)

    def _mark_all(self, wanted: Collection[str]) -> None:
        ids = {id for id in wanted if self.rows[id].able}
        self.marked = self.marked - ids if ids <= self.marked else self.marked | ids

    def _mark_alike(self) -> None:
        self._mark_all([id for id, row in self.rows.items() if row.kind == self.rows[self.current].kind])

    def _mark_near(self) -> None:
        distance = partial(self.sitting.view.board.grid.distance, self.cursor)
        self._mark_all([id for id, row in self.rows.items() if row.hex and distance(row.hex) <= 3])

    def _switch(self) -> None:
        self.on_sheet = not self.on_sheet
        self.sitting.tab = "S"

    def cancel(self) -> None:
        self.marked, self.on_sheet = set(), False

    # On screen

    def who(self, name: str) -> str:
        """The subject of the prompt."""
        return f"{counted(len(self.marked), 'unit')} marked" if self.marked else name

    def keys(self) -> list[Key]:
        arrows = [
            Key("up", "", "", partial(self.next_unit, -1, False)),
            Key("down", "", "", partial(self.next_unit, 1, False)),
        ]
        return [
            *super().keys(),
            Key("n", "next", "The next unit that still wants an order", self.next_unit),
            Key("p", "", "The one before", partial(self.next_unit, -1)),
            Key("space", "mark", "Mark a unit: orders then go to all that are marked", self._mark),
            Key("*", "", "Mark every unit", lambda: self._mark_all(self.rows)),
            Key("y", "", "Mark every unit of this type", self._mark_alike),
            Key("#", "", "Mark every unit within three hexes of the cursor", self._mark_near),
            Key(
                "tab",
                "map" if self.on_sheet else "sheet",
                "Put the arrows on the sheet or the map",
                self._switch,
            ),
            Key("escape", "", "Drop the marks, or whatever is half done", self.cancel),
            *arrows * self.on_sheet,
        ]

    def selected(self) -> Collection[Hex]:
        return {self.rows[id].hex for id in self.marked or {self.current} if id} - {NOWHERE}

    def spent(self) -> Collection[Hex]:
        waiting = {row.hex for row in self.rows.values() if row.pending}
        return {row.hex for row in self.rows.values()} - waiting

    def sheet(self, width: int) -> Page:
        lines = [line(f"  {self.heading}", HEADING)]
        for id, row in self.rows.items():
            pointer = " " if id != self.current else "»" if self.on_sheet else ">"
            style = (
                CHOSEN if id == self.current else HEADING if id in self.marked else "" if row.able else QUIET
            )
            cells = f"{pointer}{'*' if id in self.marked else ' '}{id:<{self.id_width}}{row.text}"
            text = line(_cut(cells, width), style)
            lines.append(button(fitted(text, width), f"row {id}"))
        return Page(lines, 1 + list(self.rows).index(self.current) if self.current else None, 1)
