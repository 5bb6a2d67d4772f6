"""Direct fire: each shot goes where it adds most to those that are plotted already (6.18)."""

from typing import NamedTuple

from engine.mechwar77 import spotting
from engine.mechwar77.computer.appraisal import Appraisal
from engine.mechwar77.computer.foes import Foe
from engine.mechwar77.computer.gunnery import Odds, Spread, after, gain, shot, standing_at
from engine.mechwar77.panic import panic_chance
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView

WORTH_A_SHOT = 0.3  # points
RISES = 0.6  # the chance that a gunship out of sight will show itself by firing (18.32)


class Target(NamedTuple):
    foe: Foe
    odds: Odds
    chance: float  # that the shot is made at all
    cost: float  # of the missiles that it may use up, and of giving the firer away


class Volley(NamedTuple):
    shots: dict[str, tuple[Target, float]]  # by firer, with the points that the shot adds
    spreads: dict[Foe, Spread]


def ammunition_cost(view: SideView, unit: Unit, odds: Odds) -> float:
    """Missiles are kept for a good target, but not past the end of the game."""
    kind, left = view.type(unit), view.state.last_turn - view.state.turn
    return odds.depletes * min(1, left / 5) * (1.5 if kind.missile else kind.value / 5)


def targets(view: SideView, appraisal: Appraisal, unit: Unit) -> list[Target]:
    kind, found = view.type(unit), []
    for foe in appraisal.foes:
        if view.grid.distance(unit.hex, foe.hex) > kind.longest_range:
            continue
        enemy = view.units[1 - unit.side][foe.id]
        smoke, ground = foe.hex in view.state.smoke, view.theatre.ground
        odds = shot(view.theatre, kind, unit.depleted, unit.hex, foe.kind, foe.hex, foe.inside, smoke)
        if not odds.harm or (odds.task == "CA" and ground.river_between(unit.hex, foe.hex)):
            continue
        if kind.indirect and any(other.side == unit.side for other in view.at(foe.hex)):  # 6.22
            continue
        chance = 1.0
        if spotting.aim_refusal(view, unit, enemy):
            gunship = foe.kind.helicopter and foe.kind.longest_range > 4 and not foe.disruption
            if not gunship or spotting.aim_refusal(view, unit, enemy, risen=True):
                continue
            chance = RISES
        found.append(Target(foe, odds, chance, ammunition_cost(view, unit, odds) * chance))
    return found


def allocate(view: SideView, choices: dict[str, list[Target]], seasoned: bool) -> Volley:
    """Take the most telling shot that is left, again and again."""
    steady = 1 - panic_chance(view, view.eye) * seasoned
    volley = Volley({}, {t.foe: standing_at(t.foe.disruption) for each in choices.values() for t in each})
    moving = dict.fromkeys(volley.spreads, 1.0)

    def points(target: Target) -> float:
        foe, odds = target.foe, target.odds
        harm = gain(volley.spreads[foe], odds) * foe.worth + odds.halts * moving[foe] * foe.hurry
        return harm * target.chance - target.cost

    waiting = {id: each for id, each in choices.items() if each}
    best = {
        id: sorted(((points(t), n) for n, t in enumerate(each)), reverse=True) for id, each in waiting.items()
    }

    def priority(id: str) -> float:
        # A unit with a good second target can wait, and leave the first to one that has no other.
        first, *others = best[id]
        return first[0] - (0.5 * max(0.0, others[0][0]) if seasoned and others else 0)

    while waiting:
        id = max(waiting, key=priority)
        added, index = best[id][0]
        target = waiting.pop(id)[index]
        if added < WORTH_A_SHOT:
            continue
        volley.shots[id], foe, made = (target, added), target.foe, target.chance * steady
        levels = tuple(made * chance + (1 - made) * (not n) for n, chance in enumerate(target.odds.levels))
        volley.spreads[foe] = after(volley.spreads[foe], levels)
        moving[foe] *= 1 - made * target.odds.halts
        for other, each in waiting.items():
            if any(t.foe is foe for t in each):
                best[other] = sorted(((points(t), n) for n, t in enumerate(each)), reverse=True)
    return volley
