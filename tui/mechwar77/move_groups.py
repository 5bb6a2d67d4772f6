"""Moves for many units at one key press."""

from collections.abc import Iterable, Iterator

from engine.core.decisions import DONE
from engine.core.hexes import Hex
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView
from tui.destinations import Destination
from tui.sitting import Sitting


def in_turn(sitting: Sitting, ids: Iterable[str]) -> Iterator[tuple[Moves, Unit]]:
    """Each unit, with the decision as it stands when its turn comes."""
    for id in ids:
        if isinstance(moves := sitting.decision, Moves):
            yield moves, moves.view.own[id]


def formation(view: SideView, leader: Unit, ids: Iterable[str], goal: Hex) -> dict[str, Destination]:
    """Where each unit is to stand once the leader is at `goal`."""
    centre = view.grid.centre
    (x0, y0), (x1, y1) = centre(leader.hex), centre(goal)
    places, bound = {centre(hex): hex for hex in view.board.hexes}, {}
    for id in ids:
        x, y = centre(view.own[id].hex or leader.hex)
        bound[id] = Destination(places.get((x + x1 - x0, y + y1 - y0), goal))
    return bound


def least_moves(sitting: Sitting) -> Iterator[str]:
    """What 7.12 still demands, and then the end of the phase."""
    while isinstance(moves := sitting.decision, Moves):
        unit = next(moves.owing(), None)
        yield moves.least_order(unit) if unit else DONE
        if unit is None:
            return
