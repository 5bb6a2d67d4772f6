"""What the scenario's victory terms ask of a side, as things stand."""

from math import sqrt

from engine.core.eyes import Side
from engine.mechwar77 import victory
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.scenario import Goal, Score
from engine.mechwar77.situation import IN_PLAY, Situation
from engine.mechwar77.state import Unit


def open_goals(at: Situation, side: Side) -> list[Goal]:
    theatre = at.theatre
    return [
        goal
        for index, goal in enumerate(theatre.scenario.victory.goals)
        if theatre.side(goal.side) == side and victory.progress(at, index, False, False) == "open"
    ]


def scores(at: Situation, side: Side, units: str) -> list[Score]:
    found = at.theatre.scenario.victory.scores
    return [score for score in found if score.units == units and at.theatre.side(score.side) == side]


def exits_score(at: Situation, side: Side, *, later: bool = False) -> bool:
    """Whether leaving the map scores in this turn or, with `later`, in any that is left."""
    turn = at.state.turn
    return any((later or s.from_turn <= turn) and turn <= s.to_turn for s in scores(at, side, "exited"))


def race_ends(at: Situation, side: Side) -> int:
    """21.8: the last turn on which an exit wins outright, or 0 once that has passed."""
    races = (race for race in at.theatre.scenario.victory.races if at.theatre.side(race.side) == side)
    return max((race.by for race in races if race.by >= at.state.turn), default=0)


def next_turn_chance(at: Situation, side: Side) -> float:
    """That there will be another turn, for a side that is about to plot or to move."""
    turn = at.state.turn
    if turn >= at.state.last_turn:
        return 0.0
    if not any(g.to == "cut roads" and g.ends_game and g.from_turn <= turn for g in open_goals(at, 1 - side)):
        return 1.0
    if victory.roads_cut(at, 1 - side):
        return 0.2
    return 1.0 if side and at.state.phase != "Plot" else 0.5


def first_exit(at: Situation, side: Side) -> int:
    return min((way.from_turn for way in at.theatre.armies[side].exits), default=0)


def first_paid_exit(at: Situation, side: Side) -> int:
    """The first turn on which leaving is both allowed and rewarded."""
    return max(
        first_exit(at, side), min((score.from_turn for score in scores(at, side, "exited")), default=1)
    )


def presses(at: Situation, side: Side, goal: Goal) -> bool:
    """Whether a goal sends its side forward. Holding ground does not, and nor does a timed withdrawal."""
    return goal.to != "hold" and (goal.to != "exit" or first_exit(at, side) <= 1)


def is_attacker(at: Situation, side: Side) -> bool:
    """Where neither side has to take anything, both must look for a fight."""
    theatre = at.theatre
    goals = ((theatre.side(goal.side), goal) for goal in theatre.scenario.victory.goals)
    pressing = {owner for owner, goal in goals if presses(at, owner, goal)}
    return side in pressing or not pressing


def exchange_rate(at: Situation, side: Side) -> float:
    """21.6: how many points a side must score for each that it gives away."""
    theatre, terms = at.theatre, at.theatre.scenario.victory
    bars = [level.ratio for level in terms.levels if level.winner == terms.ratio_of and level.ratio]
    if not bars:
        return 1.0
    return bars[0] if theatre.side(terms.ratio_of) == side else 1 / bars[0]


def odds(at: Situation, side: Side) -> float:
    """Its forces against the enemy's, by their points."""
    ours, theirs = (sum(at.type(unit).value for unit in at.real(each, *IN_PLAY)) for each in (side, 1 - side))
    return ours / max(1, theirs)


def banked(at: Situation, side: Side) -> int:
    """Its points, less those for enemies that may yet get away, plus those for a goal that it must meet."""
    own = [score for score in at.theatre.scenario.victory.scores if at.theatre.side(score.side) == side]
    sheet = victory.score_sheet(at, side)
    doubtful = (row for row, score in zip(sheet, own, strict=False) if score.units == "enemy remaining")
    musts = [] if at.state.verdict else [goal for goal in open_goals(at, side) if goal.must]
    spare = (min(goal.by, at.state.last_turn) - max(goal.from_turn, at.state.turn) for goal in musts)
    owing = sum(goal.points_per_turn_early * turns for goal, turns in zip(musts, spare, strict=True))
    return sum(points for _, points in sheet) - sum(points for _, points in doubtful) + owing


def lead(at: Situation, side: Side) -> float:
    rate = sqrt(exchange_rate(at, side))
    return banked(at, side) / rate - banked(at, 1 - side) * rate


def exits(at: Situation, side: Side, unit: Unit | None = None) -> Hexes:
    """Where the side, or this unit of it, may leave the map now or later."""
    theatre = at.theatre
    load = {each.type for each in at.with_passenger(unit)} if unit else set()
    ways = (
        way
        for way in theatre.armies[side].exits
        if at.state.turn <= way.to_turn and (not way.types or load & theatre.types_named(side, way.types))
    )
    return frozenset().union(*(theatre.area(way.area) for way in ways))


def bound_for(at: Situation, side: Side) -> Hexes:
    """Where a side is likeliest to be making for."""
    goals = [goal for goal in open_goals(at, side) if presses(at, side, goal)]
    for goal in goals:
        if goal.to in ("enter", "clear"):
            return at.theatre.area(goal.area)
    if exits_score(at, side) or race_ends(at, side) or any(goal.to == "exit" for goal in goals):
        return exits(at, side)
    return frozenset()


def whereabouts(at: Situation, unit: Unit) -> Hexes:
    """Its hex, or those where it may come on."""
    force = at.force(unit)
    return frozenset({unit.hex}) if unit.hex else at.theatre.area(force.enter or ", ".join(force.towns))
