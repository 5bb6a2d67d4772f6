"""Setting up: the scenario's suggestion, bent to the side's plan and varied by lot."""

from random import Random

from engine.core.commander import Advice
from engine.core.decisions import DONE, split
from engine.core.hexes import Hex, label
from engine.mechwar77.computer import atlas, objectives
from engine.mechwar77.computer.appraisal import Appraisal
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.computer.mining import minefields
from engine.mechwar77.computer.raid import prize_hex
from engine.mechwar77.deployment import Layout
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import IMPASSABLE, ONE_POINT
from engine.mechwar77.view import SideView

RUNNERS = 3  # and as many more as its goal needs twice over
AMBUSH_RANGE = 6
LATITUDE = 3  # hexes from a suggested post
WELL_BACK = 28  # hexes from the enemy; from any further, a tank would take no toll of it
LANDMARKS = 12  # the hexes of the enemy's way by which a post's field of fire is judged


def set_up(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> Advice:
    if not (layout.arriving or any(layout.spot(unit) for unit in layout.units.values())):
        if doctrine.seasoned and (orders := _runners(view, layout, doctrine, rng)):
            return Advice(orders, "Start the strongest vehicles where the way off is shortest and safest.")
        if doctrine.seasoned and (orders := _ambush(view, layout, doctrine, rng)):
            return Advice(orders, "Set up where the most can be seen of the enemy's way off the map.")
        if not objectives.is_attacker(view, view.eye) and (orders := _defence(view, layout, doctrine, rng)):
            return Advice(orders, "Take cover that overlooks the enemy's way, by lot among near equals.")
        if doctrine.seasoned and (orders := _reserve(view, layout, rng)):
            return Advice(orders, "Keep the men on foot far back: each loss would raise the panic level.")
    if not layout.unplaced() and (orders := minefields(view, layout, _enemy_ground(view), rng)):
        return Advice(orders, "Mine the enemy's likeliest ways, where a halt would leave it under fire.")
    orders = [*layout.suggestion(rng), DONE]
    if layout.arriving:
        return Advice(orders, "Form up with the infantry mounted, so that it keeps up.")
    return Advice(orders, "Take the posts that suit the scenario, and then the best cover that is left.")


def _enemy_ground(view: SideView) -> Hexes:
    """Where the enemy stands, or else where it may set up or come on."""
    enemy = 1 - view.eye
    placed = frozenset(unit.hex for unit in view.on_map(enemy))
    forces = (view.force(unit) for unit in view.real(enemy, *IN_PLAY))
    return placed or placed.union(*(view.theatre.area(force.area or force.enter) for force in forces))


def _approaches(view: SideView, posts: Hexes, rng: Random) -> list[Hex]:
    """The ground that the enemy must take, or is likely to cross."""
    enemy, theatre = 1 - view.eye, view.theatre
    for goal in objectives.open_goals(view, enemy):
        if goal.to == "unobserved":
            return sorted(theatre.area(goal.area))
        if goal.to == "capture" and (hex := prize_hex(view, view.eye)):
            return [hex]
    starts, aim = sorted(_enemy_ground(view)), objectives.bound_for(view, enemy) or posts
    ways = (atlas.way(theatre, start, aim) for start in rng.sample(starts, min(len(starts), 8)))
    return sorted(frozenset().union(*ways))


def _defence(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> list[str]:
    """Each counter takes the best hex near its post. A dummy chooses as the unit that it imitates would."""
    theatre, distance = view.theatre, view.grid.distance
    drafted = [split(order) for order in layout.suggestion(rng)]
    posts = {words[1]: int(words[2]) for words in drafted if words[0] == "place"}
    terms = theatre.scenario.victory
    keys = [*(theatre.area(g.area) for g in terms.goals), *(theatre.area(s.area) for s in terms.scores)]
    way, taken = _approaches(view, frozenset(posts.values()), rng), set(posts.values())
    shelled = doctrine.seasoned and bool(theatre.armies[1 - view.eye].artillery)
    # A side that even trades would ruin starts well back, with room to give ground.
    delaying = objectives.exchange_rate(view, view.eye) > 1
    away = atlas.to_go(theatre, "air", _enemy_ground(view)) if delaying else {}

    def merit(unit: Unit, hex: Hex, marks: list[Hex]) -> float:
        cover = -theatre.ground.best_cover(sorted(view.board.terrain[hex]))[1]
        field = sum(theatre.sight.clear(hex, mark) for mark in marks) / (len(marks) or 1)
        crowd = sum(near in taken for near in view.board.neighbours(hex))
        kind = view.type(unit)
        fights = not kind.indirect and (kind.missile or (kind.weapon and kind.weapon.attack > 5))
        worth = 0.5 * cover + 3 * (hex in theatre.ground.concealing) + field * (3 if fights else -2)
        back = away.get(hex, 0) / ONE_POINT
        room = (min(back, WELL_BACK) if kind.tank else back) - 10 * bool(view.board.edges_of(hex))
        worth += delaying * room * (0.3 if kind.tank or kind.indirect else 0.6)
        return worth - 0.8 * crowd * shelled - 0.3 * distance(hex, posts[unit.id]) + 1.5 * rng.random()

    mounting = [" ".join(words) for words in drafted if words[0] in ("load", "imitate")]
    if delaying:  # on foot, it could only hide or be caught
        units = [layout.units[id] for id in posts]
        carriers = [u for u in units if not any(u.id in words for words in drafted if words[0] == "load")]
        for unit in units:
            if carrier := next((each for each in carriers if not layout.load_refusal(unit, each)), None):
                carriers.remove(carrier)
                mounting.append(f"load {unit.id} {carrier.id}")
                del posts[unit.id]
    for id, post in posts.items():
        unit = layout.units[id]
        taken.discard(post)
        near = atlas.disc(theatre, post, LATITUDE).intersection(*(key for key in keys if post in key))
        near |= theatre.ground.concealing if delaying else frozenset()
        hexes = [hex for hex in sorted(near - taken) if not layout.place_refusal(unit, hex)]
        marks = [mark for mark in way if distance(post, mark) <= max(8, view.type(unit).longest_range)]
        marks = rng.sample(marks, min(len(marks), LANDMARKS))
        posts[id] = max(hexes, key=lambda hex: merit(unit, hex, marks), default=post)
        taken.add(posts[id])
    # The positions and mines come with the next advice, once it is known where the units are.
    return mounting + [f"place {id} {label(hex)}" for id, hex in posts.items()]


def _reserve(view: SideView, layout: Layout, rng: Random) -> list[str]:
    """Infantry that no carrier will take cannot keep up with an attack by tanks."""
    kinds = [view.type(unit) for unit in layout.unplaced() if not unit.dummy]
    if not layout.army.panic.per_loss or sum(kind.tank for kind in kinds) < 3:
        return []
    afoot = [unit for unit in layout.unplaced() if view.type(unit).infantry and not unit.dummy]
    afoot = afoot[sum(kind.carrier for kind in kinds) :]
    if not afoot or layout.army.counters != "face up":  # far back, face-down counters would be no bluff
        return []
    away = atlas.to_go(view.theatre, "air", _enemy_ground(view))
    cover = sorted(layout.area(afoot[0]) & view.theatre.ground.concealing)
    return _place(layout, afoot, sorted(cover, key=lambda hex: -away.get(hex, 0) * (1 + rng.random() / 4)))


def _place(layout: Layout, units: list[Unit], ranked: list[Hex]) -> list[str]:
    orders = []
    for unit in units:
        if hex := next((hex for hex in ranked if not layout.place_refusal(unit, hex)), None):
            ranked.remove(hex)
            orders.append(f"place {unit.id} {label(hex)}")
    return orders


def _runners(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> list[str]:
    """Where an exit ends the game, the race begins with the set-up."""
    side, theatre, distance = view.eye, view.theatre, view.grid.distance
    needed = sum(g.count for g in objectives.open_goals(view, side) if g.to == "exit" and g.ends_game)
    real = (unit for unit in layout.unplaced() if not unit.dummy)
    vehicles = [unit for unit in real if view.type(unit).mobility == "hard" and not view.type(unit).carrier]
    if not (vehicles and (needed or objectives.race_ends(view, side))):
        return []
    vehicles.sort(key=lambda unit: -view.type(unit).defense)
    costs = atlas.to_go(theatre, "hard", objectives.exits(view, side), Appraisal(view, doctrine).swept, 1)
    area, hostile = sorted(layout.area(vehicles[0])), sorted(_enemy_ground(view))
    marks = rng.sample(hostile, min(len(hostile), 30))

    def exposure(hex: Hex) -> float:
        """A flank is out of range of much of the ground that the enemy may hold."""
        return sum(distance(hex, mark) for mark in marks) / -(len(marks) or 1) if needed else 0.0

    best = sorted(area, key=lambda hex: costs.get(hex, IMPASSABLE))[:120]
    first = min(best, key=lambda hex: costs.get(hex, IMPASSABLE) + exposure(hex) + 3 * rng.random())
    best.sort(key=lambda hex: costs.get(hex, IMPASSABLE) + bool(needed) * distance(hex, first) + rng.random())
    count = RUNNERS + 2 * needed
    orders = _place(layout, vehicles[:count], best)
    if hostile and objectives.race_ends(view, 1 - side):
        way_out = objectives.exits(view, 1 - side)
        theirs = atlas.to_go(theatre, "hard", way_out)
        way = atlas.way(theatre, min(hostile, key=lambda hex: theirs.get(hex, IMPASSABLE)), way_out)
        posts = [hex for hex in area if hex not in best]
        posts.sort(key=lambda hex: min((distance(hex, each) for each in way[::3]), default=0) + rng.random())
        orders += _place(layout, vehicles[count : count + RUNNERS], posts)
    return orders


def _ambush(view: SideView, layout: Layout, doctrine: Doctrine, rng: Random) -> list[str]:
    """Against runners that have set up already, the posts are chosen to command their way."""
    theatre, appraisal = view.theatre, Appraisal(view, doctrine)
    goals = objectives.open_goals(view, 1 - view.eye)
    if not any(goal.to == "exit" and goal.ends_game for goal in goals):
        return []
    way = frozenset().union(*(atlas.way(theatre, foe.hex, appraisal.aim) for foe in appraisal.foes))
    beside = sorted(frozenset().union(*(atlas.disc(theatre, hex, AMBUSH_RANGE) for hex in way)) - way)

    def merit(hex: Hex) -> float:
        seen = (other for other in way if view.grid.distance(hex, other) <= 2 * AMBUSH_RANGE)
        cover = -theatre.ground.best_cover(sorted(view.board.terrain[hex]))[1]
        return sum(theatre.sight.clear(hex, other) for other in seen) * (1 + 0.1 * cover + 0.3 * rng.random())

    posts = sorted(rng.sample(beside, min(len(beside), 150)), key=merit, reverse=True)
    units = [unit for unit in layout.unplaced() if unit.dummy or not view.type(unit).indirect]
    rng.shuffle(units)  # or the best posts would mark out the real units
    return _place(layout, units, posts)
