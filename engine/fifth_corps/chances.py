"""The exact chances of a combat: who is destroyed, and on how many faces of the die."""

from copy import deepcopy
from typing import NamedTuple

from engine.core.dice import D6
from engine.core.names import listed
from engine.fifth_corps import artillery, odds, sky
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import AIR, Combat, Unit


class Chances(NamedTuple):
    """Counts are of faces of the die. The defender is taken to stand, which is the worst for both sides."""

    losses: list[tuple[int, int]]  # for each face: the attacker's, after 8.92, and the defender's
    attackers: dict[str, int]  # unit -> it is destroyed, the points for firing and operating included
    defenders: dict[str, int]  # unit -> it is destroyed
    cleared: int  # the result destroys every defender


def chances(at: Situation, combat: Combat) -> Chances:
    return _chances(at, combat, odds.working(at, combat).column)


def _chances(at: Situation, combat: Combat, column: int) -> Chances:
    stack, losses, cleared = artillery.defenders(at, combat), [], 0
    for own, other in odds.losses(at, combat, column):
        left = odds.unfulfilled(at, stack, other)
        losses.append((max(0, own - (left > 0)), other))
        cleared += left >= 0
    ids = dict.fromkeys([*combat.attackers, *combat.attack.fires, *sorted(combat.attack.releasers())])
    fates = {unit.id: [_fatal(at, combat, unit, own) for own, _ in losses] for unit in at.alive(ids)}
    defenders = {
        unit.id: sum(
            at.toll(unit, other) + artillery.firing_cost(at, combat, unit) > at.room(unit)
            for _, other in losses
        )
        for unit in stack
    }
    attackers = {id: sum(faces) for id, faces in fates.items()}
    return Chances(losses, attackers, defenders, cleared)


def _fatal(at: Situation, combat: Combat, unit: Unit, loss: int) -> bool:
    """8.53, 9.21, 9.22."""
    kind = at.type(unit)
    exposed = not kind.artillery or (unit.id in combat.attack.fires and artillery.direct(at, combat, unit))
    certain = artillery.firing_cost(at, combat, unit) + (kind.line or unit.owes)
    return certain + at.toll(unit, loss) * exposed > at.room(unit)


def braced(at: Situation, combat: Combat) -> Combat:
    """The attack against all the support that the defender could add, which is no secret."""
    plan, side = deepcopy(combat), 1 - combat.side
    if combat.target or combat.jammed:
        return plan
    plan.defense.fires |= {unit.id: 1 for unit in artillery.available(at, combat, side)}
    plan.defense.air = sky.air_points(at, side)
    if able := artillery.gassers(at, combat, side):
        releaser = max(able, key=lambda unit: (min(at.room(unit), 2), -at.type(unit).defense))
        plan.defense.chemicals = releaser.id
        if at.room(releaser) < 2:  # 11.33
            plan.defense.fires.pop(releaser.id, None)
    elif plan.defense.air and not artillery.chemicals_refusal(at, combat, side):
        plan.defense.chemicals, plan.defense.air = AIR, plan.defense.air - 1  # 14.14
    return plan


def dangers(at: Situation, combat: Combat) -> list[str]:
    """Warnings of the attacker's units that the attack could destroy (5.24), one for each risk."""
    column, lowest = odds.working(at, combat).column, odds.working(at, braced(at, combat)).column
    opposed = [_chances(at, combat, each).attackers for each in range(lowest, column)]
    alike: dict[tuple[int, int], list[str]] = {}
    for id, faces in _chances(at, combat, column).attackers.items():
        alike.setdefault((faces, max([faces, *(risks[id] for risks in opposed)])), []).append(id)
    found = []
    for (faces, worst), ids in alike.items():
        fate = f"{listed(ids)} {'are' if ids[1:] else 'is'} destroyed"
        if faces == len(D6):
            found.append(f"{listed(ids)} will be destroyed")
        elif faces:
            more = f", or {worst} if the defender adds support" * (worst > faces)
            found.append(f"{fate} on {faces} in 6{more}")
        elif worst:
            found.append(f"{fate} on up to {worst} in 6 if the defender adds support")
    return found
