"""How the airmobile formations are activated and given missions (30.2, 30.3)."""

import pytest

from engine.air_and_armor.events import Activated
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position

BATTALION = "207a 2020, 207b 2021, 207c 2030"
BRIGADE = "sehq 2018, sem1:2 2020, sem2:2 2030, sei1:2 2022, sei2 2024"


def advanced(pact, nato="1t1:8 5010", **more):
    return position(pact, nato, rules="advanced", **more)


def group(field):
    return {unit.id for unit in field.game.group()}


def to_missions(field, side, order):
    """Activate, and let the jamming and the strikes go by."""
    field.give(side, order)
    while field.asked() != (side, "missions"):
        field.give(field.asked()[0], "done")


def activated(pact, names, *plots, **more):
    field = advanced(pact, **more)
    field.plan(*plots)
    to_missions(field, PACT, f"activate {names}")
    return field


@pytest.mark.rule("30.21")
def test_the_luftlande_is_a_brigade_with_its_own_activation_and_hq():
    field = advanced("112a 2010", "llhq 5010, lli1:3 5011, 35t1:4 5020", command=(0, 0))
    field.plan(first=NATO)
    to_missions(field, NATO, "activate 35")
    assert field.refused(NATO, "march lli1") == "4.31"
    field.give(NATO, "done")
    field.give(PACT, "pass")
    to_missions(field, NATO, "activate 26ll")
    field.give(NATO, "hasty lli1")
    assert field.game.state.command_spent == {"llhq": 1}
    field.skip_to("Planning")
    assert "26ll" in field.game.state.shattered


@pytest.mark.rule("30.31")
def test_the_segf_is_activated_like_a_division_and_plotted_like_a_regiment():
    field = advanced(f"{BRIGADE}, 112a 2010, 39mn 2019", command=(0, 0))
    field.give(PACT, "plot segf hasty", "plot 112 hasty")
    assert field.game.state.secrets[PACT].plots["segf"].paid == ["sehq"]
    field.plan()
    to_missions(field, PACT, "activate segf")
    assert field.refused(PACT, "hasty 112a") == "4.45"
    assert field.refused(PACT, "assault sem1") == "4.46"
    assert field.refused(PACT, "hasty sem1 39mn") == "4.53"
    field.give(PACT, "hasty sem1", "done")
    assert field.refused(PACT, "hasty sem2") == "30.33"


@pytest.mark.rule("30.32")
def test_the_207th_is_plotted_with_off_map_points_alone():
    pact = f"{BATTALION}, 39mn 2019, sehq 2018"
    assert advanced(pact, command=(0, 0)).refused(PACT, "plot 207 hasty") == "5.23"
    field = advanced(pact, command=(1, 0))
    field.give(PACT, "plot 207 hasty")
    assert field.game.state.secrets[PACT].plots["207"].paid == ["off-map"]


@pytest.mark.rule("30.32")
def test_the_207th_acts_in_the_one_activation_for_which_it_is_announced():
    field = advanced(f"{BATTALION}, 112a 2010, 55a 2012, 170a 2014")
    field.plan("207 march")
    assert field.refused(PACT, "activate 207") == "30.32"
    assert "207" in field.game.decision(PACT).choices(["activate", "39g"])
    to_missions(field, PACT, "activate 39g")
    assert field.refused(PACT, "march 207a") == "30.32"
    field.give(PACT, "done")
    assert field.refused(NATO, "activate 1/3m 207") == "30.32"
    field.give(NATO, "pass")

    to_missions(field, PACT, "activate 20g 207")
    assert "207th" in field.events(Activated, NATO)[-1].text()
    field.give(PACT, "march 207a", "done", "done")
    field.give(NATO, "pass")
    assert field.refused(PACT, "activate 57g 207") == "30.32"
    to_missions(field, PACT, "activate 57g")
    assert field.refused(PACT, "march 207b") == "30.32"


@pytest.mark.rule("30.32")
def test_the_207th_is_a_regiment_apart_that_may_take_the_divisions_independents():
    pact = f"{BATTALION}, 112a 2019, 117a 2010, 39art1 2027, 39art2 2010"
    field = activated(pact, "39g 207", "207 112 assault", "117 march")
    assert field.refused(PACT, "assault 112a 207a") == "30.32"
    assert field.refused(PACT, "assault 207a 207c 39art2") == "4.55"
    field.give(PACT, "march 117a", "done", "assault 207a 207c 39art1")
    assert group(field) == {"207a", "207c", "39art1"}
    field.give(PACT, "done", "assault 112a")
    assert group(field) == {"112a"}


