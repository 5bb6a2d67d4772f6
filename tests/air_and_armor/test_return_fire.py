"""The worst that an attacker can foresee, from his own view."""

import pytest

from engine.air_and_armor import return_fire
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import WORST, pact_mission, volleys
from tests.air_and_armor.positions import position
from tests.air_and_armor.supported import supported

LINE = "1m1:2 2410, 1hq 2812"


def foreseen(field, side=PACT, posts=None, objective=2410):
    posts = posts or {"112a": 2310}
    return return_fire.worst(field.game.view(side), posts, [objective], posts.values())


@pytest.mark.rule("13.43")
def test_the_worst_case_is_what_falls_when_every_gun_fires():
    nato = f"{LINE}, 3art1:2 2810, 3art2:4 2811"
    field = pact_mission("112a:9 2310", nato, "hasty 112a 2410", theirs=["guns all"])
    fire = foreseen(field)
    field.give(PACT, "done", dice=[WORST, WORST])
    assert (fire.least, fire.most) == (6, 6 + 18)
    assert volleys(field, "defensive") == [("defensive", 2310, fire.most)]


@pytest.mark.rule("6.32")
@pytest.mark.parametrize("near", [1, 5])
def test_it_does_not_betray_how_the_steps_are_shared_among_the_guns(near):
    field = position("112a:9 2010", f"{LINE}, 3art1:{near} 2810, 3art2:{6 - near} 6010")
    assert foreseen(field).guns == 6 * 3


def test_steps_that_are_in_sight_or_lost_are_not_under_a_hidden_gun():
    field = position("112a:9 2010, 117a 5910", f"{LINE}, 3art1:2 2810, 3art2:4 6010")
    assert foreseen(field).guns == 2 * 3
    field.game.state.tallies[NATO].lost["3M artillery"] = 1
    field.game.restore(field.game.snapshot())
    assert foreseen(field).guns == 1 * 3


@pytest.mark.rule("13.32", "13.41", "13.43", "13.53")
@pytest.mark.parametrize(
    "nato",
    [
        "1hq 2812, 3art1 3510",  # out of range
        "1hq 5012, 3art1 2810",  # out of command
        "3mn 2812, 3art1 2810",  # no division HQ coordinates a defense
        "1hq 2812, 3art1 2512",  # in the zone that 112b will have
    ],
)
def test_a_gun_that_could_not_fire_is_left_out(nato):
    field = position("112a:5 2010, 112b 2011", f"1m1:2 2410, {nato}")
    posts = {"112a": 2310, "112b": 2511}
    assert return_fire.worst(field.game.view(PACT), posts, [2410], [2310]).guns == 0


@pytest.mark.rule("13.52")
def test_nato_has_only_the_guns_of_one_hq_for_each_nationality():
    field = position("112a:9 2010", "1m1 2418, 2m1 2419, 1hq 2409, 2hq 2428, 3art1:2 2410, 72art1:3 2427")
    assert foreseen(field, posts={"112a": 2318}, objective=2418).guns == 3 * 4


@pytest.mark.rule("13.63")
def test_the_pact_has_only_its_strongest_gun():
    field = position("112a:3 2410, 39art1 2810, 39bm 2811, 8how1:2 2812, 39mn 2813", "1t1:4 2010")
    assert foreseen(field, NATO, {"1t1": 2310}).guns == 8


@pytest.mark.rule("23.22", "23.24")
def test_a_helicopter_counts_only_for_nato_and_its_own_nationality():
    assert foreseen(supported("112a:9 2010", LINE)).helicopter > 0
    assert foreseen(supported("112a:9 2010", "cam1 2410")).helicopter == 0
    assert foreseen(supported("112a:9 2410", "1t1 2010"), NATO, {"1t1": 2310}).helicopter == 0


def test_of_two_hexes_it_is_the_one_that_could_lose_more():
    field = position("112a:1 2010, 112b:8 2011", "1t1:4 2410")
    assert list(foreseen(field, posts={"112a": 2309, "112b": 2310}).toll.steps) == ["112b"]
