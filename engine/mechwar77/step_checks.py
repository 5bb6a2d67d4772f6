"""Checking that the steps read from a file can be played from the state that came with them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from engine.core.eyes import SIDES, Side
from engine.core.steps import Ask, Roll, Step
from engine.mechwar77 import combat, counterbattery, opportunity, panic, results, sequence, setting_up
from engine.mechwar77.artillery import PlanFire
from engine.mechwar77.direct_fire import ChooseTarget, DrawTarget, TakeShot
from engine.mechwar77.displacement import Displace, refuges
from engine.mechwar77.indirect_fire import Locate, Scatter
from engine.mechwar77.movement import price_of
from engine.mechwar77.movement_phase import Movement
from engine.mechwar77.overrun import LeaveOverrun
from engine.mechwar77.play import Play
from engine.mechwar77.plotting import Plotting
from engine.mechwar77.procedure import on_table
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import PATTERNS, Unit
from engine.mechwar77.terrain import IMPASSABLE

# One of these is always at the bottom, to push what comes next.
_FRAMES = (sequence.GameTurn, sequence.EndTurn, sequence.NextTurn)
_SET_UP = (PlanFire, setting_up.ChooseTown, setting_up.Deploy)
_CHITS = 10


def step_faults(play: Play) -> Iterator[str]:
    stack = play.stack
    if not stack:
        return
    frames = [place for place, step in enumerate(stack) if isinstance(step, _FRAMES)]
    if frames != [0] or not (isinstance(stack[-1], Roll) or play.waiting_for()):
        yield "its steps are not a sequence of play"
    for step in stack[1:]:
        in_place = isinstance(step, _SET_UP) or not isinstance(stack[0], sequence.GameTurn)
        if not (in_place and _asks_rightly(step) and _can_run(play, step)):
            yield f"the step {step.__struct_config__.tag!r} cannot be played now"
    for side in SIDES:
        draws = sum(isinstance(step, panic.DrawChit) and step.side == side for step in stack)
        if draws + len(play.state.tallies[side].chits) > _CHITS:
            yield "more panic chits are drawn than there are"
        if not _leads_on(play, side):
            yield "the move in hand is not possible"
        for id, plot in play.state.secrets[side].plots.items():
            lane = (
                plot.triggered and plot.task == "OF" and _armed(play, play.units[side].get(id), plot.weapon)
            )
            if plot.triggered and not (lane and all(plot.triggered) and _mover(play, 1 - side)):
                yield f"the lane of {id} has nothing to fire at"


def _leads_on(play: Play, side: Side) -> bool:
    """What is left of a path must be one that the mover can follow."""
    secrets, mover = play.state.secrets[side], _mover(play, side)
    if mover is None:
        return True
    cost = sum(price_of(play, mover, *step).usual for step in pairwise([mover.hex, *secrets.path]))
    handling = {"mount": bool(secrets.partner), "dismount": True, "shift": True}
    return handling.get(secrets.errand, cost < IMPASSABLE)


def _asks_rightly(step: Step[Any]) -> bool:
    if not isinstance(step, Ask):
        return True
    both = isinstance(step, Plotting | counterbattery.Allocate)
    return len(step.sides) <= 1 or (both and step.sides == list(SIDES))


def _can_run(play: Play, step: Step[Any]) -> bool:
    match step:
        case setting_up.Deploy([side], forces):
            return all(index < len(play.theatre.armies[side].forces) for index in forces)
        case setting_up.ChooseTown([side]):
            return bool(setting_up.towns_of(play, side))
        case Movement([side]):
            return side == step.side
        case Displace([side]):
            return (mover := _mover(play, side)) is not None and bool(refuges(play, mover))
        case LeaveOverrun(side, start, exit):
            mover = _mover(play, side)
            return mover is not None and {start, exit} <= set(play.board.neighbours(mover.hex))
        case opportunity.HoldOrFire([side]):
            return _mover(play, 1 - side) is not None
        case opportunity.ChooseHex([side], firer, weapon, hexes):
            aimed = len(set(hexes)) == len(hexes) == 2 and all(hexes) and _mover(play, 1 - side) is not None
            return aimed and _armed(play, play.units[side].get(firer), weapon)
        case ChooseTarget([side], firer, mode, weapon, _, targets):
            armed = mode in ("DF", "CA") and _armed(play, play.units[side].get(firer), weapon)
            view = play.window(side)
            there = armed and all(_on_map(view, 1 - side, id) for id in targets)
            return there and any(step.shots(view, id) for id in targets)
        case TakeShot(side, firer, mode, weapon):
            return mode in ("DF", "CA") and _armed(play, play.units[side].get(firer), weapon)
        case DrawTarget(side, firer, mode, weapon, targets):
            armed = mode in ("DF", "CA") and _armed(play, play.units[side].get(firer), weapon)
            return armed and len(targets) > 1 and all(_on_map(play, 1 - side, id) for id in targets)
        case results.Attack(side=side, target=id, working=working):
            return id in play.units[side] and (
                not working or working == on_table(play.theatre.charts, working)
            )
        case results.CheckAmmunition(side, id) | Locate(side, id):
            return id in play.units[side]
        case results.Recover(side, id):
            return _on_map(play, side, id) and play.units[side][id].disruption > 0
        case panic.ScatterUnit(side, id, direction):
            return _on_map(play, side, id) and 0 <= direction <= 6
        case Scatter(salvo):
            return bool(salvo.aim) and salvo.pattern in PATTERNS and 0 <= salvo.strength <= 999
    return True


def _on_map(at: Situation, side: Side, id: str) -> bool:
    return id in at.units[side] and bool(at.units[side][id].hex)


def _mover(play: Play, side: Side) -> Unit | None:
    mover = play.mover(side)
    return mover if mover and mover.hex else None


def _armed(play: Play, unit: Unit | None, weapon: str) -> bool:
    return unit is not None and bool(unit.hex) and weapon in combat.weapons(play, unit)
