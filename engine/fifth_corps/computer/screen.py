"""NATO's screen. Units that bar no way go where they delay the Pact most, and the forecast is made afresh."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from engine.core.hexes import Hex, label
from engine.fifth_corps import zones
from engine.fifth_corps.computer import routes, worth
from engine.fifth_corps.computer.outlook import Outlook, Task
from engine.fifth_corps.computer.tasks import whence
from engine.fifth_corps.computer.traffic import CROWD, Stream, Traffic
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.state import Unit

# Merits are in halves of an Operation Point that one regiment is delayed by.
STREAMS = 16  # the heaviest, along which posts are looked for
SITES = 5  # those that are looked at closely, for each post
NEEDED = 40  # a unit with this much duty is never moved
VITAL = 70  # a post with this much merit is filled before any enemy is pinned
DANGER = 2.5  # for each Victory Point that a unit is likely to lose at its post
CLOSE_BY = 7  # hexes
FAR_OFF = 8  # hexes, beyond which a spare unit that finds no post marches toward the screen


class Site(NamedTuple):
    hex: Hex
    traffic: float
    stream: Stream  # the heaviest that it touches


class Screen:
    """`options` gives the hexes in which a unit could end this phase."""

    def __init__(
        self,
        look: Outlook,
        goals: Mapping[Hex, int],
        posts: dict[str, Hex],
        free: Collection[Unit],
        options: Callable[[Unit], Collection[Hex]],
    ) -> None:
        self.look, self.at, self.goals, self.options = look, look.at, goals, options
        self.posts, self.free = posts, {unit.id: unit for unit in free}
        self.tasks: dict[str, Task] = {}
        self.duties: dict[str, float] = {}

    def vital_posts(self) -> dict[str, Task]:
        """The few posts that matter more than anything else that their units could do."""
        for _ in range(3):
            if not self.free or not self._round(2, VITAL):
                break
        return self.tasks

    def plan(self, rounds: int) -> dict[str, Task]:
        each = min(1 + len(self.free) // (rounds + 1), 4)
        for _ in range(rounds if self.goals else 0):
            if not self.free or not self._round(each):
                break
        for id, unit in self.free.items():
            if unit.hex and self.duties.get(id) and worth.exits(self.at):
                self.tasks[id] = Task(unit.hex, "to bar the enemy's road", self.duties[id])
            elif (hex := self._rally(unit)) is not None:
                self.tasks[id] = Task(hex, "to get in front of the enemy")
        return self.tasks

    def _round(self, count: int, least: float = 0) -> bool:
        """Whether any unit was posted, with at least this much merit."""
        at, tolls = self.at, routes.tolls_of(self.at, PACT, ())
        for id, hex in self.posts.items():
            routes.add_blocker(at, tolls, at.units[id], hex, self.look.firmness(hex))
        traffic = Traffic(self.look, self.goals, tolls)
        self.duties = {id: traffic.duty(unit) if unit.hex else 0 for id, unit in self.free.items()}
        spares = [unit for id, unit in self.free.items() if self.duties[id] < NEEDED + least]
        streams, before, fresh = traffic.streams, len(self.free), set[Hex]()
        for _ in range(count):
            if not (best := self._best(traffic, streams, spares, fresh)) or best[0] < least:
                break
            merit, unit, hex = best
            self.posts[unit.id] = hex
            self.tasks[unit.id] = Task(hex, f"to bar the enemy's road at {label(hex)}", merit)
            del self.free[unit.id]
            fresh.update(at.grid.within(hex, 2))
            # The forecast is stale for the ways that it bars, and for the units that stood near it.
            zone = {hex, *at.ground.links[hex]}
            streams = [s if zone.isdisjoint(s.path) else s._replace(weight=s.weight / 3) for s in streams]
            spares = [each for each in spares if each is not unit and not self._leant_on(each, unit)]
        return len(self.free) < before

    def _leant_on(self, unit: Unit, gone: Unit) -> bool:
        return bool(unit.hex and gone.hex) and self.at.grid.distance(unit.hex, gone.hex) <= 2

    def _sites(self, traffic: Traffic, streams: list[Stream], shut: set[Hex]) -> list[Site]:
        """On a way or beside it, the likeliest first."""
        at, links, nearness = self.at, self.at.ground.links, self.look.stance.share
        flows: dict[Hex, float] = {}
        heaviest: dict[Hex, Stream] = {}
        for stream in sorted(streams, reverse=True)[:STREAMS]:
            shares: dict[Hex, float] = {}
            for count, hex in enumerate(stream.path):
                share = shares[hex] = stream.weight * nearness(count) ** (1 / CROWD)
                for near in () if hex in at.ground.cities else links[hex]:
                    shares.setdefault(near, 0.7 * share)
            for hex, share in shares.items():
                flows[hex] = flows.get(hex, 0) + share
                heaviest.setdefault(hex, stream)
        sites = [Site(hex, flow**CROWD, heaviest[hex]) for hex, flow in flows.items() if hex not in shut]
        if not worth.exits(at):  # a far post is soon passed, and its unit is then missed at the objectives
            sites = [
                s for s in sites if any(at.grid.distance(s.hex, goal) <= CLOSE_BY for goal in self.goals)
            ]
        ground = routes.closeness(at.theatre)
        return sorted(sites, key=lambda site: -site.traffic * ground[site.hex])

    def _best(
        self, traffic: Traffic, streams: list[Stream], spares: list[Unit], fresh: set[Hex]
    ) -> tuple[float, Unit, Hex] | None:
        at, best, most = self.at, None, 0.0
        shut = {*fresh, *self.posts.values(), *at.stacks}
        prices = {unit.id: self._price(unit) for unit in spares}
        reached = [(unit, self.options(unit)) for unit in spares]
        tried: list[Hex] = []
        for hex, flow, stream in self._sites(traffic, streams, shut):
            units = [unit for unit, hexes in reached if hex in hexes]
            if not units or sum(at.grid.distance(hex, each) <= 2 for each in tried) > 1:
                continue
            tried.append(hex)
            detour, bonus = traffic.detour(stream.path, hex, 36), self._bank(stream.path, hex)
            for unit in units:
                toll = routes.hindrance(at, unit, hex, self.look.firmness(hex))
                delay = min(detour, toll) + 0.25 * toll + bonus
                chances = zones.exit_chances(at, [unit]) / 6 if unit.hex else 1
                value = chances * (flow * delay - self._danger(unit, hex)) - prices[unit.id]
                if value > most:
                    best, most = (value, unit, hex), value
            if len(tried) >= SITES:
                break
        return best

    def _bank(self, path: list[Hex], hex: Hex) -> float:
        """For a post that must be attacked across a river (8.6), where the bridge can be blown too."""
        before = path[path.index(hex) - 1] if hex in path[1:] else 0
        return 10 if before and self.at.ground.links[before][hex].river else 0

    def _price(self, unit: Unit) -> float:
        """Of leaving its hex. The initial phase's Friction Point is shed again by the next."""
        if not unit.hex:
            return -10  # it must go somewhere
        worn = 4 / self.at.room(unit)
        return (
            self.duties[unit.id]
            + (3 + 2 * unit.level if self.at.initial else 10 - 4 * self.look.stance.seasoned) * worn
        )

    def _danger(self, unit: Unit, hex: Hex) -> float:
        at = self.at
        foes = sum(at.type(each).attack for each in at.zone(PACT).get(hex, ()) if at.room(each)) / 10
        stand = routes.cover(at, hex) * (at.type(unit).defense + 2) * at.room(unit) / 20
        return DANGER * worth.worth(at, unit) * (0.3 + foes) / stand

    def _rally(self, unit: Unit) -> Hex | None:
        if self.goals and not worth.exits(self.at):
            start, distance = whence(self.at, unit), self.at.grid.distance
            goal = min(self.goals, key=lambda hex: self.goals[hex] + distance(start, hex))
            return goal if distance(start, goal) > 2 else None
        posted = [task.goal for task in self.tasks.values() if task.duty]
        if not posted or not self.at.initial:
            return None
        if not unit.hex:
            return posted[0]
        near = min(self.at.grid.distance(unit.hex, hex) for hex in posted)
        return max(posted[:3], key=lambda hex: self.look.gap(hex)) if near > FAR_OFF else None
