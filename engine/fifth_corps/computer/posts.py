"""Where NATO stands: on the objectives, and across whichever way is then the Pact's best."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from engine.core.hexes import Hex, label
from engine.fifth_corps import victory
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.computer.stakes import prize
from engine.fifth_corps.computer.tasks import place, whence
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import ALLOWANCE, Unit

SHARED = 5  # halves added to a spearhead's way each time it is blocked, so that the others get their turn
NARROWS = 0.5  # a post's merit for each half that going round it would cost
UPROOTING = 7  # the merit that a unit must gain by moving
USEFUL = 8  # the least merit for which a unit moves after its initial phase
SEARCHES = 10  # after these, the remaining units thicken the ways that are known

Way = dict[Hex, float]  # its hexes in order, each with its merit as a post


def pact_goals(look: Outlook, forsaken: Iterable[Hex] = ()) -> dict[Hex, int]:
    """Each with a handicap in halves, which is the less the more it scores."""
    at = look.at
    if line := worth.finishing_line(at):
        return dict.fromkeys(line, 0)
    prizes = {hex: points for hex, points in worth.objectives(at).items() if not at.held_by(hex, PACT)}
    prizes = {hex: points for hex, points in prizes.items() if hex not in forsaken} or prizes
    if exits := routes.exit_goals(at):  # an objective is taken once, and an exit by a whole army
        return exits | {hex: 60 for hex in prizes if worth.turns_left(at) < 2}
    return {hex: max(0, round(40 - 5 * points)) for hex, points in prizes.items()}


class Approaches:
    """The Pact's best ways in turn, as more and more is put across them."""

    def __init__(self, look: Outlook, blockers: Iterable[Unit], goals: Mapping[Hex, int]) -> None:
        self.look, self.goals, at = look, goals, look.at
        self.tolls = routes.tolls_of(at, PACT, blockers)
        self._far_enough: int | None = None  # one more blocker adds no more than this allows for
        heavy = [unit for unit in look.attackers if at.type(unit).attack > 2] or look.attackers
        self.starts = look.gates | {unit.hex: 4 * unit.level for unit in heavy}

    def best(self) -> Way:
        at, stance = self.look.at, self.look.stance
        field = routes.field(at, PACT, self.goals, self.tolls, most=self._far_enough)
        starts = {hex: delay for hex, delay in self.starts.items() if hex in field.costs}
        if not starts:
            return {}
        start = min(starts, key=lambda hex: starts[hex] + field.costs[hex])
        self._far_enough = starts[start] + field.costs[start] + 2 * routes.DETOUR + ALLOWANCE
        path, way = field.path(start)[::-1], Way()
        detours = routes.detours(at, starts, field.costs, self.tolls, path)
        self.starts[start] += SHARED
        for count, (before, hex) in enumerate(pairwise(path)):
            if hex not in at.theatre.barred[1 - PACT] and not at.held_by(hex, PACT):
                way[hex] = 12 * min(routes.cover(at, hex), 1.9) - stance.forward * count
                way[hex] += NARROWS * detours[hex] - 4 * (hex in at.zone(PACT))
                way[hex] += 8 * (stance.seasoned and at.ground.links[before][hex].river)
        return way


