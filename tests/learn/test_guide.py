"""The guide itself, and the ways in and out."""

import pytest

from scenarios.catalogue import GAMES
from scenarios.lessons import lesson
from scenarios.reference import reference
from tests.learn.pupil import Pupil
from tests.tui.commands import attempt
from tests.tui.terminal import Terminal
from tests.tui.test_app import burst, screen, spot
from tui.app import Hexfront
from tui.commands import play
from tui.hexmap import Look
from tui.learn.menu import start
from tui.shell import Shell


def test_the_guide_follows_an_undo_back():
    pupil = Pupil("mechwar77")
    pupil.obey_until("Close the sheet")
    assert pupil.press("u").title == "Artillery"


def test_the_guide_goes_with_a_player_who_takes_the_units_in_another_order():
    pupil = Pupil("mechwar77")
    pupil.obey_until("Move or fire")
    assert pupil.press("n n").title == "Take cover"


def test_a_step_that_the_position_has_made_untrue_is_left_out():
    pupil = Pupil("fifth-corps")
    pupil.obey_until("Operation Points")
    assert pupil.press("2143 enter").title == "Your phase"
    assert "no step to skip" in pupil.press("T").text


def test_in_a_review_the_guide_keeps_to_the_event_on_show():
    pupil = Pupil("mechwar77")
    pupil.obey_until("The enemy moves")
    assert pupil.shell.pause() is None
    assert pupil.press("p").title == "Fire comes first"


def test_the_hex_in_question_is_ringed_until_the_cursor_is_on_it():
    pupil = Pupil("fifth-corps")
    pupil.obey_until("Operation Points")
    assert [hex for hex, _ in pupil.frame.scene.hexsides] == [2041] * 6
    assert not pupil.press("2041").frame.scene.hexsides


def test_leaving_the_guide_gives_its_rows_to_the_map_and_the_same_key_brings_it_back():
    pupil = Pupil("air-and-armor")
    rows = len(pupil.frame.side)
    assert "Your job" not in pupil.press("Z").text
    assert len(pupil.frame.side) == rows + 5
    assert "Your job" in pupil.press("Z").text


def test_a_saved_battle_resumes_with_its_guide_its_skipped_steps_and_its_script():
    pupil = Pupil("mechwar77")
    pupil.obey_until("Move or fire")
    pupil.press("t T")
    title = pupil.title
    assert title != "Direct fire"
    pupil.press("q m c").skip().press("t")
    assert pupil.title == title
    pupil.press("enter").obey_until("The enemy moves")
    assert "313 moves from 3709" in pupil.text


def test_an_ordinary_game_has_no_guide():
    assert Terminal.of("mechwar77/22.1").sitting.guide is None


def test_the_players_overrides_do_not_reach_the_battle(home):
    (home / "data").mkdir(parents=True)
    (home / "data/counters.toml").write_text("[Soviet.T62]\ndefense = 30\n")
    pupil = Pupil("mechwar77")
    pupil.obey_until("Direct fire")
    assert "16 - 1 (range 4) - 14 = +1" in pupil.text


@pytest.mark.parametrize("game", GAMES)
def test_after_the_verdict_a_key_offers_the_next_scenario_on_the_same_side(game):
    pupil = Pupil(game)
    pupil.press("q r y").skip()  # resigning is the quickest way to a verdict
    assert "computer (recruit)" in pupil.press("T").text
    pupil.press(f"{2 - lesson(game).side} " * 3)  # on to `idle`, which takes no time
    pupil.press("s")
    assert (pupil.table.scenario_id, pupil.sitting.seat) == (lesson(game).next, lesson(game).side)
    assert pupil.guide is None


@pytest.mark.parametrize(("key", "game"), list(zip("abc", GAMES, strict=True)))
def test_the_menu_opens_each_games_how_to_play_page(key, game):
    opening = " ".join(reference(game).find("how-to-play").text.split()[:5])
    assert opening in Terminal(size=(120, 40)).press(f"t {key}").text


@pytest.mark.parametrize(("words", "shown"), [([], "Learn to play"), (["Fifth Corps"], "Guide 1/")])
def test_the_command_opens_the_choice_or_the_battle(monkeypatch, words, shown):
    terminal = Terminal()
    monkeypatch.setattr(play, "_need_terminal", lambda: None)
    monkeypatch.setattr(play, "_run", lambda begin, *_: begin(terminal.shell))
    assert attempt("learn", *words).status == 0
    assert shown in terminal.press("left").text


def test_the_command_refuses_an_unknown_game_and_a_missing_terminal(home):
    assert "mechwar77" in attempt("learn", "mechwar").complaint
    assert "needs a terminal" in attempt("learn", "mechwar77").complaint
    assert not (home / "saves").exists()


async def test_at_80_by_24_the_guide_the_prompt_and_the_hex_in_question_are_all_on_screen():
    shell = Shell(Look.TRUECOLOR, Look.TRUECOLOR)
    start(shell, "air-and-armor")
    async with Hexfront(shell).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        await burst(pilot, "a")
        rows = screen(pilot.app)
        assert "Guide 2/" in rows[1]
        assert any("M?" in row[:48] for row in rows[6:18])
        assert rows[19].startswith("Set up your forces")
        assert "? keys" in rows[23]
        await pilot.click(offset=spot(pilot.app, "d for done"))
        await pilot.pause()
        assert "The Pact goes first" in screen(pilot.app)[1]
