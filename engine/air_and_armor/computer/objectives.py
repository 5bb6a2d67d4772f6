"""What a scenario's awards ask of each side, as ground to reach, to hold and to cut."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.scenario import Award
from engine.air_and_armor.theatre import Theatre
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.paths import reach

DECISIVE = 20  # what a decisive victory counts as, in points


class Run(NamedTuple):
    """Ground that a side scores for reaching."""

    award: Award
    hexes: frozenset[Hex]
    exits: bool
    a_step: float
    once: float  # for getting anybody there
    only: frozenset[str]

    def open_to(self, kind: UnitType, shattered: Collection[str]) -> bool:
        """A shattered regiment no longer counts as one (31.67)."""
        return self.suits(kind) and not (self.award.count == "regiments in" and kind.parent in shattered)

    def suits(self, kind: UnitType) -> bool:
        named = not self.only or not self.only.isdisjoint({kind.formation, kind.parent})
        whole = self.award.count != "regiments in" or (bool(kind.parent) and not kind.dtb)
        flies = kind.airmobile and (not self.award.airmobile or self.award.count == "regiments in")
        return named and whole and not flies


class Lifeline(NamedTuple):
    """A line of communication that its owner wants open, and the enemy cut."""

    owner: Side
    cities: frozenset[Hex]
    sources: frozenset[Hex]
    a_hex: float
    once: float


class Objectives:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre
        self.runs: tuple[list[Run], list[Run]] = ([], [])
        self.cities: dict[Hex, float] = {}  # the swing when a hex changes hands
        self.footholds: list[tuple[Side, frozenset[Hex], float]] = []  # for holding any of these
        self.lifelines: list[Lifeline] = []
        self.step_points = [0.0, 0.0]  # what each side's loss of a step gives away
        self.shatter_points = [0.0, 0.0]
        self.withheld: set[str] = set()  # formations that score by staying off the map
        for award in theatre.scenario.victory.awards:
            self._read(award)

    def _read(self, award: Award) -> None:
        of, points = self.theatre.side(award.of), DECISIVE if award.decisive else award.points
        each, once = (points, 0) if award.when == "each" else (0, points)
        wanted = (award.side == award.of) != (award.when == "none")
        match award.count:
            case "steps eliminated":
                self.step_points[of] += each
            case "shattered" | "unshattered":
                self.shatter_points[of] += each
            case "steps taken" if not wanted:
                self.withheld |= self.theatre.ids(award.formations)
            case "hexes held":
                self._read_cities(award, of, each, once)
            case "steps exited" | "steps in" | "regiments in" | "crossings":
                self._read_run(award, of, wanted, each, once)

    def _read_run(self, award: Award, of: Side, wanted: bool, each: float, once: float) -> None:
        theatre, exits = self.theatre, award.count != "crossings" and not award.area
        hexes = theatre.area(theatre.armies[of].exit if exits else award.area)
        if award.count == "crossings":
            hexes = self._far_bank(award, of)
        elif not wanted:
            hexes, wanted = theatre.board.hexes - hexes, not exits
        if award.count == "regiments in":
            each, once = 0, each + once
        if wanted and hexes:
            self.runs[of].append(Run(award, hexes, exits, each, once, theatre.ids(award.formations)))

    def _far_bank(self, award: Award, of: Side) -> frozenset[Hex]:
        theatre = self.theatre
        homes = (each.entries.union(*each.areas) for each in theatre.contingents if each.side == of)
        home = sorted(next(filter(None, homes), theatre.board.hexes))
        river = theatre.hexsides(award.reach)

        def steps(hex: Hex) -> list[tuple[Hex, int]]:
            return [
                (to, 1) for to in theatre.board.neighbours(hex) if (min(hex, to), max(hex, to)) not in river
            ]

        dry = reach({home[len(home) // 2]: 0}, steps).costs
        return frozenset(max(pair, key=lambda hex: dry.get(hex, len(dry))) for pair in river)

    def _read_cities(self, award: Award, of: Side, each: float, once: float) -> None:
        cities = self.theatre.cities & self.theatre.area(award.area or "anywhere")
        for hex in sorted(cities):
            self.cities[hex] = self.cities.get(hex, 0) + each * (not award.cut) + once / len(cities) / 4
        if once:
            self.footholds.append((of, cities, once))
        if award.line and cities:
            line = Lifeline(of, cities, self.theatre.area(award.line), each, once)
            for other in [other for other in self.lifelines if other[:3] == line[:3]]:
                self.lifelines.remove(other)
                line = line._replace(a_hex=line.a_hex + other.a_hex, once=line.once + other.once)
            self.lifelines.append(line)


objectives_of = lru_cache(maxsize=4)(Objectives)