class Posting:
    """`options` has, for each unit that is free to move, the hexes in which it could end this phase."""

    def __init__(self, look: Outlook, options: Mapping[str, Iterable[Hex]], deploying: bool = False) -> None:
        self.look, self.at, self.deploying = look, look.at, deploying
        self.free = {id: look.at.units[id] for id in options}
        self.options = {id: frozenset(hexes) for id, hexes in options.items()}
        fixed = [unit for unit in self.at.line(look.friends) if unit.id not in self.free]
        self.taken = [unit.hex for unit in (look.friends if deploying else fixed) if unit.id not in self.free]
        self.tasks: dict[str, Task] = {}
        self.forsaken = [hex for hex in worth.objectives(self.at) if self._beyond_help(hex)]
        self.approaches = Approaches(look, fixed, pact_goals(look, self.forsaken))

    def _beyond_help(self, hex: Hex) -> bool:
        helped = self.at.held_by(hex, self.look.side) or any(hex in each for each in self.options.values())
        return not helped and self.look.threat.get(hex, FAR) <= ALLOWANCE

    def plan(self) -> dict[str, Task]:
        self._garrison()
        self._retake()
        for unit in list(self.free.values()):
            if unit.hex and self.at.room(unit) < (2 if self.at.initial or self.look.stance.seasoned else 3):
                self._post(unit, unit.hex, "to rest")
        self._block()
        return self.tasks

    def _post(self, unit: Unit, hex: Hex, why: str) -> None:
        self.tasks[unit.id] = Task(hex, why)
        self.taken.append(hex)
        del self.free[unit.id]
        routes.add_blocker(self.at, self.approaches.tolls, unit, hex)

    def _journey(self, unit: Unit, hex: Hex) -> float:
        """What it costs to send it there, in the same coin as a post's merits."""
        if hex == unit.hex:
            return 0
        moving = UPROOTING + 2.5 * unit.level + 5 * (not self.at.initial) if unit.hex else 0
        if hex in self.options[unit.id]:
            return moving
        if self.deploying or not (self.at.initial or prize(self.at, hex) or not worth.exits(self.at)):
            return FAR
        distance = self.at.grid.distance(whence(self.at, unit), hex)
        late = 2 * distance > self.look.threat.get(hex, FAR)
        return moving + 8 + 0.8 * distance + 25 * late

    def _nearest(self, hex: Hex, strength: int) -> Unit | None:
        """Of those that could share the hex with whoever is there or bound for it (7.12)."""
        at = self.at
        there = [*at.at(hex), *(at.units[id] for id, task in self.tasks.items() if task.goal == hex)]
        nations = {at.member(unit).nation for unit in there if not at.type(unit).static}
        units = (unit for unit in self.free.values() if nations <= {at.member(unit).nation})

        def fitness(unit: Unit) -> float:
            kind = at.type(unit)
            return (kind.attack if strength else kind.defense) + at.room(unit) - self._journey(unit, hex)

        return max(units, key=fitness, default=None)

    def _garrison(self) -> None:
        """Where there are exits as well, an objective gets a unit only when the enemy is close to it."""
        at, alone = self.at, not worth.exits(self.at)
        prizes = [
            hex for hex in worth.objectives(at) if not at.held_by(hex, PACT) and hex not in self.forsaken
        ]
        for size in range(1, 2 + (alone and not self.deploying)):
            for hex in prizes:
                pressed = alone or worth.turns_left(at) < 2
                unit = self._nearest(hex, False) if pressed and self.taken.count(hex) < size else None
                if unit and self._journey(unit, hex) < (70 if alone else 25):
                    self._post(unit, hex, f"to hold the objective {place(at, hex)}")

    def _retake(self) -> None:
        """If the game is lost as things stand, it rings the objective that looks easiest (8.34, 8.44)."""
        at = self.at
        lost = [hex for hex in worth.objectives(at) if at.held_by(hex, PACT)]
        if self.deploying or worth.exits(at) or not lost or victory.verdict(at)[0] != PACT or not self.free:
            return

        def difficulty(hex: Hex) -> float:
            ways = sorted(
                at.grid.distance(whence(at, unit), hex) for unit in self.look.friends or self.free.values()
            )
            guards = (unit for unit in self.look.attackers if at.grid.distance(unit.hex, hex) <= 1)
            return sum(ways[:6]) + routes.cover(at, hex) * sum(
                at.type(u).defense + at.room(u) for u in guards
            )

        goal = min(lost, key=difficulty)
        ring = [
            hex for hex, link in at.ground.links[goal].items() if not at.held_by(hex, PACT) and not link.river
        ]
        for size in (1, 2):
            for hex in ring:
                if self.taken.count(hex) < size and (unit := self._nearest(hex, True)):
                    self._post(unit, hex, f"to retake {place(at, goal)}")

    def _block(self) -> None:
        ways: list[Way] = []
        for count in range(len(self.free)):
            if count < SEARCHES:
                ways.append(self.approaches.best())
            self._bar(ways[count % SEARCHES])

    def _bar(self, way: Way) -> None:
        links, taken = self.at.ground.links, set(self.taken)
        merits = {
            hex: merit - 4 * len(taken & links[hex].keys()) for hex, merit in way.items() if hex not in taken
        }
        ranked = sorted(merits, key=lambda hex: -merits[hex])
        best: tuple[float, Unit, Hex] | None = None
        for unit in self.free.values():
            beside = [merits[hex] for hex in links.get(unit.hex, ()) if hex in merits]
            if beside and unit.hex not in taken and (not best or min(beside) - 4 > best[0]):
                best = min(beside) - 4, unit, unit.hex
            for hex in ranked:
                if best and merits[hex] <= best[0]:
                    break
                value = merits[hex] - self._journey(unit, hex)
                if value > (best[0] if best else -FAR / 2):
                    best = value, unit, hex
        if best and (self.at.initial or best[0] > USEFUL):
            self._post(best[1], best[2], f"to bar the enemy's road at {label(best[2])}")
