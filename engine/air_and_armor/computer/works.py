"""The work of engineers (28)."""

from collections.abc import Iterator

from engine.air_and_armor import engineering, hazards
from engine.air_and_armor.computer import demolitions, trains
from engine.air_and_armor.computer.staff import Staff
from engine.air_and_armor.state import Unit
from engine.core.bridges import bridge_at
from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import label


def _jobs(staff: Staff, unit: Unit) -> Iterator[tuple[str, str]]:
    """What an engineer might do, the most useful first."""
    at, campaign, id, here = staff.at, staff.campaign, unit.id, label(unit.hex)
    theirs = any(unit.hex in each.path[1:] for each in campaign.approaches) and unit.hex not in campaign.line
    if (banks := trains.ford(at, campaign, unit)) and banks[0] == unit.hex:
        yield f"bridge {id} {label(banks[1])}", f"Bridge the river at {here}, which is on our way."
    for to in at.board.neighbours(unit.hex):
        if at.ground.river(unit.hex, to) and bridge_at(unit.hex, to) in demolitions.doomed(staff):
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
