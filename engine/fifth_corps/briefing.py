"""A scenario in words, made from its data so that the two cannot differ."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from engine.core.briefing import Briefing
from engine.core.eyes import SIDES, Side
from engine.core.hexes import label
from engine.core.names import counted, listed, sentence
from engine.core.wording import area_text, hexes
from engine.fifth_corps.kit import Kit
from engine.fifth_corps.options import options_of
from engine.fifth_corps.scenario import (
    ALLOWANCE,
    NATIONS,
    NATO,
    PACT,
    SIDE_NAMES,
    Force,
    Loss,
    halves,
    on_turn,
)
from engine.fifth_corps.theatre import Contingent, Theatre, theatre_of

WHO = ("the Pact", "NATO")


def brief(kit: Kit) -> Briefing:
    scenario, theatre = kit.scenario, theatre_of(kit, {})
    sections = [
        ("Situation", [*filter(None, [scenario.story.strip()]), _outline(theatre)]),
        *((SIDE_NAMES[side], army_lines(theatre, side)) for side in SIDES),
        ("Special rules", special_rules(theatre)),
        ("Victory", victory_lines(theatre)),
        ("With the nuclear options", _nuclear(theatre)),
        ("Notes", [*scenario.notes, *_caution(theatre)]),
    ]
    return Briefing(scenario.title, SIDE_NAMES, [each for each in sections if each[1]], options_of(scenario))


def _outline(theatre: Theatre) -> str:
    scenario = theatre.scenario
    start = "a P.M." if scenario.night(1) else "an A.M."
    text = f"{counted(scenario.turns, 'turn')} of twelve hours, starting with {start} turn."
    if scenario.in_play == "anywhere":
        return f"{text} The whole map is in play."
    return f"{text} Only part of the map is in play: {scenario.in_play_where or scenario.in_play}."


def _figure(points: float) -> str:
    whole, half = divmod(abs(halves(points)), 2)
    return "-" * (points < 0) + (f"{whole or ''}½" if half else str(whole))


def _turns(turns: Sequence[int]) -> str:
    if len(turns) > 2 and list(turns) == list(range(turns[0], turns[-1] + 1)):
        return f"turns {turns[0]} to {turns[-1]}"
    return f"turn{'s' * (len(turns) > 1)} {listed(map(str, turns))}"


def _by_turn(figures: Iterable[float], unit: str = "") -> str:
    """Such as "3 on turns 1 and 2, 2 on turn 3"."""
    runs = [
        (_figure(figure) + unit if figure else "none", [turn for turn, _ in run])
        for figure, run in groupby(enumerate(figures, 1), lambda pair: pair[1])
    ]
    if len(runs) == 1:
        return f"{runs[0][0]} on every turn"
    return ", ".join(f"{figure} on {_turns(turns)}" for figure, turns in runs)


def _played(theatre: Theatre) -> range:
    return range(1, theatre.scenario.turns + 1)


def _units(theatre: Theatre, ids: Iterable[str]) -> str:
    """Whole formations by name, and parts of them unit by unit."""
    parts = []
    for key, group in groupby((theatre.members[id] for id in ids), lambda member: member.formation):
        members, formation = list(group), theatre.kit.counters.formations[key]
        nation = f"{NATIONS[members[0].nation]} " * (members[0].nation != formation.nation)
        if members[0].type.static:
            parts.append(counted(len(members), "hidden static battalion"))
        elif len(members) == len(formation.units) > 1:
            parts.append(f"the {nation}{formation.name} ({len(members)} units)")
        else:
            for name in dict.fromkeys(member.type.name for member in members):
                names = [member.designation for member in members if member.type.name == name]
                parts.append(f"{nation}{name}{'s' * (len(names) > 1)} {', '.join(names)}")
    return "; ".join(parts)


def _arrival(contingent: Contingent) -> str:
    force = contingent.force
    if force.drop:
        return f"by airdrop, if wanted, from turn {force.turn}"
    place = force.where or area_text(force.area or force.enter)
    if force.call_up:
        return f"turn {force.turn}, in cities that the Pact has not entered, or else by road {place}"
    return f"turn {force.turn}, by road {place}" if force.enter else f"set up {place}"


def army_lines(theatre: Theatre, side: Side) -> list[str]:
    army, played = theatre.armies[side], _played(theatre)
    lines = [
        f"{arrival}: {_units(theatre, (id for each in forces for id in each.units))}"
        for arrival, forces in groupby((c for c in theatre.contingents if c.side == side), _arrival)
    ]
    supply = f"supply comes by any road {army.supply_where or area_text(army.supply)}"
    if army.supplied_until >= played[-1]:
        supply += ", but only artillery ever needs it"
    elif army.supplied_until:
        supply += f", but up to turn {army.supplied_until} only artillery needs it"
    lines.append(supply)
    if army.air:
        lines.append(f"{counted(army.air, 'Air Point')} in a turn of air superiority")
    chemicals, ew = ([given(side, turn) for turn in played] for given in (theatre.chemicals, theatre.ew))
    once = ", and in only one turn, declared as it begins" * army.chemicals_once
    lines.append(
        f"column shifts for chemicals: {_by_turn(chemicals)}{once}" if any(chemicals) else "no chemicals"
    )
    lines.append(f"Electronic Warfare Points: {_by_turn(ew)}" if any(ew) else "no electronic warfare")
    return list(map(sentence, lines))


def _air_rules(theatre: Theatre) -> list[str]:
    air = theatre.scenario.air
    if air is None:
        return ["there is no air power and no ground fog"]
    lines = [] if air.fog else ["there is no ground fog"]
    if air.supremacy == "roll":
        lines.append("the Pact has air superiority from turn 1, for as many turns as a die shows")
    elif air.supremacy:
        lines.append(f"the Pact has air superiority on {_turns(range(1, air.supremacy + 1))}")
    if strike := air.strike:
        targets = counted(strike.count, "NATO unit" if strike.targets == "units" else "seven-hex group")
        price = ", at the price of all that turn's Air Points" * strike.spends_air
        lines.append(f"on turn 1 the Pact may make a pre-emptive airstrike on {targets}{price}")
    return lines


def _terms(force: Force) -> list[str]:
    """What is special about a force, as phrases that follow its units."""
    terms = []
    if force.level:
        terms.append(f"each unit starts with {counted(force.level, 'Friction Point')}")
    if force.allowance < ALLOWANCE:
        terms.append(
            f"each unit has only {force.allowance} Operation Points in the initial phase of turn {force.turn}"
        )
    if force.restricted_until:
        terms.append(
            f"up to turn {force.restricted_until} they may not move, attack, give support or shed friction; "
            "they defend with their Mobile Combat Strength, and attacks on them shift one column right"
        )
    if force.drop:
        terms.append(
            f"a drop needs a turn with {'' if force.clear_weather else 'air superiority, or with '}no fog"
            + " and no enemy air superiority, and a regiment comes all at once"
            + f", within {hexes(force.drop_within)} of one another" * bool(force.drop_within)
        )
    return terms


def _force_rules(theatre: Theatre) -> list[str]:
    bound: dict[str, list[str]] = {}
    for id, member in theatre.members.items():
        if id not in theatre.contingent_of:
            continue
        force = theatre.contingent_of[id].force
        terms = _terms(force)
        if force.drop and member.type.artillery:
            terms.append("it must drop with one of the regiments")
        if force.off_map and member.type.helicopter:
            terms.append(
                "on arrival each may stay off the map for good, and reach 20 hexes from the east edge"
            )
        if member.unreliable:
            terms.append("being Polish, they take double losses and must pass a roll to attack")
        for term in terms:
            bound.setdefault(term, []).append(id)
    order = list(theatre.order_of_battle.members)
    return [f"{_units(theatre, sorted(ids, key=order.index))}: {term}" for term, ids in bound.items()]


def special_rules(theatre: Theatre) -> list[str]:
    lines = _air_rules(theatre)
    if strike := theatre.scenario.gas_strike:
        costs = _by_turn(on_turn(strike.costs, turn) for turn in _played(theatre))
        lines.append(
            f"before turn 1 the Pact may gas {hexes(strike.hexes)} of its choice. The extra Operation Points "
            f"that NATO pays to enter one are {costs}"
        )
    if any(contingent.area for contingent in theatre.contingents):
        lines.append("units set up one to a hex")
    if any(member.type.static for member in theatre.members.values()):
        lines.append(
            "a static battalion may share a hex, never moves, and is hidden until the Pact is adjacent"
        )
    if any(column.ordered for column in theatre.columns.values()):
        lines.append("Pact divisions enter in march order, in two columns each, with army units behind them")
    for who, army in zip(WHO, theatre.armies, strict=True):
        for approach in army.approaches:
            where = approach.where or area_text(approach.area)
            lines.append(f"on turn {approach.turn} at least one whole division must enter {where}")
        if army.exit:
            lines.append(f"{who} may exit units by any road {army.exit_where or area_text(army.exit)}")
        if army.barred:
            lines.append(f"{who} may have no unit {army.barred_where or area_text(army.barred)}")
    return list(map(sentence, lines + _force_rules(theatre)))


def _lost(theatre: Theatre, loss: Loss, other: bool) -> str:
    if not loss.units:
        return f"each {'other ' * other}{NATIONS[loss.nation] if loss.nation else loss.side} unit"
    names = []
    for name in map(theatre.order_of_battle.name, loss.units):
        formation = theatre.kit.counters.formations.get(name)
        names.append(f"each {'other ' * other}unit of the {formation.name}" if formation else name)
        other = False
    return listed(names, "or")


def _losses(theatre: Theatre) -> list[str]:
    scores, taken = [], set[str]()
    for loss in theatre.scenario.victory.losses:
        units = theatre.units_of(loss)
        points = _figure(loss.points) if loss.points else "nothing"
        scores.append(f"{points} for {_lost(theatre, loss, not taken.isdisjoint(units))}")
        taken.update(units)
    return [f"units destroyed: {'; '.join(scores)}"] if scores else []


def _exits(theatre: Theatre) -> list[str]:
    rates = theatre.scenario.victory.exits
    if not rates:
        return []
    lines = [
        "a unit that exits scores its Attack Strength less its Friction Points, multiplied as below and "
        "rounded up. With no strength to spare it scores 1"
    ]
    for rate in rates:
        ways = [rate.where or area_text(rate.area)] * (rate.area != "anywhere")
        ways += [f"by {rate.by}"] * (rate.by != "any")
        way = " ".join(ways) or ("anywhere" if rate is rates[0] else "anywhere else")
        times = _by_turn(on_turn(rate.times, turn) for turn in _played(theatre))
        lines.append(f"multiplier for an exit {way}: {times}")
    return lines


def victory_lines(theatre: Theatre) -> list[str]:
    victory = theatre.scenario.victory
    lines = [f"only the Pact scores, and its total after turn {theatre.scenario.turns} decides"]
    if theatre.objectives:
        places = (
            f"{_figure(points / 2)} for {theatre.board.place_of.get(hex, 'hex')} {label(hex)}"
            for hex, points in theatre.objectives.items()
        )
        lines.append(
            f"for a unit{' in supply' * victory.in_supply} in the hex at the end: {'; '.join(places)}"
        )
    lines += _exits(theatre) + _losses(theatre)
    above = 0.0
    for level in victory.levels:
        score = f"less than {_figure(above)}" if level.least is None else f"{_figure(level.least)} or more"
        lines.append(f"{score}: {level.winner} {level.name} victory")
        above = level.least or 0.0
    return list(map(sentence, lines))


def _nuclear(theatre: Theatre) -> list[str]:
    lines, adms = [], theatre.armies[NATO].adm
    for side, arsenal in enumerate(theatre.stockpiles):
        stock = [f"{n} x {theatre.weapons[side][key].name}" for key, n in arsenal.items()]
        stock += [counted(adms, "atomic demolition")] * (side == NATO and adms > 0)
        if stock:
            lines.append(f"{WHO[side]} has {listed(stock)}")
    if (shelter := theatre.scenario.shelter) and theatre.stockpiles[PACT]:
        lines.append(
            f"on {_turns(shelter.turns)} the Pact's weapons are halved against a hex "
            f"{shelter.where or area_text(shelter.area)} that holds only {NATIONS[shelter.nation]} units"
        )
    return list(map(sentence, lines))


def _caution(theatre: Theatre) -> list[str]:
    counters = (theatre.members[id].type.counter for id in theatre.contingent_of)
    if all(each.origin(cell) != "reconstructed" for each in counters for cell in ("attack", "defense")):
        return []
    return ["Most unit strengths are reconstructed, so the balance may not be the published one."]
