"""A view, with what the commander has worked out about the Player Phase in hand."""

from functools import cached_property
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.fifth_corps import supply
from engine.fifth_corps.computer import routes
from engine.fifth_corps.computer.stances import Stance
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.state import Unit
from engine.fifth_corps.view import SideView

FAR = 999
HORIZON = 70  # halves: an enemy who needs more than this to come is no threat yet
QUEUE = 5  # halves, for each regiment that waits on a way near the enemy


class Task(NamedTuple):
    goal: Hex  # or EXIT
    why: str  # "to block the road at 2233"


class Memory:
    """It holds no unit and no view, since those change under it."""

    def __init__(self, phase: tuple[int, str] = (0, "")) -> None:
        self.phase = phase
        self.tasks: dict[str, Task] | None = None
        self.front: object = None  # the enemy's hexes, for which the rest holds
        self.considered: set[str] = set()  # the units that have nothing to do
        self.tolls: routes.Tolls = {}
        self.fields: dict[tuple[Hex, bool], dict[Hex, int]] = {}
        self.threat: dict[Hex, int] | None = None
        self.supplied: frozenset[Hex] | None = None


class Outlook:
    def __init__(self, at: SideView, stance: Stance, memory: Memory | None = None) -> None:
        self.at, self.side, self.stance, self.memory = at, at.eye, stance, memory or Memory()
        self.enemies, self.friends = at.on_map(1 - self.side), at.on_map(self.side)
        front = [unit.hex for unit in self.enemies], len(at.state.blown)
        if front != self.memory.front:
            self._survey(front)

    def _survey(self, front: object) -> None:
        at, memory = self.at, self.memory
        memory.front, memory.fields, memory.threat = front, {}, None
        memory.tolls = routes.tolls_of(at, self.side, self.enemies)
        memory.considered = {unit.id for unit in at.alive(memory.considered) if self.gap(unit.hex) > 6}
        for unit in self.friends if self.stance.hunts else ():
            if at.type(unit).regiment and self.gap(unit.hex) <= 3:
                memory.tolls[unit.hex] = memory.tolls.get(unit.hex, 0) + QUEUE

    def gap(self, hex: Hex) -> int:
        """In hexes, to the nearest enemy."""
        return min((self.at.grid.distance(hex, unit.hex) for unit in self.enemies), default=FAR)

    def to_go(self, goal: Hex, wades: bool = True) -> dict[Hex, int]:
        fields = self.memory.fields
        if (goal, wades) not in fields:
            goals = routes.exit_goals(self.at) if goal == EXIT else {goal: 0}
            most = None if wades else 2 * HORIZON  # guns that are farther off just head the right way
            fields[goal, wades] = routes.field(
                self.at, self.side, goals, self.memory.tolls, wades, most
            ).costs
        return fields[goal, wades]

    @cached_property
    def attackers(self) -> list[Unit]:
        return [unit for unit in self.enemies if self.at.type(unit).zone and self.at.type(unit).attack]

    @cached_property
    def prey(self) -> list[Hex]:
        """The enemy hexes that a veteran goes out of its way for: worn units, and guns with no escort."""
        at, hexes = self.at, dict.fromkeys(unit.hex for unit in self.enemies if self.stance.hunts)
        weak = (hex for hex in hexes if all(at.room(unit) < 2 for unit in at.line(at.at(hex))))
        return [hex for hex in weak if not at.type(at.at(hex)[0]).static]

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
