"""Nuclear weapons: delivery, resolution, effects and the Pact's schedule (24.1 to 24.3, 24.5, 24.6)."""

import pytest

from engine.fifth_corps import arsenal
from engine.fifth_corps.events import Blasted
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.atomic import atomic, plotted, until
from tests.fifth_corps.kits import stock, theatre
from tests.fifth_corps.positions import position
from tests.odds.calculating import reckon


def ratios(field):
    return [event.ratio for event in field.events(Blasted)]


def test_nothing_is_asked_with_the_option_off():
    field = position("R29 2030", "U236 2010", armies=({"nuclear": "chart"}, {"nuclear": "chart", "adm": 2}))
    assert field.asked() == (PACT, "operate")


@pytest.mark.rule("24.11")
def test_artillery_fires_one_weapon_a_turn_of_its_own_kind_and_gains_no_friction():
    field = atomic("DG20 2027, RG20 2013, LG8 2040")
    assert field.refused(PACT, "nuke missile-50 DG20 2010") == "24.11"
    assert field.refused(PACT, "nuke cannon-2 RG20 2010") == "24.11"
    assert field.refused(PACT, "nuke missile-5 2010") == "24.11"
    field.give(PACT, "nuke missile-5 DG20 2010", dice=[6])
    assert field.level("DG20") == 0
    assert field.refused(PACT, "nuke missile-20 DG20 2010") == "24.11"
    until(field, PACT, "nuclear fire", 2).give(PACT, "nuke missile-20 DG20 2010", dice=[6])
    assert ratios(field) == ["3-1", "6-1"]


@pytest.mark.rule("24.11", "nuclear-weapons-chart")
@pytest.mark.parametrize(("weapon", "firer", "reach"), [("missile-5", "DG20", 17), ("cannon-2", "LG8", 7)])
def test_a_missile_has_its_own_range_and_a_round_has_that_of_the_gun(weapon, firer, reach):
    field = atomic(f"{firer} 2030", "U236 0505")
    assert field.refused(PACT, f"nuke {weapon} {firer} {2030 - reach - 1}") == "24.11"
    field.give(PACT, f"nuke {weapon} {firer} {2030 - reach}")
    assert field.game.state.blasted == [2030 - reach]


@pytest.mark.rule("24.11")
@pytest.mark.parametrize(("firer", "case"), [("LG8 3530", "24.11"), ("LG8:5 2030", "11.33")])
def test_a_firer_must_be_in_supply_and_able_to_fire(firer, case):
    assert atomic(firer).refused(PACT, "nuke missile-3 LG8 2010") == case


@pytest.mark.rule("24.11")
def test_a_gun_that_enters_this_turn_fires_no_weapon_before_it_does():
    field = atomic(later=([{"units": ["LG8"], "enter": "east edge"}], ()))
    assert field.refused(PACT, "nuke missile-50 LG8 2010") == "24.11"


@pytest.mark.rule("24.12")
def test_any_number_of_bombs_fall_anywhere_for_no_air_points():
    field = until(atomic(air={"supremacy": 1, "fog": False}, points=8), PACT, "nuclear fire", 1)
    field.give(PACT, "nuke bomb-10 3901", "nuke bomb-10 0140", "nuke bomb-100 1020")
    assert (field.game.state.blasted, field.game.state.sky.points) == ([140, 1020, 3901], 8)
    assert field.refused(PACT, "nuke bomb-10 R29 2010") == "24.12"


@pytest.mark.rule("24.12")
@pytest.mark.parametrize(("die", "case"), [(1, None), (4, "24.12"), (6, None)])
def test_no_bomb_is_delivered_under_the_enemy_s_air_superiority(die, case):
    field = until(atomic("LG8 2030", air={"supremacy": 1, "fog": False}), PACT, "nuclear fire", 2, dice=[die])
    refusal = field.game.refusal(PACT, "nuke bomb-10 2010")
    assert (refusal and refusal.case) == case


