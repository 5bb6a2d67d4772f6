"""What may be plotted (5.0): the tasks, weapons and targets that are open to a side."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce, wraps
from operator import or_
from typing import Concatenate, ParamSpec, TypeVar

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.mechwar77 import artillery, combat, spotting
from engine.mechwar77.kit import Weapon
from engine.mechwar77.masks import Mask
from engine.mechwar77.options import MOUNTED_FIRE
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import LOOSE, SMOKE, TIGHT, Plot, Task, Unit
from engine.mechwar77.view import SideView

P = ParamSpec("P")
T = TypeVar("T")
TASKS: tuple[Task, ...] = ("MV", "DF", "OF", "CA", "IF", "CB")
AIMED = ("DF", "OF", "CA", "IF")


def direct_shots(at: Situation, firer: Unit, plot: Plot) -> list[combat.Shot] | Refusal:
    """What a DF or CA plot could attack, as far as can be told while plotting."""
    enemies = [unit for unit in at.at(plot.hex) if unit.side != firer.side]
    if not enemies:
        return Refusal("6.31", f"There is no enemy in {label(plot.hex)} to fire at.")
    if at.type(firer).indirect:
        return _direct_barrage(at, firer, plot, enemies)
    # 18.32: fire may be plotted at a helicopter in the hope that it rises.
    outcomes = [combat.shots_at(at, firer, plot.weapon, plot.task, enemy, risen=True) for enemy in enemies]
    shots = [shot for outcome in outcomes if isinstance(outcome, list) for shot in outcome]
    return shots or outcomes[0]


def _direct_barrage(
    at: Situation, firer: Unit, plot: Plot, enemies: list[Unit]
) -> list[combat.Shot] | Refusal:
    weapon = combat.weapons(at, firer)[plot.weapon]
    unseen = [spotting.aim_refusal(at, firer, enemy, risen=True) for enemy in enemies]
    if refusal := combat.range_refusal(at, firer, weapon, plot.hex) or (unseen[0] if all(unseen) else None):
        return refusal
    shots = combat.barrage(at, weapon.attack, plot.weapon, plot.hex)
    if any(shot.target.side != firer.side for shot in shots):
        return shots
    harmless = combat.work_out(at, None, weapon, plot.weapon, enemies[0])
    assert isinstance(harmless, Refusal)
    return harmless


def _noted(method: Callable[Concatenate["Tasks", P], T]) -> Callable[Concatenate["Tasks", P], T]:
    """Keep the answer for the rest of the sheet: one plot has no bearing on what others are open."""

    @wraps(method)
    def recall(self: "Tasks", /, *args: P.args, **named: P.kwargs) -> T:
        key = method, args
        answer: T | None = self._notes.get(key)
        if answer is None:
            answer = self._notes[key] = method(self, *args, **named)
        return answer

    return recall


class Tasks:
    def __init__(self, view: SideView) -> None:
        self.view, self.side, secrets = view, view.eye, view.secrets
        self.plots = secrets.plots
        terms: tuple[object, ...] = (Tasks, secrets.multiple)
        if MOUNTED_FIRE in view.options:  # 23: the one way in which a plot does bear on another unit's
            paired = (id for id, unit in view.own.items() if unit.carrier or unit.passenger)
            terms += tuple((id, self.plots[id].task) for id in paired if id in self.plots)
        self._notes = view.notes.setdefault(terms, {})
        self.batteries = self._batteries()

    @_noted
    def _batteries(self) -> dict[str, artillery.Battery]:
        return artillery.batteries(self.view, self.side)

    def rows(self) -> list[str]:
        """The units and batteries that can take a plot."""
        return list(self._rows())

    @_noted
    def _rows(self) -> dict[str, None]:
        return {id: None for id in (*self.view.own, *self.batteries) if not self.row_refusal(id)}

    @_noted
    def able(self) -> Sequence[str]:
        """The rows that have any task."""
        return [id for id in self._rows() if self._can_act(id)]

    def row_refusal(self, id: str) -> Refusal | None:
        view = self.view
        if id in self.batteries:
            return None if self.batteries[id].air else artillery.call_refusal(view, self.side)
        unit = view.own.get(id)
        if unit is None and id[:1] in ("A", "C") and id[1:].isdigit():
            return Refusal(
                "15.12", f"Your off-board fire this turn is: {' '.join(self.batteries) or 'none'}."
            )
        if unit is None or unit.status not in ("on map", "waiting"):
            return Refusal("5.0", f"You have no unit {id} in play.")
        if not unit.hex and not (view.force(unit).towns and view.state.turn == 1):
            return Refusal("20.64", f"{view.name_of(unit)} is off the map, and will enter without a plot.")
        if unit.disruption:
            return Refusal("6.15", f"{view.name_of(unit)} is disrupted, and can neither move nor fire.")
        if unit.carrier and not combat.weapons(view, unit):
            return Refusal("9.4", f"{view.name_of(unit)} is mounted: plot MV for its carrier to dismount it.")
        return None

    def task_refusal(self, id: str, task: str) -> Refusal | None:
        return self.row_refusal(id) or self._task_refusal(id, task)

    def _task_refusal(self, id: str, task: str) -> Refusal | None:
        if id in self.batteries:
            case = "15.23" if task == "CB" else "15.11"
            return None if task == "IF" else Refusal(case, "Off-board fire is plotted as IF only.")
        view, unit = self.view, self.view.own[id]
        if task == "MV":
            return self._move_refusal(unit)
        name, kind = view.name_of(unit), view.type(unit)
        if unit.dummy:
            return Refusal("11.5", "A dummy can only move.")
        if not unit.hex:
            return Refusal(view.theatre.scenario.case, f"{name} is not placed yet, and may plot only MV.")
        if (carrier := view.carrier(unit)) and view.plotted(carrier, "MV"):
            return Refusal("23", f"{name} cannot fire from a carrier that is to move.")
        if task in ("IF", "CB") and not kind.indirect:
            return Refusal("6.41" if task == "IF" else "6.71", f"{name} is neither a mortar nor a field gun.")
        if not self.weapon_words(id, task):
            if task == "CA":
                return Refusal("6.61", f"{name} has no R class weapon to close assault with.")
            return Refusal("6.32", f"{name} has no attack strength.")
        return None

    def _move_refusal(self, unit: Unit) -> Refusal | None:
        view = self.view
        if unit.carrier:
            return Refusal("9.6", f"{view.name_of(unit)} is mounted: one MV for its carrier covers both.")
        if unit.pinned:
            return Refusal("6.82", f"{view.name_of(unit)} is pinned, and cannot move this turn.")
        if view.type(unit).headquarters:
            return Refusal("21.7", "The headquarters never moves.")
        if unit.passenger and unit.passenger in self.plots:
            return Refusal("23", f"{view.name_of(unit)} must stand still while its passenger fires.")
        return None

    def weapon_words(self, id: str, task: str) -> list[str]:
        if id in self.batteries:
            return artillery.patterns(self.view, self.batteries[id])
        words = list(combat.weapons(self.view, self.view.own[id]))
        if task == "CA":
            weapon = self.view.type(self.view.own[id]).weapon
            return ["R"] if "R" in words and weapon and weapon.cls == "R" else []
        if task == "OF" and LOOSE in words:
            return [TIGHT]  # 6.58
        return [*words, SMOKE] if task == "IF" else words

    def aim_refusal(self, id: str, plot: Plot) -> Refusal | None:
        """Why the target hex will not do, for a task and weapon that are allowed."""
        view, unit = self.view, self.view.own.get(id)
        if unit and plot.task in ("DF", "CA"):
            shots = direct_shots(view, unit, plot)
            return shots if isinstance(shots, Refusal) else None
        if unit:
            if plot.hex == unit.hex and plot.task == "OF":
                return Refusal("6.52", "A line of opportunity fire must lead to another hex.")
            weapon = combat.weapons(view, unit)[plot.weapon if plot.task == "OF" else TIGHT]
            if refusal := combat.range_refusal(view, unit, weapon, plot.hex):
                return refusal
            if plot.task == "OF":
                above = view.type(unit).helicopter  # 18.22
                in_sight = above and view.grid.distance(unit.hex, plot.hex) <= spotting.visibility(view)
                return None if in_sight else spotting.sight_refusal(view, unit.hex, plot.hex)
        if not spotting.is_spotted_hex(view, self.side, plot.hex):
            return Refusal("6.43" if unit else "15.13", f"None of your units spots {label(plot.hex)}.")
        return None

    def usable_weapons(self, id: str, task: Task, hex: Hex) -> list[str]:
        return [w for w in self.weapon_words(id, task) if not self.aim_refusal(id, Plot(task, hex, w))]

    def targets(self, id: str, task: Task) -> list[Hex]:
        """The legal target hexes."""
        return self.view.theatre.masks.hexes(self._targets(id, task))

    @_noted
    def _targets(self, id: str, task: Task) -> Mask:
        view, unit = self.view, self.view.own.get(id)
        if task == "IF":
            weapon = combat.weapons(view, unit)[TIGHT] if unit else None
            return self._spotted() & self._in_range(unit, weapon) if unit and weapon else self._spotted()
        if task == "OF":
            return reduce(or_, self._lane_ends(id).values(), 0)
        return view.theatre.masks.of(self._direct_targets(id, task))

    @_noted
    def tasks(self, id: str) -> Sequence[Task]:
        if id not in self._rows():
            return []
        allowed = (task for task in TASKS if not self._task_refusal(id, task))
        return [task for task in allowed if task not in AIMED or self._has_target(id, task)]

    def _can_act(self, id: str) -> bool:
        """Whether a row has any task. Moving is the quickest to judge."""
        return (id not in self.batteries and not self._move_refusal(self.view.own[id])) or bool(
            self.tasks(id)
        )

    def _has_target(self, id: str, task: Task) -> bool:
        """Nearly always answered without working out all that can be seen."""
        view, unit = self.view, self.view.own.get(id)
        if unit is None:
            return self._spots_any()
        if task in ("DF", "CA"):
            return any(self._direct_targets(id, task))
        # 11.13: nothing but fog hides a neighbour, from a lane or from the unit's own spotting.
        sees = spotting.visibility(view) and not unit.carrier and view.board.neighbours(unit.hex)
        if sees and all(w.minimum_range <= 1 <= w.range for w in combat.weapons(view, unit).values()):
            return True
        return bool(self._targets(id, task))

    def _direct_targets(self, id: str, task: Task) -> Iterator[Hex]:
        """Only the enemies that are in reach, and that nothing plainly hides, are put to the full test."""
        view, unit, masks = self.view, self.view.own[id], self.view.theatre.masks
        kind, (enemies, flying) = view.type(unit), self._enemies()
        reach = min(kind.longest_range, kind.counter.assault_range) if task == "CA" else kind.longest_range
        likely = enemies & masks.within(unit.hex, reach)
        if likely and not kind.helicopter:  # 18.22
            likely &= spotting.field_of_view(view, unit.hex) | flying | masks.within(unit.hex, 1)
        words = self.weapon_words(id, task) if likely else ()
        for hex in masks.hexes(likely):
            if not all(self.aim_refusal(id, Plot(task, hex, word)) for word in words):
                yield hex

    @_noted
    def _lane_ends(self, id: str) -> dict[str, Mask]:
        """For each weapon."""
        view, unit, masks = self.view, self.view.own[id], self.view.theatre.masks
        if view.type(unit).helicopter:
            seen = masks.within(unit.hex, spotting.visibility(view))
        else:
            seen = spotting.field_of_view(view, unit.hex)
        seen &= ~masks.bits[unit.hex]
        weapons = combat.weapons(view, unit)
        return {word: seen & self._in_range(unit, weapons[word]) for word in self.weapon_words(id, "OF")}

    def _in_range(self, unit: Unit, weapon: Weapon) -> Mask:
        """Its own hex counts as one away (18.23)."""
        within = self.view.theatre.masks.within
        too_near = within(unit.hex, weapon.minimum_range - 1) if weapon.minimum_range > 1 else 0
        return within(unit.hex, weapon.range) & ~too_near if weapon.range else 0

    @_noted
    def _spots_any(self) -> bool:
        return bool(spotting.observers(self.view, self.side) or self._spotted())

    @_noted
    def _spotted(self) -> Mask:
        return spotting.spotted_hexes(self.view, self.side)

    @_noted
    def _enemies(self) -> tuple[Mask, Mask]:
        """The hexes of them all, and of their helicopters."""
        view, of = self.view, self.view.theatre.masks.of
        enemies = view.on_map(1 - self.side)
        return of(unit.hex for unit in enemies), of(u.hex for u in enemies if view.type(u).helicopter)
