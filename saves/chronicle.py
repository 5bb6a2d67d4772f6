"""A game's past as one eye had it, for replays and reports. It is read from events, with no rule run."""

from bisect import bisect_right
from typing import NamedTuple

from engine.core.events import Event, GameEnded, PhaseBegun, Picture, redraw
from engine.core.eyes import REFEREE, SIDES, SPECTATOR, Eye
from engine.core.records import Scored, Thrown
from saves.table import Table

SET_UP = 0  # as a turn


class Episode(NamedTuple):
    """One line of the log, and the game as it then stood."""

    event: Event
    turn: int
    phase: str
    entry: int  # its index in the history, which is not for showing: it counts secret orders too
    phases: int  # how many have begun
    drawn: int = 0  # how many of the chronicle's events its map takes in

    @property
    def title(self) -> str:
        return self.phase if self.turn == SET_UP else f"Turn {self.turn}: {self.phase}"


class _Opening(Event):
    heading = True

    def text(self) -> str:
        return "Set-up"


def all_is_open(table: Table) -> bool:
    return table.is_open or table.game.state.verdict is not None


def default_eye(table: Table) -> Eye:
    return REFEREE if all_is_open(table) else SPECTATOR if table.owner is None else table.owner


def eyes_open_to(table: Table, eye: Eye) -> list[Eye]:
    """Those that someone who looks through `eye` may change to."""
    return [REFEREE, *SIDES, SPECTATOR] if all_is_open(table) else list(dict.fromkeys((eye, SPECTATOR)))


def eye_text(table: Table, eye: Eye) -> str:
    if eye in SIDES:
        return f"as the {table.game.sides[eye]} side saw it"
    return "with all secrets open" if eye == REFEREE else "as a spectator saw it"


class Chronicle:
    def __init__(self, table: Table, eye: Eye) -> None:
        heard = table.events_as_heard(eye)
        self.eye, self.events = eye, [event for _, event in heard]
        self.episodes: list[Episode] = []
        self.turn_ends: dict[int, int] = {}  # how many events had been told by then
        episode = Episode(_Opening(), SET_UP, "Set-up", 0, 0)
        for at, (entry, event) in enumerate(heard):
            if not event.text():
                continue
            new_turn = isinstance(event, PhaseBegun) and event.turn != episode.turn
            if new_turn:
                self.turn_ends[episode.turn] = at
            opens_turn = not self.episodes or self.episodes[-1].turn != episode.turn
            # A phase in which nothing happened is left out.
            if opens_turn or not (episode.event.heading and event.heading):
                self.episodes.append(episode._replace(drawn=at))
            episode = episode._replace(event=event, entry=entry)
            if isinstance(event, PhaseBegun):
                episode = episode._replace(turn=event.turn, phase=event.phase, phases=episode.phases + 1)
            elif isinstance(event, GameEnded):
                episode = episode._replace(phase="Game over", phases=episode.phases + 1)
        self.episodes.append(episode._replace(drawn=len(heard)))
        self.turn_ends[episode.turn] = len(heard)
        self.scores = {event.turn: event for event in self.events if isinstance(event, Scored)}
        self.dice = [event for event in self.events if isinstance(event, Thrown)]

    def picture(self, drawn: int) -> Picture:
        return redraw({}, self.events[:drawn])

    def place_of(self, other: Episode) -> int:
        """The last episode that is no later than one from another eye's chronicle."""
        moments = [(episode.entry, episode.phases) for episode in self.episodes]
        moment = other.entry, other.phases
        same = (
            at
            for at, episode in enumerate(self.episodes)
            if (moments[at], episode.event) == (moment, other.event)
        )
        return next(same, bisect_right(moments, moment) - 1)
