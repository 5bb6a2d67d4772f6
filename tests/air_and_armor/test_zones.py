"""Zones of control (7)."""

import pytest

from engine.air_and_armor.events import Fired
from engine.air_and_armor.scenario import NATO, PACT
from tests.air_and_armor.positions import position

OPEN = ("clear", "light woods", "hill")


@pytest.mark.rule("7.1")
@pytest.mark.parametrize("terrain", [*OPEN, "heavy woods", "town", "city"])
def test_only_infantry_and_cavalry_reach_into_close_terrain_and_nobody_into_a_city(terrain):
    units = {"1m1": 2010, "cav1": 2020, "1t1": 3010, "3art1": 3020, "35at": 4010, "hsi1": 4020, "1hq": 5010}
    beside = " ".join(str(hex + 1) for hex in units.values())
    ground = {} if terrain == "clear" else {"terrain": {terrain: beside}}
    field = position("112a 6010", ", ".join(f"{id} {hex}" for id, hex in units.items()), ground=ground)

    zone = field.game.view(PACT).zone(NATO)
    reaching = {id for id, hex in units.items() if hex + 1 in zone}
    close = set() if terrain == "city" else {"1m1", "cav1", "hsi1"}
    assert reaching == (set(units) - {"1hq"} if terrain in OPEN else close)


@pytest.mark.rule("7.1")
def test_a_zone_is_six_hexes_and_reaches_out_of_a_city_and_across_a_river():
    ground = {"terrain": {"city": "2007"}, "hexsides": {"river": "2007/2008"}}
    field = position("112a 6010", "1t1 2007", ground=ground)
    assert set(field.game.view(PACT).zone(NATO)) == {1906, 1907, 2006, 2008, 2106, 2107}


@pytest.mark.rule("7.2")
@pytest.mark.parametrize(
    ("start", "path", "fired_at"),
    [
        (2006, "2005", []),
        (2006, "2106", [2006]),
        (2005, "2006", []),
        (2005, "2006 2005", [2006]),
        (2006, "2106 2107 2207", [2006, 2106, 2107]),
    ],
)
def test_leaving_a_zone_draws_fire_unless_the_first_step_leads_clear(start, path, fired_at):
    field = position(f"112a:6 {start}", "1m1 2007")
    field.activate("39g", "112 hasty")
    field.give(PACT, "hasty 112a", f"move 112a {path}", dice=[1] * len(fired_at))
    assert [(fire.mode, *fire.target) for fire in field.events(Fired)] == [
        ("infiltration", h) for h in fired_at
    ]
