"""Whether a move could have met something hidden, which decides if it may be taken back.

Only the mover's view is asked. Were the answer to depend on what is really there, it would give that away.
"""

from collections.abc import Collection

from engine.core.hexes import Hex
from engine.mechwar77.opportunity import could_be_covered
from engine.mechwar77.options import ARTILLERY_MINES
from engine.mechwar77.scenario import Works
from engine.mechwar77.spotting import line_of_sight
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView


def could_meet_secrets(
    view: SideView, unit: Unit, hexes: Collection[Hex], landing: Collection[Hex] = ()
) -> bool:
    """`hexes` are those of the whole move, the one that it starts from included.

    `landing` is the one in which a helicopter would touch down (18.14).
    """
    return (
        _could_meet_works(view, landing if view.type(unit).helicopter else hexes)
        or could_be_covered(view, hexes)
        or _could_test_a_counter(view, unit, hexes)
    )


def _could_meet_works(view: SideView, hexes: Collection[Hex]) -> bool:
    enemy, state = 1 - view.eye, view.state
    army = view.theatre.armies[enemy]
    unfound: list[Works] = []
    # A field that shells laid looks like one that was found, so with that option none is counted.
    found = 0 if ARTILLERY_MINES in view.options else sum(field.side == enemy for field in state.mines)
    if sum(works.count for works in army.mines) > found:
        unfound += army.mines
    if (dug := army.positions) and dug.secret and dug.count > sum(p.side == enemy for p in state.positions):
        unfound.append(dug)
    return any(not view.theatre.works_area(enemy, works).isdisjoint(hexes) for works in unfound)


def _could_test_a_counter(view: SideView, unit: Unit, hexes: Collection[Hex]) -> bool:
    """Coming into sight of a face-down counter can tell something even when nothing turns up.

    One that fails to spot a face-down mover is a dummy, and one that stays down in cover is no helicopter.
    """
    enemy = 1 - view.eye
    dummies = bool(unit.veil) and any(force.dummies for force in view.theatre.armies[enemy].forces)
    if not (dummies or any(view.type(other).helicopter for other in view.real(enemy, "unlocated"))):
        return False
    backs = (other for other in view.on_map(enemy) if other.veil)
    return any(line_of_sight(view, back.hex, hex) for back in backs for hex in hexes)
