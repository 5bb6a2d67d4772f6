"""Small positions for the rule tests, set up and played through the public engine."""

from msgspec import convert
from msgspec.structs import replace

from engine.core.board import MapData
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT, Scenario
from tests.fields import BaseField
from tests.fifth_corps.kits import stock


class Field(BaseField):
    def __init__(self, kit, options=None):
        super().__init__(Battle(kit, options or {}))

    def unit(self, id):
        return self.game.units[id]

    def level(self, id):
        """None once it is out of play."""
        return self.game.units[id].level if id in self.game.units else None

    def attack(self, side, words, *support, die):
        """`attack WORDS`, with these support orders. Gives the working."""
        self.give(side, f"attack {words}", *support, "done", dice=[die])
        return self.events(Fought)[-1]

    def next_turn(self):
        turn = self.game.state.turn
        while self.game.state.turn == turn and not self.game.state.verdict:
            self.give(self.asked()[0], "done")


def position(
    pact="", nato="", *, ground=None, armies=({}, {}), later=((), ()), options=None, dice=(), **extra
):
    """A game at the Pact's initial phase, on a flat map with the Fulda Gap grid and no East Germany.

    Units are written "R29 2020, RG20:3 2020": an id, its FP level (0 if not given) and its hex, which they
    may share (name a static battalion first). `ground` holds keys of a map file (terrain, roads, autobahns;
    hexsides as {"river": "2020/2021"}), and needs a road off the map for anybody to trace supply. `armies`
    adds to each side's table, `later` to its forces, and `extra` to the scenario's. The Pact is in supply but
    for its artillery. Nobody fires in defense or retreats until a standing order says so.
    """
    kit = stock("rhein-main-raid")
    ground = dict(ground or {})
    hexsides = {feature: {feature: listed} for feature, listed in ground.pop("hexsides", {}).items()}
    # A scenario is refused without supply sources, so each side has one in a far corner.
    ground["roads"] = {"west": "edge 0101 0102", "east": "edge 0148 0147", **ground.get("roads", {})}
    board = MapData("Test", "", "reconstructed", kit.map.grid, hexsides=hexsides, ground="flat", **ground)
    tables = (
        {"name": "Pact", "supply": "east edge", "supplied_until": 99},
        {"name": "NATO", "supply": "west edge"},
    )
    layouts = [[_item(text) for text in side.split(",") if text.strip()] for side in (pact, nato)]
    # Units set up one to a hex, so any that is to share one starts on the north edge.
    first = {hex: id for layout in layouts for id, _, hex in reversed(layout)}
    sharing = {id: int(hex) for layout in layouts for id, _, hex in layout if first[hex] != id}
    parked = {id: f"39{count:02d}" for count, id in enumerate(sharing, 10)}
    sides = [
        {
            **table,
            "forces": [
                *({"units": [id], "area": parked.get(id, hex), "level": level} for id, level, hex in layout),
                *forces,
            ],
            **added,
        }
        for table, layout, forces, added in zip(tables, layouts, later, armies, strict=True)
    ]
    levels = [
        {"winner": "Pact", "name": "tactical", "least": 1},
        {"winner": "NATO", "name": "tactical"},
    ]
    table = {"title": "Test", "turns": 9, "sides": sides, "victory": {"levels": levels}, "pact_territory": ""}
    field = Field(replace(kit, scenario=convert(table | extra, Scenario), map=board), options)
    for id, hex in sharing.items():
        field.game.put([field.unit(id)], hex)
    for die in dice:  # those of the first Airpower Segment
        field.game.roll(die)
    for side in (PACT, NATO):
        field.give(
            side,
            "standing chemicals never",
            "standing guns none",
            "standing air none",
            "standing helicopters never",
            "standing retreat never",
            "standing battery never",
        )
    return field


def _item(text):
    name, hex = text.split()
    id, _, level = name.partition(":")
    return id, int(level or 0), hex
