"""What a game is played with: counters and charts as their files give them, the map, and a scenario."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.board import Data, MapData
from engine.core.bounds import Figure, Modifier, Name
from engine.core.origins import Piece, Row
from engine.fifth_corps.scenario import ByTurn, Nation, Scenario, SideName

Cost = Annotated[float, Meta(ge=0, le=99, multiple_of=0.5)]
Size = Literal["company", "battalion", "brigade", "regiment"]
Kind = Literal[
    "armor",
    "armored cavalry",
    "mechanized infantry",
    "motorized infantry",
    "airborne mechanized",
    "airborne infantry",
    "airmobile infantry",
    "static infantry",
    "engineer",
    "field artillery",
    "self-propelled artillery",
    "rocket artillery",
    "airborne artillery",
    "attack helicopter",
]
# territorial: 25.0; convertible: to airmobile (13.1); counterbattery: a Pact unit that may fire it (11.56)
Trait = Literal["territorial", "convertible", "counterbattery"]
COLUMNS = 15  # of the Combat Results Table


class Counter(Piece, frozen=True):
    """The figures that several units share (3.41)."""

    name: Name
    kind: Kind
    size: Size
    attack: Figure
    defense: Annotated[int, Meta(ge=1, le=99)]
    mobile: Annotated[int, Meta(ge=1, le=99)] = 1
    range: Figure = 0
    soft: bool = False
    traits: tuple[Trait, ...] = ()


class Entry(Row, frozen=True):
    """One unit of a formation. Its only cell is its `designation`, the key that it is listed under."""

    id: Annotated[str, Meta(pattern=r"^[A-Za-z]{1,2}[0-9]{1,3}$")]  # as it is typed in orders
    counter: str
    regiment: str = ""  # airborne units of one regiment drop together (36.21)


class Formation(Row, frozen=True):
    """Its only cell is `columns`.

    division            its units have a boldface designation (8.33, 11.23, 11.24)
    artillery division  non-divisional, but enters by itself (17.25A)
    independent         non-divisional
    substitutes         the airmobile counters of its nationality (13.1)
    """

    name: Name
    nation: Nation
    kind: Literal["division", "artillery division", "independent", "substitutes"]
    units: dict[str, Entry]
    columns: tuple[tuple[str, ...], ...] = ()  # a Pact division's march order, by designation (17.2)


class Counters(Data, frozen=True):
    types: dict[str, Counter]
    formations: dict[str, Formation]


class Terrain(Row, frozen=True):
    """5.5. Woods and rivers add to a hex's cost; a road, autobahn or access hexside replaces it."""

    cost: Cost = 0
    pact_cost: Cost | None = None  # where the Pact pays differently
    drop: Modifier = 0  # 15.6


class Price(Row, frozen=True):
    cost: Cost


class Value(Row, frozen=True):
    value: Modifier


class Ratios(Row, frozen=True):
    """8.6: a terrain's ratios, and the column (from 1) in which the first stands."""

    column: Annotated[int, Meta(ge=1, le=COLUMNS)]
    ratios: Annotated[str, Meta(pattern=r"^\s*((1-[1-9][0-9]?|[1-9][0-9]?-1)(\s+|$)){1,15}$")]


class Results(Row, frozen=True):
    """8.6: attacker's/defender's Friction Points in each column. Its cells are "1" to "15"."""

    results: Annotated[str, Meta(pattern=r"^\s*([0-9]/[0-9](\s+|$)){15}$")]


class Weather(Row, frozen=True):
    """14.4. Fog comes only in an A.M. turn, and then the side has `thirds` of its Air Points."""

    superiority: Literal["Pact", "NATO", "neither"]
    fog: bool = False
    thirds: Annotated[int, Meta(ge=0, le=3)] = 3


class Series(Row, frozen=True):
    """Figures for successive turns, read with `on_turn`."""

    values: ByTurn


class Weapon(Row, frozen=True):
    """24.6. `soft` and `hard` are ratios to 1."""

    name: Name
    count: Figure
    soft: Annotated[int, Meta(ge=1, le=99)]
    hard: Annotated[int, Meta(ge=1, le=99)]
    fired_by: tuple[str, ...] = ()  # counter types; with none it is delivered by air
    range: Figure = 0  # 0: the firing unit's own


class Advance(Row, frozen=True):
    """Doctrinal victory: the map column that the Pact must reach by a turn."""

    marginal: Figure | Literal["exit", "none"]
    substantive: Figure | Literal["exit", "none"]
    strategic: Figure | Literal["exit", "none"]


class Charts(Data, frozen=True):
    terrain: dict[str, Terrain]
    costs: dict[str, Price]  # 5.5
    ratios: dict[str, Ratios]
    results: dict[str, Results]  # by the die plus `attack_rows`
    attack_rows: dict[str, Value]
    shifts: dict[str, Value]  # 8.6; to the right is positive
    maximum: dict[str, Value]  # 9.1
    recovery: dict[str, Value]  # 9.3
    airpower: dict[str, Weather]  # by the die
    airdrop: dict[str, Value]  # 15.6, by the modified die
    airdrop_modifiers: dict[str, Value]  # besides those of `terrain`
    rolls: dict[str, Value]  # the highest die that succeeds
    ew: dict[SideName, Series]  # 18.3
    weapons: dict[SideName, dict[str, Weapon]]  # keyed by the word that orders use
    nuclear_schedule: Series  # 24.5: the Pact's limit in each segment from its first use
    unreliability: dict[str, Value]  # by level: the highest die on which Polish units attack
    doctrinal: dict[str, Advance]  # by turn


class Kit(Data, frozen=True):
    scenario: Scenario
    map: MapData
    counters: Counters
    charts: Charts


def _numbered(first: int, last: int) -> tuple[str, ...]:
    return tuple(map(str, range(first, last + 1)))


GROUND = ("flat", "broken", "rough", "marsh", "city")  # a hex has one: the last of these that it lists
ADDED_TERRAIN = ("woods", "town", "airfield")
ROUTES = ("autobahn", "road", "access")
HEXSIDES = ("river", "bridge", *ROUTES, "border")
ATTACKS = ("prepared", "hasty", "march")
# The rows that the rules look up by name.
ROWS: dict[str, tuple[str, ...]] = {
    "terrain": (*GROUND, *ADDED_TERRAIN, *HEXSIDES),
    "costs": (*ATTACKS, "leave zone", "flipped", "flipped on autobahn", "crowded road", "engineer crossing"),
    "ratios": ("city", "rough woods", "rough", "broken", "flat"),
    "results": _numbered(1, 8),
    "attack_rows": ATTACKS,
    "shifts": (
        "surrounded",
        "extra hex",
        "fog or smoke",
        "town",
        "all across river",
        "some across river",
        "river with engineer",
        "restricted defender",
    ),
    "maximum": ("company", "battalion", "brigade", "regiment", "artillery", "helicopter"),
    "recovery": ("artillery", "other"),
    "airpower": _numbered(1, 6),
    "airdrop": _numbered(1, 7),
    "airdrop_modifiers": ("no superiority",),
    "rolls": ("leave zone", "close demolition", "long demolition", "Pact EW", "NATO EW"),
    "ew": ("Pact", "NATO"),
    "weapons": ("Pact", "NATO"),
    "unreliability": _numbered(0, 5),
    "doctrinal": _numbered(4, 10),
}
