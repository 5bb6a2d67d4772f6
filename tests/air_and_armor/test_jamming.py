"""The Advanced sequence (21) and electronic warfare (22)."""

import pytest

from engine.air_and_armor import support
from engine.air_and_armor.events import Jammed
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import ODD
from tests.air_and_armor.supported import attacking, fires, supported

JAMMERS = "112a:3 3020, 39mn 3022, 39fwd 3023"
BRIGADE = "1t1:3 3010, 1m1:2 3210, 3art1:3 3008, 1hq 3006"


def jamming(
    pact=JAMMERS, nato=BRIGADE, formation="1/3m", ew=("39mn", "39fwd", "3mn", "12mn"), dug=(), **extra
):
    """A formation has been activated, and its enemy is asked whether to jam it."""
    field = supported(pact, nato, ew=ew, **extra)
    field.game.state.positions += dug
    for side in (PACT, NATO):
        field.give(side, "standing jamming ask")
    field.activate(formation, "112 hasty")
    return field


@pytest.mark.rule("21.2", "22.21")
def test_jamming_and_then_strikes_come_between_activation_and_missions():
    field = jamming()
    assert field.asked() == (PACT, "maneuver jamming")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "strikes")
    field.refused(NATO, "march 1t1")
    field.give(NATO, "done")
    assert field.asked() == (NATO, "missions")
    field.refused(NATO, "strike 3020 air")


@pytest.mark.rule("21.3")
def test_an_attack_takes_the_steps_of_the_advanced_game_in_order():
    asks = [f"{name} ask" for name in ("reaction", "helicopters", "defense", "flak", "retreat")]
    pact, nato = "112a:9 3011, 39mn 3015, 39art1:3 3016", "1t1:3 3010, 1t2:2 3008, 1hq 3005"
    field = attacking(pact, nato, *asks, ew=["39mn"])
    field.give(PACT, "standing flak ask", "done")
    script = [
        (PACT, "combat jamming", "done", []),
        (NATO, "react", "done", []),
        (NATO, "defensive helicopter", "helicopter ah-64 1 gunnery 3010", []),
        (PACT, "flak", "done", [1]),
        (PACT, "support", "done", []),
        (NATO, "defend", "done", [1]),
        (PACT, "helicopter", "helicopter mi-24 2 gunnery", []),
        (NATO, "flak", "done", [1, 1]),
        (NATO, "retreat", "retreat 3009", [1]),
    ]
    for side, kind, order, dice in script:
        assert field.asked() == (side, kind)
        field.give(side, order, dice=dice)
    assert field.asked() == (PACT, "advance")
    assert not field.game.state.sorties


@pytest.mark.rule("22.11", "22.12")
def test_only_an_hq_with_an_asset_jams_and_the_asset_dies_with_it():
    field = jamming(ew=["39mn"])
    assert field.refused(PACT, "jam 39fwd 3010") == field.refused(PACT, "jam 112a 3010") == "22.12"
    assert "EW" in field.game.view(NATO).picture()[3022][0].marks

    field = supported("112a:3 3020, 39mn 3015", "3mn 3021, 1t1:2 3005", ew=["3mn"])
    field.give(NATO, "standing jamming never")
    field.activate("39g")
    field.give(PACT, "strike 3021 mi-24", "helicopter mi-24 6 gunnery", dice=[1, 5])
    assert "3mn" not in field.game.units
    field.skip_to("Planning")
    assert "3mn" in field.game.units
    assert not support.ew(field.game, "3mn")


@pytest.mark.rule("22.13", "22.29")
def test_an_asset_jams_once_a_turn_and_bookkeeping_clears_it_and_the_markers():
    field = jamming()
    field.give(PACT, "jam 39mn 3010")
    assert field.refused(PACT, "jam 39mn 3210") == "22.13"
    field.give(PACT, "done", dice=[6])
    assert not field.unit("39mn").used
    assert field.unit("1t1").jammed == 1
    field.skip_to("Planning")
    assert support.ew(field.game, "39mn") == "ready"
    assert not field.unit("1t1").jammed


