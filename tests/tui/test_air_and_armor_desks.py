"""Air & Armor's rules, as a player reaches them by keys."""

from engine.air_and_armor.scenario import NATO, PACT
from saves.table import Table
from tests.air_and_armor.positions import position
from tests.tui.terminal import Terminal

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
