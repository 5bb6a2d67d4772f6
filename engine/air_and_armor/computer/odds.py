"""What fire should cost its target, over every face of the die, in victory points and in fighting power."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.air_and_armor import firepower
from engine.air_and_armor.computer import routes
from engine.air_and_armor.computer.objectives import Run, objectives_of
from engine.air_and_armor.computer.sketch import Sketch
from engine.air_and_armor.kit import band
from engine.air_and_armor.play import D10
from engine.air_and_armor.state import Unit
from engine.air_and_armor.theatre import Theatre
from engine.core.hexes import Hex

Body = tuple[tuple[int, int, float], ...]  # the defense, steps and worth of a step, the weakest first
SPEARHEAD = 15  # the steps that have to be stopped, where any one that leaves the map wins the prize


class Loss(NamedTuple):
    steps: float = 0.0
    worth: float = 0.0
    wiped_out: float = 0.0  # the chance


def _promise(at: Sketch, unit: Unit, run: Run) -> float:
    """What a step of this type may yet score by getting somewhere, going by the one that is nearest."""
    kind, costs = at.type(unit), routes.to_go(at, run.hexes).costs
    away = min((costs[u.hex] for u in at.on_map(unit.side) if at.type(u) is kind), default=None)
    chance = 0.5 if away is None else max(0, 1 - away / routes.PACE / at.turns_left)
    return chance * (run.a_step + run.exits * run.once / SPEARHEAD)


def worth(at: Sketch, unit: Unit) -> float:
    """Of a step: its points, and what it could still do, which is less as the game runs out."""

    def work_out() -> float:
        objectives = objectives_of(at.theatre)
        points = objectives.step_points[unit.side]
        runs = (run for run in objectives.runs[unit.side] if run.open_to(kind, at.state.shattered))
        points += max((_promise(at, unit, run) for run in runs), default=0)
        use = 0.8 if kind.hq else kind.fire * (0.22 if kind.artillery else 0.1)
        if kind.parent and kind.counts_for_shatter and (least := at.theatre.parents[kind.parent].shatter):
            margin = at.steps_in(kind.parent) - least
            # The step that shatters it costs the rest their use.
            use *= 0.4 if margin <= 0 else 1 + 2 / margin
            points += objectives.shatter_points[unit.side] / margin if margin > 0 else 0
        return max(0.5, points) + use * min(1, (at.turns_left - 0.7) / 3)

    kind = at.type(unit)
    return at.recall(("worth", kind.key), work_out)


def body(at: Sketch, units: Sequence[Unit], hex: Hex, offensive: bool) -> Body:
    real = (unit for unit in units if at.strength(unit))
    return tuple(
        sorted((firepower.defense(at, u, hex, offensive), at.strength(u), worth(at, u)) for u in real)
    )


def size(target: Body) -> int:
    return sum(steps for _, steps, _ in target)


def loss(at: Sketch, target: Body, strength: float, yielding: bool = False) -> Loss:
    """`yielding`: the target retreats or is disrupted, which absorbs some hits (11.54, 25.61)."""
    if strength < 1 or not target:
        return Loss()
    return _loss(at.theatre, target, int(strength) // 2 - yielding * target[-1][0])


@lru_cache(maxsize=4)
def _modifiers(theatre: Theatre) -> list[int]:
    return [band(theatre.charts.results, die).modifier for die in D10]


@lru_cache(maxsize=1 << 13)
def _loss(theatre: Theatre, target: Body, hits: int) -> Loss:
    killed, lost, wiped, whole = 0, 0.0, 0, size(target)
    for modifier in _modifiers(theatre):
        left, before = max(0, hits + modifier), killed
        for defense, steps, each in target:
            taken = min(steps, left // defense)
            left, killed, lost = left - taken * defense, killed + taken, lost + taken * each
        wiped += killed - before == whole
    return Loss(killed / len(D10), lost / len(D10), wiped / len(D10))


def fire(at: Sketch, units: Sequence[Unit], origin: Hex, target: Hex) -> float:
    """Direct fire between two hexes."""

    def of(unit: Unit) -> float:
        return firepower.direct_share(at, unit, at.strength(unit), [target], origin).strength

    able = (unit for unit in units if not at.type(unit).hq)
    return sum(at.recall(("fire", unit.id, origin, target), lambda: of(unit)) for unit in able)  # noqa: B023


def shelling(at: Sketch, gun: Unit) -> int:
    return at.strength(gun) * at.type(gun).fire
