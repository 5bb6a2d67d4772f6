"""What a hex is worth to a stack, and so where it should move."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.air_and_armor import firepower, hazards
from engine.air_and_armor.computer import odds, routes, trains
from engine.air_and_armor.computer.campaign import Campaign
from engine.air_and_armor.computer.doctrine import Doctrine
from engine.air_and_armor.computer.sketch import Sketch, by_hex
from engine.air_and_armor.computer.stakes import Task
from engine.air_and_armor.computer.threats import Threats, batteries, in_range
from engine.air_and_armor.journeys import Journey
from engine.air_and_armor.mines import DEADLY
from engine.air_and_armor.movement import EXIT
from engine.air_and_armor.play import D10
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.stacking import others_in, outsiders
from engine.air_and_armor.state import ATTACKS, Activity, Unit
from engine.core.hexes import Hex, label

Stack = Sequence[Unit]
SLIGHT = 0.08  # a gain that is not worth a move
LOOKS = 40  # the most hexes at which one move's danger is weighed
CANNOT_WAIT = 0.5  # what a reinforcement loses by staying off the map


class Move(NamedTuple):
    worth: float
    gain: float  # over staying
    to: Hex
    order: str  # empty if it stays


def ids(units: Stack) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


class Staff:
    def __init__(self, at: Sketch, campaign: Campaign, doctrine: Doctrine) -> None:
        self.at, self.campaign, self.doctrine = at, campaign, doctrine
        self.gassed = hazards.persistent_zone(at)
        self.mined = {field.hex for field in at.state.mines if not field.dummy}
        self._gauges: dict[str, tuple[Task, Mapping[Hex, float], int]] = {}

    @property
    def threats(self) -> Threats:
        return self.at.recall("threats", lambda: Threats(self.at, self.doctrine))

    def task(self, unit: Unit) -> Task:
        return self.campaign.tasks.get(unit.id) or self.at.recall(
            ("task", unit.id), lambda: trains.following(self.at, self.campaign, unit)
        )

    def parties(self, units: Stack) -> list[list[Unit]]:
        """Those that start together and are bound for one place. Under strikes, the thin-skinned scatter."""
        at, parties = self.at, dict[object, list[Unit]]()
        scatter = at.theatre.advanced and not at.night
        for stack in by_hex(units):
            for unit in stack:
                alone = unit.dummy or (scatter and at.type(unit).defense <= 2)
                key = stack[0].id, self.task(unit).goals, at.type(unit).on_foot
                parties.setdefault(unit.id if alone else key, []).append(unit)
        return list(parties.values())

    def _gauge(self, unit: Unit) -> tuple[Task, Mapping[Hex, float], int]:
        if unit.id not in self._gauges:
            task, at = self.task(unit), self.at
            if task.timed:
                self._gauges[unit.id] = task, routes.timetable(at, task.goals, task.exits, task.shunned), 0
            elif len(task.goals) == len(at.board.hexes):
                self._gauges[unit.id] = task, {}, 0
            else:
                self._gauges[unit.id] = task, *routes.gauge(at, task.goals, task.shunned, at.start(unit))
        return self._gauges[unit.id]

    def progress(self, stack: Stack, hex: Hex) -> float:
        at, total = self.at, 0.0
        for unit in stack:
            task, costs, beyond = self._gauge(unit)
            if hex == EXIT:
                total += task.prize if task.exits else -99
            elif hex in task.goals and not task.exits:
                total += task.prize
            else:
                to_go = costs.get(hex or at.start(unit), beyond) + (0 if hex else routes.MOVE * CANNOT_WAIT)
                to_go += routes.PACE * (hex in self.mined)  # 29.21
                total -= task.pull * to_go / routes.MOVE
        if at.side == NATO and hex in at.state.pact_cities:
            total += self.campaign.bounties.get(hex, 0)
        return total

    def risk(self, stack: Stack, hex: Hex) -> float:
        """Of stopping there, to it and to any who are there already."""
        if hex in (0, EXIT):
            return 0.0
        at, threats = self.at, self.threats
        others = others_in(at, hex, stack)
        added = threats.danger([*others, *stack], hex)
        if others:
            added -= at.recall(("danger", hex, ids(others)), lambda: threats.danger(others, hex))
        boldness = self.campaign.pressure * (0.5 if self.campaign.objectives.step_points[at.side] else 0.8)
        boldness -= self.campaign.sitting_tight
        mixed = bool(others and outsiders(at, [*others, *stack]))
        risk = (1 - boldness) * added + 1.5 * mixed
        if hex != stack[0].hex and ((field := hazards.minefield(at, hex)) or hex in self.gassed):
            share = 0 if field and field.dummy else 1.5 * DEADLY / len(D10)
            risk += share * sum(unit.steps * odds.worth(at, unit) for unit in stack)
        return risk

    def worth(self, stack: Stack, hex: Hex) -> float:
        return self.at.recall(
            ("worth", ids(stack), hex), lambda: self.progress(stack, hex) - self.risk(stack, hex)
        )

    def journey(self, stack: Stack, activity: Activity) -> Journey:
        return self.at.recall(("journey", ids(stack), activity), lambda: Journey(self.at, stack, activity))

    def gauntlet(self, stack: Stack, journey: Journey, to: Hex) -> odds.Loss:
        """What infiltration fire should take on the way (11.84)."""
        at, steps, worth = self.at, 0.0, 0.0
        if to == journey.start or not journey.going.infiltrates:
            return odds.Loss()
        for spent, (hex, onward) in enumerate(pairwise([journey.start, *journey.path(to)])):
            if journey.going.draws_fire(hex, onward, spent):
                strength = firepower.infiltration_strength(at, at.enemy, hex)
                lost = odds.loss(at, odds.body(at, stack, hex, False), strength)
                steps, worth = steps + lost.steps, worth + lost.worth
        return odds.Loss(steps, worth)

    def _contact(self, stack: Stack, hex: Hex) -> float:
        """What defensive fire should take from a group that ends its move next to the enemy (11.82)."""
        at = self.at
        if hex not in at.near(at.enemy):
            return 0.0
        guns = in_range(at, batteries(at, at.enemy, unfired=True), hex)
        direct = sum(odds.fire(at, [unit], unit.hex, hex) for unit in at.beside(hex, at.enemy))
        strength = direct + (sum(guns) if at.enemy == NATO else max([0, *guns]))
        return odds.loss(at, odds.body(at, stack, hex, False), strength).worth

    def best_move(self, stack: Stack, activity: Activity) -> Move:
        return self.at.recall(("move", ids(stack), activity), lambda: self._best_move(stack, activity))

    def _best_move(self, stack: Stack, activity: Activity) -> Move:
        at, here = self.at, stack[0].hex
        staying = self.worth(stack, here)
        best = Move(staying + SLIGHT, 0, here, "")
        tasks = [self.task(unit) for unit in stack]
        if sum(task.prize for task in tasks) <= best.worth and not (at.side == NATO and at.state.pact_cities):
            return best._replace(worth=staying)
        journey = self.journey(stack, activity)
        costs = journey.reach.costs
        ranked = sorted(
            costs, key=lambda hex: (-self.progress(stack, hex), -self._cover(hex), costs[hex], hex)
        )
        for hex in self._worth_a_look(ranked, journey):
            if self.progress(stack, hex) + 0.3 * bool(at.at(hex)) > best.worth:
                worth = self.worth(stack, hex) - costs[hex] / 1000
                if activity in ATTACKS and worth > best.worth:
                    worth -= self.gauntlet(stack, journey, hex).worth + self._contact(stack, hex)
                if worth > best.worth:
                    best = Move(worth, worth - staying, hex, "")
        return best._replace(order=journey.order(best.to)) if best.gain else best._replace(worth=staying)

    def _cover(self, hex: Hex) -> int:
        return 0 if hex == EXIT else self.at.hiding(hex)

    def _worth_a_look(self, hexes: list[Hex], journey: Journey) -> list[Hex]:
        """The hexes that get farthest, and a spread of the rest in case those are deadly."""
        rest = hexes[LOOKS // 2 :]
        covered = [hex for hex in rest if hex != EXIT and self.at.ground.cover[hex] != "clear"] or rest
        hidden = sorted(rest[: 3 * LOOKS], key=self._cover, reverse=True)[: LOOKS // 5]
        picked = dict.fromkeys([*hexes[: LOOKS // 2], *hidden, *covered[:: 1 + 3 * len(covered) // LOOKS]])
        return [hex for hex in picked if journey.going.may_stop(hex)]

    def why(self, stack: Stack, move: Move) -> str:
        who, task = ", ".join(ids(stack)), self.task(stack[0])
        if move.to == EXIT:
            return f"Take {who} off the map, which scores."
        if self.progress(stack, move.to) <= self.progress(stack, stack[0].hex):
            return f"Move {who} to {label(move.to)}, which is safer from the enemy's fire."
        return f"Move {who} to {label(move.to)}, to {task.purpose}."
