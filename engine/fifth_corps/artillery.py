"""Which artillery may take part in a combat, and how (11.1 to 11.4, 11.6)."""

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.fifth_corps import helicopters
from engine.fifth_corps.operations import restricted
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import mixed
from engine.fifth_corps.state import Combat, Unit


def defenders(at: Situation, combat: Combat) -> list[Unit]:
    return at.alive([combat.target]) if combat.target else list(at.at(combat.hex))


def engaged(at: Situation, combat: Combat, side: Side) -> list[Unit]:
    """A side's line units in the combat."""
    return at.alive(combat.attackers) if side == combat.side else at.line(defenders(at, combat))


def direct(at: Situation, combat: Combat, unit: Unit) -> bool:
    """Whether it is artillery stacked with a line unit that is in the combat (11.1)."""
    return at.type(unit).artillery and any(other.hex == unit.hex for other in engaged(at, combat, unit.side))


def readiness_refusal(at: Situation, unit: Unit, cost: int = 1) -> Refusal | None:
    """Why it may not fire at all, for `cost` Friction Points."""
    if restricted(at, unit):
        return Refusal("36.61", f"{unit.id} is not yet mobilized.")
    if unit.silenced:
        return Refusal("11.55", f"{unit.id} has been silenced for this phase.")
    if cost > at.room(unit):
        return Refusal("11.33", f"{unit.id} has {unit.level} FP, and cannot gain {cost} more.")
    return None


def firing_in_place(at: Situation, combat: Combat) -> list[Unit]:
    """The artillery and helicopters under attack that must fire, and so gain a point (11.1, 9.22)."""
    stack = defenders(at, combat)
    guns = [unit for unit in stack if not at.type(unit).line and not readiness_refusal(at, unit)]
    return guns if at.line(stack) else []


def firing_cost(at: Situation, combat: Combat, unit: Unit) -> int:
    """The Friction Points that it will gain for its fire, chemicals and smoke (9.22, 11.32, 11.61)."""
    support = combat.support(unit.side)
    fire = support.fires.get(unit.id, 0) or unit in firing_in_place(at, combat)
    return fire + (unit.id in support.releasers())


def due(combat: Combat, unit: Unit) -> int:
    """The point of 9.21 that it gains before it can fire, when other units' attack ends its own move."""
    return unit.owes and unit.id not in combat.company


def in_range(at: Situation, unit: Unit) -> list[Hex]:
    """11.21."""
    hexes = at.grid.within(unit.hex, at.type(unit).range) if unit.hex else []
    return [hex for hex in hexes if hex != unit.hex and hex in at.board.hexes]


def coverage(at: Situation, side: Side) -> dict[Hex, list[Unit]]:
    """The hexes in range of a side's artillery that is fit to fire, each with those units."""
    found: dict[Hex, list[Unit]] = {}
    for unit in at.on_map(side):
        if at.type(unit).artillery and not readiness_refusal(at, unit):
            for hex in in_range(at, unit):
                found.setdefault(hex, []).append(unit)
    return found


def range_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    distance, most = at.grid.distance(unit.hex, hex), at.type(unit).range
    return (
        Refusal("11.21", f"{unit.id} is {distance} hexes off; its range is {most}.")
        if distance > most
        else None
    )


def allegiance_refusal(at: Situation, combat: Combat, unit: Unit) -> Refusal | None:
    """Divisional support is for its own division in the Pact, and for its own nationality in NATO."""
    own, helped = at.member(unit), [at.member(each) for each in engaged(at, combat, unit.side)]
    if unit.side == PACT:
        if own.division and any(each.division not in ("", own.division) for each in helped):
            return Refusal("11.23", f"{unit.id} supports its own division only.")
        alone = [] if helped else [each for each in at.at(combat.hex) if at.type(each).airborne]
        if own.division and any(at.member(each).division != own.division for each in alone):
            return Refusal("15.42", f"{unit.id} belongs to a division, and not to the airborne one.")
    elif combat.side == PACT and mixed(at, at.at(combat.hex)):
        return Refusal("8.85", "A stack of two nationalities gets no support from outside its hex.")
    elif own.division and any(each.nation != own.nation for each in helped):
        return Refusal("11.24", f"{unit.id} supports its own nationality only.")
    return None


def _division_refusal(at: Situation, combat: Combat, unit: Unit) -> Refusal | None:
    """Beyond 11.23, the Pact's guns keep to a division only in a multi-hex attack, or for airborne units."""
    if not unit.side == combat.side == PACT:
        return None
    attackers, own = at.alive(combat.attackers), at.member(unit).division
    strangers = [
        each
        for each in (*attackers, *at.alive(combat.attack.fires))
        if own and at.member(each).division not in ("", own) and not at.type(each).helicopter
    ]
    if strangers and len({each.hex for each in attackers}) > 1:
        return Refusal("8.33", f"{unit.id} is not of the same division as {strangers[0].id}.")
    if any(at.type(each).airborne for each in at.line(strangers)):
        return Refusal("15.42", f"{unit.id} belongs to a division, and not to the airborne one.")
    return None


