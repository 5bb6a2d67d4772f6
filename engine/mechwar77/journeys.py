"""The way to a hex that may be several turns off, on what the unit's side knows."""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.paths import Reach, Steps, backwards, costs_to_go, reach
from engine.mechwar77.counters import Mobility
from engine.mechwar77.entry import admits, exit_refusal
from engine.mechwar77.movement import OFF, Routes, is_mined
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import capped, stack_refusal, way_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE, Ground

DETOUR = 24  # the half points that it is worth to go round a known enemy or minefield


@lru_cache(maxsize=8)
def ways_into(ground: Ground, mobility: Mobility) -> Steps:
    return backwards(ground.board.hexes, lambda hex: ground.usual(mobility, hex).items())


class Journey:
    """What one unit can do this turn toward a goal. `via` is the part of its path that is settled already."""

    def __init__(self, at: Situation, unit: Unit, via: Iterable[Hex] = ()) -> None:
        self.at, self.unit, self.via = at, unit, list(via)
        self.routes = routes = Routes(at, unit)
        self.spent = routes.cost(self.via)
        assert isinstance(self.spent, int), self.spent
        if self.via:
            steps = routes.steps(self.via[-1])
            first = {to: self.spent + cost for to, cost in steps if self.spent + cost <= routes.allowance}
            self.reach = reach(first, routes.steps, routes.allowance)
        else:
            self.reach = routes.reach()

    def path(self, to: Hex) -> list[Hex]:
        return self.via if [to] == self.via[-1:] else [*self.via, *self.reach.path(to)]

    def order(self, path: Iterable[Hex], off: bool = False) -> str:
        return " ".join(["move", self.unit.id, *map(label, path), *[OFF] * off])

    @cached_property
    def stops(self) -> list[Hex]:
        """Where it can end with no friend to be shifted and no mines to be met."""
        at, unit = self.at, self.unit
        ends = (hex for hex in self.reach.costs if not stack_refusal(at, unit, hex))
        return [hex for hex in ends if not is_mined(at, unit, hex)]

    @cached_property
    def _shunned(self) -> frozenset[Hex]:
        at, unit = self.at, self.unit
        hexes = [*(enemy.hex for enemy in at.on_map(1 - unit.side)), *(field.hex for field in at.state.mines)]
        hexes += capped(at, unit.side)
        return frozenset(hex for hex in hexes if way_refusal(at, unit, hex) or is_mined(at, unit, hex))

    def to_go(self, goals: Collection[Hex]) -> Reach:
        ways_in, in_play = (
            ways_into(self.at.theatre.ground, self.at.type(self.unit).mobility),
            self.at.board.hexes,
        )
        return costs_to_go(ways_in, in_play.intersection(goals), self._shunned, DETOUR)

    def best_stop(self, goals: Collection[Hex], among: Collection[Hex] = ()) -> Hex | None:
        """The end of this turn's move that leaves least to do; one of `among`, if that is any nearer."""
        costs, distance, here = self.to_go(goals).costs, self.at.grid.distance, self.unit.hex
        aim = min(goals, key=lambda goal: (distance(here or goal, goal), abs(goal - here)))

        def left(hex: Hex) -> tuple[int, int, int, Hex]:
            return costs.get(hex, IMPASSABLE), distance(hex, aim), self.reach.costs.get(hex, 0), hex

        now = left(here)[0] if here else IMPASSABLE
        ahead = [hex for hex in self.stops if hex in among and left(hex)[0] < now]
        return min(ahead or self.stops, key=left, default=None)

    def way_off(self) -> list[Hex] | None:
        """The cheapest path by which it can leave the map this turn."""
        routes, costs = self.routes, self.reach.costs
        if (self.via or self.unit.hex) and not routes.refusal(self.via, off=True):
            return self.via
        edges = (hex for hex in sorted(costs, key=costs.__getitem__) if self.at.board.edges_of(hex))
        return next((self.path(hex) for hex in edges if not routes.off_refusal(hex, costs[hex])), None)


def exit_hexes(at: Situation, unit: Unit) -> frozenset[Hex]:
    """Where the scenario lets this unit leave the map, now or later."""
    ways = (way for way in at.theatre.armies[unit.side].exits if at.state.turn <= way.to_turn)
    return frozenset().union(*(at.theatre.area(way.area) for way in ways if admits(at, way, unit)))


def no_way_off(at: Situation, unit: Unit) -> Refusal:
    """Why a unit has no `exit_hexes`."""
    reasons = (
        exit_refusal(at, unit, min(at.theatre.area(way.area))) for way in at.theatre.armies[unit.side].exits
    )
    return next(filter(None, reasons), Refusal("7.23", "The scenario gives you no way off the map."))
