"""A state with its look-up tables. The rules put their questions to this, be it the truth or a view."""

from collections.abc import Collection, Iterable, Sequence

from engine.core.eyes import SIDES, Side
from engine.core.hexes import NOWHERE, Hex
from engine.core.situation import StackedSituation
from engine.fifth_corps.camps import Camp, Roster
from engine.fifth_corps.counters import Member, UnitType
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.state import Combat, State, Unit
from engine.fifth_corps.terrain import Ground, Link, dearness, ground_of
from engine.fifth_corps.theatre import Theatre


class Situation(StackedSituation[Theatre, State, Unit]):
    ground: Ground
    camps: tuple[Camp, Camp]

    def __init__(
        self, theatre: Theatre, options: dict[str, str], state: State, like: "Situation | None" = None
    ) -> None:
        """The tables of `like` are taken over if it has these very units. A change makes new ones."""
        self.ground = like.ground if like else ground_of(theatre)
        if like is None or like.state.units is not state.units:
            super().__init__(theatre, options, state)
            return
        self.theatre, self.options, self.state = theatre, options, state
        self.board, self.grid, self.units, self.stacks = like.board, like.grid, like.units, like.stacks
        self.camps, self.surveyed = like.camps, False

    def index(self) -> None:
        self.index_units(self.state.units)
        self.camps = self._camp(PACT), self._camp(NATO)
        self.surveyed = False  # whether nothing has happened near an airfield since they were recorded (15.5)

    def share_camps(self, other: "Situation", but: Collection[Side]) -> None:
        """Take over what `other` has worked out about each side whose units are the very same."""
        for side in SIDES:
            if side not in but:
                self._replace(side, other.camps[side])

    def _camp(self, side: Side) -> Camp:
        units = [unit for unit in self.state.units if unit.side == side]
        return Camp(self.ground, Roster(units, self.theatre.type_of))

    # Units

    def type(self, unit: Unit) -> UnitType:
        return self.theatre.type_of[unit.id]

    def member(self, unit: Unit) -> Member:
        return self.theatre.members[unit.id]

    def of(self, side: Side) -> list[Unit]:
        """A side's counters in play, on the map or waiting."""
        return self.camps[side].roster.units.copy()

    def having(self, side: Side, trait: str) -> Sequence[Unit]:
        """Those of them for whose type this attribute is true."""
        return self.camps[side].roster.having(trait)

    def on_map(self, side: Side) -> list[Unit]:
        return self.camps[side].on_map.copy()

    def line(self, units: Iterable[Unit]) -> list[Unit]:
        """Those that are neither artillery nor helicopters."""
        types = self.theatre.type_of
        return [unit for unit in units if types[unit.id].line]

    def alive(self, ids: Iterable[str]) -> list[Unit]:
        return [self.units[id] for id in ids if id in self.units]

    def active(self) -> list[Unit]:
        """The unit or stack that is operating (5.11)."""
        return [unit for unit in self.state.units if unit.stage == "active"]

    def room(self, unit: Unit) -> int:
        """The Friction Points that it can gain and live (9.1)."""
        return self.theatre.type_of[unit.id].maximum - unit.level

    def toll(self, unit: Unit, result: int) -> int:
        """The Friction Points that a combat result costs it: Polish units take twice as many."""
        return result * (1 + self.member(unit).unreliable)

    # The map

    def zone(self, side: Side) -> dict[Hex, list[Unit]]:
        """The hexes that a side controls, each with the units that do so (6.0, 6.15)."""
        return self.camps[side].zone

    def controls(self, side: Side, hex: Hex) -> bool:
        """Whether a hex is in its `zone`, without working all that out."""
        for near in self.camps[side].hexes.intersection(self.ground.links[hex]):
            if hex in self.ground.controlled[near] and any(
                self.type(unit).zone for unit in self.stacks[near]
            ):
                return True
        return False

    def unbridged(self, link: Link) -> bool:
        return link.cut(self.state.blown)

    def route(self, route: str, to: Hex) -> str:
        """The route by which a hex is entered, unless an atomic demolition has wrecked it (24.73)."""
        return "" if to in self.state.craters else route

    def dearness(self, hex: Hex) -> int:
        return dearness(hex, self.state.blasted, self.state.craters)

    def fallout(self, side: Side) -> list[Hex]:
        """The hexes that a side may not enter just now (24.33)."""
        return self.state.blasted if side == self.phasing == NATO and self.initial else []

    def engineers(self, side: Side) -> frozenset[Hex]:
        return self.camps[side].engineers

    def closed(self, side: Side) -> set[Hex]:
        """Where a side may neither enter the map nor draw supply (5.45)."""
        exits = self.state.tallies[1 - side].exited
        return {exit.hex for exit in exits if self.theatre.type_of[exit.id].zone} if exits else set()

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
        self._reindex(unit.side)

    def remove(self, unit: Unit) -> None:
        self.state.units.remove(unit)
        self._reindex(unit.side)

    def _reindex(self, side: Side) -> None:
        self.index_units(self.state.units)
        self._replace(side, self._camp(side))
        self.surveyed = False

    def _replace(self, side: Side, camp: Camp) -> None:
        self.camps = (camp, self.camps[NATO]) if side == PACT else (self.camps[PACT], camp)

    def put(self, units: Iterable[Unit], hex: Hex) -> None:
        stacks = self.stacks = self.stacks.copy()
        for unit in list(units):
            left, unit.hex = unit.hex, hex
            if self.units.get(unit.id) is not unit or left == hex:  # a hidden one is in no table
                continue
            camp, changed = self.camps[unit.side], {hex} - {NOWHERE} - self.camps[unit.side].hexes
            if left:
                stacks[left] = [each for each in stacks[left] if each is not unit]
                if not stacks[left]:
                    del stacks[left]
                    changed.add(left)
            if hex:
                stacks[hex] = (
                    [each for each in self.state.units if each.hex == hex] if hex in stacks else [unit]
                )
            self._replace(unit.side, Camp(self.ground, camp.roster, frozenset(changed) ^ camp.hexes))
            self.surveyed &= self.theatre.by_airfields.isdisjoint((left, hex))
