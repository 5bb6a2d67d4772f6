"""The arithmetic of fire (11.3-11.5). All of it can be asked of a view."""

from collections.abc import Iterable, Sequence
from math import floor

from engine.air_and_armor import sums
from engine.air_and_armor.events import Share
from engine.air_and_armor.hazards import halvings
from engine.air_and_armor.kit import band
from engine.air_and_armor.play import D10
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import Mode, Unit
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex

Losses = sums.Losses


def hindrances(at: Situation, unit: Unit, target: Sequence[Hex], indirect: bool) -> list[str]:
    """What halves a unit's fire, once each, besides terrain."""
    return ["disrupted"] * unit.disrupted + halvings(at, unit, target, indirect)  # 25.63


def direct_share(
    at: Situation, unit: Unit, steps: int, target: Sequence[Hex], origin: Hex = NOWHERE
) -> Share:
    """11.34. Against a bridge, only the firer's own terrain counts."""
    kind, ground, origin = at.type(unit), at.ground, origin or unit.hex
    crossed = [ground.cover[origin]]
    if len(target) == 1:
        crossed += filter(None, (ground.cover[target[0]], ground.river(origin, target[0])))
    hindered = hindrances(at, unit, target, indirect=False)
    return sums.ground_share(at.theatre.charts, unit.id, steps, kind.fire, kind.infantry, crossed, hindered)


def indirect_strength(at: Situation, gun: Unit, steps: int, target: Sequence[Hex], blind: bool) -> float:
    """13.12: terrain has no effect, but the loss of every observer halves it (13.42)."""
    halved = blind + len(hindrances(at, gun, target, indirect=True))
    return sums.halved(steps, at.type(gun).fire, halved)


def total(shares: Iterable[Share]) -> int:
    return floor(sum(share.strength for share in shares))  # 11.37


def modifier(at: Situation, die: int) -> int:
    return band(at.theatre.charts.results, die).modifier


def hits(at: Situation, strength: int, die: int) -> int:
    return sums.hits(at.theatre.charts, strength, die)


def hit_spread(at: Situation, strength: int) -> list[int]:
    """The hits for each face of the die."""
    return [hits(at, strength, die) if strength else 0 for die in D10]


def may_fire(at: Situation, unit: Unit) -> bool:
    """11.25."""
    return not at.type(unit).hq and free_steps(at, unit) > 0


def firing_hexes(at: Situation, target: Sequence[Hex]) -> Sequence[Hex]:
    """From where a hex, or a bridge, can be fired at (11.22, 16.2)."""
    return at.board.neighbours(target[0]) if len(target) == 1 else target


def firers(at: Situation, side: Side, mode: Mode, target: Sequence[Hex]) -> list[Unit]:
    """The units that may fire directly at a hex, or at a bridge (11.8, 16.2)."""
    if mode in ("infiltration", "retreat"):
        units = at.zone(side).get(target[0], [])
        if mode == "infiltration":
            units = [unit for unit in units if not surprised(at, unit)]
    elif len(target) == 1:
        units = at.beside(target[0], side)
    else:
        units = [unit for hex in target for unit in at.at(hex) if unit.side == side]
    return [unit for unit in units if (unit.active or mode != "offensive") and may_fire(at, unit)]


def surprised(at: Situation, unit: Unit) -> bool:
    """31.46."""
    army = at.theatre.armies[unit.side]
    if not army.surprised or at.state.turn != at.theatre.scenario.first_turn:
        return False
    return at.type(unit).formation not in at.theatre.ids(army.alert)


def targets(at: Situation, mode: Mode, hex: Hex) -> list[Unit]:
    """The units of a hex that a fire can hurt (11.8)."""
    if mode == "offensive":
        return [unit for unit in at.at(hex) if unit.side != at.mission.side]
    if mode == "strike":
        return list(at.at(hex))
    if mode == "defensive":
        return [unit for unit in at.at(hex) if unit.active and (unit.stage or at.mission.objective)]
    return [unit for unit in at.at(hex) if unit.stage == "moving"]


def defense(at: Situation, unit: Unit, hex: Hex, offensive: bool) -> int:
    """Of one step, in that hex (11.53)."""
    kind, ground, strike = at.type(unit), at.ground, at.state.strike
    in_barracks = strike and strike.stage is not None and at.theatre.setup[strike.stage]  # 31.66
    if in_barracks and kind.formation not in at.theatre.ids(in_barracks.alert):
        return kind.defense
    names = [ground.cover[hex], *["hill"] * ground.hill(hex)]
    names += ["improved position"] * (hex in at.state.positions)
    return kind.defense + sums.cover_defense(at.theatre.charts, names, kind.infantry, offensive)


class Toll(sums.Absorbers):
    """The ways in which some units can absorb hits (11.55)."""

    def __init__(self, at: Situation, units: Sequence[Unit], hex: Hex, offensive: bool) -> None:
        self.at, self.units = at, {unit.id: unit for unit in units}
        steps = {unit.id: at.strength(unit) for unit in units}
        super().__init__(steps, {unit.id: defense(at, unit, hex, offensive) for unit in units})

    def expected(self, strength: int, absorbed: int = 0) -> float:
        spread = hit_spread(self.at, strength)
        return sum(self.most(each - absorbed) for each in spread) / len(spread)

    def best(self, hits: int, firepower_first: bool = False) -> Losses:
        """Most steps; then HQs, artillery and firepower."""

        def worth(losses: Losses) -> tuple[int, ...]:
            kinds = [self.at.type(self.units[id]) for id, steps in losses.items() for _ in range(steps)]
            fire = sum(kind.fire for kind in kinds)
            prizes = sum(kind.hq for kind in kinds), sum(kind.artillery for kind in kinds)
            return (fire * firepower_first, len(kinds), *prizes, fire)

        return max(self.options(hits), key=worth)


def infiltration_strength(at: Situation, side: Side, hex: Hex) -> int:
    """What `side` could fire at a stack leaving a hex, by the steps that are known or were last seen."""
    units = firers(at, side, "infiltration", [hex])
    return total(direct_share(at, unit, free_steps(at, unit), [hex]) for unit in units)
