"""A unit's best move: which hexes are worth weighing, the way to each, and overruns."""

from collections.abc import Collection, Iterator
from heapq import heapify, heappop, heappush, nsmallest
from itertools import pairwise
from math import inf
from typing import NamedTuple

from engine.core.hexes import NOWHERE, Hex
from engine.core.paths import Reach
from engine.mechwar77 import procedure
from engine.mechwar77.computer import atlas
from engine.mechwar77.computer.foes import Foe
from engine.mechwar77.computer.gunnery import gain, odds_of, standing_at
from engine.mechwar77.computer.weighing import Weighing
from engine.mechwar77.movement import Routes, price_of
from engine.mechwar77.stacking import stack_refusal
from engine.mechwar77.terrain import ONE_POINT

LANE_RISK = 0.15  # the chance that an enemy which could cover a path has a lane on it


class Choice(NamedTuple):
    value: float
    hex: Hex
    path: list[Hex]
    overrun: Foe | None = None  # it is then attacked from the end of the path, and `hex` is the exit


class Manoeuvre(Weighing):
    def best(self, plotting: bool, floor: float = -inf) -> Choice | None:
        """Its best move, if worth more than `floor`. While plotting, `claims` say which hexes are free."""
        view, unit, flying = self.view, self.unit, self.kind.helicopter
        found = None if flying and unit.hex else self._reach(plotting)
        hexes = self._worth_weighing(
            found.costs if found else atlas.disc(self.theatre, unit.hex, self._range)
        )
        mined = set() if flying and not unit.passenger else {field.hex for field in view.state.mines}  # 18.14
        ground = {h: self.ground(h) - 0.15 * self.stake * (h in mined) for h in hexes}
        best: Choice | None = None
        # Most hexes could not be the best whatever their fire is worth, and it is never worked out.
        queue = [(-value - self.most_from_contact(hex), False, hex) for hex, value in ground.items()]
        heapify(queue)
        while queue and -queue[0][0] > floor:
            cost, weighed, hex = heappop(queue)
            if not weighed:
                if self._is_free(hex, plotting):
                    heappush(queue, (-ground[hex] - self.contact(hex), True, hex))
                continue
            path = self._path(found, hex)
            if (path or hex == unit.hex) and (plotting or not stack_refusal(view, unit, hex)):
                choice = Choice(-cost - self._lane_risk(path), hex, path)
                if choice.value > floor:
                    best, floor = choice, choice.value
        for choice in (
            self._overruns(found, plotting) if found and self.kind.overruns and not unit.dummy else ()
        ):
            if choice.value > floor:
                best, floor = choice, choice.value
        return best

    @property
    def _range(self) -> int:
        return self.kind.allowance // ONE_POINT - 1  # one hex to spare, for going round another

    def _is_free(self, hex: Hex, plotting: bool) -> bool:
        if (hex, self.kind.helicopter) in self.claims.hexes:
            return hex == self.unit.hex and not plotting
        return plotting or not self.view.at(hex) or not stack_refusal(self.view, self.unit, hex)

    def _reach(self, plotting: bool) -> Reach:
        view, unit = self.view, self.unit
        if unit.hex and not unit.spent:
            found = atlas.open_reach(self.theatre, self.kind.mobility, self.kind.allowance, unit.hex)
            state, foes = view.state, self.appraisal.foes
            if plotting:  # only what would stop it matters yet
                obstacles = [f.hex for f in foes if f.hex in view.board.roads and not f.kind.helicopter]
            else:
                obstacles = [*(f.hex for f in foes), *(field.hex for field in state.mines)]
                obstacles += view.board.roads.intersection(state.wrecks)
            if found.costs.keys().isdisjoint(obstacles):
                return found
        return Routes(view, unit).reach()

    def _worth_weighing(self, hexes: Collection[Hex]) -> set[Hex]:
        """Those nearest its goal, cover, those beside an enemy, and a sample of the rest."""
        board, kind, sample = self.view.board, self.kind, self.doctrine.sample
        if len(hexes) <= 12:
            return set(hexes)
        step = (31 if sample > 3 else 13) if kind.helicopter else sample
        picked = {hex for hex in hexes if hex % step == 0}
        if not kind.helicopter:
            picked.update(hex for hex in hexes if board.terrain[hex] and (sample <= 3 or hex % 2))
        near = [self.unit.hex, *self.dug]
        if self.to_go:
            near += nsmallest(
                24 // sample + 4, filter(self.to_go.__contains__, hexes), key=self.to_go.__getitem__
            )
        if kind.weapon and kind.weapon.cls == "M" and kind.weapon.attack >= 5:
            gap = 3 if sample > 3 else 2 if kind.helicopter else 1
            near += [hex for foe in self.appraisal.foes for hex in board.neighbours(foe.hex)[::gap]]
        picked.update(hex for hex in near if hex in hexes)
        return picked - {foe.hex for foe in self.appraisal.foes if foe.kind.helicopter == kind.helicopter}

    def _path(self, found: Reach | None, hex: Hex) -> list[Hex]:
        view, start = self.view, self.unit.hex
        if hex == start:
            return []
        if found:
            path = found.path(hex)
            return path[1:] if path[0] == start else path
        aloft = frozenset(u.hex for u in view.state.units if u.hex and view.type(u).helicopter)
        return atlas.flight(self.theatre, start, hex, aloft, self.kind.allowance - self.unit.spent)

    def _lane_risk(self, path: list[Hex]) -> float:
        if not self.doctrine.seasoned:
            return 0.0
        worst: dict[Foe, float] = {}
        for hex in path:
            for foe, _, takes, unseen in self.appraisal.duels(self.kind, self.unit.depleted, hex, False):
                if foe.lurks and not unseen:
                    trust, laid = foe.intent.trust, foe.intent.has("OF") and hex in foe.intent.path
                    chance = trust * laid * foe.fresh + (1 - trust) * LANE_RISK * foe.menace
                    worst[foe] = max(worst.get(foe, 0.0), takes * chance)
        return self.stake * min(1.0, sum(worst.values()))

    def _overruns(self, found: Reach, plotting: bool) -> Iterator[Choice]:
        """13.0: no terrain helps the defender, so it is the surest end of infantry in the open."""
        view, unit, theatre = self.view, self.unit, self.theatre
        for foe in self.appraisal.foes:
            soft = not (foe.kind.vehicle or foe.kind.helicopter or foe.inside)
            if not soft or foe.hex in theatre.ground.concealing or not unit.hex:
                continue
            starts = [h for h in view.board.neighbours(foe.hex) if h == unit.hex or h in found.costs]
            if not starts:
                continue
            attack = odds_of(theatre, procedure.melee(self.kind, foe.kind).column, 0)
            answer = odds_of(theatre, procedure.melee(foe.kind, self.kind).column, 0)
            prize = gain(standing_at(foe.disruption), attack) * foe.worth * foe.fresh
            prize = prize * self.claims.left.get(foe, 1.0) * (0.5 if self.errand.leaves else 1)
            prize -= answer.harm * self.stake * procedure.counterattacks_by(foe.kind, False)
            fresh, foe.fresh = foe.fresh, foe.fresh * attack.levels[0]
            ways = list(self._ways_through(found, foe.hex, starts, plotting))
            options = [Choice(prize + self.value(out) - self._lane_risk(p), out, p, foe) for p, out in ways]
            foe.fresh = fresh
            yield from options

    def _ways_through(
        self, found: Reach, target: Hex, starts: list[Hex], plotting: bool
    ) -> Iterator[tuple[list[Hex], Hex]]:
        view, unit = self.view, self.unit

        def vacant(hex: Hex) -> bool:
            alone = all(other is unit for other in view.on_ground(hex)) and not view.minefield(hex)
            return alone and self._is_free(hex, plotting)

        def cost(start: Hex) -> int:
            hexes = [unit.hex, *self._path(found, start), target]
            return sum(price_of(view, unit, a, b).off_road for a, b in pairwise(hexes))

        if start := min(filter(vacant, starts), key=cost, default=NOWHERE):
            left = self.kind.allowance - unit.spent_off_road - cost(start) - ONE_POINT  # 13.4
            for out in filter(vacant, view.board.neighbours(target)):
                if price_of(view, unit, target, out).off_road <= left:
                    yield self._path(found, start), out
