"""Counterbattery fire (6.7), played in rounds so that a unit may wait for a better target (6.76)."""

from engine.core.decisions import DONE, Decision, Menu, Words
from engine.core.eyes import SIDES, Side
from engine.core.hexes import NOWHERE, label
from engine.core.names import counted
from engine.core.standing import ASK
from engine.core.steps import SideField
from engine.mechwar77 import combat
from engine.mechwar77.direct_fire import silence
from engine.mechwar77.events import PATTERNS, Working
from engine.mechwar77.indirect_fire import fire
from engine.mechwar77.options import COUNTERBATTERY
from engine.mechwar77.play import AskFor, Do, Play
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Plot, Unit
from engine.mechwar77.view import SideView


def _located(at: Situation, side: Side) -> list[Unit]:
    """6.74: only this turn's fire triggers counterbattery. A gun found earlier is a target for IF (6.78)."""
    return [unit for unit in at.on_map(side) if unit.located and unit.betrayed_on == at.state.turn]


def _ready(at: Situation, side: Side) -> list[tuple[Unit, Plot]]:
    plotted = ((unit, at.plot(unit)) for unit in at.on_map(side))
    return [
        (u, plot) for u, plot in plotted if plot and plot.task == "CB" and not (plot.spent or silence(at, u))
    ]


class OpenRound(Do, tag="counterbattery round"):
    def run(self, game: Play) -> None:
        # A side is asked if it could have a CB plot, whether or not it has one.
        sides = [
            side
            for side in SIDES
            if _located(game, 1 - side)
            and any(game.type(unit).indirect for unit in game.real(side, "on map", "waiting"))
        ]
        if sides:
            game.push(Allocate(sides))


class Allocation(Menu):
    second_thoughts = frozenset({"withhold"})
    cap = 10

    def __init__(self, view: SideView) -> None:
        self.view = view
        answers = {DONE: "Fire what is allocated, and withhold the rest"}
        for unit, plot in _ready(view, view.eye):
            name = view.name_of(unit)
            for target in self._targets(unit, plot):
                if target.hex != plot.hex:
                    odds = self._odds(unit, plot, target)
                    text = f"{name} at {view.name_of(target)} in {label(target.hex)}, {odds}"
                    answers[f"fire {unit.id} {label(target.hex)}"] = text
            if plot.hex:
                answers[f"withhold {unit.id}"] = f"Withhold {name}, now aimed at {label(plot.hex)}"
        first = next((target.hex for target in _located(view, 1 - view.eye)), NOWHERE)
        prompt = "Allocate your counterbattery fire."
        super().__init__(view.eye, "counterbattery", "6.75", prompt, answers, first)

    def _odds(self, unit: Unit, plot: Plot, target: Unit) -> str:
        view, pattern = self.view, PATTERNS[plot.weapon]
        working = combat.work_out(view, None, combat.weapons(view, unit)[plot.weapon], plot.weapon, target)
        if not isinstance(working, Working):
            return f"{pattern}: no effect"
        return f"{pattern}: {combat.odds_text(view.theatre.charts, working)}"

    def _targets(self, unit: Unit, plot: Plot) -> list[Unit]:
        view, weapon = self.view, combat.weapons(self.view, unit)[plot.weapon]
        located = _located(view, 1 - view.eye)
        return [target for target in located if not combat.range_refusal(view, unit, weapon, target.hex)]

    def _policy(self, unit: Unit, target: Unit) -> str:
        return self.view.policy(self.side, COUNTERBATTERY, unit.id, label(target.hex))

    def standing(self) -> list[str] | None:
        view = self.view
        # Whether the side is asked must not depend on its plots, or the pause would give them away.
        guns = [unit for unit in view.real(self.side, "on map", "waiting") if view.type(unit).indirect]
        if any(self._policy(gun, target) == ASK for gun in guns for target in _located(view, 1 - self.side)):
            return None
        orders = []
        for unit, plot in _ready(view, self.side):
            weapon = combat.weapons(view, unit)[plot.weapon]
            wanted = [
                target
                for target in self._targets(unit, plot)
                if self._policy(unit, target) == "fire"
                and isinstance(combat.work_out(view, None, weapon, plot.weapon, target), Working)
            ]
            if wanted:
                best = max(wanted, key=lambda target: view.type(target).value)
                orders.append(f"fire {unit.id} {label(best.hex)}")
        return [*orders, DONE]

    def forfeits(self) -> list[str]:
        ready = _ready(self.view, self.side)
        idle = [unit.id for unit, plot in ready if not plot.hex and self._targets(unit, plot)]
        return [f"{counted(len(idle), 'unit')} will withhold fire: {' '.join(idle)}"] if idle else []

    def reversible(self, words: Words) -> bool:
        return True


class Allocate(AskFor, tag="allocate counterbattery"):
    interrupt = True

    def decision(self, view: SideView) -> Decision:
        return Allocation(view)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        if words[0] == DONE:
            self.close(side)
        else:
            game.state.secrets[side].plots[words[1]].hex = int(words[2]) if words[0] == "fire" else NOWHERE

    def run(self, game: Play) -> None:
        if any(plot.hex for side in SIDES for _, plot in _ready(game, side)):
            game.push(*map(FireCounterbattery, SIDES), OpenRound())


class FireCounterbattery(Do, tag="counterbattery fire"):
    side: SideField

    def run(self, game: Play) -> None:
        for unit, plot in _ready(game, self.side):
            if plot.hex:
                plot.spent = True
                game.push(self)
                fire(game, self.side, unit.id, plot)
                return
