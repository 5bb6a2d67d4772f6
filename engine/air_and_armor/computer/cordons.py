"""Where to stand to cut a line of communication (19.34), and whom to remove to open one."""

from collections.abc import Callable, Collection, Iterator

from engine.air_and_armor import communications
from engine.air_and_armor.computer.sketch import Sketch
from engine.core.cuts import cheapest_cut
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import reach

ENDLESS = 10_000


def _links(at: Sketch) -> dict[Hex, list[Hex]]:
    return communications.links(at.theatre, frozenset(at.bridges()))


def narrows(
    at: Sketch, cities: Collection[Hex], sources: Collection[Hex], price: Callable[[Hex], int]
) -> list[Hex]:
    """The cheapest road hexes that part the cities from the sources, less those that are shut already."""
    cut = cheapest_cut(_links(at), cities, sources, lambda hex: ENDLESS if hex in cities else price(hex))
    return [hex for hex in cut if price(hex)]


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


def stands(at: Sketch, hex: Hex) -> frozenset[Hex]:
    """From where to bar a road hex: itself, or under strikes any better cover beside it."""
    beside = (to for to, way in at.ground.ways(hex).items() if at.theatre.advanced and not way.river)
    return frozenset([hex, *(to for to in beside if at.hiding(to) > at.hiding(hex))])


def clearest_line(
    at: Sketch, owner: Side, cities: Collection[Hex], sources: Collection[Hex], shunned: Collection[Hex] = ()
) -> list[Hex]:
    """The line that the fewest hexes cut, from its city. None is left if the bridges are down."""
    links, cut = _links(at), communications.cut_hexes(at, owner)

    def steps(hex: Hex) -> Iterator[tuple[Hex, int]]:
        return ((to, 1 + 40 * (to in cut) + 200 * (to in shunned)) for to in links[hex])

    found = reach({hex: 40 * (hex in cut) for hex in sorted(sources) if hex in links}, steps)
    ends = [hex for hex in sorted(cities) if hex in found.costs]
    return found.path(min(ends, key=found.costs.__getitem__))[::-1] if ends else []
