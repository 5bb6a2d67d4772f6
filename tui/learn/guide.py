"""The guide: which step of a lesson is due, and the band above the map that shows it.

It keeps no place of its own. The step on show is the first that suits the moment and is neither done nor
skipped, so the guide follows an undo back, and leaves behind whatever the game has overtaken.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.errors import HexfrontError
from engine.core.hexes import Hex, label
from scenarios.lessons import VERDICT, Lesson, Step
from tui.keymap import cap
from tui.learn.facts import Facts
from tui.learn.menu import HIDDEN, MEMO, SHOWN, offer_next
from tui.lookup.links import linked
from tui.text import CHOSEN, HEADING, KEY, QUIET, Key, button, fitted, line, wrapped

if TYPE_CHECKING:
    from tui.sitting import Sitting

SKIP, LEAVE = "T", "Z"
TEXT_ROWS = 4  # every step fits in these at 80 columns
_SKIPPED = "guide skipped"
_WIDEST = 120
_KEYS = re.compile(r"`([^`]+)`|\{([^}]+)\}")


def pressed(text: str) -> list[str]:
    """The keys that a step's text asks for, in order and as it spells them."""
    return [found[1] for found in _KEYS.finditer(text) if found[1]]


def press_of(shown: str) -> str:
    """What the shell calls a key that the text spells so."""
    if shown.isdigit():
        return f"hex {shown}"
    return "escape" if shown == "Esc" else shown.lower() if len(shown) > 1 else shown


def styled(text: str) -> Text:
    parts, at = [], 0
    for found in _KEYS.finditer(text):
        stock = found[1] or found[2]
        key = line(cap(stock), f"{KEY} {CHOSEN}" if found[1] else KEY)
        parts += [line(text[at : found.start()]), button(key, press_of(stock))]
        at = found.end()
    return linked(Text.assemble(*parts, line(text[at:])))


class Guide:
    def __init__(self, sitting: Sitting, lesson: Lesson) -> None:
        self.sitting, self.lesson = sitting, lesson
        self._facts: tuple[int, Facts] | None = None
        if self._memo(MEMO) == SHOWN:
            sitting.playing = False  # a review that ran by itself would outpace the reader

    def _memo(self, key: str) -> str:
        return self.sitting.table.memos(self.lesson.side).get(key, "")

    def _note(self, key: str, text: str) -> None:
        table, side = self.sitting.table, self.lesson.side
        table.set_memos(side, table.memos(side) | {key: text})

    @property
    def shown(self) -> bool:
        return self._memo(MEMO) == SHOWN and self.sitting.seat == self.lesson.side

    @property
    def facts(self) -> Facts:
        if self._facts is None or self._facts[0] != self.sitting.version:
            self._facts = self.sitting.version, Facts(self.sitting)
        return self._facts[1]

    def _is_due(self, step: Step) -> bool:
        meet = self.facts.meet
        return step.title not in self._skipped() and meet(step.when) and not any(map(meet, step.until))

    def _skipped(self) -> list[str]:
        return self._memo(_SKIPPED).splitlines()

    @property
    def step(self) -> Step:
        """The last aside suits any moment."""
        return next(filter(self._is_due, (*self.lesson.steps, *self.lesson.asides)), self.lesson.asides[-1])

    # Keys

    def keys(self) -> list[Key]:
        if not self.shown:
            return [Key(LEAVE, "guide", "Bring the guide back", lambda: self._note(MEMO, SHOWN))]
        return [
            Key(SKIP, "", "Skip this step of the guide", self._skip),
            Key(LEAVE, "", "Leave the guide, and play on alone", self._leave),
        ]

    def _skip(self) -> None:
        if self.facts.asked == VERDICT:
            offer_next(self.sitting.shell, self.lesson)
        elif (step := self.step) in self.lesson.steps:
            self._note(_SKIPPED, "\n".join([*self._skipped(), step.title]))
        else:
            raise HexfrontError("There is no step to skip: the guide goes on when the game does.")

    def _leave(self) -> None:
        self._note(MEMO, HIDDEN)
        self.sitting.say(f"You are on your own. {cap(LEAVE)} brings the guide back.")

    # The screen

    @property
    def pointed(self) -> Hex | None:
        return self.step.hex if self.shown else None

    def ring(self) -> frozenset[tuple[Hex, Hex]]:
        """The sides of the hex that the step points at, unless they would hide the cursor."""
        hex = self.pointed
        if hex is None or hex == self.sitting.cursor:
            return frozenset()
        return frozenset((hex, near) for near in self.sitting.view.board.neighbours(hex))

    def band(self, width: int) -> list[Text]:
        if not self.shown:
            return []
        step, steps = self.step, self.lesson.steps
        text = wrapped([styled(step.text)], min(width - 2, _WIDEST))
        count = f" {steps.index(step) + 1}/{len(steps)}" if step in steps else ""
        title = line(f" Guide{count}: {step.title} ", HEADING)
        if step.hex:
            title.append(button(line(f"({label(step.hex)}) "), f"hex {step.hex}"))
        skip = "play on" if self.facts.asked == VERDICT else "skip" * bool(count)
        hints = [(SKIP, skip)] * bool(skip) + [(LEAVE, "leave")]
        keys = Text.assemble(
            *(button(Text.assemble(" ", (cap(k), KEY), f" {does} "), k) for k, does in hints)
        )
        rule = line("─" * (width - title.cell_len - keys.cell_len - 2), QUIET)
        rows = [Text.assemble(" ", row) for row in [*text, *[line()] * (TEXT_ROWS - len(text))]]
        return [fitted(Text.assemble(("─", QUIET), title, rule, keys, ("─", QUIET)), width), *rows]
