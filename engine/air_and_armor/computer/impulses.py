"""What the `random` player feels like doing: close in and attack, with no thought for the odds."""

from collections.abc import Iterable, Iterator
from random import Random

from engine.air_and_armor import activation, targeting
from engine.air_and_armor.movement import EXIT, Going, spot
from engine.air_and_armor.play import Question
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.state import ATTACKS, Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, Decision
from engine.core.hexes import Hex, label
from engine.core.players import completed

STRIKING_RANGE = 4  # hexes from the enemy at which a unit attacks, and does not march
WEARINESS = 0.65  # the chance of stopping after each mission


def impulses(decision: Decision, rng: Random) -> Iterator[str]:
    if not isinstance(decision, Question):
        return
    match decision.kind:
        case "activate":
            yield from _activations(decision.view, rng)
        case "missions" | "reserves":
            yield from _missions(decision, rng)
        case "move":
            yield from _moves(decision, rng)
        case "strikes":
            yield from _strikes(decision, rng)
        case "plan":
            yield from _anything(decision, ["plot"] * (rng.random() < 0.5), rng)
        case "deploy" | "positions" | "mines" | "demolish" | "bridge":
            pass  # the suggested set-up has been taken
        case _ if rng.random() < 0.5:
            verbs = [order.word for order in decision.step.orders if not order.aside and order.word != "hold"]
            yield from _anything(decision, verbs, rng)
    yield DONE
    yield from decision.passive(rng)[:1]


def _anything(decision: Question, verbs: list[str], rng: Random) -> Iterator[str]:
    """A random order with one of these verbs, if there is one."""
    for verb in rng.sample(verbs, len(verbs)):
        yield from completed(decision, [verb], rng)


def _activations(view: SideView, rng: Random) -> Iterator[str]:
    along = [each.id for each in activation.battalions(view, view.eye)]
    if left := activation.unactivated(view, view.eye):
        yield " ".join(["activate", rng.choice(left).id, *along])


def _nearest(view: SideView, unit: Unit, hexes: Iterable[Hex]) -> tuple[int, Hex]:
    """How far it is, and which. A unit off the map counts from where it enters."""
    start = unit.hex or min(view.contingent(unit).entries or view.board.hexes)
    return min(((view.grid.distance(start, hex), hex) for hex in hexes), default=(99, start))


def _enemies(view: SideView) -> set[Hex]:
    cities = (hex for hex in view.theatre.cities if view.barred_city(hex, view.eye))
    return {unit.hex for unit in view.on_map(1 - view.eye)} or set(cities)


def _missions(decision: Question, rng: Random) -> Iterator[str]:
    """Those nearest the enemy go first, each with the rest of its stack."""
    view, reserve = decision.view, decision.kind == "reserves"
    if rng.random() < (0.8 if reserve else WEARINESS * bool(view.state.missions_run)):
        return
    active, enemies = view.active_formations(), _enemies(view)
    units = [
        unit
        for unit in view.of(view.eye)
        if not unit.used
        and (not active or view.type(unit).formation in active or view.type(unit).independent)
    ]
    nearest = {unit.id: _nearest(view, unit, enemies) for unit in units}
    units.sort(key=lambda unit: nearest[unit.id][0] * rng.uniform(0.5, 1.5) + 9 * (not view.type(unit).fire))
    for unit in units:
        distance, hex = nearest[unit.id]
        with_it = [each.id for each in units if each is not unit and each.hex == unit.hex]
        if view.eye == PACT:  # a regiment follows its lead
            with_it = [id for id in with_it if view.theatre.type_of[id].independent]
        for group in dict.fromkeys([" ".join([unit.id, *with_it[:3]]), unit.id]):
            if reserve:
                yield f"reserve {group}"
                continue
            if distance <= STRIKING_RANGE and view.type(unit).fire and not view.type(unit).artillery:
                yield from (f"{task} {group} {label(hex)}" for task in rng.sample(ATTACKS, 2))
            yield f"march {group}"
            yield from (f"{task} {group}" for task in ATTACKS if view.eye != NATO)


def _moves(decision: Question, rng: Random) -> Iterator[str]:
    """Each stack makes for the objective, or else for the nearest enemy."""
    view, mission = decision.view, decision.view.mission
    ready = [unit for unit in view.group() if not unit.stage]
    if any(view.type(unit).airmobile for unit in ready) and rng.random() < 0.7:
        yield from _anything(decision, ["fly"], rng)
    for unit in ready:
        distance, goal = _nearest(view, unit, mission.objective or _enemies(view))
        if unit.hex and distance <= (view.type(unit).range // 2 or 1) and rng.random() < 0.9:
            continue
        stack = [each for each in ready if each.hex == unit.hex and each.hex] or [unit]
        going = Going(view, stack, mission.task)
        found = going.reach(going.start, going.spent)
        ranked = sorted(
            found.costs, key=lambda h: -1 if h == EXIT else view.grid.distance(h, goal) + rng.random()
        )
        if to := next(filter(going.may_stop, ranked), None):
            others = [each.id for each in stack if each is not unit]
            yield " ".join(
                ["move", unit.id, *map(spot, found.path(to)[1:]), *["with"] * bool(others), *others]
            )


def _strikes(decision: Question, rng: Random) -> Iterator[str]:
    view = decision.view
    if rng.random() < 0.6:
        return
    if rng.random() < 0.3:
        yield from _anything(decision, ["interdict", "adm"], rng)
    if targets := targeting.targets(view, view.eye):
        hex = rng.choice(targets)
        yield f"gas {label(hex)} {rng.choice(['persistent', 'non-persistent'])}"
        yield from completed(decision, ["strike", label(hex)], rng)
