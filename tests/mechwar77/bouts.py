"""Games between computer players, in small positions and in the scenarios."""

from random import Random

from engine.core.commander import carry_out, roll_on
from engine.mechwar77.battle import Battle
from saves.computer import Computer
from tests.mechwar77.positions import position, stock

LEVELS = ("recruit", "veteran")
POINTS = {"scores": [{"side": side, "units": "destroyed"} for side in ("U.S.", "Soviet")]}
SCREEN = {"woods": "1410-1412"}
ROAD = {"north road": "edge " + " ".join(f"15{row:02d}" for row in range(1, 31)) + " edge"}


class Bout:
    """Plays a game on, and keeps all the advice that was given."""

    def __init__(self, game, players=("recruit", "idle"), seed=1):
        self.game, self.dice = game, Random(seed)
        self.computers = [Computer(name, seed, side, Battle) for side, name in enumerate(players)]
        self.orders, self.reasons = ([], []), ([], [])
        game.drawing = False

    def step(self, side):
        def give(order):
            self.game.give(side, order)
            self.orders[side].append(order)
            roll_on(self.game, self.dice)

        advice = self.computers[side].advice(self.game, self.game.decision(side), len(self.orders[side]))
        self.reasons[side].append(advice.reason)
        carry_out(self.game, side, advice.orders, give)

    def play(self, turns=99):
        until = self.game.state.turn + turns
        roll_on(self.game, self.dice)
        for _ in range(5000):
            if not self.game.waiting_for() or self.game.state.turn >= until:
                break
            self.step(self.game.waiting_for()[0])
        assert not any(computer.slips for computer in self.computers)
        return self

    def sheet(self, side):
        """The side's plots for this turn."""
        for _ in range(100):
            if side in self.game.waiting_for() and self.game.state.phase == "Plot":
                self.step(side)
        return [order for order in self.orders[side] if order.startswith("plot")]

    def verbs(self, side):
        return [order.split()[0] for order in self.orders[side]]


def bout(first, second, players=("recruit", "idle"), victory=POINTS, **more):
    return Bout(position(first, second, victory=victory, **more).game, players)


def goal(side, to, **terms):
    return {"goals": [{"side": side, "to": to, **terms}], "otherwise": side}


def begun(scenario, options=None):
    game = Battle(stock(scenario), options or {})
    game.drawing = False
    game.begin()
    return game
