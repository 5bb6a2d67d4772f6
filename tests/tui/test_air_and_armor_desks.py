"""Air & Armor's rules, as a player reaches them by keys."""

import pytest

from engine.air_and_armor import hazards
from engine.air_and_armor.attacks import attack_strength
from engine.air_and_armor.scenario import NATO, PACT
from saves.table import Table
from tests.air_and_armor.fighting import LEVEL, pact_mission
from tests.air_and_armor.marked_positions import GAS, advanced, mark, strikes
from tests.air_and_armor.positions import position
from tests.air_and_armor.supported import attacking
from tests.air_and_armor.test_open_choices import ONE_WAY_BACK
from tests.tui.terminal import Terminal
from tui.destinations import destinations

ADVANCED = {"rules": "advanced"}


def sit(pact, nato, *plots, first=PACT, size=(120, 40), open=True, **setting):
    """At the first activation, with typed dice."""
    field = position(pact, nato, **setting)
    field.plan(*plots, first=first)
    return Terminal.at(field.game, typed_dice=True, size=size, open=open)


def roll(terminal, dice):
    for die in dice.split():
        terminal.press(die).skip()
    return terminal


def until(terminal, reached, act):
    for _ in range(30):
        if reached():
            return
        act()
    raise AssertionError(terminal.text)


def where(terminal, id):
    return terminal.game.units[id].hex


def test_a_march_to_a_hex_that_is_out_of_play_is_refused_before_any_mission_is_given():
    terminal = Terminal.of("air-and-armor/20.1", open=True)
    while terminal.skip().kind != "missions":
        terminal.table.play_computer(terminal.game.waiting_for()[0], "recruit")
        terminal = Terminal(terminal.table)
    board, played = terminal.game.board, len(terminal.table.history)
    outside = min(set(board.grid) - board.hexes)
    terminal.sitting.look_at(outside)
    assert f"{outside} is not a hex in play." in terminal.press("e").text
    assert len(terminal.table.history) == played


def test_race_for_the_bridges_is_played_to_its_verdict_by_keys_at_80_by_24(tmp_path):
    terminal = Terminal.of("air-and-armor/20.1", players=("human", "random"), path=tmp_path / "game.toml")
    plans = {"plan": "* m", "missions": "5634 e", "activate": "enter"}
    for _ in range(200):
        if terminal.skip().game.state.verdict:
            break
        kind, played = terminal.kind, len(terminal.table.history)
        terminal.press(plans.get(kind, "enter" if kind != "move" else "a")).skip()
        if terminal.kind == kind and (kind == "plan" or played == len(terminal.table.history)):
            terminal.done()
    assert terminal.game.state.verdict.summary[:30] in terminal.text
    assert max(unit.hex for unit in terminal.game.on_map(PACT)) > 4000
    assert Table.open(tmp_path / "game.toml").verify()


def test_the_roster_takes_a_mission_with_one_key_and_shows_who_pays_and_who_is_out_of_command():
    field = position("112a:5 2010, 117a:4 6010, 39mn 2008", "1t1:2 4020", command=(0, 3))
    terminal = Terminal.at(field.game, size=(160, 48)).press("h")
    assert "112 39g 5 HA 39mn" in terminal.text
    assert "Out of command" in terminal.text
    assert "[5.23]" in terminal.press("a").text
    assert "[ ]!117 4 M" in terminal.press("m W").text


def test_nato_reads_the_roster_only_once_the_turn_is_over():
    field = position("112a:5 2010, 39mn 2008", "1t1:2 4020")
    field.plan("112 assault", first=NATO)
    terminal = Terminal.at(field.game, players=("idle", "human"), open=False, size=(160, 48)).press("W")
    assert "[ ] 112 ?" in terminal.text
    until(terminal, lambda: terminal.game.state.turn == 2, terminal.done)
    assert "[ ] 112 A ?" in terminal.text


def test_a_mission_is_one_flow_from_its_group_to_its_advance():
    terminal = sit("112a:9 2010, 39art1:3 1910, 39mn 1909", "1m1:2 2410", "112 hasty")
    terminal.answer("Activate 39g").press("h")
    assert "hasty attack by 112a on 2410" in terminal.text
    assert "Fire: strength" in terminal.text
    terminal.press("enter a").skip()
    assert terminal.game.grid.distance(where(terminal, "112a"), 2410) == 1
    terminal.done()
    assert "in all strength" in terminal.text
    terminal.answer("Add 39art1")
    until(
        terminal,
        lambda: terminal.kind == "advance",
        lambda: terminal.press("5" if terminal.table.wanted_die() else "enter").skip(),
    )
    assert where(terminal.answer("Advance"), "112a") == 2410


