"""Turns a doctrine into orders. It keeps its working between calls, and checks that this still holds."""

from random import Random

from engine.core.commander import Advice
from engine.core.decisions import DONE, Decision, split
from engine.mechwar77.computer import answers
from engine.mechwar77.computer.appraisal import Appraisal, sighting
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.computer.errands import errands_for
from engine.mechwar77.computer.forecast import NO_FORECAST, Forecast
from engine.mechwar77.computer.hazards import Barrage, Hazards
from engine.mechwar77.computer.marching import March
from engine.mechwar77.computer.roster import Errand
from engine.mechwar77.computer.sheet import Draft
from engine.mechwar77.computer.siting import set_up
from engine.mechwar77.deployment import Layout
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.view import SideView


class Staff:
    def __init__(self, doctrine: Doctrine, forecast: Forecast = NO_FORECAST) -> None:
        self.doctrine, self.forecast = doctrine, forecast
        self._drafted_for: object = None
        self._draft: list[Advice] = []
        self._marching_for: object = None
        self._march: March | None = None
        self._moved = 0
        self._barrage: Barrage | None = None

    def advise(self, view: SideView, decision: Decision, rng: Random) -> Advice:
        if isinstance(decision, PlotSheet):
            return self._plot(decision)
        if isinstance(decision, Moves):
            return self._move(decision)
        if isinstance(decision, Layout):
            return set_up(view, decision, self.doctrine, rng)
        return answers.answer(view, decision, self.doctrine, self.forecast, rng)

    def draft(self, sheet: PlotSheet) -> Draft:
        return Draft(sheet, *self._brief(sheet.view))

    def _brief(self, view: SideView) -> tuple[Hazards, dict[str, Errand]]:
        appraisal = Appraisal(view, self.doctrine, self.forecast)
        if not (self._barrage and self._barrage.turn == view.state.turn):
            self._barrage = Barrage(view, appraisal)
        return Hazards(view, appraisal, self._barrage), errands_for(view, appraisal)

    def _plot(self, sheet: PlotSheet) -> Advice:
        view = sheet.view
        position = view.state.turn, view.eye, sighting(view), [unit.hex for unit in view.own.values()]
        if position != self._drafted_for:
            self._drafted_for, self._draft = position, self.draft(sheet).advice()
        for orders, reason in self._draft:
            unplotted = [split(order) for order in orders if order.split()[1] not in sheet.plots]
            if legal := [" ".join(words) for words in unplotted if not sheet.refusal(words)]:
                return Advice(legal, reason)
        closing = [*answers.standing_orders(view, self.doctrine), DONE]
        return Advice(closing, "The units that have no plot are best left as they are.")

    def _move(self, moves: Moves) -> Advice:
        view = moves.view
        position = view.state.turn, view.eye, sighting(view)
        moved = sum(
            bool(unit.stage) or (unit.status != "waiting" and not unit.hex) for unit in view.own.values()
        )
        if self._march is None or position != self._marching_for or moved < self._moved:  # the last: an undo
            self._marching_for, self._march = position, March(view, *self._brief(view))
        self._moved = moved
        return self._march.advice(moves)
