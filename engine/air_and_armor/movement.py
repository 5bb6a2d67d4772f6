"""What a step costs, and where a stack may go (7, 8). All of it can be asked of a view."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple

from engine.air_and_armor import hazards
from engine.air_and_armor.reach import TAINT, TIES, Network, Reach, Steps, network
from engine.air_and_armor.reinforcements import entries
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import others_in, stacking_refusal
from engine.air_and_armor.state import NAMES, Activity, Unit
from engine.air_and_armor.terrain import QUARTERS, Way, points
from engine.core.bridges import ends
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import NOWHERE, Hex, label, parse_hex

EXIT: Hex = 1  # as the last hex of a path: off the map (19.33)
_spent, _jammed, _contaminated = attrgetter("spent"), attrgetter("jammed"), attrgetter("contaminated")


def spot(hex: Hex) -> str:
    return "exit" if hex == EXIT else label(hex)


def spots(hexes: Iterable[Hex]) -> list[str]:
    """In the map's order."""
    words = list(map(label, ordered := sorted(hexes)))
    return [spot(EXIT), *words[1:]] if ordered[:1] == [EXIT] else words


def allowance(at: Situation, unit: Unit, activity: Activity) -> int:
    whole = at.theatre.charts.activities[NAMES[activity]].allowance * QUARTERS
    return whole * (3 - unit.jammed) // 3  # 22.28


def one_hex_only(at: Situation, stack: Sequence[Unit]) -> Refusal | None:
    """Why a stack's first step takes all of its allowance."""
    for unit in stack:
        if at.type(unit).on_foot:
            case = "30.22" if unit.side == NATO else "30.34"
            return Refusal(case, f"{unit.id} has no vehicles, and moves one hex on the ground.")
        if not unit.spent and at.state.mines and hazards.mined(at, unit):
            return Refusal("29.21", f"{unit.id} begins in a minefield, and may move only one hex.")
    return None


