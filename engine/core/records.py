"""Events that no log shows. They let a report give the score and the luck with no rule run."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from engine.core.events import Event
from engine.core.eyes import Side
from engine.core.steps import SideField

HIGH, LOW = True, False


class Scored(Event, tag="scored"):
    """The score at the end of a turn, or of the game."""

    turn: int
    points: tuple[float, float]
    losses: tuple[int, int]

    def __post_init__(self) -> None:
        # As they are read back, or a save would change by being opened.
        self.points = float(self.points[0]), float(self.points[1])


class Stake(NamedTuple):
    """Whom a die serves, what it is for, and whether that side hopes for a high face."""

    side: Side
    purpose: str
    high: bool


class Thrown(Event, tag="thrown"):
    """A die with a stake, numbered from 1 to `faces`."""

    side: SideField
    purpose: str
    high: bool
    die: Annotated[int, Meta(ge=1, le=100)]
    faces: Annotated[int, Meta(ge=2, le=100)] = 6