def test_a_path_shows_the_infiltration_fire_that_it_would_draw():
    terminal = sit("112a:9 2010, 39mn 2008", "1t1:2 2311", "112 hasty")
    terminal.answer("Activate").press("h x 2210 w 2310 w 2510")
    assert "Infiltration fire in 2310" in terminal.text or "2310 (" in terminal.text
    assert 2310 in terminal.marked("blocker")


def test_a_reaction_is_chosen_from_a_list_that_gives_its_cost():
    terminal = sit("112a:9 2010, 39mn 2008", "1m1:1 2310, 1t1:4 2510, 1hq 2610", "112 hasty")
    terminal.table.give(NATO, "standing reaction ask")
    terminal.answer("Activate").press("h enter a").skip().done()
    assert terminal.kind == "react"
    assert "React 1t1: 4 steps, 2 MP, 1 CP" in terminal.text
    assert where(terminal.answer("React 1t1"), "1t1") == 2310


def test_standing_orders_for_a_hex_are_set_on_the_map():
    terminal = sit("112a:9 2010", "1m1:1 2310, 1t1:4 2510, 1hq 2610", first=NATO).press("2310 D")
    assert "If 2310 is attacked" in terminal.text
    assert "1t1 reacts" in terminal.press("down down enter").text
    assert terminal.game.state.secrets[NATO].standing["reaction 2310 1t1"] == "always"


def test_an_air_strike_goes_from_its_target_through_the_call_and_the_sam_to_its_hits():
    support = ({"support": [{"command": 3, "air": {"WP": 4}, "intelligence": 3}]}, {"support": [{"sam": 2}]})
    terminal = sit("112a:9 2010, 39mn 2008", "1m1:6 2610", "112 march", armies=support, **ADVANCED)
    terminal.answer("Activate")
    assert "strike 2610 air: strength" in terminal.text
    roll(terminal.press("enter 1"), "0")
    assert "SAM 2" in terminal.text
    roll(terminal.answer("Aircraft bombing high"), "1 9 0")
    terminal.answer("Stand")
    assert terminal.game.state.tallies[NATO].lost


def test_an_airlift_is_composed_on_the_map():
    support = ({"support": [{"command": 3, "transport": 3}]}, {})
    terminal = sit(
        "207a:1 2010, 39mn 2011, 112a:3 2012", "1m1:2 6010", "207 march", armies=support, **ADVANCED
    )
    terminal.answer("Activate 39g 207")
    until(terminal, lambda: terminal.kind == "missions", terminal.done)
    terminal.send("row 207a")
    terminal.press("m f 4520")
    assert "Enter: fly 207a 4520" in terminal.text
    assert where(terminal.press("enter").skip(), "207a") == 4520


def test_steps_are_split_and_merged_without_typing():
    terminal = sit("112a:9 2010", "1t1:4 4020", first=NATO)
    terminal.answer("Activate").press("s down enter d")
    assert [unit.steps for unit in terminal.game.at(4020)] == [2, 2]
    terminal.press("j enter")
    assert [unit.steps for unit in terminal.game.at(4020)] == [4]


def test_bridges_are_blown_many_at_once_from_a_list():
    terminal = Terminal.of("air-and-armor/20.1", players=("idle", "human")).skip()
    until(terminal, lambda: terminal.kind == "demolish", lambda: terminal.press("a").done())
    before = len(terminal.game.state.blown)
    terminal.press("space space space")
    assert len(terminal.frame.scene.hexsides) == 3
    assert len(terminal.press("enter").game.state.blown) == before + 3
    assert len(terminal.frame.scene.bridges) == before + 3


def test_the_overlays_show_zones_ranges_and_who_can_react():
    terminal = sit("112a:9 2010", "1m1:1 2310, 1t1:4 2510, 1hq 2610, 3art1:3 3010", first=NATO)
    assert set(terminal.game.board.neighbours(2010)) == terminal.marked("zone")
    assert (
        max(terminal.game.grid.distance(3010, hex) for hex in terminal.press("v a").marked("artillery")) == 11
    )
    assert terminal.press("v c").marked("command")
    assert 2510 in terminal.press("v r 2310").marked("react")


