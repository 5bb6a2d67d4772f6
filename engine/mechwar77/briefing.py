"""A scenario in words, made from its data so that the two cannot differ."""

from collections import Counter
from itertools import groupby

from msgspec.structs import replace

from engine.core.briefing import Briefing
from engine.core.names import counted, folded, listed
from engine.mechwar77.options import options_of
from engine.mechwar77.scenario import NEVER, Army, Force, Goal, Panic, Scenario, Victory, Works
from engine.mechwar77.wording import (
    area_text,
    force_area,
    goal_text,
    level_range,
    score_text,
    turns_text,
    works_area,
)

_COUNTERS = {
    "face down": "Counters are face down until they are spotted or fire.",
    "stay down": "Counters stay face down until they fire or are overrun.",
    "hidden": "Units set up in secret. Those in the open appear after the enemy's first move; those in town "
    "or woods when they fire or move, or an enemy comes adjacent.",
}


def brief(scenario: Scenario) -> Briefing:
    first, second = scenario.sides
    sections = [
        ("Situation", [*filter(None, [scenario.story.strip()]), *_outline(scenario)]),
        *((army.name, army_lines(army)) for army in scenario.sides),
        ("Victory", victory_lines(scenario.victory)),
        *([("Notes", list(scenario.notes))] if scenario.notes else []),
    ]
    return Briefing(scenario.title, (first.name, second.name), sections, options_of(scenario))


def _outline(scenario: Scenario) -> list[str]:
    victory = scenario.victory
    open_ended = victory.ends_after_exits or victory.ends_when_a_side_is_gone
    length = "at most " * bool(open_ended or any(goal.ends_game for goal in victory.goals))
    lines = [f"The game lasts {length}{counted(scenario.turns, 'turn')}."]
    placing = [army.name for army in scenario.sides if any(force.area for force in army.forces)]
    placing.sort(key=lambda name: folded(name) != folded(scenario.deploys_first))
    order = f"The {scenario.sides[0].name} side moves first"
    if len(placing) == 2:
        same = placing[0] == scenario.sides[0].name
        order += " and sets up first" if same else f", but the {placing[0]} side sets up first"
    lines[0] += f" {order}."
    if scenario.out_of_play:
        lines.append(f"Out of play: {area_text(scenario.out_of_play, '', 'and')}.")
    if scenario.ignore:
        lines.append(f"Left off the map: all {listed(scenario.ignore)} terrain.")
    if scenario.visibility:
        limits = (f"{hexes} hexes on turn {turn}" for turn, hexes in enumerate(scenario.visibility, 1))
        lines.append(f"Fog limits sight to {listed(limits)}.")
    return lines


def _strengths(strengths: tuple[int, ...]) -> str:
    return listed(f"{count}({strength}H)" for strength, count in Counter(strengths).items())


def force_line(force: Force, turns: tuple[int, ...] = ()) -> str:
    """`turns`: those on which a force just like it arrives, if there are several."""
    dummies = f"{'up to ' * force.dummies_optional}{force.dummies} dummies" if force.dummies else ""
    units = ", ".join(filter(None, (force.units, dummies)))
    mounted = {"may": "", "must": " mounted", "never": " unmounted"}[force.mounted]
    if force.enter:
        when = f"Each of turns {listed(map(str, turns))}" if len(turns) > 1 else f"Turn {force.turn}"
        formed = " as lined up beforehand" if force.turn == 1 else " in column"  # 20.42, 20.61
        how = f"{when}, enter{mounted}{formed * force.column} {force_area(force)}"
        how += " (all by the same one)" * force.one_edge
    else:
        how = f"Set up{mounted} {force_area(force)}"
        how += ", chosen in secret and filled after the enemy's first move" * bool(force.towns)
    return f"{how}{f' (with the {force.option} option)' * bool(force.option)}: {units}."


def _panic(panic: Panic) -> str:
    spans, turn = [], 1
    for level, run in groupby(panic.levels):
        last = turn + len(list(run)) - 1
        when = f" on turn {turn}" if turn == last else f" on turns {turn} to {last}"
        spans.append(f"{level}%" + (turns_text(turn, NEVER) if last == len(panic.levels) else when))
        turn = last + 1
    text = f"Panic is {listed(spans)}"
    if panic.per_loss:
        text += f", plus {panic.per_loss}% for each {'combat ' * panic.combat_units_only}unit lost"
        text += f", up to {panic.most}%" * (panic.most < 100)
    return text + ", even before the first shot" * panic.from_start + "."


def _works(works: Works, noun: str) -> str:
    return f"{counted(works.count, noun)}, placed {works_area(works)}."


