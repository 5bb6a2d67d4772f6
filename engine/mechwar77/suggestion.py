"""The suggested set-up: the scenario's posts first, then the best cover that is left."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from random import Random

import msgspec

from engine.core.decisions import split, word
from engine.core.hexes import Hex, label, read_hexes
from engine.mechwar77.counters import DUMMY, read_units
from engine.mechwar77.deployment import Layout
from engine.mechwar77.options import LIMITED_INTELLIGENCE
from engine.mechwar77.scenario import Force
from engine.mechwar77.situation import Situation
from engine.mechwar77.spotting import close_to, line_of_sight
from engine.mechwar77.state import State, Unit
from engine.mechwar77.terrain import Ground


def suggest(layout: Layout, rng: Random) -> list[str]:
    """Orders that finish the set-up round what is placed, or failing that start it afresh."""
    draft = _Draft(layout, rng)
    draft.fill(crowded=False)
    for crowded in (False, True):
        if draft.layout.done_refusal():
            draft = _Draft(layout, rng)
            draft.give("clear")
            draft.fill(crowded)
    return draft.orders


class _Draft:
    """Tries each order on a copy of the view, so that all it returns are legal in turn."""

    def __init__(self, layout: Layout, rng: Random) -> None:
        state = msgspec.msgpack.decode(msgspec.msgpack.encode(layout.at.state), type=State)
        self.at = Situation(layout.at.theatre, layout.at.options, state)
        self.layout = Layout(self.at, layout.side, layout.forces, layout.works)
        self.rng, self.army = rng, layout.army
        self.by_lot = self.army.counters != "face up" or LIMITED_INTELLIGENCE in self.at.options
        self.orders: list[str] = []
        self._in_view: dict[Hex, bool] = {}

    def give(self, order: str) -> bool:
        words = split(order)
        if self.layout.refusal(words):
            return False
        self.layout.apply(words)
        self.orders.append(order)
        return True

    def fill(self, crowded: bool) -> None:
        layout = self.layout
        by_force = {index: [u for u in layout.units.values() if u.force == index] for index in layout.forces}
        manned = [index for index in by_force if by_force[index]]
        for index in sorted(manned, key=lambda index: len(layout.area(by_force[index][0]))):
            force, units = self.army.forces[index], by_force[index]
            if crowded or force.suggest_mounted or force.mounted == "must":
                self._load(units, len(units))
            elif room := len(layout.area(units[0])):
                self._load(units, sum(not (unit.carrier or layout.optional(unit)) for unit in units) - room)
            self._disguise(units)
            if not force.towns:
                self._take_posts(force, units)
            self._place_the_rest(force, units)
        self._build()

    def _load(self, units: list[Unit], most: int) -> None:
        kind = self.at.type
        waiting = [u for u in units if kind(u).rides and not (u.carrier or u.dummy or self.layout.spot(u))]
        carriers = [unit for unit in units if kind(unit).carrier]
        for passenger in sorted(waiting, key=lambda unit: not kind(unit).infantry):
            gun = not kind(passenger).infantry
            # Trucks tow the guns; a helicopter has no use but to carry, so it is filled before an APC.
            ranked = sorted(
                carriers,
                key=lambda unit: ((kind(unit).mobility == "truck") != gun, not kind(unit).helicopter),
            )
            if most > 0 and any(self.give(f"load {passenger.id} {carrier.id}") for carrier in ranked):
                most -= 1

    def _disguise(self, units: list[Unit]) -> None:
        for dummy in (unit for unit in units if unit.dummy and not self.layout.spot(unit)):
            mobile = [
                n
                for n in self.layout.likenesses(dummy).values()
                if self.at.theatre.types[dummy.side][n].vehicle
            ]
            if mobile and (name := self.rng.choice(mobile)) != dummy.type:
                self.give(f"imitate {dummy.id} {word(name)}")

    def _take_posts(self, force: Force, units: list[Unit]) -> None:
        waiting = [unit for unit in units if not (unit.carrier or self.layout.spot(unit))]
        for post in force.posts:
            listed = post.at.replace("-", " ").replace(" ", "").isdigit()
            hexes = read_hexes(post.at) if listed else self._ranked(self.at.theatre.area(post.at))
            names = read_units(self.at.theatre.types[self.layout.side], post.units, dummies=True)
            if self.by_lot and not force.column:
                self.rng.shuffle(names)  # or the best hexes would mark out the real units
                if listed:
                    self.rng.shuffle(hexes)
            for place, name in enumerate(names):
                unit = next((u for u in waiting if (DUMMY if u.dummy else u.type) == name), None)
                if unit:
                    waiting.remove(unit)
                    if force.column:
                        self._place(unit, hexes[place % len(hexes) :] if hexes else ())
                    elif not (self._place(unit, self._screened(force, hexes)) or unit.dummy):
                        self._place(unit, hexes)

    def _place_the_rest(self, force: Force, units: list[Unit]) -> None:
        for place, unit in enumerate(unit for unit in units if self.layout.is_unplaced(unit)):
            hexes = self._ranked(self.layout.area(unit))
            if force.column:
                self._place(unit, hexes[place % len(hexes) :])
            elif not self._place(unit, self._screened(force, hexes)):
                self._place(unit, hexes)

    def _screened(self, force: Force, hexes: list[Hex]) -> Iterable[Hex]:
        """A spotted dummy is lost, and a spotted unit narrows the bluff: such a force keeps out of sight."""
        if not force.dummies or self.army.counters == "stay down":
            return hexes
        return (hex for hex in hexes if not self._is_in_view(hex))

    @cached_property
    def _enemy_posts(self) -> frozenset[Hex]:
        """Where the enemy stands, or if it has yet to set up, may stand."""
        theatre, enemy = self.at.theatre, 1 - self.layout.side
        placed = frozenset(unit.hex for unit in self.at.on_map(enemy))
        return placed or placed.union(*(theatre.area(force.area) for force in theatre.armies[enemy].forces))

    def _is_in_view(self, hex: Hex) -> bool:
        if hex not in self._in_view:
            at, posts = self.at, self._enemy_posts
            if hex in at.theatre.ground.concealing:  # 11.14
                posts = posts & close_to(at.grid, hex)
            self._in_view[hex] = any(line_of_sight(at, hex, post) for post in posts)
        return self._in_view[hex]

    def _place(self, unit: Unit, hexes: Iterable[Hex]) -> bool:
        free = (hex for hex in hexes if self.layout.arriving or not self.at.at(hex))
        return any(self.give(f"place {unit.id} {label(hex)}") for hex in free)

    def _ranked(self, area: frozenset[Hex]) -> list[Hex]:
        """Cover first, then the middle of the area; by lot among near equals if the counters are secret."""
        merits, blur = _merits(self.at.theatre.ground, area), 8 if self.by_lot else 0
        return sorted(merits, key=lambda hex: merits[hex] + blur * self.rng.random())

    def _build(self) -> None:
        layout, at = self.layout, self.at
        if (works := self.army.positions) and layout.positions_left():
            own = [unit for unit in at.on_map(layout.side) if not at.type(unit).helicopter]
            self.rng.shuffle(own)
            # Positions in plain view go to dummies too, or they would mark out the real units.
            secret = works.secret
            own.sort(
                key=lambda unit: (
                    unit.dummy and secret,
                    at.type(unit).vehicle,
                    not at.type(unit).infantry,
                    at.type(unit).indirect,
                )
            )
            for hex in self._drawn(at.theatre.area(works.suggested)) + [unit.hex for unit in own]:
                self.give(f"position {label(hex)}")
        for works in layout.mines_left():
            area = at.theatre.works_area(layout.side, works)
            pools = (at.theatre.area(works.suggested), area & at.board.roads, area)
            hexes = (hex for pool in pools for hex in self._drawn(pool) if not at.at(hex))
            any(self.give(f"mine {label(hex)} {works.kind}") for hex in hexes)

    def _drawn(self, area: frozenset[Hex]) -> list[Hex]:
        return self.rng.sample(sorted(area), len(area))


@lru_cache(maxsize=8)
def _merits(ground: Ground, area: frozenset[Hex]) -> dict[Hex, int]:
    """The lower the better."""
    board, hexes = ground.board, sorted(area)
    middle = sum(h // 100 for h in hexes) // len(hexes) * 100 + sum(h % 100 for h in hexes) // len(hexes)
    return {
        hex: 2 * ground.best_cover(sorted(board.terrain[hex]))[1] + board.grid.distance(hex, middle)
        for hex in hexes
    }
