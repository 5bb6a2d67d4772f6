"""City control (15), bridge destruction (16) and improved positions (17)."""

import pytest

from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.fighting import BEST, LEVEL, WORST, country, nato_mission, pact_mission, volleys
from tests.air_and_armor.marked_positions import advanced, mark, markers, mission, until
from tests.air_and_armor.positions import position

CITY = country({"city": "2013"})
BRIDGE = "2012/2013"
BRIDGES = country(rivers={"river": f"{BRIDGE} 2015/2016"}, roads="2011 2012 2013 2014 2015 2016")
QUIET = ["defense hold"]


@pytest.mark.rule("15.2")
def test_the_pact_takes_a_city_hex_by_a_hit_and_an_advance_and_may_then_pass_through():
    field = pact_mission(
        "112a 2012, 117a 2011", "1m1 5020", "hasty 112a 2013", plots=["117 march"], ground=CITY
    )
    assert field.refused(PACT, "move 112a 2013") == "15.2"
    field.give(PACT, "done", dice=[LEVEL])
    assert field.game.nato_city(2013)

    field.give(PACT, "advance 112a", "done", "march 117a", "move 117a 2012 2013 2014")
    assert (field.game.state.pact_cities, field.unit("117a").hex) == ([2013], 2014)


@pytest.mark.rule("15.2")
@pytest.mark.parametrize(("nato", "die"), [("1m1 5020", 4), ("1m1 2013", BEST)])
def test_a_city_is_not_taken_without_a_hit_or_while_nato_is_in_it(nato, die):
    field = pact_mission("112a 2012", nato, "hasty 112a 2013", theirs=QUIET, ground=CITY)
    field.give(PACT, "done", dice=[die])

    assert (field.game.state.mission, field.game.state.pact_cities) == (None, [])


@pytest.mark.rule("15.3")
def test_a_city_stays_the_pacts_when_it_leaves_until_any_nato_unit_passes_through():
    field = pact_mission("112a 2013", "1hq 2015", "march 112a", ground=CITY)
    field.give(PACT, "move 112a 2008", "done", "done")
    assert field.game.state.pact_cities == [2013]

    field.give(NATO, "activate 1/3m", "march 1hq", "move 1hq 2014 2013 2113")
    assert field.game.state.pact_cities == []


@pytest.mark.rule("16.1")
def test_after_a_mission_nato_has_one_try_at_any_bridges_and_fails_on_a_one():
    field = position("112a 5020", "1m1 3010", ground=BRIDGES)
    field.activate("1/3m")
    assert field.refused(NATO, f"blow {BRIDGE}") == "16.1"

    field.give(NATO, "march 1m1", "done", "blow all", dice=[1, 2])
    assert field.game.bridges() == [BRIDGE]
    field.skip_to("Planning")
    field.activate("1/3m")
    field.give(NATO, "march 1m1", "done")
    assert field.refused(NATO, f"blow {BRIDGE}") == "16.1"


@pytest.mark.rule("16.1")
def test_a_bridge_that_the_pact_has_once_reached_has_no_charges():
    field = pact_mission("112a 2011", "1m1 3010", "march 112a", ground=BRIDGES)
    field.give(PACT, "move 112a 2012 2011 2010", "done")
    assert field.refused(PACT, "blow 2015/2016") == "16.1"
    field.give(PACT, "done")
    field.give(NATO, "activate 1/3m", "march 1m1", "done")
    assert field.refused(NATO, f"blow {BRIDGE}") == "16.1"

    field.give(NATO, "blow all", dice=[LEVEL])
    assert field.game.bridges() == [BRIDGE]


@pytest.mark.rule("16.2")
def test_six_hits_in_one_attack_from_either_end_destroy_a_bridge():
    nato = "1t1 2012, 1t2 2013, 1t3 2011, 1m1:4 2012"
    field = nato_mission("112a 5020", nato, f"hasty 1t1 1t2 1t3 {BRIDGE}", ground=BRIDGES, command=(0, 4))
    field.give(NATO, "done", dice=[4])
    assert (volleys(field), field.game.state.blown) == ([("offensive", 2012, 12)], [])

    field.give(NATO, f"hasty 1m1 {BRIDGE}", "done", dice=[LEVEL])
    assert field.game.state.blown == [BRIDGE]


@pytest.mark.rule("16.2")
def test_hits_on_a_bridge_do_not_add_up_and_spare_the_enemy_at_its_end():
    pact, orders = "39dtb1:2 2012, 117a:3 2012", {"plots": ["117 hasty"], "theirs": QUIET}
    field = pact_mission(pact, "1m1 2013", f"hasty 39dtb1 {BRIDGE}", ground=BRIDGES, **orders)
    field.give(PACT, "done", f"hasty 117a {BRIDGE}", "done", dice=[7, 7])

    assert (len(volleys(field)), field.game.state.blown, field.steps("1m1")) == (2, [], 1)


@pytest.mark.rule("16.2")
def test_guns_in_range_of_either_end_join_an_attack_on_a_bridge():
    pact = "112a 2012, 39art1:2 2024, 39art2 2025, 39mn 2020"
    field = pact_mission(pact, "1m1 5020", f"hasty 112a {BRIDGE}", ground=BRIDGES)
    field.give(PACT, "done")
    assert field.refused(PACT, "support 39art2") == "13.41"

    field.give(PACT, "support 39art1", "done", dice=[7])
    assert field.game.state.blown == [BRIDGE]


