"""Fire strikes (25), and those before play (31.66)."""

from random import Random

import pytest

from engine.air_and_armor import acquisition, support, targeting
from engine.air_and_armor.events import Acquisition, AirCalled, ShotAt, Sighted
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position
from tests.air_and_armor.supported import NIGHT, fires, log, striking, supported

GUNS = "112a:3 3014, 39mn 3018, 39art1:3 3016, 39art2:3 3017, 39bm:2 3019"
SEEN, MISSED = 10, 1  # acquisition dice


@pytest.mark.rule("25.11")
def test_each_enemy_hex_takes_one_fire_strike_in_a_segment():
    field = striking(GUNS + ", 170a 3220", "1t1:4 3010, 1t2:4 3210")
    assert field.refused(PACT, "strike 3011 39art1") == field.refused(PACT, "strike 3014 air") == "25.11"
    field.give(PACT, "strike 3010 39art1", "strike 3210 39art2", dice=[MISSED, 1] * 2)
    assert field.refused(PACT, "strike 3010 air") == "25.11"
    field.give(PACT, "done", "done")
    field.give(NATO, "pass")
    field.give(PACT, "activate 57g", "strike 3010 air", dice=[1])


@pytest.mark.rule("25.12", "25.15", "25.16")
def test_a_strike_is_by_artillery_or_aircraft_or_a_helicopter_and_the_pact_mixes_only_guns_and_helicopters():
    field = striking(GUNS, "1t1:4 3010")
    assert field.refused(PACT, "strike 3010 air 39art1") == "25.16"
    assert field.refused(PACT, "strike 3010 air mi-24") == "25.15"
    assert field.game.decision(PACT).choices(["strike", "3010"]) == [
        "air",
        "39art1",
        "39art2",
        "39bm",
        "mi-24",
    ]
    field.give(PACT, "strike 3010 39art1 39art2 mi-24")
    field.refused(PACT, "done")
    field.give(PACT, "helicopter mi-24 2 gunnery", dice=[1, MISSED, 1])
    assert fires(field, "strike")[0].total == 12 + 12 + 6


@pytest.mark.rule("25.13")
def test_a_strike_takes_one_helicopter_of_the_active_nationality():
    field = striking(GUNS, "35t1 3010, 1t1 3005", "35")
    assert (
        field.refused(NATO, "strike 3014 ah-64") == field.refused(NATO, "strike 3014 ah-64 pah-1") == "25.13"
    )
    field.give(NATO, "strike 3014 pah-1", "helicopter pah-1 4 gunnery", dice=[1, 1])
    assert fires(field, "strike")[0].total == 8


@pytest.mark.rule("25.14")
def test_nato_guns_are_of_the_brigades_nationality_and_under_one_hq():
    nato = "1hq 3005, 2hq 3030, 3art1:3 3008, 3art2:3 3022, 3mlrs 3009, 12art 3007, 12mn 3006, 1t1 3004"
    field = striking("112a:9 3014", nato, "1/3m")
    for guns in ("12art", "3art1 3art2", "1t1"):
        assert field.refused(NATO, f"strike 3014 {guns}") == "25.14"
    assert [gun.id for gun in targeting.strike_guns(field.game, NATO, 3014)] == ["3art1", "3art2", "3mlrs"]
    field.give(NATO, "strike 3014 3art1 3mlrs", dice=[MISSED, 1])
    assert [field.unit(id).fired for id in ("3art1", "3mlrs", "3art2")] == [True, True, False]


@pytest.mark.rule("25.14")
def test_pact_guns_are_the_divisions_or_the_armys_and_fire_indirectly_once():
    pact = "112a 3014, 39fwd 3020, 39art1 3011, 39art2 3008, 8how1:2 3016, 57art1 3017, 57mn 3007, 39bm 3030"
    field = striking(pact, "1hq 3010, 1t1:4 3210")
    for gun in ("39art1", "39art2", "57art1"):
        assert field.refused(PACT, f"strike 3010 {gun}") == "25.14"
    assert field.refused(PACT, "strike 3010 39bm") == "13.41"
    field.give(PACT, "strike 3210 8how1", dice=[MISSED, 1])
    assert field.refused(PACT, "strike 3010 8how1") == "13.21"