@pytest.mark.rule("22.22", "22.25")
def test_every_attempt_is_declared_before_any_is_rolled_and_no_target_is_tried_twice():
    field = jamming()
    field.give(PACT, "jam 39mn 3010")
    assert field.refused(PACT, "jam 39fwd 3010") == "22.25"
    field.give(PACT, "jam 39fwd 3210")
    assert not field.events(Jammed)
    field.give(PACT, "done", dice=[3, 8])
    assert (field.unit("1t1").jammed, field.unit("1m1").jammed) == (0, 2)
    assert field.asked() == (NATO, "strikes")


@pytest.mark.rule("22.23")
def test_the_pact_jams_the_brigade_and_its_nations_independents_in_a_hex_with_no_hq_of_theirs():
    nato = "1t1 3010, 3art1 3010, 2t1 3010, 12art 3010, 35hq 3010, 1m1 3210, 2hq 3210, 2m1 3410, 1hq 3006"
    field = jamming(nato=nato)
    assert field.refused(PACT, "jam 39mn 3210") == field.refused(PACT, "jam 39mn 3410") == "22.23"
    assert field.refused(PACT, "jam 39mn 112") == "22.23"
    field.give(PACT, "jam 39mn 3010", "done", dice=[7])
    assert [unit.id for unit in field.game.of(NATO) if unit.jammed] == ["1t1", "3art1"]


@pytest.mark.rule("22.24")
def test_nato_jams_a_regiment_and_all_with_it_or_a_hex_of_independents_but_none_with_an_hq():
    pact = (
        "112a 3020, 112b 3220, 39art1 3220, 117a 3022, 117b 3222, 39mn 3022, 39art2 3022, "
        "39bm 3420, 120a 3420, 170a 3620"
    )
    field = jamming(pact, "1t1 3010, 3mn 3008, 12mn 3208, 35t1 3210", "39g", ew=["3mn", "12mn"])
    for target in ("117", "3022", "3020", "170"):
        assert field.refused(NATO, f"jam 3mn {target}") == "22.24"
    field.give(NATO, "jam 3mn 112", "jam 12mn 3420", "done", dice=[6, 8])
    jammed = {unit.id: unit.jammed for unit in field.game.of(PACT) if unit.jammed}
    assert jammed == {"112a": 1, "112b": 1, "39art1": 1, "39bm": 2}


@pytest.mark.rule("22.26", "22.27", "22.41")
@pytest.mark.parametrize("die", range(1, 11))
def test_the_maneuver_jamming_table(die):
    field = jamming()
    field.give(PACT, "jam 39mn 3010", "done", dice=[die])
    unit = field.unit("1t1")
    assert (unit.jammed, unit.used) == ({6: 1, 7: 1, 8: 2, 9: 2}.get(die, 0), die == 10)
    field.skip_to("Planning")
    assert support.ew(field.game, "39mn") == ("" if die <= 2 else "ready")


@pytest.mark.rule("22.28", "22.29")
@pytest.mark.parametrize(
    ("die", "task", "hexes"), [(6, "march", 4), (8, "march", 2), (6, "assault", 2), (8, "assault", 1)]
)
def test_example_23_a_marker_cuts_the_allowance_until_the_unit_is_used(die, task, hexes):
    field = jamming()
    field.give(PACT, "jam 39mn 3010", "done", dice=[die])
    field.give(NATO, "done", f"{task} 1t1")
    field.refused(NATO, f"move 1t1 {3011 + hexes}")
    field.give(NATO, f"move 1t1 {3010 + hexes}", "done")
    assert field.unit("1t1").used
    assert not field.unit("1t1").jammed


@pytest.mark.rule("22.27", "22.43")
def test_example_24_a_ten_slows_a_city_hex_and_stops_a_clear_one():
    field = jamming(terrain={"city": "3010"})
    field.give(PACT, "jam 39mn 3010", "jam 39fwd 3008", "done", dice=[10, 10])
    assert (field.unit("1t1").jammed, field.unit("1t1").used) == (2, False)
    assert "die 10 -2 (city) = 8" in field.events(Jammed, NATO)[0].text()
    field.give(NATO, "done")
    assert field.refused(NATO, "march 3art1") == "4.63"


