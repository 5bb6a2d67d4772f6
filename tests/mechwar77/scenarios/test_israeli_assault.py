from collections import Counter

import pytest

from engine.mechwar77.events import Attacked
from tests.mechwar77.scenarios.stock_game import StockGame

pytestmark = pytest.mark.rule("22.1")
ISRAELI, EGYPTIAN = 0, 1
TANKS = [f"34{n}" for n in range(1, 8)]


@pytest.fixture
def play():
    return StockGame("22.1")


def test_the_sides_set_up_north_of_row_17_and_south_of_row_19_east_of_column_30():
    play = StockGame("22.1", set_up=False)
    assert [play.refused(ISRAELI, f"place 341 {hex}") for hex in (4017, 3016)] == ["20.41"] * 2
    play.give(ISRAELI, "place 341 3116")
    play.to(EGYPTIAN, "deploy")

    assert play.refused(EGYPTIAN, "place 101 4019") == "20.41"
    play.give(EGYPTIAN, "place 101 4020")


def test_roads_towns_streams_and_woods_are_gone_but_hills_are_not(play):
    play.stand(ISRAELI, {"341": 4007, "342": 3801, "343": 3218})
    play.to(ISRAELI, "move", "341", "342", "343")
    play.give(ISRAELI, "move 341 4008 4009 4010", "move 342 3802 3803 3804", "move 343 3219")

    assert [play.unit(ISRAELI, id).spent / 2 for id in TANKS[:3]] == [3, 3, 4]


def test_the_first_egyptian_shot_is_a_missile_of_18_at_up_to_12_hexes_and_then_it_is_gone(play):
    play.stand(EGYPTIAN, {"101": 4416})
    play.stand(ISRAELI, {"341": 4404, "342": 4403, "343": 4415})
    play.to(EGYPTIAN, "plot")
    assert play.refused(EGYPTIAN, "plot 101 DF 4403") == "6.92"
    assert play.game.refusal(EGYPTIAN, "plot 101 CA 4415")
    play.turn({EGYPTIAN: ["plot 101 DF 4404"]}, dice=[1])

    assert [event.working.column for event in play.events(Attacked)] == [18 - 15]
    assert play.seen(ISRAELI, EGYPTIAN)[4416] == "101"
    assert play.game.refusal(EGYPTIAN, "plot 101 DF 4404")
    play.give(EGYPTIAN, "plot 101 CA 4415")


@pytest.mark.parametrize("id", ["101", "D1"])
def test_an_egyptian_counter_stays_down_when_it_moves_is_adjacent_or_is_hit(play, id):
    play.stand(EGYPTIAN, {id: 4410})
    play.stand(ISRAELI, {"341": 4404, "342": 4412})
    play.turn({EGYPTIAN: [f"move {id} 4411"]})
    play.turn({ISRAELI: ["plot 341 DF 4411"]}, dice=[1, 6])

    assert (play.seen(ISRAELI, EGYPTIAN)[4411], play.unit(EGYPTIAN, id).disruption) == ("?4411", 2)


def test_overrunning_a_dummy_costs_nothing_and_a_real_company_turns_up_and_hits_back(play):
    play.stand(EGYPTIAN, {"D1": 4406, "101": 4408})
    play.stand(ISRAELI, {"341": 4405})
    play.to(ISRAELI, "move", "341")
    play.give(ISRAELI, "overrun 341 4406 4407")
    assert (play.unit(EGYPTIAN, "D1").status, play.unit(ISRAELI, "341").spent / 2) == ("removed", 2)
    assert not play.events(Attacked)

    play.give(ISRAELI, "overrun 341 4408 4409", dice=[1, 1])
    assert [(event.mode, event.working.printed) for event in play.events(Attacked, ISRAELI)] == [
        ("overrun", 16),
        ("counterattack", 12),
    ]


def test_israeli_panic_starts_at_nothing_and_rises_with_each_loss(play):
    assert play.panic_levels() == (0, 10)
    play.lose(ISRAELI, *TANKS[:4])

    assert play.panic_levels() == (40, 10)


def test_a_panicked_tank_does_not_bolt_off_the_map(play):
    play.stand(ISRAELI, {"341": 5733})
    play.mark(ISRAELI, "341", delayed_panic=True)
    play.turn({ISRAELI: ["plot 341 MV"]}, dice=[4, 6])

    assert play.unit(ISRAELI, "341").hex == 5734


@pytest.mark.parametrize(("tanks", "winner", "turns"), [(3, ISRAELI, 4), (2, EGYPTIAN, 5)])
def test_three_tanks_must_drive_from_row_16_off_the_south_edge(tanks, winner, turns):
    play = StockGame("22.1", set_up=False)
    columns = dict(zip(TANKS[:tanks], (35, 36, 37), strict=False))
    play.give(ISRAELI, *(f"place {id} {column}16" for id, column in columns.items()))
    play.to(ISRAELI, "plot")
    play.keep_only(EGYPTIAN, "109")
    play.stand(EGYPTIAN, {"109": 5820})
    for first in (17, 23, 29):
        paths = {id: " ".join(f"{c}{row}" for row in range(first, first + 6)) for id, c in columns.items()}
        play.turn({ISRAELI: [f"move {id} {path}" for id, path in paths.items()]})
    play.turn({ISRAELI: [f"move {id} off" for id in columns]})
    play.finish()

    assert (play.state.verdict.winner, play.state.turn) == (winner, turns)


def test_the_egyptian_wins_as_soon_as_only_two_tanks_are_left(play):
    play.lose(ISRAELI, *TANKS[:5])

    assert (play.finish().startswith("Egyptian victory"), play.state.turn) == (True, 1)


def test_the_combined_arms_option_adds_mortars_and_mounted_infantry():
    play = StockGame("22.1", {"combined-arms": "on"})

    units = list(play.game.real(ISRAELI, "on map"))
    assert Counter(unit.type for unit in units) == {"M48": 7, "M125": 2, "Inf": 3, "M113": 3}
    assert all(unit.carrier for unit in units if unit.type == "Inf")


@pytest.mark.parametrize(("die", "turns"), [(1, 5), (6, 10)])
def test_example_43_with_variable_length_a_die_after_turn_4_gives_the_turns_left(die, turns):
    play = StockGame("22.1", {"variable-length": "on"})
    play.until(4)
    play.turn(dice=[die])
    play.finish()

    assert play.state.turn == turns
