"""What the enemy could do to a stack that stops in a hex."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.air_and_armor import support
from engine.air_and_armor.activation import unactivated
from engine.air_and_armor.computer import odds, routes
from engine.air_and_armor.computer.doctrine import Doctrine
from engine.air_and_armor.computer.sketch import Sketch, by_hex, fights
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.state import Unit
from engine.core.eyes import Side
from engine.core.hexes import Hex

NEXT_TURN = 0.6  # the weight of a stack that has had its turn: we may well move again before it does
# The share of the strongest stacks' fire that one attack brings: NATO can combine them at will (4.31).
JOINING = {PACT: (1.0, 0.3), NATO: (1.0, 0.8, 0.5)}
GUNS_TO_SPARE = 0.65  # of the guns in range, since some will be firing elsewhere
PICKED_OFF = 0.6  # the further weight of guns and HQs that would die first
STRUCK = 0.15  # the chance of being picked for a strike,
TEMPTING = 0.17  # and how it grows with each point that the strike should cost
IDLE_GUN = 0.08  # and with each gun in range, since it costs nothing to fire one
BARRAGE = 60  # the most artillery that one hex is likely to draw
THROUGH_FLAK = 0.8  # the share of a helicopter unit that fires
AIR_STRIKE = 14  # the strength of an ordinary air call


class Raider(NamedTuple):
    reaches: frozenset[Hex]
    weight: float
    in_the_open: float  # its fire
    in_cover: float
    steps: int
    defense: float
    worth: float  # of a step


class Battery(NamedTuple):
    hex: Hex
    range: int
    strength: int


def batteries(at: Sketch, side: Side, unfired: bool = False) -> list[Battery]:
    def work_out() -> list[Battery]:
        guns = (unit for unit in at.on_map(side) if at.type(unit).artillery and not (unfired and unit.fired))
        return [Battery(gun.hex, at.type(gun).range, odds.shelling(at, gun)) for gun in guns]

    return at.recall(("batteries", side, unfired), work_out)


def in_range(at: Sketch, guns: Sequence[Battery], hex: Hex) -> list[int]:
    distance = at.grid.distance
    return [gun.strength for gun in guns if 1 < distance(gun.hex, hex) <= gun.range]


def _fire(at: Sketch, units: Sequence[Unit], close: bool) -> float:
    kinds = ((at.strength(unit), at.type(unit)) for unit in units)
    return sum(
        steps * (min(1, kind.fire) if close and not kind.infantry else kind.fire) for steps, kind in kinds
    )


class Threats:
    def __init__(self, at: Sketch, doctrine: Doctrine) -> None:
        self.at, self.doctrine = at, doctrine
        to_act = at.state.phase in ("Planning", "Mission") and bool(unactivated(at, at.enemy))
        self.strikes = at.theatre.advanced and (to_act or at.turns_left > 1)
        able = [unit for unit in at.fighters(at.theirs) if not at.is_shattered(unit)]
        self.raiders = [raider for stack in by_hex(able) if (raider := self._raider(stack)).weight]
        self.guns = batteries(at, at.enemy, unfired=at.turns_left == 1)
        self.intelligence = support.level(at, at.enemy, "intelligence")
        self.air = AIR_STRIKE / (1 + at.night)  # with no air points left he can still buy some (25.31)
        self.gunships = max(self._gunships(), default=0) if self.strikes else 0

    def _gunships(self) -> Iterator[float]:
        at = self.at
        for name, flight in support.helicopters(at, at.enemy).items():
            steps = flight.ready + flight.rearming * (at.turns_left > 1)
            yield THROUGH_FLAK * steps * at.theatre.kit.counters.helicopters[name].gunnery.fire

    def _raider(self, stack: list[Unit]) -> Raider:
        at, kind = self.at, self.at.type(stack[0])
        acted = kind.formation in at.state.activated or at.state.phase not in ("Planning", "Mission")
        spent = acted or all(unit.used for unit in stack)
        steps = sum(map(at.strength, stack))
        return Raider(
            routes.ring(at, [stack[0].hex], 2) if kind.on_foot else routes.striking_range(at, stack[0].hex),
            NEXT_TURN * (at.turns_left > 1) if spent else 1.0,
            _fire(at, stack, False),
            _fire(at, stack, True),
            steps,
            sum(at.strength(unit) * at.type(unit).defense for unit in stack) / steps,
            odds.worth(at, stack[0]),
        )

    def danger(self, units: Sequence[Unit], hex: Hex) -> float:
        """The worth that the enemy should gain by his best attack and strike, as doctrine weighs it."""
        if not units:
            return 0.0
        at, doctrine, guns = self.at, self.doctrine, in_range(self.at, self.guns, hex)
        helpless = not any(fights(at.type(unit)) for unit in units)
        weight = doctrine.shelter if helpless else doctrine.caution
        struck = self._struck(units, hex, guns) if self.strikes else 0
        return weight * (self._attacked(units, hex, sum(guns)) + struck)

    def _attacked(self, units: Sequence[Unit], hex: Hex, guns: int) -> float:
        at, close = self.at, self.at.ground.row(hex).other_fire == "1"
        able = [(r.in_cover if close else r.in_the_open, r) for r in self.raiders if hex in r.reaches]
        if not able:
            return 0.0
        able.sort(key=lambda each: -each[0] * each[1].weight)
        party = list(zip(JOINING[at.enemy], able, strict=False))
        fire, lead = sum(share * fire for share, (fire, _) in party), able[0][1]
        steps = sum(share * raider.steps for share, (_, raider) in party)
        ours = in_range(at, batteries(at, at.side), hex)
        answer = _fire(at, units, close) + GUNS_TO_SPARE * (sum(ours) if at.side == NATO else max([0, *ours]))
        killed = min(steps, max(0, answer / 2 / (lead.defense + 0.4) - 0.35))
        strength = fire * (1 - killed / steps) + guns * GUNS_TO_SPARE
        lost = odds.loss(at, odds.body(at, units, hex, True), strength, yielding=True).worth
        soft = odds.body(at, [unit for unit in units if not fights(at.type(unit))], hex, True)
        picked_off = min(lost, odds.loss(at, soft, strength).worth)  # whatever the attack costs him (11.55)
        return lead.weight * (max(0, lost - killed * lead.worth) + 0.1 * lost + PICKED_OFF * picked_off)

    def _struck(self, units: Sequence[Unit], hex: Hex, guns: list[int]) -> float:
        at = self.at
        row = at.ground.row(hex)
        air = self.air / (1 if row.air_fire == "-" else 3)
        flying = self.gunships / (1 if row.helicopter_fire == "-" else 2)
        needs = at.hiding(hex) - self.intelligence
        seen = 1 if hex in at.near(at.enemy) else max(0, min(1, (11 - needs) / 10))  # 25.41
        target = odds.body(at, units, hex, False)

        def expected(strength: float, chance: float) -> float:
            full, half = (
                odds.loss(at, target, each, yielding=True).worth for each in (strength, strength / 2)
            )
            lost = seen * full + (1 - seen) * half
            return lost * min(1, chance + lost * TEMPTING)

        shelled = expected(min(BARRAGE, sum(guns)), STRUCK + IDLE_GUN * len(guns)) if guns else 0
        bombed = expected(max(air, flying), STRUCK)
        return max(shelled, bombed) + min(shelled, bombed) / 2
