"""Direct fire (6.3) and close assault (6.6)."""

from random import Random

import pytest

from engine.core.events import PhaseBegun
from engine.core.eyes import NOBODY, SPECTATOR
from engine.mechwar77.events import Attacked
from tests.contract.promises import a_guess_changes_nothing, reloaded
from tests.mechwar77.fire import FACE_DOWN, MISS, attacks, heard, may_plot, victims, voided, working
from tests.mechwar77.positions import SOVIET, US, position

STACK = "Inf 1013, 100a 1013, position 1013"


def phase_of_first_attack(field):
    told = field.events((PhaseBegun, Attacked))
    return told[told.index(attacks(field)[0]) - 1].phase


@pytest.mark.rule("6.31", "11.21")
def test_direct_fire_needs_an_enemy_in_the_hex_and_a_line_to_it():
    field = position("M60 1010, M60 1008", "T62 1014", terrain={"woods": "1012"})
    assert field.refused(US, "plot 301 DF 1014") == "11.11"
    assert field.refused(US, "plot 301 DF 1009") == field.refused(US, "plot 301 DF 1008") == "6.31"
    assert "woods in 1012" in field.game.refusal(US, "plot 301 DF 1014").reason


@pytest.mark.rule("6.32")
def test_a_unit_with_no_attack_strength_cannot_fire():
    assert position("Inf 1010", "T 1011").refused(SOVIET, "plot 621 DF 1010") == "6.32"


@pytest.mark.rule("6.33", "6.34")
def test_direct_fire_strikes_its_plotted_hex_before_the_target_can_move():
    field = position("M60 1010", "T62 1013, T62 1012")
    field.plot(["301 DF 1013"], ["311 MV"], dice=[1])
    assert (phase_of_first_attack(field), victims(field)) == ("Direct Fire", ["311"])


@pytest.mark.rule("6.13", "6.35")
def test_example_04_one_of_two_units_in_a_hex_is_attacked_and_the_firer_picks_it():
    field = position("M113 1010, Inf 1011", STACK)
    field.give(US, "standing target ask")
    field.plot(["101 DF 1013 R"])
    assert list(field.game.decision(US).orders()) == ["target 011", "target 101"]
    assert field.refused(US, "target 311") == "6.35"
    field.give(US, "target 101", dice=[1])
    assert victims(field) == ["101"]


@pytest.mark.rule("6.17", "6.35")
def test_before_picking_a_unit_the_firer_may_let_another_shot_at_that_hex_go_first():
    field = position("M60 1010, M60 1011, M60 1016, M60 2020", f"{STACK}, Inf 2022")
    field.give(US, "standing target ask")
    field.plot(["301 DF 1013", "302 DF 1013", "303 DF 1013", "304 DF 2022"])
    assert sorted(field.game.decision(US).orders()) == ["first 302", "first 303", "target 011", "target 101"]
    field.give(US, "first 303")
    assert sorted(field.game.decision(US).orders()) == ["first 302", "target 011", "target 101"]
    for eye in (US, SOVIET, SPECTATOR):
        a_guess_changes_nothing(reloaded(field.game), eye, Random(1))
    field.give(US, "target 011", "target 101", "target 101", dice=[1] * 4)
    assert [attack.origin for attack in attacks(field)] == [1016, 1010, 1011, 2020]
    assert victims(field) == ["011", "101", "101", "102"]


@pytest.mark.rule("6.17", "5.1")
def test_the_choice_of_a_unit_shows_the_results_that_each_has_drawn_this_phase():
    field = position("M60 1010, M60 1016", STACK)
    field.give(US, "standing target ask")
    field.plot(["301 DF 1013", "302 DF 1013"])
    field.give(US, "first 302", "target 101", dice=[6])
    answers = field.game.decision(US).answers
    assert answers["target 101"].startswith("Inf 101 (hit for D4): ")
    assert answers["target 011"].startswith("100a 011: ")


@pytest.mark.rule("6.17", "14.31")
def test_a_panicked_unit_cannot_be_let_fire_first():
    field = position("M60 1010, M60 1011", STACK)
    field.unit(US, "302").delayed_panic = True
    field.give(US, "standing target ask")
    field.plot(["301 DF 1013", "302 DF 1013"])
    assert field.refused(US, "first 302") == "6.35"


