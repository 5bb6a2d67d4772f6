"""The computer opponent: each tool in a position that calls for it, and then whole games."""

from random import Random

import pytest
from msgspec import convert

from engine.air_and_armor import hazards
from engine.air_and_armor.battle import Battle
from engine.air_and_armor.computer.commander import COMMANDER
from engine.air_and_armor.scenario import NATO, PACT, Victory
from engine.core.commander import play_on
from engine.core.eyes import SIDES
from saves.computer import Computer
from tests.air_and_armor.computer_games import (
    RIVER,
    ROAD,
    advanced,
    awards,
    both_levels,
    exits,
    played,
    starting,
)
from tests.air_and_armor.kits import stock, varied
from tests.air_and_armor.positions import position


@both_levels
def test_it_plots_and_makes_an_attack_on_guns_left_in_the_open(veteran):
    field = position("39t1:9 2010, 39mn 1810", "3art1:3 2410, 1hq 5010")
    orders = played(field, PACT, veteran)
    assert "hasty 39t1 2410" in orders or "assault 39t1 2410" in orders
    assert field.steps("3art1") < 3


@both_levels
def test_a_company_does_not_attack_a_regiment(veteran):
    field = position("39t1:9 2010", "1m1:1 2310, 1hq 3010")
    orders = played(field, NATO, veteran)
    assert not [order for order in orders if order.endswith(" 2010")]
    assert field.steps("1m1") == 1


def test_it_advances_on_an_enemy_far_away():
    field = position("39t1:9 2010", "1m1:1 5010")
    played(field, PACT)
    assert field.unit("39t1").hex // 100 == 26


@both_levels
def test_it_exits_where_that_scores(veteran):
    field = position("112a:9 3010", "1m1:1 2030", **exits())
    played(field, PACT, veteran, turns=2)
    assert [gone.steps for gone in field.game.state.tallies[PACT].exited] == [9]


def test_it_infiltrates_a_line_that_no_march_can_pass():
    line = "1m1 6802, 1m2 6805, 1m3 6808"
    field = position("39t1:9 6605", line, in_play="rows 60-70 and columns 1-9", turns=1, **exits(highways={}))
    assert "hasty 39t1" in played(field, PACT)
    assert field.game.state.tallies[PACT].exited


def test_it_blows_the_bridge_on_the_enemys_road():
    ground = {"hexsides": {"main river": RIVER, "bridge": "4010/4110"}}
    field = position("112a:9 2510", "1m1:2 6030, 1hq 6031", **exits(**ground))
    assert "blow 4010/4110" in played(field, NATO)


def test_it_blows_a_bridge_though_nobody_gains_by_moving():
    ground = {"hexsides": {"main river": RIVER, "bridge": "4010/4110"}}
    field = position("112a:9 2510", "1hq 6031", **exits(**ground))
    assert "blow 4010/4110" in played(field, NATO)


def test_it_shoots_down_a_bridge_that_has_no_charge_left():
    ground = {"hexsides": {"main river": RIVER, "bridge": "4010/4110"}}
    field = position("112a:9 2510", "1t1:4 4210, 1hq 4410", **exits(**ground))
    field.game.state.disarmed.append("4010/4110")
    assert starting(played(field, NATO), "hasty")[0].endswith(" 4010/4110")
    assert field.game.state.blown == ["4010/4110"]


@both_levels
def test_it_splits_its_infantry_and_makes_a_dummy_to_block_a_road_in_depth(veteran):
    field = position("112a:9 2010", "1m1:3 5012, 1t1:1 5013, 1hq 6030", **exits())
    played(field, NATO, veteran)
    pickets = [unit for unit in field.game.on_map(NATO) if unit.hex % 100 == 10]
    assert len({unit.hex for unit in pickets}) >= 4
    assert any(unit.dummy for unit in pickets)


def test_it_attacks_a_runner_that_could_end_the_game():
    sudden = {"side": "Pact", "of": "Pact", "count": "steps exited", "when": "any"}
    terms = exits() | {"victory": awards(sudden | {"decisive": True, "at_once": True})}
    field = position("120a:2 6510", "1t1:6 6113, 1hq 6013", **terms)
    played(field, NATO)
    assert not field.game.on_map(PACT)


def test_a_runner_leaves_a_minefield():
    field = position("112a:9 3010", "1m1:1 1030", **exits() | {"rules": "advanced"})
    hazards.lay(field.game.state, 3010, NATO, False)
    played(field, PACT)
    assert field.unit("112a").hex // 100 == 31


