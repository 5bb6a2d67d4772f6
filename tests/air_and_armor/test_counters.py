"""The stock counters against every figure and remark that the rulebook prints about them."""

import pytest

from engine.air_and_armor.counters import FLAK_PARTS, UnitType, shares
from engine.core.decisions import word
from engine.core.hexes import parse_hex
from tests.air_and_armor.kits import stock

KIT = stock("31.6")
FORMATIONS, AIRCRAFT = KIT.counters.formations, KIT.counters.aircraft
TYPES = {
    f"{designation} {name}": UnitType(
        designation, toe, name, counter, KIT.scenario.sides[toe.nation != "WP"], KIT.charts
    )
    for designation, toe in FORMATIONS.items()
    for name, counter in toe.units.items()
}
DIVISIONS = ("20G", "39G", "57G", "79G")
QUOTED = (
    "1-1 1-10-1 1-9-1 12-25-1 2-1 2-11-1 2-15-1 2-3 3-11-1 3-2 3-3 4-11-2 4-4 4-9-1 5-4 6-11-1 6-17-1 6-18-1 "
    "6-5 8-13-1"
)


def line(key):
    counter = TYPES[key].counter
    return counter.values, counter.counters, counter.steps


def keys(test):
    return {key for key, kind in TYPES.items() if test(kind)}


@pytest.mark.rule("6.13")
def test_the_3rd_brigade_is_as_printed():
    assert {name: line(f"3/3M {name}") for name in FORMATIONS["3/3M"].units} == {
        "HQ": ("1-10-1", 1, 1),
        "armor": ("6-5", 2, 4),
        "infantry": ("3-2", 4, 8),
    }


def test_only_the_3rd_brigade_is_marked_as_printed_in_full():
    def printed(toe):
        cells = ("values", "counters", "steps")
        return all(counter.origin(cell) == "printed" for counter in toe.units.values() for cell in cells)

    assert [name for name, toe in FORMATIONS.items() if printed(toe)] == ["3/3M"]


def test_the_values_marked_as_printed_are_those_that_the_rulebook_quotes():
    assert {kind.values for kind in TYPES.values()} >= set(QUOTED.split())
    assert {k.values for k in TYPES.values() if k.counter.origin("values") == "printed"} <= set(
        QUOTED.split()
    )


def test_no_figure_of_an_aircraft_is_marked_as_printed():
    planes = [plane for planes in AIRCRAFT.values() for plane in planes.values()]
    assert {plane.origin(cell) for plane in planes for cell in ("high", "low")} == {"reconstructed"}
    helicopters = KIT.counters.helicopters.values()
    cells = ("gunnery", "standoff", "defense")
    assert {each.origin(cell) for each in helicopters for cell in cells} == {"reconstructed"}


def test_values_are_read_by_the_kind_of_unit():
    def figures(key):
        kind = TYPES[key]
        return kind.fire, kind.command, kind.range, kind.defense

    assert figures("3/3M armor") == (6, 0, 0, 5)
    assert figures("20G artillery") == (4, 0, 11, 2)
    assert figures("3/3M HQ") == (0, 1, 10, 1)


def test_every_counter_has_an_id_of_its_own_that_can_be_typed():
    ids = [id for kind in TYPES.values() for id in kind.ids]
    assert len(ids) == len(set(ids)) == sum(kind.counter.counters for kind in TYPES.values())
    for id in ids:
        assert word(id.upper()) == word(id.lower()) == id
        assert parse_hex(id) is None
        assert len(id) <= 6


def test_steps_fit_on_their_counters_and_an_hq_is_one_step():
    assert not keys(lambda kind: kind.counter.steps > kind.most_steps * len(kind.ids))
    assert {line(key)[1:] for key in keys(lambda kind: kind.hq)} == {(1, 1)}


@pytest.mark.parametrize("division", DIVISIONS)
def test_a_pact_division(division):
    own = [kind for kind in TYPES.values() if kind.designation == division]
    assert [kind.name for kind in own if kind.hq] == ["MN", "FWD"]
    assert [line(k.key)[1:] for k in own if k.parent and not k.dtb] == [(3, 9)] * 4
    assert [len(kind.ids) for kind in own if kind.dtb] == ([] if division == "79G" else [2])
    assert [line(kind.key)[::2] for kind in own if kind.artillery] == [("4-11-2", 3), ("8-13-1", 1)]
    assert all(kind.independent for kind in own if kind.hq or kind.artillery or kind.engineer)


