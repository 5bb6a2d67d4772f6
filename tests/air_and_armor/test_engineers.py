"""The Engineering Phase (28), and what stands in for it under the Standard rules (31.37, 31.68)."""

import pytest

from engine.air_and_armor import engineering, support
from engine.air_and_armor.events import BridgeAttacked
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.events import PhaseBegun
from tests.air_and_armor.marked_positions import (
    advanced,
    log,
    mark,
    markers,
    mission,
    next_turn,
    spent,
    until,
)
from tests.air_and_armor.positions import position

RIVER = {"hexsides": {"river": "3010/3011"}}
BRIDGED = {"hexsides": {"river": "3010/3011", "bridge": "3010/3011"}, "roads": {"a": "3009 3010 3011 3012"}}
MINES = ({}, {"mines": {"US": 2}})


def sappers(nato="3eng1:2 3010, 1t1 3009", pact="112a 1510", **more):
    return until(advanced(pact, nato, **more), NATO, "engineer")


@pytest.mark.rule("28.11")
@pytest.mark.parametrize("first", [PACT, NATO])
def test_the_side_with_the_initiative_works_first_and_then_comes_bookkeeping(first):
    field = until(advanced("112a 1510, 39eng1 1512", "3eng1 3010, 1t1 3009"), PACT, "reserves")
    while field.game.state.phase != "Engineering":
        field.game.give(field.asked()[0], "done")
    field.game.roll(1 if first == PACT else 2)
    assert field.asked() == (first, "engineer")
    field.give(first, "done")
    assert field.asked() == (1 - first, "engineer")
    field.give(1 - first, "done")
    phases = [event.phase for event in field.events(PhaseBegun)]
    assert phases[-4:] == ["Reserve", "Engineering", "Bookkeeping", "Planning"]


@pytest.mark.rule("28.11")
def test_only_unused_engineers_work():
    field = mission(advanced("112a 1510", "3eng1 3010, 3eng2 3020, 1t1 3009"), "1/3m", "march 3eng1")
    until(field, NATO, "engineer")
    assert field.refused(NATO, "dig 3eng1") == field.refused(NATO, "dig 1t1") == "28.11"
    field.give(NATO, "dig 3eng2")


@pytest.mark.rule("28.12")
def test_an_engineer_in_an_enemy_zone_does_nothing():
    field = sappers("3eng1 3010, 3eng2 3020, 1t1 3009", "112a 3011")
    assert field.refused(NATO, "dig 3eng1") == "28.12"
    assert [unit.id for unit in engineering.able(field.game.view(NATO), NATO)] == ["3eng2"]


@pytest.mark.rule("28.13", "28.8")
def test_an_engineer_has_one_action_a_turn_and_splitting_afterwards_gives_no_more():
    field = sappers()
    field.give(NATO, "dig 3eng1", "split 3eng1 1")
    assert field.game.state.positions == [3010]
    assert field.refused(NATO, "obstruct 3eng1") == field.refused(NATO, "obstruct 3eng2") == "28.13"
    until(next_turn(field), NATO, "engineer")
    assert field.refused(NATO, "dig 3eng1") == "28.8"
    field.give(NATO, "obstruct 3eng1")


def test_a_surprised_army_does_no_engineering_on_the_first_turn():
    field = advanced("112a 1510", "3eng1 3010, 1t1 3009", armies=({}, {"surprised": True, "alert": ["3M"]}))
    assert until(field, NATO, "engineer").game.state.turn == 2


@pytest.mark.rule("28.21", "28.23")
def test_a_military_bridge_spans_a_river_beside_the_engineer():
    field = sappers(ground=RIVER)
    assert field.refused(NATO, "bridge 3eng1 3009") == field.refused(NATO, "bridge 3eng1 3015") == "28.21"
    field.give(NATO, "bridge 3eng1 3011")
    assert markers(field, PACT, 3010) == [("military bridge", "3010/3011")]
    mission(next_turn(field), "1/3m", "march 1t1").give(NATO, "move 1t1 3010 3011")
    assert spent(field, "1t1") == 2


@pytest.mark.rule("28.23")
@pytest.mark.parametrize(("die", "falls"), [(4, False), (5, True)])
def test_three_hits_destroy_a_military_bridge(die, falls):
    field = mark(advanced("112a 1510", "1t1 3010", ground=RIVER), military=["3010/3011"])
    mission(field, "1/3m", "hasty 1t1 3010/3011").give(NATO, "done", dice=[die])
    assert field.events(BridgeAttacked)[-1].figure == 2 + falls
    assert bool(field.game.state.military) != falls


