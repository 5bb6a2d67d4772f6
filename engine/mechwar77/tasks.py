"""What may be plotted (5.0): the tasks, weapons and targets that are open to a side."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.mechwar77 import artillery, combat, spotting
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import LOOSE, SMOKE, TIGHT, Plot, Task, Unit
from engine.mechwar77.view import SideView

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


class Tasks:
    def __init__(self, view: SideView) -> None:
        self.view, self.side = view, view.eye
        self.plots = view.secrets.plots
        self.batteries = artillery.batteries(view, view.eye)

    def rows(self) -> list[str]:
        """The units and batteries that can take a plot."""
        return [id for id in (*self.view.own, *self.batteries) if not self.row_refusal(id)]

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
        if refusal := self.row_refusal(id):
            return refusal
        if id in self.batteries:
            case = "15.23" if task == "CB" else "15.11"
            return None if task == "IF" else Refusal(case, "Off-board fire is plotted as IF only.")
        view, unit = self.view, self.view.own[id]
        name, kind = view.name_of(unit), view.type(unit)
        if task == "MV":
            return self._move_refusal(unit)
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
        view, name = self.view, self.view.name_of(unit)
        passenger = view.passenger(unit)
        if unit.carrier:
            return Refusal("9.6", f"{name} is mounted: one MV for its carrier covers both.")
        if unit.pinned:
            return Refusal("6.82", f"{name} is pinned, and cannot move this turn.")
        if view.type(unit).headquarters:
            return Refusal("21.7", "The headquarters never moves.")
        if passenger and view.plot(passenger):
            return Refusal("23", f"{name} must stand still while its passenger fires.")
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

    def targets(self, id: str, task: Task) -> Iterator[Hex]:
        """The legal target hexes, found lazily so that asking for the first is cheap."""
        view, unit = self.view, self.view.own.get(id)
        reach = view.type(unit).longest_range if unit else spotting.UNLIMITED
        hexes: Iterable[Hex]
        if task == "IF":
            if unit is None:
                return iter(self._spotted)
            weapon = combat.weapons(view, unit)[TIGHT]
            return (hex for hex in self._spotted if not combat.range_refusal(view, unit, weapon, hex))
        assert unit is not None
        if task == "OF":
            return self._lane_ends(unit)
        hexes = (hex for hex in self._enemy_hexes if view.grid.distance(unit.hex, hex) <= reach)
        return (hex for hex in hexes if self.usable_weapons(id, task, hex))

    def tasks(self, id: str) -> Iterator[Task]:
        for task in TASKS:
            if not self.task_refusal(id, task) and (task not in AIMED or self._has_target(id, task)):
                yield task

    def _can_act(self, id: str) -> bool:
        """Whether a row has any task. The tasks that are quickest to judge come first."""
        if id in self.batteries:
            return self._spots_any
        if not self._move_refusal(self.view.own[id]):
            return True
        return (not self.task_refusal(id, "OF") and self._has_target(id, "OF")) or any(self.tasks(id))

    def _has_target(self, id: str, task: Task) -> bool:
        """Tries the nearest hexes first, which nearly always spares working out all that can be seen."""
        view, unit = self.view, self.view.own.get(id)
        if unit is None:
            return self._spots_any
        if task in ("IF", "OF"):
            words = self.weapon_words(id, task)
            plots = (Plot(task, hex, word) for hex in view.board.neighbours(unit.hex) for word in words)
            if any(not self.aim_refusal(id, plot) for plot in plots):
                return True
        return next(self.targets(id, task), None) is not None

    def _lane_ends(self, unit: Unit) -> Iterator[Hex]:
        view = self.view
        spans = [(w.minimum_range, w.range) for w in combat.weapons(view, unit).values()]
        reach = min(max(far for _, far in spans), spotting.visibility(view))
        if view.type(unit).helicopter:
            seen = [hex for hex in view.grid.within(unit.hex, reach) if hex in view.board.hexes]
        else:
            seen = spotting.visible_from(view, unit.hex, reach)
        for hex in seen:
            distance = view.grid.distance(unit.hex, hex)
            if distance and any(near <= distance <= far for near, far in spans):
                yield hex

    @cached_property
    def _spots_any(self) -> bool:
        return bool(spotting.observers(self.view, self.side) or self._spotted)

    @cached_property
    def _spotted(self) -> list[Hex]:
        return spotting.spotted_hexes(self.view, self.side)

    @cached_property
    def _enemy_hexes(self) -> list[Hex]:
        return sorted({unit.hex for unit in self.view.on_map(1 - self.side)})
