"""Orders that random play seldom gives."""

import pytest

from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.kits import stock
from tests.air_and_armor.marked_positions import GAS, advanced, mark, mission, strikes, until
from tests.air_and_armor.positions import position
from tests.air_and_armor.supported import attacking, fires

ATTACKERS = "112a:6 3011, 39mn 3015"


def at_restack():
    """A U.S. company is attacked from 3011, and has only West German hexes to fall back to."""
    grid = stock("20.1").map.grid
    rear = [hex for hex in grid.around(3010) if grid.distance(hex, 3011) == 2]
    germans = ", ".join(f"{id} {hex}" for id, hex in zip(("35t1", "35t2", "35m1"), rear, strict=True))
    field = position("112a:3 3011", f"1t1:5 3010, {germans}")
    field.give(NATO, "standing retreat ask", "standing stacking ask", "standing defense hold")
    mission(field, "39g", "hasty 112a 3010", "112 hasty").give(PACT, "done", dice=[5])
    field.give(NATO, "retreat 3009")
    assert field.asked() == (NATO, "restack")
    return field


@pytest.mark.rule("9.24")
def test_after_a_retreat_on_to_another_nationality_the_owner_says_who_is_on_top():
    field = at_restack()
    under = field.game.at(3009)[1].id
    field.give(NATO, f"top {under}", "done")
    assert field.game.at(3009)[0].id == under


def test_steps_with_no_counter_to_turn_back_on_may_be_given_up():
    field = advanced(
        "112a:4 6012", "llhq 3010, lli1:3 3011, lli2 3020, lli3 3020", support=({}, {"transport": 4})
    )
    mission(field, "26ll", "march lli1").give(NATO, "standing abort ask", "fly lli1 6010", dice=[8])
    field.give(NATO, "abort lli1 lose")
    assert (field.unit("lli1").hex, field.steps("lli1")) == (6010, 2)


def test_decontamination_may_be_declined():
    field = advanced("112a 1510", "3mn 3008, 1t1 3010", support=(GAS, {}), options={"gas": "on"})
    strikes(field, "39g").give(PACT, "gas 3013 persistent")
    until(field, NATO, "activate").give(NATO, "standing decontamination ask", "activate 1/3m")
    until(field, NATO, "missions").give(NATO, "march 1t1", "move 1t1 3011 3012 3011", "done")
    until(field, NATO, "decontaminate").give(NATO, "done")
    assert field.unit("1t1").contaminated


def test_all_of_the_turns_positions_may_be_dug_at_once():
    version = {"standard": {"positions": [2]}, "options": {"standard-rules": "on"}}
    field = position("112a 1510", "1t1 3010, 1t2 3012", rules="advanced", **version)
    until(field, NATO, "fortify").give(NATO, "dig all")
    assert sorted(field.game.state.positions) == [3010, 3012]


def test_a_position_may_be_left_standing():
    field = mark(position("112a 1510", "1t1 3010"), positions=[3010])
    field.give(NATO, "standing position ask")
    mission(field, "1/3m", "march 1t1").give(NATO, "move 1t1 3009")
    assert field.asked() == (NATO, "position")
    field.give(NATO, "done")
    assert field.game.state.positions == [3010]


def test_the_attacker_may_take_back_every_gun_that_he_has_called():
    field = position("112a:3 3011, 39mn 3013, 39art1 3014", "1t1:5 3010")
    field.give(NATO, "standing defense hold")
    field.give(PACT, "standing attack hold")
    mission(field, "39g", "hasty 112a 3010", "112 hasty")
    field.give(PACT, "done", "support 39art1", "hold all", "done")
    assert not field.unit("39art1").fired


def test_fire_that_is_held_along_with_the_reaction_stays_held():
    field = attacking(ATTACKERS, "1t1:2 3010, 1t2:2 3008", "reaction pays", "guns enough", "stops careful")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "react")
    field.give(NATO, "helicopter ah-64 1 gunnery 3010", "hold all", "done", dice=[1, 1])
    assert [share.unit for share in fires(field, "defensive")[0].shares] == ["AH-64"]


def test_a_helicopter_may_stand_off_at_the_defensive_helicopter_step():
    field = attacking("112a:9 3011, 39mn 3020", "1t1:2 3010", "helicopters ask")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "defensive helicopter")
    field.give(NATO, "helicopter ah-64 2 standoff 3008", dice=[1])
    assert "AH-64" in [share.unit for share in fires(field, "defensive")[0].shares]


def test_fire_may_be_aimed_and_held_at_the_defensive_helicopter_step():
    field = attacking(ATTACKERS, "1t1:2 3010", "helicopters ask")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "defensive helicopter")
    field.give(NATO, "fire 1t1 3011", "hold all", "done")
    assert not fires(field, "defensive")
