"""The moves that take many units toward their destinations."""

from collections.abc import Iterator, Mapping, Sequence

from engine.core.hexes import Hex
from engine.fifth_corps.attacks import fighters
from engine.fifth_corps.columns import column_of, still_to_come
from engine.fifth_corps.journeys import FAR, Journey, column_journey, journey
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.operations import force_refusal, operating_refusal
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit
from engine.fifth_corps.view import SideView
from tui.destinations import Destination, destinations
from tui.fifth_corps.order_desk import now
from tui.sitting import Sitting


def goal(bound: Destination) -> Hex:
    return bound.hex or EXIT


def stack_of(view: SideView, unit: Unit) -> list[Unit]:
    """The unit, and those in its hex that can operate with it (5.11)."""
    others = (each for each in view.at(unit.hex) if each is not unit)
    return [unit, *(each for each in others if not force_refusal(view, [unit, each]))]


def column_with(view: SideView, unit: Unit) -> list[Unit]:
    """The column that a unit at the edge is waiting in, in march order."""
    column = None if unit.hex else column_of(view, unit)
    return still_to_come(view, column) if column else []


def hampered(at: Situation, force: Sequence[Unit], hex: Hex) -> list[Unit]:
    """8.32: the units that could attack from a hex, but no longer once the force has stopped there."""
    side = force[0].side
    if not at.line(force) or not any(at.held_by(near, 1 - side) for near in at.ground.links.get(hex, ())):
        return []
    return [unit for unit in fighters(at, hex) if unit not in force and not operating_refusal(at, unit)]


def still_bound(sitting: Sitting, view: SideView) -> dict[str, Destination]:
    """A unit close behind a friend that holds its destination has arrived: creeping up would cost a point."""

    def arrived(unit: Unit, hex: Hex) -> bool:
        return bool(unit.hex) and view.held_by(hex, unit.side) and view.grid.distance(unit.hex, hex) <= 2

    known = destinations(sitting).items()
    return {id: to for id, to in known if id in view.units and not arrived(view.units[id], to.hex)}


class March:
    """The foremost goes first, and each move is worked out once the one before has been made.

    A move that needs a roll or costs more than its one point is left to the player, and so is one that would
    bring a unit to its maximum, unless `pressed`.
    """

    def __init__(self, sitting: Sitting, bound: Mapping[str, Destination], pressed: bool) -> None:
        self.sitting, self.bound, self.pressed = sitting, bound, pressed
        self.held: list[str] = []  # those left to the player

    def orders(self) -> Iterator[str]:
        opening = now(self.sitting).view
        starts = {unit.id: unit.hex for unit in opening.of(opening.eye)}

        def ahead(unit: Unit) -> tuple[bool, int]:
            trip = journey(opening, [unit]) if unit.hex else None
            costs = trip.to_go([goal(self.bound[unit.id])]) if isinstance(trip, Journey) else {}
            return unit.stage != "active", costs.get(unit.hex, FAR)

        for id in [unit.id for unit in sorted(opening.alive(self.bound), key=ahead)]:
            view = now(self.sitting).view
            unit = view.units.get(id)
            if unit and unit.hex == starts[id] and id not in self.held and (order := self._order(view, unit)):
                yield order

    def _order(self, view: SideView, unit: Unit) -> str:
        column = [each.id for each in column_with(view, unit)]
        if column and all(self.bound.get(id) == self.bound[unit.id] for id in column):
            trip = column_journey(view, unit.column)
        else:
            stack = [each for each in stack_of(view, unit) if self.bound.get(each.id) == self.bound[unit.id]]
            trip = journey(view, stack)
        if not isinstance(trip, Journey):
            return ""
        for hex in trip.force.friends:
            if hampered(view, trip.units, hex):
                trip.stops.pop(hex, None)
        if not (stop := trip.best_stop([goal(self.bound[unit.id])])):
            return ""
        outcome = trip.forecast(stop)
        gains = {each.id: outcome.levels[each.id] - each.level for each in trip.units}
        spent = stop != EXIT and any(gains[each.id] >= view.room(each) for each in trip.units)
        if outcome.chances < 6 or max(gains.values()) > 1 or (spent and not self.pressed):
            self.held += gains
            return ""
        return trip.order(stop)
