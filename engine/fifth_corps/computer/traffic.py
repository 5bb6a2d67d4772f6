"""NATO's forecast: the way that each Pact regiment will take, and what a post would add to it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.paths import Reach, Steps, reach
from engine.fifth_corps.computer import race, routes, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Unit

CROWD = 0.6  # the power of the traffic that counts: the first regiment through clears the way for the rest
TOGETHER = 7  # hexes, within which regiments would take the same new way
STRAGGLER = 20  # halves, by which the ways of the lightest traffic matter less
NEEDED = 10  # a post is of some use if the way through it is no dearer than the best by this much
TYPICAL = 120  # halves still to go, at which a regiment has its plain weight
BULK = 0.2  # the share of that weight that is left to one whose exit no delay would change
URGENCY = 0.7  # the weight for each Victory Point that a turn's delay would save
RUN_UP = 4  # hexes before a post, from which a way round it is looked for
SURE = 130  # halves, which is more than any one unit adds to a way


class Stream(NamedTuple):
    weight: float  # about 1 for a regiment
    path: list[Hex]  # from where it stands


def pact_goals(look: Outlook, forsaken: Iterable[Hex] = ()) -> dict[Hex, int]:
    """Each with a handicap in halves, which is the less the more it scores."""
    at = look.at
    if line := worth.finishing_line(at):
        return dict.fromkeys(line, 0)
    if exits := routes.exit_goals(at):  # an objective is taken once, and an exit by a whole army
        return exits
    prizes = {hex: points for hex, points in worth.objectives(at).items() if not at.held_by(hex, PACT)}
    prizes = {hex: points for hex, points in prizes.items() if hex not in forsaken} or prizes
    return {hex: max(0, round(40 - 5 * points)) for hex, points in prizes.items()}


class Traffic:
    def __init__(self, look: Outlook, goals: Mapping[Hex, int], tolls: routes.Tolls) -> None:
        self.look, self.at, self.tolls = look, look.at, dict(tolls)
        self.field = routes.field(self.at, PACT, goals, tolls)
        self.costs = costs = self.field.costs
        weights: dict[Hex, float] = {}
        heavy = [unit for unit in look.attackers if self.at.type(unit).attack > 2] or look.attackers
        for unit in (unit for unit in heavy if unit.hex in costs):
            weight = self._weight(unit, goals) * look.memory.held.get(unit.hex, 1)
            weights[unit.hex] = weights.get(unit.hex, 0) + weight
        gates = sorted(look.gates.keys() & costs.keys(), key=lambda hex: (costs[hex], hex))
        for rank, hex in enumerate(gates[: 2 if heavy else 5]):
            weights[hex] = weights.get(hex, 0) + 2 / (1 + rank) * self._nearness(hex)
        self.streams = [Stream(weight, self.field.path(hex)[::-1]) for hex, weight in weights.items()]

    def _nearness(self, hex: Hex) -> float:
        pressing = self.look.stance.pressing
        return (pressing + TYPICAL) / (pressing + self.costs[hex])

    def _weight(self, unit: Unit, goals: Mapping[Hex, int]) -> float:
        """Where exits score, those matter most that are only just in time."""
        at = self.at
        bulk = (2 + at.room(unit)) / 5 * at.type(unit).attack / 10 * self._nearness(unit.hex)
        if not worth.may_exit(at, unit) or worth.finishing_line(at):
            return bulk
        gate = self.field.path(unit.hex)[0]
        return BULK * bulk + URGENCY * race.urgency(at, unit, gate, self.costs[unit.hex] - goals[gate])

    @cached_property
    def _onward(self) -> Steps:
        return routes.steps(self.at, PACT, self.tolls)

    @cached_property
    def _masses(self) -> dict[Hex, float]:
        """For the start of each stream, the traffic of all that start near it."""
        starts, distance = {path[0]: weight for weight, path in self.streams}, self.at.grid.distance
        return {
            hex: sum(weight for other, weight in starts.items() if distance(hex, other) <= TOGETHER) ** CROWD
            for hex in starts
        }

    @cached_property
    def _arrivals(self) -> Reach:
        """With the cost to go, these give the least that a regiment would lose by coming through a hex."""
        most = max(self._masses.values(), default=1)
        starts = {
            hex: round(STRAGGLER * (1 - mass / most)) - self.costs[hex] for hex, mass in self._masses.items()
        }
        return reach(starts, self._onward, SURE // 2)

    def duty(self, unit: Unit) -> float:
        """The delay that would be lost if it left its post, times the traffic that would gain by it."""
        own, arrivals = routes.obstacle(self.at, unit, unit.hex, self.look.firmness(unit.hex)), self._arrivals
        ring = max((toll for hex, toll in own.items() if hex != unit.hex), default=0)
        saved = own | {unit.hex: own[unit.hex] + 2 * ring}
        margin, hex = min(
            (arrivals.costs.get(hex, FAR) + self.costs.get(hex, FAR) - saved[hex], hex) for hex in saved
        )
        if margin >= NEEDED:
            return 0
        way = arrivals.path(hex)
        delay = min(NEEDED - margin, 1.25 * ring)
        return self._masses[way[0]] * delay * self.look.stance.share(len(way))

    def detour(self, path: list[Hex], post: Hex, most: int) -> int:
        """What it would cost to keep clear of a post that touches this path, or `most` if that is less."""
        costs, onward, ground = self.costs, self._onward, self.at.ground
        closed = {post, *(hex for hex in ground.links[post] if hex not in ground.cities)}
        touched = [count for count, hex in enumerate(path) if hex in closed]
        if not touched[0] or touched[-1] == len(path) - 1:
            return most if not touched[0] else most // 3  # it is pinned, or must turn to another goal
        beyond = costs[path[touched[-1] + 1]]

        def wasted(hex: Hex) -> list[tuple[Hex, int]]:
            here = costs[hex]
            if here <= beyond:
                return []
            return [
                (to, max(0, cost + costs[to] - here))
                for to, cost in onward(hex)
                if to not in closed and to in costs
            ]

        found = reach({path[max(0, touched[0] - RUN_UP)]: 0}, wasted, most).costs
        return min((waste for hex, waste in found.items() if costs[hex] <= beyond), default=most)
