"""The roads from the north edge to the south, and where to cut them (21.4)."""

from collections.abc import Callable

from engine.core.board import Board
from engine.core.cuts import cheapest_cut
from engine.core.hexes import Hex
from engine.mechwar77.scenario import Goal
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Unit


def road_blocks(board: Board, price: Callable[[Hex], int]) -> list[Hex]:
    roads = sorted((board.roads | board.road_exits) & board.hexes)
    links = {hex: [to for to in board.neighbours(hex) if "road" in board.hexside(hex, to)] for hex in roads}
    north, south = ([h for h in board.road_exits if edge in board.edges_of(h)] for edge in ("north", "south"))
    return cheapest_cut(links, north, south, price)


def blockers(at: Situation, goal: Goal) -> list[Unit]:
    """From shortly before a cut can count, the units that it would rest on."""
    if at.state.turn < goal.from_turn - 2:
        return []
    units = at.on_map(at.theatre.side(goal.side))
    standing = {u.hex: u for u in units if not (u.disruption or at.type(u).helicopter)}
    return [
        standing[hex] for hex in road_blocks(at.board, lambda h: 1 if h in standing else 9) if hex in standing
    ]
