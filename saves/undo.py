"""Moments that a game can be put back to."""

from typing import NamedTuple, Self

import msgspec

from engine.core.dice import SeededDice
from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.game import AnyGame
from saves.history import Entry, rerun


class Moment(NamedTuple):
    """The game and its dice just before the history entry `at`."""

    at: int
    awaited: list[Side]
    packed: bytes  # a few kilobytes, so that a whole game's worth can be kept

    @classmethod
    def of(cls, game: AnyGame, dice: SeededDice, at: int) -> Self:
        return cls(at, game.waiting_for(), msgspec.json.encode((game.snapshot(), dice.drawn)))

    def restore(self, game: AnyGame, dice: SeededDice) -> None:
        snapshot, dice.drawn = msgspec.json.decode(self.packed)
        game.restore(snapshot)


def begins_step(entry: Entry) -> bool:
    return entry.side is not None and not entry.joined


def last_step(steps: list[Moment], history: list[Entry], side: Side | None) -> Moment | None:
    """Where undo would lead `side`. None stands for a player who has both sides open."""
    for step in reversed(steps):
        if side is None:
            return step
        if history[step.at].side == side:
            # The enemy's orders since then are no barrier only if both sides were deciding at once.
            undisturbed = all(entry.side == side for entry in history[step.at :])
            return step if undisturbed or side in step.awaited else None
    return None


def why_not(history: list[Entry], side: Side | None) -> str:
    if not any(begins_step(entry) and side in (None, entry.side) for entry in history):
        return "There is no order to take back."
    if side is None:
        return "Undo stops here: the earlier orders were played under another revision of the rules."
    return (
        "Undo stops at the last die, enemy decision or order that could have met something hidden,"
        " and at the opening of the save."
    )


def retrace(game: AnyGame, dice: SeededDice, history: list[Entry]) -> list[Moment]:
    """The moment before each undo step, from a re-run. A DataError if that does not lead to `game`."""
    again, dice_again = type(game)(game.kit, game.options), SeededDice(dice.seed)
    indexes = rerun(again, dice_again, history)
    moments = [Moment.of(again, dice_again, at) for at in indexes if begins_step(history[at])]
    if again.snapshot() != game.snapshot() or dice_again != dice:
        raise DataError("its state is not the one that its history leads to.")
    return moments
