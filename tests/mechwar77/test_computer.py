"""The computer opponent: its tools in small positions, its secrecy, and whole games."""

from random import Random

import pytest

from engine.mechwar77.battle import Battle
from engine.mechwar77.computer.road_cut import road_blocks
from engine.mechwar77.victory import roads_cut
from tests.mechwar77.bouts import LEVELS, POINTS, ROAD, SCREEN, Bout, begun, bout, goal
from tests.mechwar77.positions import SOVIET, US, position, stock


@pytest.mark.parametrize("level", LEVELS)
def test_it_masses_fire_on_a_hard_target(level):
    played = bout("M60 1009, M60 1010, M60 1011", "T62 1310", (level, "idle"))
    assert sorted(played.sheet(US)) == [f"plot {id} DF 1310 M" for id in (301, 302, 303)]
    assert "3 units at T62 311" in played.reasons[US][0]


def test_it_spreads_fire_when_one_shot_is_enough():
    plots = bout("M60 1010, M60 1012", "Spat 1211, Spat 1311").sheet(US)
    assert {order.split()[3] for order in plots} == {"1211", "1311"}


def test_infantry_close_assaults_light_armor():
    assert bout("M113 1010", "Inf 1012", ("idle", "recruit")).sheet(SOVIET) == ["plot 101 CA 1010"]


def test_a_defender_takes_cover():
    terms = goal("Soviet", "enter", area="0101")
    played = bout("M150 1010", "T62 3030", victory=terms, terrain={"town": "1111"}).play(1)
    assert played.game.units[US]["401"].hex == 1111


def test_it_lays_a_lane_where_an_unseen_enemy_must_come():
    terms = goal("Soviet", "enter", area="1503")
    played = bout(
        "M60 1210", "Bmp 1519", victory=terms, terrain={"woods": "1416-1418", "town": "1210"}, roads=ROAD
    )
    played.game.units[US]["301"].pinned = True
    (plot,) = played.sheet(US)
    assert plot.startswith("plot 301 OF")


def test_it_shells_armor_tight_and_guns_loose():
    guns = [{"artillery": [7]}, {}]
    assert "plot A1 IF 2510 T" in bout("Inf 0510", "T62 2510", armies=guns).sheet(US)
    assert "plot A1 IF 2510 L" in bout("Inf 0510", "100a 2510", armies=guns).sheet(US)


def test_it_does_not_shell_its_own_infantry():
    plots = bout("Inf 1010, Inf 1109, Inf 1012", "Scp 1011", armies=[{"artillery": [7]}, {}]).sheet(US)
    assert not any(" IF " in order for order in plots)


def test_a_mortar_that_cannot_hurt_a_tank_screens_its_victim_with_smoke():
    terms = goal("Soviet", "enter", area="0101")
    plots = bout("M125 0202, Inf 1010", "T62 1018", victory=terms, terrain={"woods": "0202"}).sheet(US)
    assert any(order.startswith("plot 201 IF 101") and order.endswith(" S") for order in plots)


def test_a_mortar_with_no_target_waits_for_counterbattery():
    terms = goal("Soviet", "enter", area="0101")
    plots = bout(
        "M106 0505", "120m 2020", victory=terms, terrain={"woods": "0505 1919-1921 2019-2021 2119-2121"}
    ).sheet(US)
    assert plots == ["plot 211 CB T"]


def test_a_multiple_is_kept_until_there_is_a_target():
    guns = [{"artillery": [7], "multiples": 1}, {}]
    assert "multiple" in bout("Inf 0510", "122f 2510, 122f 2511", armies=guns).play(1).orders[US]
    hidden = bout("Inf 0510", "122f 2510", armies=guns, terrain={"woods": "2409-2411 2509-2511"})
    assert "multiple" not in hidden.play(1).orders[US]


def test_a_tank_overruns_infantry_that_it_cannot_see_to_shoot():
    played = bout("M60 1010", "Inf 1013", terrain={"town": "1011"}).play(1)
    assert "overrun" in played.verbs(US)
    assert played.game.units[SOVIET]["101"].status == "destroyed"


