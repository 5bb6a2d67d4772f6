import pytest

from engine.air_and_armor.briefing import brief
from engine.core.names import folded
from tests.air_and_armor.kits import CASES, stock, varied


def text_of(kit):
    return "\n".join(line for _, lines in brief(kit).sections for line in lines)


@pytest.mark.parametrize("case", CASES)
def test_a_briefing_names_every_formation_and_gives_the_scale(case):
    kit, text = stock(case), text_of(stock(case))
    for force in (force for army in kit.scenario.sides for force in army.forces):
        assert folded(kit.counters.formations[force.formation].name) in folded(text)
    for level in kit.scenario.victory.scale:
        assert f"a {level.name} victory" in text
    assert "reconstructed" in text
    assert all(
        line.endswith(".") and line[0] == line[0].upper() and "  " not in line for line in text.split("\n")
    )


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("20.1", "NATO may declare any bridges over the Main between 3002 and 6017 blown"),
        ("20.1", "The Pact has the initiative in the Mission Phase of turn 1"),
        ("20.1", "6 points if no Pact unit crosses the Main between 6019 and 4634"),
        ("20.1", "Support from turn 3: off-map command points 1"),
        ("20.2", "All bridges over the Main between 5413 and 2902 are already blown"),
        ("20.2", "Pre-game, at 4634"),
        ("20.3", "a different one for each: regiment 60, regiment 20T, regiment 55 and regiment 57 from"),
        ("20.3", "count in every way as independents of 20G"),
        ("20.3", "less than 6 is a draw, 6 to 10 a tactical victory and 11 or more a decisive victory"),
        ("20.4", "turns 7 to 14, from 18:00 on day 1. It is night on turns 7 and 8"),
        ("31.1", "a decisive victory at once if any non-airmobile Pact step exits"),
        ("31.1", "5 steps from 112 or 117"),
        ("31.2", "an improved position in every hex that holds West German units"),
        ("31.2", "All units of the 26th Luftlande Brigade (26LL) are independent"),
        ("31.3", "5 real and 5 dummy minefields"),
        ("31.3", "in NATO hands with no line of communication to the west edge"),
        ("31.4", "its units, but for 2/11C, start used"),
        ("31.4", "set charges before turn 6"),
        ("31.4", "SEGF and 79G count as one formation"),
        ("31.5", "A Canadian brigade HQ may coordinate U.S. artillery"),
        ("31.5", "1 turn after first holding all of Schweinfurt"),
        ("31.5", "less than 3 is a draw"),
        ("31.6", "4 for armor, 4 for infantry and 3 for artillery"),
        ("31.6", "up to 3 air points on strikes"),
        ("31.6", "2 on day 1 and 3 on day 2"),
    ],
)
def test_a_briefing_states_the_special_rules(case, words):
    assert words in text_of(stock(case))


def test_a_briefing_follows_the_data():
    assert "turns 1 to 8" in text_of(varied("20.1", turns=8))
    assert "already blown" not in text_of(varied("20.2", blown=()))
