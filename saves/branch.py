"""A new game from a moment of an old one."""

from collections.abc import Sequence

from engine.core.dice import SeededDice
from engine.core.errors import DataError
from engine.core.events import GameEnded
from saves.chronicle import all_is_open
from saves.computer import chosen_seed
from saves.errors import SaveError
from saves.folder import new_save_path
from saves.format import Saved
from saves.history import rerun
from saves.seats import HUMAN, Seats
from saves.table import Table


def branch(table: Table, entry: int, players: Sequence[str], open: bool) -> Table:
    """The game just after the history entry `entry`, in a new save. From there on the dice are fresh."""
    if not all_is_open(table):
        raise SaveError("Only a finished or solitaire game can be branched: this one still has its secrets.")
    # The old dice count as typed in, since the new seed does not give them.
    history = [each._replace(typed=each.die is not None) for each in table.history[: entry + 1]]
    if len(history) > 1 and any(isinstance(event, GameEnded) for _, event in history[-1].told):
        history.pop()
    game, dice = type(table.game)(table.game.kit, table.game.options), SeededDice(chosen_seed(None))
    try:
        for _ in rerun(game, dice, history):
            pass
    except DataError as error:
        raise SaveError(f"This game no longer re-runs as far as here: {error}") from None
    seats = Seats((HUMAN, HUMAN), seen=(len(history), len(history)))
    branched = Table(Saved(game, table.scenario_id, game.revision, seats, dice, history))
    branched.reseat(players, open, table.typed_dice)
    if game.state.verdict:
        raise SaveError("Nothing is left to decide from here. Go further back.")
    branched.save_as(new_save_path(table.scenario_id))
    return branched
