"""Where a unit had best be next turn: its fire, its danger and its errand, all counted in points."""

from collections.abc import Collection, Iterator
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

from engine.core.hexes import NOWHERE, Hex
from engine.core.paths import Reach
from engine.mechwar77 import procedure
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.appraisal import READINESS, Appraisal, Foe, worth_of
from engine.mechwar77.computer.gunnery import cover_in, gain, odds_of, standing_at
from engine.mechwar77.computer.hazards import Hazards
from engine.mechwar77.computer.roster import Errand
from engine.mechwar77.movement import Routes, price_of
from engine.mechwar77.stacking import stack_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE, ONE_POINT
from engine.mechwar77.view import SideView

NEXT_TURN = 0.75  # a shot next turn is worth less than one now: the target may be gone
LANE_RISK = 0.15  # the chance that an enemy which could cover a path has a lane on it
IN_THE_WAY = 50  # points
SHORTLIST = 6  # the hexes whose paths are looked at
FIRE_DETOUR = 2  # the half points that it is worth to go round each hex under fire, with little time in hand
SHELL, TARGETS = 2.5, 4  # the points that a concentration wins, given so many targets to choose from
AT_BAY = 32  # half points from the enemy at which a unit that gives ground feels safe


class Choice(NamedTuple):
    value: float
    hex: Hex
    path: list[Hex]
    overrun: Foe | None = None  # it is then attacked from the end of the path, and `hex` is the exit


class Claims:
    """What the units that have chosen already mean to do, so that the next can work with them."""

    def __init__(self, hazards: Hazards) -> None:
        self.hazards = hazards
        self.hexes: set[tuple[Hex, bool]] = set()  # with whether it is a helicopter's
        self.spotted: set[Foe] = set()
        self.left: dict[Foe, float] = {}  # the share of a foe that nobody is in place to destroy
        self.drawn: dict[Foe, float] = {}  # the points that its best target is worth to it


