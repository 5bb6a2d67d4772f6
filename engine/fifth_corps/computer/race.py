"""The race for the exits: what a Pact unit is likely to score, and so what it is worth to delay it."""

from math import exp

from engine.core.hexes import Hex
from engine.fifth_corps.computer import worth
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit

# In halves of an Operation Point of the way, tolls included.
MARCH = 40  # what a turn covers against some opposition
DASH = 15  # what each spare Friction Point adds to that
LAST_DASH = 20  # and what it covers in this turn
WORN = 4  # the level at which a unit usually leaves


def prospect(at: Situation, unit: Unit, gate: Hex, way: int) -> float:
    """The Victory Points to be expected of a unit that has made its initial move of this turn."""
    total, gone, room = 0.0, 0.0, at.room(unit)
    for turns in range(worth.turns_left(at) + 1):
        span = MARCH * turns + DASH * (room - 1) if turns else LAST_DASH * room * unit.flipped - DASH // 2
        chance = max(gone, 1 / (1 + exp(min((way - span) / (8 + 4 * turns), 50))))
        total += (chance - gone) * at.theatre.exit_halves(unit.id, WORN, gate, at.state.turn + turns) / 2
        gone = chance
    return total


def urgency(at: Situation, unit: Unit, gate: Hex, way: int) -> float:
    """What each turn's delay would take off that. One that is far ahead of time needs several."""
    now = prospect(at, unit, gate, way)
    return max((now - prospect(at, unit, gate, way + MARCH * turns)) / turns for turns in (1, 2, 4))
