"""Mine attacks (29.24), and the die for each step that gas calls for too (27.5)."""

from collections import Counter
from collections.abc import Sequence

from engine.air_and_armor.combat import eliminate
from engine.air_and_armor.hazards import minefield
from engine.air_and_armor.play import D10, Do, Play, RollFor
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.core.bounds import Small
from engine.core.dice import Request
from engine.core.eyes import EVERYONE, Audience, only
from engine.core.hexes import Hex, label
from engine.core.news import Announced, Disclosed

DEADLY = 2  # the highest roll that eliminates a step


def on_entering(at: Situation, stack: Sequence[Unit]) -> list[Do]:
    """What awaits a stack that has just entered its hex."""
    hex = stack[0].hex
    return [MineAttack(hex, [unit.id for unit in stack])] if minefield(at, hex) else []


class MineAttack(Do, tag="mine attack"):
    hex: Hex
    units: list[str]

    def run(self, game: Play) -> None:
        mines, stack = minefield(game, self.hex), [game.units[id] for id in self.units if id in game.units]
        if not mines or not stack:
            return
        if mines.dummy:
            game.state.mines.remove(mines)
            game.tell(Disclosed(f"The minefield in {label(self.hex)} was a dummy", "29.13", self.hex))
            return
        mines.live = True
        guided = any(game.type(unit).engineer for unit in stack)
        odds = "1, since an engineer is there" if guided else "1 or 2"
        who = ", ".join(unit.id for unit in stack)
        news = f"Mine attack on {who} in {label(self.hex)}: each step is lost on a {odds}"
        game.tell(Disclosed(news, "29.24", self.hex))
        roll_for_steps(game, stack, "Mines", "29.24", DEADLY - guided, only(stack[0].side))


def roll_for_steps(
    game: Play, units: Sequence[Unit], cause: str, case: str, deadly: int, audience: Audience = EVERYONE
) -> None:
    steps = [unit.id for unit in units for _ in range(unit.steps)]
    hex = units[0].hex
    if steps:
        game.push(RollStep(cause, case, hex, deadly, audience, steps))
    else:
        _unharmed(game, cause, case, hex)  # so that a dummy looks like a lucky unit


def _unharmed(game: Play, cause: str, case: str, hex: Hex) -> None:
    game.tell(Announced(f"{cause} in {label(hex)}: no step is lost", case, hex))


class RollStep(RollFor, tag="step roll"):
    """The losses come together at the end, so that nothing tells how many dice there were."""

    cause: str
    case: str
    hex: Hex
    deadly: Small
    audience: Small
    steps: list[str]  # the unit of each
    dice: list[Small] = []

    def request(self, game: Play) -> Request:
        return Request(f"{self.cause}: a step of {self.steps[len(self.dice)]}", self.case, D10, self.audience)

    def rolled(self, game: Play, die: int) -> None:
        self.dice.append(die)
        if len(self.dice) < len(self.steps):
            game.push(self)
            return
        rolls = list(zip(self.steps, self.dice, strict=True))
        shown = (
            f"{unit} rolls {' '.join(str(die) for id, die in rolls if id == unit)}"
            for unit in dict.fromkeys(self.steps)
        )
        game.tell(Announced(f"{self.cause}: {'; '.join(shown)}", self.case, self.hex), self.audience)
        if losses := Counter(id for id, die in rolls if die <= self.deadly):
            eliminate(game, losses, self.case)
        else:
            _unharmed(game, self.cause, self.case, self.hex)
