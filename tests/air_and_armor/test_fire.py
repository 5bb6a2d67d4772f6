"""Fire strengths, hits and losses (11.3-11.5)."""

from itertools import product
from random import Random

import pytest

from engine.air_and_armor.events import Fired
from engine.air_and_armor.firepower import Toll
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import BEST, LEVEL, WORST, country, nato_mission, pact_mission, volleys
from tests.air_and_armor.positions import position

RIVER = {"river": "2012/2013"}
QUIET = ["defense hold", "pursuit hold"]


def strength(units, terrain=None, rivers=None):
    """Of NATO's offensive fire at 2013."""
    ids = " ".join(text.split()[0].partition(":")[0] for text in units.split(","))
    ground = country(terrain, rivers)
    field = nato_mission("112a:9 2013", units, f"hasty {ids} 2013", theirs=QUIET, ground=ground)
    field.give(NATO, "done", dice=[WORST])
    return field.events(Fired)[0].total


@pytest.mark.rule("11.32")
def test_example_10_fire_strength_is_the_counters_value_times_its_steps():
    assert strength("1t1:3 2012") == 18


@pytest.mark.rule("11.35", "11.38")
def test_example_12_a_river_halves_armor():
    assert strength("1t1:3 2012", rivers=RIVER) == 9


@pytest.mark.rule("11.33", "11.38")
def test_example_13_armor_fires_one_a_step_out_of_heavy_woods():
    assert strength("1t1:3 2012", {"heavy woods": "2012"}) == 3


@pytest.mark.rule("11.34", "11.38")
def test_example_14_a_river_takes_nothing_more_from_a_unit_at_one_a_step():
    assert strength("1t1:3 2012", {"heavy woods": "2012"}, RIVER) == 3


@pytest.mark.rule("11.33", "11.34", "8.8")
@pytest.mark.parametrize("hex", ["2012", "2013"])
@pytest.mark.parametrize(
    ("kind", "armor"), [("light woods", 12), ("heavy woods", 2), ("town", 2), ("city", 2)]
)
def test_close_terrain_at_either_end_cuts_all_but_infantry(hex, kind, armor):
    assert strength("1t1:2 2012, 1m1:3 2012", {kind: hex}) == armor + 9


@pytest.mark.rule("11.35", "11.37")
def test_only_those_across_the_river_are_halved_and_the_sum_is_rounded_down_once():
    assert strength("1m1 2012, 1m2 2012, 1m3 2012, 1t1 2014", rivers=RIVER) == 10  # 4.5 + 6


@pytest.mark.rule("11.34")
def test_halving_never_takes_a_unit_below_its_steps():
    ground = country(rivers=RIVER)
    field = pact_mission(
        "112a:9 2012", "hsart:3 2013", "hasty 112a 2013", ours=["attack hold"], ground=ground
    )
    field.give(PACT, "done", dice=[WORST])

    assert volleys(field) == [("defensive", 2012, 3)]


@pytest.mark.rule("11.41", "11.42", "11.91")
@pytest.mark.parametrize(("die", "modifier"), list(enumerate([-3, -2, -1, -1, 0, 0, 1, 1, 2, 3], 1)))
def test_hits_are_half_the_strength_rounded_down_and_the_dies_modifier(die, modifier):
    field = nato_mission("112a:9 2013", "1m1:3 2012", "hasty 1m1 2013", theirs=QUIET)
    field.give(NATO, "done", dice=[die])

    assert field.events(Fired)[0].hits == 4 + modifier


@pytest.mark.rule("11.42")
@pytest.mark.parametrize(("die", "hits"), [(1, 0), (6, 0), (7, 1), (8, 1), (9, 2), (10, 3)])
def test_example_11_a_strength_of_one_hits_only_by_the_modifier(die, hits):
    field = nato_mission(
        "112a:9 2013", "1t1 2012", "hasty 1t1 2013", theirs=QUIET, ground=country({"town": "2012"})
    )
    field.give(NATO, "done", dice=[die])

    assert [(fire.total, fire.hits) for fire in field.events(Fired)] == [(1, hits)]


