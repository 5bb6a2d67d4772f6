"""Friction Points: gaining them, flipping, averaging and removing them (9, 7.3)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import SIDES, Side
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.verbs import ALL
from engine.fifth_corps import airheads, sky
from engine.fifth_corps.events import Worn
from engine.fifth_corps.operations import hindrance, operating_refusal, restricted
from engine.fifth_corps.options import AVERAGING
from engine.fifth_corps.play import Bare, Do, Order, Play
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import counting
from engine.fifth_corps.state import Unit
from engine.fifth_corps.supply import in_supply

HIGHEST_MARKER = 4  # 9.41


def gain(
    game: Play, units: Iterable[Unit], count: int, why: str, case: str, cornered: Refusal | None = None
) -> None:
    """8.56: a unit that passes its maximum is destroyed."""
    for unit in list(units) if count else ():
        maximum = game.type(unit).maximum
        game.tell(Worn(unit.id, unit.hex, count, unit.level + count, maximum, why, case, cornered))
        if count > game.room(unit):
            destroy(game, unit)
        else:
            unit.level += count
            unit.flipped |= unit.level > HIGHEST_MARKER and game.type(unit).regiment  # 9.44


def suffer(
    game: Play, units: Iterable[Unit], result: int, why: str, case: str, cornered: Refusal | None = None
) -> None:
    """`gain`, for a result from the Combat Results Table."""
    for unit in list(units):
        count = game.toll(unit, result)
        gain(game, [unit], count, why + ", doubled as it is Polish" * (count > result), case, cornered)
        cornered = None


def destroy(game: Play, unit: Unit) -> None:
    game.state.tallies[unit.side].lost += sky.casualties(game, unit)
    game.remove(unit)
    airheads.survey(game)


def activate(game: Play, units: Sequence[Unit]) -> None:
    """Make these the operating force. Whoever else was in it has finished (5.11)."""
    ids, others = {unit.id for unit in units}, game.active()
    for unit in units:
        unit.stage = "active"
    finish(game, [unit for unit in others if unit.id not in ids])
    game.state.acted = True


def finish(game: Play, units: Sequence[Unit]) -> None:
    """9.21. Artillery that only kept an attacking stack company has not operated at all (5.13)."""
    if not units:
        return
    owing = [unit for unit in units if unit.owes]
    for unit in units:
        unit.stage, unit.party = "done" if unit.owes or unit.joined else "", NOWHERE
        unit.flipped, unit.spent, unit.owes = unit.flipped or unit.owes, unit.spent * unit.owes, False
    gain(game, owing, 1, "for operating", "9.21")
    if AVERAGING in game.options:
        movers = [unit for unit in game.alive(unit.id for unit in owing) if unit.moved and not unit.displaced]
        for hex in sorted({unit.hex for unit in movers}):
            _average(game, hex, {unit.id for unit in movers})


def finish_spent(game: Play) -> None:
    """5.24: a unit that reaches its maximum while operating must stop, and 9.21 then destroys it."""
    finish(game, [unit for unit in game.active() if not game.room(unit)])


def average(a: int, b: int) -> int:
    """7.31."""
    return (a + b + 1) // 2


class Averaging(NamedTuple):
    units: list[Unit]
    arrived: int
    present: int
    level: int


def averaging(at: Situation, units: Sequence[Unit], movers: Collection[str]) -> Averaging | None:
    """What 7.3 makes of the units of a hex, once the `movers` among them have gained their point."""
    line = counting(at, at.line(units))  # 7.32, 25.24
    stack = [unit for unit in line if unit.stage != "active" and not restricted(at, unit)]
    arrived = [unit.level for unit in stack if unit.id in movers]
    present = [max(unit.level, 1) for unit in stack if unit.id not in movers]  # 7.33
    if not arrived or not present:
        return None
    level = average(max(arrived), max(present))
    bearable = all(level <= at.type(unit).maximum for unit in stack)  # 7.35
    return Averaging(stack, max(arrived), max(present), level) if bearable else None


def _average(game: Play, hex: Hex, movers: set[str]) -> None:
    if found := averaging(game, game.at(hex), movers):
        for unit in found.units:
            unit.level, unit.flipped = found.level, True
        sums = f"{found.arrived} and {found.present} average to {found.level}"
        game.tell(Announced(f"FP levels in {label(hex)}: {sums}", "7.3", hex))


def recovery(at: Situation, unit: Unit) -> int:
    """The Friction Points that a Removal Segment would take off it now (9.3, 36.63)."""
    if not unit.level or restricted(at, unit) or not in_supply(at, unit):
        return 0
    return min(unit.level, at.type(unit).recovery)


class RemoveFriction(Do, tag="remove friction"):
    def run(self, game: Play) -> None:
        for side in SIDES:
            worn = [(unit, recovery(game, unit)) for unit in game.of(side) if unit.level]
            if rested := [f"{unit.id} {unit.level} to {unit.level - count}" for unit, count in worn if count]:
                game.tell(Announced(f"Friction removed: {', '.join(rested)}", "9.3"))
            if cut := [unit.id for unit, count in worn if not count and not restricted(game, unit)]:
                game.tell(Announced(f"Out of supply, and no better: {', '.join(cut)}", "10.0"))
            for unit, count in worn:
                unit.level -= count
        for unit in game.state.units:
            unit.flipped = False


def flip_refusal(at: Situation, unit: Unit) -> Refusal | None:
    if not at.initial:
        return Refusal("9.52", "Units are flipped in the initial phase only.")
    if not unit.hex:
        return Refusal("9.52", f"{unit.id} is not on the map.")
    if unit.flipped or unit.owes:
        return Refusal("9.52", f"{unit.id} is flipped already, or will be when it finishes.")
    return None if _flippable(at, unit) else operating_refusal(at, unit)


def _flippable(at: Situation, unit: Unit) -> bool:
    why = hindrance(at, unit)
    if why and why[0] == "5.11":  # 8.35 ends a gun's spending of Operation Points, and a flip takes none
        return unit.joined and bool(at.room(unit))
    return not why or why[0] == "24.32"


def flippable(at: Situation, side: Side) -> Iterator[Unit]:
    for unit in at.camps[side].roster.units if at.initial else ():
        if unit.hex and not (unit.flipped or unit.owes) and _flippable(at, unit):
            yield unit


def unflipped(at: Situation, side: Side) -> list[Unit]:
    """The units that will be frozen for the rest of the turn unless they operate or flip now.

    One that flipping would bring to its maximum has nothing to gain by it, and is left out.
    """
    return [unit for unit in flippable(at, side) if at.room(unit) > 1]


class Flip(Order):
    word, usage = "flip", "flip UNIT... | flip all"
    exact = True

    def units(self, rest: Words) -> list[Unit] | Refusal:
        if list(rest) == [ALL]:
            return unflipped(self.at, self.side) or Refusal("9.52", "No unit may be flipped.")
        return self.at.named(self.side, rest) if rest else self.misread()

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) > 1 and len(self.on_offer.keys() & rest) == len(rest):
            return None
        units = self.units(rest)
        if isinstance(units, Refusal):
            return units
        return next(filter(None, (flip_refusal(self.at, unit) for unit in units)), None)

    def candidates(self, rest: Words) -> list[str]:
        if rest and (ALL in rest or self.refusal(rest)):
            return []
        if rest:
            named = set(rest)
            return [id for id in self.on_offer if id not in named]
        return [*self.on_offer, *[ALL] * any(self.at.room(unit) > 1 for unit in self.on_offer.values())]

    @lazy
    def on_offer(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in flippable(self.at, self.side)}

    def leads(self, rest: Words) -> bool:
        return super().leads(rest) if rest else any(flippable(self.at, self.side))

    def carry_out(self, game: Play, rest: Words) -> None:
        units = self.units(rest)
        assert isinstance(units, list)
        activate(game, [])
        units = [unit for unit in units if not unit.flipped]  # averaging may just have seen to it
        for unit in units:
            unit.flipped, unit.stage = True, "done"
        gain(game, units, 1, "for flipping", "9.52")


class Halt(Bare):
    """Ordering another unit does as much, so this is seldom needed."""

    word, usage, aside = "halt", "halt", True

    def refusal(self, rest: Words) -> Refusal | None:
        return super().refusal(rest) or (
            None if self.at.active() else Refusal("5.11", "Nobody is operating.")
        )

    def carry_out(self, game: Play, rest: Words) -> None:
        finish(game, game.active())
