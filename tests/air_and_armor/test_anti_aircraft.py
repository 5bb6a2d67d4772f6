"""SAM and flak (24)."""

import pytest

from engine.air_and_armor import antiair, support
from engine.air_and_armor.events import AirCalled, HitChecked, ShotAt
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.support import Flight
from tests.air_and_armor.supported import NIGHT, fires, striking


def bombing(sam, dice, order="bombing high", nato="1t1:3 3010, 1t2 4010", **extra):
    """Four Su-17 steps, of defense 4 at high altitude, attack with nobody to spot for them."""
    field = striking("112a 3020", nato, ours={"sam": sam}, **extra)
    field.give(PACT, "strike 3010 air", f"aircraft {order}", dice=[1, *dice])
    return field


@pytest.mark.rule("24.12")
def test_sams_fire_at_high_altitude_and_flak_at_low():
    assert bombing(4, [1, 1]).events(ShotAt)[0].modifiers["SAM"] == 4
    assert bombing(4, [1, 1], "standoff high 3014").events(ShotAt)[0].modifiers["SAM"] == 4
    assert bombing(4, [1, 1], "bombing low").events(ShotAt)[0].modifiers == {"flak": 1, "night": 0}


@pytest.mark.rule("24.13")
@pytest.mark.parametrize(
    ("nato", "flak"),
    [
        ("1t1:2 3010", 0),
        ("1t1:2 3010, 1m1:3 3012, 1m2:4 3013", 1),
        ("1t1:2 3010, 1m1:1 3012, 1hq 3011, 3mn 3008", 4),
    ],
)
def test_flak_is_totalled_within_two_hexes_and_fires_even_at_nothing(nato, flak):
    assert bombing(0, [1, 1], "bombing low", nato).events(ShotAt)[0].modifiers["flak"] == flak


@pytest.mark.rule("24.13")
def test_pact_steps_count_a_half_and_out_of_range_there_is_no_fire():
    field = striking("112a:5 3020, 39fwd 3021, 117a 5020", "1t1 3010", "1/3m")
    field.give(NATO, "strike 3020 ah-64", "helicopter ah-64 1 gunnery 3020", dice=[1, 1])
    field.give(NATO, "strike 5020 ah-64", "helicopter ah-64 1 standoff", dice=[1])
    assert [event.modifiers["flak"] for event in field.events(ShotAt)] == [4]


@pytest.mark.rule("24.13")
def test_the_owner_may_claim_less_flak_than_he_has():
    field = striking("112a 3020", "1m1:9 3010")
    field.give(NATO, "standing flak ask")
    field.give(PACT, "strike 3010 mi-24", "helicopter mi-24 2 gunnery")
    assert field.refused(NATO, "claim 4") == field.refused(NATO, "claim ²") == "24.13"
    field.give(NATO, "claim 1", dice=[8, 1])
    assert field.events(ShotAt, PACT)[0].text().endswith("die 8 +1 (flak) = 9 -> no effect")


def test_a_lone_dummy_fires_flak_and_the_safest_hex_goes_by_what_is_known():
    hexes = set()
    for near, far in ((9, 0), (1, 8)):
        field = striking("112a 3020", f"1m1:{near} 3009, 1m2:{far} 3011, 1t1 3010")
        field.give(PACT, "strike 3010 mi-24", "helicopter mi-24 2 standoff", dice=[1, 1])
        hexes.add(field.events(ShotAt)[0].hex)
    assert len(hexes) == 1
    assert bombing(0, [1, 1], "bombing low", "1m1 5010, 1m2:0 3010").events(ShotAt)[0].modifiers["flak"] == 0


@pytest.mark.rule("24.15")
def test_flak_is_shared_between_a_helicopter_and_aircraft_by_whole_steps():
    field = striking("112a:2 3020, 39fwd 3021, 117a:2 3022", "1t1 3010", "1/3m")
    field.give(PACT, "standing flak ask")
    field.give(NATO, "strike 3020 air ah-64", "helicopter ah-64 1 gunnery 3019", dice=[1])
    assert field.game.decision(PACT).step.hexes == [3020, 3019]
    for claim in ("4 1", "0 4", "3 2"):
        assert field.refused(PACT, f"claim {claim}") == "24.15"
    assert sorted(antiair.allotments(field.game, PACT, [3020, 3019]))[-1] == (4, 0)
    field.give(PACT, "claim 2 2", dice=[1, 1, 1])
    assert [(each.target, each.modifiers["flak"]) for each in field.events(ShotAt)] == [
        ("A-10", 2),
        ("AH-64", 2),
    ]


@pytest.mark.rule("24.21", "24.4", "24.22", "24.24")
@pytest.mark.parametrize(
    ("roll", "aborted", "check"), [(9, 0, 0), (10, 1, 0), (11, 1, 1), (12, 2, 1), (15, 2, 1), (16, 3, 1)]
)
def test_the_table_aborts_steps_which_then_do_not_fire(roll, aborted, check):
    field = bombing(6, [roll - 6, *[1] * check, 1])
    assert len(field.events(HitChecked)) == check
    assert fires(field, "strike")[0].total == 2 * (4 - aborted)


@pytest.mark.rule("24.4")
def test_night_takes_one_from_the_roll():
    assert bombing(6, [4, 1], first_turn=NIGHT).events(ShotAt)[0].aborted == 0


@pytest.mark.rule("24.22", "24.23")
@pytest.mark.parametrize(("check", "lost"), [(6, 0), (7, 1)])
def test_aborted_helicopters_rearm_and_a_check_above_their_defense_kills_one_of_them(check, lost):
    field = striking("112a 3020", "1m1:9 3010")
    field.give(PACT, "strike 3010 mi-24", "helicopter mi-24 1 gunnery", dice=[10, check])
    assert support.helicopters(field.game, PACT)["Mi-24"] == Flight(5, 0, 1 - lost, lost)
    assert not fires(field, "strike")
    assert not field.game.state.tallies[PACT].air_hits
    field.skip_to("Planning")
    assert support.helicopters(field.game, PACT)["Mi-24"].ready == 6 - lost


@pytest.mark.rule("24.23", "24.32", "24.33")
def test_each_aircraft_step_lost_takes_one_from_later_air_calls():
    field = bombing(6, [5, 5, 1])
    assert field.game.view(NATO).state.tallies[PACT].air_hits == 1
    field.give(PACT, "strike 4010 air", dice=[6])
    assert field.events(AirCalled)[-1].text() == "Pact air call: die 6 -1 (air hits) = 5 -> 4 steps of Su-25"


def test_the_odds_are_those_of_the_dice():
    view = striking("112a 3020", "1t1 3010").game.view(PACT)
    assert antiair.odds(view, 3, 6) == pytest.approx((0.4, 0.12, 0.6))
    assert antiair.odds(view, None, 6) == (0, 0, 0)


@pytest.mark.rule("24.15")
def test_flak_that_its_owner_does_not_share_out_all_goes_at_the_larger_target():
    field = striking("112a:2 3020, 39fwd 3021, 117a:2 3022", "1t1 3010", "1/3m")
    field.give(PACT, "standing flak ask")
    field.give(NATO, "strike 3020 air ah-64", "helicopter ah-64 1 gunnery 3019", dice=[1])
    assert field.refused(PACT, "claim 2 rest") == "24.15"
    field.give(PACT, "done", dice=[1, 1, 1])
    assert {each.target: each.modifiers["flak"] for each in field.events(ShotAt)} == {"A-10": 4, "AH-64": 0}