@pytest.mark.rule("25.14")
def test_the_two_hqs_of_a_pact_division_do_not_pool_their_guns_in_one_strike():
    field = striking("112a 3418, 39fwd 3001, 39art1 3008, 39mn 3033, 39art2 3028", "1t1:4 3018")
    assert [gun.id for gun in targeting.strike_guns(field.game, PACT, 3018)] == ["39art1", "39art2"]
    assert field.refused(PACT, "strike 3018 39art1 39art2") == "25.14"


@pytest.mark.rule("25.14", "31.4")
def test_formations_that_are_joined_for_coordination_do_not_share_a_strike():
    armies = ({"shared_artillery": ["SEGF", "39G"]}, {})
    field = striking("112a 3418, 39mn 6001, 39art1 3010, sehq 3011, sebm 3014", "1t1:4 3018", armies=armies)
    assert field.refused(PACT, "strike 3018 sebm") == field.refused(PACT, "strike 3018 39art1") == "25.14"


@pytest.mark.rule("25.2", "25.35", "25.38")
def test_a_strike_runs_in_order_and_with_a_helicopter_the_aircraft_bomb_low():
    field = striking("112a:9 3014", "1hq 3005, 1t1 3010", "1/3m")
    field.give(NATO, "strike 3014 air ah-64", dice=[4])
    assert [(each.type, each.mode, each.altitude) for each in field.game.state.sorties] == [
        ("F-16", "bombing", "low")
    ]
    field.refused(NATO, "aircraft bombing high")
    field.game.give(NATO, "helicopter ah-64 2 standoff 3011")
    purposes = []
    for die in (1, SEEN, 5):
        purposes.append(field.game.request().case)
        field.game.roll(die)
    assert purposes == ["24.21", "25.43", "25.51"]
    assert fires(field, "strike")[0].total == 12 + 6
    assert field.asked() == (NATO, "strikes")
    assert not field.game.state.sorties
    assert "F-16" not in field.game.state.tallies[NATO].rearming


@pytest.mark.rule("25.31", "25.32")
def test_three_air_points_a_turn_may_be_spent_and_those_not_held_cost_victory_points():
    more = [{"turn": 2, "air": {"WP": 2}}]
    field = striking(
        "112a 3020", "1t1:4 3010, 1t2 4010, 1t3 5010", theirs={"air": {"WP": 2}}, later=(more, ())
    )
    field.give(PACT, "strike 3010 air extra", "aircraft bombing high", dice=[1, 1, 1])
    assert field.events(AirCalled)[0].steps == 6
    assert field.refused(PACT, "strike 4010 air extra") == "25.32"
    field.give(PACT, "strike 4010 air", "aircraft bombing high", dice=[1, 1, 1])
    assert field.game.state.tallies[PACT].overspent == 1
    assert "and 1 victory point" in log(field, NATO)
    assert field.refused(PACT, "strike 5010 air") == "25.32"
    field.skip_to("Planning")
    assert support.points_left(field.game, PACT, "air", "WP") == 2
    assert support.air_left_this_turn(field.game, PACT, "WP") == 3


@pytest.mark.rule("25.32", "25.37")
def test_at_night_a_call_costs_two_points_of_the_active_nationality_and_its_fire_is_halved():
    field = striking("112a:9 3014", "1t1 3010, 35t1 3005", "1/3m", first_turn=NIGHT)
    field.give(NATO, "strike 3014 air extra", "aircraft bombing high", dice=[1, 1, 1])
    assert [support.points_left(field.game, NATO, "air", nation) for nation in ("US", "WG")] == [1, 2]
    assert fires(field, "strike")[0].total == 4 * 5 // 2


