"""Airmobile movement (30.1), and the units that have no vehicles (30.22, 30.34)."""

from random import Random

import pytest

from engine.air_and_armor import airmobile, support
from engine.air_and_armor.events import Fired, ShotAt
from engine.air_and_armor.reaction import could_react
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.decisions import END
from tests.air_and_armor.marked_positions import advanced, log, mark, mission, next_turn, until

LIFT = ({"transport": 6}, {"transport": 4})
BRIGADE = "llhq 3010, lli1:3 3011, llat1:2 3011, lli2 3020"


def luftlande(order="march lli1 llat1 lli2", nato=BRIGADE, pact="112a 1510", markers=None, **more):
    return mission(mark(advanced(pact, nato, support=LIFT, **more), **markers or {}), "26ll", order)


def where(field, *ids):
    return [field.unit(id).hex for id in ids]


@pytest.mark.rule("30.11", "30.19")
def test_in_one_mission_some_fly_and_some_drive_but_none_does_both():
    field = luftlande("march lli1 llat1 12art", f"{BRIGADE}, 12art 3011")
    assert field.refused(NATO, "fly 12art 6010") == "30.11"
    assert field.refused(NATO, "fly lli2 3009") == "4.25"
    field.give(NATO, "move llat1 3009", "fly lli1 6010", "move 12art 3013")
    assert where(field, "lli1", "llat1", "12art") == [6010, 3009, 3013]
    assert field.refused(NATO, "fly llat1 6010") == "30.19"
    assert field.refused(NATO, "move lli1 6011") == "8.15"


@pytest.mark.rule("30.11")
def test_a_reserve_may_fly():
    field = until(advanced("112a 1510", BRIGADE, support=LIFT), NATO, "reserves")
    field.give(NATO, "reserve lli1", "fly lli1 6030", "done")
    assert (field.unit("lli1").hex, field.unit("lli1").used) == (6030, True)


@pytest.mark.rule("30.11", "12.24")
def test_a_reaction_may_fly_from_any_distance_and_is_paid_for():
    field = advanced("112a:2 6009", "llhq 3010, lli1:3 3011, lli2 6010, llat1 3020", support=LIFT)
    field.give(NATO, "standing reaction ask")
    mission(field, "39g", "assault 112a 6010", "112 assault").give(PACT, "done")
    assert field.game.decision(NATO).choices(["fly"]) == ["llhq", "lli1"]
    assert field.refused(NATO, "fly llat1") == "30.15"
    field.give(NATO, "fly lli1", dice=[1])
    assert field.unit("lli1").hex == 6010
    assert field.unit("lli2").used
    assert field.game.mission.reinforced
    assert sum(field.game.state.command_spent.values()) == 1


@pytest.mark.rule("30.13")
def test_the_transport_allowance_is_in_steps_for_the_whole_turn():
    field = luftlande()
    assert field.refused(NATO, "fly lli1 llat1 6010") == "30.13"
    field.give(NATO, "fly lli1 6010")
    assert field.refused(NATO, "fly llat1 6010") == "30.13"
    assert field.game.decision(NATO).choices(["fly"]) == ["lli2"]
    assert support.transport_left(next_turn(field).game, NATO) == 4


@pytest.mark.rule("30.15")
def test_a_flight_goes_any_distance_but_begins_or_ends_by_a_superior_hq():
    field = luftlande(nato=f"{BRIGADE}, 1hq 5010")
    assert field.refused(NATO, "fly lli2 3012") == field.refused(NATO, "fly lli2 5011") == "30.15"
    view = field.game.view(NATO)
    assert set(airmobile.landings(view, [view.units["lli2"]], "march")) == {
        3010,
        *view.board.neighbours(3010),
    }
    field.give(NATO, "fly lli2 3009 lli1 7034")
    assert where(field, "lli2", "lli1") == [3009, 7034]


