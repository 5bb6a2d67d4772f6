"""NATO's obstacles: blown bridges and atomic demolitions."""

from engine.core.bridges import ends
from engine.core.commander import Advice
from engine.core.hexes import label
from engine.core.names import counted
from engine.fifth_corps import adm
from engine.fifth_corps import bridges as rules
from engine.fifth_corps.computer import routes
from engine.fifth_corps.computer.outlook import FAR, Outlook
from engine.fifth_corps.computer.posts import pact_goals
from engine.fifth_corps.scenario import PACT

NEARBY = 3  # hexes, within which a unit on the wrong bank needs the bridge


def bridges(look: Outlook) -> Advice | None:
    """Those that lie ahead of the enemy, and that none of our own guns needs to get back by (5.34)."""
    at = look.at
    if look.side == PACT or not at.initial or not (goals := pact_goals(look)):
        return None
    open = [bridge for bridge in rules.demolishable(at) if rules.attempts(at, look.side, bridge)]
    if not open:
        return None
    costs = routes.field(at, PACT, goals, {}).costs
    threat = routes.spread(at, PACT, look.gates | {unit.hex: 0 for unit in look.attackers}, {}, 90)
    chosen = []
    for bridge in open:
        near, far = sorted(ends(bridge), key=lambda hex: -costs.get(hex, FAR))
        stranded = any(
            at.grid.distance(unit.hex, near) <= NEARBY and costs.get(unit.hex, FAR) > costs.get(far, FAR)
            for unit in look.friends
            if not at.type(unit).line
        )
        if near in threat and not stranded:
            chosen.append(bridge)
    reason = f"Without {counted(len(chosen), 'bridge')} the enemy must ford, and his guns must go round."
    return Advice([" ".join(["blow", *chosen[:60]])], reason) if chosen else None


def detonation(look: Outlook) -> Advice | None:
    """A charge is lost unless it is used now (24.72)."""
    at = look.at
    for unit in at.alive(charge.unit for charge in adm.armed(at)) if look.side != PACT else ():
        if unit.hex in adm.sites(at, unit) and at.ground.road_ends[unit.hex]:
            return Advice([f"detonate {unit.id}"], f"This wrecks the road through {label(unit.hex)}.")
    return None
