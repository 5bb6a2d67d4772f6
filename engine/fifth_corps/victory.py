"""Victory Points, which only the Pact scores. They are counted in halves."""

from engine.core.eyes import Side
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation


def scores(at: Situation) -> dict[str, int]:
    theatre, tallies = at.theatre, at.state.tallies
    return {
        "Objectives": sum(worth for hex, worth in theatre.objectives.items() if at.held_by(hex, PACT)),
        "Units destroyed": sum(theatre.loss_halves[id] for tally in tallies for id in tally.lost),
        "Units exited": sum(theatre.exit_halves(e.id, e.level, e.hex, e.turn) for e in tallies[PACT].exited),
    }


def verdict(at: Situation) -> tuple[Side, str]:
    score = sum(scores(at).values())
    level = at.theatre.victory_level(score)
    return at.theatre.side(level.winner), f"{level.name}: the Pact has {score / 2:g} Victory Points."


def standing_lines(at: Situation) -> list[str]:
    return [
        *(f"{what}: {score / 2:g}" for what, score in scores(at).items()),
        f"As it stands: {verdict(at)[1]}",
    ]
