"""Where and in what order reinforcements may come on (17)."""

from collections.abc import Sequence

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Column, Unit

SPREAD = 7  # 17.21: eight hexes, both ends counted
_OUT_OF_FILE = Refusal(
    "17.23", "The unit farthest from the entry hex must have passed all the rest of its column."
)


def named(at: Situation, name: str) -> Column | None:
    for column in at.state.columns:
        if column.name == name:
            return column
    return None


def column_of(at: Situation, unit: Unit) -> Column | None:
    return named(at, unit.column) if unit.column else None


def waiting(at: Situation, ids: Sequence[str]) -> list[Unit]:
    return [unit for unit in map(at.units.get, ids) if unit and not unit.hex]


def still_to_come(at: Situation, column: Column) -> list[Unit]:
    return waiting(at, [*column.units, *column.attached])


def ahead(at: Situation, unit: Unit) -> list[Hex]:
    """The hexes that it must follow before it may choose its own way (17.23)."""
    column = column_of(at, unit)
    return column.path[unit.along :] if column else []


def keep_track(at: Situation, unit: Unit, hex: Hex) -> None:
    """A unit that enters a hex, even by advancing, follows its column's route or extends it."""
    if column := column_of(at, unit):
        if unit.along == len(column.path):
            column.path.append(hex)
        unit.along += 1


def may_enter(at: Situation, unit: Unit, hex: Hex) -> bool:
    """Whether it is a hex of its schedule that the enemy has not taken or closed (17.14, 17.15)."""
    return hex in at.theatre.contingent_of[unit.id].entries and hex not in _lost(at, unit)


def _lost(at: Situation, unit: Unit) -> frozenset[Hex]:
    held, closed = at.camps[1 - unit.side].hexes, at.closed(unit.side)
    return held | closed if closed else held


def open_entries(at: Situation, unit: Unit) -> list[Hex]:
    return sorted(at.theatre.contingent_of[unit.id].entries - _lost(at, unit))


def entries(at: Situation, unit: Unit) -> list[Hex]:
    column = column_of(at, unit)
    if unit.side == PACT:
        return [column.entry] if column and may_enter(at, unit, column.entry) else []
    return open_entries(at, unit)


def entry_cost(at: Situation, hex: Hex, behind: int = 0) -> int:
    """17.1, in halves: each unit starts farther back along the road. `behind` have yet to go before it."""
    before = at.state.entered.count(hex) + behind
    return 1 + before * (1 if at.board.exits.get(hex) == "autobahn" else 2)


def _foremost(at: Situation, column: Column) -> str | None:
    for id in column.units:
        if id in at.units and not at.units[id].hex:
            return id
    return None


def queueing(at: Situation) -> set[str]:
    """The columns' units that may not enter next since another is ahead in the march order."""
    firsts = ((column, _foremost(at, column)) for column in at.state.columns)
    return {
        id for column, first in firsts if first for id in (*column.units, *column.attached) if id != first
    }


def turn_refusal(at: Situation, unit: Unit) -> Refusal | None:
    """Why a waiting unit may not be the next to enter."""
    column = column_of(at, unit)
    if column is None:
        return Refusal("17.22", f"{unit.id} has no entry hex.") if unit.side == PACT else None
    if (first := _foremost(at, column)) not in (None, unit.id):
        return Refusal("17.2", f"{first} is ahead of {unit.id} in the march order.")
    for other in at.state.columns:
        if other.name == column.name or other.entry != column.entry or not other.division:
            continue
        if still_to_come(at, other):
            if not column.division:
                return Refusal("17.25A", f"{other.name} comes on first at {label(column.entry)}.")
            if other.division == column.division and other.path:
                return Refusal("17.23A", f"All of {other.name} must enter first.")
    return None


def company_refusal(at: Situation, units: Sequence[Unit], hex: Hex) -> Refusal | None:
    """17.24."""
    if units[0].column and any(other.column not in ("", units[0].column) for other in at.at(hex)):
        return Refusal("17.24", f"{label(hex)} holds a unit of another column.")
    return None


def shut_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    """Why a hex of its schedule is no longer open to it."""
    if hex not in at.theatre.contingent_of[unit.id].entries or may_enter(at, unit, hex):
        return None
    if hex in at.closed(unit.side):
        return Refusal("17.15", f"An enemy unit has left the map by {label(hex)}.")
    return Refusal("17.14", f"The enemy holds the entry hex {label(hex)}.")


class File:
    """17.23: on a route that bends back, the unit farthest from the entry hex may not be the foremost."""

    def __init__(self, at: Situation, unit: Unit) -> None:
        column = column_of(at, unit) or Column("")
        self.grid, self.path, self.along = at.grid, column.path, unit.along
        fellows = at.alive([*column.units, *column.attached])
        trails = [self.path[: each.along] for each in fellows if each.along and each.id != unit.id]
        self.ends = {trail[-1] for trail in trails}
        spans = [(at.grid.distance(trail[0], trail[-1]), trail) for trail in trails]
        self.span = max([span for span, _ in spans], default=0)
        # The trails of the farthest of the rest that have passed all the others.
        self.leading = [trail for span, trail in spans if span == self.span and self.ends.issubset(trail)]

    def refusal(self, hex: Hex) -> Refusal | None:
        # An advance or a loss may have spoilt the file already, and that must not keep the rest off the map.
        if not self.leading:
            return None
        path = self.path
        own = path[: path.index(hex, self.along) + 1] if hex in path[self.along :] else [*path, hex]
        span = self.grid.distance(own[0], hex)
        if span >= self.span and self.ends.issubset(own):
            return None
        return None if span <= self.span and any(hex in trail for trail in self.leading) else _OUT_OF_FILE
