"""Blowing bridges (16.1), many at once: a list beside the map, and each lit on it."""

from engine.air_and_armor.play import Question
from engine.air_and_armor.terrain import ends
from engine.core.hexes import Hex
from tui.air_and_armor.order_desk import OrderDesk, UnitOrderDesk
from tui.desks import Desk, Preview
from tui.hexmap import Mark
from tui.text import Key, line
from tui.unit_desk import Row


class BridgesDesk(UnitOrderDesk):
    sheet_title = "Bridges"
    heading = "bridge    enemy where"
    id_width = 10
    opened_from: Desk | None = None

    @classmethod
    def open(cls, desk: OrderDesk) -> None:
        """In the middle of another decision."""
        bridges = cls(desk.sitting)
        bridges.opened_from, desk.sitting.desk, desk.sitting.tab = desk, bridges, "S"
        bridges.take(desk.decision, True)

    def take(self, decision: Question, first: bool) -> None:
        self.on_sheet |= first
        super().take(decision, first)

    def list_rows(self) -> list[Row]:
        view = self.view
        enemies = [unit.hex for unit in view.on_map(1 - self.decision.side)]
        listed = []
        for bridge in self.decision.choices(["blow"]):
            if hexes := ends(bridge):
                away = min((view.grid.distance(hexes[0], enemy) for enemy in enemies), default=0)
                river = view.ground.river(*hexes)
                place = next((view.board.place_of[hex] for hex in hexes if hex in view.board.place_of), river)
                listed.append((away, Row(bridge, river, hexes[0], f"{away or '-':<6}{place}", True)))
        return [row for _, row in sorted(listed)]

    def _blow(self) -> None:
        if not self.marked and (other := self.other_here()) and self.rows[self.current].hex != self.cursor:
            self.select(other)
        else:
            self.sitting.give(f"blow {' '.join(self.chosen())}")

    def cancel(self) -> None:
        if self.opened_from and not self.marked:
            self.sitting.desk = self.opened_from
        self.marked = set()

    def finish(self) -> None:
        if self.opened_from:
            self.sitting.desk = self.opened_from
        else:
            super().finish()

    def prompt(self) -> str:
        return (
            "Fire set charges: each fails only on a 1. [16.1]" if self.opened_from else self.decision.prompt
        )

    def keys(self) -> list[Key]:
        suggest = [Key("a", "suggest", "Blow those that are suggested", self.suggest)] * (
            not self.opened_from
        )
        return [
            Key(
                "enter",
                "blow",
                "Blow this bridge, or all that are marked; y marks those of its river",
                self._blow,
            ),
            *suggest,
            *super().keys(),
        ]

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
