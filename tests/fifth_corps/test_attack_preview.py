"""The previews that the screen shows are what then happens."""

from random import Random

import pytest

from engine.fifth_corps import artillery
from engine.fifth_corps.attacks import prospect, prospects
from engine.fifth_corps.events import Fought
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.fights import GASSING, terms
from tests.fifth_corps.positions import position
from tests.fifth_corps.skies import NATO_SKY, skies


def test_the_three_kinds_stand_side_by_side_with_their_costs_and_risks():
    field = position("R29:4 2021", "G134 2020")
    found = prospects(field.game.view(PACT), 2020, [2021])
    assert [
        (kind, each.cost, each.working.column, each.chances.attackers["R29"]) for kind, each in found.items()
    ] == [
        ("prepared", 12, 7, 3),
        ("hasty", 6, 7, 4),
        ("march", 4, 7, 4),
    ]
    assert found["hasty"].dangers == ["R29 is destroyed on 4 in 6"]


def test_the_preview_warns_of_a_risk_that_only_the_defenders_support_brings():
    field = position("R29:3 2021", "U236 2020, U25 2017, U23 2016", armies=GASSING)
    found = prospects(field.game.view(PACT), 2020, [2021])["prepared"]
    assert (found.working.column, found.opposed.column, found.chances.attackers["R29"]) == (4, 2, 0)
    assert found.dangers == ["R29 is destroyed on up to 1 in 6 if the defender adds support"]


@pytest.mark.parametrize(
    ("id", "risk"), [("G131", "5 in 6"), ("G134", "3 in 6, or 5 if the defender adds support")]
)
def test_the_preview_names_a_second_risk_only_if_the_defenders_support_raises_it(id, risk):
    view = position("R29:4 2021", f"{id} 2020, G135 2018").game.view(PACT)
    assert prospects(view, 2020, [2021])["prepared"].dangers == [f"R29 is destroyed on {risk}"]


@pytest.mark.parametrize(("armies", "air", "shifts"), [(({}, {}), 12, []), (GASSING, 11, [-1])])
def test_the_preview_sets_an_air_point_aside_for_chemicals_only_if_the_defender_has_them(armies, air, shifts):
    view = skies("R29 2021", "G134 2020", NATO_SKY, armies=armies).game.view(PACT)
    opposed = prospects(view, 2020, [2021])["prepared"].opposed
    assert (terms(opposed.defense)["air"], [term.value for term in opposed.shifts]) == (air, shifts)


def test_the_preview_expects_no_chemicals_from_a_defender_with_neither_guns_nor_air_points():
    view = position("R29 2021", "G134 2020", armies=GASSING).game.view(PACT)
    found = prospects(view, 2020, [2021])["prepared"]
    assert found.opposed == found.working


@pytest.mark.parametrize(("level", "defense"), [(3, {"G134": 3, "G135": 3}), (4, {"G134": 3})])
def test_the_preview_expects_fire_as_well_as_chemicals_only_from_a_gun_that_can_bear_both(level, defense):
    view = position("R29 2021", f"G134 2020, G135:{level} 2018", armies=GASSING).game.view(PACT)
    opposed = prospects(view, 2020, [2021])["prepared"].opposed
    assert (terms(opposed.defense), [term.value for term in opposed.shifts]) == (defense, [-1])


@pytest.mark.parametrize("pact", ["RG20 2021", "R29:5 2021"])
def test_the_preview_says_that_a_hex_has_no_line_unit_fit_to_attack(pact):
    view = position(pact, "G134 2020").game.view(PACT)
    assert prospects(view, 2020, [2021])["prepared"].refusal.case == "8.21"


@pytest.mark.rule("8.53")
def test_a_gun_in_the_stack_that_only_releases_chemicals_runs_no_risk_from_the_result():
    field = position("R29 2021, RG20:4 2021", "U236 2020", armies=GASSING)
    field.give(PACT, "attack 2020 prepared R29", "chemicals RG20")
    assert field.game.decision(PACT).forfeits() == []
    field.give(PACT, "done", dice=[6])
    assert (field.level("R29"), field.level("RG20")) == (1, 5)


@pytest.mark.parametrize("seed", range(10))
def test_the_chances_of_destruction_are_those_of_playing_out_every_face_of_the_die(seed):
    rng = Random(seed)
    pact = f"R29:{rng.randint(3, 4)} 2021, RG20:{rng.randint(2, 4)} 2021, RK20:{rng.randint(0, 3)} 2023"
    nato = f"{rng.choice(['G134', 'G161', 'GA5'])}:{rng.randint(2, 4)} 2020, G135:{rng.randint(3, 5)} 2020"
    field, rocket = position(pact, nato), rng.choice(["", " RK20", " RK20 2"])
    field.give(PACT, "attack 2020 prepared R29", f"fire RG20{rocket}")
    view, start = field.game.view(PACT), field.game.snapshot()
    preview = prospect(view, view.combat)
    expected = preview.chances.attackers | preview.chances.defenders
    lost = dict.fromkeys(expected, 0)
    for die in range(1, 7):
        field.game.restore(start)
        field.give(PACT, "done", dice=[die])
        assert field.events(Fought)[-1].losses == preview.working.losses[die - 1]
        if field.asked() == (PACT, "advance"):
            field.give(PACT, *field.game.decision(PACT).passive(rng))
        field.give(PACT, "done")
        for id in lost:
            lost[id] += field.level(id) is None
    assert lost == expected


@pytest.mark.parametrize("hex", ["0203", "2903"])
def test_the_hexes_in_range_are_those_in_play_that_a_gun_can_reach_and_spent_guns_cover_none(hex):
    view = position("R29 3030", f"U23 {hex}, U25:5 2020, AH11 2021", in_play="rows 1-30").game.view(NATO)
    gun = view.units["U23"]
    reached = {hex for hex in view.board.hexes if not artillery.range_refusal(view, gun, hex)} - {gun.hex}
    assert set(artillery.in_range(view, gun)) == reached
    assert artillery.coverage(view, NATO) == {hex: [gun] for hex in reached}


def test_the_preview_doubles_the_losses_of_polish_units():
    armies = {"nations": {"20G": "PL"}}, {}
    view = position("R29:3 2021", "G134 2020", armies=armies).game.view(PACT)
    assert prospects(view, 2020, [2021])["prepared"].chances.attackers == {"R29": 3}


def test_the_preview_counts_the_faces_that_destroy_every_defender():
    view = position("R29 2021", "G134:3 2020").game.view(PACT)
    assert prospects(view, 2020, [2021])["prepared"].chances.cleared == 2  # 0/2 and 1/2


def test_the_preview_expects_chemicals_from_the_gun_that_can_fire_as_well():
    view = position("R29 2021", "U232 2020, U23:4 2018, U25:3 2017", armies=GASSING).game.view(PACT)
    opposed = prospects(view, 2020, [2021])["prepared"].opposed
    assert terms(opposed.defense) == {"U232": 5, "U23": 3, "U25": 4}
