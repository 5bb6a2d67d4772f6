"""Terms for small positions, and the computer's play of them."""

from random import Random

import pytest

from engine.air_and_armor.battle import Battle
from engine.air_and_armor.computer.commander import COMMANDER
from engine.core.commander import carry_out

KILLS = [{"side": a, "of": b, "count": "steps eliminated"} for a, b in (("Pact", "NATO"), ("NATO", "Pact"))]
ROAD = {"south": " ".join(f"{row}10" for row in range(10, 71)) + " edge"}
RIVER = " ".join(f"40{n:02d}/41{m:02d}" for n in range(1, 34) for m in (n - 1, n) if m)
both_levels = pytest.mark.parametrize("veteran", [False, True], ids=["recruit", "veteran"])


def awards(*more):
    return {"awards": [*KILLS, *more]}


def exits(**ground):
    """The Pact scores by leaving the south edge, to which a highway runs."""
    return {
        "victory": awards({"side": "Pact", "of": "Pact", "count": "steps exited"}),
        "armies": ({"exit": "south edge"}, {}),
        "ground": {"highways": ROAD, **ground},
    }


def advanced(pact=None, nato=None):
    sides = ({"support": [{"command": 3, "intelligence": 5, **(given or {})}]} for given in (pact, nato))
    return {"rules": "advanced", "armies": tuple(sides)}


def played(field, side, veteran=False, turns=1):
    """The orders that the computer gives in some turns against an idle enemy, with every die a 5."""
    game, given, rng = field.game, [], Random(1)
    commander, last = COMMANDER(Battle, veteran, rng), field.game.state.turn + turns

    def give(order):
        given.extend([order] * (asked == side))
        field.game.give(asked, order)
        while game.request():
            game.roll(5)

    for _ in range(300):
        if game.state.verdict or game.state.turn >= last:
            return given
        asked = game.waiting_for()[0]
        decision = game.decision(asked)
        orders = (
            commander.advise(game.view(side), decision).orders if asked == side else decision.passive(rng)
        )
        carry_out(game, asked, orders, give)
    raise AssertionError("the turn does not end")


def starting(orders, *words):
    return [order for order in orders if order.split()[: len(words)] == list(words)]