@pytest.mark.rule("6.35")
def test_the_usual_standing_order_takes_the_unit_likeliest_to_be_disrupted_then_the_dearest():
    for firer, plot, victim in (("Inf 1011", "101 DF 1013 R", "011"), ("M60 1012", "301 DF 1013", "101")):
        field = position(firer, STACK)
        field.plot([plot], dice=[1])
        assert victims(field) == [victim]


@pytest.mark.parametrize(
    ("subject", "asked"), [("301", True), ("1013", True), ("302", False), ("1014", False)]
)
def test_a_standing_order_for_targets_may_name_a_firer_or_a_hex(subject, asked):
    field = position("M60 1010, M60 2020", STACK)
    field.give(US, f"standing target ask {subject}")
    field.plot(["301 DF 1013"], dice=[] if asked else [1])
    assert (field.game.decision(US).kind == "target") == asked


def test_nobody_is_asked_when_only_one_unit_in_the_hex_can_be_attacked():
    field = position("M113 1010", STACK)
    field.give(US, "standing target ask")
    field.plot(["601 DF 1013"], dice=[1])
    assert victims(field) == ["011"]


def over_the_trees(stack, firers="AH1g 1009", **setting):
    """A helicopter can fire at counters that nobody has spotted, and so are still face down (18.22)."""
    field = position(firers, stack, terrain={"woods": "1011"}, armies=FACE_DOWN, **setting)
    field.give(US, "standing target ask")
    return field


@pytest.mark.rule("6.35")
@pytest.mark.parametrize(("inside", "victim"), [(True, "011"), (False, "101")])
def test_the_firer_picks_between_face_down_counters_by_what_shows_on_them(inside, victim):
    field = over_the_trees("Inf 1013 outside, 100a 1013, position 1013")
    field.plot(["701 DF 1013"])
    answers = field.game.decision(US).answers
    assert sorted(answers) == ["target ?1013", "target ?1013.2"]
    assert field.refused(US, "target 101") == field.refused(US, "target 011") == "6.35"
    order = next(order for order, text in answers.items() if ("(inside)" in text) == inside)
    for eye in (US, SOVIET, SPECTATOR):
        a_guess_changes_nothing(reloaded(field.game), eye, Random(1))
    field.give(US, order, dice=[1, MISS])
    assert victims(field) == [victim]


@pytest.mark.rule("6.35")
@pytest.mark.parametrize(("order", "victim"), [("target 101", "101"), ("target ?1013", "011")])
def test_a_face_down_counter_may_be_picked_beside_a_face_up_unit(order, victim):
    field = position("M60 1010", STACK, armies=({}, {"counters": "stay down"}))
    field.give(US, "standing target ask")
    field.unit(SOVIET, "101").veil = ""
    field.plot(["301 DF 1013"])
    assert list(field.game.decision(US).orders()) == ["target 101", "target ?1013"]
    field.give(US, order, dice=[1])
    assert victims(field) == [victim]


@pytest.mark.rule("6.35", "11.5")
def test_of_two_counters_that_look_alike_an_unseen_lot_picks_one():
    def after(lot):
        field = over_the_trees("T62 1013, UH 1013")
        field.give(US, "plot 701 DF 1013", "done")
        field.game.give(SOVIET, "done")
        assert reloaded(field.game).request().audience == NOBODY
        field.game.roll(lot)
        field.game.roll(1)
        return victims(field)

    assert (after(1), after(2)) == (["311"], ["711"])


@pytest.mark.rule("6.35", "11.5")
def test_a_picked_counter_that_cannot_be_harmed_draws_its_die_and_keeps_its_secret():
    field = position("Inf 1012", "T62 1014, UH 1014", armies=({}, {"counters": "stay down"}))
    field.give(US, "standing target ask")
    field.unit(SOVIET, "711").veil = ""
    field.plot(["101 DF 1014 R"])
    field.give(US, "target ?1014", dice=[6])
    (attack,) = attacks(field, US)
    assert attack.text() == "U.S. Inf 101 fires at a face-down Soviet counter in 1014: die 6 -> no effect"


@pytest.mark.rule("11.5")
def test_a_shot_at_a_face_down_tank_does_not_show_whether_it_has_a_rider():
    def told(layout):
        field = over_the_trees(layout, options={"tank-riders": "on"})
        field.plot(["701 DF 1013"], dice=[1, MISS])
        return attacks(field, US)

    assert told("T62+Inf 1013") == told("T62 1013, Inf 2929")


