"""The make-your-own game of section 23."""

import tomllib

import pytest

from engine.mechwar77 import victory
from tests.mechwar77.positions import SOVIET, US, position
from tests.tui.terminal import Terminal


@pytest.mark.parametrize(("hex", "seized"), [(1010, 100), (1011, 0)])
def test_example_45_a_side_scores_for_its_objective_and_the_difference_between_it_and_its_forces(hex, seized):
    goals = [
        {"side": "U.S.", "to": "hold", "area": "1010", "must": False, "points": 100},
        {"side": "Soviet", "to": "hold", "area": "0101", "must": False, "points": 50},
    ]
    scores = [{"side": side, "units": "destroyed"} for side in ("U.S.", "Soviet")]
    terms = {"balanced": True, "goals": goals, "scores": scores}
    field = position(f"M60 {hex}", "T62 2020, T62 2021", victory=terms, turns=1)
    field.turn()
    assert [victory.points_of(field.game, side) for side in (US, SOVIET)] == [seized + 100 - 39, 50 - 2 * 36]
    assert field.game.state.verdict.winner == US


def answer(terminal, key, text):
    return terminal.press(key).type(text).press("enter")


def test_the_guided_screen_keeps_each_page_secret_and_writes_a_scenario_that_starts(home):
    terminal = Terminal().press("n m")
    assert "has yet to choose" in terminal.press("s").text
    answer(terminal.press("1"), "o", "werneck")
    assert "did you mean 'T62'?" in answer(terminal, "f", "3 T6").text
    terminal.type("2").press("enter")
    assert "so far 108" in terminal.text
    assert "werneck" not in terminal.press("b").text
    answer(terminal.press("2 a a a a a a a a"), "o", "0512")
    answer(terminal, "v", "60")
    answer(answer(terminal, "f", "2 Lprd"), "f", "1 Inf")
    answer(terminal.press("1"), "s", "within 2 of Rieden").press("b")
    answer(terminal.press("2"), "t", "4").press("b b")
    answer(answer(terminal, "3", "6, 6"), "n", "Tanks: ../at dawn").press("s")

    written = tomllib.loads((home / "scenarios" / "tanks-at-dawn.toml").read_text("utf-8"))
    soviet, german = written["sides"]
    assert (soviet["artillery"], soviet["forces"]) == (
        [6, 6],
        [{"units": "3 T62", "enter": "east edge", "turn": 1}],
    )
    assert german["forces"] == [
        {"units": "2 Lprd", "area": "within 2 of Rieden"},
        {"units": "1 Inf", "enter": "west edge", "turn": 4},
    ]
    goals = [(goal["side"], goal["area"], goal["points"]) for goal in written["victory"]["goals"]]
    assert goals == [("Soviet", "0512", 60), ("West German", "werneck", 100)]
    assert 12 <= written["turns"] <= 24
    assert terminal.press("s").game.sides == ("Soviet", "West German")