@pytest.mark.rule("30.16")
def test_a_march_lands_neither_on_the_enemy_nor_in_his_city_nor_alone_in_his_zone():
    city, held = {"terrain": {"city": "6020"}}, {"pact_cities": [6020]}
    field = luftlande(nato=f"{BRIGADE}, 35m1 5009", pact="112a 5010", ground=city, markers=held)
    for hex in (5010, 6020, 5011):
        assert field.refused(NATO, f"fly lli1 {hex}") == "30.16"
    field.give(NATO, "fly lli1 5009", dice=[1])
    assert field.unit("lli1").hex == 5009


@pytest.mark.rule("9.1")
def test_stacks_that_land_together_count_together():
    field = luftlande("march lli1 lli2", "llhq 3010, lli1:2 3011, lli2:2 3009, 35m1:7 5010")
    assert field.refused(NATO, "fly lli1 5010 lli2 5010") == "9.1"


@pytest.mark.rule("30.12", "30.14", "24.14", "30.18")
def test_flak_fires_at_the_start_and_at_the_destination_and_nothing_else_does():
    field = luftlande(pact="112a:2 3012, 112b:4 6012")
    view = field.game.view(NATO)
    assert airmobile.risk(view, [view.units["lli1"]], 6010).takeoff == 1
    assert airmobile.risk(view, [view.units["lli1"]], 5010).landing is None
    field.game.give(NATO, "fly lli1 6010")
    assert b"6010" not in field.game.view(PACT).dump(), "the destination is chosen after this flak"
    field.game.roll(8)
    assert any("bound for 6010" in line for line in log(field, PACT))
    field.game.roll(7)
    assert (field.unit("lli1").hex, field.steps("lli1"), field.events(Fired)) == (6010, 3, [])


@pytest.mark.rule("30.14", "24.22")
def test_an_aborted_step_goes_back_on_a_spare_counter_and_is_used():
    field = luftlande(pact="112a:4 6012")
    field.give(NATO, "fly lli1 6010", dice=[8])
    assert [(u.hex, u.steps, u.used) for u in map(field.unit, ("lli1", "lli3"))] == [
        (6010, 2, False),
        (3011, 1, True),
    ]
    assert support.transport_left(field.game, NATO) == 1


@pytest.mark.rule("30.13", "24.23")
@pytest.mark.parametrize(("check", "lost"), [(1, 0), (2, 1)])
def test_a_step_shot_down_lowers_the_allowance_for_good(check, lost):
    field = luftlande(pact="112a:4 6012")
    field.give(NATO, "fly lli1 6010", dice=[10, check])
    assert (field.steps("lli1"), field.steps("lli3")) == (1, 2 - lost)
    assert support.transport_left(next_turn(field).game, NATO) == 4 - lost


@pytest.mark.rule("24.22")
@pytest.mark.parametrize(("order", "result"), [("abort lli1", (3011, 3)), ("abort lli1 lose", (6010, 2))])
def test_with_no_spare_counter_the_unit_turns_back_or_gives_the_step_up(order, result):
    field = luftlande(nato=f"{BRIGADE}, lli3 3020", pact="112a:4 6012")
    field.give(NATO, "standing abort ask", "fly lli1 6010", dice=[8])
    assert field.refused(NATO, "abort lli1 lli1") == field.refused(NATO, "abort llat1") == "24.22"
    field.give(NATO, order)
    assert (field.unit("lli1").hex, field.steps("lli1")) == result


@pytest.mark.rule("30.12")
def test_after_losses_at_take_off_the_rest_may_be_sent_elsewhere():
    field = luftlande(pact="112a:4 3013")
    field.give(NATO, "standing landing ask", "fly lli1 6010", dice=[8])
    assert field.refused(NATO, "land lli1 3013") == "30.16"
    field.give(NATO, "land lli1 5020", "done")
    assert where(field, "lli1", "lli3") == [5020, 3011]


@pytest.mark.rule("29.24", "27.34")
def test_a_landing_meets_mines_and_gas_and_a_take_off_does_not():
    hazards = {"mines": [3011, 6010], "persistent_gas": [6011], "interdicted": {3011: 5}}
    field = luftlande(markers=hazards)
    field.give(NATO, "fly lli1 6010", dice=[1, 5, 5])
    assert (field.steps("lli1"), field.unit("lli1").contaminated) == (2, True)


