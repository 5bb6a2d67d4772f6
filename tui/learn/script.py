"""The enemy in a guided battle."""

from collections.abc import Callable

from engine.core.eyes import Side
from saves.table import Table
from scenarios.lessons import Lesson
from tui.learn.facts import orders_in
from tui.opponent import Opponent

UNDERSTUDY = "idle"  # it has the seat, and plays wherever the script is silent


class ScriptedOpponent(Opponent):
    def __init__(self, table: Table, changed: Callable[[], object], lesson: Lesson) -> None:
        super().__init__(table, changed)
        self._script = lesson.script

    def wake(self) -> None:
        table = self.table
        while (side := table.computer_turn()) is not None and table.players[side] == UNDERSTUDY:
            if order := self._cued(side):
                table.play_advice(side, [order])
            else:
                table.play_computer(side)
        super().wake()

    def _cued(self, side: Side) -> str | None:
        """Its place in the script is read from the history, and so is right after an undo or a load."""
        game = self.table.game
        decision, given = game.decision(side), orders_in(self.table, side, game.state.turn)
        cues = (c for c in self._script if decision and (c.turn, c.asked) == (game.state.turn, decision.kind))
        orders = (order for cue in cues for order in cue.orders)
        return next((order for order in orders if order not in given and not game.refusal(side, order)), None)