@pytest.mark.rule("11.43")
def test_example_15_a_strength_of_23_scores_twelve_hits_on_a_seven():
    field = nato_mission("112a:9 2013", "1t1:3 2012, cav1 2012", "hasty 1t1 cav1 2013", theirs=QUIET)
    field.give(NATO, "done", dice=[7])

    assert [(fire.total, fire.hits) for fire in field.events(Fired)] == [(23, 12)]
    assert field.steps("112a") == 5


def shot_at(nato, terrain=None, die=LEVEL, retreat="never", **more):
    """Nine steps of infantry, which no terrain hinders, score 13 hits on 2013 with a level die."""
    theirs, ours = [*QUIET, f"retreat {retreat}"], ["losses ask", "pursuit hold"]
    field = pact_mission(
        "112a:9 2012", nato, "hasty 112a 2013", ours=ours, theirs=theirs, ground=country(terrain), **more
    )
    field.give(PACT, "done", dice=[die])
    return field


@pytest.mark.rule("11.53", "8.8", "11.36", "17.2")
@pytest.mark.parametrize(
    ("kinds", "dug", "infantry", "other"),
    [
        ((), [], 0, 0),
        (("light woods",), [], 2, 1),
        (("heavy woods",), [], 3, 1),
        (("town",), [], 4, 1),
        (("city",), [], 6, 1),
        (("hill",), [], 1, 1),
        ((), [2013], 2, 1),
        (("light woods", "town"), [], 4, 1),
        (("heavy woods", "town", "hill"), [2013], 4 + 1 + 2, 3),
    ],
)
def test_against_offensive_fire_the_best_cover_adds_to_defense_with_any_hill_and_position(
    kinds, dug, infantry, other
):
    field = shot_at("1m1:8 2013, 1t1:2 2013", dict.fromkeys(kinds, "2013"), dug=dug)

    assert field.game.decision(PACT).prompt.endswith(f"1m1 {2 + infantry}, 1t1 {5 + other}.")


@pytest.mark.rule("11.53", "8.8", "17.2")
@pytest.mark.parametrize(
    ("kind", "dug", "lost"),
    [("hill", [2012], 6), ("light woods", [], 4), ("heavy woods", [], 4), ("town", [], 3), ("city", [], 3)],
)
def test_against_other_fire_cover_is_worth_less_and_hills_and_positions_nothing(kind, dug, lost):
    ground = country({kind: "2012"})
    field = nato_mission(
        "112a:9 2013", "1m1:8 2012", "hasty 1m1 2013", ours=["attack hold"], ground=ground, dug=dug
    )
    field.give(NATO, "done", dice=[LEVEL])  # 13 hits

    assert field.steps("1m1") == 8 - lost


@pytest.mark.rule("11.54")
def test_example_16_a_retreat_absorbs_the_best_defense_in_the_hex():
    field = shot_at("hsi1:3 2013, 1t1 2013", {"light woods": "2013"}, WORST, retreat="always")  # 3 and 6

    assert field.events(Fired)[0].hits == 10
    assert (field.steps("hsi1"), field.steps("1t1")) == (2, 1)  # from the 4 hits that are left


@pytest.mark.rule("11.55")
def test_example_17_two_hits_take_no_step_with_a_defense_of_three():
    field = nato_mission("112a 2013", "1m1 2012", "hasty 1m1 2013", theirs=QUIET)
    field.give(NATO, "done", dice=[7])

    assert (field.events(Fired)[0].hits, field.steps("112a")) == (2, 1)


def legal_losses(field):
    sets = product(range(2), range(4))
    orders = {each: " ".join(["kill", *["1t1"] * each[0], *["1m1"] * each[1]]) for each in sets}
    return {each for each, order in orders.items() if field.game.refusal(PACT, order) is None}


@pytest.mark.rule("11.55", "11.56")
def test_example_18_a_stack_that_stands_loses_three_infantry_steps_or_one_of_each():
    field = shot_at("1t1 2013, 1m1:3 2013", {"light woods": "2013"})
    assert legal_losses(field) == {(0, 3), (1, 1)}

    field.give(PACT, "kill 1t1 1m1")
    assert (field.steps("1t1"), field.steps("1m1")) == (0, 2)


