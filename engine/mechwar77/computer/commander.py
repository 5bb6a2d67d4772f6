"""The computer opponent for MechWar '77."""

from random import Random

from engine.core.commander import Advice, Commander
from engine.core.decisions import Decision
from engine.core.game import AnyGame
from engine.mechwar77.computer.doctrine import RECRUIT, STEADY
from engine.mechwar77.computer.staff import Staff
from engine.mechwar77.view import SideView


class Colonel(Commander[SideView]):
    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        super().__init__(game_type, veteran, rng)
        self._staff = Staff(STEADY if veteran else RECRUIT)

    def advise(self, view: SideView, decision: Decision) -> Advice:
        return self._staff.advise(view, decision, self.rng)


COMMANDER = Colonel
