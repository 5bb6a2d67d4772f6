"""Stepping through what happened, as one side saw it. It is drawn from events, with no rule run."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text

from engine.core.events import Event, Picture, Redrawn, redraw
from engine.core.eyes import Eye
from saves.table import Table
from tui.desks import SPINNER, Desk, Preview
from tui.hexmap import Mark
from tui.text import CHOSEN, HEADING, Key, Page, button, line, wrapped

if TYPE_CHECKING:
    from tui.sitting import Sitting

PAUSES = (3.0, 1.6, 0.8, 0.35, 0.1)  # seconds for an event, at each speed


class Moment(NamedTuple):
    heading: str
    event: Event
    picture: Picture  # the map once it has happened


def moments(table: Table, eye: Eye, since: int) -> list[Moment]:
    """Empty unless something happened on the map."""
    events = [event for _, event in table.events(eye, since)]
    if not any(event.where() for event in events):
        return []
    headings = (event.text() for at, event in table.events(eye) if at < since and event.heading)
    heading, picture = ["Set-up", *headings][-1], table.picture_at(eye, since)
    found: list[Moment] = []
    for event in events:
        if isinstance(event, Redrawn):
            picture = redraw(picture, [event])
            if found and found[-1].heading == heading:
                _catch_up(found, picture)
        elif event.heading:
            heading = event.text()
        elif event.text():
            last = found[-1].event if found and found[-1].heading == heading else None
            if last and (whole := last.joined(event, picture)):
                found[-1] = Moment(heading, whole, picture)
            else:
                found.append(Moment(heading, event, picture))
    return found


def _catch_up(found: list[Moment], picture: Picture) -> None:
    """A redrawing belongs to the last moment, and to those just before it whose counters it first shows."""
    stale = found[-1].picture
    found[-1] = found[-1]._replace(picture=picture)
    for at in reversed(range(len(found) - 1)):
        if found[at].picture is not stale:
            break
        if any(picture.get(hex) and not stale.get(hex) for hex in found[at].event.where()[-1:]):
            found[at] = found[at]._replace(picture=picture)


def speed_keys(sitting: Sitting) -> list[Key]:
    def play_or_pause() -> None:
        sitting.playing = not sitting.playing

    def change_speed(way: int) -> None:
        settings = sitting.shell.settings
        settings.speed = max(1, min(settings.speed + way, len(PAUSES)))
        sitting.shell.save_settings()
        sitting.say(f"Speed {settings.speed} of {len(PAUSES)}")

    return [
        Key(".", "pause" if sitting.playing else "play", "Step on by itself, or stop", play_or_pause),
        Key(">", "faster", "Play back faster", partial(change_speed, 1)),
        Key("<", "slower", "Play back slower", partial(change_speed, -1)),
    ]


class Review(Desk):
    sheet_title = "Events"

    def __init__(self, sitting: Sitting, found: list[Moment], then: Callable[[], None]) -> None:
        super().__init__(sitting)
        self.moments, self.then = found, then
        self._go(0)

    @property
    def moment(self) -> Moment:
        return self.moments[self.at]

    def _go(self, at: int) -> None:
        if at >= len(self.moments):
            self.then()
            return
        self.at = max(at, 0)
        for hex in self.moment.event.where()[-1:]:
            self.sitting.look_at(hex)

    def _step(self, way: int) -> None:
        self.sitting.playing = False
        self._go(self.at + way)

    @property
    def _caught_up(self) -> bool:
        return self.at == len(self.moments) - 1 and self.sitting.waiting

    def pause(self) -> float | None:
        if self.sitting.playing and not self._caught_up:
            routine = self.sitting.presenter.is_routine(self.moment.event)
            return PAUSES[-1 if routine else self.sitting.shell.settings.speed - 1]
        return SPINNER if self.sitting.opponent.busy else None

    def tick(self) -> None:
        if self.sitting.playing and not self._caught_up:
            self._go(self.at + 1)

    def _skip(self) -> None:
        self.sitting.skip()
        self.then()

    def _next_phase(self) -> None:
        later = (
            at for at in range(self.at, len(self.moments)) if self.moments[at].heading != self.moment.heading
        )
        self._go(next(later, len(self.moments)))

    def pick(self, row: str) -> None:
        self._go(int(row))

    def prompt(self) -> str:
        thinking = self.sitting.opponent.progress() * self._caught_up
        return thinking or f"What happened, {self.at + 1} of {len(self.moments)}. {self.moment.heading}."

    def keys(self) -> list[Key]:
        return [
            Key("space enter n", "next", "The next thing that happened", partial(self._step, 1)),
            Key("p backspace", "back", "The thing before", partial(self._step, -1)),
            Key("tab", "next phase", "Skip to the next phase", self._next_phase),
            Key("escape", "skip the rest", "Skip to the present", self._skip),
            *speed_keys(self.sitting),
        ]

    def past(self) -> Picture:
        return self.moment.picture

    def preview(self) -> Preview:
        event = self.moment.event
        return Preview([line(event.line(), HEADING)], dict.fromkeys(event.where(), Mark("recent")), lit=event)

    def sheet(self, width: int) -> Page:
        # Only as far as the step in hand, so that the list does not give the ending away.
        lines: list[Text] = []
        for at in range(max(self.at - 30, 0), self.at + 1):
            heading, event, _ = self.moments[at]
            if not lines or heading != self.moments[at - 1].heading:
                lines.append(line(heading, HEADING))
            lines.append(button(line(event.line(), CHOSEN if at == self.at else ""), f"row {at}"))
        lines = wrapped(lines, width, 1)
        return Page(lines, len(lines) - 1)
