"""What happened, as data, and the pieces from which any moment can be drawn again."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from msgspec import Struct

from engine.core.eyes import Audience
from engine.core.hexes import Hex

MARKER = -1  # the side of a piece that belongs to nobody


class Piece(Struct, frozen=True, array_like=True):
    """A counter or marker as one eye sees it. A marker has no id."""

    side: int
    id: str
    kind: str
    marks: tuple[str, ...] = ()


Picture = dict[Hex, tuple[Piece, ...]]


class Event(Struct, tag_field="event", omit_defaults=True, forbid_unknown_fields=True):
    """Events name units in words already fit for their audience, so they can be read with no game."""

    reveals: ClassVar[bool] = False  # somebody learns a secret from it, so undo stops here
    heading: ClassVar[bool] = False  # it opens a turn or a phase

    def text(self) -> str:
        """The log line; empty for an event that only the map shows."""
        return ""

    def cites(self) -> str:
        return ""

    def where(self) -> tuple[Hex, ...]:
        """The hexes to point at, the most telling one last."""
        return ()

    def joined(self, later: "Event", picture: Picture) -> "Event | None":
        """The two as one, if `later` only carries this on. `picture` is the map between them."""
        return None

    def line(self) -> str:
        return f"{self.text()} [{self.cites()}]" if self.cites() else self.text()


class Redrawn(Event, tag="redrawn"):
    """All that now stands in the hexes that changed."""

    hexes: Picture


class PhaseBegun(Event, tag="phase"):
    heading = True

    turn: int
    phase: str

    def text(self) -> str:
        return f"Turn {self.turn}: {self.phase}"


class GameEnded(Event, tag="ended"):
    reveals = True

    summary: str
    case: str

    def text(self) -> str:
        return self.summary

    def cites(self) -> str:
        return self.case


class Rewound(Event, tag="rewound"):
    """No rule tells this: the players have agreed to it."""

    turn: int
    phase: str

    def text(self) -> str:
        return f"Both players agreed to take the game back to here: turn {self.turn}, {self.phase}."


CORE_EVENTS = (Redrawn, PhaseBegun, GameEnded)


class Told(NamedTuple):
    audience: Audience
    event: Event


def redraw(picture: Picture, events: Iterable[Event]) -> Picture:
    """`picture` after `events`, with no rule run."""
    drawn = dict(picture)
    for event in events:
        if isinstance(event, Redrawn):
            drawn.update(event.hexes)
    return {hex: pieces for hex, pieces in drawn.items() if pieces}


def log_of(events: Iterable[Event]) -> list[Event]:
    """Those that have a line, each joined with any that carry it on."""
    told: list[Event] = []
    drawn: Picture = {}  # only the hexes that these events redraw, which is where they happen
    for event in events:
        if isinstance(event, Redrawn):
            drawn.update(event.hexes)
        elif told and (whole := told[-1].joined(event, drawn)):
            told[-1] = whole
        elif event.text():
            told.append(event)
    return told
