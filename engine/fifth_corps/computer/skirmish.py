"""A veteran's local look-ahead: a grip on one enemy, played out by exact odds on supposed positions."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.hexes import Hex
from engine.fifth_corps import zones
from engine.fifth_corps.computer import fights, worth
from engine.fifth_corps.computer.manoeuvre import PACE
from engine.fifth_corps.computer.outlook import Outlook
from engine.fifth_corps.computer.stakes import Stakes
from engine.fifth_corps.journeys import supposing
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit

TURN = 40  # halves of its way, that an enemy loses by standing still for a turn
TRAPPED = 1.1  # the turns that it loses when every way out is shut
BROKEN = 4  # Victory Points of reply, at which a grip lasts half as long
ZEAL = 1.5  # what the enemy counts our losses for
FEARED = 1.5  # what his reply counts for: a unit that is in contact seldom gets away again
FOLLOWED = 0.3  # and our attack after it, which much may prevent
GUNS = 8  # hexes, from within which one of his guns will have come up
HELP = 1, 1, 0.6, 0.6, 0.3, 0.3, 0.3  # the chance that another enemy joins in, by his distance


class Stand(NamedTuple):
    unit: Unit
    hex: Hex
    cost: int  # of getting there, in halves


class Skirmish:
    """Our move and attack, the enemy's reply, and our next attack. `planned` are in other grips."""

    def __init__(self, look: Outlook, quarry: Unit, grip: Sequence[Stand], planned: Sequence[Stand]) -> None:
        at = look.at
        self.look, self.quarry, self.zeal = look, quarry, look.zeal(quarry.hex)
        self.units = [replace(unit, hex=hex, spent=cost, owes=bool(cost)) for unit, hex, cost in grip]
        near = (stand for stand in planned if at.grid.distance(stand.hex, quarry.hex) <= 2)
        others = [replace(stand.unit, hex=stand.hex, stage="done") for stand in near]
        self.then = supposing(at, [*self.units, *others], at.state.turn)

    def merit(self, weight: float) -> float:
        """In the coin of `screen`, for a grip that holds up so much traffic."""
        reply = self._reply()
        delay = TURN * self._turns() / (1 + reply / BROKEN)
        return weight * delay + (self._blow() - FEARED * reply + FOLLOWED * self._next_blow()) / PACE

    def _turns(self) -> float:
        """That the enemy loses. Breaking away takes half of a move, if the die allows it (6.21)."""
        then, zone = self.then, self.then.zone(NATO)
        if all(hex in zone or then.held_by(hex, NATO) for hex in then.ground.links[self.quarry.hex]):
            return TRAPPED
        return 1 - zones.exit_chances(then, [self.quarry]) / 12

    def _blow(self) -> float:
        hex = self.quarry.hex
        found = (fights.best_attack(self.then, self.zeal, NATO, hex, [unit.hex]) for unit in self.units)
        return max((fight.value for fight in found if fight), default=0)

    def _reply(self) -> float:
        """Two attacks on our weaker unit, after the night's rest, and what his neighbours add to them."""
        at, distance, quarry = self.look.at, self.look.at.grid.distance, self.quarry
        rested = replace(quarry, level=max(0, quarry.level - bool(worth.turns_left(at))))
        if not at.room(rested):
            return 0
        ours = [replace(unit, level=unit.level + (unit.owes and not at.initial)) for unit in self.units]
        guns = [
            replace(gun, hex=quarry.hex, level=max(0, gun.level - 1))
            for gun in self.look.enemies
            if at.type(gun).artillery and at.type(gun).range <= distance(gun.hex, quarry.hex) <= GUNS
        ]
        morrow = supposing(self.then, [*ours, rested, *guns[:1]], at.state.turn)
        helpers = sum(
            HELP[gap] * at.type(enemy).attack / 10
            for enemy in self.look.attackers
            if enemy is not quarry and (gap := min(distance(enemy.hex, u.hex) for u in ours)) < len(HELP)
        )
        worst = max(_prepared(morrow, [rested], unit.hex, ZEAL) for unit in ours)
        return worst * (1 + fights.AGAIN + min(helpers, 3))

    def _next_blow(self) -> float:
        """By all of them at once (8.33)."""
        then = self.then
        if not worth.turns_left(then) or len({then.member(unit).nation for unit in self.units}) > 1:
            return 0
        return _prepared(then, self.units, self.quarry.hex, self.zeal)


def _prepared(at: Situation, attackers: Sequence[Unit], hex: Hex, zeal: float) -> float:
    """What a prepared attack is worth to those who make it, with both sides' support."""
    combat = Combat(attackers[0].side, hex, attackers=[unit.id for unit in attackers])
    fight = fights.supported(at, combat, combat.side, Stakes(at, combat, zeal), fights.opposition(at, combat))
    return max(0, fight.value) if fight else 0
