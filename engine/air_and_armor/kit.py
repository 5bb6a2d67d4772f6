"""What a game is played with: counters and charts as their files give them, the map, and a scenario."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from engine.air_and_armor.scenario import Nation, Scenario
from engine.core.board import Data, MapData
from engine.core.bounds import Figure, Modifier
from engine.core.origins import Piece, Row

Cost = Annotated[float, Meta(ge=0, le=99, multiple_of=0.25)]
FireEffect = Literal["-", "H", "1"]
Kind = Literal["hq", "armor", "cavalry", "anti-tank", "infantry", "mech", "artillery", "engineer"]
Trait = Literal["airmobile", "on foot", "rocket", "adm", "main"]


class Counter(Piece, frozen=True):
    """A line of a TO&E (6.1). Its cells are `values`, `counters` and `steps`."""

    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{1,8}$")]  # several counters add a letter or a digit
    kind: Kind
    equipment: str
    # Fire-defense; for artillery fire-range-defense; for an HQ allowance-range-defense.
    values: Annotated[str, Meta(pattern=r"^[0-9]{1,2}(-[0-9]{1,2})?-[1-9][0-9]?$")]
    counters: Annotated[int, Meta(ge=1, le=9)]
    steps: Figure
    regiment: Literal["no", "regiment", "DTB"] = "no"  # in a division: the line is a regiment of that name
    traits: tuple[Trait, ...] = ()  # "on foot": one hex a move (30.22, 30.34); "main": an MN HQ (27.43)


class Formation(Data, frozen=True):
    """A TO&E.

    brigade      a NATO major formation, or a Pact one that is a single regiment (30.31)
    division     a Pact major formation
    squadron     independent units that may also be activated as a brigade (the errata to 4.5)
    battalion    a Pact regiment that is activated along with any major formation (30.32)
    independent  never activated
    """

    name: str
    nation: Nation
    kind: Literal["brigade", "division", "squadron", "battalion", "independent"]
    units: dict[str, Counter]


class Profile(Data, frozen=True):
    """A step of aircraft or helicopters in one mode."""

    fire: Figure
    range: Figure = 0


class Helicopter(Piece, frozen=True):
    name: str
    nation: Nation
    gunnery: Profile
    standoff: Profile
    defense: Figure
    halved_at_night: bool = False  # 23.33


class Altitude(Data, frozen=True):
    defense: Figure
    bombing: Profile
    standoff: Profile | None = None


class Aircraft(Piece, frozen=True):
    name: str
    high: Altitude
    low: Altitude


class Counters(Data, frozen=True):
    formations: dict[str, Formation]
    helicopters: dict[str, Helicopter]
    aircraft: dict[Nation, dict[str, Aircraft]]
    dummies: Figure  # markers for each player (6.41)


class Band(Row, frozen=True):
    """A row for the modified rolls from `roll` up to the next row's. The first takes all lower ones too."""

    roll: Modifier


B = TypeVar("B", bound=Band)


def band(rows: Sequence[B], roll: int) -> B:
    return next((row for row in reversed(rows) if row.roll <= roll), rows[0])


class TrackBox(Row, frozen=True):
    """A box of the Game-Turn Track (18)."""

    day: Annotated[int, Meta(ge=1, le=99)]
    hour: Annotated[int, Meta(ge=0, le=23)]
    night: bool = False


class Activity(Row, frozen=True):
    """4.7. `day` and `night` are command points for a Pact regiment or a NATO hex."""

    day: Figure
    night: Figure | Literal["no"]
    allowance: Figure
    roads: bool = False
    zones: bool = False  # whether it may move through enemy zones of control


class Terrain(Row, frozen=True):
    """8.8. Pairs are for infantry and for others. A road's cost replaces the hex's."""

    cost: Cost = 0
    zone: Literal["all", "I", "none"] = "all"
    infantry_fire: FireEffect = "-"
    other_fire: FireEffect = "-"
    air_fire: FireEffect = "-"
    helicopter_fire: FireEffect = "-"
    offensive_defense: tuple[Figure, Figure] = (0, 0)  # added against offensive fire
    other_defense: tuple[Figure, Figure] = (0, 0)


