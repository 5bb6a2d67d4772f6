"""Where HQs, artillery and engineers belong: behind the formation that they serve."""

from itertools import pairwise

from engine.air_and_armor.bridges import charged
from engine.air_and_armor.computer import routes
from engine.air_and_armor.computer.campaign import Campaign
from engine.air_and_armor.computer.sketch import Sketch, fights
from engine.air_and_armor.computer.stakes import Task
from engine.air_and_armor.retreat import unbridged
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.state import Unit
from engine.core.bridges import Bridge, ends
from engine.core.hexes import Hex, label

STRAGGLING = 14  # hexes behind, from where all take the same way up, which one search finds


def spearhead(at: Sketch, unit: Unit) -> Unit | None:
    """The fighting unit that it follows: of its own formation, or else of its nationality."""

    def work_out() -> Unit | None:
        able = [u for u in at.fighters(at.ours) if at.type(u).nation == kind.nation and at.type(u).parent]
        own = [u for u in able if at.type(u).formation == kind.formation]
        able = own or [u for u in able if not at.type(u).airmobile]
        foes = {at.start(u) for u in at.fighters(at.theirs)}

        def place(each: Unit) -> float:
            mates = [u.hex for u in able if at.type(u).formation == at.type(each).formation]
            spread = sum(at.grid.distance(each.hex, hex) for hex in mates) / len(mates)
            return at.apart(each.hex, foes) + spread + (0 if own else at.grid.distance(each.hex, here) / 2)

        return min(able, key=place, default=None)

    kind, here = at.type(unit), at.start(unit)
    return at.recall(("spearhead", kind.formation, kind.independent and here), work_out)


def ford(at: Sketch, campaign: Campaign, unit: Unit) -> tuple[Hex, Hex] | None:
    """The first river without a bridge on the way of the unit that an engineer follows, or on our line."""
    lead = spearhead(at, unit)
    task = campaign.tasks.get(lead.id) if lead else None
    if task is None or at.turns_left < 2:
        return None
    path = routes.route(routes.to_go(at, task.goals, task.shunned), at.start(unit))
    return next(((a, b) for a, b in pairwise(path) if unbridged(at, a, b)), None)


def works(at: Sketch, campaign: Campaign) -> frozenset[Hex]:
    """The enemy's roads, far enough ahead of him for engineers to finish and get away."""
    done = {*at.state.obstacles, *(field.hex for field in at.state.mines), *at.theatre.cities}
    return frozenset(hex for each in campaign.approaches for hex in each.path[9:]) - done - {*campaign.line}


def _to_disarm(at: Sketch, campaign: Campaign, unit: Unit) -> Bridge | None:
    """A charged bridge on the Pact's line, if this is the nearest unit that can be spared for it (16.1)."""
    if not (campaign.thorough and at.side == PACT and campaign.line):
        return None
    spare = [each for each in at.ours if each.steps == 1 and not fights(at.type(each))]
    for bridge in (each for each in campaign.crossings(campaign.line) if each in charged(at)):
        if unit is min(spare, key=lambda each: at.apart(each.hex, ends(bridge)), default=None):
            return bridge
    return None


def _posing(at: Sketch, dummy: Unit) -> Task:
    """A dummy that stayed behind would fool nobody."""
    kind = at.type(dummy)
    alike = [unit for unit in at.ours if at.type(unit) is kind and not unit.dummy]
    if not (real := min(alike, key=lambda unit: at.grid.distance(unit.hex, at.start(dummy)), default=None)):
        return Task("stand fast", at.board.hexes, 0)
    goals = routes.ring(at, [real.hex], 2) - {real.hex} - at.near(at.enemy)
    return Task(f"pass for part of {real.id}", goals or at.board.hexes, 1, 0.3)


def following(at: Sketch, campaign: Campaign, unit: Unit) -> Task:
    if unit.dummy:
        return _posing(at, unit)
    kind, lead, run = at.type(unit), spearhead(at, unit), campaign.running(unit)
    leads_run = lead and run and campaign.tasks.get(lead.id, run).goals == run.goals
    first = any(campaign.leads(unit, each) for each in campaign.objectives.runs[at.side])
    if run and (
        first or not lead or at.turns_left <= 2 or (campaign.thorough and leads_run and not kind.engineer)
    ):
        return run
    if bridge := _to_disarm(at, campaign, unit):
        return Task(f"save the bridge {bridge}, which is on our line", frozenset(ends(bridge)), 5, 4)
    if kind.engineer and at.side == NATO and at.turns_left > 1 and (sites := works(at, campaign)):
        return Task("work on the enemy's road", sites, 0.8, 0.4)
    if kind.engineer and (banks := ford(at, campaign, unit)):
        return Task(f"bridge the river at {label(banks[0])}", frozenset(banks[:1]), 1, 0.5)
    if lead is None or (campaign.thorough and leads_run and run):
        return run or Task("keep out of harm's way", at.board.hexes, 0)
    if campaign.last and not (kind.hq or (kind.artillery and not unit.fired)):
        return Task("keep out of harm's way", at.board.hexes, 0)
    goals = routes.ring(at, [lead.hex], 7 if kind.range > 12 else 5)
    idle = kind.formation in at.state.shattered or (kind.division_hq and at.side == NATO)  # 13.53, 14.21
    worth = (0.5 if idle else 1.0) if kind.hq else 0.2 if kind.engineer else 0.1 * unit.steps * kind.fire
    worth *= (1 + 2 * campaign.pressure) * (0.3 if campaign.last else 1)
    if at.grid.distance(at.start(unit), lead.hex) > STRAGGLING:
        goals = routes.ring(at, [lead.hex], 5)
    elif kind.artillery:
        foe = min((each.hex for each in at.theirs), key=lambda h: at.grid.distance(h, lead.hex), default=0)
        covering = frozenset(hex for hex in goals if at.grid.distance(hex, foe) <= kind.range - 2)
        goals = covering or goals
    purpose = "keep in command of" if kind.hq else "support" if kind.artillery else "follow"
    return Task(f"{purpose} {lead.id}", goals, 1.5 * worth, 0.7 * worth * (at.turns_left > 1))
