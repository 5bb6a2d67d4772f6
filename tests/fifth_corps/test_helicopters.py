"""Attack helicopters (12), on the map and off it (35.32, 36.22)."""

import pytest

from engine.fifth_corps import sky
from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.skies import new_turn, position, strengths


@pytest.mark.rule("12.11")
def test_a_helicopter_supports_within_its_range_and_no_farther():
    field = position("R29 2021, AH20 2040, AH39 2041", "U236 2020")
    field.give(PACT, "attack 2020 prepared R29")
    assert field.refused(PACT, "fire AH39") == "12.11"
    field.give(PACT, "fire AH20", "done", dice=[1])
    assert strengths(field.events(Fought)[0].attack) == {"R29": 13, "AH20": 3}


@pytest.mark.rule("12.12")
def test_a_helicopter_under_attack_defends_with_1_and_its_stack_may_not_retreat():
    field = position("R29 2021", "G134 2020, G3 2020")
    field.give(NATO, "standing retreat always")
    fought = field.attack(PACT, "2020 prepared R29", die=1)
    assert (strengths(fought.defense), fought.result) == ({"G134": 3, "G3": 1}, (1, 2))
    assert (field.unit("G134").hex, field.level("G134"), field.level("G3")) == (2020, 2, 3)


@pytest.mark.rule("12.12")
def test_a_lone_helicopter_takes_its_whole_result_and_no_point_for_firing():
    field = position("TB20 2021", "G3 2020")
    field.give(NATO, "standing retreat always")
    fought = field.attack(PACT, "2020 prepared TB20", die=1)
    assert (strengths(fought.defense), fought.result) == ({"G3": 1}, (1, 3))
    assert (field.unit("G3").hex, field.level("G3")) == (2020, 3)


@pytest.mark.rule("12.12")
def test_a_helicopter_under_attack_does_not_support_its_own_hex_even_in_a_city():
    field = position("R29 2021", "G134 2020, G3 2020, AH11 2010", ground={"terrain": {"city": "2020"}})
    field.give(NATO, "standing helicopters ask")
    field.give(PACT, "attack 2020 prepared R29", "done")
    assert field.refused(NATO, "fire G3") == "12.12"


@pytest.mark.rule("12.13")
def test_a_helicopter_in_an_enemy_zone_gives_no_support_even_against_that_enemy():
    field = position("R29 2021, AH20 2019", "U236 2020")
    field.give(PACT, "attack 2020 prepared R29")
    assert field.refused(PACT, "fire AH20") == "12.13"


@pytest.mark.rule("12.14")
def test_pact_helicopters_support_a_march_attack_from_a_stack_but_release_nothing():
    field = position("R29 2021, T15 2030, AH20 2030", "U236 2020", armies=({"chemicals": [2]}, {}))
    field.give(PACT, "attack 2020 march mobile R29")
    assert field.refused(PACT, "chemicals AH20") == field.refused(PACT, "smoke AH20") == "12.14"
    field.give(PACT, "fire AH20", "done", dice=[1])
    assert strengths(field.events(Fought)[0].attack)["AH20"] == 1  # 8.71


@pytest.mark.rule("11.61")
def test_a_helicopters_strength_is_not_multiplied():
    field = position("R29 2021, AH20 2030", "U236 2020")
    field.give(PACT, "attack 2020 prepared R29")
    assert field.refused(PACT, "fire AH20 2") == "11.61"


@pytest.mark.rule("12.14")
def test_a_divisional_helicopter_helps_only_its_own_nation_and_earns_no_shift():
    field = position("R29 2021", "G134 2020, U503 2010, AH11 2011")
    field.give(PACT, "done")
    field.give(NATO, "attack 2021 prepared G134")
    assert field.refused(NATO, "fire U503") == "11.24"
    field.give(NATO, "fire AH11", "done", dice=[1])
    assert field.events(Fought)[0].shifts == []


@pytest.mark.rule("helicopter-fps")
@pytest.mark.parametrize(("die", "level"), [(1, 2), (2, 1)])
def test_a_supporting_helicopter_gains_the_attackers_result_and_one_more(die, level):
    field = position("R29 2021, AH20 2030", "U236 2020")
    field.attack(PACT, "2020 prepared R29", "fire AH20", die=die)
    assert (field.level("AH20"), field.unit("AH20").flipped) == (level, False)


@pytest.mark.rule("helicopter-fps")
def test_a_helicopter_that_helps_a_defense_gains_what_is_left_after_the_retreat():
    field = position("R29 2021, RG20 2021", "G134 2020, AH11 2010")
    field.give(NATO, "standing helicopters ask", "standing retreat ask")
    field.give(PACT, "attack 2020 prepared R29", "fire RG20", "done")
    field.give(NATO, "fire AH11")
    assert field.game.decision(NATO).forfeits() == []
    field.give(NATO, "done", dice=[1])
    assert field.events(Fought)[0].result == (1, 2)
    field.give(NATO, "retreat 2019")
    assert (field.level("G134"), field.level("AH11"), field.unit("AH11").hex) == (1, 2, 2010)


