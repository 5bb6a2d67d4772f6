"""After the die: retreating and advancing."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import Hex, label
from engine.fifth_corps import advance as rules
from engine.fifth_corps import retreat as retreats
from engine.fifth_corps import sky
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.manoeuvre import PACE
from engine.fifth_corps.computer.outlook import FAR, Outlook
from engine.fifth_corps.computer.phases import tasks_of
from engine.fifth_corps.computer.stakes import prize
from engine.fifth_corps.computer.traffic import CROWD, Traffic, pact_goals
from engine.fifth_corps.scenario import PACT

GROUND = 0.25  # Victory Points for a hex given up


def _delays(look: Outlook) -> Callable[[Hex, int], float]:
    """What NATO's defenders would still cost the Pact's traffic from a hex, after taking a loss."""
    at, hex = look.at, look.at.combat.hex
    stack, goals = at.line(at.at(hex)), pact_goals(look) if look.side != PACT else {}
    if not stack or not goals:
        return lambda hex, taken: 0
    others = [unit for unit in at.line(look.friends) if unit.hex != hex]
    traffic = Traffic(look, goals, routes.tolls_of(at, PACT, others))

    @cache
    def flow(end: Hex) -> tuple[float, int]:
        zone = routes.obstacle(at, stack[0], end).keys()
        streams = [each for each in traffic.streams if not zone.isdisjoint(each.path[1:])]
        weight: float = sum(each.weight for each in streams) ** CROWD
        return weight, traffic.detour(max(streams).path, end, 36) if streams else 0

    def delay(end: Hex, taken: int) -> float:
        worn = replace(stack[0], level=min(stack[0].level + taken, at.type(stack[0]).maximum))
        weight, detour = flow(end)
        return PACE * weight * min(detour, routes.hindrance(at, worn, end, look.firmness(end)))

    return delay


def retreat(look: Outlook) -> Advice:
    at, combat = look.at, look.at.combat
    helicopters = [unit for unit in at.alive(combat.defense.fires) if at.type(unit).helicopter]
    attackers = at.alive(combat.attackers)
    spared = sum(worth.harm(at, unit, 1, combat.attacker_loss) for unit in attackers if combat.attacker_loss)
    trap = sky.interdiction(at, combat.side, [combat.hex]) * (combat.side == PACT)

    delay = _delays(look)

    def cost(choice: retreats.Choice, path: tuple[Hex, ...]) -> float:
        total = sum(
            worth.harm(at, at.units[id], level - at.units[id].level) for id, level in choice.levels.items()
        )
        total += sum(worth.harm(at, unit, choice.taken, 1) for unit in helicopters)
        dead = all(level > at.type(at.units[id]).maximum for id, level in choice.levels.items())
        if path or dead:
            total += prize(at, combat.hex)
        if not dead:
            total -= delay(path[-1] if path else combat.hex, choice.taken)
        if not path:
            return total
        end = path[-1]
        total += spared + GROUND * len(path) + 1.5 * (routes.cover(at, combat.hex) - routes.cover(at, end))
        total -= sum(worth.harm(at, unit, trap, 1) for unit in attackers[:1])  # 8.9A draws one in
        return (
            total
            - prize(at, end)
            - 0.02 * min(look.gap(end), 9)
            + 0.3 * look.cut_off(at.at(combat.hex)[0], end)
        )

    ways = [(choice, path) for choice in retreats.choices(at, combat).values() for path in choice.paths]
    choice, path = min(ways, key=lambda way: cost(*way))
    if not path:
        return Advice(["stand"], f"{label(combat.hex)} is worth the {choice.taken} FP.")
    reason = f"Falling back to {label(path[-1])} cuts the loss to {choice.taken} FP."
    return Advice([" ".join(["retreat", *map(label, path)])], reason)


def advance(look: Outlook) -> Advice:
    """A line unit advances if it must, or if that brings it nearer its goal. Its guns go with it."""
    at, tasks, owed = look.at, tasks_of(look), rules.duty(look.at)
    able = at.alive(at.combat.advancing)
    best: tuple[float, list[str], list[Hex]] | None = None
    for unit in at.line(able):
        goal = tasks[unit.id].goal if unit.id in tasks else unit.hex
        costs = look.to_go(goal)
        escort = [gun for gun in able if gun.hex == unit.hex and not at.type(gun).line]
        for units in [[unit, *escort]] * bool(escort) + [[unit]]:
            for hex, path in rules.destinations(at, units).items():
                gain = (costs.get(unit.hex, FAR) - costs.get(hex, FAR)) / 10 + 0.5 * (len(units) - 1) * bool(
                    owed
                )
                gain += prize(at, hex) - prize(at, unit.hex) - bool(at.line(at.at(hex)))
                gain -= worth.harm(at, unit, sky.interdiction(at, look.side, path), 1)
                if (owed or gain > 0) and (best is None or gain + 0.3 * len(units) > best[0]):
                    best = gain + 0.3 * len(units), [each.id for each in units], path
    if best is None:
        return Advice([DONE], "Advancing would gain nothing.")
    _, ids, path = best
    why = "as doctrine demands" if owed else "which is on its way"
    return Advice(
        [" ".join(["advance", *ids, *map(label, path)])], f"{ids[0]} advances to {label(path[-1])}, {why}."
    )
