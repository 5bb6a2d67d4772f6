"""Air & Armor's choices later in a game: that each is offered, foretold, and refused for its true reason."""

import pytest

from engine.air_and_armor import hazards
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import country
from tests.air_and_armor.positions import position
from tests.air_and_armor.supported import NIGHT, striking, supported
from tests.air_and_armor.test_open_choices import all_used
from tests.tui.terminal import Terminal
from tests.tui.test_air_and_armor_desks import ADVANCED, roll, sit, until, where

NARROW = 80, 24
GAS = {"gas": "on"}


def preview(terminal):
    return " ".join(" ".join(line.plain for line in terminal.frame.foot[2:4]).split())


def test_a_long_name_on_a_sheet_is_cut_and_a_number_is_left_out():
    terminal = Terminal.of("air-and-armor/31.3", open=True).skip()
    until(terminal, lambda: terminal.kind == "demolish", lambda: terminal.press("a").done())
    terminal.send("row 1121/1221")
    assert "Brendlorenze" in next(line.plain for line in terminal.frame.side if "1121/1221" in line.plain)
    terminal = Terminal.of("air-and-armor/31.3", open=True).skip()
    terminal.send("row 1hq")
    assert next(line.plain for line in terminal.frame.side if "> 1hq" in line.plain).split()[-1] == "1-10-1"


# Moves


def column(nato="1t1:2 6010"):
    terminal = sit("112a:3 2010, 112b:2 2110, 112c:2 2210, 39art1 2210", nato, "112 hasty", size=NARROW)
    terminal.answer("Activate").press("i h x")
    terminal.send("row 112a")
    return terminal


def test_a_stack_picks_up_units_on_its_way():
    terminal = column()
    assert "i pick up" in terminal.text
    assert "move 112a, picking up 112b 112c." in terminal.press("2110 i 2210 i 2").text
    assert "Enter: to 2410, 4 of 6 MP." in terminal.press("2410").text
    terminal.press("enter").skip()
    assert [where(terminal, id) for id in ("112a", "112b", "112c", "39art1")] == [2410, 2410, 2410, 2210]
    assert terminal.game.units["112c"].spent == terminal.game.units["112a"].spent


def test_a_stack_that_has_halted_on_a_unit_may_take_it_along():
    terminal = column().press("2110 enter")
    terminal.send("row 112a")
    terminal.press("i 2311 enter")
    assert where(terminal, "112a") == where(terminal, "112b") == 2311


@pytest.mark.parametrize("key", ["backspace", "escape"])
def test_a_pick_up_is_taken_back_with_its_waypoint(key):
    terminal = column().press("2110 i")
    assert "picking up 112b" in terminal.text
    terminal.press(f"{key} 2110 w 2311 enter")
    assert (where(terminal, "112a"), where(terminal, "112b")) == (2311, 2110)


def test_a_move_that_ends_where_it_would_pick_up_is_still_given():
    terminal = column().press("2110 i")
    assert "picking up 112b" in terminal.text
    terminal.press("enter")
    assert where(terminal, "112a") == 2110
    assert not terminal.game.units["112b"].stage


def test_a_pick_up_needs_a_waiting_unit_and_a_way_on():
    terminal = column()
    assert "has not moved. [8.14]" in terminal.press("2015 i").text
    terminal = sit("112a:3 2010, 112b:2 2310", "1t1:2 6010", "112 assault").answer("Activate").press("a x")
    assert "no farther than 2310. [8.14]" in terminal.press("2310 i").text


def test_the_forecast_of_an_attack_counts_those_picked_up():
    terminal = sit("112a:3 2010, 112b:2 2110", "1m1:2 2410", "112 hasty").answer("Activate")
    assert "Fire: strength 15," in terminal.press("h enter 2110 i 2310").text


def test_marking_another_stack_drops_the_waypoints_of_the_last():
    terminal = column().press("2110 w space 2111 enter")
    assert (where(terminal, "112a"), where(terminal, "112b")) == (2010, 2111)


