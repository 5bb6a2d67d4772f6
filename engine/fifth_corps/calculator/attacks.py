"""Fifth Corps' attacks, for the odds calculator. The arithmetic is all in `sums`."""

from collections import Counter
from functools import partial

from engine.core.names import match
from engine.core.reckoning import (
    Answers,
    Attack,
    Field,
    Line,
    Reckoning,
    Spread,
    bar,
    by_die,
    figures_in,
    items,
    number,
    one_of,
    switch,
    tally,
)
from engine.fifth_corps import sums
from engine.fifth_corps.calculator.units import Piece, Units
from engine.fifth_corps.combat_table import CombatTable, terrain_row
from engine.fifth_corps.events import Term
from engine.fifth_corps.kit import ATTACKS, GROUND, Charts, Counters, Weapon
from engine.fifth_corps.sums import Method, Working, total

_ACROSS = {"none": [False], "some": [True, False], "all": [True]}


def attacks(counters: Counters, charts: Charts) -> list[Attack]:
    units, table = Units(counters, charts), CombatTable(charts)
    weapons = {
        f"{side} {key}": each for side, arsenal in charts.weapons.items() for key, each in arsenal.items()
    }

    def pieces(text: str) -> list[Piece]:
        return [piece for item in items(text) for piece in units.pieces(item)]

    def weapon(text: str) -> Weapon:
        return weapons[match("weapon", text, weapons)]

    chemicals = number("chemicals", "the attacker's column shifts, if it uses them", "", most=9)
    return [
        Attack(
            "attack",
            "Prepared, hasty and march attacks, side by side [8.0]",
            (
                Field(
                    "attackers",
                    "types, designations or figures, such as 2 su-tank, 12-8, 5(4)5; artillery may end"
                    " in direct, and rockets in x2",
                    pieces,
                    None,
                ),
                Field("defenders", "all in the hex; artillery that cannot fire ends in silent", pieces, None),
                one_of("terrain", "of the defender's hex", GROUND),
                switch("woods", "the hex has woods"),
                switch("town", "the hex has a town"),
                one_of("river", "how many of the attackers are across one", _ACROSS),
                number("hexes", "that the attack comes from", "1", 1, 6),
                switch("surrounded", "every hex round the defender is held or controlled"),
                switch("mobile", "it is mobile combat"),
                switch("smoke", "there is smoke or ground fog, which helps a mobile attack"),
                number("air", "the attacker's Air Points", "0"),
                chemicals,
                Field("support", "the defender's artillery and helicopters in other hexes", pieces),
                number("defense-air", "the defender's Air Points", "0"),
                number("defense-chemicals", "the defender's column shifts, if it uses them", "", most=9),
                switch("restricted", "the defender is not yet mobilized"),
                one_of("side", "that attacks, where the units are only figures", ("Pact", "NATO")),
            ),
            partial(_attack, charts, table),
            {"attackers": "2 su-tank, su-rag direct", "defenders": "us-mech", "terrain": "broken"},
        ),
        Attack(
            "counterbattery",
            "Counterbattery fire [11.5]",
            (
                Field("firer", "a type or figures, such as 5(4)5; rockets may end in x2", units.piece, None),
                Field("target", "a type, or figures that end in hard or soft", units.piece, None),
                chemicals,
            ),
            partial(_counterbattery, table),
            {"firer": "su-dag", "target": "us-155"},
        ),
        Attack(
            "nuclear",
            "A nuclear attack [24.2]",
            (
                Field("weapon", "its side and key, such as Pact bomb-10", weapon, None, tuple(weapons)),
                switch("sheltered", "a scenario's rule halves the attack"),
            ),
            partial(_nuclear, table),
            {"weapon": "Pact bomb-10"},
        ),
    ]


def _sum(title: str, terms: list[Term], case: str) -> list[Line]:
    changed = [Line(f"{term.what} counts {term.value}", term.case) for term in terms if term.case]
    parts = " + ".join(f"{term.value} ({term.what})" for term in terms)
    return [*dict.fromkeys(changed), Line(f"{title} {total(terms)} = {parts}", case)]


def _steps(table: CombatTable, found: Working) -> list[Line]:
    odds = f"{total(found.attack)} to {total(found.defense)}"
    bar(not found.enough, "8.22", f"{odds} is below {found.ratio}, the least allowed on the {found.row} row.")
    lines = [*_sum("Attack", found.attack, "8.0"), *_sum("Defense", found.defense, "8.0")]
    lines.append(Line(f"{odds} is {found.ratio} on the {found.row} row", "8.6"))
    lines += [Line(f"Shift {term.value:+d} for {term.what}", term.case) for term in found.shifts]
    if found.shifts:
        lines.append(
            Line(f"Shifted {total(found.shifts):+d}: {table.labels[found.row][found.column]}", "8.41")
        )
    return lines


def _attacker(piece: Piece, pact: bool, mobile: bool, surprise: bool) -> Term:
    bar(piece.multiple > 1 and not piece.type.rocket, "11.61", f"{piece.name} is not rocket artillery.")
    bar(piece.multiple > 1 and mobile, "11.62", "Rockets are not multiplied in mobile combat.")
    direct = piece.type.artillery and "direct" in piece.tags
    doubled = surprise and (direct or not piece.type.artillery)
    return sums.attack_term(piece.name, piece.type, pact, mobile, piece.multiple, direct, doubled)


