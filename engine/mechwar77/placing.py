"""What may be placed where, in setting up (20.4) and in forming up to enter (20.42, 20.63, 20.67)."""

from collections.abc import Sequence

from engine.core.decisions import word
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label
from engine.mechwar77.counters import imitable
from engine.mechwar77.masks import Mask
from engine.mechwar77.scenario import Works
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import contested, limit_refusal, stack_refusal
from engine.mechwar77.state import Minefield, Position, Unit
from engine.mechwar77.transport import pairing_refusal
from engine.mechwar77.wording import force_area, works_area


class Placing:
    """Some of a side's forces, and with `works` its mines and positions."""

    case = "20.41"

    def __init__(self, at: Situation, side: Side, forces: Sequence[int], works: bool) -> None:
        self.at, self.side, self.forces, self.works = at, side, list(forces), works
        self.army = at.theatre.armies[side]
        mine = (unit for unit in at.units[side].values() if unit.force in forces)
        self.units = {unit.id: unit for unit in mine if unit.status in ("waiting", "on map")}
        self.arriving = any(self.army.forces[index].enter for index in forces)
        self.prompt = "Form up the units that are about to enter." if self.arriving else "Set up your forces."
        self._areas: dict[int, frozenset[Hex]] = {}

    # Where things stand

    def area(self, unit: Unit) -> frozenset[Hex]:
        """Where it may be placed; for a unit in column, the entry hexes; empty for any other arrival."""
        if unit.force not in self._areas:
            force, theatre = self.at.force(unit), self.at.theatre
            if force.enter:
                self._areas[unit.force] = theatre.area(force.enter) if force.column else frozenset()
            else:
                self._areas[unit.force] = self._roomy(force.area or self.at.state.secrets[self.side].town)
        return self._areas[unit.force]

    def _roomy(self, text: str) -> frozenset[Hex]:
        """20.41: an area too small even with every carrier loaded spills into the nearest hexes."""
        at, area = self.at, self.at.theatre.area(text)
        if len(area) >= len(at.state.units):  # room for everybody, the enemy included
            return area
        town = at.state.secrets[self.side].town
        units = [
            u for u in self.units.values() if (at.force(u).area or town) == text and not self.optional(u)
        ]
        loadable = [at.type(u) for u in units if not u.dummy and at.force(u).mounted != "never"]
        helicopters = sum(kind.carrier and kind.helicopter for kind in loadable)
        flown = min(helicopters, sum(kind.infantry for kind in loadable))  # 18.13
        seats = flown + sum(kind.carrier and kind.vehicle for kind in loadable)
        pairs = min(seats, sum(kind.rides for kind in loadable))
        taken = {enemy.hex for enemy in at.on_map(1 - self.side)}
        while len(area - taken) < len(units) - pairs and len(area) < len(at.board.hexes):
            wider = area.union(*map(at.board.neighbours, area))
            area = wider if wider != area else at.board.hexes
        return area

    def optional(self, unit: Unit) -> bool:
        return unit.dummy and self.at.force(unit).dummies_optional

    def spot(self, unit: Unit) -> Hex:
        """Its hex, or the entry hex of its column."""
        return unit.hex or dict(self.at.state.secrets[self.side].columns).get(
            unit.carrier or unit.id, NOWHERE
        )

    def unplaced(self) -> list[Unit]:
        return list(filter(self.is_unplaced, self.units.values()))

    def is_unplaced(self, unit: Unit) -> bool:
        return not unit.carrier and bool(self.area(unit)) and not self.spot(unit)

    def afoot(self) -> list[Unit]:
        """Units that are not mounted, although a transport is free to take them."""
        carriers = [unit for unit in self.units.values() if self.at.type(unit).carrier]
        return [u for u in self.units.values() if any(not self.load_refusal(u, each) for each in carriers)]

    def mines_left(self) -> list[Works]:
        """One item for each field that is still to be laid."""
        left = [works for works in self.army.mines for _ in range(works.count)] if self.works else []
        for field in self.at.state.mines:
            if field.side == self.side and (match := self._works_for(left, field.hex, field.kind)):
                left.remove(match)
        return left

    def _works_for(self, stock: list[Works], hex: Hex, kind: str) -> Works | None:
        area = self.at.theatre.works_area
        return next((w for w in stock if kind in ("", w.kind) and hex in area(self.side, w)), None)

    def positions_left(self) -> int:
        count = self.army.positions.count if self.works and self.army.positions else 0
        return max(0, count - sum(position.side == self.side for position in self.at.state.positions))

    def built(self) -> list[Hex]:
        state = self.at.state
        works: list[Minefield | Position] = [*state.mines, *state.positions] if self.works else []
        return sorted({each.hex for each in works if each.side == self.side})

    def likenesses(self, dummy: Unit) -> dict[str, str]:
        names = imitable(self.at.theatre.types[self.side], self.army, dummy.force)
        return {word(name): name for name in names}

    # What is allowed

    def place_refusal(self, unit: Unit, hex: Hex) -> Refusal | None:
        at = self.at
        if unit.carrier:
            return Refusal("9.4", f"{at.name_of(unit)} is mounted on {unit.carrier}, and goes with it.")
        if not self.area(unit):
            return Refusal("20.66", f"{at.name_of(unit)} chooses its entry hex when it moves.")
        for each in at.with_passenger(unit):
            if hex not in self.area(each):
                force, town = at.force(each), at.state.secrets[self.side].town
                where = f"in {town}" if force.towns else force_area(force)
                verb = "enter" if force.enter else "set up"
                return Refusal(self.case, f"{at.name_of(each)} must {verb} {where}.")
        if self.arriving:
            return self._edge_refusal(unit, hex) if at.force(unit).one_edge else None
        if hex in at.theatre.ground.impassable(at.type(unit).mobility):
            return Refusal("7.21", f"{at.name_of(unit)} cannot stand in the terrain of {label(hex)}.")
        return stack_refusal(at, unit, hex)

    def _edge_refusal(self, unit: Unit, hex: Hex) -> Refusal | None:
        """21.7: the whole force lines up along one edge."""
        at, edges_of = self.at, self.at.board.edges_of
        edges = set(edges_of(hex))
        for id, entry in at.state.secrets[self.side].columns:
            if id != unit.id and at.force(other := at.units[self.side][id]).one_edge:
                edges.intersection_update(edges_of(entry))
                if not edges:
                    reason = f"All must enter by one edge, and {at.name_of(other)} is at {label(entry)}."
                    return Refusal(at.theatre.scenario.case, reason)
        return None

    def places(self, unit: Unit) -> Mask:
        """Where `place_refusal` allows it. Within its area, only a few hexes need asking about."""
        at, area, masks = self.at, self.area(unit), self.at.theatre.masks
        if unit.carrier:
            return 0
        doubtful = at.theatre.ground.impassable(at.type(unit).mobility).union(contested(at, self.side))
        if at.force(unit).one_edge:
            doubtful |= area
        if passenger := at.passenger(unit):
            doubtful |= area - self.area(passenger)
        return masks.of_area(area) & ~masks.of(
            hex for hex in area & doubtful if self.place_refusal(unit, hex)
        )

    def load_refusal(self, passenger: Unit, carrier: Unit) -> Refusal | None:
        at = self.at
        if refusal := pairing_refusal(at, carrier, passenger):
            return refusal
        if passenger.carrier:
            return Refusal("9.12", f"{at.name_of(passenger)} is already mounted on {passenger.carrier}.")
        if at.force(passenger).mounted == "never":
            return Refusal(at.theatre.scenario.case, f"{at.name_of(passenger)} must start unmounted.")
        apart = self.arriving and passenger.force != carrier.force
        if apart or (carrier.hex and carrier.hex not in self.area(passenger)):
            return Refusal(
                self.case, f"{at.name_of(passenger)} may not start where {at.name_of(carrier)} does."
            )
        return limit_refusal(at, [carrier, passenger], carrier.hex)

    def mine_refusal(self, hex: Hex, kind: str = "") -> Refusal | None:
        left = self.mines_left()
        if not left:
            return Refusal("17.0", "You have no mines left to lay.")
        if self.at.minefield(hex):
            return Refusal("17.0", f"{label(hex)} is mined already.")
        if not self._works_for(left, hex, kind):
            return Refusal("17.0", f"Your {left[0].kind} mines must go {works_area(left[0])}.")
        return None

    def position_refusal(self, hex: Hex) -> Refusal | None:
        works = self.army.positions
        if works is None or not self.positions_left():
            return Refusal("12.21", "You have no Improved Position left to place.")
        if any(position.hex == hex for position in self.at.state.positions):
            return Refusal("12.23", f"{label(hex)} has an Improved Position already.")
        if hex not in self.at.theatre.works_area(self.side, works):
            return Refusal("12.21", f"Your positions must go {works_area(works)}.")
        return None

    def done_refusal(self) -> Refusal | None:
        at = self.at
        if missing := [unit.id for unit in self.unplaced() if not self.optional(unit)]:
            case = "20.63" if self.arriving else self.case
            return Refusal(case, f"These are still to be placed: {' '.join(missing)}.")
        for unit in self.units.values():
            must_ride = at.force(unit).mounted == "must"
            if must_ride and any(not self.load_refusal(unit, carrier) for carrier in self.units.values()):
                return Refusal(at.theatre.scenario.case, f"{at.name_of(unit)} must be mounted.")
            if unit.hex and not unit.carrier and (refusal := stack_refusal(at, unit, unit.hex)):
                return refusal
        return None
