"""The missions of an activation and of the Reserve Phase, and the Pact's roster for them."""

from collections import Counter
from collections.abc import Iterator

from engine.air_and_armor import command, missions, planning
from engine.air_and_armor.computer import airlifts, trains
from engine.air_and_armor.computer.offensives import (
    MOST_STACKS,
    Attack,
    Objective,
    Wing,
    approach_orders,
    attacks,
)
from engine.air_and_armor.computer.sketch import Sketch, by_hex, fights
from engine.air_and_armor.computer.staff import Stack, Staff, ids
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.state import ATTACKS, NAMES, PRE_GAME_PHASE, Task, Unit
from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import label
from engine.core.names import listed

WORTH_ATTACKING = WORTH_A_POINT = 0.25
WORTH_A_NIGHT_POINT = 0.7


def _lead(at: Sketch, units: Stack) -> Unit:
    """Of a regiment: the unit that brings most of it along (4.48)."""
    real = [unit for unit in units if not unit.dummy] or units
    return max(real, key=lambda lead: sum(u.steps for u in units if missions.near_lead(at, lead, u)))


def regiment(at: Sketch, id: str) -> list[Unit]:
    """Those of its units that would follow the best lead, which comes first."""
    units = [unit for unit in at.of(PACT) if at.type(unit).parent == id and not unit.used]
    if not units or missions.leaderless(at, id):
        return units
    lead = _lead(at, units)
    return [lead, *(unit for unit in units if unit is not lead and missions.near_lead(at, lead, unit))]


def named(at: Sketch, units: Stack) -> list[str]:
    """How a group is declared: the Pact names only the lead unit of a regiment."""
    if at.side == NATO:
        return list(ids(units))
    names: list[str] = []
    for unit in units:
        parent = at.type(unit).parent
        names += ids(regiment(at, parent)[:1] if parent and not missions.leaderless(at, parent) else [unit])
    return list(dict.fromkeys(names))


def allowed(at: Sketch, task: Task, units: Stack) -> bool:
    def work_out() -> bool:
        return isinstance(missions.group_of(at, at.side, task, named(at, units)), missions.Group)

    return at.recall(("allowed", task, ids(units)), work_out)


def possible_attacks(staff: Staff) -> list[Attack]:
    """Those open to the active formation that are worth making, the best first."""
    at, found = staff.at, list[Attack]()
    active, plots = at.active_formations(), planning.plotted(at)
    ready = [unit for unit in at.fighters(at.ours) if not unit.used and not at.is_shattered(unit)]
    own = [unit for unit in ready if at.type(unit).formation in active]
    teams: list[tuple[Task, list[Unit]]] = []
    if at.side == NATO:
        own += [unit for unit in ready if at.type(unit).independent and unit not in own]
        teams = [("hasty", own), ("assault", ready if staff.doctrine.thorough else own)] if own else []
    else:
        led = {id: [u for u in regiment(at, id) if u in own] for id, task in plots.items() if task in ATTACKS}
        teams = [("hasty", units) for id, units in led.items() if plots[id] == "hasty"]
        teams.append(("assault", [unit for id in led if plots[id] == "assault" for unit in led[id]]))
    for task, units in teams:
        found += attacks(staff, _stacks(at, units), task, lambda group: allowed(at, task, group), MOST_STACKS)  # noqa: B023
    return sorted((each for each in found if each.gain > WORTH_ATTACKING), key=lambda each: -each.gain)


def _stacks(at: Sketch, units: Stack) -> list[list[Unit]]:
    parents = dict.fromkeys(at.type(unit).parent for unit in units)
    return [stack for id in parents for stack in by_hex(u for u in units if at.type(u).parent == id)]


def launch(staff: Staff, attack: Attack) -> Advice:
    order = " ".join([attack.task, *named(staff.at, attack.units), label(attack.target)])
    return Advice([order, *approach_orders(staff, attack.wings, attack.task)], attack.reason())


