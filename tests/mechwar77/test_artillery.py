"""Off-board artillery (15.0) and close air support (16.0)."""

from random import Random

import pytest

from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import FireLanded, Located, MultipleRolled
from tests.mechwar77.fire import (
    ON_TARGET,
    attacks,
    heard,
    impacts,
    may_plot,
    soviet_moves,
    supported,
    victims,
)
from tests.mechwar77.positions import SOVIET, US, Field, position, stock, unplaced


def backed(*artillery, target="T62 1015", options=None, terrain=None, **keys):
    return position(
        "M114 1001", target, armies=supported(*artillery, **keys), options=options, terrain=terrain
    )


def batteries(field, side=US):
    return [id for id in field.game.decision(side).choices(["plot"]) if not id.isdigit()]


@pytest.mark.rule("15.12", "15.22")
def test_example_25_three_concentrations_are_three_separate_attacks_every_turn():
    field = backed(7, 7, 7, target="Inf 1015, position 1015, T62 1215")
    assert field.refused(US, "plot A4 IF 1015") == "15.12"
    field.turn(["A1 IF 1015 L", "A2 IF 1015 L", "A3 IF 1215"], later=[ON_TARGET, 1] * 3)
    assert victims(field) == ["101", "101", "311"]
    assert {attack.working.strength for attack in attacks(field)} == {7}
    assert batteries(field) == ["A1", "A2", "A3"]


@pytest.mark.rule("15.11", "15.14")
def test_example_26_off_board_fire_is_tight_by_default_and_lands_that_turn_after_scatter():
    field = backed(7, target="T62 1223")
    field.plot(["A1 IF 1224"])
    assert not impacts(field)
    field.end_movement([5, 1, 1])
    assert [(event.pattern, event.impact) for event in field.events(FireLanded)] == [("T", 1223)]
    assert (attacks(field)[0].working.column, field.game.state.turn) == (3, 2)


@pytest.mark.rule("15.11", "15.23")
def test_off_board_fire_is_only_ever_indirect():
    field = backed(7)
    assert field.refused(US, "plot A1 DF 1015") == field.refused(US, "plot A1 OF 1015") == "15.11"
    assert field.refused(US, "plot A1 CB") == "15.23"


@pytest.mark.rule("15.13")
def test_off_board_fire_reaches_any_hex_that_is_spotted():
    field = backed(7, terrain={"woods": "1013"})
    assert may_plot(field, US, "A1 IF 3030")
    assert field.refused(US, "plot A1 IF 1015") == "15.13"


@pytest.mark.rule("15.21", "16.22")
@pytest.mark.parametrize("id", ["A1", "C1"])
def test_one_mission_cannot_be_split_between_hexes(id):
    field = backed(7, air=[5])
    assert field.refused(US, f"plot {id} IF 1020 1021")
    field.turn([f"{id} IF 1020", f"{id} IF 1021"], later=[ON_TARGET])
    assert impacts(field) == [1021]


@pytest.mark.rule("15.24")
def test_off_board_fire_cannot_be_located_or_answered():
    field = backed(7, target="120m 1015")
    assert field.refused(SOVIET, "plot 211 IF A1")
    field.turn(["A1 IF 1020"], ["211 CB"], later=[ON_TARGET])
    assert impacts(field) == [1020]
    assert not field.events(Located)


def test_artillery_may_be_withheld_until_a_later_turn():
    field = backed(7, artillery_from=2, multiples=1)
    assert field.refused(US, "plot A1 IF 1015")
    field.turn()
    field.give(US, "done")
    assert may_plot(field, US, "A1 IF 1015")


@pytest.mark.rule("15.32", "15.33")
def test_example_27_the_highest_multiple_of_three_concentrations_is_eighteen_for_one_turn():
    field = backed(7, 7, 7, multiples=1)
    field.give(US, "multiple", dice=[6])
    assert len(batteries(field)) == 18
    field.turn(["A18 IF 1015"], later=[ON_TARGET, 1])
    assert attacks(field)[0].working.strength == 7
    assert len(batteries(field)) == 3


@pytest.mark.rule("15.33")
def test_example_28_the_soviet_learns_of_the_attempt_at_once_and_of_the_die_after_plotting():
    def rolled(die):
        field = backed(7, 7, 7, multiples=3)
        field.give(US, "done")
        field.turn()
        field.give(US, "multiple", dice=[die])
        return field

    field, other = rolled(3), rolled(5)
    assert len(batteries(field)) == 9
    assert all(heard(field, eye) == heard(other, eye) for eye in (SOVIET, SPECTATOR))
    field.give(US, "done")
    assert [event.die for event in field.events(MultipleRolled, SOVIET)] == [0]
    field.give(SOVIET, "done")
    assert [event.die for event in field.events(MultipleRolled, SOVIET)] == [0, 3]
    field.end_movement()
    assert "2 attempts left" in field.game.decision(US).prompt


@pytest.mark.rule("15.34", "15.32")
def test_example_29_a_multiple_of_one_adds_nothing_and_spends_the_attempt():
    field = backed(7, 7, multiples=1)
    field.give(US, "multiple", dice=[1])
    assert batteries(field) == ["A1", "A2"]
    assert field.refused(US, "multiple")
    field.turn()
    assert field.game.decision(US).kind == "plot"


def test_a_standing_order_declines_the_multiple_or_tries_until_none_is_left():
    field = backed(7, multiples=2)
    field.give(US, "standing multiple never")
    field.turn()
    assert not field.events(MultipleRolled)
    field.give(US, "standing multiple always")
    for dice in ([4], [2], []):
        field.turn(later=dice)
    assert [event.die for event in field.events(MultipleRolled, US)] == [4, 2]


