"""What terrain does to combat (10.2, 10.3)."""

import pytest

from tests.mechwar77.fire import ON_TARGET, attacks, working
from tests.mechwar77.positions import position


def modifier(target="T62 1013", firer="M60 1010", plot="301 DF 1013", **ground):
    return working(firer, target, plot, **ground).modifier


def shelled(target, pattern, **ground):
    field = position("M106 1010", target, **ground)
    field.turn([f"211 IF 1013 {pattern}"], later=[ON_TARGET, 1])
    return attacks(field)[0].working.modifier


@pytest.mark.rule("10.21", "10.23")
@pytest.mark.parametrize(("kind", "die"), [("woods", -2), ("town", -3), ("hilltop", -3)])
def test_a_hex_takes_the_same_off_the_die_from_every_direction(kind, die):
    posts = ("1010", "1016", "1213", "0812")
    assert {modifier(firer=f"M60 {post}", terrain={kind: "1013"}) for post in posts} == {die}


@pytest.mark.rule("10.21")
def test_cover_moves_the_result_up_the_table():
    results = []
    for terrain in ({}, {"woods": "1013"}, {"town": "1013"}):
        field = position("M60 1010", "T62 1013", terrain=terrain)
        field.plot(["301 DF 1013"], dice=[5])
        results.append(attacks(field)[0].result)
    assert results == ["D2", "D1", "(P)"]


@pytest.mark.rule("10.23")
def test_streams_roads_and_the_firers_own_ground_give_no_cover():
    ground = {"hexsides": {"stream": "1012/1013", "crest": "1010/1011"}, "roads": {"lane": "1012 1013"}}
    assert modifier(terrain={"woods": "1010"}, **ground) == 0


@pytest.mark.rule("10.22")
def test_terrain_does_not_shelter_a_hard_target_from_a_tight_pattern():
    assert shelled("T62 1013, position 1013", "T", terrain={"town": "1013"}) == 0
    assert shelled("Inf 1013", "T", terrain={"town": "1013"}) == -3


@pytest.mark.rule("10.22")
@pytest.mark.parametrize("pattern", ["T", "L"])
def test_a_crest_never_shelters_from_h_fire(pattern):
    crest = {"hexsides": {"crest": "1012/1013"}}
    assert shelled("Inf 1013", pattern, **crest) == 0
    assert modifier("Inf 1013", "M106 1010", f"211 DF 1013 {pattern}", **crest) == 0


@pytest.mark.rule("10.23", "10.24", "10.32")
@pytest.mark.parametrize("hexside", ["1012/1013", "1013/1012"])
@pytest.mark.parametrize("kind", ["crest", "embankment"])
def test_a_crest_shelters_either_side_but_only_from_fire_that_crosses_it(kind, hexside):
    assert modifier(hexsides={kind: hexside}) == -2
    assert modifier(firer="M60 1016", hexsides={kind: hexside}) == 0


@pytest.mark.rule("10.24", "10.31")
@pytest.mark.parametrize(("lower_then_upper", "die"), [("1013/1012", -2), ("1012/1013", 0)])
def test_a_slope_shelters_only_the_hex_below_it(lower_then_upper, die):
    assert modifier(hexsides={"slope": lower_then_upper}) == die


@pytest.mark.rule("10.23")
@pytest.mark.parametrize("hexside", ["1110/1210", "1111/1210"])
def test_fire_that_enters_at_a_corner_meets_the_better_of_the_two_hexsides(hexside):
    assert modifier("T62 1210", plot="301 DF 1210", hexsides={"crest": hexside}) == -2


BOTH = {"terrain": {"woods": "1013"}, "hexsides": {"crest": "1012/1013"}}


@pytest.mark.rule("10.25")
def test_example_16_woods_and_a_crest_give_one_benefit():
    assert modifier("Inf 1013", **BOTH) == -2


@pytest.mark.rule("10.25")
def test_example_17_against_h_fire_the_woods_count_and_the_crest_does_not():
    worked = working("M106 1010", "Inf 1013", "211 DF 1013", **BOTH)
    assert (worked.cover, worked.modifier) == ("woods", -2)


@pytest.mark.rule("10.25")
def test_the_greatest_benefit_is_the_one_that_counts():
    assert modifier(terrain={"woods": "1013", "hilltop": "1013"}) == -3
    assert modifier("T62 1013, position 1013", **BOTH) == -4
