"""The Strike Segment (25 to 29), and helicopters in a fight (23)."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from engine.air_and_armor import (
    acquisition,
    antiair,
    aviation,
    gas,
    helicopters,
    interdiction,
    support,
    targeting,
)
from engine.air_and_armor.computer import odds, routes
from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.computer.staff import Staff, ids
from engine.air_and_armor.computer.threats import AIR_STRIKE
from engine.air_and_armor.mines import DEADLY
from engine.air_and_armor.play import D10
from engine.air_and_armor.state import Sortie, Unit
from engine.core.commander import Advice
from engine.core.decisions import DONE, Decision, split, word
from engine.core.hexes import Hex, label

SHELLS = 0.03  # the worth of a point of artillery kept for defensive fire,
SHELLS_FOR_AN_ATTACK = 0.09  # and for an attack that is ready to go
AIRCRAFT_LOST = 1.3
BOUGHT = 2.2  # an air point beyond the allowance: a sure victory point, paid for an unsure gain
DISRUPTED = 0.25  # the worth of making a stack used and halving its fire
PRICES = (0.3, 0.2, 0.14, 0.1, 0.07, 0.05, 0.03, 0.015, 0)  # of a point of artillery
SLIGHT = 0.1  # a gain that is not worth a strike
CHOICES = 2  # the targets at which a recruit works out an air or helicopter strike in full


class Option(NamedTuple):
    gain: float
    order: str
    reason: str


class Shoot(NamedTuple):
    option: Option
    battery: list[Unit]
    strength: float


def _rationed(targets: list[list[Shoot]]) -> list[Shoot]:
    """A shoot for each target that repays one, at the highest price that finds work for every gun."""
    supply = len({gun.id for each in targets for gun in each[-1].battery})
    chosen = list[Shoot]()
    for price in PRICES:
        best = (max(each, key=lambda s: s.option.gain - price * s.strength) for each in targets)
        chosen = [each for each in best if each.option.gain > max(SLIGHT, price * each.strength)]
        if sum(len(each.battery) for each in chosen) >= supply:
            break
    return chosen


class Strikes:
    def __init__(self, staff: Staff, attacking: bool) -> None:
        self.staff, self.at = staff, staff.at
        at = self.at
        pending = any(at.type(u).formation not in at.state.activated for u in at.fighters(at.theirs))
        self.shells = SHELLS_FOR_AN_ATTACK if attacking else SHELLS if pending else 0.005
        self.guns = [
            unit for unit in at.ours if at.type(unit).artillery and not unit.fired and not unit.dummy
        ]
        self.nation, self.targets = support.acting_nation(at), targeting.targets(at, at.side)
        self.thrift = min(1, (at.turns_left - 1) / 4)  # a point that is kept may find a better use

    def _seen(self, hex: Hex) -> float:
        return self.at.recall(("seen", hex), lambda: acquisition.chance(self.at, self.at.side, hex))

    def effect(self, hex: Hex, strength: float) -> odds.Loss:
        at, seen, stack = self.at, self._seen(hex), self.at.at(hex)
        body = at.recall(("struck", hex), lambda: odds.body(at, stack, hex, False))
        fresh = not all(unit.disrupted for unit in stack)
        steps, worth, halted = 0.0, 0.0, DISRUPTED * (1 + 2 * any(not unit.used for unit in stack))
        if self.staff.doctrine.thorough and self._waiting(hex):
            halted += at.recall(("hurry", hex), lambda: self._hurry(hex)) / 2
        for chance, fire in ((seen, strength), (1 - seen, strength / 2)):
            lost, shaken = odds.loss(at, body, fire, fresh), odds.loss(at, body, fire).steps
            pinned = min(1, shaken - lost.steps) * halted
            steps, worth = steps + chance * lost.steps, worth + chance * (lost.worth + pinned)
        bounty = self.staff.campaign.bounties.get(hex, 0)
        worth += min(3, bounty) * 0.4 * steps / max(1, odds.size(body))
        return odds.Loss(steps, worth * self._genuine(hex))

    def _genuine(self, hex: Hex) -> float:
        return self.at.genuine(self.at.at(hex)) if self.staff.doctrine.thorough else 1

    def _able(self, hex: Hex) -> list[Unit]:
        at = self.at
        near = (gun for gun in self.guns if at.grid.distance(gun.hex, hex) <= at.type(gun).range)
        able = [gun for gun in near if not targeting.battery_refusal(at, [gun], hex)]
        return sorted(able, key=lambda gun: -odds.shelling(at, gun))

    def _option(self, hex: Hex, means: str, words: str, strength: float, cost: float) -> Option:
        steps, worth, _ = self.effect(hex, strength)
        reason = f"Strike {label(hex)} with {means}: about {steps:.1f} enemy steps."
        return Option(worth - cost, f"strike {label(hex)} {words}", reason)

    def _shoots(self, hex: Hex) -> Iterator[Shoot]:
        at, battery = self.at, list[Unit]()
        for gun in self._able(hex):
            if not targeting.battery_refusal(at, [*battery, gun], hex):
                battery = [*battery, gun]
                strength = targeting.gun_strength(at, battery, hex)
                cost = max(self.shells, 0.02 * (len(battery) > 1)) * strength
                option = self._option(hex, "artillery", " ".join(ids(battery)), strength, cost)
                yield Shoot(option, battery, strength)

    def artillery(self) -> Iterator[Option]:
        targets = [shoots for hex in self.targets if (shoots := list(self._shoots(hex)))]
        chosen = _rationed(targets) if self.staff.doctrine.thorough else chain(*targets)
        return (shoot.option for shoot in chosen)

    def _likeliest(self, strength: float) -> list[Hex]:
        def merit(hex: Hex) -> float:
            flak = antiair.flak_strength(at, at.enemy, hex) or 0
            return (
                self.effect(hex, strength if at.ground.row(hex).air_fire == "-" else strength / 2).worth
                - flak / 20
            )

        at = self.at
        ranked = at.recall(("likeliest", strength), lambda: sorted(self.targets, key=merit, reverse=True))
        return ranked[: CHOICES + self.staff.doctrine.thorough]

    def _peril(self, sortie: Sortie) -> float:
        at = self.at
        return (
            AIRCRAFT_LOST * antiair.odds(at, aviation.threat(at, sortie), aviation.defense(at, sortie)).loss
        )

    def helicopters(self) -> Iterator[Option]:
        at = self.at
        for name in targeting.helicopter_types(at, at.side):
            steps = support.helicopters(at, at.side)[name].ready
            for hex in self._likeliest(3 * steps):
                for mode in helicopters.MODES:
                    sortie = helicopters.sortie_of(at, at.side, name, steps, mode, [hex])
                    strength = aviation.expected_strength(at, sortie, [hex])
                    cost = self._peril(sortie) * (1 + self.thrift) + self.shells * strength
                    yield self._option(hex, f"the {name}", word(name), strength, cost)

    def aircraft(self) -> Iterator[Option]:
        at, left = self.at, support.points_left(self.at, self.at.side, "air", self.nation)
        for extra in (False, True) if self.staff.doctrine.thorough else (False,):
            price = targeting.air_price(at, extra)
            if targeting.air_refusal(at, at.side, extra):
                continue
            scarce = 0.9 * self.thrift * min(1, 2 * at.turns_left / max(1, left) / 3)
            scoring = self.staff.campaign.objectives.step_points[at.enemy]
            cost = min(price, left) * scarce + max(0, price - left) * (BOUGHT if scoring else 4)  # 25.31
            typical = targeting.air_call(at, at.side, self.nation, extra, len(D10) // 2)
            for hex in self._likeliest(AIR_STRIKE):
                if self.effect(hex, AIR_STRIKE * (1.5 + extra)).worth < cost:
                    continue  # not even the best air call would repay it
                ways = targeting.approaches(at, at.side, *typical, hex, False)
                way = max(ways, key=lambda way: aviation.expected_strength(at, way, [hex]))
                strength = targeting.outlook(at, at.side, hex, air=True, extra=extra).strength
                yield self._option(
                    hex, "aircraft", "air" + " extra" * extra, strength, cost + self._peril(way)
                )

    def _waiting(self, hex: Hex) -> bool:
        """Whether the stack there has yet to move this turn."""
        top = self.at.at(hex)[0]
        return self.at.type(top).formation not in self.at.state.activated and not top.used

    def _hurry(self, hex: Hex) -> float:
        """The worth of a whole turn's delay to the stack in a hex."""
        at, campaign = self.at, self.staff.campaign
        runs = campaign.objectives.runs[at.enemy]
        if any(run.award.at_once for run in runs) and hex in campaign.bounties:
            return campaign.bounties[hex]
        for steps, path, costs in campaign.approaches:
            if path[0] == hex and len(path) > 1:
                tight = min(1, (costs[hex] / routes.PACE + 1) / at.turns_left)
                return steps * (0.45 if runs else 0.12) * tight
        return 0.0

    def hindrances(self) -> Iterator[Option]:
        at, share = self.at, DEADLY / len(D10)
        for hex in sorted({unit.hex for unit in at.fighters(at.theirs)}):
            stack, name = at.at(hex), label(hex)
            steps, whole = (
                sum(map(at.strength, stack)),
                sum(at.strength(u) * odds.worth(at, u) for u in stack),
            )
            waiting = self._waiting(hex)
            for gun in self._able(hex):
                cost = self.shells * odds.shelling(at, gun)
                if at.type(gun).adm and support.points_left(at, at.side, "adm", at.type(gun).nation):
                    delay = (self._hurry(hex) + 0.05 * steps) * (waiting or at.turns_left > 1)
                    gain = (
                        (share * whole * self._seen(hex) + delay) * self._genuine(hex)
                        - cost
                        - 1.2 * self.thrift
                    )
                    reason = f"Mine {name}: the stack there may lose steps, and can then move only one hex."
                    yield Option(gain, f"adm {name} {gun.id}", reason)
                if waiting and all(each.hex != hex for each in at.state.interdictions):
                    delay = interdiction.value(at, [gun], hex) / 6
                    reason = f"Interdict {name}, to slow the stack there before it moves."
                    yield Option(delay * self._hurry(hex) - cost, f"interdict {name} {gun.id}", reason)

    def gas(self) -> Iterator[Option]:
        at = self.at
        for agent in (each for each in gas.AGENTS if not gas.agent_refusal(at, at.side, each)):
            for hex in self.targets:
                clear = hex not in self.staff.campaign.roads_wanted or agent != gas.PERSISTENT
                if clear and not gas.target_refusal(at, at.side, hex):
                    caught = gas.victims(at, hex, agent == gas.PERSISTENT)
                    harm = sum(
                        at.strength(unit) * odds.worth(at, unit) * self._seen(unit.hex) for unit in caught
                    )
                    reason = f"Gas {label(hex)}, to catch {', '.join(ids(caught))}."
                    yield Option(0.2 * harm - 0.8 * self.thrift, f"gas {label(hex)} {agent}", reason)

    def best(self, decision: Decision) -> Advice:
        kinds = (self.gas, self.hindrances, self.artillery, self.aircraft, self.helicopters)
        for option in sorted((each for kind in kinds for each in kind()), reverse=True):
            if option.gain > SLIGHT and not decision.refusal(split(option.order)):
                return Advice([option.order], option.reason)
        return Advice([DONE], "No other strike is worth what it would use up.")


def helicopter(at: Sketch, optional: bool) -> Advice:
    """The mode whose fire best repays its risk; or none, where that is allowed."""
    hexes = helicopters.targets(at, at.side)

    def merit(sortie: Sortie) -> float:
        aim = [hex for hex in hexes if aviation.in_range(at, sortie, [hex])][:1]
        steps = sum(map(at.strength, at.at(aim[0])))
        harm = min(steps, aviation.expected_strength(at, sortie, aim) / 7)
        peril = antiair.odds(at, aviation.threat(at, sortie), aviation.defense(at, sortie)).loss
        return harm - 2 * AIRCRAFT_LOST * peril

    best = max((helicopters.advised(at, at.side, [mode]) for mode in helicopters.MODES), key=merit)
    if optional and merit(best) < 0.4:
        return Advice([DONE], "A helicopter would add too little for the flak that it would meet.")
    return Advice([helicopters.order_for(best)], f"The {best.type} does best in {best.mode} mode.")
