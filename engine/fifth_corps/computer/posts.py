"""Where NATO stands: on the objectives, round one that it must retake, and in its screen."""

from collections.abc import Collection, Iterable

from engine.core.hexes import Hex
from engine.fifth_corps import deployment, victory
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.computer.screen import Screen
from engine.fifth_corps.computer.tasks import place, whence
from engine.fifth_corps.computer.traffic import pact_goals
from engine.fifth_corps.movement import Going, going
from engine.fifth_corps.scenario import PACT, SIDE_NAMES, halves
from engine.fifth_corps.state import ALLOWANCE, Unit

KILLS = 2  # Victory Points that the fighting is expected to give the Pact yet
WATCH = 4  # hexes
GARRISON = 60  # as a duty


class Posting:
    """`free` are the line units that may move, or be set up."""

    def __init__(self, look: Outlook, free: Iterable[Unit], deploying: bool = False) -> None:
        self.look, self.at, self.deploying = look, look.at, deploying
        self.free = {unit.id: unit for unit in free}
        self.posts = {unit.id: unit.hex for unit in self.at.line(look.friends)}
        self.tasks: dict[str, Task] = {}
        self._options: dict[str, Collection[Hex]] = {}

    def options(self, unit: Unit) -> Collection[Hex]:
        """The hexes in which it could end this phase."""
        if unit.id not in self._options:
            if self.deploying:
                self._options[unit.id] = frozenset(deployment.free_hexes(self.at, unit))
            else:
                force = going(self.at, [unit])
                ways = force.onward() if isinstance(force, Going) else {}
                self._options[unit.id] = self.look.memory.ways[unit.id] = ways
        return self._options[unit.id]

    def plan(self) -> dict[str, Task]:
        at, look = self.at, self.look
        forsaken, conceded = list[Hex](), self._conceded()
        for hex, points in worth.objectives(at).items():
            if (self._enough(conceded) and not at.held_by(hex, look.side)) or not self._garrison(hex, 1):
                forsaken.append(hex)
            else:
                conceded -= points
        for hex in worth.objectives(at) if not worth.exits(at) and not self.deploying else ():
            if hex not in forsaken:
                self._garrison(hex, 2)
        self._retake()
        fit = [unit for unit in self.free.values() if at.room(unit) > 1 or not unit.hex]
        screen = Screen(look, pact_goals(look, forsaken), self.posts, fit, self.options)
        tasks = self.tasks | screen.plan(look.stance.rounds[not at.initial])
        front = [*(task.goal for task in tasks.values()), *worth.objectives(at), *self.posts.values()]
        front += [unit.hex for unit in look.enemies]
        for unit in fit:
            if (
                not unit.hex and unit.id not in tasks and not self.deploying
            ):  # it comes on now or never (17.13)
                tasks[unit.id] = Task(front[0] if front else whence(at, unit), "to join the battle")
        return tasks

    def _conceded(self) -> float:
        """What the Pact would score with every objective, and with a few more kills."""
        earned = (item.halves for item in victory.score_sheet(self.at) if item.group != victory.OBJECTIVES)
        return sum(worth.objectives(self.at).values()) + sum(earned) / 2 + KILLS

    def _enough(self, conceded: float) -> bool:
        """Where only objectives score, it masses on the fewest that deny the Pact a win."""
        level = self.at.theatre.victory_level(halves(conceded))
        return not worth.exits(self.at) and level.winner != SIDE_NAMES[PACT]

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
        left, threat = worth.turns_left(at), look.threat.get(hex, FAR)
        exposed = (
            left < 2 or (left < 4 and threat < FAR) or bool(hex in at.theatre.airfields and self._drops())
        )
        if len(there) >= size or not (alone or exposed):
            return True
        hopeless = threat <= ALLOWANCE and not at.held_by(hex, look.side)
        span = FAR if alone and not hopeless and not self.deploying else 14
        if unit := self._nearest(hex, False, span):
            self._post(unit, hex, f"to hold the objective {place(at, hex)}")
        elif self.deploying and not alone and all(at.grid.distance(hex, u.hex) > 1 for u in look.friends):
            self._watch(hex)
        return bool(unit or there or not hopeless)

    def _drops(self) -> bool:
        """Whether the enemy has airborne units to come, which would make an airfield his airhead (15.5)."""
        at = self.at
        due = (each for each in at.theatre.contingents if each.side == PACT and each.force.drop)
        return any(id not in at.state.sky.landed for each in due for id in each.units)

    def _watch(self, hex: Hex) -> None:
        """A unit sets up near enough to move in on its first turn."""
        near = (each for each in self.at.grid.within(hex, WATCH) if each not in self.posts.values())
        for post in sorted(near, key=lambda each: self.at.grid.distance(each, hex)):
            if unit := next((unit for unit in self.free.values() if post in self.options(unit)), None):
                self._post(unit, post, f"to watch {place(self.at, hex)}")
                return

    def _retake(self) -> None:
        """It rings the objective that looks easiest (8.34, 8.44), if it is losing or the odds are good."""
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

        goal, alone = min(lost, key=difficulty), not worth.exits(at)
        links = at.ground.links[goal].items()
        ring = [hex for hex, link in links if not at.held_by(hex, PACT) and not link.river]
        ring.sort(key=lambda hex: not at.held_by(hex, look.side))
        for size in (1, 2) if alone else (1,):
            for hex in ring if alone else ring[:3]:
                if len(self._settled(hex)) < size and (
                    unit := self._nearest(hex, True, FAR if alone else 14)
                ):
                    self._post(unit, hex, f"to retake {place(at, goal)}")

    def _guard(self, hex: Hex) -> float:
        at = self.at
        guards = (unit for unit in self.look.attackers if at.grid.distance(unit.hex, hex) <= 1)
        return routes.cover(at, hex) * sum(at.type(unit).defense + at.room(unit) for unit in guards)
