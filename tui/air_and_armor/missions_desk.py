"""Declaring missions (4.2) and reserve moves (8.5): the group, and then its objective."""

from collections.abc import Iterator
from functools import partial

from engine.air_and_armor import missions
from engine.air_and_armor.firepower import firing_hexes
from engine.air_and_armor.journeys import Journey
from engine.air_and_armor.missions import Group, group_of
from engine.air_and_armor.play import Question
from engine.air_and_armor.reaction import could_react
from engine.air_and_armor.reinforcements import entries
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.state import ATTACKS, NAMES, TASKS, Task, Unit
from engine.core.decisions import DONE
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.names import counted
from tui.air_and_armor.bridges_desk import BridgesDesk
from tui.air_and_armor.forecasts import attack_text
from tui.air_and_armor.marching import firing_post, marching_orders
from tui.air_and_armor.move_desk import MoveDesk
from tui.air_and_armor.order_desk import UnitOrderDesk, figures
from tui.air_and_armor.roster import CODES, points_text
from tui.desks import Preview
from tui.destinations import Destination, destinations, remember, to_the_cursor
from tui.hexmap import Mark
from tui.keymap import cap
from tui.menu import after
from tui.text import BAD, LINE, Key, line
from tui.unit_desk import Row


def _declaration(task: Task, group: Group, terms: str) -> str:
    """A long list of units goes last, so that a narrow screen cuts that and not the terms."""
    ids = " ".join(unit.id for unit in group.units)
    text = f"Enter: {NAMES[task]} by {ids}{terms}."
    return (
        text
        if len(text) <= LINE
        else f"Enter: {NAMES[task]} by {counted(len(group.units), 'unit')}{terms}: {ids}."
    )


