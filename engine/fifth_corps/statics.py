"""The static battalions while they are hidden (25.1). All that befalls one is told to NATO alone."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from engine.core.eyes import only
from engine.core.hexes import Hex, label
from engine.core.news import Announced, Disclosed
from engine.fifth_corps.events import Worn
from engine.fifth_corps.play import Play
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit

SECRET = only(NATO)


def hidden_in(at: Situation, hex: Hex) -> Unit | None:
    return next((unit for unit in at.state.secrets[NATO].hidden if unit.hex == hex), None)


def unaccounted(at: Situation) -> list[str]:
    """Those that the Pact has yet to find."""
    lost = at.state.tallies[NATO].lost
    return [id for id in at.theatre.statics if id not in at.units and id not in lost]


def might_hold(at: Situation, hex: Hex) -> bool:
    """Whether, on public facts alone, one could be hidden there."""
    if hex not in at.ground.western_cities or hex in at.state.overrun:
        return False
    return any(hex in at.theatre.contingent_of[id].area for id in unaccounted(at))


def reveal(game: Play, hexes: Collection[Hex]) -> None:
    hidden = game.state.secrets[NATO].hidden
    for unit in sorted([unit for unit in hidden if unit.hex in hexes], key=attrgetter("hex")):
        hidden.remove(unit)
        if game.held_by(unit.hex, 1 - NATO):  # only a set-up can put the Pact there
            game.state.tallies[NATO].lost.append(unit.id)
            game.tell(Disclosed(f"The static battalion in {label(unit.hex)} is overrun", "25.1", unit.hex))
        else:
            game.add(unit)
            game.tell(Disclosed(f"A static battalion holds {label(unit.hex)}", "25.1", unit.hex))


def wear(game: Play, unit: Unit, count: int, why: str, case: str) -> None:
    """As `friction.gain`, for one that is hidden."""
    secrets, maximum = game.state.secrets[NATO], game.type(unit).maximum
    if count:
        game.tell(Worn(unit.id, unit.hex, count, unit.level + count, maximum, why, case), SECRET)
    if count > game.room(unit):
        secrets.hidden.remove(unit)
        secrets.buried.append(unit.id)
    else:
        unit.level += count


def rest(game: Play, recoveries: Iterable[tuple[Unit, int]]) -> None:
    for unit, count in recoveries:
        if count:
            news = f"Friction removed: {unit.id} {unit.level} to {unit.level - count}"
            game.tell(Announced(news, "9.3", unit.hex), SECRET)
            unit.level -= count


def own_up(game: Play) -> None:
    """When the game ends, those that were destroyed unseen are counted with the rest."""
    secrets = game.state.secrets[NATO]
    game.state.tallies[NATO].lost += secrets.buried
    secrets.buried = []
