"""Hexes picked on the map: the chemical strike, the pre-emptive airstrike and air interdiction."""

from abc import ABC, abstractmethod

from engine.core.errors import HexfrontError
from engine.core.events import Event
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.core.wording import hexes
from engine.fifth_corps import airstrike, gas
from engine.fifth_corps.play import Question
from engine.fifth_corps.scenario import NATO
from tui.desks import Preview
from tui.fifth_corps.order_desk import OrderDesk, enemy_entries
from tui.hexmap import Mark
from tui.keymap import cap
from tui.menu import after
from tui.text import BAD, Key, Page, button, line, wrapped


class _Picking(OrderDesk, ABC):
    sheet_title = "Targets"
    verb: str
    undoes: str

    @abstractmethod
    def picked(self) -> dict[str, str]:
        """The word for each pick so far, and its line on the sheet."""

    @abstractmethod
    def likely(self) -> list[Hex]:
        """The hexes that `n` goes through."""

    def orders(self) -> list[list[str]]:
        """What Enter might give at the cursor, legal or not."""
        return [[self.verb, label(self.cursor)]]

    def take(self, decision: Question, first: bool) -> None:
        super().take(decision, first)
        self._likely = self.likely()
        if first and self._likely:
            self.sitting.look_at(self._likely[0])

    def _next(self) -> None:
        if self._likely:
            self.sitting.look_at(after(self.cursor, self._likely))

    def _here(self) -> list[str]:
        words = [label(self.cursor), *(unit.id for unit in self.view.at(self.cursor))]
        return [word for word in words if word in self.picked()]

    def _legal(self) -> list[str]:
        return [" ".join(words) for words in self.orders() if not self.decision.refusal(words)]

    def _enter(self) -> None:
        if not (legal := self._legal()):
            self.insist(*self.orders()[0])
        self.sitting.orders.give(legal[0])

    def _remove(self) -> None:
        if not self._here():
            raise HexfrontError("Nothing is aimed at the hex under the cursor.")
        self.sitting.orders.give(*(f"{self.undoes} {word}" for word in self._here()))

    def pick(self, row: str) -> None:
        self.sitting.look_at(self.view.units[row].hex if row in self.view.units else int(row))

    def keys(self) -> list[Key]:
        return [
            Key("enter", self.verb, "Pick what is under the cursor", self._enter),
            Key("x", "take back", "Take back the pick under the cursor", self._remove),
            Key("n t", "next", "The next likely hex", self._next),
            *[Key("a", "suggest", "Pick the rest as suggested", self.suggest)] * (self.verb != "interdict"),
            *super().keys(),
        ]

    def sheet(self, width: int) -> Page:
        rows = [button(line(f"  {text}"), f"row {word}") for word, text in self.picked().items()]
        return Page(wrapped([line(OrderDesk.prompt(self)), *rows], width))

    def marks(self) -> dict[Hex, Mark]:
        return {}

    def preview(self) -> Preview:
        if legal := self._legal():
            told = line(f"Enter: {legal[0]}")
        elif self._here():
            told = line(f"This is picked. {cap('x')} takes it back.")
        else:
            told = line(str(self.decision.refusal(self.orders()[0])), BAD)
        return Preview(
            [told, line(f"Picked: {', '.join(self.picked().values()) or 'nothing yet'}")], self.marks()
        )


class GasDesk(_Picking):
    verb, undoes = "gas", "ungas"

    def shows(self, event: Event) -> bool:
        return event.cites() == "34.32"

    def prompt(self) -> str:
        return (
            f"Chemical strike: {hexes(gas.left(self.view))} left to pick. Press {cap('d')} to strike. [34.31]"
        )

    def picked(self) -> dict[str, str]:
        return {label(hex): label(hex) for hex in self.view.state.gassed}

    def likely(self) -> list[Hex]:
        return list(dict.fromkeys([*enemy_entries(self.view), *self.view.state.gassed]))

    def marks(self) -> dict[Hex, Mark]:
        return dict.fromkeys(
            set(enemy_entries(self.view)) - set(self.view.state.gassed), Mark("area", "NATO")
        )


class AirstrikeDesk(_Picking):
    verb, undoes = "strike", "spare"

    def prompt(self) -> str:
        return f"Pre-emptive airstrike: pick its targets, if any. Press {cap('d')} to go on. [14.B]"

    def picked(self) -> dict[str, str]:
        return {word: word for word in self.view.state.sky.targets}

    def likely(self) -> list[Hex]:
        """Artillery and helicopters first, as they suffer most (14.B)."""
        units = sorted(self.view.on_map(NATO), key=lambda unit: self.view.type(unit).line)
        return list(dict.fromkeys(unit.hex for unit in units))

    def orders(self) -> list[list[str]]:
        return [*([self.verb, unit.id] for unit in self.view.at(self.cursor)), *super().orders()]

    def marks(self) -> dict[Hex, Mark]:
        return dict.fromkeys(airstrike.struck_hexes(self.view), Mark("target"))


class InterdictionDesk(_Picking):
    verb, undoes = "interdict", "spare"

    def shows(self, event: Event) -> bool:
        return event.cites() == "14.2"

    def prompt(self) -> str:
        left = counted(self.view.state.sky.points, "Air Point")
        return f"Interdict hexes, a point for each FP, or {cap('d')} to keep {left} for combat."

    def picked(self) -> dict[str, str]:
        return {hex: f"{hex} for {count} FP" for hex, count in self.view.state.sky.interdiction.items()}

    def likely(self) -> list[Hex]:
        view = self.view
        enemies = (unit.hex for unit in view.on_map(1 - view.eye))
        roads = {near for hex in enemies for near in view.ground.road_ends[hex] if not view.at(near)}
        return list(dict.fromkeys([*enemy_entries(self.view), *sorted(roads)]))

    def orders(self) -> list[list[str]]:
        """Each Enter adds a point."""
        hex = label(self.cursor)
        return [[self.verb, hex, str(self.view.state.sky.interdiction.get(hex, 0) + 1)]]
