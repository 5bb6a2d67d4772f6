"""Artillery and helicopters: keeping in range and out of reach, and counterbattery fire."""

from collections import Counter

from engine.core.commander import Advice
from engine.core.hexes import Hex, label
from engine.fifth_corps import artillery, counterbattery, odds, sky, sums
from engine.fifth_corps.computer import airlift, worth
from engine.fifth_corps.computer.manoeuvre import may_stop
from engine.fifth_corps.computer.outlook import FAR, HORIZON, Outlook, Task
from engine.fifth_corps.computer.routes import move_order
from engine.fifth_corps.computer.stakes import Stakes
from engine.fifth_corps.computer.tasks import whence
from engine.fifth_corps.movement import EXIT, Going, going
from engine.fifth_corps.operations import operating_refusal
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import ALLOWANCE, Unit

WORTH_MOVING = 6  # in the coin of `_Siting.fault`
CLOSE = 5  # hexes, within which an enemy makes even a worn gun run
FOLLOWING = 6  # hexes, from within which a regiment can join a fight in one phase
SITES = 70  # about the most that are weighed
SAFE = 45  # halves between a gun and the enemy


def _charge(look: Outlook, gun: Unit, tasks: dict[str, Task]) -> Unit | None:
    """The line unit that it is to support: one that it may (11.23, 11.24), near both it and the enemy."""
    at, own, start = look.at, look.at.member(gun), whence(look.at, gun)
    units = [unit for unit in look.friends if at.type(unit).zone and not at.type(unit).static]
    if worth.ferry(at, gun) and (passenger := airlift.next_passenger(look, start)):
        return passenger
    if own.division and look.side == PACT:
        units = [unit for unit in units if at.member(unit).division == own.division] or units
    elif own.division:
        units = [unit for unit in units if at.member(unit).nation == own.nation] or units

    def remoteness(unit: Unit) -> float:
        distance = at.grid.distance(start, unit.hex)
        if look.side != PACT:
            foes = max((at.type(each).attack for each in at.zone(PACT).get(unit.hex, ())), default=0)
            others = (each for each in look.friends if at.type(each).artillery and each is not gun)
            served = sum(at.grid.distance(each.hex, unit.hex) <= at.type(each).range for each in others)
            threat = look.threat.get(unit.hex, HORIZON + look.gap(unit.hex))
            return threat + 1.5 * distance + 8 * served - foes
        escorts = sum(not at.type(each).line and each is not gun for each in at.at(unit.hex))
        idle = unit.id not in tasks or tasks[unit.id].goal == unit.hex
        fitness = 2 * at.type(unit).attack + 3 * min(at.room(unit), 3)
        return 5 * min(look.gap(unit.hex), 6) + 1.5 * distance + 8 * escorts + 30 * idle - fitness

    return min(units, key=remoteness, default=None)


def awaited(look: Outlook, gun: Unit, tasks: dict[str, Task]) -> bool:
    """Whether its charge, or a regiment behind that, is about to attack, so that it had better come first."""
    at = look.at
    charge = _charge(look, gun, tasks) if look.side == PACT and at.room(gun) > 1 else None
    if charge is None or charge.hex == gun.hex or look.gap(charge.hex) > 1:
        return False
    division = at.member(charge).division
    mates = (
        unit
        for unit in at.line(look.friends)
        if at.type(unit).regiment
        and at.member(unit).division == division
        and at.grid.distance(unit.hex, charge.hex) <= FOLLOWING
    )
    return any(at.room(unit) > 1 and not operating_refusal(at, unit) for unit in (charge, *mates))


