"""A state with its look-up tables. The rules put their questions to this, be it the truth or a view."""

from bisect import insort
from collections.abc import Callable, Container, Hashable, Iterable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.fronts import Front, controlled, front_of
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import PRE_GAME_PHASE, Mission, State, Strike, Unit
from engine.air_and_armor.terrain import ground_of
from engine.air_and_armor.theatre import Contingent, Theatre
from engine.core.bridges import Bridge
from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex
from engine.core.situation import StackedSituation

T = TypeVar("T")
_name = attrgetter("id")


class Veil:
    """A side's units as others see them (6.3), with their look-up tables."""

    def __init__(self, units: list[Unit], stacks: dict[Hex, list[Unit]]) -> None:
        self.made_from = list(map(replace, units))  # copies, since units change in place
        self.side = [
            unit if unit.shown else replace(unit, steps=0, dummy=False, veiled=True) for unit in units
        ]
        self.units = seen = {unit.id: unit for unit in self.side}
        self.stacks = {
            hex: [seen[unit.id] for unit in stack] for hex, stack in stacks.items() if stack[0].id in seen
        }


class Situation(StackedSituation[Theatre, State, Unit]):
    def __init__(self, theatre: Theatre, options: dict[str, str], state: State) -> None:
        super().__init__(theatre, options, state)
        self.ground = ground_of(theatre)

    def index(self) -> None:
        self.index_units(self.state.units)
        self._sides: dict[Side, list[Unit]] = {}
        self._zones: dict[Side, dict[Hex, list[Unit]]] = {}
        self._fronts: dict[Side, Front] = {}
        self._veils: dict[Side, Veil] = {}
        self._kept: list[dict[Hashable, Any]] = [{}, {}]

    def _borrow(self, truth: "Situation", hidden: Container[Side]) -> None:
        """In place of `index`: the truth's tables, with the units of the hidden sides veiled."""
        self.units, self.stacks, self._sides = truth.units.copy(), truth.stacks.copy(), {}
        self._zones, self._fronts, self._veils = {}, truth._fronts, {}
        self._kept = [{} if side in hidden else truth._kept[side] for side in SIDES]
        for side in SIDES:
            units = truth._side(side)
            if side in hidden:
                veil = truth._veils.get(side)
                if veil is None or veil.made_from != units:
                    veil = truth._veils[side] = Veil(units, truth.stacks)
                units = veil.side
                self.units.update(veil.units)
                self.stacks.update(veil.stacks)
            self._sides[side] = units

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        """The truth works every answer out afresh. A view never changes, and so keeps them."""
        return work_out()

    def while_unmoved(self, side: Side, question: Hashable, work_out: Callable[[], T]) -> T:
        """An answer that goes only by which counters a side has and where. Its own views share it."""
        kept = self._kept[side]
        if question not in kept:
            kept[question] = work_out()
        answer: T = kept[question]
        return answer

    # Units

    def type(self, unit: Unit) -> UnitType:
        return self.theatre.type_of[unit.id]

    def contingent(self, unit: Unit) -> Contingent:
        """The force with which a unit off the map is waiting."""
        return self.theatre.contingents[unit.force]

    def of(self, side: Side) -> list[Unit]:
        """A side's counters in play, on the map or waiting, in the order of their names."""
        return self._side(side).copy()

    def _side(self, side: Side) -> list[Unit]:
        if side not in self._sides:
            self._sides[side] = sorted([unit for unit in self.state.units if unit.side == side], key=_name)
        return self._sides[side]

    def on_map(self, side: Side) -> list[Unit]:
        return [unit for unit in self._side(side) if unit.hex]

    def beside(self, hex: Hex, side: Side) -> list[Unit]:
        return [unit for near in self.board.neighbours(hex) for unit in self.at(near) if unit.side == side]

    def group(self) -> list[Unit]:
        return [unit for unit in self.state.units if unit.active]

    def movers(self, side: Side) -> list[Unit]:
        return [unit for unit in self.state.units if unit.stage == "moving" and unit.side == side]

    def spares(self, kind: UnitType) -> list[str]:
        """The counters of a type that are not in play (6.24)."""
        return [id for id in kind.ids if id not in self.units and id not in self.state.fallen]

    def has_spare(self, unit: Unit) -> bool:
        """Whether a counter like it is free to take steps or to be a dummy. An HQ's never is (6.16)."""
        kind = self.theatre.type_of[unit.id]
        return not kind.hq and not self.units.keys() >= kind.counters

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
                if unit.side == side and unit.hex:
                    for hex in controlled(self.ground, unit.hex, self.type(unit).zones):
                        zone.setdefault(hex, []).append(unit)
            self._zones[side] = zone
        return self._zones[side]

    def front(self, side: Side) -> Front:
        if side not in self._fronts:
            type_of = self.theatre.type_of
            posts = [(unit.hex, type_of[unit.id].zones) for unit in self._side(side) if unit.hex]
            self._fronts[side] = front_of(self.ground, frozenset(posts))
        return self._fronts[side]

    def near(self, side: Side) -> frozenset[Hex]:
        """The hexes adjacent to a side's units, controlled or not."""
        return self.front(side).near

    def nato_city(self, hex: Hex) -> bool:
        return hex in self.theatre.cities and hex not in self.state.pact_cities

    def barred_cities(self, side: Side) -> frozenset[Hex]:
        """15: only the Pact is kept out of the enemy's cities."""
        return self.theatre.cities.difference(self.state.pact_cities) if side == PACT else frozenset()

    def barred_city(self, hex: Hex, side: Side) -> bool:
        return hex in self.theatre.cities and hex in self.barred_cities(side)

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

    # Changes that must keep the tables true. Views share the lists in them, which are replaced, not changed.

    def add(self, unit: Unit, under: Unit | None = None) -> None:
        units, side = self.state.units, self.of(unit.side)
        units.insert(units.index(under) + 1 if under else len(units), unit)
        insort(side, unit, key=_name)
        self.units[unit.id], self._sides[unit.side] = unit, side
        stack = [each for each in units if each.hex == unit.hex] if unit.hex else []
        self._changed(unit.side, unit.hex, stack, shifted=not self._has_like(unit))

    def remove(self, unit: Unit) -> None:
        self.state.units.remove(unit)
        self._sides[unit.side] = [each for each in self._side(unit.side) if each.id != unit.id]
        del self.units[unit.id]
        stack = [each for each in self.at(unit.hex) if each.id != unit.id]
        self._changed(unit.side, unit.hex, stack, shifted=not self._has_like(unit))

    def _has_like(self, unit: Unit) -> bool:
        """Whether another unit in its hex controls just the hexes that it does."""
        zones = self.type(unit).zones
        return zones in [self.type(each).zones for each in self.at(unit.hex) if each.id != unit.id]

    def put(self, units: Iterable[Unit], hex: Hex) -> None:
        """Set units at the bottom of the stack in a hex."""
        for unit in list(units):
            self._changed(unit.side, unit.hex, [each for each in self.at(unit.hex) if each is not unit])
            self.state.units.remove(unit)
            self.state.units.append(unit)
            unit.hex, unit.shot = hex, False
            self._changed(unit.side, hex, [*self.at(hex), unit])

    def restack(self, stack: list[Unit]) -> None:
        """Give the units of one hex this order."""
        hex, order = stack[0].hex, iter(list(stack))
        if stack != self.at(hex):
            self.state.units[:] = [next(order) if unit.hex == hex else unit for unit in self.state.units]
            self._changed(stack[0].side, hex, list(stack), shifted=False)

    def _changed(self, side: Side, hex: Hex, stack: list[Unit], shifted: bool = True) -> None:
        """A hex now holds this stack. Unless it has `shifted`, the side's front is as it was."""
        self._veils.pop(side, None)
        self._kept[side] = {}
        if not hex:
            return
        if stack:
            self.stacks[hex] = stack
        else:
            del self.stacks[hex]
        self._zones.pop(side, None)
        self._fronts = self._fronts.copy()
        if shifted:
            self._fronts.pop(side, None)
