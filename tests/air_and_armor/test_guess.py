"""A guess agrees with all that its side knows. tests/contract shows that it gives the same view."""

from collections import Counter
from random import Random

import pytest

from engine.air_and_armor import planning
from engine.air_and_armor.battle import Battle
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.set_up_limits import cuts_left
from engine.air_and_armor.stacking import LIMIT
from tests.air_and_armor.marked_positions import advanced, mark, mission
from tests.air_and_armor.positions import position
from tests.air_and_armor.stock_games import Stock


def guesses(field, eye, count=8):
    return [Battle.guess(field.game.view(eye), Random(seed)) for seed in range(count)]


def steps_by_type(game, side):
    steps = Counter()
    for unit in game.of(side):
        steps[game.type(unit).key] += unit.steps
    for batch in game.state.secrets[side].pool:
        steps[batch.type] += batch.steps
    return steps


@pytest.mark.parametrize("side", [PACT, NATO])
def test_the_steps_are_shared_out_afresh_and_add_up_to_those_that_are_left(side):
    field = Stock("20.2").start().lose("112" if side == PACT else "1/3m", 2)
    guessed = guesses(field, 1 - side)
    assert all(steps_by_type(game, side) == steps_by_type(field.game, side) for game in guessed)
    assert len({tuple(unit.steps for unit in game.of(side)) for game in guessed}) > 1
    assert all(
        sum(u.steps for u in game.at(unit.hex)) <= LIMIT for game in guessed for unit in game.on_map(side)
    )


def test_steps_that_had_to_be_deleted_are_gone():
    field = Stock("31.1").start()
    stages = [number for number, stage in enumerate(field.game.theatre.setup) if stage.do == "deploy"]
    assert any(force.cuts for force in field.game.theatre.contingents)
    for side in (PACT, NATO):
        for game in guesses(field, 1 - side):
            assert steps_by_type(game, side).total() == steps_by_type(field.game, side).total()
            assert not any(cuts_left(game, stage) for stage in stages)


def test_a_counter_that_sets_up_with_a_fixed_number_of_steps_has_them():
    field = Stock("31.6").until(NATO, "deploy")
    for game in guesses(field, PACT):
        fixed = [(u.steps, game.contingent(u).exactly.get(game.type(u).key)) for u in game.of(NATO)]
        assert {steps == size for steps, size in fixed if size} == {True}


def test_any_counter_may_be_the_dummy_but_none_that_is_in_sight():
    field = position("112a:3 3011", "1t1:2 3010, 1t2:2 3020, 1t3:0 3022")
    dummies = {unit.id for game in guesses(field, PACT, 30) for unit in game.of(NATO) if unit.dummy}
    assert dummies == {"1t2", "1t3"}


def test_the_roster_keeps_what_has_been_carried_out_and_can_be_paid_for():
    field = mission(position("112a 3020, 117a 3022, 39mn 3021", "1t1 3010"), "39g", "hasty 112a", "112 hasty")
    guessed = guesses(field, NATO, 12)
    assert {planning.plotted(game)["112"] for game in guessed} == {"hasty"}
    assert len({planning.plotted(game).get("117") for game in guessed}) > 1
    assert all(isinstance(planning.roster(g, planning.plotted(g), planning.lines(g)), dict) for g in guessed)


def test_an_untried_minefield_may_be_real_or_a_dummy():
    field = mark(advanced("112a 1510", "1t1 3010"), mines=[3012])
    assert {game.state.mines[0].dummy for game in guesses(field, NATO, 20)} == {True, False}


def test_a_stack_that_has_drawn_fire_is_going_somewhere():
    field = position("112a:3 3011", "1t1:2 3010")
    field.give(NATO, "standing infiltration ask")
    beside = next(hex for hex in field.game.grid.around(3011) if field.game.grid.distance(hex, 3010) == 1)
    mission(field, "39g", "assault 112a", "112 assault").give(PACT, f"move 112a {beside}")
    assert field.asked() == (NATO, "fire")
    assert len({tuple(game.state.secrets[PACT].path) for game in guesses(field, NATO)} - {()}) > 1


def test_an_untried_interdiction_may_have_any_value():
    field = mark(advanced("112a 1510", "1t1 3010"), interdicted={3012: 2})
    assert {game.state.interdictions[0].value for game in guesses(field, NATO, 30)} == {1, 2, 3, 4, 5}
