"""The few figures that make one plan differ from another."""

from typing import NamedTuple

from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.view import SideView


class Stance(NamedTuple):
    seasoned: bool = False  # it has the veteran's refinements
    hunts: bool = False  # it goes out of its way for a good attack
    escorts: bool = False  # the Pact's guns travel with its regiments, to fire directly
    zeal: float = 1.0  # what the enemy's losses count for, against its own
    caution: float = 0.7  # the share of the cost of passing an enemy that it reckons with
    reserve: int = 2  # the Friction Points that a unit keeps in hand after its initial phase
    haste: float = 1.0  # what the way that it covers counts for
    barring: float = 2.2  # what the losses of an enemy who is in the Pact's way count for,
    aside: float = 1.1  # and those of any other
    rounds: tuple[int, int] = 10, 2  # of NATO's screen, in the initial phase and in a later one
    wary: float = 0.3  # how much less it trusts a post for each enemy regiment near it
    forward: float = 0.02  # how fast a post's merit falls with the ground that it gives the enemy

    def share(self, hexes: int) -> float:
        """Of its merit, for a post that is so many hexes along the enemy's way."""
        return 1 / (1 + self.forward * hexes)


RECRUIT = Stance()
_RACING = Stance(seasoned=True)
_FIGHTING = Stance(seasoned=True, hunts=True, escorts=True)
_HOLDING = Stance(seasoned=True, hunts=True, rounds=(20, 6))


def candidates(view: SideView) -> tuple[Stance, ...]:
    """A veteran's, the usual one first. Where exits score less each turn, fighting seldom pays the Pact."""
    if view.eye != PACT:
        return _HOLDING, _HOLDING._replace(zeal=1.6, forward=0.15), _HOLDING._replace(zeal=0.7, forward=0.0)
    if any(rate.times[-1] < rate.times[0] for rate in view.theatre.scenario.victory.exits):
        return _RACING, _RACING._replace(reserve=1), _FIGHTING
    return _FIGHTING, _RACING, _FIGHTING._replace(reserve=1, zeal=1.4)
