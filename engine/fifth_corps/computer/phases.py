"""A Player Phase, one order at a time."""

from collections.abc import Iterator

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import Hex
from engine.fifth_corps import attacks, columns, friction, zones
from engine.fifth_corps.computer import demolitions, fights, guns, manoeuvre, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.computer.posts import Posting
from engine.fifth_corps.computer.tasks import pact_tasks
from engine.fifth_corps.movement import EXIT, Going, going
from engine.fifth_corps.operations import operating_refusal
from engine.fifth_corps.reinforcements import arriving
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Unit


def tasks_of(look: Outlook) -> dict[str, Task]:
    if look.memory.tasks is None:
        look.memory.tasks = pact_tasks(look) if look.side == PACT else _nato_tasks(look)
    return look.memory.tasks


def _nato_tasks(look: Outlook) -> dict[str, Task]:
    """A unit that is pinned stays where it is, and the rest are posted round it."""
    at, options = look.at, {}
    for unit in at.line([*look.friends, *arriving(at, look.side)]):
        if unit.hex in at.zone(PACT) and (
            at.room(unit) < 2
            or not look.stance.seasoned
            or unit.hex in worth.objectives(at)
            or zones.must_roll(at, [unit])
        ):
            continue
        if isinstance(force := going(at, [unit]), Going):
            options[unit.id] = [hex for hex in force.onward() if hex != EXIT]
    return Posting(look, options).plan()


def next_orders(look: Outlook, dropped: bool = False) -> Advice:
    """`dropped`: only the airborne units that have just landed may operate (15.11)."""
    for advice in _operations(look, dropped):
        if advice:
            return advice
    return Advice([DONE], "The remaining units gain more by resting than by operating.")


def _operations(look: Outlook, dropped: bool) -> Iterator[Advice | None]:
    at, tasks, considered = look.at, tasks_of(look), look.memory.considered
    for unit in at.line(at.active()):
        yield _operate(look, unit, tasks)
    if not dropped:
        yield demolitions.detonation(look)
        yield guns.shoot(look)
    yield _concentric_attack(look)
    ready = [unit for unit in look.friends if not unit.stage and unit.id not in considered]
    ready = [unit for unit in ready if not operating_refusal(at, unit)]
    for unit in sorted(at.line(ready), key=lambda unit: _precedence(look, unit, tasks)):
        yield _operate(look, unit, tasks)
        considered.add(unit.id)
    if dropped:
        return
    yield from _entries(look, tasks)
    for unit in ready:
        if not at.type(unit).line:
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
    if look.side != PACT or unit.id not in tasks:
        return 0, 0
    return min(look.gap(unit.hex), 2), look.to_go(tasks[unit.id].goal).get(unit.hex, FAR)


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
            if not unit.stage and at.room(unit) > 1 and unit.id not in look.memory.considered:
                member = at.member(unit)
                stacks.setdefault(member.division if side == PACT else member.nation, []).append(unit)
        for units in stacks.values():
            origins: list[Hex] = [unit.hex for unit in units]
            if origins[1:] and (fight := fights.best_attack(at, look.stance, side, hex, origins)):
                alone = (fights.best_attack(at, look.stance, side, hex, [origin]) for origin in origins)
                costs = [manoeuvre.friction(look, unit) for unit in units]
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
        near = (
            unit.hex not in at.zone(PACT)
            and look.gap(unit.hex) <= 14
            and unit.hex not in worth.objectives(at)
        )
        return look.stance.seasoned and near and not unit.level and look.threat.get(unit.hex, FAR) > 24

    ids = [unit.id for unit in friction.unflipped(at, look.side) if wanted(unit)]
    reason = "These units are fresh enough to pay a point for staying free to move this turn."
    return Advice([" ".join(["flip", *ids])], reason) if ids else None
