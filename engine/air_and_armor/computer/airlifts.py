"""Where airmobile units should fly (30.1)."""

from engine.air_and_armor import airmobile, bridges, support
from engine.air_and_armor.computer import routes
from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.computer.staff import Stack, Staff
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Task, Unit
from engine.core.bridges import ends
from engine.core.commander import Advice
from engine.core.hexes import Hex, label

BRIDGEHEAD = 1.5  # the worth of keeping a bridge on our road from being blown
FLAK = 0.35  # the cost of each point of flak met


def _bridgeheads(staff: Staff) -> dict[Hex, str]:
    """A Pact unit at either end of a bridge disarms its charges (16.1)."""
    at, campaign = staff.at, staff.campaign
    charged = set(bridges.charged(at)) if at.side == PACT else set()
    return {
        hex: each
        for each in campaign.bridgeheads or campaign.bridges_wanted
        if each in charged
        for hex in ends(each)
    }


def flight(staff: Staff, units: Stack, task: Task) -> Advice | None:
    at = staff.at
    room = support.transport_left(at, at.side)
    for unit in units:
        if at.type(unit).airmobile and 0 < unit.steps <= room and (found := _landing(staff, unit, task)):
            return Advice(
                [f"fly {unit.id} {label(found[0])}"], f"Fly {unit.id} to {label(found[0])}, to {found[1]}."
            )
    return None


def reactions(at: Sketch) -> list[Advice]:
    """Infantry that might fly into a town or city under attack. Anywhere else it would only be lost."""
    hex = at.mission.objective[0]
    able = [u for u in at.ours if at.type(u).airmobile and at.type(u).infantry and u.steps and not u.used]
    reason = f"Fly {{}} into {label(hex)}, where infantry is hard to turn out."
    built_up = at.ground.cover[hex] in ("town", "city")
    return [Advice([f"fly {unit.id}"], reason.format(unit.id)) for unit in able if built_up]


def _landing(staff: Staff, unit: Unit, task: Task) -> tuple[Hex, str] | None:
    at, aim = staff.at, staff.task(unit)
    takeoff, heads = airmobile.Takeoff(at, [unit], task), _bridgeheads(staff)
    if takeoff.refusal:
        return None
    goals = sorted(aim.goals)[:: 1 + len(aim.goals) // 30]
    tied = takeoff.tied[unit.id]
    hexes = sorted(tied) if tied is not None else [*heads, *goals, *sorted(routes.ring(at, goals[:1], 4))]

    def merit(hex: Hex) -> float:
        risk = airmobile.risk(at, [unit], hex)
        flak = sum(1 + each for each in (risk.takeoff, risk.landing) if each is not None)
        arrival = staff.progress([unit], hex)
        return (
            (max(0, arrival) + BRIDGEHEAD if hex in heads else arrival)
            - staff.risk([unit], hex)
            - FLAK * flak
        )

    best = max((hex for hex in hexes if not takeoff.bar(hex)), key=merit, default=None)
    to_beat = staff.best_move([unit], task).worth + 0.2 if unit.hex else -1
    if best is None or merit(best) <= to_beat:
        return None
    return best, f"keep the bridge {heads[best]} from being blown" if best in heads else aim.purpose
