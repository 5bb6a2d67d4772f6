"""Each attack step by step. The arithmetic is all in `procedure`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product

from engine.core.dice import D6
from engine.core.errors import IllegalOrder
from engine.core.hexes import Grid
from engine.core.reckoning import (
    Answers,
    Line,
    Reckoning,
    Spread,
    allowed,
    bar,
    by_die,
    tally,
)
from engine.mechwar77 import procedure
from engine.mechwar77.counters import UnitType
from engine.mechwar77.events import Working
from engine.mechwar77.kit import Charts, Result, Weapon
from engine.mechwar77.procedure import DESTROYED, Shelter
from engine.mechwar77.state import LOOSE, TIGHT

NO_EFFECT = "no effect"
_ORDER = (NO_EFFECT, "Pin", "(P)", "Pin and (P)", "D1", "D2", "D3", "destroyed")
PATTERNS = {"tight": TIGHT, "loose": LOOSE}
_GRID, _AIM = Grid(9, 9), 505  # any hex with room round it will do


def _outcome(target: UnitType | None, hits: Sequence[Result], already: int) -> str:
    """What results that are taken together leave a unit with (6.84). Disruption outweighs the rest."""
    hits = procedure.felt(target, hits) if target else hits
    if added := procedure.levels(hits):
        return "destroyed" if already + added >= DESTROYED else f"D{already + added}"
    return " and ".join(mark for mark in ("Pin", "(P)") if mark in hits) or NO_EFFECT


def _column(ways: Mapping[str, int]) -> dict[str, int]:
    return tally({_ORDER.index(outcome): count for outcome, count in ways.items()}, _ORDER.__getitem__)


def _spread(title: str, columns: Mapping[str, Mapping[str, int]]) -> Spread:
    return Spread(title, columns, _ORDER.index)


def _rolled(
    charts: Charts, working: Working, target: UnitType | None, already: int, lines: list[Line], times: int = 1
) -> Counter[str]:
    """Adds the last steps to `lines`."""
    results = [procedure.result_of(charts, working, die) for die in D6]
    if working.modifier:
        case = "19.12" if "smoke" in working.cover else "6.66" if "moving" in working.cover else "10.25"
        lines.append(Line(f"Die {working.modifier:+d} for {working.cover}", case))
    shown = (NO_EFFECT if result == "-" else result for result in results)
    lines.append(Line(f"Column {working.column:+d}, by the die: {by_die([*shown])}", "6.81"))
    if target and procedure.felt(target, results) != results:
        lines.append(Line("A helicopter ignores Pin and (P)", "18.34"))
    return Counter(_outcome(target, hits, already) for hits in product(results, repeat=times))


def _sums(working: Working, target: UnitType) -> list[Line]:
    lines = [Line(f"{working.procedure}: Attack Strength {working.printed}", "6.85")] * bool(
        working.procedure
    )
    if working.flak:
        lines.append(Line(f"Flak strength at range {working.range}: {working.strength}", "18.31"))
    elif working.strength != working.printed:
        lines.append(Line(f"At range {working.range} that is {working.strength}", "6.91"))
    net = working.strength - working.defense
    own = "Defense Strength" if working.defense == target.defense else "the chart's defense of"
    limit = f", read as {working.column:+d}" * (net != working.column)
    return [*lines, Line(f"{working.strength} less {own} {working.defense} is {net:+d}{limit}", "6.85")]


def _shelter(given: Answers) -> Shelter:
    hex = [*getattr(given, "terrain", ()), *["improved position"] * getattr(given, "position", False)]
    hexsides = [name for name in getattr(given, "hexside", ()) if name != "none"]
    return Shelter(getattr(given, "moving", False), hex, getattr(given, "smoke", False), lambda: hexsides)


def _opening(firer: UnitType, target: UnitType, case: str) -> list[Line]:
    named = [f"{unit.name}: {unit.figures()}" for unit in (firer, target) if unit.name != "unit"]
    return [Line(text, case) for text in named]


def _weapons(given: Answers, task: str) -> dict[str, Weapon]:
    wanted = getattr(given, "weapon", "each")
    found = procedure.armament(given.firer, depleted=wanted == "gun", mounted=given.mounted)
    bar(given.mounted and not found, "23", "Only infantry fires mounted.")
    bar(not found, "6.32", f"The {given.firer.name} has no attack strength.")
    if task == "CA":
        found = procedure.armament(given.firer, depleted=True, mounted=given.mounted)
        bar("R" not in found or found["R"].cls != "R", "6.61", "Only an R class unit may close assault.")
    bar(task == "OF" and wanted == "loose", "6.58", "Opportunity fire is never in a loose pattern.")
    words = {"missile": "G", **PATTERNS}.get(wanted)
    found = {w: each for w, each in found.items() if words in (None, w) and (task, w) != ("OF", LOOSE)}
    bar(not found, "6.28", f"The {given.firer.name} has no {wanted} fire.")
    return found


def _shot(charts: Charts, task: str, given: Answers, word: str, weapon: Weapon) -> Working:
    firer, target, distance = given.firer, given.target, max(1, given.range)  # 18.23
    if task == "CA":
        reach = firer.counter.assault_range
        bar(distance > reach, "6.61", f"The {firer.name} can close assault only within {reach}.")
    else:
        allowed(procedure.out_of_range(f"the {firer.name}", weapon, distance))
    allowed(procedure.class_refusal(firer, weapon, task, target))
    shelter = _shelter(given)._replace(moving=True) if task == "OF" else _shelter(given)
    return allowed(procedure.attack(charts, firer, weapon, word, target, distance, shelter))


def aimed(charts: Charts, task: str, given: Answers) -> Reckoning:
    """Each of the firer's weapons has a column, if it may be used."""
    target, weapons = given.target, _weapons(given, task)
    lines, columns, refusals = _opening(given.firer, target, "3.22"), {}, []
    lines += [Line("Mounted fire is halved", "23")] * given.mounted
    for word, weapon in weapons.items():
        name = {TIGHT: "tight", LOOSE: "loose"}.get(word, f"{weapon.cls} class")
        try:
            working = _shot(charts, task, given, word, weapon)
        except IllegalOrder as error:
            refusals.append(error)
            lines.append(Line(f"No {name} fire. {error.refusal.reason.rstrip('.')}", error.refusal.case))
            continue
        lines += _sums(working, target)
        if (task == "OF" or _shelter(given).moving) and not (target.hard or target.helicopter):
            lines.append(Line("A moving Soft target has no cover from terrain", "7.4"))
        columns[name] = _column(_rolled(charts, working, target, getattr(given, "disruption", 0), lines))
        if weapon.one_shot:
            lines.append(Line("The missile is then spent", "22.1"))
        elif procedure.checks_ammunition(weapon, target.helicopter):
            lines.append(Line(f"Then ammunition runs out on a die of {weapon.depletion} or less", "6.24"))
    if not columns:
        raise refusals[-1]
    return Reckoning(lines, [_spread("The target", columns)])


