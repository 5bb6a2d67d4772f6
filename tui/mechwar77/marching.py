"""The moves that take units to their destinations."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping

from engine.core.hexes import Hex, label
from engine.mechwar77.journeys import Journey, exit_hexes
from engine.mechwar77.movement import march_refusal
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE, points
from tui.desks import Preview
from tui.destinations import Destination
from tui.hexmap import Mark
from tui.sitting import Sitting
from tui.text import line


def _goals(at: Situation, unit: Unit, bound: Destination) -> frozenset[Hex]:
    return frozenset({bound.hex}) if bound.hex else exit_hexes(at, unit)


def has_arrived(at: Situation, unit: Unit, bound: Destination) -> bool:
    """A group cannot all stand on one hex, so a unit has arrived once no free hex is nearer."""
    if not (unit.hex and bound.hex):
        return False
    away = at.grid.distance(unit.hex, bound.hex)
    nearer = (
        (hex for hex in at.grid.within(bound.hex, away - 1) if hex in at.board.hexes) if away else iter(())
    )
    mobility = at.type(unit).mobility
    return away <= 4 and all(
        at.at(hex) or at.theatre.ground.hex_cost(mobility, hex) >= IMPASSABLE for hex in nearer
    )


def marching_orders(sitting: Sitting, bound: Mapping[str, Destination]) -> Iterator[str]:
    """One move for each unit, the foremost first. Each is worked out once the one before has been made."""
    opening = sitting.decision
    assert isinstance(opening, Moves)
    view = opening.view

    def ahead(id: str) -> tuple[bool, int]:
        unit = view.own[id]
        goals = _goals(view, unit, bound[id])
        # The unit that has begun must finish first, or it would lose the rest of its move.
        return unit.stage != "moving", Journey(view, unit).to_go(goals).costs.get(unit.hex, IMPASSABLE)

    queue, trail, waits = deque(sorted(bound, key=ahead)), set[Hex](), 0
    while queue and waits <= len(queue) and isinstance(moves := sitting.decision, Moves):
        unit = moves.view.own[queue.popleft()]
        if order := _order(moves, unit, bound[unit.id], trail):
            waits = 0
            yield order
        else:  # it may be behind in a column, or hemmed in by friends who are yet to move
            queue.append(unit.id)
            waits += 1


def _order(moves: Moves, unit: Unit, bound: Destination, trail: set[Hex]) -> str:
    if unit.inside and not moves.refusal(["outside", unit.id]):
        return f"outside {unit.id}"
    goals = _goals(moves.view, unit, bound)
    if march_refusal(moves.view, unit) or not goals:
        return ""
    journey = Journey(moves.view, unit)
    if not bound.hex and (way := journey.way_off()) is not None:
        return journey.order(way, off=True)
    stop = journey.best_stop(goals, trail if bound.column else ())
    if stop is None:
        return ""
    trail.update([unit.hex, *journey.path(stop)])
    return journey.order(journey.path(stop))


def reach_marks(journey: Journey, costs: bool) -> dict[Hex, Mark]:
    stops = (hex for hex in journey.reach.costs if not journey.routes.stop_refusal(hex))
    return {hex: Mark("reach", points(journey.reach.costs[hex]) * costs) for hex in stops}


def far_preview(journey: Journey, goal: Hex) -> Preview:
    """This turn's part of the way to `goal`, and the rest."""
    stop, allowance = journey.best_stop([goal]), journey.routes.allowance
    if stop is None:
        return Preview([line("it has no free hex to move to")])
    to_go = journey.to_go([goal])
    if stop not in to_go.costs:
        return Preview(
            [line(f"no way leads to {label(goal)}; the nearest is {label(stop)}")],
            path_marks(journey, journey.path(stop)),
        )
    if stop != goal and (goal in journey.reach.costs or goal == journey.unit.hex):
        told = f"{label(stop)}, since it cannot end this move in {label(goal)}"
        return Preview([line(told)], path_marks(journey, journey.path(stop)))
    turns = 1 - (-to_go.costs[stop] // max(allowance, 1))
    marks = {hex: Mark("recent") for hex in to_go.path(stop)} | path_marks(journey, journey.path(stop))
    return Preview(
        [line(f"{label(stop)} this turn" + f", {label(goal)} in about {turns}" * (stop != goal))], marks
    )


def path_marks(journey: Journey, path: Iterable[Hex]) -> dict[Hex, Mark]:
    costs = journey.reach.costs
    return {
        hex: Mark("path", points(costs[hex]) if hex in costs and hex not in journey.via else "")
        for hex in path
    }