def test_an_enemy_shows_its_strength_only_as_far_as_it_is_known():
    terminal = sit("112a:7 2010, 117a:6 2410", "1m1:1 2510", first=NATO, open=False)
    tokens = terminal.frame.scene.tokens
    assert (tokens[2010].short, tokens[2410].short) == ("M?", "M6")
    assert "unknown" in terminal.press("2010").text


def test_a_pass_that_the_enemy_could_only_answer_with_a_pass_is_confirmed():
    terminal = sit("112a:5 2010, 39mn 1909", "1m1:2 4310", "112 march", first=NATO)
    terminal.answer("Activate").done().press("d")
    assert "This pass ends the Mission Phase" in terminal.text
    assert terminal.game.state.phase == "Mission"


def striking(pact_support, size=(120, 40)):
    armies = ({"support": [{"command": 3, "intelligence": 3, **pact_support}]}, {})
    pact = "112a:9 2010, 39art1:3 1910, 39mn 1909"
    return sit(pact, "1m1:6 2610", "112 march", armies=armies, size=size, **ADVANCED).answer("Activate")


def test_helicopters_are_among_the_ways_to_strike_and_their_fire_is_counted():
    terminal = striking({"helicopters": {"Mi-24": 6}}).press("enter")
    assert "39art1: strength 12," in terminal.text
    assert "39art1 mi-24: strength 30," in terminal.text
    assert "5 mi-24: strength 18," in terminal.text
    assert terminal.press("5").skip().kind == "strike helicopter"


def test_an_air_strike_that_would_cost_victory_points_says_so():
    text = striking({"air": {"WP": 1}}).press("enter").text
    assert "steps, 1 air point 3 air extra" in text
    assert "steps, 2 air points and 1 victory point" in text


def test_a_target_that_has_never_been_seen_is_listed_with_no_steps():
    assert "2610 ? mech" in striking({}).text


def test_a_strike_on_the_barracks_needs_no_acquisition_and_has_its_own_points():
    setup = [{"side": "Pact", "do": "strike", "count": 3}]
    armies = ({"support": [{"command": 3, "air": {"WP": 6}}]}, {})
    field = position("112a:9 2010", "1t1:4 2610", armies=armies, setup=setup, **ADVANCED)
    terminal = Terminal.at(field.game, size=(120, 40))
    assert "2610 ? tank 100%" in terminal.text
    assert "Air points: 3." in terminal.press("2710").text


def test_the_prompts_of_a_strike_fit_80_columns():
    terminal = striking({"air": {"WP": 4}}, size=(80, 24))
    assert terminal.sitting.desk.prompt() in terminal.text
    roll(terminal.press("enter 2"), "0")
    assert "Send 6 steps of Su-25 at 2610. [25.34]" in terminal.text


@pytest.mark.parametrize(
    ("scenario", "kind", "ending"),
    [("31.1", "deploy", "or 39DTB."), ("31.3", "mines", "press d."), ("31.5", "bridge", "press d.")],
)
def test_the_prompts_of_a_set_up_fit_80_columns(scenario, kind, ending):
    terminal = Terminal.of(f"air-and-armor/{scenario}", open=True).skip()
    until(
        terminal,
        lambda: terminal.kind == kind and (kind == "mines" or terminal.sitting.side == PACT),
        lambda: terminal.press("a").done(),
    )
    assert terminal.frame.foot[1].plain.strip().endswith(ending)


def test_marching_everybody_says_why_it_cannot_be_paid_for():
    nato = "1m1:2 4310, 1m2:2 4312, 1t1:2 4314"
    terminal = sit("112a:5 2010", nato, first=NATO, command=(3, 1), first_turn=7)
    assert "3 or more command points" in terminal.answer("Activate").press("5010 e").text
    assert not destinations(terminal.sitting)


def test_marching_everybody_leaves_out_those_who_can_only_fly_in():
    later = ([{"formation": "207", "by_air": True}], ())
    armies = ({"support": [{"command": 3, "transport": 3}]}, {})
    plots = "112 march", "207 hasty"
    terminal = sit("112a:5 2010", "1m1:2 6010", *plots, later=later, armies=armies, **ADVANCED)
    terminal.answer("Activate 39g 207")
    until(terminal, lambda: terminal.kind == "missions", terminal.done)
    assert terminal.press("2410 e").game.state.committed == ["112"]


@pytest.mark.parametrize("second", ["2010", "2011"])
def test_closing_in_does_not_mask_one_regiment_under_another(second):
    ground = {"terrain": {"light woods": "2211"}}
    plots = "112 assault", "117 assault"
    terminal = sit(f"112a:5 2010, 117a:5 {second}, 39mn 1909", "1m1:2 2310", *plots, ground=ground)
    terminal.answer("Activate").press("space n space a")
    assert "Fire: strength 30," in terminal.text
    terminal.press("enter a").skip()
    assert attack_strength(terminal.game) == 30