def flak(charts: Charts, given: Answers) -> Reckoning:
    bar(
        not given.target.helicopter, "18.31", "Flak is fired at a helicopter, such as AH1g or '8 helicopter'."
    )
    return aimed(charts, "DF", given)


def indirect(charts: Charts, air: bool, given: Answers) -> Reckoning:
    firer, target = given.firer, given.target
    bar(not firer.indirect, "6.41", f"The {firer.name} has no H class weapon.")
    wanted = "tight" if air else given.pattern  # 16.21
    lines, columns, refusals = _opening(firer, target, "3.22"), {}, []
    true, there = (
        procedure.scatter_faces(air, not air and given.smart),
        [_AIM, *_GRID.around(_AIM)][given.off],
    )
    impacts = [_AIM if die <= true else _GRID.around(_AIM)[way - 1] for die in D6 for way in D6]
    lines.append(Line(f"It lands where it is aimed on {true} in 6", "16.1" if air else "6.48"))
    for name in PATTERNS if wanted == "each" else [wanted]:
        pattern = PATTERNS[name]
        working = procedure.attack(charts, None, firer.weapon, pattern, target, 0, _shelter(given))
        if not isinstance(working, Working):
            refusals.append(working)
            lines.append(Line(f"No {name} fire. {working.reason.rstrip('.')}", working.case))
            continue
        caught = sum(there in procedure.zone(_GRID, impact, pattern) for impact in impacts)
        lines.append(Line(f"A {name} pattern catches the target on {caught} in {len(impacts)}", "6.21"))
        lines += _sums(working, target)
        columns[name] = _rolled(charts, working, target, given.disruption, lines), caught
    if not columns:
        raise IllegalOrder(refusals[0])
    missed = {name: Counter({NO_EFFECT: (len(impacts) - n) * len(D6)}) for name, (_, n) in columns.items()}
    whole = {
        name: Counter({k: v * n for k, v in ways.items()}) + missed[name]
        for name, (ways, n) in columns.items()
    }
    spreads = [
        _spread("With scatter", {name: _column(ways) for name, ways in whole.items()}),
        _spread("If it is caught", {name: _column(ways) for name, (ways, _) in columns.items()}),
    ]
    return Reckoning(lines, spreads)


def overrun(charts: Charts, given: Answers) -> Reckoning:
    firer, target, lowest = given.firer, given.target, charts.results.lowest_column
    bar(not firer.overruns, "13.0", "Only a Hard M class vehicle with attack and defense of five overruns.")
    bar(target.vehicle or target.helicopter, "13.0", "Vehicles and helicopters cannot be overrun.")
    lines, columns = _opening(firer, target, "3.22"), {"target": {NO_EFFECT: 6}, "attacker": {NO_EFFECT: 6}}
    if given.position:
        lines.append(Line("Units inside a position are unharmed, and counterattack twice", "13.21"))
    else:
        working = procedure.melee(firer, target)
        bar(working.column < lowest, "6.81", f"The overrun would be below the table's {lowest}.")
        working = procedure.on_table(charts, working)
        lines.append(Line(f"The overrun: {working.sum()}", "13.0"))
        columns["target"] = _column(_rolled(charts, working, target, given.disruption, lines))
    if times := procedure.counterattacks_by(target, given.position):
        working = procedure.on_table(charts, procedure.melee(target, firer))
        lines.append(Line(f"The counterattack: {working.sum()}", "13.12"))
        columns["attacker"] = _column(_rolled(charts, working, firer, 0, lines, times))
    else:
        lines.append(Line("The target makes no counterattack", "13.12"))
    return Reckoning(lines, [_spread("Each unit", columns)])


def mines(charts: Charts, given: Answers) -> Reckoning:
    working = procedure.minefield(charts, given.field)
    lines = [Line(f"A {given.field} field attacks at {working.column:+d}, whatever the ground unit", "17.11")]
    ways = _rolled(charts, working, None, given.disruption, lines)
    return Reckoning(lines, [_spread("The unit", {"each roll": _column(ways)})])
