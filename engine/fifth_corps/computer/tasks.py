"""Where the Pact sends each unit: to an objective, off the map, or after the enemy."""

from engine.core.hexes import Hex, label
from engine.fifth_corps.computer import worth
from engine.fifth_corps.computer.outlook import FAR, Outlook, Task
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.reinforcements import arriving
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit

HEXES_A_TURN = 14  # about what a unit covers against some opposition


def place(at: Situation, hex: Hex) -> str:
    return f"{at.board.place_of[hex]} ({label(hex)})" if hex in at.board.place_of else label(hex)


def whence(at: Situation, unit: Unit) -> Hex:
    """Its hex, or one by which it can come on."""
    entries = (column.entry for column in at.state.columns if column.name == unit.column)
    return unit.hex or next(entries, 0) or min(at.theatre.contingent_of[unit.id].entries)


def pact_tasks(look: Outlook) -> dict[str, Task]:
    """Guns and helicopters get none while they have somebody to support."""
    at, tasks = look.at, dict[str, Task]()
    units = [*look.friends, *arriving(at, look.side)]
    prizes, ending = worth.objectives(at), not worth.turns_left(at)
    fighting = any(at.type(unit).zone for unit in units)
    free = [unit for unit in units if at.type(unit).line or not fighting or (ending and worth.exits(at))]
    _hold(look, prizes, free, tasks)
    for unit in free:
        if unit.id not in tasks:
            task = _exit(look, unit) or _reinforce(look, prizes, unit, tasks) or _hunt(look, unit)
            tasks |= {unit.id: task} if task else {}
    return tasks


def _hold(look: Outlook, prizes: dict[Hex, float], units: list[Unit], tasks: dict[str, Task]) -> None:
    """One unit for each objective. The farthest is served first, so that the leaders press on."""
    at, span = look.at, HEXES_A_TURN * (worth.turns_left(look.at) + 1.5)

    def cost(unit: Unit, hex: Hex) -> float:
        distance = at.grid.distance(whence(at, unit), hex)
        weak = at.held_by(hex, 1 - look.side) and at.type(unit).attack < 5
        forgone = max(1, at.type(unit).attack - 4) if worth.may_exit(at, unit) else 0
        if distance > span or forgone > prizes[hex] + 2 * look.stance.seasoned:
            return FAR
        return distance + 3 * forgone + 30 * weak + 4 * max(0, unit.level - 2) * bool(distance)

    def nearest(hex: Hex) -> float:
        return min((cost(unit, hex) for unit in units), default=FAR)

    for hex in sorted(prizes, key=lambda hex: (not at.held_by(hex, look.side), -nearest(hex))):
        unit = min((u for u in units if u.id not in tasks), key=lambda u: cost(u, hex), default=None)
        if unit and cost(unit, hex) < FAR:
            tasks[unit.id] = Task(hex, f"to take the objective {place(at, hex)}")


def _exit(look: Outlook, unit: Unit) -> Task | None:
    return Task(EXIT, "to leave the map for points") if worth.may_exit(look.at, unit) else None


def _reinforce(look: Outlook, prizes: dict[Hex, float], unit: Unit, tasks: dict[str, Task]) -> Task | None:
    at, start = look.at, whence(look.at, unit)

    def appeal(hex: Hex) -> float:
        sent = sum(task.goal == hex for task in tasks.values())
        guards = sum(at.grid.distance(hex, enemy.hex) <= 2 for enemy in look.enemies)
        wanted = prizes[hex] + 3 * min(guards, 3) - 8 * at.held_by(hex, look.side)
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
