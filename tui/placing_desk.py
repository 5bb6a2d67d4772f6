"""Setting up: each unit of a list goes to a hex of its area."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from statistics import median_low

from engine.core.hexes import Hex, label
from tui.desks import D, Preview
from tui.hexmap import Mark
from tui.text import BAD, Key, line
from tui.unit_desk import UnitDesk


class PlacingDesk(UnitDesk[D], ABC):
    sheet_title = "Set-up"
    verb = "place"
    enter_help = "Put the unit at the cursor, or the marked ones round it"

    @abstractmethod
    def places(self, id: str) -> Collection[Hex]:
        """Where it may go as the game stands now, which may be in the middle of a gesture."""

    @abstractmethod
    def title(self, id: str) -> str: ...

    def vacant(self, id: str) -> Collection[Hex]:
        """Those of its places that a group is spread over."""
        return self.places(id)

    def nearest_first(self, hexes: Collection[Hex], centre: Hex) -> list[Hex]:
        distance = self.sitting.view.board.grid.distance
        return sorted(hexes, key=lambda hex: (distance(centre, hex), hex))

    def spread_to(self, id: str, centre: Hex) -> Hex | None:
        """Where a unit goes when it is placed as one of a group."""
        return next(iter(self.nearest_first(self.vacant(id), centre)), None)

    def in_group(self) -> bool:
        return bool(self.marked)

    def take(self, decision: D, first: bool) -> None:
        self._areas: dict[str, dict[Hex, Mark]] = {}
        super().take(decision, first)

    def _area(self) -> dict[Hex, Mark]:
        if self.current not in self._areas:
            self._areas[self.current] = dict.fromkeys(self.places(self.current), Mark("area"))
        return self._areas[self.current]

    def select(self, id: str) -> None:
        super().select(id)
        if id and not self.rows[id].hex and (area := self._area()) and self.cursor not in area:
            middle = 100 * median_low(hex // 100 for hex in area) + median_low(hex % 100 for hex in area)
            self.sitting.look_at(self.nearest_first(area, middle)[0])

    def suggest(self) -> None:
        super().suggest()
        self.select(self.current)

    def spent(self) -> list[Hex]:
        return []

    def _selects(self) -> str:
        """Once a unit is placed, Enter on another takes that one up."""
        return self.other_here() if self.rows[self.chosen()[0]].hex and not self.marked else ""

    def _enter(self) -> None:
        if other := self._selects():
            self.select(other)
            return
        if self.in_group():
            self.sitting.orders.give_each(self._round(self.chosen(), self.cursor))
        else:
            self.sitting.orders.give(f"{self.verb} {self.chosen()[0]} {label(self.cursor)}")
        self.ordered()

    def _round(self, ids: list[str], centre: Hex) -> Iterator[str]:
        for id in ids:
            if hex := self.spread_to(id, centre):
                yield f"{self.verb} {id} {label(hex)}"

    def more_keys(self) -> list[Key]:
        return []

    def keys(self) -> list[Key]:
        return [
            Key("enter", self.verb, self.enter_help, self._enter),
            Key("a", "suggest", "Place all that is left as suggested", self.suggest),
            *self.more_keys(),
            *super().keys(),
        ]

    def forecast(self) -> str:
        """What comes of placing the current unit at the cursor."""
        return ""

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        refusal = self.decision.refusal([self.verb, self.current, label(self.cursor)])
        if other := self._selects():
            told = line(f"Enter: take up {other}")
        elif refusal and not self.marked:
            told = line(str(refusal), BAD)
        else:
            told = line(f"Enter: {self.verb} at {label(self.cursor)}{self.forecast()}")
        return Preview([line(self.who(self.title(self.current))), told], self._area())