@pytest.mark.rule("30.32")
def test_the_207th_observes_for_the_guns_of_the_division_that_it_is_activated_with():
    pact = "207a 2020, 112a 2010, 39mn 2016, 39art1 2015, 20mn 2116, 20art1 2115"
    field = activated(pact, "39g 207", "207 hasty", nato="1m1 2021")
    field.give(PACT, "hasty 207a 2021", "done")
    while field.asked() != (PACT, "support"):
        field.give(field.asked()[0], "done")
    assert field.refused(PACT, "support 20art1") == "13.43"
    field.give(PACT, "support 39art1")
    assert [(aim.hq, aim.observers) for aim in field.game.state.secrets[PACT].aims] == [("39mn", ["207a"])]


@pytest.mark.rule("30.33")
@pytest.mark.parametrize("marches_first", [False, True])
def test_no_lead_is_needed_and_the_units_withheld_may_make_one_march(marches_first):
    field = activated(BRIGADE, "segf", "segf assault")
    for order in sorted(["assault sem1 sem2", "march sei1"], reverse=marches_first):
        field.give(PACT, order)
        assert group(field) == set(order.split()[1:])
        field.give(PACT, "done")
    assert not field.unit("sei2").used
    assert field.refused(PACT, "march sei2") == field.refused(PACT, "assault sei2") == "30.33"


@pytest.mark.rule("30.33")
def test_only_a_formation_with_a_mission_has_units_to_withhold():
    for plot in ("reserve", "none"):
        assert activated(BRIGADE, "segf", f"segf {plot}").refused(PACT, "march sem1") == "4.46"
    field = activated(BRIGADE, "segf", "segf march")
    field.give(PACT, "march sem1", "done", "march sem2", "done")
    assert field.refused(PACT, "march sei1") == "30.33"


def test_a_march_by_airmobile_units_does_not_show_what_was_plotted():
    def after(plot):
        field = activated(BRIGADE, "segf", f"segf {plot}")
        field.give(PACT, "march sem1", "done")
        return field.events(eye=NATO), field.game.view(NATO).dump()

    assert after("march") == after("assault")


@pytest.mark.rule("30.33")
def test_airmobile_reserves_move_without_a_lead_or_an_activation():
    field = advanced(f"{BATTALION}, 112a 2010")
    field.plan("207 reserve")
    field.skip_to("Reserve")
    field.give(PACT, "reserve 207a 207c")
    assert group(field) == {"207a", "207c"}


@pytest.mark.rule("30.33", "9.21")
def test_airmobile_units_stack_with_any_division_and_nobody_is_masked():
    field = activated("207a 2020, sem1 2021, sebm 2021, 112a:3 2022, 55a 2010", "segf 207", "segf 207 march")
    field.give(PACT, "march 207a", "move 207a 2021", "done")
    field.give(PACT, "march sem1 sebm", "move sem1 2022 with sebm", "top sem1", "done")
    pieces = [piece for hex in (2021, 2022) for piece in field.game.view(PACT).picture()[hex]]
    assert len(pieces) == 4
    assert not any("masked" in piece.marks for piece in pieces)


@pytest.mark.rule("30.33")
@pytest.mark.parametrize("id", ["207a", "sem1"])
@pytest.mark.parametrize(("plot", "ends_in"), [("reserve", 2010), ("march", 2009)])
def test_airmobile_reserves_react_for_any_friendly_unit(id, plot, ends_in):
    field = advanced(f"112a:4 2010, {id} 2009", "1m1 2012")
    field.give(PACT, "standing reaction always", "standing defense hold")
    field.give(NATO, "standing attack hold")
    field.plan(f"{'segf' if id == 'sem1' else '207'} {plot}", first=NATO)
    to_missions(field, NATO, "activate 1/3m")
    field.give(NATO, "hasty 1m1 2010", "move 1m1 2011", "done")
    assert field.unit(id).hex == ends_in


def test_the_207th_is_named_once_in_an_activation():
    field = advanced(f"{BATTALION}, 112a 2010")
    field.plan()
    assert field.misread(PACT, "activate 39g 207 207")


@pytest.mark.rule("30.32")
def test_the_207th_shares_no_assault_with_the_air_assault_brigade():
    field = activated(f"{BATTALION}, sem1:2 2022", "segf 207", "207 assault", "segf assault")
    assert field.refused(PACT, "assault sem1 207a") == "30.32"
