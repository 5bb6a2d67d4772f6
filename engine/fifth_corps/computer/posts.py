"""Where NATO stands: on the objectives, and across whichever way is then the Pact's best."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from statistics import fmean

from engine.core.hexes import Hex, label
from engine.fifth_corps import victory
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import FAR, HORIZON, Outlook, Task
from engine.fifth_corps.computer.tasks import place, whence
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Unit
from engine.fifth_corps.terrain import Ground

SHARED = 8  # halves added to a spearhead's way each time it is blocked, so that the others get their turn
SEARCHES = 14  # after these, the remaining units thicken the ways that are known


@lru_cache(maxsize=4096)
def defile(ground: Ground, hex: Hex) -> float:
    """How hard it is to go round a hex, in halves for each hex of the way."""
    ring = {far for near in ground.links[hex] for far in ground.links[near]} - {hex}
    return fmean(min(ground.entering[PACT][each], 12) / (1 + bool(ground.road_ends[each])) for each in ring)


def pact_goals(look: Outlook) -> dict[Hex, int]:
    at = look.at
    if line := worth.finishing_line(at):
        return dict.fromkeys(line, 0)
    prizes = {hex: points for hex, points in worth.objectives(at).items() if not at.held_by(hex, PACT)}
    return routes.exit_goals(at) | {hex: max(0, round(80 - 10 * points)) for hex, points in prizes.items()}


class Posting:
    """`options` has, for each unit that is free to move, the hexes in which it could be by tonight."""

    def __init__(self, look: Outlook, units: Iterable[Unit], options: Mapping[str, Iterable[Hex]]) -> None:
        self.look, self.at = look, look.at
        self.free = {unit.id: unit for unit in units}
        self.options = {id: frozenset(hexes) for id, hexes in options.items()}
        fixed = [unit for unit in self.at.line(look.friends) if unit.id not in self.free]
        self.tolls = routes.tolls_of(self.at, PACT, fixed)
        self.taken = [unit.hex for unit in fixed]
        self.tasks: dict[str, Task] = {}
        self.ways: list[list[Hex]] = []
        self.deploying = not self.at.state.phases and self.at.state.phase != "Preparation"

    def plan(self) -> dict[str, Task]:
        self._garrison()
        self._retake()
        self._block()
        return self.tasks

    def _post(self, unit: Unit, hex: Hex, why: str) -> None:
        self.tasks[unit.id] = Task(hex, why)
        self.taken.append(hex)
        del self.free[unit.id]
        routes.add_blocker(self.at, self.tolls, unit, hex)

    def _journey(self, unit: Unit, hex: Hex) -> float:
        """What it costs to send it there, in the same coin as a post's merits."""
        if hex == unit.hex:
            return 0
        moving = 0 if not unit.hex else 5 + 2.5 * unit.level + 3 * (not self.at.initial)
        if hex in self.options[unit.id]:
            return moving
        if self.deploying:
            return FAR
        distance = self.at.grid.distance(whence(self.at, unit), hex)
        late = 2 * distance > self.look.threat.get(hex, FAR)
        return moving + 8 + 0.8 * distance + 25 * late

    def _garrison(self) -> None:
        """Where there are exits as well, an objective gets a unit only when the enemy is close to it."""
        at, alone = self.at, not worth.exits(self.at)
        prizes = [hex for hex in worth.objectives(at) if not at.held_by(hex, PACT)]
        for size in range(1, 2 + (alone and self.look.stance.seasoned)):
            for hex in prizes:
                pressed = alone or (hex in self.look.threat and worth.turns_left(at) < 3)
                there = [*at.at(hex), *(at.units[id] for id, task in self.tasks.items() if task.goal == hex)]
                nations = {at.member(unit).nation for unit in there}
                units = [unit for unit in self.free.values() if nations <= {at.member(unit).nation}]
                if pressed and units and self.taken.count(hex) < size:
                    unit = min(units, key=lambda unit: self._journey(unit, hex) - at.type(unit).defense)
                    if self._journey(unit, hex) < (60 if alone else 20):
                        self._post(unit, hex, f"to hold the objective {place(at, hex)}")

    def _retake(self) -> None:
        """Only if the game is lost as things stand."""
        at = self.at
        if self.deploying or worth.exits(at) or victory.verdict(at)[0] != PACT:
            return
        lost = [hex for hex in worth.objectives(at) if at.held_by(hex, PACT)]
        for unit in list(self.free.values()) if lost else ():
            hex = min(lost, key=lambda hex: at.grid.distance(whence(at, unit), hex))
            self.tasks[self.free.pop(unit.id).id] = Task(hex, f"to retake {place(at, hex)}")

    def _block(self) -> None:
        at, look, goals = self.at, self.look, pact_goals(self.look)
        leaving = [unit for unit in look.attackers if at.type(unit).attack > 2] or look.attackers
        starts = look.gates | {unit.hex: 3 * unit.level for unit in leaving}
        for count in range(len(self.free) if goals and starts else 0):
            if count < SEARCHES:
                field = routes.field(at, PACT, goals, self.tolls)
                start = min(starts, key=lambda hex: starts[hex] + field.costs.get(hex, FAR))
                starts[start] += SHARED
                self.ways.append(field.path(start)[::-1])
            self._bar(self.ways[count % SEARCHES])

    def _bar(self, way: list[Hex]) -> None:
        at, barred = self.at, self.at.theatre.barred[self.look.side]
        merits = {
            hex: self._merit(hex, before, 3 * count)
            for count, (before, hex) in enumerate(zip(way, way[1:], strict=False), 1)
            if hex not in self.taken and hex not in barred and not at.held_by(hex, PACT)
        }
        choices = []
        for unit in self.free.values():
            choices += [(merit - self._journey(unit, hex), unit.id, hex) for hex, merit in merits.items()]
            beside = [merits[hex] for hex in at.ground.links.get(unit.hex, ()) if hex in merits]
            if beside and unit.hex not in self.taken:
                choices.append((min(beside) - 3, unit.id, unit.hex))
        if choices and (best := max(choices))[0] > -FAR / 2:
            self._post(self.free[best[1]], best[2], f"to block the enemy's way at {label(best[2])}")

    def _merit(self, hex: Hex, before: Hex, distance: int) -> float:
        at, look = self.at, self.look
        merit = 12 * routes.cover(at, hex) - look.stance.forward * distance
        merit -= 4 * (hex in at.zone(PACT)) + 3 * any(near in self.taken for near in at.ground.links[hex])
        if look.stance.seasoned:
            merit += 1.5 * defile(at.ground, hex) + 12 * at.ground.links[before][hex].river
        return merit - 3 * (hex not in look.threat and distance > HORIZON)
