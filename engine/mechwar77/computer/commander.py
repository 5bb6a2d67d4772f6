"""The computer opponent for MechWar '77."""

from random import Random

from engine.core.commander import Advice, Commander
from engine.core.decisions import Decision
from engine.core.game import AnyGame
from engine.mechwar77.computer import keeping, lookahead
from engine.mechwar77.computer.doctrine import RECRUIT, STEADY, Doctrine
from engine.mechwar77.computer.forecast import NO_FORECAST
from engine.mechwar77.computer.rehearsal import Rehearsals
from engine.mechwar77.computer.staff import Staff
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.view import SideView


class Colonel(Commander[SideView]):
    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        super().__init__(game_type, veteran, rng)
        self.staff = Staff(STEADY if veteran else RECRUIT)
        self._rehearsals, self._forecast = Rehearsals(game_type), NO_FORECAST
        self._considered = self._rehearsed = 0
        self._tried: tuple[Doctrine, Doctrine] | None = None  # the winner, and the first thought

    def advise(self, view: SideView, decision: Decision) -> Advice:
        keeping.turn_to(view.theatre)
        turn = view.state.turn
        # Neither a rehearsal nor a trial can begin in mid-turn.
        if self.veteran and turn != self._rehearsed and view.state.phase != "Set-up":
            plotting = view.state.phase == "Plot"
            self._forecast = self._rehearsals.forecast(view, self.rng) if plotting else NO_FORECAST
            self._rehearsed, self.staff = turn, Staff(self.staff.doctrine, self._forecast)
        if isinstance(decision, PlotSheet | Moves) and turn != self._considered:
            stance = lookahead.instinct(view) if self.veteran else lookahead.habit(view)
            if self.veteran and isinstance(decision, PlotSheet):
                stance = self._reviewed_stance(view, stance)
            self._considered, self.staff = turn, Staff(stance, self._forecast)
        return self.staff.advise(view, decision, self.rng)

    def _reviewed_stance(self, view: SideView, instinct: Doctrine) -> Doctrine:
        """There is one trial in a game, and a rival that wins it holds to the end."""
        if not lookahead.is_ending(view):  # as after an undo
            self._tried = None
        if self._tried is None and lookahead.is_worth_a_trial(view):
            self._tried = lookahead.review(self.game_type, view, self.rng), instinct
        chosen, first = self._tried or (instinct, instinct)
        return instinct if chosen == first else chosen


COMMANDER = Colonel