@both_levels
def test_it_scatters_its_guns_under_helicopters(veteran):
    field = position("112a:9 1010", "3art1:3 5010, 1hq 5210", **advanced(pact={"helicopters": {"Mi-24": 6}}))
    played(field, NATO, veteran)
    assert len({unit.hex for unit in field.game.on_map(NATO) if unit.id.startswith("3art")}) == 3


@both_levels
def test_it_reacts_by_air_to_save_a_city(veteran):
    held = awards({"side": "Pact", "of": "Pact", "count": "hexes held", "points": 4})
    terms = advanced(nato={"transport": 4}) | {"victory": held, "ground": {"terrain": {"city": "3010"}}}
    field = position("120a:3 2810", "lli1:3 4910, llhq 4911", **terms)
    field.give(NATO, "standing reaction ask")
    field.activate("39g", "120 hasty")
    field.give(PACT, "done", "hasty 120a 3010", "move 120a 2910", "done")
    assert played(field, NATO, veteran)[0] == "fly lli1"


def test_its_engineers_bridge_the_river_in_its_way():
    terms = exits(highways={}, hexsides={"main river": RIVER}) | {"rules": "advanced", "turns": 12}
    field = position("112a:9 3010, 39eng1:1 4010", "1m1:1 1030", **terms)
    assert starting(played(field, PACT), "bridge", "39eng1")
    assert field.game.state.military


def test_its_engineers_mine_the_enemys_road():
    terms = exits() | advanced(nato={"mines": {"US": 1}})
    terms["armies"][PACT]["exit"] = "south edge"
    field = position("112a:9 2010", "3eng1:1 6010, 1hq 6030", **terms)
    assert "mine 3eng1" in played(field, NATO)


@both_levels
def test_it_takes_a_city_hex_that_scores(veteran):
    held = awards({"side": "Pact", "of": "Pact", "count": "hexes held", "points": 3})
    field = position("112a:9 2010", "1m1:1 5010", victory=held, ground={"terrain": {"city": "2310"}})
    played(field, PACT, veteran)
    assert field.game.state.pact_cities == [2310]


@both_levels
def test_it_cuts_a_line_that_the_enemy_must_keep(veteran):
    line = {"side": "Pact", "of": "NATO", "count": "hexes held", "when": "none", "decisive": True}
    ground = {"terrain": {"city": "3010"}, "highways": ROAD}
    field = position(
        "39t1:9 5016", "1m1:8 3010", victory=awards(line | {"line": "south edge"}), ground=ground, turns=2
    )
    played(field, PACT, veteran, turns=2)
    assert field.game.state.verdict.winner == PACT
    assert not field.game.state.pact_cities


def test_a_veteran_that_has_cut_the_line_passes_to_keep_the_last_word():
    line = {"side": "Pact", "of": "NATO", "count": "hexes held", "when": "none", "decisive": True}
    terms = {"victory": awards(line | {"line": "south edge"}), "turns": 1}
    field = position(
        "39t1:9 5010", "1m1:8 3010", ground={"terrain": {"city": "3010"}, "highways": ROAD}, **terms
    )
    assert "pass" in played(field, PACT, veteran=True)
    assert field.game.state.verdict.winner == PACT


@pytest.mark.parametrize(
    ("nato", "support", "order"),
    [
        ("3art1:9 3010", {}, "strike 2010 3art1"),
        ("1m1 3010", {"air": {"US": 1}}, "strike 2010 air"),
        ("1m1 3010", {"helicopters": {"AH-64": 8}}, "strike 2010 ah-64"),
        ("3art1:1 3010", {"adm": {"US": 1}}, "adm 2010 3art1"),
    ],
)
def test_it_strikes_a_regiment_in_the_open_with_whatever_it_has(nato, support, order):
    field = position("120a:9 2010", f"{nato}, 1hq 3110", turns=1, **advanced(nato=support))
    assert order in played(field, NATO)


def test_it_gasses_a_large_stack():
    terms = advanced(pact={"non_persistent_gas": 1}) | {"options": {"gas": "on"}}
    field = position("112a:3 2010, 39mn 2011", "1t1:8 3210", **terms)
    assert "gas 3210 non-persistent" in played(field, PACT)


def test_it_interdicts_a_runner_that_has_yet_to_move():
    terms = exits() | advanced() | {"turns": 2}
    terms["armies"][PACT]["exit"] = "south edge"
    field = position("39t1:9 4010", "3art1:3 4812, 1hq 4813", **terms)
    field.plan("39t march", first=NATO)
    assert "interdict 4010 3art1" in played(field, NATO)


