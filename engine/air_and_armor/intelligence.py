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


def look(game: Play) -> None:
    """Bring what each side sees up to date. Call it after any unit has moved, come or gone."""
    touching = [unit for unit in game.state.units if unit.hex in game.near(1 - unit.side)]
    in_sight = {unit.id for unit in touching}
    for unit in touching:
        if unit.dummy:
            game.tell(Disclosed(f"{unit.id} in {label(unit.hex)} was a dummy", "6.42", unit.hex))
            lift(game, unit)
    news: dict[Hex, dict[str, int]] = {}
    for unit in game.state.units:
        exposed = unit.hex in game.state.exposed
        if unit.id in in_sight or exposed:
            if not unit.shown:
                news.setdefault(unit.hex, {})[unit.id] = unit.steps
            unit.seen, unit.seen_on = unit.steps, game.state.turn
        unit.shown = exposed or unit.hex in game.near(1 - unit.side)
    for hex, steps in news.items():
        game.tell(Sighted(hex, steps))
