"""A replay on the game screen. It gives no order and changes no save."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.core.eyes import SPECTATOR, Eye
from saves.table import Table
from tui.controls import Controls
from tui.lookup.links import WHY
from tui.opponent import Opponent
from tui.panes import all_panes
from tui.replay.desk import ReplayDesk
from tui.sitting import Sitting
from tui.text import Key

if TYPE_CHECKING:
    from tui.shell import Shell

_ONLOOKERS_KEYS = {WHY, "g", "z", "+", "-", "[", "]", "H", "B", "?"}


class _Onlooking(Controls):
    def _common(self) -> list[Key]:
        kept = _ONLOOKERS_KEYS | {pane.key for pane in all_panes(self.sitting)}
        return [key for key in super()._common() if key.names.split()[0] in kept]


class Replay(Sitting):
    """Its view serves only for the map and the kinds of counter: all that moves comes from events."""

    present = False
    desk: ReplayDesk

    def __init__(
        self, shell: Shell, table: Table, opponent: Opponent, eye: Eye, leave: Callable[[], object]
    ) -> None:
        super().__init__(shell, table, opponent, sides=())
        self.leave, self.playing = leave, False
        self.controls, self.desk = _Onlooking(self), ReplayDesk(self, eye)

    @property
    def eye(self) -> Eye:
        return SPECTATOR

    def when(self) -> list[str]:
        return ["Replay", self.desk.episode.title]

    def advance(self) -> None:
        """The game may go on meanwhile, but a replay ends where it ended when it was opened."""

    refresh = advance


def replay_alone(shell: Shell, table: Table, eye: Eye, leave: Callable[[], object]) -> None:
    shell.table = table
    shell.sitting, shell.dialogs = Replay(shell, table, Opponent(table, lambda: None), eye, leave), []


def replay_over(sitting: Sitting, leave: Callable[[], object] | None = None) -> None:
    """From a game in hand, through the eyes of whoever has the keyboard. Leaving goes back to the game."""
    shell = sitting.shell

    def go_back() -> None:
        shell.sitting = sitting
        sitting.refresh()

    shell.sitting = Replay(shell, sitting.table, sitting.opponent, sitting.eye, leave or go_back)
