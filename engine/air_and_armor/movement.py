"""What a step costs, and where a stack may go (7, 8). All of it can be asked of a view."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.air_and_armor import hazards
from engine.air_and_armor.reinforcements import entries
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import others_in, stacking_refusal
from engine.air_and_armor.state import NAMES, Activity, Unit
from engine.air_and_armor.terrain import QUARTERS, Way, points
from engine.core import paths
from engine.core.bridges import ends
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import NOWHERE, Hex, label, parse_hex

EXIT: Hex = 1  # as the last hex of a path: off the map (19.33)
_TIES = 32  # a search counts in this fraction of a cost, and adds one for each fire drawn
_TAINT = 100_000  # added to a hex, in a search, once the way to it has led through persistent gas


def spot(hex: Hex) -> str:
    return "exit" if hex == EXIT else label(hex)


def allowance(at: Situation, unit: Unit, activity: Activity) -> int:
    whole = at.theatre.charts.activities[NAMES[activity]].allowance * QUARTERS
    return whole * (3 - unit.jammed) // 3  # 22.28


def one_hex_only(at: Situation, stack: Sequence[Unit]) -> Refusal | None:
    """Why a stack's first step takes all of its allowance."""
    for unit in stack:
        if at.type(unit).on_foot:
            case = "30.22" if unit.side == NATO else "30.34"
            return Refusal(case, f"{unit.id} has no vehicles, and moves one hex on the ground.")
        if not unit.spent and hazards.mined(at, unit):
            return Refusal("29.21", f"{unit.id} begins in a minefield, and may move only one hex.")
    return None


class _Reach(paths.Reach):
    """`previous` tells the ways that lead through persistent gas from the clean ones, which come first."""

    def path(self, to: Hex) -> list[Hex]:
        return [node % _TAINT for node in super().path(to if to in self.previous else to + _TAINT)]


