"""Direct and indirect fire, its Friction Points, and rockets (11.1 to 11.3, 11.6)."""

import pytest

from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import GASSING, declared, defending, levels, nato_phase, terms, terrain
from tests.fifth_corps.positions import position


@pytest.mark.rule("11.11", "11.12", "11.14", "11.63")
def test_any_number_of_guns_fire_directly_and_the_pacts_are_doubled_but_for_rockets():
    field = position("R29 2021, RG20 2021, RK20 2021, T1 2121, DG20 2121", "U236 2020, U23 2020")
    fought = field.attack(PACT, "2020 prepared R29 T1", "fire RG20 RK20 DG20", die=6)
    assert terms(fought.attack) == {"R29": 13, "T1": 10, "RG20": 8, "RK20": 5, "DG20": 10}
    assert terms(fought.defense) == {"U236": 8, "U23": 3}


@pytest.mark.rule("11.14", "11.11")
def test_direct_fire_is_not_doubled_for_nato_or_in_defense_where_it_is_compulsory():
    field = nato_phase("TB20 2020, RG20 2020", "U232 2021, U23 2021")
    fought = field.attack(NATO, "2020 hasty U232", "fire U23", die=4)
    assert (terms(fought.attack), terms(fought.defense)) == ({"U232": 5, "U23": 3}, {"TB20": 4, "RG20": 4})
    assert (fought.result, levels(field, "TB20 RG20")) == ((1, 0), [0, 1])


@pytest.mark.rule("11.13")
@pytest.mark.parametrize(
    ("nato", "strengths"),
    [
        ("GA5 2020", {"GA5": 1}),
        ("GA5 2020, G135 2020", {"GA5": 1, "G135": 2}),
        ("G131 2020, GA5:5 2020", {"G131": 6, "GA5": 1}),
        ("G131 2020, G135:5 2020", {"G131": 6, "G135": 2}),
    ],
)
def test_artillery_alone_or_spent_defends_with_one_or_two_if_self_propelled(nato, strengths):
    assert terms(position("TB20 2021", nato).attack(PACT, "2020 march TB20", die=6).defense) == strengths


@pytest.mark.rule("11.13")
def test_the_working_cites_the_reduced_defense_for_a_spent_gun_and_not_for_its_escort():
    fought = position("TB20 2021", "G131 2020, GA5:5 2020").attack(PACT, "2020 march TB20", die=6)
    assert {term.what: term.case for term in fought.defense} == {"G131": "", "GA5": "11.13"}


@pytest.mark.rule("11.13")
def test_a_gun_that_is_attacked_alone_neither_fires_nor_releases_chemicals():
    field = defending("2020 hasty R29", "R29 2021", "U23 2020, U25 2017", armies=GASSING)
    assert field.refused(NATO, "fire U23") == field.refused(NATO, "chemicals U23") == "11.13"


@pytest.mark.rule("9.22")
def test_artillery_that_is_attacked_alone_gains_no_point_for_firing():
    field = position("TB20 2021", "U23 2020")
    assert field.attack(PACT, "2020 prepared TB20", die=6).result == (1, 0)
    assert field.level("U23") == 0


@pytest.mark.rule("11.15", "11.25", "8.53", "9.22")
def test_direct_fire_shares_the_result_and_indirect_fire_pays_only_for_firing():
    field = position("R29 2021, RG20 2021, DG20 2023", "U236 2020, U23 2020, U25 2017")
    field.give(NATO, "standing guns all")
    assert field.attack(PACT, "2020 prepared R29", "fire RG20 DG20", die=2).result == (1, 1)
    assert levels(field, "RG20 DG20 U23 U25") == [2, 1, 2, 1]


@pytest.mark.rule("11.21")
def test_range_counts_the_target_hex_and_passes_over_the_enemy():
    field = declared("2020 prepared R29", "R29 2021, DG20 2024, RG20 2025", "U236 2020, U25 2022")
    assert field.refused(PACT, "fire RG20") == "11.21"
    field.give(PACT, "fire DG20", "done", dice=[6])
    assert terms(field.events(Fought)[-1].attack) == {"R29": 13, "DG20": 5}


