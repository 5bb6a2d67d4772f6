"""The vocabulary in which a scenario is declared (20.0). Areas are read by `engine.core.areas`."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.board import Data
from engine.core.bounds import Count, Name

Turn = Annotated[int, Meta(ge=1, le=999)]
Percent = Annotated[int, Meta(ge=0, le=100, multiple_of=10)]
Points = Annotated[int, Meta(ge=0, le=9999)]
Strengths = Annotated[tuple[Count, ...], Meta(max_length=30)]
NEVER = 999


class Post(Data, frozen=True):
    """Part of a suggested set-up: some of a force's units, and the hexes to draw their places from."""

    units: str  # "3 M60, 2 dummy"; a carrier brings its passenger
    at: str  # a list of hexes is taken in order when the counters are face up, and else drawn by lot


class Force(Data, frozen=True):
    """Units that set up or arrive together (20.3)."""

    units: str = ""  # "20 T62, 3 Inf"
    area: str = ""  # where they set up (20.41)
    towns: tuple[str, ...] = ()  # or: one is picked in secret, and filled after the enemy's first move (21.2)
    enter: str = ""  # or: the edge hexes by which they come on (20.42)
    where: str = ""  # any of those three in words, for the briefing: "on the autobahn north of 2206"
    turn: Turn = 1
    column: bool = False  # they must be formed into columns first (20.61)
    one_edge: bool = False  # all must use the same edge (21.7)
    mounted: Literal["may", "must", "never"] = "may"
    dummies: Count = 0
    dummies_as: tuple[str, ...] = ()  # the types that they may imitate; by default, any of this force's
    dummies_optional: bool = False
    option: str = ""  # the force is used only with this option on
    posts: tuple[Post, ...] = ()
    suggest_mounted: bool = True


class Works(Data, frozen=True):
    """Mines (17.0) or Improved Positions (12.0) to be placed with the side's units."""

    count: Count
    area: str = ""  # by default, the side's set-up areas
    where: str = ""  # `area` in words, for the briefing
    kind: str = "hasty"  # mines only
    secret: bool = False  # positions only (22.2): unseen until fired into or entered, and may start empty
    suggested: str = ""  # drawn by lot from here; positions otherwise go under the infantry


class Panic(Data, frozen=True):
    """14.0. The level is the turn's (the last one lasts), plus `per_loss` for each unit destroyed."""

    levels: Annotated[tuple[Percent, ...], Meta(min_length=1)] = (0,)
    per_loss: Percent = 0
    most: Percent = 100
    combat_units_only: bool = False  # 22.2
    from_start: bool = False  # without waiting for the first shot (21.7)


class Exit(Data, frozen=True):
    area: str
    from_turn: Turn = 1
    to_turn: Turn = NEVER
    types: tuple[str, ...] = ()  # only these, with their carriers
    per_turn: Count = 99  # a loaded carrier is one


class Limit(Data, frozen=True):
    """No more than `most` of the side's units in `area` (21.6)."""

    area: str
    most: Count


class Army(Data, frozen=True):
    name: Name
    forces: Annotated[tuple[Force, ...], Meta(min_length=1, max_length=40)]
    army: str = ""  # whose counters it uses, if not those of its own name
    panic: Panic = Panic()
    artillery: Strengths = ()  # the strength of each concentration (15.0)
    artillery_from: Turn = 1
    multiples: Count = 0  # 15.32
    preplanned: Count = 0  # the turns that are planned before set-up
    suggested_targets: tuple[str, ...] = ()  # an area for each planned turn; the last one lasts
    air: Strengths = ()  # 16.0
    # "stay down" counters are not turned by spotting (22.1); "hidden" ones are off the map (21.7).
    counters: Literal["face up", "face down", "stay down", "hidden"] = "face up"
    face_up_on: Turn = NEVER  # 21.4
    dummies_removed_on: Turn = NEVER  # 21.8
    mines: tuple[Works, ...] = ()
    positions: Works | None = None
    exits: tuple[Exit, ...] = ()
    limits: tuple[Limit, ...] = ()


class Goal(Data, frozen=True):
    """Something for a side to achieve.

    exit        take `count` units (of `types`) off the map
    enter       have a unit enter `area` by turn `by`
    hold        have `count` undisrupted ground units, or with `helicopters` any units, in `area` at the end
    clear       at the end of some phase or side's move, no enemy ground unit is in `area`
    cut roads   at the end of a turn from `from_turn` on, block every road from the north edge to the south
    unobserved  at the end of some turn, no enemy has a line of sight to `area`
    destroy all leave the enemy no unit
    capture     destroy the enemy's headquarters, take it and carry it off the map
    """

    side: str
    to: Literal["exit", "enter", "hold", "clear", "cut roads", "unobserved", "destroy all", "capture"]
    area: str = ""
    name: str = ""  # what to call `area`
    count: Count = 1
    types: tuple[str, ...] = ()
    from_turn: Turn = 1
    by: Turn = NEVER
    must: bool = True  # or the side loses; such goals are tested in order, before points
    ends_game: bool = False
    points: Points = 0
    points_per_turn_early: Points = 0
    enemy_points_per_turn: Points = 0  # for each turn before the one in which it is met
    helicopters: bool = False  # they count toward "hold" (21.3)


class Score(Data, frozen=True):
    """A side scores the 20.51 value of each such unit.

    destroyed         enemy units destroyed
    enemy remaining   enemy units on the map at the end, outside `area`, bar those that meet a "hold" goal
    enemy not exited  enemy units of `types` that are neither off the map nor already scored as destroyed
    exited            its own units that left between `from_turn` and `to_turn`
    remaining         its own ground units in `area` at the end
    """

    side: str
    units: Literal["destroyed", "enemy remaining", "enemy not exited", "exited", "remaining"]
    area: str = ""
    types: tuple[str, ...] = ()
    from_turn: Turn = 1
    to_turn: Turn = NEVER


class Race(Data, frozen=True):
    """21.8: an exit by turn `by` wins at once, or draws if the enemy exits in the same turn."""

    side: str
    by: Turn
    overland_only: bool = False


class Level(Data, frozen=True):
    """21.6: the verdict when `ratio_of`'s points over the enemy's reach `ratio`, or pass it if `above`."""

    ratio: Annotated[float, Meta(ge=0, le=99)]
    winner: str
    name: str = ""
    above: bool = False


class Victory(Data, frozen=True):
    goals: tuple[Goal, ...] = ()
    both_fail: Literal["first loses", "draw"] = "first loses"
    scores: tuple[Score, ...] = ()
    otherwise: str = ""  # with no points: who wins if no goal is missed
    ratio_of: str = ""
    levels: tuple[Level, ...] = ()  # in rising order
    races: tuple[Race, ...] = ()
    ends_after_exits: Count = 0
    ends_when_a_side_is_gone: bool = False
    balanced: bool = False  # 23: a side adds its goals' points, met or not, less its own units' value


class Scenario(Data, frozen=True):
    title: Name
    turns: Turn
    sides: tuple[Army, Army]  # the First Player first
    victory: Victory
    case: str = "20.5"  # its number in the rulebook, cited by its special rules
    story: str = ""
    notes: tuple[str, ...] = ()  # special rules in words, for the briefing
    deploys_first: str = ""  # by default the First Player (20.43)
    out_of_play: str = ""
    ignore: tuple[str, ...] = ()  # kinds of terrain
    visibility: tuple[Count, ...] = ()  # in hexes, for the first turns
    variable_after: Count = 0  # with the variable-length option, a die then gives the turns left (22.1)
