"""Computer players, and the streams of chance that make a seed repeat their games."""

import secrets
from random import Random

from engine.core.decisions import Decision
from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.names import match
from engine.core.players import PLAYERS, Impulses

SEEDS = range(-(2**63), 2**63)  # what a TOML integer holds


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(62)
    if seed not in SEEDS:
        raise DataError("A seed is a whole number of at most 18 digits.")
    return seed


class Computer:
    """A player whose chance depends only on the seed, its side and how many orders that side has given."""

    def __init__(self, name: str, seed: int, side: Side, impulses: Impulses) -> None:
        self._stream = f"{seed}/player/{side}"
        self._rng = Random()
        self._player = PLAYERS[match("player", name, PLAYERS)](self._rng, impulses)

    def orders(self, decision: Decision, given: int) -> list[str]:
        self._rng.seed(f"{self._stream}/{given}")
        return self._player.orders(decision)
