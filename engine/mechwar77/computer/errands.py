"""Handing out errands: the side's own goals first, then what scores, then thwarting the enemy."""

from functools import reduce
from operator import or_

from engine.core.hexes import Hex, label
from engine.mechwar77.computer import atlas, objectives, raid
from engine.mechwar77.computer.appraisal import Appraisal, worth_of
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.computer.barring import bar_the_way
from engine.mechwar77.computer.feints import feint
from engine.mechwar77.computer.fighting import fight
from engine.mechwar77.computer.road_cut import road_blocks
from engine.mechwar77.computer.roster import Errand, Roster
from engine.mechwar77.computer.withdrawal import mark_the_vital, run_for_it, withdraw
from engine.mechwar77.scenario import NEVER, Goal
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.terrain import IMPASSABLE
from engine.mechwar77.view import SideView
from engine.mechwar77.wording import goal_text


def errands_for(view: SideView, appraisal: Appraisal) -> dict[str, Errand]:
    roster = Roster(view, appraisal)
    goals = objectives.open_goals(view, view.eye)
    theirs = objectives.open_goals(view, 1 - view.eye)
    for goal in sorted(goals, key=lambda goal: goal.to == "hold"):
        _pursue(roster, goal)
    run_for_it(roster, goals)
    for goal in theirs:
        if goal.to == "clear":
            _garrison(roster, roster.theatre.area(goal.area), f"so that the enemy cannot {goal_text(goal)}")
    withdraw(roster, goals, theirs)
    _thwart(roster, theirs)
    for score in objectives.scores(view, view.eye, "remaining"):
        _garrison(roster, roster.theatre.area(score.area), "where it scores at the end", dearest=True)
    feint(roster)
    fight(roster, goals, theirs)
    mark_the_vital(roster, goals)
    if any(goal.to == "capture" for goal in goals):
        raid.clear_the_air(roster)
    return roster.errands


def _pursue(roster: Roster, goal: Goal) -> None:
    view, area, why = roster.view, roster.theatre.area(goal.area), f"to {goal_text(goal)}"
    seasoned = roster.doctrine.seasoned
    if goal.to == "enter":
        mobile = [unit for unit in roster.free() if view.type(unit).allowance]
        better_off = objectives.exits_score(view, roster.side, later=True)
        everyone = roster.doctrine.rushes and not better_off
        tanks = [unit for unit in mobile if view.type(unit).tank]
        due = any(view.type(unit).tank for unit in view.real(roster.side, *IN_PLAY))
        if better_off and due and area & roster.appraisal.swept and roster.turns_left(goal.by) > 10:
            mobile = tanks  # it is guarded, and the rest can score by going round
        for unit in roster.nearest(mobile, area)[: len(mobile) if everyone else 2]:
            roster.send(unit, Errand(why, area, 4), goal.by)
    elif goal.to == "hold":
        # The further ahead it is, the more units it can afford as insurance.
        ahead = seasoned and objectives.lead(view, roster.side) > 100
        late = (roster.turns_left(goal.by) <= 6) * (4 if ahead else 1)
        units = roster.nearest(roster.on_ground(), area)
        # Infantry in cover is the hardest thing to shift.
        afoot = [u for u in units[goal.count + late :] if view.type(view.passenger(u) or u).infantry]
        for unit in units[: goal.count + late] + afoot[: 2 * seasoned]:
            due = roster.is_due(unit, area, goal.by, spare=4)
            if due or objectives.exits(view, roster.side):  # or it might be sent off the map
                roster.send(unit, Errand(why, area, 4 * due, posted=True), goal.by)
    elif goal.to == "cut roads":
        _cut_roads(roster, goal)
    elif goal.to == "capture":
        raid.raid(roster, min(goal.by, view.state.last_turn))


def _cut_roads(roster: Roster, goal: Goal) -> None:
    view, theatre = roster.view, roster.theatre
    vehicles = [unit for unit in roster.on_ground() if view.type(unit).vehicle]
    starts = frozenset().union(*(objectives.whereabouts(view, unit) for unit in vehicles))
    if not starts:
        return
    ours, theirs = atlas.to_go(theatre, "hard", starts), atlas.to_go(theatre, "hard", roster.appraisal.armed)
    swept, mined = roster.appraisal.swept, {field.hex for field in view.state.mines}

    held = {foe.hex for foe in roster.appraisal.foes if not foe.kind.helicopter}

    def price(hex: Hex) -> int:
        danger = max(0, 24 - theirs.get(hex, IMPASSABLE)) + 15 * (hex in swept) + 20 * (hex in mined)
        return 60 + ours.get(hex, IMPASSABLE) // 2 + danger + 60 * (hex in held)

    cut = road_blocks(view.board, price)
    # The cut may end the game, which is no use to the side that is behind.
    early = goal.ends_game and roster.turns_left(goal.by) > 3 and objectives.lead(view, roster.side) <= 0
    deadline = goal.by if early else min(goal.by, max(goal.from_turn, roster.turn) + 2)
    for _ in range(1 + roster.doctrine.seasoned):
        for hex in cut:
            site = frozenset({hex})
            for unit in roster.nearest([u for u in roster.on_ground() if view.type(u).allowance], site)[:1]:
                goals = atlas.around(theatre, site) - view.board.roads if early else site
                errand = Errand(f"to cut the road at {label(hex)}", goals or site, 4)
                roster.send(unit, errand, deadline)


