"""Turning counters up and down (11.5, 20.43), and keeping track of who has been spotted (11.14)."""

from collections.abc import Iterable

from engine.core.eyes import SIDES, Side
from engine.core.hexes import NOWHERE, Hex
from engine.mechwar77 import spotting
from engine.mechwar77.events import PositionChanged, Revealed
from engine.mechwar77.options import LIMITED_INTELLIGENCE
from engine.mechwar77.play import Play
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Unit, Veil


def first_veil(at: Situation, unit: Unit, arriving: bool) -> Veil:
    """How a counter lies when it is set up or comes on."""
    army = at.theatre.armies[unit.side]
    if at.type(unit).headquarters:
        return ""
    if army.counters == "hidden" and not arriving:
        return "hidden"
    face_down = army.counters in ("face down", "stay down") and at.state.turn < army.face_up_on
    return "face down" if face_down or unit.dummy or LIMITED_INTELLIGENCE in at.options else ""


def turn_up(play: Play, unit: Unit, case: str = "11.5") -> None:
    """Show a counter and its passenger to the enemy. A dummy leaves the game."""
    unit = play.carrier(unit) or unit
    side = play.sides[unit.side]
    if unit.veil == "hidden":  # 21.7
        case = play.theatre.scenario.case
    if unit.dummy and unit.hex:
        play.tell(Revealed(side, unit.hex, case, dummy=True))
        play.put(unit, NOWHERE)
        unit.status, unit.veil, unit.stage = "removed", "", ""
        play.state.tallies[unit.side].dummies_shown += 1
        return
    for each in play.with_passenger(unit):
        if each.veil:
            each.veil = ""
            play.tell(Revealed(f"{side} {play.name_of(each)}", each.hex, case))


def expose(play: Play, firer: Unit) -> None:
    """A unit that fires directly can be spotted from any distance (11.14)."""
    turn_up(play, firer)
    counter = play.carrier(firer) or firer
    counter.exposed, firer.exposed, firer.fired_on = True, True, play.state.turn
    counter.noticed = LIMITED_INTELLIGENCE in play.options
    play.note_shot()


def spot_with_passenger(play: Play, carrier: Unit) -> None:
    """6.78, 11.14: a unit stays spotted until it leaves its hex, and is fired at through its carrier."""
    if passenger := play.passenger(carrier):
        carrier.exposed |= passenger.exposed
        carrier.located |= passenger.located
        carrier.seen_by = tuple(sorted({*carrier.seen_by, *passenger.seen_by}))


def reveal_position(play: Play, hex: Hex, by: Side) -> None:
    position = play.position(hex, 1 - by)
    if position and position.secret:
        position.secret = False
        play.tell(PositionChanged(hex, lost=False))


def look_around(play: Play, unit: Unit, unseen: list[Unit] | None = None) -> list[Unit]:
    """Bring spotting up to date for a unit in a new hex. Returns the counters that must now turn up.

    `unseen`, the enemy's `veiled` counters, spares a long move from going through them all at every step.
    """
    enemies, watched = _of_interest(play, unit, unseen), bool(_watched(play, [unit]))
    enemies = _facing(play, unit, enemies if watched else _watched(play, enemies))
    if not enemies:
        return []
    found = [] if unit.dummy else [each for each in enemies if _watch(play, [unit], each)]
    return found + [unit] * (watched and _watch(play, spotting.observers_among(enemies), unit))


def look_everywhere(play: Play) -> None:
    found = []
    for side in SIDES:
        watchers = spotting.observers(play, 1 - side)
        for unit in _watched(play, play.on_map(side)):
            if (facing := _facing(play, unit, watchers)) and _watch(play, facing, unit):
                found.append(unit)
    turn_up_all(play, found)


def turn_up_all(play: Play, units: Iterable[Unit], case: str = "11.5") -> None:
    for unit in sorted(units, key=lambda unit: unit.hex):
        turn_up(play, unit, case)


def turn_down_unspotted(play: Play) -> None:
    if LIMITED_INTELLIGENCE not in play.options:
        return
    for side in SIDES:
        for unit in play.on_map(side):
            if not (unit.veil or unit.noticed or unit.located or play.type(unit).headquarters):
                for each in play.with_passenger(unit):
                    each.veil = "face down"
            unit.noticed = False


def veiled(play: Play, side: Side) -> list[Unit]:
    return [unit for unit in play.units[side].values() if unit.veil and unit.hex and not unit.carrier]


def _of_interest(play: Play, unit: Unit, unseen: list[Unit] | None) -> list[Unit]:
    """The enemies that could spot a unit or be spotted. Between face-up counters, only close ones matter."""
    if LIMITED_INTELLIGENCE in play.options or unit.veil or unseen is None:
        return play.on_map(1 - unit.side)
    close = spotting.close_to(play.grid, unit.hex)
    near = [each for hex in play.occupied() & close for each in play.at(hex) if each.side != unit.side]
    return near + [each for each in unseen if each.hex not in close]


def _watched(play: Play, units: list[Unit]) -> list[Unit]:
    """Those of one side's units about which `_watch` could find anything new."""
    cover = play.theatre.ground.concealing
    if LIMITED_INTELLIGENCE not in play.options:
        units = [u for u in units if u.veil or u.hex in cover]
    return [u for u in units if u.hex in cover or _is_sought(play, u)]


def _is_sought(play: Play, unit: Unit) -> bool:
    """Whether it would matter to spot the unit."""
    if unit.veil:
        return play.theatre.armies[unit.side].counters != "stay down"  # 22.1
    return LIMITED_INTELLIGENCE in play.options and not unit.noticed


def _facing(play: Play, unit: Unit, others: list[Unit]) -> list[Unit]:
    """Those that the terrain does not hide from `unit`."""
    hexes = play.theatre.sight.facing(unit.hex, [other.hex for other in others]) if others else ()
    return [other for other in others if other.hex in hexes] if hexes else []


def _watch(play: Play, watchers: list[Unit], target: Unit) -> bool:
    """Record who spots `target`, and say whether that turns it up."""
    distance = play.grid.distance
    if target.veil == "hidden":  # 21.7
        if not spotting.in_cover(play, target):
            return False  # it is not on the map until the enemy's first move is over
        watchers = [watcher for watcher in watchers if distance(watcher.hex, target.hex) <= 1]
    if spotting.in_cover(play, target):
        for watcher in watchers:
            near = distance(watcher.hex, target.hex) <= spotting.CLOSE and watcher.id not in target.seen_by
            if near and spotting.line_of_sight(play, watcher.hex, target.hex):
                target.seen_by = tuple(sorted([*target.seen_by, watcher.id]))
    if not (_is_sought(play, target) and any(spotting.spots(play, watcher, target) for watcher in watchers)):
        return False
    target.noticed = LIMITED_INTELLIGENCE in play.options
    return bool(target.veil)
