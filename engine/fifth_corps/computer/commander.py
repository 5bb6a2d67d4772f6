"""The computer opponent of Fifth Corps."""

from random import Random

from engine.core.commander import Advice, Commander
from engine.core.decisions import DONE, Decision
from engine.core.game import AnyGame
from engine.core.standing import ASK, STANDING
from engine.fifth_corps.computer import lookahead
from engine.fifth_corps.computer.doctrine import Doctrine
from engine.fifth_corps.computer.stances import RECRUIT, candidates
from engine.fifth_corps.view import SideView

# The interrupts that it answers better than the usual standing orders do, and those that only a veteran does.
ASKED = ("guns", "air", "helicopters", "chemicals", "chemical-turn")
SEASONED = ("retreat", "interdiction")


class CorpsCommander(Commander[SideView]):
    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        super().__init__(game_type, veteran, rng)
        self.doctrine: Doctrine | None = None
        self.planned = 0  # the turn for which the stance was chosen

    def advise(self, view: SideView, decision: Decision) -> Advice:
        opening = decision.kind == "operate" and view.initial and not _under_way(view)
        if self.veteran and opening and self.planned != view.state.turn:
            self.planned, self.doctrine = (
                view.state.turn,
                Doctrine(lookahead.choose(view, self.rng), self.rng),
            )
        self.doctrine = self.doctrine or Doctrine(candidates(view)[0] if self.veteran else RECRUIT, self.rng)
        advice = self.doctrine.advise(view, decision)
        if advice.orders[-1] == DONE and view.state.turn <= 1:
            unset = [name for name in ASKED + SEASONED * self.veteran if name not in view.secrets.standing]
            return advice._replace(orders=[*(f"{STANDING} {name} {ASK}" for name in unset), *advice.orders])
        return advice


def _under_way(view: SideView) -> bool:
    """Whether any unit but those just dropped has operated in this phase."""
    return any(unit.stage and not view.type(unit).airborne for unit in view.of(view.eye))


COMMANDER = CorpsCommander
