"""Polish Unreliability: such units may refuse to attack. Their doubled losses are `Situation.toll`."""

from collections.abc import Iterable

from engine.core.dice import Request
from engine.core.hexes import Hex, label
from engine.core.news import Announced
from engine.fifth_corps import odds
from engine.fifth_corps.combat import Commit
from engine.fifth_corps.events import Wavered
from engine.fifth_corps.friction import activate
from engine.fifth_corps.operations import attack_cost
from engine.fifth_corps.play import Do, Play, RollFor
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit
from engine.fifth_corps.support import AttackSupport

CASE = "polish-unreliability"


def _doubtful(at: Situation, combat: Combat, hex: Hex) -> list[Unit]:
    return [unit for unit in at.alive(combat.attackers) if unit.hex == hex and at.member(unit).unreliable]


def _level(units: Iterable[Unit]) -> int:
    """A stack is as unreliable as its most worn unit."""
    return max(unit.level for unit in units)


def chances(at: Situation, combat: Combat) -> dict[Hex, int]:
    """For each attacking hex with Polish line units, the faces of the die on which they go in."""
    stacks = {unit.hex: _doubtful(at, combat, unit.hex) for unit in at.alive(combat.attackers)}
    table = at.theatre.charts.unreliability
    return {hex: table[str(_level(units))].value for hex, units in stacks.items() if units}


def warnings(at: Situation, combat: Combat) -> list[str]:
    return [f"the Poles in {label(hex)} attack on {faces} in 6" for hex, faces in chances(at, combat).items()]


def declare(game: Play) -> None:
    """The Poles roll as soon as the attack is declared, so that support is chosen knowing who goes in."""
    game.push(*(Waver(hex) for hex in chances(game, game.combat)), Proceed(len(game.combat.attackers)))


class Proceed(Do, tag="proceed"):
    declared: int  # the number of attackers

    def run(self, game: Play) -> None:
        combat = game.combat
        if len(combat.attackers) == self.declared or (
            combat.attackers and not odds.ratio_refusal(game, odds.fullest(game, combat))
        ):
            game.push(AttackSupport([combat.side]), Commit())
        else:
            news = f"The attack on {label(combat.hex)} is off: too few are left for it"
            game.tell(Announced(news, CASE, combat.hex))
            game.state.combat = None


class Waver(RollFor, tag="unreliability roll"):
    """Those that refuse have still paid for the attack: otherwise the roll could be tried for ever."""

    hex: Hex

    def request(self, game: Play) -> Request:
        return Request(f"Reliability of the Polish units in {label(self.hex)}", CASE)

    def rolled(self, game: Play, die: int) -> None:
        combat = game.combat
        units, needed = _doubtful(game, combat, self.hex), chances(game, combat)[self.hex]
        ids = [unit.id for unit in units]
        game.tell(Wavered(ids, self.hex, _level(units), die, needed))
        if die <= needed:
            return
        spent = max(unit.spent for unit in units) + attack_cost(game, units, combat.kind)
        for unit in units:
            unit.spent, unit.owes = spent, True
        activate(game, game.alive([*combat.attackers, *combat.company]))
        combat.attackers = [id for id in combat.attackers if id not in ids]
        hexes = {unit.hex for unit in game.alive(combat.attackers)}
        combat.company = [unit.id for unit in game.alive(combat.company) if unit.hex in hexes]
