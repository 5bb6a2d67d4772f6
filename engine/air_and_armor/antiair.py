"""SAM and flak fire (24), whatever is flying."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.air_and_armor import sums
from engine.air_and_armor.counters import FLAK_PARTS
from engine.air_and_armor.events import HitChecked, ShotAt
from engine.air_and_armor.interrupts import FLAK, asks
from engine.air_and_armor.kit import AntiAircraft
from engine.air_and_armor.play import D10, Asking, Do, Order, Play, RollFor
from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Grid, Hex, label
from engine.core.sharing import lazy
from engine.core.steps import SideField

FLAK_RANGE = 2
NO_FIRE = -1  # in `State.flak`: no undisrupted unit is in range


class Odds(NamedTuple):
    abort: float  # the chance that any step turns back
    loss: float  # the chance that one is eliminated
    aborted: float  # steps, on average


@lru_cache(maxsize=4096)
def _covered(grid: Grid, hex: Hex) -> list[Hex]:
    return grid.within(hex, FLAK_RANGE)


def flak_units(at: Situation, side: Side, hex: Hex) -> list[Unit]:
    near = filter(at.front(side).held.__contains__, _covered(at.grid, hex))
    return [unit for each in near for unit in at.stacks[each] if not unit.disrupted]  # 24.13


def flak_strength(at: Situation, side: Side, hex: Hex) -> int | None:
    """All that `side` could claim against a hex, by the steps known or last seen. None if it cannot fire."""
    units = flak_units(at, side, hex)
    return sum(at.strength(unit) * at.type(unit).flak for unit in units) // FLAK_PARTS if units else None


def allotments(at: Situation, side: Side, hexes: Sequence[Hex]) -> set[tuple[int, ...]]:
    """The strengths that can be brought on several targets at once, no step being divided (24.15)."""
    reached = [{unit.id for unit in flak_units(at, side, hex)} for hex in hexes]
    sums = {(0,) * len(hexes)}
    for id in set().union(*reached):
        unit = at.units[id]
        flak, targets = at.type(unit).flak, [index for index, ids in enumerate(reached) if id in ids]
        for _ in range(at.strength(unit)):
            sums = {(*old[:i], old[i] + flak, *old[i + 1 :]) for old in sums for i in targets}
    return {tuple(parts // FLAK_PARTS for parts in each) for each in sums}


def night_modifier(at: Situation) -> int:
    return at.theatre.charts.anti_aircraft_modifiers["night"].value * at.night


def result(at: Situation, strength: int, die: int) -> AntiAircraft:
    return sums.anti_aircraft(at.theatre.charts, strength, die, at.night)


def kills(die: int, defense: int) -> bool:
    """24.23 has an equal roll kill, and the table (24.4) has it miss. We follow the table."""
    return die > defense


def odds(at: Situation, strength: int | None, defense: int) -> Odds:
    return at.recall(("anti-aircraft", strength, defense), lambda: _odds(at, strength, defense))


def _odds(at: Situation, strength: int | None, defense: int) -> Odds:
    rows = [] if strength is None else [result(at, strength, die) for die in D10]
    deadly = sum(kills(die, defense) for die in D10) / len(D10)
    return Odds(
        sum(row.aborted > 0 for row in rows) / len(D10),
        deadly * sum(row.hit_check for row in rows) / len(D10),
        sum(row.aborted for row in rows) / len(D10),
    )


def _claim(game: Play, side: Side, hexes: Sequence[Hex], figures: Iterable[int]) -> None:
    pairs = zip(hexes, figures, strict=True)
    game.state.flak = [figure if flak_units(game, side, hex) else NO_FIRE for hex, figure in pairs]


class OpenFlak(Do, tag="open flak"):
    """It leaves a strength for each target in `State.flak`. A lone dummy fires too, or it would be known."""

    side: SideField
    hexes: list[Hex]

    def run(self, game: Play) -> None:
        game.state.flak = [NO_FIRE] * len(self.hexes)
        if any(flak_units(game, self.side, hex) for hex in self.hexes):
            game.push(Flak([self.side], self.hexes))


class Claim(Order):
    word, usage, closes = "claim", "claim STRENGTH... (one for each target)", True

    @property
    def hexes(self) -> list[Hex]:
        assert isinstance(self.step, Flak)
        return self.step.hexes

    @lazy
    def possible(self) -> set[tuple[int, ...]]:
        return allotments(self.at, self.side, self.hexes)

    def covering(self, rest: Words) -> list[tuple[int, ...]]:
        """The allotments that are enough for these figures."""
        if len(rest) > len(self.hexes) or not all(w.isascii() and w.isdigit() and len(w) < 4 for w in rest):
            return []
        return [each for each in self.possible if all(int(w) <= each[i] for i, w in enumerate(rest))]

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) >= len(self.hexes):
            return ()
        return map(str, range(max((each[len(rest)] for each in self.covering(rest)), default=-1), -1, -1))

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != len(self.hexes):
            return self.misread()
        if self.covering(rest):
            return None
        if len(rest) == 1:
            return Refusal("24.13", f"You may claim any flak strength from 0 to {max(self.possible)[0]}.")
        return Refusal("24.15", "Your flak cannot be shared out so: each step fires at one target in range.")

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        _claim(game, self.side, self.hexes, map(int, rest))


class Flak(Asking, tag="flak"):
    interrupt, case, orders = True, "24.13", (Claim,)

    hexes: list[Hex]

    def prompt(self, view: SideView) -> str:
        full = zip(max(allotments(view, view.eye, self.hexes)), self.hexes, strict=True)
        fire = ", ".join(f"{strength} at {label(hex)}" for strength, hex in full)
        return f"Flak: {fire}. Claim less{' or share it otherwise' * (len(self.hexes) > 1)}, or go on."

    def focus(self, view: SideView) -> Hex:
        return self.hexes[0]

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, FLAK, self.hexes[0])

    def done(self, game: Play, side: Side) -> None:
        _claim(game, side, self.hexes, max(allotments(game, side, self.hexes)))


class AntiAircraftRoll(RollFor, tag="anti-aircraft roll"):
    """24.21. A subclass says what becomes of the steps that are aborted."""

    side: SideField
    hex: Hex
    target: str
    steps: Small
    strength: Small
    sam: bool = False

    def request(self, game: Play) -> Request:
        weapon = "SAM" if self.sam else "flak"
        return Request(f"{SIDE_NAMES[self.side]} {weapon} fire at {self.target}", "24.21", D10)

    def rolled(self, game: Play, die: int) -> None:
        row = result(game, self.strength, die)
        aborted = min(row.aborted, self.steps)
        modifiers = {"SAM" if self.sam else "flak": self.strength, "night": night_modifier(game)}
        game.tell(ShotAt(self.hex, self.side, self.target, die, modifiers, aborted, row.hit_check))
        self.struck(game, aborted, row.hit_check and aborted > 0)

    def struck(self, game: Play, aborted: int, hit_check: bool) -> None:
        raise NotImplementedError


class HitCheck(RollFor, tag="hit check"):
    """24.23. A subclass takes the loss."""

    target: str
    hex: Hex
    defense: Small

    def request(self, game: Play) -> Request:
        return Request(f"Hit check on {self.target}", "24.23", D10)

    def rolled(self, game: Play, die: int) -> None:
        game.tell(HitChecked(self.hex, self.target, die, self.defense, kills(die, self.defense)))
        if kills(die, self.defense):
            self.hit(game)

    def hit(self, game: Play) -> None:
        raise NotImplementedError
