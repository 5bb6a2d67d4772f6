"""Where to stand to cut a line of communication (19.34), and whom to remove to open one."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator

from engine.air_and_armor import communications
from engine.air_and_armor.computer.sketch import Sketch
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import reach

ENDLESS = 10_000
_SOURCE, _SINK = 0, 1  # in the flow network a hex is entered at its number, and left at its negative


def _links(at: Sketch) -> dict[Hex, list[Hex]]:
    return communications.links(at.theatre, frozenset(at.bridges()))


def narrows(
    at: Sketch, cities: Collection[Hex], sources: Collection[Hex], price: Callable[[Hex], int]
) -> list[Hex]:
    """The cheapest road hexes that part the cities from the sources: a minimum cut, by augmenting paths."""
    room: dict[int, dict[int, int]] = defaultdict(dict)
    for hex, onward in _links(at).items():
        room[hex][-hex] = ENDLESS if hex in cities else price(hex)
        room[-hex] |= dict.fromkeys([*onward, *[_SINK] * (hex in sources)], ENDLESS)
    room[_SOURCE] = dict.fromkeys(sorted(cities), ENDLESS)
    while _SINK in (previous := _flood(room)):
        path = [_SINK]
        while path[-1] != _SOURCE:
            path.append(previous[path[-1]])
        steps = list(zip(path[1:], path, strict=False))
        flow = min(room[a][b] for a, b in steps)
        for a, b in steps:
            room[a][b] -= flow
            room[b][a] = room[b].get(a, 0) + flow
    return [hex for hex in previous if hex > _SINK and -hex not in previous and price(hex)]


def _flood(room: dict[int, dict[int, int]]) -> dict[int, int]:
    previous, queue = {_SOURCE: _SOURCE}, deque([_SOURCE])
    while queue and _SINK not in previous:
        node = queue.popleft()
        for to, left in room[node].items():
            if left and to not in previous:
                previous[to] = node
                queue.append(to)
    return previous


def stations(at: Sketch, hexes: Collection[Hex]) -> list[frozenset[Hex]]:
    """For as few units as can cut all these hexes, the places from which each does its part."""
    places: dict[Hex, set[Hex]] = {}
    for hex in hexes:
        around = at.board.neighbours(hex) if at.ground.row(hex).zone == "all" else ()
        for place in (hex, *around):
            if not at.held_by(place, at.enemy) and not at.barred_city(place, at.side):
                places.setdefault(place, set()).add(hex)
    found, left = [], set(hexes)
    while part := max((each & left for each in places.values()), key=len, default=None):
        found.append(frozenset(place for place, cut in places.items() if part <= cut))
        left -= part
    return found


def clearest_line(at: Sketch, owner: Side, cities: Collection[Hex], sources: Collection[Hex]) -> list[Hex]:
    """The line that the fewest hexes cut, from its city. None is left if the bridges are down."""
    links, cut = _links(at), communications.cut_hexes(at, owner)

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        return ((to, 1 + 40 * (to in cut)) for to in links[hex])

    found = reach({hex: 40 * (hex in cut) for hex in sorted(sources) if hex in links}, steps)
    ends = [hex for hex in sorted(cities) if hex in found.costs]
    return found.path(min(ends, key=found.costs.__getitem__))[::-1] if ends else []
