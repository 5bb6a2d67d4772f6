"""Reinforcements that depend on the fighting, and those that are put straight on the map (31.55)."""

from engine.air_and_armor.occupation import enter
from engine.air_and_armor.play import Play
from engine.air_and_armor.reinforcements import release
from engine.air_and_armor.scenario import NATO
from engine.core.hexes import label
from engine.core.news import Announced


def summon(game: Play) -> None:
    """At the end of a turn. Once a force is sent for, losing the city again does not stop it."""
    for contingent in game.theatre.contingents:
        force, summoned = contingent.force, game.state.tallies[contingent.side].summoned
        if force.once_holding and str(contingent.number) not in summoned:
            city = game.theatre.area(force.once_holding)
            if all(game.nato_city(hex) == (contingent.side == NATO) for hex in city):
                summoned[str(contingent.number)] = turn = game.state.turn + force.turn
                news = (
                    f"All of {force.once_holding} is held: units of {force.formation} are due on turn {turn}"
                )
                game.tell(Announced(news, game.theatre.scenario.case))


def arrive(game: Play) -> None:
    """As a turn begins. A force that appears is used, so that it cannot move but can fire."""
    theatre, state = game.theatre, game.state
    for tally in state.tallies:
        earned = [number for number, turn in tally.summoned.items() if turn <= state.turn]
        release(game, (each for each in theatre.contingents if str(each.number) in earned))
    for contingent in theatre.contingents:
        units = [u for u in state.units if u.force == contingent.number and not u.hex]
        for hex in theatre.area(contingent.force.appear) if units else ():
            if not game.held_by(hex, 1 - contingent.side):
                enter(game, units, hex)
                for unit in units:
                    unit.used = True
                news = f"Placed in {label(hex)}, to stay there this turn: {', '.join(u.id for u in units)}"
                game.tell(Announced(news, theatre.scenario.case, hex))
