"""The vocabulary in which a scenario is declared (19). Areas are read by `engine.core.areas`.

Every turn here is a box of the Game-Turn Track, wherever on it the scenario starts.
"""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.board import Data
from engine.core.bounds import Count, Name
from engine.core.eyes import Side

Turn = Annotated[int, Meta(ge=0, le=99)]
SideName = Literal["Pact", "NATO"]
Nation = Literal["US", "WG", "CA", "WP"]

PACT: Side = 0
NATO: Side = 1
SIDE_NAMES: tuple[SideName, SideName] = ("Pact", "NATO")
NATIONS: dict[str, str] = {"US": "U.S.", "WG": "West German", "CA": "Canadian", "WP": "Soviet"}
PRE_GAME = 0  # the turn of forces that enter in a "march" stage
NO_LIMIT = 99


class Reach(Data, frozen=True):
    """Some river hexsides, or the bridges on them. With nothing given, all on the map."""

    river: str = ""
    between: str = ""  # "3002 6017": the stretch of `river` from one hex to the other, both included
    touching: str = ""  # an area that holds at least one of the two hexes


class Cut(Data, frozen=True):
    """31.13: steps that the owner deletes from these units, spread as he likes."""

    steps: Count
    among: Annotated[tuple[str, ...], Meta(min_length=1)]


class Force(Data, frozen=True):
    """Steps of one formation that set up or arrive together. Units are named as in its TO&E."""

    formation: str
    # What: the whole TO&E, unless these say otherwise (19.12).
    only: dict[str, Count] = {}
    without: tuple[str, ...] = ()
    rest: bool = False  # all that the earlier forces of this formation have not taken
    add: dict[str, Count] = {}
    delete: dict[str, Count] = {}
    cuts: tuple[Cut, ...] = ()
    # Where: one of the next five. `area` with `by_air` lets units be held back to fly in (31.43).
    area: str = ""
    areas: tuple[str, ...] = ()  # the whole force goes in one of them
    enter: str = ""  # a stretch of the edge, whose road hexes it enters by (19.27)
    by_air: bool = False
    appear: str = ""  # a hex in which it is put as its turn begins, and stays for that turn (31.55)
    where: str = ""  # any of those in words, for the briefing
    # Limits on setting up.
    stage: str = ""  # the name of its "deploy" stage, where a side has several
    alone: bool = False  # no other force marked so may choose the same one of `areas` (20.33)
    clear_of_enemy: bool = False  # not adjacent to an enemy unit
    near_headquarters: Count = 0  # within this many hexes of a brigade HQ of its nationality (31.33)
    exactly: dict[str, Count] = {}  # the steps that each counter of a unit must have (31.63)
    # When: with `once_holding`, this many turns after the first that ends with the area held (31.55).
    turn: Turn = 1
    once_holding: str = ""
    ew: tuple[str, ...] = ()  # its HQs that have EW assets (22.11)
    # The suggestion.
    posts: dict[str, str] = {}  # unit -> a hex for each counter; the steps are shared evenly
    via: str = ""  # entry or landing hexes, the best first


class Support(Data, frozen=True):
    """Combat support from `turn` on. A level replaces the one before, and points add to what is left."""

    turn: Turn = 0
    command: Count | None = None  # off-map command points a turn (5.11)
    intelligence: Count | None = None
    sam: Count | None = None
    transport: Count | None = None
    helicopters: dict[str, Count] = {}  # type -> steps
    air: dict[Nation, Count] = {}
    mines: dict[Nation | Literal["NATO"], Count] = {}  # "NATO": any of its nationalities may spend them
    adm: dict[Nation, Count] = {}
    persistent_gas: Count = 0
    non_persistent_gas: Count = 0


class Stage(Data, frozen=True):
    """One thing that a side does before the first turn.

    deploy     set up its forces whose `stage` is `name`
    positions  put up to `count` improved positions under its units (of `nation`)
    mines      lay `count` real and `dummies` dummy minefields in `area`
    demolish   declare any of the bridges of `reach` blown
    bridge     put up to `count` military bridges on `reach`, with both ends in `area`
    plan       plot the first turn's missions, in place of its Planning Phase
    march      enter its forces of turn 0, by march missions alone
    strike     spend up to `count` air points on strikes against an enemy caught in barracks (31.66)
    """

    side: SideName
    do: Literal["deploy", "positions", "mines", "demolish", "bridge", "plan", "march", "strike"]
    name: str = ""
    count: Count = NO_LIMIT
    dummies: Count = 0
    nation: Nation | None = None
    area: str = ""
    reach: Reach = Reach()
    where: str = ""  # `area` in words, for the briefing
    alert: tuple[str, ...] = ()  # strike: formations that keep the benefit of their terrain
    suggested: str = ""  # hexes to draw mines or targets from; hexsides ("3215/3314") for bridges


