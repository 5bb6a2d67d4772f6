"""What each side has of air power and electronic warfare, and the markers that they leave on the map."""

from collections.abc import Iterable, Iterator

from engine.core.events import Piece
from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.fifth_corps import airheads
from engine.fifth_corps.scenario import PACT, SIDE_NAMES
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit


def air_points(at: Situation, side: Side) -> int:
    """14.11."""
    return at.state.sky.points if at.state.sky.superior == side else 0


def ew_pool(at: Situation, side: Side) -> str:
    """18.1: there is one allotment for a side's initial phase, and one for the rest of the turn."""
    return f"{SIDE_NAMES[side]} {'later' if at.state.phases > side else 'initial'}"


def ew_points(at: Situation, side: Side) -> int:
    return max(0, at.theatre.ew(side, at.state.turn) - at.state.sky.ew_spent.get(ew_pool(at, side), 0))


def interdiction(at: Situation, side: Side, hexes: Iterable[Hex]) -> int:
    """The Friction Points that a side's units would gain by entering these hexes (14.2, 14.22)."""
    sky = at.state.sky
    if not sky.interdiction or sky.superior == side:
        return 0
    return sum(sky.interdiction.get(label(hex), 0) for hex in set(hexes))


def casualties(at: Situation, unit: Unit) -> list[str]:
    """Who counts as lost when a unit is destroyed. Of substitutes, only the last does, as its parent."""
    conversions = at.state.sky.conversions
    for each in conversions:
        if unit.id in each.substitutes:
            each.substitutes.remove(unit.id)
            if each.substitutes:
                return []
            conversions.remove(each)
            return [each.parent]
    return [unit.id]


def markers(at: Situation) -> Iterator[tuple[Hex, Piece]]:
    sky, members = at.state.sky, at.theatre.members
    for hex, count in sky.interdiction.items():
        yield int(hex), Piece(sky.superior or PACT, "", "interdiction", (str(count),))
    for each in sky.conversions:
        if each.hex:
            yield each.hex, Piece(members[each.parent].side, "", "equipment", (each.parent,))
    for id, zone in sky.drops.items():
        yield zone, Piece(members[id].side, "", "drop", (id,))
    for target in sky.targets:
        yield parse_hex(target) or at.units[target].hex, Piece(PACT, "", "target")
    for airfield, side in airheads.held(at).items():
        yield airfield, Piece(side, "", "airhead")


def lines(at: Situation, settled: bool = True) -> list[str]:
    """How things stand, for a pane. Until the turn's air is `settled`, the state has the last turn's."""
    sky, turn, found = at.state.sky, at.state.turn, list[str]()
    if not settled:
        found.append("Air superiority is yet to be decided")
    elif sky.superior is None:
        found.append("Nobody has air superiority")
    else:
        left = f"{sky.points} of {counted(sky.allotment, 'Air Point')} left"
        found.append(f"{SIDE_NAMES[sky.superior]} air superiority: {left}")
    found += [f"Pact air supremacy lasts through turn {sky.supremacy}"] * (turn <= sky.supremacy)
    found += ["Ground fog"] * at.state.fog
    for side in SIDES:
        if allotted := at.theatre.ew(side, turn):
            later = f", and {allotted} more after its initial phase" * (at.state.phases <= side)
            found.append(f"{SIDE_NAMES[side]} EW Points: {ew_points(at, side)}{later}")
    found += [f"Interdiction in {hex}: {count} FP" for hex, count in sorted(sky.interdiction.items())]
    for side in SIDES:
        if hexes := [label(hex) for hex, holder in airheads.held(at).items() if holder == side]:
            idle = "" if airheads.operative(at, side) else " (not operative)"
            found.append(f"{SIDE_NAMES[side]} airheads: {' '.join(hexes)}{idle}")
    found += [f"{unit.id} is off the map, at {unit.level} FP" for unit in at.state.units if unit.off_map]
    for each in sky.conversions:
        equipment = f"in {label(each.hex)}" if each.hex else "destroyed"
        found.append(f"{each.parent} is airmobile as {', '.join(each.substitutes)}; equipment {equipment}")
    return found


def faults(at: Situation) -> Iterator[str]:
    """What is wrong with a state that was read from a file."""
    sky = at.state.sky
    aimed = [target for target in sky.targets if target not in at.units]
    hexes = [*map(parse_hex, [*sky.interdiction, *sky.airheads, *aimed]), *sky.drops.values()]
    if not all(hex in at.board.hexes for hex in hexes):
        yield "`sky` names a hex that is not in play"
    fielded = [*sky.drops, *sky.landed, *sky.dropped, *(each.parent for each in sky.conversions)]
    flying = [id for each in sky.conversions for id in each.substitutes]
    if not (at.theatre.contingent_of.keys() >= set(fielded) and at.units.keys() >= set(flying)):
        yield "`sky` names a unit that is not in this game"
