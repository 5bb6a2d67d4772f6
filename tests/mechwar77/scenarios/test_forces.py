"""Every scenario's orders of battle, support, length, order of play and panic, as printed."""

from collections import Counter

import pytest

from engine.mechwar77.artillery import batteries, multiples_left
from tests.mechwar77.scenarios.stock_game import StockGame

# First Player first: {turn of arrival: units}, dummies, concentrations, air strikes, multiples.
FORCES = {
    "21.1": {
        "U.S.": ({1: "8 Cmbt", 4: "1 Inf 1 UH1d"}, 4, [7] * 2, [], 3),
        "Soviet": ({1: "4 Scp 2 Rcp 1 Lrrp", 3: "3 Inf 3 Bmp 3 T55 1 Brdm 1 Spat 1 Z23"}, 0, [6] * 5, [], 0),
    },
    "21.2": {
        "U.S.": ({1: "1 OH58 3 Cmbt 1 M125", 3: "3 Inf 3 UH1d 3 AH1g 3 OH58"}, 0, [7] * 3, [], 3),
        "Soviet": ({1: "3 Scp 2 Rcp 2 Inf 2 Bmp", 3: "3 T62 4 Inf 4 Bmp 2 Z23"}, 0, [6] * 2, [], 0),
    },
    "21.3": {
        "Soviet": (
            {1: "9 T55 9 Bmp 9 Inf 3 Spat 3 Brdm 1 Btr60 1 Eng 1 Rcp 1 Z23 1 120m 1 100a 1 T"},
            0, [6] * 5 + [9], [8], 0,
        ),
        "U.S.": ({1: "9 Inf 9 M113 3 M125 1 M106 9 M150 2 M114 3 M60 2 AH1g"}, 0, [7] * 3, [], 6),
    },
    "21.4": {
        "U.S.": ({1: "9 Inf 9 M113 2 M114 6 M60 2 M150 3 M125 1 M106 1 AH1g 2 UH1d"}, 0, [], [], 0),
        "Soviet": ({1: "1 Rcp 3 Inf 2 Bmp 1 T62 2 T55 1 120m 3 122f 3 T 1 Brdm 1 Spat 2 Z23"}, 0, [], [], 0),
    },
    "21.5": {
        "Soviet": ({1: "11 Inf 6 Bmp 5 T55 2 T62 1 Brdm 1 Spat 1 UH 1 120m"}, 0, [6] * 6, [], 0),
        "U.S.": ({1: "6 Inf 2 M60 1 M150 2 M125 3 M113"}, 0, [7] * 2, [], 1),
    },
    "21.6": {
        "Soviet": ({1: "20 T62 3 Inf 3 Bmp 1 Rcp 1 120m"}, 0, [6] * 5 + [8], [], 0),
        "U.S.": ({1: "6 M60 1 M114 2 Inf 2 M113 1 M150 1 M106"}, 0, [7], [], 6),
    },
    "21.7": {
        "U.S.": ({1: "4 OH58 5 AH1g 6 UH1d 6 Inf"}, 0, [], [], 0),
        "Soviet": (
            {1: "1 HQ 2 Z23 2 Inf 2 Btr60 1 120m", **dict.fromkeys((2, 4, 6, 8, 10), "1 T55")}, 0, [], [], 0
        ),
    },
    "21.8": {
        "U.S.": ({1: "5 M60 6 Inf 3 M113 3 UH1d 3 M125 1 M150"}, 21, [7], [], 1),
        "Soviet": ({1: "7 T62 4 Inf 4 Bmp 1 Brdm 1 Spat 1 120m 3 Z23 2 122f 1 T"}, 24, [], [5] * 3, 0),
    },
    "22.1": {"Israeli": ({1: "7 M48"}, 0, [], [], 0), "Egyptian": ({1: "9 Inf"}, 9, [], [], 0)},
    "22.2": {
        "Soviet": ({1: "6 Inf 6 Bmp 1 Eng 1 Btr60 1 Rcp 1 Spat 5 T55"}, 0, [6, 6, 8], [], 0),
        "Chinese": ({1: "4 Inf 4 100a 4 T 1 120m 3 T55"}, 4, [], [], 0),
    },
}  # fmt: skip


def tally(units):
    words = units.split()
    return Counter(dict(zip(words[1::2], map(int, words[::2]), strict=True)))


