"""Putting any order together word by word, from a list or on the map, so that none has to be typed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from engine.core.decisions import END, Decision, Words
from engine.core.errors import HexfrontError, IllegalOrder
from engine.core.hexes import Hex, label, parse_hex
from tui.desks import Desk, Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.text import BAD, CHOSEN, LINE, QUIET, Key, Page, button, fitted, line, wrapped

if TYPE_CHECKING:
    from tui.sitting import Sitting

Gloss = Callable[[Words], str]  # what an order, or the start of one, would do
_LISTED = 200  # hexes beyond this many are picked on the map alone


class Composer(Desk):
    sheet_title = "Order"

    def __init__(self, sitting: Sitting, decision: Decision, words: Words, gloss: Gloss) -> None:
        super().__init__(sitting)
        self.decision, self.gloss, self.opened_from = decision, gloss, sitting.desk
        self._units = {row.id: row.hex for row in sitting.view.unit_rows() if row.hex}
        self._came_from = sitting.cursor
        self._asked: list[list[str]] = []  # the words as they stood at each question so far
        self._ask(list(words))

    @classmethod
    def open(cls, sitting: Sitting, decision: Decision, words: Words, gloss: Gloss) -> None:
        if words and (words[0] not in decision.choices([]) or not decision.choices(words)):
            refusal = decision.refusal(words)
            raise (
                IllegalOrder(refusal)
                if refusal and refusal.case
                else HexfrontError("That cannot be done now.")
            )
        sitting.desk, sitting.tab = cls(sitting, decision, words, gloss), "S"

    def _ask(self, words: list[str]) -> None:
        while len(choices := self.decision.choices(words)) == 1 and choices[0] != END:
            words = [*words, choices[0]]
        self._asked.append(words)
        self.words, self.choices = words, list(choices)
        self.places = {word: hexes for word in self.choices if (hexes := self._where(word))}
        self._marks = {hex: Mark("reach") for hexes in self.places.values() for hex in hexes}
        here = (word for word, hexes in self.places.items() if self.cursor in hexes)
        nearest = min(self.places, key=self._distance, default=END)
        self._highlight(
            END
            if END in self.choices
            else next(here, nearest if self.choices[0] in self.places else self.choices[0])
        )

    def _distance(self, word: str) -> int:
        return self.sitting.view.board.grid.distance(self.cursor, self.places[word][0])

    def _where(self, word: str) -> Sequence[Hex]:
        if word in self._units:
            return [self._units[word]]
        hexes = [parse_hex(part) if len(part) == 4 else None for part in word.split("/")]
        return [hex for hex in hexes if hex and hex in self.sitting.view.board.grid] if all(hexes) else []

    def _highlight(self, word: str) -> None:
        if word in self.places and self.cursor not in self.places[word]:
            self.sitting.look_at(self.places[word][0])
        self._highlighted = word, self.cursor

    def _current(self) -> str | None:
        """The word picked from the list, until the cursor moves off to pick another."""
        word, cursor = self._highlighted
        if cursor == self.cursor or not self.places or self.cursor in self.places.get(word, ()):
            return word
        return next((word for word, hexes in self.places.items() if self.cursor in hexes), None)

    def _step(self, way: int) -> None:
        at = self.choices.index(self._current() or self._highlighted[0])
        self._highlight(self.choices[(at + way) % len(self.choices)])

    def _enter(self) -> None:
        word = self._current()
        if word is None:
            raise HexfrontError(self._why_not())
        self.pick(word)

    def _why_not(self) -> str:
        refusal = self.decision.refusal([*self.words, label(self.cursor)])
        return str(refusal) if refusal and refusal.case else f"Choose a marked hex, or press {cap('n')}."

    def pick(self, row: str) -> None:
        words = [*self.words, row] if row else self.words
        if row and list(self.decision.choices(words)) != [END]:
            self._ask(words)
        else:
            self.sitting.orders.give_typed([" ".join(words)])

    def _back(self) -> None:
        if len(self._asked) > 1:
            del self._asked[-1]
            self._ask(self._asked.pop())
        else:
            self._close()

    def _close(self) -> None:
        self.sitting.desk = self.opened_from
        self.sitting.look_at(self._came_from)

    def _forms(self, verb: str) -> list[str]:
        usage = (form for form in self.decision.usage if form.split()[0] == verb)
        return [each for form in usage for each in form.replace(f" | {verb} ", f"\n{verb} ").splitlines()]

    def _whole_prompt(self) -> str:
        forms = self._forms(self.words[0]) if self.words else []
        return f"{' '.join(self.words)} _   ({'; '.join(forms)})" if forms else "Choose an order."

    def prompt(self) -> str:
        """Where the form does not fit it goes to the sheet, and the latest words are kept in sight."""
        if len(whole := self._whole_prompt()) <= LINE:
            return whole
        verb, *rest = self.words
        texts = (" ".join([verb, *["..."] * bool(cut), *rest[cut:], "_"]) for cut in range(len(rest) + 1))
        return next(text for text in texts if len(text) <= LINE)

    def keys(self) -> list[Key]:
        arrows = [Key("down", "", "", partial(self._step, 1)), Key("up", "", "", partial(self._step, -1))]
        return [
            Key("enter", "choose", "Take the chosen word, or the hex or unit under the cursor", self._enter),
            Key("n tab t", "next", "The next choice", partial(self._step, 1)),
            Key("p shift+tab", "", "The choice before", partial(self._step, -1)),
            *[Key("d", "give it", "Give the order as it stands", partial(self.pick, END))]
            * (END in self.choices),
            Key("backspace", "back", "Take back the last word", self._back),
            Key("escape", "cancel", "Give no order", self._close),
            *arrows * (not self.places),
        ]

    def preview(self) -> Preview:
        word = self._current()
        if word is None:
            return Preview([line(self._why_not(), BAD)], self._marks)
        words = [*self.words, word] if word else self.words
        named = [self._where(each) for each in words[1:]]
        marks = self._marks | {hex: Mark("path") for hexes in named for hex in hexes}
        hexsides = frozenset((hexes[0], hexes[1]) for hexes in named if len(hexes) == 2)
        gloss = self.gloss(words)
        return Preview([line(f"Enter: {' '.join(words)}{f'. {gloss}' if gloss else ''}")], marks, hexsides)

    def sheet(self, width: int) -> Page:
        current = self._highlighted[0]
        listed = [
            word
            for word in self.choices
            if len(self.choices) < _LISTED
            or word in self._units
            or word not in self.places
            or word == current
        ]
        above = self._forms(self.words[0]) if len(self._whole_prompt()) > LINE else []
        lines = wrapped((line(form, QUIET) for form in above), width, 2)
        focus = fixed = len(lines)
        for word in listed:
            texts = ([] if self.words else self._forms(word)) or [word or "(give the order)"]
            rows, chosen = wrapped(map(line, texts), width - 2, 2), word == current
            if chosen:
                focus = len(lines) + len(rows) // 2
            for at, row in enumerate(rows):
                text = line(f"{'>' if chosen and not at else ' '} {row.plain}", CHOSEN * chosen)
                lines.append(button(fitted(text, width), f"row {word}"))
        return Page(lines, focus, fixed)
