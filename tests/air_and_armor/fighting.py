"""Missions of the Standard Game, for the tests of movement and combat.

Hexes of one row are as far apart as their numbers. 2013 touches 2012, 2014, 1912, 1913, 2112 and 2113.
"""

from itertools import pairwise

from engine.air_and_armor.events import Fired
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position

LEVEL = 5  # a die with no hit modifier
WORST, BEST = 1, 10  # three hits fewer, and three more


def country(terrain=None, rivers=None, **roads):
    """A `ground`. Each of `roads` (roads, highways, autobahns) is one course, bridged at any river."""
    courses, hexsides = {kind: {kind: hexes} for kind, hexes in roads.items()}, dict(rivers or {})
    crossed = {"/".join(sorted(pair)) for hexes in roads.values() for pair in pairwise(hexes.split())}
    if bridges := [each for each in " ".join(hexsides.values()).split() if each in crossed]:
        hexsides["bridge"] = " ".join(bridges)
    return {"terrain": terrain or {}, "hexsides": hexsides, **courses}


def stand(field, side, orders):
    field.give(side, *(f"standing {order}" for order in orders))


def pact_mission(pact, nato, order, *, plots=(), ours=(), theirs=(), dug=(), **more):
    """The 39th Guards are to move in a mission such as "hasty 112a 2013", plotted for the first unit named.

    `ours` are the Pact's standing orders and `theirs` NATO's. `dug` hexes have improved positions.
    """
    field = _position(pact, nato, dug, more)
    stand(field, PACT, ours)
    stand(field, NATO, theirs)
    task, lead, *_ = order.split()
    field.activate("39g", f"{field.game.theatre.type_of[lead].parent} {task}", *plots)
    field.give(PACT, order)
    return field


def nato_mission(pact, nato, order, *, plots=(), ours=(), theirs=(), dug=(), **more):
    """The same for the 1st Brigade: `ours` are NATO's standing orders."""
    field = _position(pact, nato, dug, more)
    stand(field, NATO, ours)
    stand(field, PACT, theirs)
    field.activate("1/3m", *plots)
    field.give(NATO, order)
    return field


def _position(pact, nato, dug, more):
    field = position(pact, nato, **more)
    field.game.state.positions += dug
    field.game.restore(field.game.snapshot())
    return field


def volleys(field, *modes):
    """The kind, target hex and total strength of each fire so far, or of those kinds."""
    return [(f.mode, f.target[0], f.total) for f in field.events(Fired) if not modes or f.mode in modes]


def hexes(field, *ids):
    return [field.unit(id).hex for id in ids]
