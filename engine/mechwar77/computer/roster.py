"""Errands, and the roster on which they are handed out: the first claim on a unit holds."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.appraisal import Appraisal, counters, worth_of
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.state import Unit
from engine.mechwar77.transport import pairing_refusal
from engine.mechwar77.view import SideView

LIFT = 3  # the turns that a pick-up takes: to come alongside, to mount and to get down again


class Errand(NamedTuple):
    why: str  # ends the sentence "It moves to 1215 ..."
    goals: Hexes = frozenset()
    pull: float = 0.0  # the points that one turn's travel is worth
    standoff: int = 0  # half points from the goals, within which it need come no nearer
    leaves: bool = False  # by the map's edge
    posted: bool = False  # it is to stay at its goal, where a passenger gets down
    partner: str = ""  # the carrier or passenger that it is to meet
    vital: float = 0.0  # from 0 to 1: how nearly its loss would lose the game
    spared: bool = False  # it could give the enemy points but hardly win any, and so keeps away
    slack: float = 0.0  # the turns that it has in hand
    shuns: Hexes = frozenset()  # where it would be in the way


class Roster:
    def __init__(self, view: SideView, appraisal: Appraisal) -> None:
        self.view, self.appraisal, self.doctrine = view, appraisal, appraisal.doctrine
        self.theatre, self.side, self.turn = view.theatre, view.eye, view.state.turn
        self.units = counters(view)
        self.errands: dict[str, Errand] = {}

    def free(self) -> list[Unit]:
        return [unit for unit in self.units if unit.id not in self.errands and not unit.dummy]

    def on_ground(self) -> list[Unit]:
        return [unit for unit in self.free() if not self.view.type(unit).helicopter]

    def turns_left(self, deadline: int) -> int:
        return min(deadline, self.view.state.last_turn) - self.turn + 1

    def turns(self, unit: Unit, goals: Hexes) -> float:
        """How long it needs to get there, counting the turns that it is likely to lose first."""
        view = self.view
        travel = atlas.turns_to(self.theatre, view.type(unit), objectives.whereabouts(view, unit), goals)
        return travel + (travel > 0) * (unit.inside + unit.pinned + 2 * unit.disruption)

    def nearest(self, units: Iterable[Unit], goals: Hexes, thrift: float = 0.03) -> list[Unit]:
        """Soonest there first; `thrift` is the turns that each point of a unit's worth counts against it."""
        return sorted(units, key=lambda unit: self.turns(unit, goals) + thrift * worth_of(self.view, unit))

    def is_due(self, unit: Unit, goals: Hexes, deadline: int, spare: float = 2) -> bool:
        """Whether it must set out now, allowing for panic and for the enemy."""
        turns = self.turns(unit, goals)
        if self.view.type(unit).rides and (carrier := self._carrier_for(unit)):
            turns = min(turns, LIFT + 1 + self.turns(carrier, goals))
        return self.turns_left(deadline) <= 1.3 * turns + spare

    def send(self, unit: Unit, errand: Errand, deadline: int, prize: float = inf) -> None:
        """Give an errand that pulls harder as time runs out, and call a carrier if it is far to walk.

        Where no more than a `prize` of points hangs on it, the whole journey is worth no more than that.
        """
        turns = self.turns(unit, errand.goals)
        slack = max(0.0, self.turns_left(deadline) - turns - 1)
        pull = errand.pull + (20 + 2 * worth_of(self.view, unit)) / (1 + slack)
        self.errands[unit.id] = errand._replace(pull=min(pull, prize / max(1.0, turns - 1)), slack=slack)
        if turns > LIFT + 1:
            self.lift(unit)

    def lift(self, unit: Unit) -> bool:
        carrier = self._carrier_for(unit) if self.view.type(unit).rides and unit.hex else None
        if carrier is None:
            return False
        errand = self.errands.get(unit.id, Errand("to be picked up"))
        alongside = atlas.around(self.theatre, frozenset({unit.hex}))
        why = f"to pick up {self.view.name_of(unit)}"
        self.errands[carrier.id] = Errand(why, alongside, max(errand.pull, 12), partner=unit.id)
        self.errands[unit.id] = Errand(errand.why, frozenset({unit.hex}), errand.pull, partner=carrier.id)
        return True

    def _carrier_for(self, unit: Unit) -> Unit | None:
        view = self.view
        wooded = unit.hex in self.theatre.ground.concealing  # 18.14
        carriers = [
            other
            for other in self.free()
            if other.hex
            and view.type(other).carrier
            and not (other.disruption or other.passenger or (wooded and view.type(other).helicopter))
            and view.grid.distance(other.hex, unit.hex) <= view.type(other).allowance * 2 // 3
            and not pairing_refusal(view, other, unit)
        ]
        return min(carriers, key=lambda other: view.grid.distance(other.hex, unit.hex), default=None)
