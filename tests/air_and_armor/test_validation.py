"""A save that has been damaged or edited is refused in plain words."""

import pytest

from engine.air_and_armor.scenario import PACT
from engine.core.errors import DataError
from tests.air_and_armor.supported import attacking

EDITS = [
    (("units", 0, "id"), "zz", "no counter 'zz'"),
    (("units", 0, "steps"), 0, "not in a possible condition"),
    (("units", 0, "hex"), 9999, "not in a possible condition"),
    (("units", 0, "force"), 99, "not in a possible condition"),
    (("units", 0, "veiled"), True, "not in a possible condition"),
    (("units", 0, "hex"), 3012, "both sides"),
    (("turn",), 99, "no turn 99"),
    (("acting",), "zz", "no formation 'zz'"),
    (("shattered",), ["zz"], "no regiment 'zz'"),
    (("fallen",), {"1t2": 1}, "no HQ '1t2'"),
    (("blown",), ["3010/3011"], "not a river hexside"),
    (("positions",), [9999], "9999 is not a hex in play"),
    (("pact_cities",), [3010], "no city"),
    (("tallies", PACT, "lost"), {"zz": 1}, "no type of unit 'zz'"),
    (("tallies", PACT, "released"), [99], "not its own"),
    (("tallies", PACT, "rearming"), {"Mi-24": 99}, "more helicopter steps"),
    (("secrets", PACT, "aims"), [{"unit": "zz"}], "no firer 'zz'"),
    (("mission",), None, "the mission in hand"),
    (("mission", "objective"), [], "is not possible here"),
    (("stack", 0), {"step": "tidy"}, "the end of the turn"),
    (("stack", -1), {"step": "tidy"}, "neither a player nor a die"),
    (("stack", -1), {"step": "air call"}, "'air call' is not possible here"),
    (("stack", -1), {"step": "deploy", "sides": [0], "stage": 9}, "'deploy' is not possible here"),
    (("stack", -1), {"step": "hit check"}, "Invalid value 'hit check'"),
]


@pytest.mark.parametrize(("keys", "value", "message"), EDITS, ids=str)
def test_an_impossible_state_is_refused(keys, value, message):
    game = attacking("112a:6 3012, 39mn 3015", "1t1:2 3010").game
    table = snapshot = game.snapshot()
    for key in keys[:-1]:
        table = table[key]
    table[keys[-1]] = value
    with pytest.raises(DataError, match=message):
        game.restore(snapshot)
