"""A Player Phase, one order at a time."""

from collections.abc import Iterator

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import Hex
from engine.fifth_corps import attacks, columns, friction
from engine.fifth_corps.computer import airlift, demolitions, endurance, fights, guns, manoeuvre, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.computer.posts import Posting
from engine.fifth_corps.computer.tasks import pact_tasks
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.operations import operating_refusal
from engine.fifth_corps.reinforcements import arriving
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Unit


def tasks_of(look: Outlook) -> dict[str, Task]:
    if look.memory.tasks is None:
        look.memory.tasks = pact_tasks(look) if look.side == PACT else _nato_tasks(look)
    return look.memory.tasks


def _nato_tasks(look: Outlook) -> dict[str, Task]:
    at = look.at
    free = [unit for unit in at.line(look.friends) if not operating_refusal(at, unit)]
    free += at.line(arriving(at, look.side))
    quiet = at.state.passes and not at.initial  # nothing has changed since its last plan
    return Posting(look, free).plan() if free and not quiet else {}


def next_orders(look: Outlook, dropped: bool = False) -> Advice:
    """`dropped`: only the airborne units that have just landed may operate (15.11)."""
    for advice in _operations(look, dropped):
        if advice:
            return advice
    return Advice([DONE], "The remaining units gain more by resting than by operating.")


def _operations(look: Outlook, dropped: bool) -> Iterator[Advice | None]:
    at, tasks, considered = look.at, tasks_of(look), look.memory.considered
    yield manoeuvre.seize(look)
    for unit in at.line(at.active()):
        yield _operate(look, unit, tasks)
    if not dropped:
        yield demolitions.detonation(look)
        yield guns.shoot(look)
        yield airlift.deliver(look, tasks)
        yield airlift.lift(look, tasks)
    ready = [unit for unit in look.friends if not unit.stage and unit.id not in considered]
    ready = [unit for unit in ready if not operating_refusal(at, unit)]
    for unit in ready if not dropped and look.stance.seasoned else ():
        if not at.type(unit).line and unit.id not in tasks and guns.awaited(look, unit, tasks):
            yield guns.relocate(look, unit, tasks)
            considered.add(unit.id)
    yield _concentric_attack(look)
    for unit in sorted(at.line(ready), key=lambda unit: _precedence(look, unit, tasks)):
        yield _operate(look, unit, tasks)
        considered.add(unit.id)
    if dropped:
        return
    yield from _entries(look, tasks)
    for unit in ready:
        if not at.type(unit).line and unit.id not in considered:
            yield _operate(look, unit, tasks)
            considered.add(unit.id)
    yield demolitions.bridges(look)
    yield _flips(look, tasks)


def _operate(look: Outlook, unit: Unit, tasks: dict[str, Task]) -> Advice | None:
    if not look.at.type(unit).line and unit.id not in tasks:
        return guns.relocate(look, unit, tasks)
    option = manoeuvre.best_option(look, unit, tasks.get(unit.id))
    return option and option.advice


def _precedence(look: Outlook, unit: Unit, tasks: dict[str, Task]) -> tuple[int, int]:
    """Those in contact open the way, and then the foremost go first."""
    if unit.id not in tasks:
        return 1, 0
    if look.side != PACT:  # the strongest attacks last, when the ring is closed (8.44)
        return tasks[unit.id].goal == unit.hex, look.at.type(unit).attack
    goal = tasks[unit.id].goal
    way = look.to_go(EXIT).get(unit.hex, FAR) if goal == EXIT else 3 * look.at.grid.distance(unit.hex, goal)
    return min(look.gap(unit.hex), 2), way


def _entries(look: Outlook, tasks: dict[str, Task]) -> Iterator[Advice | None]:
    """Each column comes on in its march order (17.2)."""
    at = look.at
    due = [unit for unit in arriving(at, look.side) if not columns.turn_refusal(at, unit)]
    due.sort(key=lambda unit: (not at.type(unit).line, at.type(unit).engineer))
    for unit in due:
        yield _operate(look, unit, tasks)
    for unit in due:
        if unit.column:
            yield Advice([f"forgo {unit.id}"], f"{unit.id} has no room to come on, and holds up its column.")


def _concentric_attack(look: Outlook) -> Advice | None:
    """From several hexes at once (8.33), if that does more than the stacks would one by one."""
    at, side = look.at, look.side
    for hex in attacks.targets(at, side):
        stacks: dict[str, list[Unit]] = {}
        for unit in attacks.leaders(at, side, hex):
            fit = at.room(unit) > bool(worth.turns_left(at)) and not manoeuvre.anchored(look, unit)
            if fit and not unit.stage and unit.id not in look.memory.considered:
                member = at.member(unit)
                stacks.setdefault(member.division if side == PACT else member.nation, []).append(unit)
        for units in stacks.values():
            origins: list[Hex] = [unit.hex for unit in units]
            if origins[1:] and (fight := fights.best_attack(at, look.zeal(hex), side, hex, origins)):
                alone = (fights.best_attack(at, look.zeal(hex), side, hex, [origin]) for origin in origins)
                costs = [endurance.friction(look, unit) for unit in units]
                apart = [
                    max(0, each.value - cost) if each else 0 for each, cost in zip(alone, costs, strict=True)
                ]
                if fight.value - sum(costs) > 0.6 * sum(apart) - 0.1 * max(apart):
                    return fights.declared(at, fight)
    return None


def _flips(look: Outlook, tasks: dict[str, Task]) -> Advice | None:
    """9.52: a fresh unit that may be wanted later in the turn pays a point to stay free."""
    at = look.at

    def wanted(unit: Unit) -> bool:
        if look.side == PACT:
            bound = unit.id in tasks and tasks[unit.id].goal != unit.hex and look.gap(unit.hex) > 1
            return at.room(unit) > (look.stance.reserve + 1 if worth.turns_left(at) else 1) and bound
        free = unit.hex not in at.zone(PACT) and unit.hex not in worth.objectives(at)
        near = free and 2 < look.gap(unit.hex) <= 18 and at.room(unit) > 2
        return look.stance.seasoned and near and unit.level <= (not worth.turns_left(at))

    ids = [unit.id for unit in friction.unflipped(at, look.side) if wanted(unit)]
    reason = "These units are fresh enough to pay a point for staying free to move this turn."
    return Advice([" ".join(["flip", *ids])], reason) if ids else None
