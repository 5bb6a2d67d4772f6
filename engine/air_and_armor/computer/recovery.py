"""Making the best of being hit: disruption or losses (25.61), and where a lost HQ comes back (5.42)."""

from engine.air_and_armor import disruption
from engine.air_and_armor.computer import odds, trains
from engine.air_and_armor.computer.staff import Staff
from engine.air_and_armor.reconstitution import return_hexes, returning
from engine.air_and_armor.state import Unit
from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import label

WANTED = 1.2  # the worth of having it back
ASTRAY = 0.04  # the cost of each hex between it and the troops that it is to command


def disrupted(staff: Staff) -> Advice:
    """A stack that has yet to move may do better to lose a step than its turn."""
    at = staff.at
    stack, (standing, sheltering) = at.at(at.strike.hex), disruption.costs(at)
    saved = (standing - sheltering) * max(odds.worth(at, unit) for unit in stack)
    waiting = [u for u in at.fighters(stack) if not u.used and at.type(u).formation not in at.state.activated]
    # The fewer of them would be left, and the more turns there are to make it up, the less the move matters.
    weight = (1 - standing / max(1, sum(unit.steps for unit in stack))) * min(1, 2 / at.turns_left)
    if saved and saved >= weight * (staff.best_move(waiting, "march").gain if waiting else 0):
        return Advice(["disrupt"], "Disruption saves steps that are worth more than the stack's move.")
    return Advice(["stand"], "Disruption would save less than it would cost.")


def _cost(staff: Staff, hq: Unit) -> float:
    lead = trains.spearhead(staff.at, hq)
    return staff.risk([hq], hq.hex) + (ASTRAY * staff.at.grid.distance(hq.hex, lead.hex) if lead else WANTED)


def headquarters(staff: Staff) -> Advice:
    """The enemy may score for it each time that it dies (19.32), so it waits if nowhere is safe."""
    at = staff.at
    for id in returning(at, at.side) if at.turns_left > 1 else ():
        hexes = return_hexes(at, at.side, id)
        costs = {hex: _cost(staff, Unit(id, at.side, 1, hex)) for hex in hexes}
        if hexes and costs[hex := min(hexes, key=costs.__getitem__)] < WANTED:
            return Advice(
                [f"return {id} {label(hex)}"], f"Bring {id} back at {label(hex)}, where it is safest."
            )
    return Advice([DONE], "No other HQ would be worth the risk of losing it again.")
