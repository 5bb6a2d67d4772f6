"""Carrying out a move hex by hex, through whatever it meets (6.55, 9.32, 11.14, 17.13)."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine.core.eyes import only
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import SideField
from engine.mechwar77 import victory
from engine.mechwar77.concealment import (
    first_veil,
    look_around,
    reveal_position,
    spot_with_passenger,
    turn_up,
    turn_up_all,
    veiled,
)
from engine.mechwar77.entry import exit_cost
from engine.mechwar77.events import Act, Acted, Announced, Moved
from engine.mechwar77.mines import MineAttack, meets_mines
from engine.mechwar77.movement import is_mined, price_of
from engine.mechwar77.opportunity import Lanes, lane_steps
from engine.mechwar77.play import Do, Play
from engine.mechwar77.results import ApplyResults, apply_results, drop_prize, retire, stops
from engine.mechwar77.stacking import barred
from engine.mechwar77.state import Plot, Unit

Errand = Literal["", "mount", "dismount", "exit", "shift"]


def take_turn(play: Play, unit: Unit) -> None:
    """7.0: one unit moves at a time, so starting this one finishes the last."""
    if previous := play.mover(unit.side):
        previous.stage = "moved"
    unit.stage = "moving"


def set_off(play: Play, unit: Unit, path: Sequence[Hex], errand: Errand = "", partner: str = "") -> None:
    take_turn(play, unit)
    secrets = play.state.secrets[unit.side]
    secrets.path, secrets.errand, secrets.partner = list(path), errand, partner
    play.push(Advance(unit.side))


def act(play: Play, unit: Unit, what: Act, hex: Hex = NOWHERE, case: str = "") -> None:
    play.tell_of(unit, lambda name, _: Acted(name, hex or unit.hex, what, case))


def change_place(play: Play, unit: Unit, inside: bool) -> None:
    """Into or out of the position in its own hex, which ends the unit's move (12.4)."""
    take_turn(play, unit)
    unit.inside, unit.stage = inside, "moved"
    position = play.position(unit.hex, unit.side)
    what: Act = "goes inside" if inside else "climbs out"
    if position and position.secret:  # 22.2
        play.tell(Acted(play.name_for(unit, unit.side), unit.hex, what), only(unit.side))
    else:
        act(play, unit, what)


def step_to(play: Play, unit: Unit, to: Hex) -> None:
    """Put the unit in its next hex, bringing it on to the map if need be."""
    if unit.veil == "hidden":  # 21.7
        turn_up(play, unit)
    if not unit.hex:
        secrets = play.state.secrets[unit.side]
        secrets.entered.append(to)
        secrets.columns = [place for place in secrets.columns if place[0] != unit.id]
        secrets.plots[unit.id] = Plot("MV")  # 20.64
        if play.force(unit).one_edge:
            edges = play.board.edges_of(to)
            secrets.edges = [edge for edge in secrets.edges or edges if edge in edges]
        for each in play.with_passenger(unit):
            each.status, each.veil = "on map", first_veil(play, each, arriving=True)
    if passenger := play.passenger(unit):
        passenger.airlifted |= play.type(unit).helicopter
    unit.came_from = unit.hex
    play.put(unit, to, _being_set_down(play, unit))


def _being_set_down(play: Play, unit: Unit) -> str:
    return unit.passenger if play.state.secrets[unit.side].errand == "dismount" else ""


def arrive(play: Play, unit: Unit) -> None:
    """What follows from having really entered a hex."""
    if not play.type(unit).helicopter:
        reveal_position(play, unit.hex, unit.side)
    prize = play.state.prize
    lying_here = prize and prize.hex == unit.hex and prize.side != unit.side and not prize.captured
    if prize and lying_here and play.type(unit).infantry and not unit.dummy:
        prize.captured = True  # 21.7
        act(play, unit, "captures")
    for news in victory.note_entry(play, unit):
        play.tell(Announced(news, play.theatre.scenario.case))


def is_eventful(play: Play, unit: Unit) -> bool:
    """Whether `arrive` could have anything to tell."""
    prize = play.state.prize
    position = play.position(unit.hex, 1 - unit.side)
    return bool(
        (prize and prize.hex == unit.hex)
        or (position and position.secret and not play.type(unit).helicopter)
        or victory.goals_entered(play, unit)
    )


