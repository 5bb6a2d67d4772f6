"""What the screen and the computer are told of a move is what then happens."""

from random import Random

import pytest

from engine.fifth_corps.journeys import journey, supply_overlay
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.moves import line
from tests.fifth_corps.positions import position


def trip_of(field, *ids, via=()):
    view = field.game.view(PACT)
    return journey(view, view.alive(ids), via)


def test_a_fresh_unit_on_flat_ground_reaches_all_within_twelve_hexes():
    field = position("R29 2030", "U236 0505")
    costs = {hex: route.cost for hex, route in trip_of(field, "R29").reach.items()}
    spans = {hex: field.game.grid.distance(2030, hex) for hex in field.game.board.hexes}
    assert costs == {hex: 2 * span for hex, span in spans.items() if 0 < span <= 12}


def test_waypoints_are_kept_and_paid_for():
    trip = trip_of(position("R29 2030", "U236 0505"), "R29", via=[2032])
    assert trip.order(2030) == "move R29 2031 2032 2031 2030"
    assert (trip.reach[2032].cost, trip.forecast(2030).left) == (4, 16)


def test_a_unit_that_may_not_move_has_a_refusal_for_a_journey():
    assert trip_of(position("R29:5 2030", "U236 0505"), "R29").case == "5.24"


def test_the_forecast_gives_the_exit_roll_and_warns_of_exhaustion():
    forecast = trip_of(position("R29:4 2021, TB20 2021", "U236 2020"), "R29", "TB20").forecast(2022)
    assert (forecast.chances, forecast.levels, forecast.doomed) == (3, {"R29": 5, "TB20": 1}, [])
    assert "R29 will be at its maximum, and can do no more" in forecast.warnings


def test_overstacking_is_allowed_with_a_warning_but_never_chosen():
    trip = trip_of(position("R29 2030, T1 2025", "U236 0505"), "R29")
    assert trip.forecast(2025).endangered == ["R29", "T1"]
    assert trip.best_stop([2025]) not in (2025, None)


def test_interdiction_that_would_destroy_a_unit_is_foretold_and_avoided():
    field = position("R29:1 2030", "U236 0505", ground={"autobahns": {"a1": line(2030, 2010)}})
    field.game.state.sky.superior, field.game.state.sky.interdiction = NATO, {"2027": 4}
    trip = trip_of(field, "R29", via=[2027])
    assert trip.forecast(2027).doomed == ["R29"]
    assert trip.best_stop([2010]) is None
    field.give(PACT, trip.order(2027))
    assert field.level("R29") is None


def test_a_long_way_goes_round_interdiction_that_would_destroy_the_unit():
    field = position("R29:1 2030", "U236 0505", ground={"autobahns": {"a1": line(2030, 2010)}})
    field.game.state.sky.superior, field.game.state.sky.interdiction = NATO, {"2027": 4}
    trip = trip_of(field, "R29")
    field.give(PACT, trip.order(trip.best_stop([2010])), "halt")
    assert (field.unit("R29").hex, field.level("R29")) == (2010, 2)


def test_the_search_round_a_goal_picks_the_stop_that_a_search_of_the_whole_map_does(monkeypatch):
    ground = {"autobahns": {"a1": line(2030, 2010)}}
    field = position("R29:1 2030, T1 2025", "U236 2216, A11 1820", ground=ground)
    field.game.state.sky.superior, field.game.state.sky.interdiction = NATO, {"2027": 4, "1724": 1}
    trip, goals = trip_of(field, "R29"), Random(1).sample(sorted(field.game.board.hexes), 40)
    quick = [trip.best_stop([goal]) for goal in goals]
    monkeypatch.setattr("engine.fifth_corps.journeys.NEARBY", 0)
    assert quick == [trip.best_stop([goal]) for goal in goals]
    assert len(set(quick)) > 20


def test_a_long_way_goes_round_the_enemy():
    field = position("R29 2030", "U236 2022")
    legs = trip_of(field, "R29").legs(2010)
    path = [hex for leg in legs for hex in leg.route.path]
    assert path[-1] == 2010
    assert field.game.zone(NATO).keys().isdisjoint(path)


def test_the_legs_of_a_long_way_can_be_played_as_they_are_given():
    field = position(
        "R29 2040",
        "U236 0505",
        ground={"roads": {"b1": "edge 2001 2002"}},
        armies=({"exit": "west edge"}, {}),
    )
    legs = trip_of(field, "R29").legs(EXIT)
    assert [(leg.turn, leg.phase) for leg in legs] == [(1, 1), (1, 2), (1, 3), (1, 4), (2, 1)]
    for leg in legs:
        if field.game.state.turn < leg.turn:
            field.next_turn()
        trip = trip_of(field, "R29")
        assert trip.reach[leg.route.path[-1]] == leg.route
        field.give(PACT, trip.order(leg.route.path[-1]), "done")
        field.give(NATO, "done")
        assert field.level("R29") in (leg.forecast.levels["R29"], None)
    assert field.game.state.tallies[PACT].exited[0].level == legs[-1].forecast.levels["R29"]


def test_there_is_no_way_for_artillery_off_an_island():
    moat = " ".join(f"2020/{hex}" for hex in (2019, 2120, 2121, 2021, 1921, 1920))
    field = position("RG20 2020", "U236 0505", ground={"hexsides": {"river": moat}})
    assert trip_of(field, "RG20").legs(2010) == []


def test_a_hidden_static_battalion_changes_no_journey_and_no_overlay():
    ground = {"terrain": {"city": "2020 3020"}, "roads": {"b1": f"edge {line(2048, 2010)}"}}
    here, there = (position("R29 2024", f"U236 1010, V1 {hex}", ground=ground) for hex in (2020, 3020))
    assert trip_of(here, "R29").legs(2005) == trip_of(there, "R29").legs(2005)
    assert supply_overlay(here.game.view(PACT), PACT) == supply_overlay(there.game.view(PACT), PACT)


@pytest.mark.parametrize("seed", range(4))
def test_any_hex_in_reach_is_reached_at_the_cost_and_friction_foretold(seed):
    rng = Random(seed)
    area = [row * 100 + column for row in range(15, 26) for column in range(15, 26)]
    terrain = {
        kind: " ".join(map(str, rng.sample(area, 15))) for kind in ("woods", "broken", "rough", "city")
    }
    rivers = " ".join(f"{hex}/{hex + 1}" for hex in rng.sample(area, 25))
    ground = {"terrain": terrain, "roads": {"b1": line(2015, 2025)}, "hexsides": {"river": rivers}}
    ids, hexes = ("R29", "TB20", "RG20", "EN27", "U236", "A11", "U23"), rng.sample(area, 7)
    placed = [f"{id} {hex}" for id, hex in zip(ids, hexes, strict=True)]
    field = position(", ".join(placed[:4]), ", ".join(placed[4:]), ground=ground)
    moved = 0
    for id in ids[:4]:
        trip = trip_of(field, id)
        if trip.stops:
            to = rng.choice(sorted(trip.stops))
            forecast = trip.forecast(to)
            field.give(PACT, trip.order(to), "halt", dice=[1] * (forecast.chances < 6))
            unit, moved = field.unit(id), moved + 1
            assert (unit.hex, unit.allowance - unit.spent, unit.level) == (
                to,
                forecast.left,
                forecast.levels[id],
            )
    assert moved
