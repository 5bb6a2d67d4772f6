"""What sets the two levels apart."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    caution: float  # the weight of what the enemy could do next
    thorough: bool  # it also minds strikes, reaction, shattering, set charges and the score


RECRUIT = Doctrine(caution=0.3, thorough=False)
VETERAN = Doctrine(caution=0.7, thorough=True)
