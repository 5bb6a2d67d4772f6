"""Flying troops: by helicopter to an empty objective (13), and as reinforcements to an airhead (15.52)."""

from collections.abc import Iterator

from engine.core.commander import Advice
from engine.core.hexes import Hex, label
from engine.fifth_corps import air_delivery, airheads, airmobile, conversion, sky
from engine.fifth_corps.computer import worth
from engine.fifth_corps.computer.outlook import FAR, HORIZON, Outlook, Task
from engine.fifth_corps.computer.tasks import exit_prospect, place, whence
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.operations import operating_refusal
from engine.fifth_corps.reinforcements import arriving
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import ALLOWANCE, Unit

SAVING = 60  # halves of the way that a delivery must save, since the unit then stands still for a phase


def _wanted(look: Outlook, hex: Hex, tasks: dict[str, Task]) -> bool:
    """Whether it is empty, will not keep, and is too far for whoever has been sent by road."""
    at = look.at
    if at.at(hex):
        return False
    if look.side == PACT and not worth.turns_left(at):
        urgent = True
    else:
        urgent = (
            not worth.exits(at) or worth.turns_left(at) < (4 if look.side == PACT else 2)
        ) and look.threat.get(hex, FAR) < HORIZON
    sent = (unit for unit in look.friends if unit.id in tasks and tasks[unit.id].goal == hex)
    return urgent and not any(look.to_go(hex).get(unit.hex, FAR) <= 2 * ALLOWANCE for unit in sent)


def next_passenger(look: Outlook, start: Hex) -> Unit | None:
    """The unit that a helicopter at `start` does best to stay near: one with an empty objective ahead."""
    at, distance = look.at, look.at.grid.distance
    empty = [hex for hex in worth.objectives(at) if not at.at(hex)]
    units = [unit for unit in at.line(look.friends) if at.type(unit).substitutes and empty]

    def remoteness(unit: Unit) -> float:
        return min(distance(unit.hex, hex) for hex in empty) + distance(start, unit.hex) / 2

    return min(units, key=remoteness, default=None)


def _passengers(look: Outlook, helicopter: Unit, hex: Hex) -> Iterator[tuple[float, str]]:
    """Each with what it would give up. A regiment becomes three weak battalions, which may not exit."""
    at = look.at
    for unit in at.line(look.friends):
        guarding = unit.hex in worth.objectives(at) and not at.at(unit.hex)[1:]
        if guarding or unit.stage or unit.id in at.state.sky.newcomers or operating_refusal(at, unit):
            continue
        if at.grid.distance(unit.hex, hex) <= airmobile.range_left(at, helicopter, unit):
            if at.type(unit).liftable:
                yield 0, unit.id
            elif not conversion.conversion_refusal(at, unit):
                yield 1 + exit_prospect(look, unit) + worth.turns_left(at) / 2, unit.id


def lift(look: Outlook, tasks: dict[str, Task]) -> Advice | None:
    at = look.at
    helicopters = [unit for unit in look.friends if at.type(unit).helicopter and at.room(unit)]
    for helicopter in helicopters:
        if helicopter.id in look.memory.grounded or airmobile.helicopter_refusal(at, helicopter):
            continue
        look.memory.grounded.add(helicopter.id)
        for hex, points in worth.objectives(at).items():
            near = at.grid.distance(helicopter.hex, hex) <= at.type(helicopter).range
            offers = sorted(_passengers(look, helicopter, hex)) if near and _wanted(look, hex, tasks) else []
            for price, id in offers[:2]:
                if price < points and (orders := _flight(look, helicopter, at.units[id], hex)):
                    look.memory.tasks = None  # there may be new counters
                    return Advice(orders, f"{place(at, hex)} stands empty, and {id} can be flown there.")
    return None


def _flight(look: Outlook, helicopter: Unit, unit: Unit, hex: Hex) -> list[str]:
    """No orders, unless both would live through the air defense fire (13.2)."""
    at = look.at
    flight, converts = airmobile.flights(at, helicopter, unit).get(hex), not at.type(unit).liftable
    rider = conversion.spare_counters(at, at.member(unit).nation)[0] if converts else unit.id
    room = at.theatre.members[rider].type.maximum - unit.level
    if flight is None or sky.interdiction(at, look.side, [hex]):
        return []
    if flight.fire >= min(room, at.room(helicopter) - helicopter.owes):
        return []
    return [f"convert {unit.id}"] * converts + [f"lift {helicopter.id} {rider} {label(hex)}"]


def deliver(look: Outlook, tasks: dict[str, Task]) -> Advice | None:
    """The strongest regiment that is due, to the airhead that saves it most of its way."""
    at = look.at
    due = [unit for unit in at.line(arriving(at, look.side)) if at.type(unit).air_deliverable]
    if look.side != PACT or not due:
        return None
    unit = max(due, key=lambda unit: at.type(unit).attack)
    fields = [hex for hex in airheads.operative(at, PACT) if not air_delivery.delivery_refusal(at, unit, hex)]
    if not fields or unit.id not in tasks:
        return None
    costs = look.to_go(EXIT if worth.exits(at) else tasks[unit.id].goal)
    hex = min(fields, key=lambda hex: costs.get(hex, FAR))
    if costs.get(hex, FAR) + SAVING > costs.get(whence(at, unit), FAR):
        return None
    reason = f"{unit.id} saves most of its march by flying in to {place(at, hex)}."
    return Advice([f"deliver {unit.id} {label(hex)}"], reason)
