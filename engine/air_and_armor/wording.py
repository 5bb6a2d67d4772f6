"""A scenario's places, times and awards in plain words, for briefings, refusals and the victory standing."""

import re
from collections.abc import Sequence

from engine.air_and_armor.kit import TrackBox
from engine.air_and_armor.scenario import Award, Force, Level, Reach
from engine.core.names import counted, listed
from engine.core.wording import area_text


def side_text(name: str) -> str:
    return "the Pact" if name == "Pact" else name


def clock(box: TrackBox) -> str:
    return f"{box.hour:02d}:00 on day {box.day}"


def force_place(force: Force) -> str:
    """Where a force sets up or arrives."""
    if force.where:
        return force.where
    if force.areas:
        return f"{area_text(', '.join(force.areas))} (all in the same one)"
    return area_text(force.area or force.enter or force.appear) or "by air"


def reach_text(reach: Reach, preposition: str = "over") -> str:
    """A phrase that can follow "bridges"."""
    parts = [f"{preposition} the {reach.river}".strip()] if reach.river else []
    if reach.between:
        parts.append(f"between {listed(reach.between.split())}")
    if reach.touching not in ("", "anywhere"):
        parts.append(area_text(reach.touching))
    return " ".join(parts) or "on the map"


def _counted_text(award: Award) -> str:
    """One of the things that an award counts."""
    only = listed(award.formations, "or")
    kind = f"{'non-airmobile ' * (not award.airmobile)}{award.of}"
    steps = f"{kind} step{f' of {only}' * bool(only)}"
    body = "regiment" if award.of == "Pact" else "brigade"
    among = f" among {listed(award.formations)}" * bool(only)
    where = award.where or area_text(award.area)
    match award.count:
        case "steps eliminated":
            return f"{steps} is eliminated"
        case "steps exited":
            return f"{steps} exits"
        case "steps in":
            return f"{steps} ends the game {where}" + ", or is still held off the map" * award.waiting
        case "steps taken":
            return f"{steps} is brought into play"
        case "shattered" | "unshattered":
            return f"{award.of} {body}{among} ends the game {award.count}"
        case "crossings":
            return f"{kind} unit crosses {reach_text(award.reach, '') if award.reach.river else 'a river'}"
        case "regiments in":
            place = f"ends the game with all its steps {where} or exited" if where else "exits whole"
            return f"unshattered {award.of} {body}{among} {place}"
    held = f"city hex {where}".strip() + f" ends the game in {award.of} hands"
    if not award.line:
        return held
    goal = award.line_where or award.line
    return f"{held} with {'no' if award.cut else 'a'} line of communication to {goal}"


def condition_text(award: Award) -> str:
    """For an award that has been met: "a Pact step exits", or "no Pact step exits"."""
    text = _counted_text(award)
    return f"{'no' if award.when == 'none' else 'an' if text[0] in 'aeiou' else 'a'} {text}"


def award_text(award: Award) -> str:
    """As in "1 point for each NATO step that exits", or "a decisive victory if no Pact step exits"."""
    prize = (
        "a decisive victory" + " at once" * award.at_once
        if award.decisive
        else counted(award.points, "point")
    )
    text = _counted_text(award)
    if award.when == "each":
        return f"{prize} for each " + re.sub(r" (is|exits|ends|crosses)\b", r" that \1", text, count=1)
    return f"{prize} if {'any' if award.when == 'any' else 'no'} {text}"


def scale_text(scale: Sequence[Level]) -> str:
    ends = [f"to {level.lead - 1}" for level in scale[1:]] + ["or more"]
    levels = (f"{level.lead} {end} a {level.name} victory" for level, end in zip(scale, ends, strict=True))
    return f"a lead of less than {scale[0].lead} is a draw, {listed(levels)}"
