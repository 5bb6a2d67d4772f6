"""What follows when units enter or leave a hex, however they came: cities (15) and positions (17)."""

from collections.abc import Iterable, Sequence

from engine.air_and_armor.bridges import disarm
from engine.air_and_armor.hazards import interdiction, persistent_zone
from engine.air_and_armor.interrupts import POSITION, STACKING, asks, policy_at
from engine.air_and_armor.play import Asking, Order, Play
from engine.air_and_armor.scenario import PACT, SIDE_NAMES
from engine.air_and_armor.stacking import best_order
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.bridges import bridge_at
from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.news import Announced


def enter(game: Play, units: Sequence[Unit], hex: Hex, by_air: bool = False) -> None:
    """Put units in a hex, however they came. The caller has the two sides `look`, and sees to mines."""
    side, left, state = units[0].side, units[0].hex, game.state
    game.put(units, hex)
    for unit in units:
        unit.immune = False  # 28.44
    if state.interdictions or state.persistent_gas:
        _meet_markers(game, units, hex)
    if left and not by_air and game.ground.river(left, hex):
        real = any(unit.steps for unit in units)
        for crossed in [state.tallies[side].crossed, *[state.secrets[side].crossed] * real]:
            crossed += [bridge_at(left, hex)] * (bridge_at(left, hex) not in crossed)
    if side == PACT:
        disarm(game, hex)
    if hex in game.theatre.cities and game.nato_city(hex) == (side == PACT):
        if side == PACT:
            state.pact_cities.append(hex)
        else:
            state.pact_cities.remove(hex)
        news = f"{SIDE_NAMES[side]} takes control of {label(hex)} in {game.board.place_of.get(hex, 'a city')}"
        game.tell(Announced(news, "15.2" if side == PACT else "15.3", hex))


def _meet_markers(game: Play, units: Sequence[Unit], hex: Hex) -> None:
    if own := interdiction(game, hex, 1 - units[0].side):
        game.state.interdictions.remove(own)
        game.tell(
            Announced(f"The interdiction of {label(hex)} is lifted: its own side is there", "26.5", hex)
        )
    if hex in persistent_zone(game):
        contaminate(game, units, "27.34")


def contaminate(game: Play, units: Sequence[Unit], case: str) -> None:
    if clean := [unit for unit in units if not unit.contaminated]:
        for unit in clean:
            unit.contaminated = True
        news = f"Contaminated in {label(clean[0].hex)}: {', '.join(unit.id for unit in clean)}"
        game.tell(Announced(news, case, clean[0].hex))


def settle(game: Play, hex: Hex) -> None:
    """9.24: a stack may be reordered now, and is so by its owner's standing order."""
    stack = game.at(hex)
    if len(stack) < 2:
        return
    if hex not in game.state.loose:
        game.state.loose.append(hex)
    if policy_at(game, stack[0].side, STACKING, hex) != "keep":
        game.restack(best_order(game, stack))


def remove_position(game: Play, hex: Hex, case: str) -> None:
    game.state.positions.remove(hex)
    game.tell(Announced(f"The improved position in {label(hex)} is removed", case, hex))


class Raze(Order):
    word, usage, closes = "raze", "raze", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return ()

    def refusal(self, rest: Words) -> Refusal | None:
        return self.misread() if rest else None

    def carry_out(self, game: Play, rest: Words) -> None:
        assert isinstance(self.step, LeavePosition)
        remove_position(game, self.step.hex, "17.3")


class LeavePosition(Asking, tag="position"):
    interrupt, case, orders = True, "17.3", (Raze,)

    hex: Hex
    retreating: bool = False

    def prompt(self, view: SideView) -> str:
        return f"Raze the improved position in {label(self.hex)}, or leave it for whoever comes?"

    def focus(self, view: SideView) -> Hex:
        return self.hex

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, POSITION, self.hex)

    def usual(self, view: SideView) -> list[str]:
        policy = policy_at(view, view.eye, POSITION, self.hex)
        wanted = policy == "empty" or (policy != "keep" and self.retreating)
        return ["raze" if wanted and not view.at(self.hex) else DONE]
