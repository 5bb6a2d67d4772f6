"""What a position is worth to a side, in points, for comparing the ends of trial games."""

from engine.core.eyes import Side
from engine.mechwar77 import victory
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.computer.gunnery import LOSS
from engine.mechwar77.scenario import Goal
from engine.mechwar77.situation import IN_PLAY, Situation
from engine.mechwar77.state import Unit

WIN = 400


def outlook(at: Situation, side: Side) -> float:
    lead = objectives.lead(at, side)
    if verdict := at.state.verdict:
        return lead / 4 + (0 if verdict.winner is None else WIN if verdict.winner == side else -WIN)
    return max(-WIN, min(WIN, lead + _promise(at, side) - _promise(at, 1 - side)))


def _promise(at: Situation, side: Side) -> float:
    """The points that a side is on its way to, less what its unmet goals may yet cost it."""
    units, way_out = list(at.real(side, "on map")), objectives.exits(at, side)
    promise = -sum(LOSS[unit.disruption] * at.type(unit).value for unit in units)
    for score in objectives.scores(at, side, "exited"):
        promise += 0.7 * sum(at.type(u).value * _chance(at, u, way_out, score.to_turn) for u in units)
    if objectives.scores(at, 1 - side, "enemy remaining"):
        promise -= sum(at.type(u).value * (1 - _chance(at, u, way_out, at.state.last_turn)) for u in units)
    if by := objectives.race_ends(at, side):
        promise += WIN / 2 * max((_chance(at, unit, way_out, by) for unit in units), default=0)
    goals = (goal for goal in objectives.open_goals(at, side) if goal.must)
    return promise - sum(WIN / 2 * (1 - _prospect(at, side, goal)) for goal in goals)


def _chance(at: Situation, unit: Unit, goals: Hexes, deadline: int) -> float:
    """A rough chance of getting there: the nearer and the more time in hand, the better."""
    carrier, left = at.carrier(unit) or unit, min(deadline, at.state.last_turn) - at.state.turn + 1
    turns = atlas.turns_to(at.theatre, at.type(carrier), objectives.whereabouts(at, carrier), goals)
    turns += 2 * unit.disruption
    return 0.0 if turns > left or left < 1 else (1 - 0.5 * turns / left) * 0.97**turns


def _prospect(at: Situation, side: Side, goal: Goal) -> float:
    area, enemies = at.theatre.area(goal.area), list(at.real(1 - side, *IN_PLAY))
    if goal.to in ("exit", "enter", "hold"):
        gone = len(victory.of_types(at, side, goal.types, "exited")) * (goal.to == "exit")
        units = victory.of_types(at, side, goal.types, *IN_PLAY)
        goals = objectives.exits(at, side) if goal.to == "exit" else area
        wanted = max(1, goal.count - gone)
        best = sorted((_chance(at, unit, goals, goal.by) for unit in units), reverse=True)
        return min(1.0, (sum(best[:wanted]) + 0.2 * sum(best[wanted : wanted + 2])) / (wanted + 0.3))
    if goal.to == "clear":
        return 0.85 ** sum(unit.hex in area for unit in enemies)
    if goal.to == "capture":
        prize = at.state.prize
        return 0.2 if not prize else 0.95 if prize.bearer else 0.6 if prize.captured else 0.4
    ours, theirs = len(list(at.real(side, *IN_PLAY))), len(enemies)
    return ours / max(1, ours + theirs)
