"""Gas strikes (27.1, 27.2, 27.5). What a gas zone does afterwards is in `hazards` and `movement`."""

from collections.abc import Iterable

from engine.air_and_armor import hazards, support
from engine.air_and_armor.acquisition import Acquire, Conceal
from engine.air_and_armor.kit import band
from engine.air_and_armor.mines import DEADLY, roll_for_steps
from engine.air_and_armor.occupation import contaminate
from engine.air_and_armor.play import D10, Do, Order, Play, RollFor
from engine.air_and_armor.scenario import NATO, SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced

PERSISTENT = "persistent"
AGENTS = (PERSISTENT, "non-persistent")
_RESULTS = {"-": "no effect", "L": "losses", "C": "contamination", "L/C": "losses and contamination"}


def agent_refusal(at: Situation, side: Side, agent: str) -> Refusal | None:
    if not at.theatre.gas:
        return Refusal("27", "The gas option is not in use.")
    if side == NATO and support.acting_nation(at) != "US":
        return Refusal("27.15", "NATO uses gas only when a U.S. formation is active.")
    if support.points_left(at, side, _points(agent)) < 1:
        return Refusal("27.12", f"No point of {agent} gas is left.")
    return None


def _points(agent: str) -> support.Kind:
    return "persistent gas" if agent == PERSISTENT else "non-persistent gas"


def target_refusal(at: Situation, side: Side, hex: Hex) -> Refusal | None:
    """27.16 as printed wants friendly units in the zone. Our ruling is that it has lost a "no"."""
    if hex not in at.board.hexes:
        return Refusal("19.11", f"{label(hex)} is not in play.")
    if at.held_by(hex, side) or hex in at.near(side):
        return Refusal("27.16", f"Friendly units are in or next to {label(hex)}.")
    if side == NATO and not at.theatre.cities.isdisjoint(hazards.around(at, [hex])):
        return Refusal("27.16", "NATO may not put gas on a city, or next to one.")
    return None


def victims(at: Situation, hex: Hex, persistent: bool) -> list[Unit]:
    """The units that a new gas marker could harm (27.23)."""
    zone = hazards.around(at, [hex])
    ready = hazards.persistent_zone(at) if persistent else hazards.gas_zone(at)
    return [unit for each in sorted(zone - ready) for unit in at.at(each) if not unit.contaminated]


def occupied(at: Situation, hex: Hex, side: Side) -> list[Hex]:
    """27.21: each has an acquisition attempt, whether or not the gas could harm its units."""
    return sorted(hazards.around(at, [hex]) & at.front(1 - side).held)


class GasStrike(Order):
    word, usage = "gas", "gas HEX persistent|non-persistent"

    def candidates(self, rest: Words) -> Iterable[str]:
        at, side = self.at, self.side
        agents = [agent for agent in AGENTS if not agent_refusal(at, side, agent)]
        if rest or not agents:
            return agents if len(rest) == 1 else ()
        return (label(hex) for hex in sorted(at.board.hexes) if not target_refusal(at, side, hex))

    def choices(self, rest: Words) -> list[str]:
        return super().choices(rest) if rest else list(self.candidates(rest))

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[0]) if len(rest) == 2 and rest[1] in AGENTS else None
        if hex is None:
            return self.misread()
        return agent_refusal(self.at, self.side, rest[1]) or target_refusal(self.at, self.side, hex)

    def reversible(self, rest: Words) -> bool:
        return not occupied(self.at, int(rest[0]), self.side)

    def carry_out(self, game: Play, rest: Words) -> None:
        hex, persistent = int(rest[0]), rest[1] == PERSISTENT
        caught = victims(game, hex, persistent)
        support.spend(game, self.side, _points(rest[1]))
        markers = game.state.persistent_gas if persistent else game.state.gas
        markers += [hex] * (hex not in markers)
        news = f"{SIDE_NAMES[self.side]} puts {rest[1]} gas on {label(hex)} and the hexes around it"
        game.tell(Announced(news, "27.13", hex))
        steps: list[Do] = []
        for each in occupied(game, hex, self.side):
            ids = [unit.id for unit in caught if unit.hex == each]
            steps += [Acquire(self.side, each), GasFalls(each, ids, persistent), Conceal()]
        game.push(*steps)


class GasFalls(Do, tag="gas falls"):
    hex: Hex
    units: list[str]
    persistent: bool

    def run(self, game: Play) -> None:
        if self.hex in game.state.acquired:
            game.push(*(RollGas(id, self.persistent) for id in self.units))  # 27.22


class RollGas(RollFor, tag="gas roll"):
    unit: str
    persistent: bool

    def request(self, game: Play) -> Request:
        return Request(f"Gas on {self.unit}", "27.5", D10)

    def rolled(self, game: Play, die: int) -> None:
        unit, charts = game.units[self.unit], game.theatre.charts
        modifier = charts.chemical_modifiers[game.type(unit).nation].value
        row = band(charts.chemical, die + modifier)
        result = row.persistent if self.persistent else row.non_persistent
        news = f"Gas on {unit.id}: die {die} ({modifier:+d}) -> {_RESULTS[result]}"
        game.tell(Announced(news, "27.5", unit.hex))
        if "C" in result:
            contaminate(game, [unit], "27.41")
        if "L" in result:
            roll_for_steps(game, [unit], "Gas", "27.5", DEADLY)
