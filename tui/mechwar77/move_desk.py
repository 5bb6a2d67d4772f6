"""The Movement Phase (7.0)."""

from collections.abc import Iterator, Mapping
from functools import partial

from engine.core.decisions import DONE, split
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.names import counted
from engine.mechwar77 import overrun, panic
from engine.mechwar77.combat import odds_text
from engine.mechwar77.entry import entry_hexes, is_due
from engine.mechwar77.journeys import Journey, exit_hexes
from engine.mechwar77.movement import is_mined, march_refusal
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import points
from tui.desks import Preview
from tui.dialogs import Choice, Item
from tui.hexmap import Mark
from tui.mechwar77.charts import InUse
from tui.mechwar77.destinations import (
    Destination,
    destinations,
    far_preview,
    marching_orders,
    path_marks,
    reach_marks,
    remember,
)
from tui.text import BAD, Key, line
from tui.unit_desk import Row, UnitDesk


class MoveDesk(UnitDesk[Moves]):
    sheet_title = "Moves"
    heading = "id  type  hex  move"

    def take(self, decision: Moves, first: bool) -> None:
        self.view, self.bound = decision.view, destinations(self.sitting)
        self.via: list[Hex] = []
        self._drafts: dict[object, tuple[Journey, dict[Hex, Mark]]] = {}
        super().take(decision, first)

    def list_rows(self) -> list[Row]:
        view, free, rows = self.view, {unit.id for unit in self.decision.free}, []
        for id, unit in view.own.items():
            due = is_due(view, unit)
            if unit.carrier or not (due or (unit.hex and (view.plotted(unit, "MV") or unit.stage))):
                continue
            bolting, pending = panic.must_scatter(view, unit), (id in free or due) and not unit.stage
            state = "will bolt" if bolting else "moved" if unit.stage else "..." if pending else "stopped"
            if unit.stage == "moving" and id in free:
                state = f"{points(view.type(unit).allowance - unit.spent)} left"
            notes = [
                state,
                *[f">{self.bound.get(id)}"] * (id in self.bound),
                *[f"+{unit.passenger}"] * bool(unit.passenger),
            ]
            text = f"{unit.type:<6}{label(unit.hex) if unit.hex else 'off':<5}{' '.join(notes)}"
            rows.append(
                Row(id, unit.type, unit.hex, text, pending and id in free, id in free or due or bolting)
            )
        return rows

    @property
    def unit(self) -> Unit:
        return self.view.own[self.current or self.chosen()[0]]

    def select(self, id: str) -> None:
        self.via = []
        super().select(id)
        if (
            id
            and not self.unit.hex
            and (ways := entry_hexes(self.view, self.unit))
            and self.cursor not in ways
        ):
            self.sitting.look_at(min(ways, key=partial(self.view.grid.distance, self.cursor)))

    def cancel(self) -> None:
        if self.via:
            self.via = []
        else:
            super().cancel()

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
        left = sum(row.pending for row in self.rows.values())
        if not self.current:
            return "You have no unit to move. Press d."
        unit = self.unit
        name = f"{self.view.name_of(unit)} ({points(self.view.type(unit).allowance - unit.spent)} MP)"
        return f"{self.who(name)}: " + (
            f"choose where it goes. {left} still to move." if left else "nobody need move: d when ready."
        )

    def keys(self) -> list[Key]:
        bound = any(row.pending and id in self.bound for id, row in self.rows.items())
        shifting = self.view.state.prize is not None
        return [
            Key(
                "enter",
                "move",
                "Move to the cursor, or as near as it can, and go on in later turns",
                self._enter,
            ),
            Key("a", "to destinations" * bound, "All who have a destination go on toward it", self._go_on),
            Key(
                "e",
                "all here",
                "All who have yet to move head for the cursor",
                partial(self._converge, False),
            ),
            Key(
                "c",
                "column",
                "The marked units, or all, head for the cursor in column",
                partial(self._converge, True),
            ),
            Key(
                "f",
                "formation",
                "The marked units, or all, keep their places round this one",
                self._in_formation,
            ),
            Key(
                "w",
                "waypoint",
                "Fix the path as far as the cursor; Backspace takes a hex off",
                self._waypoint,
            ),
            Key("backspace", "", "", lambda: self.via.pop() if self.via else None),
            Key("s", "stay", "Make the least move that the rules allow: out and back (7.12)", self._stay),
            Key("m", "mount", "Mount or dismount", self._mount),
            Key("o", "overrun", "Overrun the enemy under the cursor", self._overrun),
            Key("x", "exit", "Leave the map, or head for the nearest exit", self._exit),
            Key("i", "", "Go inside the Improved Position, or climb out", self._inside_out),
            Key(
                "b",
                "",
                "Let a panicked unit bolt now, and not at the end",
                lambda: self._give(f"scatter {self.unit.id}"),
            ),
            *[Key("h", "", "Shift helpless infantry off the headquarters to the cursor", self._shift)]
            * shifting,
            *super().keys(),
        ]

    # One unit

    def _give(self, order: str) -> None:
        id = self.current
        self.sitting.give(order)
        # It keeps the keys while it could still overrun.
        if not (self.sitting.desk is self and any(self.decision.next_words("overrun", self.view.own[id]))):
            self.ordered()

    def _selects(self) -> str:
        return "" if self.marked or self.via else self.other_here()

    def _is_enemy(self, hex: Hex) -> bool:
        return not self.view.type(self.unit).helicopter and bool(overrun.defenders(self.view, self.unit, hex))

    def _reachable(self, journey: Journey) -> bool:
        near = self.cursor in journey.reach.costs or [self.cursor] == self.via[-1:]
        return near and not journey.routes.refusal(journey.path(self.cursor))

    def _enter(self) -> None:
        hex = self.cursor
        if other := self._selects():
            self.select(other)
        elif self.marked:
            self._converge(False)
        elif self._is_enemy(hex) and any(self.decision.exits(self.unit, hex)):
            self._overrun()
        else:
            journey, id = self._journey(), self.current
            stop = hex if self._reachable(journey) else journey.best_stop([self._goal()])
            if stop is None:
                raise HexfrontError(f"{self.view.name_of(self.unit)} has no free hex to move to.")
            remember(self.sitting, {id: Destination(hex)})
            self._give(journey.order(journey.path(stop)))

    def _goal(self) -> Hex:
        if self.cursor not in self.view.board.hexes:
            raise IllegalOrder(Refusal("7.23", f"{label(self.cursor)} is not a hex in play."))
        return self.cursor

    def _waypoint(self) -> None:
        journey = self._journey()
        if self.cursor not in journey.reach.costs:
            raise HexfrontError("A waypoint must be within this turn's reach.")
        self.via = list(journey.path(self.cursor))

    def _shift(self) -> None:
        prize = self.view.state.prize
        there = [
            unit for unit in self.view.at(prize.hex if prize else NOWHERE) if unit.side == self.decision.side
        ]
        self.sitting.give(f"shift {there[0].id if there else self.unit.id} {label(self.cursor)}")

    def _choose(self, title: str, orders: Mapping[str, str]) -> None:
        self.sitting.shell.open(
            Choice(title, [Item(text, partial(self._give, order)) for order, text in orders.items()])
        )

    def _overrun(self) -> None:
        unit, moves = self.unit, self.decision
        near = [int(word) for word in moves.next_words("overrun", unit)]
        target = self.cursor if self._is_enemy(self.cursor) or not near else near[0]
        if refusal := overrun.target_refusal(self.view, unit, target):
            raise IllegalOrder(refusal)
        orders = {}
        for order in moves.orders(["overrun", unit.id, label(target)]):
            exit, *chosen = order.split()[3:]
            cost = points(overrun.overrun_cost(self.view, unit, target, int(exit)))
            orders[order] = f"Out through {exit} ({cost} MP in all)" + "".join(
                f", attacking {id}" for id in chosen
            )
        if not orders:
            refusals = (
                overrun.overrun_refusal(self.view, unit, target, hex)
                for hex in self.view.board.neighbours(target)
            )
            raise IllegalOrder(next(filter(None, refusals)))
        self._choose(self._overrun_odds(target), orders)

    def _overrun_odds(self, target: Hex) -> str:
        view, charts = self.view, self.view.theatre.charts
        shot, answers = (
            overrun.overrun_shot(view, self.unit, target),
            overrun.counterattacks(view, self.unit, target),
        )
        back = (
            f" {counted(len(answers), 'counterattack')}: {odds_text(charts, answers[0][1])}."
            if answers
            else ""
        )
        return f"Overrun {label(target)}: {odds_text(charts, shot.working) if shot else 'no attack'}.{back}"

    def _transfers(self, moves: Moves, id: str) -> dict[str, str]:
        """The ways in which a unit can take part in mounting or dismounting."""
        view, unit = moves.view, moves.view.own[id]
        if unit.passenger:
            return {
                f"dismount {id} {hex}": f"The carrier moves off to {hex}"
                for hex in moves.next_words("dismount", unit)
            }
        pairs = (
            (carrier, view.own[rider])
            for carrier in moves.able("mount")
            for rider in moves.next_words("mount", carrier)
        )
        return {
            f"mount {a.id} {b.id}": f"{view.name_of(a)} picks up {view.name_of(b)}"
            for a, b in pairs
            if id in (a.id, b.id)
        }

    def _mount(self) -> None:
        unit, view = self.unit, self.view
        if self.marked:
            found = (self._transfers(moves, id) for id, moves in self._each())
            self.sitting.give_each(next(iter(orders)) for orders in found if orders)
            self.ordered()
            return
        orders = self._transfers(self.decision, unit.id)
        pointed = {label(self.cursor), *(other.id for other in view.at(self.cursor) if other is not unit)}
        meant = [order for order in orders if pointed & set(order.split())] or list(orders)
        if len(meant) == 1:
            self._give(meant[0])
        elif meant:
            self._choose("Dismount" if unit.passenger else "Mount", {order: orders[order] for order in meant})
        else:
            raise IllegalOrder(self._transfer_refusal())

    def _transfer_refusal(self) -> Refusal:
        unit, view = self.unit, self.view
        around = view.board.neighbours(unit.hex) if unit.hex else ()
        tried = [f"dismount {unit.id} {label(hex)}" for hex in around if unit.passenger]
        for other in (other for hex in around for other in view.at(hex) if other.side == unit.side):
            if view.type(other).rides != view.type(unit).rides:
                tried.append(
                    f"mount {other.id} {unit.id}" if view.type(unit).rides else f"mount {unit.id} {other.id}"
                )
        refusal = next(filter(None, (self.decision.refusal(split(order)) for order in tried)), None)
        return refusal or Refusal(
            "9.13", "A carrier and its passenger must start side by side, both plotted to move."
        )

    # Several units

    def _each(self) -> Iterator[tuple[str, Moves]]:
        """The chosen units, each with the decision as it stands when its turn comes."""
        for id in self.chosen():
            if isinstance(moves := self.sitting.decision, Moves):
                yield id, moves

    def _group(self) -> list[str]:
        waiting = [id for id, row in self.rows.items() if row.able and not self.view.own[id].stage]
        return self.chosen() if self.marked else waiting

    def _march(self, bound: Mapping[str, Destination]) -> None:
        if not bound:
            raise HexfrontError("No unit is left that could go.")
        remember(self.sitting, bound)
        self.sitting.give_each(marching_orders(self.sitting, bound))
        if self.sitting.desk is self:
            self.take(self.decision, False)
            if stuck := [id for id in bound if id in self.rows and self.rows[id].pending]:
                self.sitting.complain(f"These found no free hex to move to: {' '.join(stuck)}")
        self.ordered()

    def _converge(self, column: bool) -> None:
        self._march(dict.fromkeys(self._group(), Destination(self._goal(), column)))

    def _in_formation(self) -> None:
        grid, leader = self.view.grid, self.unit
        if not leader.hex:
            raise HexfrontError("A formation needs a leader that is on the map.")
        (x0, y0), (x1, y1) = grid.centre(leader.hex), grid.centre(self._goal())
        places = {grid.centre(hex): hex for hex in self.view.board.hexes}
        bound = {}
        for id in self._group():
            x, y = grid.centre(self.view.own[id].hex or leader.hex)
            bound[id] = Destination(places.get((x + x1 - x0, y + y1 - y0), self.cursor))
        self._march(bound)

    def _go_on(self) -> None:
        self._march({id: self.bound[id] for id in self._group() if id in self.bound})

    def _exit(self) -> None:
        if not exit_hexes(self.view, self.unit):
            raise IllegalOrder(Refusal("7.23", "The scenario gives you no way off the map."))
        journey = None if self.marked else self._journey()
        if journey and (way := journey.way_off()) is not None:
            self._give(journey.order(way, off=True))
        else:
            self._march(dict.fromkeys(self.chosen(), Destination(NOWHERE)))

    def _stay(self) -> None:
        if not self.marked and self.unit not in self.decision.owing():
            raise IllegalOrder(march_refusal(self.view, self.unit) or Refusal("7.12", "It need not move."))
        remember(self.sitting, dict.fromkeys(self.chosen()))
        owing = ((moves, moves.view.own[id]) for id, moves in self._each())
        self.sitting.give_each(moves.least_order(unit) for moves, unit in owing if unit in moves.owing())
        self.ordered()

    def _inside_out(self) -> None:
        self.sitting.give(
            *(f"{'outside' if self.view.own[id].inside else 'inside'} {id}" for id in self.chosen())
        )
        self.ordered()

    def finish(self) -> None:
        owing = [unit.id for unit in self.decision.owing()]
        if not owing:
            super().finish()
            return
        bound = [id for id in owing if id in self.bound]
        self.confirm(
            [f"A unit that is plotted to move must move [7.12]. Yet to do so: {' '.join(owing)}"],
            *[Item(f"Send {len(bound)} on toward their destinations", self._go_on, "a")] * bool(bound),
            Item(
                "Make the least moves, and end the phase",
                lambda: self.sitting.give_each(self._least_moves()),
                "d",
            ),
        )

    def _least_moves(self) -> Iterator[str]:
        while isinstance(moves := self.sitting.decision, Moves):
            unit = next(moves.owing(), None)
            yield moves.least_order(unit) if unit else DONE
            if unit is None:
                return

    # Previews

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        view, unit, hex = self.view, self.unit, self.cursor
        refusal = march_refusal(view, unit)
        journey, marks = (None, {}) if refusal else self._draft()
        if other := self._selects():
            return Preview([line(f"Enter: go to {view.name_of(view.own[other])}")], marks)
        if journey is None:
            return Preview([line(str(refusal), BAD)] if self.rows[self.current].able else [])
        if self._is_enemy(hex) and view.type(unit).overruns:
            shot, barred = overrun.overrun_shot(view, unit, hex), overrun.target_refusal(view, unit, hex)
            told = line(f"No overrun: {barred}", BAD) if barred else line(f"Enter: {self._overrun_odds(hex)}")
            return Preview([told], marks, lit=InUse(shot.working) if shot and not barred else None)
        if hex not in view.board.hexes:
            return Preview([line("That hex is out of play.", BAD)], marks)
        if self._reachable(journey) and not self.marked:
            path = journey.path(hex)
            cost = journey.routes.cost(path)
            assert isinstance(cost, int)
            warning = " It ends in mines. [17.13]" * is_mined(view, unit, hex)
            spending = f"{points(cost)} of {points(journey.routes.allowance)} MP"
            told = line(f"Enter: {spending} by {' '.join(map(label, path))}.{warning}")
            return Preview([told], marks | path_marks(journey, path))
        way = far_preview(journey, hex)
        why = journey.routes.stop_refusal(hex) if hex in journey.reach.costs else None
        return Preview(
            [line(f"Enter: {way.lines[0].plain}."), *[line(str(why), BAD)] * bool(why)],
            {**marks, **way.marks},
        )
