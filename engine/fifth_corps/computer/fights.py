"""Choosing the kind of an attack, and the support for either side of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.commander import Advice
from engine.core.decisions import DONE
from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.fifth_corps import artillery, attacks, odds, sky, sums
from engine.fifth_corps.computer.outlook import Outlook
from engine.fifth_corps.computer.stakes import Stakes
from engine.fifth_corps.computer.worth import ferry, harm, racing, winding_down
from engine.fifth_corps.operations import attack_cost, points_left
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import AIR, KINDS, Combat, Support, Unit

AIR_POINT = 0.06
GAS_COLUMN = 0.25  # what a racing Pact adds to that, for each column that its chemicals shift
SHELLS = 0.3  # a gun's Friction Points come cheap: it sheds two a turn
SORTIE = 0.4, 0.7  # the share of two points that a helicopter is charged, in attack and in defense
DEFENDING = 2.0  # what the defender's own losses count for, since he has ground to hold
AGAIN = 0.72  # what each further attack that the Operation Points allow adds


class Shell(NamedTuple):
    """One Friction Point of fire, or one Air Point."""

    source: str
    strength: int
    price: float


class Fight(NamedTuple):
    value: float
    combat: Combat  # with its support
    column: int


def _spare(at: Situation, combat: Combat, unit: Unit) -> int:
    """The points that it can spend on fire, and live through a likely result (8.53)."""
    if ferry(at, unit):  # it sheds only one point a turn, and needs that to keep up
        return 0
    if at.type(unit).helicopter:
        return at.room(unit) - unit.owes - (1 if unit.side == combat.side else 2)
    return at.room(unit) - unit.owes - artillery.direct(at, combat, unit) - winding_down(at, unit)


def _air_price(at: Situation, side: Side) -> float:
    """One Air Point releases chemicals for any attack (11.47), so in a race they must last the turn."""
    columns = artillery.chemical_shift(at, side) * racing(at, side)
    return AIR_POINT + GAS_COLUMN * columns / (1 + at.state.phases // 2)


def _shells(at: Situation, combat: Combat, side: Side, gasser: str) -> list[Shell]:
    """The best bargains first."""
    found, surprise = [], side == combat.side and odds.surprise(at, combat)
    guns = artillery.groupings(at, combat) if side == combat.side else [artillery.available(at, combat, side)]
    for unit in max(guns, key=len):
        kind, spare = at.type(unit), _spare(at, combat, unit) - (unit.id == gasser)
        if side == combat.side:
            close = artillery.direct(at, combat, unit)
            doubled = surprise and odds.shares_surprise(at, combat, unit)
            strength = sums.attack_term("", kind, not side, combat.mobile, 1, close, doubled).value
        else:
            strength = kind.mobile if combat.mobile else kind.defense
        salvos = spare if kind.rocket and side == combat.side and not combat.mobile else min(spare, 1)
        if kind.helicopter and salvos > 0:  # it takes its side's result as well (8.53)
            found.append(Shell(unit.id, strength, SORTIE[side != combat.side] * harm(at, unit, 2)))
        else:
            found += [Shell(unit.id, strength, SHELLS * harm(at, unit, 1, count)) for count in range(salvos)]
    found += [Shell(AIR, 1, _air_price(at, side))] * (sky.air_points(at, side) - (gasser == AIR))
    return sorted(found, key=lambda shell: shell.price / max(shell.strength, 1))


def _gasser(at: Situation, combat: Combat, side: Side) -> Shell | None:
    if artillery.chemicals_refusal(at, combat, side):
        return None
    air = Shell(AIR, 0, _air_price(at, side)) if sky.air_points(at, side) else None
    if air and not racing(at, side):
        return air
    guns = [unit for unit in artillery.gassers(at, combat, side) if unit.hex != combat.hex]
    guns = [unit for unit in guns if at.room(unit) > unit.owes + winding_down(at, unit)]
    gun = min(guns, key=lambda unit: (artillery.direct(at, combat, unit), unit.level), default=None)
    return Shell(gun.id, 0, SHELLS * harm(at, gun, 1)) if gun else air


def opposition(at: Situation, combat: Combat) -> int:
    """The strength that the defender is likely to add."""
    side = 1 - combat.side
    guns = (at.type(unit) for unit in artillery.available(at, combat, side) if at.room(unit) > 1)
    most = sum(kind.mobile if combat.mobile else kind.defense for kind in guns)
    return min(most + min(sky.air_points(at, side), 4), 14)


def supported(at: Situation, combat: Combat, side: Side, stakes: Stakes, opposed: int = 0) -> Fight | None:
    """The combat with the support that serves `side` best. None for an attack that is too weak (8.22)."""
    attacking, table, working = side == combat.side, at.theatre.table, odds.working(at, combat)
    attack, defense, shift = map(sums.total, (working.attack, working.defense, working.shifts))
    method, sign = sums.Method(combat.kind, combat.mobile), 1 if attacking else -1
    jam = attacking and opposed > 0 and sky.ew_points(at, side) > 0
    expected, lowest = round(opposed * (0.4 if jam else 0.7)), min(table.labels[working.row])
    best: tuple[float, int, Shell | None, list[Shell]] | None = None
    for gas in dict.fromkeys([None, _gasser(at, combat, side)]):
        shells = _shells(at, combat, side, gas.source if gas else "")
        smoke = bool(gas and gas.source != AIR and not artillery.smoke_refusal(at, combat, side))  # 11.42
        shifts = shift + sign * artillery.chemical_shift(at, side) * bool(gas) + smoke
        price, added = gas.price if gas else 0.0, 0
        for count, shell in enumerate([Shell("", 0, 0), *shells]):
            price, added = price + shell.price, added + shell.strength
            if attacking and table.column(working.row, attack + added, defense) is None:
                continue
            strengths = (attack + added, defense + expected) if attacking else (attack, defense + added)
            column = table.shifted(working.row, table.column(working.row, *strengths) or lowest, shifts)
            value = sign * stakes.value(method, column) - price
            if best is None or value > best[0]:
                best = value, column, gas, shells[:count]
    if best is None:
        return None
    value, column, gas, shells = best
    sources = [shell.source for shell in shells]
    support = Support({id: sources.count(id) for id in sources if id != AIR}, air=sources.count(AIR), jam=jam)
    if gas:
        support.chemicals = gas.source
        support.smoke = gas.source * (gas.source != AIR and not artillery.smoke_refusal(at, combat, side))
    return Fight(value, replace(combat, **{"attack" if attacking else "defense": support}), column)


def _variants(at: Situation, side: Side, hex: Hex, origins: Sequence[Hex]) -> Iterator[Combat]:
    for mobile in (False, True) if hex in at.theatre.open else (False,):
        # A mobile attack loses a point of its result (8.73), which only a weaker defense makes up for.
        if not mobile or any(at.type(unit).mobile < at.type(unit).defense for unit in at.at(hex)):
            drafts = (attacks.draft(at, side, hex, kind, mobile, origins) for kind in KINDS)
            yield from (combat for combat in drafts if not attacks.declaration_refusal(at, combat))


def best_attack(at: Situation, zeal: float, side: Side, hex: Hex, origins: Sequence[Hex]) -> Fight | None:
    """Its value counts the attacks that could follow. None if no attack is legal and worth making."""
    best, stakes, opposed = None, None, dict[bool, int]()
    for combat in _variants(at, side, hex, origins):
        stakes = stakes or Stakes(at, combat, zeal)
        if combat.mobile not in opposed:
            opposed[combat.mobile] = opposition(at, combat)
        fight = supported(at, combat, side, stakes, opposed[combat.mobile])
        if fight is None or fight.value <= 0:
            continue
        units = at.alive(combat.attackers)
        count = min(
            points_left(units) // attack_cost(at, units, combat.kind), 2 * min(map(at.room, units)) - 1
        )
        value = fight.value * sum(AGAIN**n for n in range(1 if origins[1:] else count))
        if best is None or value > best.value:
            best = fight._replace(value=value)
    return best


def declared(at: Situation, fight: Fight) -> Advice:
    combat = fight.combat
    leaders = list({unit.hex: unit.id for unit in at.alive(combat.attackers)}.values())
    how = [combat.kind, *[attacks.MOBILE] * combat.mobile]
    enemy = ", ".join(unit.id for unit in at.at(combat.hex))
    who = f"{len(leaders)} stacks" if leaders[1:] else leaders[0]
    reason = (
        f"A {' '.join(how)} attack by {who} on {enemy} should reach column {fight.column}, which pays best."
    )
    return Advice([" ".join(["attack", label(combat.hex), *how, *leaders])], reason)


def support(look: Outlook) -> Advice | None:
    """For the combat in hand, unless its support has been begun or none would make it legal."""
    at, side, combat = look.at, look.side, look.at.combat
    attacking = side == combat.side
    if combat.support(side) != Support():
        return None
    stakes = Stakes(at, combat, look.zeal(combat.hex) if attacking else DEFENDING)
    fight = supported(at, combat, side, stakes, opposition(at, combat) if attacking else 0)
    if fight is None:
        return None
    given = fight.combat.support(side)
    orders = [f"fire {id}" + f" {times}" * (times > 1) for id, times in given.fires.items()]
    orders += [
        f"{verb} {who}" for verb, who in (("chemicals", given.chemicals), ("smoke", given.smoke)) if who
    ]
    orders += [f"air {given.air}"] * bool(given.air) + ["jam"] * given.jam
    if not orders:
        return Advice([DONE], "No support would be worth its cost here.")
    return Advice([*orders, DONE], f"This support should bring the combat to column {fight.column}.")