@pytest.mark.rule("25.33", "25.72")
@pytest.mark.parametrize(
    ("formation", "die", "aircraft", "steps"),
    [("39g", 3, "MiG-29", 4), ("39g", 10, "Su-25", 6), ("1/3m", 6, "A-10", 3), ("35", 2, "Alpha", 2),
     ("35", 9, "Tornado", 4)],
)  # fmt: skip
def test_the_air_call_goes_by_the_die_and_the_nationality(formation, die, aircraft, steps):
    field = striking("112a 3014", "1t1 3010, 35t1 3005", formation)
    side, hex = (PACT, 3010) if formation == "39g" else (NATO, 3014)
    field.give(1 - side, "standing flak ask")
    field.give(side, f"strike {hex} air", "aircraft bombing low", dice=[die])
    assert field.game.view(1 - side).picture()[hex][-1].marks == (
        aircraft,
        f"{steps} steps",
        "bombing",
        "low",
    )


@pytest.mark.rule("25.34", "25.36", "25.37")
@pytest.mark.parametrize(
    ("order", "terrain", "total"),
    [("bombing high", {}, 16), ("bombing low", {}, 8), ("standoff high 3015", {"city": "3015"}, 8),
     ("bombing high", {"town": "3010"}, 4)],
)  # fmt: skip
def test_mode_altitude_and_the_targets_terrain_set_an_air_units_fire(order, terrain, total):
    field = striking("112a 3020", "1t1:2 3010", terrain=terrain)
    field.give(PACT, "strike 3010 air", dice=[4])
    assert field.refused(PACT, "aircraft standoff low") == "25.34"
    for wrong in ("bombing high 3011", "standoff high 3016"):
        assert field.refused(PACT, f"aircraft {wrong}") == "25.36"
    field.give(PACT, f"aircraft {order}", dice=[1, 1])
    assert fires(field, "strike")[0].total == total


@pytest.mark.rule("25.41")
@pytest.mark.parametrize(
    ("pact", "chance"),
    [
        ("112a 3011, 39fwd 3020", 1),
        ("112a 3011, 39fwd 3022", 0.7),
        ("112a 3020, 39fwd 3022, 170a 3011, 57mn 3015", 0.7),
        ("112a 3011, 57mn 3015", 0),
    ],
)
def test_a_spotter_is_in_command_of_the_active_formations_hq_and_needs_no_roll_if_adjacent(pact, chance):
    field = striking(pact, "1t1:2 3010")
    assert acquisition.chance(field.game.view(PACT), PACT, 3010) == chance
    field.give(PACT, "strike 3010 mi-24", "helicopter mi-24 1 gunnery", dice=[1] * (2 + (0 < chance < 1)))
    assert fires(field, "strike")[0].quartered == (chance < 1)


@pytest.mark.rule("25.42", "25.43", "25.73")
@pytest.mark.parametrize(
    ("terrain", "needs"), [("hill", 4), ("light woods", 7), ("heavy woods", 9), ("town", 10), ("city", 11)]
)
def test_the_die_and_the_intelligence_level_must_reach_the_terrains_value(terrain, needs):
    for die in (needs - 3, needs - 2):
        field = striking(GUNS, "1t1:4 3010", terrain={terrain: "3010"}, theirs={"intelligence": 2})
        field.give(PACT, "strike 3010 39art1", dice=[die, 1])
        assert fires(field, "strike")[0].quartered == (die + 2 < needs)


@pytest.mark.rule("25.44", "25.73")
@pytest.mark.parametrize(("die", "acquired"), [(9, True), (8, False)])
def test_example_27_a_nine_just_acquires_dug_in_woods_at_night_from_afar(die, acquired):
    woods, level = {"heavy woods": "3010"}, {"intelligence": 4}
    field = supported("112a 3026, 39mn 3027", "1t1:4 3010", level, terrain=woods, first_turn=NIGHT)
    field.game.state.positions.append(3010)
    field.activate("39g")
    field.give(PACT, "strike 3010 mi-24", "helicopter mi-24 1 gunnery", dice=[1, die, 1])
    (event,) = field.events(Acquisition)
    assert event.modifiers == {"intelligence": 4, "improved position": -1, "night": -1, "distant": -2}
    assert event.acquired == acquired