@pytest.mark.rule("28.22")
def test_a_destroyed_bridge_is_rebuilt_with_its_road_and_no_marker():
    field = mark(advanced("112a 1510", "3eng1 3010, 1t1 3009", ground=BRIDGED), blown=["3010/3011"])
    until(field, NATO, "engineer").give(NATO, "bridge 3eng1 3011")
    assert markers(field, PACT, 3010) == []
    mission(next_turn(field), "1/3m", "march 1t1").give(NATO, "move 1t1 3010 3011")
    assert spent(field, "1t1") == 1


@pytest.mark.rule("28.3")
@pytest.mark.parametrize(("die", "blown"), [(2, []), (3, ["3010/3011"])])
def test_a_demolition_fails_on_a_one_or_two(die, blown):
    field = sappers(ground=BRIDGED)
    assert field.refused(NATO, "bridge 3eng1 3011") == "28.21"
    field.give(NATO, "demolish 3eng1 3011", dice=[die])
    assert field.game.state.blown == blown


@pytest.mark.rule("28.3")
def test_a_demolished_military_bridge_leaves_no_marker():
    assert sappers(ground=RIVER).refused(NATO, "demolish 3eng1 3011") == "28.3"
    field = mark(sappers(ground=RIVER), military=["3010/3011"])
    field.give(NATO, "demolish 3eng1 3011", dice=[10])
    assert markers(field, NATO, 3010) == []


@pytest.mark.rule("28.41", "28.43")
def test_a_minefield_takes_a_point_of_the_engineers_nationality():
    field = sappers("3eng1 3010, 3eng2 3020, 35eng 3030, 1t1 3009", support=({}, {"mines": {"US": 1}}))
    assert field.refused(NATO, "mine 35eng") == "28.43"
    field.give(NATO, "mine 3eng1")
    assert markers(field, PACT, 3010) == [("mines",)]
    assert field.refused(NATO, "mine 3eng2") == "28.43"


@pytest.mark.rule("28.42", "29.14", "29.11")
def test_mines_are_laid_by_engineers_alone_and_once_in_a_hex():
    field = sappers("3eng1 3010, 3eng2 3010, 3eng3 3020, 1t1 3020", support=MINES)
    assert field.refused(NATO, "mine 3eng3") == "28.42"
    field.give(NATO, "mine 3eng1")
    assert field.refused(NATO, "mine 3eng2") == "29.14"


@pytest.mark.rule("29.13")
def test_a_dummy_minefield_costs_a_point_and_looks_real_to_the_enemy():
    real, dummy = sappers(support=MINES), sappers(support=MINES)
    real.give(NATO, "mine 3eng1")
    dummy.give(NATO, "mine 3eng1 dummy")
    assert support.points_left(dummy.game, NATO, "mines", "US") == 1
    assert markers(dummy, NATO, 3010) == [("mines", "dummy")]
    assert dummy.game.view(PACT).dump() == real.game.view(PACT).dump()
    assert log(dummy, PACT) == log(real, PACT)


@pytest.mark.rule("28.44")
def test_an_engineer_is_immune_to_its_minefield_until_it_leaves():
    field = sappers(support=MINES)
    field.give(NATO, "mine 3eng1")
    mission(next_turn(field), "1/3m", "march 3eng1").give(NATO, "move 3eng1 3011 3012 3011")
    field.give(NATO, "move 3eng1 3010", dice=[1, 2])
    assert field.steps("3eng1") == 1
    mission(next_turn(field), "1/3m", "march 3eng1")
    assert field.refused(NATO, "move 3eng1 3011 3012") == "29.21"


@pytest.mark.rule("28.5", "29.12")
def test_example_29_an_engineer_enters_a_minefield_on_one_turn_and_clears_it_on_the_next():
    field = mark(advanced("112a 1510", "3eng1 3010, 3eng2 3020, 1t1 3009"), mines=[3011])
    mission(field, "1/3m", "march 3eng1").give(NATO, "move 3eng1 3011", dice=[2])
    assert until(field, NATO, "engineer").refused(NATO, "clear 3eng1") == "28.11"
    until(next_turn(field), NATO, "engineer")
    assert field.refused(NATO, "clear 3eng2") == "28.5"
    field.give(NATO, "clear 3eng1")
    assert field.game.state.mines == []


