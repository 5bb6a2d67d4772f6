"""What one eye may know (11.5): a state with the enemy's secrets taken out."""

from collections import Counter
from typing import Any

from engine.core.drawing import Part
from engine.core.events import MARKER, Picture, Piece
from engine.core.eyes import SIDES, Side
from engine.core.hexes import label
from engine.core.standing import StandingOrders
from engine.core.steps import Ask, Roll, Step, awaited
from engine.core.views import Score, StateView, UnitRow, piled
from engine.mechwar77 import options, scoreboard, victory
from engine.mechwar77.knowledge import Knowledge
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Plot, Secrets, State, Unit


class SideView(Situation, StateView[State]):
    def __init__(
        self, truth: Situation, stack: list[Step[Any]], knowledge: Knowledge, changed: list[Unit] | None
    ) -> None:
        self.eye = eye = knowledge.eye
        self.sides, self.waiting_for = truth.theatre.names, awaited(stack)
        top = stack[-1] if stack else None
        deciding = [] if isinstance(top, Ask) and top.interrupt else self.waiting_for
        self._known = known = knowledge.of(truth, changed, deciding)
        self.notes = known.notes
        super().__init__(truth.theatre, truth.options, known.state(truth.state, eye))
        self.stack = [step for step in stack if not isinstance(step, Roll)]

    def index(self) -> None:
        self.units, self._at = self._known.by_id, self._known.by_hex

    @property
    def secrets(self) -> Secrets:
        return self.state.secrets[self.eye]

    @property
    def own(self) -> dict[str, Unit]:
        return self.units[self.eye]

    def picture(self, part: Part = None) -> Picture:
        picture: Picture = {}
        for hex, units in self._at.items():
            if len(units) > 1:
                units = sorted(units, key=lambda unit: (not self.type(unit).helicopter, unit.inside))
            picture[hex] = tuple(
                Piece(unit.side, unit.id, unit.type, marks(unit))
                for top in units
                for unit in self.with_passenger(top)
            )
        state = self.state
        markers = [(hex, Piece(MARKER, "", "smoke")) for hex in state.smoke]
        markers += [(hex, Piece(MARKER, "", "wreck")) for hex in state.wrecks]
        markers += [(p.hex, Piece(p.side, "", "position", ("secret",) * p.secret)) for p in state.positions]
        markers += [
            (m.hex, Piece(m.side, "", "mines", (m.kind, *("secret",) * m.secret))) for m in state.mines
        ]
        if (prize := state.prize) and not prize.bearer:
            markers.append((prize.hex, Piece(prize.side, "", "prize", ("captured",) * prize.captured)))
        return piled(picture, markers)

    def unit_rows(self) -> list[UnitRow]:
        shown = (unit for unit in self.state.units if unit.status in ("on map", "waiting"))
        return [UnitRow(unit.id, unit.side, unit.hex, unit.type, marks(unit)) for unit in shown]

    def standing_lines(self) -> list[str]:
        return scoreboard.standing_lines(self)

    def score(self) -> Score:
        return Score((victory.points_of(self, 0), victory.points_of(self, 1)), self.losses(), "units")

    def points_in_doubt(self, side: Side) -> bool:
        return scoreboard.points_in_doubt(self, side)

    def casualties(self, side: Side) -> Counter[str]:
        return Counter(unit.type for unit in self.real(side, "destroyed"))

    def draft_lines(self) -> list[str]:
        if self.eye not in SIDES:
            return []
        secrets = self.secrets
        return [
            *(plot_order(id, plot) for id, plot in sorted(secrets.plots.items())),
            *(f"plan {m.turn} {m.battery} {label(m.hex)} {m.pattern}" for m in secrets.plan),
            *(f"place {id} {label(hex)}" for id, hex in secrets.columns),
            *([f"town {secrets.town}"] if secrets.town else []),
        ]

    def standing_orders(self) -> StandingOrders:
        interrupts = [options.TARGET, options.LANE, options.COUNTERBATTERY, options.DISPLACE]
        if options.HOLD_FIRE in self.options:
            interrupts.append(options.TRIGGER)
        if self.theatre.armies[self.eye].multiples:
            interrupts.append(options.MULTIPLE)
        subjects = [*self.own, *map(label, sorted(self.board.hexes))]
        return StandingOrders(self.eye, interrupts, self.secrets.standing, subjects)


def plot_order(id: str, plot: Plot) -> str:
    aim = label(plot.hex) if plot.hex and plot.task != "CB" else ""
    return " ".join(filter(None, ("plot", id, plot.task, aim, plot.weapon if plot.task != "CA" else "")))


def marks(unit: Unit) -> tuple[str, ...]:
    found = [f"D{unit.disruption}"] if unit.disruption else []
    if unit.pinned:
        found.append("pinned")
    if unit.panicked:
        found.append("panicked")
    if unit.delayed_panic:
        found.append("(P)")
    if unit.carrier:
        found.append("mounted")
    if unit.inside:
        found.append("inside")
    if unit.depleted:
        found.append("depleted")
    if unit.located:
        found.append("located")
    if unit.dummy:
        found.append("dummy")
    if unit.veil:
        found.append(unit.veil)
    return tuple(found)