@pytest.mark.rule("24.22", "24.31", "nuclear-weapons-chart")
def test_each_unit_in_the_hex_takes_the_whole_weapon_on_the_flat_row_and_cannot_retreat():
    field = atomic(nato="G161 2010, G134 2010", ground={"terrain": {"city": "2010"}})
    field.give(NATO, "standing retreat always")
    preview = arsenal.effects(field.game.view(PACT), PACT, "bomb-10", 2010)
    field.give(PACT, "nuke bomb-10 2010", dice=[2, 1])
    assert [(e.unit, e.ratio, e.column) for e in field.events(Blasted)] == [
        ("G161", "7-1", 10),
        ("G134", "4-1", 7),
    ]
    assert (
        [field.level("G161"), field.level("G134")] == [preview[0].losses[1], preview[1].losses[0]] == [3, 2]
    )
    assert field.unit("G161").hex == field.unit("G134").hex == 2010


@pytest.mark.rule("24.21")
def test_each_weapon_on_a_hex_is_a_separate_attack():
    field = atomic()
    field.give(PACT, "nuke bomb-10 2010", "nuke bomb-10 2010", dice=[1, 3])
    assert field.level("U236") == 2 + 1
    field.give(PACT, "nuke bomb-100 2010", dice=[1])
    assert field.game.state.tallies[NATO].lost == ["U236"]


@pytest.mark.rule("nuclear-weapons-chart")
def test_a_strength_beyond_the_table_is_its_last_column():
    field = atomic(nato="G161 2010")
    field.give(PACT, "nuke bomb-100 2010", dice=[6])
    assert (ratios(field), field.level("G161")) == (["12-1"], 4)


@pytest.mark.rule("24.32")
def test_a_unit_that_was_attacked_may_only_flip_in_its_next_phase_even_if_unhurt():
    field = atomic("DG20 2020", "U236 2010, U336 2005")
    field.give(PACT, "nuke missile-5 DG20 2010", dice=[6])
    until(field, NATO, "operate", 1)
    assert field.level("U236") == 0
    assert field.refused(NATO, "move U236 2009") == "24.32"
    field.give(NATO, "flip U236", "done")
    field.give(PACT, "done")
    field.give(NATO, "move U236 2009")
    assert field.unit("U236").hex == 2009


@pytest.mark.rule("24.32")
def test_a_pact_unit_that_was_attacked_loses_its_initial_phase():
    field = until(plotted("plot bomb-3 R29"), PACT, "operate", 2, dice=[6])
    assert field.refused(PACT, "move R29 2029") == "24.32"
    until(field, PACT, "operate", 3).give(PACT, "move R29 2029")
    assert field.unit("R29").hex == 2029


@pytest.mark.rule("24.32")
def test_turning_airmobile_is_no_way_round_it():
    field = until(plotted("plot bomb-3 R29"), PACT, "operate", 2, dice=[6])
    field.give(PACT, "convert R29")
    assert field.refused(PACT, "move AM1 2029") == "24.32"


@pytest.mark.rule("24.33")
def test_nato_keeps_out_of_the_hex_for_one_phase_and_the_pact_need_not():
    field = atomic("R29 2014", "U236 2008")
    field.give(PACT, "nuke bomb-10 2009", "nuke bomb-10 2012")
    until(field, PACT, "operate", 1).give(PACT, "move R29 2012", "done")
    assert field.refused(NATO, "move U236 2009") == "24.33"
    field.give(NATO, "flip U236", "done")
    field.give(PACT, "done")
    field.give(NATO, "move U236 2009")
    assert (field.unit("U236").hex, field.unit("R29").hex) == (2009, 2012)


@pytest.mark.rule("24.33")
def test_nato_does_not_advance_into_the_hex_either():
    field = atomic("EN27:3 2014", "U132 2011")
    field.give(PACT, "nuke bomb-10 2012")
    until(field, PACT, "operate", 1).give(PACT, "move EN27 2012", "done")
    field.attack(NATO, "2012 prepared U132", die=1)
    assert (field.level("EN27"), field.asked(), field.unit("U132").hex) == (None, (NATO, "operate"), 2011)


