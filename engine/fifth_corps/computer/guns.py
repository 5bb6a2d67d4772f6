"""Artillery and helicopters: keeping in range and out of reach, and counterbattery fire."""

from engine.core.commander import Advice
from engine.core.hexes import Hex, label
from engine.fifth_corps import artillery, counterbattery, odds, sky, sums
from engine.fifth_corps.computer import worth
from engine.fifth_corps.computer.manoeuvre import may_stop, move_order
from engine.fifth_corps.computer.outlook import FAR, HORIZON, Outlook, Task
from engine.fifth_corps.computer.stakes import Stakes
from engine.fifth_corps.computer.tasks import whence
from engine.fifth_corps.movement import EXIT, Going, going
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Unit

WORTH_MOVING = 6  # in the coin of `_Siting.fault`
SAFE = 45  # halves between a gun and the enemy


def _charge(look: Outlook, gun: Unit, tasks: dict[str, Task]) -> Unit | None:
    """The line unit that it is to support: one that it may (11.23, 11.24), near both it and the enemy."""
    at, own, start = look.at, look.at.member(gun), whence(look.at, gun)
    units = [unit for unit in look.friends if at.type(unit).zone and not at.type(unit).static]
    if own.division and look.side == PACT:
        units = [unit for unit in units if at.member(unit).division == own.division] or units
    elif own.division:
        units = [unit for unit in units if at.member(unit).nation == own.nation] or units

    def remoteness(unit: Unit) -> float:
        distance = at.grid.distance(start, unit.hex)
        if look.side != PACT:
            return look.threat.get(unit.hex, HORIZON + look.gap(unit.hex)) + 2 * distance
        escorts = sum(not at.type(each).line and each is not gun for each in at.at(unit.hex))
        ahead = look.to_go(tasks[unit.id].goal).get(unit.hex, FAR) if unit.id in tasks else FAR
        return ahead / 2 + 2 * distance + 12 * escorts + 4 * unit.level - 3 * at.type(unit).attack

    return min(units, key=remoteness, default=None)


class _Siting:
    def __init__(self, look: Outlook, force: Going, charge: Unit) -> None:
        self.look, self.at, self.force, self.charge = look, look.at, force, charge
        self.gun = force.units[0]
        kind = self.at.type(self.gun)
        self.span = kind.range - (5 if kind.helicopter else 2) * (look.side == PACT)
        self.escorts = look.stance.escorts and kind.artillery

    def fault(self, hex: Hex) -> float:
        """How bad a place it is. Out of range, it is worse by the way that remains."""
        at, look = self.at, self.look
        distance, covered = at.grid.distance(hex, self.charge.hex), bool(at.line(at.at(hex)))
        found = 0.0
        if distance > self.span:
            found = 8 + look.to_go(self.charge.hex, wades=False).get(hex, 200 + 4 * distance) / 2
        if covered and self.escorts:
            return found + distance - 10 * (not distance)
        exposed = max(0, SAFE - look.threat.get(hex, FAR)) * (0.1 if look.side == PACT else 0.6)
        found += exposed + 20 * (hex in self.force.zone) + 8 * covered + 3 * look.cut_off(self.gun, hex)
        return found + 0.5 * distance * (look.side == PACT)


def relocate(look: Outlook, gun: Unit, tasks: dict[str, Task]) -> Advice | None:
    at, force, charge = look.at, going(look.at, [gun]), _charge(look, gun, tasks)
    if not isinstance(force, Going) or (gun.hex and (not charge or at.room(gun) < 2)):
        return None
    siting = _Siting(look, force, charge) if charge else None
    now = siting.fault(gun.hex) if siting and gun.hex else FAR
    threshold = WORTH_MOVING + 3 * gun.level * (not at.initial)
    tired = look.side == PACT and not at.initial and at.room(gun) < 3
    if gun.hex and (tired or now < threshold - 10 * bool(siting and siting.escorts)):
        return None
    ways = {hex: way for hex, way in force.onward().items() if hex != EXIT}
    if at.state.sky.interdiction:
        ways = {
            hex: way for hex, way in ways.items() if not sky.interdiction(at, look.side, way.path)
        } or ways
    faults = {hex: (siting.fault(hex) if siting else 0) + way.cost / 100 for hex, way in ways.items()}
    hex = next((hex for hex in sorted(ways, key=faults.__getitem__) if may_stop(force, hex)), None)
    if hex is None or (
        gun.hex and (now - faults[hex] < threshold or sky.interdiction(at, look.side, ways[hex].path))
    ):
        return None
    why = f"to support {charge.id} from a safe place" if charge else "since it must come on now or never"
    if charge and hex == charge.hex:
        why = f"to join {charge.id} and fire directly"
    return Advice([move_order(force, ways[hex])], f"{gun.id} moves to {label(hex)}, {why}.")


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
