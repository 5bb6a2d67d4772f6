"""The computer opponent's look-ahead, and its care with shells, rushes, mines, dummies and the game's end."""

import gc
import weakref
from random import Random

import pytest

from engine.core.sharing import KEPT
from engine.mechwar77.battle import Battle
from engine.mechwar77.computer import lookahead
from engine.mechwar77.computer.doctrine import WARY
from engine.mechwar77.computer.rehearsal import LEAST_TRUST, Rehearsals
from tests.mechwar77.bouts import LEVELS, POINTS, ROAD, Bout, begun, bout, goal
from tests.mechwar77.positions import SOVIET, US, position

SOUTH = {"exits": [{"area": "south edge"}]}


def ambush(level, first, **more):
    """A scout car that is bound up the road from behind a wood, with nothing in its sight."""
    terms = goal("Soviet", "enter", area="1503")
    played = bout(first, "Scp 1524", (level, "recruit"), terms, roads=ROAD, **more)
    for unit in played.game.on_map(US):
        unit.pinned = True
    return played


def deployed(scenario, players):
    played = Bout(begun(scenario), players).play(0)
    while played.game.state.phase == "Set-up":
        played.step(played.game.waiting_for()[0])
    return played.game


def test_a_rehearsal_tells_who_will_fire_and_where_the_rest_will_go():
    played = bout("M60 1010", "T62 1011, T62 2828", ("idle", "recruit"))
    intents = Rehearsals(Battle).forecast(played.game.view(US), Random(1)).intents
    assert intents[1011, False].has("DF")
    end, game = intents[2828, False].path[-1], played.play(1).game
    assert game.grid.distance(game.units[SOVIET]["312"].hex, end) <= 1 < game.grid.distance(2828, end)


def test_a_veteran_shells_the_hex_that_a_mover_is_making_for():
    played = ambush("veteran", "Inf 0510", armies=[{"artillery": [7]}, {}])
    (plot,) = (order for order in played.sheet(US) if " IF " in order)
    while played.game.state.phase != "Movement" or SOVIET not in played.game.waiting_for():
        played.step(played.game.waiting_for()[0])
    played.step(SOVIET)
    end = next(order for order in played.orders[SOVIET] if order.startswith("move")).split()[-1]
    assert played.game.grid.distance(int(end), 1524) > 6
    assert played.game.grid.distance(int(end), int(plot.split()[3])) <= 1


def test_it_stops_trusting_its_rehearsals_against_an_enemy_that_does_otherwise():
    field = position("M60 0202", ", ".join(f"T62 28{row}" for row in range(20, 28)), victory=POINTS)
    rehearsals, trusts = Rehearsals(Battle), []
    for _ in range(4):
        trusts.append(rehearsals.forecast(field.game.view(US), Random(1)).trust)
        field.turn()
    assert trusts[0] > 0.7
    assert trusts[-1] == LEAST_TRUST


def test_near_the_end_it_drops_a_stance_that_does_not_win_when_played_out(monkeypatch):
    monkeypatch.setattr(lookahead, "instinct", lambda view: WARY)
    chosen = []
    for tank in ("M60 1920", "M60 0820"):
        view = position(tank, "HQ 2020", victory=POINTS, turns=3, terrain={"town": "2020"}).game.view(US)
        assert lookahead.is_worth_a_trial(view)
        chosen.append(lookahead.review(Battle, view, Random(1)))
    assert chosen[0] == WARY != chosen[1]


def test_a_recruit_spreads_out_under_heavy_artillery():
    tanks, gaps = "M60 1010, M60 1011, M60 1110, M60 1111, M60 0910", []
    for guns in ([], [8] * 9):
        terms = goal("U.S.", "clear", area="1030")
        game = bout(tanks, "HQ 1030", victory=terms, armies=[{}, {"artillery": guns}]).play(1).game
        hexes = [unit.hex for unit in game.on_map(US)]
        gaps.append(sum(game.grid.distance(a, b) == 1 for a in hexes for b in hexes))
    assert gaps[0] > gaps[1] == 0


@pytest.mark.parametrize("level", LEVELS)
def test_infantry_waits_out_an_assault_in_safety_before_it_runs_for_an_exit(level):
    clear = goal("U.S.", "clear", area="1528")
    terms = {**clear, "scores": [*POINTS["scores"], {"side": "U.S.", "units": "exited"}]}
    force = "M113+Inf 1502, M60 1504, M60 1505, M60 1506"
    game = bout(force, "Brdm 1528", (level, "idle"), terms, armies=[SOUTH, {}], roads=ROAD).play(1).game
    assert game.units[US]["101"].hex % 100 <= 5


@pytest.mark.parametrize(("panic", "kept_back"), [({}, False), ({"panic": {"per_loss": 10}}, True)])
def test_a_recruit_keeps_its_carriers_out_of_an_assault_where_losses_raise_its_panic(panic, kept_back):
    force = "M113+Inf 1502, M60 1504, M60 1505, M60 1506"
    game = bout(force, "Brdm 1528", armies=[panic, {}], roads=ROAD).play(1).game
    assert (game.units[US]["101"].hex % 100 <= 5) == kept_back