class CombatResult(Band, frozen=True):
    """11.91."""

    modifier: Modifier


class Value(Row, frozen=True):
    value: Modifier


class ManeuverJamming(Band, frozen=True):
    """22.41."""

    thirds: Annotated[int, Meta(ge=0, le=2)] = 0  # of the movement allowance, lost
    used: bool = False


class CombatJamming(Band, frozen=True):
    """22.42: what the defender is still allowed."""

    helicopter: bool = True
    artillery: Figure = 99  # units
    reaction: bool = True


class Flak(Row, frozen=True):
    """24.13: `strength` for every `steps` steps."""

    strength: Figure
    steps: Annotated[int, Meta(ge=1, le=3)] = 1


class AntiAircraft(Band, frozen=True):
    """24.4."""

    aborted: Figure = 0
    hit_check: bool = False


class AirCall(Band, frozen=True):
    """25.72."""

    steps: Figure
    aircraft: str


class Chemical(Band, frozen=True):
    """27.5. L is a loss check and C contamination."""

    persistent: Literal["-", "L", "C", "L/C"] = "-"
    non_persistent: Literal["-", "L", "C", "L/C"] = "-"


class Charts(Data, frozen=True):
    track: Annotated[tuple[TrackBox, ...], Meta(min_length=1)]  # turn 1 first
    activities: dict[str, Activity]
    terrain: dict[str, Terrain]
    results: tuple[CombatResult, ...]
    retreat: dict[str, Value]  # 11.92: priorities
    shatter: dict[str, Value]  # 14.3, by nationality
    maneuver_jamming: tuple[ManeuverJamming, ...]
    combat_jamming: tuple[CombatJamming, ...]
    jamming_modifiers: dict[str, Value]  # 22.43
    flak: dict[str, Flak]
    anti_aircraft: tuple[AntiAircraft, ...]
    anti_aircraft_modifiers: dict[str, Value]
    air_calls: dict[Nation, tuple[AirCall, ...]]
    acquisition: dict[str, Value]  # 25.73, by terrain
    acquisition_modifiers: dict[str, Value]
    chemical: tuple[Chemical, ...]
    chemical_modifiers: dict[str, Value]  # by the target's nationality


class Kit(Data, frozen=True):
    scenario: Scenario
    map: MapData
    counters: Counters
    charts: Charts


HEX_TERRAIN = ("clear", "light woods", "heavy woods", "town", "city")  # the densest last (11.36)
ADDED_TERRAIN = ("hill", "improved position")
RIVERS = ("main river", "river")
ROADS = ("autobahn", "highway", "road")
# The rows that the rules look up by name.
ROWS: dict[str, tuple[str, ...]] = {
    "activities": ("hasty attack", "assault", "march", "shattered march", "reserve", "reaction"),
    "terrain": (*HEX_TERRAIN, *ADDED_TERRAIN, *RIVERS, "bridge", *ROADS),
    "retreat": (
        "minefield",
        "next to firer",
        "next to enemy",
        "away from HQ",
        "overstacked",
        "other nationality",
        "same nationality",
        "other",
    ),
    "shatter": ("US", "WG", "CA", "WP"),
    "jamming_modifiers": ("out of command", "improved position", "distant", "town", "city"),
    "flak": ("NATO brigade HQ", "other HQ", "NATO step", "Pact step"),
    "anti_aircraft_modifiers": ("night",),
    "air_calls": ("US", "WG", "CA", "WP"),
    "acquisition": HEX_TERRAIN,
    "acquisition_modifiers": ("improved position", "night", "distant"),
    "chemical_modifiers": ("US", "WG", "CA", "WP"),
}
DISTANT = 15  # hexes, beyond which the "distant" modifiers apply (22.43, 25.73)
