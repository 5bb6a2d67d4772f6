"""Housekeeping that fits into any decision: the order of a stack (9.24), and who pays (5.34)."""

from collections.abc import Collection, Iterable

from engine.air_and_armor import command
from engine.air_and_armor.play import Order, Play
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.stacking import with_top
from engine.air_and_armor.state import Unit
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import label
from engine.core.news import Announced
from engine.core.sharing import lazy


class Aside(Order):
    aside = exact = True

    def leads(self, rest: Words) -> bool:
        """None of these orders is one word."""
        return super().leads(rest) if rest else any(self.candidates(rest))

    def unit(self, rest: Words) -> Unit | Refusal:
        named = self.at.named(self.side, rest[:1]) if rest else self.misread()
        return named if isinstance(named, Refusal) else named[0]


class Top(Aside):
    word, usage = "top", "top UNIT"

    def candidates(self, rest: Words) -> Iterable[str]:
        below = () if rest else [unit.id for hex in self.at.state.loose for unit in self.at.at(hex)[1:]]
        return (id for id in below if not self.refusal([id])) if below else ()

    def refusal(self, rest: Words) -> Refusal | None:
        unit = self.unit(rest) if len(rest) == 1 else self.misread()
        if isinstance(unit, Refusal):
            return unit
        stack = self.at.at(unit.hex)
        if any(each.shot for each in stack):
            return Refusal("9.24", f"The units that fired from {label(unit.hex)} stay on top this turn.")
        if unit.hex not in self.at.state.loose:
            return Refusal("9.24", "A stack's order changes only as a unit joins it or is given a mission.")
        return Refusal("9.24", f"{unit.id} is on top already.") if stack[0] is unit else None

    def carry_out(self, game: Play, rest: Words) -> None:
        unit = game.units[rest[0]]
        game.restack(with_top(game.at(unit.hex), unit))
        game.tell(Announced(f"{unit.id} goes to the top of {label(unit.hex)}", "9.24", unit.hex))


class Pay(Aside):
    """Which sources NATO's command points are to come from, where there is a choice (5.34)."""

    word, usage = "pay", "pay SOURCE... | pay auto"

    def leads(self, rest: Words) -> bool:
        return not self.refusal(rest) if rest else self.side == NATO

    def candidates(self, rest: Words) -> Iterable[str]:
        if self.side != NATO or "auto" in rest or (rest and self.refusal(rest)):
            return ()
        return [each for each in self.sources if each not in rest] + ["auto"] * (not rest)

    @lazy
    def sources(self) -> Collection[str]:
        return command.allowances(self.at, NATO)

    def refusal(self, rest: Words) -> Refusal | None:
        if self.side != NATO:
            return Refusal("5.22", "The Pact pays for its missions as it plots them.")
        sources = self.sources
        if list(rest) == ["auto"] or (rest and all(map(sources.__contains__, rest))):
            return None
        return Refusal("5.34", f"The sources are: {', '.join(sources)}; or say auto.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.secrets[NATO].payers = [source for source in dict.fromkeys(rest) if source != "auto"]