def _groups(staff: Staff, reserve: bool) -> Iterator[tuple[Task, list[Unit]]]:
    """All that might move now: those who fight first, the leading ones before the rest."""
    at, plots = staff.at, planning.plotted(staff.at)
    before_play, active = at.state.phase == PRE_GAME_PHASE, at.active_formations()
    units = [u for u in at.of(at.side) if not missions.unit_refusal(at, u, "reserve" if reserve else "march")]
    units = [u for u in units if u.hex or at.type(u).formation not in staff.campaign.objectives.withheld]
    foes = {unit.hex for unit in at.theirs}
    units.sort(key=lambda unit: (not fights(at.type(unit)), at.apart(at.start(unit), foes)))
    for id in dict.fromkeys(at.type(unit).parent for unit in units if at.side == PACT):
        task = "march" if before_play else plots.get(id)
        due = id and (reserve or before_play or at.theatre.parents[id].formation in active)
        if due and task and (task == "reserve") == reserve:
            yield task, [unit for unit in regiment(at, id) if unit in units]
    loose = [unit for unit in units if at.side == NATO or not (at.type(unit).parent or reserve)]
    if not reserve and not before_play:
        loose = [unit for unit in loose if _its_turn(at, unit)]
    for party in staff.parties(loose):
        yield "reserve" if reserve else "march", party


def _its_turn(at: Sketch, unit: Unit) -> bool:
    """An independent waits for the formation that it follows."""
    kind = at.type(unit)
    if kind.formation in at.theatre.majors:
        return kind.formation in at.active_formations()
    lead = trains.spearhead(at, unit)
    waits = lead is not None and at.type(lead).formation not in at.state.activated
    return kind.nation == at.theatre.majors[at.state.acting].nation and not waits


def next_march(staff: Staff, reserve: bool, staying: set[tuple[str, ...]]) -> Advice | None:
    """The next group that gains by moving. Those that do not are noted in `staying`."""
    at = staff.at
    for task, units in _groups(staff, reserve):
        if not units or ids(units) in staying:
            continue
        if not reserve and _has_the_last_word(staff, units):
            staying.add(ids(units))
            continue
        advice = next_move(staff, units, task) if allowed(at, task, units) else None
        if advice and (at.side == PACT or not _wastes_a_point(staff, units, task)):
            return Advice([" ".join([task, *named(at, units)]), *advice.orders], advice.reason)
        if at.side == NATO and task == "march" and (advice := _infiltration(staff, units)):
            return advice
        staying.add(ids(units))
    return None


def _wastes_a_point(staff: Staff, units: Stack, task: Task) -> bool:
    """At night there are too few command points for all who would like to move (18.3)."""
    at = staff.at
    if not command.price(at, task) or (at.type(units[0]).airmobile and task == "march"):
        return False
    least = WORTH_A_NIGHT_POINT if at.night and staff.doctrine.thorough else WORTH_A_POINT
    return staff.best_move(units, task).gain < least


def _has_the_last_word(staff: Staff, units: Stack) -> bool:
    """A line that NATO cuts in the last Reserve Phase cannot be opened again."""
    at, campaign = staff.at, staff.campaign
    if not (campaign.thorough and campaign.last and at.side == NATO and units[0].id in campaign.cutters):
        return False
    points = sum(command.points_left(at, NATO).values())
    if len(campaign.cutters) >= points or not allowed(at, "reserve", units):
        return False
    return staff.best_move(units, "reserve").to in staff.task(units[0]).goals


def _infiltration(staff: Staff, units: Stack) -> Advice | None:
    """For a NATO stack that cannot get on by marching (10.23)."""
    at = staff.at
    if at.apart(units[0].hex, (unit.hex for unit in at.theirs)) > 3 or not allowed(at, "hasty", units):
        return None
    move = staff.best_move(units, "hasty")
    order = " ".join(["hasty", *ids(units)])
    return Advice([order, move.order], staff.why(units, move)) if move.gain > 0.8 else None


def next_move(staff: Staff, units: Stack, task: Task) -> Advice | None:
    if flight := airlifts.flight(staff, units, task):
        return flight
    for party in staff.parties(sorted(units, key=lambda unit: unit.dummy)):
        if (move := staff.best_move(party, task)).order:
            return Advice([move.order], staff.why(party, move))
    return None


def in_mission(staff: Staff) -> Advice:
    """The Movement Step, from wherever it has got to."""
    at, mission = staff.at, staff.at.mission
    ready = [unit for unit in at.group() if not unit.stage]
    if len(mission.objective) == 2:
        return Advice([DONE], "The group is to fire at the bridge from where it is.")
    if len(mission.objective) == 1 and mission.task in ATTACKS:
        target, wings = mission.objective[0], list[Wing]()
        objective, ready = Objective(staff, target, mission.task), [u for u in ready if not _beside(at, u)]
        for stack in _stacks(at, at.fighters(ready)):
            if wing := objective.wing(stack, wings):
                wings.append(wing)
        if orders := approach_orders(staff, wings, mission.task):
            return Advice(
                orders, f"Close on {label(target)} by the hexes that give the best exchange of fire."
            )
    return next_move(staff, ready, mission.task) or Advice([DONE], "The group is where it should be.")