def test_example_25_independents_that_are_used_by_jamming_take_no_mission():
    field = jamming()
    field.give(PACT, "jam 39mn 3008", "done", dice=[10])
    field.give(NATO, "done")
    assert field.refused(NATO, "march 3art1") == "4.63"


@pytest.mark.rule("22.27", "22.29")
@pytest.mark.parametrize(("first", "second", "thirds"), [(8, 6, 2), (6, 8, 2), (6, 6, 1), (8, 10, 0)])
def test_a_unit_jammed_in_two_activations_keeps_the_worse_marker_unless_it_is_now_used(first, second, thirds):
    field = jamming(nato=f"{BRIGADE}, 2t1 3410")
    field.give(PACT, "jam 39mn 3008", "done", dice=[first])
    field.give(NATO, "done", "done")
    field.give(PACT, "pass")
    field.give(NATO, "activate 2/3m")
    field.give(PACT, "jam 39fwd 3008", "done", dice=[second])
    assert (field.unit("3art1").jammed, field.unit("3art1").used) == (thirds, second == 10)


@pytest.mark.rule("22.29")
def test_a_unit_that_is_used_by_disruption_loses_its_marker():
    field = jamming(pact=f"{JAMMERS}, 39art1:3 3016")
    field.give(PACT, "jam 39mn 3010", "done", dice=[8])
    field.give(NATO, "standing disruption always", "done", "done")
    field.give(PACT, "activate 39g", "strike 3010 39art1", dice=[10, 1])
    assert (field.unit("1t1").used, field.unit("1t1").jammed) == (True, 0)


@pytest.mark.rule("22.43")
@pytest.mark.parametrize(
    ("extra", "modifiers"),
    [
        ({}, {}),
        ({"nato": "1t1 3010, 1hq 5010"}, {"out of command": 1}),
        ({"dug": [3010]}, {"improved position": -1}),
        ({"pact": "112a 3025, 39mn 3030"}, {}),
        ({"pact": "112a 3026, 39mn 3030, 170a 3015"}, {"distant": -2}),
        ({"terrain": {"town": "3010"}}, {"town": -1}),
    ],
)
def test_the_jamming_modifiers(extra, modifiers):
    field = jamming(**extra)
    field.give(PACT, "jam 39mn 3010", "done", dice=[6])
    assert field.events(Jammed)[0].modifiers == modifiers
    assert field.unit("1t1").jammed == (sum(modifiers.values()) >= 0)


def test_a_town_does_not_shelter_the_pact():
    field = jamming(JAMMERS, "1t1 3010, 3mn 3008", "39g", terrain={"town": "3020"})
    field.give(NATO, "jam 3mn 112", "done", dice=[6])
    assert field.unit("112a").jammed == 1


def test_by_default_nobody_is_stopped_and_the_last_of_several_assets_is_kept():
    field = supported(JAMMERS, BRIGADE, ew=["39mn", "39fwd"])
    field.plan(first=NATO)
    field.give(NATO, "activate 1/3m", dice=[5])
    assert [event.target for event in field.events(Jammed)] == ["3010"]
    assert field.asked() == (NATO, "strikes")


def test_a_surprised_side_does_not_jam_on_the_first_turn():
    field = jamming(JAMMERS, "1t1 3010, 3mn 3008", "39g", armies=({}, {"surprised": True}))
    assert field.asked() == (PACT, "strikes")
    field.skip_to("Planning")
    field.give(PACT, "done", "activate 39g", dice=[ODD])
    assert field.asked() == (NATO, "maneuver jamming")


DEFENDERS = "1t1:2 3010, 1t2:2 3008, 1hq 3005, 3art1:3 3004, 3art2:3 3003"


def combat(pact="112a:9 3011, 39mn 3015, 39fwd 3016", nato=DEFENDERS, **extra):
    asks = (f"{name} ask" for name in ("reaction", "helicopters", "defense"))
    return attacking(pact, nato, *asks, ew=["39mn", "39fwd"], **extra)