@pytest.mark.rule("11.51", "11.56")
def test_example_19_once_the_owner_has_chosen_to_retreat_the_firer_takes_one_step_of_either():
    field = shot_at("1t1 2013, 1m1:3 2013", {"light woods": "2013"}, retreat="ask")
    assert field.asked() == (NATO, "retreat")

    field.give(NATO, "retreat 2014")
    assert field.asked() == (PACT, "losses")
    assert legal_losses(field) == {(1, 0), (0, 1)}


@pytest.mark.rule("11.55")
def test_by_default_the_firer_takes_as_many_steps_as_he_can():
    field = pact_mission("112a:4 2012", "1t1 2013, 1m1:5 2013", "hasty 112a 2013", theirs=QUIET)
    field.give(PACT, "done", dice=[BEST])  # 9 hits

    assert (field.steps("1t1"), field.steps("1m1")) == (1, 1)


@pytest.mark.rule("11.55")
@pytest.mark.parametrize("seed", range(5))
def test_the_losses_on_offer_are_all_the_sets_that_fit_and_leave_too_few_hits_for_another_step(seed):
    rng = Random(seed)
    steps = {id: rng.randint(1, 3) for id in ("1t1", "1m1", "cav1")} | {"1hq": 1}
    game = position("112a 2010", ", ".join(f"{id}:{count} 2013" for id, count in steps.items())).game
    toll, each = Toll(game, game.at(2013), 2013, True), dict(zip(steps, (5, 2, 3, 1), strict=True))
    sets = [dict(zip(steps, lost, strict=True)) for lost in product(*(range(n + 1) for n in steps.values()))]
    for hits in range(33):
        left = [(lost, hits - sum(each[id] * lost[id] for id in steps)) for lost in sets]
        legal = [s for s, n in left if n >= 0 and all(s[id] == steps[id] or each[id] > n for id in steps)]
        offered = [dict.fromkeys(steps, 0) | lost for lost in toll.options(hits)]
        assert sorted(tuple(s.values()) for s in offered) == sorted(tuple(s.values()) for s in legal)


@pytest.mark.rule("11.24")
def test_there_is_no_fire_to_hold_once_all_of_it_is_held():
    field = pact_mission("112a 2012", "1t1 2013", "hasty 112a 2013", ours=["attack ask"], theirs=QUIET)
    field.give(PACT, "done", "hold all")

    assert field.refused(PACT, "hold all") == "11.24"


@pytest.mark.rule("11.55")
def test_the_firer_picks_only_steps_that_are_under_his_fire():
    nato = "1t1 2013, 1m1 2013, 1m2 2016"
    field = pact_mission("112a:4 2012", nato, "hasty 112a 2013", ours=["losses ask"], theirs=QUIET)
    field.give(PACT, "done", dice=[LEVEL])  # 6 hits, which three steps of infantry would absorb

    assert field.refused(PACT, "kill 1m1 1m1 1m1") == field.refused(PACT, "kill 1m2") == "11.55"


@pytest.mark.rule("11.24")
def test_only_units_that_are_to_fire_are_held_and_all_of_them_may_be_named():
    field = pact_mission(
        "112a 2012, 117a 2014", "1t1 2013", "hasty 112a 2013", ours=["attack ask"], theirs=QUIET
    )
    field.give(PACT, "done")
    assert field.refused(PACT, "hold 117a") == "11.24"
    field.give(PACT, "hold 112a", "done")
    assert not volleys(field)


@pytest.mark.rule("11.55")
def test_the_firer_may_pick_steps_that_absorb_every_hit():
    field = shot_at("1t1 2013, 1m1:7 2013")
    field.give(PACT, "kill 1t1 1m1 1m1 1m1 1m1")  # 5 + 4 x 2
    assert (field.steps("1t1"), field.steps("1m1")) == (0, 3)
