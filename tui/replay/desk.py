"""The keys and the sheet of a replay."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.events import Picture
from engine.core.eyes import SIDES, Eye
from engine.core.records import Scored
from engine.core.views import Score
from saves.chronicle import Chronicle, Episode, all_is_open, eye_text, eyes_open_to
from tui.desks import Desk, Preview
from tui.hexmap import Mark
from tui.menu import after
from tui.recap import score_line
from tui.replay import offers
from tui.review import PAUSES, speed_keys
from tui.text import CHOSEN, HEADING, QUIET, Key, Page, button, line, wrapped

if TYPE_CHECKING:
    from tui.replay.screen import Replay

_ON_THE_SHEET = 60  # events


class ReplayDesk(Desk):
    sheet_title = "Events"
    sitting: Replay

    def __init__(self, sitting: Replay, eye: Eye) -> None:
        super().__init__(sitting)
        self.chronicle, self.eyes = Chronicle(sitting.table, eye), eyes_open_to(sitting.table, eye)
        self._lost = sitting.view.score().lost
        self._go(0)
        if drawn := sorted(hex for hex, pieces in self._picture.items() if pieces[0].id):
            sitting.look_at(drawn[len(drawn) // 2])

    @property
    def episode(self) -> Episode:
        return self.chronicle.episodes[self.at]

    def _go(self, at: int) -> None:
        last = len(self.chronicle.episodes) - 1
        self.at = max(0, min(at, last))
        self._picture = self.chronicle.picture(self.episode.drawn)
        self.sitting.playing &= self.at < last
        for hex in self.episode.event.where()[-1:]:
            self.sitting.look_at(hex)

    def _step(self, way: int) -> None:
        self.sitting.playing = False
        self._go(self.at + way)

    def _leap(self, part: Callable[[Episode], int], way: int) -> None:
        """To the start of the next phase or turn, or back to the nearest start."""
        parts = [part(episode) for episode in self.chronicle.episodes]
        starts = [at for at in range(1, len(parts)) if parts[at] != parts[at - 1]]
        if way > 0:
            self._step(next((at for at in starts if at > self.at), len(parts)) - self.at)
        else:
            self._step(max((at for at in starts if at < self.at), default=0) - self.at)

    def _change_eye(self) -> None:
        episode = self.episode
        self.chronicle = Chronicle(self.sitting.table, after(self.chronicle.eye, self.eyes))
        self._go(self.chronicle.place_of(episode))

    def pause(self) -> float | None:
        return PAUSES[self.sitting.shell.settings.speed - 1] if self.sitting.playing else None

    def tick(self) -> None:
        self._go(self.at + 1)

    def pick(self, row: str) -> None:
        self._step(int(row) - self.at)

    def prompt(self) -> str:
        seen = eye_text(self.sitting.table, self.chronicle.eye)
        return f"Replay, {seen}: event {self.at + 1} of {len(self.chronicle.episodes)}."

    def keys(self) -> list[Key]:
        sitting, table, local = self.sitting, self.sitting.table, self.sitting.shell.local
        phase, turn = (partial(self._leap, attrgetter(part)) for part in ("phases", "turn"))
        whole = len(self.chronicle.episodes)
        eye = Key("e", "whose view", "See it through other eyes", self._change_eye)
        branch = Key(
            "b", "branch", "Begin a new game from here", lambda: offers.branch(sitting, self.episode)
        )
        report = Key("w", "report", "Write a report", lambda: offers.report(sitting, self.chronicle.eye))
        return [
            Key("n space enter", "next", "The next event", partial(self._step, 1)),
            Key("p backspace", "back", "The event before", partial(self._step, -1)),
            Key("f tab", "phase", "On to the next phase", partial(phase, 1)),
            Key("F shift+tab", "phase back", "Back to the start of a phase", partial(phase, -1)),
            Key("t", "turn", "On to the next turn", partial(turn, 1)),
            Key("T", "turn back", "Back to the start of a turn", partial(turn, -1)),
            Key("home", "", "To the set-up", partial(self._step, -whole)),
            Key("end", "", "To the last event", partial(self._step, whole)),
            *[eye] * (len(self.eyes) > 1),
            *[branch] * (local and all_is_open(table)),
            *[report] * local,
            Key("q escape", "leave", "Leave the replay", sitting.leave),
            *speed_keys(sitting),
        ]

    def past(self) -> Picture:
        return self._picture

    def preview(self) -> Preview:
        event = self.episode.event
        return Preview([line(event.line(), HEADING)], dict.fromkeys(event.where(), Mark("recent")), lit=event)

    def sheet(self, width: int) -> Page:
        lines: list[Text] = []
        for at in range(max(self.at - _ON_THE_SHEET, 0), self.at + 1):
            event = self.chronicle.episodes[at].event
            style = CHOSEN if at == self.at else HEADING * event.heading
            lines.append(button(line(event.line(), style), f"row {at}"))
        score = wrapped(self._score(), width, 1)
        lines = [*score, *wrapped(lines, width, 1)]
        return Page(lines, len(lines) - 1, len(score))

    def _score(self) -> list[Text]:
        """As it was when the last turn ended."""
        told = reversed(self.chronicle.events[: self.episode.drawn])
        scored = next((event for event in told if isinstance(event, Scored)), None)
        if scored is None:
            return []
        score = Score(scored.points, scored.losses, self._lost)
        return [line(score_line(self.sitting.sides, side, score), QUIET) for side in SIDES]
