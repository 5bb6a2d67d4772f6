"""What a unit could plot at a hex, and with what odds."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.names import capitalized
from engine.mechwar77 import combat
from engine.mechwar77.combat import Shot
from engine.mechwar77.events import PATTERNS
from engine.mechwar77.indirect_fire import faces_on_target
from engine.mechwar77.kit import Weapon
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.procedure import NO_MISSILE_TARGET, checks_ammunition
from engine.mechwar77.spotting import aim_refusal
from engine.mechwar77.state import LOOSE, TIGHT, Plot, Task
from engine.mechwar77.tasks import direct_shots
from engine.mechwar77.view import plot_order
from tui.keymap import cap

DIRECT: tuple[Task, ...] = ("DF", "CA")
ANY_FIRE: tuple[Task, ...] = (*DIRECT, "IF")


class Aim(NamedTuple):
    id: str
    plot: Plot
    shots: list[Shot]
    worth: tuple[int, int]

    @property
    def order(self) -> str:
        return plot_order(self.id, self.plot)


def best_aim(sheet: PlotSheet, id: str, tasks: Sequence[Task], hex: Hex, weapon: str = "") -> Aim | Refusal:
    """The first of `tasks` that can strike `hex`, with `weapon` if the unit has it, or else its best."""
    refusals: list[Refusal] = []
    barred: list[Refusal] = []
    for task in tasks:
        if refusal := sheet.task_refusal(id, task):
            barred.append(refusal)
            continue
        words, aims = sheet.weapon_words(id, task), []
        harmful = [word for word in words if word in (TIGHT, LOOSE) or TIGHT not in words]
        for word in [weapon] if weapon in words else harmful:
            plot = sheet.read(["plot", id, task, label(hex), word])
            if isinstance(plot, Refusal):
                refusals.append(plot)
            else:
                aims.append(_aim(sheet, id, plot))
        if aims:
            # A tie goes to the last, which spares the missiles; but tight fire is the default (6.21).
            return max(aims if TIGHT in words else aims[::-1], key=lambda aim: aim.worth)
    return min(refusals or barred, key=_is_beside_the_point)


def _is_beside_the_point(refusal: Refusal) -> bool:
    """That a weapon or task is the wrong kind for the target says less than why the right kind fails."""
    return refusal == NO_MISSILE_TARGET or refusal.case in ("6.61", "6.62")


def targets(sheet: PlotSheet, id: str, tasks: Sequence[Task], weapon: str = "") -> dict[Hex, Aim]:
    """The enemy hexes that it can strike, best odds first."""
    hexes = sorted({enemy.hex for enemy in sheet.view.on_map(1 - sheet.side)})
    aims = (aim for hex in hexes if isinstance(aim := best_aim(sheet, id, tasks, hex, weapon), Aim))
    return {aim.plot.hex: aim for aim in sorted(aims, key=lambda aim: aim.worth, reverse=True)}


def _aim(sheet: PlotSheet, id: str, plot: Plot) -> Aim:
    view, unit = sheet.view, sheet.view.own.get(id)
    shots: list[Shot] = []
    if unit and plot.task in ("DF", "CA"):
        found = direct_shots(view, unit, plot)
        shots = [] if isinstance(found, Refusal) else found
    elif plot.task == "IF" and plot.weapon in (TIGHT, LOOSE):
        shots = combat.barrage(view, _shells(sheet, id).attack, plot.weapon, plot.hex)
    enemies = [shot for shot in shots if shot.target.side != sheet.side]
    enemies.sort(key=lambda shot: combat.worth(view.theatre.charts, shot), reverse=True)
    aim = Aim(id, plot, enemies, combat.worth(view.theatre.charts, enemies[0]) if enemies else (0, 0))
    return aim._replace(worth=(-1, 0)) if _is_gamble(sheet, aim) else aim


def _is_gamble(sheet: PlotSheet, aim: Aim) -> bool:
    """18.32: direct fire at a helicopter that is out of sight happens only if it rises to fire."""
    view = sheet.view
    if aim.plot.task != "DF" or not aim.shots or not view.type(aim.shots[0].target).helicopter:
        return False
    return aim_refusal(view, view.own[aim.id], aim.shots[0].target) is not None


def _shells(sheet: PlotSheet, id: str) -> Weapon:
    unit = sheet.view.own.get(id)
    return combat.weapons(sheet.view, unit)[TIGHT] if unit else Weapon(sheet.batteries[id].strength, "H", 0)


def endangers_friends(sheet: PlotSheet, plot: Plot) -> bool:
    """Whether H fire could fall on the side's own units, scatter included (6.22, 6.48)."""
    radius = (plot.task == "IF") + (plot.weapon == LOOSE)
    near = (
        sheet.view.grid.within(plot.hex, radius)
        if plot.weapon in (TIGHT, LOOSE) and plot.task != "OF"
        else []
    )
    return any(unit.side == sheet.side for hex in near for unit in sheet.view.at(hex))


