"""Panic (14.0): the chits, and the scatter of units that were plotted to move."""

from engine.core.dice import Request
from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex, label
from engine.core.steps import SideField
from engine.mechwar77.advance import change_place, set_off, take_turn
from engine.mechwar77.events import ChitsDrawn, Panicked, Scattered
from engine.mechwar77.movement import price_of, turn_refusal
from engine.mechwar77.play import Do, Play, RollFor
from engine.mechwar77.results import audience_of
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import stack_refusal, way_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import ONE_POINT


def panic_level(at: Situation, side: Side) -> int:
    """The side's percentage, whether or not the shooting has started."""
    panic = at.theatre.armies[side].panic
    lost = [u for u in at.real(side, "destroyed") if at.type(u).combat_unit or not panic.combat_units_only]
    level = panic.levels[min(at.state.turn, len(panic.levels)) - 1]
    return min(panic.most, level + panic.per_loss * len(lost))


def draws_chits(at: Situation, side: Side) -> bool:
    return at.theatre.armies[side].panic.from_start or 0 < at.state.first_shot < at.state.turn  # 14.82


def panic_chance(at: Situation, side: Side) -> float:
    """That this turn's chits fall on any one of a side's units."""
    return panic_level(at, side) / 100 * draws_chits(at, side)


class DeterminePanic(Do, tag="panic"):
    def run(self, game: Play) -> None:
        counts = [panic_level(game, side) // 10 * draws_chits(game, side) for side in SIDES]
        game.push(*(DrawChit(side) for side in SIDES for _ in range(counts[side])), ApplyPanic())


class DrawChit(RollFor, tag="chit"):
    side: SideField

    def request(self, game: Play) -> Request:
        drawn = game.state.tallies[self.side].chits
        faces = tuple(chit for chit in range(10) if chit not in drawn)
        return Request(f"{game.sides[self.side]} panic chit", "14.0", faces)

    def rolled(self, game: Play, die: int) -> None:
        game.state.tallies[self.side].chits.append(die)


class ApplyPanic(Do, tag="apply panic"):
    def run(self, game: Play) -> None:
        for side in SIDES:
            chits = game.state.tallies[side].chits
            if chits:
                game.tell(ChitsDrawn(game.sides[side], tuple(chits)))
            units = [unit for unit in game.units[side].values() if unit.hex]
            for unit in sorted(units, key=lambda unit: unit.hex):
                # Every counter on the hex is marked, plotted or not, so that the marker gives no plot away.
                unit.panicked = (unit.delayed_panic or unit.hex % 10 in chits) and not unit.disruption
                if unit.panicked and not unit.carrier:
                    _tell_panic(game, unit)
                unit.delayed_panic = False


def _tell_panic(play: Play, unit: Unit) -> None:
    play.tell_of(unit, lambda name, _: Panicked(name, unit.hex, unit.delayed_panic))


def must_scatter(at: Situation, unit: Unit) -> bool:
    mobile = unit.inside or at.type(unit).allowance > 0  # a gun can at most climb out
    return unit.panicked and mobile and not unit.stage and not turn_refusal(at, unit)


def scatter(play: Play, unit: Unit) -> None:
    if unit.inside:
        change_place(play, unit, inside=False)
        return
    take_turn(play, unit)
    play.push(ScatterUnit(unit.side, unit.id))


class ScatterUnit(RollFor, tag="scatter unit"):
    side: SideField
    unit: str
    direction: int = 0

    def request(self, game: Play) -> Request:
        what = "Distance" if self.direction else "Direction"
        unit = game.units[self.side][self.unit]
        return Request(f"{what} of panic from {label(unit.hex)}", "14.11", audience=audience_of(unit))

    def rolled(self, game: Play, die: int) -> None:
        unit = game.units[self.side][self.unit]
        if not self.direction:
            game.push(ScatterUnit(self.side, self.unit, die))
            return
        game.tell_of(unit, lambda name, _: Scattered(name, unit.hex, self.direction, die))
        set_off(game, unit, _flight(game, unit, self.direction - 1, die))


def _flight(at: Situation, unit: Unit, direction: int, die: int) -> list[Hex]:
    left = min(die * ONE_POINT, at.type(unit).allowance)  # 14.13
    heeded = at.at if at.type(unit).helicopter else at.on_ground  # 18.12
    here, path = unit.hex, []
    while (to := at.grid.around(here)[direction]) in at.board.hexes and not way_refusal(at, unit, to):
        left -= price_of(at, unit, here, to).usual
        if left < 0 or any(other.side != unit.side for other in at.on_ground(to)):
            break
        path.append(here := to)
        if any(other.side != unit.side for hex in at.grid.around(to) for other in heeded(hex)):
            break  # 14.15
    while path and stack_refusal(at, unit, path[-1]):
        path.pop()
    return path
