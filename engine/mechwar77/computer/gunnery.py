"""The exact odds of a shot between two types of unit, and what they are worth."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.mechwar77 import procedure
from engine.mechwar77.combat import chances
from engine.mechwar77.computer.keeping import kept
from engine.mechwar77.counters import UnitType
from engine.mechwar77.events import Working
from engine.mechwar77.indirect_fire import faces_on_target
from engine.mechwar77.kit import Weapon
from engine.mechwar77.procedure import DESTROYED, Shelter
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import LOOSE, Task
from engine.mechwar77.theatre import Theatre

# The share of a unit's worth that each level of disruption is taken to cost it, given its chance to recover.
LOSS = (0.0, 0.2, 0.38, 0.58, 1.0)
PIN, DELAYED_PANIC = 0.02, 0.12
Spread = tuple[float, ...]  # the chance of each level, from none to destroyed


class Odds(NamedTuple):
    levels: Spread
    upset: float  # the worth of its Pin and (P) results
    halts: float  # the chance that the target loses its move
    harm: float  # the share of a fresh target's worth that it is expected to cost
    task: Task = "DF"
    word: str = ""
    depletes: float = 0.0


MISS = Odds((1.0, 0.0, 0.0, 0.0, 0.0), 0.0, 0.0, 0.0)


@kept(1024)
def odds_of(theatre: Theatre, column: int, modifier: int, helicopter: bool = False) -> Odds:
    faces = chances(theatre.charts, procedure.on_table(theatre.charts, Working(column, modifier=modifier)))
    added = Counter(procedure.levels([result]) for result in faces.elements())
    levels = tuple(added[level] / 6 for level in range(DESTROYED + 1))
    pins, panics = (0.0, 0.0) if helicopter else (faces["Pin"] / 6, faces["(P)"] / 6)  # 18.34
    upset = pins * PIN + panics * DELAYED_PANIC
    return Odds(levels, upset, 1 - levels[0] + pins + panics, loss(levels) + upset)


def loss(spread: Spread) -> float:
    return sum(chance * share for chance, share in zip(spread, LOSS, strict=True))


def standing_at(disruption: int) -> Spread:
    return tuple(float(level == disruption) for level in range(DESTROYED + 1))


@lru_cache(maxsize=8192)
def after(spread: Spread, added: Spread) -> Spread:
    """6.18: results add up."""
    total = [0.0] * len(spread)
    for level, chance in enumerate(spread):
        for more, likelihood in enumerate(added):
            total[min(DESTROYED, level + more)] += chance * likelihood
    return tuple(total)


@lru_cache(maxsize=8192)
def gain(spread: Spread, odds: Odds) -> float:
    """The share of its worth that one more attack costs a target that has taken `spread` already."""
    return loss(after(spread, odds.levels)) - loss(spread) + odds.upset * spread[0]


@kept(8192)
def cover_in(theatre: Theatre, hex: Hex, inside: bool) -> str:
    kinds = [*sorted(theatre.board.terrain[hex]), *["improved position"] * inside]
    return theatre.ground.best_cover(kinds)[0]


@kept(4)
def _walled(theatre: Theatre) -> frozenset[Hex]:
    """The hexes with a hexside that shelters them: only for those need a line be traced."""
    sides = theatre.board.features.items()
    return frozenset(hex for (hex, _), kinds in sides if theatre.ground.best_cover(kinds)[1])


@kept(1 << 13)
def _hexside(theatre: Theatre, start: Hex, end: Hex) -> str:
    return theatre.ground.best_cover(theatre.ground.hexside_cover(start, end))[0]


@kept(1 << 14)
def _wet(theatre: Theatre, start: Hex, end: Hex) -> bool:
    return theatre.ground.wet(start, end)


@kept(1 << 15)
def shot(
    theatre: Theatre,
    firer: UnitType,
    depleted: bool,
    start: Hex,
    target: UnitType,
    end: Hex,
    inside: bool = False,
    smoke: bool = False,
    moving: bool = False,
) -> Odds:
    """The best aimed shot from one hex into another, if the firer can see its target."""
    distance = max(1, theatre.board.grid.distance(start, end))
    if distance > firer.longest_range:
        return MISS
    hexside = _hexside(theatre, start, end) if end in _walled(theatre) and start != end else ""
    cover = cover_in(theatre, end, inside)
    for odds in _shots(theatre, firer, depleted, target, distance, cover, hexside, smoke, moving):
        if not (odds.word == "G" and _wet(theatre, start, end)):  # 6.25
            return odds
    return MISS


@kept(1 << 14)
def _shots(
    theatre: Theatre,
    firer: UnitType,
    depleted: bool,
    target: UnitType,
    distance: int,
    cover: str,
    hexside: str,
    smoke: bool,
    moving: bool,
) -> list[Odds]:
    """Best first; of two that are equal, the one that spends no missiles."""
    shelter = Shelter(moving, [cover] * bool(cover), smoke, lambda: [hexside] * bool(hexside))
    found = []
    for word, weapon in procedure.armament(firer, depleted, mounted=False).items():
        task: Task = "CA" if weapon.cls == "R" and target.hard and not target.helicopter else "DF"
        reach = firer.counter.assault_range if task == "CA" else weapon.range
        if word == LOOSE or not weapon.minimum_range <= distance <= reach:
            continue
        source = None if firer.indirect else firer
        working = procedure.attack(theatre.charts, source, weapon, word, target, distance, shelter)
        if isinstance(working, Working) and not procedure.class_refusal(firer, weapon, task, target):
            checked = procedure.checks_ammunition(weapon, target.helicopter)
            depletes = 1.0 if weapon.one_shot else checked * weapon.depletion / 6
            odds = odds_of(theatre, working.column, working.modifier, target.helicopter)
            found.append(odds._replace(task=task, word=word, depletes=depletes))
    return sorted(found, key=lambda odds: (-odds.harm, odds.depletes))


@kept(4096)
def harm_at(theatre: Theatre, firer: UnitType, depleted: bool, target: UnitType, distance: int) -> float:
    """Of a shot at a target in the open."""
    shots = _shots(theatre, firer, depleted, target, distance, "", "", False, False)
    return shots[0].harm if shots else 0.0


def scatter(at: Situation, side: Side, aim: Hex, air: bool = False) -> list[tuple[Hex, float]]:
    """6.48: where a side's shells may fall, and the chance of each hex."""
    true = faces_on_target(at, side, air) / 6
    return [(aim, true), *((hex, (1 - true) / 6) for hex in at.grid.around(aim))]


@kept(4096)
def shell(theatre: Theatre, strength: int, pattern: str, target: UnitType, cover: str) -> Odds:
    """H fire that lands on its target."""
    shelter = Shelter(hex=[cover] * bool(cover))
    working = procedure.attack(theatre.charts, None, Weapon(strength, "H", 0), pattern, target, 0, shelter)
    if not isinstance(working, Working):
        return MISS
    return odds_of(theatre, working.column, working.modifier, target.helicopter)


def odds_words(spread: Spread) -> str:
    return f"{spread[DESTROYED]:.0%} to destroy it, {1 - spread[0]:.0%} to disrupt it or worse"
