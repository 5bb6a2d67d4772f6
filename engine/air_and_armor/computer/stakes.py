"""The objectives as they stand now: what each hex is worth, and who can still reach what."""

from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from engine.air_and_armor import bridges, victory
from engine.air_and_armor.computer import cordons, routes
from engine.air_and_armor.computer.objectives import DECISIVE, Lifeline, Run, objectives_of
from engine.air_and_armor.computer.sketch import Sketch, by_hex
from engine.air_and_armor.movement import EXIT, Going
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Unit
from engine.core.bridges import Bridge, bridge_at
from engine.core.eyes import Side
from engine.core.hexes import Hex

NOBODY = frozenset[Hex]()
PROWLER = 0.15  # the share of a line's worth that rests on each enemy stack near it


class Task(NamedTuple):
    purpose: str  # it follows "to"
    goals: frozenset[Hex]
    pull: float  # the worth of a whole march toward them
    prize: float = 0.0  # of ending the move in one
    exits: bool = False
    shunned: frozenset[Hex] = NOBODY
    timed: bool = False  # the way is counted in whole marches


class Approach(NamedTuple):
    """The way by which an enemy stack is likely to come."""

    steps: int
    path: list[Hex]
    costs: dict[Hex, int]  # still to go


def aim(runs: list[tuple[Run, float]]) -> tuple[Run, float]:
    """The ground that scores most; or of equals the farthest, since the rest lies on the way."""
    return max(runs, key=lambda each: (each[0].award.at_once, each[0].exits, each[0].a_step, each[1]))


