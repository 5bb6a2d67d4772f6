"""Helicopters (23)."""

import pytest

from engine.air_and_armor import retreat, support
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.support import Flight
from tests.air_and_armor.marked_positions import mark
from tests.air_and_armor.supported import NIGHT, attacking, fires, striking

PACT_UNITS = "112a:6 3011, 39mn 3015"


def offensive(nato="1t1:2 3010", *standing, pact=PACT_UNITS, **extra):
    """At the Pact's Offensive Helicopter Step, NATO having held its fire."""
    field = attacking(pact, nato, "defense hold", *standing, **extra)
    field.give(PACT, "done")
    assert field.asked() == (PACT, "helicopter")
    return field


def defensive(pact=PACT_UNITS, nato="1t1:2 3010", **extra):
    field = attacking(pact, nato, "helicopters ask", "defense ask", **extra)
    field.give(PACT, "done")
    return field


def hind(field):
    return support.helicopters(field.game.view(NATO), PACT)["Mi-24"]


@pytest.mark.rule("23.11", "23.12", "23.13", "23.14")
def test_steps_fly_in_any_grouping_once_a_turn_and_are_ready_again_after_bookkeeping():
    more = [{"turn": 2, "helicopters": {"Mi-24": 2}}]
    field = striking("112a 3020", "1t1:2 3010, 1t2:2 4010, 1t3:2 5010", later=(more, ()))
    assert hind(field) == Flight(6, 0, 0, 0)
    field.give(PACT, "strike 3010 mi-24", "helicopter mi-24 4 gunnery", dice=[1, 1])
    assert hind(field) == Flight(2, 0, 4, 0)
    field.give(PACT, "strike 4010 mi-24")
    assert field.refused(PACT, "helicopter mi-24 3 gunnery") == "23.13"
    field.give(PACT, "helicopter mi-24 2 gunnery", dice=[1, 1])
    assert field.refused(PACT, "strike 5010 mi-24") == "23.13"
    field.skip_to("Planning")
    assert hind(field) == Flight(8, 0, 0, 0)
    assert "Pact combat support: Mi-24 steps +2" in [event.text() for event in field.events(eye=NATO)]


@pytest.mark.rule("23.21", "23.23", "23.25", "23.31")
def test_one_helicopter_of_any_size_joins_offensive_fire_even_from_the_enemys_hex():
    field = offensive("1t1:4 3010", "flak ask")
    field.give(PACT, "helicopter mi-24 5 gunnery 3010")
    assert field.game.view(NATO).picture()[3010][-1].marks == ("Mi-24", "5 steps", "gunnery")
    field.refused(PACT, "helicopter mi-24 1 gunnery 3010")
    field.give(NATO, "done", dice=[1, 5])
    assert fires(field, "offensive")[0].total == 18 + 15


@pytest.mark.rule("23.26", "23.27", "23.28")
def test_standoff_mode_reaches_farther_from_the_objective_and_fires_less():
    field = offensive("1t1:2 3010, 1t2 3016")
    for order in ("gunnery 3011", "standoff 3013", "gunnery 3016"):
        assert field.refused(PACT, f"helicopter mi-24 4 {order}") == "23.27"
    field.give(PACT, "helicopter mi-24 4 standoff 3012", dice=[1, 1])
    assert fires(field, "offensive")[0].total == 18 + 8


@pytest.mark.rule("23.22")
def test_only_nato_defends_with_helicopters_and_only_against_an_objective():
    assert defensive().asked() == (NATO, "defensive helicopter")

    field = attacking("112a:6 3012, 39mn 3015", "1t1:2 3010", "helicopters ask", "defense ask", objective="")
    field.give(PACT, "move 112a 3011", "done")
    assert field.asked() == (NATO, "defend")

    field = striking(PACT_UNITS, "1t1:2 3010", "1/3m")
    field.give(PACT, "standing helicopters ask", "standing defense ask")
    field.give(NATO, "done", "hasty 1t1 3011", "done")
    assert field.asked() == (PACT, "defend")


@pytest.mark.rule("23.24")
def test_a_helicopter_serves_only_its_own_nationality():
    field = defensive(nato="35t1:2 3010, 1t1 3110")
    assert field.refused(NATO, "helicopter ah-64 2 gunnery") == "23.24"
    field.give(NATO, "helicopter pah-1 2 gunnery", dice=[1])

    field = striking(PACT_UNITS, "1t1:2 3010", "1/3m")
    field.give(PACT, "standing defense hold")
    field.give(NATO, "done", "hasty 1t1 3011", "done")
    assert field.refused(NATO, "helicopter pah-1 2 gunnery") == "23.24"
    assert field.game.decision(NATO).choices(["helicopter"]) == ["ah-64"]


