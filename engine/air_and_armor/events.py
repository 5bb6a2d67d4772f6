"""What can happen in Air & Armor, and how the log words it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.state import NAMES, Activity, Mode, Task
from engine.air_and_armor.terrain import points
from engine.core.bridges import Bridge, ends
from engine.core.events import Event
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.core.news import Announced, Disclosed
from engine.core.steps import SideField

FIRE_CASES = {
    "offensive": "11.81", "defensive": "11.82", "infiltration": "11.84", "retreat": "11.85",
    "strike": "25.51",
}  # fmt: skip


def place(hexes: list[Hex]) -> str:
    """A hex, or the bridge between two."""
    return "the bridge " * (len(hexes) > 1) + "/".join(map(label, hexes))


def _paid(sources: list[str]) -> str:
    return f", for {len(sources)} CP ({', '.join(sources)})" if sources else ""


class InitiativeWon(Event, tag="initiative"):
    side: SideField
    die: int = 0

    def text(self) -> str:
        why = f"die {self.die}, {'odd' if self.die % 2 else 'even'}" if self.die else "by the scenario"
        return f"{SIDE_NAMES[self.side]} has the initiative ({why})"

    def cites(self) -> str:
        return "3.1"


class Activated(Event, tag="activated"):
    side: SideField
    formation: str = ""  # none is a pass

    def text(self) -> str:
        return SIDE_NAMES[self.side] + (f" activates the {self.formation}" if self.formation else " passes")

    def cites(self) -> str:
        return "4.13"


class MissionDeclared(Event, tag="mission"):
    side: SideField
    task: Task
    units: list[str]
    objective: list[Hex] = []
    paid: list[str] = []
    left_out: list[str] = []  # too far from the lead unit, and so used (4.48)

    def text(self) -> str:
        aim = f" against {place(self.objective)}" if self.objective else ""
        left = f"; too far from the lead unit, and used: {', '.join(self.left_out)}" if self.left_out else ""
        what = NAMES[self.task] + " move" * (self.task == "reserve")
        return f"{SIDE_NAMES[self.side]} {what}{aim} by {', '.join(self.units)}{_paid(self.paid)}{left}"

    def cites(self) -> str:
        return "8.5" if self.task == "reserve" else "4.22"

    def where(self) -> tuple[Hex, ...]:
        return tuple(self.objective)


class Moved(Event, tag="moved"):
    activity: Activity
    units: list[str]
    path: list[Hex]  # from the hex left, unless they came from off the map
    spent: int
    entered: bool = False

    def text(self) -> str:
        verb = "Reaction" if self.activity == "reaction" else "Entry" if self.entered else "Move"
        return (
            f"{verb} by {', '.join(self.units)}: {' '.join(map(label, self.path))} ({points(self.spent)} MP)"
        )

    def cites(self) -> str:
        return "12.2" if self.activity == "reaction" else "19.2" if self.entered else "8.11"

    def where(self) -> tuple[Hex, ...]:
        return tuple(self.path)


class Displaced(Event, tag="displaced"):
    how: Literal["retreat", "advance"]
    units: list[str]
    path: list[Hex]

    def text(self) -> str:
        return f"{self.how.title()} by {', '.join(self.units)}: {' to '.join(map(label, self.path))}"

    def cites(self) -> str:
        return "11.62" if self.how == "retreat" else "11.72"

    def where(self) -> tuple[Hex, ...]:
        return tuple(self.path)


class Sighted(Event, tag="sighted"):
    reveals = True

    hex: Hex
    steps: dict[str, int]

    def text(self) -> str:
        seen = (f"{id} has {counted(steps, 'step')}" for id, steps in self.steps.items())
        return f"Seen in {label(self.hex)}: {', '.join(seen)}"

    def cites(self) -> str:
        return "6.32"

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,)


class Share(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one unit adds to a fire (11.34). Guns that fire indirectly share one, with no steps."""

    unit: str
    strength: float
    steps: int = 0
    value: int = 0
    reasons: tuple[str, ...] = ()  # for which it was cut

    def __post_init__(self) -> None:
        force_setattr(self, "strength", float(self.strength))  # or a save would be rewritten with 4.0 for 4

    def text(self) -> str:
        sums = f" {self.steps} x {self.value}" if self.steps else ""
        why = f" ({', '.join(self.reasons)})" if self.reasons else ""
        return f"{self.unit}{sums}{why} = {self.strength:g}"


class Fired(Event, tag="fire"):
    mode: Mode
    side: SideField
    target: list[Hex]
    shares: list[Share]
    total: int
    die: int
    modifier: int
    hits: int
    quartered: bool = False  # a strike at a hex that was not acquired (25.52)

    def text(self) -> str:
        sums = "; ".join(share.text() for share in self.shares)
        cut = f"quartered {self.total // 4}" if self.quartered else f"halved {self.total // 2}"
        roll = f"total {self.total}, {cut}, die {self.die} ({self.modifier:+d})"
        kind = "fire strike" if self.mode == "strike" else f"{self.mode} fire"
        fire = f"{SIDE_NAMES[self.side]} {kind} at {place(self.target)}"
        return f"{fire}: {sums}; {roll} -> {counted(self.hits, 'hit')}"

    def cites(self) -> str:
        return FIRE_CASES[self.mode]

    def where(self) -> tuple[Hex, ...]:
        return tuple(self.target)


