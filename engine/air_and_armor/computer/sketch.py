"""A view with the enemy's hidden steps worked out from what he is known to have left."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from engine.air_and_armor.bridges import charged
from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.hexes import Hex

T = TypeVar("T")


def fights(kind: UnitType) -> bool:
    return not (kind.hq or kind.artillery or kind.engineer)


def by_hex(units: Iterable[Unit]) -> list[list[Unit]]:
    """Units as the stacks that they could move in. Off the map, each is one of its own."""
    stacks: dict[Hex | str, list[Unit]] = {}
    for unit in units:
        stacks.setdefault(unit.hex or unit.id, []).append(unit)
    return list(stacks.values())


def _unmasked(unit: Unit) -> bool:
    """An enemy counter that a strike has shown to be a dummy (25.45)."""
    return unit.veiled and bool(unit.seen_on) and not unit.seen


class Sketch(Situation):
    def __init__(self, view: SideView, wary: bool = False) -> None:
        """`wary`: it counts on no bridge that the enemy can still blow."""
        super().__init__(view.theatre, view.options, view.state)
        self.side, self.enemy = view.eye, 1 - view.eye
        self.turns_left = view.theatre.scenario.last_turn - view.state.turn + 1  # this one included
        self.ours, self.theirs = self.on_map(self.side), self.on_map(self.enemy)
        self._answers: dict[Hashable, Any] = {}
        armed = wary and self.side == PACT and self.state.turn >= self.theatre.armies[NATO].charges_from - 1
        self.down = frozenset([*self.state.blown, *(charged(self) if armed else ())])

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        if question not in self._answers:
            self._answers[question] = work_out()
        answer: T = self._answers[question]
        return answer

    def strength(self, unit: Unit) -> int:
        return self._estimates[unit.id] if unit.veiled else unit.steps

    def genuine(self, stack: list[Unit]) -> float:
        """The chance that an enemy stack is no dummy. One takes a second counter of its type (6.41)."""
        suspects = self._suspects
        if len(stack) > 1 or stack[0].id not in suspects:
            return 1.0
        dummies = self.theatre.kit.counters.dummies - sum(map(_unmasked, self.theirs))
        return max(0.5, 1 - max(0, dummies) / len(suspects))

    @cached_property
    def _suspects(self) -> set[str]:
        units = self.fighters(self.theirs)
        counters = Counter(map(self.type, units))
        return {u.id for u in units if u.veiled and not u.seen and counters[self.type(u)] > 1}

    def fighters(self, units: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in units if fights(self.type(unit)) and not (unit.dummy or _unmasked(unit))]

    def steps_in(self, parent: str) -> int:
        """Of a brigade or regiment, as they count against shattering (14.12)."""
        kinds = ((unit, self.type(unit)) for unit in self.state.units)
        return sum(self.strength(u) for u, kind in kinds if kind.parent == parent and kind.counts_for_shatter)

    def hiding(self, hex: Hex) -> int:
        """The roll that a strike needs to find a stack there (25.73)."""
        return self.theatre.charts.acquisition[self.ground.cover[hex]].value

    def apart(self, hex: Hex, hexes: Iterable[Hex]) -> int:
        return min((self.grid.distance(hex, other) for other in hexes), default=99)

    def start(self, unit: Unit) -> Hex:
        """Where it is, or a hex by which it will come."""
        force = self.contingent(unit)
        return unit.hex or min(force.via[:1] or force.entries or self.board.hexes)

    def _steps_left(self) -> Counter[str]:
        tally, left = self.state.tallies[self.enemy], Counter[str]()
        for number in tally.released:
            force = self.theatre.contingents[number]
            left.update(force.steps)
            for steps, among in force.cuts:
                left.subtract(dict.fromkeys(among, steps // len(among)))
        left.subtract(tally.lost)
        for gone in tally.exited:
            left[gone.type] -= gone.steps
        return left

    @cached_property
    def _estimates(self) -> dict[str, int]:
        """Each counter has what it was last seen with, and the rest of its type is shared evenly."""
        left, hidden, estimates = self._steps_left(), dict[UnitType, list[Unit]](), {}
        for unit in self.of(self.enemy):
            left[self.type(unit).key] -= unit.steps
            if _unmasked(unit):
                estimates[unit.id] = 0
            elif unit.veiled:
                hidden.setdefault(self.type(unit), []).append(unit)
        for kind, units in hidden.items():
            unseen = [unit for unit in units if not unit.seen] or units
            spare = (left[kind.key] - sum(unit.seen for unit in units)) / len(unseen)
            for unit in units:
                steps = round(unit.seen + spare * (unit in unseen))
                estimates[unit.id] = max(1, min(kind.most_steps, steps))
        return estimates