@pytest.mark.rule("17.3")
@pytest.mark.parametrize(("answer", "left"), [("raze", []), ("done", [2013])])
def test_a_player_may_remove_a_position_as_he_moves_out(answer, left):
    field = nato_mission("112a 5020", "1m1 2013", "march 1m1", ours=["position ask"], dug=[2013])
    field.give(NATO, "move 1m1 2016", answer)

    assert (field.game.state.positions, field.unit("1m1").hex) == (left, 2016)


@pytest.mark.rule("17.3")
def test_by_default_a_position_is_razed_on_a_retreat_and_kept_on_a_move():
    moved = nato_mission("112a 5020", "1m1 2013", "march 1m1", dug=[2013])
    moved.give(NATO, "move 1m1 2016")
    driven = pact_mission(
        "112a 2012", "1m1 2013", "hasty 112a 2013", theirs=[*QUIET, "retreat always"], dug=[2013]
    )
    driven.give(PACT, "done", dice=[LEVEL])

    assert (moved.game.state.positions, driven.game.state.positions) == ([2013], [])


@pytest.mark.rule("17.4")
@pytest.mark.parametrize(("steps", "left"), [(1, []), (2, [2013])])
def test_a_position_goes_with_the_last_step_in_it(steps, left):
    field = pact_mission("112a:3 2012", f"1m1:{steps} 2013", "hasty 112a 2013", theirs=QUIET, dug=[2013])
    field.give(PACT, "done", dice=[LEVEL])

    assert (field.steps("1m1"), field.game.state.positions) == (steps - 1, left)


@pytest.mark.rule("17.5", "17.2")
def test_a_position_shelters_whoever_holds_it():
    orders = [*QUIET, "retreat always", "position keep"]
    field = pact_mission("112a:4 2012", "1t1 2013, 1t2:4 2016", "hasty 112a 2013", theirs=orders, dug=[2013])
    field.give(PACT, "done", "advance 112a", "done", "done", "standing defense hold", dice=[WORST])
    field.give(NATO, "activate 1/3m", "hasty 1t2 2013", "move 1t2 2014", "done", dice=[LEVEL])

    assert field.steps("112a") == 2  # 12 hits, at 5 a step instead of 3


@pytest.mark.rule("15.3")
def test_the_log_has_a_unit_enter_a_city_before_it_has_the_city_change_hands():
    field = position("112a 5020", "1t1 2011", ground=CITY)
    field.game.state.pact_cities.append(2013)
    field.activate("1/3m")
    field.give(NATO, "march 1t1", "move 1t1 2012 2013 2014")

    cases = [event.cites() for event in field.events(eye=NATO) if event.text()]
    assert cases[-3:] == ["8.11", "15.3", "8.11"]


@pytest.mark.rule("17.3", "19.33")
def test_a_position_may_be_razed_by_a_unit_that_leaves_the_map_from_it():
    armies = ({}, {"exit": "west edge"})
    orders = ["position ask"]
    field = nato_mission(
        "112a 5020", "1m1 2034, 1m2 2020", "march 1m1", ours=orders, dug=[2034], armies=armies
    )
    field.give(NATO, "move 1m1 exit", "raze")

    assert (field.game.state.positions, field.steps("1m1")) == ([], 0)


def flown_from_a_position(nato):
    """The only step in 3020 is about to be shot down."""
    field = advanced("207a 3020, 39mn 3021, 112a 3120", nato, support=({"transport": 3}, {}))
    mark(field, positions=[3020]).give(PACT, "standing position ask")
    mission(field, "39g 207", "march 207a", "207 march").give(PACT, "fly 207a 3008", dice=[10, 10])
    assert field.steps("207a") == 0
    return field


@pytest.mark.rule("17.3", "17.4", "30.12")
@pytest.mark.parametrize(("answer", "left"), [("raze", []), ("done", [3020])])
def test_a_unit_that_is_shot_down_at_its_destination_had_left_its_position(answer, left):
    field = flown_from_a_position("1t1:9 3010")
    assert (field.asked(), field.game.state.positions) == ((PACT, "position"), [3020])

    field.give(PACT, answer)
    assert field.game.state.positions == left


@pytest.mark.rule("17.4", "30.12")
def test_a_unit_that_is_shot_down_as_it_takes_off_is_lost_with_its_position():
    field = flown_from_a_position("1t1:9 3018")
    assert (field.asked(), field.game.state.positions) == ((PACT, "move"), [])


def test_both_sides_see_a_marker_on_a_city_hex_that_the_pact_controls():
    field = position("112a 2013", "1t1 4010", ground=country({"city": "2013 2020"}))
    for eye in (PACT, NATO):
        assert [markers(field, eye, hex) for hex in (2013, 2020)] == [[("control",)], []]


def fortifying(policy):
    """NATO may place two positions a turn. The Pact is in 3020, and far behind in 3001."""
    version = {"standard": {"positions": [2]}, "options": {"standard-rules": "on"}}
    nato = "1hq 3018, 1t1 3017, 3art1 3017, 1t2 3015, 1t3 3011"
    field = position("112a 3020, 117a 3001", nato, rules="advanced", **version)
    field.give(NATO, f"standing fortify {policy}")
    return field


def test_the_standing_order_digs_in_the_fighting_units_nearest_the_enemy():
    field = fortifying("nearest")
    field.skip_to("Planning")
    assert sorted(field.game.state.positions) == [3015, 3017]


def test_a_player_who_stops_digging_is_warned_of_the_positions_that_he_has_left():
    field = until(fortifying("ask"), NATO, "fortify")
    assert field.game.decision(NATO).forfeits() == ["2 improved positions not placed"]
