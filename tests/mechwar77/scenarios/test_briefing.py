"""The briefing, which is made from each scenario's data."""

import re

import pytest

from engine.mechwar77.battle import Battle
from engine.mechwar77.wording import area_text
from tests.mechwar77.positions import stock
from tests.scenarios.test_catalogue import CASES


def briefing(case):
    return [line for _, lines in Battle.briefing(stock(case)).sections for line in lines]


@pytest.mark.parametrize("case", CASES)
def test_every_line_is_a_sentence_with_no_doubled_preposition(case):
    for line in briefing(case):
        assert re.fullmatch(r"[A-Z0-9].*\.", line)
        assert not re.search(r"  |\b(in|by) (anywhere|within|not|north|south|east|west)\b", line)


@pytest.mark.parametrize(
    ("case", "line"),
    [
        ("21.1", "Turn 4, enter mounted by the south edge: 1 Inf, 1 UH1d."),
        ("21.1", "If both fail, the Soviet side loses."),
        ("21.2", "Units may exit by the west edge or the south edge from turn 10, 1 a turn."),
        ("21.3", "Panic is 0%, plus 10% for each unit lost, up to 30%."),
        ("21.4", "All counters turn face up on turn 2."),
        (
            "21.5",
            "The game lasts at most 30 turns. The Soviet side moves first, but the U.S. side sets up first.",
        ),
        ("21.6", "Fog limits sight to 5 hexes on turn 1 and 10 hexes on turn 2."),
        (
            "21.6",
            "Soviet marginal victory: U.S. points to the enemy's are more than 1:1 but less than 1.5:1.",
        ),
        ("21.7", "Each of turns 2, 4, 6, 8 and 10, enter by the south edge: 1 T55."),
        (
            "21.7",
            "Panic is 30% on turn 1, 20% on turns 2 to 3 and 10% from turn 4, even before the first shot.",
        ),
        ("21.8", "Dummies are removed on turn 3."),
        ("22.1", "The Israeli side wins if it can take 3 units off the map. If not, it loses."),
        ("22.2", "6 secret Improved Positions, placed anywhere."),
    ],
)
def test_a_special_rule_is_put_into_words(case, line):
    assert line in briefing(case)


@pytest.mark.parametrize(
    ("area", "text"),
    [
        ("anywhere", "anywhere"),
        ("3514", "in hex 3514"),
        ("Werneck, Rieden, Ettleben", "in Werneck, Rieden or Ettleben"),
        ("Werneck, within 2 of Rieden", "in Werneck or within 2 hexes of Rieden"),
        ("south of the Wern and not woods", "south of the Wern not in woods"),
        ("north edge and columns 1-9", "on the north edge in columns 1-9"),
    ],
)
def test_an_area_reads_as_a_phrase(area, text):
    assert area_text(area) == text
