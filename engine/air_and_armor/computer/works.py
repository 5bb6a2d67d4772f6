"""Set charges (16.1), and the work of engineers (28)."""

from collections.abc import Iterator

from engine.air_and_armor import bridges, engineering, hazards
from engine.air_and_armor.computer import routes, trains
from engine.air_and_armor.computer.staff import Staff
from engine.air_and_armor.state import Unit
from engine.core.bridges import Bridge, bridge_at, ends
from engine.core.commander import Advice
from engine.core.decisions import DONE, Decision
from engine.core.hexes import label

NOTICE = (
    2.2 * routes.MOVE
)  # a charge is fired once the enemy is this near, since he may move twice before we do


def _doomed(staff: Staff) -> list[Bridge]:
    """The bridges that the enemy is about to use, and that we have no need of."""
    at, campaign = staff.at, staff.campaign
    soon = [
        bridge
        for _, path, costs in campaign.approaches
        for bridge in campaign.crossings([hex for hex in path if costs[path[0]] - costs[hex] <= NOTICE])
    ]
    lines = [line for line in campaign.objectives.lifelines if line.owner == at.side]
    sudden = campaign.thorough and any(run.award.at_once for run in campaign.objectives.runs[at.enemy])
    needed = {*campaign.crossings(campaign.line), *(() if sudden else campaign.bridges_wanted)}
    ours = frozenset[int]().union(*(line.cities for line in lines))
    return [each for each in dict.fromkeys(soon) if each not in needed and ours.isdisjoint(ends(each))]


def charges(staff: Staff) -> Advice | None:
    ready = set(bridges.charged(staff.at))
    if not ready or not (doomed := [each for each in _doomed(staff) if each in ready]):
        return None
    return _blow(doomed)


def demolition(staff: Staff, decision: Decision) -> Advice | None:
    """Before play, where the enemy scores by running: one more bridge of his shortest road."""
    if not staff.campaign.objectives.runs[staff.at.enemy]:
        return None
    doomed = [each for each in _doomed(staff) if not decision.refusal(["blow", each])]
    return _blow(doomed) if doomed else None


def _blow(doomed: list[Bridge]) -> Advice:
    return Advice([f"blow {' '.join(doomed)}"], f"Blow {', '.join(doomed)}, on the enemy's shortest road.")


def _jobs(staff: Staff, unit: Unit) -> Iterator[tuple[str, str]]:
    """What an engineer might do, the most useful first."""
    at, campaign, id, here = staff.at, staff.campaign, unit.id, label(unit.hex)
    theirs = any(unit.hex in each.path[1:] for each in campaign.approaches) and unit.hex not in campaign.line
    if (banks := trains.ford(at, campaign, unit)) and banks[0] == unit.hex:
        yield f"bridge {id} {label(banks[1])}", f"Bridge the river at {here}, which is on our way."
    for to in at.board.neighbours(unit.hex):
        if at.ground.river(unit.hex, to) and bridge_at(unit.hex, to) in _doomed(staff):
            yield (
                f"demolish {id} {label(to)}",
                f"Demolish the bridge at {here}, on the enemy's shortest road.",
            )
    if theirs and unit.hex not in campaign.roads_wanted:
        yield f"mine {id}", f"Mine {here}, on the enemy's shortest road."
        yield f"obstruct {id}", f"Obstruct {here}, on the enemy's shortest road."
    if unit.hex in campaign.roads_wanted and not theirs:
        if hazards.mined(at, unit):
            yield f"clear {id}", f"Clear the mines in {here}, which is on our way."
        yield f"unblock {id}", f"Remove the obstacles in {here}, which is on our way."
    yield f"dig {id}", f"Dig in at {here}, for want of better work."


def engineers(staff: Staff) -> Advice:
    at = staff.at
    for unit in engineering.able(at, at.side):
        possible = engineering.actions(at, unit)
        for order, reason in _jobs(staff, unit):
            if order in possible:
                return Advice([order], reason)
    return Advice([DONE], "The engineers have no more to do.")
