"""The arithmetic of fire on bare figures, with no map: a game and the calculator both go through it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.air_and_armor.events import Share
from engine.air_and_armor.kit import DISTANT, AntiAircraft, Charts, band

Losses = dict[str, int]  # steps by unit
EXTRA_STEPS = 2  # of aircraft, for one more air point (25.32)


def halved(steps: int, fire: int, times: int) -> float:
    """Never to less than 1 a step."""
    return max(steps, steps * fire / (1 << times))


def _share(name: str, steps: int, fire: int, effects: Mapping[str, str], hindrances: Sequence[str]) -> Share:
    """`effects` are the terrain's, of which only the worst counts."""
    if close := [terrain for terrain, effect in effects.items() if effect == "1"]:
        return Share(name, steps, steps, fire, (f"1 a step for {close[0]}",))
    causes = [terrain for terrain, effect in effects.items() if effect == "H"][:1] + list(hindrances)
    reasons = tuple(f"halved for {cause}" for cause in causes)
    return Share(name, halved(steps, fire, len(causes)), steps, fire, reasons)


def ground_share(
    charts: Charts,
    name: str,
    steps: int,
    fire: int,
    infantry: bool,
    crossed: Iterable[str],
    hindrances: Sequence[str],
) -> Share:
    """11.34. `crossed` is the terrain of both hexes, and any river between them."""
    rows = {terrain: charts.terrain[terrain] for terrain in crossed}
    effects = {terrain: row.infantry_fire if infantry else row.other_fire for terrain, row in rows.items()}
    return _share(name, steps, fire, effects, hindrances)


def flying_share(
    charts: Charts, name: str, steps: int, fire: int, aircraft: bool, cover: str, in_the_dark: bool
) -> Share:
    """23.32, 23.33, 25.37: only the target's terrain counts, and a bridge has none."""
    row = charts.terrain.get(cover)
    effects = {cover: row.air_fire if aircraft else row.helicopter_fire} if row else {}
    return _share(name, steps, fire, effects, ["night"] * in_the_dark)


def hits(charts: Charts, strength: int, die: int) -> int:
    return max(0, strength // 2 + band(charts.results, die).modifier)  # 11.42


def strike_hits(charts: Charts, strength: int, die: int, acquired: bool) -> int:
    """25.51, 25.52."""
    return hits(charts, strength if acquired else strength // 2, die) if strength else 0


def bridge_hits(military: bool) -> int:
    return 3 if military else 6  # 28.23, 16.2


def cover_defense(charts: Charts, terrain: Iterable[str], infantry: bool, offensive: bool) -> int:
    """What the ground adds to the defense of each step (11.53)."""
    rows = (charts.terrain[name] for name in terrain)
    return sum((row.offensive_defense if offensive else row.other_defense)[not infantry] for row in rows)


def anti_aircraft(charts: Charts, strength: int, die: int, night: bool) -> AntiAircraft:
    return band(charts.anti_aircraft, die + strength + charts.anti_aircraft_modifiers["night"].value * night)


def air_call(charts: Charts, nation: str, die: int, air_hits: int, extra: bool) -> tuple[str, int]:
    """The aircraft, and its steps (24.33, 25.72)."""
    row = band(next(rows for each, rows in charts.air_calls.items() if each == nation), die - air_hits)
    return row.aircraft, row.steps + EXTRA_STEPS * extra


def acquisition_modifiers(
    charts: Charts, intelligence: int, position: bool, night: bool, distance: int
) -> dict[str, int]:
    """25.73."""
    applies = {"improved position": position, "night": night, "distant": distance > DISTANT}
    modifiers = {name: charts.acquisition_modifiers[name].value for name in applies if applies[name]}
    return {"intelligence": intelligence} | modifiers


class Absorbers:
    """The ways in which some steps can absorb hits (11.55). Both tables are by unit."""

    def __init__(self, steps: dict[str, int], defense: dict[str, int]) -> None:
        self.steps, self.defense = steps, defense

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

    def fullest(self, hits: int) -> list[Losses]:
        """25.62: the sets of steps that absorb the most hits."""
        options = self.options(hits)
        most = max(map(self.absorbed, options))
        return [losses for losses in options if self.absorbed(losses) == most]
