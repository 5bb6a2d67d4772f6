"""The few figures that make one plan differ from another."""

from typing import NamedTuple

from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.view import SideView


class Stance(NamedTuple):
    seasoned: bool = False  # it has the veteran's refinements
    hunts: bool = False  # it goes out of its way for a good attack
    escorts: bool = False  # the Pact's guns travel with its regiments, to fire directly
    zeal: float = 1.0  # what the enemy's losses count for, against its own
    reserve: int = 2  # the Friction Points that a unit keeps in hand after its initial phase
    forward: float = 0.15  # what a post loses in merit for each hex that it gives the enemy


RECRUIT = Stance()
_RACING = Stance(seasoned=True)
_FIGHTING = Stance(seasoned=True, hunts=True, escorts=True)
_HOLDING = Stance(seasoned=True, hunts=True)


def candidates(view: SideView) -> tuple[Stance, ...]:
    """A veteran's, the usual one first. Where exits score less each turn, fighting seldom pays the Pact."""
    if view.eye != PACT:
        return _HOLDING, _HOLDING._replace(zeal=1.6, forward=0.5), _HOLDING._replace(zeal=0.7, forward=0.0)
    if any(rate.times[-1] < rate.times[0] for rate in view.theatre.scenario.victory.exits):
        return _RACING, _RACING._replace(reserve=1), _FIGHTING
    return _FIGHTING, _RACING, _FIGHTING._replace(reserve=1, zeal=1.4)
