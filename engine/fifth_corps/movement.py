"""Where a unit or stack can go, and at what cost (5, 6)."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from engine.core.bridges import ends
from engine.core.errors import Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.paths import reach
from engine.fifth_corps import columns, gas, sky
from engine.fifth_corps.operations import force_refusal, points_left
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import joined, mixed
from engine.fifth_corps.state import Unit, points
from engine.fifth_corps.terrain import StepCosts

EXIT: Hex = 9999  # the imaginary hex just off the map (5.42)
EXIT_WORD = "exit"

_HELD = Refusal("5.21", "The enemy holds that hex.")
_BARRED = Refusal("5.26", "That hex is out of bounds to your side.")
FALLOUT = Refusal("24.33", "NATO units enter no hex of a nuclear attack in the phase that follows it.")
_STOPPED = Refusal("5.22", "A unit that has spent Operation Points stops in an enemy zone of control.")
_ZONE_TO_ZONE = Refusal("5.23", "No unit moves straight from one enemy zone of control to another.")
_DISENGAGED = Refusal("6.25", "A unit that has left an enemy zone of control enters none in that phase.")
_RIVER = Refusal("5.34", "Artillery and helicopters cross rivers by bridges only.")
_MIXED = Refusal("7.12", "Units of different nationalities do not move as one stack.")
_NO_ENTRY = Refusal("17.14", "That is not an entry hex open to this unit.")
_NO_EXIT = Refusal("5.41", "This force may not leave the map there.")


def spot(hex: Hex) -> str:
    return EXIT_WORD if hex == EXIT else label(hex)


class Route(NamedTuple):
    path: tuple[Hex, ...] = ()  # without the hex that it starts in
    cost: int = 0  # halves


class Going:
    """One force's movement from where it now stands."""

    def __init__(self, at: Situation, units: Sequence[Unit]) -> None:
        self.at, self.units, self.ground = at, units, at.ground
        self.side, self.start, self.left = units[0].side, units[0].hex, points_left(units)
        kinds, ids = [at.type(unit) for unit in units], {unit.id for unit in units}
        self.zone = at.zone(1 - self.side)
        self.friends = {unit.hex for unit in at.on_map(self.side) if unit.id not in ids}
        self.gaits = {(kind.motorized, unit.flipped) for kind, unit in zip(kinds, units, strict=True)}
        self.flipped = any(unit.flipped for unit in units)
        self.bulky = len(units) > 1 or kinds[0].regiment  # 5.32
        self.wades = all(kind.line for kind in kinds)
        self.bridges_itself = any(kind.engineer for kind in kinds)
        self.engineers = at.engineers(self.side)
        self.may_exit = not any(kind.airborne or kind.airmobile for kind in kinds)  # 13.36, 15.44
        self.fresh = not any(unit.spent for unit in units)
        self.disengaged = self.start in self.zone or any(unit.disengaged for unit in units)
        self.entries = [] if self.start else columns.entries(at, units[0])
        self.ahead = columns.ahead(at, units[0])
        self.gassed = gas.tolls(at, self.side)
        self.fallout, self.wrecked = at.fallout(self.side), {*at.state.blasted, *at.state.craters}
        self._onward: dict[Route, dict[Hex, Route]] = {}
        self._steps: dict[Hex, list[tuple[Hex, int]]] = {}

    def step(self, hex: Hex, to: Hex, first: bool = False) -> int | Refusal:
        """The cost in halves of going to an adjacent hex. `first` is for the first step of an order."""
        at, toll = self.at, 0
        if hex in self.zone:
            if not (first and self.fresh):
                return _STOPPED
            if to in self.zone:
                return _ZONE_TO_ZONE
            toll = self.ground.leaving + self.ground.surcharge() * self.flipped
        if to == EXIT:
            if not self.may_exit or hex not in at.theatre.exits[self.side]:
                return _NO_EXIT
            way = at.board.exits.get(hex, "road")
            return toll + self.ground.rates[way] + self.ground.surcharge(way) * self.flipped
        if at.held_by(to, 1 - self.side):
            return _HELD
        if to in self.at.theatre.barred[self.side]:
            return _BARRED
        if self.disengaged and to in self.zone:
            return _DISENGAGED
        if to in self.fallout:
            return FALLOUT
        toll += self.gassed.get(to, 0)  # 34.32
        if hex == NOWHERE:
            return toll + columns.entry_cost(at, to) + self._wreckage(to) if to in self.entries else _NO_ENTRY
        link = self.ground.links[hex][to]
        route = link.route
        if at.unbridged(link):
            if not self.wades:
                return _RIVER
            helped = self.bridges_itself or hex in self.engineers or to in self.engineers  # 16.21, 16.22
            route, toll = "", toll + (self.ground.bridging if helped else self.ground.fording[self.side])
        return toll + self.hex_cost(to, route)

    @cached_property
    def unsettled(self) -> set[Hex]:
        """Wherever `step` turns on more than the kind of force and the traffic."""
        banks = (hex for bridge in self.at.state.blown for hex in ends(bridge))
        marked = {*self.gassed, *self.fallout, *self.wrecked}
        return {
            NOWHERE,
            *(self.at.stacks.keys() - self.friends),
            *self.engineers,
            *self.zone,
            *banks,
            *marked,
        }

    @cached_property
    def traffic(self) -> dict[Hex, int]:
        """The hexes that friends make dearer (5.32, 5.33): 1 for a friend beside, plus 2 for one in."""
        found = {near: 1 for hex in self.friends if self.bulky for near in self.ground.road_ends[hex]}
        return found | {hex: 2 + found.get(hex, 0) for hex in self.friends}

    @cached_property
    def _busy(self) -> set[Hex]:
        return self.unsettled.union(self.traffic)

    @cached_property
    def _settled(self) -> StepCosts:
        kind = self.side, frozenset(self.gaits), self.wades, self.bridges_itself, self.may_exit
        return self.ground.step_costs.setdefault(kind, StepCosts({}, {}))

    def steps(self, hex: Hex) -> list[tuple[Hex, int]]:
        """Each `step` that can be taken on from a hex. All forces of a kind share most of the work."""
        quiet = hex not in self._busy and self._busy.isdisjoint(self.ground.links.get(hex, ()))
        known = self._settled.quiet if quiet else self._steps
        if hex not in known:
            known[hex] = self._work_out(hex)
        return known[hex]

    def _work_out(self, hex: Hex) -> list[tuple[Hex, int]]:
        unsettled, traffic, found = self.unsettled, self.traffic, []
        known = {} if hex in unsettled else self._settled.single.setdefault(hex, {})
        for to in () if hex in self.zone else self.neighbours(hex):
            if to in unsettled:
                cost = self.step(hex, to)
            else:
                key = to, traffic.get(to, 0)
                cost = known.get(key) or known.setdefault(key, self.step(hex, to))
            if isinstance(cost, int):
                found.append((to, cost))
        return found

    def hex_cost(self, to: Hex, route: str) -> int:
        """A stack pays what its dearest unit would."""
        ground, occupied = self.ground, to in self.friends
        route, times = (self.at.route(route, to), self.at.dearness(to)) if to in self.wrecked else (route, 1)
        crowded = route == "road" and self.bulky and not self.friends.isdisjoint(ground.road_ends[to])
        return max(
            ground.cost(to, route, self.side, motorized, occupied, crowded) * times
            + ground.surcharge(route * motorized) * flipped
            for motorized, flipped in self.gaits
        )

    def _wreckage(self, entry: Hex) -> int:
        """What a nuclear attack or an atomic demolition adds to the cost of an entry hex (24.34, 24.73)."""
        rate = self.ground.rates[self.at.board.exits.get(entry, "road")]
        cost = self.ground.entering[self.side][entry] if entry in self.at.state.craters else rate
        return cost * self.at.dearness(entry) - rate

    def neighbours(self, hex: Hex) -> list[Hex]:
        if hex in (NOWHERE, EXIT):
            return [] if hex else self.entries
        return [*self.ground.links[hex], *[EXIT] * (hex in self.at.theatre.exits[self.side])]

    def stop_refusal(self, hex: Hex) -> Refusal | None:
        """Overstacking is not refused: it only costs units if it lasts (7.0)."""
        if hex != EXIT and (refusal := columns.file_refusal(self.at, self.units[0], hex)):
            return refusal
        if hex not in self.friends:
            return None
        if mixed(self.at, joined(self.at, self.units, hex)):
            return Refusal("7.12", f"{label(hex)} holds a unit of another nationality.")
        return columns.company_refusal(self.at, self.units, hex)

    def end(self, route: Route) -> Hex:
        return route.path[-1] if route.path else self.start

    def extend(self, route: Route, to: Hex) -> Route | Refusal:
        """`route` with one more step."""
        if (bound := self.ahead[len(route.path) :]) and to != bound[0]:
            return Refusal("17.23", f"Its column went on by {label(bound[0])}.")
        cost = self.step(self.end(route), to, not route.path)
        if isinstance(cost, Refusal):
            return cost
        if route.cost + cost > self.left:
            sums = f"{points(route.cost + cost)} OP, and the force has {points(self.left)}"
            return Refusal("5.1", f"Reaching {spot(to)} costs {sums}.")
        return Route((*route.path, to), route.cost + cost)

    def onward(self, route: Route | None = None) -> dict[Hex, Route]:
        """The cheapest way on from the end of `route` to each hex within reach, stopping place or not."""
        route = route or Route()
        if route not in self._onward:
            self._onward[route] = self._search(route)
        return self._onward[route]

    def _search(self, route: Route) -> dict[Hex, Route]:
        found = dict[Hex, Route]()
        for to in self.ahead[len(route.path) :]:
            longer = self.extend(route, to)
            if isinstance(longer, Refusal):
                return found
            route = longer
            found.setdefault(to, route)
        origin, first = self.end(route), not route.path
        opening = [(to, self.step(origin, to, first)) for to in self.neighbours(origin)]

        def steps(avoided: Collection[Hex], hex: Hex) -> list[tuple[Hex, int]]:
            if hex == origin:
                return [(to, cost) for to, cost in opening if isinstance(cost, int)]
            return [] if hex in avoided else self.steps(hex)

        # A dearer way is better than one through air interdiction (14.2).
        markers = map(int, self.at.state.sky.interdiction)
        bombed = {hex for hex in markers if hex != origin and sky.interdiction(self.at, self.side, [hex])}
        for avoided in (bombed, ()) if bombed else [()]:
            search = reach({origin: route.cost}, partial(steps, avoided), self.left)
            paths = {origin: route.path}
            for hex in sorted(search.previous, key=search.costs.__getitem__):  # every step costs something
                paths[hex] = (*paths[search.previous[hex]], hex)
                if hex not in found:
                    found[hex] = Route(paths[hex], search.costs[hex])
        return found

    def destinations(self, route: Route | None = None) -> dict[Hex, Route]:
        """Those in which it may stop."""
        ways = self.onward(route)
        doubtful = ways if self.units[0].column else self.friends.intersection(ways)
        refused = set(filter(self.stop_refusal, doubtful))
        return {hex: way for hex, way in ways.items() if hex not in refused}

    def can_move(self) -> bool:
        near = (to for to in self.neighbours(self.start) if isinstance(self.extend(Route(), to), Route))
        return any(not self.stop_refusal(to) for to in near) or bool(self.destinations())

    def through(self, waypoints: Sequence[Hex]) -> Route | Refusal:
        """An adjacent waypoint is stepped into if it can be; any other is reached by the cheapest way."""
        route = Route()
        for to in waypoints:
            step = self.extend(route, to) if to in self.neighbours(self.end(route)) else None
            way = step if isinstance(step, Route) else self.onward(route).get(to)
            if way is None:
                return step if isinstance(step, Refusal) else self._why_not(route, to)
            route = way
        return route

    def _why_not(self, route: Route, to: Hex) -> Refusal:
        hex = self.end(route)
        if to != EXIT and to not in self.ground.links:
            return Refusal("5.41", f"{label(to)} is not in play.")
        if hex == NOWHERE and (refusal := columns.shut_refusal(self.at, self.units[0], to)):
            return refusal
        if to == hex:
            return Refusal("5.1", f"The force is in {spot(to)} already.")
        if hex in self.zone and (route.path or not self.fresh):
            return _STOPPED
        if to == EXIT and not (self.may_exit and self.at.theatre.exits[self.side]):
            return _NO_EXIT
        if self.at.held_by(to, 1 - self.side):
            return _HELD
        if to in self.at.theatre.barred[self.side]:
            return _BARRED
        if self.disengaged and to in self.zone:
            return _DISENGAGED
        if to in self.fallout:
            return FALLOUT
        if self.ahead[len(route.path) :]:
            return Refusal("17.23", f"{spot(to)} is out of reach along the column's route.")
        return Refusal("5.1", f"{spot(to)} is out of reach with {points(self.left - route.cost)} OP.")


def going(at: Situation, units: Sequence[Unit]) -> Going | Refusal:
    refusal = force_refusal(at, units) or (None if units[0].hex else columns.turn_refusal(at, units[0]))
    return refusal or (_MIXED if mixed(at, units) else Going(at, units))


def can_move(at: Situation, units: Sequence[Unit]) -> bool:
    force = going(at, units)
    return isinstance(force, Going) and force.can_move()
