"""Where NATO stands: on and round the objectives, beside the enemy's spearheads, and in its screen."""

from collections.abc import Collection, Iterable, Mapping

from engine.core.hexes import Hex
from engine.fifth_corps import deployment, victory
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.computer.pins import Pinning
from engine.fifth_corps.computer.screen import Screen
from engine.fifth_corps.computer.tasks import place, whence
from engine.fifth_corps.computer.traffic import Traffic, pact_goals
from engine.fifth_corps.movement import Going, Route, going
from engine.fifth_corps.scenario import PACT, SIDE_NAMES, halves
from engine.fifth_corps.state import ALLOWANCE, Unit

KILLS = 2  # Victory Points that the fighting is expected to give the Pact yet
RICH = 5  # Victory Points
WATCH = 4  # hexes
SPAN = 14  # hexes, beyond which no unit is called to a post while there is other work
RELIED_ON = 0.6  # the share of the screen's delay that is counted on in choosing whom to pin
GARRISON = 60  # as a duty


class Posting:
    """`free` are the line units that may move, or be set up."""

    def __init__(self, look: Outlook, free: Iterable[Unit], deploying: bool = False) -> None:
        self.look, self.at, self.deploying = look, look.at, deploying
        self.free = {unit.id: unit for unit in free}
        self.posts = {unit.id: unit.hex for unit in self.at.line(look.friends)}
        self.tasks: dict[str, Task] = {}
        self._known: dict[str, Collection[Hex]] = {}  # where each unit may set up
        look.memory.ways, look.memory.held = {}, {}

    def options(self, unit: Unit) -> Collection[Hex]:
        """The hexes in which it could end this phase."""
        if not self.deploying:
            return self._ways(unit)
        if unit.id not in self._known:
            self._known[unit.id] = frozenset(deployment.free_hexes(self.at, unit))
        return self._known[unit.id]

    def _ways(self, unit: Unit) -> dict[Hex, Route]:
        ways = self.look.memory.ways
        if unit.id not in ways:
            force = going(self.at, [unit])
            ways[unit.id] = force.onward() if isinstance(force, Going) else {}
        return ways[unit.id]

    def plan(self) -> dict[str, Task]:
        at, look = self.at, self.look
        pinning = look.stance.seasoned and bool(worth.exits(at)) and not self.deploying
        goals = pact_goals(look, self._hold(RICH * pinning))
        if pinning:
            self._pin(goals)
            self._hold(0)
        self._retake()
        fit = self._fit()
        screen = Screen(look, goals, self.posts, fit, self.options)
        tasks = self.tasks | screen.plan(look.stance.rounds[not at.initial])
        front = [*(task.goal for task in tasks.values()), *worth.objectives(at), *self.posts.values()]
        front += [unit.hex for unit in look.enemies]
        for unit in fit:
            if (
                not unit.hex and unit.id not in tasks and not self.deploying
            ):  # it comes on now or never (17.13)
                tasks[unit.id] = Task(front[0] if front else whence(at, unit), "to join the battle")
        return tasks

    def _hold(self, least: float) -> list[Hex]:
        """Garrisons the objectives that are worth at least so much, and gives those that it forsakes."""
        at, look = self.at, self.look
        forsaken, conceded = list[Hex](), self._conceded()
        for hex, points in worth.objectives(at).items():
            if points < least:
                break
            if (self._enough(conceded) and not at.held_by(hex, look.side)) or not self._garrison(hex, 1):
                forsaken.append(hex)
            else:
                conceded -= points
        if not worth.exits(at) and not self.deploying:
            kept = [hex for hex in worth.objectives(at) if hex not in forsaken]
            for hex in kept:
                self._garrison(hex, 2)
            for hex in kept:
                if look.stance.seasoned and hex in look.threat:
                    self._cover(hex)
        return forsaken

    def _cover(self, goal: Hex) -> None:
        """A ring round an objective, which the enemy must break before he can attack it."""
        at, threat = self.at, self.look.threat
        for hex in sorted(at.ground.links[goal], key=lambda hex: threat.get(hex, FAR)):
            vacant = not at.held_by(hex, PACT) and not self._settled(hex)
            if vacant and (unit := self._nearest(hex, False, SPAN)):
                self._post(unit, hex, f"to cover {place(at, goal)}")

    def _fit(self) -> list[Unit]:
        return [unit for unit in self.free.values() if self.at.room(unit) > 1 or not unit.hex]

    def _pin(self, goals: Mapping[Hex, int]) -> None:
        """The vital posts come first, or a whole army might go by the units that hold one regiment."""
        at, look = self.at, self.look
        self._assign(Screen(look, goals, self.posts, self._fit(), self.options).vital_posts())
        if (fit := self._fit()) and look.attackers:
            traffic = Traffic(look, goals, routes.tolls_of(at, PACT, at.line(look.friends), RELIED_ON))
            self._assign(Pinning(look, traffic, fit, self._ways).plan())

    def _assign(self, tasks: Mapping[str, Task]) -> None:
        for id, task in tasks.items():
            self._post(self.at.units[id], task.goal, task.why)

    def _conceded(self) -> float:
        """What the Pact would score with every objective, and with a few more kills."""
        earned = (item.halves for item in victory.score_sheet(self.at) if item.group != victory.OBJECTIVES)
        return sum(worth.objectives(self.at).values()) + sum(earned) / 2 + KILLS

    def _enough(self, conceded: float) -> bool:
        """Where only objectives score, a recruit masses on the fewest that deny the Pact a win."""
        level = self.at.theatre.victory_level(halves(conceded))
        return not (worth.exits(self.at) or self.look.stance.seasoned) and level.winner != SIDE_NAMES[PACT]

    def _post(self, unit: Unit, hex: Hex, why: str) -> None:
        self.tasks[unit.id], self.posts[unit.id] = Task(hex, why, GARRISON), hex
        del self.free[unit.id]

    def _settled(self, hex: Hex) -> list[Unit]:
        """The units that are to end the phase there."""
        return [self.at.units[id] for id, post in self.posts.items() if post == hex and id not in self.free]

    def _nearest(self, hex: Hex, attacking: bool, span: int) -> Unit | None:
        """Of those within `span` hexes that could share it with whoever is there or bound for it (7.12)."""
        at = self.at
        there = [unit for unit in (*at.at(hex), *self._settled(hex)) if not at.type(unit).static]
        nations = {at.member(unit).nation for unit in there}

        def fitness(unit: Unit) -> float:
            kind, distance = (
                at.type(unit),
                at.grid.distance(whence(at, unit), hex) if self._abroad(unit) else 0,
            )
            journey = distance + 10 * (unit.hex != hex) + 25 * (unit.hex in at.zone(PACT) and unit.hex != hex)
            return (3 * kind.attack if attacking else 2 * kind.defense) + 2 * at.room(unit) - journey

        units = [
            unit
            for unit in self.free.values()
            if nations <= {at.member(unit).nation}
            and (at.room(unit) > 2 or not attacking or not worth.exits(at))
            and (unit.hex == hex or unit.hex not in worth.objectives(at))
            and (not unit.hex or at.grid.distance(unit.hex, hex) <= span)
        ]
        units.sort(key=fitness, reverse=True)
        ready = (unit for unit in units[:6] if unit.hex == hex or hex in self.options(unit))
        return next(ready, None) or (units[0] if units and span == FAR else None)

    def _abroad(self, unit: Unit) -> bool:
        return bool(unit.hex) or not self.deploying

    def _garrison(self, hex: Hex, size: int) -> bool:
        """Where there are exits too, only if it is in danger. False if it is beyond help."""
        at, look, alone = self.at, self.look, not worth.exits(self.at)
        if at.held_by(hex, PACT):
            return False
        there = [unit for unit in self._settled(hex) if not at.type(unit).static]
        threat = look.threat.get(hex, FAR)
        if len(there) >= size or not (alone or self._exposed(hex)):
            return True
        hopeless = threat <= ALLOWANCE and not at.held_by(hex, look.side)
        span = FAR if alone and not hopeless and not self.deploying else SPAN
        if unit := self._nearest(hex, False, span):
            self._post(unit, hex, f"to hold the objective {place(at, hex)}")
        elif self.deploying and not alone and all(at.grid.distance(hex, u.hex) > 1 for u in look.friends):
            self._watch(hex)
        return bool(unit or there or not hopeless)

    def _exposed(self, hex: Hex) -> bool:
        """Whether the enemy could take it and keep it to the end, or fly regiments in to it (15.52)."""
        at, left, near = self.at, worth.turns_left(self.at), hex in self.look.threat
        if left < 2 or (near and worth.objectives(at)[hex] >= RICH and (left < 4 or hex in at.ground.cities)):
            return True
        forces = [each for each in at.theatre.contingents if each.side == PACT]
        drops = any(id not in at.state.sky.landed for each in forces if each.force.drop for id in each.units)
        due = (id for each in forces if each.force.turn > at.state.turn for id in each.units)
        flown = any(at.theatre.type_of[id].air_deliverable for id in due)
        return hex in at.theatre.airfields and flown and (drops or near)

    def _watch(self, hex: Hex) -> None:
        """A unit sets up near enough to move in on its first turn."""
        near = (each for each in self.at.grid.within(hex, WATCH) if each not in self.posts.values())
        for post in sorted(near, key=lambda each: self.at.grid.distance(each, hex)):
            if unit := next((unit for unit in self.free.values() if post in self.options(unit)), None):
                self._post(unit, post, f"to watch {place(self.at, hex)}")
                return

    def _retake(self) -> None:
        """It rings the objectives that look easiest (8.34, 8.44), if it is losing or the odds are good."""
        at, look = self.at, self.look
        lost = [hex for hex in worth.objectives(at) if at.held_by(hex, PACT)]
        if worth.exits(at):
            lost = [hex for hex in lost if self._guard(hex) < 25]
        elif victory.verdict(at)[0] != PACT:
            return
        if self.deploying or not lost or not self.free:
            return

        def difficulty(hex: Hex) -> float:
            units = look.friends or self.free.values()
            return sum(sorted(at.grid.distance(whence(at, unit), hex) for unit in units)[:6]) + self._guard(
                hex
            )

        alone = not worth.exits(at)
        for goal in sorted(lost, key=difficulty)[: 1 if alone or worth.turns_left(at) > 3 else 3]:
            links = at.ground.links[goal].items()
            ring = [hex for hex, link in links if not at.held_by(hex, PACT) and not link.river]
            ring.sort(key=lambda hex: not at.held_by(hex, look.side))
            for size in (1, 2) if alone else (1,):
                for hex in ring if alone else ring[:2]:
                    short = len(self._settled(hex)) < size
                    if short and (unit := self._nearest(hex, True, FAR if alone else SPAN)):
                        self._post(unit, hex, f"to retake {place(at, goal)}")

    def _guard(self, hex: Hex) -> float:
        at = self.at
        guards = (unit for unit in self.look.attackers if at.grid.distance(unit.hex, hex) <= 1)
        return routes.cover(at, hex) * sum(at.type(unit).defense + at.room(unit) for unit in guards)
