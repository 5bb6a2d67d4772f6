"""Where a unit or stack can go, and at what cost (5, 6)."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from engine.core.errors import Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.paths import Reach
from engine.core.sharing import lazy
from engine.fifth_corps import columns, gas, sky
from engine.fifth_corps.operations import force_refusal, points_left
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import mixed
from engine.fifth_corps.state import Unit, points
from engine.fifth_corps.tariffs import ALONE, CROWDED, OCCUPIED, Damage, Mover, Tariff, tariff
from engine.fifth_corps.tariffs import EXIT as EXIT
from engine.fifth_corps.ways import STILL, route_to, routes, search
from engine.fifth_corps.ways import Route as Route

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


@cache
def spot(hex: Hex) -> str:
    return EXIT_WORD if hex == EXIT else label(hex)


class Going:
    """One force's movement from where it now stands."""

    def __init__(self, at: Situation, units: Sequence[Unit]) -> None:
        first = units[0]
        self.at, self.units, self.ground = at, units, at.ground
        self.side, self.start, self.left = first.side, first.hex, points_left(units)
        self.enemy = at.camps[1 - first.side]
        self.zone = self.enemy.zone
        self.fallout = at.fallout(first.side)
        self.ahead = columns.ahead(at, first) if first.column else []
        self.entries = [] if first.hex else columns.entries(at, first)
        self.bulky = len(units) > 1 or at.type(first).regiment  # 5.32
        self.wades = self.may_exit = self.fresh = True
        self.flipped = self.bridges_itself = False
        self.disengaged = first.hex in self.zone
        self.gaits: set[tuple[bool, bool]] = set()
        for unit in units:
            kind = at.type(unit)
            self.gaits.add((kind.motorized, unit.flipped))
            self.wades &= kind.line
            self.may_exit &= not (kind.airborne or kind.airmobile)  # 13.36, 15.44
            self.fresh &= not unit.spent
            self.flipped |= unit.flipped
            self.bridges_itself |= kind.engineer
            self.disengaged |= unit.disengaged
        self._searches: dict[tuple[Route, bool], Reach] = {}
        self._onward: dict[Route, dict[Hex, Route]] = {}
        self._stops: dict[Hex, Refusal | None] = {}

    def moved_on(self) -> None:
        """It has taken a step in earnest, and nothing else has changed. It is now good for `extend` only."""
        first = self.units[0]
        self.start, self.left, self.fresh = first.hex, points_left(self.units), False
        self.ahead, self.entries = columns.ahead(self.at, first) if first.column else [], []

    @lazy
    def friends(self) -> frozenset[Hex]:
        """The hexes of the rest of its side."""
        hexes = self.at.camps[self.side].hexes
        return hexes if len(self.at.at(self.start)) > len(self.units) else hexes - {self.start}

    @lazy
    def tariff(self) -> Tariff:
        state, gassed = self.at.state, gas.tolls(self.at, self.side)
        mover = Mover(self.ground, self.side, frozenset(self.gaits), self.wades, self.may_exit)
        return tariff(
            mover, Damage((*state.blown,), (*state.craters,), (*state.blasted,), (*gassed.items(),))
        )

    @lazy
    def shut(self) -> frozenset[Hex]:
        """The hexes that it may not enter for the moment. `_entry_refusal` says why."""
        hexes = self.enemy.sway if self.disengaged else self.enemy.hexes
        return hexes.union(self.fallout) if self.fallout else hexes

    def _entry_refusal(self, to: Hex) -> Refusal | None:
        if to not in self.shut:
            return _BARRED if to in self.ground.barred[self.side] else None
        if to in self.enemy.hexes:
            return _HELD
        if to in self.ground.barred[self.side]:
            return _BARRED
        return _DISENGAGED if self.disengaged and to in self.zone else FALLOUT

    def step(self, hex: Hex, to: Hex, first: bool = False) -> int | Refusal:
        """The cost in halves of going to an adjacent hex. `first` is for the first step of an order."""
        toll = 0
        if hex in self.zone:
            if not (first and self.fresh):
                return _STOPPED
            if to in self.zone:
                return _ZONE_TO_ZONE
            toll = self.ground.leaving + self.ground.surcharge() * self.flipped
        if refusal := self._entry_refusal(to):
            return refusal
        if hex == NOWHERE and to in self.entries:
            return (
                gas.tolls(self.at, self.side).get(to, 0)
                + columns.entry_cost(self.at, to)
                + self._wreckage(to)
            )
        for near, least, costs in self.tariff[hex]:
            if near == to:
                return toll + (self._cost(hex, to, costs) if costs else least)
        return _NO_EXIT if to == EXIT else _RIVER if hex else _NO_ENTRY

    def _cost(self, hex: Hex, to: Hex, costs: tuple[int, ...]) -> int:
        """Which of the costs of a `Fare` applies."""
        if len(costs) == 2:
            engineers = self.at.engineers(self.side)
            return costs[self.bridges_itself or hex in engineers or to in engineers]
        if to in self.friends:
            return costs[OCCUPIED]
        road = (hex,) if to == EXIT else self.ground.same_road[to]  # 5.42
        return costs[CROWDED if self.bulky and not self.friends.isdisjoint(road) else ALONE]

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
        if hex not in self._stops:
            self._stops[hex] = self._stop_refusal(hex)
        return self._stops[hex]

    def _stop_refusal(self, hex: Hex) -> Refusal | None:
        if self.units[0].column and hex != EXIT and (refusal := self._file.refusal(hex)):
            return refusal
        if hex not in self.friends:
            return None
        if self.side != PACT and mixed(self.at, [*self.units, *self.at.stacks[hex]]):
            return Refusal("7.12", f"{label(hex)} holds a unit of another nationality.")
        return columns.company_refusal(self.at, self.units, hex)

    @lazy
    def _file(self) -> columns.File:
        return columns.File(self.at, self.units[0])

    def _refused(self, hexes: Collection[Hex]) -> Iterable[Hex]:
        """Those of these hexes in which it may not stop. Few need a close look."""
        if self.units[0].column:
            return filter(self.stop_refusal, hexes)
        return () if self.side == PACT else filter(self.stop_refusal, self.friends.intersection(hexes))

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

    def _in_column(self, route: Route) -> tuple[dict[Hex, Route], Route | None]:
        """The hexes of its column's route that it can reach, and the end if it gets so far (17.23)."""
        found: dict[Hex, Route] = {}
        for to in self.ahead[len(route.path) :]:
            longer = self.extend(route, to)
            if isinstance(longer, Refusal):
                return found, None
            route = longer
            found.setdefault(to, route)
        return found, route

    def _search(self, route: Route, wary: bool = False) -> Reach:
        """A `wary` search goes on from no hex that is interdicted."""
        if (found := self._searches.get((route, wary))) is None:
            origin, first = self.end(route), not route.path
            usual = origin and origin not in self.zone and not wary
            opening = (
                None if usual else [(to, self.step(origin, to, first)) for to in self.neighbours(origin)]
            )
            dead_ends = self.zone.keys() | self._bombed if wary else self.zone
            found = self._searches[route, wary] = search(
                origin, route.cost, opening, self.left, self.tariff, self.shut, dead_ends, self._cost
            )
        return found

    @lazy
    def _bombed(self) -> set[Hex]:
        """A dearer way is better than one through air interdiction (14.2)."""
        markers = map(int, self.at.state.sky.interdiction)
        return {hex for hex in markers if sky.interdiction(self.at, self.side, [hex])}

    def way(self, route: Route, to: Hex) -> Route | None:
        """One of the routes of `onward`."""
        found, start = self._in_column(route)
        if to in found or start is None or to not in self._search(start).previous:
            return found.get(to)
        way = route_to(start, self._search(start), to)
        if not self._bombed.isdisjoint(way.path) and to in (calm := self._search(start, wary=True)).previous:
            return route_to(start, calm, to)
        return way

    def onward(self, route: Route = STILL) -> dict[Hex, Route]:
        """The cheapest way on from the end of `route` to each hex within reach, stopping place or not."""
        if route not in self._onward:
            found, start = self._in_column(route)
            if start is not None:
                plain = self._search(start)
                calm = [] if self._bombed.isdisjoint(plain.previous) else [self._search(start, wary=True)]
                for each in (*calm, plain):
                    more = routes(start, self.end(start), each)
                    found = found | more | found if found else more
            self._onward[route] = found
        return self._onward[route]

    def destinations(self, route: Route = STILL) -> dict[Hex, Route]:
        """Those in which it may stop."""
        ways = self.onward(route).copy()
        for hex in list(self._refused(ways)):
            del ways[hex]
        return ways

    def stops(self, route: Route = STILL) -> set[Hex]:
        """The hexes of `destinations`."""
        found, start = self._in_column(route)
        hexes = {*found, *(() if start is None else self._search(start).previous)}
        return hexes.difference(self._refused(hexes))

    def can_move(self) -> bool:
        if self.start in self.zone and not self.fresh:
            return False
        for to in self.ahead[:1] or self.neighbours(self.start):
            cost = self.step(self.start, to, first=True)
            if isinstance(cost, int) and cost <= self.left and not self.stop_refusal(to):
                return True
        return bool(self.stops())

    def through(self, waypoints: Sequence[Hex], route: Route = STILL) -> Route | Refusal:
        """An adjacent waypoint is stepped into if it can be; any other is reached by the cheapest way."""
        for to in waypoints:
            step = self.extend(route, to) if to in self.neighbours(self.end(route)) else None
            way = step if isinstance(step, Route) else self.way(route, to)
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
        if refusal := self._entry_refusal(to):
            return refusal
        if self.ahead[len(route.path) :]:
            return Refusal("17.23", f"{spot(to)} is out of reach along the column's route.")
        return Refusal("5.1", f"{spot(to)} is out of reach with {points(self.left - route.cost)} OP.")


def going(at: Situation, units: Sequence[Unit]) -> Going | Refusal:
    refusal = force_refusal(at, units) or (None if units[0].hex else columns.turn_refusal(at, units[0]))
    return refusal or (_MIXED if mixed(at, units) else Going(at, units))


def can_move(at: Situation, units: Sequence[Unit]) -> bool:
    force = going(at, units)
    return isinstance(force, Going) and force.can_move()
