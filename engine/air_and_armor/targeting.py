"""Who may strike a hex (25.1), and what a fire strike may be expected to do. All can be asked of a view."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.air_and_armor import acquisition, aviation, firepower, sums, support
from engine.air_and_armor.artillery import gun_refusal, guns
from engine.air_and_armor.command import headquarters, in_range
from engine.air_and_armor.play import D10
from engine.air_and_armor.scenario import NATIONS, NATO, Nation
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import Sortie, Unit
from engine.core.board import Board
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label


class Outlook(NamedTuple):
    """Averages over every die, by the steps that are known or were last seen."""

    strength: float
    acquisition: float
    hits: float
    steps: float  # eliminated, if the target is not disrupted


def targets(at: Situation, side: Side) -> list[Hex]:
    """25.11."""
    return sorted(at.front(1 - side).held.difference(at.state.struck))


def _takes_part(at: Situation, unit: Unit) -> bool:
    """25.14, for a gun or for the HQ that directs it."""
    kind = at.type(unit)
    if not at.state.acting:  # 31.66: before play, only aircraft strike
        return False
    if unit.side == NATO:
        return kind.nation == support.acting_nation(at)
    return kind.formation == at.state.acting or (kind.army_level and kind.artillery)


def directors(at: Situation, battery: Sequence[Unit]) -> list[Unit]:
    """The HQs that have all these guns in command range."""
    able = (hq for hq in headquarters(at, battery[0].side) if _takes_part(at, hq))
    return [hq for hq in able if all(in_range(at, hq, gun) for gun in battery)]


def battery_refusal(at: Situation, battery: Sequence[Unit], hex: Hex) -> Refusal | None:
    """Why these guns may not strike a hex together (25.14)."""
    for gun in battery:
        if not at.type(gun).artillery or not gun.hex:
            return Refusal("25.14", f"{gun.id} is not artillery on the map.")
        if not _takes_part(at, gun):
            whose = "nationality" if gun.side == NATO else "division, nor of the army"
            return Refusal("25.14", f"{gun.id} is not of the active {whose}.")
        if at.grid.distance(gun.hex, hex) < 2:
            return Refusal("25.14", f"{gun.id} is too close to {label(hex)} for indirect fire.")
        if refusal := gun_refusal(at, gun, [hex]):
            return refusal
    if battery and not directors(at, battery):
        names = ", ".join(gun.id for gun in battery)
        return Refusal("25.14", f"No one HQ that may direct the strike has {names} in command range.")
    return None


@lru_cache(maxsize=64)
def _ring(board: Board, hex: Hex, reach: int) -> frozenset[Hex]:
    return board.hexes.intersection(board.grid.within(hex, reach)).difference([hex], board.neighbours(hex))


def fields_of_fire(at: Situation, guns: Iterable[Unit]) -> Iterator[frozenset[Hex]]:
    """The hexes that each could strike. One that can fire at a hex in its range can at all of them."""
    for gun in guns:
        ring = _ring(at.board, gun.hex, at.type(gun).range)
        if ring and not battery_refusal(at, [gun], next(iter(ring))):
            yield ring


def unfired(at: Situation, side: Side) -> list[Unit]:
    """The guns on the map that belong in this Strike Segment, and have yet to fire."""

    def work_out() -> list[Unit]:
        return (
            [gun for gun in guns(at, side) if not gun.fired and _takes_part(at, gun)]
            if at.state.acting
            else []
        )

    return at.recall(("unfired", side), work_out)


def strike_guns(at: Situation, side: Side, hex: Hex) -> list[Unit]:
    """Those that could each strike a hex."""
    return [gun for gun in guns(at, side) if not battery_refusal(at, [gun], hex)]


def gun_strength(at: Situation, battery: Sequence[Unit], hex: Hex) -> float:
    return sum(firepower.indirect_strength(at, gun, free_steps(at, gun), [hex], False) for gun in battery)


def helicopter_types(at: Situation, side: Side) -> list[str]:
    """25.13. None flies before play, when no formation is active (31.66)."""
    if not at.state.acting:
        return []
    counters, nation = at.theatre.kit.counters.helicopters, support.acting_nation(at)
    display = support.helicopters(at, side)
    return [name for name, flight in display.items() if flight.ready and counters[name].nation == nation]


def air_nation(at: Situation, side: Side) -> Nation:
    """The active formation's; before play, the one with most air points."""
    if at.state.acting:
        return support.acting_nation(at)
    return max(support.nations(at, side), key=lambda nation: support.points_left(at, side, "air", nation))


