"""A veteran's choice of stance for the last turn: each is played to the verdict, against a recruit.

No earlier turn is played out: the dice hide what a stance gains in it, and the choice would be by lot.
"""

from random import Random

from engine.core.commander import compare, play_on
from engine.core.eyes import SIDES, Side
from engine.fifth_corps import victory
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.computer import worth
from engine.fifth_corps.computer.doctrine import Doctrine
from engine.fifth_corps.computer.stances import RECRUIT, Stance, candidates
from engine.fifth_corps.scenario import PACT, SIDE_NAMES
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.view import SideView

EFFORT = 136  # guessed games, times the units in play
GUESSES = 4  # at most. One alone would tell nothing
SETTLED = 25  # Victory Points beyond a win, that the Pact is not going to lose again
BATCHES = 500  # of orders, in one trial at most
WINNING = 30  # Victory Points
MARGIN = 10  # by which another stance must beat the usual one


def appraisal(at: Situation) -> float:
    """How well the Pact has done, in Victory Points."""
    return victory.total(at) / 2 + WINNING * (victory.verdict(at)[0] == PACT)


def choose(view: SideView, rng: Random) -> Stance:
    side, stances = view.eye, candidates(view)
    guesses = min(GUESSES, EFFORT // len(view.state.units))
    settled = view.theatre.victory_level(victory.total(view) - 2 * SETTLED).winner == SIDE_NAMES[PACT]
    if worth.turns_left(view) or settled or guesses < 2 or not stances[1:]:
        return stances[0]

    def trial(game: Battle, stance: Stance, dice: Random) -> float:
        doctrines = [Doctrine(stance if each == side else RECRUIT, dice) for each in SIDES]
        game.state.secrets[1 - side].standing = {}

        def orders(game: Battle, asked: Side) -> list[str]:
            decision = game.decision(asked)
            assert decision is not None
            advised = doctrines[asked].advise(game.view(asked), decision).orders
            return decision.passive(dice) if game.refusal(asked, advised[0]) else advised

        play_on(game, dice, orders, lambda game: False, BATCHES)
        return appraisal(game) * (1 if side == PACT else -1)

    values = compare(Battle, view, stances, trial, guesses, rng)
    values[0] += MARGIN
    return stances[values.index(max(values))]