class Army(Data, frozen=True):
    name: SideName
    forces: Annotated[tuple[Force, ...], Meta(min_length=1, max_length=60)]
    support: tuple[Support, ...] = ()
    exit: str = ""  # the edge hexes by which its units may leave (19.33)
    exit_where: str = ""  # `exit` in words
    initiative_until: Turn = 0  # it has the initiative without a roll, up to this turn
    initiative_in: Literal["every phase", "mission phase"] = "every phase"
    charges_from: Turn = 0  # no set charges before this turn (16.1)
    # 31.46: on the first turn its units start used and give no infiltration fire, and it has no EW or
    # engineering. The formations in `alert` are spared the first two.
    surprised: bool = False
    alert: tuple[str, ...] = ()
    attached: dict[str, str] = {}  # formation -> the division whose independents its units become (20.35)
    independent: tuple[str, ...] = ()  # brigades whose units are all independent (31.25)
    shared_artillery: tuple[str, ...] = ()  # formations that count as one for coordination (31.46)
    # 31.56: nationality -> another whose guns its brigade HQ may coordinate, for offensive fire only.
    borrowed_artillery: dict[Nation, Nation] = {}


class Award(Data, frozen=True):
    """Points, or a decisive victory, for `side`. It counts something that belongs to the side `of`.

    steps eliminated  steps lost (19.32)
    steps exited      steps that have left the map (19.33)
    steps in          steps in `area`; with `waiting`, also those that are due but held off the map
    steps taken       steps that have entered the map, or tried to fly in
    shattered         shattered brigades or regiments
    unshattered       those that are not, of the ones that can shatter
    hexes held        city hexes of `area` under its control; with `line`, only those that can trace a line
                      of communication to that area (19.34), or with `cut` only those that cannot
    crossings         times that a real unit has crossed a hexside of `reach`
    regiments in      unshattered regiments, of those that can shatter, whose every surviving step has
                      exited or is in `area`; with no `area`, has exited
    """

    side: SideName
    of: SideName
    count: Literal[
        "steps eliminated",
        "steps exited",
        "steps in",
        "steps taken",
        "shattered",
        "unshattered",
        "hexes held",
        "crossings",
        "regiments in",
    ]
    when: Literal["each", "any", "none"] = "each"  # points for each, or once if there are any or none
    points: Count = 1
    decisive: bool = False  # in place of points. If both sides have one, points decide
    at_once: bool = False  # decisive without waiting for the end of the game
    formations: tuple[str, ...] = ()  # only these formations or regiments
    airmobile: bool = True  # whether airmobile units count
    area: str = ""
    where: str = ""  # `area` in words
    waiting: bool = False
    line: str = ""
    line_where: str = ""  # `line` in words
    cut: bool = False
    reach: Reach = Reach()


class Level(Data, frozen=True):
    """The victory that a lead of `lead` points or more gives. Less than the first is a draw."""

    lead: Annotated[int, Meta(ge=1, le=999)]
    name: Name


Scale = Annotated[tuple[Level, ...], Meta(min_length=1)]
STANDARD_SCALE = (Level(6, "marginal"), Level(11, "tactical"), Level(16, "decisive"))  # 19.31


class Victory(Data, frozen=True):
    awards: Annotated[tuple[Award, ...], Meta(min_length=1, max_length=40)]
    scale: Scale = STANDARD_SCALE


class StandardVersion(Data, frozen=True):
    """20.5: what changes, besides the loss of all that is Advanced, when the Standard rules are used."""

    positions: tuple[Count, ...] = ()  # NATO's improved positions in each Bookkeeping Phase, day by day
    scale: Scale | None = None


class Scenario(Data, frozen=True):
    title: Name
    turns: Annotated[int, Meta(ge=1, le=99)]
    sides: tuple[Army, Army]  # the Pact first
    setup: Annotated[tuple[Stage, ...], Meta(max_length=30)]
    victory: Victory
    case: str = "19"  # its number in the rulebook, cited by its special rules
    story: str = ""
    notes: tuple[str, ...] = ()
    rules: Literal["standard", "advanced"] = "standard"
    standard: StandardVersion | None = None  # if an Advanced scenario has such a version
    first_turn: Annotated[int, Meta(ge=1, le=99)] = 1
    in_play: str = "anywhere"  # 19.11
    in_play_where: str = ""  # `in_play` in words
    blown: tuple[Reach, ...] = ()  # bridges that are down from the start,
    spared: tuple[Reach, ...] = ()  # but for these

    @property
    def last_turn(self) -> int:
        return self.first_turn + self.turns - 1
