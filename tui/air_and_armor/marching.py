"""The moves that take a mission group to its destinations, or up to its objective."""

from collections.abc import Iterator, Mapping, Sequence

from engine.air_and_armor import firepower
from engine.air_and_armor.firepower import firing_hexes
from engine.air_and_armor.journeys import FAR, Journey
from engine.air_and_armor.movement import EXIT
from engine.air_and_armor.play import Question
from engine.air_and_armor.stacking import outsiders
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.hexes import Hex
from tui.air_and_armor.forecasts import fire_from
from tui.destinations import Destination
from tui.sitting import Sitting


def stack_of(view: SideView, unit: Unit) -> list[Unit]:
    """The unit, and those of the group that can set out with it (8.14)."""
    others = (each for each in view.group() if each is not unit and each.stage == unit.stage)
    return [unit, *(each for each in others if each.hex == unit.hex and unit.hex)]


def _moving(sitting: Sitting) -> SideView | None:
    decision = sitting.decision
    return decision.view if isinstance(decision, Question) and decision.kind == "move" else None


def _goals(journey: Journey, bound: Destination) -> frozenset[Hex]:
    return frozenset({bound.hex}) if bound.hex else journey.going.exits


def marching_orders(sitting: Sitting, bound: Mapping[str, Destination]) -> Iterator[str]:
    """The foremost goes first, and each move is worked out once the one before has been made."""
    opening = _moving(sitting)
    if opening is None:
        return

    def ahead(unit: Unit) -> tuple[bool, int]:
        journey = Journey(opening, [unit], opening.mission.task)
        return unit.stage != "moving", journey.to_go(_goals(journey, bound[unit.id])).costs.get(unit.hex, FAR)

    for id in [unit.id for unit in sorted((u for u in opening.group() if u.id in bound), key=ahead)]:
        view = _moving(sitting)
        unit = view.units.get(id) if view else None
        if view and unit and unit.stage != "moved" and (not unit.stage or opening.units[id].stage):
            stack = [each for each in stack_of(view, unit) if bound.get(each.id) == bound[id]]
            journey = Journey(view, stack, view.mission.task)
            leaves = not bound[id].hex and EXIT in journey.reach.costs
            if stop := EXIT if leaves else journey.best_stop(_goals(journey, bound[id])):
                yield journey.order(stop)


def closing_orders(sitting: Sitting, ids: Sequence[str]) -> Iterator[str]:
    """Each stack goes where it can fire best at the objective, drawing as little fire as it can."""
    for id in ids:
        view = _moving(sitting)
        unit = view.units.get(id) if view else None
        if not (view and unit) or unit.stage or view.type(unit).hq:
            continue
        target = view.mission.objective
        if unit.hex not in firing_hexes(view, target):
            stack: list[Unit] = []
            for each in stack_of(view, unit):  # one that would be masked goes on its own (9.21, 9.22)
                if each.id in ids and not view.type(each).hq and not outsiders(view, [*stack, each]):
                    stack.append(each)
            journey = Journey(view, stack, view.mission.task)
            posts = {each.id: each.hex for each in view.group()}
            if stop := firing_post(journey, target, posts) or journey.best_stop(firing_hexes(view, target)):
                yield journey.order(stop)


def firing_post(journey: Journey, target: list[Hex], posts: Mapping[str, Hex]) -> Hex | None:
    """`posts` are where the units of the group stand so far."""
    at, zone = journey.at, journey.going.zone

    def merit(hex: Hex) -> tuple[bool, int, float, int, int]:
        fires = sum(each in zone for each in journey.path(hex)[:-1])
        arrived = {**posts, **{unit.id: hex for unit in journey.stack}}
        gain = fire_from(at, arrived, hex, target) - fire_from(at, posts, hex, target)
        cover = firepower.defense(at, journey.stack[0], hex, offensive=False)
        return gain > 0, -fires, gain, cover, -journey.stops[hex]

    near = firing_hexes(at, target)
    return max((hex for hex in near if hex in journey.stops), key=merit, default=None)
