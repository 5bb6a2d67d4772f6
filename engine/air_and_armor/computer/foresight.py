"""The veteran's look-ahead: it plays each choice out on guessed games, to the end of the fight in hand."""

from collections.abc import Sequence
from random import Random
from typing import cast

from engine.air_and_armor import reaction, retreat
from engine.air_and_armor.computer import odds, operations
from engine.air_and_armor.computer.offensives import Attack
from engine.air_and_armor.computer.staff import Staff, ids
from engine.air_and_armor.play import Play
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.commander import Advice, compare, play_on
from engine.core.decisions import DONE
from engine.core.eyes import SIDES, Side
from engine.core.game import AnyGame
from engine.core.hexes import Hex, label

GUESSES = 3
CANDIDATES = 3
TRUST = 0.4  # in the play-outs of an attack, against its odds on paper
CLEAR_LEAD = 1.5  # an attack that is this much better than any other course needs no second look
BY_AIR = 0.25  # what a reaction by air has to gain
LONGEST_FIGHT = 30  # batches of orders


class Foresight:
    def __init__(self, game_type: type[AnyGame], view: SideView, staff: Staff, rng: Random) -> None:
        self.game_type, self.view, self.staff, self.rng = cast(type[Play], game_type), view, staff, rng

    def _standing(self, game: Play, target: Hex) -> float:
        """Our worth less the enemy's, with that of the objective."""
        at, campaign = self.staff.at, self.staff.campaign
        total = 0.0
        for side in SIDES:
            tally, sign = game.state.tallies[side], 1 if side == at.enemy else -1
            for key, steps in tally.lost.items():
                total += sign * steps * odds.worth(at, Unit(at.theatre.types[key].ids[0], side))
            total += sign * sum(tally.helicopters_lost.values())
        if target in campaign.cities:
            return total + campaign.cities[target] * (game.nato_city(target) != (at.side == PACT))
        return total + 0.7 * campaign.bounties.get(target, 0) * (not game.held_by(target, at.enemy))

    def _worths(self, plans: Sequence[list[str]], targets: Sequence[Hex]) -> list[float]:
        side = self.view.eye

        def trial(game: Play, number: int, dice: Random) -> float:
            before, first = self._standing(game, targets[number]), [plans[number]]

            def orders(game: Play, asked: Side) -> list[str]:
                return first.pop() if first else _routine(game, asked, side, dice)

            play_on(game, dice, orders, lambda game: not first and not game.state.mission, LONGEST_FIGHT)
            return self._standing(game, targets[number]) - before

        return compare(self.game_type, self.view, range(len(plans)), trial, GUESSES, self.rng)

    def attack(self, attacks: Sequence[Attack]) -> Attack | None:
        """Of those that look best on paper and need the same units; or none, if each goes badly."""
        best = attacks[0]
        close = [each for each in attacks[:CANDIDATES] if each.gain > best.gain - CLEAR_LEAD]
        close = [each for each in close if each is best or any(unit in best.units for unit in each.units)]
        if len(close) == 1 and best.gain > min(CLEAR_LEAD, best.outcome.cost):
            return close[0]
        plans = [operations.launch(self.staff, each).orders for each in close]
        tried = self._worths(plans, [each.target for each in close])
        gains = [a.gain + TRUST * (worth - a.outcome.worth) for a, worth in zip(close, tried, strict=True)]
        return close[gains.index(max(gains))] if max(gains) > 0 else None

    def react(self, flights: Sequence[Advice]) -> Advice:
        at, hex = self.staff.at, self.view.mission.objective[0]

        def fire(response: reaction.Response) -> float:
            return odds.fire(at, response.units, hex, hex)

        def forgone(units: Sequence[Unit]) -> float:
            """They will be used, and in the objective."""
            stay, go = self.staff.worth(units, units[0].hex), self.staff.worth(units, hex)
            return 0.25 + max(0, stay - go) / 2

        responses = sorted(reaction.responses(at, at.side), key=fire, reverse=True)[:CANDIDATES]
        reason = f"Send {{}}: {label(hex)} fares best with them."
        options = [
            (Advice([r.order()], reason.format(", ".join(ids(r.units)))), forgone(r.units)) for r in responses
        ]
        options += [(flight, BY_AIR) for flight in flights[:1]]
        best, most = Advice([DONE], f"No reaction into {label(hex)} would repay the reserves sent."), 0.0
        if options:
            plans = [[DONE], *(advice.orders for advice, _ in options)]
            alone, *worths = self._worths(plans, [hex] * len(plans))
            for (advice, cost), worth in zip(options, worths, strict=True):
                if worth - alone - cost > most:
                    best, most = advice, worth - alone - cost
        return best


def _routine(game: Play, side: Side, ours: Side, dice: Random) -> list[str]:
    """A cheap player, good for the rest of one fight."""
    decision = game.decision(side)
    assert decision is not None
    if decision.kind == "advance":
        able = [unit.id for unit in game.group() if not retreat.advance_refusal(game, [unit])]
        return [f"advance {able[0]}", DONE] if able else [DONE]
    if decision.kind in ("combat jamming", "helicopter"):
        return decision.suggestion(dice)
    return [DONE] if decision.kind == "react" and side == ours else decision.passive(dice)
