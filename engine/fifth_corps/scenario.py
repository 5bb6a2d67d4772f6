"""The vocabulary in which a scenario is declared. Areas are read by `engine.core.areas`."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from engine.core.board import Data
from engine.core.bounds import Count, Name
from engine.core.eyes import Side

Turn = Annotated[int, Meta(ge=1, le=99)]
Points = Annotated[float, Meta(ge=-999, le=999, multiple_of=0.5)]
ByTurn = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=99)]  # see `on_turn`
SideName = Literal["Pact", "NATO"]
Nation = Literal["US", "WG", "UK", "BE", "NL", "SU", "EG", "CZ", "PL"]

PACT: Side = 0
NATO: Side = 1
SIDE_NAMES: tuple[SideName, SideName] = ("Pact", "NATO")
NATIONS: dict[Nation, str] = {
    "US": "U.S.",
    "WG": "West German",
    "UK": "British",
    "BE": "Belgian",
    "NL": "Dutch",
    "SU": "Soviet",
    "EG": "East German",
    "CZ": "Czech",
    "PL": "Polish",
}
ALLOWANCE = 12  # Operation Points (3.41)

T = TypeVar("T")


def side_of(nation: Nation) -> Side:
    return PACT if nation in ("SU", "EG", "CZ", "PL") else NATO


def on_turn(figures: Sequence[T], turn: int) -> T:
    """The figures are for turns 1, 2 and so on, and the last holds from then on."""
    return figures[min(max(turn, 1), len(figures)) - 1]


def halves(points: float) -> int:
    """Operation Points and Victory Points are counted in halves, so that sums are exact."""
    return round(points * 2)


class Force(Data, frozen=True):
    """Units that set up or arrive on the same terms."""

    units: Annotated[tuple[str, ...], Meta(min_length=1, max_length=99)]  # formations or designations
    rest: bool = False  # leave out those that earlier forces have taken
    # Where: one of the next three.
    area: str = ""  # they set up here, one to a hex; a static battalion is hidden, and takes no room (25.21)
    enter: str = ""  # a stretch of the edge, by whose roads they come on in turn `turn` (17.0)
    drop: bool = False  # they may be dropped in turn `turn` or later, a regiment all at once (15.0)
    where: str = ""  # `area` or `enter` in words
    turn: Turn = 1
    off_map: bool = False  # its attack helicopters may stay off the map for good (35.32)
    call_up: bool = False  # placed in cities as turn `turn` begins; `enter` is for those with none (25.4)
    clear_weather: bool = False  # fog stops their drop even under their own side's air superiority (15.1)
    drop_within: Count = 0  # a regiment lands within so many hexes, its artillery as near one unit (36.21)
    level: Annotated[int, Meta(ge=0, le=5)] = 0  # Friction Points at the start
    allowance: Annotated[int, Meta(ge=0, le=ALLOWANCE)] = ALLOWANCE  # in the initial phase of turn `turn`
    restricted_until: Count = 0  # the last turn on which 36.61 to 36.63 bind them
    # The suggestion.
    posts: dict[str, str] = {}  # unit -> set-up or drop hexes, the best first; a hidden unit draws one
    via: str = ""  # entry hexes: one for each column of a division, or else the best first


class Approach(Data, frozen=True):
    """35.3: both columns of at least one division that arrives in this turn must enter in `area`."""

    turn: Turn
    area: str
    where: str = ""


class Army(Data, frozen=True):
    name: SideName
    forces: Annotated[tuple[Force, ...], Meta(min_length=1, max_length=99)]
    supply: str  # a stretch of the edge, whose roads are its sources (10.3)
    supply_where: str = ""
    supplied_until: Count = 0  # all but its artillery is in supply up to this turn (10.2)
    exit: str = ""  # a stretch of the edge, by whose roads its units may leave (5.41)
    exit_where: str = ""
    barred: str = ""  # hexes that it may not enter, besides those of 5.26 (5.27)
    barred_where: str = ""
    approaches: tuple[Approach, ...] = ()
    nations: dict[str, Nation] = {}  # formation -> the nationality that it has in this scenario
    air: Count = 0  # Air Points in a turn when it has superiority (14.11)
    chemicals: ByTurn = (0,)  # column shifts (11.43)
    chemicals_once: bool = False  # only in one turn, which it declares (36.52)
    ew: ByTurn | Literal["chart"] = (0,)  # 18.1
    nuclear: dict[str, Count] | Literal["chart"] = {}  # weapon -> how many (24.6)
    adm: Count = 0  # 24.7


class Strike(Data, frozen=True):
    """The Pact's pre-emptive airstrike (14.B)."""

    count: Annotated[int, Meta(ge=1, le=99)]
    targets: Literal["groups", "units"] = "groups"  # a group is a hex and the six around it
    spends_air: bool = False  # it uses up the Air Points of turn 1


