"""Where a force can go now, and its way to a hex that may be several phases off, on what its side knows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import Steps, costs_to_go
from engine.fifth_corps import columns, sky, supply
from engine.fifth_corps.forecasts import Forecast, forecast
from engine.fifth_corps.friction import recovery
from engine.fifth_corps.movement import EXIT, Going, Route, going, spot
from engine.fifth_corps.network import Traveller, ways
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import stacking_refusal
from engine.fifth_corps.state import ALLOWANCE, Unit

DETOUR = ALLOWANCE  # a hex that the enemy holds or controls costs about a phase
FAR = 1 << 20
NEARBY = 2 * ALLOWANCE  # how far round a goal is searched before the whole map is


class Leg(NamedTuple):
    """One Player Phase of a long way."""

    turn: int
    phase: int  # which of its side's phases in that turn, from 1
    route: Route
    forecast: Forecast


class Journey:
    """What one force can do in this phase. `via` is the part of its path that is settled already."""

    def __init__(self, force: Going, via: Route, subject: str = "") -> None:
        self.force, self.via, self.at, self.units = force, via, force.at, force.units
        self.subject = subject or " ".join(["move", *(unit.id for unit in force.units)])
        self.start = force.end(via)

    @cached_property
    def reach(self) -> dict[Hex, Route]:
        """Every hex in which it may stop, EXIT included, with the whole path and its cost."""
        settled = {self.start: self.via} if self.via.path and not self.force.stop_refusal(self.start) else {}
        return self.force.destinations(self.via) | settled

    @cached_property
    def stops(self) -> dict[Hex, Route]:
        """Those that it would not overstack."""
        crowded = {
            hex
            for hex in self.force.friends & self.reach.keys()
            if stacking_refusal(self.at, self.units, hex)
        }
        return {hex: route for hex, route in self.reach.items() if hex not in crowded}

    def order(self, to: Hex) -> str:
        return " ".join([self.subject, *map(spot, self.reach[to].path)])

    def forecast(self, to: Hex) -> Forecast:
        return forecast(self.at, self.units, self.reach[to])

    def to_go(self, goals: Collection[Hex], most: int = FAR) -> Mapping[Hex, int]:
        """Roughly, in halves, from each hex that has a way to one of `goals` for no more than `most`."""
        at, force, ground = self.at, self.force, self.at.ground
        ford = force.wades * (ground.bridging if force.bridges_itself else ground.fording[force.side])
        motorized, barred = all(gait for gait, _ in force.gaits), at.theatre.barred[force.side]
        ways_in = ways(
            Traveller(ground, force.side, motorized, ford, barred), frozenset(at.state.blown), True
        )
        ends = at.board.hexes.intersection([*goals, *(at.theatre.exits[force.side] if EXIT in goals else ())])
        return _to_go(ways_in, ends, at.camps[1 - force.side].sway, EXIT in goals, most)

    def best_stop(self, goals: Collection[Hex]) -> Hex | None:
        """The end of this move that leaves least to do, clear of interdiction if it can be.

        None if the force would do as well by staying.
        """
        # The goal follows the cursor, and searching the whole map would hold up each key.
        near = (hex for most in (NEARBY, FAR) for hex in self._nearer(goals, most))
        calm = (hex for hex in near if not sky.interdiction(self.at, self.force.side, self.stops[hex].path))
        ranked = chain(calm, self._nearer(goals, FAR))
        return next((hex for hex in ranked if not self.forecast(hex).doomed), None)

    def _nearer(self, goals: Collection[Hex], most: int) -> Iterator[Hex]:
        """The stops that leave less to do than staying would, and less than `most`, the best first."""
        costs = self.to_go(goals, most)
        now = min(costs.get(self.start, FAR), most)
        ranked = sorted(
            (left, way.cost, hex) for hex, way in self.stops.items() if (left := costs.get(hex, FAR)) < now
        )
        yield from (hex for _, _, hex in ranked)

    def legs(self, goal: Hex, spare: int = 1) -> list[Leg]:
        """The way to `goal`, or as near as it gets before the game ends, if nobody else moves.

        After this phase the force rests until the next turn rather than come within `spare` Friction Points
        of a maximum. It is taken to make every exit roll.
        """
        legs, turn, phase = list[Leg](), self.at.state.turn, self.at.state.phases // 2 + 1
        trip, units = self, list(self.units)
        while turn <= self.at.theatre.scenario.turns:
            worn = trip is not self and any(self.at.room(unit) <= spare for unit in units)
            stop = None if worn else trip.best_stop([goal])
            if stop:
                outcome = trip.forecast(stop)
                legs.append(Leg(turn, phase, trip.reach[stop], outcome))
                units = [Unit(u.id, u.side, stop, outcome.levels[u.id], flipped=True) for u in units]
                if stop == goal:
                    break
                phase += 1
            elif not units[0].hex or (phase == 1 and trip is not self and not worn):
                break
            else:
                turn, phase = turn + 1, 1
                then = supposing(self.at, units, turn)
                units = [Unit(u.id, u.side, u.hex, u.level - recovery(then, u)) for u in units]
            trip = Journey(Going(supposing(self.at, units, turn), units), Route())
        return legs


@lru_cache(maxsize=64)
def _to_go(
    ways_in: Steps, goals: frozenset[Hex], shunned: frozenset[Hex], leaving: bool, most: int
) -> dict[Hex, int]:
    costs = costs_to_go(ways_in, goals, shunned, DETOUR, most).costs.copy()
    # The search charges for entering a shunned hex, but a force that stops there has yet to pay.
    for hex in (shunned - goals) & costs.keys():
        costs[hex] += DETOUR
    costs[EXIT] = -1 if leaving else FAR
    return costs


def supposing(at: Situation, units: Sequence[Unit], turn: int) -> Situation:
    """The position with these in place of the units that have their ids. `at` is left as it is."""
    changed = {unit.id: unit for unit in units}
    state = replace(at.state, turn=turn, units=[changed.get(unit.id, unit) for unit in at.state.units])
    if turn != at.state.turn:  # these last for a turn only
        state.sky, state.blasted = replace(state.sky, interdiction={}), []
    then = Situation(at.theatre, at.options, state)
    then.share_camps(at, {unit.side for unit in units})
    return then


def journey(at: Situation, units: Sequence[Unit], via: Sequence[Hex] = ()) -> Journey | Refusal:
    """For a unit, a stack or a reinforcement at the edge. `via` are waypoints, as in the order to move."""
    return _begin(going(at, units), via)


def _begin(force: Going | Refusal, via: Sequence[Hex], subject: str = "") -> Journey | Refusal:
    if isinstance(force, Refusal):
        return force
    route = force.through(via)
    return route if isinstance(route, Refusal) else Journey(force, route, subject)


def column_journey(at: Situation, name: str, via: Sequence[Hex] = ()) -> Journey | Refusal:
    """That of a column's next unit. Its `order` brings the whole column on."""
    trip = _begin(next_in(at, name), via, f"column {name}")
    if isinstance(trip, Journey):
        trip.reach.pop(EXIT, None)
    return trip


