"""Picking the hexes of the Pact's chemical interdiction strike (34.31)."""

from collections.abc import Iterable
from random import Random

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex, read_hexes
from engine.core.names import listed
from engine.core.news import Announced
from engine.core.wording import hexes
from engine.fifth_corps import gas
from engine.fifth_corps.play import Asking, Do, Order, Play
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.state import points
from engine.fifth_corps.view import SideView


class OpenGasStrike(Do, tag="open gas strike"):
    """Each Preparation Phase: the strike itself in the first, and its wearing off in later ones (34.33)."""

    def run(self, game: Play) -> None:
        state, toll = game.state, game.theatre.gas_halves
        if state.turn == 1 and gas.left(game):
            game.push(PickGas([PACT]))
        elif state.gassed and toll(state.turn) != toll(state.turn - 1):
            news = _cost(game) if toll(state.turn) else "The gassed hexes are clear again"
            game.tell(Announced(news, "34.33"))


def _cost(game: Play) -> str:
    toll = points(game.theatre.gas_halves(game.state.turn))
    return f"Gas in {listed(map(label, game.state.gassed))}: NATO pays {toll} OP more to enter"


class _ByHexes(Order):
    exact = True

    def open(self) -> frozenset[Hex]:
        raise NotImplementedError

    def most(self) -> int:
        return len(self.at.state.gassed)

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) >= self.most() or (rest and self.refusal(rest)):
            return []
        return [word for word in map(label, sorted(self.open())) if word not in rest]

    def refusal(self, rest: Words) -> Refusal | None:
        named = list(filter(None, map(parse_hex, rest)))
        if not rest or len(named) < len(rest):
            return self.misread()
        for hex in named:
            if hex not in self.at.board.hexes:
                return Refusal("34.31", f"{label(hex)} is not in play.")
            if named.count(hex) > 1:
                return Refusal("34.31", f"{label(hex)} is named twice.")
            if hex not in self.open():
                state = "gassed already" if hex in self.at.state.gassed else "not gassed"
                return Refusal("34.31", f"{label(hex)} is {state}.")
        if len(named) > self.most():
            return Refusal("34.31", f"The strike has {hexes(self.most())} left.")
        return None


class Gas(_ByHexes):
    word, usage = "gas", "gas HEX..."

    def open(self) -> frozenset[Hex]:
        return self.at.board.hexes.difference(self.at.state.gassed)

    def most(self) -> int:
        return gas.left(self.at)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.gassed = sorted([*game.state.gassed, *map(int, rest)])


class Ungas(_ByHexes):
    word, usage, aside = "ungas", "ungas HEX...", True

    def open(self) -> frozenset[Hex]:
        return frozenset(self.at.state.gassed)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.gassed = sorted(self.open().difference(map(int, rest)))


class PickGas(Asking, tag="gas strike"):
    case, orders, cap = "34.31", (Gas, Ungas), 4

    def prompt(self, view: SideView) -> str:
        toll, left = points(view.theatre.gas_halves(1)), gas.left(view)
        wanted = f"Pick {hexes(left)} to gas, and then say done." if left else "Say done to strike."
        return f"{wanted} NATO pays {toll} OP more to enter each."

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """The scenario's hexes, and failing those, the ones by which NATO comes on."""
        theatre = view.theatre
        strike, forces = theatre.scenario.gas_strike, [c for c in theatre.contingents if c.side == NATO]
        gates = [hex for each in forces for hex in (*each.via, *sorted(each.entries))]
        wanted = dict.fromkeys([*read_hexes(strike.suggested if strike else ""), *gates])
        fresh = [hex for hex in wanted if hex in view.board.hexes and hex not in view.state.gassed]
        picked = fresh[: gas.left(view)]
        return [" ".join([Gas.word, *map(label, picked)])] if picked else []

    def forfeits(self, view: SideView) -> list[str]:
        return [f"{hexes(gas.left(view))} of the strike unused"] * bool(gas.left(view))

    def lingers(self, view: SideView) -> bool:
        return True

    def done(self, game: Play, side: Side) -> None:
        if game.state.gassed:
            game.tell(Announced(_cost(game), "34.32", game.state.gassed[0]))
