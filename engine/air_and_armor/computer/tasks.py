"""The plan of campaign: where each fighting unit is bound, and which hexes are worth an attack."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from engine.air_and_armor import victory
from engine.air_and_armor.computer import cordons, routes
from engine.air_and_armor.computer.objectives import Lifeline, Run, objectives_of
from engine.air_and_armor.computer.sketch import Sketch, by_hex
from engine.air_and_armor.kit import RIVERS
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Bridge, Unit
from engine.air_and_armor.terrain import bridge_at
from engine.core.eyes import Side
from engine.core.hexes import Hex, label

NOBODY = frozenset[Hex]()


class Task(NamedTuple):
    purpose: str  # it follows "to"
    goals: frozenset[Hex]
    pull: float  # the worth of a whole march toward them
    prize: float = 0.0  # of ending the move in one
    exits: bool = False
    shunned: frozenset[Hex] = NOBODY


class Post(NamedTuple):
    task: Task
    on_the_road: bool  # it cuts a line, which an airmobile unit cannot


class Approach(NamedTuple):
    """The way by which an enemy stack is likely to come."""

    steps: int
    path: list[Hex]
    costs: dict[Hex, int]  # still to go


class Campaign:
    def __init__(self, at: Sketch, thorough: bool, earlier: "Campaign | None" = None) -> None:
        self.at, self.thorough, self.objectives = at, thorough, objectives_of(at.theatre)
        self.shunned = routes.in_the_way(at, at.side)
        self.last = at.turns_left == 1
        self.bounties: dict[Hex, float] = {}  # for clearing the enemy out of a hex
        self.tasks: dict[str, Task] = {}
        self.unmanned: list[Post] = []
        self._hunted: list[Hex] = []
        kept = earlier and earlier.at.turns_left == at.turns_left > 1
        self._cordons: dict[Lifeline, list[Post]] = earlier._cordons if earlier and kept else {}
        self._value_cities()
        self._value_lines()
        if thorough:
            self._value_runners()
        free = [unit for unit in at.fighters(at.of(at.side)) if not self._sent_running(unit)]
        self._man_posts(free)
        self._send_hunting([unit for unit in free if unit.id not in self.tasks])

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

    def _line_worth(self, line: Lifeline) -> float:
        return line.once + line.a_hex * len(self.holds(line.owner, line.cities))

    def _value_lines(self) -> None:
        at = self.at
        self.line: list[Hex] = []
        for line in self.objectives.lifelines:
            if line.owner == at.side and (held := self.holds(at.side, line.cities)):
                self.line += (path := cordons.clearest_line(at, at.side, held, line.sources))
                cutters = [unit for hex in path for unit in (*at.at(hex), *at.zone(at.enemy).get(hex, ()))]
                hexes = sorted({u.hex for u in cutters if u.side == at.enemy and not at.type(u).airmobile})
                for hex in hexes:
                    share = self._line_worth(line) / len(hexes) / min(3, at.turns_left)
                    self.bounties[hex] = self.bounties.get(hex, 0) + share

    def _value_runners(self) -> None:
        """Anything that could soon end the game by leaving the map has to be stopped (31.17)."""
        at = self.at
        for run in (run for run in self.objectives.runs[at.enemy] if run.award.at_once):
            costs = routes.to_go(at, run.hexes).costs
            near = {u.hex for u in at.theirs if run.suits(at.type(u)) and costs[u.hex] <= 2 * routes.MOVE}
            self.bounties |= {hex: 2 + 10 * (costs[hex] <= routes.MOVE) for hex in sorted(near)}

    # Ground to reach

    def _runs(self, side: Side, unit: Unit) -> list[tuple[Run, float]]:
        """Those that it could make in time, each with the turns that it would take."""
        at, found = self.at, []
        for run in self.objectives.runs[side]:
            crossed = run.award.count == "crossings" and victory.score(at, run.award, at.side).number
            if run.suits(at.type(unit)) and not crossed:
                costs = routes.to_go(at, run.hexes).costs
                starts = [unit.hex] if unit.hex else at.contingent(unit).entries or [at.start(unit)]
                turns = min(costs[hex] for hex in starts) / (4 if at.type(unit).on_foot else routes.MOVE)
                found += [(run, turns)] * (turns <= at.turns_left)
        return found

    def running(self, unit: Unit) -> Task | None:
        """The farthest ground that scores, for all that is scored on the way."""
        at, runs = self.at, self._runs(self.at.side, unit)
        if self.objectives.lifelines:  # then one unit is enough, and only once time is short
            runs = [(run, turns) for run, turns in runs if run.a_step or self._falls_to(unit, run, turns)]
        if not runs:
            return None
        run, turns = max(runs, key=lambda each: (each[1], each[0].exits))
        share = min(1, unit.steps / 6) * (1 if run.award.at_once else 0.3)
        worth = sum(
            each.a_step * unit.steps + each.once * max(share, self.leads(unit, each)) for each, _ in runs
        )
        if not turns and not run.exits and at.turns_left > 2 and not run.once:
            return None  # it is there already, and free to fight
        urgency = max(0.35, min(1, (turns + 1) / at.turns_left))
        prize = worth * (1 if self.last else 0.5 if run.exits else 0.15)
        purpose = "leave the map where that scores" if run.exits else "reach the ground that scores"
        return Task(purpose, run.hexes, worth * urgency * 0.6, prize, run.exits, self.shunned)

    def leads(self, unit: Unit, run: Run) -> bool:
        """Whether it is one of the two best placed to win what anybody can win."""
        if not self.thorough or not run.once:
            return False
        at, costs = self.at, routes.to_go(self.at, run.hexes).costs
        ranked = sorted((costs[u.hex], u.id) for u in at.ours if u.steps and run.suits(at.type(u)))
        return any(id == unit.id for _, id in ranked[:2])

    def _falls_to(self, unit: Unit, run: Run, turns: float) -> bool:
        at, costs = self.at, routes.to_go(self.at, run.hexes).costs
        able = [each for each in at.fighters(at.ours) if run.suits(at.type(each))]
        nearest = min(able, key=lambda each: (costs[each.hex], -each.steps), default=None)
        return unit is nearest and turns > 0 and turns + 2 >= at.turns_left

    def _sent_running(self, unit: Unit) -> bool:
        if task := self.running(unit):
            self.tasks[unit.id] = task
        return bool(task)

    # Posts to man

    def _garrisons(self) -> Iterator[Post]:
        at = self.at
        enemies = {at.start(unit) for unit in at.fighters(at.of(at.enemy))}
        able = (
            u
            for u in at.fighters(at.theirs)
            if not (self.last and at.type(u).formation in at.state.activated)
        )
        threats = [routes.striking_range(at, unit.hex) for unit in able if not at.is_shattered(unit)]
        for hex in self.holds(at.side, frozenset(self.cities)):
            outer = any(near not in at.theatre.cities for near in at.board.neighbours(hex))
            if (outer or at.side == PACT) and (away := at.apart(hex, enemies)) <= 12:
                worth = min(4, self.cities[hex]) * (1 - away / 24)
                if self.thorough and not any(hex in reach for reach in threats):
                    worth *= 0 if self.last else 0.5
                yield Post(Task(f"hold {label(hex)}", frozenset([hex]), worth, worth), False)

    def _cordon(self, line: Lifeline, free: list[Unit]) -> list[Post]:
        """Round the one town of the line that repays it best."""
        at, best = self.at, list[Post]()
        able = [unit for unit in free if not at.type(unit).airmobile and not (self.last and unit.used)]
        near = routes.nearness(at, [at.start(unit) for unit in able])
        foes = routes.ring(at, [unit.hex for unit in at.fighters(at.theirs)], 2)
        fixed = [unit for unit in at.ours if self.last and unit.used and not at.type(unit).airmobile]
        zone = at.zone(at.side)
        shut = {unit.hex for unit in fixed} | {hex for hex in zone if any(u in fixed for u in zone[hex])}

        def price(hex: Hex) -> int:
            if hex in shut or at.barred_city(hex, line.owner):
                return 0
            away, walled = near.get(hex, 99), at.held_by(hex, at.enemy) or at.barred_city(hex, at.side)
            beyond = min(20, 2 * max(0, away - 4 * at.turns_left))
            return 3 + min(3, away // 3) + beyond + 6 * walled + 2 * (hex in foes)

        towns: dict[str, list[Hex]] = {}
        for hex in self.holds(line.owner, line.cities):
            towns.setdefault(at.board.place_of.get(hex, "") * (not line.once), []).append(hex)
        counters = sum(min(unit.steps, 1 + len(at.spares(at.type(unit)))) for unit in able)
        for hexes in (each for each in towns.values() if line.once + line.a_hex * len(each) >= 3):
            places = cordons.stations(at, cordons.narrows(at, hexes, line.sources, price))
            worth = (line.once + line.a_hex * len(hexes)) / max(1, len(places))
            if places and len(places) <= counters and worth > max([0.8, *(p.task.prize for p in best)]):
                purpose = f"cut the enemy's line to {at.board.place_of.get(hexes[0], label(hexes[0]))}"
                pull, prize = min(4, 1.5 * worth), 2 * worth if self.last else min(3, worth)
                best = [Post(Task(purpose, each, pull, prize, False, self.shunned), True) for each in places]
        return best

    def _man_posts(self, free: list[Unit]) -> None:
        at, posts = self.at, list(self._garrisons())
        for line in self.objectives.lifelines:
            if line.owner == at.enemy and free and line not in self._cordons:
                self._cordons[line] = self._cordon(line, free)
            posts += self._cordons.get(line, [])

        def merit(post: Post, unit: Unit) -> float:
            kind, away = at.type(unit), at.apart(at.start(unit), post.task.goals)
            if post.on_the_road:
                able = not kind.airmobile and not (self.last and unit.used)
                return able * (50 - away) + post.task.pull * able
            suited = (kind.infantry or not away) and (
                not self.thorough or unit.steps < 3 + 3 * post.task.pull
            )
            return (
                (suited or at.is_shattered(unit))
                * post.task.pull
                * (40 if post.task.pull > 2 else 1)
                * (1 - away / 10)
            )

        pairs = [(merit(post, unit), n, unit.id) for n, post in enumerate(posts) for unit in free]
        manned = set()
        for worth, n, id in sorted(pairs, key=lambda pair: -pair[0]):
            if worth > 0.3 and n not in manned and id not in self.tasks:
                manned.add(n)
                self.tasks[id] = posts[n].task
        self.unmanned = [post for n, post in enumerate(posts) if n not in manned]

    # The enemy to meet

    @cached_property
    def approaches(self) -> list[Approach]:
        """Of each enemy stack that has ground to reach or a city to take, the nearest to it first."""
        at, found = self.at, []
        cities = frozenset(self.holds(at.side, frozenset(self.cities)))
        waiting = [unit for unit in at.of(at.enemy) if not unit.hex and at.contingent(unit).entries]
        for stack in by_hex(at.fighters([*at.theirs, *waiting])):
            runs = self._runs(at.enemy, stack[0])
            goals = max(runs, key=lambda each: each[1])[0].hexes if runs else cities
            if goals and not at.type(stack[0]).on_foot:
                field = routes.to_go(at, goals, routes.in_the_way(at, at.enemy) - at.near(at.side))
                starts = [stack[0].hex] if stack[0].hex else sorted(at.contingent(stack[0]).entries)
                path = routes.route(field, min(starts, key=field.costs.__getitem__))
                found.append(Approach(sum(map(at.strength, stack)), path, field.costs))
        return sorted(found, key=lambda each: each.costs[each.path[0]])

    @cached_property
    def _ways(self) -> list[list[Hex]]:
        at = self.at
        bound = [(unit, self.tasks[unit.id]) for unit in at.of(at.side) if unit.id in self.tasks]
        going = [
            (unit, task)
            for unit, task in bound
            if task.goals != at.board.hexes and not at.type(unit).airmobile
        ]
        return [routes.route(routes.to_go(at, task.goals, task.shunned), at.start(u)) for u, task in going]

    @cached_property
    def roads_wanted(self) -> set[Hex]:
        return {hex for path in self._ways for hex in path}

    @cached_property
    def bridges_wanted(self) -> list[Bridge]:
        return list(dict.fromkeys(bridge for path in self._ways for bridge in self.crossings(path)))

    def crossings(self, path: list[Hex]) -> list[Bridge]:
        return [bridge_at(a, b) for a, b in pairwise(path) if self.at.ground.river(a, b)]

    def _send_hunting(self, units: list[Unit]) -> None:
        at, teams = self.at, dict[str, list[Unit]]()
        for unit in units:
            kind = at.type(unit)
            teams.setdefault(f"{kind.formation} {kind.infantry and at.side == PACT}", []).append(unit)
        for team in teams.values():
            starts = [at.start(unit) for unit in team]
            middle = min(starts, key=lambda hex: sum(at.grid.distance(hex, other) for other in starts))
            task = self._intercepting(middle) or self._hunting(middle, at.type(team[0]).infantry)
            for unit in team:
                weight = unit.steps * (0.1 if at.is_shattered(unit) else 1)  # it may not attack (14.21)
                self.tasks[unit.id] = task._replace(pull=task.pull * weight, prize=task.prize * weight)

    def _intercepting(self, middle: Hex) -> Task | None:
        """To the first hex of a runner's road that we can reach before him."""
        at = self.at
        moving = [each for each in self.approaches if len(each.path) > 1]
        if not moving or not self.objectives.runs[at.enemy] or self.objectives.lifelines:
            return None
        if any(bounty > 10 and at.grid.distance(middle, hex) < 15 for hex, bounty in self.bounties.items()):
            return None
        ours, options = routes.to_go(at, frozenset([middle])).costs, []
        for steps, path, costs in moving:
            ahead = path[min(5, len(path) - 1) :]
            hex = next((h for h in ahead if ours[h] <= max(routes.PACE, costs[path[0]] - costs[h])), path[-1])
            beyond = path[path.index(hex) :]
            banks = [b for a, b in pairwise(beyond) if at.ground.river(a, b) == RIVERS[0]]
            if banks and self.thorough:  # he has to stop on the bank, where he can be attacked
                hex = beyond[min(beyond.index(banks[0]) + 2, len(beyond) - 1)]
            covered = sum(at.apart(other, path) <= 3 for other in self._hunted)
            options.append((ours[hex] / 2 + costs[path[0]] + 30 * covered - 3 * steps, hex))
        self._hunted.append(hex := min(options)[1])
        return Task(f"block the enemy's road at {label(hex)}", routes.ring(at, [hex], 2), 0.5, 0.15)

    def _hunting(self, middle: Hex, infantry: bool) -> Task:
        at, cities = self.at, self.holds(self.at.side, frozenset(self.cities))
        prey = {unit.hex: 0.0 for unit in at.theirs if unit.hex not in at.theatre.cities or infantry}
        prey = prey or {at.start(unit): 0.0 for unit in at.of(at.enemy)}
        prey |= {h: 3 * min(4, b) for h, b in self.bounties.items() if infantry or h not in at.theatre.cities}
        if not prey:
            return Task("stand fast", at.board.hexes, 0)
        hex = min(prey, key=lambda hex: (at.grid.distance(middle, hex) - prey[hex], hex))
        if not prey[hex] and self.objectives.lifelines and self.ahead and 8 < at.apart(hex, cities) < 99:
            home = min(cities, key=lambda city: at.grid.distance(city, hex))
            return Task(f"guard the roads to {label(home)}", routes.ring(at, [home], 5), 0.3, 0.1)
        keen = (1 + min(1.5, prey[hex] / 6)) * (1 + self.pressure * bool(prey[hex]))
        goals = routes.ring(at, [hex], 2 if hex in at.theatre.cities or (self.thorough and prey[hex]) else 4)
        return Task(f"close on {label(hex)}", goals, 0.35 * keen, 0.12 * keen)

    @cached_property
    def pressure(self) -> float:
        """From 0 to 1: how far the clock and the score call for risks."""
        if not self.thorough or self.ahead or not self.objectives.lifelines:
            return 0.0
        return min(1, 3 / self.at.turns_left) * (0.5 if self.objectives.step_points[self.at.side] else 1)

    @cached_property
    def ahead(self) -> bool:
        """Whether we would win, were the game to end now."""
        return victory.result(self.at, victory.sheet(self.at, self.at.side))[0] == self.at.side