def test_the_forecast_of_an_attack_leaves_out_masked_steps():
    plots = "112 assault", "117 assault"
    terminal = sit("112a:5 2211, 117a:4 2111, 39mn 1909", "1m1:2 2310", *plots)
    terminal.answer("Activate").press("space n space a enter")
    terminal.send("row 117a")
    assert "Fire: strength 15," in terminal.press("2211").text


def test_a_retreat_tells_of_the_helicopters_fire_and_of_the_mines():
    field = attacking("112a:1 2910", "1t1:5 3010", "retreat ask", "defense hold", "flak full")
    for hex in field.game.board.neighbours(3010):
        hazards.lay(field.game.state, hex, NATO)
    field.game.state.mines = [each for each in field.game.state.mines if each.hex != 2910]
    field.give(PACT, "done", "helicopter mi-24 6 gunnery", dice=[1, 5])
    terminal = Terminal.at(field.game, size=(160, 48))
    assert "Retreat 3110: lose up to 1 step; a mine attack; retreat fire of 18" in terminal.text


def test_an_answer_that_calls_several_guns_names_them_and_gives_their_fire():
    pact = "112a:6 2310, 39art1 1910, 39art2 1911, 39mn 1909"
    nato = "1t1:4 2410, 3art1:2 2810, 3art2:2 2811, 1hq 2812"
    terminal = sit(pact, nato, "112 hasty", size=(160, 48))
    terminal.table.give(NATO, "standing guns ask")
    terminal.answer("Activate").press("h enter").done()
    assert "Add 39art1 39art2, and go on: in all strength 26," in terminal.text
    terminal.press("enter").skip()
    assert "Add 3art1 3art2 at 2310, and go on: in all strength 36," in terminal.text


def test_a_helicopter_is_offered_once_in_each_mode():
    terminal = striking({"helicopters": {"Mi-24": 6}}).press("enter 5").skip()
    modes = [each.text.split()[3].strip(":") for each in terminal.sitting.desk.answers[:-1]]
    assert sorted(modes) == ["gunnery", "standoff"]


def test_another_divisions_independents_are_not_said_to_join():
    terminal = sit("112a:5 2010, 39art1 2011, 57art1 2012, 170a 2014", "1m1 4010", "112 hasty")
    assert list(terminal.answer("Activate 39g").sitting.desk.rows) == ["112a", "39art1"]


def test_the_objective_of_a_mission_is_named_before_its_cost():
    terminal = sit("112a:5 2010", "1m1:2 2210", first=NATO).answer("Activate").press("h")
    assert "Enter: hasty attack by 1m1 on 2010, for 1 CP." in terminal.text


def test_a_gas_strike_foretells_the_acquisition_of_a_hex_that_it_cannot_harm():
    field = advanced("112a 2510, 39mn 2509", "1m1:2 3010", support=(GAS, {}), options={"gas": "on"})
    terminal = Terminal.at(strikes(mark(field, contaminated=["1m1"]), "39g").game).press("3010 c")
    assert "Chance to acquire: 3010 70% (no harm)" in terminal.text


@pytest.mark.parametrize(
    ("players", "open", "friends", "chosen", "asked"),
    [
        (("human", "human"), True, 2, False, False),
        (("idle", "human"), False, 2, False, False),
        (("human", "human"), False, 2, False, False),
        (("human", "human"), False, 8, False, False),
        (("human", "human"), False, 2, True, True),
        (("idle", "human"), False, 8, False, True),
    ],
)
def test_a_retreat_on_to_friends_stops_a_player_only_by_his_wish_or_alone_with_a_choice(
    players, open, friends, chosen, asked
):
    orders = {"theirs": ["defense hold", "retreat ask"], "ground": ONE_WAY_BACK}
    field = pact_mission("112a:3 2012", f"1t1:4 2013, 1m1:{friends} 2014", "hasty 112a 2013", **orders)
    field.give(PACT, "done", dice=[LEVEL])
    table = Terminal.at(field.game).table
    table.give(NATO, "standing retreat ask", *["standing stacking ask"] * chosen)
    table.reseat(players, open)
    table.give(NATO, "retreat 2014")
    assert (NATO in table.waiting_for() and table.decision(NATO).kind == "restack") == asked
