"""The Pact's choice of keeping its helicopters off the map (35.32, 36.22)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.news import Announced
from engine.fifth_corps.helicopters import OFF_MAP_REACH
from engine.fifth_corps.play import Asking, Do, Order, Play
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import State, Unit
from engine.fifth_corps.view import SideView


def undecided(at: Situation) -> list[Unit]:
    """The helicopter units that arrive this turn and need not come on."""
    forces = at.theatre.contingent_of
    return [
        unit
        for unit in at.of(PACT)
        if at.type(unit).helicopter and not unit.hex
        if forces[unit.id].force.off_map and forces[unit.id].force.turn == at.state.turn
    ]


class OpenStations(Do, tag="open stations"):
    def run(self, game: Play) -> None:
        if undecided(game):
            game.push(Stations([PACT]))


class Station(Order):
    word, usage = "station", "station UNIT"
    off_map = True

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else [unit.id for unit in undecided(self.at) if unit.off_map != self.off_map]

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 1:
            return self.misread()
        if rest[0] in self.candidates([]):
            return None
        now = "come on" if self.off_map else "stay off the map"
        return Refusal("36.22", f"{rest[0]!r} is not a helicopter unit of this turn that is to {now}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.units[rest[0]].off_map = self.off_map


class Unstation(Station):
    word, usage, aside = "recall", "recall UNIT", True
    off_map = False


class Stations(Asking, tag="station"):
    case, orders = "35.32", (Station, Unstation)

    def prompt(self, view: SideView) -> str:
        ids = ", ".join(unit.id + " (off the map)" * unit.off_map for unit in undecided(view))
        return (
            f"Station any of {ids} off the map for good, to support combat within {OFF_MAP_REACH} hexes of"
            " the east edge. The rest come on by road. Then say done."
        )

    def undrafted(self, at: Situation) -> State:
        drafted = undecided(at)
        units = [replace(unit, off_map=False) if unit in drafted else unit for unit in at.state.units]
        return replace(at.state, units=units)

    def lingers(self, view: SideView) -> bool:
        return True

    def done(self, game: Play, side: int) -> None:
        if ids := [unit.id for unit in undecided(game) if unit.off_map]:
            game.tell(Announced(f"Stationed off the map: {', '.join(ids)}", "35.32"))