@pytest.mark.rule("23.29", "24.24")
def test_flak_meets_a_helicopter_and_aborted_steps_do_not_fire():
    field = offensive("1t1:3 3010")
    field.give(PACT, "helicopter mi-24 4 gunnery", dice=[9, 1])
    assert fires(field, "offensive")[0].total == 18 + 9


@pytest.mark.rule("23.31", "23.34", "23.28")
def test_a_defending_helicopter_may_fire_alone_and_split_and_then_goes_home():
    field = defensive("112a:4 3011, 112b:4 3109, 39mn 3015")
    assert field.refused(NATO, "helicopter ah-64 5 gunnery 3007") == "23.27"
    field.give(NATO, "helicopter ah-64 5 gunnery 3010", dice=[1])
    assert field.refused(NATO, "fire ah-64 3011 5 3109") == "11.83"
    field.give(NATO, "hold 1t1", "fire ah-64 3011 2 3109", "done", dice=[1, 1])
    assert [(fire.target, fire.total) for fire in fires(field, "defensive")] == [([3011], 8), ([3109], 12)]
    assert field.asked() == (PACT, "helicopter")
    assert support.helicopters(field.game, NATO)["AH-64"] == Flight(1, 0, 5, 0)


def test_a_defending_helicopter_fires_only_within_its_range():
    field = defensive("112a:4 3011, 112b:4 3009, 39mn 3015")
    field.give(NATO, "helicopter ah-64 2 gunnery 3012", dice=[1])
    assert field.refused(NATO, "fire ah-64 3009") == "23.27"


@pytest.mark.rule("23.28", "23.31")
def test_a_defending_helicopter_fires_at_active_units_that_no_defender_is_next_to():
    field = defensive("112a:4 3011, 112b:4 3013, 117a:3 3014, 39mn 3020")
    assert field.game.view(NATO).units["112b"].veiled
    field.give(NATO, "helicopter ah-64 5 gunnery 3014", dice=[1])
    assert field.refused(NATO, "fire ah-64 3014") == "11.82"
    assert field.refused(NATO, "fire 1t1 3013") == "11.22"
    field.give(NATO, "hold 1t1", "fire ah-64 3013", "done", dice=[5])
    assert [(fire.target, fire.total) for fire in fires(field, "defensive")] == [([3013], 20)]
    assert field.steps("112b") == 1
    field.give(PACT, "done", dice=[1])
    assert field.game.view(NATO).units["112b"].veiled


@pytest.mark.rule("23.22", "23.28")
@pytest.mark.parametrize("steps", [(1, 8), (8, 1)])
def test_a_helicopter_meets_an_attack_that_falls_short_and_hidden_steps_do_not_aim_it(steps):
    field = defensive("112a:{} 3013, 112b:{} 3015, 39mn 3020".format(*steps))
    field.give(NATO, "helicopter ah-64 5 gunnery 3014", dice=[1])
    field.give(NATO, "done", dice=[5])
    assert [fire.target for fire in fires(field, "defensive")] == [[3013]]


@pytest.mark.rule("23.32", "23.33")
@pytest.mark.parametrize(
    ("formation", "name", "terrain", "turn", "strength"),
    [
        ("1/3m", "ah-64", {"city": "3021"}, 1, 16),
        ("1/3m", "ah-64", {"town": "3020"}, 1, 8),
        ("1/3m", "ah-64", {}, NIGHT, 16),
        ("35", "pah-1", {}, NIGHT, 4),
        ("39g", "mi-24", {}, NIGHT, 6),
        ("39g", "mi-24", {"heavy woods": "3010"}, NIGHT, 4),
    ],
)
def test_only_the_targets_terrain_and_night_cut_a_helicopters_fire(formation, name, terrain, turn, strength):
    field = striking("112a:3 3020", "1t1:2 3010, 35t1 5010", formation, terrain=terrain, first_turn=turn)
    side, hex, station = (PACT, 3010, 3010) if name == "mi-24" else (NATO, 3020, 3021)
    field.give(side, f"strike {hex} {name}", f"helicopter {name} 4 gunnery {station}", dice=[1, 1])
    assert fires(field, "strike")[0].total == strength


