"""The step costs that the searches of all forces share."""

from random import Random

from engine.fifth_corps.movement import Going
from tests.fifth_corps.stock_games import FULDA, Stock


def test_they_are_what_each_force_would_work_out_however_the_position_changes():
    game, rng = Stock(FULDA).until().game, Random(1)
    hexes, state = sorted(game.board.hexes), game.state
    bridges = [link.bridge for hex in hexes for link in game.ground.links[hex].values() if link.bridge]
    for _ in range(4):
        for unit in state.units:
            game.put([unit], rng.choice([hex for hex in hexes if not game.at(hex)]))
        for id in ("R29", "EN27", "RG20", "A11"):
            force = Going(game, [game.units[id]])
            for hex in hexes:
                costs = [(to, force.step(hex, to)) for to in force.neighbours(hex)]
                assert force.steps(hex) == [(to, cost) for to, cost in costs if isinstance(cost, int)]
        state.blown = rng.sample(bridges, 20)
        state.craters, state.blasted, state.gassed = (rng.sample(hexes, 20) for _ in range(3))
