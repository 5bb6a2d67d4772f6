"""Setting up (35.1, 36.1)."""

from random import Random

import pytest

from engine.core.hexes import label
from engine.fifth_corps.deployment import deploying, free_hexes, movable
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.kits import kit_of, scenario_table
from tests.fifth_corps.stock_games import CORPS, FULDA, RAID, Stock

COVERING_FORCE = {"D11": 1738, "H11": 340, "M11": 2641, "HW11": 1637, "AH11": 1737, "G3": 3737}
BARRACKS = {"U25": 1316, "U275": 1020, "U283": 613, "U140": 1019, "U312": 1317, "U503": 1114}


def hexes(field, side=NATO):
    return {id: unit.hex for id, unit in deploying(field.game.view(side), side).items()}


def suggested(name, seed):
    field = Stock(name)
    field.give(NATO, *field.game.decision(NATO).suggestion(Random(seed)))
    return field


@pytest.mark.rule("rhein-main-raid")
def test_the_raid_starts_on_an_empty_map_and_lasts_three_turns():
    field = Stock(RAID).until()
    assert not field.game.stacks
    assert len(field.game.of(PACT)) == 17
    assert field.to_the_end().winner == NATO
    assert field.game.state.turn == 3


@pytest.mark.parametrize(
    ("name", "fixed", "count", "turns"),
    [
        pytest.param(FULDA, COVERING_FORCE, 28, 4, marks=pytest.mark.rule("battle-for-fulda")),
        pytest.param(CORPS, COVERING_FORCE | BARRACKS, 73, 9, marks=pytest.mark.rule("fifth-corps")),
    ],
)
def test_the_printed_hexes_are_filled_at_once_and_the_game_lasts_its_turns(name, fixed, count, turns):
    field = Stock(name)
    assert {id: hex for id, hex in hexes(field).items() if hex and id != "V41"} == fixed
    assert len(hexes(field)) == count
    assert (
        field.refused(NATO, "place D11 1739") == field.refused(NATO, "done") == field.game.kit.scenario.case
    )
    assert field.to_the_end().winner == NATO
    assert field.game.state.turn == turns


def test_a_unit_sets_up_within_its_distance_alone_and_out_of_east_germany():
    field = Stock(FULDA)
    field.give(NATO, "place A11 1734")
    assert field.refused(NATO, "place B11 1733") == "35.0"
    assert field.refused(NATO, "place B11 1734") == "35.0"
    eastern_towns = field.game.theatre.east & field.game.theatre.towns
    assert field.refused(NATO, f"place G161 {label(min(eastern_towns))}") == "5.26"
    field.give(NATO, "place A11 1735", "place B11 1734")


def test_the_battle_for_fulda_has_no_room_west_of_column_26():
    field = Stock(FULDA)
    assert min(hex % 100 for hex in free_hexes(field.game, field.unit("G161"))) >= 26
    assert field.refused(NATO, "place G161 2621")


def test_lift_takes_back_one_unit_and_clear_all_that_were_chosen():
    field = suggested(FULDA, 1)
    field.give(NATO, "lift A11")
    assert [id for id, hex in hexes(field).items() if not hex] == ["A11"]
    assert field.refused(NATO, "lift D11") == "35.0"
    field.give(NATO, "clear")
    assert {id: hex for id, hex in hexes(field).items() if hex} == COVERING_FORCE


@pytest.mark.parametrize("name", [FULDA, CORPS])
def test_the_suggestion_keeps_its_posts_but_hides_the_static_battalions_afresh(name):
    fields = [suggested(name, seed) for seed in range(4)]
    assert len({field.game.view(PACT).dump() for field in fields}) == 1
    assert len({tuple(hexes(field).values()) for field in fields}) > 2
    assert hexes(fields[0])["A11"] == 2040
    assert not fields[0].game.refusal(NATO, "done")


def test_the_suggestion_moves_only_what_is_in_the_way():
    field = Stock(CORPS)
    wiesbaden = sorted(field.game.theatre.contingent_of["V43"].area)
    field.give(NATO, *(f"place V{n} {hex}" for n, hex in enumerate(wiesbaden, 1)), "place A11 1734")
    field.give(NATO, *field.game.decision(NATO).suggestion(Random(1)))
    placed = hexes(field)
    assert all(placed.values())
    assert placed["V43"] in wiesbaden
    assert sum(placed[f"V{n}"] in wiesbaden for n in (1, 2, 3)) == 2
    assert placed["A11"] == 1734


@pytest.mark.parametrize("seed", range(3))
def test_a_set_up_that_is_begun_at_random_can_always_be_finished(seed):
    field, rng = Stock(CORPS), Random(seed)
    for unit in rng.sample(list(movable(field.game, NATO).values()), 30):
        if free := sorted(free_hexes(field.game, unit)):
            field.give(NATO, f"place {unit.id} {label(rng.choice(free))}")
    field.until()
    assert len({unit.hex for unit in field.game.on_map(NATO)}) == 67
    assert len({unit.hex for unit in field.game.state.secrets[NATO].hidden}) == 6


def test_where_both_sides_set_up_neither_takes_a_hex_that_the_other_must_have():
    table = scenario_table(RAID)
    table["sides"][PACT]["forces"] = [
        {"units": ["R29"], "area": "2030"},
        {"units": ["R67"], "area": "2031, 2032"},
    ]
    table["sides"][NATO]["forces"] = [{"units": ["A11", "B11"], "area": "2030, 2031, 2032, 2033, 2034"}]
    field = Stock(kit_of(table))
    assert field.refused(NATO, "place A11 2030") == "34.0"
    field.give(NATO, "place A11 2031", "place B11 2032", "done")
    field.give(PACT, "done")
    assert field.game.state.tallies[PACT].missed == ["R67"]
    assert "R67" not in field.game.units
