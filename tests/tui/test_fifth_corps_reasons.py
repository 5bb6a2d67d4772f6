"""What Fifth Corps says at 80 columns before an order and after it: all of it, and what is true."""

import pytest

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.atomic import atomic
from tests.fifth_corps.positions import position
from tests.fifth_corps.skies import NATO_SKY, PACT_SKY, new_turn, skies
from tests.tui.fifth_corps import orders, sit, where
from tests.tui.terminal import Terminal
from tui.review import Review

MEANS = ({"chemicals": [2], "ew": [2]}, {})
LEVELS = [{"winner": "Pact", "name": "a", "least": 1}, {"winner": "NATO", "name": "b"}]
VICTORY = {"doctrinal": True, "exits": [{"times": [1]}], "levels": LEVELS}
EXITS = {"armies": ({"exit": "west edge"}, {}), "victory": VICTORY}


def foot(terminal):
    return " ".join(" ".join(each.plain for each in terminal.frame.foot).split())


def test_ending_the_airborne_moves_plays_back_no_bookkeeping():
    later = ([{"units": ["PA1", "PA2", "PA3"], "drop": True}], ())
    terminal = sit(skies("R29 2040", "U236 1010", PACT_SKY, later=later)).press("2020 * enter d")
    for die in "111":
        terminal.skip().press(die)
    assert "Or d to end the airborne moves" in terminal.skip().text
    assert "Move or attack with R29" in terminal.press("d").text


def test_a_solitaire_player_goes_straight_from_one_phase_to_the_next():
    terminal = sit(position("R29 2020, R67 2120", "U236 1010")).press("2022 enter d f")
    assert "Move or attack with U236" in terminal.text


def test_the_defenders_prompt_fits_a_mobile_attack():
    terminal = sit(position("R29 2020", "U236 2021, HW11 2024")).press("t enter m enter")
    assert "prepared mobile attack on 2021. Add support, then Enter." in foot(terminal)


def test_a_unit_that_the_end_of_the_phase_destroys_is_still_played_back():
    terminal = sit(position("R29 2020, R67 2022", "U236 1010")).press("space 2022 enter y")
    assert isinstance(terminal.press("d d enter").sitting.desk, Review)


def test_the_pass_that_ends_the_last_turn_is_said_to_end_the_game():
    terminal = sit(position("R29 2020", "U236 1010", turns=1)).done().press("V")
    assert "One more pass ends the game." in terminal.text
    assert "A second pass in a row ends the game" in terminal.press("d").text


def test_a_move_that_a_static_battalion_cuts_short_says_so():
    field = position("R29 2026", "V1 2020, U236 1010", ground={"terrain": {"city": "2020"}})
    terminal = sit(field, open=False).press("2018 enter")
    assert where(terminal, "R29") != 2018
    assert "[25.1]" in foot(terminal)


# Exits


def test_an_exit_is_not_said_to_score_under_doctrinal_victory():
    field = position("R29 0103, DG20 0104", "U236 3030", options={"doctrinal-victory": "on"}, **EXITS)
    terminal = sit(field).press("x")
    assert "It counts as the farthest advance" in terminal.text
    assert "That scores" not in terminal.text
    assert "Only a line unit's advance counts" in terminal.press("escape n x").text


def test_an_exit_through_interdiction_scores_what_it_was_said_to():
    field = skies("R29 0102", "U236 1030", PACT_SKY, **EXITS)
    field.give(NATO, "standing interdiction ask")
    new_turn(field, NATO_SKY)
    field.give(NATO, "interdict 0101 2", "done")
    terminal = sit(field).press("x")
    assert "Air interdiction on the way gives 2 FP" in terminal.text
    assert "That scores 10 VP" in terminal.text
    assert "Pact Victory Points: 10" in terminal.press("enter").skip().press("V").text


def test_the_exit_under_the_cursor_is_the_one_that_is_taken():
    terminal = sit(position("R29 0103", "U236 3030", ground={"roads": {"more": "edge 0501 0502"}}, **EXITS))
    assert "By 0101" in terminal.press("x").text
    assert "By 0501" in terminal.press("escape 0501 x").text
    assert terminal.press("enter").game.state.tallies[PACT].exited[0].hex == 501


def test_airborne_troops_are_not_marched_to_an_exit_that_they_cannot_use():
    terminal = sit(position("PA1 0110, R29 0210", "U236 3030", **EXITS)).press("x")
    assert "PA1 may never leave the map. [15.44]" in terminal.text
    terminal.press("* x")
    assert where(terminal, "PA1") == 110
    assert "R29" not in terminal.game.units


# Attacks


def test_the_sums_name_the_row_as_a_row_and_the_chart_says_what_it_is_for():
    ground = {"terrain": {"broken": "2021", "woods": "2021"}}
    terminal = sit(position("R29 2020", "U236 2021", ground=ground)).press("t enter")
    assert "13 to 8 = 1-1, rough row" in foot(terminal)
    chart = next(pane for pane in terminal.sitting.presenter.panes() if pane.key == "C").page(200)
    assert any("for broken ground with woods" in each.plain for each in chart.lines)
    assert "1-1 on the rough row" in foot(terminal.press("enter 3"))


