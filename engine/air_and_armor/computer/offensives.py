"""Choosing an attack: its objective, its group, and the hexes to fire from."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.air_and_armor import command, reaction, support
from engine.air_and_armor.computer import odds, routes
from engine.air_and_armor.computer.sketch import Sketch, by_hex
from engine.air_and_armor.computer.staff import Stack, Staff, ids
from engine.air_and_armor.retreat import unbridged
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.stacking import LIMIT
from engine.air_and_armor.state import Task, Unit
from engine.core.eyes import Side
from engine.core.hexes import Hex, label

REACH = {"hasty": 7, "assault": 4}  # hexes to the objective, at the most
MOST_STACKS = 4
REACTS = {NATO: 0.7, PACT: 0.25}  # the chance that a stack which could react, and would gain, does
DARING = 0.7  # the most of its losses that it will overlook,
KEY_HEX = 6  # for a hex worth this much
SHELLS = 0.015  # the worth of a point of artillery kept for later


class Wing(NamedTuple):
    stack: Stack
    hex: Hex
    toll: odds.Loss  # on the way there


class Outcome(NamedTuple):
    worth: float
    kills: float
    losses: float
    cleared: float
    cost: float  # the worth of our losses


class Attack(NamedTuple):
    gain: float
    task: Task
    target: Hex
    wings: list[Wing]
    outcome: Outcome

    @property
    def units(self) -> list[Unit]:
        return [unit for wing in self.wings for unit in wing.stack]

    def reason(self) -> str:
        _, kills, losses, cleared, _ = self.outcome
        odds = f"about {kills:.1f} enemy steps for {losses:.1f} of ours, {cleared:.0%} to clear it"
        return f"Attack {label(self.target)}: {odds}."


def guns_on_call(at: Sketch, side: Side, observer: Unit, hex: Hex, task: Task | None) -> float:
    """The artillery that one HQ could bring on a hex (13.4), in an attack or, with no task, in defense."""

    def through(hq: Unit) -> float:
        over, strengths = at.type(hq), [0]
        if side == NATO and over.division_hq and task != "assault":
            return 0
        for gun in guns:
            kind = at.type(gun)
            serves = kind.formation == over.formation or (kind.army_level and task == "assault")
            if (serves if side == PACT else kind.nation == over.nation) and command.in_range(at, hq, gun):
                strengths.append(odds.shelling(at, gun))
        return max(strengths) if side == PACT and not task else sum(strengths)

    guns = [
        gun
        for gun in at.on_map(side)
        if at.type(gun).artillery and not gun.fired and gun.hex not in at.zone(1 - side)
        if 1 < at.grid.distance(gun.hex, hex) <= at.type(gun).range
    ]
    able = (hq for hq in command.headquarters(at, side) if guns and command.superior(at, hq.id, observer.id))
    near = (hq for hq in able if hq.hex and at.grid.distance(hq.hex, hex) <= at.type(hq).range)
    return max(map(through, near), default=0)


def gunships(at: Sketch, side: Side, nation: str, hex: Hex) -> float:
    """Roughly, what a helicopter would add after flak."""
    types, halved = at.theatre.kit.counters.helicopters, at.ground.row(hex).helicopter_fire != "-"
    flights = ((types[name], flight) for name, flight in support.helicopters(at, side).items())
    fire = (each.standoff.fire * flight.ready for each, flight in flights if each.nation == nation)
    return max(fire, default=0) * (0.35 if halved else 0.7)


class Objective:
    """One hex as the object of an attack."""

    def __init__(self, staff: Staff, target: Hex, task: Task) -> None:
        self.staff, self.at, self.target, self.task = staff, staff.at, target, task
        self.defenders = [unit for unit in self.at.at(target) if unit.side == self.at.enemy]
        self.bounty = staff.campaign.bounties.get(target, 0)
        self.reserve = self._reserve() if staff.doctrine.thorough else []

    def _reserve(self) -> list[Unit]:
        """The strongest stack that could react."""
        at, target = self.at, self.target
        near = (unit for unit in at.fighters(at.theirs) if unit.hex in routes.reacting_range(at, target))
        able = [unit for unit in near if not reaction.open_refusal(at, unit, target)]
        if at.enemy == PACT:
            able = [unit for unit in able if at.type(unit).parent not in at.state.committed]
        room = LIMIT - sum(map(at.strength, self.defenders))
        stacks = (stack for stack in by_hex(able) if sum(map(at.strength, stack)) <= room)
        return max(stacks, key=lambda stack: odds.fire(at, stack, target, target), default=[])

    def _answer(self, hex: Hex) -> float:
        """The fire of those beside a hex who are not in the objective."""
        at = self.at
        others = (unit for unit in at.beside(hex, at.enemy) if unit.hex != self.target)
        return sum(odds.fire(at, [unit], unit.hex, hex) for unit in others)

    def wing(self, stack: Stack, others: Sequence[Wing]) -> Wing | None:
        """The best hex from which a stack can join in."""
        key = ids(stack), *((ids(wing.stack), wing.hex) for wing in others)
        return self.at.recall(("wing", self.target, self.task, key), lambda: self._wing(stack, others))

    def _wing(self, stack: Stack, others: Sequence[Wing]) -> Wing | None:
        at, staff, target, options = self.at, self.staff, self.target, []
        journey = staff.journey(stack, self.task)
        for hex in at.board.neighbours(target):
            sharing = [unit for wing in others if wing.hex == hex for unit in wing.stack]
            there = [unit for unit in at.at(hex) if unit not in stack and unit not in sharing]
            crowded = sum(unit.steps for unit in (*stack, *sharing, *there)) > LIMIT
            masked = at.side == PACT and any(
                at.type(u).parent not in ("", at.type(stack[0]).parent) for u in (*sharing, *there)
            )
            open = (
                hex in journey.reach.costs and hex not in journey.going.mines and journey.going.may_stop(hex)
            )
            if (hex == journey.start or open) and not crowded and not masked:
                toll = staff.gauntlet(stack, journey, hex)
                answer = self._answer(hex) + odds.fire(at, self.defenders, target, hex)
                suffered = odds.loss(at, odds.body(at, stack, hex, False), answer + 4).worth + toll.worth
                stranded = self.bounty * unbridged(at, hex, target)
                merit = odds.fire(at, stack, hex, target) / 8 - suffered - stranded
                options.append((merit, -journey.reach.costs.get(hex, 0), Wing(stack, hex, toll)))
        return max(options, key=lambda each: each[:2])[2] if options else None

    def outcome(self, wings: Sequence[Wing]) -> Outcome:
        key = tuple((ids(wing.stack), wing.hex) for wing in wings)
        return self.at.recall(("outcome", self.target, self.task, key), lambda: self._either_way(wings))

    def _either_way(self, wings: Sequence[Wing]) -> Outcome:
        alone = self._outcome(wings, [])
        if not self.reserve or (met := self._outcome(wings, self.reserve)).worth > alone.worth:
            return alone
        chance = REACTS[self.at.enemy]
        return Outcome(*(a + chance * (b - a) for a, b in zip(alone, met, strict=True)))

    def _support(self, side: Side, observer: Unit, hex: Hex) -> float:
        at, task = self.at, self.task if side == self.at.side else None

        def work_out() -> float:
            flying = gunships(at, side, at.type(observer).nation, hex) if task or side == NATO else 0
            return guns_on_call(at, side, observer, hex, task) + flying

        return at.recall(("support", at.type(observer).key, hex, task), work_out)

    def _outcome(self, wings: Sequence[Wing], reacting: list[Unit]) -> Outcome:
        at, target, defenders = self.at, self.target, [*self.defenders, *reacting]
        main = max(wings, key=lambda wing: sum(unit.steps for unit in wing.stack)).hex
        strength, lost, cost, left = 0.0, 0.0, 0.0, 0.0
        for hex in dict.fromkeys(wing.hex for wing in wings):
            units = [unit for wing in wings if wing.hex == hex for unit in wing.stack]
            answer, watchers = self._answer(hex), [*defenders, *at.beside(hex, at.enemy)]
            if hex == main and watchers:
                answer += odds.fire(at, defenders, target, hex) + self._support(at.enemy, watchers[0], hex)
            body = odds.body(at, units, hex, False)
            tolls = [odds.loss(at, body, answer), *(wing.toll for wing in wings if wing.hex == hex)]
            surviving = max(0, 1 - sum(toll.steps for toll in tolls) / max(1, odds.size(body)))
            strength += surviving * odds.fire(at, units, hex, target)
            lost, cost = lost + (1 - surviving) * odds.size(body), cost + sum(toll.worth for toll in tolls)
            left += surviving * odds.size(body) * (not unbridged(at, hex, target))
        guns = self._support(at.side, wings[0].stack[0], target) * (1 if strength else 0.5)
        body = odds.body(at, defenders, target, True)
        killed, yielded = (odds.loss(at, body, strength + guns, each) for each in (False, True))
        cleared = killed.wiped_out if body else min(1, (strength + guns) / 8)
        if not reacting and target not in at.theatre.cities and yielded.steps < killed.steps - 0.3:
            killed, cleared = yielded, 0.9
        worn = killed.steps / odds.size(body) if body else cleared * min(1, left)
        taken = cleared * min(1, left) if target in at.theatre.cities else (cleared + killed.wiped_out) / 2
        ground = self.bounty * (taken if at.turns_left == 1 else 0.65 * taken + 0.35 * worn)
        return Outcome(killed.worth + ground - cost - SHELLS * guns, killed.steps, lost, cleared, cost)

    def displacement(self, wings: Sequence[Wing], outcome: Outcome) -> float:
        """How the group's places after the attack compare with those that it could move to instead."""
        staff, total = self.staff, 0.0
        weakened = 1 - 0.6 * min(1, outcome.kills / max(1, sum(map(self.at.strength, self.defenders))))
        for stack, hex, _ in wings:
            onward = max(0, staff.progress(stack, self.target) - staff.progress(stack, hex))
            after = staff.progress(stack, hex) + outcome.cleared * onward - weakened * staff.risk(stack, hex)
            total += after - staff.best_move(stack, "march" if self.at.side == NATO else self.task).worth
        return total

    def attack(
        self, stacks: Sequence[Stack], allowed: Callable[[list[Unit]], bool], most: int
    ) -> Attack | None:
        """The best of the groups formed by adding stacks: the strongest first, or the best alone."""
        at = self.at
        near = [s for s in stacks if at.grid.distance(s[0].hex, self.target) <= REACH[self.task]]
        orders = [sorted(near, key=lambda stack: -odds.fire(at, stack, self.target, self.target))]
        if self.staff.doctrine.thorough and len(near) > 1:
            alone = [wing for stack in orders[0][: most + 2] if (wing := self.wing(stack, []))]
            orders.append([wing.stack for wing in sorted(alone, key=lambda w: -self.outcome([w]).worth)])
        found = (each for order in orders if (each := self._built_up(order, allowed, most)))
        return max(found, key=lambda each: each.gain, default=None)

    def _built_up(
        self, stacks: Sequence[Stack], allowed: Callable[[list[Unit]], bool], most: int
    ) -> Attack | None:
        wings, best = list[Wing](), None
        for stack in stacks:
            if len(wings) == most or not (wing := self.wing(stack, wings)):
                continue
            if allowed([*(unit for each in wings for unit in each.stack), *stack]):
                wings = [*wings, wing]
                outcome = self.outcome(wings)
                if (
                    worth := outcome.worth + self._daring(outcome) - self.staff.doctrine.doubt * outcome.cost
                ) > 0:
                    gain = worth + self.displacement(wings, outcome)
                    if best is None or gain > best.gain + 0.15:
                        best = Attack(gain, self.task, self.target, wings, outcome)
        return best

    def _daring(self, outcome: Outcome) -> float:
        """When behind, losses at a key hex matter less: they use up the enemy's guns and reserves."""
        telling = min(1, outcome.kills / 2 + outcome.cleared)
        return (
            DARING
            * self.staff.campaign.desperation
            * min(1, self.bounty / KEY_HEX) ** 2
            * telling
            * outcome.cost
        )


def attacks(
    staff: Staff, stacks: Sequence[Stack], task: Task, allowed: Callable[[list[Unit]], bool], most: int
) -> Iterator[Attack]:
    """The best attack on each objective in reach."""
    at, stacks = staff.at, [stack for stack in stacks if stack[0].hex]
    cities = (hex for hex in staff.campaign.bounties if at.barred_city(hex, at.side))
    reached = frozenset[Hex]().union(*(routes.striking_range(at, stack[0].hex) for stack in stacks))
    for target in sorted(reached.intersection({*cities, *(unit.hex for unit in at.theirs)})):
        objective = at.recall(("objective", target, task), lambda: Objective(staff, target, task))  # noqa: B023
        if found := objective.attack(stacks, allowed, most):
            yield found


def approach_orders(staff: Staff, wings: Sequence[Wing], task: Task) -> list[str]:
    moving = (wing for wing in wings if wing.hex != wing.stack[0].hex)
    return [staff.journey(wing.stack, task).order(wing.hex) for wing in moving]