def test_a_move_onto_another_regiment_warns_of_masking():
    terminal = sit("112a:5 2010, 117a:4 2110, 39art1 2011", "1m1:2 6010", "112 march").answer("Activate")
    assert "will be masked" in terminal.press("m 2110").text
    assert "will be masked" not in terminal.press("2011").text


def test_a_move_toward_a_far_hex_is_not_followed_by_a_refusal():
    terminal = sit("112a:3 2010", "1m1:2 6010", "112 march").answer("Activate").press("m 4010 enter").skip()
    assert terminal.sitting.cursor == where(terminal, "112a") != 2010
    assert "has no way" not in terminal.text


@pytest.mark.parametrize(("mission", "keys"), [("h 2610 enter", "a"), ("h x", "2510 e")])
def test_a_group_move_asks_before_it_runs_through_infiltration_fire(mission, keys):
    nato = "1m1 2610, 1t1:4 2311, 1t2 2309, 1t3 2307, 1t4 2313"
    terminal = sit("112a:3 2010", nato, "112 hasty", size=NARROW).answer("Activate").press(mission)
    assert "Infiltration fire in 2210 (12)" in terminal.press(keys).text
    assert where(terminal.press("enter"), "112a") == 2010
    assert where(terminal.press(f"{keys} y"), "112a") == 2210


def test_infiltration_fire_is_not_said_to_take_more_steps_than_there_are():
    terminal = sit("112a:1 2010", "1t1:4 2311, 1t2:4 2309", "112 hasty", size=NARROW).answer("Activate")
    assert "about 1.0 steps." in preview(terminal.press("h x 2310 w 2410 w 2510"))


def test_those_who_can_close_in_safely_do_so_without_a_question():
    nato = "1m1 2610, 1t1:4 2311, 1t2 2309, 1t3 2307, 1t4 2313"
    terminal = sit("112a:3 2210, 112b:2 2511", nato, "112 hasty").answer("Activate")
    terminal.press("h 2610 enter a")
    assert "Moving 112a to" in terminal.text
    assert terminal.game.grid.distance(where(terminal, "112b"), 2610) == 1


def test_units_that_can_fire_from_where_they_stand_are_not_asked_to_move():
    terminal = (
        sit("112a:3 2210, 112b:2 2010", "1m1:2 2310", "112 hasty").answer("Activate").press("h enter d")
    )
    assert "112b has not moved" in terminal.text
    assert "112a has not moved" not in terminal.text


def test_the_enemys_kills_fit_80_columns():
    nato = "1t1:4 2410, 3art1:3 2810, 1hq 2811"
    terminal = sit("112a:9 2010", nato, "112 hasty", size=NARROW, open=False).answer("Activate")
    assert "guess). Theirs:" in preview(terminal.press("h"))
    assert " with guns, " in preview(terminal)
    assert preview(terminal).endswith(" kills.")


def test_the_forecast_speaks_of_guns_only_when_some_could_fire():
    terminal = sit("112a:9 2310", "1m1:2 2410, 3art1:3 2810", "112 hasty", size=NARROW).answer("Activate")
    assert preview(terminal.press("h")).endswith("2.0 kills. Theirs: 6, 0-6 hits, 0.7 kills.")


def test_the_heaviest_return_fire_fits_80_columns():
    nato = "1t1:9 2410, 3art1:9 2810, 72art1:6 2811, 3mlrs 2812, 1hq 2813"
    field = striking("112a:9 2010", nato, "39g", "112 hasty")
    terminal = Terminal.at(field.game, open=False).done().press("h 2410")
    assert "guess). Theirs: 12-" in terminal.frame.foot[3].plain
    assert terminal.frame.foot[3].plain.endswith("with guns+helos, 1.7-9.0 kills.")


def test_the_risks_of_a_path_to_the_objective_fit_80_columns():
    field = position("112a:9 2010", "1t1:2 2311, 1m1 2610")
    hazards.lay(field.game.state, 2510, NATO)
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2610")
    assert "It ends in mines." in preview(Terminal.at(field.game).press("2310 w 2510"))


