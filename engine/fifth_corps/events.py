"""What can happen in Fifth Corps, and how the log words it."""

from typing import Literal

from msgspec import Struct

from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.hexes import Hex, label
from engine.core.news import Announced, Disclosed
from engine.fifth_corps.state import points


class Term(Struct, frozen=True, array_like=True):
    """One line of a sum: a strength, or a column shift."""

    what: str
    value: int
    case: str = ""


def _sum(terms: list[Term], itemized: bool) -> str:
    parts = f" ({', '.join(f'{term.what} {term.value}' for term in terms)})"
    return f"{sum(term.value for term in terms)}{parts * itemized}"


class Moved(Event, tag="moved"):
    units: list[str]
    path: list[Hex]
    spent: int  # halves, in this phase so far
    entered: bool = False

    def text(self) -> str:
        verb = ("enter" if self.entered else "move") + "s" * (len(self.units) == 1)
        way = " ".join(map(label, self.path))
        return f"{', '.join(self.units)} {verb} {way} ({points(self.spent)} OP spent)"

    def cites(self) -> str:
        return "17.1" if self.entered else "5.1"

    def where(self) -> tuple[Hex, ...]:
        return tuple(self.path)


class Displaced(Event, tag="displaced"):
    how: Literal["retreat", "advance"]
    units: list[str]
    path: list[Hex]

    def text(self) -> str:
        verb = self.how + "s" * (len(self.units) == 1)
        return f"{', '.join(self.units)} {verb} {' '.join(map(label, self.path))}"

    def cites(self) -> str:
        return "8.8" if self.how == "retreat" else "8.9"

    def where(self) -> tuple[Hex, ...]:
        return tuple(self.path)


class ExitTried(Event, tag="exit tried"):
    units: list[str]
    hex: Hex
    die: int
    modifier: int
    needed: int
    escaped: bool

    def text(self) -> str:
        roll = f"die {self.die}" + (f" {self.modifier:+d}" if self.modifier else "")
        outcome = "breaks away" if self.escaped else "is held"
        return f"{'+'.join(self.units)} in {label(self.hex)} {outcome}: {roll}, {self.needed} or less needed"

    def cites(self) -> str:
        return "6.21"

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,)


class Worn(Event, tag="friction"):
    """A unit gains Friction Points. A level above its maximum is its end."""

    unit: str
    hex: Hex
    gain: int
    level: int
    maximum: int
    why: str
    case: str
    cornered: Refusal | None = None  # why no retreat was open, told with the first of the defenders

    def text(self) -> str:
        end = ", destroyed" * (self.level > self.maximum)
        return f"{self.unit} gains {self.gain} FP {self.why}: {self.level} of {self.maximum}{end}"

    def statement(self) -> str:
        """The line without the reason."""
        return super().line()

    def line(self) -> str:
        return f"{self.statement()}. {self.cornered}" if self.cornered else self.statement()

    def cites(self) -> str:
        return self.case

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,) if self.hex else ()


class Fought(Event, tag="fought"):
    what: str  # "Prepared attack", "Counterbattery fire"
    hex: Hex
    attack: list[Term]
    defense: list[Term]
    ratio: str
    row: str
    shifts: list[Term]
    column: int
    die: int
    result: tuple[int, int]  # as the table gives it
    losses: tuple[int, int]  # after 8.73 or 11.5
    case: str

    def text(self) -> str:
        return f"{self.title()}: {self.odds()}; {self.outcome()}"

    def title(self) -> str:
        return f"{self.what} on {label(self.hex)}"

    def odds(self, itemized: bool = True) -> str:
        shifts = "".join(f", {term.what} {term.value:+d}" for term in self.shifts)
        strengths = " to ".join(_sum(terms, itemized) for terms in (self.attack, self.defense))
        return f"{strengths} = {self.ratio} on the {self.row} row{shifts}"

    def outcome(self) -> str:
        counted = ", which counts as {}/{}".format(*self.losses) * (self.losses != self.result)
        return "column {}, die {} -> {}/{}{}".format(self.column, self.die, *self.result, counted)

    def cites(self) -> str:
        return self.case

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,)


class Demolition(Event, tag="demolition"):
    side: str
    bridge: str
    close: bool
    die: int
    needed: int

    def text(self) -> str:
        outcome = "destroys" if self.die <= self.needed else "fails to destroy"
        roll = f"{'close' if self.close else 'long'} range, die {self.die}, {self.needed} or less needed"
        return f"{self.side} {outcome} the bridge {self.bridge}: {roll}"

    def cites(self) -> str:
        return "16.11" if self.close else "16.12"

    def where(self) -> tuple[Hex, ...]:
        return tuple(map(int, self.bridge.split("/")))


class Blasted(Event, tag="blasted"):
    """One nuclear weapon's attack on one unit."""

    weapon: str
    unit: str
    hex: Hex
    soft: bool
    halved: bool  # 36.55
    ratio: str
    column: int
    die: int
    loss: int

    def text(self) -> str:
        target = f"{self.unit} ({'soft' if self.soft else 'hard'})"
        odds = f"{'halved to ' * self.halved}{self.ratio}, column {self.column}"
        return f"{self.weapon} on {target}: {odds}, die {self.die} -> {self.loss}"

    def cites(self) -> str:
        return "36.55" if self.halved else "24.2"

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,)


class Wavered(Event, tag="wavered"):
    units: list[str]
    hex: Hex
    level: int
    die: int
    needed: int

    def text(self) -> str:
        outcome = "will attack" if self.die <= self.needed else "will not attack"
        roll = f"{self.level} FP, die {self.die}, {self.needed} or less needed"
        return f"Polish {'+'.join(self.units)} {outcome}: {roll}"

    def cites(self) -> str:
        return "polish-unreliability"

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,)


EVENTS = (Announced, Disclosed, Moved, Displaced, ExitTried, Worn, Fought, Demolition, Blasted, Wavered)