def next_in(at: Situation, name: str) -> Going | Refusal:
    column = columns.named(at, name)
    units = columns.still_to_come(at, column) if column else []
    force = going(at, units[:1]) if units else Refusal("17.2", "No such column is waiting to enter.")
    if isinstance(force, Going) and not force.ahead:
        force.wades = len(at.line(units)) == len(units)  # a way that the guns behind it can follow (5.34)
    return force


def closing_up(force: Going, length: int) -> Route | None:
    """As far along the first `length` hexes of its column's route as it can go without overstacking."""
    route, best = Route(), None
    for to in force.ahead[:length]:
        longer = force.extend(route, to)
        if isinstance(longer, Refusal):
            break
        route = longer
        if not force.stop_refusal(to) and not stacking_refusal(force.at, force.units, to):
            best = route
    return best


def column_stops(at: Situation, name: str, route: Route) -> dict[str, Hex]:
    """Where each unit would end if the column's next unit took `route`. Those left out stay at the edge."""
    files = [
        replace(each, path=[*each.path, *route.path[len(each.path) :]]) if each.name == name else each
        for each in at.state.columns
    ]
    state = replace(at.state, columns=files, entered=list(at.state.entered))
    then, stops = Situation(at.theatre, at.options, state, at), dict[str, Hex]()
    while isinstance(force := next_in(then, name), Going):
        way = closing_up(force, len(route.path)) if stops else route
        if not way or not way.path:
            break
        (unit,) = force.units
        stops[unit.id] = way.path[-1]
        state.entered.append(way.path[0])
        then = supposing(then, [replace(unit, hex=way.path[-1], along=len(way.path))], state.turn)
    return stops


class SupplyOverlay(NamedTuple):
    sources: frozenset[Hex]
    supplied: frozenset[Hex]  # where a motorized unit could trace a line from
    cut_off: list[Unit]  # those that would shed no friction


def supply_overlay(at: Situation, side: Side) -> SupplyOverlay:
    hexes = supply.supplied_hexes(at, side) - {unit.hex for unit in at.on_map(1 - side)}
    cut_off = [unit for unit in at.on_map(side) if not supply.in_supply(at, unit)]
    return SupplyOverlay(supply.sources(at, side), hexes - at.theatre.barred[side], cut_off)
