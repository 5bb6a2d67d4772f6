"""The side panes that every game has."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.events import log_of
from tui.hexmap import legend
from tui.lookup.links import linked
from tui.presenter import Pane
from tui.text import HEADING, Page, button, line, wrapped

if TYPE_CHECKING:
    from tui.sitting import Sitting

_IN_PANE = 100  # events


def all_panes(sitting: Sitting) -> list[Pane]:
    return [
        Pane("S", sitting.desk.sheet_title, sitting.desk.sheet),
        *(pane for pane in sitting.presenter.panes() if sitting.present or pane.live),
        *[Pane("L", "Log", partial(log, sitting, _IN_PANE))] * sitting.present,
        Pane("K", "Key", partial(_legend, sitting)),
    ]


def log_lines(sitting: Sitting, count: int, headings: bool = True) -> list[Text]:
    """The last `count` events. The heading of a phase in which nothing happened is left out."""
    table, span = sitting.table, max(count, 1)
    while True:
        span *= 4
        events = log_of(event for _, event in table.events(sitting.eye, len(table.history) - span))
        told = [
            event
            for event, following in zip(events, [*events[1:], None], strict=False)
            if not event.heading or (headings and not (following and following.heading))
        ]
        if len(told) > count or span >= len(table.history):  # the first may have lost its beginning
            break
    lines = []
    for event in told[-count:]:
        text = line(event.line(), HEADING if event.heading else "")
        lines.append(linked(button(text, f"hex {event.where()[-1]}") if event.where() else text))
    return lines


def log(sitting: Sitting, count: int, width: int) -> Page:
    lines = wrapped(log_lines(sitting, count), width, 1)
    return Page(lines, len(lines) - 1)


def whole_log(sitting: Sitting, width: int) -> Page:
    return log(sitting, sum(len(entry.told) for entry in sitting.table.history), width)


def _legend(sitting: Sitting, width: int) -> Page:
    key = legend(
        sitting.shell.look, sitting.view.board, sitting.presenter.signs, sitting.shell.settings.theme
    )
    return Page([*key, line(), *wrapped(sitting.presenter.legend(), width, 6)])
