"""Drafting the path of a stack on the map: its waypoints, and the units that it picks up (8.14)."""

from abc import abstractmethod
from functools import partial

from engine.air_and_armor.journeys import Journey
from engine.air_and_armor.movement import Itinerary, Route, route
from engine.air_and_armor.play import Question
from engine.air_and_armor.state import Activity, Unit
from engine.air_and_armor.terrain import points
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label
from tui.air_and_armor.order_desk import UnitOrderDesk
from tui.hexmap import Mark
from tui.path_desk import PathDesk
from tui.text import Key


class StackDesk(PathDesk[Question], UnitOrderDesk):
    passengers = ""  # what a unit must be, to be picked up
    _origin = NOWHERE  # where the settled path starts

    @property
    @abstractmethod
    def activity(self) -> Activity: ...

    @abstractmethod
    def _stack(self) -> list[Unit]:
        """Those that set out together, the leader first."""

    @abstractmethod
    def _idle(self) -> list[Unit]:
        """Those that could be picked up, wherever they are."""

    def take(self, decision: Question, first: bool) -> None:
        self._drafts: dict[object, tuple[Journey, dict[Hex, Mark]]] = {}
        self._picked: list[Unit] = []  # to be picked up along the settled path
        super().take(decision, first)

    def select(self, id: str) -> None:
        self._picked = []
        super().select(id)

    def cancel(self) -> None:
        self._picked = []
        super().cancel()

    def _back(self) -> None:
        left = self.via.pop() if self.via else self._stack()[0].hex if self._picked else NOWHERE
        self._picked = [unit for unit in self._picked if unit.hex != left or left in self.via]

    def _party(self, path: list[Hex]) -> list[Unit]:
        """The stack, and those that it picks up before the path ends."""
        stack = self._stack()
        passed = {stack[0].hex, *path[:-1]}
        return [*stack, *(unit for unit in self._picked if unit.hex in passed and unit not in stack)]

    def _movers(self) -> str:
        picked = f", picking up {' '.join(unit.id for unit in self._picked)}" * bool(self._picked)
        return " ".join(unit.id for unit in self._stack()) + picked

    def _route(self, path: list[Hex], stopping: bool = True) -> Route | Refusal:
        return route(self.view, Itinerary(self._party(path), path), self.activity, stopping)

    def _draft(self) -> tuple[Journey, dict[Hex, Mark]]:
        if (origin := self._stack()[0].hex) != self._origin:  # a mark has passed the lead to another stack
            self._origin, self.via, self._picked = origin, [], []
        stack = self._party([*self.via, NOWHERE])
        key = tuple(unit.id for unit in stack), tuple(self.via)
        if key not in self._drafts:
            settled = self._route(self.via, stopping=False) if self.via else None
            via, spent = (settled.path, settled.spent) if isinstance(settled, Route) else ([], 0)
            journey = Journey(self.view, stack, self.activity, via, spent)
            marks = {hex: Mark("reach", points(cost)) for hex, cost in self._reach(journey).items()}
            self._drafts[key] = journey, marks | dict.fromkeys(via, Mark("path"))
        return self._drafts[key]

    def _reach(self, journey: Journey) -> dict[Hex, int]:
        """The hexes to light, each with the points spent by then."""
        return journey.stops

    def _waypoint(self) -> None:
        journey = self._draft()[0]
        if self.cursor not in journey.reach.costs:
            raise HexfrontError("A waypoint must be within reach.")
        self.via = journey.path(self.cursor)

    def _waiting(self) -> list[Unit]:
        """Those that the stack could still come by."""
        journey = self._draft()[0]
        idle = (unit for unit in self._idle() if unit not in journey.stack)
        return [u for u in idle if u.hex and (u.hex == journey.start or u.hex in journey.reach.costs)]

    def _onward_refusal(self, party: list[Unit], settled: Route) -> Refusal | None:
        """Why the stack could not go on from the cursor, once it had become this party."""
        onward = Journey(self.view, party, self.activity, settled.path, settled.spent)
        stuck = Refusal("8.14", f"The stack could go no farther than {label(self.cursor)}.")
        return None if onward.reach.costs.keys() - {self.cursor} else stuck

    def _pick_up(self) -> None:
        journey = self._draft()[0]
        here = [unit for unit in self._waiting() if unit.hex == self.cursor]
        if not here:
            raise IllegalOrder(Refusal("8.14", f"Put the cursor on a unit {self.passengers}."))
        via = journey.path(self.cursor)
        settled = self._route(via, stopping=False)
        if isinstance(settled, Refusal):
            raise IllegalOrder(settled)

        def take(units: list[Unit]) -> None:
            if refusal := self._onward_refusal([*journey.stack, *units], settled):
                raise IllegalOrder(refusal)
            self.via, self._picked = via, [*self._picked, *units]

        parties = [here, *([unit] for unit in here)]
        acts = {" ".join(unit.id for unit in units): partial(take, units) for units in parties}
        if len(acts) > 1:
            self.choose(f"Pick up which in {label(self.cursor)}? [8.14]", acts)
        else:
            take(here)

    def path_keys(self) -> list[Key]:
        return [
            Key(
                "w",
                "waypoint",
                "Fix the path as far as the cursor; Backspace takes a hex off",
                self._waypoint,
            ),
            Key(
                "i",
                "pick up" * bool(self.current and self.rows[self.current].able and self._waiting()),
                "Fix the path as far as the unit under the cursor, and take it along from there (8.14)",
                self._pick_up,
            ),
            Key("backspace", "", "", self._back),
        ]
