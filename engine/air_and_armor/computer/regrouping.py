"""Merging, splitting and dummies (6.2, 6.4)."""

from random import Random

from engine.air_and_armor import support
from engine.air_and_armor.computer.staff import Staff
from engine.air_and_armor.counters import MOST_STEPS, shares
from engine.air_and_armor.reorganization import Exchange, dummies_left, exchange, partners
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Unit
from engine.core.commander import Advice


def rally(staff: Staff) -> Advice | None:
    """A shattered brigade's steps can fight again under the strongest other brigade's name (6.26)."""
    at = staff.at
    for unit in (unit for unit in at.fighters(at.ours) if at.is_shattered(unit) and at.turns_left > 1):
        own = at.type(unit).parent
        parents = {id: at.theatre.type_of[id].parent for id in partners(at, unit)}
        others = [id for id, parent in parents.items() if parent not in ("", own) and at.steps_in(parent)]
        for id in sorted(others, key=lambda id: -at.steps_in(parents[id])):
            stronger = (at.steps_in(parents[id]), parents[id]) > (at.steps_in(own), own)
            viable = at.steps_in(parents[id]) + at.steps_in(own) > (
                at.theatre.parents[parents[id]].shatter or 0
            )
            if stronger and viable and isinstance(exchange(at, unit, id, unit.steps), Exchange):
                reason = f"Pass {unit.id}'s steps to {id}, since its own brigade is shattered."
                return Advice([f"transfer {unit.id} {id} {unit.steps}"], reason)
    return None


def _divisible(staff: Staff) -> list[Unit]:
    """A unit of each type that is about to move, unless reinforcements need its spare counters (19.25)."""
    at, found = staff.at, dict[str, Unit]()
    active, awaited = at.active_formations(), {batch.type for batch in at.state.secrets[at.side].pool}
    for unit in sorted(at.of(at.side), key=lambda unit: unit.steps):
        kind = at.type(unit)
        due = not active or kind.formation in active or kind.independent
        free = not (unit.used or unit.dummy or kind.airmobile or unit.hex in at.near(at.enemy))
        if due and free and at.spares(kind) and kind.key not in awaited:
            found[kind.key] = unit
    return list(found.values())


def spread(staff: Staff, rng: Random) -> Advice | None:
    """More counters, to block more roads, to give strikes less to hit, or to mislead."""
    at, campaign, units = staff.at, staff.campaign, _divisible(staff)
    blocking = at.side != PACT and bool(campaign.runners)
    struck = at.theatre.advanced and at.turns_left > 1
    orders = []
    for unit in units:
        kind = at.type(unit)
        soft = kind.artillery or kind.engineer or (kind.infantry and at.side != PACT and unit.steps > 3)
        if (blocking and kind.infantry) or (struck and soft):
            parts = shares(unit.steps, min(unit.steps, 1 + len(at.spares(kind))))
            orders += [f"split {unit.id} {steps}" for steps in parts[1:]]
    if orders:
        why = "block more roads" if blocking else "give a strike less to hit"
        return Advice(orders, f"Split into more counters, to {why}.")
    posts = at.side != PACT and (blocking or any(post.on_the_road for post in campaign.unmanned))
    foes = [unit.hex for unit in at.theirs]
    bluffs = staff.doctrine.thorough and at.turns_left > 1 and not campaign.objectives.runs[at.side]
    able = [u for u in at.fighters(units) if u.hex and (posts or (bluffs and at.apart(u.hex, foes) < 12))]
    if able and dummies_left(at, at.side) > 0:
        unit = max(able, key=lambda unit: unit.steps * at.type(unit).fire)
        why = "it bars a road as well as a real unit" if posts else "the enemy will not know which is which"
        return Advice(
            [f"dummy {unit.id}{rng.choice(['', ' swap'])}"], f"Split a dummy from {unit.id}: {why}."
        )
    return None


def regroup(staff: Staff) -> Advice | None:
    """One order, since the campaign has to be thought out again after it."""
    at, campaign = staff.at, staff.campaign
    units = [unit for unit in at.fighters(at.of(at.side)) if not unit.used]
    divisible = [unit for unit in units if unit.steps > 1 and at.spares(at.type(unit))]
    lift = support.transport(at, at.side)
    for unit in divisible:
        if at.type(unit).airmobile and not unit.hex and unit.steps > lift > 0:
            return Advice([f"split {unit.id} {lift}"], f"Split {unit.id}, to fit the helicopters.")
    for post in campaign.unmanned if staff.doctrine.thorough and at.side != PACT else ():
        near = (u for u in divisible if at.type(u).infantry and at.apart(u.hex, post.task.goals) <= 3)
        giver = max(near, key=lambda unit: unit.steps, default=None)
        if (
            giver
            and giver.steps > 2
            and post.task.pull > 1
            and not post.on_the_road
            and not any(map(at.at, post.task.goals))
        ):
            return Advice(
                [f"split {giver.id} {giver.steps // 2}"], f"Split {giver.id}, to {post.task.purpose}."
            )
    posts = [post.task for post in campaign.unmanned if post.on_the_road]
    if posts and at.turns_left <= 2:
        able = [unit for unit in divisible if unit.hex and not at.type(unit).airmobile]
        able = [unit for unit in able if unit.hex not in at.theatre.cities or unit.id in campaign.cutters]
        if nearest := min(able, key=lambda u: at.apart(u.hex, posts[0].goals) - u.steps / 2, default=None):
            order = f"split {nearest.id} {nearest.steps // (1 + len(at.spares(at.type(nearest)))) or 1}"
            return Advice([order], f"Split {nearest.id}: more units are needed to {posts[0].purpose}.")
    if at.side == PACT and at.turns_left > 2:
        for unit in (unit for unit in units if unit.hex and not at.type(unit).airmobile):
            for other in at.at(unit.hex):
                alike = other is not unit and at.type(other) is at.type(unit) and other in units
                if alike and other.steps + unit.steps <= MOST_STEPS:
                    return Advice(
                        [f"merge {unit.id} {other.id}"], f"Merge {unit.id}: a regiment fights best whole."
                    )
    return None
