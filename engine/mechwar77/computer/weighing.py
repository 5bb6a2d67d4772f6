"""What a hex is worth to a unit next turn: its fire, its danger and its errand, all counted in points."""

from engine.core.hexes import Hex
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.appraisal import READINESS, Appraisal, Foe, worth_of
from engine.mechwar77.computer.gunnery import cover_in
from engine.mechwar77.computer.hazards import Hazards
from engine.mechwar77.computer.roster import Errand
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE, ONE_POINT
from engine.mechwar77.view import SideView

NEXT_TURN = 0.75  # a shot next turn is worth less than one now: the target may be gone
IN_THE_WAY = 50  # points
FIRE_DETOUR = 2  # the half points that it is worth to go round each hex under fire, with little time in hand
SHELL, TARGETS = 2.5, 4  # the points that a concentration wins, given so many targets to choose from
AT_BAY = 32  # half points from the enemy at which a unit that gives ground feels safe


class Claims:
    """What the units that have chosen already mean to do, so that the next can work with them."""

    def __init__(self, hazards: Hazards) -> None:
        self.hazards = hazards
        self.hexes: set[tuple[Hex, bool]] = set()  # with whether it is a helicopter's
        self.spotted: set[Foe] = set()
        self.left: dict[Foe, float] = {}  # the share of a foe that nobody is in place to destroy
        self.drawn: dict[Foe, float] = {}  # the points that its best target is worth to it


class Weighing:
    def __init__(
        self, view: SideView, appraisal: Appraisal, unit: Unit, errand: Errand, claims: Claims
    ) -> None:
        self.view, self.appraisal, self.unit, self.errand, self.claims = view, appraisal, unit, errand, claims
        self.theatre, self.kind, self.doctrine = view.theatre, view.type(unit), appraisal.doctrine
        theatre, kind = self.theatre, self.kind
        self.worth = worth_of(view, unit)
        self.stake = self.worth * self.doctrine.caution * objectives.exchange_rate(view, unit.side)
        self.stake *= 1 + 2 * errand.vital**2
        self.keen = 0.0 if unit.dummy else NEXT_TURN * (0.3 if errand.leaves else 1)
        self.keen *= appraisal.steadiness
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
