"""Resolving a combat (8.0, 8.5), from paying for it to the advance."""

from engine.core.dice import Request
from engine.core.hexes import label
from engine.core.news import Announced
from engine.fifth_corps import artillery, odds
from engine.fifth_corps.advance import OpenAdvance
from engine.fifth_corps.air_support import HelicopterResult, OpenJamming, SpendAir
from engine.fifth_corps.events import Fought
from engine.fifth_corps.friction import activate, finish, finish_spent, gain, suffer
from engine.fifth_corps.operations import attack_cost
from engine.fifth_corps.overstacking import CheckStacking
from engine.fifth_corps.play import Do, Play, RollFor
from engine.fifth_corps.retreat import DefenderResult
from engine.fifth_corps.support import OpenDefense


class Commit(Do, tag="commit"):
    """The attacker pays, unless he has called it off."""

    def run(self, game: Play) -> None:
        if game.state.combat is None:
            return
        combat, attackers = game.combat, game.alive(game.combat.attackers)
        for hex in {unit.hex for unit in attackers}:
            stack = [unit for unit in attackers if unit.hex == hex]
            spent = max(unit.spent for unit in stack) + attack_cost(game, stack, combat.kind)
            for unit in stack:
                unit.spent, unit.owes = spent, True
        force = game.alive([*combat.attackers, *combat.company])
        activate(game, force)
        multi_hex, support = len({unit.hex for unit in attackers}) > 1, combat.attack
        for unit in force:
            unit.party = unit.hex
            unit.joined |= multi_hex and unit.id in {*support.fires, *support.releasers()}
        game.push(CheckStacking(), Engage(), EndCombat())


class Engage(Do, tag="engage"):
    def run(self, game: Play) -> None:
        combat = game.combat
        if not game.alive(combat.attackers):
            game.tell(Announced(f"Nobody is left to attack {label(combat.hex)}", "8.21", combat.hex))
            return
        support = combat.attack
        lost = support.releasers() - game.units.keys()  # to overstacking, before they could release (7.0)
        support.chemicals, support.smoke = (
            id * (id not in lost) for id in (support.chemicals, support.smoke)
        )
        game.push(
            SpendAir(combat.side),
            OpenJamming(),
            OpenDefense(),
            SpendAir(1 - combat.side),
            Resolve(),
            DefenderResult(),
            AttackerResult(),
            HelicopterResult(),
            FiringFriction(),
            OpenAdvance(),
        )


class Resolve(RollFor, tag="combat roll"):
    def request(self, game: Play) -> Request:
        return Request(f"{_title(game)} on {label(game.combat.hex)}", "11.5" if game.combat.target else "8.5")

    def rolled(self, game: Play, die: int) -> None:
        combat, sums = game.combat, odds.working(game, game.combat)
        result, losses = sums.results[die - 1], sums.losses[die - 1]
        case = "11.5" if combat.target else "8.73" if combat.mobile else "8.6"
        game.tell(
            Fought(
                _title(game), combat.hex, sums.attack, sums.defense, sums.ratio, sums.row, sums.shifts,
                sums.column, die, result, losses, case,
            )
        )  # fmt: skip
        combat.attacker_loss, combat.defender_loss = losses
        close = [unit for unit in game.alive(combat.attack.fires) if artillery.direct(game, combat, unit)]
        combat.direct = [unit.id for unit in (*close, *artillery.firing_in_place(game, combat))]
        if combat.target and combat.defender_loss:
            game.units[combat.target].silenced = True  # 11.55


def _title(game: Play) -> str:
    combat = game.combat
    return (
        "Counterbattery fire" if combat.target else f"{combat.kind.title()}{' mobile' * combat.mobile} attack"
    )


class AttackerResult(Do, tag="attacker's result"):
    def run(self, game: Play) -> None:
        combat = game.combat
        units = [unit for unit in game.alive([*combat.attackers, *combat.direct]) if unit.side == combat.side]
        if combat.pursuit and combat.attacker_loss:
            combat.attacker_loss -= 1
            game.tell(Announced(f"The attacker's result falls to {combat.attacker_loss}", "8.88"))
        suffer(game, units, combat.attacker_loss, "in the attack", "8.52")


class FiringFriction(Do, tag="firing friction"):
    """9.22, 11.32, 11.61: after the result, which may be what makes it fatal."""

    def run(self, game: Play) -> None:
        combat = game.combat
        fires = dict.fromkeys(combat.direct, 1) | combat.attack.fires | combat.defense.fires
        releasers = combat.attack.releasers() | combat.defense.releasers()
        for unit in game.alive(sorted({*fires, *releasers})):
            gain(game, [unit], fires.get(unit.id, 0) + (unit.id in releasers), "for firing", "9.22")


class EndCombat(Do, tag="end combat"):
    def run(self, game: Play) -> None:
        game.state.combat = None
        finish_spent(game)
        if not any(unit.owes for unit in game.active()):
            finish(game, game.active())
