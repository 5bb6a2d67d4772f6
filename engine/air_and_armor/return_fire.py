"""The defensive fire that an attack could draw (11.82), as far as the attacker can tell."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from engine.air_and_armor import artillery, aviation, firepower, helicopters, support
from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.firepower import Toll, direct_share, indirect_strength
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import Mission, Sortie, Unit
from engine.core.eyes import Side
from engine.core.hexes import Hex


class ReturnFire(NamedTuple):
    """At one hex of the attackers, with no reaction, jamming or flak."""

    toll: Toll
    direct: float  # by the steps that are known or were last seen
    guns: float  # the most that indirect fire could add,
    helicopter: float  # and a helicopter

    @property
    def least(self) -> int:
        return floor(self.direct)

    @property
    def most(self) -> int:
        return floor(self.direct + self.guns + self.helicopter)


def worst(
    view: Situation, posts: Mapping[str, Hex], target: Sequence[Hex], hexes: Iterable[Hex]
) -> ReturnFire:
    """In whichever of `hexes` a group that stood at `posts` could lose most."""
    side = view.units[next(iter(posts))].side
    units = [
        replace(unit, hex=posts[unit.id] or unit.hex, active=True) if unit.id in posts else unit
        for unit in view.state.units
    ]
    # Where the group will stand decides who observes it, and which guns are in its zones (13.32, 13.42).
    state = replace(view.state, units=units, mission=Mission(side, "hasty", list(target)))
    at = Situation(view.theatre, view.options, state)
    fires = (_fire_at(at, 1 - side, hex) for hex in sorted(hexes))
    return max(fires, key=lambda fire: (fire.toll.expected(fire.most), fire.most))


def _fire_at(at: Situation, side: Side, hex: Hex) -> ReturnFire:
    firers = firepower.firers(at, side, "defensive", [hex])
    direct = sum(direct_share(at, unit, free_steps(at, unit), [hex]).strength for unit in firers)
    toll = Toll(at, firepower.targets(at, "defensive", hex), hex, False)
    return ReturnFire(toll, direct, _guns(at, side, hex), _helicopter(at, side, hex))


def _guns(at: Situation, side: Side, hex: Hex) -> float:
    """One Pact unit (13.63); for NATO, all that one HQ of each nationality can coordinate (13.52)."""
    able = artillery.available(at, side, [hex])
    if side == PACT:
        return max((_heaviest(at, [gun], hex) for gun in able), default=0)
    batteries: dict[str, dict[str, list[Unit]]] = {}
    for gun in able:
        for hq in artillery.coordinators(at, gun, [hex]):
            batteries.setdefault(at.type(hq).nation, {}).setdefault(hq.id, []).append(gun)
    return sum(max(_heaviest(at, guns, hex) for guns in by_hq.values()) for by_hq in batteries.values())


def _heaviest(at: Situation, guns: Sequence[Unit], hex: Hex) -> float:
    """Their fire, if they hold every step of their kind that is not known to be elsewhere."""
    strength, taken = 0.0, dict[UnitType, int]()
    for gun in sorted(guns, key=lambda gun: len(firepower.hindrances(at, gun, [hex], indirect=True))):
        kind = at.type(gun)
        kin = at.theatre.alike[kind] if gun.side == NATO else [kind]  # those that share steps (6.21, 6.26)
        if gun.veiled:
            steps = min(kind.most_steps, _unseen_steps(at, kin) - taken.get(kin[0], 0))
            taken[kin[0]] = taken.get(kin[0], 0) + steps
        else:
            steps = free_steps(at, gun)
        strength += indirect_strength(at, gun, steps, [hex], blind=False)
    return strength


def _unseen_steps(at: Situation, kin: Sequence[UnitType]) -> int:
    """Those that the scenario has given so far, less those that are lost, gone or in sight."""
    side, keys = kin[0].side, {kind.key for kind in kin}
    tally = at.state.tallies[side]
    given = sum(at.theatre.contingents[force].steps.get(key, 0) for force in tally.released for key in keys)
    gone = sum(tally.lost.get(key, 0) for key in keys) + sum(x.steps for x in tally.exited if x.type in keys)
    return max(0, given - gone - sum(unit.steps for unit in at.of(side) if at.type(unit) in kin))


def _helicopter(at: Situation, side: Side, hex: Hex) -> float:
    """Every ready step of one type (23.21), in its stronger mode."""
    display, counters = support.helicopters(at, side), at.theatre.kit.counters.helicopters
    sorties = (
        Sortie(side, name, counters[name].nation, display[name].ready, hex, standoff)
        for name in helicopters.available(at, side)
        for standoff in (False, True)
    )
    return max((aviation.share(at, sortie, sortie.steps, [hex]).strength for sortie in sorties), default=0)