def airlift(transport=3, plot="march"):
    armies = ({"support": [{"command": 3, "transport": transport}]}, {})
    pact = "207a:1 2010, 207b:1 2010, 39mn 2011, 112a:3 2012"
    terminal = sit(pact, "1m1:2 6010", f"207 {plot}", armies=armies, size=NARROW, **ADVANCED)
    terminal.answer("Activate 39g 207")
    until(terminal, lambda: terminal.kind == "missions", terminal.done)
    terminal.send("row 207a")
    return terminal


def test_a_whole_stack_flies_if_there_is_transport_for_it():
    assert "Enter: fly 207a 207b 4520." in airlift().press("y m 4520 f").text
    assert "Enter: fly 207a 4520." in airlift(transport=1).press("y m 4520 f").text


def test_a_flight_to_a_barred_hex_is_refused_and_not_sent_elsewhere():
    terminal = airlift().press("m 6011 f enter")
    assert "6011 is next to the enemy" in terminal.text
    assert where(terminal, "207a") == 2010


def test_a_flight_without_transport_says_so():
    assert "[30.13]" in airlift(transport=0).press("m 4520 f").text


# Missions


def test_enter_gives_airmobile_units_their_plotted_mission():
    assert "Enter: hasty attack by 207a." in airlift(plot="hasty").text


def test_enter_is_not_promised_while_the_cursor_is_on_no_objective():
    terminal = sit("112a:5 2010", "1m1:2 2410", "112 hasty").answer("Activate").press("h 3010")
    assert "Enter: hasty" not in terminal.text
    assert "press x for no objective" in terminal.text


def test_only_those_that_could_join_a_reserve_move_are_said_to():
    field = position("112a:5 2010, 39art1 2011, 39mn 2012, 39fwd 2020", "1m1:2 6010")
    field.plan("112 reserve")
    field.skip_to("Reserve")
    rows = Terminal.at(field.game).sitting.desk.rows
    said = {id: row.text.split()[-1] for id, row in rows.items()}
    assert said == {"112a": "R", "39mn": "join", "39art1": "-", "39fwd": "-"}


def test_the_command_points_that_can_pay_fit_80_columns():
    hqs = ", ".join(f"{id} 5010" for id in ("1hq", "2hq", "3hq", "3tac", "3mn"))
    nato = f"1m1:2 5011, {hqs}, 35hq 5012, 36hq 5012, 12mn 5012, cahq 5013"
    terminal = sit("112a:5 2010", nato, first=NATO, size=NARROW).answer("Activate 1/3m")
    assert preview(terminal).endswith("CP left: 1hq 1/1, 3tac 1/1, 3mn 2/2, off-map 3/3")


def test_a_regiment_out_of_command_has_its_prices_in_80_columns():
    terminal = Terminal.at(position("112a:5 2010", "1m1 6010").game)
    assert "reserve 1. Left: off-map 3/3" in preview(terminal)


def test_a_shattered_regiment_is_not_asked_for_a_mission_at_night():
    field = position("112a:3 2010, 117a:5 2012", "1m1 6010", first_turn=NIGHT - 1)
    field.plan()
    field.skip_to("Planning")
    terminal = Terminal.at(field.game)
    assert terminal.sitting.desk.current == "117"
    terminal.send("row 112")
    assert "Shattered units may not march at night." in preview(terminal)
    assert terminal.press("n m d").kind != "plan"


def test_a_large_groups_objective_and_price_fit_80_columns():
    guns = "3art1 2610, 3art2 2610, 3art3 2610, 3mlrs 2610, 3mn 2610, 3tac 2610, 72art1 2610, 72art2 2610"
    terminal = sit("112a:5 2010", f"1m1:2 2210, {guns}", first=NATO, size=NARROW).answer("Activate 1/3m")
    assert "Enter: hasty attack by 9 units on 2010, for 2 CP: 1m1 " in preview(terminal.press("i h"))


def test_a_divisions_plots_fit_80_columns():
    regiments = "112", "117", "120", "39t", "39dtb"
    pact = "112a 2010, 117a 2011, 120a 2012, 39t1 2013, 39dtb1 2014"
    terminal = sit(pact, "1m1 6010", *(f"{each} hasty" for each in regiments), command=(5, 3), size=NARROW)
    assert "112 117 120 39t 39dtb hasty attack" in preview(terminal)


