"""The whole working of a combat: strengths, ratio, terrain row, shifts and results (8.0, 8.4, 8.6, 8.7)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.errors import Refusal
from engine.core.hexes import label
from engine.fifth_corps import artillery, sky, sums, zones
from engine.fifth_corps.events import Term
from engine.fifth_corps.operations import restricted
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Support, Unit

Working = sums.Working
total = sums.total


def working(at: Situation, combat: Combat) -> Working:
    attack, defense = attack_terms(at, combat), defense_terms(at, combat)
    row, shifts = terrain_row(at, combat), shift_terms(at, combat)
    return sums.worked(at.theatre.table, _method(combat), attack, defense, row, shifts)


def _method(combat: Combat) -> sums.Method:
    return sums.Method(combat.kind, combat.mobile, bool(combat.target))


def losses(at: Situation, combat: Combat, column: int) -> list[tuple[int, int]]:
    return sums.losses(at.theatre.table, _method(combat), column)


def unfulfilled(at: Situation, stack: Sequence[Unit], loss: int) -> int:
    """8.92: what is left of a result once it has destroyed a whole stack. Below 0, somebody survives."""
    return min(loss - at.room(unit) // at.toll(unit, 1) - 1 for unit in stack)


def ratio_refusal(at: Situation, combat: Combat) -> Refusal | None:
    attack, defense = total(attack_terms(at, combat)), total(defense_terms(at, combat))
    table, row = at.theatre.table, terrain_row(at, combat)
    if table.column(row, attack, defense) is not None:
        return None
    least = table.labels[row][min(table.labels[row])]
    return Refusal(
        "8.22", f"{attack} to {defense} is below {least}, the least allowed against {label(combat.hex)}."
    )


def fullest(at: Situation, combat: Combat) -> Combat:
    """The attack with all the strength that could be added to it."""
    bare = replace(combat, attack=Support())

    def multiple(unit: Unit) -> int:
        rocket = at.type(unit).rocket and not combat.mobile
        return at.room(unit) - artillery.due(combat, unit) if rocket else 1

    air = sky.air_points(at, combat.side)
    plans = [
        replace(combat, attack=Support({unit.id: multiple(unit) for unit in units}, air=air))
        for units in artillery.groupings(at, bare)
    ]
    return max(plans, key=lambda plan: total(attack_terms(at, plan))) if plans[1:] else plans[0]


def terrain_row(at: Situation, combat: Combat) -> str:
    row = "flat" if combat.target else at.theatre.rows[combat.hex]
    return sums.stormed(row, row == "city" and _engineer(at, combat))


def surprise(at: Situation, combat: Combat) -> bool:
    """8.44, 13.34, 15.41."""
    if combat.side != NATO or combat.target or not zones.surrounded(at, combat.hex, NATO):
        return False
    return not all(at.type(unit).airborne or at.type(unit).airmobile for unit in at.at(combat.hex))


def shares_surprise(at: Situation, combat: Combat, unit: Unit) -> bool:
    """8.44: a gun must be next to the defender, whichever way it fires."""
    return not at.type(unit).artillery or unit.hex in at.ground.links[combat.hex]


def attack_terms(at: Situation, combat: Combat) -> list[Term]:
    surprised, terms = surprise(at, combat), []
    for unit in at.alive([*combat.attackers, *combat.attack.fires]):
        multiple, close = combat.attack.fires.get(unit.id, 1), artillery.direct(at, combat, unit)
        pact, doubled = unit.side == PACT, surprised and shares_surprise(at, combat, unit)
        terms.append(sums.attack_term(unit.id, at.type(unit), pact, combat.mobile, multiple, close, doubled))
    return terms + sums.air_terms(combat.attack.air)


def defense_terms(at: Situation, combat: Combat) -> list[Term]:
    stack = artillery.defenders(at, combat)
    if combat.target:
        return [sums.battery_term(unit.id, at.type(unit)) for unit in stack]
    firing = {unit.id for unit in artillery.firing_in_place(at, combat)} | set(combat.defense.fires)

    def term(unit: Unit) -> Term:
        attacked, fires = unit.hex == combat.hex, unit.id in firing
        return sums.defense_term(unit.id, at.type(unit), combat.mobile, restricted(at, unit), attacked, fires)

    return [*map(term, [*stack, *at.alive(combat.defense.fires)]), *sums.air_terms(combat.defense.air)]


def shift_terms(at: Situation, combat: Combat) -> list[Term]:
    """To the right is positive."""
    chemicals = (
        artillery.chemical_shift(at, side) if combat.support(side).chemicals else None
        for side in (combat.side, 1 - combat.side)
    )
    return ([] if combat.target else _ground_shifts(at, combat)) + sums.chemical_terms(*chemicals)


def _ground_shifts(at: Situation, combat: Combat) -> list[Term]:
    hex, attackers = combat.hex, at.alive(combat.attackers)
    return sums.ground_shifts(
        at.theatre.charts,
        surrounded=hex not in at.ground.cities and zones.surrounded(at, hex, combat.side, statics=False),
        hexes=len({unit.hex for unit in attackers}),
        obscured=combat.mobile and (at.state.fog or bool(combat.attack.smoke)),
        restricted=any(restricted(at, unit) for unit in at.at(hex)),
        town=hex in at.theatre.towns,
        across=[at.ground.links[unit.hex][hex].river for unit in attackers],
        engineer=_engineer(at, combat),
    )


def _engineer(at: Situation, combat: Combat) -> bool:
    return any(at.type(unit).engineer for unit in at.alive(combat.attackers))
