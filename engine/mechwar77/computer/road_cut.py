"""The roads from the north edge to the south, and where to cut them (21.4)."""

from collections.abc import Callable

from engine.core.board import Board
from engine.core.cuts import cheapest_cut
from engine.core.hexes import Hex


def road_blocks(board: Board, price: Callable[[Hex], int]) -> list[Hex]:
    roads = sorted((board.roads | board.road_exits) & board.hexes)
    links = {hex: [to for to in board.neighbours(hex) if "road" in board.hexside(hex, to)] for hex in roads}
    north, south = ([h for h in board.road_exits if edge in board.edges_of(h)] for edge in ("north", "south"))
    return cheapest_cut(links, north, south, price)
