"""Sitting down at a guided battle, new or saved."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.eyes import SIDES
from saves.table import Table
from scenarios.lessons import lesson
from tui.learn.guide import Guide
from tui.learn.menu import MEMO
from tui.learn.script import ScriptedOpponent
from tui.sitting import Sitting

if TYPE_CHECKING:
    from tui.shell import Shell


def guided_sitting(shell: Shell, table: Table) -> Sitting | None:
    """None if this is an ordinary game."""
    if not any(MEMO in table.memos(side) for side in SIDES):
        return None
    taught = lesson(table.game.name)
    sitting = Sitting(shell, table, ScriptedOpponent(table, lambda: shell.disturb(), taught))
    sitting.guide = Guide(sitting, taught)
    return sitting
