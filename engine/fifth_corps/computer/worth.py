"""What the scenario pays for, and what units and their Friction Points are worth. All in Victory Points."""

from functools import cache, lru_cache

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps.options import DOCTRINAL_VICTORY
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.theatre import Theatre

GONE = 0.3  # what is added for a unit that is destroyed, since a worn one recovers
WORN_OUT = 0.65  # the share of its worth that a unit has lost at its maximum level


def objectives(at: Situation) -> dict[Hex, float]:
    """The hexes that score at the end, the richest first."""
    return {} if DOCTRINAL_VICTORY in at.options else _objectives(at.theatre)


@lru_cache(maxsize=4)
def _objectives(theatre: Theatre) -> dict[Hex, float]:
    listed = sorted(theatre.objectives.items(), key=lambda item: (-item[1], item[0]))
    return {hex: halves / 2 for hex, halves in listed if halves > 0}


def exits(at: Situation) -> list[Hex]:
    """Those by which it pays the Pact to leave."""
    paying = at.theatre.scenario.victory.exits or DOCTRINAL_VICTORY in at.options
    return sorted(at.theatre.exits[PACT]) if paying else []


def racing(at: Situation, side: Side) -> bool:
    """Whether it is the Pact, and an exit scores less as the turns go by."""
    rates = at.theatre.scenario.victory.exits
    return side == PACT and any(rate.times[-1] < rate.times[0] for rate in rates)


def finishing_line(at: Situation) -> list[Hex]:
    """Under the Doctrinal Victory Conditions, the column that the Pact must reach."""
    if DOCTRINAL_VICTORY not in at.options:
        return []
    column = at.theatre.charts.doctrinal[str(at.theatre.scenario.turns)].marginal
    return sorted(hex for hex in at.board.hexes if hex % 100 == column)


def turns_left(at: Situation) -> int:
    """After this one."""
    return at.theatre.scenario.turns - max(at.state.turn, 1)


def winding_down(at: Situation, unit: Unit) -> bool:
    """Whether it is a Pact unit in the last turn with no ground to win, which had better not be lost."""
    return unit.side == PACT and not turns_left(at) and not objectives(at) and not finishing_line(at)


def may_exit(at: Situation, unit: Unit) -> bool:
    kind = at.type(unit)
    return unit.side == PACT and not (kind.airborne or kind.airmobile) and bool(exits(at))


def ferry(at: Situation, unit: Unit) -> bool:
    """Whether it is a Pact helicopter unit that has come on to fly troops to objectives, in a long race."""
    flies = unit.side == PACT and at.type(unit).helicopter and not unit.off_map
    return flies and bool(objectives(at) and exits(at) and turns_left(at))


def _use(at: Situation, unit: Unit) -> float:
    kind = at.type(unit)
    strength = kind.attack if unit.side == PACT else max(kind.attack, kind.defense)
    # Paratroops are weak, but they can take objectives.
    holds = unit.side != PACT or (kind.airborne and kind.line and bool(objectives(at)))
    return (3 if holds else 1) + 0.6 * strength


def worth(at: Situation, unit: Unit) -> float:
    """What its loss scores, and what it could still have done."""
    return abs(at.theatre.loss_halves[unit.id]) / 2 + _use(at, unit)


@cache
def _wear(level: int, maximum: int) -> float:
    return 1.0 if level > maximum else float(WORN_OUT * (level / maximum) ** 1.25)


def harm(at: Situation, unit: Unit, points: int, already: int = 0) -> float:
    """The cost of gaining `points`, on top of `already` that it is bound to gain."""
    level, maximum = unit.level + already, at.type(unit).maximum
    scored, use = abs(at.theatre.loss_halves[unit.id]) / 2, _use(at, unit)
    worn = _wear(level + points, maximum) - _wear(level, maximum)
    return (use + scored / 2) * worn + (scored / 2 + GONE * use) * (level <= maximum < level + points)
