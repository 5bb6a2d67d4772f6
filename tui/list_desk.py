"""A question with a list of answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text

from engine.core.decisions import DONE, Menu
from engine.core.hexes import Hex, parse_hex
from engine.core.names import folded
from tui.desks import D, DecisionDesk, Preview
from tui.hexmap import Mark
from tui.text import CHOSEN, GOOD, Key, Page, button, line, wrapped


class Answer(NamedTuple):
    text: str
    act: Callable[[], object]
    hexes: Sequence[Hex] = ()  # where it lies; the first is looked at
    lit: object = None


class ListDesk(DecisionDesk[D], ABC):
    sheet_title = "Answers"

    @abstractmethod
    def list_answers(self) -> list[Answer]:
        """The first is the default."""

    def focus(self) -> Hex | None:
        """Where the question lies."""
        return next(iter(self.answers[0].hexes), None)

    def take(self, decision: D, first: bool) -> None:
        super().take(decision, first)
        self.answers, self.at, self._untyped = self.list_answers(), 0, 0
        if hex := self.focus():
            self.sitting.look_at(hex)

    def prompt(self) -> str:
        return f"{self.question()} [{self.decision.case}]"

    def keys(self) -> list[Key]:
        return [
            Key(
                "enter",
                "this answer",
                "Give the chosen answer; type its number first to choose it",
                self.answers[self.at].act,
            ),
            Key("n tab t", "next answer", "Choose the next answer", partial(self._step, 1)),
            Key("p shift+tab", "", "Choose the answer before", partial(self._step, -1)),
            *super().keys() * (DONE in self.decision.choices([])),
        ]

    def _step(self, way: int) -> None:
        self.at = (self.at + way) % len(self.answers)
        for hex in self.answers[self.at].hexes[:1]:
            self.sitting.look_at(hex)

    def typed(self, digits: str) -> bool:
        """A digit only chooses, since it may be the start of a hex number and not an answer at all."""
        if len(digits) == 1:
            self._untyped = self.at
        numbered = len(digits) < 3 and 0 < int(digits) <= len(self.answers)
        self.at = int(digits) - 1 if numbered else self._untyped
        return numbered

    def pick(self, row: str) -> None:
        self.answers[int(row)].act()

    def _row(self, at: int) -> Text:
        text = f"{'>' if at == self.at else ' '}{at + 1} {self.answers[at].text}"
        return button(line(text, CHOSEN if at == self.at else ""), f"row {at}")

    def preview(self) -> Preview:
        chosen = self.answers[self.at]
        marks = dict.fromkeys(chosen.hexes[1:], Mark("path"))
        for number, answer in reversed(list(enumerate(self.answers, 1))):
            marks |= dict.fromkeys(answer.hexes[:1], Mark("target", str(number)))
        # The next answer shows too, if this one leaves it a line.
        following = range(self.at + 1, len(self.answers))[: len(chosen.text) < 76]
        rows = [self._row(at) for at in (self.at, *following)]
        if self.sitting.controls.digits:
            rows[1:] = [line(f"Enter gives answer {self.at + 1}.", GOOD)]
        return Preview(rows, marks, lit=chosen.lit)

    def sheet(self, width: int) -> Page:
        rows = [wrapped([self._row(at)], width, 3) for at in range(len(self.answers))]
        question = wrapped([line(self.question())], width)
        focus = len(question) + sum(map(len, rows[: self.at]))
        return Page([*question, *(part for row in rows for part in row)], focus)


class MenuDesk(ListDesk[Menu]):
    def list_answers(self) -> list[Answer]:
        return [
            Answer(
                text,
                self.finish if order == DONE else partial(self.sitting.orders.give, order),
                self._hexes(order),
            )
            for order, text in self.decision.answers.items()
        ]

    def focus(self) -> Hex | None:
        return self.decision.hex or super().focus()

    def _hexes(self, order: str) -> list[Hex]:
        """The hex or place that an answer names."""
        last = order.split()[-1]
        for name, hexes in self.sitting.view.board.places.items():
            if folded(name) == last:
                return [hexes[len(hexes) // 2]]
        hex = parse_hex(last) if len(last) == 4 else None
        return [hex] if hex else []