@pytest.mark.rule("24.33")
def test_nato_does_not_land_in_the_hex_either():
    field = atomic(nato="U236 2010, AH11 2008")
    field.give(PACT, "nuke bomb-10 2012")
    until(field, NATO, "operate", 1).give(NATO, "convert U236")
    assert field.refused(NATO, "lift AH11 UA1 2012") == "24.33"


@pytest.mark.rule("24.34")
@pytest.mark.parametrize(("hex", "halves"), [(2029, 1), (2130, 4)])
@pytest.mark.parametrize(("turn", "times"), [(2, 2), (3, 1)])
def test_the_hex_costs_double_for_the_turn_of_the_attack(hex, halves, turn, times):
    field = plotted(f"plot bomb-3 {hex}", ground={"terrain": {"broken": "2130"}})
    until(field, PACT, "operate", turn).give(PACT, f"move R29 {hex}")
    assert field.unit("R29").spent == halves * times


@pytest.mark.rule("24.34")
def test_an_entry_hex_costs_double_too():
    field = atomic("", later=(({"units": ["R29"], "enter": "east edge"},), ()))
    field.give(PACT, "nuke bomb-10 2048")
    until(field, PACT, "columns", 1).give(PACT, "assign 20g-a 2048", "done", "move R29 2048")
    assert field.unit("R29").spent == 2


@pytest.mark.rule("pact-nuclear-assignment")
def test_the_pact_aims_at_any_hex_that_is_not_next_to_its_own_units():
    field = atomic("R29 2011", "U236 2010, U336 2009", ground={"terrain": {"city": "2009"}})
    for target in ("2010", "2011", "U336", "9999"):
        assert field.refused(PACT, f"nuke bomb-10 {target}") == "24.5"
    field.give(PACT, "nuke bomb-10 2009", dice=[1])
    assert field.level("U336") == 2


@pytest.mark.rule("pact-nuclear-assignment")
def test_the_schedule_runs_from_first_use_and_saves_nothing_up():
    field = atomic(stocks=({"bomb-10": 99}, {}), turns=10)
    for turn, most in {2: 33, 3: 6, 8: 6, 9: 3, 10: 3}.items():
        until(field, PACT, "nuclear fire", turn).give(PACT, *["nuke bomb-10 0505"] * most)
        assert field.refused(PACT, "nuke bomb-10 0505") == "24.5"


@pytest.mark.rule("nuclear-weapons-chart")
def test_a_weapon_is_gone_once_the_chart_s_number_is_used():
    field = atomic()
    field.give(PACT, *["nuke bomb-100 0505"] * 4)
    assert field.refused(PACT, "nuke bomb-100 0505") == field.refused(PACT, "nuke laser 0505") == "24.6"


def test_the_refusal_of_a_spent_weapon_lists_those_that_are_left():
    field = atomic(stocks=({"bomb-100": 1, "bomb-10": 1}, {}))
    field.give(PACT, "nuke bomb-100 0505")
    assert field.game.refusal(PACT, "nuke bomb-100 0505").reason.endswith("You have: bomb-10.")


def test_the_refusal_says_so_when_no_weapon_is_left():
    field = atomic(stocks=({}, {"bomb-3": 1}))
    field.give(NATO, "plot bomb-3 0505")
    assert field.game.refusal(NATO, "plot bomb-3 0505").reason.endswith("You have: none.")


def test_a_standing_order_keeps_either_side_from_being_asked():
    field = atomic()
    field.give(NATO, "standing plots none")
    field.give(PACT, "standing nuclear none")
    assert field.asked() == (PACT, "operate")


def sheltered(nato, turn, weapon="missile-10"):
    hex = nato.split()[1].strip(",")
    field = atomic("LG8 2030", nato, shelter={"nation": "US", "area": "columns 1-26", "turns": [2, 3, 4]})
    until(field, PACT, "nuclear fire", turn).give(PACT, f"nuke {weapon} LG8 {hex}", dice=[6])
    return ratios(field)[0]


