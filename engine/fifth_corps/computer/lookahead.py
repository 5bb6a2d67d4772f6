"""A veteran's choice of stance: each is played out on guessed games, against a recruit."""

from random import Random

from engine.core.commander import compare, play_on
from engine.core.eyes import SIDES, Side
from engine.fifth_corps import victory
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.doctrine import Doctrine
from engine.fifth_corps.computer.outlook import FAR
from engine.fifth_corps.computer.stakes import prize
from engine.fifth_corps.computer.stances import RECRUIT, Stance, candidates
from engine.fifth_corps.scenario import NATO, PACT, SIDE_NAMES
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.view import SideView

SMALL = 55  # units in play, above which only two stances are tried
LARGE = 70  # above which only the last turn is worth the time
SETTLED = 25  # Victory Points beyond a win, that the Pact is not going to lose again
BATCHES = 500  # of orders, in one trial at most
MARGIN = 1.0  # Victory Points, by which another stance must beat the usual one
PROGRESS = 0.04  # Victory Points, for each half of an Operation Point that a regiment has still to go
WINNING = 30


def appraisal(at: Situation) -> float:
    """How well the Pact stands, in about Victory Points."""
    if verdict := at.state.verdict:
        return victory.total(at) / 2 + WINNING * (verdict.winner == PACT)
    found = sum(item.halves for item in victory.score_sheet(at) if item.group == victory.EXITED) / 2
    found += sum(prize(at, hex) for hex in worth.objectives(at) if at.held_by(hex, PACT))
    for side, sign in ((PACT, -1), (NATO, 1)):
        found += sign * sum(worth.worth(at, Unit(id, side)) for id in at.state.tallies[side].lost)
        found += sign * sum(worth.harm(at, Unit(unit.id, side), unit.level) for unit in at.of(side))
    goals = routes.exit_goals(at) or dict.fromkeys(worth.objectives(at), 0)
    costs = routes.field(at, PACT, goals, routes.tolls_of(at, PACT, at.on_map(NATO))).costs
    regiments = (unit for unit in at.on_map(PACT) if at.type(unit).regiment and goals)
    return found - PROGRESS * sum(min(costs.get(unit.hex, FAR), 300) for unit in regiments)


def choose(view: SideView, rng: Random) -> Stance:
    """Each is played to the end of the turn. The more units there are, the fewer are tried."""
    side, turn, size = view.eye, view.state.turn, len(view.state.units)
    stances = candidates(view)[: 3 if size <= SMALL else 2]
    settled = view.theatre.victory_level(victory.total(view) - 2 * SETTLED).winner == SIDE_NAMES[PACT]
    if not stances[1:] or settled or (size > LARGE and worth.turns_left(view)):
        return stances[0]

    def over(game: Battle) -> bool:
        return game.state.turn > turn

    def trial(game: Battle, stance: Stance, dice: Random) -> float:
        doctrines = [Doctrine(stance if each == side else RECRUIT, dice) for each in SIDES]
        game.state.secrets[1 - side].standing = {}

        def orders(game: Battle, asked: Side) -> list[str]:
            decision = game.decision(asked)
            assert decision is not None
            advised = doctrines[asked].advise(game.view(asked), decision).orders
            return decision.passive(dice) if game.refusal(asked, advised[0]) else advised

        play_on(game, dice, orders, over, BATCHES)
        return appraisal(game) * (1 if side == PACT else -1)

    values = compare(Battle, view, stances, trial, 1, rng)
    values[0] += MARGIN
    return stances[values.index(max(values))]