@pytest.mark.rule("23.41")
def test_a_helicopter_does_not_observe_for_artillery():
    field = attacking("112a:6 3012, 39mn 3015, 39art1:3 3016", "1t1:2 3010")
    field.give(PACT, "done")
    assert field.asked() == (PACT, "missions")
    assert not field.unit("39art1").fired

    field = defensive("112a:4 3011, 112b:4 3013, 39mn 3015", "1t1:2 3010, 1hq 3006, 3art1:3 3005")
    field.give(NATO, "helicopter ah-64 2 gunnery 3012", dice=[1])
    assert field.game.refusal(NATO, "fire 3art1 3013")
    assert not field.game.refusal(NATO, "fire 3art1 3011")


@pytest.mark.rule("23.42", "23.34")
@pytest.mark.parametrize(("terrain", "totals"), [({}, [4]), ({"town": "2909"}, [2]), ({"city": "2909"}, [])])
def test_a_helicopter_stays_to_fire_on_a_retreat_into_its_zone_and_its_own_hex_is_shunned(terrain, totals):
    field = offensive("1t1:4 3010", "retreat ask", terrain=terrain)
    field.give(PACT, "helicopter mi-24 2 standoff 3009", dice=[1, 1])
    ranks = retreat.priorities(field.game.view(NATO), 3010)
    assert (ranks[3009], ranks[2909]) == (2, 8)
    assert field.refused(NATO, "retreat 3009") == "11.66"
    field.give(NATO, "retreat 2909", dice=[1] * len(totals))
    assert [fire.total for fire in fires(field, "retreat")] == totals
    assert hind(field) == Flight(4, 0, 2, 0)


def test_a_helicopter_that_held_its_fire_gives_no_retreat_fire():
    field = offensive("1t1:4 3010", "retreat ask")
    field.give(PACT, "standing attack ask", "helicopter mi-24 2 standoff 3009", dice=[1])
    field.give(PACT, "hold mi-24", "done", dice=[1])
    field.give(NATO, "retreat 2909")
    assert fires(field, "offensive")[0].total == 18
    assert not fires(field, "retreat")


def test_a_helicopter_joins_fire_at_a_bridge():
    ground = {
        "hexsides": {"river": "3010/3011", "bridge": "3010/3011"},
        "roads": {"r": "3009 3010 3011 3012"},
    }
    field = attacking("112a 3011, 39mn 3015", "1t1 5010", objective="3010/3011", ground=ground)
    field.give(PACT, "done", "helicopter mi-24 3 gunnery 3010", dice=[5])
    assert field.game.state.blown == ["3010/3011"]


def test_one_careful_reply_covers_the_reaction_and_the_helicopter():
    field = attacking(PACT_UNITS, "1t1:2 3010, 1t2:2 3008", "reaction pays", "guns enough", "stops careful")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "react")
    before = field.game.view(PACT).dump()
    field.give(NATO, "helicopter ah-64 2 standoff 3008")
    assert field.game.view(PACT).dump() == before
    field.give(NATO, "done", dice=[1])
    assert fires(field, "defensive")[0].total == 12 + 6
    assert field.asked() == (PACT, "helicopter")


@pytest.mark.parametrize(("policy", "total"), [("none", 12), ("standoff", 12 + 18)])
def test_a_standing_order_flies_the_defending_helicopter_clear_of_flak(policy, total):
    field = attacking("112a:9 3011, 39mn 3020", "1t1:2 3010", f"helicopters {policy}")
    field.give(PACT, "done", dice=[1])
    assert fires(field, "defensive")[0].total == total


@pytest.mark.rule("23.25", "23.26")
def test_a_helicopter_is_placed_on_the_map_and_in_one_of_its_two_modes():
    field = striking("112a 3020", "1t1 7010")
    field.give(PACT, "strike 7010 mi-24")
    assert field.refused(PACT, "helicopter mi-24 2 standoff 7110") == "23.27"
    assert field.misread(PACT, "helicopter mi-24 2 bombing")


@pytest.mark.rule("13.42", "23.41")
def test_guns_are_refused_a_hex_that_only_a_helicopter_can_see_for_want_of_an_observer():
    field = defensive("112a:4 3011, 112b:4 3013, 39mn 3015", "1t1:2 3010, 1hq 3006, 3art1:3 3005")
    field.give(NATO, "helicopter ah-64 2 gunnery 3012", dice=[1])
    assert field.refused(NATO, "fire 3art1 3013") == "13.42"