@pytest.mark.parametrize("mined", [False, True])
def test_a_helicopter_does_not_land_its_infantry_in_mines_that_it_knows_of(mined):
    field = position("UH1d+Inf 1010" + ", mine 1010" * mined, "T62 1013", victory=POINTS)
    field.plot(["711 MV"])
    played = Bout(field.game)
    played.step(US)
    assert played.verbs(US) == ["move" if mined else "dismount"]


def test_infantry_rides_to_a_far_objective_and_gets_down_there():
    terms = goal("U.S.", "hold", area="1025 1026", count=2)
    played = bout("Inf 1005, M113 1006", "HQ 3001", victory=terms, turns=9).play()
    assert played.verbs(US).index("mount") < played.verbs(US).index("dismount")
    assert played.game.state.verdict.winner == US


def test_a_gunship_fires_over_woods_and_flak_waits_for_it():
    played = bout("AH1g 1010", "Z23 1018", ("recruit", "recruit"), terrain={"woods": "1014"})
    played.game.units[SOVIET]["201"].pinned = True
    assert played.sheet(US) == ["plot 701 DF 1018 M"]
    assert played.sheet(SOVIET) == ["plot 201 DF 1010 R"]


def test_it_advances_when_no_enemy_is_in_sight():
    played = bout("M60 0202", "Scp 2828", terrain={"woods": "2828"}, turns=14).play()
    assert played.game.units[SOVIET]["501"].status == "destroyed"


def test_it_leaves_only_once_leaving_scores():
    terms = {"scores": [{"side": "U.S.", "units": "exited", "from_turn": 5}]}
    exits = [{"exits": [{"area": "south edge"}]}, {}]
    played = bout("M113 1028", "HQ 3001", victory=terms, armies=exits, turns=6).play()
    assert played.game.units[US]["601"].left_on >= 5


def test_a_truck_tows_a_battery_off_before_it_scores():
    terms = {"scores": [{"side": "U.S.", "units": "enemy not exited", "types": ["122f"]}]}
    exits = [{}, {"exits": [{"area": "north edge", "types": ["122f"]}]}]
    played = bout(
        "Inf 3030", "122f 1510, T 1514", ("idle", "recruit"), terms, armies=exits, roads=ROAD, turns=6
    )
    assert played.play().game.units[SOVIET]["001"].status == "exited"


def test_the_cheapest_cut_breaks_every_road():
    game = begun("21.4")
    cut = road_blocks(game.board, lambda hex: 1)
    units = [unit for unit in game.units[US].values() if game.type(unit).vehicle]
    for unit, hex in zip(units, cut, strict=False):
        assert not roads_cut(game, US)
        unit.status = "on map"
        game.put(unit, hex)
    assert roads_cut(game, US)


def test_it_goes_out_to_reopen_a_cut_road():
    terms = goal("U.S.", "cut roads", from_turn=3, ends_game=True)
    played = bout("M113 1515", "T62 2415", ("idle", "recruit"), terms, roads=ROAD, terrain={"woods": "2415"})
    assert played.play(3).game.units[US]["601"].status == "destroyed"


def test_a_side_that_even_trades_would_ruin_falls_back_from_a_rush():
    levels = [{"ratio": 0, "winner": "U.S."}, {"ratio": 2, "winner": "Soviet"}]
    for terms, falls_back in ((POINTS, False), ({**POINTS, "ratio_of": "Soviet", "levels": levels}, True)):
        played = bout("M60 1010, M60 1011, M60 1012", "Bmp 1611", ("idle", "recruit"), terms, terrain=SCREEN)
        hex = played.play(1).game.units[SOVIET]["601"].hex
        assert (played.game.grid.distance(hex, 1011) > 7) == falls_back


def test_a_tank_that_could_catch_a_rush_in_a_lane_stands_to_do_so():
    played = bout("M60 1010, M60 1011, M60 1012", "T62 1611", ("idle", "recruit"), terrain=SCREEN)
    assert [order.split()[2] for order in played.sheet(SOVIET)] == ["OF"]


def test_a_unit_that_will_not_live_to_move_fires():
    levels = [{"ratio": 0, "winner": "Soviet"}, {"ratio": 3, "winner": "U.S."}]
    played = bout("M60 1010", "T62 1011, T62 1110", victory={**POINTS, "ratio_of": "U.S.", "levels": levels})
    assert played.sheet(US)[0].startswith("plot 301 DF")


