"""Who sees whom (11.14, 11.2, 11.4, 18.22)."""

from functools import lru_cache

from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Grid, Hex, label
from engine.core.lines import approach
from engine.mechwar77.masks import Mask
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Unit

CLOSE = 3  # 11.14: how near an observer must be to see into a town or woods
UNLIMITED = 999


def visibility(at: Situation) -> int:
    limits, turn = at.theatre.scenario.visibility, at.state.turn
    return limits[turn - 1] if turn <= len(limits) else UNLIMITED


@lru_cache(maxsize=512)
def close_to(grid: Grid, hex: Hex) -> frozenset[Hex]:
    return frozenset(grid.within(hex, CLOSE))


def line_of_sight(at: Situation, start: Hex, end: Hex) -> bool:
    fog = visibility(at)
    if fog != UNLIMITED and at.grid.distance(start, end) > fog:
        return False
    return at.theatre.sight.clear(start, end, at.state.smoke)


def visible_from(at: Situation, start: Hex, reach: int = UNLIMITED) -> list[Hex]:
    return at.theatre.masks.hexes(field_of_view(at, start, reach))


def field_of_view(at: Situation, start: Hex, reach: int = UNLIMITED) -> Mask:
    """The hexes within `reach` for which `line_of_sight` holds."""
    reach, seen = min(reach, visibility(at)), at.theatre.sight.field(start, at.state.smoke)
    return seen if reach == UNLIMITED else seen & at.theatre.masks.within(start, reach)


def sight_refusal(at: Situation, start: Hex, end: Hex) -> Refusal | None:
    """What stops a line of sight, in words."""
    if line_of_sight(at, start, end):
        return None
    if at.grid.distance(start, end) > visibility(at):
        return Refusal(at.theatre.scenario.case, f"Fog limits sight to {visibility(at)} hexes this turn.")
    obstacle = at.theatre.sight.obstacle(start, end, at.state.smoke)
    assert obstacle is not None
    smoke, chart = at.state.smoke, at.theatre.charts.terrain
    parts = [
        f"{'smoke' if hex in smoke else '/'.join(sorted(at.board.terrain[hex]))} in {label(hex)}"
        for hex in obstacle.hexes
    ] + [
        f"the {min(kind for kind in at.board.hexside(a, b) if chart[kind].blocks)} at {label(a)}/{label(b)}"
        for a, b in obstacle.hexsides
    ]
    case = "19.11" if any(hex in smoke for hex in obstacle.hexes) else "11.11"
    return Refusal(case, f"The line to {label(end)} is blocked by {' and '.join(parts)}.")


def in_cover(at: Situation, unit: Unit) -> bool:
    return unit.hex in at.theatre.ground.concealing and not at.type(unit).helicopter


def concealed_from(at: Situation, observer: Unit, target: Unit) -> bool:
    if not in_cover(at, target) or target.exposed or target.located or observer.id in target.seen_by:
        return False
    return at.grid.distance(observer.hex, target.hex) > CLOSE


def spots(at: Situation, observer: Unit, target: Unit) -> bool:
    """From the ground; a helicopter rises only to fire."""
    return not concealed_from(at, observer, target) and line_of_sight(at, observer.hex, target.hex)


def aim_refusal(at: Situation, firer: Unit, target: Unit, risen: bool = False) -> Refusal | None:
    """Why `firer` cannot see `target` to fire at it. `risen` says that a helicopter target is firing too."""
    distance = at.grid.distance(firer.hex, target.hex)
    if distance <= 1:
        return None  # 11.13, 18.23
    over_the_top = risen if at.type(target).helicopter else at.type(firer).helicopter
    if not over_the_top or distance > visibility(at):
        if refusal := sight_refusal(at, firer.hex, target.hex):
            return refusal
    elif in_cover(at, target):
        before = approach(at.grid, firer.hex, target.hex)
        if all(hex in at.theatre.ground.concealing for hex in before):
            return Refusal("18.22", f"{label(target.hex)} is screened by the town or woods in front of it.")
    if concealed_from(at, firer, target):
        return Refusal(
            "11.14", f"{at.name_of(firer)} has not spotted the unit in cover in {label(target.hex)}."
        )
    return None


def observers(at: Situation, side: Side) -> list[Unit]:
    return observers_among(at.on_map(side))


def observers_among(counters: list[Unit]) -> list[Unit]:
    """6.45: any state will do, but passengers and dummies see nothing."""
    return [unit for unit in counters if not unit.dummy]


def is_spotted_hex(at: Situation, side: Side, hex: Hex) -> bool:
    """Whether indirect fire may be called on `hex` (6.43, 6.78, 15.13)."""
    enemies = [unit for unit in at.at(hex) if unit.side != side]
    if any(enemy.located for enemy in enemies):
        return True
    for observer in observers(at, side):
        in_view = (
            hex not in at.theatre.ground.concealing
            or at.grid.distance(observer.hex, hex) <= CLOSE
            or any(not concealed_from(at, observer, enemy) for enemy in enemies)
        )
        if in_view and line_of_sight(at, observer.hex, hex):
            return True
    return False


def spotted_hexes(at: Situation, side: Side) -> Mask:
    """Every hex for which `is_spotted_hex` holds."""
    masks = at.theatre.masks
    # Any other enemy's hex is spotted exactly if it would be when empty.
    betrayed = (enemy for enemy in at.on_map(1 - side) if _has_shown_itself(at, enemy))
    spotted = masks.of(enemy.hex for enemy in betrayed if is_spotted_hex(at, side, enemy.hex))
    in_view = 0
    for hex in {observer.hex for observer in observers(at, side)}:
        seen = field_of_view(at, hex)
        in_view |= seen
        spotted |= seen & masks.within(hex, CLOSE)
    return spotted | (in_view & ~masks.of_area(at.theatre.ground.concealing))


def _has_shown_itself(at: Situation, unit: Unit) -> bool:
    if unit.hex not in at.theatre.ground.concealing:
        return unit.located
    return unit.located or unit.exposed or bool(unit.seen_by) or at.type(unit).helicopter
