"""Who sets up in a stage, and where each counter may go (19.12). All of it can be asked of a view."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.air_and_armor.scenario import NATIONS
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT, others_in, stacking_refusal
from engine.air_and_armor.state import SET_UP_PHASE, Unit
from engine.air_and_armor.theatre import Contingent
from engine.air_and_armor.wording import force_place
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.wording import hexes

Area = frozenset[Hex]


class Debt(NamedTuple):
    """Steps that a force has yet to delete from these types (31.13)."""

    force: int
    steps: int
    among: tuple[str, ...]


def deploying(at: Situation, stage: int) -> list[Contingent]:
    wanted = at.theatre.setup[stage]
    side = at.theatre.side(wanted.side)
    return [c for c in at.theatre.contingents if c.side == side and c.areas and c.force.stage == wanted.name]


def members(at: Situation, contingent: Contingent) -> list[Unit]:
    return [unit for unit in at.of(contingent.side) if unit.force == contingent.number]


def to_set_up(at: Situation, stage: int) -> list[Unit]:
    def work_out() -> list[Unit]:
        return [unit for contingent in deploying(at, stage) for unit in members(at, contingent)]

    return at.recall(("to set up", stage), work_out)


def unplaced(at: Situation, stage: int) -> list[Unit]:
    """Those that must still be placed. An airmobile force may be held back (31.43)."""
    return [unit for unit in to_set_up(at, stage) if not unit.hex and not at.contingent(unit).force.by_air]


def strays(at: Situation, stage: int) -> list[Unit]:
    """Those whose brigade HQ has been moved away since they were placed (31.33)."""
    tied = (unit for unit in to_set_up(at, stage) if unit.hex and at.contingent(unit).force.near_headquarters)
    return [unit for unit in tied if _tether_refusal(at, unit, unit.hex)]


def cuts_left(at: Situation, stage: int) -> list[Debt]:
    debts = []
    for contingent in deploying(at, stage):
        for steps, among in contingent.cuts:
            held = sum(unit.steps for unit in members(at, contingent) if at.type(unit).key in among)
            if owed := steps - (sum(contingent.steps.get(key, 0) for key in among) - held):
                debts.append(Debt(contingent.number, owed, among))
    return debts


def _holding(at: Situation, contingent: Contingent, but: str = "") -> list[Area]:
    """The force's areas that hold every counter that it has placed."""
    placed = {unit.hex for unit in members(at, contingent) if unit.hex and unit.id != but}
    return [area for area in contingent.areas if placed <= area]


def _one_each(wishes: Sequence[Sequence[Area]], taken: tuple[Area, ...]) -> bool:
    return not wishes or any(_one_each(wishes[1:], (*taken, a)) for a in wishes[0] if a not in taken)


def open_areas(at: Situation, unit: Unit) -> list[Area]:
    """Those that its force may still choose. Areas overlap, so a choice stays open as long as it can."""
    contingent = at.contingent(unit)
    if len(contingent.areas) == 1:
        return list(contingent.areas)
    areas = _holding(at, contingent, but=unit.id)
    if not contingent.force.alone:
        return areas
    rivals = [
        _holding(at, other)
        for other in at.theatre.contingents
        if other.force.alone and other.side == unit.side and other is not contingent
    ]
    return [area for area in areas if _one_each(sorted(rivals, key=len), (area,))]  # 20.33


def ground_refusal(at: Situation, contingent: Contingent, hex: Hex) -> Refusal | None:
    """Why no counter of a force could be put in a hex, wherever the rest of its side stood."""
    force, enemy = contingent.force, 1 - contingent.side
    if not any(hex in area for area in contingent.areas):
        return Refusal("19.12", f"{label(hex)} is out of bounds: that force sets up {force_place(force)}.")
    if at.held_by(hex, enemy):
        return Refusal("8.16", f"{label(hex)} is held by the enemy.")
    if force.clear_of_enemy and hex in at.near(enemy):
        return Refusal(at.theatre.scenario.case, f"{label(hex)} is next to the enemy.")
    return None


