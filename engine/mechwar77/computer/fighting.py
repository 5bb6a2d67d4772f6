"""The errands of those that no goal has claimed: to seek the enemy, to wait for it, or to keep away."""

from math import ceil

from engine.mechwar77.computer import atlas, objectives, raid
from engine.mechwar77.computer.appraisal import worth_of
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.computer.road_cut import blockers
from engine.mechwar77.computer.roster import Errand, Roster
from engine.mechwar77.counters import UnitType
from engine.mechwar77.scenario import Goal
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.state import Unit
from engine.mechwar77.wording import goal_text

HOLD = Errand("for a better position")
STAGING, STRIDE = 24, 16  # half points: out of the enemy's reach, and rather more than a move


def _quarry(roster: Roster, goals: list[Goal], theirs: list[Goal]) -> tuple[Hexes, str]:
    """Where the main body is wanted."""
    view, theatre, foes = roster.view, roster.theatre, roster.appraisal.foes
    for goal in goals:
        area = theatre.area(goal.area)
        if goal.to in ("enter", "clear"):
            return frozenset(foe.hex for foe in foes if foe.hex in area) or area, f"to {goal_text(goal)}"
        if goal.to == "capture" and (hex := raid.prize_hex(view, 1 - roster.side)):
            return frozenset({hex}), "to strike at the headquarters and its guard"
        if goal.to == "unobserved":
            watching = (foe for foe in foes if any(theatre.sight.clear(foe.hex, hex) for hex in area))
            if hexes := frozenset(foe.hex for foe in watching):
                return hexes, f"to drive off those who overlook {goal.name or 'the objective'}"
    for goal in theirs:
        if goal.to == "cut roads" and (units := blockers(view, goal)):
            return frozenset(unit.hex for unit in units), "to reopen the road"
        hexes = frozenset(foe.hex for foe in foes if foe.hex in theatre.area(goal.area))
        if hexes and goal.to == "hold" and roster.doctrine.seasoned and roster.turns_left(goal.by) <= 7:
            return hexes, f"so that the enemy cannot {goal_text(goal)}"
    grounded = frozenset(foe.hex for foe in foes if not foe.kind.helicopter)
    return grounded or frozenset(foe.hex for foe in foes) or _search(roster), "to close with the enemy"


