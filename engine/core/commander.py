"""What the computer opponents of all games share. They are given a side's view and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from engine.core.decisions import Decision
from engine.core.eyes import Side
from engine.core.game import AnyGame
from engine.core.views import View

V = TypeVar("V", bound=View)
G = TypeVar("G", bound=AnyGame)
P = TypeVar("P")


class Advice(NamedTuple):
    """The first order must be legal. The rest are given in turn, until one is not."""

    orders: list[str]
    reason: str  # one line, which a player who asks for a hint will read


class Commander(ABC, Generic[V]):
    """`recruit` follows doctrine, and `veteran` also looks ahead.

    It may remember a plan from one call to the next, but a new one can take over at any decision: after a
    save is opened, or for a hint. It must also cope with a person having given some of its side's orders.
    """

    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        self.game_type, self.veteran, self.rng = game_type, veteran, rng

    @abstractmethod
    def advise(self, view: V, decision: Decision) -> Advice: ...


def carry_out(game: AnyGame, side: Side, orders: Iterable[str], give: Callable[[str], object]) -> None:
    """Give a computer's orders until the dice or the enemy overtake them."""
    for count, order in enumerate(orders):
        if side not in game.waiting_for() or (count and game.refusal(side, order)):
            return
        give(order)


def roll_on(game: AnyGame, dice: Random) -> None:
    """Supply a guessed game with dice until it wants an order."""
    while request := game.request():
        game.roll(dice.choice(request.faces))
    game.take_told()


def play_on(
    game: G, dice: Random, orders: Callable[[G, Side], Iterable[str]], until: Callable[[G], bool], most: int
) -> None:
    """Play a guessed game, both sides by `orders`, for at most `most` batches."""

    def give(order: str) -> None:
        game.give(side, order)
        roll_on(game, dice)

    roll_on(game, dice)
    for _ in range(most):
        if not game.waiting_for() or until(game):
            return
        side = game.waiting_for()[0]
        carry_out(game, side, orders(game, side), give)


def compare(
    game_type: type[G],
    view: View,
    plans: Sequence[P],
    trial: Callable[[G, P, Random], float],
    guesses: int,
    rng: Random,
) -> list[float]:
    """Each plan's mean worth, as `trial(game, plan, dice)` finds it by playing on a guessed game.

    All plans meet the same guesses and the same dice, so that few trials tell them apart.
    """
    seeds = [rng.random() for _ in range(guesses)]
    return [
        sum(trial(game_type.guess(view, Random(seed)), plan, Random(-seed)) for seed in seeds) / guesses
        for plan in plans
    ]
