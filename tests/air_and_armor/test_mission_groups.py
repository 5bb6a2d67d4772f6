"""Who may go on a mission (4.2-4.7)."""

import pytest

from engine.air_and_armor.events import MissionDeclared
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position


def group(field):
    return {unit.id for unit in field.game.group()}


def used(field):
    return {unit.id for unit in field.game.state.units if unit.used}


@pytest.mark.rule("4.22", "4.23", "4.24", "4.32")
def test_a_brigade_runs_missions_one_at_a_time_and_each_unit_goes_on_one():
    field = position("112a 2010", "1t1 4010, 1t2 4012, 1m1 4014")
    field.activate("1/3m")
    field.give(NATO, "march 1t1")
    field.refused(NATO, "hasty 1t2")
    assert field.refused(NATO, "move 1t2 4013") == "4.25"
    field.give(NATO, "move 1t1 4011", "done")
    assert not group(field)

    assert field.refused(NATO, "hasty 1t2 1t1") == "4.63"
    field.give(NATO, "hasty 1t2", "done", "assault 1m1", "done")
    assert [each.task for each in field.events(MissionDeclared)] == ["march", "hasty", "assault"]
    assert field.asked() == (NATO, "missions")


@pytest.mark.rule("4.31")
def test_only_an_assault_with_a_unit_of_the_active_brigade_borrows_from_others():
    field = position("112a 2010", "1t1 4010, 2t1 4012, 35t1 4014, 3art1 4016, 2t2 4018")
    field.activate("1/3m")
    for order in ("march 1t1 2t1", "hasty 1t1 2t1", "assault 2t1", "assault 3art1 2t1"):
        assert field.refused(NATO, order) == "4.31"
    field.give(NATO, "assault 1t1 2t1 35t1")
    assert group(field) == {"1t1", "2t1", "35t1"}

    field.give(NATO, "done", "done")
    field.give(PACT, "pass")
    field.give(NATO, "activate 2/3m", "march 2t2")
    assert group(field) == {"2t2"}


@pytest.mark.rule("4.51")
def test_nato_independents_serve_any_brigade_of_their_nationality_and_may_attack_alone():
    field = position("112a 2010", "1t1 4010, 3art1 4012, cav1 4014, 12art 4016")
    field.activate("1/3m")
    assert field.refused(NATO, "march 1t1 12art") == field.refused(NATO, "march 12art") == "4.51"
    field.give(NATO, "march 1t1 3art1", "done", "hasty cav1", "done")
    assert used(field) == {"1t1", "3art1", "cav1"}


@pytest.mark.rule("4.45", "4.41")
def test_regiments_of_the_active_division_combine_only_in_an_assault_and_the_dtb_is_one():
    field = position("112a 2010, 117a 2012, 39dtb1 2014, 120a 2016, 55a 2020", "1t1 4010", command=(9, 0))
    field.activate("39g", "112 39dtb 55 assault", "117 120 hasty")
    assert field.refused(PACT, "hasty 117a 120a") == "4.45"
    assert field.refused(PACT, "assault 112a 55a") == "4.45"
    assert field.refused(PACT, "assault 112a 117a") == "4.46"
    field.give(PACT, "assault 112a 39dtb1")
    assert group(field) == {"112a", "39dtb1"}


@pytest.mark.rule("4.46", "4.47")
def test_a_regiment_does_what_was_plotted_or_nothing_in_any_order():
    field = position("112a 2010, 117a 2012, 120a 2014, 39t1 2016, 39dtb1 2018", "1t1 4010")
    field.activate("39g", "112 hasty", "117 39dtb march", "120 reserve")
    for order in ("march 112a", "assault 112a", "hasty 117a", "march 120a", "march 39t1"):
        assert field.refused(PACT, order) == "4.46"
    field.give(PACT, "march 39dtb1", "done", "march 117a", "done", "done")
    assert (used(field), field.asked()) == ({"39dtb1", "117a"}, (NATO, "activate"))


