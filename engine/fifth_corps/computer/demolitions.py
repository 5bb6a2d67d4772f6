"""NATO's obstacles: blown bridges and atomic demolitions."""

from itertools import pairwise

from engine.core.bridges import Bridge, ends
from engine.core.commander import Advice
from engine.core.hexes import label
from engine.core.names import counted
from engine.fifth_corps import adm
from engine.fifth_corps import bridges as rules
from engine.fifth_corps.computer import routes
from engine.fifth_corps.computer.outlook import FAR, Outlook
from engine.fifth_corps.movement import Going, Route
from engine.fifth_corps.scenario import PACT

NEARBY = 3  # hexes, within which a unit on the wrong bank needs the bridge


def _doomed(look: Outlook, bridge: Bridge) -> bool:
    """Whether the enemy may soon want it, and none of our own guns needs it to get back by (5.34)."""
    at, memory = look.at, look.memory
    if memory.approach is None:
        memory.approach = routes.spread(at, PACT, look.gates | {u.hex: 0 for u in look.attackers}, {}, 90)
    costs = memory.approach
    near, far = sorted(ends(bridge), key=lambda hex: costs.get(hex, FAR))
    guns = (unit.hex for unit in look.friends if not at.type(unit).line)
    return near in costs and not any(
        at.grid.distance(hex, near) <= NEARBY and costs.get(hex, FAR) < costs.get(far, FAR) for hex in guns
    )


def bridges(look: Outlook) -> Advice | None:
    at = look.at
    if look.side == PACT or not (at.initial or at.state.acted):
        return None
    open = (bridge for bridge in rules.demolishable(at) if rules.attempts(at, look.side, bridge))
    chosen = [bridge for bridge in open if _doomed(look, bridge)]
    reason = f"Without {counted(len(chosen), 'bridge')} the enemy must ford, and his guns must go round."
    return Advice([" ".join(["blow", *chosen[:60]])], reason) if chosen else None


def withdrawal(look: Outlook, force: Going, route: Route) -> list[str]:
    """The orders for a move. A veteran blows each bridge behind it as it falls back (16.11)."""
    at, orders, start = look.at, [], 0
    for count, (hex, to) in enumerate(pairwise(route.path[:-1]), 2) if look.stance.seasoned else ():
        bridge = at.ground.links[hex][to].bridge
        behind = bridge and look.gap(to) > look.gap(hex) and not at.at(to)
        if behind and rules.attempts(at, look.side, bridge) and _doomed(look, bridge):
            orders += [routes.move_order(force, route.path[start:count]), f"blow {bridge}"]
            start = count
    return [*orders, routes.move_order(force, route.path[start:])]


def detonation(look: Outlook) -> Advice | None:
    """A charge is lost unless it is used now (24.72)."""
    at = look.at
    for unit in at.alive(charge.unit for charge in adm.armed(at)) if look.side != PACT else ():
        if unit.hex in adm.sites(at, unit) and at.ground.road_ends[unit.hex]:
            return Advice([f"detonate {unit.id}"], f"This wrecks the road through {label(unit.hex)}.")
    return None