@pytest.mark.rule("25.41", "25.73")
@pytest.mark.parametrize(("distance", "needs"), [(2, 4), (15, 4), (16, 6)])
def test_a_spotter_rolls_from_two_hexes_off_and_is_distant_beyond_fifteen(distance, needs):
    for die in (needs - 1, needs):
        field = striking(f"112a {3010 + distance}, 39mn {3011 + distance}", "1t1:4 3010")
        field.give(PACT, "strike 3010 mi-24", "helicopter mi-24 1 gunnery", dice=[1, die, 1])
        assert fires(field, "strike")[0].quartered == (die < needs)


@pytest.mark.rule("25.45")
@pytest.mark.parametrize("die", [SEEN, MISSED])
def test_only_an_acquired_hex_shows_its_steps_and_a_dummy_stays(die):
    field = striking(GUNS, "1t1:4 3010, 1t2:0 3010")
    field.give(PACT, "strike 3010 39art1", dice=[die, 1])
    assert [each.steps for each in field.events(Sighted, PACT)] == [{"1t1": 4, "1t2": 0}] * (die == SEEN)
    marks = [piece.marks[0] for piece in field.game.view(PACT).picture()[3010]]
    assert marks == (["last seen 4", "last seen 0"] if die == SEEN else ["unknown"] * 2)


