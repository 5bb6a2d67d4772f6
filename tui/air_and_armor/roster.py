"""The Warsaw Pact Planning Roster (4.43): its pane, and the desk at which it is filled in."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from engine.air_and_armor import command, planning
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.shattering import steps_of
from engine.air_and_armor.state import NAMES, OFF_MAP, Task, Unit
from engine.air_and_armor.view import SideView
from engine.core.eyes import privy
from engine.core.hexes import NOWHERE
from tui.air_and_armor.order_desk import UnitOrderDesk
from tui.desks import Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.text import HEADING, QUIET, Key, Page, line, wrapped
from tui.unit_desk import Row

CODES: dict[Task, str] = {"march": "M", "hasty": "HA", "assault": "A", "reserve": "R"}
_SECRET = "?"


def points_text(view: SideView, side: int, units: Sequence[Unit] = ()) -> str:
    """Given units, only the sources that are over them: all of a large scenario's would not fit a line."""
    left, allowed = command.points_left(view, side), command.allowances(view, side)

    def serves(source: str) -> bool:
        return source == OFF_MAP or not units or any(command.superior(view, source, u.id) for u in units)

    return ", ".join(f"{source} {left[source]}/{n}" for source, n in allowed.items() if n and serves(source))


def roster_page(view: SideView, width: int) -> Page:
    state, open = view.state, privy(view.eye, PACT)
    past = {roster.turn: roster.plots for roster in state.rosters}
    turns = list(range(view.theatre.scenario.first_turn, state.turn + 1))[-max((width - 15) // 3, 1) :]
    known, plots = planning.lines(view), state.secrets[PACT].plots

    def code(regiment: str, turn: int) -> str:
        if turn not in past and not open:
            return CODES[state.revealed[regiment]] if regiment in state.revealed else _SECRET
        plot = past.get(turn, plots).get(regiment)
        return CODES[plot.task] if plot else "-"

    lines = [line(f"{'turn':<14}" + "".join(f"{turn:<3}" for turn in turns), HEADING)]
    for major in view.theatre.majors.values():
        regiments = [
            each for each in major.regiments if each in known or any(each in p for p in past.values())
        ]
        lines += wrapped([line(major.name, HEADING)], width, 2) * bool(regiments)
        for regiment in regiments:
            box = "[x]" if regiment in state.shattered else "[ ]"
            steps = steps_of(view, regiment) if open else ""
            stray = regiment in known and known[regiment].sources == (OFF_MAP,)
            cells = "".join(f"{code(regiment, turn):<3}" for turn in turns)
            lines.append(line(f"{box}{'!' * stray:<1}{regiment:<7}{steps:>2} {cells}"))
    notes = [f"Command points left: {points_text(view, PACT)}"] * open
    notes.append("[x] shattered, ! out of command" + f", {_SECRET} secret until the turn ends" * (not open))
    return Page([*lines, line(), *wrapped((line(note, QUIET) for note in notes), width)], pinned=1)


class PlanDesk(UnitOrderDesk):
    sheet_title = "Plan"
    heading = "rgt   div  st mission"
    id_width = 6

    def list_rows(self) -> list[Row]:
        view, rows = self.view, []
        self.lines = planning.lines(view)
        for regiment, (units, sources) in self.lines.items():
            plot, division = view.secrets.plots.get(regiment), view.theatre.parents[regiment].formation
            notes = [f"{CODES[plot.task]} {' '.join(plot.paid)}".strip() if plot else "..."]
            notes += ["shattered"] * (regiment in view.state.shattered) + ["no HQ"] * (sources == (OFF_MAP,))
            text = f"{division:<5}{sum(unit.steps for unit in units):<3}{' '.join(notes)}"
            hex, able = next((u.hex for u in units if u.hex), NOWHERE), planning.may_act(view, regiment)
            rows.append(Row(regiment, division, hex, text, able and not plot, able))
        return rows

    def unit_ids(self) -> list[str]:
        return [unit.id for unit in self.lines[self.current].units] if self.current else []

    def prompt(self) -> str:
        if not self.current:
            return self.question()
        return f"{self.who(f'Regiment {self.current}')}: plot a mission for turn {self.view.state.turn}."

    def keys(self) -> list[Key]:
        tasks = [
            Key(
                task[0],
                task,
                f"Plot {NAMES[task]}; {cap('y')} first marks the whole division",
                partial(self._plot, task),
            )
            for task in CODES
        ]
        return [
            *tasks,
            Key("x", "none", "Plot nothing", partial(self._plot, planning.NONE)),
            Key("A", "suggest", "Fill the empty lines as suggested", self.suggest),
            Key(
                ".",
                "repeat",
                "Repeat last turn's plots, as far as the points go",
                partial(self.sitting.orders.give, "repeat"),
            ),
            Key("enter", "", "Go to the regiment under the cursor", self._point),
            *super().keys(),
        ]

    def _point(self) -> None:
        here = (self.view.type(unit).parent for unit in self.view.at(self.cursor))
        self.current = next((regiment for regiment in here if regiment in self.rows), self.current)

    def _plot(self, task: str) -> None:
        self.sitting.orders.give(f"plot {' '.join(self.chosen())} {task}")
        if task != planning.NONE:
            self.ordered()

    def selected(self) -> set[int]:
        return {unit.hex for id in self.marked or {self.current} if id for unit in self.lines[id].units}

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        view, hqs = self.view, self.lines[self.current].sources[:-1]
        prices = {task: command.price(view, task, self.current in view.state.shattered) for task in CODES}
        costs = ", ".join(f"{task} {cost}" for task, cost in prices.items() if isinstance(cost, int))
        reach = f"In range of {' and '.join(hqs)}" if hqs else "Out of command: off-map pays"
        told: list[Text] = [
            line(f"{reach}. CP: {costs}." if costs else str(prices["march"])),
            line(f"Left: {points_text(view, PACT, self.lines[self.current].units)}"),
        ]
        return Preview(told, {view.units[hq].hex: Mark("command") for hq in hqs if view.units[hq].hex})
