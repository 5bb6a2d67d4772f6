"""Computer players, and the streams of chance that make a seed repeat their games."""

from importlib import import_module
from random import Random
from typing import Any

from engine.core.commander import Advice, Commander
from engine.core.decisions import Decision, split
from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.game import AnyGame
from engine.core.names import match
from engine.core.players import PLAIN_PLAYERS, PLAYERS, VETERAN
from engine.core.standing import STANDING

SEEDS = range(-(2**63), 2**63)  # what a TOML integer holds
PATIENCE = 3000  # batches in one phase, after which a commander is taken to be going round in circles


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        import secrets  # slow to import, and a game that is under way has its seed

        return secrets.randbits(62)
    if seed not in SEEDS:
        raise DataError("A seed is a whole number of at most 18 digits.")
    return seed


def commander(game_type: type[AnyGame], name: str, rng: Random) -> Commander[Any]:
    """Each game keeps its own in `computer.commander`, which is imported only when it is to play."""
    module = import_module(f"{game_type.__module__.rpartition('.')[0]}.computer.commander")
    found: Commander[Any] = module.COMMANDER(game_type, name == VETERAN, rng)
    return found


class Computer:
    """A player whose chance depends only on the seed, its side and how many orders that side has given."""

    def __init__(
        self, name: str, seed: int, side: Side, game_type: type[AnyGame], stand_in: bool = False
    ) -> None:
        """A `stand_in` plays for a person, and so leaves their standing orders alone."""
        name, self._side, self._stand_in = match("player", name, PLAYERS), side, stand_in
        self._stream, self._rng = f"{seed}/player/{side}", Random()
        self._plain = PLAIN_PLAYERS[name](self._rng, game_type.impulses) if name in PLAIN_PLAYERS else None
        self._commander = None if self._plain else commander(game_type, name, self._rng)
        self._phase, self._batches = (0, ""), 0
        self.slips = 0  # how often the commander's advice could not be used; the tests allow none

    def advice(self, game: AnyGame, decision: Decision, given: int) -> Advice:
        self._rng.seed(f"{self._stream}/{given}")
        if self._commander is None:
            assert self._plain
            return Advice(self._plain.orders(decision), "")
        phase = game.state.turn, game.state.phase
        self._phase, self._batches = phase, self._batches + 1 if phase == self._phase else 0
        if self._batches < PATIENCE:
            advice = self._commander.advise(game.view(self._side), decision)
            if self._stand_in:
                advice = advice._replace(orders=[o for o in advice.orders if split(o)[:1] != [STANDING]])
            if advice.orders and not game.refusal(self._side, advice.orders[0]):
                return advice
        # A game must go on, whatever position a player's own scenario puts the commander in.
        self.slips += 1
        return Advice(decision.passive(self._rng), "There is nothing better to do.")
