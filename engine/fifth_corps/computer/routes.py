"""How far it is to a goal, in halves of an Operation Point, with the enemy in the way."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import Reach, Steps, reach
from engine.fifth_corps import sky
from engine.fifth_corps.computer import worth
from engine.fifth_corps.movement import Going, spot
from engine.fifth_corps.network import Traveller, ways
from engine.fifth_corps.operations import restricted
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.theatre import Theatre

Tolls = dict[Hex, int]  # what it costs to get on from a hex

COVER = {"flat": 1.0, "broken": 1.15, "rough": 1.35, "rough woods": 1.6, "city": 2.3}
CONTACT = 10  # being stopped by a zone of control at all
BOMBS = 12  # each point of air interdiction
POOR_EXIT = 70  # an exit that scores nothing, against the best


def move_order(force: Going, path: Iterable[Hex]) -> str:
    return " ".join(["move", *(unit.id for unit in force.units), *map(spot, path)])


def cover(at: Situation, hex: Hex) -> float:
    return COVER[at.theatre.rows[hex]] + 0.2 * (hex in at.theatre.towns)


@lru_cache(maxsize=4)
def closeness(theatre: Theatre) -> dict[Hex, float]:
    """A first guess at each hex's merit as a post: its own cover, and bad going all round."""
    rows, around = theatre.rows, theatre.board.neighbours
    return {hex: COVER[row] + sum(COVER[rows[near]] for near in around(hex)) / 4 for hex, row in rows.items()}


def hindrance(at: Situation, unit: Unit, hex: Hex, firmness: float = 1) -> int:
    """What it costs to get by one hex of its zone, or about half of what it takes to throw it out."""
    kind = at.type(unit)
    defense = kind.mobile if restricted(at, unit) else kind.bare_defense
    return round(firmness * (CONTACT + (at.room(unit) + 1) * (defense + 1) * cover(at, hex) / 2.5))


def obstacle(at: Situation, unit: Unit, hex: Hex, firmness: float = 1) -> Tolls:
    toll, ground = hindrance(at, unit, hex, firmness), at.ground
    zone = ground.links[hex].keys() - ground.cities if at.type(unit).zone else ()
    return dict.fromkeys(sorted(zone), toll) | {hex: max(0, toll - CONTACT * bool(zone))}


def add_blocker(at: Situation, tolls: Tolls, unit: Unit, hex: Hex, firmness: float = 1) -> None:
    for each, toll in obstacle(at, unit, hex, firmness).items():
        tolls[each] = tolls[each] + max(0, toll - CONTACT) if each in tolls else toll


def tolls_of(at: Situation, side: Side, blockers: Iterable[Unit], share: float = 1) -> Tolls:
    """What `side` pays to get past these units and the enemy's interdiction."""
    tolls = Tolls()
    for unit in blockers:
        add_blocker(at, tolls, unit, unit.hex)
    tolls = {hex: round(share * toll) for hex, toll in tolls.items()}
    for hex in map(int, at.state.sky.interdiction):
        tolls[hex] = tolls.get(hex, 0) + BOMBS * sky.interdiction(at, side, [hex])
    return tolls


def steps(at: Situation, side: Side, tolls: Tolls, wades: bool = True, inward: bool = False) -> Steps:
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
    exits = at.theatre.exits[PACT]  # which must be passed, and not just reached
    tolls = {hex: toll for hex, toll in tolls.items() if hex not in goals or hex in exits}
    found = reach(goals, steps(at, side, tolls, wades, True), most)
    for hex in tolls.keys() & found.costs.keys():
        found.costs[hex] += tolls[hex]
    return found


def spread(at: Situation, side: Side, starts: Mapping[Hex, int], tolls: Tolls, most: int) -> dict[Hex, int]:
    """What it costs the nearest of `starts` to come to each hex."""
    return reach(starts, steps(at, side, tolls), most).costs


def exit_goals(at: Situation) -> dict[Hex, int]:
    """The exits, each handicapped by how much less it scores than the best."""
    strongest = max(at.theatre.members.values(), key=lambda each: (each.side == PACT, each.type.attack))
    return _exit_goals(at.theatre, strongest.id, tuple(worth.exits(at)), at.state.turn)


@lru_cache(maxsize=16)
def _exit_goals(theatre: Theatre, id: str, hexes: tuple[Hex, ...], turn: int) -> dict[Hex, int]:
    turns = [min(turn + later, theatre.scenario.turns) for later in range(3)]
    scores = {hex: sum(theatre.exit_halves(id, 3, hex, each) for each in turns) for hex in hexes}
    best = max([1, *scores.values()])
    return {hex: POOR_EXIT * (best - score) // best for hex, score in scores.items()}
