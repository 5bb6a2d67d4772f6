"""Victory points and the verdict (19.3)."""

from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.core.eyes import SIDES, Side


def points(at: Situation, side: Side) -> int:
    """For the steps that have been eliminated or have left the map."""
    score = 0
    for award in at.theatre.scenario.victory.awards:
        tally = at.state.tallies[at.theatre.side(award.of)]
        if award.side == SIDE_NAMES[side] and award.when == "each" and not award.decisive:
            if award.count == "steps eliminated":
                score += award.points * sum(tally.lost.values())
            elif award.count == "steps exited":
                score += award.points * sum(each.steps for each in tally.exited)
    return score


def verdict(at: Situation) -> tuple[Side | None, str]:
    scores = [points(at, side) for side in SIDES]
    leader = max(SIDES, key=scores.__getitem__)
    tally = f"{max(scores)} points to {min(scores)}"
    levels = [level for level in at.theatre.scale if max(scores) - min(scores) >= level.lead]
    if not levels:
        return None, f"A draw, at {tally}."
    return leader, f"{SIDE_NAMES[leader]} wins a {levels[-1].name} victory, by {tally}."


def standing_lines(at: Situation) -> list[str]:
    return [f"{SIDE_NAMES[side]}: {points(at, side)} victory points." for side in SIDES]