def test_a_veteran_does_not_halt_its_attack_to_cover_a_defender_that_need_not_come():
    terms = {**POINTS, **goal("U.S.", "clear", area="1528")}
    played = bout("M150 1510", "Bmp 1528", ("veteran", "idle"), terms, roads=ROAD, terrain={"town": "1528"})
    assert played.sheet(US) == ["plot 401 MV"]


def test_on_the_last_turn_a_poor_shot_is_better_than_a_move():
    plots = []
    for turns in (1, 20):
        played = bout("M60 1010", "T62 1020", turns=turns)
        played.game.units[SOVIET]["311"].pinned = True
        plots += played.sheet(US)
    assert plots == ["plot 301 DF 1020 M", "plot 301 MV"]


def test_a_vehicle_goes_to_the_town_that_scores_only_for_the_end():
    terms = {
        "scores": [{"side": "Soviet", "units": "remaining", "area": "2020"}],
        **goal("U.S.", "hold", area="0101"),
    }
    played = bout("Inf 0101", "Bmp 2024", ("idle", "recruit"), terms, terrain={"town": "2024"}, turns=5)
    assert played.play(2).game.units[SOVIET]["601"].hex != 2020
    assert played.play().game.units[SOVIET]["601"].hex == 2020


def test_a_vehicle_is_within_a_move_of_the_town_that_scores_when_the_enemy_can_first_end_the_game():
    terms = {
        "scores": [{"side": "Soviet", "units": "remaining", "area": "2510"}],
        **goal("U.S.", "cut roads", from_turn=4, ends_game=True),
    }
    played = bout("M60 1502", "Btr60 2524", ("idle", "recruit"), terms, roads=ROAD).play()
    assert (played.game.state.turn, played.game.units[SOVIET]["611"].hex) == (4, 2510)


def test_the_guns_turn_on_the_unit_that_cuts_the_road():
    terms, guns = goal("U.S.", "cut roads", ends_game=True), [{}, {"artillery": [6]}]
    played = bout(
        "M113 1515, M60 2510, M60 2511", "HQ 2020", ("idle", "recruit"), terms, roads=ROAD, armies=guns
    )
    assert played.sheet(SOVIET) == ["plot A1 IF 1515 T"]


def test_a_side_with_no_race_of_its_own_left_bars_the_enemys():
    terms = {**POINTS, "races": [{"side": "Soviet", "by": 8}]}
    played = bout("M60 1828", "Scp 1501", victory=terms, armies=[{}, SOUTH], roads=ROAD).play(1)
    assert any("bar the enemy's way" in reason for reason in played.reasons[US])


@pytest.mark.parametrize("level", LEVELS)
def test_a_truck_comes_out_to_keep_watch_when_nobody_else_can(level):
    terms = {
        "goals": [
            {"side": "U.S.", "to": "unobserved", "area": "1510", "must": False, "enemy_points_per_turn": 15}
        ]
    }
    played = bout("Inf 0101", "T 1521", ("idle", level), terms, terrain={"woods": "1520"}).play(1)
    assert played.game.theatre.sight.clear(played.game.units[SOVIET]["621"].hex, 1510)


def test_mines_go_on_the_enemys_way_under_the_sides_guns():
    game = deployed("21.4", ("idle", "recruit"))
    mines, posts = [field.hex for field in game.state.mines], [unit.hex for unit in game.on_map(SOVIET)]
    assert len(mines) == 5
    assert all(min(game.grid.distance(mine, post) for post in posts) > 1 for mine in mines)
    assert sum(any(game.theatre.sight.clear(mine, post) for post in posts) for mine in mines) >= 4
    assert sum(mine in game.board.roads for mine in mines) >= 3


def test_a_dummy_feints_at_another_part_of_the_edge():
    terms, hidden = goal("U.S.", "exit"), [{**SOUTH, "counters": "stay down"}, {}]
    game = bout("M60 1523, dummy 1623", "HQ 0101", victory=terms, armies=hidden).play(1).game
    assert abs(game.units[US]["D1"].hex // 100 - game.units[US]["301"].hex // 100) >= 4


def test_a_delaying_force_starts_mounted_and_off_the_maps_edge():
    game = deployed("21.6", ("idle", "veteran"))
    assert all(unit.carrier for unit in game.real(1, "on map") if game.type(unit).infantry)
    assert not any(game.board.edges_of(unit.hex) for unit in game.on_map(1))


def test_it_lets_go_of_a_theatre_that_is_long_out_of_use():
    first = weakref.ref(bout("M60 1010", "T62 1015", turns=30).play(1).game.theatre)
    for turns in range(2 * KEPT):
        bout("Inf 1010", "Inf 1011", turns=turns + 2).sheet(US)
    gc.collect()
    assert first() is None