class Going:
    """The rules of movement as they bind one stack, in one activity."""

    def __init__(self, at: Situation, stack: Sequence[Unit], activity: Activity, goal: Hex = NOWHERE) -> None:
        """`goal` is for asking about a reaction into a hex that is not under attack."""
        self.at, self.stack, self.activity, self.side = at, stack, activity, stack[0].side
        self.start, self.spent = stack[0].hex, max(unit.spent for unit in stack)
        self.allowance = min(allowance(at, unit, activity) for unit in stack)
        row = at.theatre.charts.activities[NAMES[activity]]
        self.roads, self.infiltrates = row.roads, row.zones
        self.zone, self.near = at.zone(1 - self.side), at.near(1 - self.side)
        self.goal = (goal or at.mission.objective[0]) if activity == "reaction" else NOWHERE
        exit = at.theatre.armies[self.side].exit
        self.exits = at.theatre.area(exit) if exit and not self.goal else frozenset()
        self.gas, self.persistent = hazards.gas_zone(at), hazards.persistent_zone(at)
        self.mines = {each.hex for each in at.state.mines}
        self.interdicted = {each.hex for each in at.state.interdictions if each.side != self.side}
        self.contaminated = any(unit.contaminated for unit in stack)
        self.one_hex = one_hex_only(at, stack)

    def passing(self, path: Sequence[Hex]) -> "Going":
        """From here on, count it as having been through these hexes (27.34)."""
        self.contaminated |= not self.persistent.isdisjoint(path)
        return self

    def ways(self, hex: Hex) -> dict[Hex, Way]:
        ground = self.at.ground
        if not hex:
            return {entry: ground.edge_way(entry) for entry in entries(self.at, self.stack[0])}
        if hex in self.exits:
            return {**ground.ways(hex), EXIT: ground.edge_way(hex)}
        return {} if hex == EXIT else ground.ways(hex)

    def bar(self, to: Hex) -> Refusal | None:
        """Why a hex may not be entered at any price."""
        at = self.at
        if at.held_by(to, 1 - self.side):
            return Refusal("8.16", f"{label(to)} is held by the enemy.")
        if at.barred_city(to, self.side):
            return Refusal("15.2", f"{label(to)} is a city hex under NATO control: it must be attacked.")
        if to not in self.near or self.infiltrates or to == self.goal:
            return None
        if self.goal:
            return (
                Refusal("12.23", f"{label(to)} is in an enemy zone of control.") if to in self.zone else None
            )
        if others_in(at, to, self.stack):
            return None
        return Refusal("8.22", f"{label(to)} is next to the enemy, and no friendly unit is there.")

    def price(self, to: Hex, way: Way, spent: int, tainted: bool = False) -> int:
        at, obstacle = self.at, to in self.at.state.obstacles
        by_road = self.roads and to not in self.zone and not obstacle  # 8.73, 28.62
        if by_road and way.road is not None and (not way.hexside or at.carries_road(way.hexside)):
            cost = way.road
        elif way.hexside and at.spanned(way.hexside):
            cost = way.ground + (0 if self.roads else at.ground.bridge_cost)  # 8.17, 8.72
        else:
            cost = way.ground + way.river
        if tainted or self.contaminated or to in self.gas:
            cost *= 2  # 27.33, 27.42
        cost += QUARTERS * obstacle  # 28.63
        if self.one_hex:
            cost = max(cost, self.allowance - spent)
        return cost if spent else min(cost, self.allowance)  # 8.13

    def halts(self, hex: Hex) -> bool:
        """Whether a stack that enters a hex must stop there (8.22, 12.22, 29.21)."""
        over = hex == EXIT or hex == self.goal != NOWHERE or hex in self.mines
        return over or (not self.infiltrates and hex in self.zone)

    def draws_fire(self, hex: Hex, to: Hex, spent: int) -> bool:
        """7.2: all but a first step that leads out of the enemy's zones."""
        return hex in self.zone and (spent > 0 or to in self.zone)

    def step(self, hex: Hex, to: Hex, spent: int) -> int | Refusal:
        """What one step costs."""
        if spent and self.halts(hex):
            return Refusal("29.21" if hex in self.mines else "8.22", f"The move must end in {spot(hex)}.")
        if self.one_hex and spent >= self.allowance:
            return self.one_hex
        way = self.ways(hex).get(to)
        if way is None:
            if to == EXIT:
                return Refusal("19.33", "The map may not be left from there.")
            if not hex:
                listed = ", ".join(map(label, self.ways(hex))) or "no road"
                return Refusal("19.27", f"{self.stack[0].id} enters by {listed}.")
            return Refusal("8.11", f"{label(to)} is not next to {spot(hex)}.")
        cost = self.bar(to) or self.price(to, way, spent)
        if isinstance(cost, int) and spent + cost > self.allowance:
            left = points(max(0, self.allowance - spent))
            return Refusal("8.11", f"{spot(to)} costs {points(cost)} MP, and {left} would be left.")
        return cost

    def delayed_step(self, to: Hex, delay: int) -> int | Refusal:
        """The cost of its next step with a delay added. A first step can always be made (26.4, 8.13)."""
        cost = self.step(self.start, to, self.spent and self.spent + delay)
        return cost if isinstance(cost, Refusal) else min(cost + delay, self.allowance)

    def reach(self, start: Hex, spent: int) -> paths.Reach:
        """Where it can get to, and the points spent by then. Of equal paths, that with the least fire."""
        ids = tuple(unit.id for unit in self.stack)
        key = (start, spent, ids, self.activity, self.goal, self.contaminated, self.allowance, self.one_hex)
        return self.at.recall(key, lambda: self._search(start, spent))

    def _features(self) -> set[Hex]:
        """The hexes in or next to which a step may cost or risk more than the map says."""
        at, state = self.at, self.at.state
        bridged = (hex for bridge in (*state.blown, *state.military) for hex in ends(bridge))
        return {NOWHERE, EXIT, self.goal, *state.obstacles, *bridged}.union(
            self.near, self.gas, self.mines, self.interdicted, self.exits, at.theatre.cities
        )

    def _search(self, start: Hex, spent: int) -> paths.Reach:
        ground, features = self.at.ground, self._features()
        known, slowed = ground.open_steps[self.roads], self.contaminated or self.one_hex

        def steps(node: Hex) -> Iterable[tuple[Hex, int]]:
            unusual = slowed or node == start or node >= _TAINT or node in features
            if unusual or not features.isdisjoint(ground.ways(node)):
                return priced(node)
            if node not in known:
                known[node] = list(priced(node))
            return known[node]

        def priced(node: Hex) -> Iterator[tuple[Hex, int]]:
            tainted, hex = node >= _TAINT, node % _TAINT
            so_far = spent if node == start else spent or 1
            if not (so_far and self.halts(hex)):
                for to, way in self.ways(hex).items():
                    if not self.bar(to):
                        risk = self.draws_fire(hex, to, so_far) + (hex in self.interdicted)
                        taint = _TAINT * (tainted or to in self.persistent)
                        yield to + taint, self.price(to, way, so_far, tainted) * _TIES + risk

        found = paths.reach({start: spent * _TIES}, steps, (self.allowance + 1) * _TIES - 1)
        costs = {
            node % _TAINT: found.costs.get(node % _TAINT, cost) // _TIES for node, cost in found.costs.items()
        }
        del costs[start]
        return _Reach(costs, found.previous)

    def may_stop(self, hex: Hex) -> bool:
        return hex == EXIT or not self.at.at(hex) or not stacking_refusal(self.at, self.stack, hex)

    def destinations(self) -> dict[Hex, int]:
        costs = self.reach(self.start, self.spent).costs
        return {hex: cost for hex, cost in costs.items() if self.may_stop(hex)}

    def can_move(self) -> bool:
        steps = ((to, self.step(self.start, to, self.spent)) for to in self.ways(self.start))
        return any(isinstance(cost, int) and self.may_stop(to) for to, cost in steps) or bool(
            self.destinations()
        )


