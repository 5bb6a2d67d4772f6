"""What sets the two levels apart."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    caution: float  # the weight of what the enemy could do next
    haste: float  # the weight of getting on toward an objective
    thorough: bool  # it also minds strikes, reaction, shattering, set charges and the score


RECRUIT = Doctrine(caution=0.3, haste=1.0, thorough=False)
VETERAN = Doctrine(caution=0.7, haste=1.0, thorough=True)
