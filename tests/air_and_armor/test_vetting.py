"""A kit that makes no sense is refused in plain words."""

import copy
import re
from random import Random

import pytest
from msgspec import convert, to_builtins
from msgspec.structs import replace

from engine.air_and_armor.briefing import brief
from engine.air_and_armor.kit import Kit
from engine.air_and_armor.scenario import Scenario
from engine.air_and_armor.theatre import Theatre, theatre_of
from engine.core.errors import DataError
from scenarios.fitting import fitted
from tests.air_and_armor.kits import CASES, scenario_table, stock


def changed(case, path, value):
    """The kit with one value set. `path` is like "scenario.sides.1.forces.0.area"."""
    table = to_builtins(stock(case))
    table = copy.deepcopy(table) | {"scenario": scenario_table(case)}
    *steps, last = (int(step[1:]) if step[0] == "#" else step for step in path.split("."))
    place = table
    for step in steps:
        place = place[step]
    place[last] = value
    return convert(table, Kit)


PACT, NATO = "scenario.sides.#0", "scenario.sides.#1"


@pytest.mark.parametrize(
    ("case", "path", "value", "message"),
    [
        ("20.1", f"{PACT}.name", "NATO", "must be Pact and NATO"),
        ("20.1", "scenario.turns", 15, "Track ends with turn 14"),
        ("20.1", "scenario.in_play", "rows 1-5", "`in_play` holds no hex"),
        ("20.1", f"{NATO}.forces.#0.formation", "4CMGB", "did you mean '4CMBG'"),
        ("20.1", f"{NATO}.forces.#1.formation", "39G", "39G is not a NATO formation"),
        ("20.1", f"{NATO}.forces.#0.delete", {"armour": 1}, "did you mean 'armor'"),
        ("20.1", f"{NATO}.forces.#0.delete", {"armor": 5}, "fewer than 5 steps of armor"),
        ("20.1", f"{NATO}.forces.#0.add", {"HQ": 1}, "2 steps of 35 HQ do not fit"),
        ("20.1", f"{NATO}.forces.#0.area", "1010", "holds no hex that is in play"),
        ("20.1", f"{NATO}.forces.#0.area", "5010", "does not fit in the area"),
        ("20.1", f"{NATO}.forces.#0.enter", "south edge", "needs one of"),
        ("20.1", f"{NATO}.forces.#0.stage", "late", "no deploy stage named 'late'"),
        ("20.1", f"{NATO}.forces.#0.ew", ["tanks"], "no 35 unit 'tanks'"),
        ("20.1", f"{NATO}.forces.#0.exactly", {"armor": 3}, "units of exactly 3 steps"),
        ("20.1", f"{NATO}.forces.#1.enter", "5811", "must lie on the edge"),
        ("20.1", f"{NATO}.forces.#1.enter", "7001", "no road hex"),
        ("20.1", f"{NATO}.forces.#1.turn", 6, "turn 6, which is not played"),
        ("20.1", f"{NATO}.forces.#1.turn", 0, "no march stage"),
        ("20.1", f"{NATO}.support.#0.air", {"WP": 1}, "NATO cannot have WP points"),
        ("20.1", f"{PACT}.exit", "", "has no `exit`"),
        ("20.1", "scenario.setup.#0.reach", {"river": "Main", "between": "3002"}, "needs two hexes"),
        ("20.1", "scenario.setup.#0.reach", {"river": "Main", "between": "3002 4020"}, "not on the Main"),
        ("20.1", "scenario.setup.#1.side", "NATO", "only the Pact"),
        ("20.1", "scenario.victory.awards.#0.decisive", True, "a decisive award needs"),
        ("20.3", f"{PACT}.attached", {"8GA": "39G"}, "no division in play '39g'"),
        ("20.3", "scenario.victory.scale.#1.lead", 6, "must rise"),
        ("20.3", "scenario.victory.awards.#2.formations", ["61"], "no formation or regiment '61'"),
        ("20.4", "scenario.victory.awards.#0.area", "Arnstein", "no city hex"),
        ("31.1", f"{PACT}.forces.#0.cuts", [{"steps": 10, "among": ["112"]}], "10 steps to cut"),
        ("31.1", f"{PACT}.forces.#0.cuts", [{"steps": 1, "among": ["112"]}] * 2, "only one of `cuts`"),
        ("31.1", "scenario.victory.awards.#1.at_once", True, "`at_once` is for"),
        ("20.1", f"{NATO}.forces.#0.near_headquarters", 3, "needs a brigade HQ"),
        ("31.5", f"{NATO}.forces.#7.only", {"artillery": 1}, "and the same stage"),
        ("31.1", f"{PACT}.forces.#0.ew", ["112"], "not one of its HQs"),
        ("31.1", f"{PACT}.forces.#0.by_air", True, "only airmobile units"),
        ("31.1", f"{PACT}.support.#0.helicopters", {"AH-64": 1}, "no Pact helicopter 'AH-64'"),
        ("31.5", f"{NATO}.forces.#10.appear", "Schweinfurt", "takes one hex"),
        ("20.1", "counters.formations.35.units.armor.id", "cat", "two counters have the id 'cat1'"),
        ("20.1", "counters.formations.35.units.armor.values", "4-3-2", "other units two"),
        ("20.1", "charts.terrain.road.cost", 0, "at least a quarter"),
        ("20.1", "charts.results", [], "rising order"),
        ("20.1", "charts.shatter", {}, "lacks the row 'US'"),
        ("20.1", "charts.air_calls.CA", [{"roll": 1, "steps": 2, "aircraft": "F-4"}], "no CA aircraft"),
        ("20.1", "map.terrain.swamp", "5010", "no terrain 'swamp'"),
    ],
)
def test_a_fault_is_named(case, path, value, message):
    with pytest.raises(DataError, match=re.escape(message)):
        Theatre(changed(case, path, value), {})


def test_a_corrected_counter_costs_a_scenario_only_its_hint():
    fewer = Theatre(changed("20.1", "counters.formations.35.units.infantry.counters", 2), {})
    assert fewer.contingents[2].posts["35 infantry"] == (3717, 4118)
    stronger = Theatre(changed("20.3", "counters.formations.20G.units.20DTB.steps", 12), {})
    assert "20G 20DTB" not in stronger.contingents[4].posts


def test_games_share_a_theatre_only_under_the_same_options():
    kit = stock("31.1")
    assert theatre_of(kit, {}) is theatre_of(replace(kit), {})
    assert theatre_of(kit, {}).advanced
    assert not theatre_of(kit, {"standard-rules": "on"}).advanced


def leaves(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield table, key
        if isinstance(value, dict | list):
            yield from leaves(value)


@pytest.mark.parametrize("case", CASES)
def test_a_slip_in_a_scenario_file_never_ends_in_a_traceback(case):
    rng, refused = Random(case), 0
    for _ in range(12):
        table = scenario_table(case)
        place, key = rng.choice(list(leaves(table)))
        if rng.random() < 0.3:
            del place[key]
        else:
            place[key] = rng.choice(["", "x", "5811", "Würzburg", "35", 0, 1, 99, [], {}, True])
        try:
            kit = replace(stock(case), scenario=fitted(table, Scenario, {}, lambda keys: True))
            brief(kit)
            Theatre(kit, {})
        except DataError:
            refused += 1
    assert refused
