"""When a unit can afford the Friction Point for operating."""

from engine.fifth_corps.computer import worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.computer.tasks import A_TURN
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import ALLOWANCE, Unit

OPERATING = 0.45, 0.8  # the share of the point that is felt, in the initial phase and in a later one


def reserve(look: Outlook, unit: Unit, task: Task) -> int:
    """The Friction Points that it must still have in hand after a move that does not end its task."""
    at, left = look.at, worth.turns_left(look.at)
    if look.side != PACT:
        return 1
    if at.initial and left:
        return 1
    if at.room(unit) > look.stance.reserve + 1 or (task.goal != EXIT and left):
        return look.stance.reserve
    within_reach = look.to_go(task.goal).get(unit.hex, FAR) <= ALLOWANCE * at.room(unit) + A_TURN * at.initial
    if worth.winding_down(at, unit) or (not left and task.goal == EXIT):  # at its maximum it is stuck (5.24)
        return 1
    if not left:
        return 0 if within_reach and not at.held_by(task.goal, PACT) else 2 - at.initial
    return 1 if within_reach and look.stance.seasoned and _waning(look, unit) else look.stance.reserve


def _waning(look: Outlook, unit: Unit) -> bool:
    """Whether an exit will score less next turn."""
    theatre, turn = look.at.theatre, look.at.state.turn
    now, later = (
        max(theatre.exit_halves(unit.id, 0, hex, each) for hex in theatre.exits[PACT])
        for each in (turn, turn + 1)
    )
    return later < now


def friction(look: Outlook, unit: Unit) -> float:
    """The cost of operating at all in this phase."""
    if unit.owes or not unit.hex:
        return 0
    safe = not worth.turns_left(look.at) and look.at.room(unit) > 2
    return OPERATING[not look.at.initial] * worth.harm(look.at, unit, 1) * (0.3 if safe else 1)
