"""Victory points, the verdict, and how the score stands (19.31)."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.air_and_armor.awards import Census
from engine.air_and_armor.scenario import SIDE_NAMES, Award
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.wording import award_text, condition_text, scale_text, side_text
from engine.core.eyes import REFEREE, SIDES, Eye, Side
from engine.core.names import counted, sentence

Result = tuple[Side | None, str]


class Score(NamedTuple):
    """An award, were the game to end now."""

    award: Award
    number: int  # of the things that it counts
    points: int
    met: bool
    sure: bool  # if not, it rests on a guess at the enemy's hidden steps


def score(at: Situation, award: Award, eye: Eye = REFEREE) -> Score:
    number, sure = Census(at, award, eye).count()
    met = bool(number) != (award.when == "none")
    times = number if award.when == "each" else int(met)
    return Score(award, number, 0 if award.decisive else award.points * times, met, sure)


def sheet(at: Situation, eye: Eye = REFEREE) -> list[Score]:
    """`eye` is whose view `at` is."""
    return [score(at, award, eye) for award in at.theatre.scenario.victory.awards]


def _of(scores: Sequence[Score], side: Side) -> list[Score]:
    return [each for each in scores if each.award.side == SIDE_NAMES[side]]


def _total(at: Situation, scores: Sequence[Score], side: Side) -> int:
    return sum(each.points for each in _of(scores, side)) - at.state.tallies[side].overspent  # 25.31


def points(at: Situation, side: Side, eye: Eye = REFEREE) -> int:
    return _total(at, sheet(at, eye), side)


def _outright(at: Situation, award: Award) -> Result:
    summary = f"{side_text(award.side)} wins a decisive victory, since {condition_text(award)}"
    return at.theatre.side(award.side), sentence(summary)


def sudden_verdict(at: Situation) -> Result | None:
    """31.17: a victory that does not wait for the last turn."""
    awards = (award for award in at.theatre.scenario.victory.awards if award.at_once)
    return next((_outright(at, award) for award in awards if score(at, award).met), None)


def result(at: Situation, scores: Sequence[Score]) -> Result:
    decisive = [each.award for each in scores if each.award.decisive and each.met]
    decisive = [award for award in decisive if award.at_once] or decisive
    if len({award.side for award in decisive}) == 1:
        return _outright(at, decisive[0])
    totals = [_total(at, scores, side) for side in SIDES]
    leader = max(SIDES, key=totals.__getitem__)
    tally = f"{counted(max(totals), 'point')} to {min(totals)}"
    both = " Both sides met a decisive condition, so points decide." * bool(decisive)
    levels = [level for level in at.theatre.scale if max(totals) - min(totals) >= level.lead]
    if not levels:
        return None, f"A draw, at {tally}.{both}"
    winner = side_text(SIDE_NAMES[leader])
    return leader, sentence(f"{winner} wins a {levels[-1].name} victory, by {tally}") + both


def verdict(at: Situation) -> Result:
    return result(at, sheet(at))


def _score_line(each: Score) -> str:
    if each.award.when != "each":
        found = ("met" if each.met else "not met") + ", it seems" * (not each.sure)
    else:
        found = "about " * (not each.sure) + str(each.points)
    return f"{sentence(award_text(each.award))[:-1]}: {found}."


def standing_lines(at: Situation, eye: Eye) -> list[str]:
    scores = sheet(at, eye)
    sure = all(each.sure for each in scores)
    lines = []
    if not at.state.verdict:
        lines.append(f"If the game ended now{', as far as you know' * (not sure)}: {result(at, scores)[1]}")
    for side in SIDES:
        own, overspent = _of(scores, side), at.state.tallies[side].overspent
        about = "about " * any(not each.sure and not each.award.decisive for each in own)
        lines.append(f"{SIDE_NAMES[side]}: {about}{counted(_total(at, scores, side), 'victory point')}.")
        lines += [f"- {_score_line(each)}" for each in own]
        lines += [f"- Air points spent beyond the allowance: -{overspent}."] * bool(overspent)
    return [*lines, sentence(f"on points, {scale_text(at.theatre.scale)}")]