@pytest.mark.rule("helicopter-fps")
def test_a_helicopter_at_5_flies_no_more_and_one_at_4_can_be_destroyed():
    field = position("R29 2021, AH20:4 2030, AH39:5 2031", "U236 2020")
    field.give(PACT, "attack 2020 prepared R29")
    assert field.refused(PACT, "fire AH39") == "11.33"
    field.give(PACT, "fire AH20")
    assert any("AH20" in warning for warning in field.game.decision(PACT).forfeits())
    field.give(PACT, "done", dice=[1])
    assert field.game.state.tallies[PACT].lost == ["AH20"]


@pytest.mark.rule("helicopter-fps")
def test_a_helicopter_gains_a_point_for_moving_and_sheds_only_one_a_turn_and_only_in_supply():
    field = position("AH20:2 2030", "AH11:3 0203, G3:3 2010")
    field.give(PACT, "move AH20 2029", "halt")
    assert field.level("AH20") == 3
    new_turn(field)
    assert [field.level(id) for id in ("AH20", "AH11", "G3")] == [2, 2, 3]


@pytest.mark.parametrize(("level", "flies"), [(0, True), (4, False)])
def test_the_standing_order_sends_a_helicopter_only_if_it_will_survive(level, flies):
    field = position("R29 2021", f"G134 2020, G3:{level} 2010")
    field.give(NATO, "standing helicopters wise")
    assert ("G3" in strengths(field.attack(PACT, "2020 prepared R29", die=1).defense)) == flies


def test_a_defender_is_warned_of_a_helicopter_that_the_result_could_destroy():
    field = position("R29 2021", "G134 2020, AH11:4 2010")
    field.give(NATO, "standing helicopters ask")
    field.give(PACT, "attack 2020 prepared R29", "done")
    field.give(NATO, "fire AH11")
    (warning,) = field.game.decision(NATO).forfeits()
    assert warning.startswith("AH11 is destroyed on 4 in 6")


def off_map(pact, nato, allowed=True, **extra):
    force = {"units": ["AH20", "AH39"], "enter": "east edge", "off_map": allowed}
    return position(pact, nato, later=([force], ()), **extra)


def stationed(pact, nato, **extra):
    field = off_map(pact, nato, **extra)
    field.give(PACT, "station AH20", "station AH39", "done")
    return field


@pytest.mark.rule("35.32", "36.22")
def test_a_helicopter_off_the_map_supports_within_20_hexes_of_the_east_edge():
    field = stationed("R29 2030, R67 1029", "U236 2029, U336 1028")
    assert field.level("AH20") == 0
    field.give(PACT, "attack 1028 prepared R67")
    assert field.refused(PACT, "fire AH20") == "35.32"
    field.give(PACT, "cancel")
    assert strengths(field.attack(PACT, "2029 prepared R29", "fire AH20", die=1).attack)["AH20"] == 3
    assert field.level("AH20") == 2


@pytest.mark.rule("36.22")
def test_a_helicopter_off_the_map_stays_there_for_good_and_recovers():
    field = stationed("R29 2030", "U236 2029", armies=({"supplied_until": 0}, {}))
    field.attack(PACT, "2029 prepared R29", "fire AH20", die=1)
    new_turn(field)
    assert field.asked() == (PACT, "operate")
    assert field.refused(PACT, "move AH20 0148") == "36.22"
    assert (field.level("AH20"), field.game.state.tallies[PACT].missed) == (1, [])


@pytest.mark.rule("36.22")
def test_the_choice_is_not_offered_again_in_natos_initial_phase():
    field = stationed("R29 2030", "U236 1010")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "operate")


@pytest.mark.rule("36.22")
def test_the_choice_is_not_offered_again_in_the_pacts_later_phases():
    field = stationed("R29 2030", "U236 1010")
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "done")
    assert field.asked() == (PACT, "operate")


@pytest.mark.rule("35.32")
def test_each_helicopter_chooses_for_itself_and_only_where_the_scenario_allows():
    field = off_map("R29 2030", "U236 1010")
    field.give(PACT, "station AH20", "station AH39", "recall AH39", "done")
    assert [column.attached for column in field.game.state.columns] == [["AH39"]]
    assert off_map("R29 2030", "U236 1010", allowed=False).asked() == (PACT, "columns")


@pytest.mark.rule("13.37")
def test_a_helicopter_off_the_map_carries_nobody():
    field = stationed("PA1 2047", "U236 1010")
    field.give(PACT, "convert PA1")
    assert field.refused(PACT, "lift AH20 AM1 2045") == "13.37"


def test_the_enemy_is_told_of_each_helicopter_off_the_map_and_of_its_level():
    view = stationed("R29 2030", "U236 1010").game.view(NATO)
    assert sky.lines(view)[1:] == ["AH20 is off the map, at 0 FP", "AH39 is off the map, at 0 FP"]
