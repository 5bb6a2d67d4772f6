"""Everything that changes in a game of MechWar '77, apart from the stack of steps."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from engine.core.bounds import Small
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import SideField
from engine.core.views import GameState, Record
from engine.mechwar77.kit import Result

Task = Literal["MV", "DF", "OF", "IF", "CA", "CB"]
# Only a view has "unlocated" units: the enemy's that are in its order of battle but not identified.
Status = Literal["waiting", "on map", "destroyed", "depleted", "exited", "removed", "unlocated"]
Veil = Literal["", "face down", "hidden"]
Stage = Literal["", "moving", "moved"]

PATTERNS = TIGHT, LOOSE, SMOKE, MINES = "T", "L", "S", "mines"


class Unit(Record, dict=True):
    journal: ClassVar[set[int] | None] = None  # a `Journal` sets this on each unit that it follows

    side: SideField
    id: str
    type: str
    force: Small = 0
    status: Status = "waiting"
    hex: Hex = NOWHERE
    dummy: bool = False
    carrier: str = ""
    passenger: str = ""
    inside: bool = False  # an Improved Position (12.0)
    depleted: bool = False  # its missiles are gone (6.27)
    airlifted: bool = False  # 21.8
    left_on: Small = 0  # the turn of its exit

    disruption: Annotated[int, Meta(ge=0, le=3)] = 0
    pinned: bool = False
    panicked: bool = False
    delayed_panic: bool = False
    shaken: bool = False  # disrupted at some time this turn (6.46)
    hits: tuple[Result, ...] = ()  # rolled, and waiting to be applied together (5.1)
    depleting: bool = False
    thrown_back: bool = False  # stopped by fire in the hex that it was leaving (6.57)

    veil: Veil = ""
    exposed: bool = False  # it fired from this hex (11.14)
    fired_on: Small = 0  # the last turn of its aimed fire, after which it can have no lane (6.16)
    located: bool = False  # by counterbattery (6.78)
    betrayed_on: Small = 0  # the last turn in which its fire triggered counterbattery (6.74)
    seen_by: tuple[str, ...] = ()  # enemies that came within three hexes of its cover (11.14)
    noticed: bool = False  # spotted this turn, for the limited-intelligence option

    stage: Stage = ""
    came_from: Hex = NOWHERE
    spent: Small = 0  # in half movement points
    spent_off_road: Small = 0  # what the same path costs with no roads (13.4)
    overran: bool = False

    if not TYPE_CHECKING:  # or mypy would let any name be set

        def __setattr__(self, name: str, value: object) -> None:
            force_setattr(self, name, value)
            if self.journal is not None:
                self.journal.add(id(self))


class Plot(Record):
    task: Task
    hex: Hex = NOWHERE
    weapon: str = ""  # a class, or for H fire a pattern
    spent: bool = False
    triggered: list[Hex] = []  # where its opportunity fire may now strike the mover


class Mission(Record):
    """Preplanned fire (15.13)."""

    turn: Small
    battery: str
    hex: Hex
    pattern: str


class Secrets(Record):
    """What only one side knows, apart from the identity of its counters."""

    plots: dict[str, Plot] = {}
    last_plots: dict[str, Plot] = {}
    plan: list[Mission] = []
    multiple: Annotated[int, Meta(ge=1, le=6)] = 1
    town: str = ""
    standing: dict[str, str] = {}
    firings: dict[str, Small] = {}  # turns of indirect fire, by unit and hex (6.79)
    columns: list[tuple[str, Hex]] = []  # units in the order in which they must enter (20.63)
    entered: list[Hex] = []  # one item for each unit that came on this turn (20.62)
    edges: list[str] = []  # those still open to a force that must use one edge (21.7)
    path: list[Hex] = []  # the rest of the move in hand
    errand: Literal["", "mount", "dismount", "exit", "shift"] = ""
    partner: str = ""


class Tally(Record):
    """What everybody knows about one side."""

    multiples_used: Small = 0
    multiplying: bool = False
    dummies_shown: Small = 0
    chits: list[int] = []


class Minefield(Record):
    side: SideField
    hex: Hex
    kind: str
    secret: bool = True


class Position(Record):
    side: SideField
    hex: Hex
    secret: bool = True
    used: bool = False  # a secret one that was never occupied does not lapse (22.2)


class Prize(Record):
    """A destroyed headquarters (21.7)."""

    side: SideField
    hex: Hex
    captured: bool = False
    bearer: str = ""
    carried_off: bool = False


class State(GameState, kw_only=True):
    last_turn: Small
    units: list[Unit]
    secrets: tuple[Secrets, Secrets] = field(default_factory=lambda: (Secrets(), Secrets()))
    tallies: tuple[Tally, Tally] = field(default_factory=lambda: (Tally(), Tally()))
    first_shot: Small = 0  # the turn of it (14.82)
    smoke: list[Hex] = []
    wrecks: list[Hex] = []
    mines: list[Minefield] = []
    positions: list[Position] = []
    prize: Prize | None = None
    goals_met: list[Small] = []  # the turn for each of the scenario's goals, or 0
