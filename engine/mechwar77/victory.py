"""Victory (20.5): the scenario's goals, its points and the verdict."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex
from engine.core.paths import reach
from engine.mechwar77.counters import read_units
from engine.mechwar77.scenario import Goal, Score
from engine.mechwar77.situation import IN_PLAY, Situation
from engine.mechwar77.state import Unit
from engine.mechwar77.wording import goal_text, score_text

Progress = Literal["met", "missed", "open"]


class Outcome(NamedTuple):
    winner: Side | None
    reason: str
    level: str = ""

    def title(self, at: Situation) -> str:
        if self.winner is None:
            return "Draw"
        return " ".join(filter(None, (at.theatre.names[self.winner], self.level, "victory")))


def on_ground(at: Situation, side: Side, area: frozenset[Hex]) -> list[Unit]:
    there = (unit for unit in at.real(side, "on map") if unit.hex in area)
    return [unit for unit in there if not at.type(at.carrier(unit) or unit).helicopter]


def of_types(at: Situation, side: Side, types: tuple[str, ...], *statuses: str) -> list[Unit]:
    wanted = at.theatre.types_named(side, types)
    return [unit for unit in at.real(side, *statuses) if not wanted or unit.type in wanted]


def holders(at: Situation, goal: Goal) -> list[Unit]:
    side, area = at.theatre.side(goal.side), at.theatre.area(goal.area)
    able = at.real(side, "on map") if goal.helicopters else on_ground(at, side, area)
    there = (unit for unit in able if unit.hex in area and not unit.disruption)
    return sorted(there, key=lambda unit: -at.type(unit).value)


def roads_cut(at: Situation, side: Side) -> bool:
    board = at.board
    blocks = {unit.hex for unit in on_ground(at, side, board.roads) if not unit.disruption}
    ends = {
        edge: {hex for hex in board.road_exits if edge in board.edges_of(hex)} for edge in ("north", "south")
    }
    found = reach(
        dict.fromkeys(ends["north"] & board.hexes - blocks, 0),
        lambda hex: [
            (to, 1) for to in board.neighbours(hex) if "road" in board.hexside(hex, to) and to not in blocks
        ],
    )
    return ends["south"].isdisjoint(found.costs)


def watchers(at: Situation, goal: Goal) -> Iterator[Unit]:
    """22.2: the enemies with a bare line of sight to the goal's area, whatever the smoke or the range."""
    area, clear = at.theatre.area(goal.area), at.theatre.sight.clear
    enemies = at.real(1 - at.theatre.side(goal.side), "on map")
    return (unit for unit in enemies if any(clear(unit.hex, hex) for hex in area))


def _holds_now(at: Situation, goal: Goal, end_of_turn: bool) -> bool:
    side, area = at.theatre.side(goal.side), at.theatre.area(goal.area)
    match goal.to:
        case "enter":
            return any(unit.hex in area for unit in at.real(side, "on map"))
        case "exit":
            return len(of_types(at, side, goal.types, "exited")) >= goal.count
        case "clear":
            return not on_ground(at, 1 - side, area)
        case "destroy all":
            return not any(at.real(1 - side, *IN_PLAY))
        case "capture":
            return bool(at.state.prize and at.state.prize.carried_off and at.state.prize.side != side)
        case "cut roads":
            return end_of_turn and roads_cut(at, side)
        case "unobserved":
            return end_of_turn and not any(watchers(at, goal))
    return False


def _open_goals(at: Situation) -> list[tuple[int, Goal]]:
    goals = enumerate(at.theatre.scenario.victory.goals)
    return [(n, g) for n, g in goals if not at.state.goals_met[n] and g.from_turn <= at.state.turn <= g.by]


def _record(at: Situation, met: list[tuple[int, Goal]]) -> list[str]:
    for index, _ in met:
        at.state.goals_met[index] = at.state.turn
    return [f"The {goal.side} side has met its goal: to {goal_text(goal)}" for _, goal in met]


def goals_entered(at: Situation, unit: Unit) -> list[tuple[int, Goal]]:
    return [
        (index, goal)
        for index, goal in _open_goals(at)
        if goal.to == "enter"
        and unit.hex in at.theatre.area(goal.area)
        and at.theatre.side(goal.side) == unit.side
        and not unit.dummy
    ]