class Stakes:
    def __init__(self, at: Sketch, thorough: bool) -> None:
        self.at, self.thorough, self.objectives = at, thorough, objectives_of(at.theatre)
        self.shunned = routes.in_the_way(at, at.side)
        self.last = at.turns_left == 1
        self.bounties: dict[Hex, float] = {}  # for clearing the enemy out of a hex
        self._value_cities()
        self._value_lines()
        self._value_runners()

    def holds(self, side: Side, hexes: frozenset[Hex]) -> list[Hex]:
        return [hex for hex in sorted(hexes) if self.at.nato_city(hex) != (side == PACT)]

    def _value_cities(self) -> None:
        at = self.at
        self.cities = dict(self.objectives.cities)
        for side, hexes, points in self.objectives.footholds:
            held = self.holds(side, hexes)
            for hex in (held if len(held) < 3 else []) if held else hexes:
                self.cities[hex] += points / (1 + len(held)) / (1 if self.last else 3)
        for hex in self.holds(at.enemy, frozenset(self.cities)):
            self.bounties[hex] = self.cities[hex] * (1 if self.last else 1.3)

    def line_worth(self, line: Lifeline) -> float:
        return line.once + line.a_hex * len(self.holds(line.owner, line.cities))

    def _value_lines(self) -> None:
        at = self.at
        self.line: list[Hex] = []
        for line in self.objectives.lifelines:
            if line.owner == at.side and line.cities:
                held = self.holds(at.side, line.cities) or sorted(line.cities)
                self.line += (path := cordons.clearest_line(at, at.side, held, line.sources))
                shut = self._value_cutters(line, path)
                if shut and self.thorough:  # another road may be easier to open
                    other = cordons.clearest_line(at, at.side, held, line.sources, routes.ring(at, shut, 1))
                    self._value_cutters(line, other, shut)
                if not self.last:
                    self._value_prowlers(line, path)

    def _value_prowlers(self, line: Lifeline, path: list[Hex]) -> None:
        """Those who could cut it next are best caught one at a time, as they come up."""
        at = self.at
        open_road = frozenset(path) - routes.ring(at, line.cities, 1)
        near = routes.within(at, open_road, routes.barriers(at, at.enemy), routes.MOVE + routes.PACE)
        for unit in at.fighters(at.theirs):
            if unit.hex in near and unit.hex not in self.bounties and not at.type(unit).airmobile:
                nearness = 1 - near[unit.hex] / 3 / routes.MOVE
                self.bounties[unit.hex] = PROWLER * self.line_worth(line) * nearness

    def _value_cutters(self, line: Lifeline, path: list[Hex], valued: Collection[Hex] = ()) -> list[Hex]:
        at = self.at
        cutters = [unit for hex in path for unit in (*at.at(hex), *at.zone(at.enemy).get(hex, ()))]
        hexes = {unit.hex for unit in cutters if unit.side == at.enemy and not at.type(unit).airmobile}
        for hex in sorted(hexes.difference(valued)):
            share = self.line_worth(line) / len(hexes) / min(3, at.turns_left)
            self.bounties[hex] = self.bounties.get(hex, 0) + share
        return sorted(hexes)

    def _value_runners(self) -> None:
        """Anything that could soon end the game by leaving the map has to be stopped (31.17)."""
        at = self.at
        for run in (run for run in self.objectives.runs[at.enemy] if run.award.at_once):
            costs = routes.to_go(at, run.hexes).costs
            near = {u.hex for u in at.theirs if run.suits(at.type(u)) and costs[u.hex] <= 2 * routes.MOVE}
            self.bounties |= {hex: 2 + 10 * (costs[hex] <= routes.MOVE) for hex in sorted(near)}

    # Ground to reach

    def runs(self, side: Side, unit: Unit) -> list[tuple[Run, float]]:
        """Those that it could make in time, each with the turns that it would take."""
        at, found = self.at, []
        moved = self.thorough and side == at.enemy and at.type(unit).formation in at.state.activated
        for run in self.objectives.runs[side]:
            crossed = run.award.count == "crossings" and victory.score(at, run.award, at.side).number
            if run.open_to(at.type(unit), at.state.shattered) and not crossed:
                costs = self._costs(side, run)
                starts = [unit.hex] if unit.hex else at.contingent(unit).entries or [at.start(unit)]
                turns = min(costs[hex] for hex in starts) / (4 if at.type(unit).on_foot else routes.MOVE)
                found += [(run, turns)] * (turns <= at.turns_left - moved)
        return found

    def _costs(self, side: Side, run: Run) -> Mapping[Hex, float]:
        if not self.thorough:
            return routes.to_go(self.at, run.hexes).costs
        shunned = self.shunned if side == self.at.side and run.exits else NOBODY
        return routes.timetable(self.at, run.hexes, run.exits, shunned)

    def running(self, unit: Unit) -> Task | None:
        """The farthest ground that scores, for all that is scored on the way."""
        at, runs = self.at, self.runs(self.at.side, unit)
        if self.objectives.lifelines:  # then one unit is enough, and only once time is short
            runs = [(run, turns) for run, turns in runs if run.a_step or self._falls_to(unit, run, turns)]
        elif self.thorough and self.objectives.step_points[at.enemy] and unit.hex:  # the rest can fight
            runs = [(r, t) for r, t in runs if r.a_step or r.exits or (t and self.leads(unit, r))]
        if self.last and unit.hex and not unit.used:  # now the very hexes matter
            stops = Going(at, [unit], "march").reach(unit.hex, 0).costs
            sure = [
                (r, t) for r, t in runs if (EXIT in stops if r.exits else not t or r.hexes & stops.keys())
            ]
            runs = sure or runs
        if not runs:
            return None
        # A crossing need not lie on the way to an exit, so the leaders see to it while there is time.
        due = [(r, t) for r, t in runs if r.award.count == "crossings" and t + 2 >= at.turns_left]
        run, turns = aim([(r, t) for r, t in due if self.leads(unit, r)] or runs)
        share = min(1, unit.steps / 6) * (1 if run.award.at_once else 0.3)
        worth = sum(
            each.a_step * unit.steps + each.once * max(share, self.leads(unit, each)) for each, _ in runs
        )
        if not turns and not run.exits and at.turns_left > 2 and not run.once:
            return None  # it is there already, and free to fight
        urgency = max(0.35, min(1, (turns + 1) / at.turns_left))
        prize = worth * (1 if self.last else 0.5 if run.exits else 0.15)
        purpose = "leave the map where that scores" if run.exits else "reach the ground that scores"
        return Task(purpose, run.hexes, worth * urgency * 0.6, prize, run.exits, self.shunned, self.thorough)

    def leads(self, unit: Unit, run: Run) -> bool:
        """Whether it is one of the two best placed to win what anybody can win."""
        if not self.thorough or not run.once:
            return False
        at, costs = self.at, routes.to_go(self.at, run.hexes).costs
        able = at.ours if run.award.at_once else at.fighters(at.ours)
        able = [u for u in able if u.steps and run.open_to(at.type(u), at.state.shattered)]
        ranked = sorted((costs[u.hex], u.id) for u in able)
        return any(id == unit.id for _, id in ranked[:2])

    def _falls_to(self, unit: Unit, run: Run, turns: float) -> bool:
        at, costs = self.at, routes.to_go(self.at, run.hexes).costs
        able = [each for each in at.fighters(at.ours) if run.suits(at.type(each))]
        nearest = min(able, key=lambda each: (costs[each.hex], -each.steps), default=None)
        return unit is nearest and turns > 0 and turns + 2 >= at.turns_left

    # The enemy to meet

    @cached_property
    def approaches(self) -> list[Approach]:
        """Of each enemy stack that has ground to reach or a city to take, the nearest to it first."""
        at, found = self.at, []
        cities = frozenset(self.holds(at.side, frozenset(self.cities)))
        waiting = [unit for unit in at.of(at.enemy) if not unit.hex and at.contingent(unit).entries]
        for stack in by_hex(at.fighters([*at.theirs, *waiting])):
            runs = self.runs(at.enemy, stack[0])
            goals = aim(runs)[0].hexes if runs else cities
            if goals and not at.type(stack[0]).on_foot:
                field = routes.to_go(at, goals, routes.barriers(at, at.enemy))
                starts = [stack[0].hex] if stack[0].hex else sorted(at.contingent(stack[0]).entries)
                path = routes.route(field, min(starts, key=field.costs.__getitem__))
                found.append(Approach(sum(map(at.strength, stack)), path, field.costs))
        return sorted(found, key=lambda each: each.costs[each.path[0]])

    @cached_property
    def bridgeheads(self) -> list[Bridge]:
        """The charged bridges of the Pact's best roads, which a unit at either end would disarm (16.1)."""
        at, paths = self.at, []
        charged = set(bridges.charged(at)) if at.side == PACT else set()
        if charged and (runs := self.objectives.runs[PACT]):
            field = routes.by_the_bridges(at, aim([(run, -len(run.hexes)) for run in runs])[0].hexes)
            starts = [{u.hex} for u in at.fighters(at.ours) if not at.type(u).airmobile]
            coming = (c for c in at.theatre.contingents if c.side == PACT and c.force.turn >= at.state.turn)
            for hexes in filter(None, [*starts, *(set(c.entries) for c in coming)]):
                paths.append(routes.route(field, min(sorted(hexes), key=field.costs.__getitem__)))
        found = dict.fromkeys(each for path in paths for each in self.crossings(path))
        return [each for each in found if each in charged]

    def crossings(self, path: list[Hex]) -> list[Bridge]:
        return [bridge_at(a, b) for a, b in pairwise(path) if self.at.ground.river(a, b)]

    @cached_property
    def pressure(self) -> float:
        """From 0 to 1: how far the clock and the score call for risks."""
        contested = self.line or any(line.owner == self.at.enemy for line in self.objectives.lifelines)
        if not self.thorough or not contested or self.ahead:
            return 0.0
        return min(1, 3 / self.at.turns_left) * (0.5 if self.objectives.step_points[self.at.side] else 1)

    @cached_property
    def desperation(self) -> float:
        """From 0 to 1: how little losses matter, when a line has to be opened or cut in the last turns."""
        decisive = any(line.once >= DECISIVE for line in self.objectives.lifelines)
        return 0.0 if self.at.turns_left > 3 or not self.pressure else 1.0 if decisive else self.pressure

    @cached_property
    def ahead(self) -> bool:
        """Whether we would win, were the game to end now."""
        return victory.result(self.at, victory.sheet(self.at, self.at.side))[0] == self.at.side
