"""The plan of campaign: a task for each fighting unit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.air_and_armor import communications
from engine.air_and_armor.computer import cordons, routes, runners
from engine.air_and_armor.computer.blocks import STRONG, Roadblocks
from engine.air_and_armor.computer.hunts import Hunt
from engine.air_and_armor.computer.objectives import Lifeline
from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.computer.stakes import Stakes, Task
from engine.air_and_armor.movement import Going
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Activity, Unit
from engine.air_and_armor.terrain import QUARTERS
from engine.core.bridges import Bridge
from engine.core.hexes import Hex, label

OUTER = 3  # hexes from a city, beyond which a second cordon stands
JUNCTIONS = 4  # a line with more ways through than this needs no guards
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
        passing = any(run.exits for run in self.objectives.runs[at.enemy])  # he has no time for cities
        threats = [routes.striking_range(at, unit.hex) for unit in able if not at.is_shattered(unit)]
        for hex in self.holds(at.side, frozenset(self.cities)):
            outer = any(near not in at.theatre.cities for near in at.board.neighbours(hex))
            if (outer or at.side == PACT) and (away := at.apart(hex, enemies)) <= 12:
                worth = min(4, self.cities[hex]) * (1 - away / 24) * (0.3 if passing else 1)
                if self.thorough and not any(hex in reach for reach in threats):
                    worth *= 0 if self.last else 0.5
                yield Post(Task(f"hold {label(hex)}", frozenset([hex]), worth, worth), False)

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
            if hex in shut:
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

    def _junctions(self, line: Lifeline) -> Iterator[Post]:
        """Where the fewest enemy units could cut our line. Guards there drive him to a longer cordon."""
        at, cities = self.at, self.holds(line.owner, line.cities)
        foes = routes.nearness(at, [at.start(unit) for unit in at.fighters(at.of(at.enemy))])
        held = routes.ring(at, cities, 1) - line.sources

        def price(hex: Hex) -> int:
            return cordons.ENDLESS if hex in held else 5 + min(3, foes.get(hex, 99) // 5)

        narrows = cordons.narrows(at, cities, line.sources, price) if cities and not self.last else []
        for hex in narrows if len(narrows) <= JUNCTIONS else ():
            worth = min(2, self.line_worth(line) / len(narrows) / 2)
            stands = cordons.stands(at, hex) - at.near(at.enemy)
            if stands:
                yield Post(Task(f"hold the road at {label(hex)}", stands, worth, worth), False)

    def _man_posts(self, free: list[Unit], dummies: list[Unit]) -> None:
        at, posts = self.at, list(self._garrisons())
        for line in self.objectives.lifelines:
            due = line.once or at.turns_left <= 2  # hexes that are cut off count only at the end
            if line.owner == at.enemy and due and free and line not in self._cordons:
                self._cordons[line] = self._cordon(line, free)
            if line.owner == at.side != PACT and line not in self._cordons:
                self._cordons[line] = list(self._junctions(line))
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
            tanks = not kind.infantry and unit.steps * kind.fire >= STRONG and pull <= 2  # 11.34
            wasted = tanks or (self.thorough and unit.steps >= 3 + 3 * pull)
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

    @cached_property
    def sitting_tight(self) -> bool:
        """Whether we lead near the end, and little but losses could change that."""
        if not self.thorough or self.at.turns_left > 3 or self.objectives.lifelines:
            return False
        return not any(runner.run.exits or runner.run.a_step for runner in self.runners) and self.ahead

    def _block_roads(self, units: list[Unit]) -> None:
        """With those that could move now. The others count as blocks where they stand."""
        at, active = self.at, self.at.active_formations()

        def travel(unit: Unit) -> dict[Hex, int]:
            starts = frozenset([unit.hex]) if unit.hex else at.contingent(unit).entries
            return routes.within(at, starts, self.shunned, 2 * routes.PACE)

        def ready(unit: Unit) -> bool:
            kind = at.type(unit)
            # NATO's tanks are kept to counterattack, and any strong unit to open our line.
            striker = (at.side != PACT and not kind.infantry) or (self.line and self.bounties)
            wanted = striker and unit.steps * kind.fire >= STRONG
            return not (unit.used or kind.airmobile or wanted) and (
                not active or kind.formation in active or kind.independent
            )

        if units := list(filter(ready, units)):
            self._pickets = Roadblocks(at, self.runners, travel, self.thorough).man(units)
            self.tasks |= self._pickets

    def _send_hunting(self, units: list[Unit]) -> None:
        if self.last or self.sitting_tight:  # then only an attack gains anything
            self.tasks |= {unit.id: Task("stand fast", self.at.board.hexes, 0) for unit in units}
        elif units:
            self.tasks.update(Hunt(self, self.runners).tasks(units))
