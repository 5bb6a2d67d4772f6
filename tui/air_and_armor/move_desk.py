"""Moving the mission group (8.0)."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from rich.text import Text

from engine.air_and_armor.airmobile import transport_refusal
from engine.air_and_armor.firepower import firing_hexes
from engine.air_and_armor.journeys import move_order
from engine.air_and_armor.movement import EXIT, Route, spot
from engine.air_and_armor.play import Question
from engine.air_and_armor.state import NAMES, Activity, Unit
from engine.air_and_armor.terrain import points
from engine.air_and_armor.travel import DROP, Move
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from tui.air_and_armor.forecasts import attack_text, risks_text
from tui.air_and_armor.marching import closing_orders, marching_orders, stack_of
from tui.air_and_armor.order_desk import figures
from tui.air_and_armor.stack_desk import StackDesk
from tui.desks import Preview
from tui.destinations import Destination, destinations, remember, to_the_cursor
from tui.hexmap import Mark
from tui.keymap import cap
from tui.text import BAD, LINE, Key, line
from tui.unit_desk import Row


class MoveDesk(StackDesk):
    sheet_title = "Moves"
    ends = "this group's move"
    heading = "id     steps  hex  move"
    passengers = "of the group that is within reach and has not moved"

    @property
    def activity(self) -> Activity:
        return self.view.mission.task

    def take(self, decision: Question, first: bool) -> None:
        self.bound = destinations(self.sitting)
        stood = None if first else self.rows.get(self.current)
        super().take(decision, first)
        if stood and (now := self.view.units.get(stood.id)) and now.stage and now.hex != stood.hex:
            # Left at a far goal or at a hex on the way, the cursor would ask for a move that nobody meant.
            self.select(self.current)

    def list_rows(self) -> list[Row]:
        rows = []
        for unit in self.view.group():
            notes = [unit.stage or "...", *(each.note for each in [self.bound.get(unit.id)] if each)]
            text = f"{figures(self.view, unit)}{' '.join(notes)}"
            rows.append(
                Row(unit.id, self.view.type(unit).key, unit.hex, text, not unit.stage, unit.stage != "moved")
            )
        return sorted(rows)

    def select(self, id: str) -> None:
        super().select(id)
        if id and not self.rows[id].hex and (stops := self._draft()[0].stops) and self.cursor not in stops:
            self.sitting.look_at(min(stops, key=stops.__getitem__))

    def _stack(self) -> list[Unit]:
        stack = stack_of(self.view, self.view.units[self.leader()])
        return [unit for unit in stack if self.goes_along(unit.id)]

    def _idle(self) -> list[Unit]:
        return [unit for unit in self.view.group() if not unit.stage]

    def _order(self, stop: Hex) -> str:
        path = self._draft()[0].path(stop)
        return move_order(self._party(path), path)

    def _scattered(self) -> bool:
        return len(self.marked) > len(self._stack())

    def _selects(self) -> str:
        """Enter joins a friend that is in reach, and otherwise goes to it."""
        journey, here = self._draft()[0], [unit.id for unit in self._stack()]
        joins = self.cursor in journey.stops and self.rows[self.current].able
        other = "" if self.marked or self.via or self._picked or joins else self.other_here()
        return "" if other in here else other

    def _stop(self) -> Hex | None:
        journey = self._draft()[0]
        near = self.cursor in journey.stops or [self.cursor] == self.via[-1:]
        return self.cursor if near else journey.best_stop([self.cursor])

    def _enter(self) -> None:
        if other := self._selects():
            self.select(other)
        elif self._scattered():
            self._march(to_the_cursor(self.sitting))
        elif stop := self._stop():
            far = Destination(self.cursor) if stop != self.cursor else None
            remember(self.sitting, {unit.id: far for unit in self._party(self._draft()[0].path(stop))})
            self.sitting.orders.give(self._order(stop))
            self.ordered()
        else:
            raise HexfrontError(self._why_not())

    def _why_not(self) -> str:
        if self.cursor == self._stack()[0].hex or self.cursor not in self.view.board.hexes:
            return f"Put the cursor where it is to go, or press {cap('d')}."
        found = self._route([*self.via, self.cursor])
        return str(found) if isinstance(found, Refusal) else "It can get no nearer."

    def _drop_off(self) -> None:
        journey, stop = self._draft()[0], self._stop()
        path = journey.path(stop) if stop else []
        if stop is None or len(path) < 2:
            raise HexfrontError("Put the cursor where the rest are to go, two hexes away or more.")

        def where(id: str) -> None:
            order = f"{self._order(stop)} {DROP} {id}"
            acts = {label(hex): partial(go, f"{order} {label(hex)}") for hex in path[:-1]}
            self.choose(f"Leave {id} in which hex? [8.14]", acts)

        def go(order: str) -> None:
            self.sitting.orders.give(order)
            self.ordered()

        acts = {unit.id: partial(where, unit.id) for unit in self._stack()}
        self.choose(f"Leave which unit on the way to {label(stop)}? [8.14]", acts)

    def _fly(self) -> None:
        view, aim, lead = self.view, self.cursor, self.view.units[self.leader()]
        others = [view.units[id] for id in self.chosen()] if self.marked else self._stack()
        stack = [lead, *(u for u in others if u is not lead and u.hex == lead.hex and view.type(u).airmobile)]
        if not self.marked and transport_refusal(view, stack):
            stack = [lead]
        words = ["fly", *(unit.id for unit in stack)]
        if not self.decision.choices(words):
            short = view.type(lead).airmobile and not lead.stage and transport_refusal(view, stack)
            if refusal := short or self.decision.refusal([*words, label(aim)]):
                raise IllegalOrder(refusal)
        self.compose(*words)
        if lead.hex and aim != lead.hex:
            self.sitting.look_at(aim)  # so that a barred hex is refused, and not swapped for the nearest

    def _march(self, bound: Destination | None, ids: list[str] | None = None) -> None:
        """With no destination given, each goes on to its own."""
        if not (ids := ids or self.marked_or_pending()):
            raise HexfrontError(f"All have moved. Press {cap('d')} to go on.")
        if bound:
            remember(self.sitting, dict.fromkeys(ids, bound))
        known = destinations(self.sitting)
        self._run({id: known[id] for id in ids if id in known})

    def _run(self, bound: Mapping[str, Destination]) -> None:
        if not bound:
            raise HexfrontError("No unit that has yet to move has a destination.")
        self._send(lambda ids: marching_orders(self.sitting, {id: bound[id] for id in ids}), list(bound))

    def _send(self, moves: Callable[[list[str]], Iterable[str]], ids: list[str]) -> None:
        """These moves have had no preview, so any that meets fire or mines waits for the player's word."""
        orders, held = self.sitting.orders, dict[tuple[str, ...], str]()

        def is_safe(order: str) -> bool:
            decision = self.sitting.decision
            assert isinstance(decision, Question)
            verb = decision.verbs[Move.word]
            found = verb.plan(order.split()[1:]) if isinstance(verb, Move) else None
            if not isinstance(found, Route) or not (found.fire or found.mined):
                return True
            stack = tuple(unit.id for unit in found.stack)
            held[stack] = (
                f"Moving {' '.join(stack)} to {spot(found.path[-1])}. {risks_text(decision.view, found)}"
            )
            return False

        def give(batch: Iterable[str]) -> None:
            orders.give_each(batch)
            self.ordered()
            if self.sitting.desk is self and self.view.mission.objective:
                # Left behind, the cursor would ask for a move back, and be refused in red.
                self.select(self.current)

        give(filter(is_safe, moves(ids)))
        if held and self.sitting.desk is self:
            waiting = [id for id in ids if any(id in stack for stack in held)]
            orders.risk([text.removesuffix(".") for text in held.values()], lambda: give(moves(waiting)))

    def _go_on(self) -> None:
        if self.view.mission.objective:
            self._send(partial(closing_orders, self.sitting), self.marked_or_pending())
        else:
            self._march(None)

    def _exit(self) -> None:
        journey = self._draft()[0]
        if not journey.going.exits:
            raise IllegalOrder(Refusal("19.33", "The scenario gives you no way off the map."))
        if EXIT in journey.reach.costs and not self._scattered():
            self.sitting.orders.give(journey.order(EXIT))
            self.ordered()
        else:
            self._march(Destination(NOWHERE), self.chosen() if self.marked else [u.id for u in journey.stack])

    def prompt(self) -> str:
        mission = self.view.mission
        title = NAMES[mission.task].capitalize() + f" on {'/'.join(map(label, mission.objective))}" * bool(
            mission.objective
        )
        if not any(row.pending for row in self.rows.values()):
            return f"{title}: all have moved. Press {cap('d')} to go on."
        return f"{title}: move {'the marked units' if self._scattered() else self._movers()}."

    def keys(self) -> list[Key]:
        attacking = bool(self.view.mission.objective)
        flying = "fly" in self.decision.verbs and any(
            self.view.type(unit).airmobile for unit in self.view.group()
        )
        return [
            Key(
                "enter",
                "move",
                "Move the stack, or its marked units, to the cursor or toward it",
                self._enter,
            ),
            Key(
                "a",
                "close in" if attacking else "to destinations",
                "All close in on the objective; with none, go on to their destinations",
                self._go_on,
            ),
            Key(
                "e",
                "all here",
                "All who have yet to move head for the cursor",
                lambda: self._march(to_the_cursor(self.sitting)),
            ),
            *[Key("f", "fly", "Fly the stack, or its marked units, to the cursor (30.1)", self._fly)]
            * flying,
            *self.path_keys(),
            *[Key("o", "drop off", "Move to the cursor, leaving a unit on the way (8.14)", self._drop_off)]
            * (bool(self.current) and len(self._stack()) > 1),
            Key(
                "x",
                "exit" * bool(self.view.theatre.armies[self.decision.side].exit),
                "Leave the map, or head for the nearest exit",
                self._exit,
            ),
            *super().keys(),
        ]

    def preview(self) -> Preview:
        view, target = self.view, self.view.mission.objective
        posts = {unit.id: unit.hex for unit in view.group()}
        aimed = dict.fromkeys(target, Mark("target"))
        if not self.current or not self.rows[self.current].able:
            return Preview([line(attack_text(view, posts, target))] * bool(target), aimed)
        journey, marks = self._draft()
        stop, other = self._stop(), self._selects()
        found = self._route(journey.path(stop)) if stop and not other else None
        if not isinstance(found, Route):
            why = (
                line(f"Enter: go to {other}")
                if other
                else line(self._why_not(), BAD * (self.cursor != journey.start))
            )
            return Preview([why, *[line(attack_text(view, posts, target))] * bool(target)], marks | aimed)
        onward = journey.to_go([self.cursor]).path(found.path[-1]) if stop != self.cursor else []
        marks = marks | dict.fromkeys(onward, Mark("recent")) | aimed
        marks |= {
            hex: Mark("blocker" if hex in found.fire else "path", marks.get(hex, Mark()).text)
            for hex in found.path
        }
        cost = f"{points(found.spent)} of {points(journey.going.allowance)} MP"
        move = f"Enter: to {label(found.path[-1])}, {cost}. {risks_text(view, found)}"
        told = [line(move, BAD * bool(found.fire))]
        if target and found.path[-1] in firing_hexes(view, target):
            posts |= {unit.id: found.path[-1] for unit in (*found.stack, *found.joining)}
            told.append(line(attack_text(view, posts, target)))
            if len(move) > LINE:  # as two lines, the risks would be cut short on a narrow screen
                told = [Text(" ").join(told)]
        return Preview(told, marks)
