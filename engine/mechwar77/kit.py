"""What a game is played with: counters and charts as their files give them, the map, and a scenario."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.board import Data, MapData
from engine.core.bounds import Figure, Modifier
from engine.core.origins import Origin, Row
from engine.mechwar77.scenario import Scenario

Cost = Annotated[float, Meta(ge=0, le=99, multiple_of=0.5)] | Literal["no"]
Result = Literal["-", "Pin", "(P)", "D1", "D2", "D3", "D4"]
Role = Literal["infantry", "anti-tank gun", "carrier", "truck", "tank", "helicopter", "headquarters"]


class Weapon(Data, frozen=True):
    attack: Figure
    cls: Literal["R", "R*", "M", "H", "G"]
    range: Figure
    minimum_range: Figure = 1  # 6.26
    depletion: Figure = 0  # 6.24
    one_shot: bool = False  # 22.1: fired before any other weapon, and then gone


class Counter(Data, frozen=True):
    name: str
    numbers: Annotated[str, Meta(pattern=r"^[0-9]{3}(-[0-9]{3})?$")]
    defense: Figure
    move: Figure
    origin: Origin
    hard: bool = False
    weapon: Weapon | None = None
    missile: Weapon | None = None  # the G side of a dual-class unit (6.27)
    roles: tuple[Role, ...] = ()  # engineers are infantry; a UH is a helicopter and a carrier
    assault_range: Figure = 1  # 6.61
    flak: str = ""  # its row of the flak table, if it has one
    spellings: tuple[str, ...] = ()


class ResultsRow(Row, frozen=True):
    results: tuple[Result, ...]


class ResultsTable(Data, frozen=True):
    """6.81. Rows are keyed by the modified die, and cells named by their column: "-3" to "+8"."""

    lowest_column: Modifier
    rows: dict[str, ResultsRow]


class Procedure(Row, frozen=True):
    """6.85. `defense` is the target's own, none, or a fixed figure."""

    range: bool = False
    defense: Literal["printed", "none"] | Figure = "printed"
    terrain: Literal["yes", "hex only", "no"] = "no"
    allowed: bool = True


class Terrain(Row, frozen=True):
    """10.4. A hexside's costs add to the hex's, except that a road's replace them."""

    hard: Cost = 0
    truck: Cost = 0
    foot: Cost = 0
    die: Modifier = 0
    blocks: bool = False


class Attenuation(Row, frozen=True):
    """6.91. It applies from `range` until the next row's."""

    range: Figure
    times: Figure = 1
    less: Figure = 0


class FlakRow(Row, frozen=True):
    strengths: tuple[Figure, ...]


class FlakTable(Data, frozen=True):
    """18.31. `ranges` are the far ends of the bands. A unit with no row uses `other`."""

    ranges: tuple[Figure, ...]
    rows: dict[str, FlakRow]
    other: FlakRow  # taken from the unit's own strength, band by band
    other_at_most: Figure


class Charts(Data, frozen=True):
    results: ResultsTable
    procedures: dict[str, Procedure]
    terrain: dict[str, Terrain]
    attenuation: tuple[Attenuation, ...]
    flak: FlakTable
    mines: dict[str, Modifier]  # 17.11: the column of each kind of field
    recovery: dict[str, Figure]  # 6.83: the highest die that removes D1, D2 and D3


class Kit(Data, frozen=True):
    scenario: Scenario
    map: MapData
    counters: dict[str, dict[str, Counter]]  # army -> type -> counter
    charts: Charts


PROCEDURES = (
    "M vs any",
    "R vs Hard",
    "R vs Soft",
    "R* vs Hard",
    "R* vs Soft",
    "HT vs Hard",
    "HT vs Soft",
    "HL vs Hard",
    "HL vs Soft",
    "G vs vehicle",
    "G vs other",
    "flak vs VH",
    "H vs VH",
)
HEX_TERRAIN = ("clear", "town", "woods", "hilltop", "swamp")
HEXSIDE_TERRAIN = ("road", "bridge", "slope", "crest", "embankment", "stream", "river")
OTHER_COVER = ("improved position", "smoke")
