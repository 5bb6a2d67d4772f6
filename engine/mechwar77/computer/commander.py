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

REVIEW_EVERY = 10  # turns


class Colonel(Commander[SideView]):
    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        super().__init__(game_type, veteran, rng)
        self.staff = Staff(STEADY if veteran else RECRUIT)
        self._considered = self._reviewed = 0
        self._rival: Doctrine | None = None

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
        """A stance that wins a trial holds for about as many turns as the trial could see."""
        turn = view.state.turn
        due = not self._reviewed or not 0 <= turn - self._reviewed < REVIEW_EVERY
        if due and lookahead.is_worth_a_trial(view):
            chosen = lookahead.review(self.game_type, view, self.rng)
            self._reviewed, self._rival = turn, None if chosen == instinct else chosen
        return self._rival if self._rival and 0 <= turn - self._reviewed < lookahead.TURNS_AHEAD else instinct


COMMANDER = Colonel
