"""Retreats (8.8), and the standing orders that decide them.

R29 attacks G134 at 4-1, and D11 or a lone gun at 6-1; with TB20 beside it, it attacks G134 at 6-1.
"""

import pytest

from engine.fifth_corps.events import Fought, Worn
from engine.fifth_corps.retreat import choices, cornered
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import beaten, levels, nato_phase, terrain
from tests.fifth_corps.positions import position

STRONG = "R29 2021, TB20 2021"  # 0/3 on a 1 against a Defense Strength of 3
WEST = {2019, 2120, 1920}  # the hexes next to 2020 that a unit in 2021 does not control


def ways(field):
    view = field.game.view(NATO)
    return {length: choice.paths for length, choice in choices(view, view.combat).items()}


def first_steps(field):
    return {path[0] for path in ways(field)[1]}


@pytest.mark.rule("8.55", "8.82")
@pytest.mark.parametrize(("order", "hex", "level"), [("retreat 2019", 2019, 1), ("stand", 2020, 2)])
def test_example_04_a_result_of_two_is_one_point_and_a_hex_or_both_points(order, hex, level):
    field = beaten("R29 2021", "G134 2020", 1)
    assert field.refused(NATO, "retreat 2019 2018") == "8.8"
    field.give(NATO, order)
    assert (field.unit("G134").hex, field.level("G134")) == (hex, level)


@pytest.mark.rule("8.55")
@pytest.mark.parametrize(("path", "level"), [("2019 2018 2017", 1), ("2019 2018", 2), ("2019", 3)])
def test_example_05_a_result_of_four_splits_any_way_that_leaves_a_point(path, level):
    field = beaten("T1 2021, TB20 2021", "D11 2020", 1)
    assert list(ways(field)) == [0, 1, 2, 3]
    field.give(NATO, f"retreat {path}")
    assert field.level("D11") == level


@pytest.mark.rule("8.55", "8.81")
def test_neither_a_result_of_one_nor_an_attackers_loss_allows_a_retreat():
    assert beaten("R29 2021", "G134 2020", 3).asked() == (PACT, "operate")
    field = beaten("PA1 2021", "G131 2020", 6)
    assert (field.asked(), field.unit("PA1").hex, field.level("PA1")) == ((PACT, "operate"), 2021, 2)


@pytest.mark.rule("8.81", "8.86")
def test_the_owner_retreats_his_whole_stack_together_and_for_no_operation_points():
    field = beaten("R29 2021", "A11 2020, D11 2020", 1)
    assert field.asked() == (NATO, "retreat")
    assert field.refused(NATO, "retreat A11 2019") == ""
    field.give(NATO, "retreat 2019")
    assert [(unit.hex, unit.level, unit.spent) for unit in field.game.of(NATO)] == [(2019, 1, 0)] * 2


@pytest.mark.rule("8.82")
def test_a_unit_may_stand_and_die_but_may_not_retreat_and_die():
    field = beaten(STRONG, "G134:3 2020", 1)
    assert field.refused(NATO, "retreat 2019") == "8.82"
    assert list(ways(field)) == [0, 2]
    field.give(NATO, "stand")
    assert field.level("G134") is None


@pytest.mark.rule("8.82")
def test_a_unit_that_the_points_destroy_dies_in_place_and_the_rest_retreat():
    field = beaten("R29 2021", "A11:3 2020, D11 2020", 1)
    field.give(NATO, "retreat 2019")
    assert (field.level("A11"), field.unit("D11").hex) == (None, 2019)


@pytest.mark.rule("8.83")
def test_a_retreat_keeps_out_of_enemy_hexes_and_zones_and_crosses_rivers_by_bridges():
    river = {"hexsides": {"river": "2020/2019 2020/1920", "bridge": "2020/1920"}}
    field = beaten("R29 2021, EN206 2120", "G134 2020", 1, ground=river)
    assert [field.refused(NATO, f"retreat {hex}") for hex in (2120, 2121, 2019)] == ["8.83"] * 3
    assert first_steps(field) == {1920}


