"""The placing of helicopters (23.2), in missions and in fire strikes."""

from collections.abc import Iterable
from random import Random
from typing import ClassVar, Literal

from engine.air_and_armor import aviation, support
from engine.air_and_armor.defense import Allot, HoldDefense, open_hexes
from engine.air_and_armor.events import place
from engine.air_and_armor.interrupts import GUNSHIPS, HELICOPTERS, REACTION, asks, careful, policy_at
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.sorties import AntiAircraftStep, launch, outlook
from engine.air_and_armor.state import Sortie
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, END, Words, word
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.sharing import lazy

MODES = ("gunnery", "standoff")


def _defending(at: Situation, side: Side) -> bool:
    return at.state.strike is None and side != at.mission.side


def targets(at: Situation, side: Side) -> list[Hex]:
    """23.28."""
    if at.state.strike:
        return [at.state.strike.hex]
    return open_hexes(at) if _defending(at, side) else at.mission.objective


def type_refusal(at: Situation, side: Side, name: str) -> Refusal | None:
    """Why a type of helicopter that the side owns may not be placed now. Both players can tell."""
    nation, strike = at.theatre.kit.counters.helicopters[name].nation, at.state.strike
    if strike and name != strike.helicopter:
        return Refusal("25.2", f"The {strike.helicopter} was chosen for this strike.")
    if _defending(at, side):
        objective = at.mission.objective
        if side != NATO or len(objective) != 1:
            return Refusal("23.22", "Only NATO defends with helicopters, and only an objective hex.")
        if not at.mission.helicopter_allowed:
            return Refusal("22.36", "Jamming lets no helicopter defend.")
        if all(at.type(unit).nation != nation for unit in at.at(objective[0])):
            return Refusal("23.24", f"No unit of the {name}'s nationality is in the objective.")
    elif nation != support.acting_nation(at):
        return Refusal("23.24", f"The {name} is not of the active formation's nationality.")
    if not support.helicopters(at, side)[name].ready:
        return Refusal("23.13", f"No step of the {name} is ready.")
    return None


def available(at: Situation, side: Side) -> list[str]:
    able = [name for name in support.helicopters(at, side) if not type_refusal(at, side, name)]
    return able if able and targets(at, side) else []


def sortie_of(at: Situation, side: Side, name: str, steps: int, mode: str, hexes: list[Hex]) -> Sortie:
    """It is in the safest hex from which it reaches one of `hexes`."""
    sortie = Sortie(side, name, at.theatre.kit.counters.helicopters[name].nation, steps)
    sortie.standoff = mode == "standoff"
    sortie.hex = aviation.stations(at, sortie, hexes)[0]
    return sortie


def advised(at: Situation, side: Side, modes: Iterable[str] = MODES) -> Sortie:
    """Every ready step, in the mode that should bring most fire. In defense, at the largest stack,
    of those in contact if there are any."""
    aim = targets(at, side)
    if _defending(at, side):
        aim = [hex for hex in aim if hex in at.near(side)] or aim
        aim = [max(aim, key=lambda hex: sum(at.strength(unit) for unit in at.at(hex) if unit.active))]
    display, names = support.helicopters(at, side), available(at, side)
    options = (sortie_of(at, side, name, display[name].ready, mode, aim) for mode in modes for name in names)
    return max(options, key=lambda each: (aviation.expected_strength(at, each, aim), each.standoff))


def order_for(sortie: Sortie) -> str:
    return f"helicopter {word(sortie.type)} {sortie.steps} {sortie.mode} {label(sortie.hex)}"


