"""Advance after combat (8.9) and Soviet doctrine (8.9A)."""

import pytest

from engine.fifth_corps.advance import destinations
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import beaten, levels, nato_phase, terrain
from tests.fifth_corps.positions import position


def routed(pact="", nato="", **keys):
    """R29 and TB20 have driven G134 two hexes west."""
    field = beaten(f"R29 2021, TB20 2021{pact}", f"G134 2020{nato}", 1, **keys)
    field.give(NATO, "retreat 2019 2018")
    return field


def overrun(pact="", nato="", **keys):
    """R29 has destroyed a gun at level 4 with a result of 4."""
    field = position(f"R29 2021, TB20 2021{pact}", f"U23:4 2020{nato}", **keys)
    assert field.attack(PACT, "2020 prepared R29", die=3).result == (1, 4)
    return field


@pytest.mark.rule("8.91", "8.93")
def test_the_advance_is_as_long_as_the_retreat_ignores_zones_on_its_path_and_is_free():
    field = routed(nato=", U236 1921")
    assert field.refused(PACT, "advance R29 2020 2019 2119") == "8.91"
    field.give(PACT, "advance R29 2020 2019")
    assert (field.unit("R29").hex, field.unit("R29").spent) == (2019, 12)


@pytest.mark.rule("8.92")
def test_example_07_what_is_left_of_the_result_is_the_advance_and_spares_the_attacker_a_point():
    field = overrun()
    assert levels(field, "U23 R29") == [None, 0]
    assert field.refused(PACT, "advance R29 2020 2019 2018") == "8.91"
    field.give(PACT, "advance R29 2020 2019")
    assert field.unit("R29").hex == 2019


@pytest.mark.rule("8.92")
def test_a_result_that_is_used_up_in_destroying_the_defender_gives_no_advance_and_no_relief():
    field = beaten("R29 2021, TB20 2021", "U23:2 2020", 3)
    field.give(NATO, "stand")
    assert (field.asked(), levels(field, "U23 R29")) == ((PACT, "operate"), [None, 1])


@pytest.mark.rule("8.92")
def test_the_last_unit_of_a_stack_to_die_sets_the_advance():
    field = position("R29 2021, TB20 2021, RG20 2021", "A11:3 2020, D11:2 2020")
    assert field.attack(PACT, "2020 prepared R29", "fire RG20", die=1).result == (1, 3)
    assert field.refused(PACT, "advance R29 2020 2019") == "8.91"


@pytest.mark.rule("8.94")
def test_an_advance_begins_in_the_defenders_hex_and_may_then_leave_the_path():
    field = routed()
    field.give(PACT, "advance R29 2020 2019")
    assert field.refused(PACT, "advance TB20 2121") == "8.94"
    field.give(PACT, "advance TB20 2020 2120")
    assert field.unit("TB20").hex == 2120


@pytest.mark.rule("5.26")
def test_nato_does_not_advance_into_east_germany():
    field = nato_phase("EN206:4 2020", "U232 2019, U312 2019", pact_territory="2021")
    field.attack(NATO, "2020 prepared U232", die=1)
    assert field.refused(NATO, "advance U232 2020 2021") == "5.26"
    field.give(NATO, "advance U232 2020 2120")
    assert field.unit("U232").hex == 2120


@pytest.mark.rule("7.12")
def test_an_advance_does_not_end_with_a_unit_of_another_nationality():
    field = nato_phase("EN206:4 2020", "U232 2019, U312 2019, G134 2120, U236 1920")
    field.attack(NATO, "2020 prepared U232", die=1)
    assert field.refused(NATO, "advance U232 2020 2120") == "7.12"
    field.give(NATO, "advance U232 2020 1920")
    assert field.unit("U232").hex == 1920


@pytest.mark.rule("8.94", "8.93")
def test_off_the_path_an_advance_stops_in_an_enemy_zone():
    field = beaten("R29 2021, TB20 2021", "U23:5 2020, U236 2119", 3)
    assert field.refused(PACT, "advance R29 2020 2019 2018") == "8.94"
    field.give(PACT, "advance R29 2020 1920 1919")
    assert field.unit("R29").hex == 1919


@pytest.mark.rule("8.93", "8.94")
def test_an_advance_that_has_left_the_path_stops_in_an_enemy_zone_even_back_on_it():
    field = beaten("R29 2021, TB20 2021", "D11 2020, U236 2218", 1)
    field.give(NATO, "retreat 2019 2119 2118 2117")
    field.give(PACT, "advance R29 2020 2019 2119 2118")
    assert field.refused(PACT, "advance TB20 2020 2120 2119 2118") == "8.94"
    field.give(PACT, "advance TB20 2020 2120 2119")
    assert field.unit("TB20").hex == 2119


@pytest.mark.rule("8.94")
def test_a_static_battalion_that_comes_to_light_stops_an_advance_off_the_path():
    field = beaten("R29 2021, TB20 2021", "V1 2119, U23:5 2020", 3, ground=terrain(city="2119"))
    field.give(PACT, "advance R29 2020 2019 1919")
    assert field.unit("R29").hex == 2019


