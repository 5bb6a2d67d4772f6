"""The few figures that make one plan differ from another."""

from typing import NamedTuple


class Stance(NamedTuple):
    seasoned: bool = False  # it has the veteran's refinements
    zeal: float = 1.0  # what the enemy's losses count for, against its own
    reserve: int = 2  # the Friction Points that a unit keeps in hand after its initial phase
    pace: float = 0.1  # Victory Points for coming half an Operation Point nearer a goal
    escorts: bool = False  # the Pact's guns travel with its regiments, to fire directly
    forward: float = 0.15  # what a post loses in merit for each hex that it gives the enemy


RECRUIT = Stance()
_MARCHING, _HOLDING = Stance(seasoned=True, zeal=0.7, pace=0.2), Stance(seasoned=True)

# A veteran's, for the Pact and for NATO: the usual one first. A large game tries the first two only.
CANDIDATES = (
    (
        _MARCHING,
        _MARCHING._replace(reserve=1, zeal=1.0),
        _MARCHING._replace(zeal=1.2, escorts=True),
    ),
    (_HOLDING, _HOLDING._replace(zeal=1.6, forward=0.5), _HOLDING._replace(zeal=0.7, forward=0.0)),
)