@pytest.mark.rule("11.21")
def test_in_defense_the_range_is_to_the_friendly_unit():
    field = defending("2020 hasty R29", "R29 2021", "U236 2020, U23 2015, U26 2026")
    assert field.refused(NATO, "fire U26") == "11.21"
    field.give(NATO, "fire U23", "done", dice=[6])
    assert terms(field.events(Fought)[-1].defense) == {"U236": 8, "U23": 3}


@pytest.mark.rule("11.22")
def test_a_gun_in_an_enemy_zone_fires_only_if_all_who_control_it_are_in_the_combat():
    field = declared("2020 prepared R29", "R29 2021, DG20 2019, RG20 2120", "U236 2020, A11 2220")
    assert field.refused(PACT, "fire RG20") == "11.22"
    assert not field.game.refusal(PACT, "fire DG20")
    field = defending("2020 hasty R29", "R29 2021, T1 1821", "U236 2020, U23 2121, U26 1921")
    assert field.refused(NATO, "fire U26") == "11.22"
    assert not field.game.refusal(NATO, "fire U23")


@pytest.mark.rule("11.23")
def test_pact_indirect_fire_is_by_unstacked_guns_of_the_division_or_of_none_in_prepared_attacks():
    layout = "R29 2021, DG20 2023, RG20 2123, T1 2123, DG39 1923, LG8 2026", "U236 2020"
    field = declared("2020 prepared R29", *layout)
    assert field.refused(PACT, "fire RG20") == field.refused(PACT, "fire DG39") == "11.23"
    assert not field.game.refusal(PACT, "fire DG20 LG8")
    assert declared("2020 hasty R29", *layout).refused(PACT, "fire LG8") == "11.23"


@pytest.mark.rule("11.23")
@pytest.mark.parametrize(
    ("defenders", "guns"),
    [
        ("TB20 2020", {"DG20", "LG8"}),
        ("TB20 2020, TB23 2020", {"LG8"}),
        ("EN206 2020", {"DG20", "DG39", "LG8"}),
    ],
)
def test_pact_guns_defend_against_any_kind_of_attack_if_every_division_there_is_their_own(defenders, guns):
    field = nato_phase(f"{defenders}, DG20 2022, DG39 2023, LG8 2024", "U232 2019")
    field.give(PACT, "standing guns all")
    fought = field.attack(NATO, "2020 march U232", die=6)
    assert {"DG20", "DG39", "LG8"} & set(terms(fought.defense)) == guns


@pytest.mark.rule("11.24")
def test_nato_divisional_guns_support_their_own_nationality_stacked_or_not():
    field = defending("2020 hasty R29", "R29 2021", "G131 2020, U23 2018, U25 2017, G135 2118, G133 2118")
    assert field.refused(NATO, "fire U23") == "11.24"
    assert not field.game.refusal(NATO, "fire U25 G135")


@pytest.mark.rule("11.31", "11.34")
def test_a_gun_pays_for_moving_and_for_each_shot_and_sheds_two_points_a_turn():
    field = position("R29 0345, DG20 0246", "U236 0344")
    field.give(PACT, "move DG20 0247")
    for _ in range(2):
        field.attack(PACT, "0344 prepared R29", "fire DG20", die=6)
    assert (field.level("DG20"), field.unit("DG20").spent) == (3, 2)
    field.next_turn()
    assert field.level("DG20") == 1


@pytest.mark.rule("11.34", "5.13")
def test_a_gun_that_only_fires_and_advances_has_not_operated():
    field = position("R29 2021, RG20 2021", "D11:3 2020")
    field.attack(PACT, "2020 prepared R29", "fire RG20", die=3)
    field.give(PACT, "advance R29 RG20 2020", "done", "done")
    assert (field.level("RG20"), field.unit("RG20").flipped) == (1, False)


