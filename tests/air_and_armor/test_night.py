"""Night (18)."""

import pytest

from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.kits import stock
from tests.air_and_armor.positions import Field, position

DUSK = 7  # the box of 18:00


def spent(field):
    return sum(field.game.state.command_spent.values())


@pytest.mark.rule("18.1")
def test_a_scenario_starts_in_the_box_of_its_hour_and_night_lasts_two_turns():
    assert [Field(stock(case)).game.state.turn for case in ("20.1", "31.4", "20.4")] == [1, 4, DUSK]
    field, costs = position("112a:9 2010", "1t1:8 4010", first_turn=DUSK - 1), []
    for _ in range(4):
        field.give(PACT, "plot 112 hasty")
        costs.append(len(field.game.state.secrets[PACT].plots["112"].paid))
        field.skip_to("Planning")
    assert costs == [1, 2, 2, 1]


@pytest.mark.rule("18.2")
def test_at_night_a_plot_costs_two_points_and_a_march_one_but_independents_march_free():
    pact = "112a 2010, 117a 2011, 120a 2012, 39t1 2013, 39dtb1 2014, 39art1 2015"
    field = position(pact, "1t1 4010", command=(7, 0), first_turn=DUSK)
    field.give(PACT, "plot 112 hasty", "plot 117 assault", "plot 120 reserve", "plot 39t march")
    assert [len(plot.paid) for plot in field.game.state.secrets[PACT].plots.values()] == [2, 2, 2, 1]
    field.refused(PACT, "plot 39dtb march")
    field.activate("39g")
    field.give(PACT, "march 39art1")
    assert field.unit("39art1").active


@pytest.mark.rule("18.3")
@pytest.mark.parametrize(
    ("order", "points"),
    [
        ("march 1t1 1m1", 2),
        ("hasty 1t1 1m1", 4),
        ("assault 1t1", 2),
        ("reserve 1t1", 2),
        ("transfer 1t1 2t1 1", 2),
    ],
)
def test_at_night_nato_pays_double_and_a_point_a_hex_to_march(order, points):
    field = position("112a 2010", "1t1:2 4010, 1m1 4012, 2m1 4014", command=(0, 9), first_turn=DUSK)
    field.activate("1/3m")
    if order.startswith("reserve"):
        field.skip_to("Reserve", first=NATO)
    field.give(NATO, order)
    assert spent(field) == points


@pytest.mark.rule("18.3")
def test_a_night_reaction_costs_two_points_which_two_sources_may_share():
    field = position("112a:2 2010", "1m1 2013, 1m2 2015, 1hq 2020", command=(2, 1), first_turn=DUSK)
    field.give(NATO, "standing reaction always", "standing defense hold")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a 2013", "move 112a 2012", "done", dice=[1])
    assert field.game.state.command_spent == {"1hq": 1, "off-map": 1}
