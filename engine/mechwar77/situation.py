"""A state with its look-up tables. The rules put their questions to this, be it the truth or a view."""

from collections.abc import Iterator, KeysView

from engine.core.eyes import Eye, Side, privy
from engine.core.hexes import NOWHERE, Hex
from engine.core.situation import BaseSituation
from engine.mechwar77.counters import UNKNOWN, UnitType, unit_order
from engine.mechwar77.scenario import Force
from engine.mechwar77.state import Minefield, Plot, Position, State, Unit
from engine.mechwar77.theatre import Theatre

IN_PLAY = ("on map", "waiting", "unlocated")


def by_hex(units: list[Unit]) -> dict[Hex, list[Unit]]:
    """The counters in each hex, without their passengers."""
    stacks: dict[Hex, list[Unit]] = {}
    for unit in units:
        if unit.hex and not unit.carrier:
            stacks.setdefault(unit.hex, []).append(unit)
    return stacks


class Situation(BaseSituation[Theatre, State]):
    def index(self) -> None:
        self.units: tuple[dict[str, Unit], dict[str, Unit]] = ({}, {})
        for unit in self.state.units:
            self.units[unit.side][unit.id] = unit
        self._at = by_hex(self.state.units)

    # Questions

    def type(self, unit: Unit) -> UnitType:
        return self.theatre.types[unit.side].get(unit.type, UNKNOWN)

    def force(self, unit: Unit) -> Force:
        return self.theatre.armies[unit.side].forces[unit.force]

    def at(self, hex: Hex) -> list[Unit]:
        """The units in a hex, without their passengers."""
        return self._at.get(hex, [])

    def occupied(self) -> KeysView[Hex]:
        """The hexes that hold a unit. This follows the units as they move."""
        return self._at.keys()

    def on_ground(self, hex: Hex) -> list[Unit]:
        return [unit for unit in self._at.get(hex, ()) if not self.type(unit).helicopter]

    def on_map(self, side: Side) -> list[Unit]:
        """A side's counters on the map, without their passengers."""
        return [unit for unit in self.units[side].values() if unit.hex and not unit.carrier]

    def real(self, side: Side, *statuses: str) -> Iterator[Unit]:
        """Identified units that are not dummies, passengers included."""
        for unit in self.units[side].values():
            if unit.status in statuses and not unit.dummy and not unit.id.startswith("?"):
                yield unit

    def passenger(self, unit: Unit) -> Unit | None:
        return self.units[unit.side][unit.passenger] if unit.passenger else None

    def with_passenger(self, unit: Unit) -> list[Unit]:
        return [unit, self.units[unit.side][unit.passenger]] if unit.passenger else [unit]

    def carrier(self, unit: Unit) -> Unit | None:
        return self.units[unit.side][unit.carrier] if unit.carrier else None

    def is_rider(self, unit: Unit) -> bool:
        """Infantry on a tank, which unlike other passengers is a target of its own (23)."""
        carrier = self.carrier(unit)
        return carrier is not None and not self.type(carrier).carrier

    def plot(self, unit: Unit) -> Plot | None:
        return self.state.secrets[unit.side].plots.get(unit.id)

    def plotted(self, unit: Unit, *tasks: str) -> bool:
        plot = self.plot(unit)
        return plot is not None and plot.task in tasks

    def is_moving(self, unit: Unit) -> bool:
        """Plotted to move this turn, so far as is known (6.66, 7.4)."""
        unit = self.carrier(unit) or unit
        return bool(unit.stage) or self.plotted(unit, "MV")

    def mover(self, side: Side) -> Unit | None:
        for unit in self.units[side].values():
            if unit.stage == "moving":
                return unit
        return None

    def position(self, hex: Hex, side: Side) -> Position | None:
        for position in self.state.positions:
            if position.hex == hex and position.side == side:
                return position
        return None

    def minefield(self, hex: Hex) -> Minefield | None:
        return next((field for field in self.state.mines if field.hex == hex), None)

    def name_of(self, unit: Unit) -> str:
        if unit.id.startswith("?"):
            return "the face-down counter"
        return f"dummy {unit.id} ({unit.type})" if unit.dummy else f"{unit.type} {unit.id}"

    def name_for(self, unit: Unit, eye: Eye) -> str:
        side = self.theatre.names[unit.side]
        return f"{side} {self.name_of(unit)}" if self.known_to(unit, eye) else f"a face-down {side} counter"

    def known_to(self, unit: Unit, eye: Eye) -> bool:
        return not unit.veil or privy(eye, unit.side)

    # Changes that must keep the tables true

    def put(self, unit: Unit, hex: Hex, staying: str = "") -> None:
        """Move a unit and its passenger to a hex, or to NOWHERE.

        `staying` is one that only mounts or dismounts, and so does not really leave its hex (9.13).
        """
        if unit.hex:
            self._at[unit.hex].remove(unit)
            if not self._at[unit.hex]:
                del self._at[unit.hex]
        if hex:
            there = self._at.get(hex)
            self._at[hex] = sorted([*there, unit], key=unit_order) if there else [unit]
        for each in self.with_passenger(unit):
            each.hex, each.inside = hex, False
            if each.id != staying:
                each.exposed = each.located = False  # 11.14, 6.78
                each.seen_by = ()

    def load(self, passenger: Unit, carrier: Unit) -> None:
        self.put(passenger, NOWHERE, staying=passenger.id)
        passenger.carrier, carrier.passenger = carrier.id, passenger.id
        passenger.hex, passenger.status = carrier.hex, carrier.status
        passenger.airlifted |= self.type(carrier).helicopter and carrier.stage == "moving"

    def unload(self, carrier: Unit, hex: Hex) -> Unit:
        passenger = self.units[carrier.side][carrier.passenger]
        passenger.carrier = carrier.passenger = ""
        passenger.hex = NOWHERE
        self.put(passenger, hex, staying=passenger.id)
        return passenger