class Manoeuvre:
    def __init__(
        self, view: SideView, appraisal: Appraisal, unit: Unit, errand: Errand, claims: Claims
    ) -> None:
        self.view, self.appraisal, self.unit, self.errand, self.claims = view, appraisal, unit, errand, claims
        self.theatre, self.kind, self.doctrine = view.theatre, view.type(unit), appraisal.doctrine
        theatre, kind = self.theatre, self.kind
        self.worth = worth_of(view, unit)
        self.stake = self.worth * self.doctrine.caution * objectives.exchange_rate(view, unit.side)
        self.stake *= 1 + errand.vital
        self.keen = 0.0 if unit.dummy else NEXT_TURN * (0.3 if errand.leaves else 1)
        self.dug = {position.hex for position in view.state.positions if position.side == unit.side}
        self.to_go: dict[Hex, int] = {}
        if errand.goals:
            wary = errand.leaves and kind.vehicle and errand.slack >= 0.7
            detour = FIRE_DETOUR * wary * (3 if errand.slack >= 4 else 1)
            shunned = appraisal.swept if wary else frozenset()
            self.to_go = atlas.to_go(theatre, kind.mobility, errand.goals, shunned, detour)
        nimble = not (kind.rides or unit.inside) and (errand.leaves or not errand.goals)
        self.shyness = nimble * (0.6 if self.doctrine.evades else 0.3 * errand.spared)
        self.enemy_away = atlas.within_reach(theatre, appraisal.armed, AT_BAY) if self.shyness else {}
        rushes = [] if kind.helicopter or unit.dummy else claims.hazards.rushes(kind, unit.depleted)
        # One that is on an errand has to run some of these risks, now or later.
        nerve = 0.4 if errand.goals and not errand.vital else 1
        self.rushes = [
            (hexes, nerve * chance * foe.menace * foe.fresh * (1 if foe.moves else 0.3), loss)
            for foe, hexes, chance, takes, gives in rushes
            if (loss := takes * self.stake - NEXT_TURN * gives * foe.worth) > 0
        ]

    def exchange(self, hex: Hex) -> tuple[float, float]:
        """The points that it could expect to win and to lose by standing in a hex for a turn."""
        unit, claims, seasoned = self.unit, self.claims, self.doctrine.seasoned
        inside = hex in self.dug and not self.kind.helicopter
        gives = seen = unseen = 0.0
        shown = hex == unit.hex and unit.exposed and not self.kind.helicopter
        for foe, given, taken, hidden in self.appraisal.duels(self.kind, unit.depleted, hex, inside):
            gives = max(gives, given * foe.fresh * foe.stays * claims.left.get(foe, 1.0))
            risk, menace = taken * self.worth, foe.menace
            if seasoned:
                # A foe fires once, so a second target adds little; but one that only looks on shares no risk.
                if not (self.kind.tank or given > risk / 3):
                    menace = NEXT_TURN * foe.real * READINESS[foe.disruption]
                risk = max(risk * 0.4, risk - claims.drawn.get(foe, 0.0))
            if hidden and not shown:
                unseen += risk * menace * foe.fresh
            else:
                seen += risk * menace * foe.fresh
        scale = self.stake / (self.worth or 1)
        gives, seen, unseen = (
            gives * self.keen,
            min(seen, self.worth) * scale,
            min(unseen, self.worth) * scale,
        )
        answer = unseen * (0.8 if self.kind.helicopter else 0.4)  # from cover it has the first shot
        return (gives, seen + answer) if gives > answer else (0.0, seen)

    def survival(self) -> float:
        """Roughly, its chance of being able to move at all, since direct fire comes first (4.1)."""
        unit = self.unit
        duels = self.appraisal.duels(self.kind, unit.depleted, unit.hex, unit.inside)
        ready = (duel for duel in duels if not duel.foe.disruption and (unit.exposed or not duel.unseen))
        return 1 - 0.9 * max((takes * foe.real for foe, _, takes, _ in ready), default=0)

    def value(self, hex: Hex) -> float:
        gives, takes = self.exchange(hex)
        value = gives - takes - self._way(hex) - IN_THE_WAY * (hex in self.errand.shuns)
        if not self.kind.helicopter:
            value += self.stake * self._shelter(hex)
        if self.enemy_away:
            value -= self.stake * self.shyness * (1 - self.enemy_away.get(hex, AT_BAY) / AT_BAY)
        return value + self._observation(hex) - self._rush(hex) - self._shelling(hex)

    def _spots(self, hex: Hex) -> set[Foe]:
        return {
            foe for foe in self.appraisal.foes if hex in foe.sees and not (foe.hidden or foe.kind.helicopter)
        }

    def _observation(self, hex: Hex) -> float:
        """What its side's guns gain by its being able to see targets that nobody else will (6.43)."""
        spotted, wanted = self.claims.spotted, min(TARGETS, len(self.appraisal.foes))
        if self.unit.dummy or len(spotted) >= wanted or not self.appraisal.shells:
            return 0.0
        return (
            SHELL
            * self.appraisal.shells
            * (min(wanted, len(spotted | self._spots(hex))) - len(spotted))
            / wanted
        )

    def _rush(self, hex: Hex) -> float:
        """What it stands to lose by an enemy closing in, net of what it would do in return."""
        safe, worst = 1.0, 0.0
        for hexes, chance, loss in self.rushes:
            if hex in hexes:
                safe, worst = safe * (1 - chance), max(worst, loss)
        # The Second Player's vehicle that is plotted to move sees it coming, and can do so again next turn.
        warned = (
            self.unit.side and self.kind.vehicle and (hex != self.unit.hex or self.view.is_moving(self.unit))
        )
        return (1 - safe) * worst * (0.35 if warned else 1)

    def _shelling(self, hex: Hex) -> float:
        hazards, taken = self.claims.hazards, self.claims.hexes
        if hazards.barrage is None:
            return 0.0
        crowd = sum((near, False) in taken for near in self.view.board.neighbours(hex))
        return self.stake * hazards.shelling(self.kind, hex, hex in self.dug, crowd)

    def _shelter(self, hex: Hex) -> float:
        """Cover counts even where no enemy sees the hex now, since one may come."""
        inside = hex in self.dug
        if not (inside or self.theatre.board.terrain[hex]):
            return 0.0
        cover = cover_in(self.theatre, hex, inside)
        die = self.theatre.charts.terrain[cover].die if cover else 0
        hides = hex in self.theatre.ground.concealing
        return (-0.012 * die + 0.03 * hides + 0.1 * inside) * (
            0.5 if self.errand.standoff and not self.errand.leaves else 1
        )

    def _way(self, hex: Hex) -> float:
        errand = self.errand
        if not errand.goals:
            return 0.0
        cost = max(0, self.to_go.get(hex, IMPASSABLE) - errand.standoff)
        # Most of a turn is lost by stopping short, however near.
        short = 0.5 * (cost > 0 and not errand.standoff)
        return errand.pull * (cost / max(self.kind.allowance, ONE_POINT) + short)

    def reason(self, hex: Hex) -> str:
        """What it gains most by in going to a hex."""
        here = self.unit.hex
        if not here:
            return self.errand.why
        (gave, took), (gives, takes) = self.exchange(here), self.exchange(hex)
        gains = {
            "for a better position": 0.01,
            "to get a better shot next turn": gives - gave,
            "to get out of the enemy's fire": took - takes,
            "to spot for the guns": self._observation(hex) - self._observation(here),
            "to fall back before the enemy can close in": self._rush(here) - self._rush(hex),
            "to get out from under the enemy's shells": self._shelling(here) - self._shelling(hex),
        }
        if self.errand.goals:
            gains[self.errand.why] = self._way(here) - self._way(hex)
        return max(gains, key=gains.__getitem__)

    def claim(self, hex: Hex) -> None:
        claims = self.claims
        claims.hexes.add((hex, self.kind.helicopter))
        if not self.unit.dummy:
            claims.spotted |= self._spots(hex)
        duels = self.appraisal.duels(self.kind, self.unit.depleted, hex, hex in self.dug)
        if duels and not self.unit.dummy:
            foe, gives, *_ = max(duels, key=lambda duel: duel.gives * claims.left.get(duel.foe, 1.0))
            claims.left[foe] = claims.left.get(foe, 1.0) * (1 - 0.7 * min(1, gives / (foe.worth or 1)))
        for foe, _, takes, unseen in duels:
            if not unseen:
                claims.drawn[foe] = max(claims.drawn.get(foe, 0.0), takes * self.worth)

    def best(self, plotting: bool) -> Choice | None:
        """Its best move. While plotting, `claims` alone say which hexes are free."""
        view, unit, flying = self.view, self.unit, self.kind.helicopter
        found = None if flying and unit.hex else self._reach(plotting)
        hexes = self._worth_weighing(
            found.costs if found else atlas.disc(self.theatre, unit.hex, self._range)
        )
        mined = set() if flying else {field.hex for field in view.state.mines}
        ranked = sorted(
            (
                (self.value(h) - 0.15 * self.stake * (h in mined), h)
                for h in hexes
                if self._is_free(h, plotting)
            ),
            reverse=True,
        )
        choices: list[Choice] = []
        for value, hex in ranked:
            path = self._path(found, hex)
            if (path or hex == unit.hex) and (plotting or not stack_refusal(view, unit, hex)):
                choices.append(Choice(value - self._lane_risk(path), hex, path))
                if len(choices) >= (SHORTLIST if self.doctrine.seasoned else 1):
                    break
        if found and self.kind.overruns and not unit.dummy:
            choices += self._overruns(found, plotting)
        return max(choices, key=lambda choice: choice.value, default=None)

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
                if not unseen:
                    worst[foe] = max(worst.get(foe, 0.0), takes * foe.menace)
        return LANE_RISK * self.stake * min(1.0, sum(worst.values()))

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
