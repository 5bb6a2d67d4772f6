"""The computer opponent for MechWar '77."""

from random import Random

from engine.core.commander import Advice, Commander
from engine.core.decisions import Decision
from engine.core.game import AnyGame
from engine.mechwar77.computer import lookahead
from engine.mechwar77.computer.doctrine import RECRUIT, STEADY, Doctrine
from engine.mechwar77.computer.staff import Staff
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.view import SideView

REVIEW_EVERY = 7  # turns


class Colonel(Commander[SideView]):
    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        super().__init__(game_type, veteran, rng)
        self.staff = Staff(STEADY if veteran else RECRUIT)
        self._considered = self._reviewed = 0
        self._instinct = STEADY

    def advise(self, view: SideView, decision: Decision) -> Advice:
        if isinstance(decision, PlotSheet | Moves) and view.state.turn != self._considered:
            stance = lookahead.instinct(view)
            if not self.veteran:
                stance = RECRUIT._replace(hunts=False, evades=True) if stance.evades else RECRUIT
            elif isinstance(decision, PlotSheet):  # a trial cannot begin in mid-turn
                stance = self._reviewed_stance(view, stance)
            self._considered, self.staff = view.state.turn, Staff(stance)
        return self.staff.advise(view, decision, self.rng)

    def _reviewed_stance(self, view: SideView, instinct: Doctrine) -> Doctrine:
        """The stance holds until the next review, or until the score calls for another."""
        turn, stance = view.state.turn, self.staff.doctrine
        due = not self._reviewed or not 0 <= turn - self._reviewed < REVIEW_EVERY
        if due and lookahead.is_near_contact(view):
            self._reviewed, stance = turn, lookahead.review(self.game_type, view, self.rng)
        elif due or instinct != self._instinct:
            stance = instinct
        self._instinct = instinct
        return stance


COMMANDER = Colonel