@pytest.mark.rule("30.17", "30.16")
def test_an_attack_from_the_air_alone_goes_back_if_others_fail_to_acquire_the_objective():
    field = luftlande("assault lli1 4010", pact="112a 4010")
    field.give(NATO, "fly lli1 4011", dice=[1])
    field.give(NATO, "done", dice=[3])
    assert (field.unit("lli1").hex, field.unit("lli1").used, field.events(Fired)) == (3011, True, [])
    assert field.asked() == (NATO, "missions")


@pytest.mark.rule("30.17")
def test_it_stays_and_fires_if_they_succeed():
    field = luftlande("assault lli1 4010", pact="112a 4010")
    field.give(NATO, "fly lli1 4011", dice=[1])
    field.give(NATO, "done", dice=[4, 1])
    assert (field.unit("lli1").hex, field.events(Fired)[-1].total) == (4011, 3)


@pytest.mark.rule("30.17")
def test_no_acquisition_is_needed_when_another_unit_arrives_on_the_ground():
    field = luftlande("assault lli1 lli2 3022", pact="112a 3022")
    field.give(NATO, "move lli2 3021", "fly lli1 3023", dice=[1])
    field.give(NATO, "done", dice=[1])
    assert field.events(Fired)[-1].total == 4


def dropping(nato="1t1:6 5010"):
    later = ([{"formation": "207", "by_air": True}], ())
    field = advanced("112a 1510, 39mn 1512", nato, support=LIFT, later=later)
    return mission(field, "39g 207", "march 207a", "207 march")


@pytest.mark.rule("30.15", "30.14")
def test_a_force_flies_in_from_off_the_map_under_flak_only_where_it_lands():
    field = dropping()
    field.give(PACT, "split 207a 1", "fly 207a 5012 207b 6020", dice=[1])
    assert where(field, "207a", "207b") == [5012, 6020]
    assert field.game.state.tallies[PACT].taken == [field.unit("207a").force]


@pytest.mark.rule("30.11")
def test_a_force_that_comes_by_air_is_told_so_when_it_is_ordered_to_drive_on():
    assert "only by air" in dropping().game.refusal(PACT, "move 207a 1010").reason


def test_steps_turned_back_on_the_way_in_wait_off_the_map_and_may_try_again():
    field = dropping()
    field.give(PACT, "fly 207a 5012", dice=[10, 9])
    assert [(unit.hex, unit.steps) for unit in map(field.unit, ("207a", "207b"))] == [(5012, 1), (0, 1)]
    mission(next_turn(field), "39g 207", "march 207a 207b", "207 march")
    assert field.refused(PACT, "fly 207a 6020") == "30.15"
    field.give(PACT, "fly 207b 6020 207a 1513", dice=[1])
    assert where(field, "207a", "207b") == [1513, 6020]


@pytest.mark.rule("30.34")
def test_pact_airborne_infantry_walks_one_hex_and_the_rest_drive():
    field = mission(advanced("sei1 3010, sem1 3010", "1t1 6010"), "segf", "march sei1 sem1", "segf march")
    assert field.refused(PACT, "move sei1 3012") == field.refused(PACT, "move sem1 3012 with sei1") == "30.34"
    field.give(PACT, "move sei1 3011")
    field.refused(PACT, "move sei1 3012")
    field.give(PACT, "move sem1 3016")
    assert where(field, "sei1", "sem1") == [3011, 3016]


@pytest.mark.rule("30.22")
def test_the_american_battalion_is_independent_and_walks_one_hex():
    field = advanced("112a 1510", "1hq 3010, 87i1 3010, 87i2 3010", support=LIFT)
    assert "1/87" not in field.game.theatre.majors
    mission(field, "1/3m", "march 87i1 87i2")
    assert field.refused(NATO, "move 87i1 3012") == "30.22"
    field.give(NATO, "move 87i1 3011", "fly 87i2 6010")
    assert where(field, "87i1", "87i2") == [3011, 6010]


