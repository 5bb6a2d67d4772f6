"""What can happen in MechWar '77, and how the log words it."""

from typing import Literal

from msgspec import Struct

from engine.core import news
from engine.core.events import Event, Picture
from engine.core.hexes import DIRECTIONS, NOWHERE, Hex, label
from engine.core.names import capitalized
from engine.mechwar77.kit import Result
from engine.mechwar77.terrain import points

Mode = Literal["DF", "OF", "CA", "IF", "CB", "overrun", "counterattack", "mines"]

_VERBS = {
    "DF": "fires at",
    "OF": "opens opportunity fire on",
    "CA": "close assaults",
    "IF": "falls on",
    "CB": "falls on",
    "overrun": "overruns",
    "counterattack": "counterattacks",
    "mines": "attack",
}
PATTERNS = {"T": "tight", "L": "loose", "S": "smoke", "mines": "mines"}


class Working(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The arithmetic of one attack (6.0)."""

    column: int
    printed: int = 0
    strength: int = 0  # after range
    range: int = 0
    defense: int = 0
    cover: str = ""
    modifier: int = 0
    flak: bool = False
    procedure: str = ""  # its row of the Attack Procedure Chart

    def sum(self) -> str:
        column = f"{self.column:+d}" if self.column else "0"
        if not self.printed:
            return f"column {column}"
        text = f"flak {self.strength} (range {self.range})" if self.flak else str(self.printed)
        if self.strength > self.printed and not self.flak:
            text += f" x {self.strength // self.printed} (range {self.range})"
        elif self.strength < self.printed and not self.flak:
            text += f" - {self.printed - self.strength} (range {self.range})"
        if self.defense:
            text += f" - {self.defense}"
        net = self.strength - self.defense
        return f"{text} = {column}" if net == self.column else f"{text} = {net:+d}, as {column}"

    def die_text(self, die: str) -> str:
        return f"die{die} - {-self.modifier} ({self.cover})" if self.modifier else f"die{die}"


class Attacked(Event, tag="attack"):
    mode: Mode
    firer: str
    target: str
    hex: Hex
    die: int
    result: Result
    case: str
    origin: Hex = NOWHERE
    working: Working | None = None  # kept from those who may not know the target's type (11.5)
    ignored: bool = False  # 18.34

    def text(self) -> str:
        sums = f"{self.working.sum()}, {self.working.die_text(f' {self.die}')}" if self.working else ""
        ignored = ", which a helicopter ignores" * self.ignored
        result = "no effect" if self.result == "-" else f"{self.result}{ignored}"
        attack = f"{self.firer} {_VERBS[self.mode]} {self.target} in {label(self.hex)}"
        return capitalized(f"{attack}: {sums or f'die {self.die}'} -> {result}")

    def cites(self) -> str:
        return self.case

    def where(self) -> tuple[Hex, ...]:
        return tuple(filter(None, (self.origin, self.hex)))


class UnitEvent(Event):
    unit: str
    hex: Hex

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,)


class Harmed(UnitEvent, tag="harmed"):
    """Results have been applied. `marks` is what the unit now bears, and "D4" its end."""

    marks: tuple[str, ...]

    def text(self) -> str:
        fate = "destroyed" if "D4" in self.marks else f"now {', '.join(self.marks)}"
        return capitalized(f"{self.unit} in {label(self.hex)} is {fate}")

    def cites(self) -> str:
        return "6.82"


class AmmunitionChecked(UnitEvent, tag="ammunition"):
    die: int
    rating: int

    def text(self) -> str:
        outcome = "runs out" if self.die <= self.rating else "holds"
        return f"{self.unit} checks ammunition: die {self.die} against {self.rating}, it {outcome}"

    def cites(self) -> str:
        return "6.24"


class Depleted(UnitEvent, tag="depleted"):
    removed: bool

    def text(self) -> str:
        return f"{self.unit} " + ("has no ammunition and leaves" if self.removed else "has no missiles left")

    def cites(self) -> str:
        return "6.24" if self.removed else "6.27"


class RecoveryRolled(UnitEvent, tag="recovery"):
    disruption: int
    die: int
    needed: int

    def text(self) -> str:
        outcome = "recovers" if self.die <= self.needed else "stays disrupted"
        rolled = f"D{self.disruption}, die {self.die} against {self.needed}"
        return capitalized(f"{self.unit} in {label(self.hex)} {outcome}: {rolled}")

    def cites(self) -> str:
        return "6.83"


class Revealed(UnitEvent, tag="revealed"):
    reveals = True

    case: str
    dummy: bool = False

    def text(self) -> str:
        if self.dummy:
            return f"The {self.unit} counter in {label(self.hex)} is a dummy"
        return f"{self.unit} is revealed in {label(self.hex)}"

    def cites(self) -> str:
        return self.case


class Moved(Event, tag="moved"):
    unit: str
    path: tuple[Hex, ...]  # from NOWHERE if it enters the map
    spent: int = 0  # half points so far; kept back for a face-down counter, whose type it would tell

    def text(self) -> str:
        start, *rest = self.path
        how = f"moves from {label(start)} to" if start else "enters the map:"
        cost = f" ({points(self.spent)} MP)" if self.spent else ""
        return capitalized(f"{self.unit} {how} {' '.join(map(label, rest))}{cost}")

    def cites(self) -> str:
        return "7.11" if self.path[0] else "20.6"

    def where(self) -> tuple[Hex, ...]:
        return tuple(filter(None, self.path))

    def joined(self, later: Event, picture: Picture) -> "Moved | None":
        """6.56: a move pauses wherever fire might be held, and each stretch is told by itself."""
        here = self.path[-1]
        if not isinstance(later, Moved) or (later.unit, later.path[0]) != (self.unit, here):
            return None
        # Face-down counters share a name, so of two in a hex it may be the other that moves on.
        alike = not self.spent and sum(piece.id.startswith("?") for piece in picture.get(here, ())) > 1
        if alike or later.spent < self.spent:  # the step into an overrun has no cost of its own
            return None
        return Moved(self.unit, self.path + later.path[1:], later.spent)


Act = Literal[
    "mounts",
    "dismounts",
    "thrown back",
    "goes inside",
    "climbs out",
    "exits",
    "displaced",
    "halts",
    "captures",
]
_ACTS: dict[Act, tuple[str, str]] = {
    "mounts": ("takes on a passenger in", "9.11"),
    "dismounts": ("leaves its passenger in", "9.11"),
    "thrown back": ("is stopped back in", "6.57"),
    "goes inside": ("goes inside the position in", "12.4"),
    "climbs out": ("climbs out of the position in", "12.4"),
    "exits": ("leaves the map from", "7.23"),
    "displaced": ("is overstacked, and displaced to", "8.33"),
    "halts": ("finds its way barred, and halts in", "7.21"),
    "captures": ("captures the headquarters in", "21.7"),
}


class Acted(UnitEvent, tag="act"):
    act: Act
    case: str = ""

    def text(self) -> str:
        return capitalized(f"{self.unit} {_ACTS[self.act][0]} {label(self.hex)}")

    def cites(self) -> str:
        return self.case or _ACTS[self.act][1]


class Scattered(UnitEvent, tag="scattered"):
    direction: int
    die: int

    def text(self) -> str:
        way = DIRECTIONS[self.direction - 1]
        return capitalized(
            f"{self.unit} in {label(self.hex)} bolts {way} (dice {self.direction}, {self.die})"
        )

    def cites(self) -> str:
        return "14.11"


class ChitsDrawn(Event, tag="chits"):
    side: str
    chits: tuple[int, ...]

    def text(self) -> str:
        digits = ", ".join(map(str, self.chits))
        return f"{self.side} panic is {10 * len(self.chits)}%: hexes ending in {digits}"

    def cites(self) -> str:
        return "14.0"


class Panicked(UnitEvent, tag="panicked"):
    delayed: bool = False

    def text(self) -> str:
        return capitalized(f"{self.unit} in {label(self.hex)} panics")

    def cites(self) -> str:
        return "14.71" if self.delayed else "14.0"


class PlotVoided(Event, tag="void"):
    """Told to the unit's owner alone."""

    unit: str
    task: str
    reason: str
    case: str

    def text(self) -> str:
        return f"The {self.task} of {self.unit} is cancelled. {self.reason}"

    def cites(self) -> str:
        return self.case


class FireLanded(Event, tag="impact"):
    firer: str
    pattern: str
    aim: Hex
    impact: Hex  # NOWHERE if it left the map
    dice: tuple[int, ...]
    case: str

    def text(self) -> str:
        dice = f" ({'dice' if len(self.dice) > 1 else 'die'} {', '.join(map(str, self.dice))})" * bool(
            self.dice
        )
        fall = f"scatters to {label(self.impact)}" if self.impact else "scatters off the map"
        outcome = "on target" if self.impact == self.aim else fall
        return f"{self.firer} fires {PATTERNS[self.pattern]} at {label(self.aim)}: {outcome}{dice}"

    def cites(self) -> str:
        return self.case

    def where(self) -> tuple[Hex, ...]:
        return tuple(filter(None, (self.aim, self.impact)))


class Located(UnitEvent, tag="located"):
    die: int

    def text(self) -> str:
        return capitalized(f"{self.unit} is located in {label(self.hex)} by counterbattery (die {self.die})")

    def cites(self) -> str:
        return "6.71"


class MultipleRolled(Event, tag="multiple"):
    side: str
    die: int = 0  # 0 while it is secret

    def text(self) -> str:
        if not self.die:
            return f"The {self.side} side tries for an artillery multiple"
        return f"The {self.side} artillery multiple is {self.die}"

    def cites(self) -> str:
        return "15.33"


class PositionChanged(Event, tag="position"):
    reveals = True

    hex: Hex
    lost: bool

    def text(self) -> str:
        return f"The Improved Position in {label(self.hex)} is {'abandoned' if self.lost else 'revealed'}"

    def cites(self) -> str:
        return "12.22" if self.lost else "22.2"

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,)


class Announced(news.Announced, tag="announced"):
    """A set-up is closed, a goal is met, or the game's length is settled.

    It stops undo as the core's `Disclosed` does, but saves know it by this tag.
    """

    reveals = True


EVENTS = (
    Attacked,
    Harmed,
    AmmunitionChecked,
    Depleted,
    RecoveryRolled,
    Revealed,
    Moved,
    Acted,
    Scattered,
    ChitsDrawn,
    Panicked,
    PlotVoided,
    FireLanded,
    Located,
    MultipleRolled,
    PositionChanged,
    Announced,
)