def note_entry(at: Situation, unit: Unit) -> list[str]:
    return _record(at, goals_entered(at, unit))


def note_goals(at: Situation, end_of_turn: bool) -> list[str]:
    """Record the goals that are met at the end of a phase. Returns the news."""
    return _record(at, [(n, goal) for n, goal in _open_goals(at) if _holds_now(at, goal, end_of_turn)])


def progress(at: Situation, index: int, over: bool, turn_done: bool = True) -> Progress:
    goal = at.theatre.scenario.victory.goals[index]
    side = at.theatre.side(goal.side)
    if at.state.goals_met[index] or (over and goal.to == "hold" and len(holders(at, goal)) >= goal.count):
        return "met"
    left = of_types(at, side, goal.types, *IN_PLAY)
    hopeless = {
        "exit": len(left) + len(of_types(at, side, goal.types, "exited")) < goal.count,
        "hold": len(left) < goal.count,
        "enter": not left,
        "cut roads": not left,
        "destroy all": not left,
        "capture": not (
            any(at.type(unit).infantry for unit in left)
            and any(at.type(unit).carrier and at.type(unit).helicopter for unit in left)
        ),
    }.get(goal.to, False)
    return "missed" if over or hopeless or at.state.turn + turn_done > goal.by else "open"


def _scored(at: Situation, score: Score) -> list[Unit]:
    theatre = at.theatre
    side, area = theatre.side(score.side), theatre.area(score.area)
    match score.units:
        case "destroyed":
            return of_types(at, 1 - side, score.types, "destroyed")
        case "exited":
            gone = of_types(at, side, score.types, "exited")
            return [unit for unit in gone if score.from_turn <= unit.left_on <= score.to_turn]
        case "remaining":
            return on_ground(at, side, area)
        case "enemy not exited":
            return of_types(at, 1 - side, score.types, *IN_PLAY)
    holds = (g for g in theatre.scenario.victory.goals if g.to == "hold" and theatre.side(g.side) != side)
    exempt = {unit.id for goal in holds for unit in holders(at, goal)[: goal.count]}  # 21.3
    # Until the end, units that are due count too: a view cannot tell them from face-down ones.
    statuses = ("on map", "unlocated", *["waiting"] * (at.state.turn < at.state.last_turn))
    there = of_types(at, 1 - side, score.types, *statuses)
    arrived = (unit for unit in there if at.force(unit).turn <= at.state.turn)
    return [unit for unit in arrived if unit.hex not in area and unit.id not in exempt]


def score_sheet(at: Situation, side: Side) -> list[tuple[str, int]]:
    """The side's points if the game ended now, item by item."""
    theatre, state = at.theatre, at.state
    sheet = [
        (score_text(score), sum(at.type(unit).value for unit in _scored(at, score)))
        for score in theatre.scenario.victory.scores
        if theatre.side(score.side) == side
    ]
    for goal, met in zip(theatre.scenario.victory.goals, state.goals_met, strict=True):
        if theatre.side(goal.side) != side:
            if goal.enemy_points_per_turn:
                sheet.append(
                    ("turns of delay", goal.enemy_points_per_turn * (met - 1 if met else state.turn))
                )
        elif goal.to == "hold" and goal.points:
            sheet.append(("the goal", goal.points * (len(holders(at, goal)) >= goal.count)))
        elif met and (goal.points or goal.points_per_turn_early):
            spare = min(goal.by, state.last_turn) - met
            sheet += [("the goal", goal.points), ("turns to spare", goal.points_per_turn_early * spare)]
    if theatre.scenario.victory.balanced:
        sheet.append(("the balance of goal and forces", _balance(at, side)))
    return sheet


def _balance(at: Situation, side: Side) -> int:
    """23. It goes by the order of battle, which both sides know."""
    theatre = at.theatre
    goals = (goal for goal in theatre.scenario.victory.goals if theatre.side(goal.side) == side)
    forces = (
        force for force in theatre.armies[side].forces if not force.option or force.option in at.options
    )
    types = theatre.types[side]
    committed = sum(types[name].value for force in forces for name in read_units(types, force.units))
    return sum(goal.points for goal in goals) - committed


def points_of(at: Situation, side: Side) -> int:
    return sum(points for _, points in score_sheet(at, side))


