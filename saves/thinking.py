"""A computer player's thinking, as a job that another process can do."""

import pickle
from functools import lru_cache
from typing import Any, NamedTuple

from engine.core.commander import Advice
from engine.core.eyes import Side
from engine.core.game import AnyGame
from saves.computer import Computer

_REMEMBERED = 16  # games at once; one that is forgotten loses only its commander's plan


class Problem(NamedTuple):
    """The whole state travels, since a view cannot. The commander is still given the view alone."""

    setting: bytes  # the game's class, kit and options
    snapshot: dict[str, Any]
    player: str
    seed: int
    side: Side
    given: int  # how many orders the side has given
    stand_in: bool
    hint: bool = False


def setting_of(game: AnyGame) -> bytes:
    return pickle.dumps((type(game), game.kit, game.options))


def solve(problem: Problem) -> Advice:
    game = _game(problem.setting)
    game.restore(problem.snapshot)
    # A hint starts afresh: the player may have ignored the last one.
    computer = (_computer.__wrapped__ if problem.hint else _computer)(
        problem.player, problem.seed, problem.side, type(game), problem.stand_in
    )
    decision = game.decision(problem.side)
    assert decision is not None
    return computer.advice(game, decision, problem.given)


@lru_cache(_REMEMBERED)
def _game(setting: bytes) -> AnyGame:
    game_type, kit, options = pickle.loads(setting)
    game: AnyGame = game_type(kit, options)
    return game


_computer = lru_cache(2 * _REMEMBERED)(Computer)