def _position_refusal(at: Situation, combat: Combat, unit: Unit) -> Refusal | None:
    """What fire and releasing have in common (11.41)."""
    if at.type(unit).helicopter:
        return Refusal("12.14", "Helicopters release neither chemicals nor smoke.")
    if not at.type(unit).artillery or not unit.hex:
        return Refusal("11.0", f"{unit.id} is not an artillery unit on the map.")
    if direct(at, combat, unit):
        return _division_refusal(at, combat, unit)
    if unit.hex == combat.hex:
        return Refusal("11.13", f"{unit.id} is under attack with no line unit to cover it.")
    if refusal := range_refusal(at, unit, combat.hex):
        return refusal
    involved = {each.id for each in engaged(at, combat, 1 - unit.side)}
    if any(each.id not in involved for each in at.zone(1 - unit.side).get(unit.hex, ())):
        return Refusal("11.22", f"{unit.id} is in the zone of control of a unit outside this combat.")
    return allegiance_refusal(at, combat, unit) or _division_refusal(at, combat, unit)


def multiple_refusal(at: Situation, combat: Combat, unit: Unit, multiple: int) -> Refusal | None:
    if multiple > 1 and not at.type(unit).rocket:
        return Refusal("11.61", f"{unit.id} is not rocket artillery.")
    if multiple > 1 and (unit.side != combat.side or combat.mobile):
        return Refusal("11.62", "Rockets are multiplied only in a normal attack or in counterbattery fire.")
    return None


def fire_refusal(at: Situation, combat: Combat, unit: Unit, multiple: int = 1) -> Refusal | None:
    if at.type(unit).helicopter:
        return (
            helicopters.reach_refusal(at, combat, unit)
            or multiple_refusal(at, combat, unit, multiple)
            or (allegiance_refusal(at, combat, unit) if unit.side == NATO else None)  # 12.14
            or readiness_refusal(at, unit, 1 + due(combat, unit))
        )
    if refusal := _position_refusal(at, combat, unit) or multiple_refusal(at, combat, unit, multiple):
        return refusal
    if unit.hex == combat.hex:
        return Refusal("11.1", f"{unit.id} is under attack, and fires without being told.")
    if unit.side == PACT and not direct(at, combat, unit):
        if at.line(at.at(unit.hex)):
            return Refusal("11.23", f"{unit.id} is stacked with a line unit.")
        if combat.side == PACT and combat.kind != "prepared":
            return Refusal("11.23", "The Pact's indirect fire supports prepared attacks only.")
    releasing = unit.id in combat.support(unit.side).releasers()
    return readiness_refusal(at, unit, multiple + releasing + due(combat, unit))


def release_refusal(at: Situation, combat: Combat, unit: Unit) -> Refusal | None:
    """Why it may release neither chemicals nor smoke."""
    firing = combat.support(unit.side).fires.get(unit.id, 0) + (unit.hex == combat.hex)
    return _position_refusal(at, combat, unit) or readiness_refusal(at, unit, firing + 1 + due(combat, unit))


def chemical_shift(at: Situation, side: Side) -> int:
    """11.43, 36.52."""
    turn = at.state.turn
    held_back = at.theatre.armies[side].chemicals_once and at.state.tallies[side].chemical_turn != turn
    return 0 if held_back else at.theatre.chemicals(side, turn)


def chemicals_refusal(at: Situation, combat: Combat, side: Side) -> Refusal | None:
    """Why a side may use none in this combat, whatever releases them."""
    if not chemical_shift(at, side):
        return Refusal("11.43", "You may not use chemicals this turn.")
    gassed = [combat.hex, *(unit.hex for unit in at.alive(combat.attackers) if unit.side != side)]
    if side == NATO and not at.ground.cities.isdisjoint(gassed):
        return Refusal("11.48", "NATO releases no chemicals into a city.")
    return None


def gassers(at: Situation, combat: Combat, side: Side) -> list[Unit]:
    """The units that could release chemicals."""
    units = [] if chemicals_refusal(at, combat, side) else within_range(at, combat, side)
    return [unit for unit in units if at.type(unit).artillery and not release_refusal(at, combat, unit)]


def smoke_refusal(at: Situation, combat: Combat, side: Side) -> Refusal | None:
    if side != combat.side or not combat.mobile or at.state.fog:
        return Refusal("11.44", "Smoke helps only a mobile attack, and only when there is no fog.")
    return None


def available(at: Situation, combat: Combat, side: Side) -> list[Unit]:
    """The units that could be told to fire."""
    return [unit for unit in within_range(at, combat, side) if not fire_refusal(at, combat, unit)]


def groupings(at: Situation, combat: Combat) -> list[list[Unit]]:
    """The largest sets of the attacker's guns that may fire together (8.33)."""
    units = available(at, combat, combat.side)
    if combat.side != PACT or len({unit.hex for unit in at.alive(combat.attackers)}) == 1:
        return [units]
    bound = {unit.id: at.member(unit).division * at.type(unit).artillery for unit in units}
    divisions = sorted(set(bound.values())) or [""]
    return [[unit for unit in units if bound[unit.id] in ("", division)] for division in divisions]


def within_range(at: Situation, combat: Combat, side: Side) -> list[Unit]:
    """A quick sieve, before the rules that word a refusal."""
    guns, distance = at.having(side, "range"), at.grid.distance
    return [gun for gun in guns if gun.off_map or distance(gun.hex, combat.hex) <= at.type(gun).range]