@pytest.mark.rule("6.47", "6.21")
def test_a_mortars_direct_fire_does_not_scatter_and_takes_the_whole_hex():
    field = position("M106 1010", STACK)
    field.plot(["211 DF 1013"], dice=[1, 1])
    assert sorted(victims(field)) == ["011", "101"]


def test_a_cancelled_plot_is_never_shown_to_the_enemy():
    def after(*plots):
        field = position("M60 1010", "T62 1013")
        field.turn(["301 DF 1013"], dice=[2])
        field.turn([], plots)
        return heard(field, US)

    assert after("311 DF 1010") == after()


@pytest.mark.rule("6.61", "6.63", "6.64")
def test_infantry_close_assaults_an_adjacent_hard_target_undoubled_in_the_direct_fire_phase():
    field = position("Inf 1010", "Btr60 1011")
    field.plot(["101 CA 1011"], dice=[1])
    (attack,) = attacks(field)
    assert (attack.mode, attack.working.column, phase_of_first_attack(field)) == ("CA", -1, "Direct Fire")


@pytest.mark.rule("6.61")
def test_only_soviet_infantry_close_assaults_from_two_hexes():
    field = position("Inf 1010, M113 1016", "Btr60 1012, Inf 1014, Inf 1019")
    assert field.refused(US, "plot 101 CA 1012") == field.refused(SOVIET, "plot 102 CA 1016") == "6.61"
    assert working("M113 1016", "Inf 1014", "101 CA 1016", by=SOVIET).column == 4


@pytest.mark.rule("6.61")
def test_only_r_class_units_close_assault_and_not_below_minus_three():
    field = position("M60 1010", "Inf 1011, T62 1009")
    assert field.refused(US, "plot 301 CA 1009") == "6.61"
    assert field.refused(SOVIET, "plot 101 CA 1010") == "6.81"


@pytest.mark.rule("6.62")
def test_rifles_reach_hard_targets_by_close_assault_alone_and_soft_ones_never_by_it():
    field = position("M113 1010, Inf 1012", "Inf 1011")
    assert field.refused(SOVIET, "plot 101 DF 1010") == field.refused(SOVIET, "plot 101 CA 1012") == "6.62"
    field.plot(["601 MV"], ["101 OF 1008"])
    field.give(US, "move 601 1009")
    assert not attacks(field)


@pytest.mark.rule("6.65")
def test_terrain_gives_no_cover_from_a_close_assault_and_only_a_river_prevents_one():
    layout = ("M113 1010, position 1010", "Inf 1011")
    cover = {"terrain": {"town": "1010"}, "hexsides": {"crest": "1010/1011", "stream": "1010/1011"}}
    assert working(*layout, "101 CA 1010", by=SOVIET, **cover).modifier == 0
    assert position(*layout, hexsides={"river": "1010/1011"}).refused(SOVIET, "plot 101 CA 1010") == "6.65"
    bridged = position(*layout, hexsides={"river": "1010/1011", "bridge": "1010/1011"})
    assert may_plot(bridged, SOVIET, "101 CA 1010")


@pytest.mark.rule("6.66")
@pytest.mark.parametrize(("plots", "result"), [([], "D1"), (["601 MV"], "(P)")])
def test_a_target_plotted_to_move_takes_one_off_the_close_assault_die(plots, result):
    field = position("M113 1010", "Inf 1011")
    field.plot(plots, ["101 CA 1010"], dice=[1])
    assert attacks(field)[0].result == result


@pytest.mark.rule("6.35", "11.14")
def test_a_face_down_counter_that_is_unspotted_in_cover_cannot_be_picked_beside_a_unit_that_fired():
    field = position("M60 1009, M60 1019", STACK, terrain={"woods": "1013"}, armies=FACE_DOWN)
    field.give(US, "standing target ask")
    field.turn([], ["011 DF 1009"], dice=[1])
    field.plot(["301 DF 1013"], dice=[1])
    assert victims(field) == ["301", "011"]


@pytest.mark.rule("11.5")
def test_the_reason_for_a_void_shot_tells_nothing_of_a_face_down_counter_beside_a_face_up_one():
    field = position("M150 1009, M60 1017", STACK, armies=({}, {"counters": "stay down"}))
    field.turn([], ["011 DF 1017"], dice=[1])
    field.plot(["401 DF 1013"])
    assert voided(field, US) == ["11.21"]