def aim_text(sheet: PlotSheet, aim: Aim) -> str:
    view, plot = sheet.view, aim.plot
    text = f"{plot.task} {PATTERNS.get(plot.weapon, plot.weapon)} at {label(plot.hex)}"
    if plot.task == "OF":
        return f"{text}: {_lane_text(sheet, aim)}{_ammunition_text(sheet, aim)}"
    if plot.task == "IF":
        air = aim.id in sheet.batteries and sheet.batteries[aim.id].air
        text += f", on target {faces_on_target(view, sheet.side, air)}/6"
    warning = " Your own units may be hit." * endangers_friends(sheet, plot)
    if not aim.shots:
        return f"{text}.{warning}{_harmless_text(sheet, aim)}"
    # 6.13, 6.22: only shells strike every unit in a hex, though a shot at a tank strikes its rider (23).
    every = plot.weapon in (TIGHT, LOOSE) or any(shot.target.carrier for shot in aim.shots)
    shot, more = aim.shots[0], len(aim.shots) - 1
    name = view.name_of(shot.target)
    others = f" ({'and' if every else 'or'} {more} more)" * bool(more)
    odds = combat.odds_text(view.theatre.charts, shot.working).replace("improved position", "position")
    gamble = " Only if it rises to fire. [18.32]" * _is_gamble(sheet, aim)
    # At 80 columns the longest of these only just fits, and the warning must not be what is lost.
    subject = f"{text}.{warning} {capitalized(name)}" if warning else f"{text}, {name}"
    return f"{subject}{others}: {odds}.{gamble}{_ammunition_text(sheet, aim)}"


def _harmless_text(sheet: PlotSheet, aim: Aim) -> str:
    """Why shells that may be fired at an enemy's hex would do nothing to him."""
    view, plot = sheet.view, aim.plot
    enemy = next((unit for unit in view.at(plot.hex) if unit.side != sheet.side), None)
    if enemy is None or plot.weapon not in (TIGHT, LOOSE):
        return ""
    why = combat.work_out(view, None, _shells(sheet, aim.id), plot.weapon, enemy)
    return f" No effect on {view.name_of(enemy)}: {why}" if isinstance(why, Refusal) else ""


def _lane_text(sheet: PlotSheet, aim: Aim) -> str:
    """6.25, 6.62: a lane of the wrong class lets the enemy pass, and a dual unit has to choose (6.28)."""
    prey = {"R": "Soft target or helicopter", "G": "ground vehicle"}.get(aim.plot.weapon, "unit")
    choice = len(sheet.usable_weapons(aim.id, "OF", aim.plot.hex)) > 1
    return f"the first {prey} in the lane that it can attack." + f" {cap('w')} changes the weapon." * choice


def _ammunition_text(sheet: PlotSheet, aim: Aim) -> str:
    """The depletion rating of 6.24, which for most units is the chance of leaving play."""
    view, unit = sheet.view, sheet.view.own.get(aim.id)
    weapon = combat.weapons(view, unit).get(aim.plot.weapon) if unit else None
    if weapon and weapon.one_shot:
        return " Its only missile."  # 22.1
    at_helicopter = bool(aim.shots) and view.type(aim.shots[0].target).helicopter
    if not (unit and weapon and checks_ammunition(weapon, at_helicopter)):
        return ""
    fate = "Missiles run out" if view.type(unit).missile else "Runs out and leaves play"
    return f" {fate} {weapon.depletion}/6."
