"""Road blocks. No march may pass next to a unit (8.22), so each picket sends a runner across country."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from engine.air_and_armor import firepower
from engine.air_and_armor.computer import cordons, routes
from engine.air_and_armor.computer.objectives import objectives_of
from engine.air_and_armor.computer.runners import Dash, Runner, dash, won
from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.computer.stakes import Task
from engine.air_and_armor.missions import LEAD_RANGE
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Unit
from engine.air_and_armor.terrain import QUARTERS, Ground
from engine.core.hexes import Hex, label

WATCHED = 4  # the leading columns; the rest will find the same blocks
TRIED = 3  # the places for a picket at which a veteran works out the enemy's whole way round,
FOREMOST = 3  # for so many pickets of each activation
STRONG = 12  # a unit with this much fire should be ready to leave its block and attack
TRAVEL = 0.12  # the cost of a picket's own march, against as much delay to the enemy
GROUND = 3  # the cost of letting him reach ground that scores a point a step
Travel = Callable[[Unit], Mapping[Hex, int]]  # what it costs a unit to get to each hex that it could


class Block(NamedTuple):
    merit: float  # in quarters of a movement point
    hex: Hex
    unit: Unit


@lru_cache(maxsize=4096)
def _narrowness(ground: Ground, hex: Hex) -> float:
    """Roughly, the cost of going round a unit here, over that in the open."""
    grid = ground.board.grid
    round_it = [h for h in grid.within(hex, 2) if h in ground.board.hexes and grid.distance(h, hex) == 2]
    rivers = max(way.river for way in ground.ways(hex).values())
    return sum(ground.cost(each) - QUARTERS for each in round_it) / 4 + rivers / 5


class Roadblocks:
    """Pickets go one at a time on the best way that is left to the most pressing column."""

    def __init__(self, at: Sketch, runners: Sequence[Runner], travel: Travel, thorough: bool) -> None:
        self.at, self.runners, self.travel, self.thorough = at, runners[:WATCHED], travel, thorough
        self.posts: dict[str, Hex] = {}
        self.barred = routes.in_the_way(at, at.side)

    def man(self, units: Sequence[Unit], whim: Callable[[], float] = float) -> dict[str, Task]:
        at, free, tasks = self.at, list(units), dict[str, Task]()
        standing = [u.hex for u in at.ours if u not in units and not at.type(u).hq]
        walls = {*routes.barriers(at, at.enemy), *at.state.obstacles, *routes.ring(at, standing, 1)}
        dashes = {runner: dash(at, runner, walls) for runner in self.runners} if free else {}
        stale = set[Runner]()
        while free and dashes:
            runner = max(dashes, key=lambda each: self._urgency(each, dashes[each]))
            if runner in stale:  # a picket only slows him, so the others can wait to be worked out again
                stale.remove(runner)
                dashes[runner] = dash(at, runner, walls)
                continue
            blocks = sorted(self._blocks(runner, dashes, free, whim), key=lambda each: -each.merit)
            if not blocks:
                del dashes[runner]
                continue
            careful = self.thorough and len(self.posts) < FOREMOST
            _, hex, unit = self._tried(runner, blocks, walls) if careful else blocks[0]
            free.remove(unit)
            self.posts[unit.id] = hex
            tasks[unit.id] = self._task(runner, dashes[runner], hex, unit)
            walls |= (wall := routes.ring(at, [hex], 1))
            stale |= {each for each, way in dashes.items() if not wall.isdisjoint(way.path)}
        for unit in free:
            if fellows := self._fellows(unit):
                tasks[unit.id] = Task("stay with its regiment", routes.ring(at, fellows[:1], 1), 2, 1)
        return tasks

    def _turns(self, runner: Runner, way: Dash) -> float:
        return runner.due + 0.5 + way.spent[-1] / routes.MOVE

    def _urgency(self, runner: Runner, way: Dash) -> float:
        size = 1 if runner.run.award.at_once else min(runner.steps, 18) ** 0.5
        return float(size / self._turns(runner, way) ** 2)

    def _task(self, runner: Runner, way: Dash, hex: Hex, unit: Unit) -> Task:
        pressing = runner.run.award.at_once and self._turns(runner, way) < 2.5
        worth = 5 if pressing else min(2.5, 0.8 + runner.steps / 10)
        worth /= 2 if unit.steps * self.at.type(unit).fire >= STRONG else 1
        purpose = f"block the enemy's road at {label(hex)}"
        return Task(
            purpose, cordons.stands(self.at, hex) - self.barred, 1.5 * worth, worth / 2, shunned=self.barred
        )

    def _fellows(self, unit: Unit) -> list[Hex]:
        """The posts of its regiment, which has to stay together (4.48)."""
        types, parent = self.at.theatre.type_of, self.at.type(unit).parent
        return [hex for id, hex in self.posts.items() if unit.side == PACT and types[id].parent == parent]

    def _blocks(
        self, runner: Runner, dashes: Mapping[Runner, Dash], free: Sequence[Unit], whim: Callable[[], float]
    ) -> Iterator[Block]:
        """For each hex of his way, the unit that can best be there before him."""
        at, way = self.at, dashes[runner]
        others = [set(each.path) for each in dashes.values()]
        travels = [(unit, self.travel(unit), self._fellows(unit)) for unit in free]
        taken = routes.ring(at, list(self.posts.values()), 1)
        grounds = [run for run in objectives_of(at.theatre).runs[at.enemy] if not (run.exits or won(at, run))]
        for hex, spent in zip(way.path, way.spent, strict=True):
            moves = min(at.turns_left, runner.due + max(1, ceil(spent / routes.MOVE)))
            able = [
                (TRAVEL * costs[hex] + unit.steps * at.type(unit).fire / 12, number)
                for number, (unit, costs, fellows) in enumerate(travels)
                if costs.get(hex, 999) <= max(routes.MOVE, moves * routes.PACE)
                and all(at.grid.distance(hex, other) <= LEAD_RANGE for other in fellows)
            ]
            if able and hex not in self.barred and hex not in taken:
                cost, number = min(able)
                unit, shared = free[number], sum(hex in path for path in others)
                cover = firepower.defense(at, unit, hex, True) - at.type(unit).defense
                cover += at.theatre.advanced * max(map(at.hiding, cordons.stands(at, hex)))
                road = 4 * (hex in at.board.roads)
                cost += GROUND * sum(run.a_step + run.once / 5 for run in grounds if hex in run.hexes)
                merit = _narrowness(at.ground, hex) + road + 2 * shared + 0.7 * cover - cost + whim()
                yield Block(merit, hex, unit)

    def _tried(self, runner: Runner, blocks: Sequence[Block], walls: set[Hex]) -> Block:
        """Of the likeliest places, well apart, that which really delays him most."""
        at, picked = self.at, list[Block]()
        for block in blocks:
            if len(picked) < TRIED and at.apart(block.hex, (each.hex for each in picked)) > 3:
                picked.append(block)
        if len(picked) == 1:
            return picked[0]
        return max(
            picked,
            key=lambda b: b.merit / 2 + dash(at, runner, walls | routes.ring(at, [b.hex], 1)).spent[-1],
        )