def _garrison(roster: Roster, area: Hexes, why: str, dearest: bool = False) -> None:
    """Those who are there stay, and if it pays, or the commander is seasoned, every empty hex is filled."""
    view = roster.view
    fit = [unit for unit in roster.on_ground() if roster.turns(unit, area) < 3 + dearest]
    there = [unit for unit in fit if unit.hex in area]
    room = sum(all(unit.side != roster.side for unit in view.on_ground(hex)) for hex in area)
    limits = roster.theatre.armies[roster.side].limits
    room = min([room, *(cap.most - len(there) for cap in limits if roster.theatre.area(cap.area) & area)])
    others = roster.nearest((u for u in fit if u.hex not in area), area, thrift=-0.1 if dearest else -0.02)
    wanted = max(0, room) if dearest or roster.doctrine.seasoned else not there
    for unit in there + others[:wanted]:
        if not (dearest and view.type(unit).vehicle):
            pull = 30 if unit in there else 10 + dearest * worth_of(view, unit) / 3
            roster.errands[unit.id] = Errand(why, area, pull, posted=True)
        elif ending := _nearness_of_the_end(roster, roster.turns(unit, area)):
            roster.errands[unit.id] = Errand(why, area, 2 * ending * worth_of(view, unit))
        elif not (kind := view.type(unit)).tank and _must_draw_near(roster, roster.turns(unit, area)):
            costs = atlas.to_go(roster.theatre, kind.mobility, area)
            near = frozenset(hex for hex, cost in costs.items() if cost <= kind.allowance)
            roster.errands[unit.id] = Errand("to be within a move of the place that scores", near, kind.value)


def _nearness_of_the_end(roster: Roster, turns: float) -> float:
    """For a vehicle so many turns from its place, which until it is due is better used in the fight."""
    if roster.turns_left(NEVER) <= turns + 1:
        return 1.0
    return (1 - roster.appraisal.future) * (turns <= 1)


def _must_draw_near(roster: Roster, turns: float) -> bool:
    """21.4: the enemy can end the game long before its last turn, and then only one move is left.

    Tanks go on fighting for the road. So does all of the veteran's force, which gained nothing by this.
    """
    goals = objectives.open_goals(roster.view, 1 - roster.side)
    soonest = min((goal.from_turn for goal in goals if goal.ends_game), default=0)
    return bool(soonest) and not roster.doctrine.seasoned and roster.turns_left(soonest) <= turns + 2


def _thwart(roster: Roster, theirs: list[Goal]) -> None:
    view, theatre = roster.view, roster.theatre
    for goal in theirs:
        if goal.to == "capture":
            raid.guard(roster)
        elif goal.to == "unobserved":
            _keep_watch(roster, goal)
    if objectives.exits_score(view, 1 - roster.side) and not objectives.is_attacker(view, roster.side):
        bar_the_way(roster, blocks=2, pull=12)
    entries = [theatre.area(goal.area) for goal in theirs if goal.to == "enter"]
    if entries and not objectives.is_attacker(view, roster.side) and not roster.doctrine.evades:
        area = min(entries, key=lambda area: sum(min(9, roster.turns(u, area)) for u in roster.units))
        if roster.doctrine.rushes:
            _garrison(roster, area, "to bar the way to the enemy's objective")
        for unit in roster.free():
            if view.force(unit).enter and not view.type(unit).helicopter:
                roster.errands[unit.id] = Errand("to cover the enemy's objective", area, 5, standoff=6)


def _keep_watch(roster: Roster, goal: Goal) -> None:
    """Those in sight of the place stay so. Any hex with a line will do, so a vehicle need not be cornered."""
    view, theatre = roster.view, roster.theatre
    fields = reduce(or_, map(theatre.sight.field, theatre.area(goal.area)))
    lookouts, why = frozenset(theatre.masks.hexes(fields)), f"to keep watch on {goal.name or 'the objective'}"
    watching = [unit for unit in roster.free() if unit.hex in lookouts]
    for unit in roster.free():
        kind = view.type(unit)
        if kind.vehicle:
            pull = 2 * goal.enemy_points_per_turn / max(1, len(watching) - 1) + 3
            roster.errands[unit.id] = Errand(why, lookouts, pull, spared=not kind.tank or len(watching) <= 3)
        elif unit in watching:
            roster.errands[unit.id] = Errand(why, lookouts, 25)
