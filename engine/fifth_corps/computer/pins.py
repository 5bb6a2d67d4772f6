"""NATO's grip on the Pact's spearheads. One unit beside a regiment pins it (6.2), and two trap it (5.23)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from engine.core.hexes import Hex
from engine.fifth_corps import zones
from engine.fifth_corps.computer import routes
from engine.fifth_corps.computer.outlook import Outlook, Task
from engine.fifth_corps.computer.skirmish import Skirmish, Stand
from engine.fifth_corps.computer.traffic import Traffic
from engine.fifth_corps.movement import Route
from engine.fifth_corps.state import Unit

# Merits and prices are in the coin of `screen`.
QUARRIES = 14  # the most dangerous enemies, against which grips are tried
HARMLESS = 0.3  # the weight of traffic, below which none is
TRIED = 2  # pins, and as many traps, that are played out for each
SPAN = 20  # hexes, beyond which no unit is sent
LEAVING = 0.6  # the share of a unit's duty in the screen that is lost: another may take its place
PACE_LEFT = {1: 0.6, 2: 0.3}  # to an enemy, by the units in the grip


class Pinning:
    """`ways` gives the hexes in which one of the `free` units could end this phase."""

    def __init__(
        self, look: Outlook, traffic: Traffic, free: list[Unit], ways: Callable[[Unit], Mapping[Hex, Route]]
    ) -> None:
        self.look, self.at, self.traffic, self.free, self.ways = look, look.at, traffic, free, ways
        self.weights = {path[0]: weight for weight, path in traffic.streams}
        self.taken: list[Stand] = []
        self._prices: dict[str, float] = {}

    def plan(self) -> dict[str, Task]:
        look, weights, tasks = self.look, self.weights, {}
        # No zone of control reaches into a city (6.15).
        quarries = {unit.hex: unit for unit in look.attackers if unit.hex not in self.at.ground.cities}
        hexes = [hex for hex in quarries if weights.get(hex, 0) >= HARMLESS]
        for hex in sorted(hexes, key=lambda hex: -weights[hex])[:QUARRIES]:
            merits = [(self._merit(quarries[hex], grip), grip) for grip in self._grips(hex)]
            merit, grip = max(merits, key=lambda each: each[0], default=(0, ()))
            if merit > 0:
                self.taken += grip
                look.memory.held[hex] = PACE_LEFT[len(grip)]
                why = f"to {'trap' if grip[1:] else 'pin'} {quarries[hex].id}"
                for stand in grip:
                    self.free.remove(stand.unit)
                    tasks[stand.unit.id] = Task(stand.hex, why, merit)
        return tasks

    def _merit(self, quarry: Unit, grip: Sequence[Stand]) -> float:
        """Other enemies whom it touches count for less, since it is not closed round them."""
        touched = {hex for stand in grip for hex in self.at.ground.links[stand.hex]} - {quarry.hex}
        held = self.look.memory.held
        others = sum(self.weights.get(hex, 0) * held.get(hex, 1) for hex in sorted(touched))
        weight = self.weights[quarry.hex] + 0.6 * others
        return Skirmish(self.look, quarry, grip, self.taken).merit(weight) - sum(map(self._price, grip))

    def _price(self, stand: Stand) -> float:
        """Of going there. A worn unit would not last, and one that is in contact may not get away."""
        unit = stand.unit
        if unit.hex in (stand.hex, 0):
            return 0
        if unit.id not in self._prices:
            stuck = 6 - zones.exit_chances(self.at, [unit])
            self._prices[unit.id] = 5 + 4 * unit.level**2 + 8 * stuck + LEAVING * self.traffic.duty(unit)
        return self._prices[unit.id]

    def _fitness(self, stand: Stand) -> float:
        """A first guess at its merit."""
        firm = not self.at.type(stand.unit).company_zone  # 6.24
        toll = routes.hindrance(self.at, stand.unit, stand.hex) + 10 * firm
        return toll - self._price(stand) - stand.cost / 4

    def _stands(self, hex: Hex) -> list[Stand]:
        """The best units for a hex."""
        at = self.at
        if any(stand.hex == hex for stand in self.taken):
            return []
        if at.at(hex):
            return [Stand(unit, hex, 0) for unit in at.at(hex) if unit in self.free][:1]
        near = (unit for unit in self.free if not unit.hex or at.grid.distance(unit.hex, hex) <= SPAN)
        found = [Stand(unit, hex, self.ways(unit)[hex].cost) for unit in near if hex in self.ways(unit)]
        return sorted(found, key=self._fitness, reverse=True)[:2]

    def _grips(self, centre: Hex) -> Iterator[tuple[Stand, ...]]:
        """The likeliest. Two units on opposite sides control every hex that is between them."""
        links = self.at.ground.links
        ring = [self._stands(hex) for hex in links[centre]]
        pins: list[tuple[Stand, ...]] = [(stands[0],) for stands in ring if stands]
        traps: list[tuple[Stand, ...]] = [
            (one, other)
            for one, other in combinations([stand for stands in ring for stand in stands], 2)
            if one.unit is not other.unit and links[one.hex].keys() & links[other.hex].keys() == {centre}
        ]
        for grips in (pins, traps):
            yield from sorted(grips, key=lambda grip: -sum(map(self._fitness, grip)))[:TRIED]
