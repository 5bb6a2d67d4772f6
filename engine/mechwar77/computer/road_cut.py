"""The cheapest hexes that break every road from the north edge to the south (21.4): a minimum cut."""

from collections import deque
from collections.abc import Callable

from engine.core.board import Board
from engine.core.hexes import NOWHERE, Hex

Node = tuple[Hex, bool]  # a hex is two nodes, its way in and its way out, joined by its price
NORTH: Node = (NOWHERE, True)
SOUTH: Node = (NOWHERE, False)
BOUNDLESS = 10**9


def cheapest_cut(board: Board, price: Callable[[Hex], int]) -> list[Hex]:
    roads = sorted((board.roads | board.road_exits) & board.hexes)
    room: dict[Node, dict[Node, int]] = {NORTH: {}, SOUTH: {}}

    def join(start: Node, end: Node, capacity: int) -> None:
        room.setdefault(start, {})[end] = capacity
        room.setdefault(end, {}).setdefault(start, 0)

    for hex in roads:
        join((hex, False), (hex, True), price(hex))
        for to in board.neighbours(hex):
            if "road" in board.hexside(hex, to):
                join((hex, True), (to, False), BOUNDLESS)
        edges = board.edges_of(hex) if hex in board.road_exits else []
        if "north" in edges:
            join(NORTH, (hex, False), BOUNDLESS)
        if "south" in edges:
            join((hex, True), SOUTH, BOUNDLESS)
    while SOUTH in (came_from := _search(room)):
        node, steps = SOUTH, []
        while node != NORTH:
            steps.append((came_from[node], node))
            node = came_from[node]
        flow = min(room[start][end] for start, end in steps)
        for start, end in steps:
            room[start][end] -= flow
            room[end][start] += flow
    return [hex for hex in roads if (hex, False) in came_from and (hex, True) not in came_from]


def _search(room: dict[Node, dict[Node, int]]) -> dict[Node, Node]:
    came_from, queue = {NORTH: NORTH}, deque([NORTH])
    while queue and SOUTH not in came_from:
        node = queue.popleft()
        for to, capacity in room[node].items():
            if capacity and to not in came_from:
                came_from[to] = node
                queue.append(to)
    return came_from
