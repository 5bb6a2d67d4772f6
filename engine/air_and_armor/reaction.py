"""Reaction (12)."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.air_and_armor import artillery, command, firepower
from engine.air_and_armor.airlift import launch
from engine.air_and_armor.airmobile import Hop, airlift_refusal, might_fly
from engine.air_and_armor.defense import Allot, HoldDefense
from engine.air_and_armor.firepower import Toll, direct_share
from engine.air_and_armor.hazards import minefield
from engine.air_and_armor.helicopters import EarlyHelicopter
from engine.air_and_armor.interrupts import REACTION, asks, careful, policy_at
from engine.air_and_armor.movement import Going, Itinerary, Route, read_itinerary, route
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.reorganization import ANY_TIME, least_part
from engine.air_and_armor.retreat import offer_restack
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT, free_steps, stacking_refusal
from engine.air_and_armor.state import Unit
from engine.air_and_armor.support import transport_left
from engine.air_and_armor.travel import WITH, set_out
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side, privy
from engine.core.hexes import Hex, label
from engine.core.news import Announced

WORTH_IT = 0.5  # the gain, in steps, for which the standing orders will spend a reserve


def open_refusal(at: Situation, unit: Unit, objective: Hex) -> Refusal | None:
    """Why a unit may not react into a hex, by what both sides can see. Its path is another matter."""
    kind = at.type(unit)
    if not unit.hex:
        return Refusal("19.26", f"{unit.id} is off the map.")
    if unit.hex == objective:
        return Refusal("12.16", f"{unit.id} is in the objective already.")
    bars = {
        "is used": unit.used,
        "is shattered": at.is_shattered(unit),
        "is artillery": kind.artillery,
        "is independent": kind.independent and not (kind.cavalry and unit.side == NATO),
        "is in an enemy zone of control": unit.hex in at.front(1 - unit.side).zone,
    }
    if why := next((text for text, barred in bars.items() if barred), ""):
        return Refusal("12.12", f"{unit.id} {why}.")
    friends = [each for each in at.at(objective) if each.side == unit.side]
    there = [at.type(each) for each in friends]
    if kind.independent:
        joins = any(other.cavalry for other in there)
        return None if joins else Refusal("12.43", "Cavalry reacts only to help other cavalry.")
    if unit.side == NATO:
        joins = any(o.parent == kind.parent or (o.independent and o.nation == kind.nation) for o in there)
        mission = at.state.mission
        was_empty = not friends or (mission and mission.undefended and mission.objective == [objective])
        if joins or (was_empty and at.nato_city(objective)):
            return None
        return Refusal("12.42", f"{label(objective)} holds no unit of its brigade, nor an independent one.")
    ours = [other for other in there if other.formation == kind.formation]
    if any(o.parent == kind.parent or o.independent or kind.dtb for o in ours) or (kind.airmobile and there):
        return None
    return Refusal("12.53", f"{label(objective)} holds no unit of its regiment, nor an independent one.")


def unit_refusal(at: Situation, unit: Unit, objective: Hex) -> Refusal | None:
    """As its owner can tell."""
    plot = at.state.secrets[PACT].plots.get(at.type(unit).parent)
    if refusal := open_refusal(at, unit, objective):
        return refusal
    if unit.side == PACT and not (plot and plot.task == "reserve"):
        return Refusal("12.51", f"The regiment of {unit.id} is not plotted for reserve.")
    return None


def within_reach(at: Situation, unit: Unit, objective: Hex) -> bool:
    """To all but its owner, any untried minefield of its side may be a dummy that it could cross (29.13)."""
    going = Going(at, [unit], "reaction", objective)
    if not (isinstance(at, SideView) and privy(at.eye, unit.side)):
        going.crossing = {each.hex for each in at.state.mines if each.side == unit.side and not each.live}
    return objective in going.reach(unit.hex, 0).hexes


def could_react(at: Situation, side: Side, objective: Hex) -> list[Unit]:
    """The units that might react into a hex, whatever is plotted and whatever points are left."""
    able = (unit for unit in at.on_map(side) if not open_refusal(at, unit, objective))
    return [unit for unit in able if might_fly(at, unit, objective) or within_reach(at, unit, objective)]


class Response(NamedTuple):
    route: Route
    paid: list[str]

    @property
    def units(self) -> list[Unit]:
        return [*self.route.stack, *self.route.joining]

    def order(self) -> str:
        lead, *others = (unit.id for unit in self.units)
        return " ".join(["react", lead, *[WITH] * bool(others), *others])


def fare(at: Situation, units: Sequence[Unit]) -> list[str] | Refusal:
    """The command points for which these units may react, by ground or by air."""
    mission = at.mission
    objective = mission.objective[0]
    for unit in units:
        if refusal := unit_refusal(at, unit, objective):
            return refusal
    if mission.task == "hasty" and len({*(u.hex for u in units), *(hex for hex, _ in mission.origins)}) > 1:
        return Refusal("12.13", "Against a hasty attack, all reacting units must start in one hex.")
    unpaid = [unit for unit in units if (unit.hex, at.type(unit).formation) not in mission.origins]
    return command.purse(at).bill(unpaid, "reaction") if units[0].side == NATO else []


def _round_dummies(at: Situation, plan: Route) -> Route | Refusal:
    """Crossing a dummy minefield removes it (29.13), so with no path named any other way comes first."""
    if not any(minefield(at, hex) for hex in plan.path[:-1]):
        return plan
    going = Going(at, plan.stack, "reaction")
    going.crossing = set()
    found = going.reach(going.start, going.spent)
    if going.goal not in found.hexes:
        return plan
    return route(at, Itinerary(plan.stack, found.path(going.goal)[1:]), "reaction")


def response(at: Situation, order: Itinerary) -> Response | Refusal:
    units, objective = order.units, at.mission.objective[0]
    paid = fare(at, units)
    if isinstance(paid, Refusal):
        return paid
    waypoints = [*order.waypoints, *[objective] * (order.waypoints[-1:] != [objective])]
    plan = route(at, Itinerary(units, waypoints), "reaction")
    if isinstance(plan, Route) and not order.waypoints and not plan.joining:
        plan = _round_dummies(at, plan)
    if isinstance(plan, Refusal):
        return Refusal("12.16", plan.reason) if plan.case == "8.11" else plan
    return Response(plan, paid)


def responses(at: Situation, side: Side) -> Iterator[Response]:
    """For each hex, each unit alone, and as much of the stack as may go together, the strongest first."""
    objective = at.mission.objective[0]
    stacks: dict[Hex, list[Unit]] = {}
    for unit in at.on_map(side):
        idle = at.type(unit).hq or unit.dummy or policy_at(at, side, REACTION, objective, unit.id) == "never"
        if not idle and not unit_refusal(at, unit, objective):
            stacks.setdefault(unit.hex, []).append(unit)
    for stack in stacks.values():
        going: list[Unit] = []
        for unit in sorted(stack, key=lambda unit: -unit.steps * at.type(unit).fire):
            for units in ([unit], [*going, unit]) if going else ([unit],):
                if isinstance(found := response(at, Itinerary(units, [])), Response):
                    going = units if len(units) > len(going) else going
                    yield found


def _must_split(at: Situation, side: Side) -> list[str]:
    """12.15: the units of which only a part could react, for want of room or of transport."""
    objective = at.mission.objective[0]

    def goes(unit: Unit) -> bool:
        if stacking_refusal(at, [unit], objective):
            return False
        flies = unit.steps <= transport_left(at, side) and might_fly(at, unit, objective)
        return flies or within_reach(at, unit, objective)

    able = (unit for unit in at.on_map(side) if isinstance(fare(at, [unit]), list) and not goes(unit))
    return [unit.id for unit in able if (part := least_part(at, unit)) and goes(part)]


def prospects(at: Situation, side: Side, arriving: Sequence[Unit], shelling: float) -> float:
    """Roughly, the steps that the defender stands to gain by this attack, with some credit for the hex."""
    hex = at.mission.objective[0]
    attackers = [unit for unit in at.beside(hex, 1 - side) if unit.active]
    ours = [*(unit for unit in at.at(hex) if not unit.dummy), *arriving]
    largest = max({unit.hex for unit in attackers}, key=lambda h: (sum(map(at.strength, at.at(h))), h))
    firing = (unit for unit in ours if not at.type(unit).hq)
    fire = firepower.total(direct_share(at, unit, unit.steps, [largest], hex) for unit in firing)
    kills = Toll(at, [unit for unit in attackers if unit.hex == largest], largest, False).expected(fire)
    surviving = max(0, 1 - kills / max(1, sum(map(at.strength, attackers))))
    incoming = surviving * firepower.total(direct_share(at, u, free_steps(at, u), [hex]) for u in attackers)
    incoming += shelling
    toll, steps = Toll(at, ours, hex, True), sum(unit.steps for unit in ours)
    ground = 3 if hex in at.theatre.cities else 1
    losses = toll.expected(int(incoming))
    standing = kills - losses + ground * min(1, steps - losses)
    if arriving or at.mission.reinforced:
        return standing
    return max(standing, kills - toll.expected(int(incoming), toll.by_retreat()))


def advised(at: Situation, side: Side) -> Response | None:
    """The next reaction that the standing orders call for."""
    objective = at.mission.objective[0]
    if sum(unit.steps for unit in at.at(objective)) >= LIMIT:
        return None
    guns = artillery.available(at, 1 - side, [objective])
    shelling = sum(at.strength(gun) * at.type(gun).fire for gun in guns) / 2  # he will not spend them all
    to_beat = prospects(at, side, [], shelling) + WORTH_IT
    best, most = None, 0.0
    for found in responses(at, side):
        policies = {policy_at(at, side, REACTION, objective, unit.id) for unit in found.units}
        if policies == {"always"}:
            merit = 1000.0 + sum(unit.steps for unit in found.units)
        elif "city" in policies:
            wanted = objective in at.theatre.cities and not at.mission.reinforced
            merit = wanted * (100.0 - found.route.spent + len(found.units) / 10)
        else:
            merit = prospects(at, side, found.units, shelling) - to_beat
        if merit > most:
            best, most = found, merit
    return best


class React(Order):
    """Any hexes are waypoints: the path always ends in the objective."""

    word, usage = "react", "react UNIT [HEX...] [with UNIT...]"

    def plan(self, rest: Words) -> Response | Refusal:
        order = read_itinerary(self.at, self.side, rest) or self.misread()
        return order if isinstance(order, Refusal) else response(self.at, order)

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.plan(rest)
        return plan if isinstance(plan, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        objective = self.at.mission.objective[0]
        able = [unit.id for unit in self.at.on_map(self.side) if not unit_refusal(self.at, unit, objective)]
        if not rest:
            return able
        if self.refusal(rest[:-1] if rest[-1] == WITH else rest):
            return ()
        return [id for id in able if id not in rest] if WITH in rest else [WITH]

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        plan = self.plan(rest)
        assert isinstance(plan, Response)
        _commit(game, plan.units, plan.paid)
        set_out(game, plan.route, "reaction")


def _commit(game: Play, units: Sequence[Unit], paid: list[str]) -> None:
    command.spend(game, paid)
    if paid:
        game.tell(Announced(f"NATO spends {len(paid)} CP ({', '.join(paid)}) to react", "12.41"))
    for unit in units:
        unit.used = True
        if (origin := (unit.hex, game.type(unit).formation)) not in game.mission.origins:
            game.mission.origins.append(origin)
        if unit.side == PACT:
            game.state.revealed[game.type(unit).parent] = "reserve"
    game.push(Arrival())


class ReactByAir(Order):
    """30.11. The units of each hex fly to the objective as a stack."""

    word, usage = "fly", "fly UNIT..."

    def hops(self, units: Sequence[Unit]) -> list[Hop]:
        starts = dict.fromkeys(unit.hex for unit in units)
        return [
            Hop([unit for unit in units if unit.hex == hex], self.at.mission.objective[0]) for hex in starts
        ]

    def refusal(self, rest: Words) -> Refusal | None:
        units = self.at.named(self.side, rest) if rest else self.misread()
        if isinstance(units, Refusal):
            return units
        paid = fare(self.at, units)
        return paid if isinstance(paid, Refusal) else airlift_refusal(self.at, self.hops(units), "reaction")

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest and self.refusal(rest):
            return ()
        return [u.id for u in self.at.on_map(self.side) if self.at.type(u).airmobile and u.id not in rest]

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        units = [game.units[id] for id in rest]
        paid = fare(game, units)
        assert isinstance(paid, list)
        _commit(game, units, paid)
        launch(game, self.hops(units))


class Arrival(Do, tag="arrival"):
    """12.24, 12.32: those in the objective are used and may not retreat, once somebody has reached them."""

    def run(self, game: Play) -> None:
        stack = game.at(game.mission.objective[0])
        if any(unit.stage for unit in stack):
            game.mission.reinforced = True
            for unit in stack:
                unit.used = True


class OpenReaction(Do, tag="open reaction"):
    """It goes by open facts alone, so that asking or not says nothing about the Pact's plots."""

    def run(self, game: Play) -> None:
        mission, side = game.mission, 1 - game.mission.side
        if len(mission.objective) != 1 or not mission.may_react:
            return
        hex = mission.objective[0]
        threatened = any(unit.active for unit in game.beside(hex, mission.side))
        if threatened and not game.held_by(hex, mission.side) and could_react(game, side, hex):
            mission.offered, mission.undefended = True, not game.at(hex)
            game.push(Reaction([side]))


