"""What follows whenever units enter a hex, be it by moving, retreating or advancing."""

from collections.abc import Iterable, Sequence

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps import adm, incursions, statics
from engine.fifth_corps.columns import keep_track
from engine.fifth_corps.play import Play
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit


def enter(game: Play, units: Sequence[Unit], hex: Hex) -> None:
    """Callers must allow for units that do not survive it, and for enemies that it brings to light."""
    state, side = game.state, units[0].side
    for unit in units:
        keep_track(game, unit, hex)
    adm.on_entering(game, units, hex)
    game.put(units, hex)
    for unit in units:
        unit.stirred = True
    if hex in game.ground.western_cities and (side == PACT) != (hex in state.pact_cities):
        state.pact_cities = sorted({*state.pact_cities} ^ {hex})
    if side == PACT:
        if hex in game.ground.western_cities:
            state.overrun = sorted({*state.overrun, hex})
        statics.reveal(game, game.ground.links[hex])
    incursions.entered(game, units, hex)


def follow(game: Play, units: Sequence[Unit], path: Iterable[Hex]) -> list[Hex]:
    """Retreat or advance for as long as anybody is left and the way is clear. Gives the hexes entered."""
    trail = []
    for hex in path:
        units = game.alive(unit.id for unit in units)
        if not units or game.held_by(hex, 1 - units[0].side):
            break
        for unit in units:
            unit.displaced = True
        enter(game, units, hex)
        trail.append(hex)
    return trail


def uneventful(at: Situation, side: Side, path: Iterable[Hex]) -> bool:
    """Whether, on public facts alone, nothing hidden can be met along a path."""
    if side != PACT or not statics.unaccounted(at):
        return True
    unknown = at.ground.western_cities.difference(at.state.pact_cities)
    return all(unknown.isdisjoint(at.ground.links.get(hex, ())) for hex in path)