@pytest.mark.rule("22.31", "22.32")
def test_one_asset_may_jam_an_attack_and_only_if_it_has_an_objective():
    field = combat()
    field.give(PACT, "done")
    assert field.refused(PACT, "jam 39mn 39fwd") == "22.32"
    field.give(PACT, "jam 39mn", dice=[5])
    assert field.asked() == (NATO, "react")
    assert [support.ew(field.game, id) for id in ("39mn", "39fwd")] == ["spent", "ready"]

    field = combat("112a:9 3012, 39mn 3015", objective="")
    field.give(PACT, "move 112a 3011", "done")
    assert field.asked() == (NATO, "defend")


@pytest.mark.rule("22.33")
def test_an_enemy_hq_next_to_any_active_unit_prevents_combat_jamming():
    field = combat("112a:7 3011, 112b:2 3211, 39mn 3015", DEFENDERS + ", 2hq 3210")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "react")


@pytest.mark.rule("22.34")
def test_the_jamming_hq_must_command_a_unit_next_to_the_objective():
    field = combat("112a:9 3011, 39mn 3015, 39fwd 3022")
    field.give(PACT, "done")
    assert field.refused(PACT, "jam 39fwd") == "22.34"
    field = combat("112a:9 3012, 39mn 3015")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "defensive helicopter")


@pytest.mark.rule("22.35", "22.36", "22.42")
@pytest.mark.parametrize(
    ("die", "stops", "guns"),
    [
        (2, ["react", "defensive helicopter"], 2),
        (5, ["react", "defensive helicopter"], 2),
        (6, ["react"], 2),
        (7, ["react"], 1),
        (8, ["react"], 0),
        (9, [], 0),
    ],
)
def test_example_26_each_combat_jamming_result_includes_those_before_it(die, stops, guns):
    field = combat()
    field.give(PACT, "done", "jam 39mn", dice=[die])
    assert support.ew(field.game, "39mn") == ("" if die == 2 else "spent")
    for kind in stops:
        assert field.asked() == (NATO, kind)
        field.give(NATO, "done")
    assert field.asked() == (NATO, "defend")
    orders = ["fire 3art1 3011", "fire 3art2 3011"]
    field.give(NATO, *orders[:guns])
    assert [field.refused(NATO, order) for order in orders[guns:]] == ["22.36"] * (2 - guns)
    field.give(NATO, "done", dice=[1])
    assert fires(field, "defensive")[0].total == 12 + 9 * guns


@pytest.mark.rule("22.24")
def test_nato_jams_every_independent_in_a_hex_and_not_just_those_of_the_active_division():
    field = jamming("112a 3020, 8how1 3220, 57art1 3220", "1t1 3010, 3mn 3008", "39g")
    field.give(NATO, "jam 3mn 3220", "done", dice=[6])
    assert [unit.id for unit in field.game.of(PACT) if unit.jammed] == ["57art1", "8how1"]


@pytest.mark.rule("22.24")
def test_of_the_units_stacked_with_a_jammed_regiment_only_independents_are_sheltered_by_their_hq():
    field = jamming("112a 3020, sem1 3020, sehq 3020", "1t1 3010, 3mn 3008", "39g")
    field.give(NATO, "jam 3mn 112", "done", dice=[6])
    assert field.unit("112a").jammed == field.unit("sem1").jammed == 1


@pytest.mark.rule("22.22")
def test_a_used_regiment_is_no_target_though_it_is_stacked_with_unused_units_of_another_formation():
    field = supported("112a 3020, sem1 3020, 117a 3220", "1t1 3010, 3mn 3008", ew=["3mn"])
    field.unit("112a").used = True
    field.give(NATO, "standing jamming ask")
    field.activate("39g")
    assert field.refused(NATO, "jam 3mn 112") == "22.22"


@pytest.mark.rule("22.43")
def test_combat_jamming_of_an_empty_city_is_modified_for_the_city_and_nothing_else():
    field = combat(nato="1t1:2 3008", terrain={"city": "3010"})
    field.give(PACT, "done", "jam 39mn", dice=[7])
    assert field.events(Jammed)[0].modifiers == {"city": -2}


