"""Counterbattery fire (11.5)."""

from collections.abc import Iterable

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.fifth_corps import artillery, odds
from engine.fifth_corps.combat import EndCombat, FiringFriction, Resolve
from engine.fifth_corps.friction import activate
from engine.fifth_corps.play import Order, Play
from engine.fifth_corps.retreat import DefenderResult
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Support, Unit
from engine.fifth_corps.support import MULTIPLES, announce

CHEMICALS = "chemicals"


def firer_refusal(at: Situation, unit: Unit) -> Refusal | None:
    if not at.member(unit).counterbattery or not unit.hex:
        what = "of a kind" if unit.hex and at.type(unit).artillery else "artillery on the map"
        return Refusal("11.56", f"{unit.id} is not {what} that may fire counterbattery.")
    if unit.moved or unit.owes or unit.spent:
        return Refusal("11.5", f"{unit.id} has spent Operation Points in this phase.")
    if unit.hex in at.zone(1 - unit.side):
        return Refusal("11.5", f"{unit.id} is in an enemy zone of control.")
    return artillery.readiness_refusal(at, unit)


def shoot(unit: Unit, target: Unit, multiple: int = 1, chemicals: bool = False) -> Combat:
    """For `odds.working`, as much as for the order."""
    return Combat(
        unit.side, target.hex, target=target.id, attack=Support({unit.id: multiple}, unit.id * chemicals)
    )


def marks(at: Situation, unit: Unit) -> list[Unit]:
    """The enemy artillery within its range."""
    return at.camps[1 - unit.side].guns_near(unit.hex, at.type(unit).range)  # 11.21


class Battery(Order):
    word, usage = "battery", "battery UNIT TARGET [MULTIPLE] [chemicals]"

    def read(self, rest: Words) -> Combat | Refusal:
        at, chemicals = self.at, CHEMICALS in rest[2:][-1:]
        times = rest[2 : len(rest) - chemicals]
        if len(rest) < 2 or len(times) > 1 or (times and times[0] not in MULTIPLES):
            return self.misread()
        units, target, multiple = (
            at.named(self.side, rest[:1]),
            at.units.get(rest[1]),
            int(times[0]) if times else 1,
        )
        if isinstance(units, Refusal):
            return units
        if target is None or target.side == self.side or not target.hex or not at.type(target).artillery:
            return Refusal("11.5", f"{rest[1]!r} is not an enemy artillery unit on the map.")
        unit, combat = units[0], shoot(units[0], target, multiple, chemicals)
        return (
            firer_refusal(at, unit)
            or artillery.range_refusal(at, unit, target.hex)
            or artillery.multiple_refusal(at, combat, unit, multiple)
            or artillery.readiness_refusal(at, unit, multiple + chemicals)
            or (artillery.chemicals_refusal(at, combat, self.side) if chemicals else None)
            or odds.ratio_refusal(at, combat)
            or combat
        )

    def refusal(self, rest: Words) -> Refusal | None:
        combat = self.read(rest)
        return combat if isinstance(combat, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        at = self.at
        if not rest:
            guns = at.having(self.side, "artillery") if at.having(1 - self.side, "artillery") else ()
            return (
                gun.id
                for gun in guns
                if gun.hex
                and not gun.spent
                and at.member(gun).counterbattery
                and marks(at, gun)
                and not firer_refusal(at, gun)
            )
        if len(rest) == 1:
            return [gun.id for unit in at.alive(rest) for gun in marks(at, unit)]
        return [] if CHEMICALS in rest or self.refusal(rest) else [*MULTIPLES * (len(rest) == 2), CHEMICALS]

    def leads(self, rest: Words) -> bool:
        return super().leads(rest) if rest else any(self.leads([id]) for id in self.candidates(rest))

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        combat = self.read(rest)
        assert isinstance(combat, Combat)
        activate(game, [])
        game.state.combat = combat
        announce(game, self.side)
        game.push(Resolve(), DefenderResult(), FiringFriction(), EndCombat())