def test_a_long_sum_keeps_its_column_and_its_result_in_sight():
    pact = "R29 2020, RG20 2020, R67 2022, DG20 2017, RK20 2016, LG8 2015"
    terminal = sit(position(pact, "U236 2021, HW11 2024", armies=MEANS)).press("t enter space a c j")
    assert "Column 12: 47 to 8 = 5-1, flat row, surrounded +1, extra hex +1, chemicals +2" in foot(terminal)
    assert "Kills U236 on 1 in 6; column 11 if he supports unjammed." in foot(terminal)
    assert "jam: 3 in 6 (2 EW left)" in terminal.text
    assert "column 11, die 4 -> 0/3" in foot(terminal.press("enter 6").skip().press("enter 4"))


def test_a_doubled_strength_cites_its_case():
    terminal = sit(position("R29 2020, RG20 2020", "U236 2021")).press("t enter a C")
    assert "RG20 8 [11.14]" in terminal.press("C").text


def test_no_results_are_shown_for_an_attack_that_needs_support_to_be_made():
    field = position("R29 2021", "A11 2020, HW11 2018")
    field.give(PACT, "done")
    told = foot(sit(field).press("t"))
    assert "It needs support: alone it is under 1-3" in told
    assert "1/1" not in told


def test_air_points_can_be_added_to_hold_a_column_against_the_defenders_guns():
    terminal = sit(skies("R29 2020", "U236 2021, AH11 2024", PACT_SKY, armies=({"air": 12}, {})))
    assert "Air Points 3 " in terminal.press("t enter i").text
    assert "column 4 if he supports" in terminal.text.lower()
    assert "Air Points 9 " in terminal.press("i").text
    assert "if he supports" not in terminal.text


def test_a_stacks_warnings_leave_room_for_the_exit_roll():
    terminal = sit(position("R29:4 2020, TB20:3 2020", "U236 2021")).press("2018")
    assert "R29 and TB20 will be at their maximum, and can do no more. It breaks away on" in foot(terminal)


def test_a_worn_units_warnings_leave_room_for_the_zone_of_control():
    told = foot(sit(position("R29:4 2018", "U236 2021")).press("2020"))
    assert "can do no more. It stops in an enemy ZOC [5.22]" in told


# Retreats and advances

RING = {"hexsides": {"river": "2021/2121 2021/2122 2021/2022 2021/1922 2021/1921"}}


@pytest.mark.parametrize(
    ("nato", "extra", "reason"),
    [
        ("U236 2021", {"ground": RING}, "The defender has no way of retreat. [8.84]"),
        ("G51 2021", {"options": {"german-doctrine": "on"}}, "G51 does not retreat until it has 3 FP."),
        ("U236 2021, AH11 2021", {}, "A stack with a helicopter unit never retreats. [12.12]"),
    ],
)
def test_a_defender_that_cannot_retreat_is_told_why_before_the_die_and_after(nato, extra, reason):
    field = position("R29 2020, RG20 2020", nato, armies=MEANS, **extra)
    terminal = sit(field, "standing retreat ask").press("t enter a c")
    assert reason in terminal.text
    assert "FP in the defense" in foot(terminal.press("enter 1 space"))
    assert reason in foot(terminal)
    assert reason in terminal.skip().press("L L").text


def test_a_defender_that_chose_to_stand_is_not_said_to_have_had_no_choice():
    terminal = sit(position("R29 2020, RG20 2020", "U236 2021", armies=MEANS)).press("t enter a c")
    assert "retreat" not in terminal.text
    terminal.table.give(NATO, "standing retreat never")
    assert "gains 2 FP in the defense" in foot(terminal.press("enter 1 space"))
    assert "retreat" not in foot(terminal)


def test_a_long_retreat_is_picked_on_the_map_and_the_cursor_follows_the_advance():
    field = position("R29 2020, TB20 2020, RG20 2020", "A11:2 2021", armies=MEANS)
    terminal = sit(field, "standing retreat ask").press("t enter a c enter 1").skip()
    assert len(terminal.sitting.desk.answers) > 40
    assert "where a retreat can end" in terminal.press("2023 e").text
    assert where(terminal.press("2025 e enter").skip(), "A11") == 2025
    terminal.press("enter").skip()
    assert terminal.sitting.cursor == where(terminal, "R29") == 2024
    assert "Put the cursor on an enemy (t) to attack" in terminal.text


# Refusals


