"""A view, with what the commander has worked out about the Player Phase in hand."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.paths import Reach
from engine.fifth_corps import supply, victory
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.stances import Stance
from engine.fifth_corps.movement import EXIT, Route
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Unit
from engine.fifth_corps.view import SideView

FAR = 999
HORIZON = 70  # halves: an enemy who needs more than this to come is no threat yet
NEAR = 7  # hexes, within which a change in the enemy's line calls for second thoughts
LANE = 10  # hexes of its way that a regiment wants cleared
DESPERATE = 6, 2.5  # the zeal of an attack on an objective that it must have, by the turns left
QUEUE = 5  # halves, for each regiment that waits on a way near the enemy


class Task(NamedTuple):
    goal: Hex  # or EXIT
    why: str  # "to block the road at 2233"
    duty: float = 0  # for NATO, what is lost if it goes elsewhere, in the coin of `screen`


class Memory:
    """It holds no unit and no view, since those change under it."""

    def __init__(self, phase: tuple[int, str] = (0, "")) -> None:
        self.phase = phase
        self.tasks: dict[str, Task] | None = None
        self.front: set[Hex] | None = None  # the enemy's hexes, for which the rest holds
        self.considered: set[str] = set()  # the units that have nothing to do
        self.tolls: routes.Tolls = {}
        self.fields: dict[tuple[Hex, bool], Reach] = {}
        self.emptied: list[Hex] = []  # the objectives that the enemy has just left
        self.pressure: Counter[Hex] | None = None
        self.queue: set[Hex] = set()
        self.lanes: set[Hex] | None = None
        self.grounded: set[str] = set()  # the helicopters that have no flight to make
        self.ways: dict[str, dict[Hex, Route]] = {}  # by unit, as they were when the phase was planned
        self.held: dict[Hex, float] = {}  # the share of his pace that is left to an enemy in a grip
        self.gaps: dict[Hex, int] = {}
        self.threat: dict[Hex, int] | None = None
        self.approach: dict[Hex, int] | None = None  # the same, with nobody in the way
        self.supplied: frozenset[Hex] | None = None


class Outlook:
    def __init__(self, at: SideView, stance: Stance, memory: Memory | None = None) -> None:
        self.at, self.side, self.stance, self.memory = at, at.eye, stance, memory or Memory()
        self.enemies, self.friends = at.on_map(1 - self.side), at.on_map(self.side)
        front = {unit.hex for unit in self.enemies}
        if front != self.memory.front:
            self._survey(front)

    def _survey(self, front: set[Hex]) -> None:
        """A way is worked out afresh only if it leads past the hexes in which something has changed."""
        at, memory, distance = self.at, self.memory, self.at.grid.distance
        changed = front ^ memory.front if memory.front else ()
        memory.front, memory.gaps = front, {}
        memory.emptied += [hex for hex in worth.objectives(at) if hex in changed]
        memory.fields = {
            (goal, wades): costs
            for (goal, wades), costs in memory.fields.items()
            if not wades or (goal != EXIT and all(distance(goal, hex) > NEAR for hex in changed))
        }
        memory.tolls = routes.tolls_of(at, self.side, self.enemies, self.stance.caution)
        memory.considered = {
            unit.id
            for unit in at.alive(memory.considered)
            if all(distance(unit.hex, hex) > NEAR for hex in changed)
        }
        memory.queue = {u.hex for u in self.friends if at.type(u).regiment and self.gap(u.hex) <= 3}
        for hex in sorted(memory.queue):
            memory.tolls[hex] = memory.tolls.get(hex, 0) + QUEUE

    def queue(self, unit: Unit) -> int:
        """What it adds to the way of those behind it, and so seems to gain by any move."""
        return QUEUE * (unit.hex in self.memory.queue)

    def gap(self, hex: Hex) -> int:
        """In hexes, to the nearest enemy."""
        gaps, distance = self.memory.gaps, self.at.grid.distance
        if hex not in gaps:
            gaps[hex] = min((distance(hex, unit.hex) for unit in self.enemies), default=FAR)
        return gaps[hex]

    def firmness(self, hex: Hex) -> float:
        """The share of a post's delay that can be relied on, for the enemy regiments that are about it."""
        if self.memory.pressure is None:
            heavy = (
                unit.hex for unit in self.attackers if self.at.type(unit).regiment and self.at.room(unit) > 1
            )
            self.memory.pressure = Counter(near for each in heavy for near in self.at.grid.within(each, 4))
        return 1 / (1 + self.stance.wary * min(self.memory.pressure[hex], 4))

    def _field(self, goal: Hex, wades: bool) -> Reach:
        fields = self.memory.fields
        if (goal, wades) not in fields:
            goals = routes.exit_goals(self.at) if goal == EXIT else {goal: 0}
            most = None if wades else 2 * HORIZON  # guns that are farther off just head the right way
            fields[goal, wades] = routes.field(self.at, self.side, goals, self.memory.tolls, wades, most)
        return fields[goal, wades]

    def to_go(self, goal: Hex, wades: bool = True) -> dict[Hex, int]:
        return self._field(goal, wades).costs

    def way(self, start: Hex, goal: Hex) -> list[Hex]:
        """The cheapest, with the goal first."""
        return self._field(goal, True).path(start)

    @cached_property
    def _losing(self) -> bool:
        """Whether the end is near, and only objectives can turn it."""
        at = self.at
        return (
            worth.turns_left(at) < len(DESPERATE)
            and not worth.exits(at)
            and victory.verdict(at)[0] != self.side
        )

    def zeal(self, hex: Hex) -> float:
        """What the losses of the enemy in a hex count for. For the Pact, far more if he is in the way."""
        memory = self.memory
        if hex in worth.objectives(self.at) and self._losing:
            return self.stance.zeal * DESPERATE[worth.turns_left(self.at)]
        if self.side != PACT:
            return self.stance.zeal
        tasks, distance = memory.tasks or {}, self.at.grid.distance
        bound = [(unit.hex, tasks[unit.id].goal) for unit in self.friends if unit.id in tasks]
        if memory.lanes is None:
            paths = (self.way(start, EXIT)[-LANE:-1] for start, goal in bound if goal == EXIT)
            memory.lanes = {hex for path in paths for hex in path}
        barring = not memory.lanes.isdisjoint(self.at.grid.within(hex, 1)) or any(
            distance(start, hex) <= 3 and distance(hex, goal) <= distance(start, goal)
            for start, goal in bound
            if goal != EXIT and (goal in worth.objectives(self.at) or worth.turns_left(self.at))
        )
        barring |= hex in worth.objectives(self.at)
        return self.stance.zeal * (self.stance.barring if barring else self.stance.aside)

    @cached_property
    def attackers(self) -> list[Unit]:
        return [unit for unit in self.enemies if self.at.type(unit).zone and self.at.type(unit).attack]

    @cached_property
    def prey(self) -> list[Hex]:
        """The enemy hexes that are worth going out of the way for: worn units, light ones, and lone guns."""
        at = self.at
        hexes = dict.fromkeys(unit.hex for unit in self.enemies if self.stance.hunts or self.side != PACT)

        def weak(unit: Unit) -> bool:
            return at.room(unit) < 2 or (unit.side == PACT and at.type(unit).defense <= 4)

        return [
            hex for hex in hexes if all(map(weak, at.line(at.at(hex)))) and not at.type(at.at(hex)[0]).static
        ]

    @cached_property
    def gates(self) -> dict[Hex, int]:
        """The hexes by which the enemy's next reinforcements may come, each with a delay in halves."""
        at = self.at
        due = max(at.state.turn + (at.state.phases > 1 - self.side), 1)
        coming = (
            each for each in at.theatre.contingents if (each.side, each.force.turn) == (1 - self.side, due)
        )
        return {hex: 30 * bool(self.attackers) for each in coming for hex in sorted(each.entries)}

    @property
    def threat(self) -> dict[Hex, int]:
        """What it would cost the enemy to come to each hex."""
        if self.memory.threat is None:
            at, enemy = self.at, 1 - self.side
            starts = self.gates | {unit.hex: 0 for unit in self.attackers}
            tolls = routes.tolls_of(at, enemy, at.line(self.friends))
            self.memory.threat = routes.spread(at, enemy, starts, tolls, HORIZON)
        return self.memory.threat

    def cut_off(self, unit: Unit, hex: Hex) -> bool:
        """Whether it would shed no friction there (10.0)."""
        at = self.at
        if at.state.turn < at.theatre.armies[self.side].supplied_until and not at.type(unit).artillery:
            return False
        if self.memory.supplied is None:
            self.memory.supplied = supply.supplied_hexes(at, self.side)
        return hex not in self.memory.supplied
