"""How the goals and the points stand (20.5), on what one eye knows."""

from engine.core.eyes import SIDES, Side
from engine.core.names import counted, listed
from engine.mechwar77 import victory
from engine.mechwar77.scenario import Goal
from engine.mechwar77.situation import IN_PLAY, Situation
from engine.mechwar77.wording import goal_text


def standing_lines(at: Situation) -> list[str]:
    rules, state = at.theatre.scenario.victory, at.state
    lines = [
        f"{goal.side} {'must' if goal.must else 'aims to'} {goal_text(goal)}: {_goal_standing(at, index)}."
        for index, goal in enumerate(rules.goals)
    ]
    for race in rules.races:
        if state.turn <= race.by and not state.verdict:
            how = "overland " * race.overland_only
            lines.append(f"{race.side} wins at once by exiting a unit {how}by turn {race.by}.")
    if rules.ends_after_exits:
        off = (f"{at.theatre.names[side]} {len(list(at.real(side, 'exited')))}" for side in SIDES)
        lines.append(f"The game ends at {rules.ends_after_exits} units off the map: {', '.join(off)}.")
    if state.phase == "Set-up":
        return lines
    lines += [_points(at, side) for side in SIDES if victory.score_sheet(at, side)]
    if not state.verdict and (rules.goals or rules.scores):
        doubt = ", as far as is known" * _in_doubt(at)
        lines.append(f"If the game ended now{doubt}: {victory.verdict_now(at).title(at)}.")
    return lines


def _goal_standing(at: Situation, index: int) -> str:
    goal, met = at.theatre.scenario.victory.goals[index], at.state.goals_met[index]
    ended = at.state.verdict is not None
    # A game that was settled early leaves its other goals undecided.
    how = victory.progress(at, index, over=ended and victory.is_over(at), turn_done=ended)
    if how != "open":
        return "failed" if how == "missed" else f"done on turn {met}" if met else "done"
    return _so_far(at, goal) if at.state.phase != "Set-up" else "not yet"


def _so_far(at: Situation, goal: Goal) -> str:
    side, prize = at.theatre.side(goal.side), at.state.prize
    match goal.to:
        case "exit":
            return f"{len(victory.of_types(at, side, goal.types, 'exited'))} so far"
        case "hold":
            return _tally(at, side, len(victory.holders(at, goal)), "there now")
        case "clear":
            there = victory.on_ground(at, 1 - side, at.theatre.area(goal.area))
            return "not yet, " + _tally(at, 1 - side, len(there), "there")
        case "unobserved":
            return "not yet, " + _tally(at, 1 - side, len(list(victory.watchers(at, goal))), "in sight")
        case "destroy all":
            return f"{len(list(at.real(1 - side, *IN_PLAY)))} left"
        case "cut roads" if victory.roads_cut(at, side):
            return "all are cut now, and the test is at the end of the turn"
        case "cut roads":
            return f"a road is {'not known to be cut' if _has_secrets(at, side) else 'still open'}"
        case "capture" if prize and prize.side != side:
            return (
                "it is aboard" if prize.bearer else "captured" if prize.captured else "destroyed, not taken"
            )
        case "capture":
            return "not yet destroyed"
    return "not yet"


def _has_secrets(at: Situation, side: Side) -> bool:
    """Whether some of the side's units may be on the map without this eye's knowing where."""
    unseen = any(unit.id.startswith("?") for unit in at.on_map(side))
    return unseen or (at.theatre.armies[side].counters == "hidden" and any(at.real(side, "unlocated")))


def _tally(at: Situation, side: Side, count: int, where: str) -> str:
    return f"{count or 'none'} {'known to be ' * _has_secrets(at, side)}{where}"


def _in_doubt(at: Situation) -> bool:
    """Whether the verdict turns on where unidentified units are."""
    holders = (at.theatre.side(goal.side) for goal in at.theatre.scenario.victory.goals if goal.to == "hold")
    return any(_has_secrets(at, side) for side in holders) or any(points_in_doubt(at, side) for side in SIDES)


def points_in_doubt(at: Situation, side: Side) -> bool:
    scores = (each for each in at.theatre.scenario.victory.scores if at.theatre.side(each.side) == side)
    return any(_has_secrets(at, side ^ (score.units != "remaining")) for score in scores if score.area)


def _points(at: Situation, side: Side) -> str:
    items = [(what, points) for what, points in victory.score_sheet(at, side) if points]
    total = f"{at.theatre.names[side]} has {counted(victory.points_of(at, side), 'point')}"
    doubt = ", as far as is known" * points_in_doubt(at, side)
    if len(items) > 1:
        return f"{total}{doubt}: {listed(f'{points} for {what}' for what, points in items)}."
    return f"{total} for {items[0][0]}{doubt}." if items else f"{total}{doubt}."
