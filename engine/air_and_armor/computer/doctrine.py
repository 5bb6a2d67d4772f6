"""What sets the two levels apart."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    caution: float  # the weight of what the enemy could do next
    shelter: float  # the same, for guns, HQs and engineers that stand alone
    doubt: float  # added to expected losses, since the best attack on paper is often a misjudged one
    thorough: bool  # it also minds reaction, set charges and the score


RECRUIT = Doctrine(caution=0.3, shelter=0.6, doubt=0, thorough=False)
VETERAN = Doctrine(caution=0.8, shelter=1.6, doubt=0.15, thorough=True)