@pytest.mark.rule("28.61", "28.7")
def test_one_obstacle_goes_in_the_engineers_hex_and_an_engineer_removes_it():
    field = sappers("3eng1 3010, 3eng2 3010, 1t1 3009")
    assert field.refused(NATO, "unblock 3eng1") == "28.7"
    field.give(NATO, "obstruct 3eng1")
    assert markers(field, PACT, 3010) == [("obstacle",)]
    assert field.refused(NATO, "obstruct 3eng2") == "28.61"
    field.give(NATO, "unblock 3eng2")
    assert markers(field, PACT, 3010) == []


@pytest.mark.rule("28.62", "28.63")
def test_obstacles_shut_the_road_and_add_a_point():
    ground = {"roads": {"a": "3009 3010 3011"}, "terrain": {"heavy woods": "3010"}}
    field = mark(advanced("112a 1510", "1t1 3009", ground=ground), obstacles=[3010])
    mission(field, "1/3m", "march 1t1").give(NATO, "move 1t1 3010")
    assert spent(field, "1t1") == 4
    field.give(NATO, "move 1t1 3011")
    assert spent(field, "1t1") == 4.5


def test_the_preview_lists_just_what_an_engineer_may_do():
    view = sappers(ground=RIVER, support=MINES).game.view(NATO)
    assert engineering.actions(view, view.units["3eng1"]) == [
        "bridge 3eng1 3011",
        "mine 3eng1",
        "mine 3eng1 dummy",
        "obstruct 3eng1",
        "dig 3eng1",
    ]


def standard_version(**more):
    nato = "1t1 3010, 1t2 3012, 1t3 3014, 1t4 3016, 1m1 3018"
    version = {"rules": "advanced", "standard": {"positions": [2, 3]}, "options": {"standard-rules": "on"}}
    field = position("112a 1510", nato, **version, **more)
    field.give(NATO, "standing fortify ask")
    return field


@pytest.mark.rule("31.37")
def test_under_the_standard_rules_nato_puts_two_positions_a_turn_under_unused_units():
    field = until(mission(standard_version(), "1/3m", "march 1m1"), NATO, "fortify")
    assert field.game.state.phase == "Bookkeeping"
    for order in ("dig 3018", "dig 3030", "dig 3010 3012 3014"):
        field.refused(NATO, order)
    field.give(NATO, "dig 3010 3012")
    assert field.game.state.positions == [3010, 3012]


@pytest.mark.rule("31.68")
def test_on_the_second_day_it_puts_three():
    field = until(standard_version(first_turn=9), NATO, "fortify")
    field.refused(NATO, "dig 3010 3012 3014 3016")
    field.give(NATO, "dig 3010 3012 3014")
    assert len(field.game.state.positions) == 3


@pytest.mark.rule("28.11")
def test_an_engineer_that_has_yet_to_enter_takes_no_action():
    later = ((), [{"formation": "9/7", "enter": "7010"}])
    field = sappers(later=later, ground={"roads": {"road": "6910 7010"}})
    assert field.refused(NATO, "dig 9eng1") == "28.11"


@pytest.mark.rule("28.44")
@pytest.mark.parametrize(("giver", "taker"), [("3eng1", "3eng2"), ("3eng2", "3eng1")])
def test_an_engineer_loses_its_immunity_by_merging_with_one_that_came_later(giver, taker):
    field = sappers("3eng1 3010, 3eng2 3009, 1t1:8 3005", support=MINES)
    field.give(NATO, "mine 3eng1")
    mission(next_turn(field), "1/3m", "march 3eng2").give(NATO, "move 3eng2 3010", "done", dice=[5])
    field.give(NATO, f"merge {giver} {taker}")
    mission(next_turn(field), "1/3m", f"march {taker}")
    assert field.refused(NATO, f"move {taker} 3012") == "29.21"


@pytest.mark.rule("28.3")
@pytest.mark.parametrize(("die", "outcome"), [(2, "stands"), (3, "is destroyed")])
def test_the_log_says_whether_a_demolition_worked(die, outcome):
    field = sappers(ground=BRIDGED)
    field.give(NATO, "demolish 3eng1 3011", dice=[die])
    assert any(f"the bridge 3010/3011 {outcome}" in line for line in log(field, PACT))
