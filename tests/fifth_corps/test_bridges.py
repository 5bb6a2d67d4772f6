"""Engineers, rivers and bridges (16)."""

from fractions import Fraction

import pytest

from engine.fifth_corps import bridges
from engine.fifth_corps.events import Demolition
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.positions import position

NEAR, NEXT, FAR = "2020/2021", "2021/2022", "3020/3021"
FORD = "1020/1021"
GROUND = {
    "hexsides": {"river": f"{NEAR} {NEXT} {FAR} {FORD}", "bridge": f"{NEAR} {NEXT} {FAR}"},
    "roads": {"main": "2018 2019 2020 2021 2022 2023"},
}


def river(pact="R29 2030", nato="U236 0505", **extra):
    return position(pact, nato, ground=GROUND, **extra)


def blown_by_nato(pact, *picked, nato="U236 0505"):
    """At the start of turn 2."""
    field = river(pact, nato)
    field.give(PACT, "done")
    field.give(NATO, f"blow {' '.join(picked)}", "done", dice=[1] * len(picked))
    assert field.game.state.turn == 2
    return field


@pytest.mark.rule("16.11", "16.13")
@pytest.mark.parametrize(("dice", "blown"), [([1], [NEAR]), ([5], [NEAR]), ([6, 2], [])])
def test_a_unit_beside_a_bridge_destroys_it_on_anything_but_a_six(dice, blown):
    field = river("R29 2020")
    field.give(PACT, f"blow {NEAR}", dice=dice)
    assert field.game.view(NATO).state.blown == blown
    assert field.events(Demolition, NATO)[0].close
    marked = [piece.marks[0] for piece in field.game.view(NATO).picture()[2020] if not piece.id]
    assert marked == blown


@pytest.mark.rule("16.12")
@pytest.mark.parametrize(("die", "blown"), [(1, [FAR]), (2, [])])
def test_any_bridge_can_be_destroyed_from_afar_on_a_one(die, blown):
    field = river()
    field.give(PACT, "blow 3021/3020", dice=[die])
    assert field.game.state.blown == blown


@pytest.mark.rule("16.11", "16.12", "16.13")
def test_each_side_has_one_attempt_of_each_kind_on_a_bridge_in_a_turn():
    field = river("R29 2018")
    field.give(PACT, f"blow {NEAR}", dice=[2])
    assert field.refused(PACT, f"blow {NEAR}") == "16.12"
    field.give(PACT, "move R29 2020", f"blow {NEAR}", dice=[6])
    assert field.refused(PACT, f"blow {NEAR}") == "16.11"
    field.give(PACT, "done")
    field.give(NATO, f"blow {NEAR}", "done", dice=[2])
    assert field.refused(PACT, f"blow {NEAR}") == "16.11"
    field.next_turn()
    field.give(PACT, f"blow {NEAR}", dice=[6, 1])
    assert field.refused(PACT, f"blow {NEAR}") == "16.13"


@pytest.mark.rule("16.11")
def test_a_demolition_is_free_and_a_move_goes_on_after_it():
    field = river("R29 2019")
    field.give(PACT, "move R29 2020 2021", f"blow {NEAR}", "move R29 2022", dice=[3])
    assert (field.unit("R29").hex, field.unit("R29").spent) == (2022, 3)


def test_a_phase_of_demolitions_alone_is_a_pass():
    field = blown_by_nato("R29 2030", FAR)
    assert field.game.state.blown == [FAR]


def test_a_hidden_battalion_makes_no_close_attempt():
    field = position("R29 2030", "V1 2020, U236 0505", ground=GROUND | {"terrain": {"city": "2020"}})
    field.give(PACT, "done")
    field.give(NATO, f"blow {NEAR}", dice=[2])
    assert [event.close for event in field.events(Demolition)] == [False]


@pytest.mark.rule("16.12")
def test_only_bridges_in_west_germany_can_be_destroyed():
    field = river(pact_territory="3021")
    assert field.refused(PACT, f"blow {FAR}") == "16.1"
    assert field.refused(PACT, f"blow {FORD}") == "16.1"
    field.give(PACT, "blow all", dice=[1, 1])
    assert field.game.state.blown == [NEAR, NEXT]


@pytest.mark.parametrize(
    ("hexside", "reason"), [(FAR, "is not in West Germany"), (FORD, "There is no bridge")]
)
def test_a_bridge_in_the_east_and_a_ford_are_refused_for_different_reasons(hexside, reason):
    assert reason in river(pact_territory="3021").game.refusal(PACT, f"blow {hexside}").reason


def test_an_order_that_names_no_bridge_is_refused():
    field = river()
    for order in ("blow", "blow again", "blow 2020", f"blow all {NEAR}", "blow /", "spare"):
        assert field.refused(PACT, order) == ""


def test_an_order_to_blow_all_is_refused_once_every_bridge_has_been_tried():
    field = river()
    field.give(PACT, "blow all", dice=[6, 6, 6])
    assert field.refused(PACT, "blow all") == "16.1"


