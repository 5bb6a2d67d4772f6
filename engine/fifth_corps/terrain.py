"""The Operation Point Cost Chart (5.5), laid over the map. All costs are in halves."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from engine.core.bridges import Bridge, bridge_at
from engine.core.eyes import SIDES, Side
from engine.core.hexes import Hex
from engine.core.sharing import lazy
from engine.fifth_corps.kit import ROUTES
from engine.fifth_corps.scenario import PACT, halves
from engine.fifth_corps.state import ALLOWANCE
from engine.fifth_corps.theatre import Theatre


class Link(NamedTuple):
    """A hexside."""

    route: str  # the best across it: "autobahn", "road", "access" or ""
    road: bool  # of either class
    river: bool
    bridge: Bridge

    def cut(self, blown: Collection[Bridge]) -> bool:
        """Whether it is a river with no bridge standing."""
        return self.river and (not self.bridge or self.bridge in blown)


_PLAIN = Link("", road=False, river=False, bridge="")


def dearness(hex: Hex, blasted: Collection[Hex], craters: Collection[Hex]) -> int:
    """What the cost of a hex is multiplied by (24.34, 24.73)."""
    return (1 + (hex in blasted)) * (1 + (hex in craters))


class Ground:
    def __init__(self, theatre: Theatre) -> None:
        board, terrain = theatre.board, theatre.charts.terrain
        self.prices = {key: halves(row.cost) for key, row in theatre.charts.costs.items()}
        self.rates = {route: halves(terrain[route].cost) for route in ROUTES}
        self.leaving, self.bridging = self.prices["leave zone"], self.prices["engineer crossing"]
        self.cities, self.western_cities = theatre.cities, theatre.cities - theatre.east
        self.trackless = frozenset(hex for hex in board.hexes if theatre.ground[hex] in ("rough", "marsh"))

        @cache
        def price(kind: str, pact: bool) -> int:
            row = terrain[kind]
            return halves(row.pact_cost if pact and row.pact_cost is not None else row.cost)

        @cache
        def entering(kind: str, kinds: frozenset[str], pact: bool) -> int:
            added = () if kind == "city" else kinds & {"woods", "town", "airfield"}
            return sum(price(each, pact) for each in (kind, *added))  # 5.35

        @cache
        def link(features: frozenset[str], bridge: Bridge) -> Link:
            route = next((each for each in ROUTES if each in features), "")
            return Link(route, "road" in features, "river" in features, bridge)

        self.fording = tuple(price("river", side == PACT) for side in SIDES)
        at_home = self.cities & theatre.east  # where the Pact pays no more for a city than NATO would
        self.entering = tuple(
            {
                hex: entering(theatre.ground[hex], board.terrain[hex], side == PACT and hex not in at_home)
                for hex in board.hexes
            }
            for side in SIDES
        )
        self.links = {hex: dict.fromkeys(board.neighbours(hex), _PLAIN) for hex in board.hexes}
        for (a, b), features in board.features.items():
            if a in self.links and b in self.links:
                self.links[a][b] = link(features, bridge_at(a, b) if "bridge" in features else "")
        self._board, self.grid, self.barred = board, board.grid, theatre.barred
        self.exits = tuple({hex: board.exits.get(hex, "road") for hex in hexes} for hexes in theatre.exits)

    @lazy
    def road_ends(self) -> dict[Hex, list[Hex]]:
        return {a: [b for b, each in links.items() if each.road] for a, links in self.links.items()}

    @lazy
    def same_road(self) -> dict[Hex, list[Hex]]:
        """5.32: where a friend crowds a road into each hex. An Autobahn that it meets is another road."""
        return {
            a: [b for b, each in links.items() if each.route == "road"] for a, links in self.links.items()
        }

    @lazy
    def banks(self) -> frozenset[Hex]:
        return frozenset(hex for pair in self._board.listed.get("river", ()) for hex in pair)

    @lazy
    def controlled(self) -> dict[Hex, list[Hex]]:
        """6.15: where the zone of control of a unit in each hex reaches."""
        return {hex: [to for to in links if to not in self.cities] for hex, links in self.links.items()}

    @lazy
    def bridges_at(self) -> dict[Hex, frozenset[Bridge]]:
        found: dict[Hex, frozenset[Bridge]] = {}
        for pair in self._board.bridges:
            for hex in pair:
                found[hex] = found.get(hex, frozenset()) | {bridge_at(*pair)}
        return found

    @lazy
    def easy(self) -> tuple[dict[Hex, tuple[Hex, ...]], ...]:
        """For each side, steps that a whole allowance pays for, whoever takes them and from whatever zone."""
        spare = ALLOWANCE - self.leaving - 2 * max(self.surcharge(), self.surcharge("autobahn"))
        return tuple(
            {
                hex: tuple(
                    [
                        to
                        for to, link in links.items()
                        if not link.river and costs[to] <= spare and to not in barred
                    ]
                )
                for hex, links in self.links.items()
            }
            for costs, barred in zip(self.entering, self.barred, strict=True)
        )

    def cost(
        self, to: Hex, route: str, side: Side, motorized: bool, occupied: bool = False, crowded: bool = False
    ) -> int:
        """Entering a hex, rivers and the FP side apart. `crowded` is 5.32's friend on the same road."""
        plain = self.entering[side][to]
        if not route or (side == PACT and to in self.western_cities):
            return plain
        if route == "access" or not motorized:
            return plain if occupied else min(plain, self.rates["access"])  # 5.33
        jammed = route == "road" and (occupied or crowded)
        return min(plain, self.prices["crowded road"] if jammed else self.rates[route])

    def surcharge(self, route: str = "") -> int:
        """5.12: what a unit on its FP side adds to a hex, an attack or leaving a zone of control."""
        return self.prices["flipped on autobahn" if route == "autobahn" else "flipped"]


@lru_cache(maxsize=16)
def ground_of(theatre: Theatre) -> Ground:
    return Ground(theatre)