def _beside(at: Sketch, unit: Unit) -> bool:
    return unit.hex in at.board.neighbours(at.mission.objective[0])


def advance(staff: Staff, able: Stack) -> Advice:
    at, hex = staff.at, staff.at.mission.objective[0]
    city = at.barred_city(hex, at.side) and hex in staff.campaign.cities
    gains = {unit.id: staff.worth([unit], hex) - staff.worth([unit], unit.hex) for unit in able}
    best = max(able, key=lambda unit: (city and at.type(unit).infantry, gains[unit.id]), default=None)
    if best and (city or gains[best.id] > 0):
        why = "the city hex scores" if city else "it is the better ground"
        return Advice([f"advance {best.id}"], f"Advance into {label(hex)}: {why}.")
    return Advice([DONE], "Nobody else gains by advancing.")


def roster(staff: Staff) -> Advice:
    """Command points go to the regiments that gain most by more than a march."""
    at, wishes = staff.at, list[tuple[float, str, Task]]()
    lines = [id for id in planning.lines(at) if id not in planning.plotted(at)]
    groups = {id: units for id in lines if (units := regiment(at, id))}
    able = {id: _stacks(at, at.fighters(groups[id])) for id in groups if id not in at.state.shattered}
    foes = {unit.hex for unit in at.theirs} | set(staff.campaign.bounties)
    close = {
        id: stacks for id, stacks in able.items() if stacks and at.apart(at.start(stacks[0][0]), foes) < 12
    }
    marching, hasty, lost = {}, {}, {}
    for id, stacks in close.items():
        march, cross = (sum(staff.best_move(s, task).gain for s in stacks) for task in ("march", "hasty"))
        attack = max([0, *(each.gain for each in attacks(staff, stacks, "hasty", bool, MOST_STACKS))])
        # The enemy may come within reach, or block the road, before the regiment moves.
        marching[id], hasty[id] = march - cross, attack + 0.4 * (at.apart(at.start(stacks[0][0]), foes) < 10)
        lost[id] = march / 2  # by an assault whose object has moved off
        wishes.append((hasty[id] - marching[id], id, "hasty"))
        if at.theatre.parents[id].dtb and not attack and march < 0.3:
            wishes.append((0.45, id, "reserve"))
    for division in dict.fromkeys(at.theatre.parents[id].formation for id in close):
        stacks = [s for id in close if at.theatre.parents[id].formation == division for s in close[id]]
        for _ in range(2):
            best = max(attacks(staff, stacks, "assault", bool, 3), key=lambda each: each.gain, default=None)
            ours = list(dict.fromkeys(at.type(unit).parent for unit in best.units)) if best else []
            if best is None or best.gain < sum(hasty[id] for id in ours) + 0.3:
                break
            if best.target in at.theatre.cities or best.gain > sum(lost[id] for id in ours):
                wishes += [(best.gain - marching[id], id, "assault") for id in ours]
            stacks = [stack for stack in stacks if at.type(stack[0]).parent not in ours]
    return _plots(staff, groups, wishes)


def _plots(staff: Staff, groups: dict[str, list[Unit]], wishes: list[tuple[float, str, Task]]) -> Advice:
    at = staff.at
    if command.price(at, "march"):  # at night a march has to be paid for as well
        marches = {id: sum(staff.best_move(s, "march").gain for s in by_hex(groups[id])) for id in groups}
        wishes = [(gain / 2, id, task) for gain, id, task in wishes if gain > 0.5]
        wishes += [(gain, id, "march") for id, gain in marches.items()]
    wanted = [(id, task) for gain, id, task in sorted(wishes, reverse=True) if gain > 0]
    wanted += [(id, "march") for id in groups]
    tasks = {id: task for id, task in planning.affordable(at, wanted).items() if id in groups}
    counts = Counter(task for task in tasks.values() if task != "march")
    special = listed(f"{count} for {NAMES[task]}" for task, count in counts.items())
    reason = (
        f"Of the regiments near the enemy, plot {special}." if counts else "Marching gains most this turn."
    )
    return Advice([*(f"plot {id} {task}" for id, task in tasks.items()), DONE], reason)