@pytest.mark.rule("4.48", "4.62")
def test_units_more_than_three_hexes_from_the_lead_are_used_at_once_and_left_out():
    field = position("112a 2010, 112b 2013, 112c 2014", "1t1 4010")
    field.activate("39g", "112 march")
    assert field.refused(PACT, "march 112a 112b") == "4.48"
    field.give(PACT, "march 112a")
    assert (group(field), used(field)) == ({"112a", "112b"}, {"112c"})
    assert field.events(MissionDeclared, NATO)[0].left_out == ["112c"]
    field.give(PACT, "done")
    assert used(field) == {"112a", "112b", "112c"}


@pytest.mark.rule("4.62", "4.63", "4.64")
def test_a_unit_that_has_retreated_neither_leads_nor_follows_its_regiment():
    field = position("112a:4 2010, 112b 2008", "1m1:2 2012")
    field.give(PACT, "standing retreat always", "standing defense hold")
    field.activate("1/3m", "112 march")
    field.give(NATO, "hasty 1m1 2010", "move 1m1 2011", "done", dice=[5])
    field.give(NATO, "done", "done")
    field.give(PACT, "activate 39g")

    assert field.refused(PACT, "march 112a") == "4.63"
    field.give(PACT, "march 112b")
    assert group(field) == {"112b"}


@pytest.mark.rule("4.53", "4.54", "4.55")
def test_a_regiment_takes_its_divisions_and_the_armys_independents_within_three_hexes():
    pact = "112a 2010, 117a 2020, 39art1 2013, 39art2 2014, 20art1 2011, 8how1 2009, 8how2 2019"
    field = position(pact, "1t1 4010")
    field.activate("39g", "39g hasty")
    assert field.refused(PACT, "hasty 112a 20art1") == "4.53"
    assert field.refused(PACT, "hasty 112a 39art2") == field.refused(PACT, "hasty 112a 8how2") == "4.55"
    field.give(PACT, "hasty 112a 39art1 8how1")
    assert group(field) == {"112a", "39art1", "8how1"}
    field.give(PACT, "done", "hasty 117a 8how2")
    assert group(field) == {"117a", "8how2"}


@pytest.mark.rule("4.56", "4.57")
def test_pact_independents_are_never_plotted_and_alone_only_march():
    field = position("112a 2010, 39art1 2020, 8how1 3030, 20art1 2025", "1t1 4010")
    assert field.refused(PACT, "plot 39art1 march") == field.refused(PACT, "plot 8ga march") == "4.43"
    field.activate("39g")
    assert field.refused(PACT, "hasty 39art1") == field.refused(PACT, "assault 8how1") == "4.57"
    assert field.refused(PACT, "march 20art1") == "4.53"
    field.give(PACT, "march 39art1 8how1")
    assert group(field) == {"39art1", "8how1"}


@pytest.mark.rule("4.61", "4.62")
def test_a_mission_uses_its_units_until_the_bookkeeping_phase():
    field = position("112a:9 2010", "1t1:8 4010")
    field.activate("1/3m")
    field.give(NATO, "march 1t1")
    assert not used(field)
    field.give(NATO, "done")
    field.skip_to("Reserve")
    assert used(field) == {"1t1"}
    field.skip_to("Planning")
    assert not used(field)


@pytest.mark.rule("4.7")
@pytest.mark.parametrize(
    ("task", "points", "hexes"), [("march", 0, 12), ("hasty", 1, 6), ("assault", 1, 3), ("reserve", 1, 6)]
)
def test_each_activity_has_its_cost_allowance_and_use_of_roads(task, points, hexes):
    road = " ".join(str(hex) for hex in range(4010, 4026))
    field = position("112a 2010", "1t1 4010", ground={"roads": {"road": road}})
    field.activate("1/3m")
    if task == "reserve":
        field.skip_to("Reserve", first=NATO)
    field.give(NATO, f"{task} 1t1")
    assert sum(field.game.state.command_spent.values()) == points
    assert field.refused(NATO, f"move 1t1 {4011 + hexes}") == "8.11"
    field.give(NATO, f"move 1t1 {4010 + hexes}")


@pytest.mark.parametrize(
    "words", ["", "1t1 1t1", "112a", "nobody", "1t1 9999", "1t1 4011", "1t1 4010/", "2010"]
)
def test_a_garbled_mission_is_refused_and_changes_nothing(words):
    field = position("112a 2010", "1t1 4010")
    field.activate("1/3m")
    assert field.refused(NATO, f"hasty {words}") in ("", "10.1")
