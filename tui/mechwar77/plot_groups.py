"""Plots for many units at one key press."""

from collections.abc import Iterable, Mapping

from engine.core.errors import Refusal
from engine.core.hexes import Hex
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.view import plot_order
from tui.destinations import Destination
from tui.mechwar77.aiming import ANY_FIRE, Aim, best_aim, endangers_friends, targets
from tui.mechwar77.marching import has_arrived


def _is_safe(sheet: PlotSheet, aim: Aim | Refusal) -> bool:
    return isinstance(aim, Aim) and bool(aim.shots) and not endangers_friends(sheet, aim.plot)


def fire_at(sheet: PlotSheet, hex: Hex) -> dict[str, str]:
    """An order for each unit or battery that can strike the enemy in `hex`."""
    aims = (best_aim(sheet, id, ANY_FIRE, hex) for id in sheet.rows())
    return {aim.id: aim.order for aim in aims if isinstance(aim, Aim) and _is_safe(sheet, aim)}


def fire_at_will(sheet: PlotSheet, ids: Iterable[str]) -> dict[str, str]:
    orders = {}
    for id in ids:
        aims = targets(sheet, id, ANY_FIRE).values()
        if best := next((aim for aim in aims if _is_safe(sheet, aim)), None):
            orders[id] = best.order
    return orders


def repeated(sheet: PlotSheet, ids: Iterable[str], bound: Mapping[str, Destination]) -> dict[str, str]:
    """Last turn's plots, with MV for just those that are short of their destinations."""
    view, orders = sheet.view, {}
    for id in ids:
        last = view.secrets.last_plots.get(id)
        if id in bound and (last is None or last.task == "MV"):
            if not has_arrived(view, view.own[id], bound[id]):
                orders[id] = f"plot {id} MV"
        elif last:
            orders[id] = plot_order(id, last)
    return orders


def is_mobile(sheet: PlotSheet, id: str) -> bool:
    """A gun goes nowhere unless a carrier is beside it, and MV would only cost it its cover (7.4)."""
    view, unit = sheet.view, sheet.view.own.get(id)
    if unit is None:
        return False
    if view.type(unit).allowance or not unit.hex:
        return True
    near = (other for hex in view.board.neighbours(unit.hex) for other in view.at(hex))
    return any(other.side == unit.side and view.type(other).carrier and not other.passenger for other in near)
