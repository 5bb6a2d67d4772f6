"""What Fifth Corps adds to the screen."""

from typing import Any

from rich.text import Text

from engine.core.decisions import Decision, Words
from engine.core.events import Event, Picture
from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.fifth_corps import interrupts
from engine.fifth_corps.events import Worn
from engine.fifth_corps.play import Question
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.view import SideView
from tui.desks import DecisionDesk, Preview
from tui.fifth_corps import forces, hex_pane, tokens
from tui.fifth_corps.charts import chart_page
from tui.fifth_corps.combat_desk import CombatDesk
from tui.fifth_corps.dangers import dangers_of
from tui.fifth_corps.hindsight import retold
from tui.fifth_corps.muster_desk import MusterDesk
from tui.fifth_corps.nuclear_desk import NuclearDesk
from tui.fifth_corps.operations_desk import OperationsDesk
from tui.fifth_corps.overlays import OVERLAYS, objectives
from tui.fifth_corps.question_desk import QuestionDesk
from tui.fifth_corps.set_up_desks import CallUpDesk, DeployDesk, DropDesk
from tui.fifth_corps.strike_desks import AirstrikeDesk, GasDesk, InterdictionDesk
from tui.hex_orders import Setting, hex_orders_key
from tui.hexmap import Mark, Scene
from tui.overlays import Marks, Overlays
from tui.presenter import Pane, Presenter
from tui.review import Review
from tui.sitting import Sitting
from tui.text import HEADING, Key, Page, line

_DESKS: dict[str, type[DecisionDesk[Any]]] = {
    "deploy": DeployDesk,
    "call up": CallUpDesk,
    "drop": DropDesk,
    "columns": MusterDesk,
    "gas strike": GasDesk,
    "strike": AirstrikeDesk,
    "interdict": InterdictionDesk,
    **dict.fromkeys(("nuclear fire", "nuclear plot"), NuclearDesk),
    **dict.fromkeys(("operate", "airborne"), OperationsDesk),
    **dict.fromkeys(("support", "defend"), CombatDesk),
}
_FOR_A_HEX = ("chemicals", "guns", "air", "helicopters", "retreat", "battery")


def _hex_settings(sitting: Sitting, hex: Hex) -> list[Setting]:
    view = sitting.own_view()
    assert isinstance(view, SideView)
    return [
        Setting(each, interrupts.policy_at(view, sitting.side, each, hex), label(hex))
        for each in interrupts.INTERRUPTS
        if each.name in _FOR_A_HEX
    ]


class FifthCorpsPresenter(Presenter[SideView]):
    signs = {
        **{sign: "" for sign, _ in tokens.MARKERS.values()},
        "Pact control": "city last held by Pact",
        "wreck": "equipment left behind",
        "airhead": "airhead or drop hex",
        "fallout": "nuclear attack",
        **dict.fromkeys(("blown", "reach", "path", "target", "area", "objective", "recent"), ""),
        **dict.fromkeys(("zone", "own zone", "artillery", "supply", "unsupplied", "interdicted"), ""),
    }

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.overlays = Overlays(sitting, OVERLAYS, self._goals, PACT)

    def scene(self, picture: Picture) -> Scene:
        return tokens.scene(self.view, picture)

    def colour(self, side: Side) -> str:
        return tokens.COLOURS[side]

    def is_routine(self, event: Event) -> bool:
        return isinstance(event, Worn) and event.case in ("9.21", "9.52") and event.level <= event.maximum

    def dangers(self, decision: Decision, words: Words) -> list[str]:
        return dangers_of(decision, words) if isinstance(decision, Question) else []

    def turn_text(self) -> str:
        view = self.view
        weather = ", night" * view.night + ", fog" * view.state.fog
        return f"turn {view.state.turn} of {view.theatre.scenario.turns}{weather}"

    def describe(self, picture: Picture) -> list[Text]:
        sitting = self.sitting
        return hex_pane.describe(
            self.view, picture, sitting.cursor, sitting.seat or PACT, picture is sitting.picture
        )

    def panes(self) -> list[Pane]:
        side = self.sitting.seat or PACT
        return [
            Pane("F", "Forces", lambda width: forces.friction(self.view, side, width)),
            Pane("A", "Arrivals", lambda width: forces.arrivals(self.view, width)),
            Pane("N", "Air", lambda width: forces.support(self.view, width)),
            Pane("P", "Plots", lambda width: forces.plots(self.view, side, width)),
            Pane("C", "Charts", self._charts, live=True),
            Pane("V", "Victory", lambda width: forces.turn_track(self.view, width)),
        ]

    def _charts(self, width: int) -> Page:
        theatre, cursor = self.view.theatre, self.sitting.cursor
        return chart_page(
            theatre, self._lit, theatre.rows[cursor], theatre.board.terrain_names(cursor), width
        )

    def arrivals(self) -> list[str]:
        return forces.arrival_lines(self.view)

    def legend(self) -> list[Text]:
        kinds = {
            letter: [kind for kind, each in tokens.LETTERS.items() if each == letter]
            for letter in tokens.LETTERS.values()
        }
        return [
            line("A counter: T2/5 is armor with 2 Friction Points of at most 5", HEADING),
            *(line(f"  {sign}   {meaning}") for sign, meaning in tokens.FLAGS.values()),
            *(line(f"  {letter}   {', '.join(names)}") for letter, names in kinds.items()),
        ]

    def desk(self, decision: Decision) -> DecisionDesk[Any]:
        return _DESKS.get(decision.kind, QuestionDesk)(self.sitting)

    def keys(self) -> list[Key]:
        return [
            self.overlays.key("Zones of control, supply, artillery range, interdiction"),
            hex_orders_key(self.sitting, _hex_settings),
        ]

    def _goals(self, view: SideView) -> Marks:
        exits = view.theatre.exits[PACT] if self.sitting.tab == "V" else ()
        return dict.fromkeys(exits, Mark("objective", "exit")) | objectives(view)

    def overlay(self, preview: Preview) -> Preview:
        self._lit, desk = preview.lit, self.sitting.desk
        if isinstance(desk, Review) and (lines := retold(desk.moment.event)):
            preview = preview._replace(lines=lines)
        return self.overlays.under(preview, self.view)


PRESENTER = FifthCorpsPresenter
