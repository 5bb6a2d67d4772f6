"""The rolls and flights of the air rules, as the log words them."""

from engine.core.events import Event
from engine.core.hexes import Hex, label


class Rolled(Event, tag="air roll"):
    """A die on one of the small tables: air power, a strike, a drop or electronic warfare."""

    what: str
    die: int
    outcome: str
    case: str
    modifiers: dict[str, int] = {}
    hex: Hex = 0

    def text(self) -> str:
        sums = "".join(f" {value:+d} ({name})" for name, value in self.modifiers.items())
        total = f" = {self.die + sum(self.modifiers.values())}" if sums else ""
        return f"{self.what}: die {self.die}{sums}{total} -> {self.outcome}"

    def cites(self) -> str:
        return self.case

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,) if self.hex else ()


class Flown(Event, tag="flown"):
    helicopter: str
    passenger: str
    path: list[Hex]  # from the hex where it was picked up
    fire: int  # the hexes of it that drew air defense fire

    def text(self) -> str:
        fire = f", under fire in {self.fire}" if self.fire else ""
        return f"{self.helicopter} flies {self.passenger} {' '.join(map(label, self.path))}{fire}"

    def cites(self) -> str:
        return "13.2" if self.fire else "13.0"

    def where(self) -> tuple[Hex, ...]:
        return tuple(self.path)


AIR_EVENTS = (Rolled, Flown)
