"""Setting up: the scenario's suggestion, which a veteran then bends to its plan."""

from random import Random

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.hexes import Hex, label
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.appraisal import Appraisal
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.deployment import Layout
from engine.mechwar77.terrain import IMPASSABLE
from engine.mechwar77.view import SideView

RUNNERS = 7
AMBUSH_RANGE = 6


def set_up(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> Advice:
    untouched = not any(layout.spot(unit) for unit in layout.units.values())
    if doctrine.seasoned and untouched and not layout.arriving:
        if orders := _runners(view, layout, doctrine, rng):
            return Advice(orders, "Start the strongest vehicles where the way off is shortest and safest.")
        if orders := _ambush(view, layout, doctrine, rng):
            return Advice(orders, "Set up where the most can be seen of the enemy's way off the map.")
    orders = [*layout.suggestion(rng), DONE]
    if layout.arriving:
        return Advice(orders, "Form up with the infantry mounted, so that it keeps up.")
    return Advice(orders, "Take the posts that suit the scenario, and then the best cover that is left.")


def _runners(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> list[str]:
    """Where an exit ends the game, the race begins with the set-up."""
    side, goals = view.eye, objectives.open_goals(view, view.eye)
    decisive = any(goal.to == "exit" and goal.ends_game for goal in goals)
    if not (decisive or objectives.race_ends(view, side)):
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


def _ambush(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> list[str]:
    """Against runners that have set up already, the posts are chosen to command their way."""
    theatre, appraisal = view.theatre, Appraisal(view, doctrine)
    goals = objectives.open_goals(view, 1 - view.eye)
    if not any(goal.to == "exit" and goal.ends_game for goal in goals):
        return []
    way: set[Hex] = set()
    for foe in appraisal.foes:
        here = foe.hex
        while course := atlas.course(theatre, foe.kind, here, appraisal.aim):
            way.update(course)
            here = course[-1]
    beside = sorted(frozenset().union(*(atlas.disc(theatre, hex, AMBUSH_RANGE) for hex in way)) - way)

    def merit(hex: Hex) -> float:
        seen = (other for other in way if view.grid.distance(hex, other) <= 2 * AMBUSH_RANGE)
        cover = -theatre.ground.best_cover(sorted(view.board.terrain[hex]))[1]
        return sum(theatre.sight.clear(hex, other) for other in seen) * (1 + 0.1 * cover + 0.3 * rng.random())

    posts = sorted(rng.sample(beside, min(len(beside), 150)), key=merit, reverse=True)
    units = [unit for unit in layout.unplaced() if unit.dummy or not view.type(unit).indirect]
    rng.shuffle(units)  # or the best posts would mark out the real units
    orders = []
    for unit in units:
        if hex := next((hex for hex in posts if not layout.place_refusal(unit, hex)), None):
            posts.remove(hex)
            orders.append(f"place {unit.id} {label(hex)}")
    return orders
