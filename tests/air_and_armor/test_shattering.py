"""Shattering (14)."""

import pytest

from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position


def after_a_turn(pact, nato, **more):
    field = position(pact, nato, **more)
    field.skip_to("Planning")
    return field


@pytest.mark.rule("14.11", "14.12", "14.31", "14.32")
@pytest.mark.parametrize("extra", [0, 1])
def test_a_formation_shatters_at_its_value_not_counting_hqs_and_artillery(extra):
    nato = f"1t1:3 4010, 1m1:{3 + extra} 4011, 1hq 4012, "
    nato += f"35m1:{3 + extra} 4020, 35art:3 4021, cam1:{3 + extra} 4030"
    field = after_a_turn(f"112a:{3 + extra} 2010", nato)
    expected = set() if extra else {"112", "1/3m", "35", "4cmbg"}
    assert (
        set(field.game.view(PACT).state.shattered) == set(field.game.view(NATO).state.shattered) == expected
    )


@pytest.mark.rule("14.12", "14.13")
def test_losses_shatter_only_in_bookkeeping_and_never_a_dtb_or_the_cavalry():
    field = position("112a:4 2010, 39dtb1 2020", "1m1:2 2012, 1t1:8 2022, cav1 4010")
    field.give(PACT, "standing defense hold")
    field.activate("1/3m", "112 hasty")
    field.give(NATO, "hasty 1m1 2010", "move 1m1 2011", "done", dice=[5])
    field.give(NATO, "hasty 1t1 2020", "move 1t1 2021", "done", dice=[5])
    field.give(NATO, "done", "done")
    assert (field.steps("112a"), field.steps("39dtb1")) == (3, 0)
    field.give(PACT, "activate 39g", "hasty 112a", "done")
    field.skip_to("Planning")
    assert field.game.state.shattered == ["112"]


def test_steps_that_have_yet_to_arrive_keep_a_formation_whole():
    later = ([{"formation": "39G", "only": {"112": 3}, "enter": "1010", "turn": 4}], ())
    field = after_a_turn("112a 2010", "1t1:8 4010", later=later, ground={"roads": {"road": "1010 1110"}})
    assert not field.game.state.shattered


@pytest.mark.rule("14.14")
def test_a_transfer_restores_a_brigade_at_the_next_bookkeeping_and_it_can_shatter_again():
    field = after_a_turn("112a:9 2010", "1t1:6 4010, 2t1:4 4010, 2m1:4 4012")
    field.activate("1/3m")
    field.give(NATO, "transfer 2t1 1t1 1")
    assert field.refused(NATO, "hasty 1t1") == "14.21"
    field.skip_to("Planning")
    field.activate("1/3m")
    field.give(NATO, "hasty 1t1", "done", "transfer 1t1 2t1 1")
    assert not field.game.state.shattered
    field.skip_to("Planning")
    assert field.game.state.shattered == ["1/3m"]


@pytest.mark.rule("4.44", "14.21", "14.22")
def test_a_shattered_regiment_is_plotted_only_to_march_and_that_costs_a_point():
    field = after_a_turn("112a 2010, 117a 2012", "1t1:8 4010", command=(1, 0))
    assert [field.refused(PACT, f"plot 112 {task}") for task in ("hasty", "assault", "reserve")] == [
        "4.44"
    ] * 3
    field.give(PACT, "plot 112 march")
    assert field.game.state.secrets[PACT].plots["112"].paid == ["off-map"]
    assert field.refused(PACT, "plot 117 march") == "5.23"


@pytest.mark.rule("14.21", "14.23", "5.35")
def test_a_shattered_brigade_only_marches_for_a_point_a_hex():
    field = after_a_turn("112a:9 2010", "1t1 4010, 1m1 4010, 1m2 4012, 1m3 4014, cav1 4016, 2t1:8 4018")
    field.activate("1/3m")
    assert field.refused(NATO, "hasty 1t1") == field.refused(NATO, "assault 1t1") == "14.21"
    field.give(NATO, "march 1t1 1m1 1m2 cav1")
    assert field.game.state.command_spent == {"off-map": 2}
    field.skip_to("Reserve", first=NATO)
    assert field.refused(NATO, "reserve 1m3") == "14.21"


@pytest.mark.rule("14.21")
@pytest.mark.parametrize(("steps", "ends_in"), [(5, 2015), (6, 2013)])
def test_a_shattered_brigade_does_not_react(steps, ends_in):
    field = after_a_turn("112a:4 2010", f"1m1 2013, 1t1:{steps} 2015")
    field.give(NATO, "standing reaction always", "standing defense hold")
    field.give(PACT, "standing attack hold")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2013", "move 112a 2012", "done")
    assert field.unit("1t1").hex == ends_in


@pytest.mark.rule("14.24", "18.4")
def test_shattered_units_do_not_move_at_night():
    field = after_a_turn("112a 2010", "1t1 4010, cav1 4012", first_turn=6)
    assert field.refused(PACT, "plot 112 march") == "14.24"
    field.activate("1/3m")
    assert field.refused(NATO, "march 1t1") == "14.24"
    field.skip_to("Reserve", first=NATO)
    assert field.refused(NATO, "reserve 1t1") == "14.21"


@pytest.mark.rule("14.12")
def test_a_formation_that_stays_shattered_is_announced_once():
    field = after_a_turn("112a 2010", "1t1:8 4010")
    field.skip_to("Planning")
    assert [event.text() for event in field.events(eye=NATO) if "shattered" in event.text()] == [
        "Pact regiment 112 is shattered"
    ]


@pytest.mark.rule("14.14")
def test_a_brigade_stays_shattered_until_it_is_given_steps():
    field = after_a_turn("112a:9 2010", "1t1:6 4010")
    field.skip_to("Planning")
    assert field.game.state.shattered == ["1/3m"]
