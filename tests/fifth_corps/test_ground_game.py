"""The ground game from end to end: one test of each chapter, and random play."""

from random import Random

import pytest

from engine.core.players import RandomPlayer
from engine.fifth_corps.attacks import prospects
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.odds import total
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.kits import NAMES, stock
from tests.fifth_corps.positions import Field, position


def test_a_unit_flips_when_it_finishes_and_then_pays_more_for_each_hex():
    field = position("R29 2030, T1 2230", "U236 1010")
    field.give(PACT, "move R29 2028", "done")
    assert (field.level("R29"), field.unit("R29").flipped) == (1, True)
    field.give(NATO, "done")
    assert field.refused(PACT, "move T1 2229") == "5.2"
    assert field.refused(PACT, "move R29 2021") == "5.1"
    field.give(PACT, "move R29 2022")
    assert field.unit("R29").spent == 24


def test_ending_the_initial_phase_warns_of_the_units_that_it_freezes():
    field = position("R29 2030, T1 2230", "U236 1010")
    field.give(PACT, "flip R29")
    (warning,) = field.game.decision(PACT).forfeits()
    assert "T1" in warning
    assert "R29" not in warning


@pytest.mark.parametrize(("die", "hex"), [(3, 2022), (4, 2021)])
def test_leaving_a_zone_of_control_takes_a_roll_and_a_point_either_way(die, hex):
    field = position("R29 2021", "U236 2020")
    field.give(PACT, "move R29 2022", "done", dice=[die])
    assert (field.unit("R29").hex, field.level("R29")) == (hex, 1)


def test_a_retreat_sheds_friction_and_the_pact_must_follow():
    field = position("R29 2021, RG20 2021", "G134 2020")
    field.give(NATO, "standing retreat ask")
    fought = field.attack(PACT, "2020 prepared R29", "fire RG20", die=1)
    assert (total(fought.attack), fought.ratio, fought.result) == (21, "7-1", (1, 4))
    field.give(NATO, "retreat 2019 2018")
    assert field.refused(PACT, "done") == "8.9A"
    field.give(PACT, "advance R29 RG20 2020 2019", "done")
    assert [field.level(id) for id in ("G134", "R29", "RG20")] == [2, 0, 1]


def test_the_preview_on_a_view_is_the_attack_that_is_then_fought():
    field = position("R29 2021", "U236 2020", ground={"terrain": {"town": "2020"}})
    preview = prospects(field.game.view(PACT), 2020, [2021])["hasty"].working
    fought = field.attack(PACT, "2020 hasty R29", die=2)
    assert (fought.column, fought.result) == (preview.column, preview.results[1]) == (3, (1, 1))


def test_tripled_rockets_gain_three_points_in_counterbattery_fire():
    field = position("RK20 2024", "U23 2020")
    field.give(PACT, "battery RK20 U23 3", dice=[5])
    assert (field.level("RK20"), field.level("U23"), field.unit("U23").silenced) == (3, 2, True)


def test_only_units_in_supply_shed_friction():
    field = position("R29:2 2030, RG20:3 2030, DG20:3 0246", "U236:2 0203, G134:2 2010")
    field.next_turn()
    assert [field.level(id) for id in ("R29", "RG20", "DG20", "U236", "G134")] == [1, 3, 1, 1, 2]


def test_a_static_battalion_is_unseen_until_it_stops_a_move():
    cities = {"terrain": {"city": "2020 3020"}}
    here, there = (position("R29 2024", f"U236 1010, V1 {hex}", ground=cities) for hex in (2020, 3020))
    assert here.game.view(PACT).dump() == there.game.view(PACT).dump()
    here.give(PACT, "move R29 2021 2020")
    assert (here.unit("R29").hex, here.unit("V1").hex) == (2021, 2020)


def test_a_whole_column_comes_on_in_one_order():
    field = Field(stock("rhein-main-raid"))
    while field.asked() != (PACT, "operate"):
        side = field.asked()[0]
        field.give(side, *field.game.decision(side).passive(Random(1)))
    column = field.game.state.columns[0]
    assert field.refused(PACT, f"move {column.units[1]} {column.entry:04d}") == "17.2"
    field.give(PACT, f"column {column.name} {column.entry - 5:04d}")
    assert field.unit(column.units[0]).hex == column.entry - 5
    assert all(field.unit(id).hex in column.path for id in column.units)


@pytest.mark.parametrize("name", NAMES)
def test_random_orders_are_legal_and_the_game_can_be_saved_after_each(name):
    rng = Random(1)
    game, player = Battle(stock(name), {}), RandomPlayer(rng)
    game.begin()
    for _ in range(60):
        if request := game.request():
            game.roll(rng.choice(request.faces))
        elif not game.state.verdict:
            side = game.waiting_for()[0]
            for order in player.orders(game.decision(side)):
                game.give(side, order)
        snapshot = game.snapshot()
        game.restore(snapshot)
        assert game.snapshot() == snapshot
