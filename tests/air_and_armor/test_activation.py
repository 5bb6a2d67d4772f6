"""The turn (3.1) and the activation of formations (4.1)."""

import pytest

from engine.air_and_armor.events import Activated, InitiativeWon
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.eyes import SIDES
from tests.air_and_armor.positions import EVEN, ODD, position


def two_brigades():
    return position("112a:9 2010", "1t1:8 4010, 2t1:8 4020")


@pytest.mark.rule("3.1")
@pytest.mark.parametrize("die", range(1, 11))
def test_an_odd_die_gives_the_pact_the_initiative(die):
    field = two_brigades()
    field.give(PACT, "done", dice=[die])
    assert field.asked() == (PACT if die in (1, 3, 5, 7, 9) else NATO, "activate")


@pytest.mark.rule("3.1")
def test_a_turn_runs_planning_missions_and_reserves_with_a_second_initiative_roll():
    field = two_brigades()
    asked = []
    for order, dice in (("done", [ODD]), ("pass", []), ("pass", [EVEN]), ("done", []), ("done", [])):
        side, kind = field.asked()
        asked.append((field.game.state.phase, side, kind))
        field.give(side, order, dice=dice)

    assert asked == [
        ("Planning", PACT, "plan"),
        ("Mission", PACT, "activate"),
        ("Mission", NATO, "activate"),
        ("Reserve", NATO, "reserves"),
        ("Reserve", PACT, "reserves"),
    ]
    assert [(won.side, won.die) for won in field.events(InitiativeWon)] == [(PACT, ODD), (NATO, EVEN)]
    assert (field.game.state.turn, field.asked()) == (2, (PACT, "plan"))


@pytest.mark.rule("4.11", "4.12", "4.13")
def test_nato_activates_a_brigade_and_the_pact_a_division():
    field = position("112a 2010, 117a 2012, 55a 2020, 8how1 2008", "1t1 4010, 2t1 4020, 3mn 4030")
    field.plan()
    assert set(field.game.decision(PACT).choices(["activate"])) == {"39g", "20g"}
    assert [field.refused(PACT, f"activate {name}") for name in ("112", "8ga", "1/3m")] == ["4.12"] * 3
    assert field.refused(PACT, "activate 39g 20g") == "4.13"
    assert "done" not in field.game.decision(PACT).choices([])

    field.give(PACT, "pass")
    assert set(field.game.decision(NATO).choices(["activate"])) == {"1/3m", "2/3m"}
    assert field.refused(NATO, "activate 3m") == "4.11"
    field.give(NATO, "activate 2/3m")
    for eye in SIDES:
        assert field.events(Activated, eye)[-1].text() == "NATO activates the 2nd Brigade"


@pytest.mark.rule("4.14", "4.26")
def test_a_formation_is_activated_once_a_turn_even_if_it_does_nothing():
    field = two_brigades()
    field.activate("1/3m")
    field.give(NATO, "done")
    field.give(PACT, "pass")
    assert not field.unit("1t1").used
    assert field.refused(NATO, "activate 1/3m") == "4.14"

    field.skip_to("Planning")
    field.activate("1/3m")
    assert field.asked() == (NATO, "missions")


@pytest.mark.rule("4.15")
def test_example_01_two_passes_in_succession_end_the_phase():
    field = two_brigades()
    field.plan()
    field.give(PACT, "pass")
    field.give(NATO, "pass", dice=[ODD])
    assert (field.game.state.phase, field.game.state.activated) == ("Reserve", [])


@pytest.mark.rule("4.14", "4.15")
def test_example_01_a_pass_is_not_final_and_a_player_with_nothing_left_must_pass():
    field = two_brigades()
    field.plan()
    field.give(PACT, "pass")
    field.give(NATO, "activate 1/3m", "done")
    field.give(PACT, "activate 39g", "done")
    field.give(NATO, "pass", dice=[ODD])

    assert (field.game.state.phase, field.game.state.activated) == ("Reserve", ["1/3m", "39g"])
    assert field.events(Activated)[-1].text() == "Pact passes"


def test_the_cavalry_squadron_acts_as_a_brigade_of_its_own_or_as_independents():
    field = position("112a 2010", "cav1 4010, cav2 4012, 1t1 4020")
    field.activate("2/11c")
    assert field.refused(NATO, "march 1t1") == "4.31"
    field.give(NATO, "march cav1", "done", "done")
    field.give(PACT, "pass")
    field.give(NATO, "activate 1/3m", "march cav2 1t1", "done")
    assert field.unit("cav2").used


@pytest.mark.rule("4.14", "6.26")
def test_a_brigade_that_is_given_steps_before_it_arrives_can_be_activated():
    later = ((), [{"formation": "2/3M", "enter": "7010", "turn": 4}])
    field = position("112a 2010", "1t1:4 4010", later=later, ground={"roads": {"road": "6910 7010"}})
    field.plan(first=NATO)
    assert field.refused(NATO, "activate 2/3m") == "4.11"
    field.give(NATO, "transfer 1t1 2t1 2", "activate 2/3m", "march 2t1")
    assert field.unit("2t1").active


@pytest.mark.rule("4.14", "4.15")
def test_a_pass_is_said_to_end_the_phase_once_the_enemy_has_nothing_left_to_activate():
    field = two_brigades()
    field.plan(first=NATO)
    field.give(NATO, "activate 1/3m", "done")
    assert not field.game.decision(PACT).forfeits()
    field.give(PACT, "activate 39g", "done")
    decision = field.game.decision(NATO)
    assert "A pass now ends the Mission Phase" in decision.prompt
    assert len(decision.forfeits()) == 1


@pytest.mark.rule("4.13")
@pytest.mark.parametrize("second", ["2/3m", "nobody"])
def test_one_formation_is_activated_at_a_time(second):
    field = two_brigades()
    field.plan(first=NATO)
    assert field.refused(NATO, f"activate 1/3m {second}") == "4.13"


@pytest.mark.rule("4.15")
def test_a_player_is_warned_when_his_pass_would_be_the_second_in_a_row():
    field = two_brigades()
    field.plan()
    assert "ends the Mission Phase" not in field.game.decision(PACT).prompt
    field.give(PACT, "pass")
    assert "ends the Mission Phase" in field.game.decision(NATO).prompt
