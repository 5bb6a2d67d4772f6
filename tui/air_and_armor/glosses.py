"""What an order would do, in a few words, before it is given."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial

from engine.air_and_armor import (
    acquisition,
    airmobile,
    artillery,
    attacks,
    aviation,
    combat,
    defense,
    disruption,
    electronic,
    firepower,
    gas,
    hazards,
    interdiction,
    reaction,
    retreat,
    sorties,
    support,
    targeting,
)
from engine.air_and_armor.bombardment import SendAircraft
from engine.air_and_armor.helicopters import SendHelicopter
from engine.air_and_armor.kit import band
from engine.air_and_armor.play import D10, Question
from engine.air_and_armor.reorganization import Exchange, Exchanging
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import NAMES, Aim, Sortie
from engine.air_and_armor.terrain import points
from engine.core.decisions import Words, word
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from tui.air_and_armor.forecasts import hits_text, objective_toll, risks_text


def gloss(decision: Question, words: Words) -> str:
    if not words or words[0] not in _GLOSSES or decision.refusal(words):
        return _PLAIN.get(words[0], "") if words else ""
    return _GLOSSES[words[0]](decision, words[1:])


def _activate(decision: Question, rest: Words) -> str:
    view = decision.view
    ready = [
        unit for unit in view.of(decision.side) if view.type(unit).formation == rest[0] and not unit.used
    ]
    major, plots = view.theatre.majors[rest[0]], view.state.secrets[PACT].plots
    tasks: dict[str, list[str]] = {}
    for regiment in filter(plots.__contains__, major.regiments):
        tasks.setdefault(NAMES[plots[regiment].task], []).append(regiment)
    plotted = ", ".join(" ".join([*regiments, task]) for task, regiments in tasks.items())
    return (
        f"{major.name}, {counted(sum(unit.steps for unit in ready), 'step')} unused"
        + f"; {plotted}" * bool(plotted)
    )


def _react(decision: Question, rest: Words) -> str:
    verb = decision.verbs["react"]
    plan = verb.plan(rest) if isinstance(verb, reaction.React) else None
    if not isinstance(plan, reaction.Response):
        return ""
    steps = counted(sum(unit.steps for unit in plan.units), "step")
    risks = risks_text(decision.view, plan.route)
    return (
        f"{steps}, {points(plan.route.spent)} MP"
        + f", {len(plan.paid)} CP" * bool(plan.paid)
        + "; then no retreat"
        + f". {risks}" * bool(risks)
    )


def _support(decision: Question, rest: Words) -> str:
    view, verb = decision.view, decision.verbs["support"]
    aims = verb.aims(rest) if isinstance(verb, attacks.CallGuns) else None
    target = view.mission.objective
    if not isinstance(aims, list):
        return ""
    direct = [aim for aim in combat.all_in(view, decision.side, "offensive", target) if not aim.hq]
    strength = firepower.total(combat.shares(view, [*direct, *(aim for aim in aims if aim.hq)], target))
    return f"in all {hits_text(view, strength, objective_toll(view, decision.side, target))}"


def _fire(decision: Question, rest: Words) -> str:
    view, verb, hex = decision.view, decision.verbs["fire"], int(rest[1])
    aims = verb.aims(rest) if isinstance(verb, defense.Allot) else None
    if not isinstance(aims, list):
        return ""
    others = [aim for aim in defense.planned(view, decision.side) if aim.unit != rest[0]]
    strength = firepower.total(
        combat.shares(view, [*others, *(aim for aim in aims if aim.unit == rest[0])], [hex])
    )
    return f"in all {hits_text(view, strength, combat.toll_of(view, 'defensive', hex))}"


def guns_gloss(decision: Question, orders: Sequence[Words]) -> str:
    """For several orders of one kind, that each add a gun to the same fire."""
    view, side = decision.view, decision.side
    if len(orders) == 1:
        return gloss(decision, orders[0])
    if orders[0][0] == "support":
        return gloss(decision, ["support", *(words[1] for words in orders)])
    hex, aims = int(orders[0][2]), defense.planned(view, side)
    for gun in (view.units[words[1]] for words in orders):
        aim = artillery.aim_gun(view, gun, [hex], free_steps(view, gun), aims)
        aims += [aim] if isinstance(aim, Aim) else []
    strength = firepower.total(combat.shares(view, aims, [hex]))
    return f"in all {hits_text(view, strength, combat.toll_of(view, 'defensive', hex))}"


def _done(decision: Question, rest: Words) -> str:
    view, side = decision.view, decision.side
    if decision.kind == "support":
        toll = objective_toll(view, side, view.mission.objective)
        return f"Go on: {hits_text(view, attacks.attack_strength(view), toll)}"
    if decision.kind == "defend":
        aims = defense.planned(view, side)
        fires = {
            hex: firepower.total(combat.shares(view, aims, [hex])) for hex in defense.exposed_hexes(view)
        }
        told = (
            f"{label(hex)}, {hits_text(view, n, combat.toll_of(view, 'defensive', hex))}"
            for hex, n in fires.items()
        )
        return f"Fire: {'; '.join(told)}"
    return _GOING_ON.get(decision.kind, "")


def _loss(steps: int) -> str:
    return f"lose up to {counted(steps, 'step')}" if steps else "lose no step"


def _retreat(decision: Question, rest: Words) -> str:
    view, to = decision.view, int(rest[0])
    fire = firepower.total(combat.shares(view, combat.all_in(view, 1 - decision.side, "retreat", [to]), [to]))
    return (
        _loss(retreat.costs(view)[1])
        + "; a mine attack" * bool(hazards.minefield(view, to))
        + f"; retreat fire of {fire}" * bool(fire)
    )


def _stand(decision: Question, rest: Words) -> str:
    costs = retreat.costs if decision.kind == "retreat" else disruption.costs
    return _loss(costs(decision.view)[0])


def _disrupt(decision: Question, rest: Words) -> str:
    return f"{_loss(disruption.costs(decision.view)[1])}; then used, and at half fire"  # 25.61, 25.63


def _fly(decision: Question, rest: Words) -> str:
    view = decision.view
    hex = parse_hex(rest[-1]) or view.mission.objective[0]
    start = max((at + 1 for at, id in enumerate(rest[:-1]) if id not in view.units), default=0)
    units = [view.units[id] for id in rest[start:] if id in view.units]
    risk = airmobile.risk(view, units, hex).text()
    if decision.kind != "react":
        return risk
    paid = reaction.fare(view, units)
    cost = f", {len(paid)} CP" if paid and isinstance(paid, list) else ""
    return f"{risk}{cost}; then no retreat"


def _exchange(name: str, decision: Question, rest: Words) -> str:
    view, verb = decision.view, decision.verbs[name]
    deal = verb.deal(view.units[rest[0]], rest[1:]) if isinstance(verb, Exchanging) else None
    if not isinstance(deal, Exchange):
        return ""
    taker = view.units.get(deal.taker)
    tires = taker is not None and taker.used != deal.giver.used
    if not (deal.paid or tires):
        return _PLAIN[name]
    return ". ".join(
        [f"For {len(deal.paid)} CP [6.26]"] * bool(deal.paid) + ["Both are then used [6.25]"] * tires
    )


def _strike(decision: Question, rest: Words) -> str:
    view, side = decision.view, decision.side
    helicopter = next((name for name in targeting.helicopter_types(view, side) if word(name) in rest), "")
    guns = [view.units[id] for id in rest[1:] if id in view.units]
    found = targeting.outlook(view, side, int(rest[0]), guns, helicopter, "air" in rest, "extra" in rest)
    price = targeting.air_price(view, "extra" in rest) * ("air" in rest)
    over = price - support.points_left(view, side, "air", targeting.air_nation(view, side))  # 25.31
    cost = f", {counted(price, 'air point')}" * bool(price)
    cost += f" and {counted(over, 'victory point')}" * (over > 0)
    outcome = f"about {counted(round(found.hits), 'hit')} and {found.steps:.1f} steps"
    spotted = found.acquisition or acquisition.spotters(view, side)  # 25.41
    chance = f"acquired {found.acquisition:.0%}" if spotted else "no spotter to acquire it"
    return f"strength {found.strength:.0f}, {chance}, {outcome}{cost}"


def _interdict(decision: Question, rest: Words) -> str:
    view = decision.view
    return f"value {interdiction.value(view, [view.units[id] for id in rest[1:]], int(rest[0]))}"


def _caught(decision: Question, hexes: Iterable[Hex], proof: Container[Hex] = ()) -> str:
    """Mines and gas harm only the stacks that are acquired (27.21, 29.35)."""
    view, side = decision.view, decision.side
    chances = (
        f"{label(hex)} {acquisition.chance(view, side, hex):.0%}" + " (no harm)" * (hex in proof)
        for hex in hexes
    )
    return f"Chance to acquire: {listed}" if (listed := ", ".join(chances)) else "It catches nobody"


def _adm(decision: Question, rest: Words) -> str:
    hex = int(rest[0])
    return _caught(decision, [hex] * decision.view.held_by(hex, 1 - decision.side))


def _gas(decision: Question, rest: Words) -> str:
    """A hex that 27.23 protects has its attempt all the same, which may show its steps."""
    view, hex = decision.view, int(rest[0])
    hexes = gas.occupied(view, hex, decision.side)
    open = {unit.hex for unit in gas.victims(view, hex, rest[1] == gas.PERSISTENT)}
    return _caught(decision, hexes, set(hexes) - open)


def _sortie(name: str, decision: Question, rest: Words) -> str:
    view, verb = decision.view, decision.verbs[name]
    sortie = verb.plan(rest) if isinstance(verb, SendHelicopter | SendAircraft) else None
    if not isinstance(sortie, Sortie):
        return ""
    strength = aviation.share(view, sortie, sortie.steps, [decision.hex]).strength
    return f"from {label(sortie.hex)}, strength {strength:g}; {sorties.outlook(view, sortie)}"


def _jam(decision: Question, rest: Words) -> str:
    view, hq, charts = decision.view, decision.view.units[rest[0]], decision.view.theatre.charts
    if len(rest) == 1:
        shift = sum(electronic.combat_modifiers(view, hq).values())
        works = sum(not band(charts.combat_jamming, die + shift).helicopter for die in D10[2:])
    else:
        units = electronic.affected(view, decision.side, rest[1])
        shift = sum(electronic.modifiers(view, hq, units).values()) if isinstance(units, list) else 0
        rows = (band(charts.maneuver_jamming, die + shift) for die in D10[2:])
        works = sum(row.used or row.thirds > 0 for row in rows)
    return f"die {shift:+d}, {works / 10:.0%} to have some effect, 20% to lose the asset"


_GLOSSES: dict[str, Callable[[Question, Words], str]] = {
    "activate": _activate,
    "react": _react,
    "support": _support,
    "fire": _fire,
    "done": _done,
    "retreat": _retreat,
    "stand": _stand,
    "disrupt": _disrupt,
    "adm": _adm,
    "gas": _gas,
    "merge": partial(_exchange, "merge"),
    "transfer": partial(_exchange, "transfer"),
    "fly": _fly,
    "strike": _strike,
    "interdict": _interdict,
    "helicopter": partial(_sortie, "helicopter"),
    "aircraft": partial(_sortie, "aircraft"),
    "jam": _jam,
}
_GOING_ON = {
    "fire": "Fire",
    "flak": "Fire at full strength",
    "react": "Send nobody more",
    "position": "Leave it",
}
_PLAIN = {
    "split": "Moves steps to a spare counter [6.24]",
    "merge": "Makes one unit of two [6.22]",
    "transfer": "Moves steps between counters [6.23]",
    "dummy": "Splits off a dummy [6.41]",
    "lift": "Takes a dummy off the map [6.42]",
    "top": "Puts a unit on top of its stack [9.24]",
    "pay": "Says whose command points are spent first [5.34]",
}
