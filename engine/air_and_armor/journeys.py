"""The way to a hex that may be several turns off, on what the stack's side knows."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache

from engine.air_and_armor.movement import EXIT, Going, spot
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Activity, Unit
from engine.air_and_armor.terrain import QUARTERS, Ground
from engine.core.bridges import Bridge
from engine.core.hexes import Hex
from engine.core.paths import Reach, Steps, backwards, costs_to_go

DETOUR = 6 * QUARTERS  # what it is worth to go round a hex that is barred or under fire
FAR = 1 << 20


@lru_cache(maxsize=8)
def steps_in(ground: Ground, roads: bool, blown: frozenset[Bridge], built: frozenset[Bridge]) -> Steps:
    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        for to, way in ground.ways(hex).items():
            standing = way.hexside in ground.bridges and way.hexside not in blown
            if roads and way.road is not None and (standing or not way.hexside):
                yield to, way.road
            else:
                yield to, way.ground + (ground.bridge_cost if standing or way.hexside in built else way.river)

    return backwards(ground.board.hexes, steps)


def move_order(units: Sequence[Unit], path: Sequence[Hex]) -> str:
    lead, *others = (unit.id for unit in units)
    return " ".join(["move", lead, *map(spot, path), *["with"] * bool(others), *others])


class Journey:
    """What one stack can do now toward a goal. `via` is the part of its path that is settled already."""

    def __init__(
        self,
        at: Situation,
        stack: Sequence[Unit],
        activity: Activity,
        via: Sequence[Hex] = (),
        spent: int = 0,
    ) -> None:
        self.at, self.stack, self.via = at, stack, list(via)
        self.going = going = Going(at, stack, activity)
        self.start = via[-1] if via else going.start
        self.reach = going.reach(self.start, spent or going.spent)

    @cached_property
    def stops(self) -> dict[Hex, int]:
        return {
            hex: cost for hex, cost in self.reach.costs.items() if hex != EXIT and self.going.may_stop(hex)
        }

    def path(self, to: Hex) -> list[Hex]:
        return self.via if to == self.start else [*self.via, *self.reach.path(to)[1:]]

    def order(self, to: Hex) -> str:
        return move_order(self.stack, self.path(to))

    def to_go(self, goals: Collection[Hex]) -> Reach:
        at, going = self.at, self.going
        ways_in = steps_in(at.ground, going.roads, frozenset(at.state.blown), frozenset(at.state.military))
        cities = (hex for hex in at.theatre.cities if at.barred_city(hex, going.side))
        held = (unit.hex for unit in at.on_map(1 - going.side))
        shunned = frozenset(
            {
                *cities,
                *held,
                *(field.hex for field in at.state.mines),
                *(going.zone if going.infiltrates else going.near),
            }
        )
        return costs_to_go(ways_in, at.board.hexes.intersection(goals), shunned, DETOUR)

    def best_stop(self, goals: Collection[Hex]) -> Hex | None:
        """The end of this move that leaves least to do. None if it would do as well by staying."""
        costs = self.to_go(goals).costs
        mined = {field.hex for field in self.at.state.mines}.difference(goals)
        best = min(
            self.stops.keys() - mined,
            key=lambda hex: (costs.get(hex, FAR), self.stops[hex], hex),
            default=None,
        )
        return best if best and costs.get(best, FAR) < costs.get(self.start, FAR) else None
