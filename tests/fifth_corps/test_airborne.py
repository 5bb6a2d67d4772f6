"""Airborne units, the Airdrop Table and airheads (15, 35.31, 36.21)."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.fifth_corps import airheads
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps import positions
from tests.fifth_corps.atomic import atomic, until
from tests.fifth_corps.kits import stock
from tests.fifth_corps.moves import line
from tests.fifth_corps.skies import EMPTY_SKY, NATO_SKY, PACT_SKY, new_turn, position, skies, strengths

REGIMENT = ("drop PA1 2020", "drop PA2 2022", "drop PA3 2121")
UNSUPPLIED = ({"supplied_until": 0}, {})
FIELDS = {"terrain": {"airfield": "2020 3020"}}


def paras(units=("PA1",), die=PACT_SKY, pact="R29 2040", nato="U236 1010", within=0, **extra):
    force = {"units": list(units), "drop": True, "drop_within": within}
    return skies(pact, nato, die, later=([force], ()), **extra)


@pytest.mark.rule("15.11")
def test_the_drop_and_its_units_operations_come_before_any_other_unit_moves():
    field = paras()
    assert field.game.refusal(PACT, "move R29 2039")
    field.give(PACT, "drop PA1 2020", "done", dice=[1])
    assert field.refused(PACT, "move R29 2039") == "15.11"
    field.give(PACT, "move PA1 2019", "done", "move R29 2039")
    assert field.refused(PACT, "move PA1 2018") == "5.11"


@pytest.mark.rule("15.12")
def test_a_drop_costs_no_air_points():
    field = paras()
    field.give(PACT, "drop PA1 2020", "done", dice=[1])
    assert (field.unit("PA1").hex, field.game.state.sky.points) == (2020, 8)


@pytest.mark.parametrize(("morning", "night"), [(NATO_SKY, PACT_SKY), (EMPTY_SKY, EMPTY_SKY)])
def test_a_drop_waits_out_enemy_superiority_and_fog(morning, night):
    field = paras(die=morning)
    assert field.asked() == (PACT, "operate")
    new_turn(field, night)
    assert field.asked() == (PACT, "drop")


def test_a_side_with_superiority_drops_in_fog_unless_its_scenario_says_otherwise():
    field = paras(die=EMPTY_SKY, air={"supremacy": 1})
    assert (field.game.state.fog, field.asked()) == (True, (PACT, "drop"))


def test_no_drop_hex_is_city_or_rough_or_occupied_or_controlled_by_the_enemy():
    field = paras(("PA1", "PB1"), ground={"terrain": {"city": "3020", "rough": "3022"}})
    field.give(PACT, "drop PB1 2020")
    hexes = ("3020", "3022", "1010", "1011", "2040", "2020")
    assert {field.refused(PACT, f"drop PA1 {hex}") for hex in hexes} == {"15.2"}


def test_only_a_unit_that_is_ready_is_dropped_and_only_on_the_map():
    field = paras()
    assert field.refused(PACT, "drop PA1 5050") == "15.2"
    assert field.refused(PACT, "drop R29 2020") == field.refused(PACT, "drop PA2 2020") == "15.1"


@pytest.mark.rule("15.31", "15.32")
def test_each_unit_has_its_own_die_and_is_not_flipped_by_the_result():
    field = paras(("PA1", "PA2", "PA3"))
    field.give(PACT, *REGIMENT, "done", dice=[1, 3, 5])
    units = field.game.alive(["PA1", "PA2", "PA3"])
    assert [(unit.level, unit.flipped) for unit in units] == [(0, False), (1, False), (2, False)]


def landing(die, ground=None, **extra):
    field = paras(ground=ground, **extra)
    field.give(PACT, "drop PA1 2020", "done", dice=[die])
    return field.level("PA1")


@pytest.mark.rule("airdrop-table")
def test_the_airdrop_table_on_open_ground():
    assert [landing(die) for die in range(1, 7)] == [0, 1, 1, 1, 2, 2]


@pytest.mark.rule("airdrop-table")
@pytest.mark.parametrize(
    ("ground", "die", "levels"),
    [
        ({"terrain": {"airfield": "2020"}}, 5, [1, 2]),
        ({"terrain": {"airfield": "2020"}}, 1, [0, 0]),
        ({"terrain": {"broken": "2020"}}, 3, [1, 2]),
        ({"terrain": {"town": "2020"}}, 3, [1, 2]),
        ({"hexsides": {"river": "2020/2021 2020/2019"}}, 3, [1, 2]),
        ({"terrain": {"woods": "2020"}}, 2, [1, 2]),
        ({"terrain": {"woods": "2020", "broken": "2020"}}, 1, [1, 2]),
    ],
)
def test_terrain_modifies_the_die_and_the_modifiers_add_up(ground, die, levels):
    assert [landing(die, ground), landing(die + 1, ground)] == levels


@pytest.mark.rule("airdrop-table")
def test_example_24_a_modified_die_above_7_is_read_as_7():
    assert landing(6, {"terrain": {"woods": "2020", "town": "2020"}}) == 3


@pytest.mark.rule("15.33")
def test_with_no_superiority_the_die_is_one_worse():
    field = paras(die=EMPTY_SKY, air={"supremacy": 0, "fog": False}, ground={"terrain": {"town": "2020"}})
    field.give(PACT, "drop PA1 2020", "done", dice=[3])
    assert field.level("PA1") == 2


def test_a_dropped_unit_has_6_points_and_gains_one_fp_whether_or_not_it_spends_them():
    field = paras(("PA1", "PA2", "PA3"))
    field.give(PACT, *REGIMENT, "done", dice=[1, 1, 1])
    assert field.refused(PACT, "move PA1 2013") == "5.1"
    field.give(PACT, "move PA1 2014", "done")
    assert {(unit.level, unit.flipped) for unit in field.game.alive(["PA1", "PA2", "PA3"])} == {(1, True)}


@pytest.mark.rule("35.31")
def test_a_regiment_drops_whole_or_not_at_all_and_need_never_drop():
    field = paras(("PA1", "PA2", "PA3"), in_play="anywhere")
    field.give(PACT, "drop PA1 2020", "drop PA2 3030")
    assert field.refused(PACT, "done") == "35.31"
    field.give(PACT, "recall PA1", "recall PA2", "done")
    new_turn(field, PACT_SKY)
    field.give(PACT, "drop PA1 2020", "drop PA2 3030", "drop PA3 0505", "done", dice=[1, 1, 1])
    assert field.unit("PA3").hex == 505


@pytest.mark.rule("36.21")
def test_a_regiment_lands_within_3_hexes_the_artillery_with_it_and_the_rest_may_wait():
    field = paras(("103",), within=3)
    field.give(PACT, "drop PG103 2030")
    assert field.refused(PACT, "done") == "36.21"
    field.give(PACT, *REGIMENT[:2])
    assert field.refused(PACT, "drop PA3 2024") == field.refused(PACT, "done") == "36.21"
    field.give(PACT, REGIMENT[2])
    assert field.refused(PACT, "done") == "36.21"
    field.give(PACT, "drop PG103 2025", "done", "done", dice=[1] * 4)
    new_turn(field, PACT_SKY)
    assert field.game.decision(PACT).choices(["drop"]) == ["PB1", "PB2", "PB3", "PC1", "PC2", "PC3"]


def test_the_suggestion_completes_any_drop_that_has_been_begun():
    rng = Random(15)
    for _ in range(6):
        field = paras(("103",), within=3)
        for id in rng.sample(["PA1", "PB2", "PC3", "PG103"], 2):
            field.give(PACT, f"drop {id} {rng.choice(field.game.decision(PACT).choices(['drop', id]))}")
        field.give(PACT, *field.game.decision(PACT).suggestion(rng))
        assert len(field.game.state.sky.drops) >= 3
        assert field.game.refusal(PACT, "done") is None


@pytest.mark.rule("15.41")
@pytest.mark.parametrize(("others", "strength"), [("", 5), (", TB20 2020", 10)])
def test_nato_gets_no_surprise_against_airborne_units_on_their_own(others, strength):
    field = position(f"PA1 2020{others}", "U232 2021, U332 2019")
    field.give(PACT, "done")
    assert strengths(field.attack(NATO, "2020 prepared U232", die=6).attack) == {"U232": strength}


@pytest.mark.rule("15.41")
@pytest.mark.parametrize(("others", "bound"), [("", False), (", EN27 2021", True)])
def test_airborne_attackers_on_their_own_need_not_follow_a_retreat(others, bound):
    field = skies(f"PA1 2021{others}", "D11 2020", PACT_SKY)
    field.give(NATO, "standing retreat always")
    field.attack(PACT, "2020 prepared PA1", "air 8", die=1)
    assert field.asked() == (PACT, "advance")
    assert bool(field.game.refusal(PACT, "done")) == bound


@pytest.mark.rule("15.42", "15.43")
def test_airborne_units_have_their_own_and_army_artillery_helicopters_and_air_but_no_divisions_guns():
    field = skies("PA1 2021, RG20 2021, PG103 2023, LG8 2024, DG20 2022, AH20 2030", "U236 2020", PACT_SKY)
    field.give(PACT, "attack 2020 prepared PA1")
    assert (field.refused(PACT, "fire DG20"), field.refused(PACT, "fire RG20")) == ("11.23", "15.42")
    field.give(PACT, "cancel")
    fought = field.attack(PACT, "2020 prepared PA1", "fire PG103", "fire LG8", "fire AH20", "air 1", die=1)
    assert set(strengths(fought.attack)) == {"PA1", "PG103", "LG8", "AH20", "air"}


@pytest.mark.rule("15.43")
@pytest.mark.parametrize(("die", "helped"), [(4, False), (5, True)])
def test_airborne_defenders_lose_their_air_support_only_to_electronic_warfare(die, helped):
    field = skies("PA1 2021", "U232 2020, U332 2020", PACT_SKY, armies=({}, {"ew": [1]}))
    field.give(PACT, "standing air wise", "done")
    field.give(NATO, "attack 2021 prepared U232", "jam", "done", dice=[die, 6])
    assert (field.game.state.sky.points < 8) == helped


@pytest.mark.rule("15.44")
def test_an_airborne_unit_may_not_leave_the_map():
    field = position("PA1 0101, TB20 0101", "U236 2020", armies=({"exit": "west edge"}, {}))
    assert field.game.refusal(PACT, "move TB20 exit") is None
    assert field.refused(PACT, "move PA1 exit") in ("5.41", "15.44")


@pytest.fixture
def german_paras(monkeypatch):
    """G52 is airborne infantry, of which the stock counters have none."""
    kit = stock("rhein-main-raid")
    types = kit.counters.types | {
        "wg-jaeger": replace(kit.counters.types["wg-jaeger"], kind="airborne infantry")
    }
    monkeypatch.setattr(
        positions, "stock", lambda name: replace(kit, counters=replace(kit.counters, types=types))
    )


@pytest.mark.rule("15.45")
@pytest.mark.usefixtures("german_paras")
def test_airborne_infantry_walks_on_roads_and_holds_an_enemy_no_better_than_a_company():
    field = position("R29 2021", "G52 2020", ground={"autobahns": {"A": line(2020, 2010)}})
    field.give(PACT, "move R29 2023", "done")  # with no die
    field.give(NATO, "move G52 2016")
    assert field.unit("G52").spent == 8


@pytest.mark.rule("24.33")
@pytest.mark.usefixtures("german_paras")
def test_nato_drops_nobody_where_a_nuclear_weapon_has_just_fallen():
    field = atomic(stocks=({"bomb-10": 1}, {}), later=((), [{"units": ["G52"], "drop": True}]))
    field.give(PACT, "nuke bomb-10 1515")
    until(field, NATO, "drop", 1)
    assert field.refused(NATO, "drop G52 1515") == "15.2"
    field.give(NATO, "drop G52 1516", "done", dice=[1])
    assert field.unit("G52").hex == 1516


@pytest.mark.rule("5.26")
@pytest.mark.usefixtures("german_paras")
def test_nato_drops_nobody_in_east_germany():
    later = ((), [{"units": ["G52"], "drop": True}])
    field = skies("R29 2040", "U236 1010", NATO_SKY, later=later, pact_territory="1515")
    until(field, NATO, "drop", 1)
    assert field.refused(NATO, "drop G52 1515") == "15.2"
    field.give(NATO, "drop G52 1516", "done", dice=[1])
    assert field.unit("G52").hex == 1516


def test_an_airfield_stays_an_airhead_until_the_enemy_controls_it():
    field = position("T1 2020", "U232 2015", ground=FIELDS)
    field.give(PACT, "move T1 2024", "done")
    assert airheads.held(field.game.view(NATO)) == {2020: PACT}
    field.give(NATO, "move U232 2019 2015")
    assert airheads.held(field.game.view(NATO)) == {}


@pytest.mark.rule("15.51")
@pytest.mark.parametrize(("die", "level"), [(PACT_SKY, 1), (EMPTY_SKY, 1), (NATO_SKY, 2)])
def test_an_operative_airhead_supplies_airborne_units_and_no_others(die, level):
    field = skies("T1:2 2020, PA1:2 2026, PA2:2 2027", "U236 1010", die, ground=FIELDS, armies=UNSUPPLIED)
    new_turn(field, die)
    assert [field.level(id) for id in ("PA1", "PA2", "T1")] == [level, 2, 2]


def airlift(die=PACT_SKY, **extra):
    """The 20th Guards is waiting at the edge, and the Pact holds an airfield."""
    later = ([{"units": ["20G"], "enter": "east edge"}], ())
    field = skies("PA1 2020", "U236 1010", die, ground=FIELDS, later=later, **extra)
    field.give(PACT, *field.game.decision(PACT).passive(Random(1)))
    return field


@pytest.mark.rule("15.52")
def test_one_motor_rifle_or_artillery_unit_a_turn_is_flown_to_an_airhead():
    field = airlift()
    assert field.refused(PACT, "deliver T1 2020") == field.refused(PACT, "deliver R29 3020") == "15.52"
    field.give(PACT, "deliver DG20 2020")
    assert (field.unit("DG20").hex, field.refused(PACT, "deliver R29 2020")) == (2020, "15.52")


@pytest.mark.rule("15.52")
def test_air_delivery_needs_pact_superiority():
    assert airlift(EMPTY_SKY).refused(PACT, "deliver R29 2020") == "15.52"


@pytest.mark.rule("15.52")
def test_a_unit_that_has_come_on_by_road_is_not_flown_in():
    field = airlift()
    field.give(PACT, "move R29 0148")
    assert field.refused(PACT, "deliver R29 2020") == "15.52"


@pytest.mark.rule("15.52")
def test_nato_flies_no_reinforcement_in_to_the_pacts_airhead():
    later = ((), [{"units": ["U23"], "enter": "west edge"}])
    field = skies("PA1 2020", "U236 1010", PACT_SKY, ground=FIELDS, later=later)
    field.give(PACT, "move PA1 2024", "done")
    assert "Only the Pact" in field.game.refusal(NATO, "deliver U23 2020").reason


@pytest.mark.rule("15.53")
def test_an_air_delivered_unit_is_flipped_spends_nothing_and_leaves_the_march_order():
    field = airlift()
    assert field.refused(PACT, "move RG20 0148") == "17.2"
    field.give(PACT, "deliver R29 2020")
    assert (field.level("R29"), field.unit("R29").flipped) == (1, True)
    assert field.refused(PACT, "move R29 2019") == "5.11"
    field.give(PACT, "move RG20 0148")


@pytest.mark.rule("15.54")
def test_airheads_supply_two_air_delivered_units_at_most_however_many_there_are():
    arrivals = {"R29": 2020, "R117": 3020, "R170": 1020}
    forces = [
        {"units": [id], "enter": "east edge", "turn": n, "level": 3} for n, id in enumerate(arrivals, 1)
    ]
    extra = {
        "ground": {"terrain": {"airfield": "1020 2020 3020"}},
        "armies": UNSUPPLIED,
        "later": (forces, ()),
    }
    field = skies("PA1:4 2020, PA2 3020, PA3 1020", "U236 1010", air={"supremacy": 9, "fog": False}, **extra)
    for id, hex in arrivals.items():
        field.give(PACT, *field.game.decision(PACT).passive(Random(1)), f"deliver {id} {hex}")
        new_turn(field)
    assert [field.level(id) for id in (*arrivals, "PA1")] == [2, 2, 3, 1]


@pytest.mark.rule("15.54")
@pytest.mark.parametrize(
    ("others", "supplied_until", "road"),
    [(("R117", "R170"), 9, ""), (("RG39", "RG57"), 0, f"edge {line(1048, 1020)} 1120")],
)
def test_air_delivered_units_with_other_supply_leave_the_airheads_to_one_with_none(
    others, supplied_until, road
):
    arrivals = {others[0]: 1020, others[1]: 1120, "RG20": 3020}
    forces = [
        {"units": [id], "enter": "east edge", "turn": n, "level": 1 if id == "RG20" else 4}
        for n, id in enumerate(arrivals, 1)
    ]
    extra = {
        "ground": {"terrain": {"airfield": "1020 1120 3020"}, "roads": {"b1": road} if road else {}},
        "armies": ({"supplied_until": supplied_until}, {}),
        "later": (forces, ()),
    }
    field = skies("PA1 1020, PA2 1120, PA3 3020", "U236 1010", air={"supremacy": 9, "fog": False}, **extra)
    for id, hex in arrivals.items():
        field.give(PACT, *field.game.decision(PACT).passive(Random(1)), f"deliver {id} {hex}")
        if id == "RG20":
            field.give(PACT, f"flip {' '.join(others)}")
        new_turn(field)
    assert field.level("RG20") == 0


def test_the_suggestion_takes_the_softest_landings_within_3_hexes_of_the_regiment():
    field = paras(("PA1", "PA2", "PA3"), ground={"terrain": {"airfield": "2016 2021 2023"}})
    field.give(PACT, "drop PA1 2020")
    assert field.game.decision(PACT).suggestion(Random(1)) == ["drop PA2 2021", "drop PA3 2023"]


def test_the_suggestion_recalls_a_regiment_that_has_no_room_to_land_whole():
    field = paras(("PA1", "PA2", "PA3"), within=1, ground={"terrain": {"rough": "2019 2120 2121 1920 1921"}})
    field.give(PACT, "drop PA1 2020")
    assert field.game.decision(PACT).suggestion(Random(1)) == ["recall PA1"]


def test_a_phase_with_a_drop_is_no_pass_though_nobody_moves():
    field = paras()
    field.give(PACT, "drop PA1 2020", "done", "done", "done", dice=[1])
    field.give(NATO, "done")
    assert (field.game.state.turn, field.asked()) == (1, (PACT, "operate"))


def test_a_dropped_unit_has_not_even_half_a_point_more_than_6():
    field = paras(ground={"autobahns": {"A": line(2020, 2005)}})
    field.give(PACT, "drop PA1 2020", "done", "move PA1 2008", dice=[1])
    assert field.refused(PACT, "move PA1 2007") == "5.1"


@pytest.mark.parametrize(("movers", "held"), [("U23", {2020: PACT}), ("U23 U232", {})])
def test_a_gun_beside_an_airhead_takes_it_away_only_in_the_company_of_a_line_unit(movers, held):
    field = position("T1 2020", "U232 2015, U23 2015", ground=FIELDS)
    field.give(PACT, "move T1 2024", "done")
    field.give(NATO, f"move {movers} 2019")
    assert airheads.held(field.game.view(NATO)) == held


@pytest.mark.rule("15.53")
@pytest.mark.parametrize("id", ["DG20", "LG8"])
def test_an_air_delivered_unit_is_no_longer_listed_in_its_column(id):
    later = ([{"units": ["R29", "DG20", "LG8"], "enter": "east edge"}], ())
    field = skies("PA1 2020", "U236 1010", PACT_SKY, ground=FIELDS, later=later)
    field.give(PACT, "assign 20g-a 0148", "attach LG8 20g-a", "done", f"deliver {id} 2020")
    (column,) = field.game.view(PACT).state.columns
    assert {*column.units, *column.attached} == {"R29", "DG20", "LG8"} - {id}