@pytest.mark.parametrize("seed", range(8))
def test_every_word_offered_for_a_flight_leads_to_a_legal_order(seed):
    rng, words = Random(seed), ["fly"]
    decision = luftlande(pact="112a:4 3012").game.decision(NATO)
    while True:
        offered = decision.choices(words)
        word = rng.choice([each for each in offered if not each.isdigit()] * 2000 + offered)
        if word == END:
            break
        words.append(word)
    assert decision.refusal(words) is None


@pytest.mark.rule("30.15")
def test_a_flight_ends_in_another_hex_of_the_map():
    field = luftlande()
    assert field.refused(NATO, "fly lli1 3011") == field.refused(NATO, "fly lli1 7110") == "30.15"


@pytest.mark.rule("24.22")
def test_no_step_is_given_up_while_one_counter_is_spare():
    field = luftlande("march lli1 llat1", "llhq 3010, lli1:3 3011, llat1 3011, lli2 3020", "112a:4 6012")
    field.give(NATO, "standing abort ask", "fly lli1 llat1 6010", dice=[8])
    assert field.refused(NATO, "abort lli1 lose") == "24.22"


@pytest.mark.rule("24.22")
def test_a_unit_that_is_aborted_whole_turns_back_though_a_step_of_another_is_given_up():
    nato = "llhq 3010, lli1:3 3011, llat1 3011, lli2 3020, lli3 3020"
    field = luftlande("march lli1 llat1", nato, "112a:4 6012")
    field.give(NATO, "standing abort ask", "fly lli1 llat1 6010", dice=[10])
    field.give(NATO, "abort llat1 lli1 lose", dice=[1])
    assert [(unit.hex, unit.steps) for unit in map(field.unit, ("lli1", "llat1"))] == [(6010, 2), (3011, 1)]


@pytest.mark.rule("24.23")
def test_a_unit_whose_last_step_is_shot_down_neither_lands_nor_turns_back():
    field = luftlande(nato="llhq 3010, lli1 3011, llat1 3011, lli2 3020", pact="112a:4 6012")
    field.give(NATO, "fly lli1 6010", dice=[10, 10])
    assert (field.steps("lli1"), field.game.at(6010), field.asked()) == (0, [], (NATO, "move"))


@pytest.mark.rule("30.11", "12.16")
def test_spare_transport_brings_no_ground_unit_within_reach_of_an_attack():
    field = advanced("112a 6009", "1m1:8 6010, 1t1 3020", support=LIFT)
    field.give(NATO, "standing reaction ask")
    mission(field, "39g", "assault 112a 6010", "112 assault").give(PACT, "done", dice=[1])
    assert field.asked() == (PACT, "missions")


@pytest.mark.parametrize(("verb", "points"), [("move", 1), ("fly", 0)])
def test_a_flight_to_the_far_bank_is_no_crossing_of_the_river(verb, points):
    awards = [{"side": "NATO", "of": "NATO", "count": "crossings"}]
    field = luftlande(ground={"hexsides": {"river": "3011/3012"}}, victory={"awards": awards})
    field.give(NATO, f"{verb} lli1 3012")
    assert field.game.view(NATO).score().points[NATO] == points


@pytest.mark.rule("24.22")
def test_a_unit_aborts_no_more_steps_than_it_has_and_needs_no_spare_counter_to_turn_back_whole():
    nato = "llhq 3010, lli1:2 3011, llat1 3011, lli2 3020, lli3 3020"
    field = luftlande("march lli1 llat1", nato, "112a:4 6012")
    field.give(NATO, "standing abort ask", "fly lli1 llat1 6010", dice=[10])
    assert field.refused(NATO, "abort llat1 llat1") == field.refused(NATO, "abort lli1 lli1 lose") == "24.22"
    field.give(NATO, "abort lli1 lli1", dice=[1])
    assert where(field, "lli1", "llat1") == [3011, 6010]


@pytest.mark.rule("30.15")
def test_a_unit_flies_in_from_off_the_map_to_its_hq_once_that_is_on_the_map():
    later = ((), [{"formation": "26LL", "only": {"infantry": 2}, "by_air": True}])
    field = luftlande("march lli1", "llhq 3010", later=later)
    assert field.refused(NATO, "fly lli1 6010") == "30.15"
    field.give(NATO, "fly lli1 3011")
    assert where(field, "lli1") == [3011]