@pytest.mark.parametrize("case", FORCES)
def test_each_side_has_its_printed_forces_and_support(case):
    game = StockGame(case, set_up=False).game

    assert game.sides == tuple(FORCES[case])
    for side, (arrivals, dummies, guns, strikes, multiples) in enumerate(FORCES[case].values()):
        units = game.units[side].values()
        by_turn = {}
        for unit in (unit for unit in units if not unit.dummy):
            by_turn.setdefault(game.force(unit).turn, Counter())[unit.type] += 1
        support = batteries(game, side).values()
        assert by_turn == {turn: tally(text) for turn, text in arrivals.items()}
        assert sum(unit.dummy for unit in units) == dummies
        assert [each.strength for each in support if not each.air] == guns
        assert [each.strength for each in support if each.air] == strikes
        assert multiples_left(game, side) == multiples


@pytest.mark.rule("20.43")
@pytest.mark.parametrize(
    ("case", "order"),
    [
        ("21.1", "Soviet plan, U.S. deploy, Soviet deploy"),
        ("21.2", "Soviet town"),
        ("21.3", "Soviet plan, Soviet deploy, U.S. deploy"),
        ("21.4", "Soviet deploy"),
        ("21.5", "U.S. deploy, Soviet deploy"),
        ("21.6", "Soviet deploy, U.S. deploy"),
        ("21.7", "Soviet deploy"),
        ("21.8", "U.S. deploy, Soviet deploy"),
        ("22.1", "Israeli deploy, Egyptian deploy"),
        ("22.2", "Soviet deploy, Chinese deploy"),
    ],
)
def test_the_first_player_sets_up_first_unless_the_scenario_says_otherwise(case, order):
    play, asked = StockGame(case, set_up=False), []
    while play.state.phase == "Set-up":
        side, kind = play.asked()
        asked.append(f"{play.game.sides[side]} {kind}")
        play.give(side, *play.game.decision(side).passive(play.rng))

    assert ", ".join(asked) == order


@pytest.mark.parametrize(
    ("case", "turns", "verdict"),
    [
        ("21.1", 15, "U.S. victory: the Soviet side fails to take 4 units off the map."),
        ("21.2", 12, "U.S. victory: the Soviet side fails to enter Mühlhausen by turn 12."),
        ("21.3", 20, "U.S. victory: the Soviet side fails to clear Mühlhausen of enemy ground units."),
        (
            "21.4",
            15,
            "Soviet victory: the U.S. side fails to cut every north-south road on a turn from 8 to 15.",
        ),
        ("21.5", 30, "U.S. victory: the Soviet side fails to destroy every enemy unit."),
        ("21.6", 10, "U.S. victory: the Soviet side fails to enter Zeuzleben."),
        (
            "21.7",
            10,
            "Soviet victory: the U.S. side fails to capture the headquarters and fly it off the map.",
        ),
        ("21.8", 50, "Draw: the points are U.S. 0, Soviet 0."),
        ("22.1", 5, "Egyptian victory: the Israeli side fails to take 3 units off the map."),
        ("22.2", 50, "Chinese victory: the points are Soviet 0, Chinese 750."),
    ],
)
def test_if_nobody_stirs_the_attacker_loses_when_time_runs_out(case, turns, verdict):
    play = StockGame(case)

    assert (play.finish(), play.state.turn) == (verdict, turns)


@pytest.mark.parametrize(
    ("case", "fresh", "after_two", "after_six"),
    [
        pytest.param("21.1", (10, 10), (10, 10), (10, 10), marks=pytest.mark.rule("21.1")),
        pytest.param("21.2", (10, 10), (10, 10), (10, 10), marks=pytest.mark.rule("21.2")),
        pytest.param("21.3", (20, 0), (20, 20), (20, 30), marks=pytest.mark.rule("21.3")),
        pytest.param("21.4", (10, 20), (10, 20), (10, 20), marks=pytest.mark.rule("21.4")),
        pytest.param("21.5", (0, 10), (20, 10), (50, 10), marks=pytest.mark.rule("21.5")),
        pytest.param("21.6", (10, 10), (10, 10), (10, 10), marks=pytest.mark.rule("21.6")),
        pytest.param("21.8", (0, 0), (20, 20), (50, 50), marks=pytest.mark.rule("21.8")),
        pytest.param("22.2", (0, 10), (20, 10), (60, 10), marks=pytest.mark.rule("22.2")),
    ],
)
def test_panic_levels_before_and_after_losses(case, fresh, after_two, after_six):
    play, levels = StockGame(case), []
    for losses in (0, 2, 4):
        for side in (0, 1):
            living = play.game.real(side, "on map", "waiting")
            cheapest = sorted(living, key=lambda unit: (unit.type != "Inf", unit.id))
            play.lose(side, *(unit.id for unit in cheapest[:losses]))
        levels.append(play.panic_levels())

    assert levels == [fresh, after_two, after_six]