@pytest.mark.rule("36.55")
def test_example_15_an_attack_on_americans_in_the_rear_is_halved():
    shelter = stock("fifth-corps").scenario.shelter
    columns = {hex % 100 for hex in theatre("fifth-corps").area(shelter.area)}
    assert (shelter.nation, shelter.turns, columns) == ("US", (2, 3, 4), set(range(1, 27)))
    assert sheltered("U503 1114", 2) == "3-1"
    assert sheltered("U236 1114", 2) == "2-1"


@pytest.mark.rule("36.55")
@pytest.mark.parametrize(
    ("nato", "turn", "ratio"),
    [("U236 1126", 4, "2-1"), ("U236 1127", 2, "4-1"), ("G134 1114", 2, "4-1"), ("U236 1114", 1, "4-1"),
     ("U236 1114", 5, "4-1")],
)  # fmt: skip
def test_the_halving_is_for_americans_in_that_area_on_those_turns_only(nato, turn, ratio):
    assert sheltered(nato, turn) == ratio


@pytest.mark.rule("36.55")
def test_natos_own_weapon_is_not_halved_against_americans():
    field = plotted("plot bomb-10 2012", shelter={"nation": "US", "area": "columns 1-26", "turns": [2]})
    until(field, NATO, "operate", 1).give(NATO, "move U236 2012")
    assert ratios(until(field, NATO, "nuclear plot", 2, dice=[6])) == ["4-1"]


def test_a_weapon_that_is_halved_to_nothing_is_reckoned_on_the_lowest_column():
    found = reckon("fifth-corps", "nuclear", weapon="NATO cannon-0.2", sheltered=True)
    assert "on a hard unit: 1-3" in found.lines[1].text


def figures(name, side):
    known = theatre(name, "nuclear", "atomic-demolitions")
    weapons = known.weapons[side]
    return {key: (count, weapons[key].soft, weapons[key].hard) for key, count in known.arsenals[side].items()}


@pytest.mark.rule("nuclear-weapons-chart", "36.55", "36.56")
def test_the_full_game_has_the_chart_s_weapons():
    assert figures("fifth-corps", NATO) == {
        "bomb-100": (3, 15, 7), "bomb-50": (3, 12, 6), "bomb-10": (3, 7, 4), "bomb-3": (4, 4, 2),
        "missile-100": (2, 15, 7), "missile-50": (6, 12, 6), "missile-10": (3, 7, 4), "missile-3": (7, 4, 2),
        "cannon-2": (7, 7, 4), "cannon-1": (14, 4, 2), "cannon-0.2": (21, 2, 1),
    }  # fmt: skip
    assert figures("fifth-corps", PACT) == {
        "bomb-100": (4, 15, 7), "bomb-10": (4, 7, 4),
        "missile-100": (5, 15, 7), "missile-50": (14, 12, 6), "missile-10": (5, 7, 4), "missile-3": (7, 4, 2),
        "missile-20": (21, 11, 6), "missile-5": (21, 6, 3), "cannon-2": (14, 12, 6),
    }  # fmt: skip
    assert theatre("fifth-corps", "atomic-demolitions").adms == 6


@pytest.mark.rule("35.65", "35.66")
def test_the_battle_for_fulda_has_its_own_weapons():
    known = theatre("battle-for-fulda", "nuclear", "atomic-demolitions")
    assert known.arsenals[PACT] == {
        "bomb-100": 1, "bomb-10": 1, "missile-100": 1, "missile-50": 3, "missile-10": 1, "missile-20": 5,
        "missile-5": 5, "cannon-8": 3,
    }  # fmt: skip
    assert known.arsenals[NATO] == {
        "bomb-10": 1, "bomb-3": 1, "missile-10": 1, "missile-1": 1, "cannon-2": 1, "cannon-1": 3,
        "cannon-0.2": 5,
    }  # fmt: skip
    assert known.adms == 2
