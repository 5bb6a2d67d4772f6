"""Forces that are off the map, and where they may come on (19.2)."""

from collections.abc import Iterable

from engine.air_and_armor.hazards import gas_zone
from engine.air_and_armor.play import Play
from engine.air_and_armor.scenario import PRE_GAME
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import SET_UP_PHASE, Batch, Unit
from engine.air_and_armor.theatre import Contingent, Theatre
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.news import Announced


def whole_pool(theatre: Theatre, side: Side) -> list[Batch]:
    """Every step that a side will ever have, and those that it must delete as it sets up (31.13)."""
    own = (contingent for contingent in theatre.contingents if contingent.side == side)
    return [Batch(each.number, key, count) for each in own for key, count in each.steps.items()]


def muster(game: Play, side: Side) -> None:
    """Put the steps that are due on counters, as far as there are any to spare (19.25)."""
    secrets, released = game.state.secrets[side], game.state.tallies[side].released
    for batch in secrets.pool:
        while batch.force in released and batch.steps:
            kind = game.theatre.types[batch.type]
            if not (spares := game.spares(kind)):
                break
            steps = min(batch.steps, kind.most_steps)
            batch.steps -= steps
            game.add(Unit(spares[0], side, steps, force=batch.force))
    secrets.pool = [batch for batch in secrets.pool if batch.steps]


def borrowable(at: Situation, unit: Unit) -> list[str]:
    """The counters like a unit's that `muster` has given to steps which could as well go on waiting."""
    if not unit.hex or at.state.phase == SET_UP_PHASE:
        return []
    others = (at.units[id] for id in at.type(unit).ids if id in at.units)
    return [each.id for each in others if not (each.hex or each.used or each.active or each.dummy)]


def unmuster(game: Play, unit: Unit) -> None:
    game.state.secrets[unit.side].pool.append(Batch(unit.force, game.type(unit).key, unit.steps))
    game.remove(unit)
    game.tell(Announced(f"The reinforcements on {unit.id} give it up, and wait for another counter", "19.25"))


def release(game: Play, contingents: Iterable[Contingent]) -> None:
    for contingent in contingents:
        released = game.state.tallies[contingent.side].released
        if contingent.number not in released:
            released.append(contingent.number)
            muster(game, contingent.side)
            if not contingent.areas:
                news = f"Reinforcements of {contingent.force.formation} are ready to enter"
                game.tell(Announced(news, "19.2"))


def due(at: Situation, side: Side, turn: int) -> list[Contingent]:
    """The reinforcements of this turn or an earlier one."""
    return [
        each
        for each in at.theatre.contingents
        if each.side == side and not each.areas and not each.force.once_holding and each.force.turn <= turn
    ]


def enters_before_play(at: Situation, unit: Unit) -> bool:
    return not unit.hex and not at.contingent(unit).areas and at.contingent(unit).force.turn == PRE_GAME


def blocked(at: Situation, side: Side, hex: Hex) -> bool:
    """19.28."""
    contested = at.held_by(hex, 1 - side) or hex in at.front(1 - side).zone
    return contested or at.barred_city(hex, side) or hex in gas_zone(at)


def open_entries(at: Situation, contingent: Contingent) -> list[Hex]:
    def work_out() -> list[Hex]:
        return sorted(hex for hex in contingent.entries if not blocked(at, contingent.side, hex))

    return at.recall(("entries", contingent.number), work_out)


def detours(at: Situation, contingent: Contingent) -> list[Hex]:
    """If every listed entry is blocked, the nearest road hexes of the edge that are not (19.28)."""
    if not contingent.entries or open_entries(at, contingent):
        return []
    edge = (hex for hex in sorted(at.board.roads & at.board.hexes) if at.board.edges_of(hex))
    away = {
        hex: min(at.grid.distance(hex, entry) for entry in contingent.entries)
        for hex in edge
        if not blocked(at, contingent.side, hex)
    }
    return [hex for hex in away if away[hex] == min(away.values())]


def entries(at: Situation, unit: Unit) -> list[Hex]:
    """The hexes by which a unit off the map may come on now."""
    mission, contingent = at.state.mission, at.contingent(unit)
    if mission and str(unit.force) in mission.entries:
        return [mission.entries[str(unit.force)]]
    return open_entries(at, contingent) or detours(at, contingent)
