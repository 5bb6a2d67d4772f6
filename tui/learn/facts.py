"""What a lesson's conditions are tested against: only what the player has been shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.events import PhaseBegun
from engine.core.eyes import Side
from engine.core.hexes import Hex
from saves.table import Table
from scenarios.lessons import REVIEW, VERDICT, Condition
from tui.review import Review

if TYPE_CHECKING:
    from tui.sitting import Sitting


def orders_in(table: Table, side: Side, turn: int) -> list[str]:
    """Those that the side itself gave in that turn. The set-up counts as part of the first."""
    now, given = 1, []
    for entry in table.history:
        if now == turn and entry.side == side and not entry.auto:
            given.append(entry.order)
        now = max([now, *(event.turn for _, event in entry.told if isinstance(event, PhaseBegun))])
    return given


class Facts:
    """In a review they are those of the event on show, so that the guide gives no ending away."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, desk = sitting, sitting.desk
        self.turn, self.phase = 1, "Set-up"
        self.events: set[object] = set()
        for _, event in sitting.table.events(sitting.eye):
            if isinstance(event, PhaseBegun):
                if event.turn != self.turn:
                    self.events = set()
                self.turn, self.phase = event.turn, event.phase
            self.events.add(event.__struct_config__.tag)
            if isinstance(desk, Review) and event is desk.moment.event:
                break
        self.orders = orders_in(sitting.table, sitting.side, self.turn)
        self.verdict, decision = sitting.view.progress.verdict, sitting.decision
        waiting = VERDICT if self.verdict else decision.kind if decision else ""
        self.asked = REVIEW if isinstance(desk, Review) else waiting

    def _sides_in(self, hex: Hex) -> set[int]:
        past = self.sitting.desk.past()
        return {piece.side for piece in (self.sitting.picture if past is None else past).get(hex, ())}

    def meet(self, wanted: Condition) -> bool:
        sitting, side = self.sitting, self.sitting.side
        return (
            wanted.turn in (None, self.turn)
            and wanted.phase in (None, self.phase)
            and wanted.asked in (None, self.asked)
            and wanted.event in (None, *self.events)
            and wanted.cursor in (None, sitting.cursor)
            and wanted.won in (None, self.verdict is not None and self.verdict.winner == side)
            and (wanted.order is None or any(f"{o} ".startswith(f"{wanted.order} ") for o in self.orders))
            and (wanted.friend is None or side in self._sides_in(wanted.friend))
            and (wanted.enemy is None or 1 - side in self._sides_in(wanted.enemy))
            and (wanted.prompt is None or wanted.prompt in sitting.desk.prompt())
            and (wanted.told is None or any(wanted.told in text.plain for text in sitting.preview().lines))
        )
