"""The few figures that make one plan differ from another."""

from typing import NamedTuple


class Stance(NamedTuple):
    name: str = "steady"
    seasoned: bool = False  # it has the veteran's refinements
    reserve: int = 2  # the Friction Points that a unit keeps in hand after its initial phase
    zeal: float = 1.0  # what the enemy's losses count for, against its own
    slack: int = 55
    choke: float = 0.5
    stay: float = 7
    forward: float = 0.15  # how much a blocking position gains by being near the enemy


RECRUIT = Stance()
VETERAN = Stance(seasoned=True)

# For the Pact and for NATO, the usual one first.
CANDIDATES = (
    (
        VETERAN,
        VETERAN._replace(name="pressing on", reserve=1, zeal=1.5),
        VETERAN._replace(name="saving its strength", reserve=3),
    ),
    (
        VETERAN,
        VETERAN._replace(name="striking back", zeal=1.6, forward=0.5),
        VETERAN._replace(name="giving ground", zeal=0.7, forward=0.0),
    ),
)
