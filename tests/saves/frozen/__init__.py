"""Saves of each format, which must always open and play on. tools/freeze_saves.py makes them."""

from pathlib import Path

from tests.contract.kinds import decision_kind, declared

FROZEN = Path(__file__).parent
TYPED_DIE = "typed-die"


def moments(game_type):
    """The names of the saves that a game needs."""
    return {TYPED_DIE, *(_name(kind) for kind in declared(game_type) if kind.startswith("decision: "))}


def moment_of(game):
    return TYPED_DIE if game.request() else _name(decision_kind(game))


def _name(kind):
    return kind.removeprefix("decision: ").replace(" ", "-")
