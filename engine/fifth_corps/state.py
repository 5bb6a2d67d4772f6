"""Everything that changes in a game of Fifth Corps, apart from the stack of steps."""

from typing import Annotated, Literal

from msgspec import Meta, field

from engine.core.bounds import Small
from engine.core.bridges import Bridge
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import SideField
from engine.core.views import GameState, Record

Level = Annotated[int, Meta(ge=0, le=5)]
Halves = Annotated[int, Meta(ge=0, le=99)]  # of an Operation Point
Kind = Literal["prepared", "hasty", "march"]

KINDS: tuple[Kind, ...] = ("prepared", "hasty", "march")
ALLOWANCE = 24  # 5.0, in halves
AIR = "air"  # as the source of chemicals (11.47)


def points(halves: int) -> str:
    """Operation Points as the rulebook writes them."""
    return (str(halves // 2) if halves != 1 else "") + "½" * (halves % 2)


class Unit(Record):
    """A counter in play. One that is waiting to set up or to enter has no hex."""

    id: str
    side: SideField
    hex: Hex = NOWHERE
    level: Level = 0  # its Friction Points, the one for being flipped included (9.42)
    flipped: bool = False
    off_map: bool = False  # a helicopter unit that supports from beyond the east edge (35.32)
    stirred: bool = False  # it has left its hex this turn (16.23)
    stunned: bool = False  # by a nuclear attack, until its side's initial phase is over (24.32)

    # The rest lasts for one Player Phase.
    stage: Literal["", "active", "done"] = ""
    allowance: Halves = ALLOWANCE
    spent: Halves = 0
    owes: bool = False  # the Friction Point of 9.21, due when it finishes
    moved: bool = False
    displaced: bool = False  # it came to its hex by an advance or a retreat, and so is not averaged (7.3)
    party: Hex = NOWHERE  # its hex at the last attack: only one such stack goes on (8.35)
    joined: bool = False  # it fired from a stack of a multi-hex attack, and finishes with that stack (8.35)
    disengaged: bool = False  # it has left an enemy zone of control (6.25)
    silenced: bool = False  # 11.55
    column: str = ""  # 17.2
    along: Small = 0  # how many hexes of that column's path it has entered


class Column(Record):
    """Warsaw Pact reinforcements that come on by one hex and one route (17.2)."""

    name: str
    division: str = ""  # none for a unit of an artillery division (17.25A)
    units: list[str] = []  # in march order
    attached: list[str] = []  # they follow, in any order (17.25)
    entry: Hex = NOWHERE
    path: list[Hex] = []


class Support(Record):
    """What one side adds to a combat."""

    fires: dict[
        str, Annotated[int, Meta(ge=1, le=5)]
    ] = {}  # unit -> its multiple, which is 1 but for rockets
    chemicals: str = ""  # the unit that releases them, or AIR
    smoke: str = ""
    air: Small = 0  # Air Points that add their strength
    jam: bool = False  # the attacker tries electronic warfare (18.2)

    def releasers(self) -> set[str]:
        return {self.chemicals, self.smoke} - {"", AIR}


class Combat(Record):
    """The attack or the counterbattery fire in hand."""

    side: SideField
    hex: Hex
    kind: Kind = "prepared"
    mobile: bool = False
    attackers: list[str] = []  # line units
    company: list[str] = []  # the artillery and helicopters that are operating with them
    target: str = ""  # of counterbattery fire (11.52)
    attack: Support = field(default_factory=Support)
    defense: Support = field(default_factory=Support)
    jammed: bool = False  # 18.23

    attacker_loss: Small = 0
    defender_loss: Small = 0
    direct: list[str] = []  # the artillery that fired directly, on either side
    vacated: list[Hex] = []  # the path of retreat, without the hex in which it ended
    pursuit: Small = 0  # how far the attackers may advance
    advancing: list[str] = []  # those that still may
    bound: bool = False  # Soviet doctrine has yet to be met (8.9A)

    def support(self, side: int) -> Support:
        return self.attack if side == self.side else self.defense


class Exit(Record):
    id: str
    hex: Hex
    turn: Small
    level: Level  # the Friction Point for leaving included


class Conversion(Record):
    """A unit that is out of play while airmobile substitutes stand for it (13.1)."""

    parent: str
    substitutes: list[str]
    hex: Hex = NOWHERE  # where its heavy equipment waits, unless the enemy has destroyed it


class Sky(Record):
    """Air power, airborne and airmobile operations, and electronic warfare. None of it is secret."""

    supremacy: Small = 0  # the last turn of the Pact's initial air supremacy (14.A)
    targets: list[str] = []  # hexes or units, while the pre-emptive strike is being chosen (14.B)
    airheads: dict[str, SideField] = {}  # by hex (15.5)
    conversions: list[Conversion] = []
    landed: list[str] = []  # the airborne units that have ever been dropped
    delivered: dict[str, Small] = {}  # air-delivered unit -> the turn in which it came (15.52)

    # These last for a Game-Turn,
    superior: SideField | None = None
    allotment: Small = 0
    points: Small = 0  # the Air Points that are left of it
    interdiction: dict[str, Annotated[int, Meta(ge=1, le=4)]] = {}  # by hex (14.2)
    ew_spent: dict[str, Small] = {}  # by allotment (18.1)

    # and these for a Player Phase at most.
    drops: dict[str, Hex] = {}  # while drop hexes are being chosen
    dropped: list[str] = []  # until they have finished, no other unit operates (15.11)
    newcomers: list[str] = []  # the reinforcements, which may not be flown (13.1)
    flown: list[str] = []  # the helicopters that have made their flight, and their passengers


class Shot(Record):
    """A nuclear weapon that is plotted or spent. A plot has a `hex` or a `target` unit (24.4)."""

    weapon: str
    firer: str = ""  # none for a bomb
    hex: Hex = NOWHERE
    target: str = ""
    turn: Small = 0  # in which it is resolved
    cancelled: bool = False  # a plot is so already if its target's counter has gone to other troops


class Charge(Record):
    """An atomic demolition munition in the hands of a unit (24.7)."""

    unit: str
    turn: Small  # in which it can be used
    trail: list[Hex] = []  # the hexes that the unit has left in that turn's initial phase
    orphaned: bool = False  # its holder was destroyed, and the counter has gone to other troops (13.1)


class Secrets(Record):
    """What only one side knows."""

    standing: dict[str, str] = {}
    hidden: list[Unit] = []  # static battalions: no rule sees one until it is moved to `State.units` (25.1)
    buried: list[str] = []  # those destroyed while they were hidden
    plots: list[Shot] = []
    charges: list[Charge] = []
    demolitions: list[Bridge] = []  # to be tried again each turn


class Tally(Record):
    """What everybody knows about one side."""

    lost: list[str] = []
    exited: list[Exit] = []
    missed: list[str] = []  # reinforcements that never came on (17.13)
    shots: list[Shot] = []
    adms: Small = 0  # those detonated or lapsed
    close_tries: list[Bridge] = []  # this turn (16.11)
    long_tries: list[Bridge] = []  # this turn (16.12)
    repaired: list[Bridge] = []  # only the enemy may destroy these (16.23)
    chemical_turn: Small = 0  # the one that it has chosen (36.52)


class State(GameState, kw_only=True):
    units: list[Unit] = []
    secrets: tuple[Secrets, Secrets] = field(default_factory=lambda: (Secrets(), Secrets()))
    tallies: tuple[Tally, Tally] = field(default_factory=lambda: (Tally(), Tally()))

    phases: Small = 0  # the Player Phases that are over this turn
    passes: Small = 0  # in succession
    acted: bool = False  # the phase in hand is no pass
    combat: Combat | None = None
    columns: list[Column] = []
    entered: list[Hex] = []  # the entry hex of each reinforcement of this phase (17.1)

    fog: bool = False
    sky: Sky = field(default_factory=Sky)
    gassed: list[Hex] = []  # the hexes of the chemical interdiction strike (34.3)
    pact_cities: list[Hex] = []  # West German city hexes that the Pact was the last to enter (10.17)
    blown: list[Bridge] = []
    newly_blown: list[Bridge] = []  # this turn, so too late to be repaired in it (16.23)
    overrun: list[Hex] = []  # West German city hexes that the Pact has ever entered (25.4)
    blasted: list[Hex] = []  # by nuclear attacks this turn (24.33, 24.34)
    craters: list[Hex] = []  # 24.73
