"""What a hex is worth to a unit next turn: its fire, its danger and its errand, all counted in points."""

from engine.core.hexes import Hex
from engine.core.sharing import lazy
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.appraisal import Appraisal, worth_of
from engine.mechwar77.computer.foes import READINESS, Foe
from engine.mechwar77.computer.gunnery import cover_in
from engine.mechwar77.computer.hazards import Hazards
from engine.mechwar77.computer.roster import Errand
from engine.mechwar77.masks import Mask
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE, ONE_POINT
from engine.mechwar77.view import SideView

NEXT_TURN = 0.75  # a shot next turn is worth less than one now: the target may be gone
IN_THE_WAY = 50  # points
FIRE_DETOUR = 2  # the half points that it is worth to go round each hex under fire, with little time in hand
SHELL, TARGETS = 2.5, 4  # the points that a concentration wins, given so many targets to choose from
WARNED = 0.35  # what is left of the danger of a rush to one that can drive away from it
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
        rate = objectives.exchange_rate(view, unit.side)
        self.stake = self.worth * self.doctrine.caution * rate
        self.stake *= 1 + 2 * errand.vital**2
        self.keen = 0.0 if unit.dummy else NEXT_TURN * (0.3 if errand.leaves else 1)
        # A dummy lasts only while it is unseen (11.5).
        self.bluffing = unit.dummy and theatre.armies[unit.side].counters != "stay down"
        self.keen *= appraisal.steadiness
        self.dug = {position.hex for position in view.state.positions if position.side == unit.side}
        self.to_go: dict[Hex, int] = {}
        if errand.goals:
            wary = errand.leaves and kind.vehicle and errand.slack >= 0.7
            detour = FIRE_DETOUR * wary * (3 if errand.slack >= 4 else 1)
            shunned = appraisal.swept if wary else frozenset()
            self.to_go = atlas.to_go(theatre, kind.mobility, errand.goals, shunned, detour)
        nimble = not (kind.rides or unit.inside) and (errand.leaves or errand.spared or not errand.goals)
        self.shyness = nimble * appraisal.future * (0.6 if self.doctrine.evades else 0.3 * errand.spared)
        self.enemy_away = atlas.within_reach(theatre, appraisal.armed, AT_BAY) if self.shyness else {}
        # One that is on an errand has to run the risk of a rush, now or later.
        self._nerve = 0.4 if errand.goals and not (errand.vital or errand.spared) else 1
        # Where every loss counts extra, the spotting is left to those that can take a hit.
        spots = not unit.dummy and (kind.tank or rate <= 1)
        foes, shells = appraisal.foes, appraisal.shells * spots
        self._wanted = min(TARGETS, len(foes)) if shells else 0
        self._unspotted = max(0, self._wanted - len(claims.spotted))

    @lazy
    def _rushes(self) -> list[tuple[Mask, float, float]]:
        """The hexes that each threatens, its chance, and what it would cost net of the answer to it."""
        unit = self.unit
        rushes = (
            [] if self.kind.helicopter or unit.dummy else self.claims.hazards.rushes(self.kind, unit.depleted)
        )
        return [
            (hexes, self._nerve * chance * foe.menace * foe.fresh * (0.3 + 0.7 * foe.moves), loss)
            for foe, hexes, chance, takes, gives in rushes
            if (loss := takes * self.stake - self.keen * gives * foe.worth) > 0
        ]

    def exchange(self, hex: Hex) -> tuple[float, float]:
        """The points that it could expect to win and to lose by standing in a hex for a turn."""
        unit, claims, seasoned = self.unit, self.claims, self.doctrine.seasoned
        inside = hex in self.dug and not self.kind.helicopter
        gives = seen = unseen = 0.0
        shown = hex == unit.hex and unit.exposed and not self.kind.helicopter
        for foe, given, taken, hidden in self.appraisal.duels_ahead(self.kind, unit.depleted, hex, inside):
            gives = max(gives, given * foe.fresh * claims.left.get(foe, 1.0))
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
        spared, worst = 1.0, 0.0
        for foe, _, takes, _ in ready:
            trust, plot, _ = foe.intent
            if plot and plot.task in ("DF", "CA") and plot.hex == unit.hex:
                spared *= 1 - trust * takes
            worst = max(worst, takes * foe.real * (1 - trust))
        return spared * (1 - 0.9 * worst)

    def value(self, hex: Hex) -> float:
        return self.ground(hex) + self.contact(hex)

    def ground(self, hex: Hex) -> float:
        """The part of its value that is quick to work out."""
        value = -self._way(hex) - IN_THE_WAY * (hex in self.errand.shuns)
        if not self.kind.helicopter:
            value += self.stake * self._shelter(hex)
        if self.bluffing and self.claims.hazards.watched & self.appraisal.bits[hex]:
            value -= self.worth
        if self.enemy_away:
            value -= self.stake * self.shyness * (1 - self.enemy_away.get(hex, AT_BAY) / AT_BAY)
        return value

    def contact(self, hex: Hex) -> float:
        """The rest: fire, given, called and taken."""
        gives, takes = self.exchange(hex)
        rush = self._rush(hex)
        if self._is_warned(hex):  # but to take its shot it must stand still
            net = max(gives - rush * (1 if self.doctrine.seasoned else WARNED), -rush * WARNED)
        else:
            net = gives - rush
        return self.appraisal.future * (net - takes + self._observation(hex)) - self._shelling(hex)

    def most_from_contact(self, hex: Hex) -> float:
        bit = self.appraisal.bits[hex]
        shot = next((points for points, hexes in self._prizes if hexes & bit), 0.0)
        return self.keen * shot + self._spotting(self._unspotted)

    @lazy
    def _prizes(self) -> list[tuple[float, Mask]]:
        return self.appraisal.prizes(self.kind, self.unit.depleted)

    def _spots(self, hex: Hex) -> set[Foe]:
        bit = self.appraisal.bits[hex]
        return {
            foe for foe in self.appraisal.foes if foe.sees & bit and not (foe.hidden or foe.kind.helicopter)
        }

    def _observation(self, hex: Hex) -> float:
        """What its side's guns gain by its being able to see targets that nobody else will (6.43)."""
        if not self._unspotted:
            return 0.0
        return self._spotting(min(self._unspotted, len(self._spots(hex) - self.claims.spotted)))

    def _spotting(self, targets: int) -> float:
        return targets and SHELL * self.appraisal.shells * targets / self._wanted

    def _rush(self, hex: Hex) -> float:
        """What it stands to lose by an enemy closing in, net of what it would do in return."""
        safe, worst, bit = 1.0, 0.0, self.appraisal.bits[hex]
        for hexes, chance, loss in self._rushes:
            if hexes & bit:
                safe, worst = safe * (1 - chance), max(worst, loss)
        return (1 - safe) * worst

    def _is_warned(self, hex: Hex) -> bool:
        """The Second Player's vehicle that is plotted to move sees a rush coming, and can move again."""
        unit = self.unit
        return bool(unit.side and self.kind.vehicle and (hex != unit.hex or self.view.is_moving(unit)))

    def _shelling(self, hex: Hex) -> float:
        hazards, taken = self.claims.hazards, self.claims.hexes
        if not hazards.barrage.guns:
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
        pull = errand.pull * (
            self.appraisal.future if errand.standoff else 1
        )  # nearness alone scores nothing
        return pull * (cost / max(self.kind.allowance, ONE_POINT) + short)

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
        duels = self.appraisal.duels_ahead(self.kind, self.unit.depleted, hex, hex in self.dug)
        if duels and not self.unit.dummy:
            foe, gives, *_ = max(duels, key=lambda duel: duel.gives * claims.left.get(duel.foe, 1.0))
            claims.left[foe] = claims.left.get(foe, 1.0) * (1 - 0.7 * min(1, gives / (foe.worth or 1)))
        for foe, _, takes, unseen in duels:
            if not unseen:
                claims.drawn[foe] = max(claims.drawn.get(foe, 0.0), takes * self.worth)
