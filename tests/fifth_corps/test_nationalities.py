"""West German Doctrine and Polish Unreliability."""

import pytest

from engine.fifth_corps.attacks import prospects
from engine.fifth_corps.events import Fought, Wavered
from engine.fifth_corps.retreat import retreat_paths
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.positions import position

DOCTRINE = {"german-doctrine": "on"}


def retreats(field):
    """The levels at which the defender could get away."""
    view = field.game.view(NATO)
    level = view.at(view.combat.hex)[0].level
    return {level + view.combat.defender_loss - len(path) for path in retreat_paths(view, view.combat)}


def beaten(nato, options=DOCTRINE, **extra):
    """With a result of 5 to take."""
    field = position("R29 2021, RG20 2021, DG20 2021, T1 2120", f"{nato} 2020", options=options, **extra)
    field.give(NATO, "standing retreat ask")
    assert field.attack(PACT, "2020 prepared R29 T1", "fire RG20", "fire DG20", die=3).losses[1] == 5
    return field


@pytest.mark.rule("west-german-doctrine")
@pytest.mark.parametrize(("nato", "levels"), [("G134", {3, 4}), ("G134:2", {3, 4}), ("G55", {4})])
def test_example_13_a_battalion_retreats_from_level_3_and_artillery_from_4(nato, levels):
    assert retreats(beaten(nato)) == levels


@pytest.mark.rule("west-german-doctrine")
def test_example_13_a_company_retreats_from_level_2():
    field = beaten("D11", armies=({}, {"nations": {"11C": "WG"}}))
    assert retreats(field) == {2, 3}
    assert field.refused(NATO, "retreat 2019 2018 2017 2016") == "west-german-doctrine"


@pytest.mark.rule("west-german-doctrine")
@pytest.mark.parametrize(("nato", "options"), [("G134", {}), ("D11", DOCTRINE)])
def test_the_doctrine_binds_only_west_germans_and_only_as_an_option(nato, options):
    assert min(retreats(beaten(nato, options))) == 1


@pytest.mark.rule("west-german-doctrine")
def test_example_13_artillery_may_always_retreat_from_counterbattery_fire():
    field = position("RK20 2024", "G55 2020", options=DOCTRINE)
    field.give(NATO, "standing battery always")
    field.give(PACT, "battery RK20 G55 3", dice=[1])
    assert (field.level("G55"), field.game.grid.distance(field.unit("G55").hex, 2020)) == (1, 3)


def polish(pact, nato="U236 2020"):
    return position(pact, nato, armies=({"nations": {"20G": "PL"}}, {}))


@pytest.mark.rule("polish-unreliability")
@pytest.mark.parametrize("level", range(5))
def test_poles_attack_on_a_die_of_five_less_their_level(level):
    field = polish(f"R29:{level} 2021")
    field.give(PACT, "attack 2020 hasty R29", dice=[6 - level])
    assert field.asked() == (PACT, "operate")
    field.give(PACT, "attack 2020 hasty R29", dice=[5 - level])
    assert field.asked() == (PACT, "support")


@pytest.mark.rule("polish-unreliability")
def test_a_refusal_costs_the_operation_points_and_each_attack_has_its_own_roll():
    field = polish("R29 2021")
    assert "5 in 6" in prospects(field.game.view(PACT), 2020, [2021])["prepared"].dangers[-1]
    field.give(PACT, *["attack 2020 prepared R29"] * 2, dice=[6, 6])
    assert field.refused(PACT, "attack 2020 march R29") == "8.11"
    field.give(PACT, "done")
    assert (field.level("R29"), field.level("U236"), field.events(Fought)) == (1, 0, [])


@pytest.mark.rule("polish-unreliability")
def test_each_stack_rolls_once_by_its_most_worn_unit_and_the_willing_attack_alone():
    field = polish("R29 2021, TB20:2 2021, RG20:4 2021, T1 2120")
    field.give(PACT, "attack 2020 prepared R29 T1", "done", dice=[4, 5, 3])
    assert [(event.units, event.needed) for event in field.events(Wavered)] == [
        (["R29", "TB20"], 3),
        (["T1"], 5),
    ]
    (fought,) = field.events(Fought)
    assert ([term.what for term in fought.attack], fought.shifts) == (["T1"], [])
    assert [field.level(id) for id in ("R29", "TB20", "RG20")] == [1, 3, 4]


@pytest.mark.rule("polish-unreliability")
@pytest.mark.parametrize(("nato", "kind"), [("U236 2020", "support"), ("U236 2020, U336 2020", "operate")])
def test_soviet_units_go_in_without_the_poles_if_the_ratio_allows(nato, kind):
    field = polish("R29 2021, TB23 2021", nato)
    field.give(PACT, "attack 2020 prepared R29", dice=[6])
    assert field.asked() == (PACT, kind)
    assert kind == "operate" or field.game.combat.attackers == ["TB23"]


@pytest.mark.rule("polish-unreliability")
def test_an_attacker_s_losses_are_doubled_but_not_the_point_for_firing():
    field = polish("R29 2021, TB23 2021, RG20 2021")
    field.give(PACT, "attack 2020 prepared R29", "fire RG20", "done", dice=[1, 6])
    assert field.events(Fought)[0].losses == (1, 0)
    assert [field.level(id) for id in ("R29", "TB23", "RG20")] == [2, 1, 3]


@pytest.mark.rule("polish-unreliability")
@pytest.mark.parametrize(("policy", "level"), [("never", 4), ("always", 2)])
def test_a_defender_s_losses_are_doubled_after_any_retreat(policy, level):
    field = polish("TB20 2021", "U132 2020, U232 2020")
    field.give(PACT, f"standing retreat {policy}", "done")
    assert field.attack(NATO, "2021 prepared U132", die=1).losses[1] == 2
    assert field.level("TB20") == level


@pytest.mark.rule("polish-unreliability")
def test_a_stack_whose_attack_is_off_goes_on_with_what_its_poles_have_left():
    field = polish("R29 2021, TB23 2021", "U236 2020, U336 2020")
    field.give(PACT, "attack 2020 hasty R29", dice=[6])
    assert field.game.view(PACT).state.combat is None
    field.give(PACT, "attack 2020 prepared R29", "done", dice=[1, 1])
    assert field.refused(PACT, "attack 2020 prepared R29") == "8.11"


@pytest.mark.rule("polish-unreliability")
def test_neither_poles_that_refuse_nor_the_guns_with_them_share_in_the_advance():
    field = polish("R29 2021, RG20 2021, T1 2120", "U23:5 2020")
    field.give(PACT, "attack 2020 prepared R29 T1", "done", "advance T1 2020 2019", dice=[6, 1, 1])
    assert all(field.game.refusal(PACT, f"advance {id} 2020") for id in ("R29", "RG20"))
