"""The few figures that make one plan differ from another."""

from typing import NamedTuple

from engine.fifth_corps.computer.worth import racing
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
    rounds: tuple[int, int] = 8, 2  # of NATO's screen, in the initial phase and in a later one
    pressing: int = 120  # halves still to go, at which a regiment matters half as much as one at its goal
    wary: float = 0.3  # how much less it trusts a post for each enemy regiment near it
    forward: float = 0.02  # how fast a post's merit falls with the ground that it gives the enemy

    def share(self, hexes: int) -> float:
        """Of its merit, for a post that is so many hexes along the enemy's way."""
        return 1 / (1 + self.forward * hexes)


RECRUIT = Stance()
_RACING = Stance(seasoned=True, caution=0.5, reserve=1, haste=1.6, barring=1.6, aside=0.6)
_STORMING = Stance(seasoned=True, hunts=True, escorts=True, caution=0.35, reserve=1, haste=1.5, barring=2)
_PRESSING = Stance(seasoned=True, hunts=True, haste=1.3, aside=1.3)
_FIGHTING = Stance(seasoned=True, hunts=True, escorts=True, caution=0.5, aside=0.8)
_HOLDING = Stance(seasoned=True, hunts=True, wary=0.2, forward=0.01, rounds=(10, 3), pressing=50)
_LASTING = Stance(seasoned=True, hunts=True, zeal=1.7, wary=0.4, forward=0.04, rounds=(10, 2), pressing=300)


def candidates(view: SideView) -> tuple[Stance, ...]:
    """A veteran's, the usual one first. Where exits wane, the Pact has no time to go round."""
    exits = view.theatre.scenario.victory.exits
    if view.eye != PACT:
        # In a race it looks ahead fight by fight (`skirmish`), which tells more than one guessed turn.
        return (_LASTING,) if exits else (_HOLDING, _HOLDING._replace(wary=0.4, pressing=120))
    if racing(view, PACT):
        return _STORMING, _RACING
    if exits:
        return _PRESSING, _RACING
    return _FIGHTING, _FIGHTING._replace(reserve=1, zeal=1.3), _FIGHTING._replace(reserve=3, zeal=0.8)
