"""How far it is to a goal, in halves of an Operation Point, with the enemy in the way."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import Reach, Steps, reach
from engine.fifth_corps import sky
from engine.fifth_corps.computer import worth
from engine.fifth_corps.network import Traveller, ways
from engine.fifth_corps.operations import restricted
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.theatre import Theatre

Tolls = dict[Hex, int]  # what it costs to get on from a hex

COVER = {"flat": 1.0, "broken": 1.15, "rough": 1.35, "rough woods": 1.6, "city": 2.3}
CONTACT = 6  # being stopped by a zone of control at all
BOMBS = 12  # each point of air interdiction
DETOUR = 30  # the longest that is reckoned with
BAND = 4  # hexes whose costs to go are this close are abreast
POOR_EXIT = 100  # an exit that scores nothing, against the best


def cover(at: Situation, hex: Hex) -> float:
    return COVER[at.theatre.rows[hex]] + 0.2 * (hex in at.theatre.towns)


def add_blocker(at: Situation, tolls: Tolls, unit: Unit, hex: Hex) -> None:
    """About the time that it takes to throw the unit out of the way."""
    kind = at.type(unit)
    defense = kind.mobile if restricted(at, unit) else kind.bare_defense
    share = round((at.room(unit) + 1) * (defense + 1) * cover(at, hex) / 3)
    tolls[hex] = tolls.get(hex, 0) + share + CONTACT
    for near in at.ground.links[hex] if kind.zone else ():
        if near not in at.ground.cities:
            tolls[near] = tolls.get(near, CONTACT) + share


def tolls_of(at: Situation, side: Side, blockers: Iterable[Unit]) -> Tolls:
    """What `side` pays to get past these units and the enemy's interdiction."""
    marked = map(int, at.state.sky.interdiction)
    tolls = {hex: BOMBS * sky.interdiction(at, side, [hex]) for hex in marked}
    for unit in blockers:
        add_blocker(at, tolls, unit, unit.hex)
    return tolls


def _steps(at: Situation, side: Side, wades: bool, inward: bool, tolls: Tolls) -> Steps:
    traveller = Traveller(at.ground, side, True, at.ground.fording[side] * wades, at.theatre.barred[side])
    plain = ways(traveller, frozenset(at.state.blown), inward)
    dear = {hex: [(to, cost + toll) for to, cost in plain(hex)] for hex, toll in tolls.items()}
    return lambda hex: dear.get(hex) or plain(hex)


def field(
    at: Situation,
    side: Side,
    goals: Mapping[Hex, int],
    tolls: Tolls,
    wades: bool = True,
    most: int | None = None,
) -> Reach:
    """From each hex to the best of the goals, each of which has a handicap. `path` has the goal first."""
    tolls = {hex: toll for hex, toll in tolls.items() if hex not in goals}
    found = reach(goals, _steps(at, side, wades, True, tolls), most)
    for hex in tolls.keys() & found.costs.keys():
        found.costs[hex] += tolls[hex]
    return found


def spread(at: Situation, side: Side, starts: Mapping[Hex, int], tolls: Tolls, most: int) -> dict[Hex, int]:
    """What it costs the nearest of `starts` to come to each hex."""
    return reach(starts, _steps(at, side, True, False, tolls), most).costs


def detours(
    at: Situation, starts: Mapping[Hex, int], costs: Mapping[Hex, int], tolls: Tolls, way: Sequence[Hex]
) -> dict[Hex, int]:
    """For each hex of the Pact's best way, what it would cost to pass abreast of it, clear of its zone."""
    steps, best = _steps(at, PACT, True, False, tolls), min(starts[hex] + costs[hex] for hex in starts)

    def wasted(hex: Hex) -> list[tuple[Hex, int]]:
        return [(to, max(0, cost + costs[to] - costs[hex])) for to, cost in steps(hex) if to in costs]

    search = reach({hex: starts[hex] + costs[hex] - best for hex in starts}, wasted, DETOUR)
    slack, forks = search.costs, {hex: count for count, hex in enumerate(way)}

    def fork(hex: Hex) -> int:
        """How far the way to it keeps to the best one."""
        if hex not in forks:
            forks[hex] = fork(search.previous[hex]) if hex in search.previous else -2
        return forks[hex]

    bands: dict[int, list[Hex]] = {}
    for hex in sorted(slack, key=slack.__getitem__):
        bands.setdefault(costs[hex] // BAND, []).append(hex)

    def round_by(count: int, band: int) -> int:
        clear = (by for by in bands.get(band, ()) if fork(by) < count - 1)
        return next((slack[by] for by in clear if at.grid.distance(way[count], by) > 1), DETOUR)

    return {
        hex: min(round_by(count, costs[hex] // BAND + n) for n in (-1, 0)) for count, hex in enumerate(way)
    }


def exit_goals(at: Situation) -> dict[Hex, int]:
    """The exits, each handicapped by how much less it scores than the best."""
    strongest = max(at.theatre.members.values(), key=lambda each: (each.side == PACT, each.type.attack))
    return _exit_goals(at.theatre, strongest.id, tuple(worth.exits(at)), at.state.turn)


@lru_cache(maxsize=16)
def _exit_goals(theatre: Theatre, id: str, hexes: tuple[Hex, ...], turn: int) -> dict[Hex, int]:
    turns = turn, min(turn + 1, theatre.scenario.turns)
    scores = {hex: sum(theatre.exit_halves(id, 3, hex, each) for each in turns) for hex in hexes}
    best = max([1, *scores.values()])
    return {hex: POOR_EXIT * (best - score) // best for hex, score in scores.items()}
