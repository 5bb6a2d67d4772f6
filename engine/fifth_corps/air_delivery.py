"""Flying a reinforcement in to an airhead (15.52, 15.53)."""

from collections.abc import Iterable

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.fifth_corps import airheads
from engine.fifth_corps.friction import activate, finish
from engine.fifth_corps.occupation import enter, uneventful
from engine.fifth_corps.play import Order, Play
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import stacking_refusal
from engine.fifth_corps.state import Unit


def _flown_in(at: Situation) -> bool:
    return at.state.turn in at.state.sky.delivered.values()


def delivery_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    sky = at.state.sky
    if unit.side != PACT or sky.superior != PACT:
        return Refusal("15.52", "Only the Pact flies reinforcements in, and only with air superiority.")
    if unit.hex or not at.type(unit).air_deliverable:
        return Refusal("15.52", f"{unit.id} is not a motor rifle or artillery unit that is waiting to enter.")
    if _flown_in(at):
        return Refusal("15.52", "One unit has been flown in this turn already.")
    if hex not in airheads.operative(at, PACT):
        return Refusal("15.52", f"{label(hex)} is not an operative airhead of yours.")
    return stacking_refusal(at, [unit], hex)


class Deliver(Order):
    word, usage = "deliver", "deliver UNIT HEX"

    @lazy
    def airheads(self) -> list[Hex]:
        return airheads.operative(self.at, self.side)

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            able = self.side == PACT == self.at.state.sky.superior and not _flown_in(self.at)
            return [unit.id for unit in self.at.camps[PACT].waiting] if able and self.airheads else []
        return map(label, self.airheads) if len(rest) == 1 else []

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[1]) if len(rest) == 2 else None
        if hex is None:
            return self.misread()
        units = self.at.named(self.side, rest[:1])
        return units if isinstance(units, Refusal) else delivery_refusal(self.at, units[0], hex)

    def reversible(self, rest: Words) -> bool:
        return uneventful(self.at, self.side, [int(rest[1])])

    def carry_out(self, game: Play, rest: Words) -> None:
        unit, hex = game.units[rest[0]], int(rest[1])
        activate(game, [unit])
        for column in game.state.columns:
            column.units = [id for id in column.units if id != unit.id]
            column.attached = [id for id in column.attached if id != unit.id]
        unit.column, unit.owes = "", True
        game.state.sky.delivered[unit.id] = game.state.turn
        game.tell(Announced(f"{unit.id} is flown in to {label(hex)}", "15.52", hex))
        enter(game, [unit], hex)
        finish(game, game.active())
