"""Counterbattery fire (6.7), played in rounds so that a unit may wait for a better target (6.76)."""

from engine.core.decisions import DONE, Decision, Menu, Words
from engine.core.eyes import SIDES, Side
from engine.core.hexes import NOWHERE, label
from engine.core.steps import SideField
from engine.mechwar77 import combat
from engine.mechwar77.direct_fire import silence
from engine.mechwar77.events import Working
from engine.mechwar77.indirect_fire import fire
from engine.mechwar77.options import COUNTERBATTERY
from engine.mechwar77.play import AskFor, Do, Play
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Plot, Unit
from engine.mechwar77.view import SideView


def _located(at: Situation, side: Side) -> list[Unit]:
    return [unit for unit in at.on_map(side) if unit.located]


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
        answers = {DONE: "Fire what is allocated, and withhold the rest"}
        self.usual: list[str] | None = []
        for unit, plot in _ready(view, view.eye):
            weapon = combat.weapons(view, unit)[plot.weapon]
            targets = [
                t for t in _located(view, 1 - view.eye) if not combat.range_refusal(view, unit, weapon, t.hex)
            ]
            for target in targets:
                if target.hex != plot.hex:
                    text = f"{view.name_of(unit)} at {view.name_of(target)} in {label(target.hex)}"
                    answers[f"fire {unit.id} {label(target.hex)}"] = text
            if plot.hex:
                answers[f"withhold {unit.id}"] = (
                    f"Withhold {view.name_of(unit)}, now aimed at {label(plot.hex)}"
                )
            policy = view.policy(view.eye, COUNTERBATTERY, unit.id)
            soft = [
                t for t in targets if isinstance(combat.work_out(view, None, weapon, plot.weapon, t), Working)
            ]
            if policy == "ask":
                self.usual = None
            elif policy == "fire" and soft and self.usual is not None:
                best = max(soft, key=lambda target: view.type(target).value)
                self.usual.append(f"fire {unit.id} {label(best.hex)}")
        if view.policy(view.eye, COUNTERBATTERY) == "ask":
            self.usual = None
        super().__init__(view.eye, "counterbattery", "6.75", "Allocate your counterbattery fire.", answers)

    def standing(self) -> list[str] | None:
        return None if self.usual is None else [*self.usual, DONE]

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
