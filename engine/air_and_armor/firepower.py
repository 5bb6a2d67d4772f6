"""The arithmetic of fire (11.3-11.5). All of it can be asked of a view."""

from collections.abc import Iterable, Iterator, Sequence
from math import floor

from engine.air_and_armor.events import Share
from engine.air_and_armor.hazards import halvings
from engine.air_and_armor.kit import band
from engine.air_and_armor.play import D10
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import Mode, Unit
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex

Losses = dict[str, int]  # steps by unit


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
    rows = {name: ground.chart[name] for name in crossed}
    effects = {name: row.infantry_fire if kind.infantry else row.other_fire for name, row in rows.items()}
    if close := [name for name, effect in effects.items() if effect == "1"]:
        return Share(unit.id, steps, steps, kind.fire, (f"1 a step for {close[0]}",))
    halved = [name for name, effect in effects.items() if effect == "H"][:1]
    halved += hindrances(at, unit, target, indirect=False)
    strength = max(steps, steps * kind.fire / 2 ** len(halved))
    return Share(unit.id, strength, steps, kind.fire, tuple(f"halved for {name}" for name in halved))


def indirect_strength(at: Situation, gun: Unit, steps: int, target: Sequence[Hex], blind: bool) -> float:
    """13.12: terrain has no effect, but the loss of every observer halves it (13.42)."""
    halved = blind + len(hindrances(at, gun, target, indirect=True))
    return max(steps, steps * at.type(gun).fire / (1 << halved))


def total(shares: Iterable[Share]) -> int:
    return floor(sum(share.strength for share in shares))  # 11.37


def modifier(at: Situation, die: int) -> int:
    return band(at.theatre.charts.results, die).modifier


def hits(at: Situation, strength: int, die: int) -> int:
    return max(0, strength // 2 + modifier(at, die))  # 11.42


def hit_spread(at: Situation, strength: int) -> list[int]:
    """The hits for each face of the die."""
    return [hits(at, strength, die) if strength else 0 for die in D10]


def may_fire(at: Situation, unit: Unit) -> bool:
    """11.25."""
    return not at.type(unit).hq and free_steps(at, unit) > 0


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
    rows = (ground.chart[name] for name in names)
    column = 0 if kind.infantry else 1
    return kind.defense + sum((r.offensive_defense if offensive else r.other_defense)[column] for r in rows)


class Toll:
    """The ways in which some units can absorb hits (11.55)."""

    def __init__(self, at: Situation, units: Sequence[Unit], hex: Hex, offensive: bool) -> None:
        self.at, self.units = at, {unit.id: unit for unit in units}
        self.steps = {unit.id: at.strength(unit) for unit in units}
        self.defense = {unit.id: defense(at, unit, hex, offensive) for unit in units}

    def absorbed(self, losses: Losses) -> int:
        return sum(self.defense[id] * steps for id, steps in losses.items())

    def next_to_go(self, losses: Losses, hits: int) -> list[str]:
        """The units that could lose one more step."""
        left = hits - self.absorbed(losses)
        return [
            id for id, steps in self.steps.items() if steps > losses.get(id, 0) and self.defense[id] <= left
        ]

    def by_retreat(self) -> int:
        """The hits that a retreat absorbs (11.54)."""
        return max(self.defense.values(), default=0)

    def most(self, hits: int) -> int:
        """The most steps that these hits can eliminate."""
        killed = 0
        for id in sorted(self.steps, key=self.defense.__getitem__):
            steps = min(self.steps[id], max(0, hits) // self.defense[id])
            killed, hits = killed + steps, hits - steps * self.defense[id]
        return killed

    def expected(self, strength: int, absorbed: int = 0) -> float:
        spread = hit_spread(self.at, strength)
        return sum(self.most(each - absorbed) for each in spread) / len(spread)

    def options(self, hits: int) -> list[Losses]:
        """Every set of steps that fits, and leaves too few hits for one more."""

        def fitting(ids: list[str], left: int) -> Iterator[Losses]:
            if not ids:
                yield {}
                return
            id = ids[0]
            most = min(self.steps[id], left // self.defense[id])
            others = sum(self.steps[other] * self.defense[other] for other in ids[1:])
            for steps in range(most, -1, -1):
                if steps < most and left - steps * self.defense[id] - others >= self.defense[id]:
                    return
                for rest in fitting(ids[1:], left - steps * self.defense[id]):
                    yield {id: steps, **rest} if steps else rest

        return [each for each in fitting(list(self.steps), max(0, hits)) if not self.next_to_go(each, hits)]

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
