"""The computer as the Pact, in a race for exits that score less each turn."""

from random import Random

import pytest

from engine.fifth_corps.battle import Battle
from engine.fifth_corps.computer import guns
from engine.fifth_corps.computer.commander import COMMANDER
from engine.fifth_corps.computer.outlook import Outlook
from engine.fifth_corps.computer.phases import tasks_of
from engine.fifth_corps.computer.stances import candidates
from engine.fifth_corps.scenario import PACT
from tests.fifth_corps.test_computer import EXITS, LEVELS, WINS, field, phase, verbs

WANING = {"victory": {"levels": WINS, "exits": [{"times": [3, 1]}]}, "armies": EXITS["armies"]}


def test_it_keeps_air_points_back_to_release_chemicals_later():
    def left(chemicals):
        armies = {"exit": "west edge", "air": 8, "chemicals": [chemicals]}, {}
        game = field("R29 2020", "A11 2019", air={}, dice=[1, 1], **WANING | {"armies": armies})
        game.give(PACT, "attack 2019 prepared R29")
        orders = COMMANDER(Battle, False, Random(1)).advise(game.view(PACT), game.decision(PACT)).orders
        return 8 - sum(int(order.split()[1]) for order in orders if order.startswith("air"))

    assert left(3) > left(0)


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_an_open_exit_before_an_easy_kill(level):
    game = field("R29 2014", "HW11:3 1914", **WANING)
    orders = phase(game, level)
    assert "attack" not in verbs(orders)
    assert [each.id for each in game.state.tallies[PACT].exited] == ["R29"]


def test_it_does_not_spend_its_last_point_short_of_the_exit():
    game = field("R29:4 2029", "G51 2012", turns=1, **WANING)
    phase(game)
    assert game.units["R29"].level == 4


def test_a_worn_gun_is_not_brought_up_in_the_last_turn():
    def moved(turns):
        game = field("R29 2016, DG20:2 2024", "G51 2015", turns=turns, **WANING)
        return guns.relocate(*_outlook(game, "DG20"))

    assert moved(2)
    assert not moved(1)


def test_guns_come_up_first_for_a_regiment_that_is_about_to_join_a_fight():
    def awaited(others):
        game = field(f"R29 2016, DG20 2022{others}", "G51 2015", **WANING)
        game.units["R29"].stage = "done"
        return guns.awaited(*_outlook(game, "DG20"))

    assert awaited(", R67 1720")
    assert not awaited("")


def _outlook(game, id):
    view = game.view(PACT)
    look = Outlook(view, candidates(view)[0])
    return look, view.units[id], tasks_of(look)


def test_a_column_enters_by_the_short_road_though_it_is_barred_for_now():
    winding = [*range(2030, 2026, -1), *range(2127, 2500, 100), *range(2426, 2409, -1)]
    roads = {"short": "edge " + " ".join(map(str, range(1610, 1631))) + " edge"}
    roads["long"] = "edge " + " ".join(map(str, winding)) + " edge"

    def entry(terms):
        later = [{"units": ["R29", "T1"], "enter": "east edge"}], ()
        ground = {"roads": roads, "terrain": {"rough": " ".join(f"{row}10-{row}30" for row in range(16, 25))}}
        game = field("", "A11:2 1620", ground=ground, later=later, **terms)
        return next(order.split()[-1] for order in phase(game) if order.startswith("assign"))

    assert (entry(WANING), entry(EXITS)) == ("1630", "2030")