@pytest.mark.rule("30.15")
def test_the_air_assault_brigade_does_not_fly_from_the_hq_of_a_division():
    field = advanced("sei1 3010, 39mn 3010, sehq 4010", "1t1 6010", support=LIFT)
    mission(field, "segf", "march sei1", "segf march")
    assert field.refused(PACT, "fly sei1 5020") == "30.15"
    field.give(PACT, "fly sei1 4011")


@pytest.mark.rule("30.12")
def test_units_of_different_hexes_do_not_fly_as_one_stack():
    assert luftlande().refused(NATO, "fly lli1 lli2 3009") == "30.12"


@pytest.mark.rule("30.16")
def test_a_flight_may_end_in_a_city_of_its_own_side():
    field = luftlande(ground={"terrain": {"city": "6020"}})
    field.give(NATO, "fly lli1 6020")
    assert where(field, "lli1") == [6020]


@pytest.mark.rule("9.1")
def test_no_more_than_ten_steps_land_in_an_empty_hex():
    field = advanced("112a 1510", "llhq 3010, lli1:6 3011, llat1:5 3009", support=({}, {"transport": 11}))
    mission(field, "26ll", "march lli1 llat1")
    assert field.refused(NATO, "fly lli1 5010 llat1 5010") == "9.1"


@pytest.mark.rule("30.11", "30.13")
@pytest.mark.parametrize(("transport", "able"), [(4, ["lli1"]), (0, [])])
def test_a_unit_too_large_for_the_objective_might_still_react_by_air_but_not_without_transport(
    transport, able
):
    field = advanced(
        "112a 6009", "llhq 6020, lli1:3 6021, lli2:8 6010", support=({}, {"transport": transport})
    )
    assert [u.id for u in could_react(field.game.view(NATO), NATO, 6010) if u.id != "llhq"] == able


@pytest.mark.rule("30.15")
@pytest.mark.parametrize(("hq", "flies"), [("57mn", True), ("sehq", False)])
def test_the_207th_flies_from_the_hq_of_any_division_but_not_from_that_of_the_brigade(hq, flies):
    field = advanced(f"112a 1510, 207a 3010, {hq} 3010", "1t1 6010", support=LIFT)
    mission(field, "39g 207", "march 207a", "207 march")
    assert (field.game.refusal(PACT, "fly 207a 5020") is None) == flies


def landing_flak(field, order):
    """The strength that fires at each stack. Nothing is in range of where they take off."""
    field.give(NATO, order, dice=[1, 1])
    return {shot.target: shot.modifiers["flak"] for shot in field.events(ShotAt)}


@pytest.mark.rule("24.15")
@pytest.mark.parametrize("order", ["fly lli2 6010 lli1 6014", "fly lli1 6014 lli2 6010"])
def test_flak_goes_by_default_at_the_largest_stack_of_an_airlift_whichever_is_named_first(order):
    field = luftlande("march lli1 lli2", "llhq 3010, lli1:3 3011, lli2 3009", "112a:4 6012")
    for unit in map(field.unit, ("lli1", "lli2")):
        unit.seen, unit.seen_on = unit.steps, 1
    assert landing_flak(mark(field), order) == {"lli1": 2, "lli2": 0}


@pytest.mark.rule("24.15", "6.32")
@pytest.mark.parametrize("nato", ["lli1:3 3011, lli2 3009", "lli1 3011, lli2:3 3009"])
def test_that_choice_does_not_go_by_steps_that_the_firer_has_not_seen(nato):
    field = luftlande("march lli1 lli2", f"llhq 3010, {nato}", "112a:4 6012")
    assert landing_flak(field, "fly lli2 6010 lli1 6014") == {"lli2": 2, "lli1": 0}


