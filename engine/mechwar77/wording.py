"""A scenario's areas, goals and scores in plain words, for briefings, refusals and the victory standing."""

import re

from engine.core.names import counted, listed
from engine.mechwar77.scenario import NEVER, Force, Goal, Level, Score, Victory, Works

_NEEDS_NO_PREPOSITION = re.compile(r"anywhere|within |(north|south|east|west)(-\w+)? of ", re.IGNORECASE)
_EDGE = re.compile(r"(north|east|south|west) edge", re.IGNORECASE)


def _term(term: str, preposition: str) -> str:
    if term.lower().startswith("not "):
        return "not " + _term(term[4:], preposition or "in")
    if _NEEDS_NO_PREPOSITION.match(term):
        return re.sub(r"^(within [0-9]+) of", r"\1 hexes of", term)
    if re.fullmatch(r"[0-9]{4}(-[0-9]{4})?( [0-9]{4}(-[0-9]{4})?)*", term):
        term = ("hex " if term.isdigit() else "hexes ") + listed(term.split(), "or")
    elif _EDGE.fullmatch(term):
        term = f"the {term}"
    if preposition == "in" and (term.endswith(" edge") or term == "roads"):
        preposition = "on"
    return f"{preposition} {term}".strip()


def area_text(area: str, preposition: str = "in", last: str = "or") -> str:
    """An area as a phrase that can follow a verb."""
    parts = [" ".join(part.split()) for part in area.split(",") if part.strip()]
    if len({part.lower() for part in parts}) == 4 and all(map(_EDGE.fullmatch, parts)):
        return f"{'on' if preposition == 'in' else preposition} any edge".strip()
    phrases: list[str] = []
    for part in parts:
        first, *others = part.split(" and ")
        lead = _term(first, preposition)
        if phrases and phrases[0].startswith(f"{preposition} "):
            lead = lead.removeprefix(f"{preposition} ")
        phrases.append(" ".join([lead, *(_term(term, "in") for term in others)]))
    return listed(phrases, last)


def force_area(force: Force) -> str:
    """Where a force sets up or enters."""
    if force.enter:
        return force.where or area_text(force.enter, "by")
    return force.where or area_text(force.area or ", ".join(force.towns))


def works_area(works: Works) -> str:
    return works.where or area_text(works.area) or "in the set-up area"


def turns_text(first: int, last: int) -> str:
    if first > 1 and last != NEVER:
        return f" on turns {first} to {last}"
    return f" from turn {first}" if first > 1 else f" through turn {last}" if last != NEVER else ""


def goal_text(goal: Goal) -> str:
    """It follows "must" or "fails to"."""
    kind = "/".join(goal.types) or "unit"
    place = goal.name or area_text(goal.area, "", "and" if goal.to in ("clear", "unobserved") else "or")
    holders = "an undisrupted unit" if goal.count == 1 else f"{goal.count} undisrupted units"
    text = {
        "exit": f"take {counted(goal.count, kind)} off the map",
        "enter": f"enter {place}",
        "hold": f"end the game with {holders} in {place}",
        "clear": f"clear {place} of enemy ground units",
        "cut roads": "cut every north-south road",
        "unobserved": f"drive the enemy out of sight of {place}",
        "destroy all": "destroy every enemy unit",
        "capture": "capture the headquarters and fly it off the map",
    }[goal.to]
    if goal.by == NEVER:
        return text + turns_text(goal.from_turn, NEVER)
    return text + (
        f" on a turn from {goal.from_turn} to {goal.by}" if goal.from_turn > 1 else f" by turn {goal.by}"
    )


def score_text(score: Score) -> str:
    units = "/".join(score.types) + " units" if score.types else "units"
    outside = f" outside {area_text(score.area, '', 'and')}" if score.area else ""
    return {
        "destroyed": f"enemy {units} destroyed",
        "enemy remaining": f"enemy {units} left on the map{outside}",
        "enemy not exited": f"enemy {units} that have not exited",
        "exited": f"own {units} exited{turns_text(score.from_turn, score.to_turn)}",
        "remaining": f"own {units} left {area_text(score.area)}",
    }[score.units]


def level_range(victory: Victory, level: Level) -> str:
    """The ratios that give this level: "more than 1:1 but less than 1.5:1"."""
    higher = victory.levels[victory.levels.index(level) + 1 :]
    low = f"{'more than' if level.above else 'at least'} {level.ratio:g}:1"
    high = [f"{'at most' if each.above else 'less than'} {each.ratio:g}:1" for each in higher[:1]]
    return " but ".join([low] * bool(level.ratio or level.above or not high) + high)