class EarlyAllot(Allot):
    """So that one reply covers the attack, defensive fire may be drafted along with the reaction."""

    aside = True


class EarlyHold(HoldDefense):
    aside = True


class Reaction(Asking, tag="react"):
    interrupt, case, orders = (
        True,
        "12.17",
        (React, ReactByAir, EarlyHelicopter, EarlyAllot, EarlyHold, *ANY_TIME),
    )

    def prompt(self, view: SideView) -> str:
        limit = "from one hex" if view.mission.task == "hasty" else "from any hexes"
        hint = f" Split {' or '.join(ids)} to send a part." if (ids := _must_split(view, view.eye)) else ""
        return f"{label(self.focus(view))} is under attack. Send units to it {limit}, or go on.{hint}"

    def lingers(self, view: SideView) -> bool:
        """A careful player does his aiming here, and is not stopped for it again."""
        return careful(view, view.eye, REACTION, self.focus(view)) or bool(_must_split(view, view.eye))

    def stops(self, view: SideView) -> bool:
        side, hex = view.eye, self.focus(view)
        units = [unit.id for unit in view.on_map(side) if not open_refusal(view, unit, hex)]
        return careful(view, side, REACTION, hex) or asks(view, side, REACTION, hex, units)

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        found = advised(view, view.eye)
        return [found.order()] if found else []

    def usual(self, view: SideView) -> list[str]:
        found = advised(view, view.eye)
        return [found.order() if found else DONE]

    def done(self, game: Play, side: Side) -> None:
        offer_restack(game, side)
