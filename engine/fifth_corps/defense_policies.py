"""What the defender's standing orders commit to a combat."""

from engine.core.hexes import label
from engine.core.standing import ASK, Interrupt
from engine.fifth_corps import artillery, odds
from engine.fifth_corps.interrupts import CHEMICALS, GUNS, HELICOPTERS
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit

SAFE_COLUMN = 4  # up to here no result costs the defender more than 1


def _policy(at: Situation, plan: Combat, interrupt: Interrupt, gun: Unit) -> str:
    """An order for the gun itself comes before one for the units or the hex that it would help."""
    return at.policy(gun.side, interrupt, gun.id, *(unit.id for unit in at.at(plan.hex)), label(plan.hex))


def _guns(at: Situation, plan: Combat) -> list[Unit]:
    return [unit for unit in artillery.available(at, plan, 1 - plan.side) if at.type(unit).artillery]


def helicopter_policies(at: Situation, plan: Combat) -> dict[str, str]:
    """Those that could help the defender, each with its standing order."""
    units = (unit for unit in artillery.available(at, plan, 1 - plan.side) if at.type(unit).helicopter)
    return {unit.id: _policy(at, plan, HELICOPTERS, unit) for unit in units}


def asks_about_guns(at: Situation, plan: Combat) -> bool:
    """Only about what could be done."""
    able = ((GUNS, _guns(at, plan)), (CHEMICALS, artillery.gassers(at, plan, 1 - plan.side)))
    return any(_policy(at, plan, interrupt, gun) == ASK for interrupt, guns in able for gun in guns)


def usual_chemicals(at: Situation, plan: Combat) -> list[str]:
    """Like the next, it adds what it orders to `plan`."""
    side = 1 - plan.side
    if plan.defense.chemicals or odds.working(at, plan).column <= SAFE_COLUMN:
        return []
    fresh = (unit for unit in artillery.gassers(at, plan, side) if unit.level <= 2)
    able = [unit for unit in fresh if _policy(at, plan, CHEMICALS, unit) != "never"]
    if not able:
        return []
    plan.defense.chemicals = min(able, key=lambda unit: (unit.level, unit.id)).id
    return [f"chemicals {plan.defense.chemicals}"]


def usual_fire(at: Situation, plan: Combat) -> list[str]:
    fires = plan.defense.fires
    idle = sorted((gun for gun in _guns(at, plan) if gun.id not in fires), key=lambda u: -at.type(u).defense)
    policies = {gun.id: _policy(at, plan, GUNS, gun) for gun in idle}
    always = [id for id, policy in policies.items() if policy == "all"]
    guns = [gun.id for gun in idle if gun.level <= 3 and policies[gun.id] not in ("all", "none")]
    fires.update(dict.fromkeys(always, 1))
    columns = [odds.working(at, plan).column]
    for id in guns:
        fires[id] = 1
        columns.append(odds.working(at, plan).column)
    goal = max(min(columns), SAFE_COLUMN)
    count = next(n for n, column in enumerate(columns) if column <= goal)
    for id in guns[count:]:
        del fires[id]
    return [f"fire {id}" for id in (*always, *guns[:count])]