def test_the_foremost_tank_waits_for_the_main_body():
    terms = goal("Soviet", "clear", area="0202")
    town = {"town": "0202"}
    played = bout("M114 0202", "T62 0214, T62 2828, T62 2829", ("idle", "recruit"), terms, terrain=town)
    tanks = played.play(1).game.units[SOVIET]
    assert played.game.grid.distance(tanks["311"].hex, 202) >= 11
    assert tanks["312"].hex != 2828


def test_a_veteran_steps_out_from_under_shells():
    terms, guns = goal("Soviet", "enter", area="0101"), [{}, {"artillery": [8] * 6}]
    played = bout("M60 1010", "HQ 3030", ("veteran", "idle"), terms, armies=guns).play(1)
    assert played.game.grid.distance(played.game.units[US]["301"].hex, 1010) > 1
    assert any("shells" in reason for reason in played.reasons[US])


def test_it_bars_the_road_to_an_exit_that_scores():
    terms = {"goals": [{"side": "Soviet", "to": "exit"}], "scores": [{"side": "Soviet", "units": "exited"}]}
    exits = [{}, {"exits": [{"area": "south edge"}]}]
    played = bout("M60 1828", "Scp 1501", victory=terms, armies=exits, roads=ROAD).play(1)
    assert played.game.units[US]["301"].hex in played.game.board.roads


def test_a_recruits_hidden_posts_vary_but_keep_to_cover_and_to_the_town_it_must_hold():
    layouts = []
    for seed in (1, 2):
        played = Bout(begun("21.4"), ("idle", "recruit"), seed).play(0)
        while played.game.state.phase == "Set-up":
            played.step(played.game.waiting_for()[0])
        game = played.game
        layouts.append({unit.hex for unit in game.on_map(SOVIET)})
        assert len(layouts[-1] - game.theatre.ground.concealing) <= 2
        assert len(layouts[-1] & game.theatre.area("Mühlhausen")) >= 4
        assert {position.hex for position in game.state.positions} <= layouts[-1]
    assert len(layouts[0] - layouts[1]) >= 4


def test_a_veteran_asks_to_be_asked_about_its_lanes():
    played = bout("M60 1010", "T62 1030", ("veteran", "idle"), options={"hold-fire": "on"}).play(2)
    assert played.orders[US].count("standing trigger ask") == 1


def test_it_keeps_the_plots_that_a_person_has_made():
    played = bout("M60 1009, M60 1010", "T62 1310")
    played.game.give(US, "plot 301 MV")
    assert played.sheet(US) == ["plot 302 DF 1310 M"]
    played.play(1)
    assert any(order.startswith("move 301") for order in played.orders[US])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("scenario", "side"), [("21.1", SOVIET), ("22.1", 0)])
def test_the_enemys_secrets_do_not_change_its_orders(level, scenario, side):
    game = Bout(begun(scenario), ("recruit", "recruit")).play(1).game
    while game.decision(side) is None:
        game.give(1 - side, "done")
    twins = [game, *(Battle.guess(game.view(side), Random(seed)) for seed in (1, 2))]
    assert len({repr(twin.snapshot()) for twin in twins}) == 3
    sheets = [Bout(twin, (level, level)).sheet(side) for twin in twins]
    assert sheets[0]
    assert sheets[0] == sheets[1] == sheets[2]


def test_a_seed_repeats_a_game_and_another_varies_the_hidden_set_up():
    first, again, other = (Bout(begun("22.1"), ("recruit", "veteran"), seed).play(2) for seed in (1, 1, 2))
    assert first.orders == again.orders
    assert first.orders[1][:9] != other.orders[1][:9]


@pytest.mark.parametrize("scenario", ["21.7", "22.1"])
def test_the_attacker_beats_an_idle_defender(scenario):
    played = Bout(begun(scenario), ("veteran", "idle")).play()
    assert played.game.state.verdict.winner == 0
    assert all(0 < len(reason) < 160 and reason.endswith(".") for reason in played.reasons[0])


@pytest.mark.parametrize("scenario", ["21.2", "22.2"])
def test_it_never_slips_with_every_option_on(scenario):
    kit = stock(scenario)
    options = {option.key: option.values[-1] for option in Battle.briefing(kit).options}
    played = Bout(begun(scenario, options), ("recruit", "recruit")).play(2)
    assert played.game.state.turn == 3