@pytest.mark.parametrize(
    ("pact", "nato", "reason"),
    [
        ("RG20 2020", "HW11 2023", "RG20 is not of a kind that may fire counterbattery. [11.56]"),
        ("DG20 2020", "HW11 2028", "[11.21]"),
        ("DG20 2020", "HW11 2023, U236 2021", "DG20 is in an enemy zone of control. [11.5]"),
        ("DG20:5 2020, R29 3030", "HW11 2023", "[11.33]"),
    ],
)
def test_artillery_aimed_at_artillery_says_why_it_cannot_fire(pact, nato, reason):
    assert reason in foot(sit(position(pact, nato)).press(f"2020 s {nato[5:9]}"))


def test_a_unit_that_has_flown_is_not_told_that_the_helicopter_is_at_fault():
    terminal = sit(position("R29 2020, AH20 2019, AH39 2018", "U236 2025")).press("o enter l 2026 enter l")
    assert "lift AH20 AM1 2026" in orders(terminal)
    assert "AM1 has been flown in this phase" in terminal.text


def test_a_barred_nuclear_weapon_can_be_chosen_for_its_reason():
    terminal = sit(atomic(stocks=({}, {"bomb-10": 1, "missile-10": 1}))).press("w")
    assert "The 10KT missile is fired by no unit on the map" in terminal.text


def test_the_panes_name_a_formation_in_full_and_say_what_a_unit_scored_for():
    victory = {"losses": [{"nation": "US", "points": 1}], "levels": LEVELS}
    terminal = sit(position("R29 2020", "A11:3 2021", victory=victory)).press("F")
    assert "20th Guards Motorized Rifle Division" in terminal.text
    assert "1 A11 destroyed" in terminal.press("S t enter enter 3").skip().press("V").text


# Menus and long lists


def test_the_counterbattery_menu_gives_each_shot_in_words_with_its_price_and_odds():
    terminal = sit(position("RK20:1 2020", "HW11:3 2023", armies=MEANS)).press("t enter")
    assert "RK20 (1/5 FP) fires on HW11 (3/5 FP)" in terminal.text
    assert "1 Normal, costs 1 FP: 2-1, hits on 4 in 6 for 1-2 FP" in terminal.text
    assert "6 Triple + chemicals, costs 4 FP: 7-1, hits on 6 in 6 for 2-5 FP, kills on 5" in terminal.text
    assert "battery RK20" not in terminal.text
    assert "battery RK20 HW11 3 chemicals" in orders(terminal.press("6"))


def test_dropped_artillery_is_told_the_rule_that_bars_its_counterbattery_fire():
    later = ([{"units": ["PA1", "PA2", "PA3", "PG103"], "drop": True}], ())
    terminal = sit(skies("R29 2040", "HW11 2024", PACT_SKY, later=later)).press("2020 * enter d")
    for die in "1111":
        terminal.skip().press(die)
    assert "[11.56]" in foot(terminal.skip().press(f"{where(terminal, 'PG103')} s 2024"))


def test_the_prompt_for_a_retreat_keeps_its_case():
    field = position("R29 2020, RG20 2020", "U236 2021", armies=MEANS)
    terminal = sit(field, "standing retreat ask").press("t enter a c enter 1").skip()
    assert "for each hex retreated. [8.8]" in foot(terminal)


def test_a_move_with_several_warnings_keeps_them_all():
    told = foot(sit(position("R29:4 2020", "U236 2021")).press("2018"))
    assert "FP then: R29 5/5" in told
    assert "can do no more. It breaks away on 3 in 6 [6.21]" in told


def test_an_attack_from_all_sides_keeps_its_cost_its_risks_and_its_shifts():
    ring = (2019, 2120, 2121, 2021, 1921, 1920)
    troops = [f"{letter}11:2 {ring[at // 2]}" for at, letter in enumerate("ABCDEFGHIKLM")]
    field = position("R29 2020", ", ".join(troops))
    field.give(PACT, "done")
    terminal = sit(field).press("t enter" + " space n" * 5)
    assert "Prepared attack on 2020 by 12 units, for 6 OP." in foot(terminal)
    assert "are destroyed on" in foot(terminal)
    assert "..." not in foot(terminal)
    assert "on the flat row, surrounded +1, extra hex +5" in foot(terminal.press("enter y 6"))


def test_a_long_march_order_is_listed_whole():
    terminal = Terminal.of("fifth-corps/rhein-main-raid").skip().press("a d a")
    side = " ".join(" ".join(each.plain.removeprefix("│") for each in terminal.frame.side).split())
    assert all(" ".join(column.units) in side for column in terminal.game.state.columns[:3])


def test_a_playback_says_where_the_rest_of_a_long_list_is():
    troops = ", ".join(f"{letter}11:1 {1010 + at}" for at, letter in enumerate("ABCDEFGHIKLM"))
    road = "edge " + " ".join(str(1001 + at) for at in range(22))
    terminal = sit(position("R29 2020", troops, ground={"roads": {"more": road}}))
    terminal.table.give(PACT, "done")
    terminal.table.give(NATO, "done")
    terminal.table.give(PACT, "move R29 2021")
    terminal.sitting.advance()
    terminal.press("tab tab")
    assert "... The Events pane (S) has all of it." in foot(terminal)
