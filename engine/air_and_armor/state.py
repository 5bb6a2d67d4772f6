"""Everything that changes in a game of Air & Armor, apart from the stack of steps."""

from typing import Annotated, Literal

from msgspec import Meta, field

from engine.air_and_armor.scenario import Nation
from engine.core.bounds import Small
from engine.core.bridges import Bridge
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import SideField
from engine.core.views import GameState, Record

Steps = Annotated[int, Meta(ge=0, le=9)]
Task = Literal["march", "hasty", "assault", "reserve"]
Activity = Literal["march", "hasty", "assault", "reserve", "reaction"]
Mode = Literal["offensive", "defensive", "infiltration", "retreat", "strike"]

TASKS: tuple[Task, ...] = ("march", "hasty", "assault", "reserve")
ATTACKS = ("hasty", "assault")
NAMES = {
    "march": "march",
    "hasty": "hasty attack",
    "assault": "assault",
    "reserve": "reserve",
    "reaction": "reaction",
}
OFF_MAP = "off-map"  # as a source of command points (5.11)
SET_UP_PHASE = "Set-up"
PRE_GAME_PHASE = "Pre-game march"
MOST_INTERDICTION = 5  # 26.2


class Unit(Record):
    """A counter in play. One that is waiting to set up or to enter has no hex, and belongs to `force`,
    a number in `Theatre.contingents`."""

    id: str
    side: SideField
    steps: Steps = 0
    hex: Hex = NOWHERE
    force: Small = 0
    dummy: bool = False

    used: bool = False
    fired: bool = False  # the marker of 13.2
    shot: bool = False  # it has fired from this hex this turn, and so stays on top (9.24)
    disrupted: bool = False
    contaminated: bool = False
    immune: bool = False  # an engineer that has not left the minefield that it laid (28.44)
    worked: bool = False  # it has had its engineering action (28.13)
    jammed: Annotated[int, Meta(ge=0, le=2)] = 0  # thirds of its movement allowance, lost (22.28)

    shown: bool = False  # the enemy may look at its steps now (6.32)
    seen: Steps = 0  # what he saw when he last could,
    seen_on: Small = 0  # and on which turn
    veiled: bool = False  # only in a view: `steps` and `dummy` have been taken out

    active: bool = False  # 4.25
    stage: Literal["", "moving", "moved"] = ""
    spent: Small = 0  # in quarters of a movement point
    waited: bool = False  # it has paid the delay for leaving this hex, and is still there (26.3)
    flown_from: Hex | None = None  # it has landed in this Movement Step (30.17)
    attacked: bool = False  # it fired offensively in this mission, and has not advanced


class Batch(Record):
    """Steps of a force that are not yet on a counter (19.25)."""

    force: Small
    type: str
    steps: Small


class Plot(Record):
    """A regiment's line on the Planning Roster."""

    task: Task
    paid: list[str] = []  # a source for each command point


class Aim(Record):
    """Some steps of a unit that are to fire at a hex. With no steps, the unit holds its fire."""

    unit: str
    hex: Hex = NOWHERE
    steps: Steps = 0
    hq: str = ""  # it coordinates the fire, which is indirect
    observers: list[str] = []


class Sortie(Record):
    """A helicopter or an air unit on the map."""

    side: SideField
    type: str
    nation: Nation
    steps: Small
    hex: Hex = NOWHERE
    standoff: bool = False
    altitude: Literal["", "high", "low"] = ""  # a helicopter has none
    fired: bool = False

    @property
    def mode(self) -> str:
        return "standoff" if self.standoff else "bombing" if self.altitude else "gunnery"


class Strike(Record):
    """The fire strike in hand (25.2)."""

    side: SideField
    hex: Hex
    guns: list[str] = []
    helicopter: str = ""
    points: Small = 0  # of air support
    extra: bool = False  # one of them buys more steps (25.32)
    stage: Small | None = None  # of the set-up, for a strike before play (31.66)
    aircraft: str = ""  # what the air call brought,
    steps: Small = 0  # and how much of it
    hits: Small = 0
    disrupted: list[str] = []  # by this strike


class Exit(Record):
    type: str
    steps: Steps
    hex: Hex
    turn: Small


class Minefield(Record):
    hex: Hex
    side: SideField  # who laid it, and so knows whether it is a dummy
    dummy: bool = False
    live: bool = False  # it has attacked somebody, so both know that it is real


class Interdiction(Record):
    hex: Hex
    side: SideField
    value: Annotated[int, Meta(ge=0, le=MOST_INTERDICTION)] = 0  # 0 in the enemy's view, until it is shown
    shown: bool = False


class Flight(Record):
    """A stack that is using airmobile movement (30.1)."""

    units: list[str]
    start: Hex = NOWHERE
    to: Hex = NOWHERE  # a secret until the flak at its start is over
    mauled: bool = False  # flak has turned some of it back
    aborted: list[str] = []  # the unit of each such step, until the hit check is made