@pytest.mark.rule("23.42")
@pytest.mark.parametrize(("station", "totals"), [(3009, [4]), (3008, [4]), (3012, [])])
def test_a_helicopters_zone_is_its_own_hex_and_the_six_around_it(station, totals):
    walls = {"hexsides": {"river": "2909/3010 2910/3010 3010/3109 3010/3110"}}
    field = offensive("1t1:4 3010", "retreat ask", ground=walls)
    field.give(PACT, f"helicopter mi-24 2 standoff {station}", dice=[1, 1])
    field.give(NATO, "retreat 3009", dice=[1] * len(totals))
    assert [fire.total for fire in fires(field, "retreat")] == totals


@pytest.mark.rule("23.27")
def test_a_hex_that_only_a_helicopter_could_fire_on_is_offered_only_within_its_range():
    field = defensive("112a 3013, 112b:8 3016, 39mn 3020")
    field.give(NATO, "helicopter ah-64 5 gunnery 3013", dice=[1])
    assert field.refused(NATO, "fire ah-64 3016") == "11.82"


@pytest.mark.rule("23.22")
def test_no_helicopter_defends_a_bridge():
    ground = {"hexsides": {"river": "3010/3011", "bridge": "3010/3011"}, "roads": {"a": "3010 3011"}}
    assert defensive(objective="3010/3011", ground=ground).asked() == (NATO, "defend")


@pytest.mark.rule("23.42", "11.55")
def test_a_helicopter_alone_picks_its_retreat_fire_losses_from_the_steps_that_the_mines_have_left():
    walls = {"hexsides": {"river": "2909/3010 2910/3010 3010/3109 3010/3110"}}
    field = offensive("1m1:2 3010, 1m2:3 3010", "retreat ask", pact="112a 3011, 39mn 3015", ground=walls)
    mark(field, mines=[3009])
    field.give(PACT, "standing losses ask", "helicopter mi-24 2 standoff 3008", dice=[1, 3])
    field.give(NATO, "retreat 3009", dice=[1, 9, 9, 9, 9, 9])
    assert field.refused(PACT, "kill 1m1 1m1") == "11.55"

    field.give(PACT, "kill 1m1 1m2")
    assert (field.steps("1m1"), field.steps("1m2")) == (0, 2)


@pytest.mark.rule("23.24")
def test_either_nationality_in_the_objective_may_call_its_helicopter():
    field = defensive(nato="35t1:2 3010, 1t1 3010")
    assert set(field.game.decision(NATO).choices(["helicopter"])) == {"ah-64", "pah-1"}


def test_a_standing_order_sends_the_strongest_helicopter_against_the_largest_stack():
    nato, pact = "35t1:2 3010, 1t1 3010", "112a 3009, 112b:8 3011, 39mn 3020"
    field = attacking(pact, nato, "helicopters standoff", "defense ask")
    field.give(PACT, "done")
    (sortie,) = field.game.state.sorties
    assert sortie.type == "AH-64"
    assert field.game.refusal(NATO, "fire ah-64 3011") is None


@pytest.mark.rule("23.28", "11.55")
def test_the_owner_of_a_helicopter_that_fires_alone_sees_the_steps_that_he_picks_from():
    field = defensive("112a 3011, 112b:2 3013, 112c:6 3013, 39mn 3020")
    field.give(NATO, "standing losses ask", "helicopter ah-64 6 gunnery 3014", dice=[1])
    field.give(NATO, "hold 1t1", "fire ah-64 3013", "done", dice=[5])
    assert field.asked() == (NATO, "losses")
    assert [unit.steps for unit in field.game.view(NATO).at(3013)] == [2, 6]


def test_a_careful_player_with_nobody_to_react_is_stopped_for_the_helicopter_and_not_again_to_aim():
    field = attacking(PACT_UNITS, "1t1:2 3010", "reaction pays", "guns enough", "stops careful")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "defensive helicopter")
    field.give(NATO, "done", dice=[1])
    assert field.asked() == (PACT, "helicopter")


def test_a_helicopter_that_is_named_along_with_a_reaction_is_for_that_attack_alone():
    field = striking(f"{PACT_UNITS}, 117a:6 4011", "1t1:2 3010, 1t2 3008, 1t3 4010", "39g", "39g hasty")
    field.give(NATO, "standing reaction ask")
    field.give(PACT, "standing attack hold", "standing gunships none", "done", "hasty 112a 3010", "done")
    field.give(NATO, "helicopter ah-64 2 standoff", "done", dice=[1])
    field.give(PACT, "hasty 117a 4010", "done", dice=[1])
    assert support.helicopters(field.game, NATO)["AH-64"] == Flight(4, 0, 2, 0)
