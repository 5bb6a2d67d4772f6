"""What every game's view offers to code that knows no game."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct, json

from engine.core.board import Board
from engine.core.drawing import Part
from engine.core.events import Picture, Piece
from engine.core.eyes import Eye, Side
from engine.core.hexes import Hex
from engine.core.standing import StandingOrders
from engine.core.steps import SideField, Step


class Verdict(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    summary: str
    winner: SideField | None = None


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of every table in the state."""


class GameState(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    turn: Annotated[int, Meta(ge=1, le=999)] = 1
    phase: str = "Set-up"
    verdict: Verdict | None = None


class UnitRow(NamedTuple):
    id: str
    side: Side
    hex: Hex  # NOWHERE while it is off the map
    kind: str
    marks: tuple[str, ...]


class Score(NamedTuple):
    """Each side's victory points if the game ended now, and its losses, as far as one eye may know."""

    points: tuple[float, float]
    losses: tuple[int, int]
    lost: str  # what the losses are counted in: "units" or "steps"


class View(ABC):
    """A window on what one eye may know. It is good until the game next changes."""

    eye: Eye
    sides: tuple[str, str]
    board: Board
    waiting_for: list[Side]

    @property
    @abstractmethod
    def progress(self) -> GameState:
        """The turn, phase and verdict."""

    @abstractmethod
    def picture(self, part: Part = None) -> Picture:
        """The counters and markers, the top one of each hex first. Those outside `part` may be left out."""

    @abstractmethod
    def unit_rows(self) -> list[UnitRow]:
        """The counters on the map, and this side's own that are still to come on."""

    @abstractmethod
    def standing_lines(self) -> list[str]:
        """How the victory conditions stand."""

    @abstractmethod
    def score(self) -> Score: ...

    def points_in_doubt(self, side: Side) -> bool:
        """Whether the side's points in the score rest on what this eye cannot see."""
        return False

    @abstractmethod
    def casualties(self, side: Side) -> Counter[str]:
        """What the side has lost, by type. It adds up to its losses in the score."""

    @abstractmethod
    def draft_lines(self) -> list[str]:
        """This side's secret orders for the turn."""

    @abstractmethod
    def standing_orders(self) -> StandingOrders: ...

    @abstractmethod
    def dump(self) -> bytes:
        """Everything that the view holds."""


S = TypeVar("S", bound=GameState)


class StateView(View, Generic[S]):
    """A view that is the state and its steps, with the secrets taken out of both."""

    state: S
    stack: list[Step[Any]]

    @property
    def progress(self) -> S:
        return self.state

    def losses(self) -> tuple[int, int]:
        return self.casualties(0).total(), self.casualties(1).total()

    def dump(self) -> bytes:
        return json.encode((self.eye, self.waiting_for, self.state, self.stack))


def piled(picture: Picture, pieces: Iterable[tuple[Hex, Piece]]) -> Picture:
    """`picture`, with each piece put under whatever is in its hex."""
    for hex, piece in pieces:
        picture[hex] = (*picture.get(hex, ()), piece)
    return picture
