"""What MechWar '77 adds to the screen."""

from typing import Any

from rich.text import Text

from engine.core.decisions import Decision
from engine.core.events import Picture
from engine.core.eyes import Side
from engine.mechwar77.artillery import FirePlan
from engine.mechwar77.deployment import Layout
from engine.mechwar77.events import Attacked
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.view import SideView
from tui.desks import DecisionDesk, Preview
from tui.hexmap import Mark, Scene
from tui.mechwar77 import forces, hex_pane, tokens
from tui.mechwar77.charts import InUse, chart_page
from tui.mechwar77.deploy_desk import DeployDesk
from tui.mechwar77.move_desk import MoveDesk
from tui.mechwar77.plan_desk import PlanDesk
from tui.mechwar77.plot_desk import PlotDesk
from tui.mechwar77.sightlines import Lookout, lanes
from tui.presenter import Pane, Presenter
from tui.sitting import Sitting
from tui.text import HEADING, Key, Page, line

_DESKS: dict[type, type[DecisionDesk[Any]]] = {
    FirePlan: PlanDesk,
    Layout: DeployDesk,
    PlotSheet: PlotDesk,
    Moves: MoveDesk,
}


class MechWarPresenter(Presenter[SideView]):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.show_lanes = True
        self.lookout: Lookout | None = None
        self._under: tuple[object, Preview] | None = None

    def scene(self, picture: Picture) -> Scene:
        return tokens.scene(self.view, picture)

    def colour(self, side: Side) -> str:
        return tokens.colour(self.view.theatre, side)

    def turn_text(self) -> str:
        return f"turn {self.view.state.turn} of {self.view.state.last_turn}"

    def describe(self, picture: Picture) -> list[Text]:
        return hex_pane.describe(self.view, picture, self.sitting.cursor, picture is self.sitting.picture)

    def panes(self) -> list[Pane]:
        return [
            Pane("F", "Forces", lambda width: forces.forces(self.view, self.sitting.seat or 0, width)),
            Pane("C", "Charts", self._charts, live=True),
            Pane("V", "Victory", lambda width: forces.turn_track(self.view, width)),
        ]

    def _charts(self, width: int) -> Page:
        lit = self._lit
        in_use = (
            InUse(lit.working, lit.die)
            if isinstance(lit, Attacked)
            else lit
            if isinstance(lit, InUse)
            else InUse()
        )
        if in_use.working is None:
            in_use = InUse(terrain=tuple(self.view.board.terrain_names(self.sitting.cursor)))
        return chart_page(self.view.theatre, in_use, width)

    def arrivals(self) -> list[str]:
        return forces.arrival_lines(self.view)

    def legend(self) -> list[Text]:
        kinds = {
            kind.name: kind
            for unit in self.view.state.units
            if not unit.id.startswith("?")
            for kind in [self.view.type(unit)]
        }
        return [
            line("Beside a counter's name", HEADING),
            *(line(f"  {sign}   {meaning}") for sign, meaning in tokens.FLAGS.values()),
            line(),
            line("Types", HEADING),
            *(
                line(f" {tokens.short_name(kind):<5}{name}, {kind.counter.name}")
                for name, kind in kinds.items()
            ),
        ]

    def desk(self, decision: Decision) -> DecisionDesk[Any] | None:
        return next((desk(self.sitting) for kind, desk in _DESKS.items() if isinstance(decision, kind)), None)

    def keys(self) -> list[Key]:
        return [
            Key("v", "sight", "Show what this hex can see, and what blocks a line from it", self._look_out),
            Key("l", "", "Show or hide your fire lanes", self._switch_lanes),
        ]

    def _look_out(self) -> None:
        self.lookout = None if self.lookout else Lookout(self.view, self.sitting.cursor)

    def _switch_lanes(self) -> None:
        self.show_lanes = not self.show_lanes
        self.sitting.say(f"Fire lanes are {'shown' if self.show_lanes else 'hidden'}.")

    def overlay(self, preview: Preview) -> Preview:
        self._lit = preview.lit
        if self.lookout and self.lookout.view is self.view:
            return self.lookout.preview(self.sitting.cursor)
        self.lookout = None
        if self._under is None or self._under[0] != self.sitting.version:
            self._under = self.sitting.version, self._underlay()
        under = self._under[1]
        return preview.over(under.marks)._replace(hexsides=under.hexsides | preview.hexsides)

    def _underlay(self) -> Preview:
        view, theatre = self.view, self.view.theatre
        under = lanes(view) if self.show_lanes and self.sitting.desk.past() is None else Preview()
        if self.sitting.tab != "V":
            return under
        areas = [goal.area for goal in theatre.scenario.victory.goals]
        areas += [way.area for army in theatre.armies for way in army.exits]
        wanted = {hex: Mark("objective") for area in areas for hex in theatre.area(area)}
        return under._replace(marks={**wanted, **under.marks})


PRESENTER = MechWarPresenter
