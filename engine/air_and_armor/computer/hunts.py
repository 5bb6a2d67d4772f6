"""What the units with no post to man should close on."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.air_and_armor.computer import routes
from engine.air_and_armor.computer.blocks import WATCHED
from engine.air_and_armor.computer.runners import Runner, dash
from engine.air_and_armor.computer.stakes import Stakes, Task
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Unit
from engine.core.hexes import Hex, label

LURE = 8  # the hexes that a hunter goes out of his way for a leading column


class Hunt:
    def __init__(self, stakes: Stakes, runners: Sequence[Runner]) -> None:
        self.stakes, self.at = stakes, stakes.at
        self.columns = {runner.starts[0]: runner for runner in runners[:WATCHED]}

    def tasks(self, units: Sequence[Unit]) -> Iterator[tuple[str, Task]]:
        """A formation hunts as one, except that the Pact keeps its tanks out of the cities."""
        at, teams = self.at, dict[str, list[Unit]]()
        for unit in units:
            kind = at.type(unit)
            teams.setdefault(f"{kind.formation} {kind.infantry and at.side == PACT}", []).append(unit)
        for team in teams.values():
            starts = [at.start(unit) for unit in team]
            middle = min(starts, key=lambda hex: sum(at.grid.distance(hex, other) for other in starts))
            task = self._task(middle, at.type(team[0]).infantry)
            for unit in team:
                weight = unit.steps * (0.1 if at.is_shattered(unit) else 1)  # it may not attack (14.21)
                yield unit.id, task._replace(pull=task.pull * weight, prize=task.prize * weight)

    def _prey(self, infantry: bool) -> dict[Hex, float]:
        """Each with the hexes that it is worth going out of the way for."""
        at, cities = self.at, self.at.theatre.cities
        quarry = [unit for unit in at.theirs if not at.type(unit).airmobile] or at.theirs  # they cut nothing
        quarry = [unit for unit in quarry if at.strength(unit) and not at.is_shattered(unit)] or quarry
        prey = {unit.hex: 0.0 for unit in quarry if unit.hex not in cities or infantry}
        prey = prey or {at.start(unit): 0.0 for unit in at.of(at.enemy)}
        return prey | {
            h: 3 * min(4, b) for h, b in self.stakes.bounties.items() if infantry or h not in cities
        }

    def _lure(self, hex: Hex) -> int:
        """Where one unit off the map wins the whole prize, only the foremost matter."""
        if hex not in self.columns:
            return 0
        run = self.columns[hex].run
        return LURE * (4 if run.exits and run.once and hex in list(self.columns)[:2] else 1)

    def _task(self, middle: Hex, infantry: bool) -> Task:
        at, stakes, prey = self.at, self.stakes, self._prey(infantry)
        if not prey:
            return Task("stand fast", at.board.hexes, 0)
        hex = min(prey, key=lambda h: (at.grid.distance(middle, h) - prey[h] - self._lure(h), h))
        cities = stakes.holds(at.side, frozenset(stakes.cities))
        if not prey[hex] and stakes.objectives.lifelines and stakes.ahead and 8 < at.apart(hex, cities) < 99:
            home = min(cities, key=lambda city: at.grid.distance(city, hex))
            return Task(f"guard the roads to {label(home)}", routes.ring(at, [home], 5), 0.3, 0.1)
        keen = (1 + min(1.5, prey[hex] / 6)) * (1 + stakes.pressure * bool(prey[hex]))
        aim, radius = "close on", 2 if hex in at.theatre.cities or (stakes.thorough and prey[hex]) else 4
        if hex in self.columns and at.held_by(hex, at.enemy):
            aim, radius, hex = "head off the enemy at", 3, self._next_stop(self.columns[hex])
        goals = routes.ring(at, [hex], radius) & routes.striking_range(at, hex)  # not beyond a river
        return Task(f"{aim} {label(hex)}", goals, 0.35 * keen, 0.12 * keen)

    @cached_property
    def _walls(self) -> frozenset[Hex]:
        at = self.at
        return routes.barriers(at, at.enemy) | routes.ring(at, [unit.hex for unit in at.ours], 1)

    def _next_stop(self, runner: Runner) -> Hex:
        path, spent = self.at.recall(("dash", runner), lambda: dash(self.at, runner, self._walls))
        return path[bisect(spent, spent[0] + routes.PACE) - 1]
