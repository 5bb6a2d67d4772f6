"""Limited intelligence (6.3), and the removal of dummies (6.42)."""

from engine.air_and_armor.events import Sighted
from engine.air_and_armor.play import Play
from engine.air_and_armor.state import Unit
from engine.core.hexes import Hex, label
from engine.core.news import Disclosed


def lift(game: Play, dummy: Unit) -> None:
    game.remove(dummy)
    if game.state.phase != "Set-up":
        game.state.secrets[dummy.side].dummies_lifted += 1  # 6.43


def _contact(game: Play) -> frozenset[Hex]:
    """The stacks of either side that are next to the enemy."""
    first, second = game.front(0), game.front(1)
    return first.held & second.near | second.held & first.near


def look(game: Play) -> None:
    """Bring what each side sees up to date. Call it after any unit has moved, come or gone."""
    state, contact = game.state, _contact(game)
    touching = [unit for unit in state.units if unit.hex in contact] if contact else []
    for unit in touching:
        if unit.dummy:
            game.tell(Disclosed(f"{unit.id} in {label(unit.hex)} was a dummy", "6.42", unit.hex))
            lift(game, unit)
    in_sight, still = contact.union(state.exposed), _contact(game).union(state.exposed)
    news: dict[Hex, dict[str, int]] = {}
    for unit in [unit for unit in state.units if unit.shown or unit.hex in in_sight]:
        if unit.hex in in_sight:
            if not unit.shown:
                news.setdefault(unit.hex, {})[unit.id] = unit.steps
            unit.seen, unit.seen_on = unit.steps, state.turn
        unit.shown = unit.hex in still
    for hex, steps in news.items():
        game.tell(Sighted(hex, steps))