@pytest.mark.rule("11.33")
def test_the_point_for_direct_fire_comes_after_the_result_and_can_destroy_the_gun():
    field = position("R29 2021, RG20:4 2021", "U236 2020")
    field.give(PACT, "attack 2020 prepared R29", "fire RG20")
    assert field.game.decision(PACT).forfeits() == ["RG20 is destroyed on 5 in 6"]
    field.give(PACT, "done", dice=[6])
    assert field.level("RG20") is None


@pytest.mark.rule("11.33", "11.34")
def test_a_gun_whose_move_takes_it_to_five_cannot_fire_for_the_next_unit():
    field = position("R29 2021, DG20:4 2024", "U236 2020")
    field.give(PACT, "move DG20 2023", "attack 2020 prepared R29")
    assert field.refused(PACT, "fire DG20") == "11.33"


@pytest.mark.rule("11.33")
def test_a_gun_at_four_still_fires_for_the_stack_that_it_is_moving_with():
    field = position("R29 2022, RG20:4 2022", "U236 2020")
    field.give(PACT, "move R29 RG20 2021")
    assert terms(field.attack(PACT, "2020 prepared", "fire RG20", die=6).attack) == {"R29": 13, "RG20": 8}


def test_fire_is_for_artillery_on_the_map_and_each_gun_fires_once_in_a_combat():
    later = ((), [{"units": ["U25"], "enter": "west edge"}])
    field = nato_phase("TB20 2020", "U232 2021, U23 2023", later=later)
    field.give(NATO, "attack 2020 hasty U232")
    assert {field.refused(NATO, f"fire {ids}") for ids in ("U232", "U25", "U23 U23")} == {"11.0"}
    field.give(NATO, "fire U23")
    assert field.refused(NATO, "fire U23") == "11.0"


@pytest.mark.rule("11.61")
def test_example_09_tripled_rockets_are_fifteen_for_three_points():
    field = position("R29 2021, RK20 2024", "U236 2020")
    assert terms(field.attack(PACT, "2020 prepared R29", "fire RK20 3", die=6).attack)["RK20"] == 15
    assert field.level("RK20") == 3


@pytest.mark.rule("11.61", "11.63")
def test_only_rockets_multiply_as_far_as_five_points_and_direct_fire_adds_nothing():
    field = declared("2020 prepared R29", "R29 2021, RK20:2 2021, DG20 2023", "U236 2020")
    assert field.refused(PACT, "fire DG20 2") == "11.61"
    assert field.refused(PACT, "fire RK20 4") == "11.33"
    field.give(PACT, "fire RK20 2 DG20", "done", dice=[6])
    assert terms(field.events(Fought)[-1].attack) == {"R29": 13, "RK20": 10, "DG20": 5}


@pytest.mark.rule("11.62")
def test_rockets_are_not_multiplied_in_defense_or_in_mobile_combat():
    field = nato_phase("TB20 2020, RK20 2023", "U232 2019")
    field.give(PACT, "standing guns ask")
    field.give(NATO, "attack 2020 hasty U232", "done")
    assert field.refused(PACT, "fire RK20 2") == "11.62"
    field = declared("2020 prepared mobile R29", "R29 2021, RK20 2023", "U236 2020")
    assert field.refused(PACT, "fire RK20 2") == "11.62"


@pytest.mark.parametrize(
    "order", ["fire", "fire 2", "fire 2 RK20", "fire RK20 2 2", "fire RK20 9", "fire U236", "smoke"]
)
def test_a_misspelt_order_to_fire_is_refused_as_notation(order):
    assert declared("2020 prepared R29", "R29 2021, RK20 2023", "U236 2020").refused(PACT, order) == ""


def test_a_gun_that_is_held_back_again_does_not_fire():
    field = position("R29 2021, RK20 2023", "U236 2020")
    assert terms(field.attack(PACT, "2020 prepared R29", "fire RK20 2", "hold RK20", die=6).attack) == {
        "R29": 13
    }
    assert field.level("RK20") == 0


