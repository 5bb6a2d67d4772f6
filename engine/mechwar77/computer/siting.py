"""Setting up: the scenario's suggestion, which a veteran then bends to its plan."""

from random import Random

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import label
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.appraisal import Appraisal
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.deployment import Layout
from engine.mechwar77.terrain import IMPASSABLE
from engine.mechwar77.view import SideView

RUNNERS = 7


def set_up(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> Advice:
    untouched = not any(layout.spot(unit) for unit in layout.units.values())
    first = _runners(view, layout, doctrine, rng) if doctrine.seasoned and untouched else []
    if first:
        return Advice(first, "Start the strongest vehicles where the way off the map is shortest and safest.")
    orders = [*layout.suggestion(rng), DONE]
    if layout.arriving:
        return Advice(orders, "Form up with the infantry mounted, so that it keeps up.")
    return Advice(orders, "Take the posts that suit the scenario, and then the best cover that is left.")


def _runners(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> list[str]:
    """Where an exit ends the game, the race begins with the set-up."""
    side, goals = view.eye, objectives.open_goals(view, view.eye)
    decisive = any(goal.to == "exit" and goal.ends_game for goal in goals)
    if layout.arriving or not (decisive or objectives.race_ends(view, side)):
        return []
    swept = Appraisal(view, doctrine).swept
    costs = atlas.to_go(view.theatre, "hard", objectives.exits(view, side), swept, 1)
    real = (unit for unit in layout.unplaced() if not unit.dummy)
    vehicles = [unit for unit in real if view.type(unit).mobility == "hard" and not view.type(unit).carrier]
    vehicles.sort(key=lambda unit: -view.type(unit).defense)
    lots = {hex: 3 * rng.random() for hex in sorted(view.board.hexes)}
    orders: list[str] = []
    for unit in vehicles[:RUNNERS]:
        ranked = sorted(layout.area(unit) & lots.keys(), key=lambda h: costs.get(h, IMPASSABLE) + lots[h])
        if hex := next((hex for hex in ranked if not layout.place_refusal(unit, hex)), None):
            del lots[hex]
            orders.append(f"place {unit.id} {label(hex)}")
    return orders