def _defense(given: Answers) -> list[Term]:
    covered = any(piece.type.line for piece in given.defenders)  # 11.13
    terms = [
        sums.defense_term(
            piece.name,
            piece.type,
            given.mobile,
            given.restricted,
            True,
            covered and "silent" not in piece.tags,
        )
        for piece in given.defenders
    ]
    for piece in given.support:
        bar(piece.type.line, "11.0", f"{piece.name} is neither artillery nor a helicopter.")
        terms.append(sums.defense_term(piece.name, piece.type, given.mobile, False, False, True))
    return terms + sums.air_terms(given.defense_air)


def _attack(charts: Charts, table: CombatTable, given: Answers) -> Reckoning:
    attackers: list[Piece] = given.attackers
    bar(not any(piece.type.line for piece in attackers), "8.21", "An attack needs a line unit.")
    bar(not given.defenders, "8.0", "An attack needs a defender.")
    sides = {piece.pact for piece in attackers} - {None}
    bar(len(sides) > 1, "8.0", "The attackers are of both sides.")
    pact, engineer = (
        bool(sides.pop()) if sides else given.side == "Pact",
        any(p.type.engineer for p in attackers),
    )
    from_the_air = all(piece.type.airborne or piece.type.airmobile for piece in given.defenders)
    surprise = given.surrounded and not pact and not from_the_air  # 8.44, 13.34, 15.41
    attack = [_attacker(piece, pact, given.mobile, surprise) for piece in attackers] + sums.air_terms(
        given.air
    )
    row = sums.stormed(terrain_row(given.terrain, ["woods"] * given.woods), engineer)
    shifts = sums.ground_shifts(
        charts,
        surrounded=given.surrounded and given.terrain != "city",
        hexes=given.hexes,
        obscured=given.mobile and given.smoke,
        restricted=given.restricted,
        town=given.town and given.terrain != "city",
        across=_ACROSS[given.river],
        engineer=engineer,
    ) + sums.chemical_terms(given.chemicals, given.defense_chemicals)
    worked = {
        kind: sums.worked(table, Method(kind, given.mobile), attack, _defense(given), row, shifts)
        for kind in ATTACKS
    }
    lines = _steps(table, worked[ATTACKS[0]])
    lines += [Line("Mobile combat takes 1 from the defender's result", "8.73")] * given.mobile
    if pact and any(piece.type.artillery and "direct" not in piece.tags for piece in attackers):
        lines.append(Line("The Pact's indirect fire supports a prepared attack only", "11.23"))
        close = [
            t for p, t in zip(attackers, attack, strict=False) if not p.type.artillery or "direct" in p.tags
        ]
        for kind in ATTACKS[1:]:
            method, terms = Method(kind, given.mobile), close + sums.air_terms(given.air)
            worked[kind] = sums.worked(table, method, terms, _defense(given), row, shifts)
    columns = {}
    for kind, found in worked.items():
        if not found.enough:
            lines.append(
                Line(f"No {kind} attack: {total(found.attack)} to {total(found.defense)} is too low", "8.22")
            )
            continue
        head = f"{kind.title()} ({charts.costs[kind].cost:g} OP) at {table.labels[row][found.column]}"
        lines.append(Line(f"{head}, by the die: {by_die([*map(_result, found.losses)])}", "8.5"))
        columns[kind] = tally(Counter(found.losses), _result)
    return Reckoning(lines, [Spread("Friction Points, attacker/defender", columns, _worth)])


def _result(losses: tuple[int, int]) -> str:
    return f"{losses[0]}/{losses[1]}"


def _worth(result: str) -> tuple[int, int]:
    own, other = figures_in(result)
    return other, -own


def _friction(losses: list[int]) -> dict[str, int]:
    return tally(Counter(losses), lambda points: f"{points} FP")


def _counterbattery(table: CombatTable, given: Answers) -> Reckoning:
    firer, target = given.firer, given.target
    bar(not firer.type.artillery, "11.5", "The firer must be artillery, whose figures are like 5(4)5.")
    bar(not target.type.artillery, "11.5", "The target must be artillery, whose figures are like 3(5)3 hard.")
    attack = [_attacker(firer._replace(tags=tuple(set(firer.tags) - {"direct"})), False, False, False)]
    defense, shifts = (
        [sums.battery_term(target.name, target.type)],
        sums.chemical_terms(given.chemicals, None),
    )
    found = sums.worked(table, Method("prepared", counterbattery=True), attack, defense, "flat", shifts)
    losses = [other for _, other in found.losses]
    lines = [
        *_steps(table, found),
        Line(f"The target's Friction Points, by the die: {by_die(losses)}", "11.5"),
    ]
    lines.append(Line("Any result but 0 silences it for the phase", "11.55"))
    return Reckoning(lines, [Spread("The target", {"chance": _friction(losses)})])


def _nuclear(table: CombatTable, given: Answers) -> Reckoning:
    lines, columns = [], {}
    for name in ("soft", "hard"):
        column, losses = sums.blast(table, given.weapon, name == "soft", given.sheltered)
        ratio = table.labels["flat"][column]
        lines.append(
            Line(f"{given.weapon.name} on a {name} unit: {ratio}, by the die: {by_die(losses)}", "24.2")
        )
        columns[name] = _friction(losses)
    return Reckoning(lines, [Spread("Each unit in the hex", columns)])
