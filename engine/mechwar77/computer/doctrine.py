"""How a side means to fight: the stances that the look-ahead chooses between."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    name: str
    caution: float = 1.0  # the weight of its own losses against the enemy's
    hunts: bool | None = None  # whether spare units seek the enemy; None leaves that to the victory terms
    rushes: bool = False  # every unit that can makes for the objectives and exits
    evades: bool = False  # spare units keep their distance
    seasoned: bool = False  # with the veteran's refinements
    massing: float = 0.3  # how far it trusts numbers to spread the enemy's fire, from 0 to 1
    sample: int = 3  # it weighs one open hex in so many


SKETCHY = 7
RECRUIT = Doctrine("steady", sample=SKETCHY)
STEADY = Doctrine("steady", seasoned=True)
BOLD = Doctrine("bold", caution=0.6, hunts=True, seasoned=True, massing=0.45)
WARY = Doctrine("wary", hunts=False, evades=True, seasoned=True)
HEADLONG = Doctrine("headlong", caution=0.6, rushes=True, seasoned=True, massing=0.45)
STANCES = (STEADY, BOLD, WARY, HEADLONG)
