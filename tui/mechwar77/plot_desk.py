"""The plot sheet (5.0)."""

from collections.abc import Iterable, Mapping
from functools import partial

from engine.core.decisions import split
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.names import counted
from engine.mechwar77.combat import impact_zone
from engine.mechwar77.journeys import Journey
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.state import SMOKE, Task, Unit
from engine.mechwar77.view import marks as unit_marks
from engine.mechwar77.view import plot_order
from tui.desks import Preview
from tui.hexmap import Mark
from tui.mechwar77.aiming import Aim, aim_text, best_aim, endangers_friends
from tui.mechwar77.charts import InUse
from tui.mechwar77.destinations import (
    Destination,
    destinations,
    far_preview,
    has_arrived,
    reach_marks,
    remember,
)
from tui.mechwar77.hex_pane import plot_text
from tui.mechwar77.sightlines import line_marks
from tui.menu import after
from tui.text import BAD, Key, line
from tui.unit_desk import Row, UnitDesk

DIRECT: tuple[Task, ...] = ("DF", "CA")
ANY_FIRE: tuple[Task, ...] = (*DIRECT, "IF")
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
        self._backdrops: dict[object, tuple[dict[Hex, Mark], Journey | None]] = {}
        super().take(decision, first)

    def list_rows(self) -> list[Row]:
        sheet, able, rows = self.decision, set(self.decision.rows()), []
        for id, unit in self.view.own.items():
            if id in able or (unit.hex and not unit.carrier):
                task, bound = plot_text(sheet.plots.get(id)), self._destination(id)
                notes = [task or "..."] * (id in able) + [f">{bound}"] * bool(bound and task in ("", "MV"))
                notes += [f"+{unit.passenger}"] * bool(unit.passenger)
                notes += [mark for mark in unit_marks(unit) if mark not in ("face down", "hidden", "dummy")]
                text = f"{unit.type:<6}{label(unit.hex) if unit.hex else '-':<5}{' '.join(notes)}"
                rows.append(
                    Row(id, unit.type, unit.hex, text, id in able and not (task or unit.carrier), id in able)
                )
        for id, battery in sheet.batteries.items():
            task, kind = plot_text(sheet.plots.get(id)), "air" if battery.air else "arty"
            text = f"{kind:<6}{f'{battery.strength}H':<5}{task or ('...' if id in able else '-')}"
            rows.append(Row(id, kind, NOWHERE, text, id in able and not task, id in able))
        return rows

    @property
    def unit(self) -> Unit | None:
        return self.view.own.get(self.current)

    def select(self, id: str) -> None:
        self.aiming, self.weapon = (), ""
        super().select(id)

    def cancel(self) -> None:
        if self.aiming or self.weapon:
            self.aiming, self.weapon = (), ""
        else:
            super().cancel()

    def _destination(self, id: str) -> Destination | None:
        bound = self.bound.get(id)
        return None if bound is None or has_arrived(self.view, self.view.own[id], bound) else bound

    def prompt(self) -> str:
        if not self.current:
            return "You have nothing on the map to plot for. Press d."
        unit, left = self.unit, sum(row.pending for row in self.rows.values())
        name = (
            f"{self.view.name_of(unit)} ({self.view.type(unit).figures(unit.depleted)})"
            if unit
            else f"{self.current} ({self.decision.batteries[self.current]})"
        )
        if self.aiming:
            return f"{self.who(name)}: aim {_AIMING[self.aiming]}."
        return f"{self.who(name)}: plot a task. " + (
            f"{left} still without." if left else "All have one: d when ready."
        )

    def keys(self) -> list[Key]:
        return [
            Key(
                "enter",
                "plot",
                "Fire at the enemy under the cursor, or move toward an empty hex",
                self._enter,
            ),
            Key("m", "move", "Plot MV; with the cursor elsewhere, that hex is its destination", self._move),
            Key("f", "fire", "Aim direct fire or a close assault", partial(self._begin, DIRECT)),
            Key("c", "", "Aim a close assault", partial(self._begin, ("CA",))),
            Key("o", "opp.", "Aim a lane of opportunity fire", partial(self._begin, ("OF",))),
            Key("i", "indirect", "Aim indirect fire", partial(self._begin, ("IF",))),
            Key("s", "", "Aim smoke", partial(self._begin, ("IF",), SMOKE)),
            Key(
                "b",
                "",
                "Plot counterbattery",
                lambda: self._plot({id: f"plot {id} CB" for id in self.chosen()}),
            ),
            Key("t", "target", "The next enemy that it can fire at, best odds first", self._next_target),
            Key("w", "weapon", "Change the weapon or pattern", self._change_weapon),
            Key(
                "e",
                "all fire",
                "All who can, and have no task or are marked, fire at this hex",
                self._all_fire,
            ),
            Key(
                "a", "", "All who have no task, or are marked, fire at their best target", self._fire_at_will
            ),
            Key(
                "M",
                "all move",
                "All who have no task plot MV; an empty hex under the cursor is kept as their destination",
                self._all_move,
            ),
            Key("r", "repeat", "Repeat last turn's plots, and keep moving to destinations", self._repeat),
            Key("x", "clear", "Rub out the task and the destination", self._clear),
            *super().keys(),
        ]

    # Orders

    def _plot(self, orders: Mapping[str, str | Refusal]) -> list[str]:
        """Gives those that are legal, and says why the others are not."""
        checked = {
            id: o if isinstance(o, Refusal) else self.decision.refusal(split(o)) or o
            for id, o in orders.items()
        }
        legal = {id: order for id, order in checked.items() if isinstance(order, str)}
        refusals = [order for order in checked.values() if isinstance(order, Refusal)]
        if not legal:
            raise IllegalOrder(
                refusals[0] if refusals else Refusal("", "No unit without a task can do that.")
            )
        self.sitting.give(*legal.values())
        self.aiming, self.weapon = (), ""
        self.ordered()
        done = (
            next(iter(legal.values()))
            if len(legal) == 1
            else f"{counted(len(legal), 'plot')}: {' '.join(legal)}"
        )
        if len(checked) > 1:
            self.sitting.say(
                f"{done}. " + f"{len(refusals)} could not. {''.join(map(str, refusals[:1]))}" * bool(refusals)
            )
        return list(legal)

    def _tasks(self, hex: Hex) -> tuple[Task, ...]:
        """What Enter would plot at a hex, if it is fire."""
        hostile = any(other.side != self.decision.side for other in self.view.at(hex))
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
        if tasks[0] in DIRECT and self.cursor not in self._targets(self.current, tasks):
            self._next_target()

    def _targets(self, id: str, tasks: tuple[Task, ...]) -> dict[Hex, Aim]:
        hexes = sorted({enemy.hex for enemy in self.view.on_map(1 - self.decision.side)})
        aims = (aim for hex in hexes if isinstance(aim := self._aim(id, tasks, hex), Aim))
        return {aim.plot.hex: aim for aim in sorted(aims, key=lambda aim: aim.worth, reverse=True)}

    def _next_target(self) -> None:
        targets = list(
            self._targets(
                self.chosen()[0] if self.marked else self.current or self.chosen()[0], self.aiming or ANY_FIRE
            )
        )
        if not targets:
            self.aiming = () if "CA" in self.aiming else self.aiming
            raise HexfrontError("It has no enemy to fire at. With the cursor on one, you are told why not.")
        self.sitting.look_at(after(self.cursor, targets))

    def _change_weapon(self) -> None:
        id, sheet = self.chosen()[0], self.decision
        plot, tasks = sheet.plots.get(id), self._tasks(self.cursor)
        # With the cursor on a new target, it is the shot in view that changes, and not the one plotted.
        if plot and plot.task != "MV" and not self.aiming and (not tasks or self.cursor == plot.hex):
            words = (
                sheet.usable_weapons(id, plot.task, plot.hex)
                if plot.hex
                else sheet.weapon_words(id, plot.task)
            )
            aimed = label(plot.hex) if plot.hex else ""
            self.sitting.give(f"plot {id} {plot.task} {aimed} {after(plot.weapon, words or [plot.weapon])}")
            return
        task = (tasks or DIRECT)[0]
        if refusal := sheet.task_refusal(id, task):
            raise IllegalOrder(refusal)
        aim = self._aim(id, tasks or DIRECT, self.cursor)
        self.weapon = after(
            self.weapon or (aim.plot.weapon if isinstance(aim, Aim) else ""), sheet.weapon_words(id, task)
        )

    def _send(self, ids: Iterable[str], wanted: bool) -> None:
        """Plot MV, and with `wanted` keep the cursor's hex as the destination."""
        hex = self.cursor
        moving = self._plot({id: f"plot {id} MV" for id in ids})
        if wanted and hex in self.view.board.hexes:
            remember(self.sitting, dict.fromkeys(moving, Destination(hex)))
            self.take(self.decision, False)

    def _on_friend(self) -> bool:
        return any(unit.side == self.decision.side for unit in self.view.at(self.cursor))

    def _move(self) -> None:
        self._send(self.chosen(), not self._on_friend())

    def _free(self) -> list[str]:
        return self.chosen() if self.marked else [id for id, row in self.rows.items() if row.pending]

    def _all_move(self) -> None:
        self._send(
            (id for id in self._free() if id in self.view.own),
            not self._on_friend() and self.unit is not None,
        )

    def _safe(self, aim: Aim | Refusal) -> bool:
        return isinstance(aim, Aim) and bool(aim.shots) and not endangers_friends(self.decision, aim.plot)

    def _all_fire(self) -> None:
        aims = {id: self._aim(id, ANY_FIRE, self.cursor) for id, row in self.rows.items() if row.able}
        able = {id: aim for id, aim in aims.items() if isinstance(aim, Aim) and self._safe(aim)}
        orders = {id: able[id].order for id in self._free() if id in able}
        busy = f" {len(able) - len(orders)} with other tasks could: mark them first." * (
            len(able) > len(orders)
        )
        if not orders:
            raise HexfrontError(f"No free unit can fire at an enemy in {label(self.cursor)}.{busy}")
        hex = self.cursor
        self._plot(orders)
        self.sitting.say(f"Firing at {label(hex)}: {' '.join(orders)}.{busy}")

    def _fire_at_will(self) -> None:
        best = {
            id: next(filter(self._safe, self._targets(id, ANY_FIRE).values()), None) for id in self._free()
        }
        self._plot({id: aim.order for id, aim in best.items() if aim})

    def _repeat(self) -> None:
        last, orders = self.view.secrets.last_plots, {}
        for id in self._free():
            arrived = id in self.bound and not self._destination(id)
            if self._destination(id) and (id not in last or last[id].task == "MV"):
                orders[id] = f"plot {id} MV"
            elif id in last and not (arrived and last[id].task == "MV"):
                orders[id] = plot_order(id, last[id])
        if not orders:
            raise HexfrontError("No unit without a task has a plot or a destination from last turn.")
        self._plot(orders)

    def _clear(self) -> None:
        ids = self.chosen()
        remember(self.sitting, dict.fromkeys(ids))
        self.sitting.give(*(f"unplot {id}" for id in ids if id in self.decision.plots and self.rows[id].able))
        self.take(self.decision, False)

    # Previews

    def _backdrop(self) -> tuple[dict[Hex, Mark], Journey | None]:
        """All that the current unit could aim at or reach."""
        id, unit, sheet = self.current, self.unit, self.decision
        key = id, self.aiming, self.weapon
        if key not in self._backdrops:
            marks, journey = {}, None
            tasks = self.aiming or (ANY_FIRE if unit else ("IF",))
            if tasks[0] in ("OF", "IF") and not sheet.task_refusal(id, tasks[0]):
                marks = dict.fromkeys(sheet.targets(id, tasks[0]), Mark("seen"))
            elif (
                unit and unit.hex and not self.aiming and not sheet.task_refusal(id, "MV") and not unit.inside
            ):
                journey = Journey(self.view, unit)
                marks = reach_marks(journey, costs=False)
            marks |= dict.fromkeys(self._targets(id, tasks), Mark("target"))
            self._backdrops[key] = marks, journey
        return self._backdrops[key]

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        (marks, journey), unit, sheet, hex = self._backdrop(), self.unit, self.decision, self.cursor
        if other := self._selects():
            return Preview([line(f"Enter: go to {self.view.name_of(self.view.own[other])}")], marks)
        if tasks := self._tasks(hex):
            return self._fire_preview(tasks, marks)
        if refusal := sheet.task_refusal(self.current, "MV"):
            return Preview([line(str(refusal), BAD)], marks)
        if journey is None or unit is None or self._on_friend() or hex not in self.view.board.hexes:
            count = sum(mark.tint == "target" for mark in marks.values())
            told = (
                f"It can fire at {counted(count, 'hex').replace('hexs', 'hexes')}: t goes through them."
                if count
                else "It has no target."
            )
            return Preview(
                [line(f"Enter: plot MV. Put the cursor on an empty hex to give it a destination. {told}")],
                marks,
            )
        way = far_preview(journey, hex)
        return Preview(
            [line(f"Enter: plot MV, bound for {label(hex)}: {way.lines[0].plain}.")], {**marks, **way.marks}
        )

    def _fire_preview(self, tasks: tuple[Task, ...], marks: dict[Hex, Mark]) -> Preview:
        unit, hex, sheet = self.unit, self.cursor, self.decision
        aim = self._aim(self.current, tasks, hex)
        drawn = Preview()
        if isinstance(aim, Aim) and aim.plot.task == "IF":
            drawn = Preview((), dict.fromkeys(impact_zone(self.view, hex, aim.plot.weapon), Mark("path")))
        elif unit and unit.hex and unit.hex != hex and tasks != ("IF",):
            drawn = line_marks(
                self.view, unit.hex, hex, "lane" if tasks == ("OF",) else "path", not isinstance(aim, Aim)
            )
        marks = {
            **marks,
            **drawn.marks,
            **{hex: mark for hex, mark in marks.items() if mark.tint == "target"},
        }
        if isinstance(aim, Refusal):
            return Preview([line(str(aim), BAD)], marks, drawn.hexsides)
        lit = InUse(aim.shots[0].working) if aim.shots else None
        return Preview([line(f"Enter: {aim_text(sheet, aim)}")], marks, drawn.hexsides, lit)