def test_a_long_set_up_area_and_its_refusal_fit_80_columns():
    terminal = Terminal.of("air-and-armor/31.2", open=True).skip()
    assert "from 7008 to 6011. Enter: place at" in preview(terminal)
    assert preview(terminal.press("6803")).endswith("[19.12]")


def test_no_heading_of_the_roster_or_the_charts_is_cut_at_80_columns():
    terminal = sit("112a:5 2010", "1m1 6010", size=NARROW)
    assert "Rifle Division" in " ".join(line.plain.strip("│ ") for line in terminal.press("W").frame.side)
    assert "inf/other [8.8]" in terminal.press("C ]").text


# Reorganizing


def brigade(nato):
    terminal = sit("112a:9 2010", nato, first=NATO, size=NARROW).answer("Activate 1/3m")
    terminal.send("row 1t1")
    return terminal


@pytest.mark.parametrize(
    ("nato", "key", "reason"),
    [
        ("1t1:1 4020", "s", "too few steps"),
        ("1t1:2 4020, 1t2 4021, 1t3 4022, 1t4 4023", "s", "The spare counters for 1t1 are: none."),
        ("1t1:2 4020, 1m1 4020", "j", "no unit of its type and values"),
        ("1t1:5 4020, 1t2:5 4020", "j", "at most 9 steps"),
    ],
)
def test_a_split_or_a_merger_is_refused_with_its_reason(nato, key, reason):
    assert reason in brigade(nato).press(key).text


@pytest.mark.parametrize("key", ["space", "k"])
def test_a_unit_of_another_brigade_is_marked_on_the_map_for_an_assault(key):
    terminal = brigade("1t1:2 4020, 2t1:2 4022").press(f"space 4022 {key} a x")
    assert [unit.id for unit in terminal.game.group()] == ["1t1", "2t1"]


def test_a_stack_of_two_brigades_is_marked_without_those_who_can_only_be_borrowed():
    assert brigade("1t1:2 4020, 2t1:2 4020").press("k").sitting.desk.marked == {"1t1"}


def test_a_brigade_is_saved_by_a_transfer_when_every_unit_is_used():
    field = all_used("1t1:6 4010, 2t1:8 4020")
    field.give(PACT, "done")
    terminal = Terminal.at(field.game)
    assert "A transfer could save 1/3m from shatter." in terminal.text
    terminal.sitting.orders.give("transfer 2t1 1t2 1")
    assert (terminal.game.state.turn, terminal.game.state.shattered) == (2, [])


def test_a_merger_across_brigades_gives_its_price():
    assert "merge 1t1 2t1. For 1 CP [6.26]" in brigade("1t1:2 4020, 2t1:2 4020").press("j").text


def test_a_merger_with_a_used_unit_says_that_both_will_be_used():
    terminal = brigade("1t1:2 4020, 1t2:2 4020").press("m").done()
    assert "Both are then used" in terminal.press("j").text


def test_any_unit_of_a_stack_can_be_split_before_it_reacts():
    terminal = sit("112a:9 2010", "1m1:1 2310, 1m2:2 2510, 1t1:4 2510", "112 hasty")
    terminal.table.give(NATO, "standing reaction ask")
    terminal.answer("Activate").press("h enter a").skip().done()
    assert "split 1t1" in terminal.press("2510 s 2").text


def test_a_reaction_by_air_gives_its_price():
    field = supported("112a:9 2010", "lli1:1 2310, lli2:2 5010, llhq 5011", ours={"transport": 4})
    field.give(NATO, "standing reaction ask")
    field.activate("39g", "112 hasty")
    terminal = Terminal.at(field.game).done().press("h 2310 enter a").skip().done()
    assert "at landing, 1 CP; then no retreat" in terminal.answer("Fly").text


# Strikes


def battery(**support):
    pact, nato = "112a:3 2010, 39art1:3 1910, 39bm 1110, 39mn 1509", "1m1:4 2810, 1t1:2 2811"
    field = striking(pact, nato, theirs={"intelligence": 2, "persistent_gas": 1, **support}, options=GAS)
    return Terminal.at(field.game, typed_dice=True)


