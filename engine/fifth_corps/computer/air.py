"""Helicopter stations, airdrops and interdiction."""

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import Hex, label
from engine.fifth_corps import airborne, airheads, helicopters, stations
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook
from engine.fifth_corps.computer.tasks import place
from engine.fifth_corps.computer.traffic import Traffic, pact_goals
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.reinforcements import arriving
from engine.fifth_corps.scenario import PACT

MARKER = 4  # Friction Points, which cripple any regiment that is on the march
REACH = 14  # hexes of a way, beyond which a marker may never be met
LAST_DROPS = 2  # turns before the last: any later, and the weather may never allow it


def station(look: Outlook) -> Advice:
    """Off the map, unless the front has gone beyond their reach from there."""
    at, reach = look.at, helicopters.off_map_reach(look.at)
    passed = sum(unit.hex not in reach for unit in at.line(look.friends))
    if passed > len(at.line(look.friends)) / 3:
        return Advice([DONE], "The front is too far west for helicopters that stay off the map.")
    orders = [f"station {unit.id}" for unit in stations.undecided(at) if not unit.off_map]
    if worth.objectives(at).keys() - reach and not any(at.type(unit).helicopter for unit in look.friends):
        return Advice(
            [*orders[1:], DONE], "One helicopter unit comes on, to fly troops to the far objectives."
        )
    return Advice([*orders, DONE], "Off the map, helicopters reach the front and cannot be overrun.")


def _drop_targets(look: Outlook) -> dict[Hex, float]:
    """Objectives that stand empty, or in a game with none, guns and helicopters with no escort."""
    at, prizes = look.at, worth.objectives(look.at)
    if prizes:
        found = {hex: points for hex, points in prizes.items() if not at.at(hex)}
    else:
        found = {unit.hex: worth.worth(at, unit) / 2 for unit in look.enemies if not at.line(at.at(unit.hex))}
    guards = [unit.hex for unit in look.attackers]
    return {
        hex: value - sum(at.grid.distance(hex, each) <= 4 for each in guards) for hex, value in found.items()
    }


def drop(look: Outlook) -> Advice | None:
    at = look.at
    hinted = any(each.posts for each in at.theatre.contingents if each.force.drop)
    if at.state.sky.drops or (hinted and (worth.objectives(at) or not look.stance.seasoned)):
        return None
    targets, plan, names = _drop_targets(look), dict[str, Hex](), list[str]()
    if worth.objectives(at) and worth.exits(at) and worth.turns_left(at) > LAST_DROPS:
        # Objectives score only at the end, so an early drop is for an airhead (15.52).
        due = any(at.type(unit).air_deliverable for unit in at.line(arriving(at, look.side)))
        wanted = due and at.state.sky.superior == PACT and not airheads.operative(at, PACT)
        fields = [hex for hex in targets if wanted and hex in at.theatre.airfields]
        fields.sort(key=lambda hex: look.to_go(EXIT).get(hex, FAR))
        targets = {hex: worth.objectives(at)[hex] for hex in fields[:1]}
    for id in airborne.ready(at, look.side):
        goal = max(targets, key=targets.__getitem__, default=None)
        if id in plan or not at.theatre.members[id].type.line or goal is None or targets[goal] < 2:
            continue
        landing = dict(plan)
        for mate in airborne.regiment(at, id):
            free = (
                hex for hex in at.grid.within(goal, 4) if not airborne.drop_refusal(at, mate, hex, landing)
            )
            ranked = (
                (look.to_go(goal).get(hex, 99) + 2 * sum(airborne.drop_losses(at, hex)), hex) for hex in free
            )
            landing[mate] = min(ranked, default=(0, 0))[1]
        if all(landing.values()):
            plan, names = landing, [*names, place(at, goal)]
        targets = {
            hex: value - 4 * (at.grid.distance(hex, goal) < 8)
            for hex, value in targets.items()
            if hex != goal
        }
    if not plan:
        return Advice([DONE], "No landing would be worth its risk this turn.")
    orders = [f"drop {id} {label(hex)}" for id, hex in plan.items()]
    return Advice([*orders, DONE], f"The enemy has little to defend {', '.join(names)}.")


def interdict(look: Outlook) -> Advice | None:
    """NATO's, on the narrows of the Pact's ways. Its own posts are best, for doctrine draws the Pact in."""
    at, goals = look.at, pact_goals(look) if look.side != PACT else {}
    if not look.stance.seasoned or not goals or at.state.sky.interdiction:
        return None
    tolls, left, orders = routes.tolls_of(at, PACT, at.line(look.friends)), at.state.sky.points, {}
    while left > 1:
        merits: dict[Hex, float] = {}
        traffic = Traffic(look, goals, tolls)
        for weight, path in traffic.streams:
            for count, hex in enumerate(path[:REACH]):
                if hex not in orders and not at.held_by(hex, PACT):
                    merits[hex] = merits.get(hex, 0) + weight * (1 + at.held_by(hex, look.side)) / (
                        20 + count
                    )
        if not merits:
            break
        ground = routes.closeness(at.theatre)
        hex, points = max(merits, key=lambda hex: merits[hex] * ground[hex] ** 2), min(left, MARKER)
        orders[hex], left = f"interdict {label(hex)} {points}", left - points
        tolls[hex] = tolls.get(hex, 0) + routes.BOMBS * points
    return Advice([*orders.values(), DONE], "The enemy can hardly avoid these hexes.") if orders else None