class Going:
    """The rules of movement as they bind one stack, in one activity."""

    def __init__(self, at: Situation, stack: Sequence[Unit], activity: Activity, goal: Hex = NOWHERE) -> None:
        """`goal` is for asking about a reaction into a hex that is not under attack."""
        self.at, self.stack, self.activity, self.side = at, stack, activity, stack[0].side
        self.start, self.spent = stack[0].hex, max(map(_spent, stack))
        self.allowance = allowance(at, max(stack, key=_jammed), activity)
        theatre, state = at.theatre, at.state
        row = theatre.charts.activities[NAMES[activity]]
        self.roads, self.infiltrates = row.roads, row.zones
        self.enemy, self.near, self.zone = at.front(1 - self.side)
        self.goal = (goal or at.mission.objective[0]) if activity == "reaction" else NOWHERE
        exit = theatre.armies[self.side].exit
        self.exits = theatre.area(exit) if exit and not self.goal else frozenset()
        self.cities = at.barred_cities(self.side)
        self.gas, self.persistent = hazards.gas_zone(at), hazards.persistent_zone(at)
        self.mines = {each.hex for each in state.mines}
        # 29.13: a reaction is one unbroken move, so it goes on through what its side knows to be a dummy.
        self.crossing = {m.hex for m in state.mines if self.goal and m.dummy and m.side == self.side}
        self.interdicted = {each.hex for each in state.interdictions if each.side != self.side}
        self.contaminated = any(map(_contaminated, stack))
        self.one_hex = one_hex_only(at, stack)
        self._ways_on: dict[Hex, Way] = {}
        self._reaches: dict[tuple[Hex, int], Reach] = {}
        self._network: Network | None = None

    def passing(self, path: Sequence[Hex]) -> "Going":
        """The same stack, once it has been through these hexes (27.34)."""
        if self.contaminated or self.persistent.isdisjoint(path):
            return self
        going = copy(self)
        going.contaminated, going._reaches, going._network = True, {}, None
        return going

    def ways(self, hex: Hex) -> dict[Hex, Way]:
        ground = self.at.ground
        if not hex:
            self._ways_on = self._ways_on or {
                to: ground.edge_way(to) for to in entries(self.at, self.stack[0])
            }
            return self._ways_on
        if hex in self.exits:
            return {**ground.ways(hex), EXIT: ground.edge_way(hex)}
        return {} if hex == EXIT else ground.ways(hex)

    def bar(self, to: Hex) -> Refusal | None:
        """Why a hex may not be entered at any price."""
        if to in self.enemy:
            return Refusal("8.16", f"{label(to)} is held by the enemy.")
        if to in self.cities:
            return Refusal("15.2", f"{label(to)} is a city hex under NATO control: it must be attacked.")
        if to not in self.near or self.infiltrates or to == self.goal:
            return None
        if self.goal:
            return (
                Refusal("12.23", f"{label(to)} is in an enemy zone of control.") if to in self.zone else None
            )
        if to in self.at.stacks and others_in(self.at, to, self.stack):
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
        over = hex == EXIT or hex == self.goal != NOWHERE or (hex in self.mines and hex not in self.crossing)
        return over or (not self.infiltrates and hex in self.zone)

    def draws_fire(self, hex: Hex, to: Hex, spent: int) -> bool:
        """7.2: all but a first step that leads out of the enemy's zones."""
        return hex in self.zone and (spent > 0 or to in self.zone)

    def step(self, hex: Hex, to: Hex, spent: int) -> int | Refusal:
        """What one step costs."""
        if spent and self.halts(hex):
            if hex == EXIT:
                return Refusal("19.33", "A unit that leaves the map does not come back.")
            case = "12.22" if hex == self.goal else "29.21" if hex in self.mines else "8.22"
            return Refusal(case, f"The move must end in {label(hex)}.")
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

    def reach(self, start: Hex, spent: int) -> Reach:
        """Where it can get to, and the points spent by then. Of equal paths, that with the least fire."""
        key = start, spent
        if key not in self._reaches:
            self._reaches[key] = self._search(start, spent)
        return self._reaches[key]

    def _search(self, start: Hex, spent: int) -> Reach:
        if spent and (spent >= self.allowance or self.halts(start)):
            return Reach(start, {start: spent}, {})
        self._network = steps = self._network or self._conditions()
        return steps.reach(start, spent, self.allowance, self._steps(start, spent), self._steps)

    def _conditions(self) -> Network:
        at, state = self.at, self.at.state
        friends = () if self.infiltrates or self.goal else self.near.intersection(at.stacks) - self.enemy
        steps = network(  # all that `_steps` reads, once a stack is under way
            *(at.ground, self.roads, self.infiltrates, self.goal, self.exits, self.contaminated),
            self.one_hex and self.allowance,
            *(self.enemy, self.zone, self.cities, self.gas, self.persistent),
            frozenset([hex for hex in friends if others_in(at, hex, self.stack)]),
            frozenset(self.crossing),
            *map(frozenset, (self.mines, self.interdicted, state.obstacles, state.blown, state.military)),
        )
        if not (steps.unusual or self.one_hex or self.persistent):
            steps.unusual, steps.plain = self._unusual(), at.ground.open_steps[self.roads, self.contaminated]
        return steps

    def _steps(self, node: Hex, spent: int = 1) -> Steps:
        tainted, hex = node >= TAINT, node % TAINT
        steps: list[tuple[Hex, int]] = []
        for to, way in () if spent and self.halts(hex) else self.ways(hex).items():
            if not self.bar(to):
                risk = self.draws_fire(hex, to, spent) + (hex in self.interdicted)
                taint = TAINT * (tainted or to in self.persistent)
                steps.append((to + taint, self.price(to, way, spent, tainted) * TIES + risk))
        return steps

    def _unusual(self) -> set[Hex]:
        """The hexes out of which a step may cost or risk more than the map says."""
        at, state = self.at, self.at.state
        bridged = chain.from_iterable(map(ends, (*state.blown, *state.military)))
        dear = (hazards.around(at, hexes) for hexes in (self.near, self.cities, self.gas, state.obstacles))
        return {EXIT, self.goal}.union(bridged, self.mines, self.interdicted, self.exits, *dear)

    def may_stop(self, hex: Hex) -> bool:
        return hex not in self.at.stacks or not stacking_refusal(self.at, self.stack, hex)

    def stops(self, found: Reach) -> Iterable[Hex]:
        full = [hex for hex in found.hexes & self.at.stacks.keys() if not self.may_stop(hex)]
        return found.hexes - full if full else found.hexes

    def destinations(self) -> dict[Hex, int]:
        costs = self.reach(self.start, self.spent).costs
        return {hex: cost for hex, cost in costs.items() if self.may_stop(hex)}

    def can_move(self) -> bool:
        if self.spent and (self.spent >= self.allowance or self.halts(self.start)):
            return False
        for to in self.ways(self.start):
            if isinstance(self.step(self.start, to, self.spent), int) and self.may_stop(to):
                return True
        return bool(self.stops(self.reach(self.start, self.spent)))