class StepsLost(Event, tag="losses"):
    side: SideField
    hex: Hex
    steps: dict[str, int]
    eliminated: list[str] = []
    case: str = "11.55"

    def text(self) -> str:
        losses = (
            f"{counted(steps, 'step')} of {id}" + " (eliminated)" * (id in self.eliminated)
            for id, steps in self.steps.items()
        )
        where = f"in {label(self.hex)}" if self.hex else "on the way in"
        return f"{SIDE_NAMES[self.side]} loses {', '.join(losses)} {where}"

    def cites(self) -> str:
        return self.case

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,) if self.hex else ()


class Reorganized(Event, tag="reorganized"):
    """The enemy sees counters come and go, and never how many steps went with them."""

    how: Literal["split", "merge", "transfer"]
    giver: str
    taker: str
    hex: Hex
    paid: list[str] = []

    def text(self) -> str:
        verb = {"split": "splits off", "merge": "merges into", "transfer": "passes steps to"}[self.how]
        where = f"In {label(self.hex)}" if self.hex else "Off the map"
        return f"{where}, {self.giver} {verb} {self.taker}{_paid(self.paid)}"

    def cites(self) -> str:
        return "6.26" if self.paid else {"split": "6.24", "merge": "6.22", "transfer": "6.23"}[self.how]

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,) if self.hex else ()


class BridgeAttacked(Event, tag="bridge"):
    how: Literal["charge", "fire"]
    bridge: Bridge
    figure: int  # the die, or the hits
    destroyed: bool

    def text(self) -> str:
        cause = (
            f"Set charge, die {self.figure}"
            if self.how == "charge"
            else f"With {counted(self.figure, 'hit')}"
        )
        return f"{cause}: the bridge {self.bridge} {'is destroyed' if self.destroyed else 'stands'}"

    def cites(self) -> str:
        return "16.1" if self.how == "charge" else "16.2"

    def where(self) -> tuple[Hex, ...]:
        return ends(self.bridge)


def _modified(die: int, modifiers: dict[str, int]) -> str:
    terms = "".join(f" {value:+d} ({name})" for name, value in modifiers.items() if value)
    return f"die {die}{terms}" + f" = {die + sum(modifiers.values())}" * bool(terms)


class _InHex(Event):
    hex: Hex

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,) if self.hex else ()


class Jammed(_InHex, tag="jamming"):
    how: Literal["maneuver", "combat"]
    hq: str
    target: str
    die: int
    modifiers: dict[str, int]
    effect: str

    def text(self) -> str:
        roll = _modified(self.die, self.modifiers)
        return f"{self.how.title()} jamming of {self.target} by {self.hq}: {roll} -> {self.effect}"

    def cites(self) -> str:
        return "22.41" if self.how == "maneuver" else "22.42"


class ShotAt(_InHex, tag="anti-aircraft"):
    side: SideField
    target: str
    die: int
    modifiers: dict[str, int]
    aborted: int
    hit_check: bool

    def text(self) -> str:
        weapon = "SAM" if "SAM" in self.modifiers else "flak"
        result = f"{counted(self.aborted, 'step')} aborted" if self.aborted else "no effect"
        fire = f"{SIDE_NAMES[self.side]} {weapon} at {self.target} in {label(self.hex)}"
        return f"{fire}: {_modified(self.die, self.modifiers)} -> {result}{', hit check' * self.hit_check}"

    def cites(self) -> str:
        return "24.4"


class HitChecked(_InHex, tag="hit check"):
    target: str
    die: int
    defense: int
    lost: bool

    def text(self) -> str:
        result = "an aborted step is eliminated" if self.lost else "no loss"
        return f"Hit check on {self.target}: die {self.die} against defense {self.defense} -> {result}"

    def cites(self) -> str:
        return "24.23"


class AirCalled(Event, tag="air call"):
    side: SideField
    die: int
    air_hits: int
    aircraft: str
    steps: int
    extra: bool

    def text(self) -> str:
        roll = _modified(self.die, {"air hits": -self.air_hits})
        unit = f"{counted(self.steps, 'step')} of {self.aircraft}{', 2 of them bought' * self.extra}"
        return f"{SIDE_NAMES[self.side]} air call: {roll} -> {unit}"

    def cites(self) -> str:
        return "25.72"


class Acquisition(_InHex, tag="acquisition"):
    spotter: str
    die: int
    modifiers: dict[str, int]
    needs: int
    acquired: bool

    def text(self) -> str:
        roll = f"{_modified(self.die, self.modifiers)}, needing {self.needs}"
        return f"{self.spotter} spots for {label(self.hex)}: {roll} -> {'not ' * (not self.acquired)}acquired"

    def cites(self) -> str:
        return "25.73"


EVENTS = (
    Jammed, ShotAt, HitChecked, AirCalled, Acquisition,
    Announced, Disclosed, InitiativeWon, Activated, MissionDeclared, Moved, Displaced, Sighted, Fired,
    StepsLost, Reorganized, BridgeAttacked,
)  # fmt: skip
