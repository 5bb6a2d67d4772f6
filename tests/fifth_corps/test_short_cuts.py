"""Each quick way of answering a question gives what the plain rule does, in scrambled positions."""

from random import Random

import pytest

from engine.core.hexes import label
from engine.core.paths import reach
from engine.fifth_corps import airmobile, bridges, friction, movement, supply, travel
from engine.fifth_corps.movement import Going
from engine.fifth_corps.scenario import NATO, PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.ways import STILL
from tests.fifth_corps.stock_games import FULDA, Stock


@pytest.fixture(scope="module", params=range(3))
def game(request):
    game, rng = Stock(FULDA).until().game, Random(request.param)
    state, hexes = (
        game.state,
        sorted(game.board.hexes.intersection(game.grid.within(game.board.part.middle, 8))),
    )
    for unit in state.units * 2:
        game.zone(unit.side)
        game.put([unit], rng.choice([hex for hex in hexes if not game.held_by(hex, 1 - unit.side)]))
        unit.column, unit.flipped, unit.spent = "", rng.random() < 0.5, rng.choice([0, 0, 5, 22])
    spans, tally = list(game.theatre.bridges), state.tallies[PACT]
    state.blown, tally.long_tries, tally.close_tries, tally.repaired = (
        rng.sample(spans, len(spans) // share) for share in (3, 2, 2, 9)
    )
    state.craters, state.blasted, state.gassed = (rng.sample(hexes, 9 * request.param) for _ in range(3))
    state.sky.superior, state.sky.interdiction = NATO, {label(hex): 1 for hex in rng.sample(hexes, 20)}
    return game


def test_the_tables_that_follow_each_move_are_those_made_afresh(game):
    fresh = Situation(game.theatre, game.options, game.state)
    assert game.stacks == fresh.stacks
    for side in (PACT, NATO):
        assert (game.camps[side].hexes, game.zone(side)) == (fresh.camps[side].hexes, fresh.zone(side))
        assert {hex for hex in game.board.hexes if game.controls(side, hex)} == game.zone(side).keys()


def test_a_search_finds_the_cheapest_run_of_single_steps(game):
    for unit in game.state.units:
        force = Going(game, [unit])

        def steps(hex, force=force):
            costs = ((to, force.step(hex, to, hex == force.start)) for to in force.neighbours(hex))
            return [(to, cost) for to, cost in costs if isinstance(cost, int)]

        plain, found = reach({unit.hex: 0}, steps, force.left), force.onward()
        assert found == {hex: force.way(STILL, hex) for hex in plain.previous}
        assert force.stops() == {hex for hex in found if not force.stop_refusal(hex)}
        for hex, way in found.items():
            assert force.through(way.path) == way
            if unit.side == NATO:  # it has no interdiction to go round
                assert way.cost == plain.costs[hex]


def test_what_is_offered_is_what_is_not_refused(game):
    for side in (PACT, NATO):
        units = game.of(side)
        assert list(travel.movers(game, side)) == [u.id for u in units if movement.can_move(game, [u])]
        assert list(friction.flippable(game, side)) == [
            u for u in units if not friction.flip_refusal(game, u)
        ]
        spans = [each for each in bridges.demolishable(game) if bridges.attempts(game, side, each)]
        assert bridges.attemptable(game, side) == spans


def test_a_unit_traces_supply_from_just_the_hexes_that_are_supplied(game):
    for unit in game.state.units:
        supplied = supply.supplied_hexes(game, unit.side, game.type(unit).motorized)
        assert supply.traces_supply(game, unit) == (unit.hex in supplied)


def test_every_landing_in_range_has_a_flight(game):
    helicopter = game.having(NATO, "helicopter")[0]
    for unit in game.of(NATO)[:4]:
        flights = airmobile.flights(game, helicopter, unit)
        assert airmobile.landings(game, helicopter, unit) == flights.keys()
        assert not any(airmobile.landing_refusal(game, unit, hex) for hex in flights)