def army_lines(army: Army) -> list[str]:
    lines: list[str] = []
    for _, group in groupby(army.forces, key=lambda force: replace(force, turn=1)):
        alike = list(group)
        turns = tuple(force.turn for force in alike)
        apart = len(set(turns)) == len(turns)
        lines += [force_line(alike[0], turns)] if apart else map(force_line, alike)
    if army.artillery:
        lines.append(
            f"Off-board artillery: {_strengths(army.artillery)}{turns_text(army.artillery_from, NEVER)}"
            + f", with {counted(army.multiples, 'attempt')} at a multiple" * bool(army.multiples)
            + f", planned before set-up through turn {army.preplanned}" * bool(army.preplanned)
            + "."
        )
    if army.air:
        lines.append(f"Air support: {_strengths(army.air)}.")
    lines += [_works(mines, f"{mines.kind} minefield") for mines in army.mines]
    if army.positions:
        lines.append(_works(army.positions, "secret " * army.positions.secret + "Improved Position"))
    if army.counters in _COUNTERS:
        lines.append(_COUNTERS[army.counters])
    if army.face_up_on != NEVER:
        lines.append(f"All counters turn face up on turn {army.face_up_on}.")
    if army.dummies_removed_on != NEVER:
        lines.append(f"Dummies are removed on turn {army.dummies_removed_on}.")
    for way in army.exits:
        who = f"Only {listed(way.types)} units, with their carriers," if way.types else "Units"
        when = turns_text(way.from_turn, way.to_turn)
        pace = f", {way.per_turn} a turn" * (way.per_turn < 99)
        lines.append(f"{who} may exit {area_text(way.area, 'by')}{when}{pace}.")
    for limit in army.limits:
        lines.append(f"No more than {counted(limit.most, 'unit')} may be {area_text(limit.area)}.")
    return [*lines, _panic(army.panic)]


def _goal(goal: Goal) -> str:
    if goal.must:
        text = f"The {goal.side} side must {goal_text(goal)}, or it loses."
    else:
        text = f"The {goal.side} side aims to {goal_text(goal)}."
    return (
        text
        + " Doing so ends the game." * goal.ends_game
        + f" That is worth {goal.points} points." * bool(goal.points)
        + f" Each turn to spare is worth {goal.points_per_turn_early} points."
        * bool(goal.points_per_turn_early)
        + f" The enemy scores {goal.enemy_points_per_turn} points for each turn before then."
        * bool(goal.enemy_points_per_turn)
    )


def victory_lines(victory: Victory) -> list[str]:
    if [(goal.side, goal.must) for goal in victory.goals] == [
        (victory.otherwise, True)
    ] and not victory.scores:
        goal = victory.goals[0]
        return [f"The {goal.side} side wins if it can {goal_text(goal)}. If not, it loses."]
    lines = [_goal(goal) for goal in victory.goals]
    musts = list(dict.fromkeys(goal.side for goal in victory.goals if goal.must))
    if len(musts) > 1:
        outcome = "the game is drawn" if victory.both_fail == "draw" else f"the {musts[0]} side loses"
        lines.append(f"If both fail, {outcome}.")
    for race in victory.races:
        lines.append(f"The {race.side} side wins at once if a unit exits by turn {race.by}.")
        lines[-1] += " Helicopters and units that they have carried do not count." * race.overland_only
    if victory.races:
        lines.append("Such an exit only draws if an enemy unit exits on the same turn.")
    ends = [f"has {counted(victory.ends_after_exits, 'unit')} off the map"] * bool(victory.ends_after_exits)
    if ends := ends + ["has no unit left in play"] * victory.ends_when_a_side_is_gone:
        lines.append(f"The game ends when either side {listed(ends, 'or')}.")
    return lines + _points_lines(victory, last_resort=bool(musts or victory.races))


def _points_lines(victory: Victory, last_resort: bool) -> list[str]:
    if not victory.scores:
        return [f"If no goal is missed, the {victory.otherwise} side wins."] * bool(victory.otherwise)
    opening = "Otherwise points" if last_resort else "Points"
    lines = [f"{opening} decide. A unit is worth its attack + defense + movement."]
    for side in dict.fromkeys(score.side for score in victory.scores):
        items = (f"for {score_text(score)}" for score in victory.scores if score.side == side)
        lines.append(f"The {side} side scores {listed(items)}.")
    if victory.balanced:
        lines.append(
            "Each side adds its goal's points, met or not, and takes off the value of all its own units."
        )
    for level in victory.levels:
        verdict = " ".join(filter(None, (level.winner, level.name)))
        lines.append(
            f"{verdict} victory: {victory.ratio_of} points to the enemy's are {level_range(victory, level)}."
        )
    return lines