class _Siting:
    def __init__(self, look: Outlook, force: Going, charge: Unit) -> None:
        self.look, self.at, self.force, self.charge = look, look.at, force, charge
        self.gun = force.units[0]
        kind = self.at.type(self.gun)
        self.span = kind.range - (10 if kind.helicopter else 2) * (look.side == PACT)
        self.flies = kind.helicopter
        # NATO's worn guns cannot fire much, and are points for the enemy if he catches them.
        self.spent = look.side != PACT and self.at.room(self.gun) <= 2
        hostile = (unit for unit in look.enemies if self.at.type(unit).artillery and look.side != PACT)
        self.shelled = Counter(hex for unit in hostile for hex in artillery.in_range(self.at, unit))
        self.escorts = look.stance.escorts and kind.artillery

    def beyond(self, hex: Hex) -> int:
        """How many hexes too far off it would be there."""
        return 0 if self.spent else max(0, self.at.grid.distance(hex, self.charge.hex) - self.span)

    def fault(self, hex: Hex) -> float:
        """How bad a place it is, for all but its range."""
        at, look = self.at, self.look
        covered = hex in at.stacks and bool(at.line(at.at(hex)))
        if covered and self.escorts:
            return -10 * (hex == self.charge.hex)
        exposed = max(0, SAFE - look.threat.get(hex, FAR)) * (0.15 if look.side == PACT else 0.6)
        berth = CLOSE + 3 if look.side == PACT else 2 * CLOSE + 2
        exposed += 4 * max(0, berth - look.gap(hex)) if self.flies or self.spent else 0
        exposed += 8 * min(self.shelled[hex], 3)
        starved = (3 if look.side == PACT else 8 + 2 * self.gun.level) * look.cut_off(self.gun, hex)
        found = exposed + 20 * (hex in self.force.zone) + 8 * covered + starved
        return found + 0.5 * at.grid.distance(hex, self.charge.hex) * (look.side == PACT)

    def faults(self, hexes: list[Hex]) -> dict[Hex, float]:
        """Those in range if there are any, and otherwise those that leave least of the way."""
        near = [hex for hex in hexes if self.beyond(hex) <= 3 * (self.look.side != PACT)]
        if near:
            near = near[:: 1 + len(near) // SITES]
            return {hex: self.fault(hex) + self.shortfall(hex) for hex in near}
        known = (goal for goal, wades in self.look.memory.fields if not wades)
        goal = next(
            (hex for hex in known if self.at.grid.distance(hex, self.charge.hex) <= 4), self.charge.hex
        )
        costs = self.look.to_go(goal, wades=False)
        left = {hex: costs.get(hex, 200 + 4 * self.beyond(hex)) for hex in [self.gun.hex, *hexes]}
        gains = {hex: left[self.gun.hex] - left[hex] for hex in sorted(hexes, key=left.__getitem__)[:20]}
        now = self.shortfall(self.gun.hex)
        return {hex: now - gain / 2 + self.fault(hex) for hex, gain in gains.items()}

    def shortfall(self, hex: Hex) -> float:
        return 8 + 3 * self.beyond(hex) if self.beyond(hex) else 0


def _rests(look: Outlook, gun: Unit) -> bool:
    """A gun sheds two Friction Points a turn and a helicopter one, so NATO's move past that only to live."""
    at, gap = look.at, look.gap(gun.hex)
    if look.side == PACT:
        return at.room(gun) < (4 if worth.winding_down(at, gun) else 2)
    if look.threat.get(gun.hex, FAR) <= (SAFE if at.initial else ALLOWANCE) or gap <= CLOSE:
        return False
    if at.type(gun).helicopter:
        return not at.initial or gap < at.type(gun).range - CLOSE or gun.level > 1
    return gun.level > at.initial or (not at.initial and gap > 2 * CLOSE)


def relocate(look: Outlook, gun: Unit, tasks: dict[str, Task]) -> Advice | None:
    at = look.at
    if gun.hex and _rests(look, gun):
        return None
    force, charge = going(at, [gun]), _charge(look, gun, tasks)
    if not isinstance(force, Going) or (gun.hex and not charge):
        return None
    siting = _Siting(look, force, charge) if charge else None
    now, threshold = float(FAR), WORTH_MOVING + 2 * gun.level * (not at.initial)
    if siting and charge and gun.hex:
        now = siting.fault(gun.hex) + siting.shortfall(gun.hex)
        fight = look.gap(charge.hex) <= 2 and siting.beyond(gun.hex) <= (20 if at.initial else 6)
        tired = look.side == PACT and gun.level >= 2 + at.initial and not (fight and at.room(gun) > 2)
        if tired or now < threshold - 10 * siting.escorts:
            return None
    ways = {hex: way for hex, way in force.onward().items() if hex != EXIT}
    if at.state.sky.interdiction:
        calm = {hex: way for hex, way in ways.items() if not sky.interdiction(at, look.side, way.path)}
        ways = calm if calm or gun.hex else ways
    stops = [hex for hex in ways if hex not in force.friends or may_stop(force, hex)]
    faults = siting.faults(stops) if siting else dict.fromkeys(stops, 0.0)
    ranked = sorted(faults, key=lambda hex: faults[hex] + ways[hex].cost / 100)
    hex = next((hex for hex in (*ranked, *(() if gun.hex else stops)) if may_stop(force, hex)), None)
    if hex is None or (gun.hex and now - faults[hex] < threshold):
        return None
    why = f"to support {charge.id} from a safe place" if charge else "since it must come on now or never"
    if charge and hex == charge.hex:
        why = f"to join {charge.id} and fire directly"
    return Advice([move_order(force, ways[hex].path)], f"{gun.id} moves to {label(hex)}, {why}.")


def shoot(look: Outlook) -> Advice | None:
    """The best counterbattery fire, by a gun that can spare the friction."""
    at, shots = look.at, []
    for gun in look.friends:
        if not at.type(gun).artillery or at.room(gun) < 4 or counterbattery.firer_refusal(at, gun):
            continue
        for target in counterbattery.marks(at, gun):
            bare = counterbattery.shoot(gun, target)
            stakes = Stakes(at, bare, look.stance.zeal)
            for gas in range(1 + (not artillery.chemicals_refusal(at, bare, look.side))):
                working = odds.working(at, counterbattery.shoot(gun, target, 1, bool(gas)))
                value = stakes.value(sums.Method("prepared", counterbattery=True), working.column)
                value -= worth.harm(at, gun, 1 + gas, 1)
                if working.enough and value > 0:
                    shots.append((value, f"battery {gun.id} {target.id}" + " chemicals" * gas, target.id))
    if not shots:
        return None
    _, order, id = max(shots)
    return Advice([order], f"Counterbattery fire should cost {id} more than it costs us.")