@pytest.mark.rule("8.83")
def test_a_retreat_prefers_a_vacant_hex_then_a_road_then_the_cheapest():
    ground = {**terrain(broken="2019", rough="2120"), "autobahns": {"A5": "2020 2120"}}
    assert first_steps(beaten("R29 2021", "G134 2020", 1)) == WEST
    assert first_steps(beaten("R29 2021", "G134 2020", 1, ground=ground)) == {2120}
    field = beaten("R29 2021", "G134 2020, G136 2120", 1, ground=ground)
    assert first_steps(field) == {1920}
    assert field.refused(NATO, "retreat 2019") == "8.83"


@pytest.mark.rule("8.83")
def test_the_defender_chooses_among_roads_whatever_they_cost():
    ground = {**terrain(city="2019"), "roads": {"B1": "2019 2020 1920"}}
    field = nato_phase("PA1 2020", "U232 2021, U312 2021", ground=ground)
    field.give(PACT, "standing retreat ask")
    field.attack(NATO, "2020 prepared U232", die=1)
    assert set(field.game.decision(PACT).choices(["retreat"])) == {"2019", "1920"}


@pytest.mark.rule("8.83", "34.32")
def test_gas_counts_in_the_cost_of_a_hex_of_retreat():
    field = position("R29 2021", "G134 2020", gas_strike={"hexes": 1, "costs": [4, 2, 0]})
    field.give(NATO, "standing retreat ask")
    field.give(PACT, "gas 2019", "done")
    field.attack(PACT, "2020 prepared R29", die=1)
    assert first_steps(field) == WEST - {2019}


@pytest.mark.rule("8.83", "6.14")
def test_a_friend_opens_an_enemy_zone_to_a_retreat_unless_its_hex_is_full():
    field = beaten("R29 2021, T1 2019", "G134 2020, G136 2120, G131 1920, G133 1920", 2)
    assert first_steps(field) == {2120}


@pytest.mark.rule("8.83")
def test_a_retreat_neither_skips_a_hex_nor_enters_a_full_one():
    field = beaten("R29 2021", "G134 2020, G131 2019, G133 2019", 1)
    assert (field.refused(NATO, "retreat 2018"), field.refused(NATO, "retreat 2019")) == ("8.89", "8.83")


@pytest.mark.rule("8.84")
def test_a_unit_with_no_way_out_takes_the_whole_result():
    field = beaten("R29 2021, T1 2019", "G134 2020", 1)
    assert (field.asked(), field.unit("G134").hex, field.level("G134")) == ((PACT, "operate"), 2020, 3)


@pytest.mark.rule("8.83", "8.84")
def test_a_retreat_does_not_leave_the_map():
    field = position("R29 2002", "G134 2001", ground={"hexsides": {"river": "2001/2101 2001/1901"}})
    field.give(NATO, "standing retreat always")
    field.attack(PACT, "2001 prepared R29", die=1)
    assert (field.unit("G134").hex, field.level("G134")) == (2001, 2)


@pytest.mark.rule("8.85")
def test_a_retreat_ends_with_another_nationality_only_as_a_last_resort():
    field = beaten("R29 2021, T1 2019", "G134 2020, U236 2120, G131 1920", 2)
    assert first_steps(field) == {1920}


@pytest.mark.rule("8.85")
def test_a_retreat_passes_through_another_nationality_as_freely_as_through_its_own():
    field = beaten(STRONG, "G134 2020, U236 2120, G131 1920", 1, ground={"hexsides": {"river": "2020/2019"}})
    assert (first_steps(field), {path[0] for path in ways(field)[2]}) == ({1920}, {1920, 2120})
    field.give(NATO, "retreat 2120 2119")
    assert field.unit("G134").hex == 2119


@pytest.mark.rule("8.85")
def test_a_longer_retreat_does_not_end_on_an_ally_while_another_first_step_avoids_him():
    rivers = "2020/2120 2019/2119 2019/1919 1920/1919"
    field = beaten(STRONG, "G134 2020, U236 2018", 1, ground={"hexsides": {"river": rivers}})
    assert {path[0] for path in ways(field)[2]} == {1920}
    assert field.refused(NATO, "retreat 2019 2018") == "8.85"
    cornering = {"hexsides": {"river": f"{rivers} 2020/1920"}}
    assert ways(beaten(STRONG, "G134 2020, U236 2018", 1, ground=cornering))[2] == [(2019, 2018)]


