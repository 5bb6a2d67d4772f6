"""A state with its look-up tables. The rules put their questions to this, be it the truth or a view."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import PRE_GAME_PHASE, Mission, State, Strike, Unit
from engine.air_and_armor.terrain import ground_of
from engine.air_and_armor.theatre import Contingent, Theatre
from engine.core.bridges import Bridge
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.situation import StackedSituation

T = TypeVar("T")


class Situation(StackedSituation[Theatre, State, Unit]):
    def __init__(self, theatre: Theatre, options: dict[str, str], state: State) -> None:
        super().__init__(theatre, options, state)
        self.ground = ground_of(theatre)

    def index(self) -> None:
        self.index_units(self.state.units)
        self._sides: dict[Side, list[Unit]] = {}
        self._zones: dict[Side, dict[Hex, list[Unit]]] = {}
        self._near: dict[Side, set[Hex]] = {}

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        """The truth works every answer out afresh. A view never changes, and so keeps them."""
        return work_out()

    # Units

    def type(self, unit: Unit) -> UnitType:
        return self.theatre.type_of[unit.id]

    def contingent(self, unit: Unit) -> Contingent:
        """The force with which a unit off the map is waiting."""
        return self.theatre.contingents[unit.force]

    def of(self, side: Side) -> list[Unit]:
        """A side's counters in play, on the map or waiting, in the order of their names."""
        if side not in self._sides:
            self._sides[side] = [unit for id in sorted(self.units) if (unit := self.units[id]).side == side]
        return self._sides[side].copy()

    def on_map(self, side: Side) -> list[Unit]:
        return [unit for unit in self.of(side) if unit.hex]

    def beside(self, hex: Hex, side: Side) -> list[Unit]:
        return [unit for near in self.board.neighbours(hex) for unit in self.at(near) if unit.side == side]

    def group(self) -> list[Unit]:
        return [unit for unit in self.state.units if unit.active]

    def movers(self, side: Side) -> list[Unit]:
        return [unit for unit in self.state.units if unit.stage == "moving" and unit.side == side]

    def spares(self, kind: UnitType) -> list[str]:
        """The counters of a type that are not in play (6.24)."""
        return [id for id in kind.ids if id not in self.units and id not in self.state.fallen]

    def strength(self, unit: Unit) -> int:
        """Its steps; or if they are not known, those last seen, or else an even share of its type's."""
        if not unit.veiled:
            return unit.steps
        counter = self.type(unit).counter
        return unit.seen or max(1, counter.steps // counter.counters)

    def is_shattered(self, unit: Unit) -> bool:
        return self.type(unit).parent in self.state.shattered

    # The map

    def zone(self, side: Side) -> dict[Hex, list[Unit]]:
        """The hexes that a side controls, each with the units that do so (7.1)."""
        if side not in self._zones:
            zone: dict[Hex, list[Unit]] = {}
            for unit in self.state.units:
                if unit.side == side and unit.hex and not (kind := self.type(unit)).hq:
                    for hex in self.board.neighbours(unit.hex):
                        effect = self.ground.row(hex).zone
                        if effect == "all" or (effect == "I" and kind.close_zone):
                            zone.setdefault(hex, []).append(unit)
            self._zones[side] = zone
        return self._zones[side]

    def near(self, side: Side) -> set[Hex]:
        """The hexes adjacent to a side's units, controlled or not."""
        if side not in self._near:
            held = (hex for hex, units in self.stacks.items() if units[0].side == side)
            self._near[side] = {near for hex in held for near in self.board.neighbours(hex)}
        return self._near[side]

    def nato_city(self, hex: Hex) -> bool:
        return hex in self.theatre.cities and hex not in self.state.pact_cities

    def barred_city(self, hex: Hex, side: Side) -> bool:
        """15: only the Pact is kept out of the enemy's cities."""
        return side == PACT and self.nato_city(hex)

    def carries_road(self, bridge: Bridge) -> bool:
        return bridge in self.ground.bridges and bridge not in self.state.blown

    def spanned(self, bridge: Bridge) -> bool:
        return self.carries_road(bridge) or bridge in self.state.military

    def bridges(self) -> list[Bridge]:
        """Those that stand."""
        return sorted(self.ground.bridges.keys() - self.state.blown | {*self.state.military})

    # The turn

    @property
    def night(self) -> bool:
        return self.state.phase != PRE_GAME_PHASE and self.theatre.night(self.state.turn)

    @property
    def mission(self) -> Mission:
        assert self.state.mission is not None
        return self.state.mission

    def active_formations(self) -> list[str]:
        """The active major formation, and then the 207th if it was activated with it (30.32)."""
        activated, acting = self.state.activated, self.state.acting
        return activated[activated.index(acting) :] if acting in activated else []

    @property
    def strike(self) -> Strike:
        assert self.state.strike is not None
        return self.state.strike

    # Changes that must keep the tables true

    def add(self, unit: Unit, under: Unit | None = None) -> None:
        units = self.state.units
        units.insert(units.index(under) + 1 if under else len(units), unit)
        self.index()

    def remove(self, unit: Unit) -> None:
        self.state.units.remove(unit)
        self.index()

    def put(self, units: Iterable[Unit], hex: Hex) -> None:
        """Set units at the bottom of the stack in a hex."""
        for unit in list(units):
            if unit.hex:
                self.stacks[unit.hex].remove(unit)
                if not self.stacks[unit.hex]:
                    del self.stacks[unit.hex]
            self.state.units.remove(unit)
            self.state.units.append(unit)
            unit.hex, unit.shot = hex, False
            if hex:
                self.stacks.setdefault(hex, []).append(unit)
            self._zones.pop(unit.side, None)
            self._near.pop(unit.side, None)

    def restack(self, stack: list[Unit]) -> None:
        """Give the units of one hex this order."""
        hex, order = stack[0].hex, iter(list(stack))
        self.state.units[:] = [next(order) if unit.hex == hex else unit for unit in self.state.units]
        self.stacks[hex] = list(stack)
