"""Opportunity fire: a lane goes across the ground that the enemy is likeliest to cover (6.52)."""

from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.lines import trace
from engine.mechwar77 import spotting
from engine.mechwar77.computer import objectives
from engine.mechwar77.computer.appraisal import Appraisal
from engine.mechwar77.computer.fire import ammunition_cost
from engine.mechwar77.computer.foes import Foe
from engine.mechwar77.computer.gunnery import shot
from engine.mechwar77.masks import Mask
from engine.mechwar77.state import Plot, Unit
from engine.mechwar77.view import SideView

ON_COURSE, BESIDE = 0.4, 0.15  # the chances of an enemy entering a hex on its likely way, or next to that
SALLIES = 0.2  # how much of that holds for a defender, which has no need to come


class Lane(NamedTuple):
    points: float
    plot: Plot
    foe: Foe


class Lanes:
    def __init__(self, view: SideView, appraisal: Appraisal) -> None:
        self.view, self.appraisal = view, appraisal
        self._covered: dict[Hex, int] = {}
        self._left: dict[Foe, float] = {}  # the share of a foe that the lanes laid so far will spare

    @cached_property
    def _traffic(self) -> dict[Hex, tuple[Foe, float]]:
        """For each hex, the foe that would trigger a lane there first, and the chance that any does."""
        passing: dict[Hex, dict[Foe, float]] = {}
        advancing = objectives.is_attacker(self.view, 1 - self.view.eye)
        for foe, course in self.appraisal.courses:
            doubt = (1 - foe.intent.trust) * (1 if advancing else SALLIES)
            for hex in (foe.hex, *course):
                for near in self.view.board.neighbours(hex):
                    passing.setdefault(near, {}).setdefault(foe, BESIDE * doubt)
            for hex in course:
                passing[hex][foe] = ON_COURSE * doubt
            for hex in foe.intent.path if foe.goes else ():
                passing.setdefault(hex, {})[foe] = foe.goes * foe.fresh

        def first(hex: Hex, foes: dict[Foe, float]) -> Foe:
            return max(foes, key=lambda foe: foes[foe] / (2 + self.view.grid.distance(foe.hex, hex)))

        return {hex: (first(hex, foes), min(0.8, sum(foes.values()))) for hex, foes in passing.items()}

    @cached_property
    def _busy(self) -> Mask:
        return self.view.theatre.masks.of(self._traffic)

    def best(self, unit: Unit) -> Lane | None:
        view, theatre, kind = self.view, self.view.theatre, self.view.type(unit)
        reach = kind.longest_range
        seen = spotting.field_of_view(view, unit.hex, reach) & self._busy
        catches: dict[Hex, Lane] = {}
        for hex in theatre.masks.hexes(seen & ~theatre.masks.bits[unit.hex]):
            distance = view.grid.distance(unit.hex, hex)
            if distance > spotting.CLOSE and hex in theatre.ground.concealing:
                continue
            foe, chance = self._traffic[hex]
            odds = shot(theatre, kind, unit.depleted, unit.hex, foe.kind, hex, moving=True)
            if odds.harm and odds.task == "DF":
                chance *= 0.7 ** self._covered.get(hex, 0) * self._left.get(foe, 1.0)
                points = odds.harm * foe.worth + odds.halts * foe.hurry - ammunition_cost(view, unit, odds)
                catches[hex] = Lane(chance * points, Plot("OF", hex, odds.word), foe)
        ends = nlargest(4, catches, key=lambda hex: catches[hex].points)
        # A longer lane has more chances.
        ends += nlargest(8, catches, key=lambda h: catches[h].points * view.grid.distance(unit.hex, h))
        lanes = []
        for end in dict.fromkeys(ends):
            line = trace(view.grid, unit.hex, end).hexes
            crossed = sorted((catches[hex].points for hex in line if hex in catches), reverse=True)
            lanes.append(catches[end]._replace(points=sum(each * 0.25**n for n, each in enumerate(crossed))))
        return max((lane for lane in lanes if lane.points > 0), key=lambda lane: lane.points, default=None)

    def lay(self, unit: Unit, lane: Lane) -> None:
        self._left[lane.foe] = max(0.2, self._left.get(lane.foe, 1.0) - lane.points / (lane.foe.worth or 1))
        for hex in trace(self.view.grid, unit.hex, lane.plot.hex).hexes:
            self._covered[hex] = self._covered.get(hex, 0) + 1
