"""Types of unit (3.22), and the orders of battle made from them (20.3)."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.names import match
from engine.mechwar77.kit import Counter
from engine.mechwar77.scenario import Army
from engine.mechwar77.state import Unit

Mobility = Literal["hard", "truck", "foot", "air"]
DUMMY = "dummy"
MOST_UNITS = 500


class UnitType:
    """A counter, and what the rules make of its figures."""

    def __init__(self, name: str, counter: Counter) -> None:
        self.name, self.counter = name, counter
        self.weapon, self.missile = counter.weapon, counter.missile
        self.defense, self.hard = counter.defense, counter.hard
        self.allowance = 2 * counter.move  # in half points, for the roads' sake
        roles = counter.roles
        self.helicopter = "helicopter" in roles
        self.infantry = "infantry" in roles
        self.gun = "anti-tank gun" in roles
        self.carrier = "carrier" in roles
        self.tank = "tank" in roles
        self.headquarters = "headquarters" in roles
        self.vehicle = counter.move > 1 and not self.helicopter  # 6.86, 13.0
        self.rides = counter.move <= 1 and not self.headquarters  # 9.12
        self.mobility: Mobility = (
            "air" if self.helicopter else "truck" if "truck" in roles else "hard" if self.vehicle else "foot"
        )
        attack, cls = (self.weapon.attack, self.weapon.cls) if self.weapon else (0, "")
        self.value = attack + counter.defense + counter.move  # 20.51
        self.indirect = cls == "H"  # 6.41
        self.overruns = self.vehicle and self.hard and cls == "M" and min(attack, self.defense) >= 5  # 13.0
        self.combat_unit = attack > 0 and not (self.carrier and self.vehicle)  # 20.5
        self.longest_range = max((w.range for w in (self.weapon, self.missile) if w), default=0)

    def figures(self, depleted: bool = False) -> str:
        """As on the counter: "16 M 12 / [17] 6"."""
        shown = [self.weapon] if depleted else [self.missile, self.weapon]
        weapons = ", ".join(f"{w.attack} {w.cls} {w.range}" for w in shown if w) or "unarmed"
        return f"{weapons} / {f'[{self.defense}]' if self.hard else self.defense} {self.counter.move}"

    def numbers(self) -> list[str]:
        first, _, last = self.counter.numbers.partition("-")
        return [f"{number:03d}" for number in range(int(first), int(last or first) + 1)]


UNKNOWN = UnitType("?", Counter("Face-down counter", "000", 0, 0, "printed"))


def type_named(types: Mapping[str, UnitType], name: str) -> str:
    spellings = {each: key for key, kind in types.items() for each in (*kind.counter.spellings, key)}
    return spellings[match("unit type", name, spellings)]


def read_units(types: Mapping[str, UnitType], text: str, dummies: bool = False) -> list[str]:
    """A type for each unit of "2 T62, 1 Inf", or of "2(T62), 1(Inf)" as the rulebook writes it."""
    units: list[str] = []
    for item in filter(None, map(str.strip, text.split(","))):
        found = re.fullmatch(r"(?:([0-9]{1,3})[\s(]+)?([^()]+?)\s*\)?", item)
        if not found:
            raise DataError(f"cannot read the units {item[:40]!r}; write them like '3 T62, 1 Inf'.")
        is_dummy = dummies and found[2].lower() in (DUMMY, "dummies")
        units += [DUMMY if is_dummy else type_named(types, found[2])] * int(found[1] or 1)
        if len(units) > MOST_UNITS:
            raise DataError(f"a side may have at most {MOST_UNITS} units.")
    return units


def muster(side: Side, army: Army, types: Mapping[str, UnitType], options: Mapping[str, str]) -> list[Unit]:
    """A side's units before set-up, in the order of their numbers."""
    units: dict[str, Unit] = {}
    spare = _spare_numbers(types)
    dummies = 0
    for index, force in enumerate(army.forces):
        if force.option and force.option not in options:
            continue
        names = read_units(types, force.units)
        for name in names:
            # A player's scenario may call for more counters than the box holds.
            number = next((n for n in types[name].numbers() if n not in units), None) or next(spare)
            units[number] = Unit(side, number, name, index)
        for _ in range(force.dummies):
            dummies += 1
            likeness = imitable(types, army, index)[0]
            units[f"D{dummies}"] = Unit(side, f"D{dummies}", likeness, index, dummy=True)
        if len(units) > MOST_UNITS:
            raise DataError(f"a side may have at most {MOST_UNITS} units.")
    return sorted(units.values(), key=unit_order)


def imitable(types: Mapping[str, UnitType], army: Army, index: int) -> list[str]:
    force = army.forces[index]
    names = [type_named(types, name) for name in force.dummies_as] or read_units(types, force.units)
    if not names:
        raise DataError("dummies need `dummies_as`, or units to imitate.")
    return list(dict.fromkeys(names))


def unit_order(unit: Unit) -> tuple[int, bool, int, str]:
    return unit.side, unit.dummy, len(unit.id), unit.id


def _spare_numbers(types: Mapping[str, UnitType]) -> Iterator[str]:
    printed = {number for kind in types.values() for number in kind.numbers()}
    return (f"{n:03d}" for n in range(999, 0, -1) if f"{n:03d}" not in printed)
