"""What the `random` player feels like doing: march on the enemy and attack, with no thought for the odds."""

from collections.abc import Collection, Iterator
from itertools import chain
from random import Random

from engine.core.decisions import DONE, END, Decision
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.fifth_corps.attacks import MOBILE, leaders, targets
from engine.fifth_corps.journeys import Journey, column_journey, journey
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.operations import operating_refusal
from engine.fifth_corps.play import Question
from engine.fifth_corps.reinforcements import arriving
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import KINDS, Unit
from engine.fifth_corps.view import SideView

# By the kind of decision: verbs that are tried with any words, and how often.
_URGES: dict[str, dict[str, float]] = {
    "operate": {"battery": 0.1, "detonate": 0.2, "lift": 0.03},
    "support": {"fire": 0.6, "chemicals": 0.3, "air": 0.3, "jam": 0.3},
    "defend": {"fire": 0.5, "air": 0.3},
    "retreat": {"retreat": 0.8},
    "advance": {"advance": 0.5},
    "interdict": {"interdict": 0.5},
    "nuclear fire": {"nuke": 0.5},
    "nuclear plot": {"plot": 0.5, "arm": 0.3},
}
NEAR = 12  # hexes: a NATO unit that is farther from the enemy mostly stays where it is
WEARY = 0.08, 0.35  # the chance, at each order, of ending the initial phase, and a later one


def impulses(decision: Decision, rng: Random) -> Iterator[str]:
    if not isinstance(decision, Question):
        return
    for verb, chance in _URGES.get(decision.kind, {}).items():
        if rng.random() < chance:
            yield from _whole(decision, [verb], rng)
    if "move" in decision.verbs:
        yield from _operations(decision.view, rng)
    yield DONE
    yield from decision.suggestion(rng)[:1]


def _whole(decision: Decision, words: list[str], rng: Random) -> Iterator[str]:
    """An order that starts with these words, if there is one."""
    while choices := decision.choices(words):
        if (choice := rng.choice(choices)) == END:
            yield " ".join(words)
            return
        words = [*words, choice]


def _operations(view: SideView, rng: Random) -> Iterator[str]:
    side = view.eye
    if not arriving(view, side) and rng.random() < WEARY[not view.initial]:
        return
    yield from _attacks(view, rng)
    for column in view.state.columns:
        yield from _march(column_journey(view, column.name), _goals(view, column.entry, rng))
    units = view.on_map(side)
    restless = (unit for unit in rng.sample(units, len(units)) if _restless(view, unit, rng))
    for unit in chain(arriving(view, side), restless):
        yield from _march(journey(view, [unit]), _goals(view, unit.hex, rng))


def _attacks(view: SideView, rng: Random) -> Iterator[str]:
    """By the stack that has just arrived if it can, or by any that has a Friction Point to spare."""
    for hex in targets(view, view.eye):
        stacks = [unit for unit in leaders(view, view.eye, hex) if view.room(unit) > 1]
        ids = [unit.id for unit in sorted(stacks, key=lambda unit: unit.stage != "active")]
        if ids and rng.random() < 0.7:
            how = [MOBILE] * (hex in view.theatre.open and rng.random() < 0.3)
            yield " ".join(["attack", label(hex), KINDS[0], *how, *ids])
            yield from (" ".join(["attack", label(hex), kind, *how, ids[0]]) for kind in KINDS)


def _restless(view: SideView, unit: Unit, rng: Random) -> bool:
    if unit.stage or view.room(unit) < 2 or unit.hex in view.zone(1 - unit.side):
        return False
    if operating_refusal(view, unit) or (unit.side == PACT and unit.hex in view.theatre.objectives):
        return False
    enemies = (view.grid.distance(unit.hex, enemy.hex) for enemy in view.on_map(1 - unit.side))
    gap = min(enemies, default=NEAR + 1)
    if not view.type(unit).line:
        return gap > view.type(unit).range and (unit.side == PACT or gap <= NEAR)
    return unit.side == PACT or gap <= NEAR or rng.random() < 0.2


def _goals(view: SideView, hex: Hex, rng: Random) -> Collection[Hex]:
    """The Pact makes for its objectives and exits, unless it feels like a fight. NATO always does."""
    theatre, side = view.theatre, view.eye
    prizes = [hex for hex in theatre.objectives if not view.held_by(hex, side)]
    prizes += [EXIT] * bool(theatre.exits[side])
    enemies = [unit.hex for unit in view.on_map(1 - side)]
    near = hex and any(view.grid.distance(hex, enemy) <= NEAR // 3 for enemy in enemies)
    return (enemies if side != PACT or (near and rng.random() < 0.5) else prizes) or enemies or prizes


def _march(trip: Journey | Refusal, goals: Collection[Hex]) -> Iterator[str]:
    if isinstance(trip, Journey) and (stop := trip.best_stop(goals)):
        yield trip.order(stop)
