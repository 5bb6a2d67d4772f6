"""Types of unit and their counters (2.3, 6.1), and the steps of them that a scenario's forces hold."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from engine.air_and_armor.kit import Charts, Counter, Formation
from engine.air_and_armor.scenario import NATO, PACT, Army, Force, Nation
from engine.core.decisions import word
from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.hexes import parse_hex
from engine.core.names import match

MOST_STEPS = 9  # on one counter (6.14)
FLAK_PARTS = 6  # flak is counted in sixths, which hold both halves and thirds


def side_of(nation: Nation) -> Side:
    return PACT if nation == "WP" else NATO


class UnitType:
    """A line of a TO&E, and what the rules make of it in one scenario."""

    def __init__(
        self, designation: str, toe: Formation, name: str, counter: Counter, army: Army, charts: Charts
    ) -> None:
        self.designation, self.name, self.counter = designation, name, counter
        self.key = f"{designation} {name}"
        self.nation, self.side, self.kind = toe.nation, side_of(toe.nation), counter.kind
        self.ids = _ids(counter)
        self.counters = frozenset(self.ids)

        self.hq, self.artillery = self.kind == "hq", self.kind == "artillery"
        self.engineer, self.cavalry = self.kind == "engineer", self.kind == "cavalry"
        self.infantry = self.kind in ("infantry", "mech")  # the infantry columns of 8.8
        self.close_zone = self.infantry or self.cavalry or self.engineer  # reaches into "I" terrain (7.1)
        self.zones: tuple[str, ...] = () if self.hq else ("all", "I") if self.close_zone else ("all",)
        self.airmobile, self.on_foot = "airmobile" in counter.traits, "on foot" in counter.traits
        self.rocket, self.adm = "rocket" in counter.traits, "adm" in counter.traits
        self.advanced = self.engineer or self.airmobile  # 21.1

        self.values = counter.values
        self.family = (self.values, self.nation, self.kind, self.airmobile)  # what 6.21 wants to be alike
        first, *middle, self.defense = map(int, counter.values.split("-"))
        if bool(middle) != (self.hq or self.artillery):
            raise DataError(f"{self.key}: artillery and HQs have three values, and other units two.")
        self.fire, self.command = (0, first) if self.hq else (first, 0)
        self.range = middle[0] if middle else 0  # of its guns, or of its command

        detached = designation in army.independent or designation in army.attached
        self.formation = word(army.attached.get(designation, designation))
        # The brigade or regiment: what a plot, a reaction and a shatter check go by.
        self.parent = ""
        if not detached and toe.kind in ("brigade", "battalion"):
            self.parent = self.formation
        elif not detached and toe.kind == "division" and counter.regiment != "no":
            self.parent = word(name)
        self.independent = not self.parent
        self.dtb = counter.regiment == "DTB" and not detached
        self.army_level = self.side == PACT and toe.kind == "independent" and not detached  # 4.54
        self.brigade_hq = self.hq and toe.kind == "brigade"
        self.division_hq = self.hq and not self.brigade_hq
        self.decontaminates = self.division_hq and (self.side == PACT or "main" in counter.traits)  # 27.43
        self.counts_for_shatter = not (self.hq or self.artillery)  # 14.12
        self.most_steps = 1 if self.hq else MOST_STEPS  # 6.16

        if self.hq:
            flak = charts.flak["NATO brigade HQ" if self.brigade_hq and self.side == NATO else "other HQ"]
        else:
            flak = charts.flak["NATO step" if self.side == NATO else "Pact step"]
        self.flak = FLAK_PARTS * flak.strength // flak.steps  # for each step

    def __repr__(self) -> str:
        return f"<{self.key}>"


def _ids(counter: Counter) -> tuple[str, ...]:
    """Such as 1hq, 1t2 and 112a: one word each, and never to be taken for a hex."""
    stem = counter.id
    if counter.counters == 1 and parse_hex(stem) is None:
        return (word(stem),)
    endings = ascii_lowercase if stem[-1].isdigit() else "123456789"
    return tuple(word(stem + ending) for ending in endings[: counter.counters])


class Major(NamedTuple):
    """A formation that can be activated (4.1), or a battalion that is activated along with one (30.32)."""

    id: str
    name: str
    side: Side
    nation: Nation
    kind: str  # as `Formation.kind`
    regiments: tuple[str, ...]  # the Pact's lines on the Planning Roster


class Parent(NamedTuple):
    """A brigade or regiment."""

    id: str
    name: str
    side: Side
    formation: str
    shatter: int | None  # None if it never shatters (14.13)
    dtb: bool
    airmobile: bool  # for the Pact, the rules of 30.33


def force_steps(force: Force, toe: Formation, earlier: Sequence[Mapping[str, int]] = ()) -> dict[str, int]:
    """Steps by unit name, before `cuts`. `earlier` are those of the formation's earlier forces."""

    def named(name: str) -> str:
        return match(f"{force.formation} unit", name, toe.units)

    steps = {name: counter.steps for name, counter in toe.units.items()}
    if force.only:
        steps = dict.fromkeys(steps, 0) | {named(name): count for name, count in force.only.items()}
    if force.rest:
        steps = {name: max(0, n - sum(each.get(name, 0) for each in earlier)) for name, n in steps.items()}
    for name in force.without:
        steps[named(name)] = 0
    for name, count in force.add.items():
        steps[named(name)] += count
    for name, count in force.delete.items():
        steps[named(name)] -= count
        if steps[named(name)] < 0:
            raise DataError(f"{force.formation} has fewer than {count} steps of {name} to delete.")
    return {name: count for name, count in steps.items() if count}


def shares(steps: int, counters: int) -> list[int]:
    """`steps` spread as evenly as can be, the larger shares first."""
    return [steps // counters + (index < steps % counters) for index in range(counters)]
