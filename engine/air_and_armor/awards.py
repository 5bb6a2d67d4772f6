"""Counting what a scenario's awards are given for (19.3), on the truth or on what one eye knows."""

from collections.abc import Callable
from typing import NamedTuple

from engine.air_and_armor.communications import network
from engine.air_and_armor.counters import Parent, UnitType
from engine.air_and_armor.scenario import NATO, Award
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.core.bridges import bridge_at
from engine.core.eyes import Eye, privy


class Count(NamedTuple):
    number: int
    sure: bool = True  # if not, it takes every hidden counter to be real, and of its likely strength


class Census:
    """The things of one side that one award looks at."""

    def __init__(self, at: Situation, award: Award, eye: Eye) -> None:
        self.at, self.award, self.theatre = at, award, at.theatre
        self.side = at.theatre.side(award.of)
        self.tally, self.secrets = at.state.tallies[self.side], at.state.secrets[self.side]
        self.knows = privy(eye, self.side)
        self.only = at.theatre.ids(award.formations) if award.formations else frozenset()
        self.area = at.theatre.area(award.area)

    def count(self) -> Count:
        counters: dict[str, Callable[[], Count]] = {
            "steps eliminated": self._eliminated,
            "steps exited": self._exited,
            "steps in": self._steps_in,
            "steps taken": self._taken,
            "shattered": lambda: Count(len(self._parents(shattered=True))),
            "unshattered": lambda: Count(len(self._parents(shattered=False))),
            "hexes held": self._held,
            "crossings": self._crossings,
            "regiments in": self._regiments_in,
        }
        return counters[self.award.count]()

    def _counts(self, kind: UnitType) -> bool:
        named = not self.only or not self.only.isdisjoint({kind.formation, kind.parent})
        return named and (self.award.airmobile or not kind.airmobile)

    def _real(self, units: list[Unit]) -> bool:
        """Whether it is known that these are not all dummies."""
        return any(unit.steps for unit in units) or len(units) > self.theatre.kit.counters.dummies

    def _eliminated(self) -> Count:
        """19.32: air and helicopter steps too."""
        tally, types = self.tally, self.theatre.types
        ground = sum(steps for key, steps in tally.lost.items() if self._counts(types[key]))
        return Count(ground + (0 if self.only else tally.air_hits + sum(tally.helicopters_lost.values())))

    def _exited(self) -> Count:
        return Count(
            sum(gone.steps for gone in self.tally.exited if self._counts(self.theatre.types[gone.type]))
        )

    def _steps_in(self) -> Count:
        at, waiting = self.at, self.award.waiting
        units = [
            unit
            for unit in at.of(self.side)
            if self._counts(at.type(unit)) and (unit.hex in self.area or (waiting and not unit.hex))
        ]
        counterless = sum(
            batch.steps
            for batch in self.secrets.pool
            if waiting and batch.force in self.tally.released and self._counts(self.theatre.types[batch.type])
        )
        sure = not any(unit.veiled for unit in units) or (self.award.when != "each" and self._real(units))
        return Count(sum(map(at.strength, units)) + counterless, sure)

    def _taken(self) -> Count:
        """Steps that have been on the map. A force whose every flight was turned back counts as one."""
        at, types = self.at, self.theatre.types
        units = [unit for unit in at.on_map(self.side) if self._counts(at.type(unit))]
        lost = sum(steps for key, steps in self.tally.lost.items() if self._counts(types[key]))
        steps = sum(map(at.strength, units)) + lost + self._exited().number
        forces = (self.theatre.contingents[number] for number in self.tally.taken)
        tried = any(self._counts(types[key]) for force in forces for key in force.steps)
        sure = (tried and self.award.when != "each") or not any(unit.veiled for unit in units)
        return Count(max(steps, int(tried)), sure)

    def _parents(self, shattered: bool) -> list[Parent]:
        return [
            parent
            for parent in self.theatre.parents.values()
            if parent.side == self.side
            and parent.shatter is not None
            and (parent.id in self.at.state.shattered) == shattered
            and (not self.only or not self.only.isdisjoint({parent.id, parent.formation}))
            and (self.award.airmobile or not parent.airmobile)
        ]

    def _held(self) -> Count:
        at, award = self.at, self.award
        cities = self.theatre.cities & self.area if award.area else self.theatre.cities
        held = [hex for hex in cities if at.nato_city(hex) == (self.side == NATO)]
        if award.line and held:
            joined = network(at, self.side, self.theatre.area(award.line)).costs
            held = [hex for hex in held if (hex in joined) != award.cut]
        return Count(len(held))

    def _crossings(self) -> Count:
        """The enemy has seen which counters crossed, but not whether they were dummies."""
        crossed = self.secrets.crossed if self.knows else self.tally.crossed
        number = sum(bridge_at(*pair) in crossed for pair in self.theatre.hexsides(self.award.reach))
        return Count(number, self.knows or not number)

    def _regiments_in(self) -> Count:
        """31.67. Steps that have yet to enter are in no area, and so hold their regiment back."""
        at, types, number, sure = self.at, self.theatre.types, 0, True
        to_come = {types[batch.type].parent for batch in self.secrets.pool}
        for contingent in self.theatre.contingents:
            if contingent.side == self.side and contingent.number not in self.tally.released:
                to_come |= {types[key].parent for key in contingent.steps}
        for parent in self._parents(shattered=False):
            units = [u for u in at.of(self.side) if at.type(u).parent == parent.id and not u.dummy]
            inside = [unit for unit in units if unit.hex in self.area]
            exited = any(types[gone.type].parent == parent.id for gone in self.tally.exited)
            if parent.id not in to_come and (inside or exited):
                behind = [unit for unit in units if unit.hex not in self.area]
                number += not behind
                sure &= not behind or self._real(behind)
        return Count(number, sure)
