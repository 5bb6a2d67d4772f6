"""What units that enter a hex do to equipment and airheads, and what interdiction does to them."""

from collections.abc import Sequence

from engine.core.hexes import NOWHERE, Hex, label
from engine.core.news import Announced
from engine.fifth_corps import airheads, sky
from engine.fifth_corps.friction import gain
from engine.fifth_corps.play import Play
from engine.fifth_corps.state import Unit


def entered(game: Play, units: Sequence[Unit], hex: Hex) -> None:
    side = units[0].side
    airheads.survey(game)  # 15.5
    for each in game.state.sky.conversions:
        if each.hex == hex and game.theatre.members[each.parent].side != side:
            each.hex = NOWHERE
            game.tell(Announced(f"The equipment of {each.parent} in {label(hex)} is destroyed", "13.1", hex))
    if count := sky.interdiction(game, side, [hex]):
        del game.state.sky.interdiction[label(hex)]
        gain(game, units, count, f"from interdiction in {label(hex)}", "14.2")