def going_of(at: Situation, stack: list[Unit], activity: Activity) -> Going:
    return at.recall((activity, "going", *[unit.id for unit in stack]), lambda: Going(at, stack, activity))


class Route(NamedTuple):
    stack: list[Unit]  # those that set out
    joining: list[Unit]  # those picked up on the way (8.14)
    path: list[Hex]  # without the hex left
    spent: int  # by the end
    fire: list[Hex]  # the hexes in which it will draw infiltration fire
    interdicted: list[Hex]  # those that it must roll to leave (26.3)
    mined: bool  # it ends in a minefield
    contaminated: bool  # it is so by the end
    drops: tuple[tuple[Unit, Hex], ...] = ()  # those left on the way (8.14)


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
    going = going_of(at, stack, activity)
    path, spent, fire = [going.start], going.spent, []
    for waypoint in order.waypoints:
        leg = _leg(going, path[-1], waypoint, spent)
        if isinstance(leg, Refusal):
            return leg
        if len(leg) > 2 and not joining and going.zone.isdisjoint(leg) and not going.persistent:
            spent = going.reach(path[-1], spent).cost(waypoint)  # the search has tried every step
            path += leg[1:]
            continue
        for hex, to in pairwise(leg):
            if joining and (
                boarding := [u for u in joining if hex and u.hex == hex and u not in going.stack]
            ):
                going = Going(at, [*going.stack, *boarding], activity).passing(path[1:])
            cost = going.step(hex, to, spent)
            if isinstance(cost, Refusal):
                return cost
            if going.draws_fire(hex, to, spent):
                fire.append(hex)
            path.append(to)
            going = going.passing([to])
            spent += cost
    for unit in joining:
        if unit not in going.stack or unit.stage:
            return Refusal("8.14", f"{unit.id} is not waiting anywhere on that path.")
    paid = any(unit.waited for unit in stack)  # the delay for leaving its first hex (26.4)
    interdicted = [hex for hex in path[paid:-1] if hex in going.interdicted]
    mined = path[-1] in going.mines
    found = Route(stack, joining, path[1:], spent, fire, interdicted, mined, going.contaminated)
    return (stopping and stop_refusal(at, found)) or found


def stop_refusal(at: Situation, plan: Route) -> Refusal | None:
    end = plan.path[-1] if plan.path else plan.stack[0].hex
    units = [*plan.stack, *plan.joining]
    if not plan.drops:
        return None if end == EXIT else stacking_refusal(at, units, end)
    halts = {unit.id: end for unit in units} | {unit.id: hex for unit, hex in plan.drops}
    parties = {hex: [u for u in units if halts[u.id] == hex] for hex in halts.values() if hex != EXIT}
    return next(filter(None, (stacking_refusal(at, party, hex) for hex, party in parties.items())), None)


def _leg(going: Going, start: Hex, end: Hex, spent: int) -> list[Hex] | Refusal:
    adjacent = end in going.ways(start)
    if adjacent and isinstance(going.step(start, end, spent), int):
        return [start, end]
    found = going.reach(start, spent)
    if end in found.hexes:
        return found.path(end)
    if adjacent or (spent and going.halts(start)) or (end == EXIT and not going.exits):
        direct = going.step(start, end, spent)
        assert isinstance(direct, Refusal)
        return direct
    if not start and not going.ways(start) and going.at.contingent(going.stack[0]).force.by_air:
        return Refusal("30.11", f"{going.stack[0].id} comes on only by air: fly it in.")
    left = points(max(0, going.allowance - spent))
    way_in = "" if start else f" It enters by {', '.join(map(label, going.ways(start))) or 'no road'}."
    reason = f"{going.stack[0].id} has no way to {spot(end)} for {left} MP.{way_in}"
    return going.bar(end) or going.one_hex or Refusal("8.11" if start else "19.27", reason)
