"""What the hexes of the Pact's chemical interdiction strike cost NATO (34.32, 34.33)."""

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.situation import Situation


def tolls(at: Situation, side: Side) -> dict[Hex, int]:
    """The halves of an Operation Point that a side now adds for moving into each of them."""
    toll = at.theatre.gas_halves(at.state.turn) if side == NATO and at.state.gassed else 0
    return dict.fromkeys(at.state.gassed, toll) if toll else {}


def left(at: Situation) -> int:
    """How many more the Pact may pick."""
    strike = at.theatre.scenario.gas_strike
    return strike.hexes - len(at.state.gassed) if strike else 0