@pytest.mark.rule("8.95")
def test_direct_fire_artillery_advances_but_not_indirect_fire_or_a_helicopter():
    field = position("R29 2021, RG20 2021, AH20 2021, DG20 2121", "D11:3 2020")
    field.attack(PACT, "2020 prepared R29", "fire RG20 DG20", die=3)
    assert field.refused(PACT, "advance DG20 2020") == field.refused(PACT, "advance AH20 2020") == "8.96"
    field.give(PACT, "advance R29 RG20 2020")
    assert field.unit("RG20").hex == 2020


@pytest.mark.rule("8.96")
def test_units_that_were_only_stacked_with_an_attacker_may_advance_and_other_neighbours_may_not():
    field = beaten("R29 2021, TB20:4 2021, RG20 2021, EN206 2121", "D11:3 2020", 1)
    assert field.refused(PACT, "advance EN206 2020") == "8.96"
    field.give(PACT, "advance R29 2020", "advance TB20 RG20 2020")
    assert [unit.id for unit in field.game.at(2020)] == ["R29", "TB20", "RG20"]


@pytest.mark.rule("8.97")
def test_attackers_advance_to_different_hexes_within_the_stacking_limit():
    field = position("R29 2021, T1 2121", "D11:3 2020")
    field.attack(PACT, "2020 prepared R29 T1", die=6)
    field.give(PACT, "advance R29 2020")
    assert field.refused(PACT, "advance T1 2020") == "7.11"
    field.give(PACT, "advance T1 2020 2019")
    assert field.refused(PACT, "advance R29 2020") == "8.96"


def test_units_in_different_hexes_advance_by_separate_orders():
    field = position("R29 2021, TB20 2121", "D11:3 2020")
    field.attack(PACT, "2020 prepared R29 TB20", die=6)
    assert field.refused(PACT, "advance R29 TB20 2020") == "8.97"


@pytest.mark.rule("8.97", "soviet-doctrine")
def test_nato_need_not_advance():
    field = nato_phase("EN206:4 2020", "U232 2021, U312 2021")
    field.attack(NATO, "2020 prepared U232", die=1)
    assert field.asked() == (NATO, "advance")
    field.give(NATO, "done")
    assert not field.game.at(2020)


@pytest.mark.rule("8.98")
def test_an_advance_crosses_an_unbridged_river_into_the_defenders_hex_only_and_never_with_guns():
    river = {"hexsides": {"river": "2020/2021 2020/2019 2020/2120", "bridge": "2020/2120"}}
    field = beaten("R29 2021, EN206 2021, RG20 2021", "GA5:5 2020", 6, ground=river)
    assert field.refused(PACT, "advance R29 RG20 2020") == "5.34"
    assert field.refused(PACT, "advance R29 2020 2019") == "8.98"
    field.give(PACT, "advance R29 2020 2120")
    assert field.unit("R29").hex == 2120


@pytest.mark.rule("soviet-doctrine")
def test_a_pact_attacker_must_follow_the_whole_retreat_and_the_rest_are_free():
    field = routed(", RG20 2021")
    for order in ("done", "advance R29 2020", "advance R29 2020 2120", "advance RG20 2020 2019"):
        assert field.refused(PACT, order) == "8.9A"
    field.give(PACT, "advance TB20 2020 2019", "done")
    assert (field.unit("TB20").hex, field.unit("R29").hex) == (2019, 2021)


@pytest.mark.rule("soviet-doctrine", "8.95")
def test_a_gun_that_fired_directly_took_part_and_may_be_the_one_that_follows():
    field = position("R29 2021, RG20 2021", "G134 2020")
    field.give(NATO, "standing retreat ask")
    field.attack(PACT, "2020 prepared R29", "fire RG20", die=1)
    field.give(NATO, "retreat 2019 2018")
    view = field.game.view(PACT)
    assert destinations(view, [view.units["RG20"]]) == {2019: [2020, 2019]}
    assert "2019" in field.game.decision(PACT).choices(["advance", "RG20", "2020"])
    field.give(PACT, "advance RG20 2020 2019", "done")
    assert (field.unit("RG20").hex, field.unit("R29").hex) == (2019, 2021)


@pytest.mark.rule("soviet-doctrine")
def test_the_pact_follows_only_as_far_as_a_unit_that_the_retreat_passed_through():
    field = routed(nato=", G136 2019", ground={"hexsides": {"river": "2020/2120 2020/1920"}})
    assert field.refused(PACT, "done") == "8.9A"
    field.give(PACT, "advance R29 2020", "done")
    assert field.asked() == (PACT, "operate")


@pytest.mark.rule("soviet-doctrine")
def test_the_pact_must_advance_into_or_through_the_hex_of_a_destroyed_defender():
    field = overrun()
    assert field.refused(PACT, "done") == "8.9A"
    field.give(PACT, "advance R29 2020 2120", "done")
    assert field.asked() == (PACT, "operate")


@pytest.mark.parametrize("make", [routed, overrun])
def test_the_destinations_for_the_screen_are_exactly_those_of_the_legal_orders(make):
    field = make(nato=", U236 2220")
    for id in ("R29", "TB20"):
        view, decision = field.game.view(PACT), field.game.decision(PACT)
        found = destinations(view, [view.units[id]])
        paths = [[2020], *([2020, hex] for hex in view.ground.links[2020])]
        legal = [path for path in paths if not decision.refusal(["advance", id, *map(str, path)])]
        assert found == {path[-1]: path for path in legal}
        field.give(PACT, f"advance {id} {' '.join(map(str, legal[0]))}")