@pytest.mark.rule("12.15", "30.13")
def test_a_reserve_that_is_too_big_for_the_transport_left_gets_its_chance_to_split():
    field = advanced("112a:2 6009", "llhq 3010, lli1:3 3011, lli2 6010", support=({}, {"transport": 2}))
    field.unit("llhq").used = True  # or it could fly, and so keep the question open
    mark(field).give(NATO, "standing reaction ask")
    mission(field, "39g", "assault 112a 6010", "112 assault").give(PACT, "done")
    assert field.refused(NATO, "fly lli1") == "30.13"
    assert field.game.decision(NATO).forced() is None
    assert "Split lli1 to send a part." in field.game.decision(NATO).prompt

    field.give(NATO, "split lli1 2", "fly lli3", dice=[1])
    assert where(field, "lli1", "lli3") == [3011, 6010]
    assert (field.unit("lli1").used, field.game.decision(NATO).forced()) == (False, "done")


@pytest.mark.rule("30.12")
@pytest.mark.parametrize("steps", [1, 3])
def test_flak_that_turns_back_part_or_all_of_one_stack_lets_another_change_its_destination(steps):
    field = luftlande(nato=f"llhq 3010, lli1:{steps} 3011, llat1 3009, lli2 3020", pact="112a:4 3013")
    field.give(NATO, "standing landing ask", "fly lli1 6010 llat1 6020", dice=[8])
    field.give(NATO, "land llat1 5020", "done")
    assert where(field, "llat1") == [5020]


@pytest.mark.rule("30.12")
def test_any_unit_of_a_stack_in_the_air_names_the_new_destination_of_all():
    field = luftlande(nato="llhq 3010, lli1:3 3011, llat1 3011, lli2 3020", pact="112a:4 3013")
    field.give(NATO, "standing landing ask", "fly lli1 llat1 6010", dice=[8])
    field.give(NATO, "land llat1 5020", "done")
    assert where(field, "lli1", "llat1") == [5020, 5020]


@pytest.mark.rule("30.16")
def test_a_unit_is_not_offered_for_a_flight_in_which_another_counts_on_finding_it_next_to_the_enemy():
    decision = luftlande(nato="llhq 3010, lli1 3011, llat1 3009, lli2 5009", pact="112a 5010").game.decision(
        NATO
    )
    assert "lli2" in decision.choices(["fly", "lli1", "6020", "llat1", "6010"])
    assert "lli2" not in decision.choices(["fly", "lli1", "5009", "llat1", "6010"])


@pytest.mark.rule("30.17")
@pytest.mark.parametrize(("order", "dice"), [("assault lli1", []), ("assault lli1 4010", [4])])
def test_a_unit_that_landed_on_an_earlier_turn_attacks_with_no_acquisition(order, dice):
    field = luftlande(order, pact="112a 4010")
    field.give(NATO, "standing attack hold", "fly lli1 4011", "done", dice=[1, *dice])
    mission(next_turn(field), "26ll", "assault lli1 4010")
    field.give(NATO, "standing attack fire", "done", dice=[1])
    assert (field.unit("lli1").hex, field.events(Fired)[-1].total) == (4011, 3)


@pytest.mark.rule("24.22")
def test_every_aborted_step_is_one_of_the_stack_that_drew_the_flak():
    field = luftlande(nato="llhq 3010, lli1:3 3011, llat1 3011, lli2 3020", pact="112a:4 6012")
    field.give(NATO, "standing abort ask", "fly lli1 llat1 6010", dice=[10])
    assert field.refused(NATO, "abort lli1 lli2") == "24.22"


def test_a_force_counts_as_taken_though_flak_turns_back_its_only_flight():
    awards = [{"side": "Pact", "of": "NATO", "count": "steps taken", "formations": ["26LL"]}]
    later = ((), [{"formation": "26LL", "only": {"infantry": 1}, "by_air": True}])
    field = luftlande("march lli1", "1t1 3010", "112a:4 6012", later=later, victory={"awards": awards})
    assert field.game.view(NATO).score().points[PACT] == 0
    field.give(NATO, "fly lli1 6010", dice=[8])
    assert (where(field, "lli1"), field.game.view(NATO).score().points[PACT]) == ([0], 1)