class Advance(Do, tag="advance"):
    """Moves along the path until something happens, which is settled before the move goes on."""

    side: SideField

    def run(self, game: Play) -> None:
        unit, secrets = game.mover(self.side), game.state.secrets[self.side]
        if unit is None:
            secrets.path, secrets.errand, secrets.partner = [], "", ""
        elif secrets.path:
            self._march(game, unit)
        else:
            self._finish(game, unit)

    def _march(self, game: Play, unit: Unit) -> None:
        secrets = game.state.secrets[self.side]
        lanes, unseen, trail = Lanes(game, 1 - self.side), veiled(game, 1 - self.side), [unit.hex]
        found: list[Unit] = []
        steps: list[Do] = []
        while secrets.path and not (found or steps):
            left, to = unit.hex, secrets.path[0]
            if barred(game, unit, to):
                break
            del secrets.path[0]
            if secrets.errand in ("", "exit"):
                price = price_of(game, unit, left, to)
                unit.spent += price.usual
                unit.spent_off_road = min(999, unit.spent_off_road + price.off_road)
            lanes.before_step(unit, to)
            step_to(game, unit, to)
            trail.append(to)
            found = look_around(game, unit, unseen)
            if unit.dummy and unit in found:
                forget_triggers(game, 1 - self.side)
                break
            # One that has just been spotted is face up, rider and all, by the time that a lane fires.
            lanes.after_step(replace(unit, veil="") if unit.veil and unit in found else unit, left)
            fire = lane_steps(game, 1 - self.side, (left, to))
            if (
                fire
                or meets_mines(game, unit, left)
                or meets_mines(game, unit, to)
                or is_eventful(game, unit)
            ):
                steps = [
                    MineAttack(self.side, left),
                    *fire,
                    MineAttack(self.side, to),
                    Settle(self.side, left),
                ]
        if len(trail) > 1:
            game.tell_of(unit, lambda name, known: Moved(name, tuple(trail), unit.spent * known))
        turn_up_all(game, found)
        if secrets.path and not (found or steps):
            self._halt(game, unit)
        else:
            game.push(*steps, self)

    def _halt(self, game: Play, unit: Unit) -> None:
        """The way is barred by a unit that its side did not know of. It keeps its points."""
        secrets = game.state.secrets[self.side]
        turn_up_all(game, [other for other in game.at(secrets.path[0]) if other.side != self.side])
        secrets.path, secrets.errand, secrets.partner = [], "", ""
        if unit.hex:
            act(game, unit, "halts")
        if unit.panicked:
            unit.stage = "moved"
        elif not unit.came_from and not unit.spent:
            unit.stage = ""

    def _finish(self, game: Play, unit: Unit) -> None:
        secrets = game.state.secrets[self.side]
        errand, partner, secrets.errand, secrets.partner = secrets.errand, secrets.partner, "", ""
        if errand == "exit":
            unit.spent += exit_cost(game, unit, unit.hex)
            game.push(MineAttack(self.side, unit.hex), ApplyResults(), Exit(self.side))
            return
        if errand == "mount":
            _mount(game, unit, game.units[self.side][partner])
        elif errand == "dismount":
            _dismount(game, unit)
        if errand or unit.panicked:
            unit.stage = "moved"


def forget_triggers(play: Play, side: int) -> None:
    for plot in play.state.secrets[side].plots.values():
        plot.triggered = []


class Settle(Do, tag="settle"):
    """Applies what one step drew, and decides where that leaves the mover."""

    side: SideField
    left: Hex

    def run(self, game: Play) -> None:
        unit, secrets = game.mover(self.side), game.state.secrets[self.side]
        if unit is None:
            return
        stopped, handling = stops(game, unit, unit.hits), secrets.errand in ("mount", "dismount")
        if self.left and (unit.thrown_back or (stopped and handling)):
            unit.came_from = unit.hex
            game.put(unit, self.left, _being_set_down(game, unit))
            spot_with_passenger(game, unit)
            act(game, unit, "thrown back", case="9.32" if handling else "6.57")
            turn_up_all(game, look_around(game, unit))
        else:
            arrive(game, unit)
            stopped |= is_mined(game, unit, unit.hex) and not handling  # 17.13
        unit.thrown_back = False
        apply_results(game)
        if stopped and unit.hex:
            unit.stage = "moved"


def _mount(play: Play, carrier: Unit, passenger: Unit) -> None:
    if passenger.hex != carrier.hex:
        return
    prize, flying = play.state.prize, play.type(carrier).helicopter
    if (
        prize
        and prize.captured
        and prize.hex == carrier.hex
        and prize.side != carrier.side
        and not prize.bearer
    ):
        prize.bearer = passenger.id if flying else ""  # 21.7
    play.load(passenger, carrier)
    passenger.stage = "moved"
    carrier.delayed_panic = passenger.delayed_panic = (
        carrier.delayed_panic or passenger.delayed_panic
    ) and not flying  # 9.22, 18.34
    act(play, carrier, "mounts")
    spot_with_passenger(play, carrier)
    if not carrier.veil or carrier.located or carrier in look_around(play, carrier):
        turn_up(play, carrier)


def _dismount(play: Play, carrier: Unit) -> None:
    if not carrier.passenger:  # a tank rider that was shot off on the way
        return
    drop_prize(play, carrier, carrier.came_from)
    passenger = play.unload(carrier, carrier.came_from)
    passenger.stage = "moved"  # 9.31
    act(play, carrier, "dismounts", passenger.hex)
    turn_up_all(play, look_around(play, passenger))


class Exit(Do, tag="exit"):
    side: SideField

    def run(self, game: Play) -> None:
        unit = game.mover(self.side)
        if unit is None:
            return
        turn_up(game, unit, "20.5")  # what has left is public, for the score's sake
        if unit.dummy:
            return
        act(game, unit, "exits")
        prize = game.state.prize
        if prize and prize.bearer and prize.side != unit.side and prize.bearer == unit.passenger:
            prize.carried_off = True
        for each in game.with_passenger(unit):
            each.left_on = game.state.turn
        retire(game, unit, "exited")
