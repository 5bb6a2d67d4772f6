"""Which bridges should come down, by set charge (16.1) or by fire (16.2)."""

from engine.air_and_armor import bridges, firepower
from engine.air_and_armor.computer import operations, routes
from engine.air_and_armor.computer.sketch import Sketch, by_hex
from engine.air_and_armor.computer.staff import Staff, ids
from engine.air_and_armor.kit import RIVERS
from engine.air_and_armor.scenario import NATO
from engine.core.bridges import Bridge, ends
from engine.core.commander import Advice
from engine.core.decisions import DONE, Decision

NOTICE = 2.2 * routes.MOVE  # the enemy may move twice before we do
MAIN_BRIDGE, OTHER_BRIDGE = 2.5, 1.0  # the worth of shooting one down


def _on_his_road(staff: Staff) -> list[Bridge]:
    campaign = staff.campaign
    return [
        bridge
        for _, path, costs in campaign.approaches
        for bridge in campaign.crossings([hex for hex in path if costs[path[0]] - costs[hex] <= NOTICE])
    ]


def _ahead_of_runners(staff: Staff, notice: float) -> list[Bridge]:
    """All that a runner could soon use, since he takes the next as soon as one is down."""
    at, standing, found = staff.at, staff.at.bridges(), list[Bridge]()
    shunned = routes.barriers(at, at.enemy)
    for runner in (each for each in staff.campaign.runners if not each.due):
        near = routes.within(at, frozenset(runner.starts), shunned, int(notice))
        ahead = routes.to_go(at, runner.run.hexes).costs
        limit = min(ahead[hex] for hex in runner.starts) + routes.MOVE // 2
        found += [each for each in standing if any(h in near and ahead[h] <= limit for h in ends(each))]
    return found


def doomed(staff: Staff) -> list[Bridge]:
    """The bridges that the enemy is about to use, and that we can spare."""

    def work_out() -> list[Bridge]:
        lines = [line for line in campaign.objectives.lifelines if line.owner == at.side]
        ours = frozenset[int]().union(*(line.cities for line in lines))
        soon = [*_on_his_road(staff), *_ahead_of_runners(staff, NOTICE)]
        spare = [each for each in soon if each not in campaign.bridges_wanted]
        found = dict.fromkeys([*spare, *_ahead_of_runners(staff, 1.3 * routes.MOVE)])
        needed = campaign.crossings(campaign.line)
        return [each for each in found if each not in needed and ours.isdisjoint(ends(each))]

    at, campaign = staff.at, staff.campaign
    return at.recall("doomed", work_out)


def _blow(named: list[Bridge]) -> Advice | None:
    reason = f"Blow {', '.join(named)}, which the enemy could soon use."
    return Advice([f"blow {' '.join(named)}"], reason) if named else None


def charges(staff: Staff) -> Advice | None:
    at, ready = staff.at, set(bridges.charged(staff.at))
    if not ready or at.state.turn < at.theatre.armies[NATO].charges_from or not at.state.acting:
        return None
    advice = _blow([each for each in doomed(staff) if each in ready])
    if not advice or at.state.missions_run:
        return advice
    idle = [unit for unit in at.ours if operations.allowed(at, "march", [unit])]
    if unit := min(idle, key=lambda unit: (not at.type(unit).hq, unit.steps), default=None):
        return Advice([f"march {unit.id}", DONE], f"Let {unit.id} mark time: a charge must follow a mission.")
    return None


def before_play(staff: Staff, decision: Decision) -> Advice | None:
    if not staff.campaign.objectives.runs[staff.at.enemy]:
        return None
    return _blow([each for each in doomed(staff) if not decision.refusal(["blow", each])])


def _in_the_way(at: Sketch, bridge: Bridge) -> float:
    return MAIN_BRIDGE if at.ground.river(*ends(bridge)) == RIVERS[0] else OTHER_BRIDGE


def by_fire(staff: Staff) -> Advice | None:
    """At a bridge of his road that has no charge left, by the NATO stack that loses least by it."""
    at, options = staff.at, list[tuple[float, list[str], Bridge]]()
    spent = set(_on_his_road(staff)).intersection(at.bridges()).difference(bridges.charged(at))
    stacks = by_hex(unit for unit in at.fighters(at.ours) if not unit.used)
    near = [(s, b) for b in sorted(spent) for s in stacks if at.apart(s[0].hex, ends(b)) <= 5]
    for stack, bridge in near:
        if bridge not in doomed(staff):
            continue
        if not operations.allowed(at, "hasty", stack):
            continue
        journey, needed = staff.journey(stack, "hasty"), bridges.hits_to_destroy(at, bridge)
        for hex in ends(bridge):
            if (hex == journey.start or hex in journey.stops) and hex not in at.near(at.enemy):
                fire = firepower.total(
                    firepower.direct_share(at, u, u.steps, ends(bridge), hex) for u in stack
                )
                spread = firepower.hit_spread(at, fire)
                gain = _in_the_way(at, bridge) * sum(hits >= needed for hits in spread) / len(spread)
                cost = staff.best_move(stack, "march").worth - staff.worth(stack, hex)
                moves = [journey.order(hex)] if hex != journey.start else []
                orders = [" ".join(["hasty", *ids(stack), bridge]), *moves]
                options.append((gain - 0.3 - max(0, cost) / 2, orders, bridge))
    if not options or (best := max(options))[0] <= 0:
        return None
    return Advice(
        best[1], f"Fire at the bridge {best[2]}: it is on the enemy's road, and has no charge left."
    )
