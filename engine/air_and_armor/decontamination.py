"""Decontamination (27.43)."""

from collections.abc import Iterable, Sequence
from random import Random

from engine.air_and_armor.command import headquarters, in_range, superior
from engine.air_and_armor.hazards import persistent_zone
from engine.air_and_armor.interrupts import DECONTAMINATION, asks, policy_at
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from engine.core.news import Announced
from engine.core.steps import SideField


def washable(at: Situation, hq: Unit, hex: Hex) -> list[Unit]:
    """The units of a hex that an HQ could decontaminate."""
    if not hq.hex or not at.type(hq).decontaminates or hex in persistent_zone(at):
        return []
    return [
        unit
        for unit in at.at(hex)
        if unit.side == hq.side and unit.contaminated and not (unit.used or unit.disrupted)
        if in_range(at, hq, unit) and (hq.side == NATO or superior(at, hq.id, unit.id))
    ]


def options(at: Situation, side: Side, busy: Sequence[str] = ()) -> list[tuple[str, Hex]]:
    """Each HQ with each hex that it could see to."""
    hexes = sorted({unit.hex for unit in at.on_map(side) if unit.contaminated})
    free = (hq for hq in headquarters(at, side) if hq.id not in busy)
    return [(hq.id, hex) for hq in free for hex in hexes if washable(at, hq, hex)]


class Decontaminate(Order):
    word, usage = "decontaminate", "decontaminate HQ HEX"

    @property
    def busy(self) -> list[str]:
        assert isinstance(self.step, Decontamination)
        return self.step.busy

    def candidates(self, rest: Words) -> Iterable[str]:
        found = options(self.at, self.side, self.busy)
        if not rest:
            return list(dict.fromkeys(hq for hq, _ in found))
        return [label(hex) for hq, hex in found if [hq] == list(rest)]

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[1]) if len(rest) == 2 else None
        if hex is None:
            return self.misread()
        named = self.at.named(self.side, rest[:1])
        if isinstance(named, Refusal):
            return named
        if not self.at.type(named[0]).decontaminates:
            return Refusal("27.43", "Only a Pact division HQ or a NATO Main HQ decontaminates.")
        if rest[0] in self.busy:
            return Refusal("27.43", f"{rest[0]} has seen to a stack this turn.")
        if not washable(self.at, named[0], hex):
            needs = "unused, undisrupted, out of persistent gas and in its command"
            return Refusal("27.43", f"{label(hex)} holds no contaminated unit that is {needs}.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        hex = int(rest[1])
        units = washable(game, game.units[rest[0]], hex)
        for unit in units:
            unit.contaminated = False
        self.busy.append(rest[0])
        news = f"{rest[0]} decontaminates {', '.join(unit.id for unit in units)} in {label(hex)}"
        game.tell(Announced(news, "27.43", hex))


class OpenDecontamination(Do, tag="open decontamination"):
    side: SideField

    def run(self, game: Play) -> None:
        game.push(*[Decontamination([self.side])] * bool(options(game, self.side)))


class Decontamination(Asking, tag="decontaminate"):
    interrupt, case, orders = True, "27.43", (Decontaminate,)

    busy: list[str] = []

    def prompt(self, view: SideView) -> str:
        return "Each division HQ may decontaminate one stack. Name them, and then say done."

    def focus(self, view: SideView) -> Hex:
        return next((hex for _, hex in options(view, view.eye, self.busy)), NOWHERE)

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, DECONTAMINATION, NOWHERE)

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return [order for order in self.usual(view) if order != DONE]

    def usual(self, view: SideView) -> list[str]:
        found = options(view, view.eye, self.busy)

        def merit(option: tuple[str, Hex]) -> tuple[int, int]:
            """The largest stack, by the HQ that has the least else to do."""
            steps = sum(unit.steps for unit in washable(view, view.units[option[0]], option[1]))
            return steps, -sum(hq == option[0] for hq, _ in found)

        wanted = [each for each in found if policy_at(view, view.eye, DECONTAMINATION, each[1]) != "none"]
        if not wanted:
            return [DONE]
        hq, hex = max(wanted, key=merit)
        return [f"decontaminate {hq} {label(hex)}"]

    def forfeits(self, view: SideView) -> list[str]:
        hexes = sorted({hex for _, hex in options(view, view.eye, self.busy)})
        return [f"the stack in {label(hex)} stays contaminated" for hex in hexes]