def test_only_a_gun_that_has_been_committed_can_be_held_back():
    field = declared("2020 prepared R29", "R29 2021, RK20 2023, DG20 2024", "U236 2020")
    field.give(PACT, "fire RK20")
    assert field.refused(PACT, "hold DG20") == "11.0"


GUNS = "R29 2021", "G134 2020, GA5 2017, U25 2016, G135 2018, HW11:4 2118"


@pytest.mark.parametrize(
    ("orders", "fired"),
    [
        (["enough"], {"GA5"}),
        (["all"], {"GA5", "U25", "G135", "HW11"}),
        (["enough", "none GA5"], {"U25"}),
        (["enough", "none 2020"], set()),
        (["none", "enough G134"], {"GA5"}),
        (["none", "all G135"], {"G135"}),
        (["enough", "ask U23"], {"GA5"}),
    ],
)
def test_standing_orders_for_defensive_fire_go_by_gun_unit_hex_or_in_general(orders, fired):
    field = position(GUNS[0], f"{GUNS[1]}, U23 3010")
    field.give(NATO, *(f"standing guns {order}" for order in orders))
    assert set(terms(field.attack(PACT, "2020 prepared R29", die=6).defense)) - {"G134"} == fired


def test_the_defender_is_asked_about_a_named_gun_but_not_about_chemicals_that_he_lacks():
    field = position(*GUNS)
    field.give(NATO, "standing chemicals ask")
    field.attack(PACT, "2020 hasty R29", die=4)
    field.give(NATO, "standing guns ask GA5")
    field.give(PACT, "attack 2020 hasty", "done")
    assert field.asked() == (NATO, "defend")


@pytest.mark.rule("8.22")
def test_defensive_fire_cannot_push_an_attack_off_the_table():
    field = position("PA1 2021", "G131 2020, GA5 2017")
    field.give(NATO, "standing guns all")
    fought = field.attack(PACT, "2020 prepared PA1", die=1)
    assert (fought.ratio, fought.column) == ("1-3", 2)


@pytest.mark.rule("11.24")
def test_a_static_battalion_counts_as_german_for_the_support_of_its_hex():
    nato = "V1 2020, A11 2020, U23 2018, U25 2017"
    field = position("R29 2022", nato, ground=terrain(city="2020"))
    field.give(NATO, "standing guns ask")
    field.give(PACT, "move R29 2021", "attack 2020 hasty", "done")
    assert field.refused(NATO, "fire U23") == "11.24"
    assert not field.game.refusal(NATO, "fire U25")


@pytest.mark.rule("15.42")
def test_another_divisions_gun_fires_directly_for_any_stack_but_an_airborne_one():
    assert not declared("2020 hasty R29", "R29 2021, RG39 2021", "D11 2020").game.refusal(PACT, "fire RG39")
    assert declared("2020 hasty PA1", "PA1 2021, RG39 2021", "D11 2020").refused(PACT, "fire RG39") == "15.42"


@pytest.mark.rule("15.42")
def test_the_airborne_artillery_is_defended_by_army_guns_but_not_by_another_divisions():
    field = nato_phase("PG103 2020, DG20 2022, LG8 2023", "U236 2019")
    field.give(PACT, "standing guns ask")
    field.give(NATO, "attack 2020 prepared U236", "done")
    assert field.refused(PACT, "fire DG20") == "15.42"
    assert not field.game.refusal(PACT, "fire LG8")


@pytest.mark.parametrize(("level", "fires"), [(3, True), (4, False)])
def test_by_default_a_gun_above_level_3_holds_its_fire(level, fires):
    field = position("R29 2021", f"U232 2020, U23:{level} 2017")
    field.give(NATO, "standing guns enough")
    assert ("U23" in terms(field.attack(PACT, "2020 prepared R29", die=6).defense)) == fires
