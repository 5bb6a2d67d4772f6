"""Mine attacks (17.0)."""

from engine.core.hexes import Hex
from engine.core.steps import SideField
from engine.mechwar77.play import Do, Play
from engine.mechwar77.procedure import minefield
from engine.mechwar77.results import Attack
from engine.mechwar77.state import Unit


def meets_mines(play: Play, mover: Unit, hex: Hex) -> bool:
    """For either hex of the step just made. A helicopter is on the ground only in its passenger's (18.14)."""
    if not play.state.mines or not play.minefield(hex):
        return False
    landing = {"mount": mover.hex, "dismount": mover.came_from}.get(play.state.secrets[mover.side].errand)
    return hex == landing or not play.type(mover).helicopter


class MineAttack(Do, tag="mines"):
    """Attacks the side's moving unit if the hex is mined. Pushed either way, so the stack tells nothing."""

    side: SideField
    hex: Hex

    def run(self, game: Play) -> None:
        unit, field = game.mover(self.side), game.minefield(self.hex)
        if unit and field and meets_mines(game, unit, self.hex) and not unit.thrown_back:
            field.secret = False
            working = minefield(game.theatre.charts, field.kind)
            game.push(Attack("mines", f"{field.kind} mines", unit.side, unit.id, self.hex, working))
