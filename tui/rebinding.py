"""The screen on which keys are rebound."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tui.dialogs import Choice, Dialog, Item
from tui.keymap import FIXED, JOBS, check_bindable, holder, job, name_of
from tui.text import BAD, HEADING, line, wrapped

if TYPE_CHECKING:
    from tui.shell import Shell

_NOTE = "A key takes all its jobs with it, in every phase and menu. What you type on a line is never changed."


def keys_screen(shell: Shell) -> Choice:
    def jobs() -> dict[str, str]:
        """Over a game, a key is also described by what it does at this moment."""
        keys = shell.sitting.desk.keys() if shell.sitting else []
        now = {key.names.split()[0]: key.label for key in keys if key.label}
        return {
            stock: text + f"; now: {now[stock]}" * (now[stock] not in text) if stock in now else text
            for stock, text in JOBS.items()
        }

    def items() -> list[Item]:
        rows = []
        for stock, text in sorted(described.items(), key=lambda pair: pair[0] in FIXED):
            own = shell.settings.keys.get(stock)
            moved = f"{'also' if stock in FIXED else 'now on'} {own}" if own else ""
            label = f"{name_of(stock):<12}{moved:<15}{text}"
            rows.append(Item(label, partial(_ask, shell, stock), stock * (stock not in FIXED), stays=True))
        return [*rows, Item("Put every key back", partial(shell.set_keys, {}), stays=True)]

    described = jobs()
    return Choice("Keys: choose one, or press it", items, [_NOTE], "whole")


def _ask(shell: Shell, stock: str) -> None:
    shell.open(_NewKey(shell, stock))


class _NewKey(Dialog):
    """A job that loses its key is asked about next, and nothing changes until every job has one."""

    typing = True

    def __init__(self, shell: Shell, stock: str) -> None:
        self.shell, self.stock, self.draft, self.clash = shell, stock, dict(shell.settings.keys), ""

    def press(self, key: str) -> None:
        if key == "escape":
            self.closed = True
            return
        key = self.stock if key == "backspace" else key
        if key != self.stock:
            check_bindable(key)
        self.draft[self.stock] = key
        if other := holder(self.draft, key, self.stock):
            self.stock, self.clash = other, f"{key} was taken by {job(other)}, which now needs another key."
        else:
            self.shell.set_keys({stock: own for stock, own in self.draft.items() if own != stock})
            self.closed = True

    def draw(self, width: int, height: int) -> list[Text]:
        lines = [line(self.clash, BAD)] * bool(self.clash)
        lines += [line(f"Press the new key for {job(self.stock)}", HEADING), line()]
        return [*wrapped(lines, width), *self._foot("Backspace: its stock key", width)]
