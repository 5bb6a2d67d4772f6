"""The plot sheet (5.0)."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from engine.core.decisions import split
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.names import counted
from engine.mechwar77.entry import is_due
from engine.mechwar77.events import PATTERNS
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.state import LOOSE, SMOKE, TIGHT, Task, Unit
from engine.mechwar77.view import marks as unit_marks
from tui.desks import Preview
from tui.destinations import Destination, destinations, remember
from tui.keymap import cap
from tui.mechwar77 import plot_groups
from tui.mechwar77.aiming import ANY_FIRE, DIRECT, Aim, best_aim, targets
from tui.mechwar77.hex_pane import plot_text
from tui.mechwar77.marching import has_arrived
from tui.mechwar77.plot_preview import Backdrop, backdrop, fire_preview, move_preview
from tui.menu import after
from tui.text import Key, line
from tui.unit_desk import Row, UnitDesk

_AIMING = {
    DIRECT: "direct fire",
    ("CA",): "a close assault",
    ("OF",): "a lane of opportunity fire",
    ("IF",): "indirect fire",
}


class PlotDesk(UnitDesk[PlotSheet]):
    sheet_title = "Plot"
    heading = "id  type  hex  task"
    aiming: tuple[Task, ...] = ()  # the task whose target is being chosen
    weapon = ""  # chosen with w; otherwise the one with the best odds

    def take(self, decision: PlotSheet, first: bool) -> None:
        self.view, self.bound = decision.view, destinations(self.sitting)
        self._backdrops: dict[object, Backdrop] = {}
        super().take(decision, first)

    def list_rows(self) -> list[Row]:
        sheet, able = self.decision, set(self.decision.rows())
        units = (unit for id, unit in self.view.own.items() if id in able or (unit.hex and not unit.carrier))
        rows = [self._unit_row(unit, unit.id in able) for unit in units]
        for id, battery in sheet.batteries.items():
            task, kind = plot_text(sheet.plots.get(id)), "air" if battery.air else "arty"
            text = f"{kind:<6}{f'{battery.strength}H':<5}{task or ('...' if id in able else '-')}"
            rows.append(Row(id, kind, NOWHERE, text, id in able and not task, id in able))
        return rows

    def _unit_row(self, unit: Unit, able: bool) -> Row:
        task, bound = plot_text(self.decision.plots.get(unit.id)), self._destination(unit.id)
        notes = [task or "..."] if able else []
        if unit.passenger:
            notes.append(f"+{unit.passenger}")
        notes += [mark for mark in unit_marks(unit) if mark not in ("face down", "hidden", "dummy")]
        if bound and task in ("", "MV"):
            notes.append(bound.note)
        text = f"{unit.type:<6}{label(unit.hex) if unit.hex else '-':<5}{' '.join(notes)}"
        # 14.71: a unit with (P) cannot fire, and MV would make it bolt, so group orders pass it over.
        wanting = able and not (task or unit.carrier or unit.delayed_panic)
        return Row(unit.id, unit.type, unit.hex, text, wanting, able)

    @property
    def unit(self) -> Unit | None:
        return self.view.own.get(self.current)

    def select(self, id: str) -> None:
        self.aiming, self.weapon = (), ""
        super().select(id)
        if town := self._town():
            self.sitting.look_at(sorted(town)[len(town) // 2])

    def _town(self) -> frozenset[Hex]:
        """21.2: where the current unit will be placed, if it is not yet."""
        unplaced = self.unit is not None and not self.unit.hex
        return self.view.theatre.area(self.view.secrets.town) if unplaced else frozenset()

    def cancel(self) -> None:
        if self.aiming or self.weapon:
            self.aiming, self.weapon = (), ""
        else:
            super().cancel()

    def _destination(self, id: str) -> Destination | None:
        bound = self.bound.get(id)
        return None if bound is None or has_arrived(self.view, self.view.own[id], bound) else bound

    def prompt(self) -> str:
        if not any(row.able for row in self.rows.values()):
            coming = any(is_due(self.view, unit) for unit in self.view.own.values())
            why = ": arrivals need no plot" * coming
            return f"You have nothing to plot for this turn{why}. Press {cap('d')}."
        if unit := self.unit:
            name = f"{self.view.name_of(unit)} ({self.view.type(unit).figures(unit.depleted)})"
        else:
            name = f"{self.current} ({self.decision.batteries[self.current]})"
        if self.aiming:
            return f"{self.who(name)}: aim {_AIMING[self.aiming]}."
        left = sum(row.pending for row in self.rows.values())
        idle = any(each.delayed_panic and id not in self.decision.plots for id, each in self.view.own.items())
        enough = "No more are needed" if idle else "All have one"
        rest = f"{left} still without." if left else f"{enough}: {cap('d')} when ready."
        return f"{self.who(name)}: plot a task. {rest}"

    def keys(self) -> list[Key]:
        def aim(*tasks: Task, weapon: str = "") -> Callable[[], None]:
            return partial(self._begin, tasks, weapon)

        def if_able(task: Task, name: str) -> str:
            """The key bar has room only for the tasks that this unit can take."""
            return name if self.current and not self.decision.task_refusal(self.current, task) else ""

        return [
            Key("enter", "plot", "Fire at the enemy under the cursor, or head for an empty hex", self._enter),
            Key("m", if_able("MV", "move"), "Plot MV, bound for the cursor if that is elsewhere", self._move),
            Key("f", if_able("DF", "fire"), "Aim direct fire or a close assault", aim(*DIRECT)),
            Key("c", if_able("CA", "assault"), "Aim a close assault", aim("CA")),
            Key("o", if_able("OF", "opp."), "Aim a lane of opportunity fire", aim("OF")),
            Key("i", if_able("IF", "indirect"), "Aim indirect fire", aim("IF")),
            Key("s", if_able("IF", "smoke"), "Aim smoke", aim("IF", weapon=SMOKE)),
            Key("b", if_able("CB", "CB"), "Plot counterbattery, in the chosen pattern", self._counterbattery),
            Key("t", "target", "The next enemy that it can fire at, best odds first", self._next_target),
            Key("w", "weapon", "Change the weapon or pattern", self._change_weapon),
            Key("e", "all fire", "The marked units, or all with no task, fire at this hex", self._all_fire),
            Key("a", "", "The same units each fire at their best target", self._fire_at_will),
            Key("M", "all move", "The same units plot MV, bound for the cursor's empty hex", self._all_move),
            Key("r", "repeat", "Repeat last turn's plots, and keep moving to destinations", self._repeat),
            Key("x", "clear", "Rub out the task and the destination", self._clear),
            *super().keys(),
        ]

    # Orders

    def _plot(self, orders: Mapping[str, str | Refusal]) -> list[str]:
        """Gives those that are legal, and says why the others are not."""
        legal, refusals = {}, []
        for id, order in orders.items():
            if isinstance(order, Refusal):
                refusals.append(order)
            elif refusal := self.decision.refusal(split(order)):
                refusals.append(refusal)
            else:
                legal[id] = order
        if not legal:
            raise IllegalOrder(
                refusals[0] if refusals else Refusal("", "No unit without a task can do that.")
            )
        self.sitting.orders.give(*legal.values())
        self.aiming, self.weapon = (), ""
        self.ordered()
        if len(orders) > 1:
            failed = f" {len(refusals)} could not. {refusals[0]}" if refusals else ""
            self.sitting.say(f"{counted(len(legal), 'plot')}: {' '.join(legal)}.{failed}")
        return list(legal)

    def _counterbattery(self) -> None:
        pattern = LOOSE if self.weapon == LOOSE else TIGHT
        self._plot({id: f"plot {id} CB {pattern}" for id in self.chosen()})

    def _on_enemy(self, hex: Hex) -> bool:
        return any(other.side != self.decision.side for other in self.view.at(hex))

    def _tasks(self, hex: Hex) -> tuple[Task, ...]:
        """What Enter would plot at a hex, if it is fire."""
        hostile = self._on_enemy(hex)
        return self.aiming or (("IF",) if self.current in self.decision.batteries else ANY_FIRE * hostile)

    def _aim(self, id: str, tasks: tuple[Task, ...], hex: Hex) -> Aim | Refusal:
        return best_aim(self.decision, id, tasks, hex, self.weapon)

    def _selects(self) -> str:
        return "" if self.aiming or self.marked else self.other_here()

    def _enter(self) -> None:
        if other := self._selects():
            self.select(other)
        elif tasks := self._tasks(self.cursor):
            aims = {id: self._aim(id, tasks, self.cursor) for id in self.chosen()}
            self._plot({id: aim.order if isinstance(aim, Aim) else aim for id, aim in aims.items()})
        else:
            self._move()

    def _begin(self, tasks: tuple[Task, ...], weapon: str = "") -> None:
        refusals = [self.decision.task_refusal(id, task) for id in self.chosen() for task in tasks]
        if all(refusals) and refusals[0]:
            raise IllegalOrder(refusals[0])
        if self.aiming == tasks and weapon in ("", self.weapon):
            self._enter()
            return
        self.aiming, self.weapon, self.on_sheet = tasks, weapon, self.on_sheet and tasks[0] in DIRECT
        if tasks[0] in DIRECT and self.cursor not in targets(self.decision, self.current, tasks, weapon):
            self._next_target()

    def _next_target(self) -> None:
        id, tasks = self.chosen()[0], self.aiming or ANY_FIRE
        hexes = list(targets(self.decision, id, tasks, self.weapon))
        if not hexes:
            self.aiming = () if "CA" in self.aiming else self.aiming
            if self._on_enemy(self.cursor) and isinstance(why := self._aim(id, tasks, self.cursor), Refusal):
                raise IllegalOrder(why)
            raise HexfrontError("It has no enemy to fire at. With the cursor on one, you are told why not.")
        self.sitting.look_at(after(self.cursor, hexes))

    def _change_weapon(self) -> None:
        id, sheet = self.chosen()[0], self.decision
        plot, tasks = sheet.plots.get(id), self._tasks(self.cursor)
        # With the cursor on a new target, it is the shot in view that changes, and not the one plotted.
        if plot and plot.task != "MV" and not self.aiming and (not tasks or self.cursor == plot.hex):
            if plot.hex:
                aimed, words = label(plot.hex), sheet.usable_weapons(id, plot.task, plot.hex)
            else:
                aimed, words = "", sheet.weapon_words(id, plot.task)
            self.sitting.orders.give(
                f"plot {id} {plot.task} {aimed} {after(plot.weapon, words or [plot.weapon])}"
            )
            return
        task = (tasks or DIRECT)[0]
        if refusal := sheet.task_refusal(id, task):
            raise IllegalOrder(refusal)
        aim = self._aim(id, tasks or DIRECT, self.cursor)
        words = sheet.weapon_words(id, task)
        usual = aim.plot.weapon if isinstance(aim, Aim) else TIGHT * (TIGHT in words)  # 6.21
        self.weapon = after(self.weapon or usual, words)
        if not tasks:  # no shot is in view to show the change
            self.sitting.say(f"It will fire {PATTERNS.get(self.weapon, self.weapon)}.")

    def _pointed(self) -> Hex:
        """The cursor's hex as a destination; NOWHERE while it only rests on the side's own units."""
        hex = self.cursor
        at_home = hex in self._town() or any(unit.side == self.decision.side for unit in self.view.at(hex))
        return hex if self.unit and hex in self.view.board.hexes and not at_home else NOWHERE

    def _send(self, ids: Iterable[str]) -> None:
        hex = self._pointed()
        moving = self._plot({id: f"plot {id} MV" for id in ids})
        if hex:
            remember(self.sitting, dict.fromkeys(moving, Destination(hex)))
            self.take(self.decision, False)

    def _move(self) -> None:
        self._send(self.chosen())

    # Several units

    def _all_move(self) -> None:
        self._send(
            [
                id
                for id in self.marked_or_pending()
                if id in self.marked or plot_groups.is_mobile(self.decision, id)
            ]
        )

    def _all_fire(self) -> None:
        where, able = label(self.cursor), plot_groups.fire_at(self.decision, self.cursor)
        orders = {id: able[id] for id in self.marked_or_pending() if id in able}
        others = len(able) - len(orders)
        busy = f" {others} with other tasks could: mark them first." if others else ""
        if not orders:
            advice = busy or f" Put the cursor on a target first: {cap('t')} finds one."
            raise HexfrontError(f"No free unit can fire at an enemy in {where}.{advice}")
        self._plot(orders)
        self.sitting.say(f"Firing at {where}: {' '.join(orders)}.{busy}")

    def _fire_at_will(self) -> None:
        orders = plot_groups.fire_at_will(self.decision, self.marked_or_pending())
        if not orders:
            raise HexfrontError("No unit without a task has a target.")
        self._plot(orders)

    def _repeat(self) -> None:
        orders = plot_groups.repeated(self.decision, self.marked_or_pending(), self.bound)
        if not orders:
            raise HexfrontError("No unit without a task has a plot or a destination from last turn.")
        self._plot(orders)

    def _clear(self) -> None:
        ids = self.chosen()
        remember(self.sitting, dict.fromkeys(ids))
        self.sitting.orders.give(
            *(f"unplot {id}" for id in ids if id in self.decision.plots and self.rows[id].able)
        )
        self.take(self.decision, False)

    def preview(self) -> Preview:
        id, sheet = self.current, self.decision
        if not id:
            return Preview()
        key = id, self.aiming, self.weapon
        if key not in self._backdrops:
            self._backdrops[key] = backdrop(sheet, *key)
        back = self._backdrops[key]
        if other := self._selects():
            return Preview([line(f"Enter: go to {self.view.name_of(self.view.own[other])}")], back.marks)
        if tasks := self._tasks(self.cursor):
            return fire_preview(sheet, id, back, tasks, self.cursor, self.weapon)
        return move_preview(sheet, id, back, self._pointed())
