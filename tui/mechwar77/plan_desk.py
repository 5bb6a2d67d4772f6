"""Preplanned artillery (15.13): a grid of batteries by turns."""

from functools import partial

from rich.text import Text

from engine.core.errors import HexfrontError
from engine.core.hexes import label
from engine.mechwar77.artillery import FirePlan, patterns
from engine.mechwar77.combat import impact_zone
from engine.mechwar77.events import PATTERNS
from engine.mechwar77.state import TIGHT
from tui.desks import DecisionDesk, Preview
from tui.hexmap import Mark
from tui.menu import after
from tui.text import CHOSEN, HEADING, Key, Page, button, line

_CELL = 7


class PlanDesk(DecisionDesk[FirePlan]):
    sheet_title = "Fire plan"
    on_sheet = False
    pattern = TIGHT

    def take(self, decision: FirePlan, first: bool) -> None:
        super().take(decision, first)
        self.cells = [(turn, battery) for turn in decision.turns for battery in decision.batteries]
        if first:
            self.cell = self.cells[0]

    def prompt(self) -> str:
        turn, battery = self.cell
        return f"{battery}, turn {turn}. {self.decision.prompt}"

    def keys(self) -> list[Key]:
        across = len(self.decision.batteries)
        arrows = {"up": -1, "down": 1, "left": -across, "right": across}
        return [
            Key(
                "enter",
                "aim here",
                "Aim this battery at the cursor for this turn",
                lambda: self._aim([self.cell]),
            ),
            Key("a", "suggest", "Fill the empty cells with a suggested plan", self.suggest),
            Key("w", "pattern", "Change the pattern: tight, loose or smoke", self._change_pattern),
            Key(
                "e",
                "whole turn",
                "Aim every battery at the cursor for this turn",
                partial(self._aim_alike, 0),
            ),
            Key(
                "r",
                "every turn",
                "Aim this battery at the cursor for every turn",
                partial(self._aim_alike, 1),
            ),
            Key(
                "x",
                "clear",
                "Empty this cell",
                lambda: self.sitting.orders.give("unplan " + " ".join(self.cell)),
            ),
            *super().keys(),
            Key("n", "next", "The next cell", partial(self._step, 1)),
            Key("p", "", "The cell before", partial(self._step, -1)),
            Key(
                "tab",
                "map" if self.on_sheet else "grid",
                "Put the arrows on the grid or the map",
                self._switch,
            ),
            *(Key(name, "", "", partial(self._step, way)) for name, way in arrows.items() if self.on_sheet),
        ]

    def _switch(self) -> None:
        self.on_sheet, self.sitting.tab = not self.on_sheet, "S"

    def _step(self, way: int) -> None:
        self.pick(" ".join(self.cells[(self.cells.index(self.cell) + way) % len(self.cells)]))

    def pick(self, row: str) -> None:
        turn, _, battery = row.partition(" ")
        if (turn, battery) not in self.cells:
            raise HexfrontError("The plan has no such cell.")
        self.cell = turn, battery
        if mission := self.decision.planned.get(self.cell):
            self.sitting.look_at(mission.hex)
            self.pattern = mission.pattern

    def _aim_alike(self, part: int) -> None:
        self._aim([cell for cell in self.cells if cell[part] == self.cell[part]])

    def _aim(self, cells: list[tuple[str, str]]) -> None:
        self.sitting.orders.give(
            *(f"plan {turn} {id} {label(self.cursor)} {self.pattern}" for turn, id in cells)
        )
        at = self.cells.index(self.cell)
        empty = (cell for cell in self.cells[at:] + self.cells[:at] if cell not in self.decision.planned)
        self.cell = next(empty, self.cell)

    def _change_pattern(self) -> None:
        plan, (turn, id) = self.decision, self.cell
        self.pattern = after(self.pattern, patterns(plan.view, plan.batteries[id]))
        if mission := plan.planned.get(self.cell):
            self.sitting.orders.give(f"plan {turn} {id} {label(mission.hex)} {self.pattern}")

    def preview(self) -> Preview:
        plan, (turn, id) = self.decision, self.cell
        missions = [mission for (when, _), mission in plan.planned.items() if when == turn]
        marks = {hex: Mark("lane") for m in missions for hex in impact_zone(plan.view, m.hex, m.pattern)}
        marks |= {m.hex: Mark("target", m.battery) for m in missions}
        mission = f"{PATTERNS[self.pattern]} at {label(self.cursor)} on turn {turn}"
        aim = f"Enter: {id} ({plan.batteries[id]}) fires {mission}."
        return Preview(
            [line(aim), line(f"{len(plan.planned)} of {len(self.cells)} missions are planned.")], marks
        )

    def sheet(self, width: int) -> Page:
        plan, room = self.decision, max((width - 7) // _CELL, 1)
        start = max(0, min(plan.turns.index(self.cell[0]) - room // 2, len(plan.turns) - room))
        turns = plan.turns[start : start + room]
        lines = [line("turn    " + "".join(f"{turn:<{_CELL}}" for turn in turns), HEADING)]
        for id, battery in plan.batteries.items():
            text = Text(f"{id:<3}{battery.strength:>2}H ")
            for turn in turns:
                mission, current = plan.planned.get((turn, id)), (turn, id) == self.cell
                pointer = ("»" if self.on_sheet else ">") if current else " "
                cell = f"{label(mission.hex)} {mission.pattern[0]}" if mission else "...."
                text.append(
                    button(
                        line(f"{pointer}{cell:<{_CELL - 1}}", CHOSEN if current else ""), f"row {turn} {id}"
                    )
                )
            lines.append(text)
        return Page(lines, 1 + list(plan.batteries).index(self.cell[1]), 1)
