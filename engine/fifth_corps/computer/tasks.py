"""Where the Pact sends each unit: to an objective, off the map, or after the enemy."""

from engine.core.bridges import ends
from engine.core.hexes import Hex, label
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.reinforcements import arriving
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import ALLOWANCE, Unit

HEXES_A_TURN = 14  # about what a unit covers against some opposition
A_TURN = 55  # halves of the way that an initial phase covers, at its cheaper rates
CONTESTED = 35  # what is left of that once the enemy has answered it
BEHIND = 8  # hexes, within which a gun may be waiting for a bridge


def place(at: Situation, hex: Hex) -> str:
    return f"{at.board.place_of[hex]} ({label(hex)})" if hex in at.board.place_of else label(hex)


def whence(at: Situation, unit: Unit) -> Hex:
    """Its hex, or one by which it can come on. One that is still to be set up counts as in the middle."""
    entries = (column.entry for column in at.state.columns if column.name == unit.column)
    return unit.hex or next(entries, 0) or min(at.theatre.contingent_of[unit.id].entries or [at.grid.middle])


def pact_tasks(look: Outlook) -> dict[str, Task]:
    """Guns and helicopters get none while they have somebody to support."""
    at, tasks = look.at, dict[str, Task]()
    units = [*look.friends, *arriving(at, look.side)]
    prizes, ending = worth.objectives(at), not worth.turns_left(at)
    fighting = any(at.type(unit).zone for unit in units)
    free = [
        unit for unit in units if at.type(unit).line or not fighting or (ending and exit_prospect(look, unit))
    ]
    _repair(look, free, tasks)
    _hold(look, prizes, free, tasks)
    for unit in free:
        if unit.id not in tasks:
            task = _exit(look, unit) or _reinforce(look, prizes, unit, tasks) or _hunt(look, unit)
            tasks |= {unit.id: task} if task else {}
    return tasks


def _hold(look: Outlook, prizes: dict[Hex, float], units: list[Unit], tasks: dict[str, Task]) -> None:
    """One unit for each objective. The farthest is served first, so that the leaders press on."""
    at, span = look.at, HEXES_A_TURN * (worth.turns_left(look.at) + 1.5)
    prospects = {unit.id: exit_prospect(look, unit) for unit in units} if prizes else {}

    def cost(unit: Unit, hex: Hex) -> float:
        distance = at.grid.distance(whence(at, unit), hex)
        weak = at.held_by(hex, 1 - look.side) and at.type(unit).attack < 5
        forgone = prospects[unit.id]
        if distance > span or forgone > prizes[hex] or (weak and prospects[unit.id]):
            return FAR
        return distance + 3 * forgone + 30 * weak + 4 * max(0, unit.level - 2) * bool(distance)

    def nearest(hex: Hex) -> float:
        return min((cost(unit, hex) for unit in units), default=FAR)

    for hex in sorted(prizes, key=lambda hex: (not at.held_by(hex, look.side), -nearest(hex))):
        unit = min((u for u in units if u.id not in tasks), key=lambda u: cost(u, hex), default=None)
        if unit and cost(unit, hex) < FAR:
            tasks[unit.id] = Task(hex, f"to take the objective {place(at, hex)}")


def exit_prospect(look: Outlook, unit: Unit) -> float:
    """About what it would score by leaving the map, or 0 if it could not get there in time."""
    at = look.at
    if not worth.may_exit(at, unit):
        return 0
    span = A_TURN * at.initial + CONTESTED * worth.turns_left(at) + ALLOWANCE * (at.room(unit) - at.initial)
    handicap = max(routes.exit_goals(at).values())
    if look.to_go(EXIT).get(whence(at, unit), FAR) > span + handicap:
        return 0
    return max(1, at.type(unit).attack - 4)


def _exit(look: Outlook, unit: Unit) -> Task | None:
    """With no objectives to turn to, it keeps trying until the last turn."""
    at = look.at
    hopeful = worth.may_exit(at, unit) and worth.turns_left(at) > (3 if worth.objectives(at) else 0)
    return Task(EXIT, "to leave the map for points") if hopeful or exit_prospect(look, unit) else None


def _repair(look: Outlook, units: list[Unit], tasks: dict[str, Task]) -> None:
    """Engineers go to the blown bridges that have most guns waiting behind them (16.23)."""
    at = look.at
    guns = [unit.hex for unit in look.friends if not at.type(unit).line]
    banks: dict[Hex, int] = {}
    for bridge in at.state.blown if worth.turns_left(at) else ():
        near, far = sorted(ends(bridge), key=lambda hex: -look.gap(hex))
        if at.ground.links[near][far].road and look.gap(near) > 1:
            banks[near] = sum(
                at.grid.distance(hex, near) <= min(BEHIND, at.grid.distance(hex, far)) for hex in guns
            )
    for unit in (unit for unit in units if at.type(unit).engineer):
        start = whence(at, unit)
        appeal = {
            hex: 4 * count - at.grid.distance(start, hex) + 8 * (hex == start) for hex, count in banks.items()
        }
        hex = max(appeal, key=appeal.__getitem__, default=None)
        if hex and appeal[hex] > 0 and banks.pop(hex):
            tasks[unit.id] = Task(hex, f"to repair the bridge at {label(hex)}")


def _reinforce(look: Outlook, prizes: dict[Hex, float], unit: Unit, tasks: dict[str, Task]) -> Task | None:
    at, start = look.at, whence(look.at, unit)

    def appeal(hex: Hex) -> float:
        sent = sum(task.goal == hex for task in tasks.values())
        sight = 9 if look.stance.seasoned else 2
        guards = sum(at.grid.distance(hex, enemy.hex) <= sight for enemy in look.attackers)
        wanted = prizes[hex] + 3 * min(guards, 3) - 8 * at.held_by(hex, look.side)
        if look.stance.seasoned and not worth.exits(at):  # it is the last objective that wins
            wanted += 4 * at.held_by(hex, look.side) * bool(guards) + 8 * at.held_by(hex, 1 - look.side)
            return wanted - 2 * sent - 0.25 * at.grid.distance(start, hex)
        return wanted - 2.5 * sent - 0.5 * at.grid.distance(start, hex)

    hex = max(prizes, key=appeal, default=None)
    return Task(hex, f"to join the fight for {place(at, hex)}") if hex else None


def _hunt(look: Outlook, unit: Unit) -> Task | None:
    at, start = look.at, whence(look.at, unit)
    if (line := worth.finishing_line(at)) and not (at.type(unit).airborne or at.type(unit).airmobile):
        return Task(min(line, key=lambda hex: at.grid.distance(start, hex)), "to reach the column that wins")

    def appeal(prey: Unit) -> float:
        ease = (at.room(prey) + 1) * at.type(prey).bare_defense
        return worth.worth(at, prey) - ease / 2 - at.grid.distance(start, prey.hex)

    prey = max(look.enemies, key=appeal, default=None)
    return Task(prey.hex, f"to hunt down {prey.id}") if prey else None