class Route(NamedTuple):
    stack: list[Unit]  # those that set out
    joining: list[Unit]  # those picked up on the way (8.14)
    path: list[Hex]  # without the hex left
    spent: int  # by the end
    fire: list[Hex]  # the hexes in which it will draw infiltration fire
    interdicted: list[Hex]  # those that it must roll to leave (26.3)
    mined: bool  # it ends in a minefield
    contaminated: bool  # it is so by the end


class Itinerary(NamedTuple):
    """An order to move, as it was worded."""

    units: list[Unit]
    waypoints: list[Hex]


def read_itinerary(at: Situation, side: int, rest: Words) -> Itinerary | Refusal | None:
    """`UNIT HEX... [with UNIT...]`; None if the words have another shape."""
    cut = list(rest).index("with") if "with" in rest else len(rest)
    waypoints = [EXIT if word == "exit" else parse_hex(word) for word in rest[1:cut]]
    if not cut or None in waypoints or cut == len(rest) - 1:
        return None
    for word, hex in zip(rest[1:cut], waypoints, strict=True):
        if word != "exit" and hex not in at.board.hexes:
            return Refusal("19.11", f"{word} is not in play.")
    units = at.named(side, [rest[0], *rest[cut + 1 :]])
    return units if isinstance(units, Refusal) else Itinerary(units, [hex for hex in waypoints if hex])


def route(at: Situation, order: Itinerary, activity: Activity, stopping: bool = True) -> Route | Refusal:
    """The path through the waypoints: straight to one that is adjacent, else by the cheapest way."""
    lead = order.units[0]
    stack = [u for u in order.units if u.hex == lead.hex and (u.hex or u.force == lead.force)]
    joining = [unit for unit in order.units if unit not in stack]
    going = Going(at, stack, activity)
    path, spent, fire = [going.start], going.spent, []
    for waypoint in order.waypoints:
        leg = _leg(going, path[-1], waypoint, spent)
        if isinstance(leg, Refusal):
            return leg
        for hex, to in pairwise(leg):
            if boarding := [unit for unit in joining if hex and unit.hex == hex and unit not in going.stack]:
                going = Going(at, [*going.stack, *boarding], activity).passing(path[1:])
            cost = going.step(hex, to, spent)
            if isinstance(cost, Refusal):
                return cost
            fire += [hex] * going.draws_fire(hex, to, spent)
            path.append(to)
            going.passing([to])
            spent += cost
    for unit in joining:
        if unit not in going.stack or unit.stage:
            return Refusal("8.14", f"{unit.id} is not waiting anywhere on that path.")
    if stopping and path[-1] != EXIT and (refusal := stacking_refusal(at, order.units, path[-1])):
        return refusal
    interdicted = [hex for hex in path[:-1] if hex in going.interdicted]
    return Route(
        stack, joining, path[1:], spent, fire, interdicted, path[-1] in going.mines, going.contaminated
    )


def _leg(going: Going, start: Hex, end: Hex, spent: int) -> list[Hex] | Refusal:
    direct = going.step(start, end, spent)
    if isinstance(direct, int):
        return [start, end]
    found = going.reach(start, spent)
    if end in found.costs:
        return found.path(end)
    if end in going.ways(start) or (spent and going.halts(start)) or (end == EXIT and not going.exits):
        return direct
    left = points(max(0, going.allowance - spent))
    way_in = "" if start else f" It enters by {', '.join(map(label, going.ways(start))) or 'no road'}."
    reason = f"{going.stack[0].id} has no way to {spot(end)} for {left} MP.{way_in}"
    return going.bar(end) or going.one_hex or Refusal("8.11" if start else "19.27", reason)
