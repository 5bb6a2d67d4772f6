"""The Warsaw Pact Planning Roster (4.4, 5.2)."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from engine.air_and_armor import command
from engine.air_and_armor.planning import plotted
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position


def paid(field):
    return {regiment: plot.paid for regiment, plot in field.game.state.secrets[PACT].plots.items()}


@pytest.mark.rule("4.41", "4.43")
def test_each_regiment_takes_one_plot_which_can_be_changed_until_the_roster_is_closed():
    field = position("112a 2010, 112b 2011, 39dtb1 2012, 55a 2020", "1t1 4010")
    assert set(field.game.decision(PACT).choices(["plot"])) == {"112", "39dtb", "55"}
    field.give(PACT, "plot 39g hasty", "plot 55 assault", "plot 112 reserve", "plot 55 none")
    assert plotted(field.game) == {"112": "reserve", "39dtb": "hasty"}
    field.plan()
    field.refused(PACT, "plot 55 march")


@pytest.mark.rule("4.43")
def test_nato_learns_a_plot_as_it_is_carried_out_and_the_rest_at_the_end_of_the_turn():
    def played(plot):
        field = position("112a:9 2010, 117a:9 2020, 39mn 2015", "1t1:8 4010")
        field.activate("39g", "112 hasty", plot)
        field.give(PACT, "hasty 112a", "done")
        field.skip_to("Reserve", first=NATO)
        return field

    one, other = played("117 assault"), played("117 none")
    assert one.events(eye=NATO) == other.events(eye=NATO)
    assert one.game.view(NATO).dump() == other.game.view(NATO).dump()
    assert one.game.view(NATO).state.revealed == {"112": "hasty"}

    one.skip_to("Planning")
    assert one.game.view(NATO).state.rosters[0].plots["117"].task == "assault"
    assert any("117 assault" in event.text() for event in one.events(eye=NATO))
    assert not plotted(one.game)


@pytest.mark.rule("5.12", "5.22")
def test_all_plots_but_a_march_cost_a_point_and_an_hq_has_only_its_allowance():
    field = position("112a 2010, 117a 2011, 120a 2012, 39t1 2013, 39mn 2014", "1t1 4010", command=(0, 0))
    field.give(PACT, "plot 112 hasty", "plot 117 reserve", "plot 120 march")
    assert paid(field) == {"112": ["39mn"], "117": ["39mn"], "120": []}
    assert field.refused(PACT, "plot 39t assault") == "5.22"
    field.give(PACT, "plot 112 none", "plot 39t assault")
    assert paid(field)["39t"] == ["39mn"]


@pytest.mark.rule("5.13", "5.21", "5.23")
def test_an_hq_pays_for_a_regiment_of_its_division_that_has_one_unit_in_range():
    pact = "39fwd 2001, 112a 2011, 112b 2030, 117a 2012, 55a 2002"
    field = position(pact, "1t1 4010", command=(0, 0))
    assert field.refused(PACT, "plot 117 hasty") == field.refused(PACT, "plot 55 hasty") == "5.23"
    field.give(PACT, "plot 112 hasty", "plot 117 55 march")
    assert paid(field)["112"] == ["39fwd"]


@pytest.mark.rule("5.11")
def test_off_map_points_reach_any_regiment_and_are_kept_for_those_that_need_them():
    field = position("39fwd 2001, 112a 2002, 55a 6030, 57a 6020", "1t1 4010", command=(1, 0))
    field.give(PACT, "plot 112 hasty", "plot 55 hasty")
    assert paid(field) == {"112": ["39fwd"], "55": ["off-map"]}
    assert field.refused(PACT, "plot 57 hasty") == "5.23"


def test_repeat_copies_last_turns_plots_as_far_as_the_points_go():
    field = position("112a:9 2010, 117a:9 2012, 120a:9 2014", "1t1:8 4010", command=(2, 0))
    assert field.refused(PACT, "repeat") == "4.43"
    field.plan("112 117 hasty")
    field.skip_to("Planning")
    field.give(PACT, "plot 120 assault", "repeat")
    assert plotted(field.game) == {"120": "assault", "112": "hasty"}


def test_a_plot_stands_when_the_dummy_that_put_it_in_range_is_lifted():
    field = position("39fwd 2001, 112a:9 2030, 112b:0 2005, 117a:9 2003", "1t1:8 4010", command=(0, 0))
    field.plan("117 march")
    field.skip_to("Planning")
    field.give(PACT, "plot 112 hasty", "lift 112b", "repeat")
    assert paid(field) == {"112": ["39fwd"], "117": []}


@pytest.mark.rule("5.12", "5.22", "5.23", "18.2")
@pytest.mark.parametrize("seed", range(8))
def test_the_roster_takes_just_the_plots_that_the_points_can_pay_for(seed):
    rng, night = Random(seed), seed % 2
    regiments = {"112": "39", "117": "39", "120": "39", "55": "20", "57": "20"}
    hqs = {"39mn": (2, 15), "39fwd": (1, 10), "20fwd": (1, 10)}
    rows = rng.sample(range(10, 45), 8)
    hexes = {name: row * 100 + 10 for name, row in zip([*regiments, *hqs], rows, strict=True)}
    layout = ", ".join(f"{name}{'a' * (name in regiments)} {hex}" for name, hex in hexes.items())
    funds = {hq: points for hq, (points, _) in hqs.items()} | {"off-map": rng.randrange(3)}
    field = position(layout, "1t1 6030", command=(funds["off-map"], 0), first_turn=7 if night else 1)

    def sources(regiment):
        own = (hq for hq in hqs if hq.startswith(regiments[regiment]))
        distance = field.game.grid.distance
        return [*(hq for hq in own if distance(hexes[hq], hexes[regiment]) <= hqs[hq][1]), "off-map"]

    def cost(task):
        return 0 if task == "none" else (task != "march") + night

    tasks = {}
    for _ in range(25):
        regiment, task = (
            rng.choice(list(regiments)),
            rng.choice(["march", "hasty", "assault", "reserve", "none"]),
        )
        wanted = tasks | {regiment: task}
        ways = product(*(sources(each) for each in wanted for _ in range(cost(wanted[each]))))
        if any(Counter(way) <= Counter(funds) for way in ways):
            field.give(PACT, f"plot {regiment} {task}")
            tasks = wanted
        else:
            assert field.refused(PACT, f"plot {regiment} {task}") in ("5.22", "5.23")
        spent = Counter(source for each in paid(field).values() for source in each)
        assert spent <= Counter(funds)
        assert Counter(command.points_left(field.game, PACT)) + spent == +Counter(funds)
        for each, points in paid(field).items():
            assert len(points) == cost(tasks[each])
            assert set(points) <= set(sources(each))


def test_a_plot_names_one_of_the_missions():
    assert position("112a 2010", "1t1 4010").misread(PACT, "plot 112 charge")


@pytest.mark.parametrize(
    ("hex", "task"), [(2012, "assault"), (2013, "hasty"), (2015, "hasty"), (2016, "march")]
)
def test_the_suggested_plot_goes_by_the_distance_to_the_nearest_enemy(hex, task):
    field = position("112a:9 2010", f"1t1 {hex}, 1t2 6020")
    assert field.game.decision(PACT).suggestion(Random(0)) == [f"plot 112 {task}"]
