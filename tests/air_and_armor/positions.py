"""Small positions for the rule tests, set up and played through the public engine."""

import msgspec
from msgspec.structs import replace

from engine.air_and_armor.battle import Battle
from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.scenario import NATO, PACT, Army, Scenario
from engine.core.board import MapData
from tests.air_and_armor.kits import stock
from tests.fields import BaseField

ODD, EVEN = 1, 2  # initiative dice: for the Pact, and for NATO


class Field(BaseField):
    def __init__(self, kit, options=None):
        super().__init__(Battle(kit, options or {}))

    def unit(self, id):
        return self.game.units[id]

    def steps(self, id):
        """0 once it is eliminated."""
        return self.game.units[id].steps if id in self.game.units else 0

    def misread(self, side, order):
        """Whether an order is answered with the way to word it."""
        usage = self.game.decision(side).verbs[order.split()[0]].usage
        return not self.refused(side, order) and usage in self.game.refusal(side, order).reason

    def plan(self, *plots, first=PACT):
        """Close the roster, given as "112 hasty", and give `first` the initiative."""
        self.give(PACT, *(f"plot {plot}" for plot in plots), "done", dice=[ODD if first == PACT else EVEN])

    def activate(self, formation, *plots):
        """From the Planning Phase to the missions of a formation of either side."""
        side = self.game.theatre.majors[formation].side
        self.plan(*plots, first=side)
        self.give(side, f"activate {formation}")

    def skip_to(self, phase, first=PACT):
        """Pass and say done until a phase next begins: "Reserve", or "Planning" for the next turn."""
        turn = self.game.state.turn + (phase == "Planning")
        while not self.game.state.verdict:
            if request := self.game.request():
                assert request.purpose.startswith("Initiative"), f"a die is wanted: {request.purpose}"
                self.game.roll(ODD if first == PACT else EVEN)
            elif (self.game.state.turn, self.game.state.phase) == (
                turn,
                phase,
            ) or self.game.state.turn > turn:
                return
            else:
                side, kind = self.asked()
                self.game.give(side, "pass" if kind == "activate" else "done")


def position(pact, nato, *, command=(3, 3), ground=None, armies=None, later=((), ()), options=None, **extra):
    """A game at its first Planning Phase, on a clear map with the Würzburg grid (1001 to 7034).

    Units are written "112a:5 2010, 39mn 2008, 112b:0 2011": a counter, its steps (1 if not given, 0 for a
    dummy) and its hex. The Pact needs a regiment, or there is no roster to wait at. `command` is each side's
    off-map points. `ground` holds keys of a map file (terrain, roads, highways; hexsides as
    {"river": "2010/2011"}). `armies` adds to each side's table, `later` to its forces, and `extra` to the
    scenario's. Only the Pact's own hexes count as its set-up area, so other cities start under NATO control.
    `ew` names the HQs with EW assets.
    Nobody reacts, calls artillery or retreats until a standing order says so.
    """
    kit = stock("20.1")
    layouts = [[_item(kit, text) for text in side.split(",") if text.strip()] for side in (pact, nato)]
    sides = [
        {
            "name": name,
            "forces": [*_forces(layout), *forces],
            "support": [{"command": points}],
            **added,
        }
        for name, layout, points, forces, added in zip(
            ("Pact", "NATO"), layouts, command, later, armies or ({}, {}), strict=True
        )
    ]
    assets = extra.pop("ew", ())
    for side, layout in zip(sides, layouts, strict=True):
        for kind in (kind for kind, id, *_ in layout if id in assets):
            force = next(force for force in side["forces"] if force["formation"] == kind.designation)
            force.setdefault("ew", []).append(kind.name)
    awards = [
        {"side": side, "of": of, "count": "steps eliminated"}
        for side, of in (("Pact", "NATO"), ("NATO", "Pact"))
    ]
    setup = [{"side": name, "do": "deploy"} for name in ("NATO", "Pact")] + extra.pop("setup", [])
    table = {"title": "Test", "turns": 6, "sides": sides, "setup": setup, "victory": {"awards": awards}}
    ground = dict(ground or {})
    hexsides = {feature: {feature: listed} for feature, listed in ground.pop("hexsides", {}).items()}
    board = MapData("Test", "", "reconstructed", kit.map.grid, hexsides=hexsides, **ground)
    field = Field(replace(kit, scenario=msgspec.convert(table | extra, Scenario), map=board), options)
    for side in (NATO, PACT):
        field.give(side, *(f"standing {each}" for each in ("reaction never", "guns none", "retreat never")))
        _deploy(field, side, layouts[side])
    return field


def _item(kit, text):
    name, hex = text.split()
    id, _, steps = name.partition(":")
    for designation, toe in kit.counters.formations.items():
        for unit, counter in toe.units.items():
            kind = UnitType(designation, toe, unit, counter, Army("NATO", ()), kit.charts)
            if id in kind.ids:
                return kind, id, int(steps or 1), hex
    raise KeyError(id)


def _forces(layout):
    forces = {}
    for kind, _, steps, hex in layout:
        force = forces.setdefault(kind.designation, {"formation": kind.designation, "only": {}, "area": ""})
        force["only"][kind.name] = force["only"].get(kind.name, 0) + steps
        force["area"] += f" {hex}"
    return list(forces.values())


def _deploy(field, side, layout):
    """Share each type's steps among its counters by ordinary orders, and place them top first."""
    for kind in dict.fromkeys(kind.key for kind, *_ in layout):
        wanted = {id: steps for each, id, steps, _ in layout if each.key == kind}
        ids = field.game.theatre.types[kind].ids
        for id, steps in wanted.items():
            while field.steps(id) < steps:
                giver = next(each for each in ids if field.steps(each) > wanted.get(each, 0))
                spare = min(field.steps(giver) - wanted.get(giver, 0), steps - field.steps(id))
                field.give(side, f"transfer {giver} {id} {spare}")
        for id in sorted(id for id, steps in wanted.items() if not steps):
            field.give(side, f"dummy {next(each for each in ids if field.steps(each))}")
            assert field.unit(id).dummy, f"a dummy takes the first spare counter, which is not {id}"
    field.give(side, *(f"place {id} {hex}" for _, id, _, hex in layout), "done")
