"""Shattering (14)."""

from engine.air_and_armor.play import Play
from engine.air_and_armor.scenario import NATO, SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.core.news import Disclosed


def steps_of(at: Situation, parent: str) -> int:
    """14.12. Steps that have yet to arrive, or have left the map, still count."""
    side, types = at.theatre.parents[parent].side, at.theatre.types
    held = [(at.type(unit), unit.steps) for unit in at.of(side)]
    held += [(types[each.type], each.steps) for each in at.state.secrets[side].pool]
    held += [(types[each.type], each.steps) for each in at.state.tallies[side].exited]
    return sum(steps for kind, steps in held if kind.parent == parent and kind.counts_for_shatter)


def check_shatter(game: Play) -> None:
    shattered = game.state.shattered
    for parent in game.theatre.parents.values():
        broken = parent.shatter is not None and steps_of(game, parent.id) <= parent.shatter
        name = f"{SIDE_NAMES[parent.side]} {'brigade' if parent.side == NATO else 'regiment'} {parent.name}"
        if broken and parent.id not in shattered:
            shattered.append(parent.id)
            game.tell(Disclosed(f"{name} is shattered", "14.12"))
        elif not broken and parent.id in shattered and parent.side == NATO:
            shattered.remove(parent.id)
            game.tell(Disclosed(f"{name} is no longer shattered", "14.14"))
