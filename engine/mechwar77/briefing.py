"""A scenario in words, made from its data so that the two cannot differ."""

from collections import Counter

from engine.core.game import Briefing
from engine.core.names import counted
from engine.mechwar77.options import options_of
from engine.mechwar77.scenario import NEVER, Army, Force, Panic, Scenario, Score, Victory
from engine.mechwar77.victory import goal_text

_COUNTERS = {
    "face down": "Counters are face down until spotted.",
    "stay down": "Counters stay face down until they fire or are overrun.",
    "hidden": "Units set up in secret; in towns and woods they stay hidden until found.",
}


def brief(scenario: Scenario) -> Briefing:
    first, second = scenario.sides
    outline = [f"{counted(scenario.turns, 'turn')}. The {first.name} side is the First Player."]
    if scenario.out_of_play:
        outline.append(f"Out of play: {scenario.out_of_play}.")
    sections = [
        ("Situation", [*filter(None, [scenario.story.strip()]), *outline]),
        *((army.name, army_lines(army)) for army in scenario.sides),
        ("Victory", victory_lines(scenario.victory)),
        *([("Notes", list(scenario.notes))] if scenario.notes else []),
    ]
    return Briefing(scenario.title, (first.name, second.name), sections, options_of(scenario))


def _turns(first: int, last: int) -> str:
    return (f" from turn {first}" if first > 1 else "") + (f" through turn {last}" if last != NEVER else "")


def _strengths(strengths: tuple[int, ...]) -> str:
    return ", ".join(f"{count}({strength}H)" for strength, count in Counter(strengths).items())


def force_line(force: Force) -> str:
    dummies = f"{'up to ' * force.dummies_optional}{force.dummies} dummies" if force.dummies else ""
    units = ", ".join(filter(None, (force.units, dummies)))
    if force.enter:
        where = f"enter on turn {force.turn}{' in column' * force.column} by {force.enter}"
        where += ", all by the same edge" * force.one_edge
    else:
        where = f"set up in {force.area or ' or '.join(force.towns)}"
    mounted = {"may": "", "must": ", mounted", "never": ", unmounted"}[force.mounted]
    return f"{f'With {force.option}: ' * bool(force.option)}{units}: {where}{mounted}."


def _panic(panic: Panic) -> str:
    text = f"Panic {', then '.join(f'{level}%' for level in panic.levels)}"
    if panic.per_loss:
        text += f", and {panic.per_loss}% more for each {'combat ' * panic.combat_units_only}unit lost"
        text += f", up to {panic.most}%" * (panic.most < 100)
    return text + "."


def army_lines(army: Army) -> list[str]:
    lines = [force_line(force) for force in army.forces]
    if army.artillery:
        lines.append(
            f"Off-board artillery {_strengths(army.artillery)}{_turns(army.artillery_from, NEVER)}"
            + f", {counted(army.multiples, 'multiple')}" * bool(army.multiples)
            + f", preplanned through turn {army.preplanned}" * bool(army.preplanned)
            + "."
        )
    if army.air:
        lines.append(f"Air support {_strengths(army.air)}.")
    works = [counted(mines.count, f"{mines.kind} minefield") for mines in army.mines]
    if army.positions:
        works.append(counted(army.positions.count, "secret " * army.positions.secret + "Improved Position"))
    if works:
        lines.append(", ".join(works) + ".")
    if army.counters in _COUNTERS:
        lines.append(_COUNTERS[army.counters])
    for way in army.exits:
        who = "/".join(way.types) or "Units"
        pace = f", {way.per_turn} a turn" * (way.per_turn < 99)
        lines.append(f"{who} may exit by {way.area}{_turns(way.from_turn, way.to_turn)}{pace}.")
    lines += [f"At most {counted(limit.most, 'unit')} in {limit.area}." for limit in army.limits]
    return [*lines, _panic(army.panic)]


def _score(score: Score) -> str:
    units = "/".join(score.types) or "units"
    return {
        "destroyed": f"enemy {units} destroyed",
        "enemy remaining": f"enemy {units} left on the map" + f" outside {score.area}" * bool(score.area),
        "enemy not exited": f"enemy {units} that have not exited",
        "exited": f"own {units} exited{_turns(score.from_turn, score.to_turn)}",
        "remaining": f"own {units} left in {score.area}",
    }[score.units]


def victory_lines(victory: Victory) -> list[str]:
    lines = []
    for goal in victory.goals:
        extras = (
            " This ends the game." * goal.ends_game
            + f" It is worth {goal.points} points." * bool(goal.points)
            + f" Each turn to spare is worth {goal.points_per_turn_early}." * bool(goal.points_per_turn_early)
            + f" The enemy scores {goal.enemy_points_per_turn} a turn until then."
            * bool(goal.enemy_points_per_turn)
        )
        lines.append(f"{goal.side} {'must' if goal.must else 'may'} {goal_text(goal)}.{extras}")
    if victory.both_fail == "draw":
        lines.append("If both fail, the game is drawn.")
    for race in victory.races:
        how = "an overland exit" if race.overland_only else "an exit"
        lines.append(
            f"{race.side} wins by {how} by turn {race.by}, or draws if the enemy exits that turn too."
        )
    if victory.ends_after_exits:
        lines.append(f"Otherwise the game ends when a side has {victory.ends_after_exits} units off the map.")
    for side in dict.fromkeys(score.side for score in victory.scores):
        lines.append(f"{side} scores for {'; '.join(_score(s) for s in victory.scores if s.side == side)}.")
    for level in victory.levels:
        bar = f"{'above' if level.above else 'from'} {level.ratio:g} to 1"
        lines.append(
            f"{victory.ratio_of} points {bar}: {' '.join(filter(None, (level.winner, level.name)))} victory."
        )
    return lines
