"""Whole missions, from the roster to the advance."""

import pytest

from engine.air_and_armor.events import Fired
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position


@pytest.mark.rule("10.1", "11.54", "11.72")
def test_a_hasty_attack_takes_defensive_fire_drives_the_enemy_back_and_advances():
    field = position("112a:6 2010", "1m1:2 2013")
    field.give(NATO, "standing retreat always")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2013", "move 112a 2012", "done", dice=[5, 1])

    assert [(fire.mode, fire.total, fire.hits) for fire in field.events(Fired)] == [
        ("defensive", 6, 3),
        ("offensive", 15, 4),
    ]
    assert (field.steps("112a"), field.steps("1m1")) == (5, 1)
    assert field.unit("1m1").hex != 2013
    field.give(PACT, "advance 112a", "done")
    assert (field.unit("112a").hex, field.unit("112a").used) == (2013, True)


@pytest.mark.rule("6.32")
def test_steps_show_only_while_adjacent_and_are_then_remembered():
    field = position("112a:6 2010", "1m1:2 2013")
    assert field.game.view(NATO).units["112a"].veiled
    field.give(NATO, "standing infiltration hold")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a", "move 112a 2012")
    assert field.game.view(NATO).units["112a"].steps == 6

    field.give(PACT, "move 112a 2011")
    known = field.game.view(NATO).units["112a"]
    assert (known.veiled, known.steps, known.seen) == (True, 0, 6)


@pytest.mark.rule("12.31", "12.41")
def test_by_default_a_reserve_reacts_where_it_pays_without_a_stop():
    field = position("112a:4 2010", "1m1 2013, 1t1:4 2015, 1hq 2016")
    field.give(NATO, "standing reaction pays")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2013", "move 112a 2012", "done", dice=[5])

    assert field.unit("1t1").hex == 2013
    assert field.game.state.command_spent == {"1hq": 1}
    assert field.events(Fired)[0].total == 27


def test_the_careful_preset_takes_reaction_and_artillery_in_one_reply():
    field = position("112a:9 2010", "1m1 2013, 1m2:2 2015, 1hq 2016, 3art1:3 2018")
    field.give(NATO, "standing reaction pays", "standing guns enough", "standing stops careful")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2013", "move 112a 2012", "done")
    assert field.asked() == (NATO, "react")

    field.give(NATO, "react 1m2", "fire 3art1 2012", "done", dice=[5, 5])
    assert field.events(Fired)[0].total == 3 + 6 + 9
    assert field.unit("3art1").fired


def test_nato_is_not_told_whether_a_regiment_could_have_reacted():
    def heard(plot):
        field = position("112a 2010, 112b:3 2008", "1t1:4 2013", command=(1, 1))
        field.give(PACT, "standing reaction ask")
        field.activate("1/3m", plot)
        field.give(NATO, "hasty 1t1 2010", "move 1t1 2011", "done")
        return field.events(eye=NATO), field.game.view(NATO).dump()

    assert heard("112 reserve") == heard("112 march")


def test_a_standing_order_can_name_who_reacts_into_one_hex():
    field = position("112a:2 2010", "1m1 2013, 1m2 2015, 1t1:4 2015")
    field.give(NATO, "standing reaction always 2013 1m2", "standing defense hold")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2013", "move 112a 2012", "done", dice=[1])

    assert (field.unit("1m2").hex, field.unit("1t1").hex) == (2013, 2015)


def test_a_declared_group_can_be_taken_back_until_it_meets_the_enemy():
    field = position("112a:6 2010", "1m1:2 2013")
    field.activate("39g", "112 hasty")

    orders = ("hasty 112a 2013", "move 112a 2011", "move 112a 2012")
    assert [field.game.give(PACT, order) for order in orders] == [True, True, False]
