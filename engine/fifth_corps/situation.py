"""A state with its look-up tables. The rules put their questions to this, be it the truth or a view."""

from collections.abc import Iterable

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.situation import StackedSituation
from engine.fifth_corps.counters import Member, UnitType
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.state import Combat, State, Unit
from engine.fifth_corps.terrain import Link, ground_of
from engine.fifth_corps.theatre import Theatre


class Situation(StackedSituation[Theatre, State, Unit]):
    def __init__(self, theatre: Theatre, options: dict[str, str], state: State) -> None:
        super().__init__(theatre, options, state)
        self.ground = ground_of(theatre)

    def index(self) -> None:
        self.index_units(self.state.units)
        self._zones: dict[Side, dict[Hex, list[Unit]]] = {}

    # Units

    def type(self, unit: Unit) -> UnitType:
        return self.theatre.members[unit.id].type

    def member(self, unit: Unit) -> Member:
        return self.theatre.members[unit.id]

    def of(self, side: Side) -> list[Unit]:
        """A side's counters in play, on the map or waiting."""
        return [unit for unit in self.state.units if unit.side == side]

    def on_map(self, side: Side) -> list[Unit]:
        return [unit for unit in self.state.units if unit.side == side and unit.hex]

    def line(self, units: Iterable[Unit]) -> list[Unit]:
        """Those that are neither artillery nor helicopters."""
        return [unit for unit in units if self.type(unit).line]

    def alive(self, ids: Iterable[str]) -> list[Unit]:
        return [self.units[id] for id in ids if id in self.units]

    def active(self) -> list[Unit]:
        """The unit or stack that is operating (5.11)."""
        return [unit for unit in self.state.units if unit.stage == "active"]

    def room(self, unit: Unit) -> int:
        """The Friction Points that it can gain and live (9.1)."""
        return self.type(unit).maximum - unit.level

    def toll(self, unit: Unit, result: int) -> int:
        """The Friction Points that a combat result costs it: Polish units take twice as many."""
        return result * (1 + self.member(unit).unreliable)

    # The map

    def zone(self, side: Side) -> dict[Hex, list[Unit]]:
        """The hexes that a side controls, each with the units that do so (6.0, 6.15)."""
        if side not in self._zones:
            zone: dict[Hex, list[Unit]] = {}
            for unit in self.on_map(side):
                if self.type(unit).zone:
                    for hex in self.ground.links[unit.hex]:
                        if hex not in self.ground.cities:
                            zone.setdefault(hex, []).append(unit)
            self._zones[side] = zone
        return self._zones[side]

    def unbridged(self, link: Link) -> bool:
        return link.cut(self.state.blown)

    def route(self, route: str, to: Hex) -> str:
        """The route by which a hex is entered, unless an atomic demolition has wrecked it (24.73)."""
        return "" if to in self.state.craters else route

    def dearness(self, hex: Hex) -> int:
        """What the cost of a hex is multiplied by (24.34, 24.73)."""
        return (1 + (hex in self.state.blasted)) * (1 + (hex in self.state.craters))

    def fallout(self, side: Side) -> list[Hex]:
        """The hexes that a side may not enter just now (24.33)."""
        return self.state.blasted if side == self.phasing == NATO and self.initial else []

    def engineers(self, side: Side) -> set[Hex]:
        return {unit.hex for unit in self.on_map(side) if self.type(unit).engineer}

    def closed(self, side: Side) -> set[Hex]:
        """Where a side may neither enter the map nor draw supply (5.45)."""
        exits = self.state.tallies[1 - side].exited
        return {exit.hex for exit in exits if self.theatre.members[exit.id].type.zone}

    # The turn

    @property
    def phasing(self) -> Side:
        return self.state.phases % 2

    @property
    def initial(self) -> bool:
        """Whether this is the phasing side's Initial Player Phase."""
        return self.state.phases < 2

    @property
    def night(self) -> bool:
        return self.theatre.night(self.state.turn)

    @property
    def combat(self) -> Combat:
        assert self.state.combat is not None
        return self.state.combat

    # Changes that must keep the tables true

    def add(self, unit: Unit) -> None:
        self.state.units.append(unit)
        self.index()

    def remove(self, unit: Unit) -> None:
        self.state.units.remove(unit)
        self.index()

    def put(self, units: Iterable[Unit], hex: Hex) -> None:
        zones = self._zones
        for unit in list(units):
            unit.hex = hex
            zones.pop(unit.side, None)
        self.index()
        self._zones = zones  # the other side's is as it was