def _search(roster: Roster) -> Hexes:
    """With no enemy in sight: its hiding places, a few at a time, or where it is due to come on."""
    view, theatre = roster.view, roster.theatre
    forces = [view.force(unit) for unit in view.real(1 - roster.side, *IN_PLAY)]
    areas = (theatre.area(force.area or force.enter or ", ".join(force.towns)) for force in forces)
    ground = frozenset().union(*areas)
    hexes = sorted(ground & theatre.ground.concealing or ground)
    sweep = ceil(len(hexes) / max(1, view.state.last_turn // 3))
    first = (roster.turn // 3 * sweep) % max(1, len(hexes))
    return frozenset(hexes[first : first + sweep])


def fight(roster: Roster, goals: list[Goal], theirs: list[Goal]) -> None:
    view, doctrine = roster.view, roster.doctrine
    owed = any(goal.must and objectives.presses(view, roster.side, goal) for goal in goals)
    behind = objectives.lead(view, roster.side) <= 0
    attacker = objectives.is_attacker(view, roster.side)
    denying = any(goal.must and objectives.presses(view, 1 - roster.side, goal) for goal in theirs)
    # One that is far outnumbered waits for the enemy to come, until it has nothing left to lose.
    able = objectives.odds(view, roster.side) > 0.6 or roster.turns_left(view.state.last_turn) <= 3
    scored = bool(objectives.scores(view, roster.side, "destroyed"))
    hunts = attacker or (behind and able and scored and not (denying or goals))
    if doctrine.hunts is not None:
        hunts = doctrine.hunts
    hunts |= any(goal.to == "cut roads" and blockers(view, goal) for goal in theirs)
    quarry, why = _quarry(roster, goals, theirs)
    soonest = (goal.from_turn + 2 for goal in goals if goal.points_per_turn_early)
    clock = roster.turn / min(view.state.last_turn, 20, *soonest)
    drive = 1 + 3 * min(clock, 1.5) ** 1.5 * (owed or behind or (bool(goals) and attacker))
    spared = _feeble(roster)
    shaky = roster.theatre.armies[roster.side].panic.per_loss
    if not (doctrine.seasoned or shaky) and objectives.exchange_rate(view, roster.side) <= 1:
        # Where a loss costs no more than its points, it spares only men who may yet score by leaving.
        paid = attacker and objectives.exits_score(view, roster.side, later=True)
        spared = [unit for unit in spared if paid and (unit.passenger or view.type(unit).rides)]
    if drive >= 2.5:
        spared = [unit for unit in spared if view.type(unit).rides]
    line = _line_of_departure(roster, quarry) if hunts and quarry and drive < 2.5 else 0
    for unit in roster.units:
        kind = view.type(unit)
        if unit.id in roster.errands:
            continue
        eager = hunts or (kind.helicopter and not (doctrine.evades or unit.passenger))
        if not quarry or ((unit.hex or kind.helicopter) and (not eager or unit in spared)):
            roster.errands[unit.id] = HOLD._replace(spared=unit in spared or kind.helicopter)
            continue
        standoff = 24 if kind.indirect else 4 if kind.overruns or unit.passenger or kind.infantry else 8
        if kind.helicopter and not unit.passenger:
            standoff = 12
        elif not (kind.weapon or unit.passenger or unit.dummy):
            standoff = 40
        standoff = max(standoff, line * kind.vehicle)
        pull = drive * (2 + worth_of(view, unit) / 8) * (0.3 if kind.infantry else 1)
        roster.errands[unit.id] = Errand(why, quarry, pull, standoff if drive < 2.5 else standoff // 2)
        if (
            kind.rides
            and unit.hex
            and roster.turns(unit, quarry) > 10
            and not roster.appraisal.duels(kind, False, unit.hex, False)
        ):
            _call_idle_carrier(roster, unit)


def _line_of_departure(roster: Roster, quarry: Hexes) -> int:
    """The half points from the enemy at which the foremost wait, so that the main body arrives together."""
    view, costs = roster.view, atlas.to_go(roster.theatre, "hard", quarry)
    tanks = (unit for unit in roster.free() if view.type(unit).tank and not unit.disruption)
    away = sorted(costs[unit.hex] for unit in tanks if unit.hex in costs)
    return min(STAGING, away[len(away) // 2] - STRIDE) if away else 0


def _feeble(roster: Roster) -> list[Unit]:
    """Those that could give the enemy points but hardly win any. With no tanks to spot, two of them must."""
    view = roster.view
    if not objectives.scores(view, 1 - roster.side, "destroyed"):
        return []
    kinds = [(unit, view.type(unit)) for unit in roster.free()]
    tanks = sum(kind.tank for _, kind in kinds)
    hard_targets = sum(foe.kind.hard for foe in roster.appraisal.foes)

    def fights(unit: Unit, kind: UnitType) -> bool:
        if kind.indirect or kind.tank:
            return True
        if unit.passenger or kind.rides:
            return tanks < (3 if unit.passenger else 1)
        return bool(
            (kind.missile and not unit.depleted and hard_targets) or (kind.weapon and kind.weapon.attack > 5)
        )

    feeble = sorted(
        (unit for unit, kind in kinds if not fights(unit, kind)), key=lambda u: -view.type(u).defense
    )
    return feeble[max(0, 2 - tanks) :]


def _call_idle_carrier(roster: Roster, unit: Unit) -> None:
    """An empty carrier has no better use than to bring up the infantry."""
    errands, view = roster.errands, roster.view
    quarry = errands[unit.id].goals
    spare = {
        other.id: errands.pop(other.id)
        for other in roster.units
        if view.type(other).carrier and other.id in errands and errands[other.id].goals == quarry
    }
    roster.lift(unit)
    for id, errand in spare.items():
        errands.setdefault(id, errand)
