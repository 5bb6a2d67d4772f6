"""The computer opponent's rarer tools, and NATO's screen, each in a small position."""

from random import Random

import pytest

from engine.fifth_corps import victory
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.computer.commander import COMMANDER
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.test_computer import EXITS, LEVELS, WINS, field, nato_to_move, phase, play, verbs

ROUGH = " ".join(f"{row}10-{row}30" for row in range(16, 25))
HILLS = {"terrain": {"rough": ROUGH, "woods": ROUGH}}
RIVER = " ".join(
    f"{row}20/{near}21" if row % 2 == 0 else f"{row}20/{row}21"
    for row in range(16, 25)
    for near in ([row - 1, row, row + 1] if row % 2 == 0 else [row])
    if 16 <= near <= 24
)
BRIDGED = {"hexsides": {"river": RIVER, "bridge": "2020/2021"}}


def test_it_flies_a_battalion_to_an_empty_objective_that_no_road_reaches_in_time():
    game = field("R67 2028, AH20 2029", "A11 1610", goal=2412, turns=1, ground=HILLS)
    assert phase(game)[:2] == ["convert R67", "lift AH20 AM1 2412"]
    assert game.held_by(2412, PACT)


def test_it_converts_no_regiment_that_can_drive_there():
    assert "convert" not in verbs(phase(field("R67 2020, AH20 2021", "A11 1610", turns=1)))


def test_it_flies_a_regiment_in_to_an_airhead_far_ahead():
    later = ([{"units": ["20G"], "enter": "east edge"}], ())
    ground = {"terrain": {"airfield": "2011", "rough": "2015-2025"}, "roads": {"a": "edge 2010 2011"}}
    ground["roads"]["b"] = "edge 2030 2029"
    game = field(
        "PA1 2011", "A11 1620", later=later, ground=ground, air={"supremacy": 9, "fog": False}, **EXITS
    )
    assert "deliver R29 2011" in phase(game)


def test_engineers_repair_the_bridge_that_the_guns_are_waiting_for():
    game = field("R29 2016, EN27 2025, DG20 2023, RG20 2024", "A11 1610", turns=3, ground=BRIDGED)
    game.state.blown.append("2020/2021")
    play(game, ("recruit", "idle"), until=lambda game: game.state.turn == 3)
    assert game.state.tallies[PACT].repaired == ["2020/2021"]


def test_nato_plots_a_weapon_for_a_gun_that_has_yet_to_come_on():
    later = ((), [{"units": ["GA5"], "enter": "west edge"}])
    armies = ({"nuclear": {}}, {"nuclear": {"missile-10": 1}})
    game = field("R29 2025", "A11 1610", later=later, armies=armies, options={"nuclear": "on"}, turns=2)
    orders = play(game, ("idle", "recruit"), until=lambda game: game.state.phase == "Pact initial phase")
    assert (NATO, "plot missile-10 GA5 R29") in orders


def test_a_unit_left_behind_gets_in_front_of_the_enemy_again():
    roads = {"main": "edge " + " ".join(map(str, range(2010, 2031))) + " edge"}
    roads["side"] = "2030 2130 " + " ".join(map(str, range(2230, 2211, -1))) + " 2112 2012"
    game = nato_to_move(field("R29 2022", "G51 2226", ground=HILLS | {"roads": roads}, **EXITS))
    phase(game)
    assert game.units["G51"].hex % 100 < 22


def test_nato_bars_a_second_road_rather_than_crowd_the_first():
    roads = {"north": "2029 2130 2229 " + " ".join(map(str, range(2329, 2309, -1))) + " edge"}
    roads["main"] = "edge " + " ".join(map(str, range(2010, 2031))) + " edge"
    roads["link"] = "2012 2113 2212 2313"
    game = nato_to_move(field("R29 2030", "G51 2020, G53 2012", ground=HILLS | {"roads": roads}, **EXITS))
    phase(game)
    assert sorted(unit.hex // 100 > 21 for unit in game.on_map(NATO)) == [False, True]


def test_nato_counterattacks_a_spent_regiment():
    game = nato_to_move(field("T1:5 2020", "G54 2016, G3 2012", **EXITS))
    assert any(order.startswith("attack 2020") for order in phase(game))


def test_a_veteran_blows_the_bridge_behind_it_as_it_falls_back():
    game = nato_to_move(field("R29 2029", "G51 2023", ground=BRIDGED))
    orders = phase(game, "veteran")
    assert orders[0].endswith("2021 2020")
    assert orders[1] == "blow 2020/2021"
    assert game.units["G51"].hex == 2012


def test_a_veteran_retreats_along_the_road_that_it_bars():
    game = field("R29 2020", "A11:2 2019", ground={"terrain": {"woods": ROUGH}}, **EXITS)
    game.give(NATO, "standing retreat ask")
    for order in ("attack 2019 prepared R29", "done"):
        game.give(PACT, order)
    game.roll(1)
    advice = COMMANDER(Battle, True, Random(1)).advise(game.view(NATO), game.decision(NATO))
    assert advice.orders == ["retreat 2018"]


@pytest.mark.parametrize("level", LEVELS)
def test_it_drives_for_the_column_that_wins_a_doctrinal_victory(level):
    rules = {"levels": WINS, "objectives": {"2029": 8}, "doctrinal": True}
    game = field("R29 2030", "A11 1610", victory=rules, turns=6, options={"doctrinal-victory": "on"})
    play(game, (level, "idle"))
    assert victory.verdict(game)[0] == PACT


def test_a_helicopter_that_is_to_fly_troops_keeps_its_strength_for_that():
    def fires(**rules):
        game = field(
            "R29 2020, AH20 2026", "A11 2019", ground=HILLS, turns=3, armies=EXITS["armies"], **rules
        )
        game.give(PACT, "attack 2019 prepared R29")
        return (
            "fire AH20"
            in COMMANDER(Battle, False, Random(1)).advise(game.view(PACT), game.decision(PACT)).orders
        )

    assert fires(goal=2019)
    assert not fires(victory=EXITS["victory"] | {"objectives": {"2019": 8}})


def test_a_helicopter_moves_up_and_flies_paratroops_to_an_objective_before_the_last_turn():
    rules = EXITS | {"victory": EXITS["victory"] | {"objectives": {"2411": 8}}}
    game = field("PA1 1619, AH20 2030", "G161:4 2410", ground=HILLS, turns=4, **rules)
    orders = play(game, ("recruit", "idle"), until=lambda game: game.held_by(2411, PACT))
    assert orders[-1] == (PACT, "lift AH20 AM1 2411")
    assert game.state.turn < 4
