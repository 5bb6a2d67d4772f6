"""The Movement Phase (7.0)."""

from collections.abc import Mapping
from functools import partial

from rich.text import Text

from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.mechwar77 import panic
from engine.mechwar77.entry import column_ahead, entry_hexes, is_due
from engine.mechwar77.journeys import Journey, exit_hexes, no_way_off
from engine.mechwar77.movement import march_refusal
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import points
from tui.desks import Preview
from tui.destinations import Destination, destinations, remember, to_the_cursor
from tui.dialogs import Choice, Item
from tui.hexmap import Mark
from tui.keymap import cap
from tui.mechwar77.manoeuvres import (
    bars_the_way,
    overrun_odds,
    overrun_target,
    overruns,
    transfer_refusal,
    transfers,
)
from tui.mechwar77.marching import marching_orders, path_marks, reach_marks
from tui.mechwar77.move_groups import formation, in_turn, least_moves
from tui.mechwar77.move_preview import is_reachable, path_preview, standstill_preview
from tui.path_desk import PathDesk
from tui.text import Key, line
from tui.unit_desk import Row


class MoveDesk(PathDesk[Moves]):
    sheet_title = "Moves"
    heading = "id  type  hex  move"
    _away = False  # the last order led to a review or a question

    def take(self, decision: Moves, first: bool) -> None:
        self.view, self.bound = decision.view, destinations(self.sitting)
        self._drafts: dict[object, tuple[Journey, dict[Hex, Mark]]] = {}
        self._owing = {unit.id for unit in decision.owing()}
        super().take(decision, first)
        if self._away and self.current and not self._can_go_on(self.unit):
            self.ordered()
        self._away = False

    def ordered(self) -> None:
        self._away = self.sitting.desk is not self
        super().ordered()

    def _can_go_on(self, unit: Unit) -> bool:
        """After an overrun, say, it may have points left to spend (13.22)."""
        if self.rows[unit.id].pending or self._could_go_inside(unit.id):
            return True
        return any(self.decision.next_words("move", unit))

    def list_rows(self) -> list[Row]:
        view, free = self.view, {unit.id for unit in self.decision.free}
        return [
            self._row(unit, unit.id in free)
            for unit in view.own.values()
            if not unit.carrier
            and (is_due(view, unit) or (unit.hex and (view.plotted(unit, "MV") or unit.stage)))
        ]

    def _row(self, unit: Unit, free: bool) -> Row:
        bolting, due = panic.must_scatter(self.view, unit), is_due(self.view, unit)
        if bolting:
            notes = ["will bolt"]
        elif unit.stage:
            notes = [f"{self._points_left(unit)} MP" if free and unit.stage == "moving" else "moved"]
        else:
            notes = ["..." if free or due else "stopped"]
        if unit.passenger:
            notes.append(f"+{unit.passenger}")
        if (bound := self.bound.get(unit.id)) and (not unit.hex or bound.hex != unit.hex):
            notes.append(bound.note)
        if notes[0] == "..." and len(notes) > 2:  # all three would not fit at 80 columns
            del notes[0]
        text = f"{unit.type:<6}{label(unit.hex) if unit.hex else 'off':<5}{' '.join(notes)}"
        return Row(unit.id, unit.type, unit.hex, text, free and not unit.stage, free or due or bolting)

    def _points_left(self, unit: Unit) -> str:
        return points(self.view.type(unit).allowance - unit.spent)

    @property
    def unit(self) -> Unit:
        return self.view.own[self.current or self.chosen()[0]]

    def select(self, id: str) -> None:
        super().select(id)
        if id and not self.unit.hex:
            ways = entry_hexes(self.view, self.unit)
            ways = [hex for hex in ways if not self.view.at(hex)] or ways
            if ways:
                self.sitting.look_at(min(ways, key=partial(self.view.grid.distance, self.cursor)))

    def _draft(self) -> tuple[Journey, dict[Hex, Mark]]:
        key = self.current, *self.via
        if key not in self._drafts:
            journey = Journey(self.view, self.unit, self.via)
            self._drafts[key] = journey, reach_marks(journey, costs=True) | path_marks(journey, self.via)
        return self._drafts[key]

    def _journey(self) -> Journey:
        if refusal := march_refusal(self.view, self.unit):
            raise IllegalOrder(refusal)
        return self._draft()[0]

    def prompt(self) -> str:
        if self._helpless() and not any(row.pending for row in self.rows.values()):
            return (
                f"{cap('h')} shifts your infantry off the headquarters, to the cursor. {cap('d')} when ready."
            )
        if not self.current:
            return f"You have no unit to move. Press {cap('d')}."
        unit, left = self.unit, len(self._owing)
        if self._could_go_inside(self.current):
            way_on = f"{cap('n')} goes on to the next unit" if left else f"{cap('d')} when ready"
            return f"{self.view.name_of(self.unit)}: {cap('i')} takes it inside the position; {way_on}."
        if not left:
            return f"Nobody else need move: {cap('d')} when ready."
        behind = sum(
            is_due(self.view, each) and bool(column_ahead(self.view, each)) for each in self.view.own.values()
        )
        rest = f"{left} still to move{f', {behind} more in column' * bool(behind)}."
        name = self.view.name_of(unit)
        if not self.marked and (state := self._standstill(unit)):
            return f"{name} {state}. {rest}"
        return f"{self.who(f'{name} ({self._points_left(unit)} MP)')}: choose where it goes. {rest}"

    def _standstill(self, unit: Unit) -> str:
        """Why there is no hex to choose for it, if so."""
        if unit.id in self._owing or (self._can_go_on(unit) and unit.stage):
            return ""
        if unit.stage:
            return "has moved"
        if unit.panicked:
            return "has panicked"
        return "need not move [7.12]" if self.rows[unit.id].pending else "cannot move now"

    def keys(self) -> list[Key]:
        bound = any(row.pending and id in self.bound for id, row in self.rows.items())
        view, unit = self.view, self.view.own.get(self.current)
        dug = bool(unit and view.position(unit.hex, unit.side))
        bolting = bool(unit and panic.must_scatter(view, unit))
        gather, column = partial(self._converge, False), partial(self._converge, True)
        keys = [
            Key("enter", "move", "Move to the cursor, or toward it, and go on in later turns", self._enter),
            Key("a", "to destinations" * bound, "All who have a destination go on toward it", self._go_on),
            Key("i", "in/out" * dug, "Go inside the Improved Position, or climb out", self._inside_out),
            Key("b", "bolt" * bolting, "Let a panicked unit bolt now, and not at the end", self._bolt),
            Key("e", "all here", "All who have yet to move head for the cursor", gather),
            Key("c", "column", "The marked units, or all, head for the cursor in column", column),
            Key("f", "formation", "The same units keep their places round this one", self._in_formation),
            Key("w", "waypoint", "Fix the path up to the cursor; Backspace takes a hex off", self._waypoint),
            self.back_key(),
            Key("s", "stay", "Make the least move that the rules allow: out and back (7.12)", self._stay),
            Key("m", "dismount" if unit and unit.passenger else "mount", "Mount or dismount", self._mount),
            Key("o", "overrun", "Overrun the enemy under the cursor", self._overrun),
            Key("x", "exit", "Leave the map, or head for the nearest exit", self._exit),
        ]
        if not self.current:
            keys = [key._replace(label="") for key in keys]
        if view.state.prize:
            help = "Shift helpless infantry off the headquarters to the cursor"
            keys.insert(0, Key("h", "shift" * bool(self._helpless()), help, self._shift))
        return [*keys, *super().keys()]

    # One unit

    def _give(self, order: str) -> None:
        id = self.current
        self.sitting.orders.give(order)
        # It keeps the keys while it could still overrun, or go inside a position (12.4).
        if self.sitting.desk is not self or not (
            any(self.decision.next_words("overrun", self.view.own[id])) or self._could_go_inside(id)
        ):
            self.ordered()

    def _could_go_inside(self, id: str) -> bool:
        return self.view.own[id].stage == "moving" and not self.decision.refusal(["inside", id])

    def _selects(self) -> str:
        return "" if self.marked or self.via else self.other_here()

    def _enter(self) -> None:
        hex = self.cursor
        if other := self._selects():
            self.select(other)
        elif self.marked:
            self._converge(False)
        elif self.unit.inside:
            remember(
                self.sitting, {self.current: None if hex == self.unit.hex else Destination(self._goal())}
            )
            self._inside_out()
        elif bars_the_way(self.view, self.unit, hex) and any(self.decision.exits(self.unit, hex)):
            self._overrun()
        else:
            journey, id = self._journey(), self.current
            stop = hex if is_reachable(journey, hex) else journey.best_stop([self._goal()])
            if stop is None:
                raise HexfrontError(f"{self.view.name_of(self.unit)} has no free hex to move to.")
            remember(self.sitting, {id: Destination(hex)})
            self._give(journey.order(journey.path(stop)))

    def _goal(self) -> Hex:
        return to_the_cursor(self.sitting, "7.23").hex

    def _waypoint(self) -> None:
        journey = self._journey()
        if self.cursor not in journey.reach.costs:
            raise HexfrontError("A waypoint must be within this turn's reach.")
        self.via = list(journey.path(self.cursor))

    def _bolt(self) -> None:
        self._give(f"scatter {self.unit.id}")

    def _helpless(self) -> Unit | None:
        return next(self.decision.able("shift"), None)

    def _shift(self) -> None:
        unit = self._helpless() or self.unit
        self.sitting.orders.give(f"shift {unit.id} {label(self.cursor)}")

    def _choose(self, title: str, orders: Mapping[str, str]) -> None:
        items = [Item(text, partial(self._give, order)) for order, text in orders.items()]
        self.sitting.shell.open(Choice(title, items))

    def _overrun(self) -> None:
        unit, view = self.unit, self.view
        target = overrun_target(self.decision, unit, self.cursor)
        orders = overruns(self.decision, unit, target)
        self._choose(overrun_odds(view, unit, target), orders)

    def _mount(self) -> None:
        unit = self.unit
        if self.marked:
            found = (transfers(moves, each.id) for moves, each in in_turn(self.sitting, self.chosen()))
            self.sitting.orders.give_each(next(iter(orders)) for orders in found if orders)
            self.ordered()
            return
        meant = self._transfers()
        if not meant:
            raise IllegalOrder(transfer_refusal(self.decision, unit))
        if len(meant) == 1:
            self._give(*meant)
        else:
            self._choose("Dismount" if unit.passenger else "Mount", meant)

    def _transfers(self) -> dict[str, str]:
        """The current unit's, or only the one that the cursor points at."""
        unit, orders = self.unit, transfers(self.decision, self.unit.id)
        pointed = {
            label(self.cursor),
            *(other.id for other in self.view.at(self.cursor) if other is not unit),
        }
        return {order: text for order, text in orders.items() if pointed & set(order.split())} or orders

    # Several units

    def _group(self) -> list[str]:
        """The marked units, or else all that have yet to move and can do so by themselves."""
        if self.marked:
            return self.chosen()
        view = self.view
        units = (view.own[id] for id, row in self.rows.items() if row.able)
        return [
            u.id for u in units if view.type(u).allowance and not (u.stage or panic.must_scatter(view, u))
        ]

    def _march(self, bound: Mapping[str, Destination]) -> None:
        if not bound:
            raise HexfrontError("No unit is left that could go.")
        remember(self.sitting, bound)
        self.sitting.orders.give_each(marching_orders(self.sitting, bound))
        if self.sitting.desk is self:
            self.take(self.decision, False)
            if stuck := [id for id in bound if id in self.rows and self.rows[id].pending]:
                self.sitting.complain(f"These found no free hex to move to: {' '.join(stuck)}")
        self.ordered()

    def _converge(self, column: bool) -> None:
        self._march(dict.fromkeys(self._group(), Destination(self._goal(), column)))

    def _in_formation(self) -> None:
        if not self.unit.hex:
            raise HexfrontError("A formation needs a leader that is on the map.")
        self._march(formation(self.view, self.unit, self._group(), self._goal()))

    def _go_on(self) -> None:
        self._march({id: self.bound[id] for id in self._group() if id in self.bound})

    def _exit(self) -> None:
        leaving = [id for id in self.chosen() if exit_hexes(self.view, self.view.own[id])]
        if not leaving:
            raise IllegalOrder(no_way_off(self.view, self.view.own[self.chosen()[0]]))
        journey = None if self.marked else self._journey()
        if journey and (way := journey.way_off()) is not None:
            self._give(journey.order(way, off=True))
        else:
            self._march(dict.fromkeys(leaving, Destination(NOWHERE)))

    def _stay(self) -> None:
        if not self.marked and self.unit not in self.decision.owing():
            raise IllegalOrder(march_refusal(self.view, self.unit) or Refusal("7.12", "It need not move."))
        remember(self.sitting, dict.fromkeys(self.chosen()))
        units = in_turn(self.sitting, self.chosen())
        self.sitting.orders.give_each(
            moves.least_order(unit) for moves, unit in units if unit in moves.owing()
        )
        self.ordered()

    def _inside_out(self) -> None:
        units = [self.view.own[id] for id in self.chosen()]
        self.sitting.orders.give(*(f"{'outside' if unit.inside else 'inside'} {unit.id}" for unit in units))
        self.ordered()

    def finish(self) -> None:
        owing = [unit.id for unit in self.decision.owing()]
        if not owing:
            super().finish()
            return
        items = [Item("Make the least moves, and end the phase", self._end_with_least_moves, "d")]
        if bound := [id for id in owing if id in self.bound]:
            items.insert(0, Item(f"Send {len(bound)} on toward their destinations", self._go_on, "a"))
        self.confirm(
            [f"A unit that is plotted to move must move [7.12]. Yet to do so: {' '.join(owing)}"], *items
        )

    def _end_with_least_moves(self) -> None:
        self.sitting.orders.give_each(least_moves(self.sitting))

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        view, unit = self.view, self.unit
        marches = view.type(unit).allowance and not march_refusal(view, unit)
        if other := self._selects():
            marks = self._draft()[1] if marches else {}
            can_stop = marches and self.cursor != unit.hex and is_reachable(self._draft()[0], self.cursor)
            instead = [line(f"{cap('w')}, then Enter, moves {unit.id} there instead.")] * bool(can_stop)
            going = line(f"Enter: go to {view.name_of(view.own[other])}")
            return Preview([going, *(self._transfer_hint() or instead)], marks)
        if marches:
            told = path_preview(view, unit, *self._draft(), self.cursor, alone=not self.marked)
            bound = self.bound.get(unit.id)
            if bound and bound.hex not in (NOWHERE, unit.hex) and self.cursor == unit.hex:
                onward = f"{cap('a')}: on toward {label(bound.hex)}."
                return told._replace(lines=[*told.lines[:1], line(onward)])
            return told._replace(lines=[*told.lines, *self._transfer_hint()][:2])
        return standstill_preview(self.decision, unit) if self.rows[self.current].able else Preview()

    def _transfer_hint(self) -> list[Text]:
        unit = self.unit
        near = unit.hex and self.view.grid.distance(unit.hex, self.cursor) <= 1
        near = near and not bars_the_way(self.view, unit, self.cursor)  # an overrun's odds need both rows
        meant = list(self._transfers().values()) if near and not (self.marked or self.via) else []
        if len(meant) > 1:
            return [line(f"{cap('m')} lists the ways to {'dismount' if unit.passenger else 'mount'}.")]
        return [line(f"{cap('m')}: {text}.") for text in meant]
