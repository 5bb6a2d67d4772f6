"""Drawing the steps under the enemy's counters, so that they add up to what he is known to have (6.3)."""

from collections import Counter
from random import Random

from engine.air_and_armor.airlift_flak import PickAborted
from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT
from engine.air_and_armor.state import SET_UP_PHASE, Batch, Unit
from engine.air_and_armor.theatre import Contingent
from engine.air_and_armor.view import SideView
from engine.core.eyes import Side

DUMMY_SHARE = 0.2  # of the counters that could be dummies
ALL_FORCES = -1

Lot = tuple[int, str]  # a force and a type. Once play has begun, the forces of a type are one lot.


class Strengths:
    """One side's hidden counters. What is known of them is kept, and the rest is drawn."""

    def __init__(self, at: Situation, view: SideView, side: Side, rng: Random) -> None:
        self.at, self.view, self.side, self.rng = at, view, side, rng
        self.tally, self.pool = at.state.tallies[side], at.state.secrets[side].pool
        self.setting_up = at.state.phase == SET_UP_PHASE
        self.forces = [each for each in at.theatre.contingents if each.side == side]
        self.dummies = at.theatre.kit.counters.dummies - sum(unit.dummy for unit in at.of(side))
        self.flying = {id for flight in at.state.flights for id in flight.units}
        self.hidden: dict[Lot, list[Unit]] = {}
        self.left: Counter[Lot] = Counter()  # the steps that are not yet under a counter

    def draw(self) -> None:
        self._count()
        self._airlift()
        for force in self.forces:
            if force.number in self.tally.released:
                self._cut(force)
        self._transfers()
        for lot in self.rng.sample(sorted(self.left), len(self.left)):
            self._deal(lot)

    def _lot(self, force: int, key: str) -> Lot:
        return (force if self.setting_up else ALL_FORCES), key

    def _count(self) -> None:
        at, released = self.at, self.tally.released
        for force in self.forces:
            for key, steps in force.steps.items():
                if force.number in released:
                    self.left[self._lot(force.number, key)] += steps
                else:
                    self.pool.append(Batch(force.number, key, steps))
        for key, steps in (
            *self.tally.lost.items(),
            *((gone.type, gone.steps) for gone in self.tally.exited),
        ):
            # Before play, the only losses are to air strikes on forces that have set up (31.66).
            lots = [lot for lot in self.left if lot[1] == key] or [self._lot(0, key)]
            self.left[max(lots, key=self.left.__getitem__)] -= steps
        for unit in at.of(self.side):
            kind = at.type(unit)
            lot, force = self._lot(unit.force, kind.key), at.contingent(unit)
            if unit.veiled:
                fixed = force.exactly.get(kind.key, 0) if self.setting_up and force.areas else 0  # 31.63
                unit.steps, unit.veiled = 1 if kind.hq else fixed, False
                if not unit.steps:
                    self.hidden.setdefault(lot, []).append(unit)
            self.left[lot] -= unit.steps

    def _airlift(self) -> None:
        """A stack has at least the steps that flak has turned back (24.22)."""
        for step in self.view.stack:
            if isinstance(step, PickAborted) and step.sides == [self.side]:
                stack = step.stack(self.at)
                while sum(unit.steps for unit in stack) < step.steps:
                    unit = min(stack, key=lambda unit: (self.at.type(unit).hq or unit.shown, unit.steps))
                    unit.steps += 1
                    self.left[self._lot(unit.force, self.at.type(unit).key)] -= 1

    def _excess(self, lot: Lot) -> int:
        """The steps that its counters could not hold."""
        most = self.at.theatre.types[lot[1]].most_steps
        return self.left[lot] - sum(most - unit.steps for unit in self.hidden.get(lot, []))

    def _slack(self, lot: Lot) -> int:
        """The steps beyond one for each counter."""
        return self.left[lot] - sum(not unit.steps for unit in self.hidden.get(lot, []))

    def _cut(self, force: Contingent) -> None:
        """31.13: first from the types whose counters are gone."""
        for steps, among in force.cuts:
            lots = [self._lot(force.number, key) for key in among]
            for _ in range(steps):
                lot = max(
                    lots, key=lambda lot: (self._excess(lot) > 0, self._slack(lot) > 0, self.rng.random())
                )
                self.left[lot] -= self.left[lot] > 0

    def _transfers(self) -> None:
        """6.26: a type that has too many counters for its steps has had some from another like it."""
        if self.setting_up:
            return
        families: dict[object, list[Lot]] = {}
        for lot in self.left:
            families.setdefault(_family(self.at.theatre.types[lot[1]]), []).append(lot)
        for lots in families.values():
            for giver, taker in ((a, b) for a in lots for b in lots if a != b):
                stranded = self._excess(giver) if self._spares(giver) else 0
                wanted = -self.left[taker] if self.dummies else -self._slack(taker)
                steps = min(max(stranded, wanted), self._slack(giver), -self._excess(taker))
                if steps > 0:
                    self.left[giver] -= steps
                    self.left[taker] += steps

    def _spares(self, lot: Lot) -> bool:
        return bool(self.at.spares(self.at.theatre.types[lot[1]]))

    def _deal(self, lot: Lot) -> None:
        rng, kind = self.rng, self.at.theatre.types[lot[1]]
        units, left, real = self.hidden.get(lot, []), self.left[lot], list[Unit]()
        rng.shuffle(units)
        for done, unit in enumerate(units, start=1):
            others = len(units) - done
            could = self.dummies > 0 and not unit.steps and len(kind.ids) > 1
            needed = left > sum(kind.most_steps - each.steps for each in (*real, *units[done:]))
            likely = rng.random() < DUMMY_SHARE and not unit.seen and unit.id not in self.flying
            if could and (left <= others or (likely and not needed)):
                unit.dummy = True
                self.dummies -= 1
            else:
                left -= not unit.steps
                unit.steps = unit.steps or 1
                real.append(unit)
        while left > 0 and (able := [unit for unit in real if unit.steps < kind.most_steps]):
            max(able, key=self._claim).steps += 1
            left -= 1
        waiting = [
            each for each in self.forces if each.number in self.tally.released and kind.key in each.steps
        ]
        if left > 0 and waiting:  # 19.25
            self.pool.append(Batch(waiting[-1].number if lot[0] == ALL_FORCES else lot[0], kind.key, left))

    def _claim(self, unit: Unit) -> tuple[bool, bool, float]:
        """To the next step: a unit with room in its hex, and weaker than when it was last seen."""
        room = sum(each.steps for each in self.at.at(unit.hex)) < LIMIT
        return room, unit.steps < unit.seen, self.rng.random() - (0.5 if unit.seen else 0)


def _family(kind: UnitType) -> object:
    """Only NATO passes steps between designations (6.21)."""
    return kind.key if kind.nation == "WP" or kind.hq else kind.family
