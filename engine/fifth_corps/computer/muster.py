"""NATO's set-up and the Pact's entry hexes. What it leaves open, the scenario's suggestion fills."""

from functools import cache
from itertools import product

from engine.core.commander import Advice
from engine.core.hexes import Hex, label
from engine.fifth_corps import approaches, deployment, reinforcements
from engine.fifth_corps.columns import SPREAD
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import FAR, Outlook
from engine.fifth_corps.computer.posts import Posting
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.operations import restricted
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Column

DEFILE, OPEN = 4, 2.8  # halves, for each point of a hex's closeness above that of open country
JAM = {"autobahn": 9, "road": 16}  # halves, for each column that is ahead on the same way in


def deploy(look: Outlook) -> Advice | None:
    at = look.at
    units = [unit for unit in deployment.movable(at, look.side).values() if not at.type(unit).static]
    if look.side == PACT or any(unit.hex for unit in units):
        return None
    active = [unit for unit in at.line(units) if not restricted(at, unit)]
    posting = Posting(look, active, deploying=True)
    posts = ((at.units[id], task.goal) for id, task in posting.plan().items())
    taken = {hex: unit.id for unit, hex in reversed([*posts]) if hex in posting.options(unit)}
    orders = [f"place {id} {label(hex)}" for hex, id in taken.items()]
    return (
        Advice(orders, "These posts bar the enemy's best roads where they are hard to go round.")
        if orders
        else None
    )


def entries(look: Outlook) -> Advice | None:
    at = look.at
    goals = [EXIT] if worth.exits(at) else list(worth.objectives(at))
    if not goals or any(column.entry for column in at.state.columns):
        return None
    groups: dict[str, list[Column]] = {}
    for column in at.state.columns:
        groups.setdefault(column.division or column.name, []).append(column)
    chosen: dict[str, Hex] = {}

    @cache
    def defiles(hex: Hex) -> float:
        """A way through close country is one that the enemy will find easy to bar."""
        ground = routes.closeness(at.theatre)
        return DEFILE * sum(ground[each] - OPEN for each in look.way(hex, goals[0]))

    # A blocker will have moved before a column meets it, but a long road stays long and loses the race.
    open_road = (
        routes.field(at, PACT, dict.fromkeys(worth.exits(at), 0), {}).costs if worth.racing(at, PACT) else {}
    )

    def way(hex: Hex) -> float:
        barred = sum(look.to_go(goal).get(hex, FAR) for goal in goals) / len(goals)
        return barred / 2 + open_road[hex] if hex in open_road else barred

    def cost(hexes: tuple[Hex, ...]) -> float:
        total = 0.0
        for count, hex in enumerate(hexes):
            ahead = [*chosen.values(), *hexes[:count]].count(hex)
            total += defiles(hex) if look.stance.seasoned else 0
            total += way(hex)
            total += (
                ahead * JAM.get(at.board.exits[hex], JAM["road"])
                + 40 * (ahead > 1)
                + 40 * (look.gap(hex) < 4)
            )
        return total

    demanded = [at.theatre.area(each.area) for each in approaches.unmet(at)]
    for group in sorted(groups.values(), key=lambda group: not group[0].division):
        area = demanded.pop() if demanded and group[0].division else at.board.hexes
        if not group[0].division:  # army artillery follows a division if it can
            area = frozenset(chosen.values()).intersection(reinforcements.entry_choices(at, group[0])) or area
        gates = ([hex for hex in reinforcements.entry_choices(at, column) if hex in area] for column in group)
        ways = (hexes for hexes in product(*gates) if at.grid.distance(hexes[0], hexes[-1]) <= SPREAD)
        chosen.update(zip((column.name for column in group), min(ways, key=cost, default=()), strict=False))
    orders = [f"assign {name} {label(hex)}" for name, hex in chosen.items()]
    return (
        Advice(orders, "These entry hexes have the quickest way on, for enemies and traffic.")
        if orders
        else None
    )