class SendHelicopter(Order):
    """With no hex, it goes where it is in range and the least flak is known."""

    word, usage, closes = "helicopter", "helicopter TYPE STEPS gunnery|standoff [HEX]", True

    @lazy
    def display(self) -> dict[str, tuple[str, int]]:
        """By its word, each type and its ready steps."""
        flights = support.helicopters(self.at, self.side).items()
        return {word(name): (name, flight.ready) for name, flight in flights}

    def plan(self, rest: Words) -> Sortie | Refusal:
        at, hex = self.at, parse_hex(rest[3]) if len(rest) == 4 else None
        if len(rest) != 3 + bool(hex) or rest[2] not in MODES:
            return self.misread()
        if rest[0] not in self.display:
            return Refusal("23.11", f"You have no helicopter {rest[0]!r}.")
        name, ready = self.display[rest[0]]
        if refusal := type_refusal(at, self.side, name):
            return refusal
        if rest[1] not in map(str, range(1, ready + 1)):
            return Refusal("23.13", f"The Ready Box has {ready} of the {name}'s steps.")
        if not (hexes := targets(at, self.side)):
            return Refusal("23.28", "No hex is open to defensive fire.")
        sortie = sortie_of(at, self.side, name, int(rest[1]), rest[2], hexes)
        sortie.hex = hex or sortie.hex
        if sortie.hex not in at.board.hexes or not aviation.in_range(at, sortie, hexes):
            within = f"within {aviation.reach(at, sortie)} of {' or '.join(map(label, hexes))}"
            return Refusal("23.27", f"In {sortie.mode} mode the {name} goes on the map, {within}.")
        return sortie

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.plan(rest)
        return plan if isinstance(plan, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        able = [word(name) for name in available(self.at, self.side)]
        if not rest:
            return able
        if rest[0] not in able or len(rest) > 3:
            return ()
        if len(rest) < 3:
            return MODES if len(rest) == 2 else map(str, range(self.display[rest[0]][1], 0, -1))
        plan = self.plan(rest)
        hexes = (
            aviation.stations(self.at, plan, targets(self.at, self.side)) if isinstance(plan, Sortie) else []
        )
        return map(label, hexes)

    def choices(self, rest: Words) -> list[str]:
        if len(rest) == 3 and not self.refusal(rest):
            return [END, *self.candidates(rest)]  # every station is legal, so none needs searching
        return super().choices(rest)

    def carry_out(self, game: Play, rest: Words) -> None:
        # The safest hex goes by what the player knows, and not by the truth.
        plan = SendHelicopter(game.window(self.side), self.side, self.step).plan(rest)
        assert isinstance(plan, Sortie)
        launch(game, plan)


class EarlyHelicopter(SendHelicopter):
    """So that one reply covers the attack, the helicopter may be drafted along with the reaction."""

    closes, aside = False, True

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.secrets[self.side].helicopter = list(rest)


class _EarlyAllot(Allot):
    aside = True


class _EarlyHold(HoldDefense):
    aside = True


class OpenHelicopter(Do, tag="open helicopter"):
    """The Defensive or the Offensive Helicopter Step (21.3)."""

    role: Literal["offensive", "defensive"]

    def run(self, game: Play) -> None:
        mission, defensive = game.mission, self.role == "defensive"
        side, hex = 1 - mission.side if defensive else mission.side, mission.objective[0]
        worthwhile = len(mission.objective) > 1 or game.held_by(hex, 1 - side) or game.barred_city(hex, side)
        if not (defensive or (mission.observed and worthwhile)) or not available(game, side):
            return
        if defensive:
            game.push(DefensiveHelicopter([side], self.role, mission.offered), AntiAircraftStep())
            mission.offered = True
        else:
            game.push(Helicopter([side], self.role), AntiAircraftStep())


class Helicopter(Asking, tag="helicopter"):
    interrupt, case = True, "23.23"
    orders: ClassVar[tuple[type[Order], ...]] = (SendHelicopter,)

    role: Literal["offensive", "defensive", "strike"]

    def prompt(self, view: SideView) -> str:
        sortie, hexes = advised(view, view.eye), targets(view, view.eye)
        where = " or ".join(map(label, hexes)) if self.role == "defensive" else place(hexes)
        best = f"The {sortie.type} in {sortie.mode} mode at {label(sortie.hex)}: {outlook(view, sortie)}"
        return f"Place a helicopter to fire at {where}{', or go on' * self.takes_done}. {best}."

    def policy(self, view: SideView) -> str:
        return policy_at(view, view.eye, GUNSHIPS, self.focus(view))

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, GUNSHIPS, self.focus(view))

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return [order_for(advised(view, view.eye))]

    def usual(self, view: SideView) -> list[str]:
        mode = self.policy(view)
        return [order_for(advised(view, view.eye, [mode])) if mode in MODES else DONE]


class DefensiveHelicopter(Helicopter, tag="defensive helicopter"):
    case, orders = "23.22", (SendHelicopter, _EarlyAllot, _EarlyHold)

    had_reaction: bool = False  # a careful player has been stopped in this attack already

    def policy(self, view: SideView) -> str:
        return policy_at(view, view.eye, HELICOPTERS, self.focus(view))

    def stops(self, view: SideView) -> bool:
        side, hex = view.eye, self.focus(view)
        return asks(view, side, HELICOPTERS, hex) or (
            careful(view, side, REACTION, hex) and not self.had_reaction
        )

    def usual(self, view: SideView) -> list[str]:
        draft = view.secrets.helicopter
        if draft and not SendHelicopter(view, view.eye, self).refusal(draft):
            return [" ".join([SendHelicopter.word, *draft])]
        return super().usual(view)


class StrikeHelicopter(Helicopter, tag="strike helicopter"):
    interrupt, takes_done = False, False

    def focus(self, view: SideView) -> Hex:
        return targets(view, view.eye)[0]

    def stops(self, view: SideView) -> bool:
        return True

    def usual(self, view: SideView) -> list[str]:
        return [order_for(advised(view, view.eye))]