@pytest.mark.parametrize(
    ("values", "types"),
    [
        ("3-3", "39G 112, 39G 117, 57G 170, 57G 172"),
        ("2-3", "39G 120, 57G 174"),
        ("4-4", "39G 39T"),
        ("6-5", "1/3M armor, 2/3M armor"),
        ("3-11-1", "3M artillery"),
        ("6-18-1", "3M rockets, 4/27 rockets"),
        ("4-9-1", "12 rockets"),
        ("2-15-1", "12 artillery"),
        ("2-11-1", "4CMBG artillery"),
        ("1-1", "26LL infantry, 207 infantry, SEGF infantry"),
        ("2-1", "26LL anti-tank"),
        ("6-11-1", "8GA howitzers"),
        ("6-17-1", "8GA guns"),
        ("12-25-1", "8GA rockets"),
    ],
)
def test_units_that_the_scenarios_name_by_their_values(values, types):
    assert {TYPES[key].values for key in types.split(", ")} == {values}


def test_regular_brigades_are_made_of_four_step_battalions_of_two_counters():
    for brigade in ("1/3M", "2/3M", "3/3M", "35", "36"):
        for name in ("armor", "infantry"):
            _, counters, steps = line(f"{brigade} {name}")
            assert (steps % 4, counters) == (0, steps // 2)


def test_nato_division_hqs_outreach_brigade_hqs():
    divisions = keys(lambda kind: kind.division_hq and kind.nation != "WP")
    assert divisions == {"3M MN", "3M TAC", "12 MN"}
    brigades = keys(lambda kind: kind.brigade_hq)
    assert min(TYPES[key].range for key in divisions) > max(TYPES[key].range for key in brigades)
    assert divisions & keys(lambda kind: kind.decontaminates) == {"3M MN", "12 MN"}


def test_who_can_fire_mines():
    for kind in TYPES.values():
        able = {"US": True, "WG": kind.values != "1-9-1", "CA": False, "WP": kind.rocket}[kind.nation]
        assert kind.adm == (kind.artillery and able), kind


def test_the_airmobile_formations():
    flying = {TYPES[key].designation for key in keys(lambda kind: kind.airmobile)}
    assert flying == {"1/87", "26LL", "207", "SEGF"}
    assert not keys(lambda kind: kind.designation in flying and not kind.airmobile)
    assert keys(lambda kind: kind.on_foot) == {"1/87 infantry", "207 infantry", "SEGF infantry"}
    assert line("207 infantry")[1:] == (3, 3)


def test_flak_strengths():
    asked = ("35 HQ", "12 MN", "39G FWD", "SEGF HQ", "35 armor", "39G 112")
    assert [TYPES[key].flak / FLAK_PARTS for key in asked] == [1, 2, 2, 2, 1 / 3, 1 / 2]


def test_which_zones_reach_into_heavy_woods_and_towns():
    assert {TYPES[key].kind for key in keys(lambda kind: kind.close_zone)} == {
        "infantry",
        "mech",
        "cavalry",
        "engineer",
    }


def test_helicopters_trade_fire_for_range():
    helicopters = KIT.counters.helicopters
    for each in helicopters.values():
        assert each.standoff.fire < each.gunnery.fire
        assert each.standoff.range > each.gunnery.range
        assert each.halved_at_night == (each.nation != "US")
    assert any(each.gunnery.range == 0 for each in helicopters.values())


@pytest.mark.parametrize("nation", AIRCRAFT)
def test_aircraft_follow_the_designers_remarks(nation):
    for name, plane in AIRCRAFT[nation].items():
        high, low = plane.high, plane.low
        assert (low.standoff is None) == (nation in ("WG", "WP"))
        for altitude in (high, low):
            assert altitude.bombing.range == 0
            assert altitude.standoff is None or altitude.standoff.fire < altitude.bombing.fire
        assert (low.bombing.fire == high.bombing.fire) == (nation == "WG" or name == "A-10")
        if nation == "WP":
            assert 2 * low.bombing.fire <= high.bombing.fire or name == "Su-25"
            assert high.bombing.fire < min(each.high.bombing.fire for each in AIRCRAFT["US"].values())


def test_steps_are_shared_evenly():
    assert [shares(9, 2), shares(8, 4), shares(5, 3)] == [[5, 4], [2, 2, 2, 2], [2, 2, 1]]