@pytest.mark.rule("8.83", "8.84")
@pytest.mark.parametrize(("river", "hex", "level"), [("", 1922, 1), ("2021/1922", 2021, 2)])
def test_a_retreat_goes_round_the_zone_of_a_static_battalion_that_comes_to_light_or_stops(river, hex, level):
    ground = terrain(city="2122") | {"hexsides": {"river": river}}
    field = nato_phase("PA1 2020", "V1 2122, U232 2019, U312 2019, G3 2010", ground=ground)
    field.give(PACT, "standing retreat ask")
    assert field.attack(NATO, "2020 prepared U232", "fire G3", die=1).result == (0, 3)
    field.give(PACT, "retreat 2021 2022")
    assert (field.unit("PA1").hex, field.level("PA1")) == (hex, level)


@pytest.mark.rule("8.84", "9.23")
def test_a_helicopter_in_support_shares_the_points_for_a_retreat_cut_short():
    ground = terrain(city="2122") | {"hexsides": {"river": "2021/1922"}}
    nato = "V1 2122, U232 2019, U312 2019, G3 2010, U503 2011, U25 2016, U275 2017, U283 2018"
    field = nato_phase("PA1 2020, AH20 2030", nato, ground=ground)
    field.give(PACT, "standing retreat ask", "standing helicopters ask")
    field.give(NATO, "attack 2020 prepared U232", "fire G3 U503 U25 U275 U283", "done")
    field.give(PACT, "fire AH20", "done", dice=[1])
    assert field.game.combat.defender_loss == 3
    field.give(PACT, "retreat 2021 2022")
    assert (field.unit("PA1").hex, field.level("PA1"), field.level("AH20")) == (2021, 2, 3)


@pytest.mark.rule("8.85")
def test_two_nationalities_in_a_hex_defend_together_with_no_support_and_do_not_attack():
    field = beaten("R29 2021, T1 2019", "G134 2020, U236 2120, U25 2217", 2)
    field.give(NATO, "retreat 2120", "standing guns all")
    field.give(PACT, "advance R29 2020", "done")
    assert {term.what for term in field.attack(PACT, "2120 hasty", die=6).defense} == {"G134", "U236"}
    field.give(PACT, "done")
    assert field.refused(NATO, "attack 2020 prepared U236") == "7.12"


@pytest.mark.rule("8.87")
def test_a_soft_unit_takes_two_points_before_it_retreats():
    assert beaten("R29 2021", "G161 2020", 1).asked() == (PACT, "operate")
    field = beaten(STRONG, "G161 2020", 1)
    assert field.refused(NATO, "retreat 2019 2018") == "8.87"
    field.give(NATO, "retreat 2019")
    assert field.level("G161") == 2


@pytest.mark.rule("8.87")
def test_a_helicopter_never_retreats():
    field = beaten("R29 2021", "AH11 2020", 6)
    assert (field.asked(), field.unit("AH11").hex, field.level("AH11")) == ((PACT, "operate"), 2020, 4)


@pytest.mark.rule("8.88", "8.55")
@pytest.mark.parametrize(("order", "level"), [("retreat 2019", 0), ("stand", 1)])
def test_example_06_a_retreat_takes_one_off_the_attackers_result(order, level):
    field = beaten("R29 2021", "G134 2020", 2)
    field.give(NATO, order)
    assert field.level("R29") == level


@pytest.mark.rule("8.89")
def test_each_hex_of_a_retreat_is_farther_from_the_start():
    field = beaten(STRONG, "G134 2020", 1)
    assert field.refused(NATO, "retreat 2019 2120") == "8.89"
    assert {field.game.grid.distance(2020, path[-1]) for path in ways(field)[2]} == {2}


