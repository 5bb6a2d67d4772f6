"""One side's units as they stand. A camp never changes, so a game and its views share it."""

from engine.core.hexes import NOWHERE, Hex
from engine.core.sharing import lazy
from engine.fifth_corps.counters import UnitType
from engine.fifth_corps.state import Unit
from engine.fifth_corps.terrain import Ground


class Roster:
    """Who is in play. It outlasts their moves."""

    def __init__(self, units: list[Unit], types: dict[str, UnitType]) -> None:
        self.units, self._types = units, types
        self._having: dict[str, list[Unit]] = {}

    def having(self, trait: str) -> list[Unit]:
        """Those for whose type this attribute is true."""
        if trait not in self._having:
            self._having[trait] = [unit for unit in self.units if getattr(self._types[unit.id], trait)]
        return self._having[trait]


class Camp:
    def __init__(self, ground: Ground, roster: Roster, hexes: frozenset[Hex] | None = None) -> None:
        self.ground, self.roster = ground, roster
        self.hexes = frozenset([unit.hex for unit in roster.units]) - {NOWHERE} if hexes is None else hexes

    @lazy
    def on_map(self) -> list[Unit]:
        return [unit for unit in self.roster.units if unit.hex]

    @lazy
    def waiting(self) -> list[Unit]:
        return [unit for unit in self.roster.units if not unit.hex]

    @lazy
    def engineers(self) -> frozenset[Hex]:
        return frozenset([unit.hex for unit in self.roster.having("engineer") if unit.hex])

    @lazy
    def zone(self) -> dict[Hex, list[Unit]]:
        """The hexes that it controls, each with the units that do so (6.0, 6.15)."""
        zone: dict[Hex, list[Unit]] = {}
        for unit in self.roster.having("zone"):
            for hex in self.ground.controlled[unit.hex] if unit.hex else ():
                zone.setdefault(hex, []).append(unit)
        return zone

    @lazy
    def beside(self) -> frozenset[Hex]:
        return frozenset[Hex]().union(*map(self.ground.links.__getitem__, self.hexes))

    @lazy
    def _guns_near(self) -> dict[tuple[Hex, int], list[Unit]]:
        return {}

    def guns_near(self, hex: Hex, span: int) -> list[Unit]:
        """Its artillery that is no farther from a hex than `span`."""
        if (hex, span) not in self._guns_near:
            guns, distance = self.roster.having("artillery"), self.ground.grid.distance
            self._guns_near[hex, span] = [gun for gun in guns if gun.hex and distance(hex, gun.hex) <= span]
        return self._guns_near[hex, span]

    @lazy
    def sway(self) -> frozenset[Hex]:
        """The hexes that it holds or controls."""
        return self.hexes.union(self.zone)
