"""What Air & Armor adds to the screen."""

from typing import Any

from rich.text import Text

from engine.air_and_armor.events import Fired
from engine.air_and_armor.play import Question
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.state import NAMES
from engine.air_and_armor.view import SideView
from engine.core.decisions import Decision
from engine.core.events import Picture
from engine.core.eyes import Side
from tui.air_and_armor import forces, hex_pane, tokens
from tui.air_and_armor.bridges_desk import BridgesDesk
from tui.air_and_armor.charts import InUse, chart_page
from tui.air_and_armor.defense_orders import hex_settings
from tui.air_and_armor.engineer_desk import EngineerDesk
from tui.air_and_armor.missions_desk import MissionsDesk
from tui.air_and_armor.move_desk import MoveDesk
from tui.air_and_armor.overlays import OVERLAYS, gas
from tui.air_and_armor.question_desk import QuestionDesk
from tui.air_and_armor.reaction_desks import ReactionDesk
from tui.air_and_armor.roster import PlanDesk, roster_page
from tui.air_and_armor.set_up_desks import DeployDesk, SitesDesk
from tui.air_and_armor.strikes_desk import StrikesDesk
from tui.desks import DecisionDesk, Preview
from tui.hex_orders import hex_orders_key
from tui.hexmap import Scene
from tui.overlays import Overlays
from tui.presenter import Pane, Presenter
from tui.sitting import Sitting
from tui.text import HEADING, Key, Page, line

_DESKS: dict[str, type[DecisionDesk[Any]]] = {
    "deploy": DeployDesk,
    "demolish": BridgesDesk,
    **dict.fromkeys(("positions", "fortify", "mines", "bridge"), SitesDesk),
    "plan": PlanDesk,
    **dict.fromkeys(("strikes", "pre-game strikes"), StrikesDesk),
    **dict.fromkeys(("missions", "reserves"), MissionsDesk),
    "move": MoveDesk,
    "react": ReactionDesk,
    "engineer": EngineerDesk,
}


class AirAndArmorPresenter(Presenter[SideView]):
    signs = {
        **dict.fromkeys(tokens.MARKERS.values(), ""),
        "position": "improved position",
        "strike": "aircraft or helicopters",
        **dict.fromkeys(tokens.BRIDGES.values(), ""),
        **dict.fromkeys(("reach", "path", "target", "area", "objective", "recent", "zone", "own zone"), ""),
        **dict.fromkeys(("command", "artillery", "react"), ""),
        "blocker": "draws infiltration fire",
        "interdicted": "gas zone",
        "supply": "has a line",
        "unsupplied": "has no line",
    }

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.overlays = Overlays(sitting, OVERLAYS, gas, NATO)

    def scene(self, picture: Picture) -> Scene:
        return tokens.scene(self.view, picture)

    def colour(self, side: Side) -> str:
        return tokens.COLOURS[side]

    def turn_text(self) -> str:
        view = self.view
        return f"turn {view.state.turn} of {view.theatre.scenario.last_turn}{', night' * view.night}"

    def describe(self, picture: Picture) -> list[Text]:
        return hex_pane.describe(self.view, picture, self.sitting.cursor, picture is self.sitting.picture)

    def panes(self) -> list[Pane]:
        side = self.sitting.seat or 0
        return [
            Pane("W", "Roster", lambda width: roster_page(self.view, width)),
            Pane("F", "TO&E", lambda width: forces.organization(self.view, side, width)),
            Pane("N", "Support", lambda width: forces.command_and_support(self.view, side, width)),
            Pane("C", "Charts", self._charts, live=True),
            Pane("V", "Turn", lambda width: forces.turn_track(self.view, width)),
        ]

    def _charts(self, width: int) -> Page:
        view, lit = self.view, self._lit
        strength, die = (lit.total, lit.die) if isinstance(lit, Fired) else (0, 0)
        activity = NAMES[view.mission.task] if view.state.mission else ""
        in_use = InUse(strength, die, tuple(view.board.terrain_names(self.sitting.cursor)), activity)
        return chart_page(view.theatre, in_use, width)

    def arrivals(self) -> list[str]:
        return forces.arrival_lines(self.view)

    def legend(self) -> list[Text]:
        return [
            line("A counter: type and steps", HEADING),
            *(line(f"  {letter}   {kind}") for kind, letter in tokens.LETTERS.items()),
            line("  T3? 3 steps when last seen"),
            line("  T?  steps not known"),
            *(line(f"  {sign}   {meaning}") for sign, meaning in tokens.FLAGS.values()),
        ]

    def desk(self, decision: Decision) -> DecisionDesk[Any]:
        return _DESKS.get(decision.kind, QuestionDesk)(self.sitting)

    def occasion(self, decision: Decision) -> object:
        assert isinstance(decision, Question)
        state = decision.view.state
        return state.acting, state.missions_run, getattr(decision.step, "stage", None)

    def keys(self) -> list[Key]:
        return [
            self.overlays.key("Zones of control, command and artillery range, reaction, communications"),
            hex_orders_key(self.sitting, hex_settings),
        ]

    def overlay(self, preview: Preview) -> Preview:
        self._lit = preview.lit
        return self.overlays.under(preview, self.view)


PRESENTER = AirAndArmorPresenter