@pytest.mark.parametrize(
    ("support", "keys", "reason"),
    [
        ({"adm": {"WP": 1}}, "2810 m", "The range is 17, and 39bm reaches 13."),
        ({}, "2110 m", "ADM point is left."),
        ({}, "2010 c", "Friendly units are in or next to 2010."),
    ],
)
def test_mines_and_gas_are_refused_for_the_means_that_comes_nearest(support, keys, reason):
    assert reason in battery(**support).press(keys).text


def test_a_strike_that_nobody_can_spot_for_says_so():
    assert "no spotter to acquire it" in preview(Terminal.at(striking("112a:3 2010", "1m1:4 2810").game))


def test_gas_and_mines_say_whom_they_may_catch():
    terminal = battery(adm={"WP": 1})
    assert "Chance to acquire: 2810 90%, 2811 90%" in terminal.press("2810 c").text
    assert "It catches nobody" in terminal.press("escape 2110 m").text


def test_standing_and_disruption_give_their_losses_and_the_hex_is_then_said_to_be_struck():
    terminal = roll(battery().press("2810 enter 1").skip(), "9 5")
    texts = [answer.text for answer in terminal.sitting.desk.answers]
    assert texts == ["Disrupt: lose up to 2 steps; then used, and at half fire", "Stand: lose up to 3 steps"]
    assert "has had its fire strike" in preview(terminal.answer("Disrupt").press("2810"))


def test_an_unacquired_strike_that_takes_no_step_does_not_say_kill():
    field = striking("112a:3 2010, 39art1:3 1910, 39mn 1909", "1m1:4 2810, 1t1 2810")
    field.give(NATO, "standing disruption always", "standing casualties ask")
    field.give(PACT, "strike 2810 39art1", dice=[1, 7])
    terminal = Terminal.at(field.game)
    assert terminal.kind == "own losses"
    assert terminal.sitting.desk.answers[0].text == "Lose no step"


def test_giving_up_an_order_from_the_list_puts_the_cursor_back():
    terminal = column().press("2512")
    terminal.press("/").send("row move")
    assert terminal.sitting.cursor != 2512
    assert terminal.press("escape").sitting.cursor == 2512


def test_the_forms_of_the_orders_are_whole_in_80_columns():
    assert "move UNIT HEX... [exit] [with UNIT...] [drop UNIT HEX]" in column().press("/").text
    terminal = battery().press("/")
    forms = "strike HEX GUN... [HELICOPTER] strike HEX air [extra] [HELICOPTER] strike HEX HELICOPTER"
    assert forms in terminal.text
    assert forms in terminal.press("enter").text


def test_the_latest_words_of_a_long_order_stay_on_its_line():
    terminal = Terminal.of("air-and-armor/31.3", open=True).skip()
    until(terminal, lambda: terminal.kind == "demolish", lambda: terminal.press("a").done())
    bridges = [word for word in terminal.sitting.decision.choices(["blow"]) if "/" in word][:9]
    terminal.sitting.desk.compose("blow", *bridges)
    assert terminal.press("n").frame.foot[1].plain.strip().endswith(f"{bridges[-1]} _")


def test_the_combat_support_is_all_shown_in_80_columns():
    assert "(3 may be spent this turn)" in battery().press("N ]").text


# Engineers


def engineers():
    ground = country(rivers={"river": "2010/2011 2010/2110"}, roads="2009 2010 2011")
    nato = "3eng1:2 2010, 3eng2:1 3010, 1m1 4010"
    field = supported("112a:3 6010", nato, ours={"mines": {"US": 2}}, ground=ground)
    field.plan()
    field.skip_to("Engineering", NATO)
    return Terminal.at(field.game)


def test_river_work_away_from_a_river_says_so():
    terminal = engineers()
    assert "No river runs beside 3010. [28.21]" in terminal.press("n b").text
    assert "No river runs beside 3010. [28.3]" in terminal.press("x").text


def test_marked_engineers_build_and_are_refused_like_any():
    terminal = engineers()
    assert "2010 has no minefield." in terminal.press("* c").text
    assert terminal.press("b").game.state.military == ["2010/2110"]