class MissionsDesk(UnitOrderDesk):
    sheet_title = "Missions"
    heading = "id     steps  hex  may"
    ends = "your missions"
    aiming: Task | None = None  # the mission whose objective is being chosen

    def take(self, decision: Question, first: bool) -> None:
        self.aiming, self.bound = None, destinations(self.sitting)
        self._previews: dict[object, Preview] = {}
        super().take(decision, first)

    def list_rows(self) -> list[Row]:
        view, side, rows = self.view, self.decision.side, []
        offered = [task for task in TASKS if task in self.decision.verbs]
        self.tasks: dict[str, list[Task]] = {}
        leading = {
            unit.id: [task for task in offered if isinstance(group_of(view, side, task, [unit.id]), Group)]
            for unit in view.of(side)
        }
        for unit in view.of(side):
            kind, tasks = view.type(unit), leading[unit.id]
            ours = kind.formation in view.active_formations() or not view.state.acting
            # Those that can only join another's mission are listed too (4.31, 8.52).
            joins = side == NATO or (kind.independent and (ours or kind.army_level))  # 4.53
            if tasks or (joins and not unit.used and unit.hex):
                self.tasks[unit.id] = tasks
                notes = [
                    *(CODES[task] for task in tasks),
                    *(each.note for each in [self.bound.get(unit.id)] if each),
                ]
                follows = (
                    isinstance(group_of(view, side, task, [lead, unit.id]), Group)
                    for lead, led in leading.items()
                    for task in led
                )
                text = f"{figures(view, unit)}{' '.join(notes) or ('join' if any(follows) else '-')}"
                rows.append(
                    Row(
                        unit.id,
                        kind.parent or kind.key,
                        unit.hex,
                        text,
                        bool(tasks) and ours,
                        bool(tasks) or ours,
                    )
                )
        return sorted(rows, key=self._rank)

    def _rank(self, row: Row) -> tuple[bool, ...]:
        """Guns and HQs come last, so that Enter does not march them off by default."""
        kind = self.view.type(self.view.units[row.id])
        return not row.pending, not kind.parent, kind.kind in ("artillery", "hq")

    def select(self, id: str) -> None:
        self.aiming = None
        super().select(id)

    def cancel(self) -> None:
        if self.aiming:
            self.aiming = None
        else:
            super().cancel()

    def spent(self) -> list[Hex]:
        return []

    # The group

    def _ids(self) -> list[str]:
        """For the Pact, one lead unit stands for its regiment: the current one, if it is of it (4.48)."""
        ids = sorted(self.chosen(), key=lambda id: id != self.current)
        parents = [self._led_by(id) or id for id in ids]
        return [id for at, id in enumerate(ids) if parents.index(parents[at]) == at]

    def _led_by(self, id: str) -> str:
        """The Pact regiment that the unit would lead; an airmobile unit leads none (30.33)."""
        regiment = self.view.type(self.view.units[id]).parent
        return regiment * (self.decision.side == PACT and not missions.leaderless(self.view, regiment))

    def _group(self, task: Task) -> Group | Refusal:
        return group_of(self.view, self.decision.side, task, self._ids())

    def _usual_task(self) -> Task:
        tasks = self.tasks.get(self.current) or [task for task in TASKS if task in self.decision.verbs]
        # Airmobile units may also march whatever their plot (30.33), but the plot is what was paid for.
        plot = self.current and self.view.secrets.plots.get(
            self.view.type(self.view.units[self.current]).parent
        )
        return plot.task if plot and plot.task in tasks else tasks[0]

    def _begin(self, task: Task) -> None:
        if isinstance(group := self._group(task), Refusal):
            raise IllegalOrder(group)
        if task not in ATTACKS:
            aim, pointing = self.cursor, not self.view.at(self.cursor)
            self._declare(task, "")
            if pointing and isinstance(self.sitting.desk, MoveDesk):
                self.sitting.look_at(aim)  # the player has already said where to
        else:
            self.aiming = task
            if not self._objective():
                self._next_objective()

    def _declare(self, task: Task, objective: str) -> None:
        self.sitting.orders.give(" ".join([task, *self._ids(), objective]))
        self.marked = set()

    def _enter(self) -> None:
        if self.aiming and not self._objective():
            raise IllegalOrder(Refusal("10.1", self._aim_wanted()))
        if self.aiming:
            self._declare(self.aiming, self._objective())
        elif not self.marked and (other := self.other_here()) and self.rows[self.current].hex != self.cursor:
            self.select(other)
        else:
            self._begin(self._usual_task())

    def _mark_stack(self) -> None:
        here = [row for row in self.rows.values() if row.hex == self.cursor]
        self.marked |= {row.id for row in here if row.able} or {row.id for row in here}

    def _mark(self) -> None:
        """On the map it also takes a unit that an assault could only borrow (4.31)."""
        here = [row for row in self.rows.values() if row.hex == self.cursor]
        if here and not self.on_sheet and not any(row.able or row.id == self.current for row in here):
            self.current = here[0].id
        super()._mark()

    def _mark_independents(self) -> None:
        ids, task = self._ids(), self.aiming or self._usual_task()
        free = (id for id in self.rows if self.view.type(self.view.units[id]).independent and id not in ids)
        able = [
            id for id in free if isinstance(group_of(self.view, self.decision.side, task, [*ids, id]), Group)
        ]
        self.marked |= {*ids, *able}

    # The objective

    def _objective(self) -> str:
        hex = label(self.cursor)
        return hex if hex in missions.objectives(self.view, self.decision.side) else ""

    def _aim_wanted(self) -> str:
        return f"Put the cursor on an enemy, or press {cap('x')} for no objective."

    def _next_objective(self) -> None:
        view, lead = self.view, self.view.units[self.chosen()[0]].hex or self.cursor
        hexes = [int(word) for word in missions.objectives(view, self.decision.side) if "/" not in word]
        if hexes:
            self.sitting.look_at(after(self.cursor, sorted(hexes, key=partial(view.grid.distance, lead))))

    def _bridge(self) -> None:
        if self.aiming:
            task, near = self.aiming, [each for each in self.view.bridges() if label(self.cursor) in each]
            self.choose(
                "Which bridge is the objective?",
                {each: partial(self._declare, task, each) for each in near or self.view.bridges()},
            )
        elif refusal := self.decision.refusal(["blow", "all"]):
            raise IllegalOrder(refusal)
        else:
            BridgesDesk.open(self)

    # Many marches at once

    def _march_all(self, onward: bool) -> None:
        """With `onward`, to the destinations that they have; otherwise to the cursor."""
        view, task = self.view, "march" if "march" in self.decision.verbs else "reserve"
        ids = self.chosen() if self.marked else [id for id, row in self.rows.items() if row.pending]
        ids = [id for id in ids if task in self.tasks[id] and (not onward or self._is_short(view.units[id]))]
        ids = [id for id in ids if view.units[id].hex or entries(view, view.units[id])]  # the rest fly in
        if not ids:
            raise HexfrontError(f"No unit{' that has a destination' * onward} is free to move.")
        if self.decision.side == NATO and (refusal := self.decision.refusal([task, *ids])):
            raise IllegalOrder(refusal)  # for want of command points, before any destination is kept
        if not onward:
            remember(self.sitting, dict.fromkeys(ids, to_the_cursor(self.sitting)))
        self.marked = set()
        self.sitting.orders.give_each(
            self._marches(task, ids, destinations(self.sitting)), {self.decision.kind, "move"}
        )

    def _is_short(self, unit: Unit) -> bool:
        return unit.id in self.bound and self.bound[unit.id].hex != unit.hex

    def _marches(self, task: str, ids: list[str], bound: dict[str, Destination]) -> Iterator[str]:
        """One mission for each regiment, and one for all the rest."""
        view, groups = self.view, dict[str, list[str]]()
        for id in ids:
            regiment = view.type(view.units[id]).parent * (self.decision.side == PACT)
            groups.setdefault(regiment, []).append(id)
        for regiment, members in groups.items():
            order = [task, *members[: 1 if self._led_by(members[0]) else None]]
            yield " ".join(order)
            yield from marching_orders(
                self.sitting, bound | dict.fromkeys(self._regiment(regiment), bound[members[0]])
            )
            if (decision := self.sitting.decision) and decision.kind == "move":
                yield DONE

    def _regiment(self, regiment: str) -> list[str]:
        return [id for id, kind in self.view.theatre.type_of.items() if regiment and kind.parent == regiment]

    # On screen

    def prompt(self) -> str:
        if self.aiming:
            return f"{NAMES[self.aiming].capitalize()}: choose the objective. [10.1]"
        if len(active := self.view.active_formations()) > 1:  # their full names would not fit the line
            return f"Give {' or '.join(active)} a mission, or press {cap('d')}."
        return self.question()

    def keys(self) -> list[Key]:
        verbs, aiming = self.decision.verbs, self.aiming
        if aiming:
            own = [
                Key("t", "next enemy", "The next objective, the nearest first", self._next_objective),
                Key(
                    "x",
                    "no objective",
                    "Declare it with no objective, to infiltrate",
                    partial(self._declare, aiming, ""),
                ),
                Key("b", "bridge", "Make a bridge the objective", self._bridge),
            ]
        else:
            own = [
                Key(task[0], task, f"Give the group a {NAMES[task]} mission", partial(self._begin, task))
                for task in TASKS
                if task in verbs
            ]
            own += [
                Key(
                    "e",
                    "all march here",
                    "All who may march, or the marked, head for the cursor",
                    partial(self._march_all, False),
                ),
                Key(
                    "M",
                    "march on" * bool(self.bound),
                    "All who have a destination march on toward it",
                    partial(self._march_all, True),
                ),
            ]
            own += [Key("b", "bridges", "Fire set charges", self._bridge)] * (
                self.decision.side == NATO and "blow" in verbs
            )
        return [
            Key("enter", "declare", "Declare the mission that the line above shows", self._enter),
            *own,
            Key("k", "", "Mark the stack under the cursor", self._mark_stack),
            Key(
                "i",
                "independents",
                "Mark every independent unit that may join the group",
                self._mark_independents,
            ),
            *super().keys(),
        ]

    def preview(self) -> Preview:
        if not self.current:
            return Preview()
        key = self.current, frozenset(self.marked), self.aiming, self.aiming and self._objective()
        if key not in self._previews:
            self._previews[key] = self._group_preview(self.aiming or self._usual_task())
        return self._previews[key]

    def _group_preview(self, task: Task) -> Preview:
        view, side, group = self.view, self.decision.side, self._group(task)
        if isinstance(group, Refusal):
            return Preview([line(str(group), BAD)])
        journeys = {unit.id: Journey(view, [unit], task) for unit in group.units}
        marks = (
            {hex: Mark("reach") for hex in journeys[self.current].stops} if self.current in journeys else {}
        )
        marks |= {unit.hex: Mark("path") for unit in group.units if unit.hex}
        aimed = bool(self.aiming and self._objective())
        terms = f" on {label(self.cursor)}" * aimed + f", for {len(group.paid)} CP" * bool(group.paid)
        terms += f"; {' '.join(unit.id for unit in group.left_out)} too far, and used" * bool(group.left_out)
        if not aimed:
            left = [line(f"CP left: {points_text(view, side, group.units)}")] * (side == NATO)
            text = self._aim_wanted() if self.aiming else _declaration(task, group, terms)
            return Preview([line(text), *left], marks)
        target = [self.cursor]
        posts = {unit.id: unit.hex for unit in group.units}
        for id, journey in journeys.items():
            posts[id] = self._post(journey, target, posts)
        helpers = could_react(view, 1 - side, self.cursor)
        marks |= {unit.hex: Mark("react") for unit in helpers} | {self.cursor: Mark("target")}
        terms += f"; {len(helpers)} could react" * bool(helpers)
        return Preview(
            [line(_declaration(task, group, terms)), line(attack_text(view, posts, target))], marks
        )

    def _post(self, journey: Journey, target: list[Hex], posts: dict[str, Hex]) -> Hex:
        """Where closing in would put it."""
        if journey.start in firing_hexes(self.view, target):
            return journey.start
        return firing_post(journey, target, posts) or NOWHERE
