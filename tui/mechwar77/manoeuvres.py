"""The moves that are not a path, overruns and mounting: their orders, each with what it means."""

from collections import Counter

from engine.core.decisions import split
from engine.core.errors import IllegalOrder, Refusal
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.mechwar77 import overrun
from engine.mechwar77.combat import odds_text
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import points
from engine.mechwar77.view import SideView


def bars_the_way(view: SideView, unit: Unit, hex: Hex) -> bool:
    """Whether the enemy holds `hex` against this unit, which could then enter only by an overrun."""
    return not view.type(unit).helicopter and bool(overrun.defenders(view, unit, hex))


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
        attacking = f", attacking {chosen[0]}" if chosen else ""
        orders[order] = f"Out through {exit} ({cost} MP in all){attacking}"
    return orders


def overrun_odds(view: SideView, unit: Unit, target: Hex) -> str:
    charts, shot = view.theatre.charts, overrun.overrun_shot(view, unit, target)
    text = f"Overrun {label(target)}: {odds_text(charts, shot.working) if shot else 'no attack'}."
    answers = Counter(working for _, working in overrun.counterattacks(view, unit, target))
    for place, (working, count) in enumerate(answers.items()):  # 12.3: two defenders answer differently
        how_many = f"{count} more" if place else counted(count, "counterattack")
        text += f" {how_many}: {odds_text(charts, working)}."
    return text


def transfers(moves: Moves, id: str) -> dict[str, str]:
    """The ways in which a unit can take part in mounting or dismounting."""
    view, unit = moves.view, moves.view.own[id]
    if unit.passenger:
        hexes = moves.next_words("dismount", unit)
        return {f"dismount {id} {hex}": f"The carrier moves off to {hex}" for hex in hexes}
    return {
        f"mount {carrier.id} {rider}": f"{view.name_of(carrier)} picks up {view.name_of(view.own[rider])}"
        for carrier in moves.able("mount")
        for rider in moves.next_words("mount", carrier)
        if id in (carrier.id, rider)
    }


def transfer_refusal(moves: Moves, unit: Unit) -> Refusal:
    """Why a unit has no `transfers`."""
    view, rides = moves.view, moves.view.type(unit).rides
    around = view.board.neighbours(unit.hex) if unit.hex else ()
    tried = [f"dismount {unit.id} {label(hex)}" for hex in around if unit.passenger]
    for other in (other for hex in around for other in view.at(hex)):
        if other.side == unit.side and view.type(other).rides != rides:
            tried.append(f"mount {other.id} {unit.id}" if rides else f"mount {unit.id} {other.id}")
    apart = Refusal("9.13", "Carrier and passenger must start side by side, both plotted MV.")
    return next(filter(None, (moves.refusal(split(order)) for order in tried)), apart)
