"""Reaction (12): a list of answers, and a desk at which the units and their path are chosen on the map."""

from collections.abc import Sequence

from engine.air_and_armor.journeys import Journey
from engine.air_and_armor.movement import Itinerary, Route
from engine.air_and_armor.play import Question
from engine.air_and_armor.reaction import React, Response, fare, response
from engine.air_and_armor.state import Activity, Unit
from engine.core.errors import IllegalOrder, Refusal
from engine.core.hexes import Hex, label
from tui.air_and_armor.order_desk import figures
from tui.air_and_armor.question_desk import QuestionDesk
from tui.air_and_armor.stack_desk import StackDesk
from tui.desks import Preview
from tui.hexmap import Mark
from tui.list_desk import Answer
from tui.order_desk import AsideDesk
from tui.text import BAD, Key, line
from tui.unit_desk import Row


class ReactionDesk(QuestionDesk):
    def list_answers(self) -> list[Answer]:
        self._parties: dict[str, list[Unit]] = {}  # who reacts, by the answer's text
        return super().list_answers()

    def answer(self, orders: tuple[str, ...]) -> Answer:
        found, (name, *rest) = super().answer(orders), orders[0].split()
        verb = self.decision.verbs.get(name)
        if isinstance(verb, React) and isinstance(plan := verb.plan(rest), Response):
            self._parties[found.text] = plan.units
            return found._replace(hexes=[plan.units[0].hex, *plan.route.path])
        return found

    def compose(self, *words: str) -> None:
        if words == (React.word,):
            ReactionPathDesk.open(self)
        else:
            super().compose(*words)

    def _reroute(self) -> None:
        aim = self.cursor
        ReactionPathDesk.open(self).begin(self._parties.get(self.answers[self.at].text, []), aim)

    def keys(self) -> list[Key]:
        help = "Choose on the map the path of this answer's units, by way of the cursor"
        able = React.word in self.decision.choices([])
        enter, *others = super().keys()
        return [enter, *[Key("w", "waypoint", help, self._reroute)] * able, *others]


class ReactionPathDesk(StackDesk, AsideDesk[Question]):
    sheet_title = "Reaction"
    heading = "id     steps  hex"
    passengers = "that is within reach and may react"

    @property
    def activity(self) -> Activity:
        return "reaction"

    @property
    def objective(self) -> Hex:
        return self.view.mission.objective[0]

    def list_rows(self) -> list[Row]:
        units = (self.view.units[id] for id in self.decision.choices([React.word]))
        return [Row(u.id, self.view.type(u).key, u.hex, figures(self.view, u), True) for u in units]

    def begin(self, party: Sequence[Unit], aim: Hex) -> None:
        """With these units, and with a first waypoint if they can go by it."""
        if party:
            self.select(party[0].id)
            self.marked = {unit.id for unit in party} if len(party) < len(self._stack()) else set()
        if aim in self._draft()[1] and aim != self.objective:
            self.sitting.look_at(aim)
            self._waypoint()

    def cancel(self) -> None:
        if self.via or self._picked or self.marked or self.on_sheet:
            super().cancel()
        else:
            self.close()

    def _idle(self) -> list[Unit]:
        return [self.view.units[id] for id in self.rows]

    def _stack(self) -> list[Unit]:
        lead = self.view.units[self.leader()]
        return [
            lead,
            *(u for u in self._idle() if u is not lead and u.hex == lead.hex and self.goes_along(u.id)),
        ]

    def _waiting(self) -> list[Unit]:
        """Against a hasty attack, that leaves nobody in another hex (12.13)."""
        party = self._draft()[0].stack
        return [unit for unit in super()._waiting() if isinstance(fare(self.view, [*party, unit]), list)]

    def _pick_up(self) -> None:
        party = self._draft()[0].stack
        here = [unit for unit in super()._waiting() if unit.hex == self.cursor]
        fares = [fare(self.view, [*party, unit]) for unit in here]
        if here and isinstance(fares[0], Refusal) and not any(isinstance(each, list) for each in fares):
            raise IllegalOrder(fares[0])
        super()._pick_up()

    def _reach(self, journey: Journey) -> dict[Hex, int]:
        """Only those from which the objective can still be reached (12.16)."""
        return {
            hex: cost
            for hex, cost in journey.reach.costs.items()
            if hex == self.objective
            or self.objective in journey.going.passing(journey.path(hex)).reach(hex, cost).hexes
        }

    def _onward_refusal(self, party: list[Unit], settled: Route) -> Refusal | None:
        plan = response(self.view, Itinerary(party, settled.path))
        return plan if isinstance(plan, Refusal) else None

    def _plan(self) -> Response | Refusal:
        """The reaction by way of the cursor."""
        journey = self._draft()[0]
        # With no hex on the way named, the rules keep it off its own dummy minefields (29.13).
        if self.cursor in (journey.going.start, *(journey.via or [self.objective])):
            path = journey.via
        elif self.cursor in journey.reach.costs:
            path = journey.path(self.cursor)
        else:
            path = [*journey.via, self.cursor]  # for its refusal
        plan = response(self.view, Itinerary(list(journey.stack), path))
        if isinstance(plan, Refusal) and plan.case == "12.16" and path and path[-1] != self.objective:
            # The rules' own reason counts only the points left at the waypoint.
            return Refusal(
                plan.case, f"By way of {label(path[-1])}, {label(self.objective)} is out of reach."
            )
        return plan

    def _words(self, plan: Response) -> list[str]:
        verb, lead, *company = plan.order().split()
        return [verb, lead, *map(label, plan.route.path), *company]

    def _waypoint(self) -> None:
        if isinstance(plan := self._plan(), Refusal):
            raise IllegalOrder(plan)
        if self.cursor in self._draft()[0].reach.costs:
            super()._waypoint()

    def _selects(self) -> str:
        """Enter goes by way of a friend where it can, and otherwise to it."""
        busy = self.marked or self.via or self._picked or self.cursor in self._draft()[1]
        return "" if busy or self.cursor == self._origin else self.other_here()

    def _enter(self) -> None:
        if other := self._selects():
            self.select(other)
        elif isinstance(plan := self._plan(), Refusal):
            raise IllegalOrder(plan)
        else:
            self.sitting.orders.give(" ".join(self._words(plan)))

    def prompt(self) -> str:
        return f"Reaction into {label(self.objective)}: move {self._movers()}. [12.22]"

    def keys(self) -> list[Key]:
        return [
            Key("enter", "react", "Send the stack, or its marked units, by way of the cursor", self._enter),
            *self.path_keys(),
            Key("escape", "back", "Drop the path or the marks; then back to the answers", self.cancel),
            *filter(lambda key: key.names not in ("escape", "d"), super().keys()),
        ]

    def preview(self) -> Preview:
        marks, plan = self._draft()[1], self._plan()
        aimed = {self.objective: Mark("target")}
        if other := self._selects():
            return Preview([line(f"Enter: go to {other}")], marks | aimed)
        if isinstance(plan, Refusal):
            return Preview([line(str(plan), BAD)], marks | aimed)
        path = {hex: Mark("path", marks.get(hex, Mark()).text) for hex in plan.route.path}
        by = f" by {label(self.cursor)}" * (self.cursor in plan.route.path[:-1])
        return Preview([line(f"Enter: react{by}: {self.gloss(self._words(plan))}")], marks | path | aimed)
