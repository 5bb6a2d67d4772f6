"""The plan of campaign: a task for each fighting unit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.air_and_armor import communications
from engine.air_and_armor.computer import cordons, routes, runners
from engine.air_and_armor.computer.blocks import STRONG, Roadblocks
from engine.air_and_armor.computer.objectives import Lifeline
from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.computer.stakes import Stakes, Task
from engine.air_and_armor.movement import Going
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.stacking import LIMIT
from engine.air_and_armor.state import Activity, Unit
from engine.air_and_armor.terrain import QUARTERS
from engine.core.bridges import Bridge
from engine.core.hexes import Hex, label

OUTER = 3  # hexes from a city, beyond which a second cordon stands
PICKET = 0.3  # the marches that a runner loses by going round one


class Post(NamedTuple):
    task: Task
    on_the_road: bool  # it cuts a line, which an airmobile unit cannot


class Campaign(Stakes):
    """Whoever can reach ground that scores goes there. The rest man posts, block roads or hunt."""

    def __init__(self, at: Sketch, thorough: bool, earlier: "Campaign | None" = None) -> None:
        super().__init__(at, thorough)
        self.tasks: dict[str, Task] = {}
        self.unmanned: list[Post] = []
        self.cutters: set[str] = set()
        self._pickets: dict[str, Task] = {}
        # A cordon is kept for the turn, so that units do not chase one that shifts with every move.
        kept = earlier and earlier.at.turns_left == at.turns_left > 1
        self._cordons: dict[Lifeline, list[Post]] = earlier._cordons if earlier and kept else {}
        free = [unit for unit in at.fighters(at.of(at.side)) if not self._sent_running(unit)]
        self._value_pickets()
        dummies = [unit for unit in at.ours if unit.dummy and at.side != PACT]
        self._man_posts(free, dummies)
        self._block_roads([unit for unit in (*free, *dummies) if unit.id not in self.tasks])
        self._send_hunting([unit for unit in free if unit.id not in self.tasks])

    def _sent_running(self, unit: Unit) -> bool:
        if task := self.running(unit):
            self.tasks[unit.id] = task
        return bool(task)

    def _value_pickets(self) -> None:
        """An enemy who bars a runner's road is worth the delay that he causes."""
        at, worths = self.at, defaultdict[Hex, float](float)
        for id, task in self.tasks.items():
            start, open_road = at.start(at.units[id]), routes.to_go(at, task.goals)
            path, costs = routes.route(open_road, start), open_road.costs
            near = [hex for hex in path if costs[start] - costs[hex] <= routes.MOVE]
            pickets = {unit.hex for hex in near for unit in at.beside(hex, at.enemy)} - at.theatre.cities
            for hex in pickets if len(path) > 1 else ():
                worths[hex] += task.pull * PICKET / len(pickets)
        for hex in sorted(worths):
            self.bounties[hex] = self.bounties.get(hex, 0) + min(5, worths[hex])

    @cached_property
    def _ways(self) -> list[list[Hex]]:
        at = self.at
        going = [
            (unit, task)
            for unit in at.of(at.side)
            if (task := self.tasks.get(unit.id)) and unit.id not in self._pickets
            if not (unit.hex in task.goals or at.type(unit).airmobile)
        ]
        return [routes.route(routes.to_go(at, task.goals, task.shunned), at.start(u)) for u, task in going]

    @cached_property
    def roads_wanted(self) -> set[Hex]:
        return {hex for path in self._ways for hex in path}

    @cached_property
    def bridges_wanted(self) -> list[Bridge]:
        return list(dict.fromkeys(bridge for path in self._ways for bridge in self.crossings(path)))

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
                thin = sum(unit.steps for unit in at.at(hex)) < LIMIT - 3
                if (
                    self.thorough and away <= 3 and thin and not at.theatre.advanced
                ):  # one step is soon turned out
                    yield Post(
                        Task(f"strengthen {label(hex)}", frozenset([hex]), 0.8 * worth, 0.8 * worth), False
                    )

    def _distances(self, hexes: frozenset[Hex]) -> dict[Hex, int]:
        """In hexes; or if thorough in movement points, which mind rivers, roads and the enemy."""
        if not self.thorough:
            return routes.nearness(self.at, hexes)
        costs = routes.to_go(self.at, hexes, self.shunned).costs
        return self.at.recall(
            ("points", hexes), lambda: {hex: cost // QUARTERS for hex, cost in costs.items()}
        )

    def _cordon(self, line: Lifeline, free: list[Unit], outer: bool = False) -> list[Post]:
        """Round the one town of the line that repays it best. An `outer` one keeps well away from it."""
        at, best = self.at, list[Post]()
        able = [unit for unit in free if not at.type(unit).airmobile and not (self.last and unit.used)]
        near = self._distances(frozenset(at.start(unit) for unit in able))
        foes = routes.ring(at, [unit.hex for unit in at.fighters(at.theirs)], 2)
        fixed = [unit for unit in at.ours if self.last and unit.used and not at.type(unit).airmobile]
        zone = at.zone(at.side)
        shut = {unit.hex for unit in fixed} | {hex for hex in zone if any(u in fixed for u in zone[hex])}

        cut = communications.cut_hexes(at, line.owner) if self.last else set()
        inner = routes.ring(at, line.cities, OUTER) - line.sources if outer else frozenset()

        def price(hex: Hex) -> int:
            if hex in inner:
                return cordons.ENDLESS
            if hex in shut or at.barred_city(hex, line.owner):
                return 0
            away, walled = near.get(hex, 99), at.held_by(hex, at.enemy) or at.barred_city(hex, at.side)
            beyond = min(20, 2 * max(0, away - (5 if self.thorough else 4) * at.turns_left))
            beyond += 40 * (self.thorough and self.last and away > 5)  # there is no later move to get there
            return 1 if hex in cut else 5 + min(2, away // 5) + beyond + 8 * walled + 2 * (hex in foes)

        towns: dict[str, list[Hex]] = {}
        for hex in self.holds(line.owner, line.cities):
            towns.setdefault(at.board.place_of.get(hex, "") * (not line.once), []).append(hex)
        counters = sum(min(unit.steps, 1 + len(at.spares(at.type(unit)))) or 1 for unit in able)
        for hexes in (each for each in towns.values() if line.once + line.a_hex * len(each) >= 3):
            narrows = cordons.narrows(at, hexes, line.sources, price)
            places = cordons.stations(at, narrows)
            if cut.issuperset(narrows):  # it is done, so nobody who does it may move
                holding = {u.hex for hex in narrows for u in (*at.at(hex), *zone.get(hex, ())) if u in able}
                places = [frozenset([hex]) for hex in sorted(holding)]
            worth = (line.once + line.a_hex * len(hexes)) / max(1, len(places))
            if places and len(places) <= counters and worth > max([0.8, *(p.task.prize for p in best)]):
                purpose = f"cut the enemy's line to {at.board.place_of.get(hexes[0], label(hexes[0]))}"
                worth = min(worth, 1) if outer else worth
                pull, prize = min(4, 1.5 * worth), 2 * worth if self.last else min(3, worth)
                best = [Post(Task(purpose, each, pull, prize, False, self.shunned), True) for each in places]
        return best

    def _man_posts(self, free: list[Unit], dummies: list[Unit]) -> None:
        at, posts = self.at, list(self._garrisons())
        for line in self.objectives.lifelines:
            if line.owner == at.enemy and free and line not in self._cordons:
                self._cordons[line] = self._cordon(line, free)
            posts += self._cordons.get(line, [])
        self.unmanned = self._man(posts, free + dummies)
        for line in self.objectives.lifelines if self.thorough and self.last else ():
            spare = [unit for unit in free + dummies if unit.id not in self.tasks]
            if line.owner == at.enemy and line.once and spare:  # he may yet break the first cordon
                self._man(self._cordon(line, spare, outer=True), spare)

    def _can_reach(self, unit: Unit, hexes: frozenset[Hex]) -> bool:
        tasks: list[Activity] = ["march", "hasty"] if self.at.state.phase != "Reserve" else ["reserve"]
        reaches = (Going(self.at, [unit], task).reach(unit.hex, 0).costs for task in tasks)
        return unit.hex in hexes or any(not hexes.isdisjoint(each) for each in reaches)

    def _man(self, posts: list[Post], units: list[Unit]) -> list[Post]:
        """It gives back those that are left over."""
        at = self.at

        def merit(post: Post, unit: Unit) -> float:
            kind, away = at.type(unit), at.apart(at.start(unit), post.task.goals)
            if post.on_the_road:
                able = not kind.airmobile and not (self.last and unit.used)
                away = self._distances(post.task.goals).get(at.start(unit), 99) if self.thorough else away
                hopeless = self.thorough and away > 7 * at.turns_left
                if able and self.thorough and self.last and not hopeless:
                    hopeless = not self._can_reach(unit, post.task.goals)
                return (able and not hopeless) * (50 - away + post.task.pull)
            pull = post.task.pull
            if unit.dummy:
                return 0  # it would hold nothing
            wasted = self.thorough and unit.steps >= 3 + 3 * pull
            suited = ((kind.infantry or not away) and not wasted) or at.is_shattered(unit)
            return (
                suited * pull * (40 if pull > 2 else 1) * (1 - away / 10)
            )  # a key hex comes before a cordon

        pairs = [(merit(post, unit), n, unit.id) for n, post in enumerate(posts) for unit in units]
        manned = set()
        for worth, n, id in sorted(pairs, key=lambda pair: -pair[0]):
            if worth > 0.3 and n not in manned and id not in self.tasks:
                manned.add(n)
                self.tasks[id] = posts[n].task
        self.cutters |= {id for id, task in self.tasks.items() if Post(task, True) in posts}
        return [post for n, post in enumerate(posts) if n not in manned]

    # The enemy to meet

    @cached_property
    def runners(self) -> list[runners.Runner]:
        return runners.columns(self)

    def _block_roads(self, units: list[Unit]) -> None:
        """With those that could move now. The others count as blocks where they stand."""
        at, active = self.at, self.at.active_formations()

        def travel(unit: Unit) -> dict[Hex, int]:
            starts = frozenset([unit.hex]) if unit.hex else at.contingent(unit).entries
            return routes.within(at, starts, self.shunned, 2 * routes.PACE)

        def ready(unit: Unit) -> bool:
            kind = at.type(unit)
            wanted = self.line and self.bounties and unit.steps * kind.fire >= STRONG  # to open our line
            return not (unit.used or kind.airmobile or wanted) and (
                not active or kind.formation in active or kind.independent
            )

        if units := list(filter(ready, units)):
            self._pickets = Roadblocks(at, self.runners, travel, self.thorough).man(units)
            self.tasks |= self._pickets

    def _send_hunting(self, units: list[Unit]) -> None:
        at, teams = self.at, dict[str, list[Unit]]()
        for unit in units:
            kind = at.type(unit)
            teams.setdefault(f"{kind.formation} {kind.infantry and at.side == PACT}", []).append(unit)
        for team in teams.values():
            starts = [at.start(unit) for unit in team]
            middle = min(starts, key=lambda hex: sum(at.grid.distance(hex, other) for other in starts))
            task = self._hunting(middle, at.type(team[0]).infantry)
            for unit in team:
                weight = unit.steps * (0.1 if at.is_shattered(unit) else 1)  # it may not attack (14.21)
                self.tasks[unit.id] = task._replace(pull=task.pull * weight, prize=task.prize * weight)

    def _hunting(self, middle: Hex, infantry: bool) -> Task:
        at, cities = self.at, self.holds(self.at.side, frozenset(self.cities))
        quarry = [unit for unit in at.theirs if not at.type(unit).airmobile] or at.theirs  # they cut nothing
        prey = {unit.hex: 0.0 for unit in quarry if unit.hex not in at.theatre.cities or infantry}
        prey = prey or {at.start(unit): 0.0 for unit in at.of(at.enemy)}
        prey |= {h: 3 * min(4, b) for h, b in self.bounties.items() if infantry or h not in at.theatre.cities}
        if not prey or self.last:  # then only an attack gains anything
            return Task("stand fast", at.board.hexes, 0)
        hex = min(prey, key=lambda hex: (at.grid.distance(middle, hex) - prey[hex], hex))
        if not prey[hex] and self.objectives.lifelines and self.ahead and 8 < at.apart(hex, cities) < 99:
            home = min(cities, key=lambda city: at.grid.distance(city, hex))
            return Task(f"guard the roads to {label(home)}", routes.ring(at, [home], 5), 0.3, 0.1)
        keen = (1 + min(1.5, prey[hex] / 6)) * (1 + self.pressure * bool(prey[hex]))
        goals = routes.ring(at, [hex], 2 if hex in at.theatre.cities or (self.thorough and prey[hex]) else 4)
        return Task(f"close on {label(hex)}", goals, 0.35 * keen, 0.12 * keen)