def test_it_jams_the_defense_of_its_objective():
    field = position("39t1:9 2010, 39mn 1810", "1m1:3 2410, 1hq 5010", ew=("39mn",), **advanced())
    assert "jam 39mn" in played(field, PACT)


def test_it_flies_airmobile_troops_to_a_city_in_danger():
    held = awards({"side": "Pact", "of": "Pact", "count": "hexes held", "points": 4})
    terms = advanced(nato={"transport": 4}) | {"victory": held, "ground": {"terrain": {"city": "3010"}}}
    field = position("112a:2 2010", "lli1:2 3910, llhq 3911", **terms)
    assert starting(played(field, NATO), "fly", "lli1")


def test_a_veteran_reacts_where_that_wrecks_the_attack():
    field = position("120a:4 2010", "1m1:1 2210, 1t1:6 2410, 1hq 2510")
    field.give(NATO, "standing reaction ask")
    field.activate("39g", "120 hasty")
    field.give(PACT, "hasty 120a 2210", "move 120a 2110", "done")
    assert played(field, NATO, veteran=True)[0] == "react 1t1"


def test_a_veteran_passes_a_shattered_brigades_steps_to_a_whole_one():
    field = position("112a:9 2010", "1t1:2 6010, 2t1:8 6020, 2hq 6015")
    played(field, NATO, veteran=True, turns=2)
    assert sum(unit.steps for unit in field.game.of(NATO) if unit.id.startswith("2t")) == 10


def whole_game(kit, players, seed, watch=None, until=lambda game: game.state.verdict):
    """Its orders. No advice may be illegal or lack a reason."""
    game, given = Battle(kit, {}), []
    computers = [Computer(players[side], seed, side, Battle) for side in SIDES]
    game.drawing = False
    game.begin()

    def orders(game, side):
        if watch:
            watch(game, side, len(given))
        advice = computers[side].advice(game, game.decision(side), len(given))
        assert advice.reason or players[side] == "idle"
        given.append(advice.orders)
        return advice.orders

    play_on(game, Random(seed), orders, until, 2000)
    assert until(game)
    assert [each.slips for each in computers] == [0, 0]
    return game, given


def set_up(scenario, seed, level="recruit"):
    players = (level, level)
    return whole_game(stock(scenario), players, seed, until=lambda game: game.state.phase == "Mission")[0]


def test_a_seed_repeats_a_game():
    kit = varied("20.3", turns=3)
    first, again = (whole_game(kit, ("veteran", "recruit"), 1)[1] for _ in range(2))
    assert first == again


def test_its_set_up_varies_and_bars_the_river_road_to_the_exit():
    games = [set_up("20.3", seed) for seed in (1, 2)]
    assert len({frozenset(unit.hex for unit in game.on_map(PACT)) for game in games}) == 2
    assert all(game.near(PACT) & {5228, 5128, 5129, 5030, 4930, 4831} for game in games)


def test_an_air_assault_comes_down_on_the_bridges_of_the_armys_road():
    assert {"1221/1321", "1720/1821"} <= set(set_up("31.4", 1).state.disarmed)


def test_the_enemys_secrets_change_no_order():
    kinds = set()

    def watch(game, side, count):
        decision = game.decision(side)
        if count % 11 == 0 or decision.kind not in kinds:
            kinds.add(decision.kind)
            other = Battle.guess(game.view(side), Random(count))
            for veteran in (False, True):
                true, guessed = (
                    COMMANDER(Battle, veteran, Random(3)).advise(each.view(side), each.decision(side))
                    for each in (game, other)
                )
                assert true == guessed

    whole_game(varied("31.2", turns=3), ("recruit", "veteran"), 1, watch)
    assert kinds >= {"deploy", "plan", "activate", "strikes", "missions", "move"}


def test_a_veteran_wins_the_race_for_the_bridges_against_an_idle_enemy():
    assert whole_game(stock("20.1"), ("veteran", "idle"), 1)[0].state.verdict.winner == PACT


def test_it_plays_for_the_awards_of_a_players_own_scenario():
    area = {"side": "NATO", "of": "NATO", "count": "steps in", "area": "within 4 of 4106"}
    kit = varied("20.1", title="A picnic at Gerolzhofen", victory=convert({"awards": [area]}, Victory))
    assert whole_game(kit, ("idle", "recruit"), 1)[0].state.verdict.winner == NATO


def test_a_veterans_guns_set_up_in_cover_from_the_first_strikes():
    game = set_up("31.5", 1, "veteran")
    guns = [unit for unit in game.on_map(NATO) if game.type(unit).artillery]
    assert guns
    assert all(game.ground.cover[gun.hex] != "clear" for gun in guns)
