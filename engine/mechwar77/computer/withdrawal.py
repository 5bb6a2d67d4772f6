"""Who leaves the map, and when."""

from math import inf

from engine.mechwar77 import victory
from engine.mechwar77.computer import objectives
from engine.mechwar77.computer.appraisal import worth_of
from engine.mechwar77.computer.barring import bar_the_way
from engine.mechwar77.computer.roster import Errand, Roster
from engine.mechwar77.scenario import NEVER, Goal
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import ONE_POINT


def _send_off(
    roster: Roster, unit: Unit, why: str, deadline: int, pull: float = 4, prize: float = inf
) -> None:
    if way_out := objectives.exits(roster.view, roster.side, unit):
        # Until it may leave, any cover within one move of the edge will do.
        early = roster.turn < objectives.first_paid_exit(roster.view, roster.side)
        standoff = early * max(0, roster.view.type(unit).allowance - ONE_POINT)
        roster.send(unit, Errand(why, way_out, pull, standoff, leaves=True), deadline, prize)


def _carrying(roster: Roster, types: tuple[str, ...]) -> list[Unit]:
    wanted, view = roster.theatre.types_named(roster.side, types), roster.view
    return [u for u in roster.free() if not wanted or any(e.type in wanted for e in view.with_passenger(u))]


def run_for_it(roster: Roster, goals: list[Goal]) -> None:
    """The exits that win or lose the game."""
    view, side, doctrine = roster.view, roster.side, roster.doctrine
    terms, way_out = roster.theatre.scenario.victory, objectives.exits(roster.view, roster.side)
    for goal in (goal for goal in goals if goal.to == "exit"):
        wanted = goal.count - len(victory.of_types(view, side, goal.types, "exited"))
        units = roster.nearest(_carrying(roster, goal.types), way_out, thrift=0.1)
        everyone = goal.ends_game or doctrine.rushes or doctrine.evades or roster.turns_left(goal.by) <= 5
        for unit in units if everyone else units[: wanted + 1]:
            if objectives.presses(view, side, goal):
                _send_off(roster, unit, "to leave the map, as it must to win", goal.by, 6)
                continue
            # It is near the edge when the exit opens, with the rest of the game in hand for mishaps.
            by = objectives.first_paid_exit(view, side)
            if doctrine.evades or roster.is_due(unit, way_out, by, 1):
                _send_off(roster, unit, "to be ready to leave the map, as it must to win", by, 0)
    threatened = objectives.race_ends(view, 1 - side)
    if by := objectives.race_ends(view, side):
        overland = any(race.overland_only for race in terms.races if roster.theatre.side(race.side) == side)
        units = [
            u for u in (roster.on_ground() if overland else roster.free()) if not (overland and u.airlifted)
        ]
        able = [
            u for u in roster.nearest(units, way_out, 0) if roster.turns(u, way_out) < roster.turns_left(by)
        ]
        why = f"to leave the map by turn {by}, which wins"
        for unit in able[:3]:
            _send_off(roster, unit, why, by, 40)
        if threatened and (doctrine.seasoned or not able):
            bar_the_way(roster, blocks=5, pull=40)
        for unit in able if doctrine.rushes else able[:5]:
            if unit.id not in roster.errands:
                _send_off(roster, unit, why, by, 40)
    elif threatened:
        bar_the_way(roster, blocks=5, pull=40)
    elif terms.ends_after_exits and objectives.lead(view, side) > 0:
        for unit in roster.nearest(roster.free(), way_out)[: terms.ends_after_exits]:
            _send_off(roster, unit, "to end the game while ahead", NEVER, 10)


def mark_the_vital(roster: Roster, goals: list[Goal]) -> None:
    """Units that must get away later count for more than their points until then."""
    for goal in goals:
        if goal.to == "exit" and not objectives.presses(roster.view, roster.side, goal):
            units = [
                u for u in victory.of_types(roster.view, roster.side, goal.types, "on map") if not u.carrier
            ]
            for unit in units:
                vital = min(1.0, goal.count / len(units))
                roster.errands[unit.id] = roster.errands[unit.id]._replace(vital=vital)


def withdraw(roster: Roster, goals: list[Goal], theirs: list[Goal]) -> None:
    """The exits that score, or that deny the enemy points."""
    view, side, doctrine = roster.view, roster.side, roster.doctrine
    enemy, way_out = 1 - side, objectives.exits(view, side)
    for score in objectives.scores(view, enemy, "enemy not exited"):
        for unit in _carrying(roster, score.types):
            # A gun is worth about a point a turn where it stands.
            kind = view.type(unit)
            if not (kind.indirect and roster.turns_left(NEVER) > kind.value):
                _send_off(roster, unit, "to get off the map before it scores for the enemy", NEVER)
    if not way_out:
        return
    unfinished = any(goal.to in ("enter", "clear") for goal in goals)
    # A side that has ground to clear faces a real defence, which would pick off those who ran past it alone.
    terms = roster.theatre.scenario.victory
    fighting = any(goal.to == "clear" and roster.theatre.side(goal.side) == side for goal in terms.goals)
    tanks = any(view.type(unit).tank for unit in view.real(side, *IN_PLAY))
    for score in objectives.scores(view, side, "exited"):
        if score.from_turn > 1 or roster.turn > score.to_turn:
            continue
        for unit in _carrying(roster, score.types):
            in_time = roster.turns(unit, way_out) < roster.turns_left(score.to_turn)
            kind = view.type(unit)
            wanted = unfinished and (kind.tank if tanks else kind.overruns)
            waits = fighting and not roster.is_due(unit, way_out, score.to_turn, spare=3)
            if in_time and (doctrine.rushes or not (wanted or waits)):
                why = f"to score by leaving the map by turn {score.to_turn}"
                _send_off(roster, unit, why, score.to_turn, 8, prize=1.5 * worth_of(view, unit))
    paid = [score.from_turn for score in objectives.scores(view, side, "exited") if score.from_turn > 1]
    if paid or objectives.scores(view, enemy, "enemy remaining"):
        _fall_back(roster)
    elif _has_done_its_work(roster, theirs):
        for unit in roster.free():
            _send_off(roster, unit, "to slip away, now that there is no more to gain", NEVER, 8)


def _fall_back(roster: Roster) -> None:
    """As late as is safe. Where only so many may go in a turn, the dearest go first."""
    view, last = roster.view, roster.view.state.last_turn
    way_out = objectives.exits(view, roster.side)
    per_turn = max(1, *(way.per_turn for way in roster.theatre.armies[roster.side].exits))
    units = sorted(roster.free(), key=lambda unit: (worth_of(view, unit), not view.type(unit).rides))
    early, opens = roster.doctrine.evades, objectives.first_paid_exit(view, roster.side)
    for behind, unit in enumerate(units):
        deadline = max(opens, last - behind // per_turn)
        if roster.is_due(unit, way_out, opens if early else deadline, spare=2.5):
            _send_off(roster, unit, "to be off the map before the end", deadline)


def _has_done_its_work(roster: Roster, theirs: list[Goal]) -> bool:
    """22.2: a delaying force goes once it is ahead even after paying for the enemy's goal."""
    view, side = roster.view, roster.side
    if objectives.is_attacker(view, side) or any(goal.must for goal in theirs):
        return False
    return objectives.lead(view, side) > sum(goal.points + 60 for goal in theirs)
