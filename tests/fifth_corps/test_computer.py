"""The computer opponent: each of its tools in a small position, and whole games of a player's own."""

from random import Random

import pytest

from engine.core.commander import carry_out, roll_on
from engine.fifth_corps import victory
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.computer import lookahead
from engine.fifth_corps.computer.commander import COMMANDER
from engine.fifth_corps.computer.stances import candidates
from engine.fifth_corps.scenario import NATO, PACT
from saves.computer import Computer
from tests.fifth_corps.kits import kit_of, scenario_table
from tests.fifth_corps.positions import position
from tests.fifth_corps.stock_games import FULDA

LEVELS = ("recruit", "veteran")
WINS = [{"winner": "Pact", "name": "tactical", "least": 5}, {"winner": "NATO", "name": "tactical"}]
ROAD = {"roads": {"main": "edge " + " ".join(str(hex) for hex in range(2010, 2031)) + " edge"}}
EXITS = {"victory": {"levels": WINS, "exits": [{"times": [1]}]}, "armies": ({"exit": "west edge"}, {})}
EVERY_OPTION = ("nuclear", "atomic-demolitions", "averaging", "german-doctrine", "modified-exit")


def field(pact="", nato="", goal=2012, **extra):
    """A strip of the test map with one objective."""
    extra.setdefault("victory", {"levels": WINS, "objectives": {str(goal): 8}})
    extra["ground"] = ROAD | extra.get("ground", {})
    game = position(pact, nato, in_play="rows 16-24 and columns 10-30", **extra).game
    game.drawing = False
    return game


def play(game, players, seed=1, until=lambda game: False):
    """Gives the orders, each with its side. No advice may be illegal or lack a reason."""
    computers = [Computer(name, seed, side, Battle) for side, name in enumerate(players)]
    given, dice = [], Random(seed)

    def give(order):
        given.append((side, order))
        game.give(side, order)
        roll_on(game, dice)

    roll_on(game, dice)
    for _ in range(2000):
        if not game.waiting_for() or until(game):
            assert [each.slips for each in computers] == [0, 0]
            return given
        (side,) = game.waiting_for()
        advice = computers[side].advice(game, game.decision(side), len(given))
        assert advice.reason or players[side] == "idle"
        carry_out(game, side, advice.orders, give)
    raise AssertionError("the game does not end")


def phase(game, level="recruit"):
    """The orders of the side whose Player Phase it is. The other does nothing."""
    side, now = game.phasing, game.state.phases
    players = [level if each == side else "idle" for each in (PACT, NATO)]
    given = play(game, players, until=lambda game: game.state.phases != now)
    return [order for each, order in given if each == side and not order.startswith("standing")]


def verbs(orders):
    return {order.split()[0] for order in orders}


def nato_to_move(game):
    game.give(PACT, "done")
    return game


@pytest.mark.parametrize("level", LEVELS)
def test_it_advances_on_an_objective_with_no_enemy_in_sight_and_stays(level):
    game = field("R29 2029", "A11 1610", turns=2)
    play(game, (level, "idle"))
    assert game.units["R29"].hex == 2012
    assert game.state.verdict.winner == PACT


def test_a_worn_regiment_rests_unless_the_game_is_about_to_end():
    assert phase(field("R29:4 2029", "A11 1610", goal=1710)) == ["done"]
    ending = field("R29:4 2029", "A11 1610", turns=1)
    phase(ending)
    assert ending.units["R29"].hex == 2012


def test_it_leaves_the_map_where_that_scores():
    game = field("R29 2025", "A11 1610", **EXITS)
    phase(game)
    assert [each.id for each in game.state.tallies[PACT].exited] == ["R29"]


def test_the_kind_of_attack_suits_the_odds():
    overrun = phase(field("R29 2020", "HW11 2019", goal=2019))[0]
    assault = phase(field("R29 2020", "A11 2019", goal=2019, ground={"terrain": {"rough": "2019"}}))[0]
    assert overrun.startswith(("attack 2019 march", "attack 2019 hasty"))
    assert assault.startswith("attack 2019 prepared")


def test_it_makes_no_attack_that_would_only_hurt_itself():
    assert "attack" not in verbs(phase(nato_to_move(field("R29 2020", "G161 2019"))))


def test_stacks_attack_together_with_guns_and_chemicals():
    ground, armies = {"terrain": {"rough": "2019"}}, ({"chemicals": [2]}, {})
    game = field("R67 2020, R242 2018, DG20 2022, RK20 2023", "U236 2019", 2019, ground=ground, armies=armies)
    orders = phase(game)
    assert orders[0].split()[:3] == ["attack", "2019", "prepared"]
    assert set(orders[0].split()[3:]) == {"R67", "R242"}
    assert {"fire", "chemicals"} <= verbs(orders)


def test_it_jams_a_defender_who_has_guns():
    game = field("R29 2020", "A11 2019, HW11 2016", goal=2019, armies=({"ew": [4]}, {}))
    assert "jam" in phase(game)


