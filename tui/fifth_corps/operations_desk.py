"""A Player Phase: moving, attacking and flipping (5.1, 8.1, 9.52)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.core.decisions import DONE
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.names import counted, listed, sentence
from engine.core.news import Disclosed
from engine.fifth_corps import counterbattery
from engine.fifth_corps.friction import flip_refusal
from engine.fifth_corps.journeys import Journey
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.operations import attack_cost, operating_refusal, points_left
from engine.fifth_corps.state import points
from tui.desks import Preview
from tui.destinations import Destination, remember, to_the_cursor
from tui.dialogs import Choice, Item
from tui.fifth_corps import errands
from tui.fifth_corps.combat_desk import CombatDesk
from tui.fifth_corps.foot import naming
from tui.fifth_corps.force_desk import ForceDesk
from tui.fifth_corps.marching import March
from tui.fifth_corps.move_preview import attack_preview, exit_lines, move_preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.menu import after
from tui.text import BAD, Key, line

_NAMED = 12  # units: more do not fit in a message


class Intent(NamedTuple):
    """What Enter would do with the cursor where it is."""

    preview: Preview
    act: Callable[[], object] | None = None


def _said(text: str, act: Callable[[], object] | None = None, style: str = "") -> Intent:
    return Intent(Preview([line(text, style)]), act)


class OperationsDesk(ForceDesk):
    def _intent(self) -> Intent:
        if not self.current:
            return _said(f"You have no unit on the map. Press {cap('d')} to go on.")
        view, cursor, force, trip = self.view, self.cursor, self.force(), self.trip()[0]
        if self.scattered():
            return _said(f"Enter: they head for {label(cursor)}", partial(self._march, Destination(cursor)))
        if view.held_by(cursor, 1 - view.eye) and not self.via and (fight := self._fight()):
            return fight
        joins = isinstance(trip, Journey) and cursor in (trip.reach if self.marked else trip.stops)
        other = "" if joins or self.marked or self.via else self.other_here()
        if other and other not in (unit.id for unit in force):
            return _said(f"Enter: go to {other}", partial(self.select, other))
        if isinstance(trip, Refusal) and not any(row.pending for row in self.rows.values()):
            return _said("")
        unfired = None if view.line(force) else errands.no_shot(self, cursor)
        if isinstance(trip, Refusal):
            return _said(str(unfired or trip), style=BAD)
        if cursor == force[0].hex or cursor not in view.board.hexes:
            return _said(self._hint())
        if stop := cursor if joins else self._beside(trip) or trip.best_stop([cursor]):
            return self._move(trip, stop)
        why = unfired or trip.force.through([*self.via, cursor])
        return _said(str(why) if isinstance(why, Refusal) else "It can get no nearer.", style=BAD)

    def _move(self, trip: Journey, stop: Hex) -> Intent:
        """A column's head must attack before the next unit enters (5.11), so it closes in alone."""
        column, enemies = self.column(), self._in_striking_distance(trip, stop)
        if column and self.cursor in enemies:
            trip, column = Journey(trip.force, trip.via), []
        shown = move_preview(trip, stop, self.cursor, column)
        # Of the other warnings, only that of stopping in a zone of control is less urgent.
        if column[1:] and enemies and len(trip.forecast(stop).warnings) == (stop in trip.force.zone):
            lost = f"{column[0].id} cannot attack once the rest follow: {cap('t')} sends it in alone."
            shown = shown._replace(lines=[shown.lines[0], line(lost, BAD)])
        elif not self.view.line(trip.units) and (why := errands.no_shot(self, self.cursor)):
            shown = shown._replace(lines=[shown.lines[0], line(f"No fire: {why}", BAD)])
        return Intent(shown, partial(self._go, trip, stop))

    def _in_striking_distance(self, trip: Journey, stop: Hex) -> list[Hex]:
        """The enemy hexes that it could still pay to attack from there."""
        view, left = self.view, trip.force.left - trip.reach[stop].cost
        if not view.line(trip.units) or attack_cost(view, trip.units, "march") > left:
            return []
        return [hex for hex in view.ground.links.get(stop, ()) if view.held_by(hex, 1 - view.eye)]

    def _hint(self) -> str:
        force = self.force()
        if self.targets(force):
            return f"Put the cursor on an enemy ({cap('t')}) to attack, or where the force is to go."
        flips = f", or flip it ({cap('f')}) for a later phase" * (
            not self.decision.refusal(["flip", force[0].id])
        )
        return f"Put the cursor where it is to go{flips}. {cap('t')} finds an enemy to attack."

    def _fight(self) -> Intent | None:
        view, cursor, force = self.view, self.cursor, self.force()
        if cursor in self.targets(force) and self.rows[force[0].id].able:
            shown = attack_preview(view, cursor, force[0].hex)
            return Intent(
                shown, partial(CombatDesk.declare, self, cursor, (force[0].hex,)) if shown.lit else None
            )
        if orders := errands.shots(self, cursor):
            told = [line("Enter: counterbattery fire."), line(self.gloss(orders[0].split()))]
            return Intent(Preview(told), partial(errands.offer_shots, self, orders))
        return None

    def _beside(self, trip: Journey) -> Hex | None:
        """Next to the enemy under the cursor: on his own bank if that leaves enough to attack with."""
        view = self.view
        if not view.held_by(self.cursor, 1 - view.eye) or self.cursor in view.ground.links.get(
            trip.start, ()
        ):
            return None
        links, spare = view.ground.links[self.cursor], trip.force.left - view.ground.prices["hasty"]
        costs = {hex: trip.stops[hex].cost for hex in links if hex in trip.stops}
        return min(
            costs,
            key=lambda hex: (bool(view.line(view.at(hex))), costs[hex] > spare, links[hex].river, costs[hex]),
            default=None,
        )

    def _enter(self) -> None:
        preview, act = self._intent()
        if act is None:
            raise HexfrontError(preview.lines[0].plain or self.prompt())
        act()

    # Moving

    def _go(self, trip: Journey, stop: Hex) -> None:
        aim, view, ids = self.cursor, self.view, [unit.id for unit in self.column() or trip.units]
        closes = view.held_by(aim, 1 - view.eye) and aim in view.ground.links.get(stop, ())
        far = Destination(aim) if stop != EXIT and not closes and (stop != aim or self.column()) else None

        def go() -> None:
            self.marked, self.current = set(), trip.units[0].id
            remember(self.sitting, dict.fromkeys(ids, far))
            sitting, before = self.sitting, len(self.sitting.table.history)
            sitting.orders.give(trip.order(stop))
            # A static battalion that comes to light may be why the move stopped short (25.1).
            told = (event for _, event in sitting.table.events(sitting.eye, before))
            if found := [event.line() for event in told if isinstance(event, Disclosed)]:
                sitting.say(" ".join(found))

        self.sitting.orders.risk(trip.forecast(stop).dangers, go)

    def _waypoint(self) -> None:
        trip = self.journey()
        way = trip.force.onward(trip.via).get(self.cursor)
        if way is None:
            raise HexfrontError("A waypoint must be within reach.")
        self.via = list(way.path)

    def _march(self, bound: Destination | None, ids: list[str] | None = None) -> None:
        """With no destination given, each goes on to its own."""
        pressed = bool(ids or self.marked)
        ids = ids or (self.chosen() if self.marked else [id for id, row in self.rows.items() if row.pending])
        known = dict.fromkeys(ids, bound) if bound else {id: self.bound[id] for id in ids if id in self.bound}
        if not known:
            raise HexfrontError("No unit that has yet to move has a destination.")
        remember(self.sitting, known)
        march, before = March(self.sitting, known, pressed), len(self.sitting.table.history)
        self.sitting.orders.give_each(march.orders())
        if before == len(self.sitting.table.history):
            self.take(self.decision, False)  # for the destinations on the sheet
        if march.held:
            held = listed(march.held) if len(march.held) <= _NAMED else counted(len(march.held), "unit")
            self.sitting.say(f"Left to you, for a roll, interdiction or a maximum FP level: {held}.")
        elif before == len(self.sitting.table.history):
            self.sitting.say("None of them can get any nearer.")

    def _exit(self) -> None:
        if not self.view.theatre.exits[self.decision.side]:
            raise IllegalOrder(Refusal("5.41", "The scenario gives you no way off the map."))
        view = self.view
        units = view.alive(self.chosen()) if self.marked else self.force()
        bound = [unit for unit in units if view.type(unit).airborne or view.type(unit).airmobile]
        if bound and (bound == units or not self.scattered()):
            case = "13.36" if view.type(bound[0]).airmobile else "15.44"
            raise IllegalOrder(Refusal(case, f"{bound[0].id} may never leave the map."))
        if not self.scattered() and EXIT in (trip := self._way_out()).reach:
            items = [Item("Leave", partial(self._go, trip, EXIT), "1"), Item("Stay", lambda: None, "2")]
            notes = list(map(sentence, exit_lines(trip)))
            self.sitting.shell.open(Choice(f"Off the map with {self.names()}?", items, notes))
        else:
            self._march(Destination(NOWHERE), [unit.id for unit in units if unit not in bound])

    def _way_out(self) -> Journey:
        """By the exit under the cursor, since exits differ in worth (35.73, 36.72), or else the cheapest."""
        trip, exits = self.journey(), self.view.theatre.exits[self.view.eye]
        if EXIT in trip.reach and self.cursor in exits and self.cursor in trip.reach:
            chosen = Journey(trip.force, trip.reach[self.cursor], trip.subject)
            return chosen if EXIT in chosen.reach else trip
        return trip

    def _forget(self) -> None:
        remember(self.sitting, dict.fromkeys(self.chosen()))
        self.take(self.decision, False)

    # Choosing

    def _next_target(self) -> None:
        view, force = self.view, self.force()
        guns = [unit for unit in force if not counterbattery.firer_refusal(view, unit)]
        hexes = self.targets(force) + [each.hex for gun in guns for each in counterbattery.marks(view, gun)]
        if not hexes and isinstance(trip := self.trip()[0], Journey):
            costs = {hex: way.cost for hex, way in trip.stops.items()}
            near = ((cost, each) for hex, cost in costs.items() for each in view.ground.links.get(hex, ()))
            hexes = [hex for _, hex in sorted(near) if view.held_by(hex, 1 - view.eye)]
        if not hexes:
            raise HexfrontError("No enemy is within its reach.")
        self.sitting.look_at(after(self.cursor, list(dict.fromkeys(hexes))))

    def _select_here(self) -> None:
        here = [id for id, row in self.rows.items() if row.hex == self.cursor]
        if not here:
            raise HexfrontError("Put the cursor on one of your units first.")
        self.select(after(self.current, here))

    def _mark_formation(self) -> None:
        members = self.view.theatre.members
        formation = members[self.force()[0].id].formation
        self._mark_all([id for id in self.rows if members[id].formation == formation])

    # Flipping and ending

    def _flip(self) -> None:
        units = self.view.alive(self.chosen()) if self.marked else self.force()
        able = [unit.id for unit in units if not flip_refusal(self.view, unit) and self.view.room(unit) > 1]
        if not able:
            self.insist("flip", units[0].id)
            raise HexfrontError(
                f"Flipping would bring {units[0].id} to its maximum, where it can do nothing."
            )
        self.sitting.orders.give(f"flip {' '.join(able)}")

    def finish(self) -> None:
        if self.decision.refusal(["flip", "all"]):
            super().finish()
            return
        give = self.sitting.orders.give
        self.confirm(
            self.decision.forfeits(),
            Item("End it all the same", partial(give, DONE), "d"),
            Item("Flip them all, for 1 FP each, and end it", partial(give, "flip all", DONE), "f"),
        )

    # On screen

    def prompt(self) -> str:
        view = self.view
        ending = "go on" if view.state.acted else "pass"
        if self.decision.kind == "airborne":  # 15.11
            ending = "end the airborne moves"
        if not any(row.pending for row in self.rows.values()) and not self.marked:
            return f"No unit is waiting for an order. Press {cap('d')} to {ending}."
        if self.scattered():
            return f"{counted(len(self.marked), 'unit')} marked: move them{', or flip them' * view.initial}."
        force = self.force()
        if column := self.column():
            return naming(
                f"Bring on {self.names()} (", [unit.id for unit in column], "): where is its head to go?"
            )
        if operating_refusal(view, force[0]):
            return f"{self.names()} cannot operate now. Press {cap('n')} for the next unit."
        verb = "Move or attack with" if force[0].hex else "Bring on"
        return f"{verb} {self.names()}: {points(points_left(force))} OP left. Or {cap('d')} to {ending}."

    def keys(self) -> list[Key]:
        view, verbs, base = self.view, self.decision.verbs, super().keys()
        flip = Key(
            "f", "flip", "Flip the stack, or all that are marked, so that it may act later", self._flip
        )
        return [
            Key(
                "enter", "go", "Move to the cursor or toward it; on an enemy, close in or attack", self._enter
            ),
            *base[:2],
            Key("t", "target", "The next enemy that it can attack, shell or reach", self._next_target),
            *[flip] * (view.initial and "flip" in verbs),
            Key("a", "to destinations", "All go on toward their destinations", partial(self._march, None)),
            Key(
                "e",
                "all here",
                "The marked units, or all who have yet to move, head for the cursor",
                lambda: self._march(to_the_cursor(self.sitting)),
            ),
            *errands.keys(self),
            Key(
                "s",
                "select",
                "Take up the unit under the cursor, or the next in its stack",
                self._select_here,
            ),
            *base[2:],
            Key("c", "", "Mark every unit of its division or other formation", self._mark_formation),
            Key(
                "w",
                "",
                "Fix the path as far as the cursor; Backspace takes a hex off",
                self._waypoint,
            ),
            self.back_key(),
            Key(
                "x",
                "exit" * bool(view.theatre.exits[view.eye]),
                "Leave the map, or head for an exit",
                self._exit,
            ),
            Key("r", "", "Rub out its destination", self._forget),
            Key(
                "h",
                "",
                "Halt the force that is operating: it gains its point now",
                partial(self.sitting.orders.give, "halt"),
            ),
        ]

    def preview(self) -> Preview:
        shown = self._intent().preview
        if not self.current or self.scattered():
            return shown
        reach = self.trip()[1]
        marks = {
            hex: Mark(mark.tint, mark.text or reach.get(hex, mark).text) for hex, mark in shown.marks.items()
        }
        return shown._replace(marks=reach | marks)
