"""What each column of the Combat Results Table is worth to the attacker in one combat."""

from functools import lru_cache

from engine.core.dice import D6
from engine.fifth_corps import artillery, odds, sky, sums
from engine.fifth_corps.combat_table import CombatTable
from engine.fifth_corps.computer import worth
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit

GROUND = 0.3  # a hex of retreat
# The share of its worth that is added when an attack costs a unit its life; and for one that races to exit.
RASHNESS = 0.15, 0.8
WORST = 6  # the table's highest result

losses = lru_cache(maxsize=256)(sums.losses)


def prize(at: Situation, hex: int) -> float:
    """What holding the hex is worth just now."""
    return worth.objectives(at).get(hex, 0) / (1 + worth.turns_left(at) / 3)


class Stakes:
    """The defender is taken to retreat whenever that costs him less."""

    def __init__(self, at: Situation, combat: Combat, zeal: float) -> None:
        self.table: CombatTable = at.theatre.table
        stack, attackers = artillery.defenders(at, combat), at.alive(combat.attackers)
        held = 0 if combat.target else prize(at, combat.hex)
        bombs = sky.interdiction(at, combat.side, [combat.hex]) * (combat.side == PACT)  # 8.9A

        rashness = RASHNESS[worth.racing(at, combat.side)]

        def damage(points: int) -> float:
            progress: float = min(1, points / (max(map(at.room, stack)) + 1)) ** 1.5
            return held * progress + sum(worth.harm(at, unit, at.toll(unit, points)) for unit in stack)

        def toll(points: int) -> float:
            hits = [(unit, at.toll(unit, points)) for unit in attackers]
            fatal = sum(worth.worth(at, unit) for unit, hit in hits if hit and hit >= at.room(unit))  # 9.21
            return rashness * fatal + sum(worth.harm(at, unit, hit, 1) for unit, hit in hits)

        least = 1 + any(at.type(unit).soft for unit in stack)
        mobile = _may_retreat(at, stack, least)
        trap = worth.harm(at, attackers[0], bombs, 1) if bombs and attackers else 0
        self._gains: list[tuple[float, bool]] = []  # by result, with whether the attacker's falls (8.88)
        for result in range(WORST + 1):
            standing, left = damage(result), odds.unfulfilled(at, stack, result)
            leaving = damage(least) + held + GROUND * (result - least)
            if mobile and result > least and leaving < standing:
                self._gains.append((zeal * leaving - trap, True))
            else:
                self._gains.append((zeal * standing - trap * (left > 0), left > 0))
        self._tolls = [toll(points) for points in range(WORST + 1 if attackers else 1)]
        self._known: dict[tuple[sums.Method, int], float] = {}

    def value(self, method: sums.Method, column: int) -> float:
        if (method, column) not in self._known:
            total = 0.0
            for own, other in losses(self.table, method, column):
                gain, eased = self._gains[min(other, WORST)]
                total += gain - self._tolls[max(0, min(own, WORST) - eased)]
            self._known[method, column] = total / len(D6)
        return self._known[method, column]


def _may_retreat(at: Situation, stack: list[Unit], least: int) -> bool:
    if any(at.type(unit).helicopter or at.type(unit).static or at.room(unit) < least for unit in stack):
        return False
    hex, enemy = stack[0].hex, 1 - stack[0].side
    return any(
        to not in at.zone(enemy) and not at.held_by(to, enemy) and not at.unbridged(link)
        for to, link in at.ground.links[hex].items()
    )
