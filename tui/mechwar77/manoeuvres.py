"""The moves that are not a path, overruns and mounting: their orders, each with what it means."""

from collections import Counter

from engine.core.decisions import split
from engine.core.errors import IllegalOrder, Refusal
from engine.core.hexes import DIRECTIONS, Hex, label
from engine.core.names import counted
from engine.mechwar77 import overrun
from engine.mechwar77.combat import odds_text
from engine.mechwar77.movement import is_mined, march_refusal
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import points
from engine.mechwar77.transport import can_carry
from engine.mechwar77.view import SideView


def bars_the_way(view: SideView, unit: Unit, hex: Hex) -> bool:
    """Whether the enemy holds `hex` against this unit, which could then enter only by an overrun."""
    return not view.type(unit).helicopter and bool(overrun.defenders(view, unit, hex))


def mine_warning(view: SideView, unit: Unit, to: Hex) -> str:
    """For a move that ends in `to`, as far as the side knows of mines."""
    leaves, enters = is_mined(view, unit, unit.hex), is_mined(view, unit, to)
    if leaves:
        return f" Mines attack it {'twice' if enters else 'as it leaves'}. [17.14]"
    return " It ends in mines. [17.13]" * enters


def _bearing(view: SideView, start: Hex, to: Hex) -> str:
    """A menu covers the map, so a bare hex number would not say which way it lies."""
    return f"{DIRECTIONS[list(view.grid.around(start)).index(to)]} to {label(to)}"


def overrun_target(moves: Moves, unit: Unit, cursor: Hex) -> Hex:
    """The enemy under the cursor, or else one next to the unit, for choice one that it can overrun."""
    view = moves.view
    around = view.board.neighbours(unit.hex) if unit.hex else ()
    able = [int(word) for word in moves.next_words("overrun", unit)]
    held = (hex for hex in (cursor, *able, *around) if bars_the_way(view, unit, hex))
    if (target := next(held, None)) is None and view.type(unit).overruns and not march_refusal(view, unit):
        raise IllegalOrder(
            Refusal("13.24", f"No enemy is next to {view.name_of(unit)}: move up to one first.")
        )
    return target or cursor


def no_overrun(view: SideView, unit: Unit, target: Hex) -> Refusal | None:
    """Why there is no overrun of `target` by any exit. The way back is vacant, so its reason is the cost."""
    if refusal := overrun.target_refusal(view, unit, target):
        return refusal
    exits = (unit.hex, *view.board.neighbours(target))
    refusals = [overrun.overrun_refusal(view, unit, target, hex) for hex in exits]
    return refusals[0] if all(refusals) else None


def overruns(moves: Moves, unit: Unit, target: Hex) -> dict[str, str]:
    """Never empty: it raises the reason instead."""
    view, orders = moves.view, {}
    if refusal := no_overrun(view, unit, target):
        raise IllegalOrder(refusal)
    for order in moves.orders(["overrun", unit.id, label(target)]):
        exit, *chosen = order.split()[3:]
        cost = points(overrun.overrun_cost(view, unit, target, int(exit)))
        shot = overrun.overrun_shot(view, unit, target, chosen[0]) if chosen else None
        attacking = f", attacking {view.name_of(shot.target)}" if shot else ""
        column = f" at {shot.working.column:+d}" if shot and shot.working else ""
        mines = ", into mines" * is_mined(view, unit, int(exit))
        way = _bearing(view, target, int(exit))
        orders[order] = f"Out {way} ({cost} MP in all){mines}{attacking}{column}"
    return orders


def overrun_odds(view: SideView, unit: Unit, target: Hex) -> str:
    charts, shot = view.theatre.charts, overrun.overrun_shot(view, unit, target)
    mined = " through mines" * (is_mined(view, unit, target) or is_mined(view, unit, unit.hex))  # 17.15
    text = f"Overrun {label(target)}{mined}: {odds_text(charts, shot.working) if shot else 'no attack'}."
    answers = Counter(working for _, working in overrun.counterattacks(view, unit, target))
    for place, (working, count) in enumerate(answers.items()):  # 12.3: two defenders answer differently
        how_many = f"{count} more" if place else counted(count, "counterattack")
        text += f" {how_many}: {odds_text(charts, working)}."
    return text


def transfers(moves: Moves, id: str) -> dict[str, str]:
    """The ways in which a unit can take part in mounting or dismounting."""
    view, unit = moves.view, moves.view.own[id]

    def mines(carrier: Unit, to: Hex) -> str:
        landing = carrier.hex if carrier.passenger else to  # 18.14: a helicopter meets those, and no others
        return ", through mines" * bool(view.minefield(landing) or mine_warning(view, carrier, to))

    if unit.passenger:
        stays = f"{view.name_of(view.own[unit.passenger])} stays; the carrier moves off"
        return {
            f"dismount {id} {label(hex)}": f"{stays} {_bearing(view, unit.hex, hex)}{mines(unit, hex)}"
            for hex in map(int, moves.next_words("dismount", unit))
        }
    pairs = (
        (each, view.own[rider]) for each in moves.able("mount") for rider in moves.next_words("mount", each)
    )
    return {
        f"mount {carrier.id} {rider.id}": (
            f"{view.name_of(carrier)} picks up {view.name_of(rider)}{mines(carrier, rider.hex)}"
        )
        for carrier, rider in pairs
        if id in (carrier.id, rider.id)
    }


def transfer_refusal(moves: Moves, unit: Unit) -> Refusal:
    """Why a unit has no `transfers`."""
    view, rides = moves.view, moves.view.type(unit).rides
    if not (rides or can_carry(view, unit)):
        case = "18.13" if view.type(unit).helicopter else "9.5"
        return Refusal(case, f"{view.name_of(unit)} is not a transport, and cannot be carried.")
    around = view.board.neighbours(unit.hex) if unit.hex else ()
    tried = [f"dismount {unit.id} {label(hex)}" for hex in around if unit.passenger]
    for other in (other for hex in around for other in view.at(hex)):
        if other.side == unit.side and (can_carry(view, other) if rides else view.type(other).rides):
            tried.append(f"mount {other.id} {unit.id}" if rides else f"mount {unit.id} {other.id}")
    apart = Refusal("9.13", "Carrier and passenger must start side by side, both plotted MV.")
    return next(filter(None, (moves.refusal(split(order)) for order in tried)), apart)
