"""What the `random` player feels like doing: advance, shoot and close in, with no thought for the odds."""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest
from random import Random

from engine.core.decisions import DONE, Decision
from engine.core.hexes import Hex, label
from engine.core.lines import trace
from engine.core.players import completed
from engine.mechwar77.movement import OFF, Routes
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.stacking import stack_refusal
from engine.mechwar77.state import LOOSE, TIGHT, Unit
from engine.mechwar77.view import SideView

NEAREST = 4  # how many enemy hexes a unit tries to aim at
CLOSE = 5  # hexes from the enemy at which infantry gets out and fights
LONGEST_LANE = 12


def impulses(decision: Decision, rng: Random) -> Iterator[str]:
    if isinstance(decision, PlotSheet):
        return _plots(decision, rng)
    if isinstance(decision, Moves):
        return _moves(decision, rng)
    return iter(())


def _plots(sheet: PlotSheet, rng: Random) -> Iterator[str]:
    view = sheet.view
    rows = [id for id in (*view.own, *sheet.batteries) if id not in sheet.plots]
    for id in rng.sample(rows, len(rows)):
        if not sheet.row_refusal(id):
            tasks = _tasks(sheet, view.own[id], rng) if id in view.own else _missions(view, rng)
            yield from (f"plot {id} {task}" for task in tasks)
    yield DONE


def _tasks(sheet: PlotSheet, unit: Unit, rng: Random) -> Iterator[str]:
    view, kind = sheet.view, sheet.view.type(unit)
    enemies = _nearest_enemies(view, unit, NEAREST)
    in_range = [hex for hex in enemies if view.grid.distance(unit.hex, hex) <= kind.longest_range]
    loaded = bool(unit.passenger) and rng.random() < 0.7
    if in_range and not (sheet.task_refusal(unit.id, "DF") or loaded):
        weapon = rng.choice(sheet.weapon_words(unit.id, "DF"))
        if kind.indirect:
            yield from ["CB"] * (rng.random() < 0.25)
            yield from (f"IF {task}" for task in _aims(in_range, rng))
        if rng.random() < (0.6 if kind.overruns else 0.85):
            yield from [f"CA {label(in_range[0])}"] * (rng.random() < 0.7)
            yield from (f"DF {label(hex)} {weapon}" for hex in in_range)
        if rng.random() < (0.9 if unit.inside else 0.3):
            lane = trace(view.grid, unit.hex, rng.choice(in_range)).hexes[1 : LONGEST_LANE + 1]
            yield from (f"OF {label(hex)} {weapon}" for hex in reversed(lane))
    yield "MV"


def _missions(view: SideView, rng: Random) -> Iterator[str]:
    enemies = sorted({unit.hex for unit in view.on_map(1 - view.eye)})
    return (f"IF {aim}" for aim in _aims(rng.sample(enemies, min(len(enemies), NEAREST)), rng))


def _aims(hexes: list[Hex], rng: Random) -> Iterator[str]:
    return (f"{label(hex)} {rng.choice([TIGHT, LOOSE])}" for hex in hexes)


def _moves(moves: Moves, rng: Random) -> Iterator[str]:
    view = moves.view
    if mover := view.mover(view.eye):
        yield from completed(moves, ["overrun", mover.id], rng)
    for unit in moves.free:
        if unit.stage:
            continue
        enemies = _nearest_enemies(view, unit, 1)
        near = bool(enemies) and view.grid.distance(unit.hex, enemies[0]) <= CLOSE
        for verb in ("overrun", "dismount" if near else "mount"):
            if rng.random() < 0.7:
                yield from completed(moves, [verb, unit.id], rng)
        yield f"outside {unit.id}" if unit.inside else _advance(view, unit, enemies, rng)
    yield DONE


def _advance(view: SideView, unit: Unit, enemies: list[Hex], rng: Random) -> str:
    """Every other unit makes for the side's objective, if it has one, and the rest for the enemy."""
    routes, distance = Routes(view, unit), view.grid.distance
    found = routes.reach()
    objective = _objective(view) if int(unit.id[-1]) % 2 or not enemies else frozenset()
    start = unit.hex or next(iter(found.costs), 0)
    aim = min(sorted(objective) or enemies or [_middle(view)], key=lambda hex: distance(start, hex))
    for hex in sorted(found.costs, key=lambda hex: distance(hex, aim) + 2 * rng.random()):
        order = " ".join(["move", unit.id, *map(label, found.path(hex))])
        if hex in objective and not routes.off_refusal(hex, found.costs[hex]):
            return f"{order} {OFF}"
        if not stack_refusal(view, unit, hex):
            return order
    return DONE


def _objective(view: SideView) -> frozenset[Hex]:
    theatre = view.theatre
    goals = [goal for goal in theatre.scenario.victory.goals if theatre.side(goal.side) == view.eye]
    areas = [goal.area for goal in goals if goal.area]
    if any(goal.to == "exit" for goal in goals):
        areas += [way.area for way in theatre.armies[view.eye].exits if way.from_turn <= view.state.turn]
    return frozenset().union(*map(theatre.area, areas))


def _middle(view: SideView) -> Hex:
    return (view.grid.columns + 1) // 2 * 100 + (view.grid.rows + 1) // 2


def _nearest_enemies(view: SideView, unit: Unit, count: int) -> list[Hex]:
    hexes = sorted({enemy.hex for enemy in view.on_map(1 - view.eye)})
    return nsmallest(count, hexes, key=partial(view.grid.distance, unit.hex))
