"""Carrying out a move (8), with the infiltration fire that it draws (11.84)."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.air_and_armor import firepower, hazards, mines, victory
from engine.air_and_armor.airlift import FindObjective, Fly
from engine.air_and_armor.combat import fire_steps
from engine.air_and_armor.events import Moved
from engine.air_and_armor.intelligence import lift, look
from engine.air_and_armor.movement import (
    EXIT,
    Going,
    Itinerary,
    Route,
    going_of,
    read_itinerary,
    route,
    spot,
    spots,
    stop_refusal,
)
from engine.air_and_armor.occupation import LeavePosition, enter, settle
from engine.air_and_armor.play import D10, Asking, Do, Order, Play, RollFor
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.state import NAMES, Activity, Exit, Unit
from engine.air_and_armor.terrain import QUARTERS, points
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.core.news import Announced, Disclosed
from engine.core.sharing import lazy
from engine.core.steps import SideField

WITH, DROP = "with", "drop"


def set_out(game: Play, plan: Route, activity: Activity) -> None:
    side = plan.stack[0].side
    for unit in game.movers(side):
        unit.stage = "moved"  # 8.14, 8.15
    spent = max(unit.spent for unit in plan.stack)
    for unit in plan.stack:
        unit.stage, unit.spent = "moving", spent
    secrets = game.state.secrets[side]
    secrets.path, secrets.joining = list(plan.path), [unit.id for unit in plan.joining]
    secrets.dropping = {unit.id: hex for unit, hex in plan.drops}
    game.push(Travel(side, activity))


def _dead_end(going: Going, path: Sequence[Hex], spent: int) -> bool:
    """Whether a delay has left too few points to get through the full hexes at the head of a path (9.12)."""
    for hex, to in pairwise(path):
        if going.may_stop(hex):
            return False
        cost = going.step(hex, to, spent)
        if isinstance(cost, Refusal):
            return True
        spent += cost
    return False


class Travel(Do, tag="travel"):
    """Follows the path until it ends, or until something has to be settled on the way."""

    side: SideField
    activity: Activity
    under_fire: bool = False  # the fire for leaving this hex is over
    delay: Small | None = None  # what interdiction adds to the cost of leaving it, once that is rolled

    def run(self, game: Play) -> None:
        secrets = game.state.secrets[self.side]
        trail: list[Hex] = []
        stack, going = game.movers(self.side), None
        shelled = [each.hex for each in game.state.interdictions]
        while secrets.path and stack:
            hex, to = stack[0].hex, secrets.path[0]
            if secrets.dropping and (leaving := [u for u in stack if secrets.dropping.get(u.id) == hex]):
                self._report(game, stack, trail)
                for unit in leaving:
                    unit.stage = "moved"
                settle(game, hex)
                stack, going = game.movers(self.side), None
                continue
            if secrets.joining and self._gather(game, stack[0]):
                self._report(game, stack, trail)
                stack, going = game.movers(self.side), None
            if going is None or going.one_hex:
                going = Going(game, stack, self.activity)
            cost = going.delayed_step(to, self.delay or 0)
            if isinstance(cost, Refusal) or _dead_end(going, secrets.path, going.spent + cost):
                self._report(game, stack, trail)
                self._fall_short(game, going, cost.case if isinstance(cost, Refusal) else "9.12")
                going = None
                break
            if hex in going.interdicted and self.delay is None and not any(unit.waited for unit in stack):
                self._report(game, stack, trail)
                game.push(RollDelay(self.side, self.activity, hex))
                return
            if going.draws_fire(hex, to, going.spent) and not self.under_fire:
                self._report(game, stack, trail)
                firing = fire_steps(game, 1 - self.side, "infiltration", [hex])
                game.push(*firing, Travel(self.side, self.activity, under_fire=True, delay=self.delay))
                return
            self.under_fire, self.delay = False, None
            del secrets.path[0]
            for unit in stack:
                unit.spent, unit.waited = going.spent + cost, False
            if to == EXIT:
                self._report(game, stack, trail)
                game.push(*[LeavePosition([self.side], hex)] * (hex in game.state.positions))
                _leave_map(game, stack)
                break
            trail += [to] if trail else [hex, to]
            dug = hex in game.state.positions
            eventful = dug or hex in going.near or to in going.near or to in game.theatre.cities
            eventful |= to in going.mines or to in going.persistent or to in shelled
            if eventful or not secrets.path:
                self._report(game, stack, trail)
            enter(game, stack, to)
            going.start, going.spent = to, going.spent + cost  # after a quiet step, nothing else has changed
            if eventful:
                attack = mines.on_entering(game, stack)
                look(game)
                game.push(*[LeavePosition([self.side], hex)] * dug, *attack, self)
                return
        if stack := game.movers(self.side):
            self._report(game, stack, trail)
            self._halt(game, stack, going)
        secrets.path, secrets.joining, secrets.dropping = [], [], {}

    def _fall_short(self, game: Play, going: Going, case: str) -> None:
        """A delay that was rolled here is paid, so that the stack may try a cheaper way out (26.4)."""
        spent = min(going.spent + (self.delay or 0), going.allowance)
        who, where = ", ".join(unit.id for unit in going.stack), spot(going.start)
        news = f"{who} can go no farther than {where}"
        if spent < going.allowance and self.activity != "reaction" and not going.halts(going.start):
            are = "are" if len(going.stack) > 1 else "is"
            news = f"{who} {are} held up in {where}, with {points(going.allowance - spent)} MP left"
        game.tell(Announced(news, "26.4" if self.delay else case, going.start))
        if self.delay is not None:
            for unit in going.stack:
                unit.spent, unit.waited = spent, True

    def _gather(self, game: Play, lead: Unit) -> bool:
        """Pick up those who are waiting here, if there are any."""
        joining = game.state.secrets[self.side].joining
        waiting = [unit for unit in game.at(lead.hex) if unit.id in joining]
        for unit in waiting:
            joining.remove(unit.id)
            unit.stage, unit.spent = "moving", lead.spent
        return bool(waiting)

    def _report(self, game: Play, stack: Sequence[Unit], trail: list[Hex]) -> None:
        if trail:
            ids, path = [unit.id for unit in stack], [hex for hex in trail if hex]
            game.tell(Moved(self.activity, ids, path, stack[0].spent, entered=not trail[0]))
            trail.clear()

    def _halt(self, game: Play, stack: Sequence[Unit], going: Going | None) -> None:
        going = going or Going(game, stack, self.activity)
        stuck = game.state.secrets[self.side].path and not going.can_move()
        if stuck or self.activity == "reaction" or going.halts(stack[0].hex):
            for unit in stack:
                unit.stage = "moved"
        settle(game, stack[0].hex)


class RollDelay(RollFor, tag="interdiction roll"):
    """26.3: each stack that tries to leave rolls for itself."""

    side: SideField
    activity: Activity
    hex: Hex

    def request(self, game: Play) -> Request:
        return Request(f"Leaving {label(self.hex)} under interdiction", "26.3", D10)

    def rolled(self, game: Play, die: int) -> None:
        marker, modifier = hazards.interdiction(game, self.hex, self.side), firepower.modifier(game, die)
        assert marker is not None
        marker.shown = True
        delay = max(0, marker.value + modifier)
        sums = f"value {marker.value}, die {die} ({modifier:+d}) -> {delay} extra MP"
        game.tell(Disclosed(f"Interdiction in {label(self.hex)}: {sums}", "26.3", self.hex))
        game.push(Travel(self.side, self.activity, delay=delay * QUARTERS))


def _leave_map(game: Play, stack: Sequence[Unit]) -> None:
    """19.33."""
    side, hex, steps = stack[0].side, stack[0].hex, sum(unit.steps for unit in stack)
    news = f"Off the map by {label(hex)}: {', '.join(unit.id for unit in stack)}, {counted(steps, 'step')}"
    for unit in stack:
        if unit.dummy:
            lift(game, unit)
        else:
            game.state.tallies[side].exited.append(
                Exit(game.type(unit).key, unit.steps, hex, game.state.turn)
            )
            game.remove(unit)
    game.tell(Disclosed(news, "19.33", hex))
    look(game)
    if result := victory.sudden_verdict(game):
        game.finish(*result, game.theatre.scenario.case)


class Move(Order):
    """A stack that was the last to move may go on, and those of it that are not named are dropped off.
    `drop` does that without a halt, and so also in a hex that could not hold the whole stack (9.12)."""

    word, usage = "move", "move UNIT HEX... [exit] [with UNIT...] [drop UNIT HEX]"
    exact = True

    def itinerary(self, rest: Words) -> Itinerary | Refusal:
        order = read_itinerary(self.at, self.side, rest) or self.misread()
        for unit in () if isinstance(order, Refusal) else order.units:
            if not unit.active:
                return Refusal("4.25", f"{unit.id} is not in the mission group.")
            if unit.stage == "moved":
                return Refusal("8.15", f"{unit.id} has finished its move.")
        return order

    def plan(self, rest: Words, stopping: bool = True) -> Route | Refusal:
        plan = self.at.recall((self.word, *rest), lambda: self._route(rest))
        return (stopping and isinstance(plan, Route) and stop_refusal(self.at, plan)) or plan

    def _dropping(self, rest: Words, pairs: Words) -> Route | Refusal:
        plan = self._route(rest)
        if isinstance(plan, Refusal):
            return plan
        places = {
            id: hex for id, word in zip(pairs[::2], pairs[1::2], strict=False) if (hex := parse_hex(word))
        }
        if not places or 2 * len(places) != len(pairs):
            return self.misread()
        on_the_way = set(plan.path) - {plan.stack[0].hex, plan.path[-1]}
        if not (places.keys() < {unit.id for unit in plan.stack} and on_the_way >= {*places.values()}):
            return Refusal("8.14", "Drop only some of the units that set out, and in hexes on the way.")
        return plan._replace(drops=tuple((self.at.units[id], hex) for id, hex in places.items()))

    def _route(self, rest: Words) -> Route | Refusal:
        if DROP in rest:
            cut = rest.index(DROP)
            return self._dropping(rest[:cut], rest[cut + 1 :])
        order = self.itinerary(rest)
        if isinstance(order, Refusal) or not order.waypoints:
            return order if isinstance(order, Refusal) else self.misread()
        return route(self.at, order, self.at.mission.task, stopping=False)

    @lazy
    def ready(self) -> list[Unit]:
        return [unit for unit in self.at.of(self.side) if unit.active and unit.stage != "moved"]

    def going(self, unit: Unit) -> Going:
        return going_of(self.at, [unit], self.at.mission.task)

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.plan(rest)
        return plan if isinstance(plan, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        """Only words that are known to lead on, since a search for each hex would be slow."""
        ready = self.ready
        if not rest:
            return (unit.id for unit in ready if self.going(unit).can_move())
        lead = next((unit for unit in ready if unit.id == rest[0]), None)
        if lead is None:
            return ()
        going = self.going(lead)
        if len(rest) == 1:
            return spots(going.stops(going.reach(going.start, going.spent)))
        plan = self.plan(rest[:-1] if rest[-1] == WITH else rest, stopping=False)
        if isinstance(plan, Refusal):
            return ()
        prefix = list(rest) if WITH in rest else [*rest, WITH]
        near = [u.id for u in ready if (u.hex == going.start or u.hex in plan.path) and u.id not in rest]
        company = (id for id in near if not self.refusal([*prefix, id]))
        if WITH in rest:
            return company
        going = going.passing(plan.path)
        return [WITH] * any(company) + spots(going.stops(going.reach(plan.path[-1], plan.spent)))

    def reversible(self, rest: Words) -> bool:
        plan, near = self.plan(rest), self.at.near(1 - self.side)
        if isinstance(plan, Refusal) or plan.fire or plan.interdicted or plan.mined:
            return False
        return near.isdisjoint(plan.path)

    def carry_out(self, game: Play, rest: Words) -> None:
        plan = self.as_offered(game).plan(rest, stopping=False)
        assert isinstance(plan, Route)
        set_out(game, plan, game.mission.task)


class Movement(Asking, tag="move"):
    case, orders = "8.11", (Move, Fly, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        return f"Move the units of the {NAMES[view.mission.task]} group, and then say done."

    def lingers(self, view: SideView) -> bool:
        return any(unit.stage for unit in view.group())  # so that the last move can be taken back

    def forfeits(self, view: SideView) -> list[str]:
        """A unit that can fire at the objective from where it stands forfeits nothing."""
        posts = firepower.firing_hexes(view, view.mission.objective)
        return [f"{u.id} has not moved" for u in view.group() if not u.stage and u.hex not in posts]

    def done(self, game: Play, side: Side) -> None:
        for unit in game.movers(side):
            unit.stage = "moved"
        game.state.loose = []
        game.push(*[FindObjective()] * any(unit.flown_from is not None for unit in game.state.units))
