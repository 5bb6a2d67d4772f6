"""The cheapest hexes that break every way through a network: a minimum cut, by augmenting paths."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping

from engine.core.hexes import NOWHERE, Hex

Node = tuple[Hex, bool]  # a hex is two nodes, its way in and its way out, joined by its price
Room = dict[Node, dict[Node, int]]
_SOURCE: Node = (NOWHERE, True)
_SINK: Node = (NOWHERE, False)
_BOUNDLESS = 10**12


def cheapest_cut(
    links: Mapping[Hex, Iterable[Hex]],
    starts: Iterable[Hex],
    ends: Iterable[Hex],
    price: Callable[[Hex], int],
) -> list[Hex]:
    """The hexes, in order of number, without which no start is linked to an end.

    Starts, ends and hexes that cost nothing may be among them. Of equal cuts it is the nearest to the starts.
    """
    room: Room = defaultdict(dict)
    for hex, onward in links.items():
        room[hex, False][hex, True] = price(hex)
        room[hex, True] = {(to, False): _BOUNDLESS for to in onward}
    room[_SOURCE] = {(hex, False): _BOUNDLESS for hex in sorted(starts)}
    for hex in ends:
        room[hex, True][_SINK] = _BOUNDLESS
    while _SINK in (previous := _flood(room)):
        node, steps = _SINK, []
        while node != _SOURCE:
            steps.append((previous[node], node))
            node = previous[node]
        flow = min(room[start][end] for start, end in steps)
        for start, end in steps:
            room[start][end] -= flow
            room[end][start] = room[end].get(start, 0) + flow
    return sorted(hex for hex in links if (hex, False) in previous and (hex, True) not in previous)


def _flood(room: Room) -> dict[Node, Node]:
    previous, queue = {_SOURCE: _SOURCE}, deque([_SOURCE])
    while queue and _SINK not in previous:
        node = queue.popleft()
        for to, left in room[node].items():
            if left and to not in previous:
                previous[to] = node
                queue.append(to)
    return previous
