"""What one line unit does next: attack, move, or rest."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.commander import Advice
from engine.core.hexes import Hex, label
from engine.fifth_corps import sky, zones
from engine.fifth_corps.computer import demolitions, fights, routes, worth
from engine.fifth_corps.computer.endurance import friction, reserve
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.computer.routes import move_order
from engine.fifth_corps.computer.stakes import prize
from engine.fifth_corps.journeys import supposing
from engine.fifth_corps.movement import EXIT, Going, Route, going
from engine.fifth_corps.operations import attack_cost, force_refusal
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.stacking import stacking_refusal
from engine.fifth_corps.state import Unit

PACE = 0.1  # Victory Points, as every value here is, for half an Operation Point of the way
ARRIVAL = 3.0
FLEETING = 3  # what a waning exit counts for, against a run of attacks that would forgo it
STANDING_BY = 10  # as a duty
EN_ROUTE = 0.4  # the share of an attack that counts for a marching unit: the way's tolls have the rest


class Option(NamedTuple):
    value: float
    advice: Advice


def may_stop(force: Going, hex: Hex) -> bool:
    crowded = hex in force.friends and stacking_refusal(force.at, force.units, hex)
    return hex != force.start and not crowded and not force.stop_refusal(hex)


def best_option(look: Outlook, unit: Unit, task: Task | None) -> Option | None:
    """None if it does best to rest. A reinforcement comes on whatever it gains by it."""
    task = task or Task(unit.hex, "to stand by", 0 if look.at.initial else STANDING_BY)
    posting = _posting(look, unit, task)
    options = [*filter(None, [posting]), *_attacks(look, unit)]
    if not (options and unit.moved and look.side != PACT):  # it makes the attack that it came for
        options += _moves(look, unit, task, bool(posting))
    best = max(options, key=lambda option: option.value, default=None)
    return best if best and (best.value > friction(look, unit) or not unit.hex) else None


def seize(look: Outlook) -> Advice | None:
    """An objective that a fight has just emptied is taken at once, by whoever can get there."""
    at, memory = look.at, look.memory
    while memory.emptied:
        hex = memory.emptied.pop()
        near = [
            unit for unit in at.line(look.friends) if _in_sight(look, unit, hex) and not prize(at, unit.hex)
        ]
        near.sort(key=lambda unit: (unit.stage != "active", at.grid.distance(unit.hex, hex)))
        for unit in near if not at.at(hex) else ():
            force = going(at, [unit])
            if isinstance(force, Going) and hex in force.onward() and may_stop(force, hex):
                memory.tasks = None
                order = move_order(force, force.onward()[hex].path)
                return Advice([order], f"{unit.id} takes {label(hex)} before the enemy can come back to it.")
    return None


def _posting(look: Outlook, unit: Unit, task: Task) -> Option | None:
    """The way to a post that was found when the phase was planned, if it is still good."""
    planned = look.memory.ways.get(unit.id, {}).get(task.goal)
    if not planned or unit.stage or not isinstance(force := going(look.at, [unit]), Going):
        return None
    route = force.through(planned.path)
    if isinstance(route, Route) and may_stop(force, task.goal) and not _risk(look, force, route):
        advice = Advice(demolitions.withdrawal(look, force, route), f"{unit.id} goes {task.why}.")
        return Option(friction(look, unit) + PACE * task.duty, advice)
    return None


def _targets(look: Outlook, hex: Hex) -> list[Hex]:
    return [near for near in look.at.ground.links.get(hex, ()) if look.at.held_by(near, 1 - look.side)]


def anchored(look: Outlook, unit: Unit) -> bool:
    """Whether it holds an objective that doctrine could draw it off (8.9A), with the end near."""
    return look.side == PACT and bool(prize(look.at, unit.hex)) and worth.turns_left(look.at) < 2


def _attacks(look: Outlook, unit: Unit) -> Iterator[Option]:
    at = look.at
    for hex in () if anchored(look, unit) else _targets(look, unit.hex):
        if fight := fights.best_attack(at, look.zeal(hex), look.side, hex, [unit.hex]):
            yield Option(fight.value, fights.declared(at, fight))


def _forces(look: Outlook, unit: Unit) -> Iterator[Going]:
    """Alone, and if the stance has it so, with the guns of its hex, whose direct fire is doubled (11.14)."""
    at = look.at
    guns = [gun for gun in at.at(unit.hex) if at.type(gun).artillery and not force_refusal(at, [unit, gun])]
    guns = [
        gun
        for gun in guns
        if gun is not unit and at.type(unit).line and (gun.owes or at.room(gun) > 1 + (not at.initial))
    ]
    escorted = guns and look.stance.escorts and not unit.column and not worth.winding_down(at, unit)
    for units in [[unit, *guns]] * bool(escorted) + [[unit]]:
        if isinstance(force := going(at, units), Going):
            yield force


def _moves(look: Outlook, unit: Unit, task: Task, routed: bool) -> Iterator[Option]:
    at, spare, holding = look.at, look.at.room(unit) - 1, unit.hex == task.goal
    if holding and (prize(at, unit.hex) or at.type(unit).engineer):
        return
    marching = not (holding or routed) and (unit.owes or not unit.hex or spare >= reserve(look, unit, task))
    # The move that ends a task is worth the reserve.
    scoring = task.goal == EXIT or (prize(at, task.goal) and not at.held_by(task.goal, look.side))
    fit = spare or look.side != PACT or task.goal == EXIT or not worth.turns_left(at)
    ending = scoring and not routed and fit and _in_sight(look, unit, task.goal)
    span = (unit.allowance - unit.spent) // (3 if unit.flipped else 2)
    hunting = spare > (not unit.owes) and any(at.grid.distance(unit.hex, hex) <= span for hex in look.prey)
    hunting &= bool(look.side != PACT or marching or not worth.turns_left(at))
    for force in _forces(look, unit) if marching or ending or hunting else ():
        ways = force.onward()
        if (marching or ending) and task.goal in ways and may_stop(force, task.goal):
            yield _arrival(look, force, task)
        if marching:
            yield from _approaches(look, force, task)
        if hunting:
            yield from _sorties(look, force, task)


def _in_sight(look: Outlook, unit: Unit, goal: Hex) -> bool:
    """Whether it might get there in this phase. No hex costs less than a half, or two on its FP side."""
    at, span = look.at, (unit.allowance - unit.spent) // (1 + unit.flipped)
    ends = worth.exits(at) if goal == EXIT else [goal]
    return not unit.hex or any(at.grid.distance(unit.hex, hex) <= span for hex in ends)


def _risk(look: Outlook, force: Going, route: Route) -> float:
    bombs = sky.interdiction(look.at, look.side, route.path) if look.at.state.sky.interdiction else 0
    return 1.5 * sum(worth.harm(look.at, unit, bombs, 1) for unit in force.units) if bombs else 0


def _option(look: Outlook, force: Going, route: Route, value: float, reason: str) -> Option:
    chances = zones.exit_chances(look.at, force.units) / 6
    bonus = 0.6 * (len(force.units) - 1) * (value > 0.5)
    return Option(
        (value + bonus - _risk(look, force, route)) * chances, Advice([move_order(force, route.path)], reason)
    )


def _arrival(look: Outlook, force: Going, task: Task) -> Option:
    at, unit, route = look.at, force.units[0], force.onward()[task.goal]
    value = ARRIVAL + prize(at, task.goal)
    if task.goal == EXIT:
        route = _best_exit(look, force)
        gate = (force.start, *route.path)[-2]
        scored = at.theatre.exit_halves(unit.id, unit.level + 1, gate, at.state.turn) / 2
        if worth.racing(at, look.side):  # the enemy would close it, and any later one scores less
            value = 2 * ARRIVAL + FLEETING * scored
        else:  # a poor exit waits while there is time to reach a better
            value = 2 * ARRIVAL + scored if not worth.turns_left(at) or _is_best(look, gate) else 0
    elif look.side == PACT:
        value += PACE * look.to_go(task.goal).get(unit.hex, 0)
    value += 2 * ARRIVAL * (not unit.hex)
    return _option(look, force, route, value, f"{unit.id} goes {task.why}.")


def _best_exit(look: Outlook, force: Going) -> Route:
    ways, costs = force.onward(), look.to_go(EXIT)
    starts = {gate: ways[gate] for gate in worth.exits(look.at) if gate in ways}
    if force.start in look.at.theatre.exits[PACT]:
        starts[force.start] = Route()
    ranked = (force.extend(starts[gate], EXIT) for gate in sorted(starts, key=lambda gate: costs[gate]))
    return next((route for route in ranked if isinstance(route, Route)), ways[EXIT])


def _is_best(look: Outlook, gate: Hex) -> bool:
    return look.to_go(EXIT).get(gate, 0) + 10 >= routes.exit_goals(look.at).get(gate, 0)


def _stops(look: Outlook, force: Going, hexes: Iterable[Hex]) -> Iterator[Hex]:
    """Line units keep apart where they can: a stack must attack as one (8.32), and suffers as one."""
    at = look.at
    return (hex for hex in hexes if hex != EXIT and not at.line(at.at(hex)) and may_stop(force, hex))


def _approaches(look: Outlook, force: Going, task: Task) -> Iterator[Option]:
    """The stops that leave least of the way, with what an attack from each would add."""
    at, unit, ways = look.at, force.units[0], force.onward()
    if (
        task.goal in ways
        and look.side != PACT
        and may_stop(force, task.goal)
        and not _risk(look, force, ways[task.goal])
    ):
        return
    costs = look.to_go(task.goal)
    now = (
        costs.get(unit.hex, FAR)
        if unit.hex
        else min((costs.get(hex, FAR) for hex in force.entries), default=0)
    )
    shy = not at.type(unit).zone or at.room(unit) < 2 or look.side != PACT
    contact = 40 if shy else -routes.CONTACT // 2  # at the end of a move, being stopped costs little
    bombed = bool(at.state.sky.interdiction)
    now -= look.queue(unit)
    now += contact * (not shy and unit.hex in force.zone)
    left = {
        hex: costs.get(hex, FAR)
        + contact * (hex in force.zone)
        + (10 * _risk(look, force, route) if bombed else 0)
        for hex, route in ways.items()
    }
    ranked = sorted(ways, key=lambda hex: (left[hex], ways[hex].cost))
    stops = list(islice(_stops(look, force, ranked), 4 if look.stance.hunts else 1))
    if not stops and not unit.hex:
        stops = list(islice((hex for hex in ranked if hex != EXIT and may_stop(force, hex)), 1))
    for count, hex in enumerate(stops):
        if count and (not _targets(look, hex) or left[hex] > left[stops[0]] + 20):
            continue
        gain = look.stance.haste * PACE * min(now - left[hex], 150)
        if unit.owes and gain <= 0:
            continue
        value = gain + (0 if shy or not look.stance.hunts else EN_ROUTE * _assault(look, force, ways[hex]))
        reason = f"{unit.id} makes for {label(hex)}, on its way {task.why}."
        yield _option(look, force, ways[hex], value, reason)


def _assault(look: Outlook, force: Going, route: Route) -> float:
    """What the best attack from the end of the route is worth."""
    at, hex = look.at, route.path[-1]
    targets = _targets(look, hex)
    if not targets or force.left - route.cost < attack_cost(at, force.units, "march"):
        return 0
    moved = [replace(u, hex=hex, spent=u.spent + route.cost, stage="active", owes=True) for u in force.units]
    then = supposing(at, moved, at.state.turn)
    found = (fights.best_attack(then, look.zeal(target), look.side, target, [hex]) for target in targets)
    return max((fight.value for fight in found if fight), default=0)


def _sorties(look: Outlook, force: Going, task: Task) -> Iterator[Option]:
    at, unit, ways = look.at, force.units[0], force.onward()
    budget = force.left - attack_cost(at, force.units, "march")
    starts = [
        (ways[hex].cost + 12 * link.river, hex, prey)
        for prey in look.prey
        for hex, link in at.ground.links[prey].items()
        if hex in ways and ways[hex].cost <= budget
    ]
    tried: list[Hex] = []
    for _, hex, prey in sorted(starts):
        if prey in tried or len(tried) > 1 or not any(_stops(look, force, [hex])):
            continue
        tried.append(prey)
        if look.side == PACT:
            costs = look.to_go(task.goal)
            detour = PACE * (costs.get(hex, FAR) - costs.get(unit.hex, costs.get(hex, FAR)))
        else:
            detour = (
                0.1 * worth.worth(at, unit) + PACE * task.duty * (task.goal == unit.hex) / 3
            )  # it pins as it goes
        reason = f"{unit.id} closes on {at.at(prey)[0].id}, which is too weak to stand an attack."
        yield _option(look, force, ways[hex], _assault(look, force, ways[hex]) - detour, reason)
