"""West German territorial units in the sequence of play: static battalions (25.1) and the HSK (25.4)."""

from collections.abc import Iterable
from random import Random

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced
from engine.fifth_corps import statics
from engine.fifth_corps.friction import recovery
from engine.fifth_corps.occupation import enter
from engine.fifth_corps.play import Asking, Do, Order, Play
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import stacking_refusal
from engine.fifth_corps.state import Unit
from engine.fifth_corps.view import SideView


class Contact(Do, tag="contact"):
    """Finds the static battalions that the Pact is next to without moving: at set-up, or off the map."""

    def run(self, game: Play) -> None:
        hexes: set[Hex] = set()
        for unit in game.of(PACT):
            if unit.hex:
                hexes.update([unit.hex, *game.ground.links[unit.hex]])
            elif not game.type(unit).helicopter:
                hexes.update(game.theatre.contingent_of[unit.id].entries)
        statics.reveal(game, hexes)


class RestHidden(Do, tag="rest hidden"):
    """25.0: the Friction Point Removal Segment of the hidden battalions."""

    def run(self, game: Play) -> None:
        statics.rest(game, [(unit, recovery(game, unit)) for unit in game.state.secrets[NATO].hidden])


def called_up(at: Situation) -> list[Unit]:
    forces = at.theatre.contingent_of
    return [unit for unit in at.of(NATO) if unit.id in forces and forces[unit.id].force.call_up]


def unplaced(at: Situation) -> list[Unit]:
    return [unit for unit in called_up(at) if not unit.hex]


def open_cities(at: Situation, unit: Unit) -> list[Hex]:
    taken = {*at.state.overrun, *(each.hex for each in (*at.on_map(PACT), *called_up(at)))}
    hexes = sorted(at.ground.western_cities - at.theatre.barred[NATO] - taken)
    return [hex for hex in hexes if not stacking_refusal(at, [unit], hex)]


class OpenCallUp(Do, tag="open call up"):
    def run(self, game: Play) -> None:
        for each in game.theatre.contingents:
            for id in each.units if each.force.call_up and each.force.turn == game.state.turn else ():
                game.add(Unit(id, each.side, level=each.force.level))
        if any(open_cities(game, unit) for unit in unplaced(game)):
            game.push(CallUp([NATO]))


class Raise(Order):
    word, usage = "raise", "raise UNIT HEX"

    def candidates(self, rest: Words) -> Iterable[str]:
        units = unplaced(self.at)
        if not rest:
            return [unit.id for unit in units]
        return [label(hex) for unit in units if [unit.id] == list(rest) for hex in open_cities(self.at, unit)]

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[1]) if len(rest) == 2 else None
        if hex is None:
            return self.misread()
        if rest[0] not in self.candidates([]):
            return Refusal("25.4", f"{rest[0]!r} is not a unit that is waiting to be placed.")
        if hex not in open_cities(self.at, self.at.units[rest[0]]):
            wanted = "a West German city hex with room for it, which the Pact has never entered"
            return Refusal("25.4", f"{rest[0]} needs {wanted}, one such unit to a hex.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        hex = int(rest[1])
        enter(game, [game.units[rest[0]]], hex)
        game.tell(Announced(f"{rest[0]} is raised in {label(hex)}", "25.4", hex))


class CallUp(Asking, tag="call up"):
    case, orders = "25.4", (Raise,)

    def prompt(self, view: SideView) -> str:
        return "Place each territorial unit in a city that the Pact has not entered, and then say done."

    def unfinished(self, view: SideView) -> Refusal | None:
        """Only those with no city left may come on by the map's edge."""
        ids = [unit.id for unit in unplaced(view) if open_cities(view, unit)]
        return Refusal("25.4", f"Still to be placed: {', '.join(ids)}.") if ids else None

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        planned: dict[Hex, str] = {}
        for unit in unplaced(view):
            if hexes := [hex for hex in open_cities(view, unit) if hex not in planned]:
                planned[rng.choice(hexes)] = unit.id
        return [f"raise {id} {label(hex)}" for hex, id in planned.items()]

    def lingers(self, view: SideView) -> bool:
        return True
