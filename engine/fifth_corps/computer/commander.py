"""The computer opponent of Fifth Corps."""

from random import Random

from engine.core.commander import Advice, Commander
from engine.core.decisions import Decision
from engine.core.game import AnyGame
from engine.fifth_corps.computer.doctrine import Doctrine
from engine.fifth_corps.computer.stances import RECRUIT, VETERAN
from engine.fifth_corps.view import SideView


class CorpsCommander(Commander[SideView]):
    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        super().__init__(game_type, veteran, rng)
        self.doctrine = Doctrine(VETERAN if veteran else RECRUIT, rng)

    def advise(self, view: SideView, decision: Decision) -> Advice:
        return self.doctrine.advise(view, decision)


COMMANDER = CorpsCommander