class Air(Data, frozen=True):
    supremacy: Count | Literal["roll"] = "roll"  # the Pact's opening turns of superiority (14.A)
    fog: bool = True  # whether the Airpower Table can bring ground fog (14.3)
    strike: Strike | None = None


class GasStrike(Data, frozen=True):
    """34.3: hexes that the Pact picks before turn 1, and that cost NATO more to enter for a while."""

    hexes: Annotated[int, Meta(ge=1, le=20)]
    costs: ByTurn  # Operation Points; end with 0 for it to wear off
    suggested: str = ""


class Shelter(Data, frozen=True):
    """36.55: Pact nuclear attacks are halved against a hex of `area` that holds only units of `nation`."""

    nation: Nation
    area: str
    turns: Annotated[tuple[Turn, ...], Meta(min_length=1, max_length=99)]
    where: str = ""


class Loss(Data, frozen=True):
    """What the Pact scores when one of these units is destroyed. The first line that fits a unit counts."""

    points: Points
    units: tuple[str, ...] = ()  # formations or designations,
    nation: Nation | None = None  # or all of a nationality,
    side: SideName | None = None  # or all of a side


class ExitRate(Data, frozen=True):
    """A Pact unit that exits scores its Attack Strength less its level, times `times`, rounded up.

    With no strength to spare it scores 1 (35.72, 36.72). The first line that fits the hex counts.
    """

    times: Annotated[tuple[Points, ...], Meta(min_length=1, max_length=99)]  # by turn
    area: str = "anywhere"
    by: Literal["any", "autobahn", "road"] = "any"
    where: str = ""


class Level(Data, frozen=True):
    winner: SideName
    name: Name
    least: Points | None = None  # the last level has none: it takes every lower score


class Victory(Data, frozen=True):
    """Only the Pact scores."""

    levels: Annotated[tuple[Level, ...], Meta(min_length=2, max_length=12)]  # the highest score first
    objectives: dict[str, Points] = {}  # hex -> points, if a Pact unit is there at the end
    in_supply: bool = False  # an objective counts only if a supply line can be traced from it (10.15)
    losses: tuple[Loss, ...] = ()
    exits: tuple[ExitRate, ...] = ()
    doctrinal: bool = False  # whether the Doctrinal Victory Conditions may be chosen instead


class Scenario(Data, frozen=True):
    title: Name
    turns: Turn
    sides: tuple[Army, Army]  # the Pact first
    victory: Victory
    case: str = "4.0"  # its number in the rulebook, cited by its special rules
    story: str = ""
    notes: tuple[str, ...] = ()
    start: Literal["AM", "PM"] = "AM"
    in_play: str = "anywhere"
    in_play_where: str = ""
    pact_territory: str = "East Germany"  # 5.26, 10.16; the rest of the map is West Germany
    air: Air | None = None  # with none, nobody has superiority and there is no fog (34.41)
    gas_strike: GasStrike | None = None
    shelter: Shelter | None = None

    def night(self, turn: int) -> bool:
        """Whether it is a P.M. turn."""
        return turn > 0 and turn % 2 == (self.start == "PM")