def test_guns_follow_their_regiment_and_stop_in_supply():
    game = field("R29 2016, DG20 2029", "G51 2014")
    phase(game)
    gun = game.units["DG20"]
    assert game.grid.distance(gun.hex, game.units["R29"].hex) <= 4
    assert abs(gun.hex // 100 - 20) <= 3


def test_a_division_comes_on_whole_and_in_march_order():
    later = ([{"units": ["20G"], "enter": "east edge"}], ())
    game = field("", "A11 1610", later=later)
    entered = [order.split()[1] for order in phase(game) if order.startswith("move")]
    assert len(game.on_map(PACT)) == 8
    assert [id for id in entered if id in ("R29", "RG20", "T1", "DG20")] == ["R29", "RG20", "T1", "DG20"]


def test_nato_garrisons_an_objective():
    game = nato_to_move(field("R29 2029", "G51 1813"))
    phase(game)
    assert game.units["G51"].hex == 2012


def test_nato_bars_the_road_where_it_crosses_a_ridge():
    ridge = " ".join(f"{row}16-{row}18" for row in range(16, 25))
    ground = {"terrain": {"rough": ridge, "woods": ridge}}
    game = nato_to_move(field("R29 2029", "G51 2113", ground=ground, **EXITS))
    phase(game)
    assert game.units["G51"].hex in (2016, 2017, 2018)


def test_nato_blows_a_bridge_ahead_of_the_enemy():
    ground = {"hexsides": {"river": "2020/2021", "bridge": "2020/2021"}}
    assert "blow 2020/2021" in phase(nato_to_move(field("R29 2029", "G51 2012", ground=ground)))


def test_a_veteran_falls_on_a_gun_with_no_escort():
    game = nato_to_move(field("R29 2029, DG20:5 2020", "G54 2016", **EXITS))
    orders = phase(game, "veteran")
    assert orders[0].startswith("move G54")
    assert any(order.startswith("attack 2020") for order in orders)


def test_a_defender_retreats_to_live_but_stands_on_an_objective():
    def answer(goal, level):
        game = field("R29 2020", f"G51:{level} 2019", goal, turns=1)
        game.give(NATO, "standing retreat ask")
        for order in ("attack 2019 prepared R29", "done"):
            game.give(PACT, order)
        game.roll(1)
        return COMMANDER(Battle, False, Random(1)).advise(game.view(NATO), game.decision(NATO)).orders[0]

    assert answer(2019, 0) == "stand"
    assert answer(2019, 3).startswith("retreat")


def test_a_veteran_plays_the_last_turn_out_in_each_stance_and_takes_the_best(monkeypatch):
    appraisals = iter([value for value in (0, 50, 10) for _ in range(lookahead.GUESSES)])
    monkeypatch.setattr(lookahead, "appraisal", lambda game: next(appraisals))
    game = field("R29 2029", "G51 2012", turns=1)
    before = game.snapshot()
    assert lookahead.choose(game.view(PACT), Random(1)) == candidates(game.view(PACT))[1]
    assert game.snapshot() == before


def own_scenario(turns):
    """Fulda cut down to a skirmish, with an objective, and no hints."""
    table = scenario_table(FULDA)
    pact, nato = table["sides"]
    pact["approaches"] = []
    pact["forces"] = [
        {"units": ["R29", "T1", "DG20", "AH20"], "enter": "east edge", "off_map": True},
        {"units": ["PA1", "PA2", "PA3"], "turn": min(2, turns), "drop": True},
    ]
    nato["forces"] = [
        {"units": ["A11", "G51", "HW11"], "area": "within 3 of 2641"},
        {"units": ["V1"], "area": "city"},
    ]
    table["victory"] = {"levels": WINS, "objectives": {"2636": 4, "2238": 4}, "doctrinal": False}
    return kit_of(table | {"turns": turns, "in_play": "columns 34-48 and rows 16-30"})


def own_game(options=(), turns=3):
    game = Battle(own_scenario(turns), dict.fromkeys(options, "on"))
    game.drawing = False
    game.begin()
    return game


@pytest.mark.parametrize("level", LEVELS)
def test_it_wins_a_players_own_scenario_against_an_idle_defender(level):
    game = own_game()
    assert {"place", "assign", "station", "move"} <= verbs(order for _, order in play(game, (level, "idle")))
    assert victory.verdict(game)[0] == PACT


def test_a_seed_repeats_a_game_with_every_option_on():
    first, second = (play(own_game(EVERY_OPTION), ("recruit", "veteran"), seed=3) for _ in range(2))
    assert first == second
    assert {"nuke", "plot"} & verbs(order for _, order in first)


@pytest.mark.parametrize("veteran", [False, True])
def test_the_enemys_secrets_do_not_change_its_orders(veteran):
    game = own_game(EVERY_OPTION, turns=1)  # in which a veteran plays on guessed games
    play(game, ("recruit", "recruit"), until=lambda game: game.state.phase == "Pact initial phase")
    guesses = [Battle.guess(game.view(PACT), Random(seed)) for seed in (1, 2)]
    assert guesses[0].state.secrets[NATO] != guesses[1].state.secrets[NATO]
    level = LEVELS[veteran]
    first, second = (
        play(each, (level, "idle"), until=lambda game: any(unit.stage for unit in game.of(PACT)))
        for each in guesses
    )
    assert first == second
    assert first[-1][1].startswith("move")


def test_hidden_battalions_are_placed_afresh_for_each_game():
    def hidden(seed):
        game = own_game()
        play(game, ("idle", "recruit"), seed, until=lambda game: game.state.phase == "Preparation")
        return frozenset(unit.hex for unit in game.state.secrets[NATO].hidden)

    assert len({hidden(seed) for seed in range(5)}) > 1
