"""The Mutual Plot Phase (5.0): each side's secret plot sheet."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from engine.core.decisions import DONE, END, Decision, Words
from engine.core.errors import Refusal
from engine.core.eyes import SIDES, Side, only
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from engine.core.names import counted
from engine.mechwar77 import artillery, combat, spotting
from engine.mechwar77.events import MultipleRolled
from engine.mechwar77.play import AskFor, Play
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


class PlotSheet(Decision):
    kind, case = "plot", "5.0"
    prompt = "Plot a task for each unit that is to move or fire."
    usage = (
        "plot UNIT MV",
        "plot UNIT DF|OF|CA HEX [G|M|R|T|L]",
        "plot UNIT|BATTERY IF HEX [T|L|S]",
        "plot UNIT CB [T|L]",
        "unplot UNIT",
        DONE,
    )
    second_thoughts = frozenset({"unplot"})

    def __init__(self, view: SideView) -> None:
        self.view, self.side = view, view.eye
        self.plots = view.secrets.plots
        self.batteries = artillery.batteries(view, view.eye)
        self.cap = 2 * (len(view.own) + len(self.batteries))

    # What may be plotted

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

    # The notation

    def read(self, words: Words) -> Plot | Refusal:
        """The plot that `plot ID TASK ...` stands for."""
        task = next((task for task in TASKS if words[2:3] == [task]), None)
        if task is None:
            return self.misread()
        id, rest = words[1], list(words[3:])
        if refusal := self.task_refusal(id, task):
            return refusal
        if task == "MV":
            return Refusal("5.2", "MV takes no hex: the path is chosen when moving.") if rest else Plot(task)
        hex = NOWHERE
        if task in AIMED:
            hex = (parse_hex(rest.pop(0)) if rest else None) or NOWHERE
            if hex not in self.view.board.hexes:
                return Refusal("5.0", f"{task} needs one target hex that is in play.")
        allowed = self.weapon_words(id, task)
        if len(rest) > 1:
            return self.misread()
        if rest == [SMOKE] and task != "IF":
            return Refusal("19.21", "Smoke is fired only as IF, by mortars, guns and off-board fire.")
        if rest and rest[0] not in allowed:
            return Refusal(
                self._weapon_case(id, task), f"For this {task} the choice is {' or '.join(allowed)}."
            )
        tried = rest or ([TIGHT] if TIGHT in allowed else allowed)  # 6.21
        plots = [Plot(task, hex, word) for word in tried]
        refusals = [self.aim_refusal(id, plot) if hex else None for plot in plots]
        legal = [plot for plot, refusal in zip(plots, refusals, strict=True) if not refusal]
        if len(legal) > 1:
            return Refusal("6.28", f"Say which class fires: {' or '.join(allowed)}.")
        if not legal:
            reasons = dict.fromkeys(refusal.reason for refusal in refusals if refusal)
            return Refusal(next(refusal.case for refusal in refusals if refusal), " ".join(reasons))
        return legal[0]

    def _weapon_case(self, id: str, task: Task) -> str:
        if id in self.batteries:
            return "16.21" if self.batteries[id].air else "15.11"
        if self.view.type(self.view.own[id]).indirect:
            return "6.58" if task == "OF" else "6.21"
        return "6.27" if self.view.own[id].depleted else "6.28"

    def refusal(self, words: Words) -> Refusal | None:
        match words:
            case ["done"]:
                return None
            case ["unplot", id]:
                return self.row_refusal(id) or (
                    None if id in self.plots else Refusal("5.0", f"{id} has no plot.")
                )
            case ["plot", _, *_]:
                plot = self.read(list(words))
                return plot if isinstance(plot, Refusal) else None
        return self.misread()

    def choices(self, words: Words) -> Sequence[str]:
        if not words:
            free = any(
                self._can_act(id) for id in (*self.view.own, *self.batteries) if not self.row_refusal(id)
            )
            return ["plot"] * free + ["unplot"] * bool(self.choices(["unplot"])) + [DONE]
        if list(words) == ["unplot"]:
            return [id for id in sorted(self.plots) if not self.row_refusal(id)]
        if words[0] != "plot":
            return [END]
        if len(words) == 1:
            return [id for id in self.rows() if self._can_act(id)]
        id = words[1]
        if len(words) == 2:
            return list(self.tasks(id))
        task = next((task for task in TASKS if task == words[2]), None)
        if task is None or self.task_refusal(id, task):
            return []
        if len(words) == 3 and task in AIMED:
            return [label(hex) for hex in self.targets(id, task)]
        if len(words) == 3 and task == "CB":
            return self.weapon_words(id, task)
        if len(words) == 4 and task in AIMED and (hex := parse_hex(words[3])) in self.view.board.hexes:
            usable = self.weapon_words(id, task) if task == "IF" else self.usable_weapons(id, task, hex or 0)
            return [END] if len(self.weapon_words(id, task)) == 1 else usable
        return [END]

    def forfeits(self) -> list[str]:
        idle = [id for id in self.rows() if id not in self.plots and self._can_act(id)]
        units = [id for id in idle if id in self.view.own and not self.view.own[id].carrier]
        armed = [id for id in units if "DF" in self.tasks(id)]
        guns = [id for id in idle if id in self.batteries]
        lines = [
            (units, f"{counted(len(units), 'unit')} will do nothing"),
            (armed, f"{len(armed)} of them could fire at a target"),
            (guns, f"{counted(len(guns), 'off-board mission')} will go unused"),
        ]
        return [f"{text}: {' '.join(ids)}" for ids, text in lines if ids]

    def reversible(self, words: Words) -> bool:
        return True


class Plotting(AskFor, tag="plot"):
    def decision(self, view: SideView) -> Decision:
        return PlotSheet(view)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        plots = game.state.secrets[side].plots
        if words[0] == DONE:
            self.close(side)
        elif words[0] == "unplot":
            del plots[words[1]]
        else:
            sheet = game.decision(side)
            assert isinstance(sheet, PlotSheet)
            plot = sheet.read(words)
            assert isinstance(plot, Plot)
            plots[words[1]] = plot  # 5.3: one task each, so a new plot replaces the old

    def run(self, game: Play) -> None:
        for side in SIDES:
            if game.state.tallies[side].multiplying:  # 15.33: now the enemy may see the die
                shown = MultipleRolled(game.sides[side], game.state.secrets[side].multiple)
                game.tell(shown, ~only(side) & 0b1111)