def test_bridges_marked_again_are_tried_each_turn_until_they_fall_or_are_spared():
    field = river()
    field.give(PACT, "done")
    field.give(NATO, f"blow {NEAR} {NEXT} {FAR} again", f"spare {NEXT}", "done", dice=[2, 2, 2])
    assert not field.game.view(PACT).draft_lines()
    assert field.game.view(NATO).draft_lines() == [f"Bridges tried each turn: {NEAR}, {FAR}"]
    field.give(PACT, "done", dice=[1, 2])
    field.give(NATO, "done")
    field.give(PACT, "done", dice=[1])
    assert field.game.state.blown == [NEAR, FAR]
    assert not field.game.view(NATO).draft_lines()


def test_the_list_of_bridges_gives_the_chance_of_the_attempts_that_are_left():
    field = river("R29 2020")
    field.give(PACT, f"blow {FAR} again", dice=[4])
    rows = [(row.bridge, row.chance, row.again) for row in bridges.rows(field.game.view(PACT), PACT)]
    assert rows == [(NEAR, Fraction(31, 36), False), (NEXT, Fraction(1, 6), False), (FAR, 0, True)]


@pytest.mark.rule("16.21")
@pytest.mark.parametrize(("force", "halves"), [("R29", 8), ("EN27", 4), ("R29 EN27", 4)])
@pytest.mark.parametrize("start", [1020, 2020])
def test_an_engineer_and_its_stack_pay_one_point_for_a_river(force, halves, start):
    field = blown_by_nato(", ".join(f"{id} {start}" for id in force.split()), NEAR)
    field.give(PACT, f"move {force} {start + 1}")
    assert field.unit(force.split()[0]).spent == halves


@pytest.mark.rule("16.22")
@pytest.mark.parametrize(("engineer", "halves"), [(1020, 4), (1021, 4), (1022, 8)])
def test_an_engineer_on_either_bank_helps_other_units_across(engineer, halves):
    field = river(f"R29 1020, EN27 {engineer}")
    field.give(PACT, "move R29 1021")
    assert field.unit("R29").spent == halves


@pytest.mark.rule("16.23")
def test_an_engineer_that_stays_for_a_whole_turn_repairs_every_bridge_beside_it():
    field = blown_by_nato("EN27 2021", NEAR, NEXT, FAR)
    assert field.game.state.blown == [NEAR, NEXT, FAR]
    assert list(bridges.repairs(field.game.view(PACT))) == [NEAR, NEXT]
    field.next_turn()
    assert field.game.state.blown == [FAR]


def test_an_engineer_that_has_yet_to_enter_is_repairing_nothing():
    field = river(later=([{"units": ["EN27"], "enter": "east edge"}], ()))
    assert (field.unit("EN27").hex, bridges.repairs(field.game.view(PACT))) == (0, {})


@pytest.mark.rule("16.23")
def test_no_other_kind_of_unit_repairs_a_bridge():
    field = blown_by_nato("R29 2020", NEAR)
    field.next_turn()
    assert field.game.state.blown == [NEAR]


@pytest.mark.rule("16.23")
def test_an_engineer_that_moves_and_comes_back_repairs_nothing():
    field = blown_by_nato("EN27 2020", NEAR)
    field.give(PACT, "move EN27 2019 2020")
    field.next_turn()
    assert field.game.state.blown == [NEAR]


@pytest.mark.rule("16.23")
def test_an_engineer_with_an_enemy_beside_it_at_the_end_repairs_nothing():
    field = blown_by_nato("EN27 2020", NEAR, nato="U23 2017")
    field.give(PACT, "done")
    field.give(NATO, "move U23 2019")
    field.next_turn()
    assert field.game.state.blown == [NEAR]


@pytest.mark.rule("16.23")
def test_only_the_enemy_may_destroy_a_repaired_bridge():
    field = blown_by_nato("EN27 2020", NEAR)
    field.next_turn()
    assert field.refused(PACT, f"blow {NEAR}") == "16.23"
    field.give(PACT, "done")
    field.give(NATO, f"blow {NEAR}", dice=[1])
    assert field.game.state.blown == [NEAR]


@pytest.mark.rule("16.23")
def test_an_engineer_repairs_a_bridge_in_the_turn_after_it_comes_up_to_it():
    field = blown_by_nato("EN27 2019", NEAR)
    field.give(PACT, "move EN27 2020")
    field.next_turn()
    assert field.game.state.blown == [NEAR]
    field.next_turn()
    assert field.game.state.blown == []


def test_six_bridges_at_most_are_offered_for_one_order_but_more_are_accepted():
    spans = [f"{row}20/{row}21" for row in range(10, 17)]
    field = position(
        "R29 2030", "U236 0505", ground={"hexsides": dict.fromkeys(("river", "bridge"), " ".join(spans))}
    )
    decision = field.game.decision(PACT)
    assert [spans[6] in decision.choices(["blow", *spans[:count]]) for count in (5, 6)] == [True, False]
    field.give(PACT, f"blow {' '.join(spans)}", dice=[1] * 7)
    assert field.game.state.blown == spans
