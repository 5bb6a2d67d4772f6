"""Each game's guided battle, played as its text says and as it does not."""

import os
from random import Random

import pytest

from saves.simulation import Match
from scenarios import catalogue
from scenarios.lessons import battle, lesson
from scenarios.reference import reference
from tests.learn.pupil import Pupil
from tui.learn.guide import SKIP, TEXT_ROWS, styled
from tui.lookup.links import cited
from tui.text import wrapped

ROUNDS = int(os.environ.get("HEXFRONT_KEY_ROUNDS", "2"))
STRAYS = [
    *"adefhmnorstuuxMVS",
    "enter",
    "enter",
    "space",
    "escape",
    "tab",
    "left",
    "right",
    "up",
    "down",
    SKIP,
]
SPOKEN_OF = {
    "mechwar77": ["(range 4) - 14 = +1", "opens opportunity fire", "stays disrupted", "(town)", "panics"],
    "air-and-armor": ["Reaction by 36m2", "NATO defensive fire", "36t1 4 x 6 = 24", "Advance by 36t1"],
    "fifth-corps": ["A11 retreats", "extra hex +1", "destroyed", "Friction removed"],
}
each_game = pytest.mark.parametrize("game", catalogue.GAMES)


@each_game
def test_the_lit_keys_alone_meet_every_step_in_order_and_win(game):
    pupil, met = Pupil(game), []
    for _ in range(100):
        step = pupil.guide.step
        met.append(step)
        assert " ".join(styled(step.text).plain.split()) in pupil.text
        if pupil.finished:
            break
        pupil.obey()
        assert not pupil.shell.dialog
        assert not (pupil.sitting.message and "red" in pupil.sitting.message.style), step.title
    steps = lesson(game).steps
    assert tuple(step for step in dict.fromkeys(met) if step in steps) == steps
    assert pupil.game.state.verdict.winner == lesson(game).side
    assert pupil.table.verify()
    log = " ".join(event.line() for _, event in pupil.table.events(lesson(game).side))
    assert [words for words in SPOKEN_OF[game] if words not in log] == []


@pytest.mark.parametrize("round", range(ROUNDS))
@each_game
def test_a_pupil_who_strays_is_still_led_to_a_verdict(game, round):
    pupil, rng, idle = Pupil(game), Random(f"{game} {round}"), 0
    for at in range(250):
        if pupil.finished:
            break
        if at < 60 and rng.random() < 0.3:
            for key in rng.choices([*STRAYS, f"hex {rng.choice(sorted(pupil.sitting.picture))}"], k=3):
                pupil.send(key)
        if pupil.shell.dialog:
            pupil.send("d" if "Before you end" in pupil.text else "escape")
            continue
        before = pupil.title, pupil.sitting.desk.prompt(), len(pupil.table.history)
        pupil.obey()
        idle = (idle + 1) * (before == (pupil.title, pupil.sitting.desk.prompt(), len(pupil.table.history)))
        if idle > 5:
            pupil.send(SKIP)
    assert pupil.finished, pupil.text
    assert next(each.title for each in catalogue.listings() if each.id == lesson(game).next) in pupil.text


@each_game
def test_with_every_step_skipped_the_asides_lead_to_a_verdict(game):
    pupil = Pupil(game)
    for _ in range(200):
        if pupil.shell.dialog:
            pupil.send("enter")
        elif pupil.finished:
            break
        elif pupil.guide.step in lesson(game).steps:
            pupil.send(SKIP)
        else:
            pupil.obey()
    assert pupil.finished, pupil.text


@each_game
def test_every_text_fits_the_band_and_its_cases_and_hexes_exist(game):
    taught, (game_type, kit) = lesson(game), battle(game)
    board, steps = game_type(kit, {}).board, (*taught.steps, *taught.asides)
    assert len({step.title for step in steps}) == len(steps)  # a skipped step is remembered by its title
    for step in steps:
        assert len(wrapped([styled(step.text)], 78)) <= TEXT_ROWS, step.title
        assert [case for case in cited(step.text) if not reference(game).find(case)] == []
        assert step.hex is None or step.hex in board.hexes


@each_game
def test_the_battle_is_an_ordinary_scenario_but_no_stock_one(game):
    folder = catalogue.STOCK / game.replace("-", "_") / "tutorial"
    assert "First Battle" in catalogue.check_file(folder / "battle.toml")
    assert "First Battle" not in [listing.title for listing in catalogue.listings()]


@pytest.mark.parametrize("game", list(catalogue.GAMES))
@pytest.mark.parametrize("player", ["recruit", "veteran"])
def test_the_computer_can_set_the_battle_up_and_play_it_as_after_a_branch_from_its_start(game, player):
    assert Match(f"learn-{game}", *battle(game), {}, (player, player)).play(1).turns
