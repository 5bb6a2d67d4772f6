"""The sheet of a Player Phase, and the force on it that the keys apply to."""

from engine.core.errors import IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex
from engine.fifth_corps import attacks
from engine.fifth_corps.friction import flip_refusal
from engine.fifth_corps.journeys import Journey, column_journey, journey
from engine.fifth_corps.movement import EXIT, can_move
from engine.fifth_corps.operations import attack_cost, operating_refusal, points_left
from engine.fifth_corps.play import Question
from engine.fifth_corps.state import Unit, points
from tui.fifth_corps.bridges_desk import BridgesDesk
from tui.fifth_corps.marching import column_with, stack_of, still_bound
from tui.fifth_corps.order_desk import OrderDesk, figures
from tui.hexmap import Mark
from tui.path_desk import PathDesk
from tui.unit_desk import Row


class ForceDesk(OrderDesk, PathDesk[Question]):
    sheet_title = "Units"
    heading = "id    FP   hex  OP"
    _bridges: BridgesDesk | None = None

    def take(self, decision: Question, first: bool) -> None:
        self.bound = still_bound(self.sitting, decision.view)
        if first:
            self._entries: list[Hex] = []
        self._trips: dict[object, tuple[Journey | Refusal, dict[Hex, Mark]]] = {}
        waiting, known = (set(), set()) if first else (self._waiting(), set(self.rows))
        super().take(decision, first)
        if not first:
            self._follow(waiting)
            # Substitutes that take over a move stay in hand: an order to another unit would end it (13.1).
            if heirs := [unit.id for unit in self.view.active() if unit.id not in known]:
                self.select(heirs[0])
        if self._bridges and not self._bridges.closed:
            self._bridges.resume(decision)

    def list_bridges(self) -> None:
        self._bridges = BridgesDesk.open(self)

    def _waiting(self) -> set[str]:
        return {id for id, row in self.rows.items() if row.pending}

    def _follow(self, waited: set[str]) -> None:
        """Go to a force that could fight on or whose order was taken back, or on from one that is done."""
        waiting = self._waiting()
        if waiting == waited:
            return
        self.marked = set()
        if active := [unit.id for unit in self.view.active() if unit.id in waiting]:
            self.current = self.current if self.current in active else active[0]
        elif waiting - waited:
            self.select(next(id for id in self.rows if id in waiting - waited))
        elif waiting and self.current not in waiting:
            self.next_unit()

    def list_rows(self) -> list[Row]:
        """The columns in march order, then those that can operate, then the rest."""
        view = self.view
        marching = [id for column in view.state.columns for id in (*column.units, *column.attached)]
        units = view.alive(view.state.sky.dropped) or view.of(self.decision.side)  # 15.11
        rows = {unit.id: self._row(unit) for unit in units if not unit.off_map}
        acting = [id for id, row in rows.items() if row.able or view.units[id].stage]
        return [rows[id] for id in dict.fromkeys([*marching, *acting, *rows]) if id in rows]

    def _row(self, unit: Unit) -> Row:
        view, refusal = self.view, operating_refusal(self.view, unit)
        state = points(points_left([unit])) if not refusal else "done" if unit.stage else "max"
        if refusal and not unit.stage and view.room(unit):
            state = "frozen" if refusal.case == "5.2" else "held"
        note = self.bound[unit.id].note if unit.id in self.bound else "" if unit.hex else unit.column
        pending = not refusal and (not unit.stage or bool(self.targets([unit])) or self._can_exploit(unit))
        text = f"{figures(view, unit)}{f'{state:<4} {note}':<12}{view.type(unit).values}"
        able = not refusal or unit.stunned or not flip_refusal(view, unit)
        return Row(unit.id, view.type(unit).key, unit.hex, text, pending, able)

    def _can_exploit(self, unit: Unit) -> bool:
        """It has just attacked and may move on, which an order to another unit would forfeit (8.13)."""
        fought = unit.party and (unit.displaced or unit.hex == unit.party)
        return bool(fought) and can_move(self.view, [unit])

    def targets(self, force: list[Unit]) -> list[Hex]:
        """The enemy hexes beside it, if it can pay for any attack."""
        view, hex = self.view, force[0].hex
        if not hex or not view.line(force) or attack_cost(view, force, "march") > points_left(force):
            return []
        near = (each for each in view.ground.links[hex] if view.held_by(each, 1 - view.eye))
        return sorted(near) if attacks.fighters(view, hex) else []

    def select(self, id: str) -> None:
        super().select(id)
        unit = self.view.units.get(id)
        trip = self.trip()[0] if unit and not unit.hex else None
        # The cursor stays on the goal while units keep coming by the same roads.
        if unit and isinstance(trip, Journey) and trip.force.entries != self._entries:
            self._entries = trip.force.entries
            ways = (*self.view.theatre.contingent_of[id].via, *self._entries)
            self.sitting.look_at(next((hex for hex in ways if hex in self._entries), NOWHERE))

    def force(self) -> list[Unit]:
        stack = stack_of(self.view, self.view.units[self.leader()])
        return [unit for unit in stack if self.goes_along(unit.id)]

    def column(self) -> list[Unit]:
        """The column that comes on as one, unless a unit of it is marked to come alone."""
        return [] if self.marked else column_with(self.view, self.force()[0])

    def scattered(self) -> bool:
        return len(self.marked) > len(self.force())

    def trip(self) -> tuple[Journey | Refusal, dict[Hex, Mark]]:
        """The force's journey, and its reach as the map shows it."""
        force, column = self.force(), self.column()
        key = tuple(unit.id for unit in force), bool(column), tuple(self.via)
        if key not in self._trips:
            view, via = self.view, self.via
            trip = column_journey(view, force[0].column, via) if column else journey(view, force, via)
            stops = trip.stops if isinstance(trip, Journey) else {}
            marks = {hex: Mark("reach", points(way.cost)) for hex, way in stops.items() if hex != EXIT}
            self._trips[key] = trip, marks | dict.fromkeys(via, Mark("path"))
        return self._trips[key]

    def journey(self) -> Journey:
        trip = self.trip()[0]
        if isinstance(trip, Refusal):
            raise IllegalOrder(trip)
        return trip

    def names(self) -> str:
        column = self.column()
        return f"column {column[0].column}" if column else " ".join(unit.id for unit in self.force())
