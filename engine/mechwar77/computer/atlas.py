"""What the bare map allows: reach and travel times. None of it depends on a game, so the latest is kept."""

from itertools import chain

from engine.core.hexes import Hex
from engine.core.paths import Reach, costs_to_go, reach
from engine.mechwar77.computer.keeping import kept
from engine.mechwar77.counters import Mobility, UnitType
from engine.mechwar77.journeys import ways_into
from engine.mechwar77.masks import Mask
from engine.mechwar77.spotting import CLOSE
from engine.mechwar77.terrain import IMPASSABLE, ONE_POINT
from engine.mechwar77.theatre import Theatre

HORIZON = 15  # hexes; hardly any aimed fire tells from further off
Hexes = frozenset[Hex]


@kept(512)
def open_reach(theatre: Theatre, mobility: Mobility, allowance: int, start: Hex) -> Reach:
    """One turn's move with nothing in the way. Paths begin with `start`."""
    prices = theatre.ground.prices
    return reach({start: 0}, lambda h: [(to, p.usual) for to, p in prices(mobility, h).items()], allowance)


@kept(2048)
def alongside(theatre: Theatre, kind: UnitType, start: Hex) -> Mask:
    """The hexes that a unit could be next to after one move."""
    reached = open_reach(theatre, kind.mobility, kind.allowance, start).costs
    return theatre.masks.of(chain.from_iterable(map(theatre.board.neighbours, reached)))


def under_guns(theatre: Theatre, kind: UnitType, start: Hex, reach: int) -> Mask:
    """Roughly, the hexes that a unit could have in reach after one move: cover only from close by (11.14)."""
    masks, move = theatre.masks, kind.allowance // ONE_POINT - 1
    in_range = masks.within(start, move + min(reach, 9))
    return in_range & ~masks.of_area(theatre.ground.concealing) | masks.within(start, move + CLOSE)


@kept(16)
def within_reach(theatre: Theatre, starts: Hexes, budget: int) -> dict[Hex, int]:
    """The half points that armor needs from each hex to the nearest of `starts`, up to a limit."""
    return reach(dict.fromkeys(sorted(starts), 0), ways_into(theatre.ground, "hard"), budget).costs


def disc(theatre: Theatre, centre: Hex, radius: int) -> Hexes:
    return frozenset(theatre.masks.hexes(theatre.masks.within(centre, radius)))


@kept(96)
def to_go(
    theatre: Theatre, mobility: Mobility, goals: Hexes, shunned: Hexes = frozenset(), detour: int = 0
) -> dict[Hex, int]:
    """The half points from each hex to the nearest goal. Each shunned hex on the way adds `detour`."""
    return costs_to_go(ways_into(theatre.ground, mobility), goals, shunned, detour).costs


def way(
    theatre: Theatre, start: Hex, goals: Hexes, shunned: Hexes = frozenset(), detour: int = 0
) -> list[Hex]:
    """The hexes that armor would enter on its quickest way to the goals."""
    found = costs_to_go(ways_into(theatre.ground, "hard"), goals, shunned, detour)
    return found.path(start)[-2::-1]


def turns_to(theatre: Theatre, kind: UnitType, starts: Hexes, goals: Hexes) -> float:
    costs = to_go(theatre, kind.mobility, goals)
    cost = min((costs.get(hex, IMPASSABLE) for hex in starts), default=IMPASSABLE)
    return cost / kind.allowance if kind.allowance else IMPASSABLE * bool(cost)


def course(theatre: Theatre, kind: UnitType, start: Hex, goals: Hexes) -> list[Hex]:
    """The hexes that a unit would enter in one turn, making straight for its goals."""
    costs = to_go(theatre, kind.mobility, goals)
    here, left, path = start, kind.allowance, []
    while costs.get(here):
        prices = theatre.ground.prices(kind.mobility, here)
        here = min(prices, key=lambda to: prices[to].usual + costs.get(to, IMPASSABLE))
        left -= prices[here].usual
        if left < 0:
            break
        path.append(here)
    return path


def flight(theatre: Theatre, start: Hex, end: Hex, crowded: Hexes, allowance: int) -> list[Hex]:
    """A helicopter's way round the others (18.12), or nothing if it is too far."""
    distance, path, here = theatre.board.grid.distance, list[Hex](), start
    while len(path) < allowance // ONE_POINT:
        free = [to for to in theatre.board.neighbours(here) if to not in crowded and to not in path]
        if not free:
            break
        path.append(here := min(free, key=lambda to: distance(to, end)))
        if here == end:
            return path
    return []


def around(theatre: Theatre, hexes: Hexes) -> Hexes:
    return frozenset(near for hex in hexes for near in theatre.board.neighbours(hex)) - hexes
