"""A scenario in words, made from its data so that the two cannot differ."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from engine.air_and_armor.kit import Formation, Kit
from engine.air_and_armor.options import options_of
from engine.air_and_armor.scenario import (
    NATIONS,
    NO_LIMIT,
    PRE_GAME,
    SIDE_NAMES,
    Army,
    Force,
    Scenario,
    Stage,
    Support,
)
from engine.air_and_armor.wording import award_text, clock, force_place, reach_text, scale_text, side_text
from engine.core.briefing import Briefing
from engine.core.names import counted, listed, match, sentence
from engine.core.wording import area_text


def brief(kit: Kit) -> Briefing:
    scenario = kit.scenario
    sections = [
        ("Situation", [*filter(None, [scenario.story.strip()]), *_outline(kit)]),
        ("Before play", [*_bridges(scenario), *_setup(scenario)]),
        *((army.name, army_lines(kit, army)) for army in scenario.sides),
        ("Special rules", [line for army in scenario.sides for line in special_rules(kit, army)]),
        ("Victory", victory_lines(scenario)),
        ("With the Standard rules", _standard_version(scenario)),
        ("Notes", [*scenario.notes, *_caution(kit)]),
    ]
    return Briefing(scenario.title, SIDE_NAMES, [each for each in sections if each[1]], options_of(scenario))


def _toe(kit: Kit, name: str) -> Formation:
    return kit.counters.formations[match("formation", name, kit.counters.formations)]


def _title(kit: Kit, name: str) -> str:
    """With the designation, by which the counters and the rest of the briefing know it."""
    title = _toe(kit, name).name
    return title if name in title else f"{title} ({name})"


def _outline(kit: Kit) -> list[str]:
    scenario, track = kit.scenario, kit.charts.track
    played = list(enumerate(track, 1))[scenario.first_turn - 1 : scenario.last_turn]
    start = f", from {clock(played[0][1])}" if played else ""
    turns = f"turns {scenario.first_turn} to {scenario.last_turn}" if scenario.turns > 1 else "one turn"
    text = f"{scenario.rules.title()} Game, {turns}{start}."
    if nights := [str(turn) for turn, box in played if box.night]:
        text += f" It is night on turn{'s' * (len(nights) > 1)} {listed(nights)}."
    if scenario.in_play == "anywhere":
        return [f"{text} The whole map is in play."]
    return [f"{text} Only part of the map is in play: {scenario.in_play_where or scenario.in_play}."]


def _bridges(scenario: Scenario) -> list[str]:
    if not scenario.blown:
        return []
    spared = listed(f"those {reach_text(reach)}" for reach in scenario.spared)
    blown = listed(map(reach_text, scenario.blown))
    return [f"All bridges {blown} are already blown{f', except {spared}' * bool(spared)}."]


def _setup(scenario: Scenario) -> list[str]:
    return [f"{number}. {sentence(stage_text(stage))}" for number, stage in enumerate(scenario.setup, 1)]


def stage_text(stage: Stage) -> str:
    side, where = side_text(stage.side), stage.where or area_text(stage.area or "anywhere")
    match stage.do:
        case "deploy":
            return f"{side} sets up{f' its {stage.name} forces' * bool(stage.name)}"
        case "positions":
            whose = f"{NATIONS[stage.nation]} units" if stage.nation else "its units"
            if stage.count == NO_LIMIT:
                return f"{side} may put an improved position in every hex that holds {whose}"
            return f"{side} may put up to {counted(stage.count, 'improved position')} under {whose}"
        case "mines":
            return f"{side} may lay {stage.count} real and {stage.dummies} dummy minefields {where}"
        case "demolish":
            return f"{side} may declare any bridges {reach_text(stage.reach)} blown"
        case "bridge":
            bridges = counted(stage.count, "military bridge")
            return f"{side} may put {bridges} {reach_text(stage.reach)}, with both ends {where}"
        case "plan":
            return f"{side} plots its missions for the first turn"
        case "march":
            return f"{side} brings on its pre-game forces, by march missions alone"
    but = f" (but for {listed(stage.alert)})" * bool(stage.alert)
    return (
        f"{side} may spend up to {counted(stage.count, 'air point')} on strikes by aircraft alone. They need "
        f"no acquisition and draw no fire, and their targets{but} get no defense from terrain"
    )


def _headquarters(names: Sequence[str]) -> str:
    return listed("the HQ" if name == "HQ" else f"the {name} HQ" for name in names)


def _steps(toe: Formation, steps: dict[str, int]) -> str:
    parts = []
    for typed, count in steps.items():
        name = match("unit", typed, toe.units)
        counter = toe.units[name]
        if counter.kind == "hq":
            parts.append(_headquarters([name]))
        elif counter.regiment != "no" and count == counter.steps:
            parts.append(f"regiment {name}")
        else:
            parts.append(f"{counted(count, 'step')} of {'engineers' if name == 'engineer' else name}")
    return listed(parts)


def force_text(kit: Kit, force: Force) -> str:
    """What a force holds."""
    toe, text = _toe(kit, force.formation), _title(kit, force.formation)
    if force.only:
        text = f"{_steps(toe, force.only)} from the {text}"
    else:
        text = f"the {'rest of the ' * force.rest}{text}"
    less = [_steps(toe, force.delete)] if force.delete else []
    less += [f"{counted(cut.steps, 'step')} from {listed(cut.among, 'or')}" for cut in force.cuts]
    return (
        text
        + f" except {listed(force.without)}" * bool(force.without)
        + f", plus {_steps(toe, force.add)}" * bool(force.add)
        + f", less {listed(less)}" * bool(less)
        + f", with an EW asset for {_headquarters(force.ew)}" * bool(force.ew)
    )


def _arrival(force: Force) -> str:
    place = force_place(force)
    if force.area or force.areas:
        return (
            f"{force.stage} set-up {place}".strip()
            + ", a different one for each" * force.alone
            + ", not next to the enemy" * force.clear_of_enemy
            + ", or held back to come by air" * force.by_air
        )
    if force.once_holding:
        when = f"{counted(force.turn, 'turn')} after first holding all of {force.once_holding}"
    else:
        when = "pre-game" if force.turn == PRE_GAME else f"turn {force.turn}"
    return f"{when}, {place}" + ", where it stays for that turn" * bool(force.appear)


def _support_text(support: Support) -> str:
    def points(what: str, amounts: dict[str, int]) -> list[str]:
        owners = {nation: f"{NATIONS.get(nation, 'shared')} " * (nation != "WP") for nation in amounts}
        return [counted(count, f"{owners[nation]}{what} point") for nation, count in amounts.items()]

    levels = (
        ("off-map command points", support.command),
        ("intelligence level", support.intelligence),
        ("SAM strength", support.sam),
        ("helicopter transport", support.transport),
    )
    gas = (("persistent", support.persistent_gas), ("non-persistent", support.non_persistent_gas))
    parts = [f"{name} {level}" for name, level in levels if level is not None]
    parts += [counted(count, f"{name} step") for name, count in support.helicopters.items()]
    for what, amounts in (("air", support.air), ("mine", support.mines), ("ADM", support.adm)):
        parts += points(what, {str(nation): count for nation, count in amounts.items()})
    parts += [counted(count, f"{kind} gas point") for kind, count in gas if count]
    return ", ".join(parts) or "none"


def _joined(forces: Iterable[Force]) -> list[Force]:
    """Parts of one formation that go to the same place read better as one."""
    joined: list[Force] = []
    for force in forces:
        last = joined[-1] if joined else None
        alike = last and replace(last, only=force.only, posts=force.posts) == force
        if last and alike and last.only and force.only and last.only.keys().isdisjoint(force.only):
            joined[-1] = replace(last, only=last.only | force.only)
        else:
            joined.append(force)
    return joined


def army_lines(kit: Kit, army: Army) -> list[str]:
    lines = [
        sentence(f"{arrival}: {'; '.join(force_text(kit, force) for force in _joined(forces))}")
        for arrival, forces in groupby(army.forces, _arrival)
    ]
    for support in army.support:
        lines.append(f"Support{f' from turn {support.turn}' * bool(support.turn)}: {_support_text(support)}.")
    return lines


def special_rules(kit: Kit, army: Army) -> list[str]:
    side, first = side_text(army.name), kit.scenario.first_turn
    lines = []
    if army.initiative_until >= first:
        turns = (
            f"turns {first} to {army.initiative_until}" if army.initiative_until > first else f"turn {first}"
        )
        phases = "every phase" if army.initiative_in == "every phase" else "the Mission Phase"
        lines.append(f"{side} has the initiative in {phases} of {turns}")
    if army.surprised:
        but = f", but for {listed(army.alert)}," * bool(army.alert)
        lines.append(
            f"on turn {first} {army.name} has no EW or engineering, and its units{but} start used and "
            "give no infiltration fire"
        )
    if army.charges_from > first:
        lines.append(f"{side} may not blow bridges by set charges before turn {army.charges_from}")
    for name, division in army.attached.items():
        lines.append(f"units of the {_title(kit, name)} count in every way as independents of {division}")
    lines += [f"all units of the {_title(kit, name)} are independent" for name in army.independent]
    if army.shared_artillery:
        lines.append(f"{listed(army.shared_artillery)} count as one formation when coordinating artillery")
    for nation, lender in army.borrowed_artillery.items():
        hq, guns = NATIONS[nation], NATIONS[lender]
        lines.append(f"a {hq} brigade HQ may coordinate {guns} artillery, for offensive fire only")
    sizes = {f"{size} for {name}": None for force in army.forces for name, size in force.exactly.items()}
    if sizes:
        held = listed(dict.fromkeys(force.formation for force in army.forces if force.exactly))
        lines.append(f"{held} set up with a fixed number of steps on each counter: {listed(sizes)}")
    if army.exit:
        lines.append(f"{army.name} units may exit by {army.exit_where or army.exit}")
    return list(map(sentence, lines))


def victory_lines(scenario: Scenario) -> list[str]:
    awards = scenario.victory.awards
    decisive = [award for award in awards if award.decisive]
    lines = [f"{side_text(award.side)} wins {award_text(award)}" for award in decisive]
    if decisive:
        both = len({award.side for award in decisive if not award.at_once}) > 1
        lines.append(f"{'if neither does, or both do,' if both else 'otherwise'} points decide")
    for name in SIDE_NAMES:
        if scores := [award_text(award) for award in awards if award.side == name and not award.decisive]:
            lines.append(f"{side_text(name)} scores {'; '.join(scores)}")
    if any(award.count == "regiments in" for award in awards):
        lines.append("a DTB or an airmobile battalion is not a regiment for this purpose")
    if scenario.rules == "advanced":
        lines.append("each air point spent beyond a nationality's allowance costs a point")
    return [*map(sentence, lines), sentence(scale_text(scenario.victory.scale))]


def _standard_version(scenario: Scenario) -> list[str]:
    version = scenario.standard
    if version is None or scenario.rules == "standard":
        return []
    lines = ["there are no engineers, airmobile units, helicopters, aircraft, strikes, EW, mines or gas"]
    if version.positions:
        daily = listed(f"{count} on day {day}" for day, count in enumerate(version.positions, 1))
        count = daily if len(version.positions) > 1 else f"up to {version.positions[0]}"
        lines.append(f"in each Bookkeeping Phase NATO may put improved positions under unused units: {count}")
    if version.scale:
        lines.append(scale_text(version.scale))
    return list(map(sentence, lines))


def _caution(kit: Kit) -> list[str]:
    fielded = (_toe(kit, force.formation) for army in kit.scenario.sides for force in army.forces)
    counters = (counter for toe in fielded for counter in toe.units.values())
    if all(each.origin(cell) != "reconstructed" for each in counters for cell in ("values", "steps")):
        return []
    return [
        "Many counter values and step totals are reconstructed, so the balance may not be the published one."
    ]
