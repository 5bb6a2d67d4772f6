"""The steps of setting up: the choice of a town (21.2), deployment (20.4) and forming up (20.42)."""

from random import Random

from engine.core.bounds import Small
from engine.core.decisions import DONE, Decision, Menu, Words
from engine.core.eyes import Side
from engine.core.names import folded
from engine.mechwar77.concealment import first_veil, look_everywhere
from engine.mechwar77.deployment import Layout
from engine.mechwar77.events import Announced
from engine.mechwar77.play import AskFor, Play
from engine.mechwar77.situation import Situation
from engine.mechwar77.suggestion import suggest
from engine.mechwar77.transport import pairing_refusal
from engine.mechwar77.view import SideView


class SetUp(Layout):
    def suggestion(self, rng: Random) -> list[str]:
        return suggest(self, rng)

    def passive(self, rng: Random) -> list[str]:
        return [*suggest(self, rng), DONE]


class Deploy(AskFor, tag="deploy"):
    forces: list[Small]
    works: bool = False

    def decision(self, view: SideView) -> Decision:
        return SetUp(view, view.eye, self.forces, self.works)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        layout = Layout(game, side, self.forces, self.works)
        if words[0] != DONE:
            layout.apply(words)
            return
        self.close(side)
        if layout.arriving:
            return
        for unit in layout.unplaced():
            unit.status = "removed"  # an optional dummy that was not wanted
        for unit in layout.units.values():
            unit.veil = first_veil(game, unit, arriving=False) if unit.hex else ""
        works = layout.army.positions
        for position in game.state.positions:
            if self.works and position.side == side and works:
                position.secret = works.secret
        game.tell(Announced(f"The {game.sides[side]} side has set up", "20.4"))
        if game.state.phase != "Set-up":
            look_everywhere(game)


def forces_to_form_up(at: Situation, side: Side) -> list[int]:
    """The arriving forces that have a choice to make first: who rides, or the order of a column."""
    chosen = []
    for index, force in enumerate(at.theatre.armies[side].forces):
        units = [unit for unit in at.units[side].values() if unit.force == index]
        if force.enter and force.turn == at.state.turn and units:
            pairs = force.mounted == "may" and any(
                not pairing_refusal(at, a, b) for a in units for b in units
            )
            if force.column or pairs:
                chosen.append(index)
    return chosen


def load_those_who_must_ride(at: Situation) -> None:
    for unit in at.state.units:
        force = at.force(unit)
        if force.enter and force.mounted == "must":
            fellows = (other for other in at.units[unit.side].values() if other.force == unit.force)
            if carrier := next((other for other in fellows if not pairing_refusal(at, other, unit)), None):
                at.load(unit, carrier)


def towns_of(at: Situation, side: Side) -> dict[str, str]:
    forces = at.theatre.armies[side].forces
    return {f"town {folded(town)}": town for force in forces for town in force.towns}


class TownChoice(Menu):
    def passive(self, rng: Random) -> list[str]:
        return [rng.choice(list(self.answers))]


class ChooseTown(AskFor, tag="choose town"):
    def decision(self, view: SideView) -> Decision:
        prompt = "Choose in secret the town where you will set up after the enemy's first move."
        return TownChoice(view.eye, "town", view.theatre.scenario.case, prompt, towns_of(view, view.eye))

    def apply(self, game: Play, side: Side, words: Words) -> None:
        self.close(side)
        game.state.secrets[side].town = towns_of(game, side)[" ".join(words).lower()]
