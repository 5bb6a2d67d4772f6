"""Limited intelligence (6.3) and dummies (6.4)."""

import pytest

from engine.air_and_armor.events import Fired, Sighted
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position


def known_to_nato(field):
    return field.events(eye=NATO), field.game.view(NATO).dump()


@pytest.mark.rule("6.32")
def test_both_sides_see_the_steps_of_a_unit_that_is_passed_by():
    field = position("112a:6 2010", "1hq 2112, 1m1:3 2112, 1m2:4 2120")
    field.give(NATO, "standing infiltration hold")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a", "move 112a 2011 2012 2013 2014 2015")

    for eye, id, steps in ((NATO, "112a", 6), (PACT, "1m1", 3)):
        assert any(seen.steps.get(id) == steps for seen in field.events(Sighted, eye))
        unit = field.game.view(eye).units[id]
        assert (unit.veiled, unit.steps, unit.seen) == (True, 0, steps)
    assert not field.game.view(PACT).units["1m2"].seen_on


@pytest.mark.rule("6.32")
def test_an_adjacent_enemy_sees_how_a_unit_splits():
    field = position("112a:6 2010", "1m1 2011")
    field.give(PACT, "split 112a 2")
    assert [unit.steps for unit in field.game.view(NATO).at(2010)] == [4, 2]


@pytest.mark.rule("6.32", "6.41")
def test_from_a_distance_all_splits_and_dummies_look_alike():
    def after(order):
        field = position("112a:6 2010", "1m1 2012")
        field.give(PACT, order)
        return known_to_nato(field)

    assert after("split 112a 1") == after("split 112a 5") == after("dummy 112a") == after("dummy 112a swap")


@pytest.mark.rule("6.41")
def test_each_side_has_two_dummies_and_each_needs_a_spare_counter():
    field = position("112a:6 2010, 117a:2 2012, 39bm 2014, 39mn 2016", "1m1 4010, 1m2:0 4011, 1m3:0 4012")
    assert field.refused(PACT, "dummy 39bm") == field.refused(PACT, "dummy 39mn") == "6.41"
    field.give(PACT, "dummy 112a", "dummy 112a swap")
    stack = {unit.id: (unit.steps, unit.dummy) for unit in field.game.at(2010)}
    assert stack == {"112a": (0, True), "112b": (0, True), "112c": (6, False)}
    assert field.refused(PACT, "dummy 117a") == "6.43"


@pytest.mark.rule("6.42")
def test_a_dummy_is_removed_as_an_enemy_comes_next_to_it_and_never_fires():
    field = position("112a:6 2010", "1m1 4010, 1m2:0 2013")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2013", "move 112a 2011")
    assert "1m2" in field.game.units
    field.give(PACT, "move 112a 2012")
    assert "1m2" not in field.game.units
    field.give(PACT, "move 112a 2013", "done")
    assert not field.events(Fired)
    assert not field.game.state.tallies[NATO].lost


@pytest.mark.rule("6.42")
def test_a_dummy_moves_and_pays_like_any_unit_until_it_meets_the_enemy():
    field = position("112a:6 2010", "1m1 4010, 1m2:0 2014")
    field.activate("1/3m")
    field.give(NATO, "hasty 1m2", "move 1m2 2012")
    assert (field.unit("1m2").hex, field.game.state.command_spent) == (2012, {"off-map": 1})
    field.give(NATO, "move 1m2 2011")
    assert "1m2" not in field.game.units
    assert field.game.view(NATO).units["112a"].seen == 6
    field.skip_to("Planning")
    assert field.game.state.turn == 2


@pytest.mark.rule("6.42", "6.43")
@pytest.mark.parametrize("order", ["lift 112b", "merge 112b 112a", "transfer 112a 112b 2"])
def test_a_dummy_marker_that_is_taken_off_is_out_until_the_bookkeeping_phase(order):
    field = position("112a:9 2010, 112b:0 2010, 112c:0 2012, 117a:9 2014", "1t1:8 4010")
    assert field.refused(PACT, "lift 112a") == "6.42"
    field.give(PACT, order)
    assert sum(unit.dummy for unit in field.game.of(PACT)) == 1
    assert field.refused(PACT, "dummy 117a") == "6.43"
    field.skip_to("Planning")
    field.give(PACT, "dummy 117a")
    assert field.unit("117b").dummy