@pytest.mark.parametrize(
    ("others", "nato", "loss", "case"),
    [
        ("", "G134 2020", 2, None),
        (", T1 2019", "G134 2020", 1, None),  # too small for a retreat in any case
        (", T1 2019", "G134 2020", 2, "8.84"),
        (", T1 2019", "G161 2020", 3, "8.84"),  # it has taken enough to go one hex
        ("", "V1 2020", 2, "25.2"),
        ("", "G134 2020, G3 2020", 2, "12.12"),
        ("", "G134:4 2020", 2, "8.82"),
        ("", "G161:3 2020", 3, "8.87"),  # a hard unit would live by going two hexes
    ],
)
def test_the_preview_says_why_the_defender_could_not_retreat_from_a_result(others, nato, loss, case):
    ground = terrain(city="2020") if "V1" in nato else None
    field = position(f"R29 2022{others}", nato, ground=ground)
    field.give(PACT, "move R29 2021", "attack 2020 prepared")
    view = field.game.view(PACT)
    refusal = cornered(view, view.combat, loss)
    assert (refusal and refusal.case) == case


def test_a_retreat_that_a_hidden_battalion_cuts_short_is_paid_for_in_points():
    field = nato_phase(
        "PA1 2020",
        "V1 2018, U232 2021, U312 2021, U25 2024, U275 2025",
        ground=terrain(city="2018", rough="2119 1919"),
    )
    field.give(PACT, "standing retreat ask")
    assert field.attack(NATO, "2020 prepared U232", "fire U25 U275", die=1).result == (0, 3)
    field.give(PACT, "retreat 2019 2018")
    assert (field.unit("PA1").hex, field.level("PA1")) == (2019, 2)


@pytest.mark.parametrize(
    ("policy", "level", "hexes"),
    [("wise", 0, 0), ("wise", 1, 1), ("wise", 2, 2), ("wise", 3, 2), ("always", 0, 2), ("never", 1, 0)],
)
def test_a_standing_order_retreats_as_far_as_it_says(policy, level, hexes):
    field = position(STRONG, f"G134:{level} 2020")
    field.give(NATO, f"standing retreat {policy}")
    field.attack(PACT, "2020 prepared R29", die=1)
    assert field.game.grid.distance(2020, field.unit("G134").hex) == hexes


@pytest.mark.parametrize(("level", "stays"), [(2, True), (3, False)])
def test_by_default_a_city_is_given_up_only_to_save_a_unit(level, stays):
    field = position(f"{STRONG}, DG20 2023", f"G134:{level} 2020", ground=terrain(city="2020"))
    field.give(NATO, "standing retreat wise")
    assert field.attack(PACT, "2020 prepared R29", "fire DG20", die=1).result == (1, 2)
    assert (field.unit("G134").hex == 2020) == stays


def test_the_default_retreat_allows_for_the_point_that_a_gun_gains_by_firing():
    field = position("R29 2021", "G134 2020, G135:3 2020")
    field.give(NATO, "standing retreat wise")
    assert field.attack(PACT, "2020 prepared R29", die=1).result == (1, 2)
    assert levels(field, "G134 G135") == [1, 5]


def test_a_standing_order_for_a_unit_beats_the_general_one_and_ties_go_away_from_the_enemy():
    field = position("R29 2021, EN206 1919", "G134 2020")
    field.give(NATO, "standing retreat always G134")
    field.attack(PACT, "2020 prepared R29", die=1)
    assert field.unit("G134").hex == 2120


@pytest.mark.rule("12.12")
def test_the_log_says_once_why_a_stack_could_not_retreat():
    field = beaten(STRONG, "D11 2020, AH11 2020", 1)
    first, second = (event for event in field.events(Worn) if event.case == "8.51")
    assert first.line().endswith("[8.51]. A stack with a helicopter unit never retreats. [12.12]")
    assert second.line().endswith("[8.51]")


@pytest.mark.rule("8.87")
@pytest.mark.parametrize(("other", "kind"), [("G136", "retreat"), ("G161", "operate")])
def test_one_soft_unit_holds_its_whole_stack_to_a_result_of_2(other, kind):
    field = beaten(STRONG, f"G134 2020, {other} 2020", 1)
    assert (field.events(Fought)[-1].result, field.asked()[1]) == ((1, 2), kind)


def test_by_default_a_stack_retreats_to_keep_its_most_worn_unit_below_its_maximum():
    field = position(STRONG, "G134:2 2020, G136 2020")
    field.give(NATO, "standing retreat wise")
    assert field.attack(PACT, "2020 prepared R29", die=1).result == (1, 2)
    assert levels(field, "G134 G136") == [3, 1]
