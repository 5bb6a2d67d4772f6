"""Blowing bridges, many at once: a list beside the map, and each lit on it."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from engine.core.bridges import ends
from engine.core.hexes import Hex
from tui.desks import D, Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.order_desk import AsideDesk
from tui.text import Key, line
from tui.unit_desk import Row, UnitDesk


class BridgeListDesk(UnitDesk[D], AsideDesk[D], ABC):
    sheet_title = "Bridges"
    id_width = 10

    @abstractmethod
    def bridges(self) -> Collection[str]: ...

    @abstractmethod
    def river(self, a: Hex, b: Hex) -> str: ...

    def note(self, bridge: str) -> str:
        return ""

    def take(self, decision: D, first: bool) -> None:
        self.on_sheet |= first
        super().take(decision, first)

    def list_rows(self) -> list[Row]:
        """The nearest to the enemy first."""
        board, rows = self.sitting.view.board, self.sitting.own_view().unit_rows()
        enemies = {row.hex for row in rows if row.hex and row.side != self.decision.side}
        listed = []
        for bridge in self.bridges():
            if hexes := ends(bridge):
                away = min((board.grid.distance(hexes[0], enemy) for enemy in enemies), default=0)
                river = self.river(*hexes)
                place = next((board.place_of[hex] for hex in hexes if hex in board.place_of), river)
                text = f"{away if enemies else '-':<4}{self.note(bridge)}{place}"
                listed.append((away, Row(bridge, river, hexes[0], text, True)))
        return [row for _, row in sorted(listed)]

    def blow(self) -> None:
        self.sitting.orders.give(f"blow {' '.join(self.chosen())}")

    def _enter(self) -> None:
        if not self.marked and (other := self.other_here()) and self.rows[self.current].hex != self.cursor:
            self.select(other)
        else:
            self.blow()

    def cancel(self) -> None:
        if not self.marked:
            self.close()
        self.marked = set()

    def more_keys(self) -> list[Key]:
        return []

    def keys(self) -> list[Key]:
        help = f"Blow this bridge, or all that are marked; {cap('y')} marks those of its river"
        return [Key("enter", "blow", help, self._enter), *self.more_keys(), *super().keys()]

    def selected(self) -> list[Hex]:
        return []

    def spent(self) -> list[Hex]:
        return []

    def preview(self) -> Preview:
        if not self.current:
            return Preview([line("No bridge is left to blow.")])
        chosen = [ends(bridge) for bridge in self.chosen()]
        marks = {hex: Mark("objective") for bridge in self.rows for hex in ends(bridge)}
        marks |= {hex: Mark("target") for hexes in chosen for hex in hexes}
        return Preview(
            [line(f"Enter: blow {' '.join(self.chosen())}")], marks, frozenset((a, b) for a, b in chosen)
        )