class Secrets(Record):
    """What only one side knows, apart from the steps under its counters."""

    standing: dict[str, str] = {}
    pool: list[Batch] = []
    plots: dict[str, Plot] = {}
    dummies_lifted: Small = 0  # this turn (6.43)
    payers: list[str] = []  # the sources of command points that NATO wants tried first
    path: list[Hex] = []  # the rest of the move in hand,
    joining: list[str] = []  # and the units that it will pick up
    dropping: dict[str, Hex] = {}  # or leave on the way (8.14)
    landings: dict[str, Hex] = {}  # where each unit of the airlift in hand is bound
    aims: list[Aim] = []
    helicopter: list[str] = []  # the words of its order, drafted ahead of the Defensive Helicopter Step
    crossed: list[Bridge] = []  # river hexsides, bridged or not, that a real unit has crossed


class Tally(Record):
    """What everybody knows about one side."""

    released: list[Small] = []  # its forces that have set up or fallen due
    lost: dict[str, Small] = {}  # steps by type
    exited: list[Exit] = []
    spent: dict[str, Small] = {}  # combat support points, as in "air US"
    air_called: dict[str, Small] = {}  # air points this turn, by nationality (25.32)
    overspent: Small = 0  # air points, at a victory point each (25.31)
    air_hits: Small = 0  # 24.32
    rearming: dict[str, Small] = {}  # helicopter steps by type (23.12)
    helicopters_lost: dict[str, Small] = {}
    lifted: Small = 0  # airmobile steps flown this turn (30.13)
    crossed: list[Bridge] = []  # river hexsides that any of its counters has crossed, dummy or not
    summoned: dict[str, Small] = {}  # by force number: the turn on which an earned force is due (31.55)
    taken: list[Small] = []  # forces of which a step has tried to fly in (31.67)


class Mission(Record):
    """The mission in hand, or a move in the Reserve Phase. Its group is the units that are `active`."""

    side: SideField
    task: Task
    objective: list[Hex] = []  # a hex, or the two ends of a bridge
    entries: dict[str, Hex] = {}  # by force, as text for a save: where the enemy has sent it (19.28)
    may_react: bool = True  # combat jamming takes this away,
    guns_allowed: Small = 99  # and lowers this (22.36)
    helicopter_allowed: bool = True  # to the defender
    observed: bool = False  # the group was next to the objective when artillery was declared
    offered: bool = False  # the enemy had a Reaction Step, or a Defensive Helicopter Step
    origins: list[tuple[Hex, str]] = []  # where reacting units began, and their formations
    undefended: bool = False  # the objective was empty when the Reaction Step began (12.42)
    reinforced: bool = False  # 12.32
    hits: Small = 0  # of the offensive fire


class Roster(Record):
    """A past turn's plots, which NATO may read (4.43)."""

    turn: Small
    plots: dict[str, Plot]


class State(GameState, kw_only=True):
    units: list[Unit] = []  # within a hex, the top one first
    secrets: tuple[Secrets, Secrets] = field(default_factory=lambda: (Secrets(), Secrets()))
    tallies: tuple[Tally, Tally] = field(default_factory=lambda: (Tally(), Tally()))

    planned: Small = 0  # the last turn that the Pact has plotted
    rosters: list[Roster] = []
    revealed: dict[str, Task] = {}  # this turn's plots that NATO has seen carried out
    committed: list[str] = []  # regiments that have had their mission or reserve move
    command_spent: dict[str, Small] = {}  # NATO's Command Tracks (5.36)

    activated: list[str] = []
    acting: str = ""  # the active formation
    missions_run: Small = 0  # in this activation
    passes: Small = 0  # in succession
    mission: Mission | None = None
    loose: list[Hex] = []  # stacks whose order may be changed now (9.24)
    exposed: list[Hex] = []  # stacks held open to the enemy, adjacent or not, while a fire is resolved

    ew: dict[str, Literal["spent", "lost"]] = {}  # by HQ; any other asset is available (22.13)
    jams: dict[str, str] = {}  # maneuver jamming that is declared: each HQ's hex or regiment
    sorties: list[Sortie] = []
    flak: list[Annotated[int, Meta(ge=-1, le=999)]] = []  # the strength claimed against each target
    strike: Strike | None = None
    struck: list[Hex] = []  # by fire strikes, in this Strike Segment (25.11)
    acquired: list[Hex] = []

    shattered: list[str] = []
    fallen: dict[str, Small] = {}  # eliminated HQs, and the turn from which each may return (5.41)
    pact_cities: list[Hex] = []
    positions: list[Hex] = []
    obstacles: list[Hex] = []
    mines: list[Minefield] = []
    interdictions: list[Interdiction] = []
    gas: list[Hex] = []  # the non-persistent markers
    persistent_gas: list[Hex] = []
    flights: list[Flight] = []  # the airlift in hand
    blown: list[Bridge] = []
    military: list[Bridge] = []  # 28.23
    disarmed: list[Bridge] = []  # no set charge may be tried (16.1)