@pytest.mark.rule("22.31")
def test_an_attack_on_a_bridge_is_not_jammed():
    ground = {"hexsides": {"river": "3010/3011", "bridge": "3010/3011"}, "roads": {"a": "3010 3011"}}
    field = combat(nato="1t1 5010", objective="3010/3011", ground=ground)
    field.give(PACT, "done")
    assert field.asked() == (PACT, "helicopter")


@pytest.mark.rule("22.31", "6.42")
def test_there_is_nothing_to_jam_once_the_group_has_moved_into_the_hex_of_a_dummy():
    field = combat("112a 3012, 112b 3012, 39mn 3015", "1t1 5010, 1t2:0 3010")
    field.give(NATO, "standing helicopters none")
    field.give(PACT, "move 112a 3011", "move 112b 3010", "done")
    assert field.asked() == (PACT, "missions")


@pytest.mark.rule("22.36")
def test_combat_jamming_does_not_silence_the_attackers_own_guns():
    field = combat("112a:9 3011, 39mn 3015, 39art1 3016")
    field.give(PACT, "done", "jam 39mn", dice=[9])
    field.give(PACT, "support 39art1", "done")
    assert field.unit("39art1").fired


@pytest.mark.rule("22.24")
def test_nato_does_not_jam_the_independents_of_a_division_that_is_not_active():
    field = jamming("112a:3 3020, 57art1 3030", "1t1 3010, 3mn 3006", "39g")
    assert field.refused(NATO, "jam 3mn 3030") == "22.24"


@pytest.mark.rule("22.34")
def test_a_unit_that_is_not_in_the_mission_gives_its_hq_no_right_to_jam():
    field = combat("112a:9 3011, 117a 2910, 39mn 3015, 39fwd 1910")
    field.give(PACT, "done")
    assert field.refused(PACT, "jam 39fwd") == "22.34"


@pytest.mark.rule("22.43")
def test_a_regiment_is_in_command_if_one_of_its_units_is_in_range_of_one_of_its_hqs():
    field = jamming("112a 3020, 112b 5020, 39mn 3022, 39fwd 7030", "1t1 4018, 3mn 4008", "39g")
    field.give(NATO, "jam 3mn 112", "done", dice=[6])
    assert field.events(Jammed)[0].modifiers == {}


@pytest.mark.parametrize(
    ("pact", "nato", "target"),
    [
        ("112a 3020, 39mn 3022", "1t1 3010, 3art1 3016", "3010"),
        ("112a 3020, 39mn 3022", "1t1 3010, 3art1 3016, 1m1 3016", "3016"),
        ("112a 3020, 39mn 3005", "1t1 3012, 1m1 3018", "3018"),
    ],
)
def test_the_standing_order_jams_the_fighting_units_that_are_nearest_to_any_friend(pact, nato, target):
    field = supported(pact, nato, ew=["39mn"])
    field.plan(first=NATO)
    field.give(NATO, "activate 1/3m", dice=[5])
    assert [event.target for event in field.events(Jammed)] == [target]


@pytest.mark.rule("22.36")
@pytest.mark.parametrize(
    ("die", "words"), [(7, "only one defensive artillery"), (8, "no defensive artillery")]
)
def test_the_defender_is_told_what_combat_jamming_does_to_his_guns(die, words):
    field = combat()
    field.give(PACT, "done", "jam 39mn", dice=[die])
    assert f"no defensive helicopter, {words}" in field.events(Jammed, NATO)[0].text()


@pytest.mark.rule("22.28")
def test_a_stack_has_the_allowance_of_its_most_jammed_unit():
    field = jamming(nato="1t1 3010, 2t1 3010")
    field.give(PACT, "jam 39mn 3010", "done", dice=[8])
    field.give(NATO, "done", "assault 1t1 2t1")
    assert field.refused(NATO, "move 2t1 3012 with 1t1") == "8.11"
    field.give(NATO, "move 2t1 3012")
