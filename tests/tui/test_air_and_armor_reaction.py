"""A reaction's units and path, chosen on the map."""

from engine.air_and_armor.events import Moved
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.marked_positions import advanced, mark, mission
from tests.tui.terminal import Terminal
from tests.tui.test_air_and_armor_desks import where


def attacked(reserve="1t1:4 2610", task="hasty", **markers):
    """2410 is under attack from 2310, and 2610 is two hexes behind it, by 2510 or by 2509."""
    field = mark(advanced("112a:9 2310", f"1m1 2410, {reserve}"), **markers)
    field.give(NATO, "standing reaction ask")
    mission(field, "39g", f"{task} 112a 2410", f"112 {task}").give(PACT, "done")
    return Terminal.at(field.game, typed_dice=True)


def path_taken(terminal):
    moves = [event for _, event in terminal.table.events(NATO, 0) if isinstance(event, Moved)]
    return [hex for move in moves for hex in move.path[1:]]


def choose(terminal, words):
    texts = [answer.text for answer in terminal.sitting.desk.answers]
    return terminal.press(str(next(at for at, text in enumerate(texts, 1) if text.startswith(words))))


def test_a_listed_reaction_shows_its_path_and_its_risks():
    terminal = choose(attacked(interdicted={2610: 2}), "React 1t1")
    assert "It leaves an interdicted hex." in terminal.text
    assert len(terminal.marked("path") - {2410}) == 1


def test_a_waypoint_is_set_from_the_list_with_the_cursor():
    terminal = attacked().press("2611 w")
    assert "Enter: react by 2611: 4 steps, 3 MP, 1 CP; then no retreat" in terminal.text
    assert path_taken(terminal.press("enter")) == [2611, 2510, 2410]


def test_two_clicks_on_a_hex_react_by_way_of_it():
    terminal = attacked().answer("Choose the units and their path")
    terminal.send("hex 2609")
    assert path_taken(terminal.press("enter")) == [2609, 2509, 2410]


def test_only_hexes_on_some_way_to_the_objective_are_lit_or_taken():
    terminal = attacked().press("w")
    costs = {hex: mark.text for hex, mark in terminal.frame.scene.marks.items() if mark.text}
    assert costs == {2409: "2", 2509: "1", 2510: "1", 2609: "1", 2611: "1"}
    assert "By way of 2710, 2410 is out of reach. [12.16]" in terminal.press("2710 w").text
    assert "[12.16]" in terminal.press("enter").text
    assert "[12.23]" in terminal.press("2411 w").text
    assert where(terminal, "1t1") == 2610


def test_backspace_and_escape_take_the_path_back_and_then_leave():
    terminal = attacked().press("2611 w 2410")
    assert "3 MP" in terminal.text
    assert "2 MP" in terminal.press("backspace").text
    assert "Send nobody more" in terminal.press("2611 w escape escape").text


def test_the_units_of_the_chosen_answer_are_those_that_go():
    terminal = choose(attacked("1t1:4 2610, 1m2:2 2610, 1hq 2610"), "React 1m2:")
    terminal.send("hex 2611")
    terminal.press("w enter")
    assert [where(terminal, id) for id in ("1m2", "1t1", "1hq")] == [2410, 2610, 2610]


def test_a_unit_is_picked_up_on_the_way_against_an_assault_only():
    terminal = choose(attacked("1t1:4 2610, 1m2:2 2611", "assault"), "React 1t1").press("w 2611 i")
    assert "move 1t1, picking up 1m2." in terminal.text
    assert "6 steps, 3 MP, 2 CP" in terminal.text
    assert where(terminal.press("enter"), "1m2") == 2410
    terminal = choose(attacked("1t1:4 2610, 1m2:2 2611"), "React 1t1").press("w 2611 i")
    assert "[12.13]" in terminal.text


def test_a_reserve_that_is_too_big_for_the_objective_is_split_and_a_part_reacts():
    terminal = attacked("1m2:6 2410, 1t1:4 2610")
    assert "Split 1t1" in terminal.text
    choose(terminal.press("2610 s enter enter"), "React 1t2:").press("enter")
    assert [where(terminal, id) for id in ("1t1", "1t2")] == [2610, 2410]


def test_the_cursor_on_the_objective_does_not_send_a_reaction_through_its_own_dummy_minefield():
    for keys, left in (("w 2410 enter", 1), ("w 2510 enter", 0)):
        terminal = attacked("1t1:4 2611", dummies=[2510], by=NATO).press(keys)
        assert (where(terminal, "1t1"), len(terminal.game.state.mines)) == (2410, left)