def planning():
    return Field(stock("21.3"))


@pytest.mark.rule("15.13")
def test_a_fire_plan_needs_no_spotter_is_secret_and_cannot_be_changed():
    field, blank = planning(), planning()
    side, enemy = field.game.sides.index("Soviet"), field.game.sides.index("U.S.")
    field.give(side, "plan 1 A1 0134 L", "plan 2 A1 0133", "plan 1 A2 0233", "unplan 1 A2", "done")
    blank.give(side, "done")
    assert heard(field, enemy) == heard(blank, enemy)
    while field.game.state.phase == "Set-up":
        deploying = field.game.waiting_for()[0]
        field.give(deploying, *field.game.decision(deploying).passive(Random(1)))
    field.give(enemy, "standing multiple never")
    assert field.refused(side, "unplot A1") == field.refused(side, "plot A2 IF 0134") == "21.3"
    assert "C1" in batteries(field, side)
    field.turn(later=[ON_TARGET])
    assert [(event.pattern, event.aim) for event in field.events(FireLanded, enemy)] == [("L", 134)]


@pytest.mark.parametrize(
    "order", ["plan 4 A1 1010", "plan 1 C1 1010", "plan 1 A1 9999", "plan 1 A1 1010 X", "unplan 1 A1"]
)
def test_a_fire_plan_refuses_what_it_does_not_cover(order):
    field = planning()
    assert field.refused(field.game.waiting_for()[0], order)


def test_artillery_lays_a_public_hasty_minefield_only_with_the_switch():
    assert backed(7).refused(US, "plot A1 IF 1015 mines") == "15.11"
    field = backed(7, options={"artillery-mines": "on"})
    field.turn(["A1 IF 1015 mines"], later=[2, 1])
    assert [(mines.hex, mines.kind) for mines in field.game.view(SOVIET).state.mines] == [(1014, "hasty")]
    field.plot([], ["311 MV"])
    soviet_moves(field, "move 311 1014", dice=[1])
    assert [attack.mode for attack in attacks(field)] == ["mines"]


@pytest.mark.rule("16.1")
@pytest.mark.parametrize("smart", ["off", "both"])
def test_example_30_an_air_strike_hits_on_one_or_two_and_else_scatters_one_hex(smart):
    field = backed(air=[5], options={"smart-shells": smart})
    for dice in ([1], [2], [3, 1], [4, 2], [5, 4], [6, 6]):
        field.turn(["C1 IF 1020"], later=dice)
    assert impacts(field) == [1020, 1020, 1019, 1120, 1021, 920]


@pytest.mark.rule("16.0", "16.21")
def test_example_31_three_strikes_of_five_are_each_tight_and_need_a_spotter():
    field = backed(air=[5, 5, 5], target="T62 1015, Inf 1014", terrain={"woods": "1020"})
    assert field.refused(US, "plot C1 IF 1015 L") == "16.21"
    assert field.refused(US, "plot C1 IF 1022") == "15.13"
    field.turn([f"C{n} IF 1015" for n in (1, 2, 3)], later=[2, 1] * 3)
    assert [(attack.hex, attack.working.strength) for attack in attacks(field)] == [(1015, 5)] * 3
    assert batteries(field) == ["C1", "C2", "C3"]


@pytest.mark.parametrize(
    ("army", "first"),
    [
        ({"artillery": [7], "preplanned": 1}, "plan"),
        ({"artillery": [7], "preplanned": 1, "artillery_from": 2}, "deploy"),
        ({"air": [5], "preplanned": 1}, "deploy"),
    ],
    ids=["one planned turn", "no artillery until the plan is over", "no artillery at all"],
)
def test_a_fire_plan_is_asked_for_only_if_artillery_can_fire_in_a_planned_turn(army, first):
    assert unplaced({"forces": [{"units": "M60", "area": "anywhere"}], **army}).asked() == (US, first)


def test_mines_that_shells_drop_on_a_secret_field_show_it_and_add_no_second():
    field = backed(7, target="T62 2020, mine 1015", options={"artillery-mines": "on"})
    assert not field.game.view(US).state.mines
    field.turn(["A1 IF 1015 mines"], later=[ON_TARGET])
    assert [(mines.hex, mines.side) for mines in field.game.view(US).state.mines] == [(1015, SOVIET)]


def planning_against(enemy, **keys):
    """The U.S. plans two concentrations for two turns."""
    return Field(backed(7, 6, target=enemy, preplanned=2, **keys).game.kit)


def test_a_planned_mission_passes_from_the_plan_to_the_sheet_on_its_turn():
    field = planning_against("T62 3030")
    field.give(US, "plan 1 A1 1010", "plan 2 A1 1212", "done", "place 511 1001", "done")
    field.give(SOVIET, "place 311 3030", "done")
    assert field.game.view(US).draft_lines() == ["plot A1 IF 1010 T", "plan 2 A1 1212 T"]


@pytest.mark.parametrize(("enemy", "pattern"), [("T62 3030", "T"), ("T62 3030, Inf 2929", "L")])
def test_a_suggested_plan_may_mass_on_one_hex_and_is_partly_loose_if_any_enemy_is_soft(enemy, pattern):
    decision = planning_against(enemy, suggested_targets=["1515"]).game.decision(US)
    assert decision.suggestion(Random(1))[:2] == [f"plan 1 A1 1515 {pattern}", "plan 1 A2 1515 T"]
