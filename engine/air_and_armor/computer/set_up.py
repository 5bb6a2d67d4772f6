"""A set-up that starts from the scenario's suggestion, and is then fitted to the objectives and to chance."""

from collections.abc import Mapping
from copy import deepcopy
from random import Random

from engine.air_and_armor import firepower
from engine.air_and_armor.computer import routes, runners
from engine.air_and_armor.computer.blocks import STRONG, Roadblocks
from engine.air_and_armor.computer.sketch import Sketch, fights
from engine.air_and_armor.computer.staff import ids
from engine.air_and_armor.computer.stakes import Stakes
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.set_up_limits import open_areas, place_refusal, strays, to_set_up
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.core.bridges import ends
from engine.core.hexes import Hex, label

SHIFT = 2  # the most hexes by which a counter strays from its suggested place
WHIM = 1.5  # the weight of chance, in points of defense


class SetUp:
    def __init__(self, at: Sketch, stage: int, thorough: bool, rng: Random) -> None:
        self.at, self.stage, self.thorough, self.rng = at, stage, thorough, rng
        self.stakes, self.draft = Stakes(at, thorough), Situation(at.theatre, at.options, deepcopy(at.state))
        self.units = [unit for unit in to_set_up(at, stage) if unit.hex]
        self.orders: list[str] = []

    def improve(self) -> list[str]:
        at = self.at
        posted = [id for id, hex in self._pickets().items() if self._place(id, hex)]
        self._seize_bridges()
        for unit in self.units:
            garrison = unit.hex in at.theatre.cities and fights(at.type(unit))
            if unit.id not in posted and not garrison and not at.type(unit).airmobile:
                self._shift(unit)
        return self.orders

    def _area(self, unit: Unit) -> Mapping[Hex, int]:
        return self.at.recall(
            ("area", unit.id), lambda: {hex: 0 for area in open_areas(self.at, unit) for hex in area}
        )

    def _pickets(self) -> dict[str, Hex]:
        """NATO's tanks stay together, to counterattack."""
        at = self.at
        units = [u for u in self.units if fights(at.type(u)) and not at.type(u).airmobile]
        units = [u for u in units if at.side == PACT or u.steps * at.type(u).fire < STRONG]
        blocks = Roadblocks(at, runners.columns(self.stakes), self._area, self.thorough)
        tasks = blocks.man(units, lambda: 2 * WHIM * self.rng.random())
        return {id: self.rng.choice(sorted(task.goals)) for id, task in tasks.items()}

    def _seize_bridges(self) -> None:
        """An air assault comes down on the bridges of the road that the army is to take."""
        at, troops = self.at, [unit for unit in self.at.fighters(self.units) if self.at.type(unit).airmobile]
        troops.sort(key=lambda unit: (unit.steps, self.rng.random()), reverse=True)
        for bridge in self.stakes.bridgeheads:
            held = any(
                unit.side == at.side
                for hex in ends(bridge)
                for unit in self.draft.at(hex)
                if unit.id not in ids(troops)
            )
            if (
                troops
                and not held
                and any(self._place(troops[-1].id, hex) for hex in self.rng.sample(ends(bridge), 2))
            ):
                troops.pop()

    def _place(self, id: str, hex: Hex) -> bool:
        draft = self.draft
        unit, was = draft.units[id], draft.units[id].hex
        if place_refusal(draft, unit, hex) or (unit.dummy and hex in draft.near(self.at.enemy)):
            return False
        draft.put([unit], hex)
        if strays(draft, self.stage):
            draft.put([unit], was)
            return False
        self.orders += [f"place {id} {label(hex)}"] * (hex != was)
        return True

    def _shift(self, unit: Unit) -> None:
        """To cover near by, on its own bank, with a road at hand and toward any ground that it runs for."""
        at, kind, run = self.at, self.at.type(unit), self.stakes.running(unit)
        mates = [u for u in self.draft.on_map(at.side) if u.id != unit.id]
        regiment = [u.hex for u in mates if at.side == PACT and at.type(u).parent == kind.parent != ""]
        foes = [each.hex for each in at.theirs]
        exposed = self.thorough and at.theatre.advanced and kind.defense <= 2  # to the first strikes
        gap = min(8, at.apart(unit.hex, foes))

        def merit(hex: Hex) -> float:
            cover = firepower.defense(at, unit, hex, fights(kind)) - kind.defense
            hidden = at.hiding(hex) * (1 if exposed else 0.25) * at.theatre.advanced
            blinkered = fights(kind) and not kind.infantry and at.ground.row(hex).other_fire == "1"
            slow = 0 if hex in at.board.roads else at.ground.cost(hex) / 4
            ahead = routes.to_go(at, run.goals).costs[hex] / 3 if run else 0
            crowded = any(u.hex == hex for u in mates)
            away = at.grid.distance(hex, unit.hex) * 0.4 + abs(min(8, at.apart(hex, foes)) - gap)
            return cover / 2 + hidden - 2 * (blinkered + crowded) - slow - ahead - away

        bank = {unit.hex}
        for _ in range(SHIFT * (1 + exposed)):
            bank |= {to for hex in bank for to, way in at.ground.ways(hex).items() if not way.river}
        hexes = [hex for hex in sorted(bank) if all(at.grid.distance(hex, h) <= 3 for h in regiment)]
        hexes.sort(key=lambda hex: -merit(hex) - WHIM * self.rng.random())
        any(self._place(unit.id, hex) for hex in hexes)
