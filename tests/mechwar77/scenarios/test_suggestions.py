"""The suggested set-ups and fire plans: legal, soundly placed, and drawn afresh where they are secret."""

import re
from functools import cache
from random import Random

import pytest

from engine.core.players import RandomPlayer
from engine.mechwar77.spotting import line_of_sight
from tests.mechwar77.scenarios.stock_game import StockGame
from tests.scenarios.test_catalogue import CASES


@cache
def set_up(case, seed):
    return StockGame(case, seed=seed).game


def suggested(case, side, kind, seed):
    play = StockGame(case, set_up=False)
    play.to(side, kind)
    return play.game.decision(side).suggestion(Random(seed))


@pytest.mark.parametrize("case", CASES)
def test_the_suggestion_completes_whatever_a_player_has_begun(case):
    play, rng = StockGame(case, set_up=False), Random(case)
    player = RandomPlayer(rng)
    while play.state.phase == "Set-up":
        side, kind = play.asked()
        for _ in range(6 * (kind == "deploy")):
            words = []
            while word := player.pick(play.game.decision(side), words):
                words.append(word)
            play.give(side, *[" ".join(words)] * (words != ["done"]))
        if kind != "town":
            play.give(side, *play.game.decision(side).suggestion(rng))
            assert play.game.decision(side).forfeits() == []
        play.give(side, *play.game.decision(side).passive(rng))

    assert (play.state.turn, play.state.phase) == (1, "Plot")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("case", ["21.1", "21.8", "22.1", "22.2"])
def test_no_counter_of_a_side_with_dummies_is_spotted_at_the_start(case, seed):
    game = set_up(case, seed)

    bluffing = {unit.side for unit in game.state.units if unit.dummy}
    starting = [unit for unit in game.state.units if unit.side in bluffing and game.force(unit).area]
    assert {unit.veil for unit in starting} == {"face down"}


@pytest.mark.parametrize(
    ("case", "side", "types", "approaches"),
    [
        ("21.1", 0, "Cmbt", "within 1 of roads and rows 9-28"),
        ("21.3", 1, "M60 M114 M150", "within 2 of roads and rows 12-27"),
        ("21.4", 1, "T62 T55 Spat Brdm Rcp Bmp Inf", "columns 3-28 and rows 6-20"),
        ("21.5", 1, "M60 M150 Inf", "not north of the railway and rows 18-28"),
        ("21.6", 1, "M60 M150 Inf", "columns 33-44 and rows 6-16"),
        ("21.7", 1, "Z23 Inf Btr60", "within 2 of 3514"),
        ("22.2", 1, "100a", "within 1 of Mühlhausen road"),
    ],
)
def test_defenders_stand_in_cover_with_a_field_of_fire_over_the_approaches(case, side, types, approaches):
    for game in (set_up(case, seed) for seed in range(3)):
        board, sight = game.board, game.theatre.sight
        for unit in (unit for unit in game.on_map(side) if unit.type in types.split()):
            in_range = set(game.grid.within(unit.hex, game.type(unit).longest_range))
            field = [hex for hex in in_range & game.theatre.area(approaches) if sight.clear(unit.hex, hex)]
            crest = any("crest" in board.hexside(unit.hex, hex) for hex in board.neighbours(unit.hex))
            assert board.terrain[unit.hex] or crest, unit
            assert len(field) >= 4, unit


@pytest.mark.parametrize(("case", "side"), [("21.3", 0), ("21.5", 0), ("21.6", 0), ("21.8", 0), ("22.2", 0)])
def test_an_attacker_fills_every_carrier(case, side):
    game = set_up(case, 0)

    assert all(unit.passenger for unit in game.real(side, "on map") if game.type(unit).carrier)


@pytest.mark.parametrize("case", ["21.4", "21.5", "22.2"])
def test_positions_shelter_real_foot_units_and_mines_lie_clear_of_them(case):
    game = set_up(case, 0)

    garrisons = [unit for position in game.state.positions for unit in game.at(position.hex)]
    assert len(garrisons) == game.theatre.armies[1].positions.count
    assert all(unit.inside and game.type(unit).rides and not unit.dummy for unit in garrisons)
    assert [game.at(field.hex) for field in game.state.mines] == [[]] * 5


def test_each_soviet_battery_of_the_counterattack_has_a_truck_beside_it():
    game = set_up("21.4", 0)

    trucks = {unit.hex for unit in game.on_map(1) if unit.type == "T"}
    assert {unit.hex - 1 for unit in game.on_map(1) if unit.type == "122f"} == trucks


def test_the_chinese_start_in_sight_of_the_road():
    game = set_up("22.2", 0)

    road = game.theatre.area("Mühlhausen road")
    assert (
        sum(any(line_of_sight(game, unit.hex, hex) for hex in road) for unit in game.real(1, "on map")) >= 4
    )


@pytest.mark.parametrize(
    ("case", "side", "kind", "start"),
    [
        ("21.1", 0, "deploy", "place D"),
        ("21.1", 1, "plan", "plan"),
        ("21.3", 0, "plan", "plan"),
        ("21.3", 1, "deploy", "place"),
        ("21.4", 1, "deploy", "mine"),
        ("21.5", 1, "deploy", "mine"),
        ("21.7", 1, "deploy", "place"),
        ("21.8", 0, "deploy", "place D"),
        ("22.1", 1, "deploy", "place D"),
        ("22.2", 1, "deploy", "place D"),
        ("22.2", 1, "deploy", "mine"),
    ],
)
def test_secret_parts_are_drawn_afresh(case, side, kind, start):
    draws = (suggested(case, side, kind, seed) for seed in range(3))

    parts = (" ".join(order for order in draw if order.startswith(start)) for draw in draws)
    assert len({tuple(sorted(re.findall("[0-9]{4}", part))) for part in parts}) == 3


@pytest.mark.parametrize(("case", "side", "loose"), [("21.1", 1, set()), ("21.3", 0, {"A1", "A2", "A6"})])
def test_a_fire_plan_hits_cover_in_the_enemys_area_and_is_never_loose_against_armor_alone(case, side, loose):
    missions = [order.split()[1:] for order in suggested(case, side, "plan", 1)]

    theatre = set_up(case, 0).theatre
    army, enemy = theatre.armies[side], theatre.armies[1 - side]
    aims = {(turn, int(hex)) for turn, _, hex, _ in missions}
    assert len(aims) == army.preplanned * len(army.artillery)
    assert {hex for _, hex in aims} <= theatre.area(enemy.forces[0].area) & theatre.ground.concealing
    assert {battery for _, battery, _, pattern in missions if pattern == "L"} == loose
