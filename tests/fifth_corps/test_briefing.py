"""The briefings state each scenario's special rules and victory levels."""

import pytest

from engine.fifth_corps.briefing import brief
from tests.fifth_corps.kits import stock, varied

STATED = {
    "rhein-main-raid": [
        "no air power and no ground fog",
        "4 on turn 1, 2 on turn 2, none on turn 3",
        "starts with 1 Friction Point",
        "½ for each other U.S. unit",
        "21 or more: Pact operational victory",
        "Less than 10: NATO operational victory",
    ],
    "battle-for-fulda": [
        "column 26 as its west edge",
        "3 hidden static battalions",
        "airstrike on 6 NATO units",
        "must enter north of 2348",
        "stay off the map",
        "south of 2026: 4 on turn 1, 3 on turn 2, 2 on turn 3, 1 on turn 4",
        "-4 for each Pact unit",
        "2 atomic demolitions",
    ],
    "fifth-corps": [
        "only 6 Operation Points",
        "up to turn 3 they may not move",
        "within 3 hexes of one another",
        "in only one turn",
        "by road: ½",
        "On turns 2 to 4 the Pact's weapons are halved",
        "Less than 40: NATO strategic victory",
        "strengths are reconstructed",
    ],
}


def text(kit):
    return " ".join(line for _, lines in brief(kit).sections for line in lines)


@pytest.mark.parametrize("name", STATED)
def test_a_briefing_states_the_special_rules(name):
    briefing = text(stock(name))
    assert [phrase for phrase in STATED[name] if phrase not in briefing] == []


def test_a_briefing_follows_the_data():
    briefing = text(varied("rhein-main-raid", gas_strike=None, start="PM", turns=2))
    assert "may gas" not in briefing
    assert "2 turns of twelve hours, starting with a P.M. turn" in briefing