def _on_points(at: Situation) -> Outcome:
    theatre, victory = at.theatre, at.theatre.scenario.victory
    if victory.otherwise and not victory.scores:
        musts = [goal_text(goal) for goal in victory.goals if goal.must and goal.side == victory.otherwise]
        return Outcome(
            theatre.side(victory.otherwise),
            "no goal is missed" if not musts else f"it has met its goal, to {musts[-1]}",
        )
    points = [points_of(at, side) for side in SIDES]
    tally = "the points are " + ", ".join(f"{theatre.names[side]} {points[side]}" for side in SIDES)
    if victory.ratio_of and victory.levels:
        side = theatre.side(victory.ratio_of)
        mine, theirs = points[side], points[1 - side]
        ratio = Fraction(mine, theirs) if theirs else Fraction(1000 if mine else 0)
        bars = ((level, Fraction(str(level.ratio))) for level in victory.levels)
        reached = [level for level, bar in bars if ratio > bar or (ratio == bar and not level.above)]
        if reached:
            return Outcome(theatre.side(reached[-1].winner), tally, reached[-1].name)
    return Outcome(None if points[0] == points[1] else int(points[1] > points[0]), tally)


def _race(at: Situation) -> Outcome | None:
    """21.8: an early exit settles the game."""
    theatre, turn = at.theatre, at.state.turn
    gone = [[unit for unit in at.real(side, "exited") if unit.left_on == turn] for side in SIDES]
    for race in theatre.scenario.victory.races:
        side = theatre.side(race.side)
        flown = [unit.airlifted or at.type(at.carrier(unit) or unit).helicopter for unit in gone[side]]
        if gone[side] and turn <= race.by and not (race.overland_only and all(flown)):
            if gone[1 - side]:
                return Outcome(None, "both sides exit on the same turn")
            return Outcome(side, f"a unit exits by turn {race.by}")
    return None


def is_over(at: Situation) -> bool:
    victory, state = at.theatre.scenario.victory, at.state
    alive = [any(at.real(side, *IN_PLAY)) for side in SIDES]
    exits = max(len(list(at.real(side, "exited"))) for side in SIDES)
    return (
        state.turn >= state.last_turn
        or not any(alive)
        or (victory.ends_when_a_side_is_gone and not all(alive))
        or 0 < victory.ends_after_exits <= exits
        or any(goal.ends_game and met for goal, met in zip(victory.goals, state.goals_met, strict=True))
    )


def _points_are_final(at: Situation) -> bool:
    """One side has no unit left in play, and nothing that the other does can score."""
    theatre, victory = at.theatre, at.theatre.scenario.victory
    gone = [side for side in SIDES if not any(at.real(side, *IN_PLAY))]
    counted = [
        theatre.side(score.side) ^ score.units.startswith("enemy")
        for score in victory.scores
        if score.units != "destroyed"
    ]
    settled = bool(gone and victory.scores) and all(at.state.goals_met) and not victory.races
    return settled and all(side in gone for side in counted)


def outcome(at: Situation) -> Outcome | None:
    """The verdict at the end of a turn, if the game is over or nothing can now change it."""
    return _race(at) or _judged(at, is_over(at))


def verdict_now(at: Situation) -> Outcome:
    """What the verdict would be if this were the end."""
    judged = _race(at) or _judged(at, over=True)
    assert judged is not None
    return judged


def _judged(at: Situation, over: bool) -> Outcome | None:
    theatre, victory = at.theatre, at.theatre.scenario.victory
    musts = [(theatre.side(g.side), g, progress(at, n, over)) for n, g in enumerate(victory.goals) if g.must]
    unmet = [must for must in musts if must[2] != "met"]
    if not unmet:
        settled = bool(musts and victory.otherwise and not victory.scores)
        return _on_points(at) if over or settled or _points_are_final(at) else None
    missed = [must for must in unmet if must[2] == "missed"]
    if not missed:
        return None
    loser, goal, _ = missed[0]
    rivals = unmet if victory.both_fail == "draw" else unmet[: unmet.index(missed[0])]
    if any(side != loser for side, _, _ in missed) and victory.both_fail == "draw":
        return Outcome(None, "both sides miss their goals")
    if any(side != loser for side, _, _ in rivals):
        return None
    return Outcome(1 - loser, f"the {theatre.names[loser]} side fails to {goal_text(goal)}")