def air_price(at: Situation, extra: bool) -> int:
    return 1 + at.night + extra  # 25.32


def air_refusal(at: Situation, side: Side, extra: bool) -> Refusal | None:
    nation, price = air_nation(at, side), air_price(at, extra)
    if price > (left := support.air_left_this_turn(at, side, nation)):
        return Refusal(
            "25.32", f"That takes {price} {NATIONS[nation]} air points, and this turn allows {left}."
        )
    return None


def air_call(at: Situation, side: Side, nation: Nation, extra: bool, die: int) -> tuple[str, int]:
    return sums.air_call(at.theatre.charts, nation, die, at.state.tallies[side].air_hits, extra)


def air_calls(at: Situation, side: Side, nation: Nation, extra: bool) -> list[tuple[str, int]]:
    return [air_call(at, side, nation, extra, die) for die in D10]


def approaches(
    at: Situation, side: Side, aircraft: str, steps: int, hex: Hex, escorted: bool
) -> list[Sortie]:
    """Each way in which an air unit may attack (25.34, 25.35), from the safest hex for it."""
    nation = air_nation(at, side)
    ways = [Sortie(side, aircraft, nation, steps, hex, False, "low")]
    if not escorted:
        ways.append(Sortie(side, aircraft, nation, steps, hex, False, "high"))
        ways += [Sortie(side, aircraft, nation, steps, hex, True, way.altitude) for way in ways]
    ways = [way for way in ways if aviation.profile(at, way)]
    for way in ways:
        if way.altitude == "low":
            way.hex = aviation.stations(at, way, [hex])[0]
    return ways


def hits(at: Situation, strength: int, die: int, acquired: bool) -> int:
    return sums.strike_hits(at.theatre.charts, strength, die, acquired)


def expected_hits(at: Situation, strength: int, acquisition_chance: float) -> float:
    seen, blind = (sum(hits(at, strength, die, each) for die in D10) / len(D10) for each in (True, False))
    return acquisition_chance * seen + (1 - acquisition_chance) * blind


def outlook(
    at: Situation,
    side: Side,
    hex: Hex,
    guns: Sequence[Unit] = (),
    helicopter: str = "",
    air: bool = False,
    extra: bool = False,
) -> Outlook:
    """It supposes every ready helicopter step, and whichever mode and altitude bring most fire."""
    strength, opposed = gun_strength(at, guns, hex), bool(at.state.acting)
    if helicopter:
        steps, nation = support.helicopters(at, side)[helicopter].ready, support.acting_nation(at)
        modes = [Sortie(side, helicopter, nation, steps, hex, standoff) for standoff in (False, True)]
        for sortie in modes:
            sortie.hex = aviation.stations(at, sortie, [hex])[0]
        strength += max(aviation.expected_strength(at, sortie, [hex]) for sortie in modes)
    if air:
        calls = air_calls(at, side, air_nation(at, side), extra)
        for call in dict.fromkeys(calls):
            ways = approaches(at, side, *call, hex, bool(helicopter))
            best = max(aviation.expected_strength(at, way, [hex], opposed) for way in ways)
            strength += best * calls.count(call) / len(calls)
    chance, whole = acquisition.chance(at, side, hex) if opposed else 1.0, int(strength)
    toll = firepower.Toll(at, [unit for unit in at.at(hex) if not unit.dummy], hex, False)
    if not opposed:  # 31.66: in barracks, only the alert get defense from terrain
        alert = at.theatre.ids(next((stage.alert for stage in at.theatre.setup if stage.do == "strike"), ()))
        kinds = {id: at.type(unit) for id, unit in toll.units.items()}
        toll.defense |= {id: kind.defense for id, kind in kinds.items() if kind.formation not in alert}
    killed = chance * toll.expected(whole) + (1 - chance) * toll.expected(whole // 2)
    return Outlook(strength, chance, expected_hits(at, whole, chance), killed)