@pytest.mark.rule("25.51", "25.52", "25.53")
@pytest.mark.parametrize(("die", "hits"), [(SEEN, 15), (MISSED, 8)])
def test_the_strength_is_halved_or_if_unacquired_quartered_and_nobody_retreats(die, hits):
    field = striking(GUNS, "1m1:8 3010", terrain={"town": "3010"})
    field.give(NATO, "standing disruption never", "standing retreat always")
    field.give(PACT, "strike 3010 39art1 39bm", dice=[die, 7])
    assert (fires(field, "strike")[0].total, fires(field, "strike")[0].hits) == (28, hits)
    assert (field.unit("1m1").hex, field.steps("1m1")) == (3010, 8 - hits // 4)


def shelled(nato, acquisition_die, *standing, pact=GUNS):
    """A strength of 28 and no modifier: 14 hits, or 7 if the hex is not acquired."""
    field = striking(pact, nato)
    field.give(NATO, *(f"standing {order}" for order in standing))
    field.give(PACT, "standing losses ask", "strike 3010 39art1 39bm", dice=[acquisition_die, 5])
    return field


@pytest.mark.rule("25.61", "25.64")
def test_disruption_absorbs_the_best_defense_and_lasts_until_bookkeeping():
    field = shelled("1t1:1 3010, 3art1:5 3010", MISSED, "disruption ask")
    assert field.asked() == (NATO, "disruption")
    field.give(NATO, "disrupt")
    assert (field.steps("1t1"), field.steps("3art1")) == (1, 3)
    assert all(unit.used and unit.disrupted for unit in field.game.at(3010))
    assert field.unit("3art1").fired
    assert not field.unit("1t1").fired
    field.skip_to("Planning")
    assert not any(unit.disrupted for unit in field.game.at(3010))


@pytest.mark.rule("25.62")
def test_the_striker_picks_the_losses_of_an_acquired_hex():
    field = shelled("1t1:3 3010, 1m1:3 3010", SEEN, "disruption never")
    assert field.asked() == (PACT, "losses")
    field.give(PACT, "kill 1t1 1m1 1m1 1m1")
    assert (field.steps("1t1"), field.steps("1m1")) == (2, 0)


@pytest.mark.rule("25.62")
def test_the_owner_of_an_unacquired_hex_picks_losses_that_absorb_the_most():
    field = shelled("1t1:3 3010, 1m1:3 3010", MISSED, "disruption never", "casualties ask")
    assert field.asked() == (NATO, "own losses")
    assert field.refused(NATO, "kill 1m1 1m1 1m1") == field.refused(NATO, "kill") == "25.62"
    field.give(NATO, "kill 1m1 1t1")
    assert (field.steps("1t1"), field.steps("1m1")) == (2, 2)
    assert not field.events(Sighted, PACT)


def test_a_blind_strike_on_a_dummy_stops_as_it_would_on_a_real_unit():
    dumps = []
    for nato in ("1t1:3 5010, 1t2:0 3010", "1t1:1 5010, 1t2:2 3010"):
        field = shelled(nato, MISSED, "disruption never", "casualties ask")
        assert field.game.decision(NATO).forced() is None
        dumps.append((field.game.view(PACT).stack, field.game.view(PACT).picture(), field.game.state.strike))
    assert dumps[0] == dumps[1]


@pytest.mark.rule("25.63")
def test_disrupted_units_fire_at_half_strength_and_give_neither_flak_nor_command_points():
    pact = GUNS + ", 170a 3220"
    field = striking(pact, "1t1:3 3010, 1hq 3010, 1t2 3005", "39g", "112 hasty", ours={"command": 0})
    field.give(NATO, "standing disruption always")
    field.give(PACT, "strike 3010 39art1", dice=[MISSED, 5])
    field.give(PACT, "done", "hasty 112a 3010", "move 112a 3011", "done", "done", dice=[1])
    assert fires(field, "defensive")[0].total == 9
    field.give(PACT, "helicopter mi-24 1 gunnery", dice=[1])
    assert not field.events(ShotAt)
    field.give(PACT, "done")
    field.give(NATO, "activate 1/3m", "done")
    assert field.refused(NATO, "hasty 1t2") == "5.33"


@pytest.mark.rule("25.65")
def test_a_disrupted_stack_must_absorb_a_second_strike_by_losses():
    field = shelled("1t1:3 3010", MISSED, pact=GUNS + ", 170a 3220, 57mn 3221, 8how1:4 3218")
    assert field.unit("1t1").disrupted
    assert field.steps("1t1") == 3
    field.give(NATO, "standing disruption ask")
    field.give(PACT, "done", "done")
    field.give(NATO, "pass")
    field.give(PACT, "activate 57g", "strike 3010 8how1", dice=[MISSED, 5])
    assert field.steps("1t1") == 2
    assert field.asked() == (PACT, "strikes")


def test_the_outlook_of_a_strike_is_the_average_over_its_dice():
    view = striking(GUNS, "1t1:4 3010").game.view(PACT)
    outlook = targeting.outlook(view, PACT, 3010, [view.units["39art1"], view.units["39bm"]])
    assert outlook[:3] == pytest.approx((28, 0.7, 0.7 * 14 + 0.3 * 7))
    plain, bought = (
        targeting.outlook(view, PACT, 3010, air=True, extra=extra).hits for extra in (False, True)
    )
    assert 0 < plain < bought


def barracks():
    setup = [{"side": "Pact", "do": "strike", "count": 3, "alert": ["2/11C"]}]
    nato, woods = "1m1:8 3010, cav1:4 4010, 1t1 5010", {"light woods": "3010 4010"}
    field = supported(GUNS, nato, ours={"sam": 9}, terrain=woods, setup=setup)
    assert field.asked() == (PACT, "pre-game strikes")
    return field


@pytest.mark.rule("31.6")
def test_strikes_before_play_are_acquired_and_unopposed_and_only_the_alert_have_cover():
    field = barracks()
    field.give(NATO, "standing disruption never")
    assert field.game.refusal(PACT, "strike 3010 39art1")
    assert field.game.refusal(PACT, "strike 3010 mi-24")
    field.give(PACT, "strike 3010 air", "strike 4010 air", dice=[4, 5] * 2)
    assert [fire.hits for fire in fires(field, "strike")] == [8, 8]
    assert (field.steps("1m1"), field.steps("cav1")) == (8 - 8 // 2, 4 - 8 // 4)
    assert field.game.refusal(PACT, "strike 5010 air extra")
    field.give(PACT, "done")
    assert support.points_left(field.game, PACT, "air", "WP") == 4
    assert support.air_left_this_turn(field.game, PACT, "WP") == 3


def test_the_suggested_strikes_before_play_are_legal_and_their_disruption_lasts_into_the_turn():
    field = barracks()
    field.give(PACT, *field.game.decision(PACT).suggestion(Random(1)), "done", dice=[4, 5] * 3)
    assert field.asked() == (PACT, "plan")
    assert field.unit("1m1").disrupted
    assert field.unit("1m1").used


@pytest.mark.rule("6.42", "25.14")
def test_a_dummy_gun_may_be_named_with_a_real_one_but_makes_no_strike_of_its_own():
    field = striking("112a:3 3014", "1hq 3008, 3art1:2 3009, 3art2:0 3009", "1/3m")
    assert field.refused(NATO, "strike 3014 3art2") == "6.42"
    field.give(NATO, "strike 3014 3art1 3art2", dice=[10, 1])
    assert fires(field, "strike")[-1].total == 6


@pytest.mark.rule("6.42")
def test_the_strike_segment_is_not_skipped_because_the_only_gun_is_a_dummy():
    field = supported("112a:3 3014", "1hq 3008, 3art1 6009, 3art2:0 3009", ours={"helicopters": {}})
    field.game.state.tallies[NATO].air_called["US"] = 3
    field.activate("1/3m")
    assert field.asked() == (NATO, "strikes")
    assert "strike" not in field.game.decision(NATO).choices([])


@pytest.mark.rule("31.66")
def test_the_outlook_for_a_strike_on_the_barracks_gives_terrain_only_to_the_alert():
    def steps(terrain, alert):
        setup = [{"side": "Pact", "do": "strike", "count": 3, "alert": alert}]
        field = supported("112a 2010", "1m1:4 3010", terrain=terrain, setup=setup)
        return targeting.outlook(field.game.view(PACT), PACT, 3010, air=True).steps

    woods = {"light woods": "3010"}
    assert steps({}, []) == steps(woods, []) > steps(woods, ["1/3M"])


@pytest.mark.parametrize("words", ["there air", "3010 extra air", "3010 air air", "3010 extra"])
def test_a_strike_that_is_wrongly_worded_is_answered_with_its_usage(words):
    assert striking(GUNS, "1t1:4 3010").misread(PACT, f"strike {words}")


@pytest.mark.rule("25.14")
def test_a_gun_that_has_yet_to_enter_makes_no_strike():
    field = position(
        GUNS,
        "1t1:4 3010",
        rules="advanced",
        later=([{"formation": "8GA", "only": {"mortars": 1}, "enter": "1010"}], ()),
        ground={"roads": {"road": "1010 1110"}},
    )
    field.activate("39g")
    assert field.refused(PACT, "strike 3010 8mor") == "25.14"


@pytest.mark.rule("25.34", "25.36")
def test_an_air_unit_is_placed_on_the_map_and_at_one_of_the_two_altitudes():
    field = striking("112a 3020", "1t1 7010")
    field.give(PACT, "strike 7010 air", dice=[4])
    assert field.refused(PACT, "aircraft standoff high 7110") == "25.36"
    assert field.misread(PACT, "aircraft bombing medium")


@pytest.mark.rule("25.63")
@pytest.mark.parametrize(("policy", "case"), [("never", None), ("always", "5.33")])
def test_an_hq_that_survives_a_strike_spends_no_point_if_it_was_disrupted(policy, case):
    field = striking(GUNS, "1hq 3010, 1t1 3005", ours={"command": 0}, terrain={"town": "3010"})
    field.give(NATO, f"standing disruption {policy}")
    field.give(PACT, "strike 3010 39art1", "done", "done", dice=[MISSED, 2])  # 1 hit
    field.give(NATO, "activate 1/3m", "done")
    refusal = field.game.refusal(NATO, "hasty 1t1")
    assert (field.steps("1hq"), refusal and refusal.case) == (1, case)


@pytest.mark.rule("31.66")
def test_before_play_the_woods_save_a_step_of_the_cavalry():
    field = barracks()
    field.give(NATO, "standing disruption never")
    field.give(PACT, "strike 4010 air", dice=[4, 7])
    assert (fires(field, "strike")[0].hits, field.steps("cav1")) == (9, 4 - 9 // (3 + 1))


@pytest.mark.rule("25.41")
def test_any_hq_of_its_own_nationality_and_no_other_spots_for_the_cavalry_squadron():
    field = striking("112a:3 3011", "cav1 5020, 3mn 3005, 3art1 3004, 35hq 3010", "2/11c")
    field.give(NATO, "strike 3011 3art1", dice=[SEEN, 1])
    assert [each.spotter for each in field.events(Acquisition)] == ["3mn"]


def test_an_air_unit_takes_one_of_the_two_modes():
    field = striking("112a 3020", "1t1 3010")
    field.give(PACT, "strike 3010 air", dice=[4])
    assert field.misread(PACT, "aircraft diving low")


@pytest.mark.rule("25.62")
def test_by_default_the_owner_of_an_unacquired_hex_gives_up_the_fewest_steps():
    field = shelled("1t1:3 3010, 1m1:3 3010, 3art1:3 3010", MISSED, "disruption never")
    assert [field.steps(id) for id in ("1t1", "1m1", "3art1")] == [2, 2, 3]


@pytest.mark.rule("25.62")
@pytest.mark.parametrize(("tanks", "policy", "left"), [(1, "never", 1), (0, "always", 2)])
def test_hits_too_few_for_a_tank_counter_still_fall_on_the_infantry_of_an_unacquired_hex(tanks, policy, left):
    field = striking(GUNS, f"1t1 5010, 1t2:{tanks} 3010, 1m1:3 3010")
    field.give(NATO, f"standing disruption {policy}")
    field.give(PACT, "strike 3010 39art1 39bm", dice=[MISSED, 1])
    assert (fires(field, "strike")[0].hits, field.steps("1m1")) == (4, left)


@pytest.mark.rule("25.11", "31.66")
def test_a_hex_that_was_struck_before_play_may_be_struck_again_on_the_first_turn():
    field = barracks()
    field.give(PACT, "strike 3010 air", "done", dice=[1, 1])
    field.activate("39g")
    assert field.game.refusal(PACT, "strike 3010 39art1") is None


def test_with_no_hex_named_aircraft_that_stand_off_low_keep_clear_of_flak():
    field = striking("112a:9 3014", "1t1 5010", "1/3m")
    field.give(NATO, "strike 3014 air", "aircraft standoff low", dice=[1, 1])
    assert (field.events(ShotAt), fires(field, "strike")[0].total) == ([], 6)


@pytest.mark.parametrize(
    ("pact", "strength"), [("112a 3014", 24 - 4 * 0.1), ("112a:8 3014, 39mn 3014, 39fwd 3014", 18)]
)
def test_the_outlook_for_a_helicopter_takes_the_better_mode_after_flak(pact, strength):
    view = striking(pact, "1t1 3013", "1/3m").game.view(NATO)
    assert targeting.outlook(view, NATO, 3014, helicopter="AH-64").strength == pytest.approx(strength)


def test_the_outlook_for_aircraft_takes_the_best_approach_for_each_result_of_the_call():
    """Unopposed, all five types bomb from high up, with four steps or with six."""
    outlook = targeting.outlook(barracks().game.view(PACT), PACT, 5010, air=True)
    assert outlook.strength == pytest.approx(5 * (2 + 3 + 2 + 4 + 3) / 5)


def test_the_outlook_for_a_hex_that_nobody_can_spot_counts_a_quarter_of_the_strength_as_hits():
    view = striking("112a 3020, 39bm:2 3019", "1t1:4 3010").game.view(PACT)
    outlook = targeting.outlook(view, PACT, 3010, [view.units["39bm"]])
    assert (outlook.acquisition, outlook.hits, outlook.steps) == pytest.approx(
        (0, 4, 0.4)
    )  # 5 hits on a 7 or more
