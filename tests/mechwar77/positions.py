"""Small positions for the rule tests, set up and played through the public engine."""

from functools import cache

import msgspec
from msgspec.structs import replace

from engine.core.board import MapData
from engine.core.hexes import Grid, label
from engine.mechwar77.battle import Battle
from engine.mechwar77.scenario import Scenario
from scenarios.catalogue import load
from tests.fields import BaseField

US, SOVIET = 0, 1


@cache
def stock(scenario="21.6"):
    return load(f"mechwar77/{scenario}")[1]


class Field(BaseField):
    def __init__(self, kit, options=None):
        super().__init__(Battle(kit, options or {}))

    def unit(self, side, id):
        return self.game.units[side][id]

    def plot(self, first=(), second=(), dice=()):
        """Close both sheets, given as "301 DF 1012", and play on to the next decision."""
        asked = self.game.waiting_for() if self.game.state.phase == "Plot" else [US, SOVIET]
        sheets = [(side, plots) for side, plots in enumerate((first, second)) if plots or side in asked]
        for side, plots in sheets:  # a side with nothing on the map has no sheet
            last = side == sheets[-1][0]
            self.give(side, *(f"plot {plot}" for plot in plots), "done", dice=dice if last else ())

    def end_movement(self, dice=()):
        """Close each side's movement that is still open; the dice are for the rest of the turn."""
        while self.game.state.phase == "Movement":
            side = self.game.waiting_for()[0]
            self.game.give(side, "done")
            if self.game.request():
                break
        dice = list(dice)
        while request := self.game.request():
            assert dice, f"a die is wanted: {request.purpose}"
            self.game.roll(dice.pop(0))
            if self.game.state.phase == "Movement" and not self.game.request():
                self.end_movement(dice)
                return
        assert not dice, f"dice left over: {dice}"

    def turn(self, first=(), second=(), dice=(), later=()):
        """A whole turn in which nobody moves: `dice` until the Movement Phase, `later` after it."""
        self.plot(first, second, dice)
        self.end_movement(later)


def position(
    first="", second="", *, terrain=None, hexsides=None, roads=None, options=None, armies=None, **extra
):
    """A game at turn 1's plots, on a clear 30 by 30 map, with no panic.

    Units are written "M60 1010, Inf 1011 outside, M113+Inf 1012, dummy 1013, position 1011, mine 1014", and
    are numbered from their counters' ranges: M60 301, 302; Soviet T62 311. `armies` is a pair of dicts
    that add to or replace the keys of each side's table; `extra` does so for the scenario's.
    """
    layouts = [[item.split() for item in text.split(",") if item.strip()] for text in (first, second)]
    sides = [
        {"name": name, **_army(layout), **added}
        for name, layout, added in zip(("U.S.", "Soviet"), layouts, armies or ({}, {}), strict=True)
    ]
    scenario = msgspec.convert(
        {"title": "Test", "turns": 20, "sides": sides, "victory": {}, **extra}, Scenario
    )
    board = MapData(
        "Test", "", "reconstructed", Grid(30, 30), terrain or {}, roads=roads or {},
        hexsides={feature: {"": listed} for feature, listed in (hexsides or {}).items()},
    )  # fmt: skip
    field = Field(replace(stock(), scenario=scenario, map=board), options)
    while field.game.state.phase == "Set-up":
        side = field.game.waiting_for()[0]
        orders = (
            _orders(field.game, side, layouts[side]) if field.game.decision(side).kind == "deploy" else []
        )
        field.give(side, *orders, "done")
    return field


def unplaced(army, **extra):
    """A game at the start of its set-up, on the stock map. `army` is the first side's table."""
    enemy = {"name": "Soviet", "forces": [{"units": "T62", "enter": "north edge"}]}
    table = {"title": "Test", "turns": 20, "sides": [{"name": "U.S.", **army}, enemy], "victory": {}, **extra}
    return Field(replace(stock(), scenario=msgspec.convert(table, Scenario)))


def _army(layout):
    words = [item[0] for item in layout]
    types = [name for word in words if word not in ("dummy", "mine", "position") for name in word.split("+")]
    force = {"units": ", ".join(types), "area": "anywhere", "dummies": words.count("dummy")}
    army = {"forces": [force]}
    if "mine" in words:
        army["mines"] = [{"count": words.count("mine")}]
    if "position" in words:
        army["positions"] = {"count": words.count("position")}
    return army


def _orders(game, side, layout):
    waiting = [unit for unit in game.units[side].values() if unit.force == 0]

    def take(name):
        unit = next(unit for unit in waiting if ("dummy" if unit.dummy else unit.type) == name)
        waiting.remove(unit)
        return unit.id

    orders = []
    for what, hex, *rest in sorted(layout, key=lambda item: item[0] not in ("mine", "position")):
        if what in ("mine", "position"):
            orders.append(f"{what} {hex}")
            continue
        carrier, *passenger = map(take, what.split("+"))
        orders += [f"load {id} {carrier}" for id in passenger]
        orders.append(" ".join(["place", carrier, label(int(hex)), *rest]))
    return orders