def _brigade_hqs(at: Situation, unit: Unit) -> list[Hex]:
    kinds = ((hq.hex, at.type(hq)) for hq in at.on_map(unit.side))
    return [hex for hex, kind in kinds if kind.brigade_hq and kind.nation == at.type(unit).nation]


def _tether_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    limit, nation = at.contingent(unit).force.near_headquarters, at.type(unit).nation
    if not limit or any(at.grid.distance(hq, hex) <= limit for hq in _brigade_hqs(at, unit)):
        return None
    reason = f"{unit.id} sets up within {hexes(limit)} of a {NATIONS[nation]} brigade HQ that is on the map."
    return Refusal(at.theatre.scenario.case, reason)


def _room_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    """31.55: a force that appears on the first turn must find room."""
    theatre = at.theatre
    for other in theatre.contingents:
        force = other.force
        if force.appear and force.turn == theatre.scenario.first_turn and hex in theatre.area(force.appear):
            coming = sum(other.steps.values())
            stack = [unit, *others_in(at, hex, [unit])]
            if other.side != unit.side or coming + sum(each.steps for each in stack) > LIMIT:
                return Refusal(
                    theatre.scenario.case, f"{label(hex)} is kept for {coming} steps of {force.formation}."
                )
    return None


def place_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    contingent = at.contingent(unit)
    if refusal := ground_refusal(at, contingent, hex):
        return refusal
    if not any(hex in area for area in open_areas(at, unit)):
        rule = "one area, and no two such forces share one" if contingent.force.alone else "one area"
        reason = f"The whole force of {unit.id} sets up in {rule}. Recall counters to choose again."
        return Refusal(at.theatre.scenario.case, reason)
    return _tether_refusal(at, unit, hex) or _crowd_refusal(at, unit, hex)


def _crowd_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    return stacking_refusal(at, [unit], hex) or _room_refusal(at, unit, hex)


def _spoken_for(at: Situation) -> set[Hex]:
    """The only hexes that can have a `_crowd_refusal`."""
    kept = (at.theatre.area(each.force.appear) for each in at.theatre.contingents if each.force.appear)
    return at.recall("spoken for", lambda: set(at.stacks).union(*kept))


def places(at: Situation, unit: Unit) -> set[Hex]:
    """Every hex that has no `place_refusal`."""
    force, enemy = at.contingent(unit).force, at.front(1 - unit.side)
    hexes = set[Hex]().union(*open_areas(at, unit))
    hexes -= enemy.held
    if force.clear_of_enemy:
        hexes -= enemy.near
    if force.near_headquarters:
        hexes &= {hex for hq in _brigade_hqs(at, unit) for hex in at.grid.within(hq, force.near_headquarters)}
    hexes -= {hex for hex in hexes & _spoken_for(at) if _crowd_refusal(at, unit, hex)}
    return hexes


def can_place(at: Situation, unit: Unit) -> bool:
    """One hex is enough, and an area may hold a thousand."""
    if not at.contingent(unit).force.near_headquarters:
        taken, near = _spoken_for(at), at.near(1 - unit.side)
        for area in open_areas(at, unit):
            for hex in area:
                if hex not in taken and hex not in near:
                    return True
    return bool(places(at, unit))


def regrouping_refusal(at: Situation, unit: Unit, counter: str = "") -> Refusal | None:
    """Why steps may not leave a unit before play, for `counter` if that is given."""
    if at.state.phase != SET_UP_PHASE:
        return None
    kind, other = at.type(unit), at.units.get(counter)
    if size := at.contingent(unit).exactly.get(kind.key):
        return Refusal(at.theatre.scenario.case, f"{unit.id} starts with exactly {size} steps.")
    if other and other.force != unit.force:
        return Refusal("19.12", "Before play, steps stay with the force that the scenario gives them to.")
    return None
