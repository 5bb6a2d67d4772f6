"""Types of unit with the figures that follow from their counters (3.41), and the order of battle."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.core.decisions import word
from engine.core.errors import DataError
from engine.core.eyes import Side
from engine.core.names import folded, match
from engine.fifth_corps.kit import Charts, Counter, Counters
from engine.fifth_corps.scenario import NATO, Nation, side_of


class UnitType:
    def __init__(self, key: str, counter: Counter, charts: Charts) -> None:
        self.key, self.counter, self.name = key, counter, counter.name
        self.kind, self.size, self.soft = counter.kind, counter.size, counter.soft
        self.attack, self.defense = counter.attack, counter.defense
        self.mobile, self.range = counter.mobile, counter.range

        kind = counter.kind
        self.artillery, self.helicopter = kind.endswith("artillery"), kind == "attack helicopter"
        self.line = not (self.artillery or self.helicopter)
        self.rocket, self.self_propelled = kind == "rocket artillery", kind == "self-propelled artillery"
        self.engineer, self.static = kind == "engineer", kind == "static infantry"
        self.airborne, self.airmobile = kind.startswith("airborne"), kind == "airmobile infantry"
        if self.line == bool(self.range):
            raise DataError(f"{key[:40]}: artillery and helicopters need a range, and other units have none.")

        self.territorial = "territorial" in counter.traits
        self.zone = self.line and not self.engineer  # 6.0
        # 6.24, 15.45, 25.0
        self.company_zone = self.size == "company" or self.territorial or kind == "airborne infantry"
        self.regiment = self.line and self.size == "regiment"  # 5.32, 7.11: by our ruling, never artillery
        self.motorized = not (self.airmobile or self.static or kind == "airborne infantry")  # 13.31, 15.45
        self.liftable = self.airmobile or kind in ("airborne infantry", "airborne artillery")  # 13.1
        self.substitutes = (3 if self.regiment else 1) * ("convertible" in counter.traits)  # 13.1
        self.air_deliverable = self.artillery or (self.regiment and kind == "mechanized infantry")  # 15.52

        row = "artillery" if self.artillery else "helicopter" if self.helicopter else self.size
        self.maximum = charts.maximum[row].value  # 9.1
        self.recovery = charts.recovery["artillery" if self.artillery else "other"].value  # 9.3
        # When it is attacked and cannot fire (11.13, 12.12).
        self.bare_defense = self.defense if self.line else min(self.defense, 1 + self.self_propelled)
        self.values = f"{self.attack}{f'({self.range})' if self.range else '-'}{self.defense}"

    def __repr__(self) -> str:
        return f"<{self.key}>"


class Member(NamedTuple):
    """A unit of the order of battle: all that never changes about it."""

    id: str
    designation: str
    type: UnitType
    side: Side
    nation: Nation
    formation: str  # its key in `Counters.formations`
    division: str  # the same, or "" for a non-divisional unit
    regiment: str  # for an airborne unit (36.21)

    @property
    def counterbattery(self) -> bool:
        """11.56."""
        allowed = self.side == NATO or not self.division or "counterbattery" in self.type.counter.traits
        return self.type.artillery and allowed

    @property
    def unreliable(self) -> bool:
        return self.nation == "PL"


class OrderOfBattle:
    """Every unit of the counters file, whether or not a scenario fields it."""

    def __init__(self, counters: Counters, charts: Charts, nations: Mapping[str, Nation]) -> None:
        self.formations = counters.formations
        self.types = {key: UnitType(key, counter, charts) for key, counter in counters.types.items()}
        self.members: dict[str, Member] = {}
        self._names: dict[str, tuple[str, ...]] = {}
        self._spellings: dict[str, str] = {}
        changed = {match("formation", name, self.formations): nation for name, nation in nations.items()}
        for key, formation in self.formations.items():
            nation = changed.get(key, formation.nation)
            side, division = side_of(formation.nation), key if formation.kind == "division" else ""
            if side_of(nation) != side:
                raise DataError(f"{key} cannot change sides by becoming {nation}.")
            for designation, entry in formation.units.items():
                id, type = word(entry.id), self.types[match("counter type", entry.counter, self.types)]
                if id in self.members:
                    raise DataError(f"two units have the id {id!r}.")
                self.members[id] = Member(id, designation, type, side, nation, key, division, entry.regiment)
                self._name(designation, (id,))
            self._name(key, tuple(word(entry.id) for entry in formation.units.values()))

    def _name(self, name: str, ids: tuple[str, ...]) -> None:
        if name in self._names:
            raise DataError(f"two units or formations are called {name[:40]!r}.")
        self._names[name] = ids
        self._spellings[_spelling(name)] = name

    def name(self, typed: str) -> str:
        """The formation or designation that a scenario means. A unit's id will do as well."""
        if _spelling(typed) in self._spellings:
            return self._spellings[_spelling(typed)]
        if word(typed) in self.members:
            return self.members[word(typed)].designation
        return match("unit or formation", typed, self._names)

    def ids(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for typed in names for id in self._names[self.name(typed)]))


def _spelling(name: str) -> str:
    # The slashes matter: 2/36/3A is not 23/6/3A.
    return "/".join(map(folded, name.split("/")))
