"""The page that meets a player who comes back to a game."""

from __future__ import annotations

from itertools import dropwhile
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.decisions import DONE
from engine.core.eyes import SIDES, Side
from engine.core.names import counted
from engine.core.views import Score
from saves.table import Table
from tui import notes
from tui.dialogs import Reader
from tui.keymap import cap
from tui.review import Moment, Review, moments
from tui.text import BAD, CHOSEN, HEADING, KEY, QUIET, Key, Page, button, line, wrapped

if TYPE_CHECKING:
    from tui.sitting import Sitting

_KEY = "U"
_LATEST, _SOONEST = 3, 3  # events and arrivals


def is_resumed(table: Table) -> bool:
    """Whether this is a saved game in which somebody has given an order since the set-up."""
    played = dropwhile(lambda entry: not any(event.heading for _, event in entry.told), table.history)
    next(played, None)
    under_way = any(entry.order and not entry.auto for entry in played)
    return under_way and table.path is not None and not table.game.state.verdict


def since_last_move(table: Table, side: Side) -> int:
    """An index in the history. What follows from closing a phase is news to the player who closed it."""
    acted = table.last_acted(side)
    return acted - (acted > 0 and table.history[acted - 1].order == DONE)


def score_line(sides: tuple[str, str], side: Side, score: Score, in_doubt: bool = False) -> str:
    lost = counted(score.losses[side], score.lost.removesuffix("s"))
    return f"{sides[side]}: {score.points[side]:g} VP{' as far as is known' * in_doubt}, {lost} lost"


def recap_key(sitting: Sitting) -> Key:
    help = "Update me: score, objectives, arrivals, notes, and what has happened"
    return Key(_KEY, "", help, lambda: sitting.shell.open(Recap(sitting)))


class Recap(Reader):
    placing = "box"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__("Where things stand", self._page, _KEY)
        self.sitting, self._version = sitting, sitting.version
        self._news = self._moments()

    def _moments(self) -> list[Moment]:
        table, seat = self.sitting.table, self.sitting.seat
        return [] if seat is None else moments(table, self.sitting.eye, since_last_move(table, seat))

    def press(self, key: str) -> None:
        sitting, reviewing = self.sitting, isinstance(self.sitting.desk, Review)
        if key == notes.KEY:
            notes.open_notes(sitting)
            return
        super().press(key)
        if key == "enter" and not reviewing and (news := self._moments()):
            sitting.recent = news
            sitting.replay()
        elif key == "escape" and reviewing:
            sitting.press("escape")

    def _page(self, width: int) -> Page:
        sitting, view = self.sitting, self.sitting.view
        score, due = view.score(), sitting.presenter.arrivals()
        later = [f"and {len(due) - _SOONEST} more"] * (len(due) > _SOONEST)
        earlier = [f"{counted(len(self._news), 'event')}, ending with:"] * (len(self._news) > _LATEST)
        news = [*earlier, *(moment.event.text() for moment in self._news[-_LATEST:])]
        sections = {
            "Score": ["; ".join(score_line(view.sides, s, score, view.points_in_doubt(s)) for s in SIDES)],
            "Since you last moved": (news or ["Nothing on the map."]) * (sitting.seat is not None),
            "Arrivals": [*due[:_SOONEST], *later] or ["None are due."],
            "Your notes": [note.line() for note in notes.notes_of(sitting)],
            "Objectives": view.standing_lines(),
        }
        lines: list[Text] = []
        for title, texts in sections.items():
            lines += [line(title, HEADING)] * bool(texts)
            lines += wrapped((line(f" {text}") for text in texts), width, 3)
        return Page(lines)

    def draw(self, width: int, height: int) -> list[Text]:
        sitting = self.sitting
        if self._version != sitting.version:
            self._version, self._news, self._drawn = sitting.version, self._moments(), None
        page = self._page_at(width)
        stepping = bool(self._news) or isinstance(sitting.desk, Review)
        keys = [
            *[("Enter", "enter", "step through it")] * stepping,
            ("Esc", "escape", "play on"),
            *[(cap(notes.KEY), notes.KEY, "notes")] * (sitting.seat is not None),
        ]
        foot = Text("  ").join(button(Text.assemble((name, KEY), " ", text), key) for name, key, text in keys)
        foot.append(f"  ({cap(_KEY)} brings this back)", QUIET)
        below = [*wrapped([line(self.complaint, BAD)] * bool(self.complaint), width), *wrapped([foot], width)]
        title = f"{self.title}: {sitting.presenter.turn_text()}, {sitting.view.progress.phase}"
        body = self.scroll.window(page, width, height - 1 - len(below))
        return [line(title, f"{HEADING} {CHOSEN}"), *body, *below]
